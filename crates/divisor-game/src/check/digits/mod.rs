//! A decision procedure for statements about the digits of numbers.
//!
//! Sums, comparisons, residues and bitwise operators can all be checked by an [automaton](dfa) that reads several
//! numbers together, in one [numeration]. The [sets](set) that automata recognise are closed under "and", "or", "not" and
//! "there is", and it is plain to see whether one is empty. So once a rule's [moves] and a law are
//! [translated](translator), the step of an [induction] is decided, with no witness.

mod arithmetic;
mod counts;
mod dfa;
mod expressions;
mod fibonacci;
#[cfg(test)]
mod fibonacci_tests;
mod functions;
mod induction;
mod lists;
mod moves;
mod numeration;
mod set;
#[cfg(test)]
mod tests;
mod translator;
mod zeckendorf;

use super::certificate::Numeration;
use super::claim::{Claim, Exception};
use super::declined::{Checked, Declined, Stop, verdict};
use crate::arith::Int;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Expr, Heap, Heaps};
use crate::work::{Meter, Work, allowance};
use induction::Graph;
use translator::Translator;

/// The work on each bit of a position in which a move is sought.
const MOVE_COST_PER_BIT: u64 = 2_000;

/// Whether the conclusion is defined and holds wherever the assumptions are defined and hold, for all natural numbers
/// in the first `slots` slots.
pub(super) fn implies(
    numeration: Numeration,
    slots: usize,
    assumptions: &[Expr],
    conclusion: &Expr,
    meter: &mut Meter,
) -> Checked<bool> {
    meter.within(allowance::DECIDING_BY_DIGITS, |meter| {
        let mut translator = Translator::new(numeration, slots, meter);
        translator.assumes_defined = true;
        let assumed = translator.truth(&Expr::all(assumptions.iter().cloned()))?;
        translator.assumes_defined = false;
        match translator.under(&assumed, |translator| translator.truth(conclusion)) {
            Err(Stop::Declined(Declined::Undefined)) => Ok(false),
            holds => Ok(assumed.and_not(&holds?, translator.meter)?.is_empty()),
        }
    })
}

/// Declines unless the rule is defined on the domain, and each move stays in it and lowers the measure.
pub(super) fn ends(
    game: &Game,
    domain: &Expr,
    measure: &[Expr],
    numeration: Numeration,
    meter: &mut Meter,
) -> Checked<()> {
    meter.within(allowance::DECIDING_BY_DIGITS, |meter| {
        let mut graph = Graph::new(game, domain, numeration, meter)?;
        graph.require_closed()?;
        graph.require_falling(measure)
    })
}

/// Declines unless the law gives the values on the domain, provided that play ends.
///
/// It shows that the rule and the law are defined there, that no move leaves the domain or keeps the value, and that
/// each smaller value is reached. Without a header it also shows that play ends, as each move shrinks the heap.
pub(super) fn induction(
    game: &Game,
    quantity: Quantity,
    domain: &Expr,
    law: &Expr,
    numeration: Numeration,
    meter: &mut Meter,
) -> Checked<()> {
    meter.within(allowance::DECIDING_BY_DIGITS, |meter| {
        let mut graph = Graph::new(game, domain, numeration, meter)?;
        let law = graph.law(law, quantity)?;
        graph.require_closed()?;
        if !game.rule.header.is_written {
            graph.require_falling(&[Expr::n()])?;
        }
        graph.require_mex(&law, quantity)
    })
}

/// What some move leaves of a position in the domain, if the law gives that the value `target`. For outcomes, a loss
/// is 0. The result is `None` also where no move is found within the allowance.
pub(crate) fn move_to<H: Heap>(
    game: &Game,
    law: &DigitLaw,
    position: &H,
    target: &Int,
    meter: &mut Meter,
) -> Result<Option<Heaps<H>>> {
    let allowed =
        allowance::DECIDING_BY_DIGITS + Work::units(MOVE_COST_PER_BIT * position.total_bits());
    let found = meter.within(allowed, |meter| {
        let mut graph = Graph::new(game, &law.domain, law.numeration, meter)?;
        let law = graph.law(&law.formula, law.quantity)?;
        graph.move_to(&law, position, target)
    });
    Ok(verdict(found)?.ok().flatten())
}

/// A formula for the values of all the positions of a domain, and the digits in which it is read.
#[derive(Clone, Debug)]
pub(crate) struct DigitLaw {
    pub(crate) quantity: Quantity,
    pub(crate) domain: Expr,
    pub(crate) formula: Expr,
    pub(crate) numeration: Numeration,
}

impl DigitLaw {
    /// A claim about one heap, extended to the heaps below its first.
    pub(super) fn of_heaps(
        claim: &Claim,
        exceptions: &[Exception],
        numeration: Numeration,
    ) -> Self {
        let patched = |formula, exception: &Exception| {
            let is_here = Expr::n().binary(Binary::Eq, Expr::int(exception.heap));
            Expr::choose(is_here, Expr::int(exception.value), formula)
        };
        Self {
            quantity: claim.quantity,
            domain: Expr::int(1),
            formula: exceptions.iter().fold(claim.formula.clone(), patched),
            numeration,
        }
    }
}
