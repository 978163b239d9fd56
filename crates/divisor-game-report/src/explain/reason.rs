//! Why the verdict holds, in plain words.

use divisor_game::tuples::{Position, Tuple};
use divisor_game::{Answer, Basis, Game, Law, LawSearch, Number, Quantity};

use crate::conjecture::{evidence, law_for, statement};
use crate::error::{Result, within_limits};
use crate::notation::{is_sum, part_noun, unbroken};
use crate::session::{Control, Session};
use crate::terms::{GRUNDY_VALUE, XOR};
use crate::words::listed;

/// The most heaps whose values are spelt out.
const MAX_HEAPS: usize = 20;

/// The position must have a move.
pub(super) fn written(
    session: &mut Session,
    position: &Position,
    answer: Answer,
) -> Result<String> {
    let wins = answer.first_player_wins;
    if session.game.is_divisor_game()
        && let Some(heap) = position.single()
    {
        return Ok(by_parity(&heap.numbers()[0], wins));
    }
    let by_values = if is_sum(position) && !session.game.is_misere() {
        by_nim_sum(session, position, wins)?
    } else {
        None
    };
    let grounds = grounds(session, position, answer, by_values.is_some());
    Ok(match by_values {
        Some(by_values) => format!("{by_values} {grounds}"),
        None => grounds,
    })
}

/// What the answer rests on: a law, a theorem or the rule itself.
fn grounds(session: &Session, position: &Position, answer: Answer, follows_values: bool) -> String {
    if session.game.is_divisor_game() && follows_values {
        return "It is proved that a heap's Grundy value is the number of times that 2 divides it."
            .into();
    }
    let is_proved = answer.basis == Basis::Proved;
    match law_for(session, position, answer.basis) {
        Some(law) => {
            let mut text = by_law(session, &law);
            if law.quantity == Quantity::Grundy && !follows_values {
                text += " A Grundy value is a number that sums up a position: it is 0 exactly when the player to move loses.";
            }
            text
        }
        None if is_proved && session.game.is_misere() && session.solver.plays_as_nim() => format!(
            "The game is Nim, so Bouton's theorem proves the answer. While some heap is above 1, the \
             player to move wins exactly when the {XOR} of the heaps is not 0. Once no heap is above \
             1, the player to move wins exactly when the number of heaps is even."
        ),
        None if is_proved && has_recurrence(session) => format!(
            "The answer is proved by a recurrence for the Grundy values; {} shows it, with its proof.",
            session.name_of(Control::Law)
        ),
        None if follows_values => format!("These values are {} from the rule.", answer.basis),
        None => {
            let definition = if answer.first_player_wins {
                "Alice needs only one move after which Bob loses"
            } else {
                "whichever move Alice makes, Bob can win from what is left"
            };
            format!(
                "The answer is {} from the rule: {definition}.",
                answer.basis
            )
        }
    }
}

fn has_recurrence(session: &Session) -> bool {
    let search = LawSearch::new(&session.game, Quantity::Grundy);
    matches!(search.recurrence(&session.budget), Ok(Some(_)))
}

fn by_law(session: &Session, law: &Law) -> String {
    if law.basis == Basis::Proved {
        let control = session.name_of(Control::Law);
        format!(
            "It is proved that {}; {control} shows the proof.",
            statement(&session.game, law)
        )
    } else {
        format!(
            "It is conjectured, but not proved, that {}. {}",
            statement(&session.game, law),
            evidence(&session.game, law)
        )
    }
}

/// The argument for a number of the Divisor Game that has a move.
fn by_parity(n: &Number, wins: bool) -> String {
    let argument = if wins {
        format!(
            "{n:#} is even, so Alice can take an odd divisor, such as 1, and leave Bob an odd number. An \
             odd number has only odd divisors, and odd minus odd is even, so Bob must hand back an even \
             number. This goes on until Bob is left with 1 and has no move."
        )
    } else {
        format!(
            "{n:#} is odd, so it has only odd divisors. Odd minus odd is even, so Alice must leave Bob \
             an even number. Bob takes any odd divisor of it, and hands back an odd number. This goes \
             on until Alice is left with 1 and has no move."
        )
    };
    argument
        + " So it is proved that Alice wins exactly when the starting number is even and at least 2."
}

/// The argument from the Grundy values of a sum's heaps; `None` if a value is out of reach.
fn by_nim_sum(session: &mut Session, position: &Position, wins: bool) -> Result<Option<String>> {
    let mut values = Vec::new();
    for (heap, copies) in position.heaps().iter().take(MAX_HEAPS) {
        let Some(value) = grundy_value(session, &alone(&session.game, heap)?)? else {
            return Ok(None);
        };
        let each = if copies.to_u64() == Some(1) {
            ""
        } else {
            "each "
        };
        values.push(format!("{each}{} has the value {value:#}", unbroken(heap)));
    }
    if position.heaps().len() > MAX_HEAPS {
        values.push("so on".into());
    }
    let Some(total) = grundy_value(session, position)? else {
        return Ok(None);
    };
    let outlook = if wins {
        "Alice can make it 0, and any reply by Bob changes it again."
    } else {
        "Any move by Alice changes it, and Bob can always make it 0 again."
    };
    let noun = part_noun(&session.game);
    let definition = GRUNDY_VALUE.replace("heap", noun);
    Ok(Some(format!(
        "{definition} Here {}. The player to move loses exactly when the {XOR} of all the {noun}s' \
         values is 0. Here it is {total:#}. {outlook}",
        listed(&values, "and")
    )))
}

/// The position of this heap by itself. The heap is no input, so the game's start must not be applied to it.
fn alone(game: &Game, heap: &Tuple) -> Result<Position> {
    let kept = game.move_leaving(heap, &[(heap.clone(), 1.into())])?;
    Ok(Position::left_by(&kept))
}

fn grundy_value(session: &mut Session, position: &Position) -> Result<Option<Number>> {
    let found = within_limits(session.ask(|solver| solver.grundy(position)))?.flatten();
    Ok(found.map(|(value, _)| value))
}
