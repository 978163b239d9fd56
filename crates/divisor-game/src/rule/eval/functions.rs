//! The meaning of each operator and function on numbers.

use crate::arith::{Calculator, Int};
use crate::error::{Error, Result};
use crate::rule::{Binary, Function};

#[inline]
pub(super) fn binary(op: Binary, a: &Int, b: &Int, calc: &mut Calculator) -> Result<Int> {
    calc.tick_pass(a, b)?;
    if matches!(op, Binary::Pow | Binary::Shl | Binary::Shr) && b.is_negative() {
        let what = if op == Binary::Pow {
            "an exponent"
        } else {
            "a shift"
        };
        return Err(Error::input(format!(
            "{what} must be at least 0, and this one is {}",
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
                .with_hint("write `//` to round down, or multiply out, as in 2 * k < n"));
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
    function.require_domain(args)?;
    let (first, x) = (&args[0], &args[args.len() - 1]);
    Ok(match function {
        Function::IsPrime => calc.is_prime(x)?.into(),
        Function::IsSquare => calc.is_square(x)?.into(),
        Function::IsPower => (x.is_positive() && calc.remove(first, x)?.1 == Int::ONE).into(),
        Function::IsFibonacci => (x.is_positive() && is_fibonacci(x, calc)?).into(),
        Function::Abs => x.abs(),
        Function::Gcd => calc.gcd(first, x)?,
        Function::Lcm if x.is_zero() => Int::ZERO,
        Function::Lcm => {
            let common = calc.gcd(first, x)?;
            let part = calc.div_mod(first, &common)?.0;
            calc.multiply(&part, x)?.abs()
        }
        Function::Isqrt => calc.root(2, x)?,
        Function::Root if x.is_negative() => (-1).into(),
        Function::Root => calc.root(first.to_usize().unwrap_or(usize::MAX), x)?,
        Function::Ilog => calc.ilog(first, x)?.into(),
        Function::Valuation => calc.remove(first, x)?.0.into(),
        Function::OddPart => calc.remove(&Int::TWO, x)?.1,
        Function::Popcount => calc.popcount(x)?.into(),
        Function::Spf => calc.smallest_factor(x)?,
        Function::PrimePi => calc.prime_pi(x)?.into(),
        Function::FirstFactors => first_factors(first.to_u64().unwrap_or(u64::MAX), x, calc)?,
        _ => of_factors(function, x, calc)?,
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

fn first_factors(mut count: u64, x: &Int, calc: &mut Calculator) -> Result<Int> {
    calc.factors(x)?
        .iter()
        .try_fold(Int::ONE, |product, (prime, exponent)| {
            let taken = count.min(*exponent);
            count -= taken;
            calc.power(prime, &taken.into())
                .and_then(|power| calc.multiply(&product, &power))
        })
}

fn of_factors(function: Function, x: &Int, calc: &mut Calculator) -> Result<Int> {
    let factors = calc.factors(x)?;
    let mut product = Int::ONE;
    for (prime, exponent) in &factors {
        let less_one = prime - &Int::ONE;
        let factor = match function {
            Function::Tau => (exponent + 1).into(),
            Function::Phi => &calc.power(prime, &(exponent - 1).into())? * &less_one,
            Function::Sigma => {
                (&calc.power(prime, &(exponent + 1).into())? - &Int::ONE)
                    .div_mod(&less_one)
                    .0
            }
            _ => break,
        };
        product = calc.multiply(&product, &factor)?;
    }
    Ok(match function {
        Function::Omega => factors.len().into(),
        Function::BigOmega => factors
            .iter()
            .map(|(_, exponent)| exponent)
            .sum::<u64>()
            .into(),
        Function::Lpf => factors[factors.len() - 1].0.clone(),
        _ => product,
    })
}
