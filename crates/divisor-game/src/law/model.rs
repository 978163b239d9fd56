//! Laws for rules whose constants no table reaches, such as "take 1 to 10^18".
//!
//! The game is solved with small constants in their place. Changing one at a time shows how the numbers in the law and
//! in its witnesses follow them, and the result is scaled back up. That is a guess, which the checker must verify.

use std::collections::BTreeSet;

use super::Inquiry;
use crate::arith::Int;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::law::prove::{self, Certificate, Witness};
use crate::rule::Expr;
use crate::table::Builder;
use crate::work::Meter;

/// Smaller constants stay as they are.
const LARGE: i64 = 400;

/// Constants this close, such as k and k + 1, move together.
const CLOSE: i64 = 3;

const MOST_SIZES: usize = 2;

/// A stand-in has the same remainder modulo this, since many laws turn on the remainder by 2, 3 or 4.
const STEP: i64 = 12;

const MODEL_HEAPS: usize = 4000;

/// The rule's large constants, ascending; of several close ones, the least.
pub(super) fn sizes(game: &Game) -> Vec<Int> {
    let mut constants = BTreeSet::new();
    game.rule
        .expressions()
        .for_each(|expr| expr.visit(&mut |node| constants.extend(node.as_int().cloned())));
    let mut sizes: Vec<Int> = constants.split_off(&LARGE.into()).into_iter().collect();
    sizes.dedup_by(|later, earlier| &*later - earlier <= CLOSE.into());
    sizes
}

/// A formula for the game with these [`sizes`], and a certificate that may prove it.
pub(super) fn proposal(
    game: &Game,
    sizes: &[Int],
    quantity: Quantity,
    from: usize,
    meter: &mut Meter,
) -> Result<Option<(Expr, Certificate)>> {
    if sizes.len() > MOST_SIZES {
        return Ok(None);
    }
    // How many steps each size is above its stand-in.
    let steps: Vec<Int> = (0..)
        .zip(sizes)
        .map(|(k, size)| &size.div_mod(&STEP.into()).0 - &(2 + 5 * k).into())
        .collect();
    let mut models = Vec::new();
    for raised in std::iter::once(None).chain((0..sizes.len()).map(Some)) {
        let stand_in = |node: &Expr| {
            let constant = node.as_int()?;
            let index = sizes.iter().rposition(|size| size <= constant)?;
            let down = &steps[index] - &(raised == Some(index)).into();
            Some(Expr::int(constant - &(&down * &STEP.into())))
        };
        let Some(model) = Model::solved(&game.rewritten(&stand_in), quantity, meter)? else {
            return Ok(None);
        };
        models.push(model);
    }
    Ok(scaled_up(&models, &steps, from))
}

struct Model {
    formula: Expr,
    base: usize,
    witnesses: Vec<Witness>,
}

impl Model {
    /// Only by induction: a proof by a period needs a table longer than that period.
    fn solved(game: &Game, quantity: Quantity, meter: &mut Meter) -> Result<Option<Self>> {
        let (mut table, mut inquiry) = (
            Builder::new(game, quantity),
            Inquiry::new(game, quantity, 1, None),
        );
        inquiry.complete(&mut table, Some(MODEL_HEAPS), meter)?;
        let Some((claim, Some(_))) = inquiry.best() else {
            return Ok(None);
        };
        Ok(
            match prove::by_induction(game, claim, &table, meter)?.map(|proof| proof.certificate) {
                Some(Certificate::Induction { base, witnesses }) => Some(Self {
                    formula: claim.formula.clone(),
                    base,
                    witnesses,
                }),
                _ => None,
            },
        )
    }
}

fn scaled_up(models: &[Model], steps: &[Int], from: usize) -> Option<(Expr, Certificate)> {
    let scaled = |part: &dyn Fn(&Model) -> Option<&Expr>| {
        extrapolated(&models.iter().map(part).collect::<Option<Vec<_>>>()?, steps)
    };
    let witness = |(index, first): (usize, &Witness)| {
        let values = (0..first.values.len())
            .map(|at| scaled(&|model| model.witnesses.get(index)?.values.get(at)));
        Some(Witness {
            clause: first.clause,
            values: values.collect::<Option<_>>()?,
        })
    };
    let witnesses: Vec<_> = models[0]
        .witnesses
        .iter()
        .enumerate()
        .map(witness)
        .collect::<Option<_>>()?;
    let certificate = Certificate::Induction {
        base: models[0].base.max(from),
        witnesses,
    };
    Some((scaled(&|model| Some(&model.formula))?, certificate))
}

/// The first version, with each number moved `steps[k]` times as far as version k + 1 moves it. `None` unless the
/// versions differ in their numbers alone.
fn extrapolated(versions: &[&Expr], steps: &[Int]) -> Option<Expr> {
    let (first, others) = versions.split_first()?;
    if let Some(start) = first.as_int() {
        let moved = |total: Int, (other, steps): (&&Expr, &Int)| {
            Some(&total + &(&(other.as_int()? - start) * steps))
        };
        return others
            .iter()
            .zip(steps)
            .try_fold(start.clone(), moved)
            .map(Expr::int);
    }
    let alike = others
        .iter()
        .all(|other| other.op == first.op && other.args.len() == first.args.len());
    let arg = |at: usize| {
        extrapolated(
            &versions
                .iter()
                .map(|version| &version.args[at])
                .collect::<Vec<_>>(),
            steps,
        )
    };
    Some(Expr::node(
        first.op.clone(),
        alike.then(|| (0..first.args.len()).map(arg).collect::<Option<Vec<_>>>())??,
    ))
}
