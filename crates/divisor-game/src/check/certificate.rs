//! What a search proposes as the reason for a claim. Nothing in a certificate is trusted.

use super::corollary::Inference;
use crate::arith::Int;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Expr, Heap, Heaps, Rule, Step};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Certificate {
    /// From `base` on, no move keeps the claimed value, and the witnesses reach every smaller one.
    Induction {
        base: usize,
        witnesses: Vec<Witness>,
    },
    /// The values repeat from `preperiod` until `base`, and from there on the moves do.
    Period {
        preperiod: usize,
        period: usize,
        base: usize,
    },
    /// Automata that read these digits decide the step of an induction, for every heap from 0.
    Digits(Numeration),
    /// The claim follows from another theorem, so it needs no base cases.
    Corollary(Inference),
    /// The game has a header, and the proof needs no base cases.
    Positions(Box<PositionProof>),
}

/// An induction over the positions of a game with a header. All its formulas are in the numbers of a position.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PositionProof {
    /// The positions that the proof covers. Every input starts among them, and no move leaves them.
    pub(crate) domain: Expr,
    /// What the law gives. A claim about outcomes may rest on a law of Grundy values, as where moves split.
    pub(crate) quantity: Quantity,
    /// The claimed value of each of those positions.
    pub(crate) law: Expr,
    /// Every move lowers these numbers, which are compared in order, so play ends.
    pub(crate) measure: Vec<Expr>,
    pub(crate) method: Method,
}

/// How a [`PositionProof`] shows that each smaller value is reached.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Method {
    /// The slot after the position's numbers holds the value that a witness aims at.
    Witnesses(Vec<Witness>),
    Digits(Numeration),
    /// The law is the xor of the summands' laws, and each clause belongs to one of them.
    Sum(Vec<Summand>),
}

/// Some clauses of a rule, whose moves change one term of an xor and no other.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Summand {
    /// Their indices in the rule.
    pub(crate) clauses: Vec<usize>,
    /// The Grundy value in the [game](Self::game) that has only these clauses.
    pub(crate) law: Expr,
    /// How that is shown. A witness counts the clauses of that game.
    pub(crate) method: Method,
}

impl Summand {
    pub(crate) fn game(&self, whole: &Game) -> Game {
        let clauses = self.clauses.iter();
        let clauses = clauses.map(|index| whole.rule.clauses[*index].clone());
        whole.with_rule(whole.rule.with_clauses(clauses.collect()))
    }
}

impl Method {
    /// The digits that the method reads, if any part of it does.
    pub(crate) fn numeration(&self) -> Option<Numeration> {
        match self {
            Self::Witnesses(_) => None,
            Self::Digits(numeration) => Some(*numeration),
            Self::Sum(summands) => summands
                .iter()
                .find_map(|summand| summand.method.numeration()),
        }
    }
}

/// The digits that an automaton reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numeration {
    Base(u32),
    Fibonacci,
}

impl Certificate {
    /// The first heap that is left to the argument, and not computed.
    pub(crate) fn base(&self) -> usize {
        match self {
            Self::Induction { base, .. } | Self::Period { base, .. } => *base,
            Self::Digits(_) | Self::Corollary(_) | Self::Positions(_) => 0,
        }
    }

    pub(crate) fn witnesses(&self) -> &[Witness] {
        match self {
            Self::Induction { witnesses, .. } => witnesses,
            Self::Period { .. } | Self::Digits(_) | Self::Corollary(_) | Self::Positions(_) => &[],
        }
    }
}

/// A move that is given by formulas.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Witness {
    /// The index of a clause of the rule.
    pub(crate) clause: usize,
    /// A value for each loop of the clause, in terms of the heap and the Grundy value to be reached.
    pub(crate) values: Vec<Expr>,
}

impl Witness {
    pub(crate) const TARGET_SLOT: usize = 1;

    /// What this move leaves of `heap` when it aims at the value `target`, or `None` if it is not legal.
    pub(crate) fn apply<H: Heap>(
        &self,
        rule: &Rule,
        heap: &H,
        target: &Int,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Heaps<H>>> {
        let clause = &rule.clauses[self.clause];
        evaluator.place(heap.numbers());
        evaluator.set(rule.arity(), target.clone());

        // The first loop takes over the target's slot, so all the values are computed beforehand.
        let values = self.values.iter().map(|value| evaluator.number(value));
        let mut values = values.collect::<Result<Vec<_>>>()?.into_iter();
        for step in &clause.steps {
            match step {
                Step::If(condition) => {
                    if !evaluator.holds(condition)? {
                        return Ok(None);
                    }
                }
                Step::For(variable, source) => {
                    let Some(value) = values.next() else {
                        return Ok(None);
                    };
                    if !evaluator.contains(source, &value)? {
                        return Ok(None);
                    }
                    evaluator.set(variable.slot, value);
                }
            }
        }
        evaluator.leaves_of(&clause.result, rule.arity())
    }
}
