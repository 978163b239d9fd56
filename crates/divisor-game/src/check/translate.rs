//! From the rule language to linear terms and formulas. What has no exact translation is declined.

use super::claim::Claim;
use super::declined::{Checked, Declined, require};
use super::formula::Formula;
use super::linear::LinearTerm;
use super::theory::{Symbol, Theory};
use crate::game::Quantity;
use crate::rule::{Binary, Expr, Function, Kind, View, short_list};

/// The longest constant list whose items are tried one by one.
const MAX_ITEMS: usize = 4096;

/// The units of work in writing out one item of a constant list.
pub(super) const WORK_PER_ITEM: u64 = 50;

pub(super) struct Translated<T> {
    /// Where `defined` holds, this is what the expression evaluates to. Elsewhere it may be anything.
    pub(super) value: T,
    /// This is enough for the evaluation not to fail.
    pub(super) defined: Formula,
}

pub(super) struct Branches<T> {
    pub(super) condition: Formula,
    pub(super) then: T,
    pub(super) otherwise: T,
}

pub(super) struct Translator<'t, 'm> {
    pub(super) theory: &'t mut Theory<'m>,
    /// The value of each variable, by its slot.
    slots: Vec<LinearTerm>,
    /// Together, these are enough for all that was translated to be defined.
    needs: Vec<Formula>,
}

#[derive(Clone, Copy)]
enum Connective {
    And,
    Or,
}

impl Connective {
    /// Whether the evaluation goes on to the next operand, after one that is true where `holds` is.
    fn goes_on(self, holds: Formula) -> Formula {
        match self {
            Self::And => holds,
            Self::Or => !holds,
        }
    }
}

impl Theory<'_> {
    /// The value of `expr`, with these values in the slots of its variables.
    pub(super) fn number(
        &mut self,
        expr: &Expr,
        slots: &[&LinearTerm],
    ) -> Checked<Translated<LinearTerm>> {
        let mut translator = Translator::new(self, slots);
        let value = translator.number(expr)?;
        Ok(translator.finish(value))
    }

    /// Whether the value of `expr` is other than 0.
    pub(super) fn truth(
        &mut self,
        expr: &Expr,
        slots: &[&LinearTerm],
    ) -> Checked<Translated<Formula>> {
        let mut translator = Translator::new(self, slots);
        let value = translator.truth(expr)?;
        Ok(translator.finish(value))
    }

    /// The value that the claim gives a heap.
    pub(super) fn claimed(
        &mut self,
        claim: &Claim,
        heap: &LinearTerm,
    ) -> Checked<Translated<LinearTerm>> {
        self.claimed_at(claim, std::slice::from_ref(heap))
    }

    /// The value that the claim gives a position of any number of numbers.
    pub(super) fn claimed_at(
        &mut self,
        claim: &Claim,
        position: &[LinearTerm],
    ) -> Checked<Translated<LinearTerm>> {
        let slots = Vec::from_iter(position);
        if claim.quantity == Quantity::Grundy {
            return self.number(&claim.formula, &slots);
        }
        let wins = self.truth(&claim.formula, &slots)?;
        Ok(Translated {
            value: self.indicator(wins.value),
            defined: wins.defined,
        })
    }
}

impl<'t, 'm> Translator<'t, 'm> {
    pub(super) fn new(theory: &'t mut Theory<'m>, slots: &[&LinearTerm]) -> Self {
        let slots = slots.iter().copied().cloned().collect();
        Self {
            theory,
            slots,
            needs: Vec::new(),
        }
    }

    pub(super) fn finish<T>(self, value: T) -> Translated<T> {
        Translated {
            value,
            defined: Formula::all(self.needs),
        }
    }

    /// Gives a value to the variable of a loop. The slots of loops that were written out stay unused.
    pub(super) fn set_innermost(&mut self, slot: usize, value: &LinearTerm) {
        self.slots.resize(slot, 0.into());
        self.slots.push(value.clone());
    }

    /// Translates something that is evaluated only where `reached` holds.
    pub(super) fn under<T>(
        &mut self,
        reached: &Formula,
        translate: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.theory.tick(reached.size())?;
        let outer_needs = self.needs.len();
        let translated = translate(self)?;
        let inner = Formula::all(self.needs.drain(outer_needs..));
        if inner != Formula::TRUE {
            let need = self.charged(reached.implies(inner))?;
            self.needs.push(need);
        }
        Ok(translated)
    }

