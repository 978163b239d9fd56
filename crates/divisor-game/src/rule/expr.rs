//! The tree of an expression. Every node is an operator with a list of arguments, so walking it needs no cases.

use std::ops::{Add, Mul, Range, Rem, Sub};
use std::sync::Arc;

use super::function::Function;
use crate::arith::Int;

pub(crate) type Span = Range<usize>;

/// The slot of the heap, n. Further names of a header, and then each enclosing `for`, take the next ones.
pub(crate) const HEAP_SLOT: usize = 0;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) op: Op,
    pub(crate) args: Vec<Expr>,
    pub(crate) span: Span,
    /// Bit s is set if the variable in slot s occurs free.
    variables: u64,
    depth: u32,
    size: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    Int(Int),

    Var(Variable),
    Neg,
    Not,
    Binary(Binary),
    And,
    Or,
    /// Condition, value if it holds, value if not.
    If,
    /// Number, list.
    In,
    Call(Function),
    List,
    /// List, index.
    Index,
    Concat,
    /// List, count.
    Repeat,
    /// Source, body: the body's lists joined, for each value of the variable.
    Each(Variable),
    /// Condition, body: the body's list, or an empty one.
    When,
    /// List, step, and then those of the start and the stop that are given.
    Slice(Bounds),
    Sorted,
    Distinct,
    SameItems,
}

/// Which ends of a slice are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(super) has_start: bool,
    pub(super) has_stop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Sub,
    Mul,
    FloorDiv,
    ExactDiv,
    Mod,
    Pow,
    BitAnd,
    BitOr,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Binary {
    /// The comparison that holds exactly when this one does not; `None` for arithmetic.
    pub(crate) fn negated(self) -> Option<Self> {
        match self {
            Self::Eq => Some(Self::Ne),
            Self::Ne => Some(Self::Eq),
            Self::Lt => Some(Self::Ge),
            Self::Ge => Some(Self::Lt),
            Self::Gt => Some(Self::Le),
            Self::Le => Some(Self::Gt),
            Self::Add
            | Self::Sub
            | Self::Mul
            | Self::FloorDiv
            | Self::ExactDiv
            | Self::Mod
            | Self::Pow
            | Self::BitAnd
            | Self::BitOr
            | Self::Shl
            | Self::Shr => None,
        }
    }

    pub(crate) fn is_comparison(self) -> bool {
        self.negated().is_some()
    }
}

/// Two variables are equal if they have the same slot. The name is only for printing.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) slot: usize,
    pub(crate) name: Arc<str>,
}

impl Variable {
    pub(crate) fn new(slot: usize, name: &str) -> Self {
        Self {
            slot,
            name: name.into(),
        }
    }

    pub(crate) fn expr(&self) -> Expr {
        Expr::node(Op::Var(self.clone()), [])
    }
}

impl PartialEq for Variable {
    fn eq(&self, other: &Self) -> bool {
        self.slot == other.slot
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.op == other.op && self.args == other.args
    }
}

impl Expr {
    pub(crate) fn new(op: Op, args: Vec<Self>, span: Span) -> Self {
        let mut variables = args.iter().fold(0, |all, arg| all | arg.variables);
        if let Op::Var(variable) = &op {
            variables = 1 << variable.slot;
        } else if let (Op::Each(variable), [source, body]) = (&op, args.as_slice()) {
            variables = source.variables | (body.variables & !(1 << variable.slot));
        }
        let depth = 1 + args.iter().map(|arg| arg.depth).max().unwrap_or(0);
        let size = args
            .iter()
            .fold(1u32, |size, arg| size.saturating_add(arg.size));
        Self {
            op,
            args,
            span,
            variables,
            depth,
            size,
        }
    }

    /// A node that the program made, with no place in any text.
    pub(crate) fn node(op: Op, args: impl IntoIterator<Item = Self>) -> Self {
        Self::new(op, args.into_iter().collect(), 0..0)
    }

    pub(crate) fn int(value: impl Into<Int>) -> Self {
        Self::node(Op::Int(value.into()), [])
    }

    pub(crate) fn n() -> Self {
        Variable::new(HEAP_SLOT, "n").expr()
    }

    pub(crate) fn call(function: Function, args: impl IntoIterator<Item = Self>) -> Self {
        Self::node(Op::Call(function), args)
    }

