//! The state of a translation, and the linear arithmetic that all of it comes down to.
//!
//! A condition becomes a [`Set`], and a number a [`Value`]. Both are exact wherever the translator's context holds.
//! If the evaluator could fail anywhere in the context, the translation declines.

use super::numeration::{Constraint, Kind};
use super::set::{Set, Track};
use crate::arith::Int;
use crate::check::certificate::Numeration;
use crate::check::declined::{Checked, Declined, require};
use crate::check::linear::LinearTerm;
use crate::rule::Binary;
use crate::work::Meter;

/// A term that stays within this distance of 0 may be split into its values.
const MAX_SPLIT: i64 = 32;

const MAX_PIECES: usize = 1 << 10;
const PIECE_COST: u64 = 200;

/// An unknown of a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unknown {
    Number(Track),
    DigitSum(Track),
}

impl Unknown {
    pub(super) fn at(index: usize) -> Self {
        let track = Track(index / 2);
        if index % 2 == 1 {
            Self::DigitSum(track)
        } else {
            Self::Number(track)
        }
    }

    pub(super) fn term(self) -> LinearTerm {
        LinearTerm::unknown(match self {
            Self::Number(track) => 2 * track.0,
            Self::DigitSum(track) => 2 * track.0 + 1,
        })
    }

    pub(super) fn track(self) -> Track {
        let (Self::Number(track) | Self::DigitSum(track)) = self;
        track
    }
}

impl Track {
    pub(super) fn term(self) -> LinearTerm {
        Unknown::Number(self).term()
    }
}

/// A term, and where it applies. It may use hidden tracks, such as one for a quotient, which `when` ties to the others.
#[derive(Clone)]
pub(super) struct Piece {
    pub(super) when: Set,
    pub(super) term: LinearTerm,
}

/// It stands for each value that a piece's term has at some hidden numbers that satisfy its `when`.
/// A number has one such value, and a list has one for each item.
pub(super) type Value = Vec<Piece>;

pub(super) struct Translator<'m> {
    pub(super) numeration: Numeration,
    pub(super) meter: &'m mut Meter,
    /// The term of each variable.
    pub(super) slots: Vec<LinearTerm>,
    /// The tracks that are not hidden.
    pub(super) visible: Vec<Track>,
    /// All of these hold where the present expression is evaluated.
    pub(super) context: Vec<Set>,
    /// The tracks whose digits are some ones and then only zeros.
    pub(super) repunits: Vec<Track>,
    /// The result then means nothing where the evaluator fails.
    pub(super) assumes_defined: bool,
    tracks: usize,
}

impl<'m> Translator<'m> {
    /// Each of the first slots has the track of its own index.
    pub(super) fn new(numeration: Numeration, slots: usize, meter: &'m mut Meter) -> Self {
        let visible: Vec<Track> = (0..slots).map(Track).collect();
        Self {
            numeration,
            meter,
            slots: visible.iter().map(|track| track.term()).collect(),
            visible,
            context: Vec::new(),
            repunits: Vec::new(),
            assumes_defined: false,
            tracks: slots,
        }
    }

    /// A new hidden track.
    pub(super) fn fresh(&mut self) -> Track {
        self.tracks += 1;
        Track(self.tracks - 1)
    }

    pub(super) fn fresh_visible(&mut self) -> Track {
        let track = self.fresh();
        self.visible.push(track);
        track
    }

    pub(super) fn always(&self, holds: bool) -> Set {
        Set::constant(self.numeration, holds)
    }

    pub(super) fn plain(&self, term: impl Into<LinearTerm>) -> Value {
        vec![Piece {
            when: self.always(true),
            term: term.into(),
        }]
    }

    /// Runs `job` with one more condition in the context, whose tracks are visible meanwhile.
    /// What it does to the slots is undone.
    pub(super) fn under<T>(
        &mut self,
        condition: &Set,
        job: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let visible = self.visible.len();
        let slots = self.slots.clone();
        self.visible.extend(condition.tracks());
        self.context.push(condition.clone());
        let result = job(self);
        self.context.pop();
        self.visible.truncate(visible);
        self.slots = slots;
        result
    }

    /// The values that `body` gives for each value of `source`, which it gets as a term.
    pub(super) fn for_each(
        &mut self,
        source: &[Piece],
        body: &mut dyn FnMut(&mut Self, &LinearTerm) -> Checked<Value>,
    ) -> Checked<Value> {
        let mut pieces = Vec::new();
        for item in source {
            let inner = self.under(&item.when, |this| {
                this.visible.extend(tracks_of(&item.term));
                body(this, &item.term)
            })?;
            pieces.extend(self.restricted(inner, &item.when)?);
        }
        self.merged(pieces)
    }

