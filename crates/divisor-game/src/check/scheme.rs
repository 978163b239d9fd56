//! The obligations of a certificate, and the problem of arithmetic that each one comes to.

use std::slice::from_ref;

use super::certificate::Certificate;
use super::claim::{Claim, Exception};
use super::declined::{Checked, Declined};
use super::formula::Formula;
use super::induction::Induction;
use super::linear::LinearTerm;
use super::obligation::Obligation;
use super::period::{every_move_has_a_twin, formula_repeats};
use super::problem::Problem;
use super::theory::Theory;
use super::translate::WORK_PER_ITEM;
use crate::game::{Game, Quantity};
use crate::rule::{Clause, Expr, short_list, unrolled_up_to};
use crate::work::{Meter, Reservation};

/// The most copies of one clause that are made by writing out its constant loops. An induction has
/// costly obligations for each copy, and a period has cheap ones.
pub(super) const MAX_COPIES_FOR_INDUCTION: usize = 16;
const MAX_COPIES_FOR_PERIOD: usize = 4096;

/// The rule is declined if writing it out gives more nodes than this.
const MAX_UNROLLED_NODES: u64 = 2_000_000;

/// The part of a proof that speaks of every n from the base on.
pub(super) struct Scheme<'s> {
    game: &'s Game,
    claim: &'s Claim,
    certificate: &'s Certificate,
    exceptions: &'s [Exception],
    rule: WrittenOut,
}

/// A rule with its loops over short constant lists written out, so that their items are exact.
pub(super) struct WrittenOut {
    pub(super) clauses: Vec<Clause>,
    _memory: Reservation,
}

impl WrittenOut {
    pub(super) fn of(game: &Game, max_copies: usize, meter: &mut Meter) -> Checked<Self> {
        let mut clauses = Vec::new();
        let mut memory = meter.budget().reservation();
        let mut nodes = 0;
        for clause in &game.rule.clauses {
            nodes += unrolled_size(clause, max_copies, meter)?;
            if nodes > MAX_UNROLLED_NODES {
                return Err(Declined::TooLarge.into());
            }
            memory.cover(
                u128::from(nodes) * size_of::<Expr>() as u128,
                "the clauses of a proof",
            )?;
            clauses.extend(unrolled_up_to(clause, max_copies));
        }
        Ok(Self {
            clauses,
            _memory: memory,
        })
    }
}

impl<'s> Scheme<'s> {
    pub(super) fn new(
        game: &'s Game,
        claim: &'s Claim,
        certificate: &'s Certificate,
        exceptions: &'s [Exception],
        meter: &mut Meter,
    ) -> Checked<Self> {
        let max_copies = match certificate {
            Certificate::Induction { .. } => MAX_COPIES_FOR_INDUCTION,
            Certificate::Period { .. } => MAX_COPIES_FOR_PERIOD,
            Certificate::Digits(_) | Certificate::Corollary(_) | Certificate::Positions(_) => {
                return Err(Declined::MalformedCertificate.into());
            }
        };
        Ok(Self {
            game,
            claim,
            certificate,
            exceptions,
            rule: WrittenOut::of(game, max_copies, meter)?,
        })
    }

    /// Those that most often fail come early.
    pub(super) fn obligations(&self) -> Vec<Obligation> {
        let clauses = 0..self.rule.clauses.len();
        let mut well_founded = vec![Obligation::ClaimIsDefined];
        well_founded.extend(
            clauses
                .clone()
                .map(|clause| Obligation::MovesShrinkTheHeap { clause }),
        );

        let mut obligations = Vec::new();
        match self.certificate {
            Certificate::Induction { .. } => {
                obligations.extend(well_founded);
                if self.claim.quantity == Quantity::Grundy {
                    obligations.push(Obligation::ValueIsNonNegative);
                }
                obligations
                    .extend(clauses.map(|clause| Obligation::NoMoveKeepsTheValue { clause }));
                obligations.push(Obligation::EverySmallerValueIsReached);
                if self.game.is_misere() {
                    obligations.push(Obligation::StuckHeapIsWon);
                }
            }
            Certificate::Corollary(_) => {}
            &Certificate::Period {
                preperiod, period, ..
            } => {
                for clause in clauses {
                    obligations.push(Obligation::MovesRecurLater {
                        clause,
                        preperiod,
                        period,
                    });
                    obligations.push(Obligation::MovesOccurredEarlier {
                        clause,
                        preperiod,
                        period,
                    });
                }
                obligations.extend(well_founded);
                obligations.push(Obligation::FormulaRepeats { period });
            }
            Certificate::Digits(_) | Certificate::Positions(_) => {}
        }
        obligations
    }

