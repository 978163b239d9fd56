//! Why the verdict holds, in plain words.

use divisor_game::{Answer, Basis, Number, Position, Solver};

use super::within_limits;
use crate::commands::{Context, law, law_for};
use crate::failure::Result;
use crate::words::listed;

/// The most heaps whose values are spelt out.
const MOST_HEAPS: usize = 20;

pub(super) fn written(
    solver: &mut Solver,
    position: &Position,
    answer: Answer,
    context: &Context,
) -> Result<String> {
    let (game, wins) = (&context.game, answer.first_player_wins);
    if game.is_divisor_game()
        && position
            .heaps()
            .iter()
            .all(|heap| position.single() == Some(&heap.0))
    {
        return Ok(parity(position.single().unwrap_or(&0.into()), wins));
    }
    let mut sentences = Vec::new();
    if position.single().is_none() && !game.is_misere() {
        sentences.extend(nim_sum(solver, position, wins, context)?);
    }
    sentences.push(match (law_for(solver, position, answer.basis), answer.basis) {
        _ if game.is_divisor_game() => "It is proved that a heap's Grundy value is the exponent of 2 in it.".into(),
        (Some((quantity, law)), Basis::Proved) => {
            format!("It is proved that {}; `divisor-game law` prints the argument.", law::statement(quantity, &law))
        }
        (Some((quantity, law)), _) => {
            format!("This is conjectured, not proved: {}. {}", law::statement(quantity, &law), law::evidence(&law))
        }
        (None, Basis::Proved) if game.is_misere() => {
            "This is proved: the game is Nim, and by Bouton's theorem its misère \
            form is won when the xor of the heaps is not 0, unless no heap is above 1, and then when it is 0."
                .into()
        }
        (None, basis) => format!(
            "This is {basis} from the rule: {}.",
            if wins {
                "a position is won when some move leaves a lost one"
            } else {
                "every move leaves a won position"
            }
        ),
    });
    Ok(sentences.join(" "))
}

fn parity(n: &Number, wins: bool) -> String {
    let argument = match n.to_u64() {
        Some(0) => "Heap 0 has no move, so Alice loses it although 0 is even.".into(),
        Some(1) => "A move takes a divisor that is less than the number, and 1 has none.".into(),
        _ if wins => format!(
            "{n:#} is even, so taking an odd divisor, such as 1, leaves Bob an odd number. All divisors of an odd number \
             are odd, so Bob must hand back an even one, until he is left with 1 and has no move."
        ),
        _ => format!(
            "{n:#} is odd, so all its divisors are odd, and taking any of them leaves Bob an even number. Bob can always \
             hand back an odd one, by taking 1 if he likes, until Alice is left with 1 and has no move."
        ),
    };
    argument + " This is proved: Alice wins exactly the even numbers from 2 on."
}

fn nim_sum(
    solver: &mut Solver,
    position: &Position,
    wins: bool,
    context: &Context,
) -> Result<Option<String>> {
    let mut grundy = |position: &Position| {
        Ok(
            within_limits(context.watch.timed(|| solver.grundy(position)))?
                .flatten()
                .map(|(value, _)| value),
        )
    };
    let value = |(heap, _): &(Number, Number)| {
        Ok(grundy(&Position::new([heap]))?.map(|value| format!("{heap:#} has {value:#}")))
    };
    let values = position
        .heaps()
        .iter()
        .take(MOST_HEAPS)
        .map(value)
        .collect::<Result<Option<Vec<_>>>>()?;
    let total: Result<_> = grundy(position);
    let (Some(mut values), Some(total)) = (values.filter(|values| !values.is_empty()), total?)
    else {
        return Ok(None);
    };
    values.extend((position.heaps().len() > MOST_HEAPS).then(|| "so on".into()));
    let outlook = if wins {
        "A winning move makes it 0, and Bob's reply cannot keep it so."
    } else {
        "Every move changes it, and Bob can always make it 0 again."
    };
    Ok(Some(format!(
        "Each heap has a Grundy value: {}. A sum is lost exactly when the xor of its heaps' values is 0, and here that \
         is {total:#}. {outlook}",
        listed(&values, "and")
    )))
}
