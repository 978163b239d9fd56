//! Lists as values. Those that can be huge are described, not written out.

use super::Flow;
use crate::arith::{Calculator, Int};
use crate::error::{Error, Result};
use crate::rule::Function;

pub(super) enum List {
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
    /// The count is positive.
    Repeat(Box<List>, Int),
    Concat(Box<[List; 2]>),
}

impl List {
    /// A function from numbers to a list.
    pub(super) fn call(function: Function, args: &[Int], calc: &mut Calculator) -> Result<Self> {
        function.require_domain(args)?;
        let last = &args[args.len() - 1];
        Ok(match function {
            Function::Range => {
                let (start, step) = (args[0].clone(), args[2].clone());
                if step.is_zero() {
                    return Err(Error::input("the step of a range must not be zero"));
                }
                let length = -&calc.div_mod(&(&start - &args[1]), &step)?.0;
                Self::Range {
                    start,
                    step,
                    length: length.max(Int::ZERO),
                }
            }
            Function::Squares => Self::Squares {
                length: calc.root(2, last)?,
            },
            Function::Primes => Self::Primes { last: last.clone() },
            Function::Divisors => Self::Items(calc.divisors(last)?),
            Function::PrimeFactors => Self::Items(
                calc.factors(last)?
                    .into_iter()
                    .map(|(prime, _)| prime)
                    .collect(),
            ),
            Function::Digits => Self::Items(calc.digits(&args[0], last)?),
            Function::Powers => {
                Self::growing(args[0].clone(), last, calc, |_, latest| latest * &args[0])?
            }
            _ => Self::growing(Int::TWO, last, calc, |previous, latest| previous + latest)?,
        })
    }

    /// 1, `second`, and so on up to `last`.
    fn growing(
        second: Int,
        last: &Int,
        calc: &mut Calculator,
        next: impl Fn(&Int, &Int) -> Int,
    ) -> Result<Self> {
        let most_items = 2 * u128::from(last.bits() / (second.bits() - 1) + 1);
        calc.meter
            .budget()
            .require_memory(most_items * u128::from(last.bits() / 16 + 64), "this list")?;
        let (mut items, mut pair) = (Vec::new(), (Int::ONE, second));
        while pair.0 <= *last {
            calc.tick(10 + pair.1.bits() / 16)?;
            let following = next(&pair.0, &pair.1);
            items.push(std::mem::replace(
                &mut pair.0,
                std::mem::replace(&mut pair.1, following),
            ));
        }
        Ok(Self::Items(items))
    }

    pub(super) fn repeated(self, count: Int) -> Self {
        if count.is_positive() {
            Self::Repeat(Box::new(self), count)
        } else {
            Self::Items(Vec::new())
        }
    }

    pub(super) fn length(&self, calc: &mut Calculator) -> Result<Int> {
        match self {
            Self::Items(items) => Ok(items.len().into()),
            Self::Range { length, .. } | Self::Squares { length } => Ok(length.clone()),
            Self::Primes { last } => calc.prime_pi(last).map(Int::from),
            Self::Repeat(list, count) => list
                .length(calc)
                .and_then(|length| calc.multiply(&length, count)),
            Self::Concat(lists) => Ok(&lists[0].length(calc)? + &lists[1].length(calc)?),
        }
    }

    /// As in Python, a negative index counts from the end.
    pub(super) fn get(&self, index: &Int, calc: &mut Calculator) -> Result<Int> {
        let position = if index.is_negative() {
            index + &self.length(calc)?
        } else {
            index.clone()
        };
        let found = if position.is_negative() {
            None
        } else {
            self.item(&position, calc)?
        };
        match found {
            Some(item) => Ok(item),
            None => {
                let (index, length) = (index.brief(), self.length(calc)?.brief());
                Err(Error::input(format!(
                    "index {index} is outside a list of length {length}"
                )))
            }
        }
    }

    fn item(&self, index: &Int, calc: &mut Calculator) -> Result<Option<Int>> {
        match self {
            Self::Items(items) => Ok(index.to_usize().and_then(|index| items.get(index)).cloned()),
            Self::Primes { .. } => {
                let (mut seen, mut latest) = (Int::ZERO, None);
                let exhausted = self.each(calc, &mut |_, prime| {
                    (seen, latest) = (&seen + &Int::ONE, Some(prime));
                    Ok(seen <= *index)
                })?;
                Ok(latest.filter(|_| !exhausted))
            }
            _ if *index >= self.length(calc)? => Ok(None),
            Self::Range { start, step, .. } => Ok(Some(start + &calc.multiply(step, index)?)),
            Self::Squares { .. } => calc.power(&(index + &Int::ONE), &Int::TWO).map(Some),
            Self::Repeat(list, _) => list.item(&index.div_mod(&list.length(calc)?).1, calc),
            Self::Concat(lists) => match index - &lists[0].length(calc)? {
                beyond if beyond.is_negative() => lists[0].item(index, calc),
                beyond => lists[1].item(&beyond, calc),
            },
        }
    }

    pub(super) fn contains(&self, value: &Int, calc: &mut Calculator) -> Result<bool> {
        Ok(match self {
            Self::Items(items) => items.contains(value),
            Self::Range {
                start,
                step,
                length,
            } => {
                let (index, remainder) = calc.div_mod(&(value - start), step)?;
                remainder.is_zero() && !index.is_negative() && index < *length
            }
            Self::Squares { length } => {
                value.is_positive() && calc.is_square(value)? && calc.root(2, value)? <= *length
            }
            Self::Primes { last } => value <= last && calc.is_prime(value)?,
            Self::Repeat(list, _) => list.contains(value, calc)?,
            Self::Concat(lists) => {
                lists[0].contains(value, calc)? || lists[1].contains(value, calc)?
            }
        })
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
        match self {
            Self::Repeat(list, count) => list.runs(&calc.multiply(copies, count)?, calc, visit),
            Self::Concat(lists) => {
                Ok(lists[0].runs(copies, calc, visit)? && lists[1].runs(copies, calc, visit)?)
            }
            _ => self.each(calc, &mut |calc, item| visit(calc, item, copies)),
        }
    }
}

/// A walk through a list that holds no borrow of the calculator between steps.
pub(super) struct Cursor<'l> {
    list: &'l List,
    /// Items, rounds or halves that are done; for primes past the sieve, the latest number tried.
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
            if let Some(item) = self
                .inner
                .as_mut()
                .map(|inner| inner.next(calc))
                .transpose()?
                .flatten()
            {
                return Ok(Some(item));
            }
            let following = &self.done + &Int::ONE;
            let index = std::mem::replace(&mut self.done, following);
            let inner = match self.list {
                List::Primes { last }
                    if let Some(primes) =
                        last.to_u64().and_then(|last| calc.sieve.primes_to(last)) =>
                {
                    return Ok(index
                        .to_usize()
                        .and_then(|index| primes.get(index))
                        .map(|&prime| prime.into()));
                }
                List::Primes { last } if self.done > *last => return Ok(None),
                List::Primes { .. } if calc.is_prime(&self.done)? => {
                    return Ok(Some(self.done.clone()));
                }
                List::Primes { .. } => continue,
                List::Repeat(list, count) => {
                    let empty = index == Int::ONE && list.length(calc)?.is_zero();
                    (index < *count && !empty).then_some(&**list)
                }
                List::Concat(lists) => index.to_usize().and_then(|index| lists.get(index)),
                list => return list.item(&index, calc),
            };
            let Some(inner) = inner else { return Ok(None) };
            self.inner = Some(Box::new(Self::new(inner)));
        }
    }
}
