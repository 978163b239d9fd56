//! Expressions as closures on machine integers. Each has Python's meaning, or declines.

use smallvec::SmallVec;

use super::frame::Frame;
use super::nest::Nest;
use crate::arith::{Int, gcd};
use crate::rule::automaton::Automaton;
use crate::rule::expr::{Binary, Expr, Op};
use crate::rule::function::Function;
use crate::rule::view::View;

type Closure = Box<dyn Fn(&mut Frame) -> Option<i64> + Send + Sync>;

/// Constants and variables are most of a tree, and reading them takes no call.
pub(super) enum Compiled {
    Constant(i64),
    Variable(usize),
    Closure(Closure),
}

fn closure(body: impl Fn(&mut Frame) -> Option<i64> + Send + Sync + 'static) -> Compiled {
    Compiled::Closure(Box::new(body))
}

impl Compiled {
    #[inline(always)]
    pub(super) fn value(&self, frame: &mut Frame) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Variable(slot) => Some(frame.get(*slot)),
            Self::Closure(closure) => closure(frame),
        }
    }

    pub(super) fn new(expr: &Expr) -> Self {
        Self::natively(expr).unwrap_or_else(|| {
            let expr = expr.clone();
            closure(move |frame| frame.plainly(&expr, |plain| plain.number(&expr))?.small())
        })
    }

    fn natively(expr: &Expr) -> Option<Self> {
        match expr.view() {
            View::Int(value) => value.small().map(Self::Constant),
            View::Var(variable) => Some(Self::Variable(variable.slot)),
            View::Neg(operand) => Some(unary(operand, i64::checked_neg)),
            View::Not(operand) => Some(unary(operand, |a| Some((a == 0).into()))),
            View::Binary { op, left, right } => Some(operator(op, [left, right])),
            View::And(operands) => Some(first_that(operands, |value| value == 0)),
            View::Or(operands) => Some(first_that(operands, |value| value != 0)),
            View::If {
                condition,
                then,
                otherwise,
            } => {
                let [condition, then, otherwise] = [condition, then, otherwise].map(Self::new);
                Some(closure(move |frame| match condition.value(frame)? {
                    0 => otherwise.value(frame),
                    _ => then.value(frame),
                }))
            }
            View::Index { list, index } => {
                let items = literal(list)?;
                Some(unary(index, move |index| {
                    items.get(usize::try_from(index).ok()?).copied()
                }))
            }
            View::In { item, list } => {
                let mut items = literal(list)?;
                items.sort_unstable();
                Some(unary(item, move |item| {
                    Some(items.binary_search(&item).is_ok().into())
                }))
            }
            View::Call { function, args } => call(function, args),
            View::Fold { function, list } => fold(function, list),
            View::Automaton(automaton) => Some(reader(automaton)),
            View::SameItems { .. }
            | View::List(_)
            | View::Concat { .. }
            | View::Repeat { .. }
            | View::Each { .. }
            | View::When { .. }
            | View::Slice { .. }
            | View::Sorted(_)
            | View::Distinct(_) => None,
        }
    }
}

pub(super) fn literal(list: &Expr) -> Option<Vec<i64>> {
    let items = list.is_literal_list().then_some(&list.args)?;
    items.iter().map(Expr::as_small).collect()
}

fn unary(operand: &Expr, apply: impl Fn(i64) -> Option<i64> + Send + Sync + 'static) -> Compiled {
    let operand = Compiled::new(operand);
    closure(move |frame| apply(operand.value(frame)?))
}

fn binary(
    left: &Expr,
    right: &Expr,
    apply: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static,
) -> Compiled {
    let left = Compiled::new(left);
    let right = Compiled::new(right);
    closure(move |frame| apply(left.value(frame)?, right.value(frame)?))
}

/// The two sides of an operator, in some compiled form.
pub(super) trait Operands {
    type Combined;

    fn combine(
        self,
        apply: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static,
    ) -> Self::Combined;
}

impl Operands for [&Expr; 2] {
    type Combined = Compiled;

    fn combine(self, apply: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static) -> Compiled {
        binary(self[0], self[1], apply)
    }
}

