//! `solve --of grundy`: the value of each position, in place of its winner.

use divisor_game::Game;
use divisor_game::tuples::Position;
use divisor_game_report::{GrundyAnswer, Session};

use crate::args::SolveArgs;
use crate::failure::{Failure, Result, note};

/// Refuses the flags and games that do not go with Grundy values, before any input is read.
pub(super) fn require_sense(args: &SolveArgs, is_sum: bool, game: &Game) -> Result<()> {
    let cause = if args.labels.is_some() {
        "--labels names the winner, but --of grundy prints a number"
    } else if args.method.is_some() {
        "--method finds only the winner, and not the value that --of grundy asks for"
    } else if game.is_misere() && is_sum {
        "in misère play, Grundy values do not decide a sum of heaps"
    } else if game.is_misere() && game.splits() {
        "in misère play, Grundy values do not decide a game whose moves leave several heaps"
    } else {
        return Ok(());
    };
    Err(Failure::input(cause).hint("leave out --of grundy to learn who wins"))
}

pub(super) fn answer(session: &mut Session, position: &Position) -> Result<GrundyAnswer> {
    GrundyAnswer::new(session, position).map_err(|error| {
        let failure = Failure::from(error);
        if failure.is_past_limit()
            && !session.allows_conjectures()
            && let Some(conjecture) = GrundyAnswer::conjecture_used(session)
        {
            return failure.hint(format!("--conjecture answers from {conjecture}"));
        }
        failure
    })
}

pub(super) fn note_conjecture(session: &Session) {
    let conjecture = GrundyAnswer::conjecture_used(session).unwrap_or("a conjecture.".into());
    note(format_args!("not proved: this rests on {conjecture}"));
}
