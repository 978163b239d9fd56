//! What each call and method means in terms of the core's functions.

use super::builder::{Builder, as_condition, constant, require_list, require_number};
use super::names::{Callee, Method};
use super::tree::Slice;
use crate::error::{Error, Result};
use crate::rule::clause::Step;
use crate::rule::expr::{Binary, Expr, Op, Span};
use crate::rule::function::Function;

#[derive(Clone, Copy)]
enum Rounding {
    Down,
    Up,
    TowardsZero,
}

impl Builder {
    /// The parser has checked the number of arguments, and that the callee takes the keyword.
    pub(super) fn call(
        &mut self,
        callee: Callee,
        mut args: Vec<Expr>,
        keyword: Option<Expr>,
        span: &Span,
    ) -> Result<Expr> {
        match callee {
            Callee::Core(Function::Automaton) => self.automaton(args, span),
            Callee::Core(function) => match keyword {
                Some(default) => self.fold_or_default(function, args, default, span),
                None => self.core(function, args, span),
            },
            Callee::Int => self.rounded(Rounding::TowardsZero, args.remove(0), span),
            Callee::Floor => self.rounded(Rounding::Down, args.remove(0), span),
            Callee::Ceil => self.rounded(Rounding::Up, args.remove(0), span),
            Callee::Bool => self.binary(
                Binary::Ne,
                as_condition(args.remove(0)),
                constant(0, span),
                span,
            ),
            Callee::Pow if args.len() == 3 => self.core(Function::PowMod, args, span),
            Callee::Pow => self.node(Op::Binary(Binary::Pow), numbers(args)?, span),
            Callee::DivMod => {
                let args = numbers(args)?;
                let again = vec![self.copy(&args[0])?, self.copy(&args[1])?];
                let quotient = self.node(Op::Binary(Binary::FloorDiv), args, span)?;
                let remainder = self.node(Op::Binary(Binary::Mod), again, span)?;
                self.node(Op::List, vec![quotient, remainder], span)
            }
            Callee::Perm => {
                let chosen = self.copy(&args[1])?;
                let choices = self.core(Function::Comb, args, span)?;
                let orders = self.core(Function::Factorial, vec![chosen], span)?;
                self.binary(Binary::Mul, choices, orders, span)
            }
            Callee::List => require_list(args.remove(0)),
            Callee::Set => self.ordered(Op::Distinct, require_list(args.remove(0))?, span),
            Callee::Reversed => self.reversed(require_list(args.remove(0))?, span),
            Callee::Sorted => self.sorted(require_list(args.remove(0))?, keyword, span),
            Callee::ProperDivisors => {
                let divisors = self.core(Function::Divisors, args, span)?;
                let all_but_the_last = Slice {
                    start: None,
                    stop: Some(constant(-1, span)),
                    step: None,
                };
                self.slice(divisors, all_but_the_last, span)
            }
            Callee::ProperDivisorCount => {
                let count = self.core(Function::Tau, args, span)?;
                self.binary(Binary::Sub, count, constant(1, span), span)
            }
            Callee::DivisorSigma => self.divisor_sigma(numbers(args)?, span),
            Callee::PrimeRange => self.prime_range(numbers(args)?, span),
            Callee::IntegerLog => {
                // SymPy takes the base last, and also says whether the logarithm is exact.
                args.reverse();
                let again = vec![self.copy(&args[0])?, self.copy(&args[1])?];
                let logarithm = self.core(Function::Ilog, args, span)?;
                let is_exact = self.core(Function::IsPower, again, span)?;
                self.node(Op::List, vec![logarithm, is_exact], span)
            }
            Callee::Trailing => {
                let magnitude = self.magnitude(args.remove(0), span)?;
                self.core(
                    Function::Valuation,
                    vec![constant(2, span), magnitude],
                    span,
                )
            }
        }
    }

    pub(super) fn method(
        &mut self,
        method: Method,
        receiver: Expr,
        args: &[Expr],
        span: &Span,
    ) -> Result<Expr> {
        match method {
            Method::BitCount => {
                let magnitude = self.magnitude(receiver, span)?;
                self.core(Function::Popcount, vec![magnitude], span)
            }
            Method::BitLength => {
                // One more bit makes the logarithm equal to the length, and defined for 0 too.
                let magnitude = self.magnitude(receiver, span)?;
                let doubled = self.binary(Binary::Mul, constant(2, span), magnitude, span)?;
                let longer = self.binary(Binary::Add, doubled, constant(1, span), span)?;
                self.core(Function::Ilog, vec![constant(2, span), longer], span)
            }
            Method::Count => self.sum_over(require_list(receiver)?, Binary::Eq, &args[0], span),
        }
    }

    /// Fills in the default arguments, and gathers the several arguments of a fold into its list.
    fn core(&mut self, function: Function, mut args: Vec<Expr>, span: &Span) -> Result<Expr> {
        let op = Op::Call(function);
        if function.takes_list() {
            if args.len() > 1 {
                args = vec![self.node(Op::List, numbers(args)?, span)?];
            }
            if !args[0].is_list() {
                let error = Error::input(format!("`{}` needs a list here", function.name()));
                return Err(error.at(&args[0].span));
            }
            return self.node(op, args, span);
        }
        let mut args = numbers(args)?;
        if matches!(function, Function::Gcd | Function::Lcm) {
            let first = args.remove(0);
            return args.into_iter().try_fold(first, |so_far, next| {
                self.node(op.clone(), vec![so_far, next], span)
            });
        }
        if function == Function::Range && args.len() == 1 {
            args.insert(0, constant(0, span));
        }
        if function == Function::Range && args.len() == 2 {
            args.push(constant(1, span));
        }
        if function == Function::Digits && args.len() == 1 {
            args.push(constant(10, span));
        }
        self.node(op, args, span)
    }

