//! Why the verdict holds, in plain words.

use divisor_game::{Answer, Basis, Number, Position};

use crate::conjecture::{evidence, law_for, statement};
use crate::error::{Result, within_limits};
use crate::session::{Control, Session};
use crate::words::listed;

/// The most heaps whose values are spelt out.
const MAX_HEAPS: usize = 20;

pub(super) fn written(
    session: &mut Session,
    position: &Position,
    answer: Answer,
) -> Result<String> {
    let wins = answer.first_player_wins;
    if session.game.is_divisor_game() {
        if position.heaps().is_empty() {
            return Ok(by_parity(&0.into(), wins));
        }
        if let Some(heap) = position.single() {
            return Ok(by_parity(heap, wins));
        }
    }
    let mut sentences = Vec::new();
    if position.single().is_none() && !session.game.is_misere() {
        sentences.extend(by_nim_sum(session, position, wins)?);
    }
    sentences.push(grounds(session, position, answer));
    Ok(sentences.join(" "))
}

/// What the answer rests on: a law, a theorem or the rule itself.
fn grounds(session: &Session, position: &Position, answer: Answer) -> String {
    if session.game.is_divisor_game() {
        return "It is proved that a heap's Grundy value is the exponent of 2 in it.".into();
    }
    let is_proved = answer.basis == Basis::Proved;
    match law_for(session, position, answer.basis) {
        Some(law) if is_proved => format!(
            "It is proved that {}; {} prints the argument.",
            statement(&law),
            session.name_of(Control::Law)
        ),
        Some(law) => format!(
            "This is conjectured, not proved: {}. {}",
            statement(&law),
            evidence(&law)
        ),
        None if is_proved && session.game.is_misere() && session.solver.plays_as_nim() => {
            "This is proved: the game is Nim, and by Bouton's theorem its misère form is won when \
             the xor of the heaps is not 0, unless no heap is above 1, and then when it is 0."
                .into()
        }
        None => {
            let definition = if answer.first_player_wins {
                "a position is won when some move leaves a lost one"
            } else {
                "every move leaves a won position"
            };
            format!("This is {} from the rule: {definition}.", answer.basis)
        }
    }
}

fn by_parity(n: &Number, wins: bool) -> String {
    let argument = match n.to_u64() {
        Some(0) => "Heap 0 has no move, so Alice loses it although 0 is even.".into(),
        Some(1) => "A move takes a divisor that is less than the number, and 1 has none.".into(),
        _ if wins => format!(
            "{n:#} is even, so taking an odd divisor, such as 1, leaves Bob an odd number. All \
             divisors of an odd number are odd, so Bob must hand back an even one, until he is \
             left with 1 and has no move."
        ),
        _ => format!(
            "{n:#} is odd, so all its divisors are odd, and taking any of them leaves Bob an even \
             number. Bob can always hand back an odd one, by taking 1 if he likes, until Alice is \
             left with 1 and has no move."
        ),
    };
    argument + " This is proved: Alice wins exactly the even numbers from 2 on."
}

/// The argument from the heaps' Grundy values; `None` if there is no heap, or a value is out of reach.
fn by_nim_sum(session: &mut Session, position: &Position, wins: bool) -> Result<Option<String>> {
    if position.heaps().is_empty() {
        return Ok(None);
    }
    let mut values = Vec::new();
    for (heap, _) in position.heaps().iter().take(MAX_HEAPS) {
        let Some(value) = grundy_value(session, &Position::new([heap]))? else {
            return Ok(None);
        };
        values.push(format!("{heap:#} has {value:#}"));
    }
    if position.heaps().len() > MAX_HEAPS {
        values.push("so on".into());
    }
    let Some(total) = grundy_value(session, position)? else {
        return Ok(None);
    };
    let outlook = if wins {
        "A winning move makes it 0, and Bob's reply cannot keep it so."
    } else {
        "Every move changes it, and Bob can always make it 0 again."
    };
    Ok(Some(format!(
        "Each heap has a Grundy value: {}. A sum is lost exactly when the xor of its heaps' values \
         is 0, and here that is {total:#}. {outlook}",
        listed(&values, "and")
    )))
}

fn grundy_value(session: &mut Session, position: &Position) -> Result<Option<Number>> {
    let found = within_limits(session.ask(|solver| solver.grundy(position)))?.flatten();
    Ok(found.map(|(value, _)| value))
}
