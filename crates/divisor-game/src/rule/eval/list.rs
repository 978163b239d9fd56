//! Lists as values. Those that can be huge are described, not written out.

use super::charge::Charge;
use super::flow::Flow;
use crate::arith::{Calculator, Int};
use crate::error::{Error, Result};
use crate::rule::function::Function;

pub(super) struct List {
    pub(super) form: Form,
    /// This pays for the numbers in the form, for as long as the list lives.
    _charge: Charge,
}

pub(super) enum Form {
    Items(Vec<Int>),
    Range {
        start: Int,
        step: Int,
        length: Int,
    },
    Squares {
        length: Int,
    },
    Primes {
        last: Int,
    },
    Submasks {
        mask: Int,
        length: Int,
    },
    /// The count is positive.
    Repeat(Box<List>, Int),
    Concat(Box<[List; 2]>),
    /// The start and the step are places in the list.
    Slice {
        list: Box<List>,
        start: Int,
        step: Int,
        length: Int,
    },
}

impl From<Form> for List {
    fn from(form: Form) -> Self {
        Self {
            form,
            _charge: Charge::default(),
        }
    }
}

impl List {
    pub(super) fn new(form: Form, charge: Charge) -> Self {
        Self {
            form,
            _charge: charge,
        }
    }

    /// A function from numbers to a list. The charge is that of the arguments.
    pub(super) fn call(
        function: Function,
        args: &[Int],
        mut charge: Charge,
        calc: &mut Calculator,
    ) -> Result<Self> {
        use Function::*;
        function.require_domain(args)?;
        let first = &args[0];
        let last = &args[args.len() - 1];
        let form = match function {
            Range if last.is_zero() => {
                return Err(Error::input("the step of a range must not be zero"));
            }
            Range => Form::Range {
                start: first.clone(),
                step: last.clone(),
                length: steps_between(first, &args[1], last, calc)?,
            },
            Squares => Form::Squares {
                length: calc.root(2, last)?,
            },
            Primes => Form::Primes { last: last.clone() },
            Submasks => {
                let ones = calc.popcount(last)?;
                Form::Submasks {
                    mask: last.clone(),
                    length: calc.shift_left(&Int::ONE, &ones.into())?,
                }
            }
            Divisors => Form::Items(calc.divisors(last)?),
            PrimeFactors => Form::Items(
                calc.factors(last)?
                    .into_iter()
                    .map(|(prime, _)| prime)
                    .collect(),
            ),
            Digits => Form::Items(calc.digits(first, last)?),
            Powers => Form::Items(growing(first.clone(), last, calc, |_, latest| {
                latest * first
            })?),
            Fibonacci => Form::Items(growing(Int::TWO, last, calc, |previous, latest| {
                previous + latest
            })?),
            Len | Min | Max | Xor | Sum | Prod | Any | All | IsPrime | IsSquare | IsPower
            | IsFibonacci | Abs | Gcd | Lcm | Isqrt | Ilog | Valuation | OddPart
            | LeastZeckendorf | Popcount | Factorial | Comb | PowMod | Phi | Tau | Sigma
            | Omega | BigOmega | Spf | Lpf | PrimePi | Automaton | Root | FirstFactors => {
                unreachable!("a resolved tree has a list here")
            }
        };
        if let Form::Items(items) = &form {
            let bytes = items.iter().map(|item| Int::bytes_for(item.bits())).sum();
            charge.add(bytes, "a list", calc)?;
        }
        Ok(Self::new(form, charge))
    }

    /// The charge is that of the count.
    pub(super) fn repeated(self, count: Int, charge: Charge) -> Self {
        if !count.is_positive() {
            return Form::Items(Vec::new()).into();
        }
        Self::new(Form::Repeat(Box::new(self), count), charge)
    }

    /// A list in the form of items. It has at least the first `needed` of them, or else all.
    pub(super) fn written_out(self, needed: Option<usize>, calc: &mut Calculator) -> Result<Self> {
        if matches!(self.form, Form::Items(_)) {
            return Ok(self);
        }
        let mut items = Vec::new();
        let mut charge = Charge::default();
        self.each(calc, &mut |calc, item| {
            charge.add_item(&item, calc)?;
            items.push(item);
            Ok(needed.is_none_or(|needed| items.len() < needed))
        })?;
        Ok(Self::new(Form::Items(items), charge))
    }