    fn fold_or_default(
        &mut self,
        function: Function,
        mut args: Vec<Expr>,
        default: Expr,
        span: &Span,
    ) -> Result<Expr> {
        if args.len() > 1 {
            return Err(Error::input(
                "`default` can only be used when the argument is a single list",
            )
            .at(&default.span));
        }
        let list = require_list(args.remove(0))?;
        let has_items = as_condition(self.copy(&list)?);
        let folded = self.core(function, vec![list], span)?;
        self.node(
            Op::If,
            vec![has_items, folded, require_number(default)?],
            span,
        )
    }

    fn sorted(&mut self, list: Expr, reverse: Option<Expr>, span: &Span) -> Result<Expr> {
        let ascending = self.ordered(Op::Sorted, list, span)?;
        let Some(reverse) = reverse else {
            return Ok(ascending);
        };
        match reverse.as_int() {
            Some(value) if value.is_zero() => Ok(ascending),
            Some(_) => self.reversed(ascending, span),
            None => Err(Error::input("`reverse` must be True or False").at(&reverse.span)),
        }
    }

    /// Only a quotient can need rounding, since every other number is whole.
    fn rounded(&mut self, rounding: Rounding, number: Expr, span: &Span) -> Result<Expr> {
        let (Op::Binary(Binary::ExactDiv), [dividend, divisor]) = number.parts() else {
            return require_number(number);
        };
        let dividend = self.copy(dividend)?;
        let divisor = self.copy(divisor)?;
        let is_positive = divisor.as_positive().is_some();
        match rounding {
            Rounding::Down => self.binary(Binary::FloorDiv, dividend, divisor, span),
            Rounding::TowardsZero if dividend.is_n() && is_positive => {
                self.binary(Binary::FloorDiv, dividend, divisor, span)
            }
            Rounding::Up if is_positive => {
                let almost_one_more =
                    self.binary(Binary::Sub, divisor.clone(), constant(1, span), span)?;
                let raised = self.binary(Binary::Add, dividend, almost_one_more, span)?;
                self.binary(Binary::FloorDiv, raised, divisor, span)
            }
            Rounding::Up => {
                let negative = self.node(Op::Neg, vec![dividend], span)?;
                let rounded_down = self.binary(Binary::FloorDiv, negative, divisor, span)?;
                self.node(Op::Neg, vec![rounded_down], span)
            }
            Rounding::TowardsZero => {
                let same_sign = if is_positive {
                    dividend
                } else {
                    self.binary(Binary::Mul, dividend, divisor, span)?
                };
                let is_natural = self.binary(Binary::Ge, same_sign, constant(0, span), span)?;
                let down = self.rounded(Rounding::Down, number.clone(), span)?;
                let up = self.rounded(Rounding::Up, number, span)?;
                self.node(Op::If, vec![is_natural, down, up], span)
            }
        }
    }

    /// The absolute value, which the heap is already.
    fn magnitude(&mut self, number: Expr, span: &Span) -> Result<Expr> {
        if number.is_n() {
            Ok(number)
        } else {
            self.core(Function::Abs, vec![number], span)
        }
    }

    /// SymPy's sum of the k-th powers of the divisors, where k is 1 if it is left out.
    fn divisor_sigma(&mut self, mut args: Vec<Expr>, span: &Span) -> Result<Expr> {
        let exponent = args.split_off(1).pop().unwrap_or_else(|| constant(1, span));
        match exponent.as_small() {
            Some(0) => self.core(Function::Tau, args, span),
            Some(1) => self.core(Function::Sigma, args, span),
            _ => {
                let divisors = self.core(Function::Divisors, args, span)?;
                self.sum_over(divisors, Binary::Pow, &exponent, span)
            }
        }
    }

    /// SymPy's primes from a start, which may be left out, and stopping short of an end.
    fn prime_range(&mut self, mut args: Vec<Expr>, span: &Span) -> Result<Expr> {
        let stop = args.remove(args.len() - 1);
        let last = match stop.parts() {
            (Op::Binary(Binary::Add), [n, one]) if n.is_n() && one.as_small() == Some(1) => {
                n.clone()
            }
            _ => {
                let last = self.binary(Binary::Sub, stop, constant(1, span), span)?;
                self.core(Function::Max, vec![last, constant(0, span)], span)?
            }
        };
        let primes = self.core(Function::Primes, vec![last], span)?;
        let drops_some = |start: &Expr| start.as_small().is_none_or(|start| start > 2);
        let Some(start) = args.pop().filter(drops_some) else {
            return Ok(primes);
        };
        let variable = self.fresh_variable(span)?;
        let start = self.inside_loop(&start)?;
        let condition = self.binary(Binary::Ge, variable.expr(), start, span)?;
        self.filtered(primes, variable, vec![condition], span)
    }

    /// The sum of `item op operand` over the items of a list.
    fn sum_over(&mut self, list: Expr, op: Binary, operand: &Expr, span: &Span) -> Result<Expr> {
        let variable = self.fresh_variable(span)?;
        let operand = self.inside_loop(operand)?;
        let term = self.binary(op, variable.expr(), operand, span)?;
        let terms = self.comprehension(term, vec![Step::For(variable, list)], span)?;
        self.core(Function::Sum, vec![terms], span)
    }
}

fn numbers(args: Vec<Expr>) -> Result<Vec<Expr>> {
    args.into_iter().map(require_number).collect()
}
