//! The conditions and the branches of a decision list, each reduced to a set of training samples.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::survey::Survey;
use super::term::{Term, VARIABLE_COST, constant_cost};
use super::training::{Set, Training};
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{Binary, Expr, Op};
use crate::work::{Meter, Reservation};

/// The work on keeping one piece, with its share of the sorting.
const PIECE_WORK: u64 = 120;

/// Two terms are compared if the product of their ranks is at most this, or if one of them is a variable.
const MAX_RANK_PRODUCT: usize = 1_200;

/// A term up to this cost, such as `a - b`, is compared with many constants.
const MAX_PLAIN_COST: usize = 3 * VARIABLE_COST;
const MAX_THRESHOLD: i64 = 12;

/// A reader takes in a piece of this cost at a glance. Each further unit costs extra, so that
/// `a % 2 == 0 or b % 2 == 0` is preferred to the shorter but denser `(a - 1) % 2 >= b % 2`.
const MAX_EASY_COST: usize = 9;
const DENSITY_COST: usize = 2;

/// The extra cost of a comparison in which neither side is a constant or a variable.
const COMPOUND_COST: usize = 3;

/// A residue or a bounded number with up to this many values is compared with each.
const MAX_RANGE: i64 = 64;

/// The Grundy values below this may be branches of their own.
const MAX_CONSTANT_BRANCH: u32 = 8;

/// How a piece is written. A term is given by its place.
#[derive(Clone, Copy)]
enum Form {
    Constant(u32),
    Raised {
        term: usize,
        by: i64,
    },
    Mirrored {
        term: usize,
        from: i64,
    },
    Bound {
        term: usize,
        op: Binary,
        constant: i64,
    },
    Comparison {
        left: usize,
        op: Binary,
        right: usize,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// Where a condition holds, or where a number is the Grundy value.
    pub(super) set: Set,
    pub(super) cost: usize,
    form: Form,
}

impl Piece {
    /// Whether it tests if a term is 0, which is what a costly term is most often for.
    pub(super) fn is_zero_test(&self) -> bool {
        matches!(
            self.form,
            Form::Bound {
                op: Binary::Eq | Binary::Ne,
                constant: 0,
                ..
            }
        )
    }

    pub(super) fn is_constant(&self) -> bool {
        matches!(self.form, Form::Constant(_))
    }
}

pub(super) struct Pieces {
    terms: Vec<Expr>,
    /// These and the numbers are in order of cost.
    pub(super) conditions: Vec<Piece>,
    /// There are none for outcomes, whose branches are conditions.
    numbers: Vec<Piece>,
    /// A branch is right at the samples where its set agrees with this one.
    pub(super) target: Set,
    _memory: Reservation,
}

impl Pieces {
    pub(super) fn new(
        survey: &Survey,
        training: &Training,
        terms: Vec<Term>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let all = training.set(|_| true);
        let mut conditions = Shelf::new(all);
        conditions.add(Form::Constant(0), 0, Set::default());
        conditions.add(Form::Constant(1), 0, all);
        let mut memory = meter.budget().reservation();
        let set_work = training.samples.len() as u64 / 3 + 3 * PIECE_WORK;
        for (place, term) in terms.iter().enumerate() {
            let bytes = 2 * conditions.pieces.len() * size_of::<Piece>();
            memory.cover(bytes as u128, "the search for a law")?;
            for constant in thresholds(survey, term) {
                meter.tick(set_work)?;
                let Ok(bound) = i32::try_from(constant) else {
                    continue;
                };
                let cost = term.cost + 1 + constant_cost(constant);
                let form = |op| Form::Bound {
                    term: place,
                    op,
                    constant,
                };
                let values = &term.values;
                let equal = Set::of_pairs(values, values, |value, _| value == bound);
                let less = Set::of_pairs(values, values, |value, _| value < bound);
                conditions.add_comparisons(form, cost, equal, less, is_residue(term));
            }
            let partners = (MAX_RANK_PRODUCT / (place + 1))
                .max(survey.axes.len())
                .min(place);
            for (other_place, other) in terms[..partners].iter().enumerate() {
                meter.tick(set_work + 2 * PIECE_WORK)?;
                let (left, right) = if term.cost == other.cost {
                    (other_place, place)
                } else {
                    (place, other_place)
                };
                let form = |op| Form::Comparison { left, op, right };
                let (left, right) = (&terms[left].values, &terms[right].values);
                let equal = Set::of_pairs(left, right, |left, right| left == right);
                let less = Set::of_pairs(left, right, |left, right| left < right);
                let has_residue = is_residue(term) || is_residue(other);
                let is_compound = other.cost > VARIABLE_COST;
                let cost = term.cost + other.cost + 1 + COMPOUND_COST * usize::from(is_compound);
                conditions.add_comparisons(form, cost, equal, less, has_residue);
            }
        }
        let (target, numbers) = if survey.quantity == Quantity::Outcome {
            (training.set(|sample| sample.value != 0), Vec::new())
        } else {
            (all, numbers(training, &terms, meter)?)
        };
        Ok(Self {
            terms: terms.into_iter().map(|term| term.expr).collect(),
            conditions: conditions.sorted(),
            numbers,
            target,
            _memory: memory,
        })
    }

