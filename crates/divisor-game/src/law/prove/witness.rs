//! The search for witnesses: a few formulas that between them give every move that a stretch of the
//! table needs.

use std::collections::BTreeSet;
use std::slice;

use super::landmarks::loop_values;
use crate::arith::{Calculator, Int};
use crate::check::{Certificate, Claim, Witness};
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Expr, Heaps};
use crate::table::Builder;
use crate::work::{Meter, Reservation};

/// The checker's work grows quickly with more.
const MAX_WITNESSES: usize = 24;

/// How many consecutive heaps the witnesses are tried on.
const STRETCH: usize = 200;

/// How many of a heap's actual moves by each clause are tried as constant witnesses.
const CONSTANTS_TRIED: usize = 4;

/// A rule is taken to be irregular at least up to twice this, whatever its constants are.
const MIN_LARGEST_CONSTANT: usize = 16;

/// The units of work in copying one node of a formula.
const WORK_PER_NODE: u64 = 30;

/// A heap from which some move must be known.
#[derive(Clone, Copy, PartialEq)]
struct Need {
    heap: usize,
    /// The value that the move must reach, or `None` if any move will do.
    target: Option<u32>,
}

/// Witnesses that serve equally well in a table may differ in whether the checker can follow them.
#[derive(Clone, Copy)]
pub(super) enum Preference {
    FirstFormulas,
    Constants,
    LastFormulas,
}

pub(super) struct Search<'s> {
    game: &'s Game,
    claim: &'s Claim,
    table: &'s Builder,
    evaluator: Evaluator<'s>,
    /// This pays for the general witnesses, of which each clause may have hundreds.
    memory: Reservation,
}

impl<'s> Search<'s> {
    pub(super) fn new(
        game: &'s Game,
        claim: &'s Claim,
        table: &'s Builder,
        meter: &'s mut Meter,
    ) -> Self {
        let memory = meter.budget().reservation();
        let evaluator = Evaluator::new(Calculator::new(table.sieve(), meter));
        Self {
            game,
            claim,
            table,
            evaluator,
            memory,
        }
    }

    /// The certificates that are worth checking, the one with the fewest base cases first.
    pub(super) fn certificates(&mut self, preference: Preference) -> Result<Vec<Certificate>> {
        let first = self.claim.from.max(1);
        let regular = self
            .regular_from()
            .max(first)
            .min(self.table.values().end());
        let needs = self.needs(self.sample_from(regular))?;
        let general = match preference {
            Preference::FirstFormulas => self.general_witnesses()?,
            Preference::Constants => Vec::new(),
            Preference::LastFormulas => self.general_witnesses()?.into_iter().rev().collect(),
        };
        let Some(mut witnesses) = self.cover(needs.clone(), &general)? else {
            return Ok(Vec::new());
        };
        self.simplify(&mut witnesses, &needs)?;

        let mut least = first;
        for need in self.needs((first..regular).rev().take(STRETCH))? {
            if !self.any_meets(&witnesses, need)? {
                least = need.heap + 1;
                break;
            }
        }
        let bases = BTreeSet::from([least, (least + 3).min(regular), regular]);
        let certificate = |base| Certificate::Induction {
            base,
            witnesses: witnesses.clone(),
        };
        Ok(bases.into_iter().map(certificate).collect())
    }

    /// A heap well past the constants of the rule and the claim, as far as the table can show those.
    fn regular_from(&self) -> usize {
        let end = self.table.values().end();
        let mut largest = MIN_LARGEST_CONSTANT;
        for expr in self.game.rule.expressions().chain([&self.claim.formula]) {
            expr.visit(&mut |node| {
                if let Some(constant) = node.as_int().and_then(Int::to_usize)
                    && constant < end / 3
                {
                    largest = largest.max(constant);
                }
            });
        }
        2 * largest + 4
    }

    /// A stretch of heaps, and the neighbours of 2^k and 3 * 2^k, where laws have their rare cases.
    fn sample_from(&self, start: usize) -> BTreeSet<usize> {
        let end = self.table.values().end();
        let mut heaps: BTreeSet<usize> = (start..start + STRETCH).collect();
        for twos in 2..end.ilog2() {
            for rare in [1 << twos, 3 << twos] {
                heaps.extend(rare - 1..=rare + 1);
            }
        }
        heaps.retain(|heap| (start..end).contains(heap));
        heaps
    }

    fn general_witnesses(&mut self) -> Result<Vec<Witness>> {
        let values = loop_values(self.game, self.claim);
        let nodes: u64 = values.iter().map(|value| u64::from(value.size())).sum();
        let mut bytes = 0;
        let mut witnesses = Vec::new();
        for (index, clause) in self.game.rule.clauses.iter().enumerate() {
            if clause.loops().count() != 1 {
                continue;
            }
            self.evaluator.calc.tick(WORK_PER_NODE * nodes)?;
            bytes += nodes as usize * size_of::<Expr>() + values.len() * size_of::<Witness>();
            self.memory.cover(bytes as u128, "the search for a proof")?;
            witnesses.extend(values.iter().map(|value| Witness {
                clause: index,
                values: vec![value.clone()],
            }));
        }
        Ok(witnesses)
    }

