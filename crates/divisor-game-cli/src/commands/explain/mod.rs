//! `explain`: the verdict, why, the winning moves, and a game played out.

mod game;
mod reason;
mod working;

use divisor_game::{Basis, Incomplete, Move, Moves, Number, Position};
use serde_json::{Value, json};

use super::method::{self, Choice};
use super::{Context, admit_conjecture, offering_conjecture, position, solve};
use crate::failure::Result;
use crate::words::Speech;

/// Longer lists of moves are cut.
const MOST_MOVES: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The heaps of one position
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    numbers: Vec<String>,
    /// Do not shorten long games and lists of moves
    #[arg(long)]
    all_moves: bool,
    /// Divisor Game only: also show this method at work
    #[arg(long, value_enum, ignore_case = true)]
    method: Option<Choice>,
    /// Answer from a law that is not proved, where no exact way is quick
    #[arg(long)]
    conjecture: bool,
    /// One JSON object, with the Grundy value and the winning moves
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, context: &mut Context) -> Result<()> {
    let (heaps, position) = position(&args.numbers)?;
    let working = args.method.map(|choice| {
        method::require_divisor_game("--method", heaps.len() > 1, context)?;
        choice.run(&heaps[0], context).map(|run| (choice, run))
    });
    let working = working.transpose()?;
    let (mut solver, most) = (
        context.solver(args.conjecture),
        (!args.all_moves).then_some(MOST_MOVES),
    );
    let answer = context.watch.timed(|| solver.solve(&position));
    let answer = answer.map_err(|failure| offering_conjecture(failure, &solver, &position))?;
    let mut winning = context
        .watch
        .timed(|| solver.winning_moves(&position, most))?;
    if let Some(Incomplete::Unfinished(cause)) = &mut winning.incomplete
        && context.watch.check().is_err()
    {
        *cause = "the time limit has passed".into();
    }
    if winning.basis == Basis::Conjectured {
        admit_conjecture(&solver, &position);
    }
    if args.json {
        let grundy = within_limits(context.watch.timed(|| solver.grundy(&position)))?.flatten();
        let by_method = working
            .as_ref()
            .is_some_and(|(choice, _)| *choice != Choice::Parity);
        let basis = if by_method {
            Basis::Computed
        } else {
            answer.basis
        };
        // One basis speaks for the whole object, so a conjecture anywhere in it shows.
        let others = grundy
            .iter()
            .map(|(_, basis)| *basis)
            .chain([winning.basis]);
        let basis = others
            .max()
            .filter(|&other| other == Basis::Conjectured)
            .unwrap_or(basis);
        let mut object = solve::json_fields(&heaps, answer.first_player_wins, basis);
        object["grundy"] = json!(grundy.map(|(value, _)| value.to_string()));
        object["winning_moves"] = winning.moves.iter().map(json_move).collect();
        object["moves_complete"] = json!(winning.incomplete.is_none());
        object["incomplete_because"] = json!(shortfall(&winning));
        return context.output.line(object);
    }

    context.introduce_code()?;
    context.paragraph(verdict(
        answer.first_player_wins,
        &position,
        &winning,
        context,
    ))?;
    if let Some(shortfall) = shortfall(&winning) {
        context.paragraph(format!(
            "The list of winning moves is incomplete: {shortfall}."
        ))?;
    }
    let why = reason::written(&mut solver, &position, answer, context)?;
    context.paragraph(format!("\n{why}"))?;
    context.output.flush()?;
    let mut player = game::Player {
        solver,
        context,
        most,
    };
    if !answer.first_player_wins {
        player.show_replies(&position)?;
    }
    player.show_game(position)?;
    working.map_or(Ok(()), |(choice, run)| {
        working::show(choice, &heaps[0], &run, context)
    })
}

fn verdict(wins: bool, position: &Position, winning: &Moves, context: &Context) -> String {
    let how = Speech::new(&context.game, position).phrase(["taking", "leaving"], &winning.moves);
    match (wins, winning.moves.is_empty()) {
        (false, _) => format!("Alice loses {position:#}, whatever she plays."),
        (true, false) => format!("Alice wins {position:#} by {how}."),
        (true, true) if winning.incomplete.is_none() => {
            format!("Alice wins {position:#}, since she has no move.")
        }
        (true, true) => format!("Alice wins {position:#}."),
    }
}

fn shortfall(moves: &Moves) -> Option<String> {
    Some(match moves.incomplete.as_ref()? {
        Incomplete::Unfinished(cause) => format!("it could not be finished, as {cause}"),
        _ => format!("it is cut at {MOST_MOVES} moves, and --all-moves lifts the cut"),
    })
}

pub(super) fn json_move(made: &Move) -> Value {
    let (leaves, copies): (Vec<_>, Vec<_>) = made
        .leaves
        .iter()
        .map(|(size, copies)| (Number::to_string(size), Number::to_string(copies)))
        .unzip();
    json!({"heap": made.heap.to_string(), "leaves": leaves, "copies": copies})
}

/// What only adds to an answer is left out when it passes a limit.
pub(super) fn within_limits<T>(attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Err(failure) if failure.is_past_limit() => Ok(None),
        attempt => attempt.map(Some),
    }
}
