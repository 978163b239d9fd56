//! The half of an induction that names a move, and shows where it lands.

use fixedbitset::FixedBitSet;

use super::every_move::Follower;
use super::moves::{Landing, Mover, divides, machine_step};
use super::proving::Proving;
use super::stage::{Definition, SLOTS, Stage, TARGET_SLOT};
use crate::check::{Witness, follows};
use crate::error::Result;
use crate::law::argument::{Case, Step};
use crate::law::words;
use crate::rule::{Binary, Expr, Function, Linear, Op};
use crate::work::{Meter, allowance};

/// The heaps are split at most this deep, to tell where each witness serves.
const MAX_SPLITS: usize = 4;

/// So many of the best splits are put to the checker.
const SPLITS_TRIED: usize = 3;

/// The most cases of one split, as by the remainder.
const MAX_PARTS: i64 = 12;

/// A condition with more nodes than this is too long to head a case.
const MAX_SPLIT_SIZE: u32 = 15;

/// What some move must do.
pub(super) struct Need {
    /// Where it must land; `None` if any move will do.
    pub(super) landing: Option<Landing>,
    /// The variable for the Grundy value to reach, or that value itself.
    pub(super) target: Expr,
}

/// A witness in the terms of the argument.
struct Named {
    mover: Mover,
    definitions: Vec<Definition>,
    /// "take 1", or "take d = n // 2".
    action: String,
    /// All that must be shown of it, with its definitions written out.
    serves: Expr,
}

struct Chooser<'c> {
    proving: &'c Proving<'c>,
    need: &'c Need,
    witnesses: Vec<Named>,
    stage: Stage,
}

