//! A tree back to text that means the same in the rule language and in Python.

use std::fmt::{self, Display, Formatter};

use super::parser::{ARITHMETIC, COMPARISONS};
use crate::rule::expr::{Binary, Expr, Op};
use crate::rule::{Clause, Function, Step};

const CHOICE: usize = 0;
const OR: usize = 1;
const AND: usize = 2;
const NOT: usize = 3;
const COMPARISON: usize = 4;
const UNARY: usize = COMPARISON + 1 + ARITHMETIC.len();
const POWER: usize = UNARY + 1;
const ATOM: usize = POWER + 1;

impl Binary {
    fn spelling(self) -> (&'static str, usize) {
        let levels = std::iter::once(COMPARISONS.as_slice())
            .chain(ARITHMETIC)
            .zip(COMPARISON..);
        let mut all = levels
            .flat_map(|(operators, level)| operators.iter().map(move |operator| (operator, level)));
        all.find(|((_, op), _)| *op == self)
            .map_or(("**", POWER), |((symbol, _), level)| (symbol, level))
    }
}

/// An expression in brackets, unless it binds at least as tightly as the level.
struct Operand<'e>(&'e Expr, usize);

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let level = match self.0.parts() {
            (Op::If, _) => CHOICE,
            (Op::Or, _) => OR,
            (Op::And, _) => AND,
            (Op::Not, [inner]) if inner.op != Op::In => NOT,
            (Op::Not | Op::In, _) => COMPARISON,
            (Op::Binary(op), _) => op.spelling().1,
            (Op::Concat, _) => Binary::Add.spelling().1,
            (Op::Repeat, _) => Binary::Mul.spelling().1,
            (Op::Neg, _) => UNARY,
            (Op::Int(value), _) if value.is_negative() => UNARY,
            _ => ATOM,
        };
        if level < self.1 {
            write!(f, "({})", self.0)
        } else {
            self.0.fmt(f)
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let args = self.args.as_slice();
        match &self.op {
            Op::Int(value) => value.fmt(f),
            Op::Name(name) => f.write_str(name),
            Op::Var(variable) => f.write_str(&variable.name),
            Op::Neg => write!(f, "-{}", Operand(&args[0], UNARY)),
            Op::Not if args[0].op == Op::In => joined(f, &args[0].args, " not in ", COMPARISON + 1),
            Op::Not => write!(f, "not {}", Operand(&args[0], NOT)),
            Op::Binary(op) => binary(f, *op, args),
            Op::Concat => binary(f, Binary::Add, args),
            Op::Repeat => binary(f, Binary::Mul, args),
            Op::And => joined(f, args, " and ", NOT),
            // `and` binds tighter, but brackets spare the reader from knowing that.
            Op::Or => joined(f, args, " or ", NOT),
            Op::If => write!(
                f,
                "{} if {} else {}",
                Operand(&args[1], OR),
                Operand(&args[0], OR),
                args[2]
            ),
            Op::In => joined(f, args, " in ", COMPARISON + 1),
            Op::Index => write!(f, "{}[{}]", Operand(&args[0], ATOM), args[1]),
            Op::Call(function) => {
                write!(f, "{}(", function.name())?;
                joined(f, written_arguments(*function, args), ", ", CHOICE)?;
                f.write_str(")")
            }
            Op::Slice(_) | Op::Sorted | Op::Distinct | Op::SameItems => Ok(()),
            Op::List => {
                f.write_str("[")?;
                joined(f, args, ", ", CHOICE)?;
                f.write_str("]")
            }
            Op::Each(_) | Op::When => {
                let (steps, item) = self.comprehension();
                write!(
                    f,
                    "[{}]",
                    Clause {
                        steps,
                        result: item.clone(),
                        span: 0..0
                    }
                )
            }
        }
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.result.fmt(f)?;
        self.steps.iter().try_for_each(|step| match step {
            Step::For(variable, source) => {
                write!(f, " for {} in {}", variable.name, Operand(source, OR))
            }
            Step::If(condition) => write!(f, " if {}", Operand(condition, OR)),
        })
    }
}

fn binary(f: &mut Formatter<'_>, op: Binary, args: &[Expr]) -> fmt::Result {
    let (symbol, level) = op.spelling();
    let (left, right) = match level {
        POWER => (ATOM, UNARY),
        COMPARISON => (level + 1, level + 1),
        _ => (level, level + 1),
    };
    write!(
        f,
        "{} {symbol} {}",
        Operand(&args[0], left),
        Operand(&args[1], right)
    )
}

fn joined(f: &mut Formatter<'_>, items: &[Expr], separator: &str, level: usize) -> fmt::Result {
    let separators = std::iter::once("").chain(std::iter::repeat(separator));
    items
        .iter()
        .zip(separators)
        .try_for_each(|(item, separator)| write!(f, "{separator}{}", Operand(item, level)))
}

fn written_arguments(function: Function, args: &[Expr]) -> &[Expr] {
    match (function, args) {
        (Function::Range, [start, _, step]) if step.as_small() == Some(1) => {
            &args[usize::from(start.as_small() == Some(0))..2]
        }
        (Function::Digits, [_, base]) if base.as_small() == Some(10) => &args[..1],
        (Function::Min | Function::Max | Function::Xor, [list])
            if list.op == Op::List && list.args.len() > 1 =>
        {
            &list.args
        }
        _ => args,
    }
}
