//! A verified certificate, in words that a student can follow.

use crate::check::{Certificate, Claim, Facts, Theorem, Witness};
use crate::game::{Game, Quantity};
use crate::rule::{Expr, Function, Linear, Op, Step};

/// `examples` has some heaps at which each witness serves, or is empty.
pub(super) fn written(theorem: &Theorem, examples: &[Vec<usize>]) -> String {
    let argument = match *theorem.certificate() {
        Certificate::Induction { .. } => induction(theorem, examples),
        Certificate::Period {
            preperiod,
            period,
            base,
        } => periodicity(theorem.game(), theorem.claim(), preperiod, period, base),
    };
    match theorem.handed_from() {
        None => argument,
        Some(heap) => format!(
            "{argument}\n\nThe checker could not compute all the base cases by itself, so from heap {heap} on\n\
             it took their values from the fast table."
        ),
    }
}

fn uses_first_factors(expr: &Expr) -> bool {
    expr.op == Op::Call(Function::FirstFactors) || expr.args.iter().any(uses_first_factors)
}

fn induction(theorem: &Theorem, examples: &[Vec<usize>]) -> String {
    let game = theorem.game();
    let claim = theorem.claim();
    let base = theorem.certificate().base();
    let witnesses = theorem.certificate().witnesses();
    let start = match base {
        1 => "Heap 0 has no move.".to_owned(),
        _ => format!("The table shows the heaps below {base}."),
    };
    let mut lines = vec![format!(
        "Proved by induction on n. {start} Take any n from {base} on,\n\
         and suppose that the law holds for every smaller heap."
    )];
    let (every, some) = match (claim.quantity, game.is_misere()) {
        (Quantity::Outcome, misere) => (
            "If the law calls n lost, every move leaves a position that is won for the opponent."
                .to_owned(),
            format!(
                "If the law calls n won, {}one of these is a move to a lost position:",
                if misere { "it has no move, or " } else { "" }
            ),
        ),
        _ => (
            "No move from n leaves the value that the law gives n.".to_owned(),
            "For each v below that value, one of these is a move that leaves the value v:"
                .to_owned(),
        ),
    };
    lines.push(format!("\n1. {every}"));
    lines.extend(reasons(&theorem.facts().for_every_move));
    if witnesses.is_empty() {
        lines.push("2. The law calls for no particular move from n.".into());
    } else {
        lines.push(format!("2. {some}"));
        for (index, witness) in witnesses.iter().enumerate() {
            let heaps: Vec<String> = examples
                .get(index)
                .into_iter()
                .flatten()
                .map(usize::to_string)
                .collect();
            let shown = if heaps.is_empty() {
                String::new()
            } else {
                format!(", as at n = {}", heaps.join(", "))
            };
            lines.push(format!("     {}{shown}", described(game, witness)));
        }
    }
    if witnesses
        .iter()
        .flat_map(|witness| &witness.values)
        .any(uses_first_factors)
    {
        lines.push(
            "   Here first_factors(k, x) is the product of the k smallest prime factors of x."
                .into(),
        );
    }
    lines.extend(reasons(&theorem.facts().for_some_move));
    if game.is_misere() {
        lines.push(
            "3. Where there is no move, the law agrees that the player to move has won.".into(),
        );
    }
    lines.push(match claim.quantity {
        Quantity::Outcome => "\nSo the law holds for n too.".into(),
        _ => {
            "\nSo that value is the least that no move leaves, and the law holds for n too.".into()
        }
    });
    lines.join("\n")
}

fn reasons(facts: &Facts) -> Vec<String> {
    let opening = if facts.is_empty() {
        "   This is arithmetic, case by case."
    } else {
        "   This follows, case by case, since"
    };
    std::iter::once(opening.to_owned())
        .chain(
            facts
                .iter()
                .map(|fact| format!("     - {}", fact.in_words())),
        )
        .collect()
}

fn described(game: &Game, witness: &Witness) -> String {
    let clause = &game.rule.clauses[witness.clause];
    let bound: Vec<_> = clause
        .steps
        .iter()
        .filter_map(Step::variable)
        .zip(&witness.values)
        .collect();
    let taken = Linear::of(&(Expr::n() - clause.result.clone())).to_expr();
    match bound.as_slice() {
        [] if taken.is_constant() => format!("take {taken}"),
        [] => format!("leave {}", clause.result),
        [(variable, value)] if taken.is_variable(variable.slot) => format!("take {value}"),
        [(variable, value)] if clause.result.is_variable(variable.slot) => format!("leave {value}"),
        _ => {
            let values: Vec<String> = bound
                .iter()
                .map(|(variable, value)| format!("{} = {value}", variable.name))
                .collect();
            format!("leave {}, with {}", clause.result, values.join(" and "))
        }
    }
}

fn periodicity(game: &Game, claim: &Claim, preperiod: usize, period: usize, base: usize) -> String {
    let grundy = game.splits() || claim.quantity == Quantity::Grundy;
    let value = if grundy { "Grundy value" } else { "outcome" };
    let (method, part) = if game.splits() {
        (
            "the periodicity theorem of Guy and Smith",
            "one of the heaps left",
        )
    } else {
        ("a repeated window", "the heap left")
    };
    let past = if preperiod == 0 {
        String::new()
    } else {
        format!(", and that heap is at least {preperiod}")
    };
    format!(
        "Proved by {method}.\n\n\
         1. The table shows that n + {period} has the {value} of n, for every n from {preperiod} to {last}.\n\
         2. From n = {base} on, the moves of n + {period} are exactly those of n with {period} added to\n   \
            {part}{past}.\n\
         3. So by induction n and n + {period} have moves to the same {value}s, and the repeat never ends.\n\
         4. The formula agrees with the table up to {end}, and repeats every {period} from {base} on.",
        last = base - 1,
        end = base + period - 1,
    )
}
