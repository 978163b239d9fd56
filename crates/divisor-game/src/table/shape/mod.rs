//! What a clause is, read from its structure so that it holds for every n.

mod digits;
mod divisor;
pub(crate) mod growth;
mod interval;
mod piece;
mod subtraction;

pub(super) use digits::DigitMoves;
pub(super) use divisor::{DivisorMoves, Filter};
pub(super) use interval::Interval;
pub(super) use piece::{MAX_RESIDUES, Piece};
pub(super) use subtraction::{Amounts, SubtractionSet};

use crate::rule::{Clause, Expr, HEAP_SLOT, Rule, Step, trimmed, unrolled};

/// Amounts up to this are cheaper one by one than as a sliding interval.
const FEW_AMOUNTS: u64 = 8;

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Divisors(DivisorMoves),
    Digits(DigitMoves),
    Subtraction(SubtractionSet),
    /// A move leaves one heap from an interval, or splits the heap in two.
    Interval(Box<Interval>),
}

#[derive(Clone, Debug)]
pub(crate) struct ShapedClause {
    pub(super) clause: Clause,
    /// The conditions that depend on the heap alone.
    pub(super) guard: Option<Expr>,
    /// The rest of the clause, if it has a known shape.
    pub(super) shape: Option<Shape>,
}

/// Clauses with the same moves as the rule's. A clause of no known shape is unrolled, if that gives
/// a shape to every clause that comes of it.
pub(crate) fn recognise(rule: &Rule) -> Vec<ShapedClause> {
    let mut clauses = Vec::new();
    for clause in &rule.clauses {
        let whole = shaped(clause);
        if whole.shape.is_none() {
            let cases: Vec<_> = unrolled(clause).iter().map(shaped).collect();
            if cases.iter().all(|case| case.shape.is_some()) {
                clauses.extend(cases);
                continue;
            }
        }
        clauses.push(whole);
    }
    clauses
}

fn shaped(clause: &Clause) -> ShapedClause {
    let mut guards = Vec::new();
    let mut steps = Vec::new();
    for step in &clause.steps {
        match step {
            Step::If(condition) if condition.uses_only(HEAP_SLOT) => guards.push(condition.clone()),
            Step::If(_) | Step::For(..) => steps.push(step.clone()),
        }
    }
    let guard = Expr::all(guards);
    ShapedClause {
        clause: trimmed(clause).unwrap_or_else(|| clause.clone()),
        guard: (guard.as_small() != Some(1)).then_some(guard),
        shape: shape_of(&Clause {
            steps,
            ..clause.clone()
        }),
    }
}

/// A clause may have several shapes. This is the one with the fastest technique.
fn shape_of(clause: &Clause) -> Option<Shape> {
    if let Some(moves) = DivisorMoves::recognise(clause) {
        return Some(Shape::Divisors(moves));
    }
    if let Some(moves) = DigitMoves::recognise(clause) {
        return Some(Shape::Digits(moves));
    }
    let set = SubtractionSet::recognise(trimmed(clause).as_ref().unwrap_or(clause));
    let takes_little = growth::most_taken(clause).is_some_and(|most| most <= FEW_AMOUNTS);
    if takes_little && set.is_some() {
        return set.map(Shape::Subtraction);
    }
    match Interval::recognise(clause) {
        Some(interval) => Some(Shape::Interval(Box::new(interval))),
        None => set.map(Shape::Subtraction),
    }
}
