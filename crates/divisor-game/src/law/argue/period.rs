//! A proof by a period: the first values, and why their repeat cannot end.

use super::moves::Mover;
use super::stage::SLOTS;
use crate::arith::Int;
use crate::check::{Theorem, follows};
use crate::error::Result;
use crate::game::{Game, Nimber, Outcome, Quantity, ReferenceTable};
use crate::law::argument::{Argument, Case, Step};
use crate::rule::{Binary, Evaluator, Expr};
use crate::work::{Meter, allowance};

pub(super) const SEVERAL_HEAPS: &str = " A move may split a heap of n into several. Their value together is the xor of their values, which is their sum in binary without carries.";

/// A longer table is not printed.
const MAX_LISTED: usize = 240;

/// A row of the table has about this many values.
const ROW: usize = 12;

/// The values below `end` as a reader sees them, unless they are too many.
pub(super) fn listed_values(
    game: &Game,
    quantity: Quantity,
    end: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<String>>> {
    let mut table = ReferenceTable::new(game, meter);
    if end > MAX_LISTED
        || meter
            .attempt(allowance::WRITING_ONE_CASE, |meter| {
                table.extend_to(end, meter)
            })?
            .is_none()
    {
        return Ok(None);
    }
    let word = |nimber: &Nimber| match (quantity, nimber.outcome()) {
        (Quantity::Outcome, Outcome::Won) => "win".to_owned(),
        (Quantity::Outcome, Outcome::Lost) => "loss".to_owned(),
        _ => nimber.0.to_string(),
    };
    Ok(Some(table.values().iter().map(word).collect()))
}

pub(super) fn argument(
    theorem: &Theorem,
    preperiod: usize,
    period: usize,
    base: usize,
    meter: &mut Meter,
) -> Result<Argument> {
    let game = theorem.game();
    // The outcomes of a game that splits can only be had from its Grundy values.
    let quantity = if game.splits() {
        Quantity::Grundy
    } else {
        theorem.claim().quantity
    };
    let value = if quantity == Quantity::Grundy {
        "Grundy value"
    } else {
        "outcome"
    };
    let stuck = if game.is_misere() { "wins" } else { "loses" };
    let mut opening = vec![
        if game.splits() {
            "Proof, by the periodicity argument of Guy and Smith."
        } else {
            "Proof, by a window of values that repeats."
        }
        .to_owned(),
    ];
    opening.push(match (quantity, game.splits()) {
        (Quantity::Outcome, _) => format!("The player to move wins if some move leaves a loss for the opponent. A player who has no move {stuck}."),
        (_, false) => format!("The Grundy value of n is the least number from 0 that is not the value of what some move leaves. With no move it is {}.", game.convention().end_value().0),
        (_, true) => format!("The Grundy value of n is the least number from 0 that is not the value of what some move leaves, and the player to move loses exactly when it is 0.{SEVERAL_HEAPS}"),
    });

    let end = base + period;
    let mut first = Case::new(format!("The {value}s start to repeat."), Vec::new());
    match listed_values(game, quantity, end, meter)? {
        Some(values) => {
            first
                .steps
                .push(Step::remark("Trying every move, from n = 0 up, gives:"));
            let row = if period <= 2 * ROW {
                period * (ROW / 2 / period).max(1)
            } else {
                ROW
            };
            for (start, values) in (0..).step_by(row).zip(values.chunks(row)) {
                first.steps.push(Step::remark(format!(
                    "from n = {start}: {}",
                    values.join(" ")
                )));
            }
        }
        None => first.steps.push(Step {
            by_machine: true,
            ..Step::remark(format!(
                "The machine tried every move up to n = {}. That table is too long to print.",
                end - 1
            ))
        }),
    }
    if preperiod < base {
        first.steps.push(Step::remark(format!(
            "So n + {period} has the same {value} as n, for every n from {preperiod} to {}.",
            base - 1
        )));
    }

    let mut onward = Case::new(
        format!(
            "The repeat never ends. Take any n ≥ {base}, and suppose that it has held from {preperiod} up to n - 1."
        ),
        vec![Expr::n().binary(Binary::Ge, Expr::int(base))],
    );
    let most = meter
        .attempt(allowance::WRITING_ONE_CASE, |meter| {
            most_taken(theorem, base, meter)
        })?
        .flatten();
    let texts = if game.splits() {
        split_moves(game, most, preperiod, period, base)
    } else {
        plain_moves(most, preperiod, period)
    };
    onward.steps.extend(texts.into_iter().map(Step::remark));
    onward.steps.push(Step::remark(format!("So the moves from n and from n + {period} lead to the same {value}s, and the two have the same {value} themselves.")));

    let from = theorem.claim().from;
    let closing = format!(
        "The formula gives the right result for n = {from} to {}, and beyond that it repeats every {period}, as the values do. So it is right for every n ≥ {from}.",
        end - 1
    );
    Ok(Argument {
        opening,
        cases: vec![first, onward],
        closing: vec![closing],
    })
}

/// The checker's obligations say that the moves of n and of n + period match in this way.
fn plain_moves(most_taken: Option<usize>, preperiod: usize, period: usize) -> Vec<String> {
    let mut texts = Vec::new();
    if let Some(most) = most_taken {
        texts.push(format!("A move takes at most {most}."));
    }
    texts.push(format!(
        "By the rule, a move may take the same amounts from n + {period} as from n."
    ));
    texts.push(format!("If a move from n leaves m, then {preperiod} ≤ m < n, and taking the same amount from n + {period} leaves m + {period}. By what we supposed, those two agree."));
    texts
}

fn split_moves(
    game: &Game,
    most_taken: Option<usize>,
    preperiod: usize,
    period: usize,
    base: usize,
) -> Vec<String> {
    let mut texts = Vec::new();
    let heaps = game
        .rule
        .clauses
        .iter()
        .map(|clause| Some(clause.parts()?.len()));
    if let Some(most) = heaps
        .collect::<Option<Vec<usize>>>()
        .and_then(|heaps| heaps.into_iter().max())
    {
        texts.push(format!("A move leaves at most {most} heaps."));
    }
    if let Some(most) = most_taken.filter(|&most| most <= base) {
        texts.push(format!("A move takes at most {most}, so the heaps left from n hold at least {} together, and those from n + {period} at least {}.", base - most, base + period - most));
    }
    texts.push(format!("Every move from n leaves a heap of at least {preperiod}. Adding {period} to that heap gives a move from n + {period}. By what we supposed, that changes no value."));
    texts.push(format!("Every move from n + {period} leaves a heap of at least {}. Taking {period} from that heap gives a move from n, and changes no value.", preperiod + period));
    texts
}

/// The most that a move takes from a heap from `base` on, if the checker confirms what that heap shows.
fn most_taken(theorem: &Theorem, base: usize, meter: &mut Meter) -> Result<Option<usize>> {
    let rule = &theorem.game().rule;
    let mut most = Int::ZERO;
    rule.moves(
        &Int::from(base),
        &mut Evaluator::without_sieve(meter),
        &mut |_, left| {
            let taken = left.groups().iter().fold(Int::from(base), |taken, group| {
                &taken - &(&group.size * &group.copies)
            });
            most = taken.max(most.clone());
            Ok(true)
        },
    )?;
    for clause in &rule.clauses {
        let Some(mover) = Mover::new(clause, theorem.game()) else {
            return Ok(None);
        };
        let from_base = vec![Expr::n().binary(Binary::Ge, Expr::int(base))];
        let assumptions = [
            from_base,
            mover.heaps_exist(),
            mover.implied,
            mover.conditions,
        ]
        .concat();
        let total = mover
            .heaps
            .into_iter()
            .fold(Expr::int(most.clone()), |total, heap| total + heap);
        if follows(
            SLOTS,
            assumptions,
            total.binary(Binary::Ge, Expr::n()),
            meter,
        )?
        .is_none()
        {
            return Ok(None);
        }
    }
    Ok(most.to_usize())
}