    pub(super) fn branches(&self) -> &[Piece] {
        if self.numbers.is_empty() {
            &self.conditions
        } else {
            &self.numbers
        }
    }

    pub(super) fn expr(&self, piece: &Piece) -> Expr {
        let at = |place: usize| self.terms[place].clone();
        match piece.form {
            Form::Constant(value) => Expr::int(value),
            Form::Raised { term, by } => at(term).plus(by),
            Form::Mirrored { term, from } => Expr::int(from) - at(term),
            Form::Bound { term, op, constant } => at(term).binary(op, constant),
            Form::Comparison { left, op, right } => at(left).binary(op, at(right)),
        }
    }
}

/// Pieces with different sets. Of those with the same set, it keeps the first of the cheapest.
struct Shelf {
    all: Set,
    pieces: Vec<Piece>,
    /// The place of each piece, by a hash of its set.
    places: FxHashMap<u64, usize>,
}

impl Shelf {
    fn new(all: Set) -> Self {
        Self {
            all,
            pieces: Vec::new(),
            places: FxHashMap::default(),
        }
    }

    /// Returns whether it was kept.
    fn add(&mut self, form: Form, cost: usize, set: Set) -> bool {
        let cost = cost + DENSITY_COST * cost.saturating_sub(MAX_EASY_COST);
        let piece = Piece { set, cost, form };
        let hash = FxBuildHasher.hash_one(set);
        let place = *self.places.entry(hash).or_insert(self.pieces.len());
        match self.pieces.get_mut(place) {
            None => self.pieces.push(piece),
            Some(known) if known.cost > cost => *known = piece,
            Some(_) => return false,
        }
        true
    }

    fn add_comparisons(
        &mut self,
        form: impl Fn(Binary) -> Form,
        cost: usize,
        equal: Set,
        less: Set,
        has_residue: bool,
    ) {
        let comparisons = [
            (Binary::Eq, Binary::Ne, equal),
            (Binary::Lt, Binary::Ge, less),
            (Binary::Le, Binary::Gt, less | equal),
        ];
        for (op, opposite, set) in comparisons {
            // Residues have no natural order.
            let cost = cost + 2 * usize::from(has_residue && op != Binary::Eq);
            if self.add(form(op), cost, set) {
                self.add(form(opposite), cost, set ^ self.all);
            }
        }
    }

    fn sorted(mut self) -> Vec<Piece> {
        self.pieces.sort_by_cached_key(|piece| piece.cost);
        self.pieces
    }
}

fn is_residue(term: &Term) -> bool {
    matches!(term.expr.parts(), (Op::Binary(Binary::Mod), [_, modulus]) if modulus.is_constant())
}

/// The constants that a term is compared with. One near the edge of the samples would only describe that edge.
fn thresholds(survey: &Survey, term: &Term) -> BTreeSet<i64> {
    let (least, greatest) = (term.least(), term.greatest());
    let is_closed =
        matches!(&term.expr.op, Op::Var(variable) if !survey.axes[variable.slot].is_open);
    if (is_closed || is_residue(term)) && greatest - least <= MAX_RANGE {
        // The last value of two is the opposite of the first.
        return (least..=greatest)
            .take(if greatest - least == 1 { 1 } else { usize::MAX })
            .collect();
    }
    let origin = least.max(0);
    let mut constants = BTreeSet::from([origin, origin + 1]);
    if term.cost <= MAX_PLAIN_COST {
        let nearby = (origin - MAX_THRESHOLD..=origin + MAX_THRESHOLD)
            .chain(survey.constants.iter().copied());
        let inner = (origin + least) / 2..=(origin + greatest) / 2;
        constants.extend(nearby.filter(|constant| inner.contains(constant)));
    }
    constants
}

/// The branches for Grundy values: small constants, and each term with a small change.
fn numbers(training: &Training, terms: &[Term], meter: &mut Meter) -> Result<Vec<Piece>> {
    let mut shelf = Shelf::new(Set::default());
    for value in 0..MAX_CONSTANT_BRANCH {
        let set = training.set(|sample| sample.value == value);
        shelf.add(Form::Constant(value), constant_cost(value.into()), set);
    }
    let wanted: Vec<i32> = training
        .samples
        .iter()
        .map(|sample| sample.value as i32)
        .collect();
    for (term, Term { values, cost, .. }) in terms.iter().enumerate() {
        meter.tick(5 * (wanted.len() as u64 / 3 + PIECE_WORK))?;
        for by in [0, -1, 1] {
            let set = Set::of_pairs(values, &wanted, |value, wanted| {
                value == wanted.wrapping_sub(by)
            });
            let by = i64::from(by);
            shelf.add(Form::Raised { term, by }, cost + 2 * constant_cost(by), set);
        }
        for from in [1i32, 2] {
            let set = Set::of_pairs(values, &wanted, |value, wanted| {
                value == from.wrapping_sub(wanted)
            });
            shelf.add(
                Form::Mirrored {
                    term,
                    from: from.into(),
                },
                cost + 3,
                set,
            );
        }
    }
    Ok(shelf.sorted())
}
