//! The operators on numbers.

use super::dfa::Dfa;
use super::numeration::Kind;
use super::set::{Set, Track};
use super::translator::{
    Piece, Translator, Unknown, Value, has_only_constants, is_plainly_natural, unknowns_of,
    untranslatable,
};
use crate::arith::{Calculator, Int, Sieve};
use crate::check::certificate::Numeration;
use crate::check::declined::{Checked, Declined, Stop, require};
use crate::check::linear::LinearTerm;
use crate::error::{ErrorKind, Result};
use crate::rule::{Binary, Expr, Op, functions};

/// Up to this modulus, a residue has one piece for each of its values.
const MAX_LISTED_MODULUS: u32 = 64;

/// An operator that works on each binary digit by itself.
#[derive(Clone, Copy)]
pub(super) enum Bitwise {
    And,
    Or,
    Xor,
}

impl Bitwise {
    fn on_bits(self, first: bool, second: bool) -> bool {
        match self {
            Self::And => first & second,
            Self::Or => first | second,
            Self::Xor => first ^ second,
        }
    }

    fn on_numbers(self, first: &Int, second: &Int) -> Int {
        match self {
            Self::And => first & second,
            Self::Or => first | second,
            Self::Xor => first ^ second,
        }
    }
}

/// An integer in two's complement. If it is negative, the track has its bits inverted, which make -1 - x.
struct Signed {
    when: Set,
    track: Track,
    is_negative: bool,
}

