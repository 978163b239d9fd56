//! A node of the tree with its parts named, for code that treats every kind of node.

use super::automaton::Automaton;
use super::expr::{Binary, Expr, Op, Variable};
use super::function::Function;
use crate::arith::Int;

#[derive(Clone, Copy, Debug)]
pub(crate) enum View<'e> {
    Int(&'e Int),
    Var(&'e Variable),
    Neg(&'e Expr),
    Not(&'e Expr),
    Binary {
        op: Binary,
        left: &'e Expr,
        right: &'e Expr,
    },
    /// The value is that of the first operand that is 0, or else of the last.
    And(&'e [Expr]),
    /// The value is that of the first operand that is not 0, or else of the last.
    Or(&'e [Expr]),
    /// The branches are both numbers or both lists.
    If {
        condition: &'e Expr,
        then: &'e Expr,
        otherwise: &'e Expr,
    },
    In {
        item: &'e Expr,
        list: &'e Expr,
    },
    /// The function takes numbers. Its [`kind`](Function::kind) says what it gives.
    Call {
        function: Function,
        args: &'e [Expr],
    },
    /// The function takes one list.
    Fold {
        function: Function,
        list: &'e Expr,
    },
    Automaton(Automaton<'e>),
    List(&'e [Expr]),
    Index {
        list: &'e Expr,
        index: &'e Expr,
    },
    Concat {
        first: &'e Expr,
        second: &'e Expr,
    },
    Repeat {
        list: &'e Expr,
        count: &'e Expr,
    },
    /// The lists that the body gives for each value of the variable are joined.
    Each {
        variable: &'e Variable,
        source: &'e Expr,
        body: &'e Expr,
    },
    /// This is the body's list if the condition holds, and an empty list if not.
    When {
        condition: &'e Expr,
        body: &'e Expr,
    },
    Slice {
        list: &'e Expr,
        start: Option<&'e Expr>,
        stop: Option<&'e Expr>,
        step: &'e Expr,
    },
    /// The items ascend.
    Sorted(&'e Expr),
    /// The items ascend, and each stands once.
    Distinct(&'e Expr),
    /// This holds if two lists have the same items in the same order.
    SameItems {
        left: &'e Expr,
        right: &'e Expr,
    },
}

impl Expr {
    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        let args = self.args.as_slice();
        match &self.op {
            Op::Int(value) => View::Int(value),

            Op::Var(variable) => View::Var(variable),
            Op::Neg => View::Neg(&args[0]),
            Op::Not => View::Not(&args[0]),
            Op::Binary(op) => View::Binary {
                op: *op,
                left: &args[0],
                right: &args[1],
            },
            Op::And => View::And(args),
            Op::Or => View::Or(args),
            Op::If => View::If {
                condition: &args[0],
                then: &args[1],
                otherwise: &args[2],
            },
            Op::In => View::In {
                item: &args[0],
                list: &args[1],
            },
            Op::Call(Function::Automaton) => View::Automaton(Automaton::of_arguments(args)),
            Op::Call(function) if function.takes_list() => View::Fold {
                function: *function,
                list: &args[0],
            },
            Op::Call(function) => View::Call {
                function: *function,
                args,
            },
            Op::List => View::List(args),
            Op::Index => View::Index {
                list: &args[0],
                index: &args[1],
            },
            Op::Concat => View::Concat {
                first: &args[0],
                second: &args[1],
            },
            Op::Repeat => View::Repeat {
                list: &args[0],
                count: &args[1],
            },
            Op::Each(variable) => View::Each {
                variable,
                source: &args[0],
                body: &args[1],
            },
            Op::When => View::When {
                condition: &args[0],
                body: &args[1],
            },
            Op::Slice(bounds) => View::Slice {
                list: &args[0],
                step: &args[1],
                start: args.get(2).filter(|_| bounds.has_start),
                stop: args.last().filter(|_| bounds.has_stop),
            },
            Op::Sorted => View::Sorted(&args[0]),
            Op::Distinct => View::Distinct(&args[0]),
            Op::SameItems => View::SameItems {
                left: &args[0],
                right: &args[1],
            },
        }
    }
}