    pub(super) fn length(&self, calc: &mut Calculator) -> Result<Int> {
        match &self.form {
            Form::Items(items) => Ok(items.len().into()),
            Form::Range { length, .. }
            | Form::Squares { length }
            | Form::Submasks { length, .. }
            | Form::Slice { length, .. } => Ok(length.clone()),
            Form::Primes { last } => calc.prime_pi(last).map(Int::from),
            Form::Repeat(list, count) => {
                let once = list.length(calc)?;
                calc.multiply(&once, count)
            }
            Form::Concat(lists) => Ok(&lists[0].length(calc)? + &lists[1].length(calc)?),
        }
    }

    /// As in Python, a negative index counts from the end.
    pub(super) fn get(&self, index: &Int, calc: &mut Calculator) -> Result<Int> {
        let position = if index.is_negative() {
            index + &self.length(calc)?
        } else {
            index.clone()
        };
        if !position.is_negative()
            && let Some(item) = self.item(&position, calc)?
        {
            return Ok(item);
        }
        let index = index.brief();
        let length = self.length(calc)?.brief();
        Err(Error::input(format!(
            "index {index} is outside a list of length {length}"
        )))
    }

    fn item(&self, index: &Int, calc: &mut Calculator) -> Result<Option<Int>> {
        match &self.form {
            Form::Items(items) => Ok(index.to_usize().and_then(|index| items.get(index)).cloned()),
            Form::Primes { .. } => {
                let mut seen = Int::ZERO;
                let mut latest = None;
                let exhausted = self.each(calc, &mut |_, prime| {
                    seen = &seen + &Int::ONE;
                    latest = Some(prime);
                    Ok(seen <= *index)
                })?;
                Ok(latest.filter(|_| !exhausted))
            }
            _ if *index >= self.length(calc)? => Ok(None),
            Form::Range { start, step, .. } => Ok(Some(start + &calc.multiply(step, index)?)),
            Form::Squares { .. } => calc.power(&(index + &Int::ONE), &Int::TWO).map(Some),
            Form::Submasks { mask, .. } => submask(mask, index, calc).map(Some),
            Form::Repeat(list, _) => {
                let (_, within_a_copy) = index.div_mod(&list.length(calc)?);
                list.item(&within_a_copy, calc)
            }
            Form::Concat(lists) => match index - &lists[0].length(calc)? {
                beyond if beyond.is_negative() => lists[0].item(index, calc),
                beyond => lists[1].item(&beyond, calc),
            },
            Form::Slice {
                list, start, step, ..
            } => list.item(&(start + &calc.multiply(step, index)?), calc),
        }
    }

    pub(super) fn contains(&self, value: &Int, calc: &mut Calculator) -> Result<bool> {
        Ok(match &self.form {
            Form::Items(items) => items.contains(value),
            Form::Range {
                start,
                step,
                length,
            } => {
                let (index, remainder) = calc.div_mod(&(value - start), step)?;
                remainder.is_zero() && !index.is_negative() && index < *length
            }
            Form::Squares { length } => {
                value.is_positive() && calc.is_square(value)? && calc.root(2, value)? <= *length
            }
            Form::Primes { last } => value <= last && calc.is_prime(value)?,
            Form::Submasks { mask, .. } => (value & mask) == *value,
            Form::Repeat(list, _) => list.contains(value, calc)?,
            Form::Concat(lists) => {
                lists[0].contains(value, calc)? || lists[1].contains(value, calc)?
            }
            Form::Slice { .. } => !self.each(calc, &mut |_, item| Ok(item != *value))?,
        })
    }

    /// Whether the two have the same items in the same order.
    pub(super) fn equals(&self, other: &Self, calc: &mut Calculator) -> Result<bool> {
        let mut others = Cursor::new(other);
        let all_match = self.each(calc, &mut |calc, item| Ok(others.next(calc)? == Some(item)))?;
        Ok(all_match && others.next(calc)?.is_none())
    }

