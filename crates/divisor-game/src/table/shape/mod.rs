//! What a clause is, read from its structure so that it holds for every n.

mod amounts;

mod divisor;
pub(crate) mod growth;

mod range;

pub(crate) use amounts::Amounts;

pub(crate) use divisor::{Divisors, Filter};

pub(crate) use range::{Piece, Ranged};

use crate::rule::{Clause, Expr, Rule, Step, trimmed, unrolled};

/// Amounts up to this are cheaper one by one than as a sliding window.
const FEW_AMOUNTS: u64 = 8;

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
