//! The literals that a search has assumed, those that follow from them, and the clauses that it learns
//! from each contradiction. Nothing here knows any arithmetic.

use super::clauses::{Clause, Literal};
use super::unsat_core::UnsatCore;

/// Each contradiction counts this much more than the one before.
const RECENCY: f64 = 1.05;

/// All activities are scaled down once they reach this.
const MAX_ACTIVITY: f64 = 1e100;

/// A literal that is known to hold.
#[derive(Clone, Copy)]
struct Known {
    literal: Literal,
    /// How many assumptions had been made by then.
    level: usize,
    /// The clause that forced it, unless it was assumed.
    reason: Option<usize>,
}

pub(super) struct Trail {
    pub(super) clauses: Vec<Clause>,
    /// For each literal, the clauses that have it.
    occurrences: Vec<Vec<usize>>,
    /// What is known of each variable.
    known: Vec<Option<Known>>,
    /// For a variable that needs no assumption of the search, those of the caller that it rests on.
    cores: Vec<UnsatCore>,
    /// The known literals in order. The first `propagated` have had their consequences drawn.
    order: Vec<Literal>,
    propagated: usize,
    /// The clauses before this one have been looked at once.
    examined: usize,
    /// The place in `order` of each assumption.
    assumptions: Vec<usize>,
    /// How often and how lately each variable had a part in a contradiction.
    activities: Vec<f64>,
    increment: f64,
    /// The literals that were looked at since the count was last taken.
    steps: u64,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            clauses: Vec::new(),
            occurrences: vec![Vec::new(); 2 * variables],
            known: vec![None; variables],
            cores: vec![UnsatCore::default(); variables],
            order: Vec::new(),
            propagated: 0,
            examined: 0,
            assumptions: Vec::new(),
            activities: vec![0.0; variables],
            increment: 1.0,
            steps: 0,
        }
    }

    pub(super) fn add(&mut self, clause: Clause) {
        for literal in &clause.literals {
            self.occurrences[literal.index()].push(self.clauses.len());
        }
        self.clauses.push(clause);
    }

    #[inline]
    pub(super) fn truth(&self, literal: Literal) -> Option<bool> {
        self.known[literal.variable()].map(|known| known.literal == literal)
    }

    /// What a known literal rests on, if it needs no assumption of the search.
    pub(super) fn settled(&self, literal: Literal) -> Option<UnsatCore> {
        (self.level(literal) == 0).then(|| self.cores[literal.variable()])
    }

    pub(super) fn activity(&self, literal: Literal) -> f64 {
        self.activities[literal.variable()]
    }

    pub(super) fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps)
    }

    pub(super) fn assume(&mut self, literal: Literal) {
        self.assumptions.push(self.order.len());
        self.set(literal, None);
    }

    fn known(&self, literal: Literal) -> Known {
        self.known[literal.variable()].expect("the literal or its negation is known")
    }

    fn level(&self, literal: Literal) -> usize {
        self.known(literal).level
    }

    fn set(&mut self, literal: Literal, reason: Option<usize>) {
        let level = self.assumptions.len();
        if let (0, Some(reason)) = (level, reason) {
            let clause = &self.clauses[reason];
            let others = clause.literals.iter().filter(|other| **other != literal);
            self.cores[literal.variable()] = others.fold(clause.core, |core, other| {
                core.union(self.cores[other.variable()])
            });
        }
        self.known[literal.variable()] = Some(Known {
            literal,
            level,
            reason,
        });
        self.order.push(literal);
    }

    /// Draws every consequence that a single clause has. Returns a clause whose literals all fail, if
    /// that comes about.
    pub(super) fn propagate(&mut self) -> Option<Clause> {
        while self.examined < self.clauses.len() {
            self.examined += 1;
            if let Some(failed) = self.examine(self.examined - 1) {
                return Some(failed);
            }
        }
        while let Some(&literal) = self.order.get(self.propagated) {
            self.propagated += 1;
            let negation = (!literal).index();
            for place in 0..self.occurrences[negation].len() {
                if let Some(failed) = self.examine(self.occurrences[negation][place]) {
                    return Some(failed);
                }
            }
        }
        None
    }

    fn examine(&mut self, index: usize) -> Option<Clause> {
        let clause = &self.clauses[index];
        let mut open = None;
        for &literal in &clause.literals {
            self.steps += 1;
            match self.truth(literal) {
                Some(false) => {}
                None if open.is_none_or(|open| open == literal) => open = Some(literal),
                Some(true) | None => return None,
            }
        }
        let Some(forced) = open else {
            return Some(Clause {
                literals: clause.literals.clone(),
                core: clause.core,
            });
        };
        self.set(forced, Some(index));
        None
    }

    /// From a clause whose literals all fail, derives one that has a single literal of the latest level,
    /// and takes back assumptions until that literal is forced. If the contradiction rests on no
    /// assumption of the search, it returns those of the caller.
    pub(super) fn learn(&mut self, failed: Clause) -> Option<UnsatCore> {
        let levels = failed.literals.iter().map(|&literal| self.level(literal));
        let latest = levels.max().unwrap_or(0);
        let mut core = failed.core;
        let mut literals = Vec::new();
        let mut is_met = vec![false; self.known.len()];
        // So many of the literals that were met belong to the latest level, and are still to be explained.
        let mut unexplained = 0;
        let mut place = self.order.len();
        let mut reasons = failed.literals;
        let turning_point = loop {
            self.steps += reasons.len() as u64;
            for literal in reasons {
                if std::mem::replace(&mut is_met[literal.variable()], true) {
                    continue;
                }
                self.activities[literal.variable()] += self.increment;
                match self.settled(literal) {
                    Some(own) => core = core.union(own),
                    None if self.level(literal) == latest => unexplained += 1,
                    None => literals.push(literal),
                }
            }
            if latest == 0 {
                return Some(core);
            }
            let earlier = &self.order[..place];
            place = earlier
                .iter()
                .rposition(|literal| is_met[literal.variable()])
                .expect("a literal of the latest level is left");
            let known = self.known(self.order[place]);
            if unexplained == 1 {
                break known.literal;
            }
            unexplained -= 1;
            let reason = known
                .reason
                .expect("only a level's first literal is assumed");
            core = core.union(self.clauses[reason].core);
            reasons = self.clauses[reason].literals.clone();
        };
        let levels = literals.iter().map(|&literal| self.level(literal));
        self.take_back_to(levels.max().unwrap_or(0));
        literals.insert(0, !turning_point);
        self.add(Clause { literals, core });
        self.age();
        None
    }

    fn take_back_to(&mut self, level: usize) {
        let end = self.assumptions[level];
        for literal in self.order.drain(end..) {
            self.known[literal.variable()] = None;
        }
        self.assumptions.truncate(level);
        self.propagated = self.propagated.min(end);
    }

    fn age(&mut self) {
        self.increment *= RECENCY;
        if self.increment > MAX_ACTIVITY {
            for activity in self.activities.iter_mut().chain([&mut self.increment]) {
                *activity /= MAX_ACTIVITY;
            }
        }
    }
}