    /// The part of a set that lies in the context.
    pub(super) fn in_context(&mut self, set: &Set) -> Checked<Set> {
        let mut part = set.clone();
        for condition in self.context.iter().rev() {
            part = part.and(condition, self.meter)?;
        }
        Ok(part)
    }

    /// Declines if the evaluator, which fails on this set, can get there.
    pub(super) fn fails_on(&mut self, set: &Set) -> Checked<()> {
        let is_avoided = self.assumes_defined || self.in_context(set)?.is_empty();
        require(is_avoided, Declined::Undefined)
    }

    pub(super) fn needs_at_least(&mut self, value: &[Piece], least: i64) -> Checked<()> {
        let too_small = self.compare(Binary::Lt, value, &self.plain(least))?;
        self.fails_on(&too_small)
    }

    /// The part of `when` in which a term is 0, or not negative, or a multiple.
    pub(super) fn such_that(&mut self, when: &Set, term: &LinearTerm, kind: Kind) -> Checked<Set> {
        self.meter.tick(PIECE_COST)?;
        if let Some(constant) = term.as_constant() {
            let holds = match kind {
                Kind::Zero => constant.is_zero(),
                Kind::NonNegative => !constant.is_negative(),
                Kind::MultipleOf(modulus) => constant.div_mod(&modulus.into()).1.is_zero(),
            };
            return when.and(&self.always(holds), self.meter);
        }
        if when.is_empty() || (kind == Kind::NonNegative && is_plainly_natural(term)) {
            return Ok(when.clone());
        }
        if unknowns_of(term).any(|unknown| matches!(unknown, Unknown::DigitSum(_))) {
            return self.with_digit_sums(when, term, kind);
        }
        let tracks: Vec<Track> = tracks_of(term).collect();
        Set::linear(
            self.numeration,
            &tracks,
            &constraint(term, kind)?,
            self.meter,
        )?
        .and(when, self.meter)
    }

    /// Where the operator holds of some value on the left and some value on the right.
    pub(super) fn compare(&mut self, op: Binary, left: &[Piece], right: &[Piece]) -> Checked<Set> {
        if op == Binary::Ne {
            return self
                .compare(Binary::Eq, left, right)?
                .complement(self.meter);
        }
        let mut holds = self.always(false);
        for first in left {
            for second in right {
                let excess = first.term.minus(&second.term);
                let (term, kind) = if op == Binary::Eq {
                    (excess, Kind::Zero)
                } else {
                    let is_reversed = matches!(op, Binary::Lt | Binary::Le);
                    let is_strict = matches!(op, Binary::Lt | Binary::Gt);
                    let margin = excess.times(if is_reversed { -1 } else { 1 });
                    (margin.minus(is_strict), Kind::NonNegative)
                };
                // Two constants seldom match, and then their sets need not be intersected.
                if term.as_constant().is_some()
                    && self.such_that(&self.always(true), &term, kind)?.is_empty()
                {
                    continue;
                }
                let both = first.when.and(&second.when, self.meter)?;
                let part = self.such_that(&both, &term, kind)?;
                holds = self.without_hidden(&part)?.or(&holds, self.meter)?;
            }
        }
        Ok(holds)
    }

    pub(super) fn without_hidden(&mut self, set: &Set) -> Checked<Set> {
        set.keeping(|track| self.visible.contains(&track), self.meter)
    }

    /// Where a list has an item.
    pub(super) fn support(&mut self, value: &[Piece]) -> Checked<Set> {
        let mut support = self.always(false);
        for piece in value {
            support = self.without_hidden(&piece.when)?.or(&support, self.meter)?;
        }
        Ok(support)
    }

    pub(super) fn restricted(&mut self, mut value: Value, set: &Set) -> Checked<Value> {
        for piece in &mut value {
            piece.when = piece.when.and(set, self.meter)?;
        }
        Ok(value)
    }

    /// The same value with no empty piece, no term twice, and no hidden track that a term does not use.
    pub(super) fn merged(&mut self, pieces: Vec<Piece>) -> Checked<Value> {
        let mut merged: Value = Vec::new();
        for Piece { when, term } in pieces {
            self.meter.tick(PIECE_COST + 4 * merged.len() as u64)?;
            let is_needed =
                |track| self.visible.contains(&track) || tracks_of(&term).any(|used| used == track);
            let when = when.keeping(is_needed, self.meter)?;
            if let Some(same) = merged.iter_mut().find(|piece| piece.term == term) {
                same.when = same.when.or(&when, self.meter)?;
            } else if !when.is_empty() {
                merged.push(Piece { when, term });
            }
            require(merged.len() <= MAX_PIECES, Declined::TooLarge)?;
        }
        Ok(merged)
    }