    pub(super) fn each<'a>(
        &self,
        calc: &mut Calculator<'a>,
        visit: &mut dyn FnMut(&mut Calculator<'a>, Int) -> Flow,
    ) -> Flow {
        let mut cursor = Cursor::new(self);
        while let Some(item) = cursor.next(calc)? {
            if !visit(calc, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Visits each item with how often it is repeated, so that `[x] * k` costs the same for every k.
    pub(super) fn runs<'a>(
        &self,
        copies: &Int,
        calc: &mut Calculator<'a>,
        visit: &mut dyn FnMut(&mut Calculator<'a>, Int, &Int) -> Flow,
    ) -> Flow {
        match &self.form {
            Form::Repeat(list, count) => list.runs(&calc.multiply(copies, count)?, calc, visit),
            Form::Concat(lists) => {
                Ok(lists[0].runs(copies, calc, visit)? && lists[1].runs(copies, calc, visit)?)
            }
            Form::Items(_)
            | Form::Range { .. }
            | Form::Squares { .. }
            | Form::Primes { .. }
            | Form::Submasks { .. }
            | Form::Slice { .. } => self.each(calc, &mut |calc, item| visit(calc, item, copies)),
        }
    }
}

/// The length of Python's `range(start, stop, step)`.
pub(super) fn steps_between(
    start: &Int,
    stop: &Int,
    step: &Int,
    calc: &mut Calculator,
) -> Result<Int> {
    // Rounding the negated quotient down rounds the quotient up.
    let (negated, _) = calc.div_mod(&(start - stop), step)?;
    Ok((-&negated).max(Int::ZERO))
}

/// The numbers 1, `second`, and so on up to `last`, where `next` makes each from the two before it.
fn growing(
    second: Int,
    last: &Int,
    calc: &mut Calculator,
    next: impl Fn(&Int, &Int) -> Int,
) -> Result<Vec<Int>> {
    let most_items = 2 * u128::from(last.bits() / (second.bits() - 1) + 1);
    let bytes = most_items * u128::from(last.bits() / 16 + 64);
    calc.meter.budget().require_memory(bytes, "this list")?;
    let mut items = Vec::new();
    let mut current = Int::ONE;
    let mut coming = second;
    while current <= *last {
        calc.tick(10 + coming.bits() / 16)?;
        let following = next(&current, &coming);
        items.push(current);
        current = coming;
        coming = following;
    }
    Ok(items)
}

/// The submask at `index` in ascending order. The bits of the index say which ones of the mask stay.
fn submask(mask: &Int, index: &Int, calc: &mut Calculator) -> Result<Int> {
    let mut ones_left = mask.clone();
    let mut choices = index.clone();
    let mut chosen = Int::ZERO;
    while choices.is_positive() {
        calc.tick(5)?;
        calc.tick_pass(mask, &choices)?;
        let lowest_one = &ones_left & &-&ones_left;
        if choices.is_odd() {
            chosen = &chosen | &lowest_one;
        }
        ones_left = &ones_left - &lowest_one;
        choices = calc.shift_right(&choices, &Int::ONE)?;
    }
    Ok(chosen)
}

/// A walk through a list that holds no borrow of the calculator between steps.
pub(super) struct Cursor<'l> {
    list: &'l List,
    /// This counts the items, rounds or halves that are done. For primes past the sieve, it is the
    /// latest number tried.
    done: Int,
    inner: Option<Box<Cursor<'l>>>,
}

impl<'l> Cursor<'l> {
    pub(super) fn new(list: &'l List) -> Self {
        Self {
            list,
            done: Int::ZERO,
            inner: None,
        }
    }

    pub(super) fn next(&mut self, calc: &mut Calculator) -> Result<Option<Int>> {
        loop {
            calc.tick(8)?;
            if let Some(inner) = &mut self.inner
                && let Some(item) = inner.next(calc)?
            {
                return Ok(Some(item));
            }
            let following = &self.done + &Int::ONE;
            let index = std::mem::replace(&mut self.done, following);
            let inner = match &self.list.form {
                Form::Primes { last } => {
                    if let Some(primes) = last.to_u64().and_then(|last| calc.sieve.primes_to(last))
                    {
                        let prime = index.to_usize().and_then(|index| primes.get(index));
                        return Ok(prime.map(|&prime| prime.into()));
                    }
                    if self.done > *last {
                        return Ok(None);
                    }
                    if calc.is_prime(&self.done)? {
                        return Ok(Some(self.done.clone()));
                    }
                    continue;
                }
                Form::Repeat(list, count) => {
                    let empty = index == Int::ONE && list.length(calc)?.is_zero();
                    (index < *count && !empty).then_some(&**list)
                }
                Form::Concat(lists) => index.to_usize().and_then(|index| lists.get(index)),
                Form::Items(_)
                | Form::Range { .. }
                | Form::Squares { .. }
                | Form::Submasks { .. }
                | Form::Slice { .. } => return self.list.item(&index, calc),
            };
            let Some(inner) = inner else { return Ok(None) };
            self.inner = Some(Box::new(Self::new(inner)));
        }
    }
}
