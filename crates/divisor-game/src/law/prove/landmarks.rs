//! The formulas that are tried as witnesses.

use crate::arith::Sieve;
use crate::check::{Claim, Witness};
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Expr, Function, HEAP_SLOT, Variable, View};

const MAX_LANDMARKS: usize = 200;

/// The most nodes in a landmark. A larger one would not make a readable proof.
const MAX_LANDMARK_SIZE: u32 = 39;

/// So many of the primes up to this bound get landmarks of their own.
const MAX_PRIMES_APART: usize = 5;
const LARGEST_PRIME_APART: u64 = 100;

/// The values to try for the variable of a clause with one loop: a landmark, or the variable that
/// leaves a landmark when it is taken away or divided by.
pub(super) fn loop_values(game: &Game, claim: &Claim) -> Vec<Expr> {
    let landmarks = landmarks(game, claim);
    let mut values = landmarks.clone();
    values.extend(landmarks.iter().map(|left| Expr::n() - left.clone()));
    values.extend(
        landmarks
            .into_iter()
            .map(|left| Expr::n().binary(Binary::FloorDiv, left)),
    );
    values
}

/// Numbers that the checker's facts have something to say about. They are built from the heap, the
/// value to be reached, and the parts of the claim and the rule.
fn landmarks(game: &Game, claim: &Claim) -> Vec<Expr> {
    let n = Expr::n;
    let odd = || of(Function::OddPart, n());
    let mut found = vec![
        n(),
        Expr::int(1),
        Expr::int(2),
        n().over(2),
        (n() + 1).over(2),
        odd(),
        of(Function::Spf, n()),
        of(Function::Spf, odd()),
        odd().binary(Binary::FloorDiv, of(Function::Spf, odd())),
    ];
    // Where a law sets a prime apart, a move may need a prime factor other than that one.
    for prime in primes_set_apart(claim)
        .into_iter()
        .filter(|&prime| prime > 2)
    {
        found.push(of(Function::Spf, n().over(prime as i64)));
    }
    if claim.formula.uses_primes() {
        // A move may also leave one of the law's exceptions.
        claim.formula.visit(&mut |node| {
            if node.as_positive().is_some() && found.len() < MAX_LANDMARKS / 2 {
                found.push(node.clone());
            }
        });
    }
    let mut factor_counts = vec![Expr::int(2), Expr::int(3)];
    if claim.quantity == Quantity::Grundy {
        factor_counts.extend([target(), target() + 1]);
        if let Some(gap) = gap(claim) {
            factor_counts.push(gap.clone());
            found.push(gap);
        }
        for scale in 1..=3 {
            found.extend((-2..=2).map(|shift| target().times(scale).plus(shift)));
        }
    }
    for expr in [&claim.formula].into_iter().chain(game.rule.expressions()) {
        expr.visit(&mut |node| {
            if found.len() < MAX_LANDMARKS && is_small(node) {
                found.extend(suggested_by(node, claim).into_iter().filter(is_small));
            }
        });
    }
    for whole in [n(), odd()] {
        let first_factors =
            |count: &Expr| Expr::call(Function::FirstFactors, [count.clone(), whole.clone()]);
        found.extend(factor_counts.iter().map(first_factors).filter(is_small));
    }

    let mut distinct = Vec::new();
    for landmark in found.into_iter().take(MAX_LANDMARKS) {
        if !distinct.contains(&landmark) {
            distinct.push(landmark);
        }
    }
    distinct
}

/// The prime factors of the numbers that are written in a law about primes.
pub(super) fn primes_set_apart(claim: &Claim) -> Vec<usize> {
    let mut constants = Vec::new();
    if claim.formula.uses_primes() {
        let formula = &claim.formula;
        formula.visit(&mut |node| constants.extend(node.as_positive()));
    }
    let divides_one = |prime: &u64| constants.iter().any(|constant| constant % prime == 0);
    (2..=LARGEST_PRIME_APART)
        .filter(divides_one)
        .filter(|&number| Sieve::none().is_prime(number))
        .map(|prime| prime as usize)
        .take(MAX_PRIMES_APART)
        .collect()
}

/// The landmarks near a remainder, the end of a range, a power or a prime.
fn suggested_by(node: &Expr, claim: &Claim) -> Vec<Expr> {
    let has_target = claim.quantity == Quantity::Grundy;
    let mut found = Vec::new();
    if let View::Binary {
        op: Binary::Mod,
        right: modulus,
        ..
    } = node.view()
        && node.uses_only(HEAP_SLOT)
        && modulus.is_constant()
    {
        found.extend([0, -1, 1, -2, 2, -3, 3].map(|shift| node.clone().plus(shift)));
        if has_target {
            found.push(node.clone() - target());
        }
    }
    if let View::Call {
        function: Function::Range,
        args: [start, stop, _],
    } = node.view()
        && node.is_constant()
    {
        found.push(stop.clone().plus(-1));
        if has_target && let Some(gap) = gap(claim) {
            found.push(start.clone() * gap);
        }
    }
    if let View::Call {
        function: Function::IsPower | Function::Valuation | Function::Ilog,
        args: [base, x],
    } = node.view()
        && node.uses_only(HEAP_SLOT)
    {
        let power = |exponent: Expr| base.clone().binary(Binary::Pow, exponent);
        let power_below = power(Expr::call(Function::Ilog, [base.clone(), x.clone()]));
        found.extend((-2..=2).map(|shift| power_below.clone().plus(shift)));
        if has_target {
            found.extend([power(target()), power(target() - 1)]);
        }
        found.push(base.clone());
    }
    if let View::Call { function, args } = node.view()
        && node.uses_only(HEAP_SLOT)
    {
        if function == Function::Lpf {
            found.push(node.clone());
        }
        if function == Function::PrimePi && has_target {
            let primes = Expr::call(Function::Primes, args.iter().cloned());
            found.extend([-1, 0, -2].map(|shift| primes.clone().item(target().plus(shift))));
        }
    }
    found
}

/// The Grundy value that the move is to reach.
fn target() -> Expr {
    Variable::new(Witness::TARGET_SLOT, "v").expr()
}

/// How far the move lowers the value, if that is short enough to write.
fn gap(claim: &Claim) -> Option<Expr> {
    if !is_small(&claim.formula) {
        return None;
    }
    Some(claim.formula.clone() - target()).filter(is_small)
}

fn of(function: Function, x: Expr) -> Expr {
    Expr::call(function, [x])
}

fn is_small(expr: &Expr) -> bool {
    expr.size() <= MAX_LANDMARK_SIZE
}