impl Translator<'_> {
    pub(super) fn binary(&mut self, op: Binary, left: &Expr, right: &Expr) -> Checked<Value> {
        if op == Binary::Mod
            && let Some(modulus) = listed_modulus(right)
        {
            return self.residue(left, modulus);
        }
        let keeps_low_bits = op == Binary::Mod && is_power_of_two(right) && self.is_base(&Int::TWO);
        let left = self.number(left)?;
        let right = self.number(right)?;
        if keeps_low_bits {
            let mask = self.arithmetic(Binary::Sub, &right, &self.plain(1))?;
            return self.bitwise(Bitwise::And, &left, &mask);
        }
        self.arithmetic(op, &left, &right)
    }

    /// A product or a quotient of counts may have no translation, and its residue still have one.
    fn residue(&mut self, expr: &Expr, modulus: u32) -> Checked<Value> {
        let value = match (self.number(expr), expr.parts()) {
            (Err(Stop::Declined(Declined::Untranslatable)), (&Op::Binary(op), [left, right])) => {
                if matches!(op, Binary::Add | Binary::Sub | Binary::Mul) {
                    let left = self.residue(left, modulus)?;
                    let right = self.residue(right, modulus)?;
                    self.arithmetic(op, &left, &right)?
                } else if op == Binary::FloorDiv
                    && let Some(divisor) = listed_modulus(right)
                    && divisor * modulus <= MAX_LISTED_MODULUS
                {
                    let left = self.residue(left, divisor * modulus)?;
                    self.arithmetic(op, &left, &self.plain(divisor))?
                } else {
                    return untranslatable();
                }
            }
            (value, _) => value?,
        };
        self.arithmetic(Binary::Mod, &value, &self.plain(modulus))
    }

    /// The operator is not a comparison.
    pub(super) fn arithmetic(
        &mut self,
        op: Binary,
        left: &[Piece],
        right: &[Piece],
    ) -> Checked<Value> {
        if has_only_constants(left) && has_only_constants(right) {
            return self.pairwise(left, right, |this, when, first, second| {
                this.evaluated(when, |calc| {
                    functions::binary(op, &first.constant, &second.constant, calc)
                })
            });
        }
        match op {
            Binary::Add | Binary::Sub => {
                let sign = if op == Binary::Add { 1 } else { -1 };
                self.pairwise(left, right, |_, when, first, second| {
                    let term = first.plus(second.times(sign));
                    Ok(vec![Piece { when, term }])
                })
            }
            Binary::Mul => self.product(left, right),
            Binary::FloorDiv | Binary::Mod | Binary::ExactDiv => {
                let divisors = self.split_into_constants(right)?;
                self.pairwise(left, &divisors, |this, when, term, divisor| {
                    this.divided(op, &when, term, &divisor.constant)
                })
            }
            Binary::Pow => self.power(left, right),
            Binary::Shl | Binary::Shr => {
                let unit = self.arithmetic(Binary::Pow, &self.plain(2), right)?;
                let op = if op == Binary::Shl {
                    Binary::Mul
                } else {
                    Binary::FloorDiv
                };
                self.arithmetic(op, left, &unit)
            }
            Binary::BitAnd => self.bitwise(Bitwise::And, left, right),
            Binary::BitOr => self.bitwise(Bitwise::Or, left, right),
            Binary::Eq | Binary::Ne | Binary::Lt | Binary::Le | Binary::Gt | Binary::Ge => {
                untranslatable()
            }
        }
    }

    /// The constant that the evaluator computes, as a piece.
    pub(super) fn evaluated(
        &mut self,
        when: Set,
        compute: impl FnOnce(&mut Calculator) -> Result<Int>,
    ) -> Checked<Value> {
        match compute(&mut Calculator::new(Sieve::none(), self.meter)) {
            Ok(constant) => {
                require(
                    constant.bits() <= Expr::MOST_CONSTANT_BITS,
                    Declined::TooLarge,
                )?;
                let term = constant.into();
                Ok(vec![Piece { when, term }])
            }
            Err(error) if error.kind() == ErrorKind::Input => {
                self.fails_on(&when)?;
                Ok(Vec::new())
            }
            Err(error) => Err(error.into()),
        }
    }

    /// One factor must have few values.
    fn product(&mut self, left: &[Piece], right: &[Piece]) -> Checked<Value> {
        let (first, second) = if has_only_constants(right) {
            (right, left)
        } else {
            (left, right)
        };
        let (factors, other) = match self.split_into_constants(first) {
            Err(Stop::Declined(Declined::Untranslatable)) => {
                (self.split_into_constants(second)?, first)
            }
            factors => (factors?, second),
        };
        self.pairwise(&factors, other, |_, when, factor, other| {
            let term = other.times(factor.constant.clone());
            require(term.bits() <= Expr::MOST_CONSTANT_BITS, Declined::TooLarge)?;
            Ok(vec![Piece { when, term }])
        })
    }

    /// The quotient, the exact quotient or the remainder.
    fn divided(
        &mut self,
        op: Binary,
        when: &Set,
        term: &LinearTerm,
        divisor: &Int,
    ) -> Checked<Value> {
        if divisor.is_zero() {
            self.fails_on(when)?;
            return Ok(Vec::new());
        }
        if divisor.is_negative() {
            let pieces = self.divided(op, when, &term.times(-1), &-divisor)?;
            let sign = if op == Binary::Mod { -1 } else { 1 };
            return self.arithmetic(Binary::Mul, &pieces, &self.plain(sign));
        }
        let modulus = divisor
            .to_u64()
            .and_then(|divisor| u32::try_from(divisor).ok());
        let modulus = modulus.ok_or(Declined::TooLarge)?;
        let mut pieces = Vec::new();
        if op == Binary::Mod && modulus <= MAX_LISTED_MODULUS {
            for residue in 0..modulus {
                pieces.push(Piece {
                    when: self.such_that(when, &term.minus(residue), Kind::MultipleOf(modulus))?,
                    term: residue.into(),
                });
            }
            return Ok(pieces);
        }
        if op == Binary::ExactDiv {
            let exact = self.such_that(when, term, Kind::MultipleOf(modulus))?;
            let inexact = when.and_not(&exact, self.meter)?;
            self.fails_on(&inexact)?;
        }
        let size = self.fresh().term();
        let mut quotients = vec![size.clone()];
        if !is_plainly_natural(term) {
            quotients.push(size.times(-1).minus(1));
        }
        for quotient in quotients {
            let remainder = term.minus(quotient.times(modulus));
            let room = remainder.times(-1).plus(modulus - 1);
            let fits = self.such_that(when, &remainder, Kind::NonNegative)?;
            pieces.push(Piece {
                when: self.such_that(&fits, &room, Kind::NonNegative)?,
                term: if op == Binary::Mod {
                    remainder
                } else {
                    quotient
                },
            });
        }
        Ok(pieces)
    }

    fn power(&mut self, left: &[Piece], right: &[Piece]) -> Checked<Value> {
        let bases = self.split_into_constants(left)?;
        self.needs_at_least(right, 0)?;
        self.pairwise(&bases, right, |this, when, base, exponent| {
            let base = &base.constant;
            if let Some(power) = this.power_of_count(&when, base, exponent)? {
                return Ok(power);
            }
            let term = exponent.clone();
            let exponents = this.split_into_constants(&[Piece { when, term }])?;
            this.arithmetic(Binary::Pow, &this.plain(base.clone()), &exponents)
        })
    }

    /// If h is written with k ones, then the k-th power of the base is (base - 1) h + 1.
    fn power_of_count(
        &mut self,
        when: &Set,
        base: &Int,
        exponent: &LinearTerm,
    ) -> Checked<Option<Value>> {
        let Some(count @ Unknown::DigitSum(ones)) = unknowns_of(exponent).next() else {
            return Ok(None);
        };
        let offset = exponent.minus(count.term());
        let Some(offset) = offset.as_constant() else {
            return Ok(None);
        };
        if !self.is_base(base) || !self.repunits.contains(&ones) {
            return Ok(None);
        }
        let power = Piece {
            when: when.clone(),
            term: ones.term().times(base - 1).plus(1),
        };
        let unit = self.arithmetic(
            Binary::Pow,
            &self.plain(base.clone()),
            &self.plain(offset.abs()),
        )?;
        let op = if offset.is_negative() {
            Binary::FloorDiv
        } else {
            Binary::Mul
        };
        self.arithmetic(op, &[power], &unit).map(Some)
    }

    pub(super) fn is_base(&self, base: &Int) -> bool {
        matches!(self.numeration, Numeration::Base(own) if Int::from(own) == *base)
    }

    pub(super) fn bitwise(
        &mut self,
        op: Bitwise,
        left: &[Piece],
        right: &[Piece],
    ) -> Checked<Value> {
        let are_constants = has_only_constants(left) && has_only_constants(right);
        if !self.is_base(&Int::TWO) && !are_constants {
            let left = self.split_into_constants(left)?;
            let right = self.split_into_constants(right)?;
            return self.bitwise(op, &left, &right);
        }
        self.pairwise(left, right, |this, when, left, right| {
            if let (Some(left), Some(right)) = (left.as_constant(), right.as_constant()) {
                let term = op.on_numbers(left, right).into();
                return Ok(vec![Piece { when, term }]);
            }
            let mut pieces = Vec::new();
            for first in this.signed(&when, left)? {
                for second in this.signed(&first.when, right)? {
                    pieces.push(this.bit_by_bit(op, &first, &second)?);
                }
            }
            Ok(pieces)
        })
    }

    /// The condition of `second` includes that of `first`.
    fn bit_by_bit(&mut self, op: Bitwise, first: &Signed, second: &Signed) -> Checked<Piece> {
        let is_negative = op.on_bits(first.is_negative, second.is_negative);
        let step = |&agrees: &bool, symbol: usize| {
            let bit = |place: usize, is_inverted: bool| (symbol >> place & 1 == 1) != is_inverted;
            let wanted = op.on_bits(bit(0, first.is_negative), bit(1, second.is_negative));
            agrees && bit(2, is_negative) == wanted
        };
        let dfa = Dfa::explore(
            self.numeration.symbols(3)?,
            true,
            step,
            |&agrees| agrees,
            self.meter,
        )?;
        let result = self.fresh();
        let relation = Set::new(
            self.numeration,
            &dfa,
            &[first.track, second.track, result],
            self.meter,
        )?;
        Ok(Piece {
            when: relation.and(&second.when, self.meter)?,
            term: if is_negative {
                inverted(&result.term())
            } else {
                result.term()
            },
        })
    }

    /// The term once for each sign that it can have.
    fn signed(&mut self, when: &Set, term: &LinearTerm) -> Checked<Vec<Signed>> {
        let mut signs = Vec::new();
        for (is_negative, size) in [(false, term.clone()), (true, inverted(term))] {
            if !is_plainly_natural(&inverted(&size)) {
                let (track, when) = self.natural(when, &size)?;
                signs.push(Signed {
                    when,
                    track,
                    is_negative,
                });
            }
        }
        Ok(signs)
    }
}

fn inverted(term: &LinearTerm) -> LinearTerm {
    term.times(-1).minus(1)
}

fn is_power_of_two(expr: &Expr) -> bool {
    let starts_with = |number| expr.args[0].as_small() == Some(number);
    (expr.op == Op::Binary(Binary::Pow) && starts_with(2))
        || (expr.op == Op::Binary(Binary::Shl) && starts_with(1))
}

fn listed_modulus(expr: &Expr) -> Option<u32> {
    let modulus = u32::try_from(expr.as_positive()?).ok()?;
    (modulus <= MAX_LISTED_MODULUS).then_some(modulus)
}
