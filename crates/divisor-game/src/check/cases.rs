//! Decides whether formulas can all hold, by splitting each "or" that matters into its cases.
//!
//! The Omega test finds a solution of the plain conditions so far. If that solution breaks some
//! [clause](super::clauses), one of its literals is assumed. Each contradiction comes with its unsat
//! core, from which the search [learns](super::trail) a clause, so that it never meets the same one again.

use super::clauses::{Atom, Clause, Clauses, Literal, Meaning};
use super::declined::{Checked, Declined, Stop, require};
use super::formula::Formula;
use super::linear::LinearTerm;
use super::omega::Satisfiability::{self, Sat, Unsat};
use super::omega::{Constraint, Omega, Relation};
use super::trail::Trail;
use super::unsat_core::UnsatCore;
use crate::arith::Int;
use crate::work::Meter;

/// The assumptions below this number are the caller's. The search numbers its own from there.
pub(super) const MAX_GIVEN_ASSUMPTIONS: usize = 32;

/// So many times the Omega test may be too large before the question is.
const MAX_FRESH_STARTS: usize = 12;

const WORK_PER_NODE: u64 = 60;
const WORK_PER_LITERAL: u64 = 4;
const WORK_PER_ATOM: u64 = 20;

/// A formula, and the assumptions that it stands for in an unsat core.
pub(super) struct Given<'f> {
    pub(super) formula: &'f Formula,
    pub(super) core: UnsatCore,
}

pub(super) fn solve<'f>(
    formulas: impl IntoIterator<Item = Given<'f>>,
    unknowns: usize,
    meter: &mut Meter,
) -> Checked<Satisfiability> {
    let mut given = Clauses::default();
    for Given { formula, core } in formulas {
        meter.tick(WORK_PER_NODE * formula.size())?;
        given.assume(formula, core);
    }
    let mut trail = Trail::new(given.meanings.len());
    let given_clauses = given.clauses.len();
    let orders = given.orders_of_bounds();
    for clause in given.clauses.into_iter().chain(orders) {
        trail.add(clause);
    }
    let mut cases = Cases {
        holds: vec![false; given.meanings.len()],
        meanings: given.meanings,
        trail,
        given_clauses,
        enforced: Vec::new(),
        fresh_starts: 0,
        goes_singly: false,
        values: vec![Int::ZERO; unknowns],
        omega: Omega::new(unknowns, meter),
    };
    cases.evaluate(&vec![true; unknowns])?;
    cases.solve()
}

struct Cases<'m> {
    meanings: Vec<Meaning>,
    trail: Trail,
    /// So many of the first clauses say what was given. The others follow from them.
    given_clauses: usize,
    /// The known literals that the Omega test is told of. The others have not mattered so far.
    enforced: Vec<Literal>,
    /// How often they were all dropped, because they were too many for it.
    fresh_starts: usize,
    /// From a fresh start to the next contradiction, literals are enforced one at a time.
    goes_singly: bool,
    /// A solution of the enforced literals.
    values: Vec<Int>,
    /// Whether each variable holds in that solution.
    holds: Vec<bool>,
    omega: Omega<'m>,
}

/// What the clauses that the solution breaks call for.
#[derive(Default)]
struct Repairs {
    /// These are known already, so they only have to be enforced.
    known: Vec<Literal>,
    /// The most active literal of those clauses that have no known one.
    open: Option<Literal>,
}

