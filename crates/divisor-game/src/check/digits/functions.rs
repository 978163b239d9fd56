//! The functions from numbers to a number.

use super::dfa::Dfa;
use super::set::{Set, Track};
use super::translator::{Piece, Translator, Unknown, Value, untranslatable};
use crate::arith::Int;
use crate::check::declined::{Checked, Declined, require};
use crate::check::linear::LinearTerm;
use crate::rule::{Automaton, Binary, Expr, Function, functions};

/// Some digits at the end of a number, which a function counts.
#[derive(Clone, Copy)]
enum Counted {
    TrailingZeros,
    AllButTheFirst,
}

/// Where an automaton is, when it reads a row of digits and then a different one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    Within,
    Past,
    Failed,
}

/// The state of a formula's automaton, which is not meant to read padding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reading {
    state: usize,
    /// The verdict after the latest symbol that was not 0.
    accepts: bool,
}

impl Translator<'_> {
    pub(super) fn call(&mut self, function: Function, args: &[Expr]) -> Checked<Value> {
        use Function::*;
        if let Some(value) = self.fibonacci_call(function, args)? {
            return Ok(value);
        }
        let values = self.arguments(function, args)?;
        let Some(last) = values.last() else {
            return untranslatable();
        };
        let base = args[0].as_int();
        let is_in_base = base.is_some_and(|base| self.is_base(base));
        match function {
            Abs => {
                let opposite = self.arithmetic(Binary::Sub, &self.plain(0), last)?;
                self.extreme(Binary::Ge, last.clone(), opposite)
            }
            Popcount if self.is_base(&Int::TWO) => self.digit_sum(last),
            Valuation if is_in_base => self.count(Counted::TrailingZeros, last),
            Ilog if is_in_base => self.count(Counted::AllButTheFirst, last),
            IsPower if base.is_some_and(|base| self.zeros_of(base).is_some()) => {
                let powers = self.powers(&args[0])?;
                let holds = self.compare(Binary::Eq, last, &powers)?;
                self.indicator(&holds)
            }
            Popcount | Valuation | Ilog | IsPower | IsPrime | IsSquare | IsFibonacci | Gcd
            | Lcm | Isqrt | OddPart | LeastZeckendorf | Factorial | Comb | PowMod | Phi | Tau
            | Sigma | Omega | BigOmega | Spf | Lpf | PrimePi | Root | FirstFactors => {
                let pieces = self.tabulated(function, self.always(true), &[], &values)?;
                self.merged(pieces)
            }
            Range | Divisors | PrimeFactors | Digits | Primes | Squares | Powers | Fibonacci
            | Submasks | Len | Min | Max | Xor | Sum | Prod | Any | All | Automaton => {
                untranslatable()
            }
        }
    }

    /// The arguments of a call, which must lie in the function's domain.
    pub(super) fn arguments(&mut self, function: Function, args: &[Expr]) -> Checked<Vec<Value>> {
        let mut values = Vec::new();
        for (arg, least) in args.iter().zip(function.domain()) {
            let value = self.number(arg)?;
            if let Some(least) = *least {
                self.needs_at_least(&value, least)?;
            }
            values.push(value);
        }
        Ok(values)
    }

    /// Any function can be evaluated for each case, if its arguments have few values.
    fn tabulated(
        &mut self,
        function: Function,
        when: Set,
        fixed: &[Int],
        rest: &[Value],
    ) -> Checked<Value> {
        let Some((next, rest)) = rest.split_first() else {
            return self.evaluated(when, |calc| functions::call(function, fixed, calc));
        };
        let next = self.restricted(next.clone(), &when)?;
        let mut pieces = Vec::new();
        for Piece { when, term } in self.split_into_constants(&next)? {
            let fixed = [fixed, &[term.constant]].concat();
            pieces.extend(self.tabulated(function, when, &fixed, rest)?);
        }
        Ok(pieces)
    }

    /// The first value where it compares with the second in this way, and the second elsewhere.
    pub(super) fn extreme(&mut self, order: Binary, first: Value, second: Value) -> Checked<Value> {
        let is_first = self.compare(order, &first, &second)?;
        self.choice(&is_first, first, second)
    }

    /// The value that `read` makes of a track that holds a natural number. Its condition need not repeat the track's.
    pub(super) fn read_digits(
        &mut self,
        value: &[Piece],
        read: impl Fn(&mut Self, Track) -> Checked<Value>,
    ) -> Checked<Value> {
        let mut pieces = Vec::new();
        for piece in value {
            let (track, when) = self.natural(&piece.when, &piece.term)?;
            let result = read(self, track)?;
            pieces.extend(self.restricted(result, &when)?);
        }
        self.merged(pieces)
    }

    pub(super) fn digit_sum(&mut self, value: &[Piece]) -> Checked<Value> {
        self.read_digits(value, |this, track| {
            Ok(this.plain(Unknown::DigitSum(track).term()))
        })
    }

    /// A hidden number has a 1 for each digit that is counted, so the count is the sum of its digits.
    fn count(&mut self, counted: Counted, value: &[Piece]) -> Checked<Value> {
        let numeration = self.numeration;
        let step = |&phase: &Phase, symbol: usize| {
            let is_zero = numeration.digit(symbol, 0) == 0;
            match (phase, counted, numeration.digit(symbol, 1), is_zero) {
                (Phase::Within, Counted::TrailingZeros, 1, true)
                | (Phase::Within, Counted::AllButTheFirst, 1, _) => Phase::Within,
                (Phase::Within, _, 0, false)
                | (Phase::Past, Counted::TrailingZeros, 0, _)
                | (Phase::Past, Counted::AllButTheFirst, 0, true) => Phase::Past,
                _ => Phase::Failed,
            }
        };
        let symbols = numeration.symbols(2)?;
        let dfa = Dfa::explore(
            symbols,
            Phase::Within,
            step,
            |&phase| phase == Phase::Past,
            self.meter,
        )?;
        self.read_digits(value, |this, track| {
            let ones = this.fresh();
            this.repunits.push(ones);
            Ok(vec![Piece {
                when: Set::new(numeration, &dfa, &[track, ones], this.meter)?,
                term: Unknown::DigitSum(ones).term(),
            }])
        })
    }

    /// Every natural number, as a count of ones on this track. It can be compared with other counts, and be an exponent.
    pub(super) fn any_count(&mut self, ones: Track) -> Checked<Piece> {
        let step = |&phase: &Phase, digit: usize| match (phase, digit) {
            (Phase::Within, 1) => Phase::Within,
            (Phase::Within | Phase::Past, 0) => Phase::Past,
            _ => Phase::Failed,
        };
        let symbols = self.numeration.symbols(1)?;
        let dfa = Dfa::explore(
            symbols,
            Phase::Within,
            step,
            |&phase| phase != Phase::Failed,
            self.meter,
        )?;
        self.repunits.push(ones);
        Ok(Piece {
            when: Set::new(self.numeration, &dfa, &[ones], self.meter)?,
            term: Unknown::DigitSum(ones).term(),
        })
    }

    /// The number of zeros in `power`, if it is written as a 1 and then at least one zero.
    fn zeros_of(&self, power: &Int) -> Option<u32> {
        let radix = Int::from(self.numeration.radix());
        let power = power.to_usize().filter(|_| self.is_base(&radix))?;
        let zeros = power.checked_ilog(self.numeration.radix())?;
        (zeros > 0 && self.numeration.radix().pow(zeros) == power).then_some(zeros)
    }

    /// All the powers of a power of the base, from 1.
    pub(super) fn powers(&mut self, base: &Expr) -> Checked<Value> {
        let zeros = base.as_int().and_then(|base| self.zeros_of(base));
        let zeros = zeros.ok_or(Declined::Untranslatable)?;
        let step = |&(phase, seen): &(Phase, u32), digit: usize| match (phase, digit) {
            (Phase::Within, 0) => (Phase::Within, (seen + 1) % zeros),
            (Phase::Within, 1) | (Phase::Past, 0) if seen == 0 => (Phase::Past, 0),
            _ => (Phase::Failed, 0),
        };
        let accepts = |&(phase, _): &(Phase, u32)| phase == Phase::Past;
        let symbols = self.numeration.symbols(1)?;
        let dfa = Dfa::explore(symbols, (Phase::Within, 0), step, accepts, self.meter)?;
        let power = self.fresh();
        Ok(vec![Piece {
            when: Set::new(self.numeration, &dfa, &[power], self.meter)?,
            term: power.term(),
        }])
    }

    /// The result that a formula's automaton gives, where `results` has one for each of its states.
    pub(super) fn automaton(&mut self, automaton: Automaton, results: &[Int]) -> Checked<Value> {
        require(
            self.is_base(&automaton.base.into()),
            Declined::Untranslatable,
        )?;
        let mut numbers = Vec::new();
        for number in automaton.numbers {
            let value = self.number(number)?;
            self.needs_at_least(&value, 0)?;
            numbers.push(value);
        }
        let mut distinct = results.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let mut dfas = Vec::new();
        for result in distinct {
            let start = Reading {
                state: 0,
                accepts: results[0] == result,
            };
            let step = |reading: &Reading, symbol: usize| {
                let state = automaton.next(reading.state, symbol);
                let accepts = if symbol == 0 {
                    reading.accepts
                } else {
                    results[state] == result
                };
                Reading { state, accepts }
            };
            let symbols = self.numeration.symbols(numbers.len())?;
            let dfa = Dfa::explore(symbols, start, step, |reading| reading.accepts, self.meter)?;
            dfas.push((LinearTerm::from(result), dfa));
        }
        self.read_together(&dfas, &[], &numbers)
    }

    /// Puts the `rest` of the numbers on tracks, and gives each term where its automaton accepts all the tracks.
    fn read_together(
        &mut self,
        dfas: &[(LinearTerm, Dfa)],
        tracks: &[Track],
        rest: &[Value],
    ) -> Checked<Value> {
        if let Some((next, rest)) = rest.split_first() {
            return self.read_digits(next, |this, track| {
                this.visible.push(track);
                let value = this.read_together(dfas, &[tracks, &[track]].concat(), rest);
                this.visible.pop();
                value
            });
        }
        let piece = |(term, dfa): &(LinearTerm, Dfa)| {
            Ok(Piece {
                when: Set::new(self.numeration, dfa, tracks, self.meter)?,
                term: term.clone(),
            })
        };
        dfas.iter().map(piece).collect()
    }
}
