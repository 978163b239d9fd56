//! One step of a proof: the quantities in it, each an unknown, and what is known about them.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cases::contradiction;
use super::logic::{Statement, Sum};
use super::omega::{Grounds, too_hard};
use super::{Fact, Facts};
use crate::arith::Int;
use crate::error::Result;
use crate::rule::{Binary, Expr, Function, Op};
use crate::work::Meter;

/// A step with more unknowns is declined.
const MOST_UNKNOWNS: usize = 250;

/// Facts about remainders have a case for each, so only small moduli get them.
const LARGEST_MODULUS: i64 = 36;

/// A function that linear arithmetic cannot express. Outside its domain it has some value that no fact mentions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    /// Any integer at all.
    Free(usize),
    /// The first argument if the statement holds, and otherwise the second.
    Choice(Statement),
    Operator(Binary),
    Call(Function),
    /// Whether the third argument is a digit of the first, in the second as base.
    HasDigit,
    Item(Arc<[Int]>),
    /// The Grundy value of a heap.
    Value,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub(super) symbol: Symbol,
    pub(super) args: Vec<Sum>,
}

/// Where `holds`, both factors are positive and `whole` is their product.
#[derive(Clone)]
pub(super) struct Product {
    pub(super) holds: Statement,
    pub(super) factors: [Sum; 2],
    pub(super) whole: Sum,
}

#[derive(Default)]
pub(super) struct Theory {
    /// The meaning of each unknown.
    pub(super) terms: Vec<Term>,
    unknowns: FxHashMap<Term, usize>,
    pub(super) facts: Vec<(Statement, Option<Fact>)>,
    pub(super) products: Vec<Product>,
    pub(super) moduli: BTreeSet<i64>,
}

impl Theory {
    /// The facts that make `goal` impossible. Fails if they do not.
    pub(super) fn refute(mut self, goal: Statement, meter: &mut Meter) -> Result<Facts> {
        if goal == Statement::FALSE {
            return Ok(Facts::new());
        }
        self.require_room()?;
        self.relate_terms();
        self.require_room()?;
        meter.tick(3000 * self.facts.len() as u64)?;
        let grounds = |fact: Option<Fact>| {
            fact.map_or_else(Grounds::default, |fact| Grounds::only(fact as usize))
        };
        let statements = std::iter::once((goal, None))
            .chain(self.facts)
            .map(|(known, fact)| (known, grounds(fact)));
        let used = contradiction(&statements.collect::<Vec<_>>(), self.terms.len(), meter)?
            .ok_or_else(too_hard)?;
        Ok(Fact::ALL
            .iter()
            .copied()
            .filter(|fact| used.has(*fact as usize))
            .collect())
    }

    pub(super) fn require_room(&self) -> Result<()> {
        if self.terms.len() <= MOST_UNKNOWNS {
            Ok(())
        } else {
            Err(too_hard())
        }
    }

    pub(super) fn know(&mut self, fact: impl Into<Option<Fact>>, statement: Statement) {
        if statement != Statement::TRUE {
            self.facts.push((statement, fact.into()));
        }
    }

    pub(super) fn free(&mut self) -> Sum {
        self.term(Symbol::Free(self.terms.len()), &[])
    }

    /// The same term always gives the same unknown.
    pub(super) fn term(&mut self, symbol: Symbol, args: &[&Sum]) -> Sum {
        let term = Term {
            symbol,
            args: args.iter().copied().cloned().collect(),
        };
        if let Some(value) = term.constant_value() {
            return value.into();
        }
        if let Some(&index) = self.unknowns.get(&term) {
            return Sum::unknown(index);
        }
        let unknown = Sum::unknown(self.terms.len());
        self.unknowns.insert(term.clone(), self.terms.len());
        self.terms.push(term.clone());
        self.describe(&term, &unknown);
        unknown
    }

    pub(super) fn call(&mut self, function: Function, args: &[&Sum]) -> Sum {
        self.term(Symbol::Call(function), args)
    }

    pub(super) fn test(&mut self, function: Function, args: &[&Sum]) -> Statement {
        self.call(function, args).at_least(1)
    }

