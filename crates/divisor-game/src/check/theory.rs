//! The terms of one obligation. Each that is not linear becomes an unknown, with axioms about it.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::declined::{Checked, Declined, require};
use super::fact::Axiom;
use super::formula::Formula;
use super::linear::{LinearTerm, Monomial};
use super::problem::{Instance, Problem};
use crate::arith::Int;
use crate::error::{Error, ErrorKind};
use crate::rule::{Binary, Evaluator, Expr, Function, Op};
use crate::work::{Meter, Reservation, allowance};

/// An obligation with more unknowns is declined.
const MAX_UNKNOWNS: usize = 250;

/// An obligation whose formulas have more nodes is declined. Nested conditions double at each level.
const MAX_NODES: u64 = 1_000_000;

/// Axioms about remainders have a case for each, so only small moduli get them.
const MAX_MODULUS: i64 = 36;
const MAX_LARGE_MODULUS: i64 = 1 << 31;

/// A power with a constant exponent up to this is written as a product.
const MAX_EXPANDED_EXPONENT: i64 = 4;

const WORK_PER_OBLIGATION: u64 = 5000;
const WORK_PER_NODE: u64 = 20;

/// A node is charged for the copies that are made of it before the next charge, too.
const BYTES_PER_NODE: u128 = 150;

/// A function that linear arithmetic cannot express. Outside its domain it has some value that no
/// axiom mentions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    /// Any integer at all.
    Free(usize),
    /// The first argument if the formula holds, and otherwise the second.
    Choice(Formula),
    Operator(Operator),
    Call(Function),
    /// Whether the third argument is a digit of the first, with the second as the base.
    HasDigit,
    Item(Arc<[Int]>),
    /// Of the primes up to the first argument, the one whose index is the second.
    PrimeAt,
    /// The Grundy value of a heap.
    GrundyValue,
}

/// The operators to which all the others that are not linear are reduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    Product,
    Quotient,
    Remainder,
    Power,
    BitAnd,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Application {
    pub(super) symbol: Symbol,
    pub(super) args: Vec<LinearTerm>,
}

/// Where `holds` is true, both factors are positive and `whole` is their product.
#[derive(Clone)]
pub(super) struct Product {
    pub(super) holds: Formula,
    pub(super) factors: [LinearTerm; 2],
    pub(super) whole: LinearTerm,
}

pub(super) struct Division {
    pub(super) quotient: LinearTerm,
    pub(super) remainder: LinearTerm,
}

pub(super) struct Theory<'m> {
    /// The meaning of each unknown. An application's arguments mention only earlier unknowns.
    pub(super) applications: Vec<Application>,
    unknowns: FxHashMap<Application, usize>,
    pub(super) axioms: Vec<Instance>,
    pub(super) products: Vec<Product>,
    /// The small moduli that occur.
    pub(super) moduli: BTreeSet<i64>,
    /// The other moduli that occur, as far as a product of two remainders fits an `i64`.
    pub(super) large_moduli: BTreeSet<i64>,
    meter: &'m mut Meter,
    memory: Reservation,
    /// The nodes of all the formulas that were built, and how many of them are paid for.
    nodes: u64,
    paid_nodes: u64,
    /// Building a term cannot fail, so a request to stop waits here for the next payment.
    cancellation: Option<Error>,
}

impl<'m> Theory<'m> {
    pub(super) fn new(meter: &'m mut Meter) -> Checked<Self> {
        meter.tick(WORK_PER_OBLIGATION)?;
        Ok(Self {
            applications: Vec::new(),
            unknowns: FxHashMap::default(),
            axioms: Vec::new(),
            products: Vec::new(),
            moduli: BTreeSet::new(),
            large_moduli: BTreeSet::new(),
            memory: meter.budget().reservation(),
            meter,
            nodes: 0,
            paid_nodes: 0,
            cancellation: None,
        })
    }

    /// The question whether what `failure` describes can happen at some heap n from `base` on. The
    /// heap is the first unknown.
    pub(super) fn failure_from(
        base: usize,
        meter: &'m mut Meter,
        failure: impl FnOnce(&mut Self, &LinearTerm) -> Checked<Formula>,
    ) -> Checked<Problem> {
        let mut theory = Self::new(meter)?;
        let n = theory.free();
        let failure = failure(&mut theory, &n)?;
        theory.into_problem(n.at_least(base) & failure)
    }