impl Proving<'_> {
    /// Adds to `case` the move that meets the need wherever `known` holds, in cases if one does not serve.
    pub(super) fn some_move(
        &self,
        case: &mut Case,
        known: &[Expr],
        need: &Need,
        meter: &mut Meter,
    ) -> Result<()> {
        let witnesses = self.witnesses.iter();
        let witnesses: Vec<Named> = witnesses
            .filter_map(|witness| self.named(witness, need))
            .collect();
        let argued = meter.attempt(allowance::WRITING_ONE_CASE * 2, |meter| {
            let stage = self.stage(need, Vec::new(), meter)?;
            Chooser {
                proving: self,
                need,
                witnesses,
                stage,
            }
            .cases(known, MAX_SPLITS, meter)
        })?;
        match argued.flatten() {
            Some(cases) => case.cases.extend(cases),
            None => case.cases.push(self.left_to_the_machine(need)),
        }
        Ok(())
    }

    fn background_of(&self, need: &Need) -> Vec<Expr> {
        let target_is_natural = need.target.clone().binary(Binary::Ge, 0);
        [self.background.as_slice(), &[target_is_natural]].concat()
    }

    fn stage(&self, need: &Need, definitions: Vec<Definition>, meter: &mut Meter) -> Result<Stage> {
        let samples = if need.target.is_constant() {
            self.samples.positions.clone()
        } else {
            self.samples.with_targets()
        };
        Stage::new(samples, definitions, self.background_of(need), meter)
    }

    /// A constant takes the place of its variable, and any other value defines it.
    fn named(&self, witness: &Witness, need: &Need) -> Option<Named> {
        let clause = &self.game.rule.clauses[witness.clause];
        let mut mover = Mover::new(clause, self.game)?;
        let mut definitions = Vec::new();
        let mut named = Vec::new();
        for ((variable, _), value) in clause.loops().zip(&witness.values) {
            let value = value.substituted(self.game.rule.arity(), &need.target);
            if value.size() == 1 {
                mover.fix(variable.slot, &value);
            } else {
                named.push(format!("{} = {value}", variable.name));
                definitions.push(Definition {
                    variable: variable.clone(),
                    value,
                });
            }
        }
        let left = mover.left_in_words();
        let action = match (mover.taken(), named.as_slice()) {
            (Some(taken), []) => format!("Take {taken}, which leaves {left}."),
            (Some(_), [only]) => format!("Take {only}, which leaves {left}."),
            (None, [only]) if mover.heaps == mover.variables && mover.copies.is_none() => {
                format!("Leave {only}.")
            }
            (_, []) => format!("Leave {left}."),
            _ => format!("Leave {left}, with {}.", words::series(&named, "and")),
        };
        let mut serves = [
            mover.implied.clone(),
            mover.conditions.clone(),
            mover.heaps_exist(),
        ]
        .concat();
        if let Some(landing) = &need.landing {
            serves.push(self.goal(landing, &mover)?);
        }
        let serves = definitions
            .iter()
            .fold(Expr::all(serves), |serves, definition| {
                serves.substituted(definition.variable.slot, &definition.value)
            });
        definitions.extend(
            mover
                .cofactor
                .iter()
                .map(|cofactor| cofactor.definition.clone()),
        );
        mover.target = Some(need.target.clone()).filter(|target| !target.is_constant());
        Some(Named {
            mover,
            definitions,
            action,
            serves,
        })
    }

    fn left_to_the_machine(&self, need: &Need) -> Case {
        let mut moves = Vec::new();
        for witness in self.witnesses {
            let clause = &self.game.rule.clauses[witness.clause];
            let value = |value: &Expr| value.substituted(self.game.rule.arity(), &need.target);
            let values = clause
                .loops()
                .zip(&witness.values)
                .map(|((variable, _), own)| format!("{} = {}", variable.name, value(own)));
            let values: Vec<String> = values.collect();
            let with = if values.is_empty() {
                String::new()
            } else {
                format!(" with {}", words::series(&values, "and"))
            };
            moves.push(format!("leave {}{with}", self.left_by(clause)));
        }
        let wanted = match &need.landing {
            None => "one of these is a move".into(),
            Some(Landing::Value(value)) => {
                format!("one of these is a move that leaves the value {value}")
            }
            Some(_) => "one of these is a move after which the opponent loses".to_owned(),
        };
        let may_be_stuck = self.game.is_misere() && need.landing.is_some();
        let claim = if may_be_stuck {
            format!("there is no move, or {wanted}")
        } else {
            wanted
        };
        let mut case = Case::new(
            format!("Try these moves: {}.", moves.join("; ")),
            Vec::new(),
        );
        case.steps
            .push(machine_step(&claim, self.facts.for_some_move.clone()));
        case
    }
}

impl Mover {
    fn fix(&mut self, slot: usize, value: &Expr) {
        let put = |expr: &mut Expr| *expr = expr.substituted(slot, value);
        self.conditions
            .iter_mut()
            .chain(&mut self.implied)
            .chain(&mut self.heaps)
            .chain(&mut self.copies)
            .for_each(put);
        if !self.has_header {
            for heap in &mut self.heaps {
                let collected = Linear::of(heap).to_expr();
                if collected.size() < heap.size() {
                    *heap = collected;
                }
            }
        }
        self.variables
            .retain(|variable| !variable.is_variable(slot));
        self.cofactor
            .take_if(|cofactor| cofactor.divisor.is_variable(slot));
    }
}

/// That a named move meets this condition is not plain at a glance, as it is of `1 in [1, 2, k]`.
fn needs_saying(condition: &Expr) -> bool {
    match condition.parts() {
        (Op::In, [item, list]) if list.op == Op::List && list.args.contains(item) => false,
        (op, _) => !condition.is_constant() || matches!(op, Op::Call(_)),
    }
}