pub(super) fn operator<O: Operands>(op: Binary, operands: O) -> O::Combined {
    match op {
        Binary::Add => operands.combine(i64::checked_add),
        Binary::Sub => operands.combine(i64::checked_sub),
        Binary::Mul => operands.combine(i64::checked_mul),
        // For a positive divisor, Euclid's division is Python's.
        Binary::FloorDiv => operands.combine(|a, b| (b > 0).then(|| a.div_euclid(b))),
        Binary::Mod => operands.combine(|a, b| (b > 0).then(|| a.rem_euclid(b))),
        Binary::ExactDiv => operands.combine(|a, b| (b > 0 && a % b == 0).then(|| a / b)),
        Binary::Pow => operands.combine(|a, b| a.checked_pow(b.try_into().ok()?)),
        Binary::BitAnd => operands.combine(|a, b| Some(a & b)),
        Binary::BitOr => operands.combine(|a, b| Some(a | b)),
        Binary::Shl => operands.combine(|a, b| {
            let unit = (0..63).contains(&b).then(|| 1 << b)?;
            a.checked_mul(unit)
        }),
        Binary::Shr => operands.combine(|a, b| (b >= 0).then(|| a >> b.min(63))),
        Binary::Eq => operands.combine(|a, b| Some((a == b).into())),
        Binary::Ne => operands.combine(|a, b| Some((a != b).into())),
        Binary::Lt => operands.combine(|a, b| Some((a < b).into())),
        Binary::Le => operands.combine(|a, b| Some((a <= b).into())),
        Binary::Gt => operands.combine(|a, b| Some((a > b).into())),
        Binary::Ge => operands.combine(|a, b| Some((a >= b).into())),
    }
}

/// The value of the first operand that decides, or else of the last.
fn first_that(
    operands: &[Expr],
    decides: impl Fn(i64) -> bool + Send + Sync + 'static,
) -> Compiled {
    let operands: Vec<Compiled> = operands.iter().map(Compiled::new).collect();
    closure(move |frame| {
        let mut value = 0;
        for operand in &operands {
            value = operand.value(frame)?;
            if decides(value) {
                break;
            }
        }
        Some(value)
    })
}

/// Only the functions that cost little beside the plain evaluator's own overhead are here.
fn call(function: Function, args: &[Expr]) -> Option<Compiled> {
    let first = &args[0];
    if function == Function::Abs {
        Some(unary(first, i64::checked_abs))
    } else if function == Function::Popcount {
        Some(unary(first, |a| (a >= 0).then(|| a.count_ones().into())))
    } else if function == Function::Isqrt {
        Some(unary(first, i64::checked_isqrt))
    } else if function == Function::Ilog {
        Some(binary(first, &args[1], |base, a| {
            a.checked_ilog(base).map(i64::from)
        }))
    } else if function == Function::Gcd {
        Some(binary(first, &args[1], |a, b| {
            Int::from(gcd(a.unsigned_abs(), b.unsigned_abs())).small()
        }))
    } else {
        None
    }
}

fn reader(automaton: Automaton) -> Compiled {
    let numbers: Vec<Compiled> = automaton.numbers.iter().map(Compiled::new).collect();
    let automaton = automaton.compiled();
    closure(move |frame| {
        let mut values = SmallVec::<[u64; 4]>::new();
        for number in &numbers {
            values.push(number.value(frame)?.try_into().ok()?);
        }
        let reading = automaton.read(&mut values);
        frame.tick(reading.work)?;
        Some(reading.state as i64)
    })
}

fn fold(function: Function, list: &Expr) -> Option<Compiled> {
    if function == Function::Min {
        folded(list, None, |a, b| Some(a.min(b)))
    } else if function == Function::Max {
        folded(list, None, |a, b| Some(a.max(b)))
    } else if function == Function::Xor {
        folded(list, Some(0), |a, b| Some(a ^ b))
    } else if function == Function::Sum {
        folded(list, Some(0), i64::checked_add)
    } else {
        None
    }
}

/// `of_nothing` is the value of an empty list, if that has one.
fn folded(
    list: &Expr,
    of_nothing: Option<i64>,
    combine: impl Fn(i64, i64) -> Option<i64> + Copy + Send + Sync + 'static,
) -> Option<Compiled> {
    if let (Op::List, [left, right]) = list.parts() {
        return Some(binary(left, right, combine));
    }
    let (steps, items) = if list.is_comprehension() {
        let (steps, item) = list.comprehension();
        (steps, std::slice::from_ref(item))
    } else if list.op == Op::List {
        (Vec::new(), list.args.as_slice())
    } else {
        return None;
    };
    let nest = Nest::new(&steps, items.iter().map(Expr::size).sum());
    let items: Vec<Compiled> = items.iter().map(Compiled::new).collect();
    Some(closure(move |frame| {
        let mut so_far = of_nothing;
        nest.walk(frame, &mut |frame| {
            for item in &items {
                let value = item.value(frame)?;
                so_far = Some(so_far.map_or(Some(value), |so_far| combine(so_far, value))?);
            }
            Some(true)
        })?;
        so_far
    }))
}