    /// The obligation holds if this problem has no solution.
    pub(super) fn problem(&self, obligation: Obligation, meter: &mut Meter) -> Checked<Problem> {
        let base = self.certificate.base();
        let induction = Induction {
            game: self.game,
            claim: self.claim,
            clauses: &self.rule.clauses,
            witnesses: self.certificate.witnesses(),
            exceptions: self.exceptions,
        };
        match obligation {
            Obligation::ClaimIsDefined => Theory::failure_from(base, meter, |theory, n| {
                claim_is_defined(theory, n, self.claim)
            }),
            Obligation::MovesShrinkTheHeap { clause } => {
                Theory::failure_from(base, meter, |theory, n| {
                    moves_shrink_the_heap(theory, n, &self.rule.clauses[clause])
                })
            }
            Obligation::ValueIsNonNegative => induction.value_is_non_negative(base).problem(meter),
            Obligation::NoMoveKeepsTheValue { clause } => {
                Theory::failure_from(base, meter, |theory, n| {
                    induction.no_move_keeps_the_value(
                        theory,
                        from_ref(n),
                        &self.rule.clauses[clause],
                    )
                })
            }
            Obligation::EverySmallerValueIsReached => {
                Theory::failure_from(base, meter, |theory, n| {
                    induction.every_smaller_value_is_reached(theory, from_ref(n))
                })
            }
            Obligation::StuckHeapIsWon => Theory::failure_from(base, meter, |theory, n| {
                induction.stuck_heap_is_won(theory, from_ref(n))
            }),
            Obligation::MovesRecurLater {
                clause,
                preperiod,
                period,
            } => Theory::failure_from(base, meter, |theory, n| {
                every_move_has_a_twin(
                    theory,
                    n,
                    &self.rule.clauses[clause],
                    &period.into(),
                    preperiod,
                )
            }),
            Obligation::MovesOccurredEarlier {
                clause,
                preperiod,
                period,
            } => {
                let second_round = base
                    .checked_add(period)
                    .ok_or(Declined::MalformedCertificate)?;
                let back = LinearTerm::from(period).times(-1);
                Theory::failure_from(second_round, meter, |theory, n| {
                    every_move_has_a_twin(theory, n, &self.rule.clauses[clause], &back, preperiod)
                })
            }
            Obligation::InputsStartInTheDomain
            | Obligation::ClaimIsTheLawAtTheStart
            | Obligation::MovesStayInTheDomain { .. }
            | Obligation::MovesLowerTheMeasure { .. }
            | Obligation::LawIsTheXorOfTheSummands
            | Obligation::MovesKeepTheOtherSummands { .. } => {
                Err(Declined::MalformedCertificate.into())
            }
            Obligation::FormulaRepeats { period } => {
                Theory::failure_from(base, meter, |theory, n| {
                    formula_repeats(theory, n, self.claim, period, 0)
                })
            }
        }
    }
}

/// Like every obligation, this returns the formula that says that it fails at n.
pub(super) fn claim_is_defined(
    theory: &mut Theory,
    n: &LinearTerm,
    claim: &Claim,
) -> Checked<Formula> {
    Ok(!theory.claimed(claim, n)?.defined)
}

/// The clause can be evaluated, and each of its moves leaves only heaps below n.
fn moves_shrink_the_heap(theory: &mut Theory, n: &LinearTerm, clause: &Clause) -> Checked<Formula> {
    let any_move = theory.any_move(clause, from_ref(n))?;
    let too_large = any_move
        .heaps
        .iter()
        .map(|heap| heap.present.clone() & heap.size().at_least(n));
    let one_is_too_large = Formula::any(too_large);
    Ok(!any_move.defined | (any_move.legal & one_is_too_large))
}

/// The nodes in all the copies that [`unrolled_up_to`] will make. Their work is counted beforehand.
fn unrolled_size(clause: &Clause, max_copies: usize, meter: &mut Meter) -> Checked<u64> {
    let mut copies = 1;
    let mut nodes_each: u64 = clause
        .expressions()
        .map(|expr| u64::from(expr.size()))
        .sum();
    for (_, source) in clause.loops() {
        if source.is_constant() {
            meter.tick(WORK_PER_ITEM * max_copies as u64)?;
        }
        if let Some(items) = short_list(source, max_copies / copies) {
            copies *= items.len();
            nodes_each -= u64::from(source.size());
        }
    }
    let nodes = copies as u64 * nodes_each;
    meter.tick(WORK_PER_ITEM * nodes.min(MAX_UNROLLED_NODES))?;
    Ok(nodes)
}
