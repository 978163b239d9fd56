//! Laws for rules whose constants no table reaches, such as "take 1 to 10^18".
//!
//! The game is solved with small constants in their place. Changing one at a time shows how the
//! numbers in the law and in its witnesses follow them, and the result is scaled back up. That is a
//! guess, which the checker must verify.

use crate::arith::Int;
use crate::check::{Certificate, Witness};
use crate::error::Result;
use crate::game::Game;
use crate::rule::Expr;

/// Smaller constants stay as they are.
const LARGE: i64 = 400;

/// Constants this close, such as k and k + 1, move together.
const CLOSE: i64 = 3;

/// A stand-in has the same remainder modulo this, since many laws turn on the remainder by 2, 3 or 4.
const STEP: i64 = 12;

/// The stand-in for each size, in steps. These put the first near 24 and the second near 84, so that
/// the second is well above the first, as the real one is. A rule with more sizes has no model.
const STAND_INS: [i64; 2] = [2, 7];

/// A formula for a game, and a certificate that proves it or may do so.
pub(super) struct Solution {
    pub(super) formula: Expr,
    pub(super) certificate: Certificate,
}

/// The rule's large constants, ascending. Of several close ones, only the least is given.
pub(super) fn sizes(game: &Game) -> Vec<Int> {
    let large = game.constants().split_off(&LARGE.into());
    let mut sizes: Vec<Int> = large.into_iter().collect();
    sizes.dedup_by(|later, earlier| &*later - &*earlier <= CLOSE.into());
    sizes
}

/// A likely solution of the game with these [`sizes`], from those that `solve` finds for its models.
pub(super) fn proposal(
    game: &Game,
    sizes: &[Int],
    from: usize,
    mut solve: impl FnMut(&Game) -> Result<Option<Solution>>,
) -> Result<Option<Solution>> {
    if sizes.len() > STAND_INS.len() {
        return Ok(None);
    }
    let steps_above =
        |(size, stand_in): (&Int, i64)| &size.div_mod(&STEP.into()).0 - &Int::from(stand_in);
    let steps: Vec<Int> = sizes.iter().zip(STAND_INS).map(steps_above).collect();

    // The first model has all the stand-ins. Each later one has one of them raised by a step.
    let mut solutions = Vec::new();
    for raised in std::iter::once(None).chain((0..sizes.len()).map(Some)) {
        let stand_in = |node: &Expr| {
            let constant = node.as_int()?;
            let index = sizes.iter().rposition(|size| size <= constant)?;
            let steps_down = &steps[index] - &Int::from(raised == Some(index));
            Some(Expr::int(constant - &(&steps_down * &Int::from(STEP))))
        };
        let Some(solution) = solve(&game.rewritten(&stand_in))? else {
            return Ok(None);
        };
        solutions.push(solution);
    }
    Ok(scaled_up(&solutions, &steps, from))
}

fn scaled_up(solutions: &[Solution], steps: &[Int], from: usize) -> Option<Solution> {
    let Certificate::Induction {
        base,
        witnesses: first_witnesses,
    } = &solutions[0].certificate
    else {
        return None;
    };
    let mut witnesses = Vec::new();
    for (index, first) in first_witnesses.iter().enumerate() {
        let mut values = Vec::new();
        for place in 0..first.values.len() {
            let versions = solutions
                .iter()
                .map(|solution| match &solution.certificate {
                    Certificate::Induction { witnesses, .. } => {
                        witnesses.get(index)?.values.get(place)
                    }
                    Certificate::Period { .. }
                    | Certificate::Digits(_)
                    | Certificate::Corollary(_)
                    | Certificate::Positions(_) => None,
                });
            values.push(extrapolated(&versions.collect::<Option<Vec<_>>>()?, steps)?);
        }
        witnesses.push(Witness {
            clause: first.clause,
            values,
        });
    }
    let formulas: Vec<&Expr> = solutions.iter().map(|solution| &solution.formula).collect();
    Some(Solution {
        formula: extrapolated(&formulas, steps)?,
        certificate: Certificate::Induction {
            base: from.max(*base),
            witnesses,
        },
    })
}

/// The first version, with each number moved `steps[k]` times as far as version k + 1 moves it. For
/// example, `n % 25` and `n % 37` with 10 steps give `n % 145`. The result is `None` unless the
/// versions differ in their numbers alone.
fn extrapolated(versions: &[&Expr], steps: &[Int]) -> Option<Expr> {
    let (first, others) = versions.split_first()?;
    if let Some(start) = first.as_int() {
        let mut number = start.clone();
        for (other, steps) in others.iter().zip(steps) {
            let per_step = other.as_int()? - start;
            number = &number + &(&per_step * steps);
        }
        return Some(Expr::int(number));
    }
    let is_alike = |other: &&Expr| other.op == first.op && other.args.len() == first.args.len();
    if !others.iter().all(is_alike) {
        return None;
    }
    let mut args = Vec::new();
    for place in 0..first.args.len() {
        let versions: Vec<&Expr> = versions
            .iter()
            .map(|version| &version.args[place])
            .collect();
        args.push(extrapolated(&versions, steps)?);
    }
    Some(Expr::node(first.op.clone(), args))
}