    pub(super) fn branches<T>(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: &Expr,
        translate: impl Fn(&mut Self, &Expr) -> Checked<T>,
    ) -> Checked<Branches<T>> {
        let condition = self.truth(condition)?;
        let then = self.under(&condition, |this| translate(this, then))?;
        let otherwise = self.under(&!condition.clone(), |this| translate(this, otherwise))?;
        Ok(Branches {
            condition,
            then,
            otherwise,
        })
    }

    fn charged(&mut self, formula: Formula) -> Checked<Formula> {
        self.theory.charge(formula.size())?;
        Ok(formula)
    }

    pub(super) fn numbers(&mut self, exprs: &[Expr]) -> Checked<Vec<LinearTerm>> {
        exprs.iter().map(|expr| self.number(expr)).collect()
    }

    fn arguments(&mut self, function: Function, args: &[Expr]) -> Checked<Vec<LinearTerm>> {
        let args = self.numbers(args)?;
        for (arg, least) in args.iter().zip(function.domain()) {
            if let Some(least) = least {
                self.needs.push(arg.at_least(*least));
            }
        }
        Ok(args)
    }

    fn call(&mut self, function: Function, args: &[Expr]) -> Checked<LinearTerm> {
        let args = self.arguments(function, args)?;
        if function == Function::Abs
            && let [x] = args.as_slice()
        {
            return Ok(self.theory.choice(x.at_least(0), x, &x.times(-1)));
        }
        Ok(self.theory.call(function, &args.iter().collect::<Vec<_>>()))
    }

    pub(super) fn truth(&mut self, expr: &Expr) -> Checked<Formula> {
        let formula = match expr.view() {
            View::Not(inner) => !self.truth(inner)?,
            View::And(operands) => self.reaches_the_end(Connective::And, operands)?,
            View::Or(operands) => !self.reaches_the_end(Connective::Or, operands)?,
            View::In { item, list } => {
                let item = self.number(item)?;
                self.contains(list, &item)?
            }
            View::Binary { op, left, right } if let Some(compare) = comparison(op) => {
                let left = self.number(left)?;
                compare(&left, self.number(right)?)
            }
            View::Call { function, args } if function.kind() == Kind::Truth => {
                self.call(function, args)?.at_least(1)
            }
            View::Int(_)
            | View::Var(_)
            | View::Neg(_)
            | View::Binary { .. }
            | View::If { .. }
            | View::Call { .. }
            | View::Fold { .. }
            | View::Index { .. }
            | View::Automaton(_)
            | View::SameItems { .. } => !self.number(expr)?.equals(0),
            View::List(_)
            | View::Concat { .. }
            | View::Repeat { .. }
            | View::Each { .. }
            | View::When { .. }
            | View::Slice { .. }
            | View::Sorted(_)
            | View::Distinct(_) => return untranslatable(),
        };
        self.charged(formula)
    }

