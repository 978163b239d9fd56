//! A tree back to text that means the same in the rule language and in Python. It also has the
//! brackets that a reader of C++ needs.

use std::fmt::{self, Display, Formatter};

use super::tree::{ARITHMETIC, COMPARISONS};
use crate::rule::clause::{Clause, Step};
use crate::rule::expr::{Binary, Expr, Op};
use crate::rule::function::{Function, Kind};
use crate::rule::view::View;

// These are the levels at which operators bind, from loose to tight.
const CHOICE: usize = 0;
const OR: usize = 1;
const AND: usize = 2;
const NOT: usize = 3;
const COMPARISON: usize = 4;
const UNARY: usize = COMPARISON + 1 + ARITHMETIC.len();
const POWER: usize = UNARY + 1;
const ATOM: usize = POWER + 1;

/// The operands of a comparison are bracketed below the level of a shift, since C++ applies `&` and
/// `|` after a comparison.
const COMPARED: usize = COMPARISON + 3;

impl Binary {
    /// The symbol, and the level at which it binds.
    fn spelling(self) -> (&'static str, usize) {
        // Python's `/` gives a float. Wherever ours is defined, `//` has the same value.
        let op = if self == Self::ExactDiv {
            Self::FloorDiv
        } else {
            self
        };
        let levels = std::iter::once(COMPARISONS.as_slice()).chain(ARITHMETIC);
        for (operators, level) in levels.zip(COMPARISON..) {
            if let Some((symbol, _)) = operators.iter().find(|(_, known)| *known == op) {
                return (symbol, level);
            }
        }
        ("**", POWER)
    }
}

fn level(expr: &Expr) -> usize {
    match expr.view() {
        View::If { .. } | View::When { .. } => CHOICE,
        View::Or(_) => OR,
        View::And(_) => AND,
        View::Not(inner) if matches!(inner.op, Op::In | Op::SameItems) => COMPARISON,
        View::Not(_) => NOT,
        View::In { .. } | View::SameItems { .. } => COMPARISON,
        View::Binary { op, .. } => op.spelling().1,
        View::Concat { .. } => Binary::Add.spelling().1,
        View::Repeat { .. } => Binary::Mul.spelling().1,
        View::Neg(_) => UNARY,
        View::Int(value) if value.is_negative() => UNARY,
        View::Int(_)
        | View::Var(_)
        | View::Call { .. }
        | View::Fold { .. }
        | View::Automaton(_)
        | View::List(_)
        | View::Index { .. }
        | View::Each { .. }
        | View::Slice { .. }
        | View::Sorted(_)
        | View::Distinct(_) => ATOM,
    }
}

/// An expression in brackets, unless it binds at least as tightly as the level.
struct Operand<'e>(&'e Expr, usize);

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(expr, least_level) = *self;
        if level(expr) < least_level {
            write!(f, "({expr})")
        } else {
            expr.fmt(f)
        }
    }
}

/// An operand that Python needs as a true list: it joins, repeats and compares no range.
struct ListOperand<'e>(&'e Expr, usize);

impl Display for ListOperand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(expr, least_level) = *self;
        if may_be_range(expr) {
            write!(f, "list({expr})")
        } else {
            Operand(expr, least_level).fmt(f)
        }
    }
}

fn may_be_range(expr: &Expr) -> bool {
    if let View::Slice { list, .. } = expr.view() {
        may_be_range(list)
    } else if let View::If {
        then, otherwise, ..
    } = expr.view()
    {
        may_be_range(then) || may_be_range(otherwise)
    } else {
        expr.op == Op::Call(Function::Range)
    }
}

/// A comprehension in round brackets, whose items Python too makes only as they are needed.
struct Generator<'e>(&'e Expr);

impl Display for Generator<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let View::When { condition, body } = self.0.view() {
            return write!(
                f,
                "({} if {} else [])",
                Generator(body),
                Operand(condition, OR)
            );
        }
        let (steps, item) = self.0.comprehension();
        write!(f, "({item}{})", Steps(&steps))
    }
}

struct Steps<'e>(&'e [Step]);

impl Display for Steps<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| match step {
            Step::For(variable, source) if source.is_comprehension() => {
                write!(f, " for {} in {}", variable.name, Generator(source))
            }
            Step::For(variable, source) => {
                write!(f, " for {} in {}", variable.name, Operand(source, OR))
            }
            Step::If(condition) => write!(f, " if {}", Operand(condition, OR)),
        })
    }
}

/// Operands at a level, with a separator between them.
struct Joined<'e>(&'e [Expr], &'static str, usize);

