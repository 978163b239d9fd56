//! The reference evaluator: Python's meaning, on exact integers.

use smallvec::SmallVec;

use super::list::{Cursor, List};
use super::{Flow, functions};
use crate::arith::{Calculator, Int, Sieve};
use crate::error::{Error, Result};
use crate::rule::{Expr, Function, Group, Heaps, Op, Step};
use crate::work::Meter;

const NODE_COST: u64 = 8;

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

    pub(crate) fn get(&self, slot: usize) -> &Int {
        &self.slots[slot]
    }

    /// The value of a formula for the heap `n`.
    pub(crate) fn at(&mut self, formula: &Expr, n: impl Into<Int>) -> Result<Int> {
        self.set(0, n.into());
        self.number(formula)
    }

    pub(crate) fn holds(&mut self, condition: &Expr) -> Result<bool> {
        Ok(!self.number(condition)?.is_zero())
    }

    #[inline]
    pub(crate) fn number(&mut self, expr: &Expr) -> Result<Int> {
        match &expr.op {
            Op::Int(value) => Ok(value.clone()),
            Op::Var(variable) => Ok(self.slots[variable.slot].clone()),
            _ => self.compound(expr).map_err(|error| error.at(&expr.span)),
        }
    }

    fn compound(&mut self, expr: &Expr) -> Result<Int> {
        self.calc.tick(NODE_COST * expr.args.len() as u64)?;
        let args = expr.args.as_slice();
        match &expr.op {
            Op::Binary(op) => {
                let (a, b) = (self.number(&args[0])?, self.number(&args[1])?);
                functions::binary(*op, &a, &b, &mut self.calc)
            }
            Op::Neg => Ok(-&self.number(&args[0])?),
            Op::Not => Ok((!self.holds(&args[0])?).into()),
            Op::And | Op::Or => {
                let mut value = Int::ZERO;
                for arg in args {
                    value = self.number(arg)?;
                    if value.is_zero() == (expr.op == Op::And) {
                        break;
                    }
                }
                Ok(value)
            }
            Op::If => self.branch(args).and_then(|branch| self.number(branch)),
            Op::In => self
                .number(&args[0])
                .and_then(|value| self.contains(&args[1], &value))
                .map(Int::from),
            Op::Index => self.item(&args[0], &args[1]),
            Op::Call(function) if function.takes_list() => self.fold(*function, &args[0]),
            Op::Call(function) => {
                functions::call(*function, &self.arguments(args)?, &mut self.calc)
            }
            _ => unreachable!("a resolved tree has a number here"),
        }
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
        let (list, index) = (self.list(list)?, self.number(index)?);
        list.get(&index, &mut self.calc)
    }

    fn branch<'e>(&mut self, args: &'e [Expr]) -> Result<&'e Expr> {
        Ok(if self.holds(&args[0])? {
            &args[1]
        } else {
            &args[2]
        })
    }

    fn arguments(&mut self, args: &[Expr]) -> Result<SmallVec<[Int; 3]>> {
        args.iter().map(|arg| self.number(arg)).collect()
    }

    /// Membership in a list of factors needs no factoring.
    pub(crate) fn contains(&mut self, list: &Expr, value: &Int) -> Result<bool> {
        if let (Op::Call(function @ (Function::Divisors | Function::PrimeFactors)), args) =
            list.parts()
        {
            let args = self.arguments(args)?;
            function
                .require_domain(&args)
                .map_err(|error| error.at(&list.span))?;
            let divides = value.is_positive() && self.calc.div_mod(&args[0], value)?.1.is_zero();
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
        let mut folded = match function {
            Function::Min | Function::Max => None,
            _ => Some((function == Function::All).into()),
        };
        let mut add = |calc: &mut Calculator, item: Int, copies: &Int| {
            let so_far = folded.take().unwrap_or_else(|| item.clone());
            let decided = function.is_test() && item.is_zero() == (function == Function::All);
            folded = Some(match function {
                Function::Min => so_far.min(item),
                Function::Max => so_far.max(item),
                Function::Sum => calc
                    .multiply(&item, copies)
                    .and_then(|term| calc.add(&so_far, &term))?,
                Function::Xor if copies.is_odd() => &so_far ^ &item,
                _ if decided => (function == Function::Any).into(),
                _ => so_far,
            });
            Ok(!decided)
        };
        match source.op {
            Op::Each(_) | Op::When => self.each(source, &mut |this, item| {
                add(&mut this.calc, item, &Int::ONE)
            }),
            _ => self.list(source)?.runs(&Int::ONE, &mut self.calc, &mut add),
        }?;
        folded.ok_or_else(|| {
            Error::input(format!(
                "the {} of an empty list is not defined",
                function.name()
            ))
        })
    }

    fn list(&mut self, expr: &Expr) -> Result<List> {
        self.unlocated_list(expr)
            .map_err(|error| error.at(&expr.span))
    }

    fn unlocated_list(&mut self, expr: &Expr) -> Result<List> {
        self.calc.tick(30 + NODE_COST * expr.args.len() as u64)?;
        let args = expr.args.as_slice();
        match &expr.op {
            Op::List => args
                .iter()
                .map(|arg| self.number(arg))
                .collect::<Result<_>>()
                .map(List::Items),
            Op::Call(function) => List::call(*function, &self.arguments(args)?, &mut self.calc),
            Op::Concat => Ok(List::Concat(Box::new([
                self.list(&args[0])?,
                self.list(&args[1])?,
            ]))),
            Op::Repeat => Ok(self.list(&args[0])?.repeated(self.number(&args[1])?)),
            Op::If => self.branch(args).and_then(|branch| self.list(branch)),
            _ => {
                let (mut items, mut bytes) = (Vec::new(), 0);
                self.each(expr, &mut |this, item| {
                    this.make_room(&mut bytes, &item)?;
                    items.push(item);
                    Ok(true)
                })?;
                Ok(List::Items(items))
            }
        }
    }

    /// Counts one more item of a list that is written out. A growing vector may hold twice what it uses.
    fn make_room(&self, bytes: &mut u128, item: &Int) -> Result<()> {
        *bytes += 4 * size_of::<Int>() as u128 + u128::from(item.bits() / 8);
        self.calc.meter.budget().require_memory(*bytes, "a list")
    }

    /// Visits the items of a list in order. A comprehension is never written out.
    pub(crate) fn each(
        &mut self,
        source: &Expr,
        visit: &mut dyn FnMut(&mut Self, Int) -> Flow,
    ) -> Flow {
        match source.parts() {
            (Op::Each(variable), [source, body]) => self.each(source, &mut |this, item| {
                // The source's own loops use this slot too, and go on after the body.
                let saved = this.slots.clone();
                this.set(variable.slot, item);
                let flow = this.each(body, visit);
                this.slots = saved;
                flow
            }),
            (Op::When, [condition, body]) => Ok(!self.holds(condition)? || self.each(body, visit)?),
            _ => {
                let list = self.list(source)?;
                let mut cursor = Cursor::new(&list);
                while let Some(item) = cursor
                    .next(&mut self.calc)
                    .map_err(|error| error.at(&source.span))?
                {
                    if !visit(self, item)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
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
                let generated = matches!(source.op, Op::Each(_) | Op::When);
                self.each(source, &mut |this, item| {
                    let saved = generated.then(|| this.slots.clone());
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
    pub(crate) fn leaves(&mut self, result: &Expr) -> Result<Option<Heaps>> {
        if !result.is_list() {
            let size = self.number(result)?;
            return Ok((!size.is_negative()).then(|| Heaps::one(size)));
        }
        let mut leaves: SmallVec<[Group; 2]> = SmallVec::new();
        let list = self.list(result)?;
        let legal = list.runs(&Int::ONE, &mut self.calc, &mut |calc, size, copies| {
            let bytes =
                leaves.len() as u128 * (4 * size_of::<Int>() as u128 + u128::from(size.bits() / 8));
            calc.meter
                .budget()
                .require_memory(bytes, "the list of heaps that one move leaves")?;
            let negative = size.is_negative();
            if size.is_positive() {
                leaves.push(Group {
                    size,
                    copies: copies.clone(),
                });
            }
            Ok(!negative)
        })?;
        Ok(legal.then(|| leaves.into_iter().collect()))
    }
}
