//! The functions that take the items of a list one by one.

use super::charge::Charge;
use super::flow::Flow;
use crate::arith::{Calculator, Int};
use crate::error::{Error, Result};
use crate::rule::function::Function;

/// A fold that is under way.
pub(super) struct Fold {
    function: Function,
    /// The least and the greatest of no items have no value.
    so_far: Option<Int>,
    charge: Charge,
}

impl Fold {
    pub(super) fn new(function: Function) -> Self {
        let so_far = if matches!(function, Function::Min | Function::Max) {
            None
        } else if matches!(function, Function::All | Function::Prod) {
            Some(Int::ONE)
        } else {
            Some(Int::ZERO)
        };
        Self {
            function,
            so_far,
            charge: Charge::default(),
        }
    }

    /// Takes in some copies of an item. The walk stops once no later item can matter.
    pub(super) fn add(&mut self, item: Int, copies: &Int, calc: &mut Calculator) -> Flow {
        use Function::*;
        let so_far = self.so_far.take().unwrap_or_else(|| item.clone());
        let mut goes_on = true;
        let folded = match self.function {
            Len => calc.add(&so_far, copies)?,
            Min => so_far.min(item),
            Max => so_far.max(item),
            Xor if copies.is_odd() => &so_far ^ &item,
            Xor => so_far,
            Sum => {
                let term = calc.multiply(&item, copies)?;
                calc.add(&so_far, &term)?
            }
            Prod => {
                let factor = calc.power(&item, copies)?;
                calc.multiply(&so_far, &factor)?
            }
            Any => {
                goes_on = item.is_zero();
                (!item.is_zero()).into()
            }
            All => {
                goes_on = !item.is_zero();
                (!item.is_zero()).into()
            }
            Range | Divisors | PrimeFactors | Digits | Primes | Squares | Powers | Fibonacci
            | Submasks | IsPrime | IsSquare | IsPower | IsFibonacci | Abs | Gcd | Lcm | Isqrt
            | Ilog | Valuation | OddPart | LeastZeckendorf | Popcount | Factorial | Comb
            | PowMod | Phi | Tau | Sigma | Omega | BigOmega | Spf | Lpf | PrimePi | Automaton
            | Root | FirstFactors => {
                unreachable!("only a fold takes a list")
            }
        };
        if folded.small().is_none() {
            self.charge = Charge::default();
            self.charge.add_number(&folded, calc)?;
        }
        self.so_far = Some(folded);
        Ok(goes_on)
    }

    pub(super) fn finish(self) -> Result<Int> {
        let name = self.function.name();
        self.so_far
            .ok_or_else(|| Error::input(format!("the {name} of an empty list is not defined")))
    }
}