impl Display for Joined<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(items, separator, least_level) = *self;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                f.write_str(separator)?;
            }
            Operand(item, least_level).fmt(f)?;
        }
        Ok(())
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let own = level(self);
        match self.view() {
            View::Int(value) => value.fmt(f),
            View::Var(variable) => f.write_str(&variable.name),
            // A second minus is bracketed, since `--n` is a decrement in C++.
            View::Neg(operand) => write!(f, "-{}", Operand(operand, POWER)),
            View::Not(operand) => negation(f, operand),
            View::Binary { op, left, right } => {
                let (symbol, _) = op.spelling();
                let (left_level, right_level) = match own {
                    POWER => (ATOM, UNARY),
                    COMPARISON => (COMPARED, COMPARED),
                    _ => (own, own + 1),
                };
                write!(
                    f,
                    "{} {symbol} {}",
                    Operand(left, left_level),
                    Operand(right, right_level)
                )
            }
            View::Concat { first, second } => write!(
                f,
                "{} + {}",
                ListOperand(first, own),
                ListOperand(second, own + 1)
            ),
            View::Repeat { list, count } => write!(
                f,
                "{} * {}",
                ListOperand(list, own),
                Operand(count, own + 1)
            ),
            View::SameItems { left, right } => write!(
                f,
                "{} == {}",
                ListOperand(left, COMPARED),
                ListOperand(right, COMPARED)
            ),
            View::And(operands) => Joined(operands, " and ", NOT).fmt(f),
            // `and` binds tighter, but brackets spare the reader from knowing that.
            View::Or(operands) => Joined(operands, " or ", NOT).fmt(f),
            View::If {
                condition,
                then,
                otherwise,
            } => write!(
                f,
                "{} if {} else {otherwise}",
                Operand(then, OR),
                Operand(condition, OR)
            ),
            View::In { item, list } => write!(
                f,
                "{} in {}",
                Operand(item, COMPARED),
                Operand(list, COMPARED)
            ),
            View::Index { list, index } => write!(f, "{}[{index}]", Operand(list, ATOM)),
            View::Slice {
                list,
                start,
                stop,
                step,
            } => {
                let written = |bound: Option<&Expr>| bound.map_or(String::new(), Expr::to_string);
                write!(
                    f,
                    "{}[{}:{}",
                    Operand(list, ATOM),
                    written(start),
                    written(stop)
                )?;
                if step.as_small() != Some(1) {
                    write!(f, ":{step}")?;
                }
                f.write_str("]")
            }
            View::Sorted(list) => write!(f, "sorted({list})"),
            View::Distinct(list) => write!(f, "sorted(set({list}))"),
            View::Call { function, args } => write!(
                f,
                "{}({})",
                function.name(),
                Joined(without_defaults(function, args), ", ", CHOICE)
            ),
            View::Fold { function, list } => fold(f, function, list),
            View::Automaton(automaton) => {
                let numbers = match automaton.numbers {
                    [only] => only,
                    _ => &self.args[0],
                };
                let rest = Joined(&self.args[1..], ", ", CHOICE);
                write!(f, "automaton({numbers}, {rest})")
            }
            View::List(items) => write!(f, "[{}]", Joined(items, ", ", CHOICE)),
            View::Each { .. } => {
                let (steps, item) = self.comprehension();
                write!(f, "[{item}{}]", Steps(&steps))
            }
            // Python allows no condition before the first loop.
            View::When { condition, body } => write!(
                f,
                "{} if {} else []",
                Operand(body, OR),
                Operand(condition, OR)
            ),
        }
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.result, Steps(&self.steps))
    }
}

fn negation(f: &mut Formatter<'_>, operand: &Expr) -> fmt::Result {
    if let View::In { item, list } = operand.view() {
        write!(
            f,
            "{} not in {}",
            Operand(item, COMPARED),
            Operand(list, COMPARED)
        )
    } else if let View::SameItems { left, right } = operand.view() {
        write!(
            f,
            "{} != {}",
            ListOperand(left, COMPARED),
            ListOperand(right, COMPARED)
        )
    } else {
        // In C++, `not` binds as tightly as a sign does.
        write!(f, "not {}", Operand(operand, UNARY))
    }
}

fn fold(f: &mut Formatter<'_>, function: Function, list: &Expr) -> fmt::Result {
    let name = function.name();
    let takes_several = matches!(function, Function::Min | Function::Max | Function::Xor);
    if function.kind() == Kind::TruthFold && list.is_comprehension() {
        write!(f, "{name}{}", Generator(list))
    } else if takes_several && list.op == Op::List && list.args.len() > 1 {
        write!(f, "{name}({})", Joined(&list.args, ", ", CHOICE))
    } else {
        write!(f, "{name}({list})")
    }
}

fn without_defaults(function: Function, mut args: &[Expr]) -> &[Expr] {
    if function == Function::Range && args[2].as_small() == Some(1) {
        args = &args[..2];
        if args[0].as_small() == Some(0) {
            args = &args[1..];
        }
    }
    if function == Function::Digits && args[1].as_small() == Some(10) {
        args = &args[..1];
    }
    args
}
