//! A law that follows from another: the proof of that one, and the step from there.

use crate::check::{Inference, Theorem};
use crate::law::argument::Argument;
use crate::law::words;

/// `argument` is that of the `premise`.
pub(super) fn argument(
    theorem: &Theorem,
    inference: Inference,
    premise: &Theorem,
    mut argument: Argument,
) -> Argument {
    let known = &premise.claim().formula;
    let formula = &theorem.claim().formula;
    let (opening, closing) = match inference {
        Inference::OutcomeOfValue => (
            vec![
                "The player to move wins exactly when the Grundy value is not 0. So we first show that the Grundy value of n is:".to_owned(),
                format!("  {known}"),
            ],
            format!(
                "So the player to move wins exactly when that value is not 0, which is when {}.",
                words::condition(formula)
            ),
        ),
        Inference::SumOverExponents => (
            vec![
                "Write n as a product of powers of different primes. A move lowers the exponent of one prime and leaves the others alone, and what it may do depends only on that exponent. So each exponent is a heap of its own, in the game with this rule:".to_owned(),
                format!("  {}", premise.game().rule()),
                format!("From here on, n is one such heap. We show that its Grundy value is {known}."),
            ],
            "By the theorem of Sprague and Grundy, several heaps together have the xor of their values. The heaps of a number n are valuation(p, n) for each of its prime factors p, which gives the Grundy value of the whole.".to_owned(),
        ),
    };
    argument.opening.splice(0..0, opening);
    argument.closing.push(closing);
    argument
}
