//! The meaning of each operator and function on numbers.

use crate::arith::{Calculator, Int};
use crate::error::{Error, Result};
use crate::rule::expr::Binary;
use crate::rule::function::Function;

#[inline]
pub(crate) fn binary(op: Binary, a: &Int, b: &Int, calc: &mut Calculator) -> Result<Int> {
    calc.tick_pass(a, b)?;
    if matches!(op, Binary::Pow | Binary::Shl | Binary::Shr) && b.is_negative() {
        let what = if op == Binary::Pow {
            "an exponent"
        } else {
            "a shift"
        };
        return Err(Error::input(format!(
            "{what} must be at least 0, but this one is {}",
            b.brief()
        )));
    }
    Ok(match op {
        Binary::Add => calc.add(a, b)?,
        Binary::Sub => calc.add(a, &-b)?,
        Binary::Mul => calc.multiply(a, b)?,
        Binary::FloorDiv => calc.div_mod(a, b)?.0,
        Binary::Mod => calc.div_mod(a, b)?.1,
        Binary::ExactDiv => match calc.div_mod(a, b)? {
            (quotient, remainder) if remainder.is_zero() => quotient,
            _ => {
                return Err(Error::input(format!(
                    "{} / {} leaves a remainder",
                    a.brief(),
                    b.brief()
                ))
                .with_hint("write `//` to round down, or avoid the division, as in 2 * k < n for k < n / 2"));
            }
        },
        Binary::Pow => calc.power(a, b)?,
        Binary::BitAnd => a & b,
        Binary::BitOr => a | b,
        Binary::Shl => calc.shift_left(a, b)?,
        Binary::Shr => calc.shift_right(a, b)?,
        Binary::Eq => (a == b).into(),
        Binary::Ne => (a != b).into(),
        Binary::Lt => (a < b).into(),
        Binary::Le => (a <= b).into(),
        Binary::Gt => (a > b).into(),
        Binary::Ge => (a >= b).into(),
    })
}

/// A function from numbers to a number.
pub(crate) fn call(function: Function, args: &[Int], calc: &mut Calculator) -> Result<Int> {
    use Function::*;
    function.require_domain(args)?;
    let first = &args[0];
    let x = &args[args.len() - 1];
    Ok(match function {
        IsPrime => calc.is_prime(x)?.into(),
        IsSquare => calc.is_square(x)?.into(),
        IsPower => (x.is_positive() && calc.remove(first, x)?.1 == Int::ONE).into(),
        IsFibonacci => (x.is_positive() && is_fibonacci(x, calc)?).into(),
        Abs => x.abs(),
        Gcd => calc.gcd(first, x)?,
        Lcm if x.is_zero() => Int::ZERO,
        Lcm => {
            let common = calc.gcd(first, x)?;
            let (part, _) = calc.div_mod(first, &common)?;
            calc.multiply(&part, x)?.abs()
        }
        Isqrt => calc.root(2, x)?,
        Root if x.is_negative() => (-1).into(),
        Root => calc.root(first.to_usize().unwrap_or(usize::MAX), x)?,
        Ilog => calc.ilog(first, x)?.into(),
        Valuation => calc.remove(first, x)?.0.into(),
        OddPart => calc.remove(&Int::TWO, x)?.1,
        LeastZeckendorf => calc.least_zeckendorf(x)?,
        Popcount => calc.popcount(x)?.into(),
        Factorial => falling_product(x, x, calc)?,
        Comb => binomial(first, x, calc)?,
        PowMod => modular_power(first, &args[1], x, calc)?,
        Spf => calc.smallest_factor(x)?,
        Lpf => calc
            .factors(x)?
            .last()
            .map_or(Int::ONE, |(prime, _)| prime.clone()),
        Omega => calc.factors(x)?.len().into(),
        BigOmega => calc
            .factors(x)?
            .iter()
            .map(|(_, exponent)| exponent)
            .sum::<u64>()
            .into(),
        Tau => multiplicative(x, calc, |_, exponent, _| Ok((exponent + 1).into()))?,
        Phi => multiplicative(x, calc, |prime, exponent, calc| {
            Ok(&calc.power(prime, &(exponent - 1).into())? * &(prime - &Int::ONE))
        })?,
        Sigma => multiplicative(x, calc, |prime, exponent, calc| {
            let next_power = calc.power(prime, &(exponent + 1).into())?;
            Ok((&next_power - &Int::ONE).div_mod(&(prime - &Int::ONE)).0)
        })?,
        PrimePi => calc.prime_pi(x)?.into(),
        FirstFactors => {
            let mut wanted = first.to_u64().unwrap_or(u64::MAX);
            multiplicative(x, calc, |prime, exponent, calc| {
                let taken = wanted.min(exponent);
                wanted -= taken;
                calc.power(prime, &taken.into())
            })?
        }
        Range | Divisors | PrimeFactors | Digits | Primes | Squares | Powers | Fibonacci
        | Submasks | Len | Min | Max | Xor | Sum | Prod | Any | All | Automaton => {
            unreachable!("this function takes or gives a list")
        }
    })
}

