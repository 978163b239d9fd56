//! Functions of numbers, for whole columns. A few have a loop of their own, and the plain evaluator
//! computes all others row by row.

use smallvec::SmallVec;

use super::columns::Column;
use super::cost;
use crate::arith::{Calculator, Int, gcd};
use crate::error::Result;
use crate::rule::{Function, functions};
use crate::table::decline::{Declined, Fast};
use crate::table::vector::Level;

/// No function takes more numbers than this.
const MAX_ARGUMENTS: usize = 3;

pub(super) type Arguments = SmallVec<[Column; MAX_ARGUMENTS]>;

pub(super) fn call(
    function: Function,
    args: &[Column],
    frame_rows: usize,
    level: Level,
    calc: &mut Calculator,
) -> Fast<Column> {
    let is_constant = args.iter().all(|arg| matches!(arg, Column::Same(_)));
    let rows = if is_constant { 1 } else { frame_rows };
    calc.tick(rows as u64)?;
    if let Some(column) = by_own_loop(function, args, rows, level, calc)? {
        // Logarithms and roots of neighbouring heaps are mostly equal.
        return Ok(column.collapsed());
    }
    calc.tick(cost::PLAIN_CALL * rows as u64)?;
    let mut values = Vec::with_capacity(rows);
    let mut numbers = [const { Int::Small(0) }; MAX_ARGUMENTS];
    let numbers = &mut numbers[..args.len()];
    for row in 0..rows {
        for (number, arg) in numbers.iter_mut().zip(args) {
            *number = arg.at(row).into();
        }
        let value = functions::call(function, numbers, calc)?;
        values.push(value.small().ok_or(Declined::NotAMachineInteger)?);
    }
    Ok(if rows == 1 {
        Column::Same(values[0])
    } else {
        values.into()
    })
}

/// The column, if the function has a loop of its own and that serves these arguments.
fn by_own_loop(
    function: Function,
    args: &[Column],
    rows: usize,
    level: Level,
    calc: &mut Calculator,
) -> Result<Option<Column>> {
    if let (Function::Gcd, [a, b]) = (function, args) {
        return gcds(a, b, rows, level, calc);
    }
    if let (Function::IsPrime, [a]) = (function, args) {
        let sieve = calc.sieve;
        let is_sieved =
            sieve.covers(a.at(0).unsigned_abs()) && sieve.covers(a.at(rows - 1).unsigned_abs());
        let each = if is_sieved {
            cost::SIEVED_PRIME_TEST
        } else {
            cost::PRIME_TEST
        };
        calc.tick(each * rows as u64)?;
        return Ok(a.zip(a, level, |a, _| {
            ((a > 1 && sieve.is_prime(a.unsigned_abs())).into(), 0)
        }));
    }
    if let (Function::Popcount, [a]) = (function, args) {
        // A negative argument is outside the domain, and so is its own flag.
        return Ok(a.zip(a, level, |a, _| (a.count_ones().into(), a)));
    }
    // In these, a value outside the domain gives a negative flag, and the plain evaluator takes over.
    let checked = |result: Option<i64>| result.map_or((0, -1), |value| (value, 0));
    let column = if let (Function::Ilog, [Column::Same(2), a]) = (function, args) {
        a.zip(a, level, |a, _| {
            (63 - i64::from(a.leading_zeros()), -i64::from(a < 1))
        })
    } else if let (Function::Valuation, [Column::Same(2), a]) = (function, args) {
        a.zip(a, level, |a, _| {
            (a.trailing_zeros().into(), -i64::from(a < 1))
        })
    } else if let (Function::IsPower, [Column::Same(2), a]) = (function, args) {
        a.zip(a, level, |a, _| {
            (((a > 0) & (a & a.wrapping_sub(1) == 0)).into(), 0)
        })
    } else if let (Function::Abs, [a]) = (function, args) {
        a.zip(a, level, |a, _| (a.wrapping_abs(), a.wrapping_abs()))
    } else if let (Function::Ilog, [base, a]) = (function, args) {
        calc.tick(cost::SHORT_LOOP * rows as u64)?;
        base.zip(a, level, |base, a| {
            checked(a.checked_ilog(base).map(i64::from))
        })
    } else if let (Function::Valuation, [base, a]) = (function, args) {
        calc.tick(cost::SHORT_LOOP * rows as u64)?;
        base.zip(a, level, |base, a| checked(valuation(base, a)))
    } else if let (Function::Isqrt, [a]) = (function, args) {
        calc.tick(cost::SHORT_LOOP * rows as u64)?;
        a.zip(a, level, |a, _| checked(a.checked_isqrt()))
    } else {
        None
    };
    Ok(column)
}

#[inline(always)]
fn valuation(base: i64, mut rest: i64) -> Option<i64> {
    if base < 2 || rest < 1 {
        return None;
    }
    let mut exponent = 0;
    while rest % base == 0 {
        rest /= base;
        exponent += 1;
    }
    Some(exponent)
}

fn gcds(
    a: &Column,
    b: &Column,
    rows: usize,
    level: Level,
    calc: &mut Calculator,
) -> Result<Option<Column>> {
    if let (Column::Same(fixed), varying @ Column::Each(values))
    | (varying @ Column::Each(values), Column::Same(fixed)) = (a, b)
        && (1..1 << 32).contains(fixed)
        && varying.is_below(1 << 32)
    {
        let mut factors = SmallVec::<[_; 10]>::new();
        calc.word_factors(fixed.unsigned_abs(), |prime, exponent| {
            factors.push((prime, exponent))
        })?;
        return Ok(Some(Column::gcd_with(values, &factors, level)));
    }
    calc.tick(cost::GCD * rows as u64)?;
    Ok(a.zip(b, level, |a, b| {
        // The one result that does not fit, 2^63, comes out negative and so flags itself.
        let common = gcd(a.unsigned_abs(), b.unsigned_abs()).cast_signed();
        (common, common)
    }))
}
