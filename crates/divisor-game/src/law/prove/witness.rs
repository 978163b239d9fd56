//! The search for witnesses: a few formulas that between them give every move that a stretch of the
//! table needs.

use std::collections::BTreeSet;
use std::slice;

use super::fitted::{Evaluated, Fitter};
use super::landmarks::{loop_values, primes_set_apart};
use super::values::Values;
use crate::arith::{Calculator, Int};
use crate::check::{Certificate, Claim, Witness};
use crate::error::Result;
use crate::game::Game;
use crate::rule::{Evaluator, Expr, Function, Heaps, Linear, Op};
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
    values: Values<'s>,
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
            values: Values::new(claim, table),
            evaluator,
            memory,
        }
    }

    /// The certificates that are worth checking, the one with the fewest base cases first.
    pub(super) fn certificates(&mut self, preference: Preference) -> Result<Vec<Certificate>> {
        let first = self.claim.from.max(1);
        let regular = self.regular_from().max(first).min(self.values.end());
        self.values
            .reach_further(self.game, self.claim, &mut self.evaluator)?;
        let far_heaps = self.values.far_heaps.clone();
        let needs = self.needs(far_heaps.into_iter().chain(self.sample_from(regular)))?;
        let general = match preference {
            Preference::FirstFormulas => {
                let mut general = self.general_witnesses()?;
                // All that the checker knows of the first factors is their number.
                if !calls(&self.claim.formula, Function::BigOmega) {
                    let is_opaque = |value: &Expr| calls(value, Function::FirstFactors);
                    general.retain(|witness| !witness.values.iter().any(is_opaque));
                }
                general
            }
            Preference::Constants => Vec::new(),
            Preference::LastFormulas => self.general_witnesses()?.into_iter().rev().collect(),
        };
        let Some(mut witnesses) = self.cover(needs.clone(), &general, preference)? else {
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
        2 * self.largest_constant() + 4
    }

    fn largest_constant(&self) -> usize {
        let end = self.values.end();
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
        largest
    }

    /// A stretch of heaps, and those where laws have their rare cases: the neighbours of 2^k and
    /// 3 * 2^k, and the powers of the law's own primes, alone and times another of them.
    fn sample_from(&self, start: usize) -> BTreeSet<usize> {
        let end = self.values.end();
        let mut heaps: BTreeSet<usize> = (start..start + STRETCH).collect();
        for twos in 2..end.ilog2() {
            for rare in [1 << twos, 3 << twos] {
                heaps.extend(rare - 1..=rare + 1);
            }
        }
        let primes = primes_set_apart(self.claim);
        for &prime in &primes {
            for power in (1..=end.ilog(prime)).map(|exponent| prime.pow(exponent)) {
                heaps.insert(power);
                heaps.extend(primes.iter().map(|other| power.saturating_mul(*other)));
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
            let value = self.values.of(heap);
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
    fn cover(
        &mut self,
        mut needs: Vec<Need>,
        general: &[Witness],
        preference: Preference,
    ) -> Result<Option<Vec<Witness>>> {
        let mut chosen = Vec::new();
        while let Some((&first, others)) = needs.split_first() {
            if chosen.len() == MAX_WITNESSES {
                return Ok(None);
            }
            let mut best: Option<(Witness, Vec<Need>)> = None;
            let mut constants = self.constant_witnesses(first)?;
            let mut fitted = match preference {
                Preference::FirstFormulas | Preference::LastFormulas => {
                    self.fitted_witnesses(first, &constants)?
                }
                Preference::Constants => Vec::new(),
            };
            if first.heap >= self.values.end() {
                // One of a far heap's large factors would serve no other.
                let largest = Int::from(self.largest_constant());
                let is_general = |witness: &Witness| {
                    let mut numbers = witness.values.iter().filter_map(Expr::as_int);
                    numbers.all(|number| *number <= largest)
                };
                constants.retain(is_general);
                fitted.retain(is_general);
            }
            for witness in constants.iter().chain(general).chain(&fitted) {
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

    /// The formulas that give these actual moves. Only a clause with several loops needs landmarks
    /// here, since the others have a general witness for each.
    fn fitted_witnesses(&mut self, need: Need, actual: &[Witness]) -> Result<Vec<Witness>> {
        let mut formulas = Vec::new();
        if actual.iter().any(|witness| witness.values.len() > 1) {
            formulas = loop_values(self.game, self.claim);
        }
        let mut landmarks = Vec::new();
        for formula in &formulas {
            self.evaluator
                .calc
                .tick(WORK_PER_NODE * u64::from(formula.size()))?;
            self.evaluator
                .set(Witness::TARGET_SLOT, need.target.unwrap_or(0).into());
            match self.evaluator.at(formula, need.heap) {
                Ok(value) => landmarks.push(Evaluated { formula, value }),
                Err(error) if error.is_interruption() => return Err(error),
                Err(_) => {}
            }
        }
        let fitter = Fitter {
            heap: need.heap as i64,
            largest_constant: self.largest_constant() as i64,
            landmarks,
        };
        let mut fitted = Vec::new();
        for witness in actual {
            let made = fitter.witnesses(witness);
            let nodes: u32 = made
                .iter()
                .flat_map(|own| &own.values)
                .map(Expr::size)
                .sum();
            self.evaluator.calc.tick(WORK_PER_NODE * u64::from(nodes))?;
            fitted.extend(made);
        }
        Ok(fitted)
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
            if let Some(target) = own_needs[0].target
                && own_needs.iter().all(|need| need.target == Some(target))
            {
                witness = aimed_at(&witness, target);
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
            Ok(Some(left)) => Ok(need.is_met_by(&left, &self.values)),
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
                    if need.is_met_by(&left, &self.values) {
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

fn calls(expr: &Expr, function: Function) -> bool {
    expr.op == Op::Call(function) || expr.args.iter().any(|arg| calls(arg, function))
}

/// The witness for one Grundy value, with that value in the place of its name.
fn aimed_at(witness: &Witness, target: u32) -> Witness {
    let aimed = |value: &Expr| {
        if !value.uses(Witness::TARGET_SLOT) {
            return value.clone();
        }
        Linear::of(&value.substituted(Witness::TARGET_SLOT, &Expr::int(target))).to_expr()
    };
    Witness {
        clause: witness.clause,
        values: witness.values.iter().map(aimed).collect(),
    }
}

impl Need {
    /// Whether a move that leaves these heaps meets it.
    fn is_met_by(self, left: &Heaps, values: &Values) -> bool {
        self.target
            .is_none_or(|target| values.come_to(left, target))
    }
}
