//! What a clause is, read from its structure so that it holds for every n.

mod amounts;
mod ceiling;
mod divisor;
pub(crate) mod growth;
mod linear;
mod range;

pub(crate) use amounts::Amounts;
pub(super) use ceiling::trimmed;
pub(crate) use divisor::{Divisors, Filter};
pub(crate) use linear::Linear;
pub(crate) use range::{Piece, Ranged};

use super::{Clause, Evaluator, Expr, Rule, Step};
use crate::arith::{Calculator, Sieve};
use crate::meter::Meter;

/// Amounts up to this are cheaper one by one than as a sliding window.
const FEW_AMOUNTS: u64 = 8;

/// The longest constant list whose loop is written out.
const MOST_UNROLLED: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Divisors(Divisors),
    Amounts(Amounts),
    /// One heap from an interval, or a split into two.
    Ranged(Box<Ranged>),
}

#[derive(Clone, Debug)]
pub(crate) struct Shaped {
    pub(crate) clause: Clause,
    /// The conditions that depend on the heap alone.
    pub(crate) guard: Option<Expr>,
    /// The rest of the clause, if it has a known shape.
    pub(crate) shape: Option<Shape>,
}

/// Clauses with the same moves as the rule's.
pub(crate) fn recognise(rule: &Rule) -> Vec<Shaped> {
    let best = |clause: &Clause| {
        let whole = shaped(clause);
        let pieces = whole
            .shape
            .is_none()
            .then(|| unrolled(clause).iter().map(shaped).collect::<Vec<_>>());
        pieces
            .filter(|pieces| pieces.iter().all(|piece| piece.shape.is_some()))
            .unwrap_or_else(|| vec![whole])
    };
    rule.clauses.iter().flat_map(best).collect()
}

fn shaped(clause: &Clause) -> Shaped {
    let (guards, steps): (Vec<&Step>, Vec<&Step>) = clause
        .steps
        .iter()
        .partition(|step| matches!(step, Step::If(condition) if condition.uses_only(0)));
    let guard = Expr::all(
        guards
            .iter()
            .map(|(Step::If(condition) | Step::For(_, condition))| condition.clone()),
    );
    let rest = Clause {
        steps: steps.into_iter().cloned().collect(),
        ..clause.clone()
    };
    let amounts =
        || Amounts::recognise(trimmed(&rest).as_ref().unwrap_or(&rest)).map(Shape::Amounts);
    let shape = (Divisors::recognise(&rest).map(Shape::Divisors))
        .or_else(|| {
            growth::most_taken(&rest)
                .filter(|&most| most <= FEW_AMOUNTS)
                .and_then(|_| amounts())
        })
        .or_else(|| Ranged::recognise(&rest).map(Box::new).map(Shape::Ranged))
        .or_else(amounts);
    let clause = trimmed(clause).unwrap_or_else(|| clause.clone());
    Shaped {
        clause,
        guard: (guard.as_small() != Some(1)).then_some(guard),
        shape,
    }
}

/// The clause once for each item of its short constant lists; or itself, if it has none.
pub(crate) fn unrolled(clause: &Clause) -> Vec<Clause> {
    unrolled_up_to(clause, MOST_UNROLLED)
}

pub(crate) fn unrolled_up_to(clause: &Clause, most: usize) -> Vec<Clause> {
    let mut clauses = vec![clause.clone()];
    for (variable, source) in clause.loops() {
        let Some(items) = short_list(source, most / clauses.len()) else {
            continue;
        };
        let fixed = |clause: &Clause, item: &Expr| {
            let put = |expr: &Expr| expr.substituted(variable.slot, item);
            let steps = clause.steps.iter().filter_map(|step| match step {
                Step::For(other, source) => {
                    (other != variable).then(|| Step::For(other.clone(), put(source)))
                }
                Step::If(condition) => Some(Step::If(put(condition))),
            });
            Clause {
                steps: steps.collect(),
                result: put(&clause.result),
                span: clause.span.clone(),
            }
        };
        clauses = clauses
            .iter()
            .flat_map(|clause| items.iter().map(|item| fixed(clause, item)))
            .collect();
    }
    clauses
}

/// The items of a constant list that has from 1 to `most` of them.
pub(crate) fn short_list(source: &Expr, most: usize) -> Option<Vec<Expr>> {
    let (mut items, mut meter) = (
        Vec::new(),
        Meter::with_allowance(100_000 + 1000 * most as u64),
    );
    let mut evaluator = source
        .is_constant()
        .then(|| Evaluator::new(Calculator::new(Sieve::none(), &mut meter)))?;
    let whole = evaluator.each(source, &mut |_, item| {
        items.push(Expr::int(item));
        Ok(items.len() <= most)
    });
    (whole.ok()? && !items.is_empty()).then_some(items)
}
