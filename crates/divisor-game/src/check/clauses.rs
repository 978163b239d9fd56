//! Formulas as clauses: lists of literals, of which one must hold.
//!
//! Each plain condition becomes a Boolean variable. So does each "and" inside an "or", with clauses
//! that say what follows from it.

use std::ops::Not;

use rustc_hash::FxHashMap;

use super::formula::Formula;
use super::linear::LinearTerm;
use super::unsat_core::UnsatCore;
use crate::arith::Int;

/// A Boolean variable, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(usize);

impl Literal {
    pub(super) fn of(variable: usize) -> Self {
        Self(2 * variable)
    }

    pub(super) fn variable(self) -> usize {
        self.0 / 2
    }

    pub(super) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Its place in a list that has two entries for each variable.
    pub(super) fn index(self) -> usize {
        self.0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Atom {
    /// The first coefficient is positive, so that a bound and its negation are one variable.
    NonNegative(LinearTerm),
    Multiple {
        term: LinearTerm,
        modulus: Int,
    },
}

impl Atom {
    pub(super) fn term(&self) -> &LinearTerm {
        match self {
            Self::NonNegative(term) | Self::Multiple { term, .. } => term,
        }
    }

    pub(super) fn holds(&self, values: &[Int]) -> bool {
        match self {
            Self::NonNegative(term) => !term.value(values).is_negative(),
            Self::Multiple { term, modulus } => term.value(values).div_mod(modulus).1.is_zero(),
        }
    }
}

pub(super) enum Meaning {
    Atom(Atom),
    /// Each of these lists has a literal that holds. They have only earlier variables.
    All(Vec<Vec<Literal>>),
}

pub(super) struct Clause {
    pub(super) literals: Vec<Literal>,
    /// The caller's assumptions that it rests on.
    pub(super) core: UnsatCore,
}

#[derive(Default)]
pub(super) struct Clauses<'f> {
    /// The meaning of each variable.
    pub(super) meanings: Vec<Meaning>,
    pub(super) clauses: Vec<Clause>,
    atoms: FxHashMap<Atom, Literal>,
    compounds: FxHashMap<&'f Formula, Literal>,
}

impl<'f> Clauses<'f> {
    pub(super) fn assume(&mut self, formula: &'f Formula, core: UnsatCore) {
        for literals in self.lists(formula) {
            self.clauses.push(Clause { literals, core });
        }
    }

    /// The formula holds exactly when each list has a literal that does.
    fn lists(&mut self, formula: &'f Formula) -> Vec<Vec<Literal>> {
        match formula {
            Formula::And(parts) => parts.iter().flat_map(|part| self.lists(part)).collect(),
            Formula::Or(cases) => vec![cases.iter().map(|case| self.literal(case)).collect()],
            Formula::Zero(term) => vec![vec![self.bound(term)], vec![self.bound(&term.times(-1))]],
            Formula::NonNegative(_) | Formula::Multiple { .. } | Formula::NotMultiple { .. } => {
                vec![vec![self.literal(formula)]]
            }
        }
    }

    fn literal(&mut self, formula: &'f Formula) -> Literal {
        let multiple = |term: &LinearTerm, modulus: &Int| Atom::Multiple {
            term: term.clone(),
            modulus: modulus.clone(),
        };
        match formula {
            Formula::NonNegative(term) => self.bound(term),
            Formula::Multiple { term, modulus } => self.atom(multiple(term, modulus)),
            Formula::NotMultiple { term, modulus } => !self.atom(multiple(term, modulus)),
            Formula::Zero(_) | Formula::And(_) | Formula::Or(_) => self.compound(formula),
        }
    }

    /// The literal which says that the term is at least 0.
    fn bound(&mut self, term: &LinearTerm) -> Literal {
        let first = term.monomials.first();
        if first.is_some_and(|first| first.coefficient.is_negative()) {
            !self.atom(Atom::NonNegative(term.times(-1).minus(1)))
        } else {
            self.atom(Atom::NonNegative(term.clone()))
        }
    }

    fn atom(&mut self, atom: Atom) -> Literal {
        *self.atoms.entry(atom).or_insert_with_key(|atom| {
            self.meanings.push(Meaning::Atom(atom.clone()));
            Literal::of(self.meanings.len() - 1)
        })
    }

    fn compound(&mut self, formula: &'f Formula) -> Literal {
        if let Some(&known) = self.compounds.get(formula) {
            return known;
        }
        let lists = self.lists(formula);
        let own = Literal::of(self.meanings.len());
        self.clauses.extend(lists.iter().map(|list| Clause {
            literals: [&[!own], list.as_slice()].concat(),
            core: UnsatCore::default(),
        }));
        self.meanings.push(Meaning::All(lists));
        self.compounds.insert(formula, own);
        own
    }

    /// Clauses which say that each bound implies the next weaker one on the same sum. They add nothing
    /// to the arithmetic, but spare it many plain contradictions.
    pub(super) fn orders_of_bounds(&self) -> Vec<Clause> {
        struct Bound<'c> {
            /// The first variable that bounds the same sum.
            sum: usize,
            constant: &'c Int,
            literal: Literal,
        }

        let mut sums = FxHashMap::default();
        let mut bounds = Vec::new();
        for (variable, meaning) in self.meanings.iter().enumerate() {
            if let Meaning::Atom(Atom::NonNegative(term)) = meaning {
                bounds.push(Bound {
                    sum: *sums.entry(&term.monomials).or_insert(variable),
                    constant: &term.constant,
                    literal: Literal::of(variable),
                });
            }
        }
        bounds.sort_by_key(|bound| (bound.sum, bound.constant));
        let neighbours = bounds.windows(2).filter(|pair| pair[0].sum == pair[1].sum);
        neighbours
            .map(|pair| Clause {
                literals: vec![!pair[0].literal, pair[1].literal],
                core: UnsatCore::default(),
            })
            .collect()
    }
}