    pub(super) fn choice(&mut self, condition: Statement, then: &Sum, otherwise: &Sum) -> Sum {
        match condition {
            _ if condition == Statement::TRUE || then == otherwise => then.clone(),
            _ if condition == Statement::FALSE => otherwise.clone(),
            _ => self.term(Symbol::Choice(condition), &[then, otherwise]),
        }
    }

    pub(super) fn indicator(&mut self, condition: Statement) -> Sum {
        self.choice(condition, &1.into(), &0.into())
    }

    pub(super) fn product(&mut self, a: &Sum, b: &Sum) -> Sum {
        match (a.as_constant(), b.as_constant()) {
            (Some(factor), _) => b.times(factor.clone()),
            (_, Some(factor)) => a.times(factor.clone()),
            _ => self.term(Symbol::Operator(Binary::Mul), &[a, b]),
        }
    }

    pub(super) fn power(&mut self, base: &Sum, exponent: &Sum) -> Sum {
        match exponent.as_small() {
            Some(count @ 0..=4) => (0..count).fold(1.into(), |power, _| self.product(&power, base)),
            _ => self.term(Symbol::Operator(Binary::Pow), &[base, exponent]),
        }
    }

    /// Whole multiples of a constant divisor are taken out, so that n + 12 and n have the same remainder term.
    pub(super) fn div_mod(&mut self, a: &Sum, b: &Sum) -> (Sum, Sum) {
        let Some(divisor) = b.as_constant().filter(|divisor| divisor.is_positive()) else {
            let [quotient, remainder] =
                [Binary::FloorDiv, Binary::Mod].map(|op| self.term(Symbol::Operator(op), &[a, b]));
            return (quotient, remainder);
        };
        self.note_modulus(divisor);
        let divided = a
            .terms
            .iter()
            .map(|(index, factor)| (*index, factor.div_mod(divisor)));
        let terms = divided
            .filter(|(_, (_, rest))| rest.is_zero())
            .map(|(index, (factor, _))| (index, factor));
        let whole = Sum {
            terms: terms.collect(),
            constant: a.constant.div_mod(divisor).0,
        };
        let rest = a.minus(whole.times(divisor.clone()));
        let quotient = whole.plus(self.term(Symbol::Operator(Binary::FloorDiv), &[&rest, b]));
        (quotient.clone(), a.minus(quotient.times(divisor.clone())))
    }

    pub(super) fn note_modulus(&mut self, modulus: &Int) {
        self.moduli.extend(
            modulus
                .small()
                .filter(|modulus| (2..=LARGEST_MODULUS).contains(modulus)),
        );
    }

    pub(super) fn bit_and(&mut self, a: &Sum, b: &Sum) -> Sum {
        let low_bits = |mask: &Sum| {
            Some(mask.as_constant()?.to_u64()?.checked_add(1)?).filter(|m| m.is_power_of_two())
        };
        match (low_bits(a), low_bits(b)) {
            (Some(modulus), _) => self.div_mod(b, &modulus.into()).1,
            (_, Some(modulus)) => self.div_mod(a, &modulus.into()).1,
            _ => self.term(Symbol::Operator(Binary::BitAnd), &[a, b]),
        }
    }

    pub(super) fn xor(&mut self, a: &Sum, b: &Sum) -> Sum {
        a.plus(b).minus(self.bit_and(a, b).times(2))
    }
}

impl Term {
    /// The term as an expression of the rule language, if its arguments are constant.
    pub(super) fn constant_value(&self) -> Option<Int> {
        let args = self
            .args
            .iter()
            .map(|arg| arg.as_constant().cloned().map(Expr::int))
            .collect::<Option<Vec<_>>>()?;
        let expr = match &self.symbol {
            Symbol::Operator(op) => Expr::node(Op::Binary(*op), args),
            Symbol::Call(function) => Expr::call(*function, args),
            Symbol::HasDigit => Expr::node(
                Op::In,
                [
                    args[2].clone(),
                    Expr::call(Function::Digits, args[..2].to_vec()),
                ],
            ),
            Symbol::Item(items) => Expr::list(items.iter().cloned()).item(args[0].clone()),
            Symbol::Free(_) | Symbol::Choice(_) | Symbol::Value => return None,
        };
        expr.constant_value()
    }
}