impl Chooser<'_> {
    fn cases(
        &mut self,
        known: &[Expr],
        splits: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Case>>> {
        let within = self.stage.within(known, meter)?;
        for place in 0..self.witnesses.len() {
            if within.is_subset(&*self.stage.truth(&self.witnesses[place].serves, meter)?)
                && let Some(case) = self.argued(&self.witnesses[place], known, meter)?
            {
                return Ok(Some(vec![case]));
            }
        }
        if let Some(case) = self.stuck(known, meter)? {
            return Ok(Some(vec![case]));
        }
        if splits == 0 {
            return Ok(None);
        }
        let Some(parts) = self.best_split(known, &within, meter)? else {
            return Ok(None);
        };
        let mut cases = Vec::new();
        let mut has_helped = false;
        for part in parts {
            let mut case = Case::new(format!("If {}:", words::condition(&part)), vec![part]);
            let narrower = [known, &case.assumptions].concat();
            match self.cases(&narrower, splits - 1, meter)? {
                Some(inner) => {
                    case.cases = inner;
                    has_helped = true;
                }
                None => case.cases.push(self.proving.left_to_the_machine(self.need)),
            }
            cases.push(case);
        }
        Ok(has_helped.then_some(cases))
    }

    /// In misère play a position with no move needs no witness. For one heap, those are base cases.
    fn stuck(&self, known: &[Expr], meter: &mut Meter) -> Result<Option<Case>> {
        let game = self.proving.game;
        if !game.is_misere() || !game.has_header() || self.need.landing.is_none() {
            return Ok(None);
        }
        for clause in &game.rule.clauses {
            let Some(mover) = Mover::new(clause, game) else {
                return Ok(None);
            };
            let background = self.proving.background_of(self.need);
            let makes_a_move = [mover.heaps_exist(), mover.implied, mover.conditions].concat();
            let assumed = [background.as_slice(), known, &makes_a_move].concat();
            if follows(SLOTS, assumed, Expr::int(0), meter)?.is_none() {
                return Ok(None);
            }
        }
        let text = "There is no move, so the player to move has won already.";
        Ok(Some(Case::new(text, Vec::new())))
    }

    /// The split that puts the most samples into parts that one witness serves, in the fewest parts.
    /// A part with no sample is left out, so the checker has to confirm that the others are all there is.
    fn best_split(
        &mut self,
        known: &[Expr],
        within: &FixedBitSet,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Expr>>> {
        let mut scored = Vec::new();
        for split in self.splits() {
            let mut parts = Vec::new();
            let mut served = 0;
            for part in split {
                let samples = within & &*self.stage.truth(&part, meter)?;
                if samples.is_clear() {
                    continue;
                }
                let mut most = 0;
                for witness in &self.witnesses {
                    most = most.max(
                        samples.intersection_count(&*self.stage.truth(&witness.serves, meter)?),
                    );
                }
                // A part that is settled counts double, so that it beats two that are nearly so.
                served += if most == samples.count_ones(..) {
                    2 * most
                } else {
                    most
                };
                parts.push(part);
            }
            if parts.len() > 1 {
                scored.push((served, parts));
            }
        }
        scored.sort_by_key(|(served, parts)| (std::cmp::Reverse(*served), parts.len()));
        for (_, parts) in scored.into_iter().take(SPLITS_TRIED) {
            if self
                .stage
                .follows(known, &Expr::any(parts.clone()), meter)?
                .is_some()
            {
                return Ok(Some(parts));
            }
        }
        Ok(None)
    }

    /// Each is a list of conditions of which one always holds.
    fn splits(&self) -> Vec<Vec<Expr>> {
        let by_value = |number: &Expr, count: i64| {
            (0..count)
                .map(|value| number.clone().binary(Binary::Eq, value))
                .collect::<Vec<_>>()
        };
        let position = self.proving.game.rule.header.variables();
        let mut splits = Vec::new();
        let mut conditions = self.proving.features.conditions.clone();
        for number in &self.proving.features.numbers {
            if let (Op::Binary(Binary::Mod), [_, modulus]) = number.parts()
                && let Some(modulus @ ..=MAX_PARTS) = modulus.as_small()
            {
                splits.push(by_value(number, modulus));
            }
            conditions.extend(by_value(number, 3));
        }
        if self.need.target.is_variable(TARGET_SLOT) {
            splits.push(by_value(&self.need.target, MAX_PARTS));
            conditions.extend(by_value(&self.need.target, 2));
        }
        conditions.extend(
            self.witnesses
                .iter()
                .flat_map(|witness| &witness.mover.conditions)
                .filter(|condition| condition.slots().all(|slot| slot < position.len()))
                .cloned(),
        );
        if self.proving.game.has_header() {
            for (place, one) in position.iter().enumerate() {
                let is_larger = |other: &Expr| one.clone().binary(Binary::Gt, other.clone());
                conditions.extend(position[place + 1..].iter().map(is_larger));
            }
            // Often one witness serves just where another is not allowed.
            let demands = self
                .witnesses
                .iter()
                .filter(|named| named.serves.op == Op::And);
            let demands = demands.flat_map(|named| &named.serves.args);
            conditions.extend(
                demands
                    .filter(|demand| demand.size() <= MAX_SPLIT_SIZE)
                    .cloned(),
            );
        } else {
            conditions.push(Expr::call(Function::IsPrime, [Expr::n()]));
            // A move that divides the heap by a constant suggests asking whether that is exact.
            for definition in self.witnesses.iter().flat_map(|own| &own.definitions) {
                definition.value.visit(&mut |node| {
                    if let (Op::Binary(Binary::FloorDiv), [whole, divisor]) = node.parts()
                        && whole.is_n()
                        && divisor.is_constant()
                    {
                        conditions.push(divides(divisor, whole));
                    }
                });
            }
        }
        splits.extend(
            conditions
                .into_iter()
                .map(|condition| vec![condition.clone(), condition.negated()]),
        );
        splits
    }

    fn argued(&self, witness: &Named, known: &[Expr], meter: &mut Meter) -> Result<Option<Case>> {
        let Named {
            mover, definitions, ..
        } = witness;
        // The steps take it for granted that the move's formulas have a value, so that is checked here.
        let assumed = [self.proving.background_of(self.need).as_slice(), known].concat();
        let has_value = |definition: &Definition| {
            definition
                .value
                .clone()
                .binary(Binary::Eq, definition.value.clone())
        };
        let taken_for_granted = mover
            .implied
            .iter()
            .cloned()
            .chain(definitions.iter().map(has_value));
        for mut statement in taken_for_granted {
            for definition in definitions {
                statement = statement.substituted(definition.variable.slot, &definition.value);
            }
            if follows(SLOTS, assumed.clone(), statement, meter)?.is_none() {
                return Ok(None);
            }
        }
        let mut stage = self.proving.stage(self.need, definitions.clone(), meter)?;
        let mut legality: Vec<Expr> = mover
            .conditions
            .iter()
            .filter(|condition| needs_saying(condition))
            .cloned()
            .collect();
        for bound in mover.heaps_exist() {
            let shown = [mover.implied.as_slice(), &legality].concat();
            if stage.follows(&shown, &bound, meter)?.is_none() {
                legality.push(bound);
            }
        }
        let goal = match &self.need.landing {
            Some(landing) => self.proving.goal(landing, mover),
            None => Some(Expr::int(1)),
        };
        let Some(goal) = goal else { return Ok(None) };
        let conclusion = match &self.need.landing {
            Some(landing) => format!("the move is allowed, and {}", landing.in_words(mover)),
            None => "the move is allowed".into(),
        };
        let mut case = Case::new(
            &witness.action,
            definitions.iter().map(Definition::equation).collect(),
        );
        let mut follower = Follower {
            proving: self.proving,
            mover,
            stage: &mut stage,
            goal,
            conclusion,
        };
        match follower.passage(known, &legality, meter)? {
            Some(passage) => passage.fill(&mut case, mover),
            None => {
                let Some(facts) = stage.follows(known, &witness.serves, meter)? else {
                    return Ok(None);
                };
                let step = machine_step("this move is allowed and lands as it must", facts);
                case.steps.push(Step {
                    statement: Some(witness.serves.clone()),
                    ..step
                });
            }
        }
        Ok(Some(case))
    }
}
