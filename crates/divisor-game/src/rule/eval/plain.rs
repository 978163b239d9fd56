//! The reference evaluator: Python's meaning, on exact integers.

use smallvec::SmallVec;

use super::charge::Charge;
use super::flow::Flow;
use super::fold::Fold;
use super::functions;
use super::list::{Cursor, Form, List};
use crate::arith::{Calculator, Int, Sieve};
use crate::error::{Error, Result};
use crate::rule::clause::Step;
use crate::rule::expr::{Binary, Expr, HEAP_SLOT, Op};
use crate::rule::function::Function;
use crate::rule::heaps::{Group, Heap, Heaps, Point};
use crate::rule::view::View;
use crate::work::Meter;

/// The work on each operand of a node.
const NODE_COST: u64 = 8;

/// The work of making a list, beside that on its operands.
const LIST_COST: u64 = 30;

pub(crate) struct Evaluator<'a> {
    pub(crate) calc: Calculator<'a>,
    slots: SmallVec<[Int; 4]>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(calc: Calculator<'a>) -> Self {
        Self {
            calc,
            slots: SmallVec::new(),
        }
    }

    /// An evaluator for work that no sieve would speed up.
    pub(crate) fn without_sieve(meter: &'a mut Meter) -> Self {
        Self::new(Calculator::new(Sieve::none(), meter))
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: usize, value: Int) {
        if slot >= self.slots.len() {
            self.slots.resize(slot + 1, Int::ZERO);
        }
        self.slots[slot] = value;
    }

    /// Gives the first slots the numbers of a position or an input.
    #[inline]
    pub(crate) fn place(&mut self, numbers: &[Int]) {
        for (slot, number) in numbers.iter().enumerate() {
            self.set(slot, number.clone());
        }
    }

    pub(crate) fn get(&self, slot: usize) -> &Int {
        &self.slots[slot]
    }

    /// The value of a formula for the heap `n`.
    pub(crate) fn at(&mut self, formula: &Expr, n: impl Into<Int>) -> Result<Int> {
        self.set(HEAP_SLOT, n.into());
        self.number(formula)
    }

    pub(crate) fn holds(&mut self, condition: &Expr) -> Result<bool> {
        Ok(!self.number(condition)?.is_zero())
    }

    #[inline]
    pub(crate) fn number(&mut self, expr: &Expr) -> Result<Int> {
        if let Op::Int(value) = &expr.op {
            Ok(value.clone())
        } else if let Op::Var(variable) = &expr.op {
            Ok(self.slots[variable.slot].clone())
        } else {
            self.compound(expr).map_err(|error| error.at(&expr.span))
        }
    }

    /// A number that is kept while others are computed. A constant or a variable takes no new memory.
    #[inline]
    fn kept_number(&mut self, expr: &Expr, charge: &mut Charge) -> Result<Int> {
        let value = self.number(expr)?;
        if !expr.args.is_empty() {
            charge.add_number(&value, &self.calc)?;
        }
        Ok(value)
    }

    fn compound(&mut self, expr: &Expr) -> Result<Int> {
        self.calc.tick(NODE_COST * expr.args.len() as u64)?;
        let mut charge = Charge::default();
        match expr.view() {
            View::Int(_) | View::Var(_) => self.number(expr),
            View::Binary { op, left, right } => {
                let a = self.kept_number(left, &mut charge)?;
                let b = self
                    .number(right)
                    .map_err(|error| with_hint_on_roots(error, op, right))?;
                functions::binary(op, &a, &b, &mut self.calc)
            }
            View::Neg(operand) => Ok(-&self.number(operand)?),
            View::Not(operand) => Ok((!self.holds(operand)?).into()),
            View::And(operands) => self.first_that(operands, Int::is_zero),
            View::Or(operands) => self.first_that(operands, |value| !value.is_zero()),
            View::If {
                condition,
                then,
                otherwise,
            } => {
                let branch = if self.holds(condition)? {
                    then
                } else {
                    otherwise
                };
                self.number(branch)
            }
            View::In { item, list } => {
                let value = self.kept_number(item, &mut charge)?;
                Ok(self.contains(list, &value)?.into())
            }
            View::SameItems { left, right } => {
                let left = self.list(left)?;
                let right = self.list(right)?;
                Ok(left.equals(&right, &mut self.calc)?.into())
            }
            View::Index { list, index } => self.item(list, index),
            View::Fold { function, list } => self.fold(function, list),
            View::Automaton(automaton) => {
                let values = self.arguments(automaton.numbers, &mut charge)?;
                Ok(automaton.state_reached(&values, &mut self.calc)?.into())
            }
            View::Call { function, args } => {
                let args = self.arguments(args, &mut charge)?;
                functions::call(function, &args, &mut self.calc)
            }
            View::List(_)
            | View::Concat { .. }
            | View::Repeat { .. }
            | View::Each { .. }
            | View::When { .. }
            | View::Slice { .. }
            | View::Sorted(_)
            | View::Distinct(_) => unreachable!("a resolved tree has a number here"),
        }
    }

    /// The value of the first operand that decides, or else of the last.
    fn first_that(&mut self, operands: &[Expr], decides: impl Fn(&Int) -> bool) -> Result<Int> {
        let Some((last, earlier)) = operands.split_last() else {
            return Ok(Int::ZERO);
        };
        for operand in earlier {
            let value = self.number(operand)?;
            if decides(&value) {
                return Ok(value);
            }
        }
        self.number(last)
    }

    /// A periodic law indexes a long list of plain numbers, which need not be copied for that.
    fn item(&mut self, list: &Expr, index: &Expr) -> Result<Int> {
        if list.is_literal_list()
            && let Some(item) = self
                .number(index)?
                .to_usize()
                .and_then(|index| list.args.get(index))
        {
            return self.number(item);
        }
        let list = self.list(list)?;
        let index = self.number(index)?;
        list.get(&index, &mut self.calc)
    }

    fn arguments(&mut self, args: &[Expr], charge: &mut Charge) -> Result<SmallVec<[Int; 3]>> {
        args.iter()
            .map(|arg| self.kept_number(arg, charge))
            .collect()
    }

    /// Membership in a list of factors needs no factoring.
    pub(crate) fn contains(&mut self, list: &Expr, value: &Int) -> Result<bool> {
        if let (Op::Call(function @ (Function::Divisors | Function::PrimeFactors)), [multiple]) =
            list.parts()
        {
            let multiple = self.number(multiple)?;
            function
                .require_domain(std::slice::from_ref(&multiple))
                .map_err(|error| error.at(&list.span))?;
            let divides = value.is_positive() && self.calc.div_mod(&multiple, value)?.1.is_zero();
            return Ok(divides && (*function == Function::Divisors || self.calc.is_prime(value)?));
        }
        self.list(list)?.contains(value, &mut self.calc)
    }

    pub(crate) fn length(&mut self, list: &Expr) -> Result<Int> {
        self.list(list)?.length(&mut self.calc)
    }

    fn fold(&mut self, function: Function, source: &Expr) -> Result<Int> {
        if function == Function::Len {
            return self.length(source);
        }
        let mut fold = Fold::new(function);
        if source.is_comprehension() {
            self.each(source, &mut |this, item| {
                fold.add(item, &Int::ONE, &mut this.calc)
            })?;
        } else {
            let list = self.list(source)?;
            list.runs(&Int::ONE, &mut self.calc, &mut |calc, item, copies| {
                fold.add(item, copies, calc)
            })?;
        }
        fold.finish()
    }

    fn list(&mut self, expr: &Expr) -> Result<List> {
        self.unlocated_list(expr)
            .map_err(|error| error.at(&expr.span))
    }

    fn unlocated_list(&mut self, expr: &Expr) -> Result<List> {
        self.calc
            .tick(LIST_COST + NODE_COST * expr.args.len() as u64)?;
        let mut charge = Charge::default();
        match expr.view() {
            View::List(written) => {
                charge.add(
                    (written.len() * size_of::<Int>()) as u64,
                    "a list",
                    &self.calc,
                )?;
                let mut items = Vec::with_capacity(written.len());
                for item in written {
                    let value = self.number(item)?;
                    if !item.args.is_empty() && value.small().is_none() {
                        charge.add_item(&value, &self.calc)?;
                    }
                    items.push(value);
                }
                Ok(List::new(Form::Items(items), charge))
            }
            View::Each { .. } | View::When { .. } => {
                let mut items = Vec::new();
                self.each(expr, &mut |this, item| {
                    charge.add_item(&item, &this.calc)?;
                    items.push(item);
                    Ok(true)
                })?;
                Ok(List::new(Form::Items(items), charge))
            }
            View::Call { function, args } => {
                let args = self.arguments(args, &mut charge)?;
                List::call(function, &args, charge, &mut self.calc)
            }
            View::Concat { first, second } => {
                let lists = [self.list(first)?, self.list(second)?];
                Ok(Form::Concat(Box::new(lists)).into())
            }
            View::Repeat { list, count } => {
                let list = self.list(list)?;
                let count = self.kept_number(count, &mut charge)?;
                Ok(list.repeated(count, charge))
            }
            View::If {
                condition,
                then,
                otherwise,
            } => {
                let branch = if self.holds(condition)? {
                    then
                } else {
                    otherwise
                };
                self.list(branch)
            }
            View::Slice {
                list,
                start,
                stop,
                step,
            } => {
                let list = self.list(list)?;
                let start = start
                    .map(|start| self.kept_number(start, &mut charge))
                    .transpose()?;
                let stop = stop
                    .map(|stop| self.kept_number(stop, &mut charge))
                    .transpose()?;
                let step = self.kept_number(step, &mut charge)?;
                let form = list.sliced(start, stop, step, &mut self.calc)?.form;
                Ok(List::new(form, charge))
            }
            View::Sorted(list) => self.list(list)?.sorted(&mut self.calc),
            View::Distinct(list) => self.list(list)?.distinct(&mut self.calc),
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
            | View::SameItems { .. } => unreachable!("a resolved tree has a list here"),
        }
    }

    /// Visits the items of a list in order. A comprehension is never written out.
    pub(crate) fn each(
        &mut self,
        list: &Expr,
        visit: &mut dyn FnMut(&mut Self, Int) -> Flow,
    ) -> Flow {
        if let View::Each {
            variable,
            source,
            body,
        } = list.view()
        {
            return self.each(source, &mut |this, item| {
                // The source's own loops use this slot too, and go on after the body.
                let saved = this.slots.clone();
                this.set(variable.slot, item);
                let flow = this.each(body, visit);
                this.slots = saved;
                flow
            });
        }
        if let View::When { condition, body } = list.view() {
            return Ok(!self.holds(condition)? || self.each(body, visit)?);
        }
        let items = self.list(list)?;
        let mut cursor = Cursor::new(&items);
        while let Some(item) = cursor
            .next(&mut self.calc)
            .map_err(|error| error.at(&list.span))?
        {
            if !visit(self, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Visits each way to give the variables of `steps` values that pass their conditions.
    pub(crate) fn bindings(
        &mut self,
        steps: &[Step],
        visit: &mut dyn FnMut(&mut Self) -> Flow,
    ) -> Flow {
        match steps {
            [] => visit(self),
            [Step::If(condition), rest @ ..] => {
                Ok(!self.holds(condition)? || self.bindings(rest, visit)?)
            }
            [Step::For(variable, source), rest @ ..] => {
                let has_loops_of_its_own = source.is_comprehension();
                self.each(source, &mut |this, item| {
                    let saved = has_loops_of_its_own.then(|| this.slots.clone());
                    this.set(variable.slot, item);
                    let flow = this.bindings(rest, visit);
                    if let Some(saved) = saved {
                        this.slots = saved;
                    }
                    flow
                })
            }
        }
    }

    /// The heaps that a result leaves, or `None` if one is negative.
    #[inline]
    pub(crate) fn leaves(&mut self, result: &Expr) -> Result<Option<Heaps>> {
        self.leaves_of(result, 1)
    }

    /// As [`Self::leaves`], where each heap has `arity` numbers.
    pub(crate) fn leaves_of<H: Heap>(
        &mut self,
        result: &Expr,
        arity: usize,
    ) -> Result<Option<Heaps<H>>> {
        if !result.is_list() {
            let size = self.number(result)?;
            return Ok((!size.is_negative()).then(|| Heaps::one(H::from_numbers(&[size]))));
        }
        let mut groups: SmallVec<[Group<H>; 2]> = SmallVec::new();
        let mut numbers = Point::new();
        let mut charge = Charge::default();
        let list = self.list(result)?;
        let legal = list.runs(&Int::ONE, &mut self.calc, &mut |calc, number, copies| {
            if number.is_negative() {
                return Ok(false);
            }
            numbers.push(number);
            if numbers.len() < arity {
                return Ok(true);
            }
            let size = H::from_numbers(&numbers);
            numbers.clear();
            if !size.vanishes() {
                // A vector that grows may hold twice what it uses.
                let bytes =
                    2 * size_of::<Group<H>>() as u64 + (size.total_bits() + copies.bits()) / 8;
                charge.add(bytes, "the list of heaps that one move leaves", calc)?;
                groups.push(Group {
                    size,
                    copies: copies.clone(),
                });
            }
            Ok(true)
        })?;
        Ok(legal.then(|| groups.into_iter().collect()))
    }
}

/// The usual advice on an inexact `/` is to round down, which would be wrong for `n ** (1 / 2)`.
#[cold]
fn with_hint_on_roots(error: Error, op: Binary, right: &Expr) -> Error {
    let is_fraction = right.op == Op::Binary(Binary::ExactDiv) && right.is_constant();
    if op == Binary::Pow && is_fraction && !error.is_interruption() {
        error.with_hint("an exponent must be a whole number; for a square root, write isqrt(x)")
    } else {
        error
    }
}
