//! The statements that the checker must show before it accepts a certificate.

use std::fmt;

/// The name of a statement about every n from a certificate's base on, or about every position of its
/// domain. A `clause` is an index among
/// the rule's clauses, once their short constant loops are written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obligation {
    ClaimIsDefined,
    MovesShrinkTheHeap {
        clause: usize,
    },
    ValueIsNonNegative,
    NoMoveKeepsTheValue {
        clause: usize,
    },
    EverySmallerValueIsReached,
    StuckHeapIsWon,
    MovesRecurLater {
        clause: usize,
        preperiod: usize,
        period: usize,
    },
    MovesOccurredEarlier {
        clause: usize,
        preperiod: usize,
        period: usize,
    },
    FormulaRepeats {
        period: usize,
    },
    InputsStartInTheDomain,
    ClaimIsTheLawAtTheStart,
    MovesStayInTheDomain {
        clause: usize,
    },
    MovesLowerTheMeasure {
        clause: usize,
    },
    LawIsTheXorOfTheSummands,
    MovesKeepTheOtherSummands {
        clause: usize,
    },
}

impl fmt::Display for Obligation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ClaimIsDefined => f.write_str("the formula has a value"),
            Self::MovesShrinkTheHeap { clause } => {
                write!(f, "clause {clause} is defined and shrinks the heap")
            }
            Self::ValueIsNonNegative => f.write_str("the formula is never negative"),
            Self::NoMoveKeepsTheValue { clause } => {
                write!(f, "no move of clause {clause} keeps the value")
            }
            Self::EverySmallerValueIsReached => f.write_str("a witness reaches each smaller value"),
            Self::StuckHeapIsWon => f.write_str("a heap with no move has the value 1"),
            Self::MovesRecurLater { clause, .. } => {
                write!(f, "the moves of clause {clause} recur a period later")
            }
            Self::MovesOccurredEarlier { clause, .. } => {
                write!(f, "the moves of clause {clause} occurred a period earlier")
            }
            Self::FormulaRepeats { period } => write!(f, "the formula repeats every {period}"),
            Self::InputsStartInTheDomain => f.write_str("every input starts in the domain"),
            Self::ClaimIsTheLawAtTheStart => f.write_str("the formula is the law at the start"),
            Self::MovesStayInTheDomain { clause } => {
                write!(f, "clause {clause} is defined and stays in the domain")
            }
            Self::MovesLowerTheMeasure { clause } => {
                write!(f, "the moves of clause {clause} lower the measure")
            }
            Self::LawIsTheXorOfTheSummands => f.write_str("the law is the xor of its summands"),
            Self::MovesKeepTheOtherSummands { clause } => {
                write!(f, "the moves of clause {clause} keep the other summands")
            }
        }
    }
}
