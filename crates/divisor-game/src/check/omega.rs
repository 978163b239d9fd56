//! Whether linear equations and inequalities have a solution in integers, by Pugh's Omega test.
//!
//! Only "unsatisfiable" is trusted. A solution merely steers the search for the next case to split.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::declined::{Checked, Declined, require};
use super::linear::{LinearTerm, Monomial};
use super::unsat_core::UnsatCore;
use crate::arith::Int;
use crate::work::{Meter, Reservation};

/// Past these sizes the test is declined, because its worst case is exponential in both.
const MAX_CONSTRAINTS: usize = 2000;
const MAX_COEFFICIENT_BITS: u64 = 1024;

/// An inexact elimination may have to try as many planes as its coefficient is large.
const FEW_SPLINTERS: u64 = 100;

/// Each step recurses once, so this bounds the stack.
const MAX_DEPTH: usize = 400;

#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub(super) term: LinearTerm,
    pub(super) relation: Relation,
    pub(super) core: UnsatCore,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    NonNegative,
    Zero,
}

pub(super) enum Satisfiability {
    /// These values of the unknowns are a solution.
    Sat(Vec<Int>),
    Unsat(UnsatCore),
}

use Satisfiability::{Sat, Unsat};

pub(super) struct Omega<'m> {
    pub(super) unknowns: usize,
    pub(super) meter: &'m mut Meter,
    depth: usize,
    /// The bytes of the constraints in all the steps that are under way.
    held: u128,
    memory: Reservation,
}

/// A constraint that bounds the unknown that is being eliminated.
struct Bound<'c> {
    /// The size of the unknown's coefficient.
    weight: Int,
    constraint: &'c Constraint,
}

/// The bounds on an unknown from one side.
#[derive(Clone, Copy, Default)]
struct Side {
    count: usize,
    largest_weight: u64,
}

#[derive(Clone, Copy, Default)]
struct Sides<T> {
    lower: T,
    upper: T,
}