    /// The question whether `goal` can hold, with all the axioms about its terms.
    pub(super) fn into_problem(mut self, goal: Formula) -> Checked<Problem> {
        if goal != Formula::FALSE {
            self.charge(goal.size())?;
            self.relate_applications()?;
            self.axioms.sort_by_key(Instance::has_many_cases);
        }
        if let Some(cancellation) = self.cancellation {
            return Err(cancellation.into());
        }
        Ok(Problem {
            goal,
            axioms: self.axioms,
            unknowns: self.applications.len(),
            _memory: self.memory,
        })
    }

    /// Counts some new nodes, and pays for all that were built.
    pub(super) fn charge(&mut self, nodes: u64) -> Checked<()> {
        self.nodes += nodes;
        self.pay()
    }

    /// Pays in work and memory for all that was built. Every loop that builds formulas calls this, so
    /// that a limit ends it at once.
    pub(super) fn pay(&mut self) -> Checked<()> {
        if let Some(cancellation) = self.cancellation.take() {
            return Err(cancellation.into());
        }
        self.meter
            .tick(WORK_PER_NODE * (self.nodes - self.paid_nodes))?;
        self.paid_nodes = self.nodes;
        require(self.applications.len() <= MAX_UNKNOWNS, Declined::TooLarge)?;
        require(self.nodes <= MAX_NODES, Declined::TooLarge)?;
        let bytes = BYTES_PER_NODE * u128::from(self.nodes);
        Ok(self.memory.cover(bytes, "the formulas of a proof")?)
    }

    /// Counts work that leaves nothing in memory.
    pub(super) fn tick(&mut self, units: u64) -> Checked<()> {
        Ok(self.meter.tick(units)?)
    }

    /// The value of a number that has no variable, if it is defined, short and quick to find.
    pub(super) fn constant_value(&mut self, expr: &Expr) -> Option<Int> {
        if !expr.is_constant() || self.cancellation.is_some() {
            return None;
        }
        let evaluate = |meter: &mut Meter| Evaluator::without_sieve(meter).number(expr);
        match self.meter.within(allowance::CONSTANT_VALUE, evaluate) {
            Ok(value) => (value.bits() <= Expr::MOST_CONSTANT_BITS).then_some(value),
            Err(error) => {
                if error.kind() == ErrorKind::Cancelled {
                    self.cancellation = Some(error);
                }
                None
            }
        }
    }

    pub(super) fn assume(&mut self, axiom: Axiom, formula: Formula) {
        if formula != Formula::TRUE {
            self.nodes += formula.size();
            self.axioms.push(Instance { axiom, formula });
        }
    }

    pub(super) fn free(&mut self) -> LinearTerm {
        self.apply(Symbol::Free(self.applications.len()), &[])
    }

    /// The same application always gives the same unknown.
    pub(super) fn apply(&mut self, symbol: Symbol, args: &[&LinearTerm]) -> LinearTerm {
        let args = args.iter().copied().cloned().collect();
        let application = Application { symbol, args };
        if let Some(value) = application
            .as_constant_expr()
            .and_then(|expr| self.constant_value(&expr))
        {
            return value.into();
        }
        if let Some(&index) = self.unknowns.get(&application) {
            return LinearTerm::unknown(index);
        }
        let index = self.applications.len();
        let unknown = LinearTerm::unknown(index);
        self.unknowns.insert(application.clone(), index);
        self.applications.push(application.clone());
        self.describe(&application, &unknown);
        unknown
    }

    pub(super) fn operate(
        &mut self,
        operator: Operator,
        a: &LinearTerm,
        b: &LinearTerm,
    ) -> LinearTerm {
        self.apply(Symbol::Operator(operator), &[a, b])
    }

    pub(super) fn call(&mut self, function: Function, args: &[&LinearTerm]) -> LinearTerm {
        self.apply(Symbol::Call(function), args)
    }

    pub(super) fn test(&mut self, function: Function, args: &[&LinearTerm]) -> Formula {
        self.call(function, args).at_least(1)
    }

    pub(super) fn choice(
        &mut self,
        condition: Formula,
        then: &LinearTerm,
        otherwise: &LinearTerm,
    ) -> LinearTerm {
        if condition == Formula::TRUE || then == otherwise {
            then.clone()
        } else if condition == Formula::FALSE {
            otherwise.clone()
        } else {
            self.apply(Symbol::Choice(condition), &[then, otherwise])
        }
    }

    /// The term that is 1 where the condition holds, and 0 elsewhere.
    pub(super) fn indicator(&mut self, condition: Formula) -> LinearTerm {
        self.choice(condition, &1.into(), &0.into())
    }

    pub(super) fn product(&mut self, a: &LinearTerm, b: &LinearTerm) -> LinearTerm {
        if let Some(factor) = a.as_constant() {
            b.times(factor.clone())
        } else if let Some(factor) = b.as_constant() {
            a.times(factor.clone())
        } else {
            self.operate(Operator::Product, a, b)
        }
    }