/// Gessel's test: x is a Fibonacci number exactly when 5x² + 4 or 5x² - 4 is a square.
fn is_fibonacci(x: &Int, calc: &mut Calculator) -> Result<bool> {
    if let Some(x) = x.to_u64() {
        calc.tick(40)?;
        let mut pairs = std::iter::successors(Some((1u128, 2u128)), |&(a, b)| Some((b, a + b)));
        return Ok(pairs
            .find(|&(a, _)| a >= x.into())
            .is_some_and(|(a, _)| a == x.into()));
    }
    let scaled = &calc.multiply(x, x)? * &5.into();
    Ok(calc.is_square(&(&scaled + &4.into()))? || calc.is_square(&(&scaled - &4.into()))?)
}

/// The product of a value for each prime of x with its exponent. The primes come in ascending order.
fn multiplicative(
    x: &Int,
    calc: &mut Calculator,
    mut of_prime_power: impl FnMut(&Int, u64, &mut Calculator) -> Result<Int>,
) -> Result<Int> {
    let mut product = Int::ONE;
    for (prime, exponent) in &calc.factors(x)? {
        let factor = of_prime_power(prime, *exponent, calc)?;
        product = calc.multiply(&product, &factor)?;
    }
    Ok(product)
}

/// The product of `count` numbers from `top` downwards, all of them positive.
fn falling_product(top: &Int, count: &Int, calc: &mut Calculator) -> Result<Int> {
    /// The product is at least the factorial of the count, and 2,000,000! has 11.7 million digits.
    const MAX_FACTORS: u64 = 2_000_000;
    calc.tick(20)?;
    match count.to_u64().filter(|&count| count <= MAX_FACTORS) {
        None => Err(Error::limit(
            "the product has more than 10 million digits, which is the limit",
        )),
        Some(0) => Ok(Int::ONE),
        Some(1) => Ok(top.clone()),
        Some(whole) => {
            // Halves of equal length keep the multiplications balanced, and so fast.
            let half = Int::from(whole / 2);
            let upper = falling_product(top, &half, calc)?;
            let lower = falling_product(&(top - &half), &(count - &half), calc)?;
            calc.multiply(&upper, &lower)
        }
    }
}

fn binomial(all: &Int, chosen: &Int, calc: &mut Calculator) -> Result<Int> {
    if chosen > all {
        return Ok(Int::ZERO);
    }
    let fewer = chosen.clone().min(all - chosen);
    let ordered = falling_product(all, &fewer, calc)?;
    let orders = falling_product(&fewer, &fewer, calc)?;
    Ok(calc.div_mod(&ordered, &orders)?.0)
}

fn modular_power(base: &Int, exponent: &Int, modulus: &Int, calc: &mut Calculator) -> Result<Int> {
    let reduced_product = |a: &Int, b: &Int, calc: &mut Calculator| -> Result<Int> {
        calc.tick(20)?;
        let product = calc.multiply(a, b)?;
        Ok(calc.div_mod(&product, modulus)?.1)
    };
    // The answer is always congruent to result * square ** rest.
    let mut result = reduced_product(&Int::ONE, &Int::ONE, calc)?;
    let mut square = reduced_product(base, &Int::ONE, calc)?;
    let mut rest = exponent.clone();
    while rest.is_positive() {
        if rest.is_odd() {
            result = reduced_product(&result, &square, calc)?;
        }
        square = reduced_product(&square, &square, calc)?;
        rest = calc.shift_right(&rest, &Int::ONE)?;
    }
    Ok(result)
}