    pub(crate) fn list<T: Into<Int>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::node(Op::List, items.into_iter().map(Self::int))
    }

    pub(crate) fn item(self, index: Self) -> Self {
        Self::node(Op::Index, [self, index])
    }

    /// `min`, `max` or `xor` of at least one value.
    pub(crate) fn fold(function: Function, mut values: Vec<Self>) -> Self {
        if values.len() == 1 {
            values.swap_remove(0)
        } else {
            Self::call(function, [Self::node(Op::List, values)])
        }
    }

    pub(crate) fn binary(self, op: Binary, other: impl Into<Self>) -> Self {
        Self::node(Op::Binary(op), [self, other.into()])
    }

    /// Floor division, which leaves a divisor of 1 out.
    pub(crate) fn over(self, divisor: i64) -> Self {
        if divisor == 1 {
            self
        } else {
            self.binary(Binary::FloorDiv, divisor)
        }
    }

    /// The product with a constant, which leaves a factor of 1 out.
    pub(crate) fn times(self, factor: i64) -> Self {
        if factor == 1 {
            self
        } else {
            Self::int(factor) * self
        }
    }

    /// The sum with a constant, written as a person would.
    pub(crate) fn plus(self, constant: i64) -> Self {
        match (self.as_int(), constant) {
            (Some(value), _) => Self::int(value + &constant.into()),
            (_, 0) => self,
            (_, 1..) => self + constant,
            _ => self - Self::int(constant.unsigned_abs()),
        }
    }

    pub(crate) fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(Op::And, conditions, 1)
    }

    pub(crate) fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(Op::Or, conditions, 0)
    }

    fn connect(op: Op, conditions: impl IntoIterator<Item = Self>, neutral: i64) -> Self {
        let flatten = |condition: Self| {
            if condition.op == op {
                condition.args
            } else {
                vec![condition]
            }
        };
        let mut args: Vec<Self> = conditions.into_iter().flat_map(flatten).collect();
        args.retain(|condition| condition.as_small() != Some(neutral));
        match args.len() {
            0 => Self::int(neutral),
            1 => args.swap_remove(0),
            _ => Self::node(op, args),
        }
    }

    pub(crate) fn choose(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::node(Op::If, [condition, then, otherwise])
    }

    /// A condition that holds exactly when this one does not.
    pub(crate) fn negated(mut self) -> Self {
        if let Op::Binary(op) = self.op
            && let Some(opposite) = op.negated()
        {
            Self::node(Op::Binary(opposite), self.args)
        } else if let Some(value) = self.as_int() {
            Self::int(value.is_zero())
        } else if self.op == Op::Not {
            self.args.swap_remove(0)
        } else {
            Self::node(Op::Not, [self])
        }
    }

    pub(crate) fn parts(&self) -> (&Op, &[Self]) {
        (&self.op, &self.args)
    }

    pub(crate) fn as_int(&self) -> Option<&Int> {
        if let Op::Int(value) = &self.op {
            Some(value)
        } else {
            None
        }
    }

    pub(crate) fn as_small(&self) -> Option<i64> {
        self.as_int()?.small()
    }

    pub(crate) fn as_positive(&self) -> Option<u64> {
        self.as_small()
            .filter(|&value| value > 0)
            .map(i64::unsigned_abs)
    }

    pub(crate) fn is_variable(&self, slot: usize) -> bool {
        matches!(&self.op, Op::Var(variable) if variable.slot == slot)
    }

    pub(crate) fn is_n(&self) -> bool {
        self.is_variable(HEAP_SLOT)
    }

    pub(crate) fn uses(&self, slot: usize) -> bool {
        self.variables >> slot & 1 == 1
    }

    /// The slots of the variables that occur free, ascending.
    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> {
        let end = (u64::BITS - self.variables.leading_zeros()) as usize;
        (0..end).filter(|slot| self.uses(*slot))
    }

    /// A list that cannot hold two heaps becomes a number, so that such a rule is known never to split.
    pub(super) fn into_number_if_single(mut self) -> Self {
        while self.op == Op::Repeat && self.args[1].as_small() == Some(1) {
            self = self.args.swap_remove(0);
        }
        if self.op == Op::List && self.args.len() <= 1 {
            let nothing = Self::new(Op::Int(Int::ZERO), Vec::new(), self.span.clone());
            return self.args.pop().unwrap_or(nothing);
        }
        self
    }

    /// Whether no variable but this one occurs.
    pub(crate) fn uses_only(&self, slot: usize) -> bool {
        self.variables & !(1 << slot) == 0
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.variables == 0
    }

    pub(crate) fn is_list(&self) -> bool {
        match &self.op {
            Op::List
            | Op::Concat
            | Op::Repeat
            | Op::Each(_)
            | Op::When
            | Op::Slice(_)
            | Op::Sorted
            | Op::Distinct => true,
            Op::Call(function) => function.returns_list(),
            Op::If => self.args[1].is_list(),
            Op::Int(_)
            | Op::Var(_)
            | Op::Neg
            | Op::Not
            | Op::Binary(_)
            | Op::And
            | Op::Or
            | Op::In
            | Op::Index
            | Op::SameItems => false,
        }
    }

    pub(crate) fn is_comprehension(&self) -> bool {
        matches!(self.op, Op::Each(_) | Op::When)
    }

    /// Whether a sieve makes it faster to evaluate.
    pub(crate) fn uses_primes(&self) -> bool {
        matches!(self.op, Op::Call(function) if function.uses_primes())
            || self.args.iter().any(Self::uses_primes)
    }

    /// Whether it is a list of plain numbers. O(1).
    pub(crate) fn is_literal_list(&self) -> bool {
        self.op == Op::List && self.is_constant() && self.depth <= 2
    }

    pub(crate) fn depth(&self) -> u32 {
        self.depth
    }

    /// The number of nodes.
    pub(crate) fn size(&self) -> u32 {
        self.size
    }

    pub(crate) fn visit<'e>(&'e self, visitor: &mut impl FnMut(&'e Self)) {
        visitor(self);
        self.args.iter().for_each(|arg| arg.visit(visitor));
    }

    /// A copy with each outermost node that `replacement` answers for replaced. The base and the steps
    /// of an automaton are no numbers of the formula, and stay as they are.
    pub(crate) fn rewritten(&self, replacement: &impl Fn(&Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| {
            if self.op == Op::Call(Function::Automaton) {
                let mut args = self.args.clone();
                let numbers = args[0]
                    .args
                    .iter()
                    .map(|number| number.rewritten(replacement));
                args[0] = Self::new(Op::List, numbers.collect(), args[0].span.clone());
                return Self::new(self.op.clone(), args, self.span.clone());
            }
            let args = self
                .args
                .iter()
                .map(|arg| arg.rewritten(replacement))
                .collect();
            Self::new(self.op.clone(), args, self.span.clone())
        })
    }

    /// A copy with these values in place of the variables in the first slots. The result is `None` if a
    /// comprehension in here would take one of the values' variables for its own.
    pub(crate) fn at_values(&self, values: &[Self]) -> Option<Self> {
        let mut clashes = false;
        self.visit(&mut |node| {
            if let Op::Each(variable) = &node.op {
                clashes |= values.iter().any(|value| value.uses(variable.slot));
            }
        });
        (!clashes).then(|| self.at(values))
    }

    /// The same, where no comprehension in here binds a variable that the values use.
    pub(crate) fn at(&self, values: &[Self]) -> Self {
        let value_of = |node: &Self| match &node.op {
            Op::Var(variable) => values.get(variable.slot).cloned(),
            _ => None,
        };
        self.rewritten(&value_of)
    }

    /// A copy whose nodes have no place in any text.
    pub(crate) fn without_places(&self) -> Self {
        Self::node(self.op.clone(), self.args.iter().map(Self::without_places))
    }

    /// `value` must not use a variable that a comprehension in here binds.
    pub(crate) fn substituted(&self, slot: usize, value: &Self) -> Self {
        self.rewritten(&|node| {
            if node.uses(slot) {
                node.is_variable(slot).then(|| value.clone())
            } else {
                Some(node.clone())
            }
        })
    }
}

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        Self::int(value)
    }
}

macro_rules! building_operator {
    ($($trait:ident $method:ident $op:ident),*) => {$(
        impl<T: Into<Expr>> $trait<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.binary(Binary::$op, other)
            }
        }
    )*};
}

building_operator!(Add add Add, Sub sub Sub, Mul mul Mul, Rem rem Mod);