    /// The pieces that `job` makes of each pair of pieces, given where both apply and their two terms.
    pub(super) fn pairwise(
        &mut self,
        left: &[Piece],
        right: &[Piece],
        job: impl Fn(&mut Self, Set, &LinearTerm, &LinearTerm) -> Checked<Value>,
    ) -> Checked<Value> {
        let mut pieces = Vec::new();
        for first in left {
            for second in right {
                self.meter.tick(PIECE_COST)?;
                let both = first.when.and(&second.when, self.meter)?;
                if !both.is_empty() {
                    pieces.extend(job(self, both, &first.term, &second.term)?);
                }
            }
        }
        self.merged(pieces)
    }

    /// The value 1 on the set, and 0 elsewhere.
    pub(super) fn indicator(&mut self, set: &Set) -> Checked<Value> {
        self.choice(set, self.plain(1), self.plain(0))
    }

    pub(super) fn choice(&mut self, set: &Set, then: Value, otherwise: Value) -> Checked<Value> {
        let rest = set.complement(self.meter)?;
        let mut pieces = self.restricted(then, set)?;
        pieces.extend(self.restricted(otherwise, &rest)?);
        self.merged(pieces)
    }

    /// The same value with only constants for terms. It declines unless the context keeps each other term small.
    pub(super) fn split_into_constants(&mut self, value: &[Piece]) -> Checked<Value> {
        let mut pieces = Vec::new();
        for piece in value {
            if piece.term.as_constant().is_some() {
                pieces.push(piece.clone());
                continue;
            }
            for sign in [1, -1] {
                let excess = piece.term.times(sign).minus(MAX_SPLIT + 1);
                let beyond = self.such_that(&piece.when, &excess, Kind::NonNegative)?;
                require(
                    self.in_context(&beyond)?.is_empty(),
                    Declined::Untranslatable,
                )?;
            }
            for constant in -MAX_SPLIT..=MAX_SPLIT {
                let when = self.such_that(&piece.when, &piece.term.minus(constant), Kind::Zero)?;
                if !self.in_context(&when)?.is_empty() {
                    pieces.push(Piece {
                        when,
                        term: constant.into(),
                    });
                }
            }
        }
        self.merged(pieces)
    }

    /// A track that holds a term's value, and the part of `when` in which it can, because that is not negative.
    pub(super) fn natural(&mut self, when: &Set, term: &LinearTerm) -> Checked<(Track, Set)> {
        if let Some(track) = tracks_of(term).find(|track| track.term() == *term) {
            return Ok((track, when.clone()));
        }
        let track = self.fresh();
        Ok((
            track,
            self.such_that(when, &term.minus(track.term()), Kind::Zero)?,
        ))
    }
}

pub(super) fn unknowns_of(term: &LinearTerm) -> impl Iterator<Item = Unknown> {
    term.monomials
        .iter()
        .map(|monomial| Unknown::at(monomial.unknown))
}

fn tracks_of(term: &LinearTerm) -> impl Iterator<Item = Track> {
    unknowns_of(term).map(Unknown::track)
}

pub(super) fn is_plainly_natural(term: &LinearTerm) -> bool {
    let mut monomials = term.monomials.iter();
    !term.constant.is_negative() && monomials.all(|monomial| monomial.coefficient.is_positive())
}

pub(super) fn has_only_constants(value: &[Piece]) -> bool {
    value.iter().all(|piece| piece.term.as_constant().is_some())
}

pub(super) fn has_counts(value: &[Piece]) -> bool {
    let mut unknowns = value.iter().flat_map(|piece| unknowns_of(&piece.term));
    unknowns.any(|unknown| matches!(unknown, Unknown::DigitSum(_)))
}

/// A statement about a term, in machine integers that leave room for every carry.
pub(super) fn constraint(term: &LinearTerm, kind: Kind) -> Checked<Constraint> {
    const MAX_CONSTANT_BITS: u64 = 120;
    let reduced = |number: &Int| match kind {
        Kind::MultipleOf(modulus) => number.div_mod(&modulus.into()).1,
        Kind::Zero | Kind::NonNegative => number.clone(),
    };
    let constant = reduced(&term.constant);
    require(constant.bits() <= MAX_CONSTANT_BITS, Declined::TooLarge)?;
    let mut coefficients = Vec::new();
    for monomial in &term.monomials {
        let coefficient = reduced(&monomial.coefficient).small();
        let coefficient = coefficient.filter(|&small| i32::try_from(small).is_ok());
        coefficients.push(coefficient.ok_or(Declined::TooLarge)?);
    }
    Ok(Constraint {
        coefficients,
        constant: i128::try_from(constant.to_big()).map_err(|_| Declined::TooLarge)?,
        kind,
    })
}

pub(super) fn untranslatable<T>() -> Checked<T> {
    Err(Declined::Untranslatable.into())
}