    pub(super) fn power(&mut self, base: &LinearTerm, exponent: &LinearTerm) -> LinearTerm {
        match exponent.as_small() {
            Some(count @ 0..=MAX_EXPANDED_EXPONENT) => {
                (0..count).fold(1.into(), |power, _| self.product(&power, base))
            }
            _ => self.operate(Operator::Power, base, exponent),
        }
    }

    pub(super) fn divide(&mut self, a: &LinearTerm, b: &LinearTerm) -> Division {
        let Some(divisor) = b.as_constant().filter(|divisor| divisor.is_positive()) else {
            let quotient = self.operate(Operator::Quotient, a, b);
            let remainder = self.operate(Operator::Remainder, a, b);
            return Division {
                quotient,
                remainder,
            };
        };
        self.note_modulus(divisor);

        // Whole multiples of the divisor are taken out, so that n + 12 and n share their remainder by 12.
        let (whole_constant, _) = a.constant.div_mod(divisor);
        let mut whole = LinearTerm::from(whole_constant);
        for monomial in &a.monomials {
            let (coefficient, left_over) = monomial.coefficient.div_mod(divisor);
            if left_over.is_zero() {
                whole.monomials.push(Monomial {
                    unknown: monomial.unknown,
                    coefficient,
                });
            }
        }
        let rest = a.minus(whole.times(divisor.clone()));
        let quotient = whole.plus(self.operate(Operator::Quotient, &rest, b));
        let remainder = a.minus(quotient.times(divisor.clone()));
        Division {
            quotient,
            remainder,
        }
    }

    pub(super) fn divides(&mut self, divisor: &LinearTerm, dividend: &LinearTerm) -> Formula {
        self.divide(dividend, divisor).remainder.equals(0)
    }

    pub(super) fn note_modulus(&mut self, modulus: &Int) {
        if let Some(modulus @ 2..=MAX_MODULUS) = modulus.small() {
            self.moduli.insert(modulus);
        } else if let Some(modulus @ 2..=MAX_LARGE_MODULUS) = modulus.small() {
            self.large_moduli.insert(modulus);
        }
    }

    pub(super) fn bit_and(&mut self, a: &LinearTerm, b: &LinearTerm) -> LinearTerm {
        // A mask of the lowest bits takes the remainder by a power of two.
        let as_modulus = |mask: &LinearTerm| {
            let modulus = mask.as_constant()?.to_u64()?.checked_add(1)?;
            modulus.is_power_of_two().then_some(modulus)
        };
        if let Some(modulus) = as_modulus(a) {
            self.divide(b, &modulus.into()).remainder
        } else if let Some(modulus) = as_modulus(b) {
            self.divide(a, &modulus.into()).remainder
        } else {
            self.operate(Operator::BitAnd, a, b)
        }
    }

    pub(super) fn xor(&mut self, a: &LinearTerm, b: &LinearTerm) -> LinearTerm {
        a.plus(b).minus(self.bit_and(a, b).times(2))
    }
}

impl Application {
    /// The application in the rule language, if it can be written there and its arguments are constant.
    pub(super) fn as_constant_expr(&self) -> Option<Expr> {
        let constant = |arg: &LinearTerm| arg.as_constant().cloned().map(Expr::int);
        let args: Vec<Expr> = self.args.iter().map(constant).collect::<Option<_>>()?;
        Some(match &self.symbol {
            Symbol::Operator(operator) => Expr::node(Op::Binary(operator.in_rules()), args),
            Symbol::Call(function) => Expr::call(*function, args),
            Symbol::HasDigit => {
                let [number, base, digit] = args.try_into().ok()?;
                Expr::node(
                    Op::In,
                    [digit, Expr::call(Function::Digits, [number, base])],
                )
            }
            Symbol::PrimeAt => {
                let [last, index] = args.try_into().ok()?;
                Expr::call(Function::Primes, [last]).item(index)
            }
            Symbol::Item(items) => {
                let [index] = args.try_into().ok()?;
                Expr::list(items.iter().cloned()).item(index)
            }
            Symbol::Free(_) | Symbol::Choice(_) | Symbol::GrundyValue => return None,
        })
    }
}

impl Operator {
    fn in_rules(self) -> Binary {
        match self {
            Self::Product => Binary::Mul,
            Self::Quotient => Binary::FloorDiv,
            Self::Remainder => Binary::Mod,
            Self::Power => Binary::Pow,
            Self::BitAnd => Binary::BitAnd,
        }
    }
}
