//! The positions that a move leaves under a header, and a box of positions that no move leaves.

use super::bounds::Bounds;
use super::moves::Left;
use super::scope::{
    Bounded, Extent, Lowering, all, arithmetic, compare_with, integer, only_if, safe_name,
    untranslatable,
};
use super::solver::{Source, lower};
use crate::arith::Int;
use crate::check::follows;
use crate::error::{Error, Result};
use crate::game::{Game, Quantity};
use crate::program::tree::{Comparison, Operator, Statement, Type, Value};
use crate::rule::{Binary, Clause, Expr, Op, Step, Variable, View};
use crate::work::Meter;

/// The search for a closed box first takes each overshoot as it is, and then widens by leaps.
const EXACT_ROUNDS: usize = 3;
const MAX_ROUNDS: usize = 14;

impl Lowering<'_> {
    /// Without the clause, the numbers may use variables that the checker is not told of.
    pub(super) fn position(
        &mut self,
        numbers: &[Expr],
        clause: Option<&Clause>,
        returns: Type,
    ) -> Result<Left> {
        let mut position = Vec::new();
        let mut exists = Vec::new();
        for (slot, number) in numbers.iter().enumerate() {
            let Bounded { value, bounds } = self.number(number)?;
            let is_natural = number.clone().binary(Binary::Ge, 0);
            if !bounds.is_natural() && !self.shows(clause, Vec::new(), is_natural)? {
                exists.push(compare_with(value.clone(), Comparison::Ge, 0));
            }
            let high = self.extents[slot].bounds.high.clone();
            let stays = number.clone().binary(Binary::Le, Expr::int(high.clone()));
            if bounds.high > high && !self.shows(clause, naturals(numbers), stays)? {
                self.reached[slot] = bounds.high.max(self.reached[slot].clone());
            }
            position.push(value);
        }
        Ok(Left {
            exists: all(exists),
            value: Value::Solved { position, returns },
        })
    }

    /// Whether the checker shows the conclusion for every move of the clause from a position in the box.
    fn shows(
        &mut self,
        clause: Option<&Clause>,
        mut assumptions: Vec<Expr>,
        conclusion: Expr,
    ) -> Result<bool> {
        let Some(clause) = clause else {
            return Ok(false);
        };
        for (slot, extent) in self.extents.iter().enumerate() {
            let number = Variable::new(slot, &extent.name).expr();
            assumptions.push(number.clone().binary(Binary::Ge, 0));
            assumptions.push(number.binary(Binary::Le, Expr::int(extent.bounds.high.clone())));
        }
        holds_in(
            clause,
            self.extents.len(),
            assumptions,
            conclusion,
            self.meter,
        )
    }

    /// Narrows the bounds of the variables that a condition caps, as in `p < n`.
    pub(super) fn assume(&mut self, condition: &Expr) -> Result<()> {
        let (smaller, larger, gap) = match condition.view() {
            View::And(parts) => return parts.iter().try_for_each(|part| self.assume(part)),
            View::Binary { op, left, right } => match op {
                Binary::Lt => (left, right, 1),
                Binary::Le | Binary::Eq => (left, right, 0),
                Binary::Gt => (right, left, 1),
                Binary::Ge => (right, left, 0),
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        if let (View::Var(variable), View::Var(_) | View::Int(_)) = (smaller.view(), larger.view())
        {
            let cap = &self.number(larger)?.bounds.high - gap;
            let known = &mut self.slots[variable.slot].bounds;
            *known = Bounds::new(known.low.clone(), cap.min(known.high.clone()));
        }
        Ok(())
    }

    /// Xors the value of each position of a clause's result into `total`.
    pub(super) fn add_positions(&mut self, result: &Expr, total: &str) -> Result<Vec<Statement>> {
        match result.view() {
            View::List(numbers) => {
                let mut statements = Vec::new();
                for numbers in numbers.chunks(self.extents.len()) {
                    statements.push(Statement::Update {
                        name: total.into(),
                        op: Operator::Xor,
                        value: self.position(numbers, None, Type::Int)?.value,
                    });
                }
                Ok(statements)
            }
            View::Concat { first, second } => Ok([
                self.add_positions(first, total)?,
                self.add_positions(second, total)?,
            ]
            .concat()),
            View::Repeat { list, count } => {
                let is_odd = (count.clone() % 2).binary(Binary::Eq, 1);
                let counts =
                    self.truth(&Expr::all([count.clone().binary(Binary::Ge, 1), is_odd]))?;
                Ok(only_if(counts, self.add_positions(list, total)?))
            }
            View::When { condition, body } => Ok(only_if(
                self.truth(condition)?,
                self.add_positions(body, total)?,
            )),
            View::If {
                condition,
                then,
                otherwise,
            } => Ok(vec![Statement::If {
                condition: self.truth(condition)?,
                then: self.add_positions(then, total)?,
                otherwise: self.add_positions(otherwise, total)?,
            }]),
            View::Each {
                variable,
                source,
                body,
            } => {
                let walk = self.each(source, safe_name(&variable.name), &mut |this, item| {
                    this.binding(variable.slot, item, |this| this.add_positions(body, total))
                })?;
                Ok(walk.statements)
            }
            _ => Err(untranslatable("this list of positions")),
        }
    }
}

/// Whether the checker shows the conclusion wherever the clause's loops and conditions give a move.
pub(super) fn holds_in(
    clause: &Clause,
    arity: usize,
    mut assumptions: Vec<Expr>,
    conclusion: Expr,
    meter: &mut Meter,
) -> Result<bool> {
    assumptions.extend(clause.steps.iter().map(|step| match step {
        Step::For(variable, source) => Expr::node(Op::In, [variable.expr(), source.clone()]),
        Step::If(condition) => condition.clone(),
    }));
    Ok(follows(
        arity + clause.loops().count(),
        assumptions,
        conclusion,
        meter,
    )?
    .is_some())
}

fn naturals(numbers: &[Expr]) -> Vec<Expr> {
    let is_natural = |number: &Expr| number.clone().binary(Binary::Ge, 0);
    numbers.iter().map(is_natural).collect()
}

/// A box that holds every position that play can reach from the box `start`.
pub(in crate::program) fn closed_box(
    game: &Game,
    quantity: Quantity,
    start: &[Extent],
    meter: &mut Meter,
) -> Result<Vec<Extent>> {
    let ceiling = lasting_total(game, start, meter)?;
    let mut extents = start.to_vec();
    let mut growing = String::new();
    for round in 0..MAX_ROUNDS {
        let reached = lower(game, &Source::Rule(quantity), &extents, meter)?.reached;
        let mut landmarks = game.constants();
        landmarks.extend(extents.iter().map(|extent| extent.bounds.high.clone()));
        growing.clear();
        for (extent, mut high) in extents.iter_mut().zip(reached) {
            let known = &extent.bounds.high;
            if high <= *known || ceiling.as_ref().is_some_and(|most| most <= known) {
                continue;
            }
            if round >= EXACT_ROUNDS {
                let next = landmarks.iter().filter(|mark| **mark >= high).min();
                let leap = next.or(ceiling.as_ref()).cloned();
                high = leap.unwrap_or_else(|| high.max(&(known * 2) + 1));
            }
            extent.bounds.high = ceiling.iter().cloned().fold(high, Int::min);
            growing.clone_from(&extent.name);
        }
        if growing.is_empty() {
            return Ok(extents);
        }
    }
    Err(Error::limit(format!(
        "no bound was found on how far play can raise {growing}"
    )))
}

/// If no move raises the total of the numbers that change, the most that it can be.
fn lasting_total(game: &Game, start: &[Extent], meter: &mut Meter) -> Result<Option<Int>> {
    let rule = &game.rule;
    let moving = rule.moving_slots();
    let total = |numbers: &[Expr]| {
        let terms = moving.iter().map(|slot| numbers[*slot].clone());
        terms.fold(Expr::int(0), |total, term| total + term)
    };
    let before = rule.header.variables();
    for clause in &rule.clauses {
        let Some(positions) = clause.positions(rule.arity()) else {
            return Ok(None);
        };
        for after in positions {
            let assumptions = [naturals(&before), naturals(after)].concat();
            let falls = total(after).binary(Binary::Le, total(&before));
            if !holds_in(clause, rule.arity(), assumptions, falls, meter)? {
                return Ok(None);
            }
        }
    }
    let highs = moving.iter().map(|slot| &start[*slot].bounds.high);
    Ok(Some(highs.fold(Int::ZERO, |total, high| &total + high)))
}

/// The number of positions in the box of these slots, and the place of a position among them.
pub(in crate::program) fn packed(
    extents: &[Extent],
    names: &[String],
    slots: &[usize],
) -> (Int, Value) {
    let mut volume = Int::ONE;
    let mut place = None;
    for slot in slots {
        let side = &extents[*slot].bounds.high + 1;
        volume = &volume * &side;
        let number = integer(&names[*slot]);
        place = Some(match place {
            None => number,
            Some(outer) => {
                let row = arithmetic(outer, Operator::Mul, Value::Int(side));
                arithmetic(row, Operator::Add, number)
            }
        });
    }
    (volume, place.unwrap_or(Value::Int(Int::ZERO)))
}
