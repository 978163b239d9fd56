//! The functions that an automaton can follow in Fibonacci digits.

use super::dfa::Dfa;
use super::numeration::Kind;
use super::set::{Set, Track};
use super::translator::{Piece, Translator, Value};
use crate::check::certificate::Numeration;
use crate::check::declined::Checked;
use crate::check::linear::LinearTerm;
use crate::rule::{Binary, Expr, Function, Op};

/// How far an automaton has come in reading a number together with its smallest term.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    BeforeTheTerm,
    AfterTheTerm,
    Failed,
}

/// A radicand that is 5 times the square of `factor * number`.
struct FiveSquares<'e> {
    factor: i64,
    number: &'e Expr,
}

impl Translator<'_> {
    /// The value of a call, if it is one that needs these digits.
    pub(super) fn fibonacci_call(
        &mut self,
        function: Function,
        args: &[Expr],
    ) -> Checked<Option<Value>> {
        let (Numeration::Fibonacci, [argument]) = (self.numeration, args) else {
            return Ok(None);
        };
        if function == Function::IsFibonacci {
            let number = self.number(argument)?;
            let numbers = self.fibonacci_numbers()?;
            let holds = self.compare(Binary::Eq, &number, &numbers)?;
            self.indicator(&holds).map(Some)
        } else if function == Function::LeastZeckendorf {
            let number = self.arguments(function, args)?.concat();
            self.read_digits(&number, Self::smallest_term).map(Some)
        } else if function == Function::Isqrt
            && let Some(radicand) = FiveSquares::of(argument)
        {
            let number = self.number(radicand.number)?;
            self.times_root_of_five(&number, radicand.factor).map(Some)
        } else {
            Ok(None)
        }
    }

    /// All of them, as a list. They are the numbers that are their own smallest term.
    pub(super) fn fibonacci_numbers(&mut self) -> Checked<Value> {
        let track = self.fresh();
        let when = self.is_smallest_term(track, track)?;
        let term = track.term();
        Ok(vec![Piece { when, term }])
    }

    fn smallest_term(&mut self, number: Track) -> Checked<Value> {
        let least = self.fresh();
        let when = self.is_smallest_term(number, least)?;
        let term = least.term();
        Ok(vec![Piece { when, term }])
    }

    /// The only 1 of `least` stands at the last 1 of `number`.
    fn is_smallest_term(&mut self, number: Track, least: Track) -> Checked<Set> {
        let numeration = self.numeration;
        let step = |&phase: &Phase, symbol: usize| match (
            phase,
            numeration.digit(symbol, 0),
            numeration.digit(symbol, 1),
        ) {
            (Phase::BeforeTheTerm, 0, 0) => Phase::BeforeTheTerm,
            (Phase::BeforeTheTerm, 1, 1) | (Phase::AfterTheTerm, _, 0) => Phase::AfterTheTerm,
            _ => Phase::Failed,
        };
        let accepts = |&phase: &Phase| phase == Phase::AfterTheTerm;
        let symbols = numeration.symbols(2)?;
        let dfa = Dfa::explore(symbols, Phase::BeforeTheTerm, step, accepts, self.meter)?;
        Set::new(numeration, &dfa, &[number, least], self.meter)
    }

    /// The floor of √5 y, where y is the size of `factor * number`. It is the floor of 2φy, less y.
    fn times_root_of_five(&mut self, number: &[Piece], factor: i64) -> Checked<Value> {
        let mut pieces = Vec::new();
        for Piece { when, term } in number {
            pieces.push(Piece {
                when: self.such_that(when, term, Kind::Zero)?,
                term: 0.into(),
            });
            for size in [term.times(factor), term.times(-factor)] {
                let golden = self.golden_multiple(when, &size.times(2))?;
                pieces.push(Piece {
                    when: golden.when,
                    term: golden.term.minus(size),
                });
            }
        }
        self.merged(pieces)
    }

    /// The floor of φx, in the part of `when` where x is positive. It is 1 more than x - 1 with a 0 appended.
    fn golden_multiple(&mut self, when: &Set, term: &LinearTerm) -> Checked<Piece> {
        let numeration = self.numeration;
        let (below, when) = self.natural(when, &term.minus(1))?;
        // The state is the digit that the longer number must have next.
        let step = |&expected: &Option<usize>, symbol: usize| {
            (expected? == numeration.digit(symbol, 1)).then_some(numeration.digit(symbol, 0))
        };
        let accepts = |&expected: &Option<usize>| expected == Some(0);
        let dfa = Dfa::explore(numeration.symbols(2)?, Some(0), step, accepts, self.meter)?;
        let longer = self.fresh();
        let is_appended = Set::new(numeration, &dfa, &[below, longer], self.meter)?;
        Ok(Piece {
            when: when.and(&is_appended, self.meter)?,
            term: longer.term().plus(1),
        })
    }
}

impl<'e> FiveSquares<'e> {
    fn of(radicand: &'e Expr) -> Option<Self> {
        let mut constant: i64 = 1;
        let mut others = Vec::new();
        let mut factors = vec![radicand];
        while let Some(factor) = factors.pop() {
            match factor.parts() {
                (Op::Int(value), _) => constant = constant.checked_mul(value.small()?)?,
                (Op::Binary(Binary::Mul), both) => factors.extend(both),
                (Op::Binary(Binary::Pow), [base, exponent]) if exponent.as_small() == Some(2) => {
                    others.extend([base, base]);
                }
                _ => others.push(factor),
            }
        }
        let factor = (constant / 5).checked_isqrt()?;
        let [number, again] = *others.as_slice() else {
            return None;
        };
        let is_five_squares = factor > 0 && 5 * factor * factor == constant && number == again;
        is_five_squares.then_some(Self { factor, number })
    }
}
