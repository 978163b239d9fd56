//! The law behind an answer, and how far it can be trusted if it is only a conjecture.

use divisor_game::tuples::Position;
use divisor_game::{Basis, Game, Law, Quantity};

use crate::law::Checked;
use crate::session::Session;
use crate::terms::by_names;
use crate::words::clipped;

/// A longer formula is cut when it stands inside a sentence.
const MAX_FORMULA_CHARS: usize = 400;

/// The conjecture that answers this position, or would if the session allowed it. The text completes a sentence
/// such as "This rests on ...".
pub fn conjecture_used(session: &Session, position: &Position) -> Option<String> {
    let law = law_for(session, position, Basis::Conjectured)?;
    Some(format!(
        "the conjecture that {}. {}",
        statement(&session.game, &law),
        evidence(&session.game, &law)
    ))
}

/// The warning that goes with a conjectured answer for this position.
pub fn conjecture_note(session: &Session, position: &Position) -> String {
    let conjecture = conjecture_used(session, position).unwrap_or("a conjecture.".into());
    format!("not proved: this rests on {conjecture}")
}

/// The law of this basis that would answer the position.
pub(crate) fn law_for(session: &Session, position: &Position, basis: Basis) -> Option<Law> {
    // The outcomes of its heaps do not decide a sum.
    let quantities: &[Quantity] = match position.single() {
        Some(_) => &[Quantity::Outcome, Quantity::Grundy],
        None => &[Quantity::Grundy],
    };
    quantities
        .iter()
        .filter_map(|&quantity| session.solver.law(quantity))
        .find(|law| law.basis == basis)
}

/// The law as it stands inside a sentence.
pub(crate) fn statement(game: &Game, law: &Law) -> String {
    let opening = if law.quantity == Quantity::Grundy {
        let names = if game.has_header() {
            game.input_names()
        } else {
            game.names()
        };
        format!("the Grundy value of {} is", by_names(&names))
    } else {
        "the first player wins when".into()
    };
    format!("{opening} `{}`", clipped(&law.formula, MAX_FORMULA_CHARS))
}

/// The sentences that say how far a conjecture can be trusted.
pub(crate) fn evidence(game: &Game, law: &Law) -> String {
    evidence_from(&Checked::by_solver(game, &law.checked), law)
}

pub(crate) fn evidence_from(checked: &Checked, law: &Law) -> String {
    let mut evidence = format!("It fits every {} up to {checked}.", checked.noun());
    if let Some(constant) = &law.constant_beyond {
        evidence += &format!(
            " The constant {constant:#} lies beyond that, so the pattern may well break there."
        );
    }
    evidence
}