    /// Whether no operand cuts the evaluation short.
    fn reaches_the_end(&mut self, connective: Connective, operands: &[Expr]) -> Checked<Formula> {
        let mut reached = Formula::TRUE;
        for operand in operands {
            let holds = self.under(&reached, |this| this.truth(operand))?;
            reached = reached & connective.goes_on(holds);
        }
        Ok(reached)
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Checked<LinearTerm> {
        let value = match self.theory.constant_value(expr) {
            Some(value) => value.into(),
            None => self.variable_number(expr)?,
        };
        self.theory.charge(value.size())?;
        Ok(value)
    }

    fn variable_number(&mut self, expr: &Expr) -> Checked<LinearTerm> {
        match expr.view() {
            View::Var(variable) => Ok(self
                .slots
                .get(variable.slot)
                .ok_or(Declined::Untranslatable)?
                .clone()),
            View::Neg(inner) => Ok(self.number(inner)?.times(-1)),
            View::Binary { op, .. } if op.is_comparison() => self.indicator(expr),
            View::Binary { op, left, right } => {
                let left = self.number(left)?;
                let right = self.number(right)?;
                self.arithmetic(op, &left, &right)
            }
            View::If {
                condition,
                then,
                otherwise,
            } => {
                let branches = self.branches(condition, then, otherwise, Self::number)?;
                Ok(self
                    .theory
                    .choice(branches.condition, &branches.then, &branches.otherwise))
            }
            View::And(operands) => self.last_evaluated(Connective::And, operands),
            View::Or(operands) => self.last_evaluated(Connective::Or, operands),
            View::Index { list, index } => self.item(list, index),
            View::Fold { function, list } => self.fold(function, list),
            View::Call { function, args } => match function.kind() {
                Kind::Number => self.call(function, args),
                Kind::Truth => self.indicator(expr),
                Kind::List | Kind::Fold | Kind::TruthFold => untranslatable(),
            },
            View::Not(_) | View::In { .. } => self.indicator(expr),
            // A literal comes here only if it is too long to work with.
            View::Int(_) => Err(Declined::TooLarge.into()),
            View::Automaton(_)
            | View::SameItems { .. }
            | View::List(_)
            | View::Concat { .. }
            | View::Repeat { .. }
            | View::Each { .. }
            | View::When { .. }
            | View::Slice { .. }
            | View::Sorted(_)
            | View::Distinct(_) => untranslatable(),
        }
    }

    fn indicator(&mut self, condition: &Expr) -> Checked<LinearTerm> {
        let holds = self.truth(condition)?;
        Ok(self.theory.indicator(holds))
    }

    /// As in Python, the value of an `and` or an `or` is the last operand that was evaluated.
    fn last_evaluated(&mut self, connective: Connective, operands: &[Expr]) -> Checked<LinearTerm> {
        let [first, rest @ ..] = operands else {
            return untranslatable();
        };
        let mut value = self.number(first)?;
        for operand in rest {
            let goes_on = match connective {
                Connective::And => !value.equals(0),
                Connective::Or => value.equals(0),
            };
            let next = self.under(&goes_on, |this| this.number(operand))?;
            value = self.theory.choice(goes_on, &next, &value);
        }
        Ok(value)
    }

    fn item(&mut self, list: &Expr, index: &Expr) -> Checked<LinearTerm> {
        if let View::Call {
            function: Function::Primes,
            args: [last],
        } = list.view()
        {
            let last = self.number(last)?;
            let index = self.number(index)?;
            self.needs.push(self.theory.has_prime_at(&last, &index));
            return Ok(self.theory.apply(Symbol::PrimeAt, &[&last, &index]));
        }
        if !list.is_literal_list() {
            return self.chosen_item(list, index);
        }
        let items = list.args.iter().map(|item| item.as_int().cloned());
        let items: Vec<_> = items
            .collect::<Option<_>>()
            .ok_or(Declined::Untranslatable)?;
        self.theory.charge(items.len() as u64 / 2)?;
        let index = self.number(index)?;
        self.needs
            .push(index.at_least(0) & index.below(items.len()));
        Ok(self.theory.apply(Symbol::Item(items.into()), &[&index]))
    }

    /// An item of a list that is written out with variables, as in `[a, b][turn]`.
    fn chosen_item(&mut self, list: &Expr, index: &Expr) -> Checked<LinearTerm> {
        let View::List(items @ [first, rest @ ..]) = list.view() else {
            return untranslatable();
        };
        let index = self.number(index)?;
        self.needs
            .push(index.at_least(0) & index.below(items.len()));
        let mut chosen = self.number(first)?;
        for (place, item) in (1..).zip(self.numbers(rest)?) {
            chosen = self.theory.choice(index.equals(place), &item, &chosen);
            self.theory.pay()?;
        }
        Ok(chosen)
    }

    fn arithmetic(&mut self, op: Binary, a: &LinearTerm, b: &LinearTerm) -> Checked<LinearTerm> {
        let theory = &mut *self.theory;
        let value = match op {
            Binary::Add => a.plus(b),
            Binary::Sub => a.minus(b),
            Binary::Mul => theory.product(a, b),
            Binary::FloorDiv => {
                self.needs.push(!b.equals(0));
                theory.divide(a, b).quotient
            }
            Binary::ExactDiv => {
                self.needs.push(!b.equals(0) & theory.divides(b, a));
                theory.divide(a, b).quotient
            }
            Binary::Mod => {
                self.needs.push(!b.equals(0));
                theory.divide(a, b).remainder
            }
            Binary::Pow => {
                self.needs.push(b.at_least(0));
                theory.power(a, b)
            }
            Binary::Shl => {
                self.needs.push(b.at_least(0));
                let unit = theory.power(&2.into(), b);
                theory.product(a, &unit)
            }
            Binary::Shr => {
                self.needs.push(b.at_least(0));
                let unit = theory.power(&2.into(), b);
                theory.divide(a, &unit).quotient
            }
            Binary::BitAnd => theory.bit_and(a, b),
            Binary::BitOr => a.plus(b).minus(theory.bit_and(a, b)),
            Binary::Eq | Binary::Ne | Binary::Lt | Binary::Le | Binary::Gt | Binary::Ge => {
                return untranslatable();
            }
        };
        require(value.bits() <= Expr::MOST_CONSTANT_BITS, Declined::TooLarge)?;
        Ok(value)
    }

    fn fold(&mut self, function: Function, list: &Expr) -> Checked<LinearTerm> {
        let combine: fn(&mut Theory, &LinearTerm, &LinearTerm) -> LinearTerm = match function {
            Function::Min => |theory, least, item| theory.choice(item.below(least), item, least),
            Function::Max => |theory, most, item| theory.choice(item.above(most), item, most),
            Function::Sum => |_, total, item| total.plus(item),
            Function::Xor => |theory, total, item| theory.xor(total, item),
            Function::Len | Function::Prod | Function::Any | Function::All => {
                return untranslatable();
            }
            Function::Range
            | Function::Divisors
            | Function::PrimeFactors
            | Function::Digits
            | Function::Primes
            | Function::Squares
            | Function::Powers
            | Function::Fibonacci
            | Function::Submasks
            | Function::IsPrime
            | Function::IsSquare
            | Function::IsPower
            | Function::IsFibonacci
            | Function::Abs
            | Function::Gcd
            | Function::Lcm
            | Function::Isqrt
            | Function::Ilog
            | Function::Valuation
            | Function::OddPart
            | Function::LeastZeckendorf
            | Function::Popcount
            | Function::Factorial
            | Function::Comb
            | Function::PowMod
            | Function::Phi
            | Function::Tau
            | Function::Sigma
            | Function::Omega
            | Function::BigOmega
            | Function::Spf
            | Function::Lpf
            | Function::PrimePi
            | Function::Automaton
            | Function::Root
            | Function::FirstFactors => return untranslatable(),
        };
        let View::List([first, rest @ ..]) = list.view() else {
            return untranslatable();
        };
        let mut folded = self.number(first)?;
        for item in self.numbers(rest)? {
            folded = combine(self.theory, &folded, &item);
            self.theory.pay()?;
        }
        Ok(folded)
    }

    pub(super) fn contains(&mut self, list: &Expr, x: &LinearTerm) -> Checked<Formula> {
        // A range is described by its bounds, however short it is.
        let is_range = matches!(
            list.view(),
            View::Call {
                function: Function::Range,
                ..
            }
        );
        if list.is_constant() && !is_range {
            let items = short_list(list, MAX_ITEMS);
            self.theory
                .tick(WORK_PER_ITEM * items.as_ref().map_or(MAX_ITEMS, Vec::len) as u64)?;
            if let Some(items) = items {
                return self.is_among(&items, x);
            }
        }
        let formula = match list.view() {
            View::List(items) => return self.is_among(items, x),
            View::Concat { first, second } => {
                self.contains(first, x)? | self.contains(second, x)?
            }
            View::If {
                condition,
                then,
                otherwise,
            } => {
                let Branches {
                    condition,
                    then,
                    otherwise,
                } = self.branches(condition, then, otherwise, |this, list| {
                    this.contains(list, x)
                })?;
                (condition.clone() & then) | (!condition & otherwise)
            }
            View::Call { function, args } => {
                let args = self.arguments(function, args)?;
                self.is_listed_by(function, &args, x)?
            }
            // Neither order nor repetition changes what a list contains.
            View::Sorted(inner) | View::Distinct(inner) => return self.contains(inner, x),
            View::Repeat { .. } | View::Each { .. } | View::When { .. } | View::Slice { .. } => {
                return untranslatable();
            }
            View::Int(_)
            | View::Var(_)
            | View::Neg(_)
            | View::Not(_)
            | View::Binary { .. }
            | View::And(_)
            | View::Or(_)
            | View::In { .. }
            | View::Fold { .. }
            | View::Index { .. }
            | View::Automaton(_)
            | View::SameItems { .. } => return untranslatable(),
        };
        self.charged(formula)
    }

    fn is_among(&mut self, items: &[Expr], x: &LinearTerm) -> Checked<Formula> {
        let mut cases = Vec::new();
        for item in items {
            let item = self.number(item)?;
            cases.push(self.charged(x.equals(item))?);
        }
        Ok(Formula::any(cases))
    }

    /// Whether `x` is in the list that a function gives.
    fn is_listed_by(
        &mut self,
        function: Function,
        args: &[LinearTerm],
        x: &LinearTerm,
    ) -> Checked<Formula> {
        let theory = &mut *self.theory;
        let arg = |index: usize| args.get(index).ok_or(Declined::Untranslatable);
        Ok(match function {
            Function::Range => {
                self.needs.push(!arg(2)?.equals(0));
                is_in_range(theory, args, x)?
            }
            Function::Divisors => x.at_least(1) & theory.divides(x, arg(0)?),
            Function::PrimeFactors => {
                theory.test(Function::IsPrime, &[x]) & theory.divides(x, arg(0)?)
            }
            Function::Digits => theory
                .apply(Symbol::HasDigit, &[arg(0)?, arg(1)?, x])
                .at_least(1),
            Function::Primes => theory.test(Function::IsPrime, &[x]) & x.at_most(arg(0)?),
            Function::Squares => {
                theory.test(Function::IsSquare, &[x]) & x.at_least(1) & x.at_most(arg(0)?)
            }
            Function::Powers => theory.test(Function::IsPower, &[arg(0)?, x]) & x.at_most(arg(1)?),
            Function::Fibonacci => theory.test(Function::IsFibonacci, &[x]) & x.at_most(arg(0)?),
            Function::Submasks
            | Function::Len
            | Function::Min
            | Function::Max
            | Function::Xor
            | Function::Sum
            | Function::Prod
            | Function::Any
            | Function::All
            | Function::IsPrime
            | Function::IsSquare
            | Function::IsPower
            | Function::IsFibonacci
            | Function::Abs
            | Function::Gcd
            | Function::Lcm
            | Function::Isqrt
            | Function::Ilog
            | Function::Valuation
            | Function::OddPart
            | Function::LeastZeckendorf
            | Function::Popcount
            | Function::Factorial
            | Function::Comb
            | Function::PowMod
            | Function::Phi
            | Function::Tau
            | Function::Sigma
            | Function::Omega
            | Function::BigOmega
            | Function::Spf
            | Function::Lpf
            | Function::PrimePi
            | Function::Automaton
            | Function::Root
            | Function::FirstFactors => return untranslatable(),
        })
    }
}

fn is_in_range(theory: &mut Theory, args: &[LinearTerm], x: &LinearTerm) -> Checked<Formula> {
    let [start, stop, step] = args else {
        return untranslatable();
    };
    let is_on_the_way_up = step.at_least(1) & x.at_least(start) & x.below(stop);
    let is_on_the_way_down = step.at_most(-1) & x.at_most(start) & x.above(stop);
    let is_within = is_on_the_way_up | is_on_the_way_down;
    let Some(step) = step.as_constant() else {
        return Ok(is_within & theory.divides(step, &x.minus(start)));
    };
    require(!step.is_zero(), Declined::Untranslatable)?;
    let stride = step.abs();
    theory.note_modulus(&stride);
    if stride.small() == Some(1) {
        return Ok(is_within);
    }
    Ok(is_within & x.minus(start).is_multiple_of(stride))
}

type Comparison = fn(&LinearTerm, LinearTerm) -> Formula;

fn comparison(op: Binary) -> Option<Comparison> {
    match op {
        Binary::Eq => Some(|a, b| a.equals(b)),
        Binary::Ne => Some(|a, b| !a.equals(b)),
        Binary::Lt => Some(|a, b| a.below(b)),
        Binary::Le => Some(|a, b| a.at_most(b)),
        Binary::Gt => Some(|a, b| a.above(b)),
        Binary::Ge => Some(|a, b| a.at_least(b)),
        Binary::Add
        | Binary::Sub
        | Binary::Mul
        | Binary::FloorDiv
        | Binary::ExactDiv
        | Binary::Mod
        | Binary::Pow
        | Binary::BitAnd
        | Binary::BitOr
        | Binary::Shl
        | Binary::Shr => None,
    }
}

pub(super) fn untranslatable<T>() -> Checked<T> {
    Err(Declined::Untranslatable.into())
}