    fn needs(&mut self, heaps: impl IntoIterator<Item = usize>) -> Result<Vec<Need>> {
        let mut needs = Vec::new();
        for heap in heaps {
            if !self
                .game
                .rule
                .has_move(&Int::from(heap), &mut self.evaluator)?
            {
                continue;
            }
            // A large value has too many smaller ones to try, so a few stand for them all.
            let value = actual(self.claim, self.table, heap);
            let spread = [
                0,
                1,
                2,
                value / 2,
                heap as u32 % value.max(1),
                value.saturating_sub(1),
            ];
            let targets: BTreeSet<u32> = spread
                .into_iter()
                .filter(|&target| target < value)
                .collect();
            needs.extend(targets.into_iter().map(|target| Need {
                heap,
                target: Some(target),
            }));
            if value == 0 && self.game.is_misere() {
                needs.push(Need { heap, target: None });
            }
        }
        Ok(needs)
    }

    /// Chooses greedily: of the witnesses that meet the first open need, the one that meets the most.
    fn cover(&mut self, mut needs: Vec<Need>, general: &[Witness]) -> Result<Option<Vec<Witness>>> {
        let mut chosen = Vec::new();
        while let Some((&first, others)) = needs.split_first() {
            if chosen.len() == MAX_WITNESSES {
                return Ok(None);
            }
            let mut best: Option<(Witness, Vec<Need>)> = None;
            for witness in self.constant_witnesses(first)?.iter().chain(general) {
                if !self.meets(witness, first)? {
                    continue;
                }
                let unmet = self.unmet(slice::from_ref(witness), others)?;
                if best
                    .as_ref()
                    .is_none_or(|(_, fewest)| unmet.len() < fewest.len())
                {
                    best = Some((witness.clone(), unmet));
                }
            }
            let Some((witness, unmet)) = best else {
                return Ok(None);
            };
            chosen.push(witness);
            needs = unmet;
        }
        Ok(Some(chosen))
    }

    /// For the reader's sake, drops each witness that the others make needless, and puts a constant in the
    /// place of each formula that does no more than it.
    fn simplify(&mut self, witnesses: &mut Vec<Witness>, needs: &[Need]) -> Result<()> {
        for _ in 0..witnesses.len() {
            let mut witness = witnesses.remove(0);
            let own_needs = self.unmet(witnesses, needs)?;
            if own_needs.is_empty() {
                continue;
            }
            if !witness.values.iter().all(Expr::is_constant)
                && let Some(constant) = self.constant_for_all(&own_needs)?
            {
                witness = constant;
            }
            witnesses.push(witness);
        }
        // The innermost loop usually names what is taken, so small moves come first.
        witnesses.sort_by_key(|witness| {
            (
                witness.clause,
                witness.values.last().and_then(Expr::as_small),
            )
        });
        Ok(())
    }

    fn constant_for_all(&mut self, needs: &[Need]) -> Result<Option<Witness>> {
        let Some(&first) = needs.first() else {
            return Ok(None);
        };
        for constant in self.constant_witnesses(first)? {
            if self.unmet(slice::from_ref(&constant), needs)?.is_empty() {
                return Ok(Some(constant));
            }
        }
        Ok(None)
    }

    fn unmet(&mut self, witnesses: &[Witness], needs: &[Need]) -> Result<Vec<Need>> {
        let mut unmet = Vec::new();
        for &need in needs {
            if !self.any_meets(witnesses, need)? {
                unmet.push(need);
            }
        }
        Ok(unmet)
    }

    fn any_meets(&mut self, witnesses: &[Witness], need: Need) -> Result<bool> {
        for witness in witnesses {
            if self.meets(witness, need)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn meets(&mut self, witness: &Witness, need: Need) -> Result<bool> {
        // The evaluator counts nothing for a witness and a clause that are mere constants.
        self.evaluator.calc.tick(2)?;
        let target = need.target.unwrap_or(0);
        match witness.apply(
            &self.game.rule,
            &need.heap.into(),
            &target.into(),
            &mut self.evaluator,
        ) {
            Ok(Some(left)) => Ok(serves(self.claim, self.table, &left, need)),
            Ok(None) => Ok(false),
            Err(error) if error.is_interruption() => Err(error),
            // A guessed formula need not have a value at every heap.
            Err(_) => Ok(false),
        }
    }

    fn constant_witnesses(&mut self, need: Need) -> Result<Vec<Witness>> {
        let rule = &self.game.rule;
        let mut witnesses = Vec::new();
        for (index, clause) in rule.trimmed_clauses().iter().enumerate() {
            let enough = witnesses.len() + CONSTANTS_TRIED;
            rule.clause_moves(
                clause,
                &need.heap.into(),
                &mut self.evaluator,
                &mut |evaluator, left| {
                    if serves(self.claim, self.table, &left, need) {
                        let values = clause
                            .loops()
                            .map(|(variable, _)| Expr::int(evaluator.get(variable.slot).clone()));
                        witnesses.push(Witness {
                            clause: index,
                            values: values.collect(),
                        });
                    }
                    Ok(witnesses.len() < enough)
                },
            )?;
        }
        Ok(witnesses)
    }
}

fn actual(claim: &Claim, table: &Builder, heap: usize) -> u32 {
    claim.quantity.narrowed(table.values().get(heap))
}

/// Whether a move that leaves these heaps meets the need.
fn serves(claim: &Claim, table: &Builder, left: &Heaps, need: Need) -> bool {
    let Some(target) = need.target else {
        return true;
    };
    if left.is_empty() {
        return target == actual(claim, table, 0);
    }
    let value_of = |size: &Int| {
        actual(
            claim,
            table,
            size.to_usize().expect("a move leaves less than its heap"),
        )
    };
    if claim.quantity == Quantity::Outcome {
        // A proof about outcomes cannot see two different won heaps cancel, so each must be lost.
        return left.unpaired().all(|size| value_of(size) == 0);
    }
    target == left.nim_sum(value_of)
}