impl Cases<'_> {
    fn solve(&mut self) -> Checked<Satisfiability> {
        let mut memory = self.omega.meter.budget().reservation();
        let mut bytes = 0;
        loop {
            let mut failed = self.trail.propagate();
            let steps = self.trail.take_steps();
            self.omega.meter.tick(2 * WORK_PER_LITERAL * steps)?;
            if failed.is_none() {
                let Repairs { known, open } = self.repairs()?;
                if !known.is_empty() {
                    failed = self.enforce_with_care(known)?;
                } else if let Some(literal) = open {
                    self.trail.assume(literal);
                } else {
                    return Ok(Sat(self.values.clone()));
                }
            }
            let Some(failed) = failed else { continue };
            self.goes_singly = false;
            if let Some(core) = self.trail.learn(failed) {
                return Ok(Unsat(core));
            }
            let learnt = self
                .trail
                .clauses
                .last()
                .map_or(0, |own| own.literals.len());
            bytes += 2 * (size_of::<Clause>() + learnt * size_of::<Literal>());
            memory.cover(bytes as u128, "the cases of a proof")?;
            self.enforced
                .retain(|&literal| self.trail.truth(literal) == Some(true));
        }
    }

    /// Whether the literal holds in the solution, and is not known to fail.
    #[inline]
    fn serves(&self, literal: Literal) -> bool {
        self.holds[literal.variable()] == literal.is_positive()
            && self.trail.truth(literal) != Some(false)
    }

    fn repairs(&mut self) -> Checked<Repairs> {
        let mut looked_at = self.meanings.len();
        for variable in 0..self.meanings.len() {
            if let Meaning::All(lists) = &self.meanings[variable] {
                looked_at += lists.len();
                let is_met = |list: &Vec<Literal>| list.iter().any(|&own| self.serves(own));
                // One that is known to hold has clauses of its own, which are repaired in their turn.
                let known = self.trail.truth(Literal::of(variable));
                self.holds[variable] = known.unwrap_or_else(|| lists.iter().all(is_met));
            }
        }
        let mut repairs = Repairs::default();
        for Clause { literals, .. } in &self.trail.clauses[..self.given_clauses] {
            let serving = literals.iter().position(|&literal| self.serves(literal));
            looked_at += serving.map_or(3 * literals.len(), |place| place + 1);
            if serving.is_some() {
                continue;
            }
            let with_truth = |truth: Option<bool>| {
                let trail = &self.trail;
                let all = literals.iter().copied();
                all.filter(move |&literal| trail.truth(literal) == truth)
            };
            if let Some(known) = with_truth(Some(true)).next() {
                looked_at += (self.enforced.len() + repairs.known.len()) / 4;
                if !self.enforced.contains(&known) && !repairs.known.contains(&known) {
                    repairs.known.push(known);
                }
                continue;
            }
            for literal in with_truth(None) {
                let activity = self.trail.activity(literal);
                if repairs
                    .open
                    .is_none_or(|best| activity > self.trail.activity(best))
                {
                    repairs.open = Some(literal);
                }
            }
        }
        self.omega.meter.tick(WORK_PER_LITERAL * looked_at as u64)?;
        Ok(repairs)
    }

    fn atom(&self, literal: Literal) -> &Atom {
        match &self.meanings[literal.variable()] {
            Meaning::Atom(atom) => atom,
            Meaning::All(_) => unreachable!("a known compound serves, so it is never enforced"),
        }
    }

    /// Most enforced literals have no part in the next contradiction. So where they are too many for the
    /// Omega test, they are dropped, and only those that the solution breaks come back.
    fn enforce_with_care(&mut self, mut literals: Vec<Literal>) -> Checked<Option<Clause>> {
        if self.goes_singly {
            let chosen = self.fresh_starts % literals.len();
            literals = vec![literals[chosen]];
        }
        match self.enforce(literals) {
            Err(Stop::Declined(Declined::TooLarge)) if self.fresh_starts < MAX_FRESH_STARTS => {
                self.enforced.clear();
                self.fresh_starts += 1;
                self.goes_singly = true;
                Ok(None)
            }
            enforced => enforced,
        }
    }

    /// Makes the solution satisfy these literals too, or returns the clause that says why none does.
    fn enforce(&mut self, literals: Vec<Literal>) -> Checked<Option<Clause>> {
        let mut is_involved = vec![false; self.values.len()];
        let involved = self.connected_to(&literals, &mut is_involved)?;
        let mut assumed = Vec::new();
        let mut constraints = Vec::new();
        let mut unknowns = self.values.len();
        for literal in involved {
            let core = match self.trail.settled(literal) {
                Some(core) => core,
                None => {
                    let number = MAX_GIVEN_ASSUMPTIONS + assumed.len();
                    require(number < UnsatCore::CAPACITY, Declined::TooLarge)?;
                    assumed.push(literal);
                    UnsatCore::only(number)
                }
            };
            let atom = self.atom(literal);
            constraints.extend(constraints_of(atom, literal, core, &mut unknowns));
        }
        self.omega.unknowns = unknowns;
        match self.omega.decide(constraints)? {
            Unsat(mut core) => {
                let mut literals = Vec::new();
                for (number, literal) in (MAX_GIVEN_ASSUMPTIONS..).zip(assumed) {
                    if core.has(number) {
                        core = core.without(number);
                        literals.push(!literal);
                    }
                }
                Ok(Some(Clause { literals, core }))
            }
            Sat(values) => {
                let mut has_changed = is_involved;
                for (unknown, value) in values.into_iter().take(self.values.len()).enumerate() {
                    has_changed[unknown] &= self.values[unknown] != value;
                    if has_changed[unknown] {
                        self.values[unknown] = value;
                    }
                }
                self.enforced.extend(literals);
                self.evaluate(&has_changed)?;
                Ok(None)
            }
        }
    }

    /// The literals, and the enforced ones that share unknowns with them, directly or not. The values of
    /// all other unknowns can stay.
    fn connected_to(
        &mut self,
        literals: &[Literal],
        is_involved: &mut [bool],
    ) -> Checked<Vec<Literal>> {
        let mut connected = Vec::new();
        let mut reached = literals.to_vec();
        let mut others = self.enforced.clone();
        while !reached.is_empty() {
            self.omega.meter.tick(WORK_PER_ATOM * others.len() as u64)?;
            let unknowns_of = |literal: Literal| {
                let monomials = self.atom(literal).term().monomials.iter();
                monomials.map(|monomial| monomial.unknown)
            };
            for unknown in reached.iter().copied().flat_map(unknowns_of) {
                is_involved[unknown] = true;
            }
            connected.append(&mut reached);
            let is_reached = |other: &Literal| unknowns_of(*other).any(|own| is_involved[own]);
            (reached, others) = others.into_iter().partition(is_reached);
        }
        Ok(connected)
    }

    fn evaluate(&mut self, has_changed: &[bool]) -> Checked<()> {
        let mut work = WORK_PER_LITERAL * self.meanings.len() as u64;
        for (meaning, holds) in self.meanings.iter().zip(&mut self.holds) {
            let Meaning::Atom(atom) = meaning else {
                continue;
            };
            let monomials = &atom.term().monomials;
            if monomials.is_empty() || monomials.iter().any(|own| has_changed[own.unknown]) {
                work += WORK_PER_ATOM * monomials.len() as u64;
                *holds = atom.holds(&self.values);
            }
        }
        Ok(self.omega.meter.tick(work)?)
    }
}

/// What a literal of this atom says. A remainder takes one more of the `unknowns` for its quotient.
fn constraints_of(
    atom: &Atom,
    literal: Literal,
    core: UnsatCore,
    unknowns: &mut usize,
) -> Vec<Constraint> {
    let constraint = |term, relation| Constraint {
        term,
        relation,
        core,
    };
    let non_negative = |term| constraint(term, Relation::NonNegative);
    match atom {
        Atom::NonNegative(term) if literal.is_positive() => vec![non_negative(term.clone())],
        Atom::NonNegative(term) => vec![non_negative(term.times(-1).minus(1))],
        Atom::Multiple { term, modulus } => {
            let remainder = term.plus_times(modulus, &LinearTerm::unknown(*unknowns));
            *unknowns += 1;
            if literal.is_positive() {
                return vec![constraint(remainder, Relation::Zero)];
            }
            let largest = LinearTerm::from(modulus - &Int::ONE);
            vec![
                non_negative(largest.minus(&remainder)),
                non_negative(remainder.minus(1)),
            ]
        }
    }
}