impl<T> Sides<T> {
    /// The side from which `coefficient * x + ... >= 0` bounds x.
    fn bounded_by(&mut self, coefficient: &Int) -> &mut T {
        if coefficient.is_negative() {
            &mut self.upper
        } else {
            &mut self.lower
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shadow {
    /// It is necessary for an integer to lie between the bounds.
    Real,
    /// It is sufficient for that.
    Dark,
}

impl<'m> Omega<'m> {
    pub(super) fn new(unknowns: usize, meter: &'m mut Meter) -> Self {
        let memory = meter.budget().reservation();
        Self {
            unknowns,
            meter,
            depth: 0,
            held: 0,
            memory,
        }
    }

    pub(super) fn decide(&mut self, constraints: Vec<Constraint>) -> Checked<Satisfiability> {
        self.meter.tick(200 + 150 * constraints.len() as u64)?;
        require(self.depth <= MAX_DEPTH, Declined::TooLarge)?;
        let mut bytes = constraints.len() * size_of::<Constraint>();
        for monomial in constraints
            .iter()
            .flat_map(|constraint| &constraint.term.monomials)
        {
            let bits = monomial.coefficient.bits();
            require(bits <= MAX_COEFFICIENT_BITS, Declined::TooLarge)?;
            bytes += size_of::<Monomial>() + bits as usize / 8;
        }

        // A step holds its constraints and a copy that it works on.
        let bytes = 2 * bytes as u128;
        self.memory.cover(self.held + bytes, "a step of a proof")?;
        self.held += bytes;
        self.depth += 1;
        let decided = self.step(constraints);
        self.depth -= 1;
        self.held -= bytes;
        decided
    }

    fn step(&mut self, constraints: Vec<Constraint>) -> Checked<Satisfiability> {
        let constraints = match tightened(constraints) {
            Ok(constraints) => constraints,
            Err(core) => return Ok(Unsat(core)),
        };
        if let Some(substitution) = Substitution::cheapest(&constraints) {
            return self.substitute(&substitution, constraints);
        }
        match self.cheapest_unknown(&constraints) {
            Some(unknown) => self.eliminate(unknown, constraints),
            None => Ok(Sat(vec![Int::ZERO; self.unknowns])),
        }
    }

    fn substitute(
        &mut self,
        substitution: &Substitution,
        mut constraints: Vec<Constraint>,
    ) -> Checked<Satisfiability> {
        let Substitution {
            unknown,
            shift,
            core,
        } = substitution;
        for constraint in &mut constraints {
            if let Some(coefficient) = constraint.term.coefficient(*unknown) {
                constraint.term = constraint.term.plus_times(coefficient, shift);
                constraint.core = constraint.core.union(*core);
            }
        }
        let mut decided = self.decide(constraints)?;
        if let Sat(values) = &mut decided {
            values[*unknown] = &values[*unknown] + &shift.value(values);
        }
        Ok(decided)
    }

    /// An unknown whose elimination loses nothing, if there is one, and makes the fewest new constraints.
    fn cheapest_unknown(&self, constraints: &[Constraint]) -> Option<usize> {
        let mut bounds = vec![Sides::<Side>::default(); self.unknowns];
        for monomial in constraints
            .iter()
            .flat_map(|constraint| &constraint.term.monomials)
        {
            let weight = monomial.coefficient.abs().to_u64().unwrap_or(u64::MAX);
            let side = bounds[monomial.unknown].bounded_by(&monomial.coefficient);
            side.count += 1;
            side.largest_weight = side.largest_weight.max(weight);
        }
        let occurs =
            |unknown: &usize| bounds[*unknown].lower.count + bounds[*unknown].upper.count > 0;
        let cost = |unknown: &usize| {
            let Sides { lower, upper } = bounds[*unknown];
            let weight = lower.largest_weight.min(upper.largest_weight);
            let is_inexact = weight > 1;
            (
                is_inexact,
                weight > FEW_SPLINTERS,
                lower.count * upper.count,
                weight,
            )
        };
        (0..self.unknowns).filter(occurs).min_by_key(cost)
    }

    fn eliminate(
        &mut self,
        unknown: usize,
        constraints: Vec<Constraint>,
    ) -> Checked<Satisfiability> {
        let mentions_it = |constraint: &Constraint| constraint.term.coefficient(unknown).is_some();
        let (bounding, others): (Vec<_>, Vec<_>) = constraints.into_iter().partition(mentions_it);
        let mut bounds = Sides::<Vec<Bound>>::default();
        let mut core = UnsatCore::default();
        for constraint in &bounding {
            if let Some(coefficient) = constraint.term.coefficient(unknown) {
                bounds.bounded_by(coefficient).push(Bound {
                    weight: coefficient.abs(),
                    constraint,
                });
            }
            core = core.union(constraint.core);
        }
        let pairs = bounds.lower.len() * bounds.upper.len();
        require(others.len() + pairs <= MAX_CONSTRAINTS, Declined::TooLarge)?;

        match self.decide(bounds.shadow(Shadow::Real, &others))? {
            Unsat(core) => return Ok(Unsat(core)),
            Sat(mut values) => {
                if bounds.place_between(unknown, &mut values) {
                    return Ok(Sat(values));
                }
            }
        }
        match self.decide(bounds.shadow(Shadow::Dark, &others))? {
            Unsat(more) => core = core.union(more),
            Sat(mut values) => {
                bounds.place_between(unknown, &mut values);
                return Ok(Sat(values));
            }
        }
        let all: Vec<Constraint> = others.iter().chain(&bounding).cloned().collect();
        self.splinter(&bounds, &all, core)
    }

    /// A solution outside the dark shadow lies close to a lower bound, and by symmetry close to an
    /// upper one too. This tries each plane there, on the side that has fewer.
    fn splinter(
        &mut self,
        bounds: &Sides<Vec<Bound>>,
        constraints: &[Constraint],
        mut core: UnsatCore,
    ) -> Checked<Satisfiability> {
        let largest_weight = |side: &[Bound]| {
            side.iter()
                .map(|bound| bound.weight.clone())
                .fold(Int::ONE, Int::max)
        };
        let largest_lower = largest_weight(&bounds.lower);
        let largest_upper = largest_weight(&bounds.upper);
        let near = if largest_lower <= largest_upper {
            &bounds.lower
        } else {
            &bounds.upper
        };
        let far_weight = largest_lower.max(largest_upper);
        for Bound { weight, constraint } in near {
            let gap = &(&(weight * &far_weight) - weight) - &far_weight;
            let furthest = floor_div(&gap, &far_weight)
                .small()
                .ok_or(Declined::TooLarge)?;
            for distance in 0..=furthest {
                let mut with_plane = constraints.to_vec();
                with_plane.push(Constraint {
                    term: constraint.term.minus(distance),
                    relation: Relation::Zero,
                    core: constraint.core,
                });
                match self.decide(with_plane)? {
                    Unsat(more) => core = core.union(more),
                    Sat(values) => return Ok(Sat(values)),
                }
            }
        }
        Ok(Unsat(core))
    }
}

impl Sides<Vec<Bound<'_>>> {
    /// The `others`, and a constraint without the unknown for each pair of a lower and an upper bound.
    fn shadow(&self, shadow: Shadow, others: &[Constraint]) -> Vec<Constraint> {
        let mut constraints = others.to_vec();
        for lower in &self.lower {
            for upper in &self.upper {
                let margin = match shadow {
                    Shadow::Real => Int::ZERO,
                    Shadow::Dark => &(&lower.weight - &Int::ONE) * &(&upper.weight - &Int::ONE),
                };
                let scaled = lower.constraint.term.times(upper.weight.clone());
                constraints.push(Constraint {
                    term: scaled
                        .plus_times(&lower.weight, &upper.constraint.term)
                        .minus(margin),
                    relation: Relation::NonNegative,
                    core: lower.constraint.core.union(upper.constraint.core),
                });
            }
        }
        constraints
    }

    /// Gives the unknown the value nearest to 0 that its bounds allow, and says whether they allow any.
    fn place_between(&self, unknown: usize, values: &mut [Int]) -> bool {
        values[unknown] = Int::ZERO;
        let room = |bound: &Bound| floor_div(&bound.constraint.term.value(values), &bound.weight);
        let least = self.lower.iter().map(|bound| -&room(bound)).max();
        let most = self.upper.iter().map(room).min();
        let mut value = Int::ZERO;
        if let Some(most) = &most {
            value = value.min(most.clone());
        }
        if let Some(least) = least {
            value = value.max(least);
        }
        let fits = most.is_none_or(|most| value <= most);
        values[unknown] = value;
        fits
    }
}

/// The unknown is replaced by itself plus `shift`.
struct Substitution {
    unknown: usize,
    shift: LinearTerm,
    core: UnsatCore,
}

impl Substitution {
    /// The substitution for the smallest coefficient in any equation. If that is ±1, it removes the
    /// unknown. Otherwise it is a change of coordinates, which rests on no assumption, and shrinks
    /// the equation's other coefficients as Euclid's algorithm does.
    fn cheapest(constraints: &[Constraint]) -> Option<Self> {
        let equations = constraints
            .iter()
            .filter(|constraint| constraint.relation == Relation::Zero);
        let candidates = equations.flat_map(|equation| {
            equation
                .term
                .monomials
                .iter()
                .map(move |monomial| (equation, monomial))
        });
        // Later unknowns are defined by earlier ones, so removing them first keeps the constraints short.
        let (equation, pivot) = candidates
            .min_by_key(|(_, monomial)| (monomial.coefficient.abs(), Reverse(monomial.unknown)))?;
        let unknown = pivot.unknown;
        if pivot.coefficient.abs() == Int::ONE {
            let shift = equation.term.times(-&pivot.coefficient);
            return Some(Self {
                unknown,
                shift,
                core: equation.core,
            });
        }
        let mut shift = LinearTerm::from(0);
        for other in &equation.term.monomials {
            let coefficient = -&floor_div(&other.coefficient, &pivot.coefficient);
            if other.unknown != unknown && !coefficient.is_zero() {
                shift.monomials.push(Monomial {
                    unknown: other.unknown,
                    coefficient,
                });
            }
        }
        Some(Self {
            unknown,
            shift,
            core: UnsatCore::default(),
        })
    }
}

/// Divides out common factors, keeps the strongest of parallel bounds, and makes two that meet into
/// an equation. A contradiction that shows on the way is returned as its core.
fn tightened(constraints: Vec<Constraint>) -> Result<Vec<Constraint>, UnsatCore> {
    let mut kept: Vec<Constraint> = Vec::with_capacity(constraints.len());
    // For each direction, whatever its sign, this has the places in `kept` of its two bounds.
    let mut directions: FxHashMap<Vec<Monomial>, Sides<Option<usize>>> = FxHashMap::default();
    for constraint in constraints {
        let Some(constraint) = in_lowest_terms(constraint)? else {
            continue;
        };
        if constraint.relation == Relation::Zero {
            kept.push(constraint);
            continue;
        }
        let leading = &constraint.term.monomials[0].coefficient;
        let sign = if leading.is_negative() { -1 } else { 1 };
        let direction = constraint.term.times(sign).monomials;
        let place = directions.entry(direction).or_default().bounded_by(leading);
        match *place {
            Some(known) if kept[known].term.constant <= constraint.term.constant => {}
            Some(known) => kept[known] = constraint,
            None => {
                *place = Some(kept.len());
                kept.push(constraint);
            }
        }
    }
    for sides in directions.values() {
        let Sides {
            lower: Some(lower),
            upper: Some(upper),
        } = *sides
        else {
            continue;
        };
        let gap = &kept[lower].term.constant + &kept[upper].term.constant;
        let core = kept[lower].core.union(kept[upper].core);
        if gap.is_negative() {
            return Err(core);
        }
        if gap.is_zero() {
            kept[lower].relation = Relation::Zero;
            kept[lower].core = core;
        }
    }
    Ok(kept)
}

/// The constraint with coprime coefficients, `None` if it always holds, or its core if it never does.
fn in_lowest_terms(mut constraint: Constraint) -> Result<Option<Constraint>, UnsatCore> {
    let is_equation = constraint.relation == Relation::Zero;
    let term = &mut constraint.term;
    let weights = term
        .monomials
        .iter()
        .map(|monomial| monomial.coefficient.abs());
    let common = weights.fold(Int::ZERO, gcd);
    if common.is_zero() {
        let fails = term.constant.is_negative() || (is_equation && !term.constant.is_zero());
        return if fails {
            Err(constraint.core)
        } else {
            Ok(None)
        };
    }
    let (constant, remainder) = term.constant.div_mod(&common);
    if is_equation && !remainder.is_zero() {
        return Err(constraint.core);
    }
    term.constant = constant;
    for monomial in &mut term.monomials {
        monomial.coefficient = floor_div(&monomial.coefficient, &common);
    }
    Ok(Some(constraint))
}

fn floor_div(dividend: &Int, divisor: &Int) -> Int {
    let (quotient, _) = dividend.div_mod(divisor);
    quotient
}

fn gcd(mut a: Int, mut b: Int) -> Int {
    while !b.is_zero() && a != Int::ONE {
        let (_, remainder) = a.div_mod(&b);
        a = b;
        b = remainder;
    }
    a
}
