//! The ways in which checking ends without a theorem.

use std::fmt;

use super::obligation::Obligation;
use crate::error::{Error, ErrorKind, Result};

/// Why the checker does not accept a certificate. The claim may be true all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Declined {
    /// The claim is about remoteness, or about a misère game that splits.
    NoMethod,
    MalformedCertificate,
    /// The rule or a formula uses something that has no exact translation.
    Untranslatable,
    /// An obligation is past one of the checker's fixed sizes.
    TooLarge,
    /// The allowance of work or the memory ran out.
    PastALimit,
    /// The axioms do not rule out that this obligation fails.
    NotShown(Obligation),
    /// The rule or the formula has no value at a heap that had to be evaluated.
    Undefined,
    WrongBaseCase {
        heap: usize,
    },
    TooManyExceptions,
    /// The base cases are too slow to compute, and the handed values end too soon or are wrong.
    NoBaseCases,
}

impl Declined {
    /// Whether the same proof might be accepted with other witnesses.
    pub(crate) fn blames_the_witnesses(self) -> bool {
        matches!(
            self,
            Self::NotShown(Obligation::EverySmallerValueIsReached | Obligation::StuckHeapIsWon)
        )
    }
}

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoMethod => f.write_str("the checker has no method for such a claim"),
            Self::MalformedCertificate => f.write_str("the certificate is malformed"),
            Self::Untranslatable => f.write_str("an expression has no exact translation"),
            Self::TooLarge => f.write_str("an obligation is too large"),
            Self::PastALimit => f.write_str("the work or the memory ran out"),
            Self::NotShown(obligation) => write!(f, "it is not shown that {obligation}"),
            Self::Undefined => f.write_str("the rule or the formula fails at a base case"),
            Self::WrongBaseCase { heap } => write!(f, "the base case {heap} is wrong"),
            Self::TooManyExceptions => {
                f.write_str("the formula fails too often below its first heap")
            }
            Self::NoBaseCases => f.write_str("the base cases are out of reach"),
        }
    }
}

/// Why a part of the checker returns early.
#[derive(Debug)]
pub(super) enum Stop {
    Declined(Declined),
    /// The caller asked to stop, or the crate met a defect of its own.
    Aborted(Error),
}

pub(super) type Checked<T> = std::result::Result<T, Stop>;

impl From<Declined> for Stop {
    fn from(reason: Declined) -> Self {
        Self::Declined(reason)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Self::Declined(Declined::Undefined),
            ErrorKind::Limit => Self::Declined(Declined::PastALimit),
            ErrorKind::Cancelled | ErrorKind::Internal => Self::Aborted(error),
        }
    }
}

/// What the checker answers: the thing that it was asked for, or its reason to decline.
pub(crate) type Verdict<T> = std::result::Result<T, Declined>;

/// Separates declining, which is an answer, from being aborted, which is an error.
pub(super) fn verdict<T>(checked: Checked<T>) -> Result<Verdict<T>> {
    match checked {
        Ok(value) => Ok(Ok(value)),
        Err(Stop::Declined(reason)) => Ok(Err(reason)),
        Err(Stop::Aborted(error)) => Err(error),
    }
}

pub(super) fn require(condition: bool, otherwise: Declined) -> Checked<()> {
    if condition {
        Ok(())
    } else {
        Err(otherwise.into())
    }
}
