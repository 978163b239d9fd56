//! The easiest chain of steps from what is given to some goals.
//!
//! A link leads from up to three statements to another. The samples suggest the links, and each has a
//! cost: how hard a reader would find it. The cheapest chain is found as if all of them were true. Then
//! the checker is asked about its links, their costs are corrected, and the search is repeated until the
//! cheapest chain has only verified links.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::stage::Stage;
use crate::check::{Fact, Facts};
use crate::error::Result;
use crate::law::argument::Step;
use crate::law::words;
use crate::rule::{Binary, Expr, Op};
use crate::work::Meter;

/// What a reader pays, in arbitrary points. Only their ratios matter: two plain steps must cost less than
/// one that applies a fact to a number which its premises do not mention.
mod cost {
    pub(super) const STEP: u32 = 8;
    pub(super) const PREMISE: u32 = 3;
    /// A fact that only says what a word means.
    pub(super) const DEFINITION: u32 = 5;
    pub(super) const FIRST_FACT: u32 = 8;
    pub(super) const FURTHER_FACT: u32 = 40;
    pub(super) const NEW_SUBJECT: u32 = 30;
    /// A goal that still branches hides a split into cases.
    pub(super) const BRANCHING_GOAL: u32 = 45;
}

/// A step that costs more than this is worth a split into cases.
pub(super) const HARD_STEP: u32 = 62;

const MAX_PREMISES: usize = 3;

/// So many links of each length are kept for one statement.
const MAX_LINKS: usize = 120;

/// The search gives up after this many corrections.
const MAX_ROUNDS: usize = 150;

/// Steps that show the goals, in an order in which they can be read.
#[derive(Default)]
pub(super) struct Chain {
    pub(super) steps: Vec<Step>,
    pub(super) cost: u32,
    pub(super) hardest_step: u32,
}

pub(super) struct Question<'q> {
    pub(super) given: &'q [Expr],
    pub(super) lemmas: &'q [Expr],
    pub(super) goals: &'q [Expr],
    /// Bounds that are known to hold, and that a statement about a function needs to have a value.
    pub(super) domain: &'q [Expr],
}

struct Statement {
    expr: Expr,
    truth: Rc<FixedBitSet>,
    /// The numbers that it says something nonlinear about.
    subjects: Vec<Expr>,
    has_call: bool,
    is_linear: bool,
}

struct Link {
    premises: Vec<usize>,
    conclusion: usize,
    cost: u32,
    /// The facts that it needs, once the checker has verified it.
    facts: Option<Facts>,
}

struct Graph {
    /// Those that are given come first.
    statements: Vec<Statement>,
    given: usize,
    links: Vec<Link>,
}

/// The result is `None` if some goal has no chain.
pub(super) fn easiest(
    question: &Question,
    stage: &mut Stage,
    meter: &mut Meter,
) -> Result<Option<Chain>> {
    let mut graph = Graph {
        statements: Vec::new(),
        given: 0,
        links: Vec::new(),
    };
    for expr in question.given {
        graph.place(expr, stage, meter)?;
    }
    graph.given = graph.statements.len();
    let mut goals = Vec::new();
    for expr in question.goals {
        goals.push(graph.place(expr, stage, meter)?);
    }
    for expr in question.lemmas {
        graph.place(expr, stage, meter)?;
    }
    let everywhere = stage.within(&[], meter)?;
    let in_domain = stage.within(question.domain, meter)?;
    for conclusion in graph.given..graph.statements.len() {
        let mut counterexamples = if graph.statements[conclusion].has_call {
            in_domain.clone()
        } else {
            everywhere.clone()
        };
        counterexamples.difference_with(&graph.statements[conclusion].truth);
        graph.suggest_links(conclusion, &counterexamples, meter)?;
    }

    for _ in 0..MAX_ROUNDS {
        let Some(used) = graph.cheapest(&goals, meter)? else {
            return Ok(None);
        };
        let Some(&unverified) = used
            .iter()
            .rev()
            .find(|&&link| graph.links[link].facts.is_none())
        else {
            return Ok(Some(graph.written(&used)));
        };
        graph.verify(unverified, question.domain, stage, meter)?;
    }
    Ok(None)
}

impl Graph {
    fn place(&mut self, expr: &Expr, stage: &mut Stage, meter: &mut Meter) -> Result<usize> {
        if let Some(place) = self.statements.iter().position(|known| known.expr == *expr) {
            return Ok(place);
        }
        let mut statement = Statement {
            expr: expr.clone(),
            truth: stage.truth(expr, meter)?,
            subjects: Vec::new(),
            has_call: false,
            is_linear: true,
        };
        expr.visit(&mut |node| {
            let is_call = matches!(node.op, Op::Call(_));
            if is_call || node.op == Op::Binary(Binary::Mod) {
                statement.subjects.extend(
                    node.args
                        .iter()
                        .filter(|arg| !arg.is_constant() && !matches!(arg.op, Op::Call(_)))
                        .cloned(),
                );
                statement.has_call |= is_call;
                statement.is_linear &= !is_call && node.args[1].is_constant();
            }
        });
        self.statements.push(statement);
        Ok(self.statements.len() - 1)
    }

    /// Adds a link for each least set of statements that none of the counterexamples satisfies.
    fn suggest_links(
        &mut self,
        conclusion: usize,
        counterexamples: &FixedBitSet,
        meter: &mut Meter,
    ) -> Result<()> {
        if counterexamples.is_clear() {
            self.add_link(Vec::new(), conclusion);
            return Ok(());
        }
        // Each draft is some premises, with the counterexamples that they do not rule out yet.
        let mut drafts = vec![(Vec::new(), counterexamples.clone())];
        let mut sufficient: Vec<Vec<usize>> = Vec::new();
        for length in 1..=MAX_PREMISES {
            let mut longer = Vec::new();
            let shorter = sufficient.len();
            for (premises, left) in &drafts {
                let first = premises.last().map_or(0, |last| last + 1);
                meter.tick(20 * (self.statements.len() - first) as u64 + 50)?;
                for next in (first..self.statements.len()).filter(|&next| next != conclusion) {
                    let truth = &self.statements[next].truth;
                    let suffices = left.is_disjoint(truth);
                    if !suffices && (length == MAX_PREMISES || left.is_subset(truth)) {
                        continue;
                    }
                    let premises = [premises.as_slice(), &[next]].concat();
                    if !suffices {
                        longer.push((premises, left & &**truth));
                    } else if !sufficient[..shorter]
                        .iter()
                        .any(|known| known.iter().all(|premise| premises.contains(premise)))
                    {
                        sufficient.push(premises);
                    }
                }
            }
            sufficient.truncate(shorter + MAX_LINKS);
            drafts = longer;
        }
        for premises in sufficient {
            self.add_link(premises, conclusion);
        }
        Ok(())
    }

    fn add_link(&mut self, premises: Vec<usize>, conclusion: usize) {
        let mut link = Link {
            premises,
            conclusion,
            cost: 0,
            facts: None,
        };
        link.cost = self.cost(&link);
        self.links.push(link);
    }

    /// Before a link is verified, it is taken to need one fact unless all of it is linear.
    fn cost(&self, link: &Link) -> u32 {
        let conclusion = &self.statements[link.conclusion];
        let premises = || {
            link.premises
                .iter()
                .map(|&premise| &self.statements[premise])
        };
        let mut cost =
            cost::STEP + cost::PREMISE * link.premises.len() as u32 + conclusion.expr.size() / 3;
        if matches!(conclusion.expr.op, Op::Or | Op::If)
            || (conclusion.expr.op == Op::Not && conclusion.expr.args[0].op == Op::And)
        {
            cost += cost::BRANCHING_GOAL;
        }
        let uses_a_fact = match &link.facts {
            Some(facts) => {
                let definitions = facts
                    .iter()
                    .filter(|fact| weight(**fact) == Weight::Definition)
                    .count() as u32;
                let theorems = facts
                    .iter()
                    .filter(|fact| weight(**fact) == Weight::Theorem)
                    .count() as u32;
                cost += cost::DEFINITION * definitions
                    + cost::FIRST_FACT * theorems.min(1)
                    + cost::FURTHER_FACT * theorems.saturating_sub(1);
                theorems > 0
            }
            None => conclusion.is_linear && premises().any(|premise| !premise.is_linear),
        };
        if uses_a_fact {
            let is_new =
                |subject: &&Expr| premises().all(|premise| !premise.subjects.contains(subject));
            let mut new: Vec<&Expr> = conclusion.subjects.iter().filter(is_new).collect();
            new.dedup();
            cost += cost::NEW_SUBJECT * new.len() as u32;
        }
        cost
    }

    /// The links of the cheapest chain, each after those of its premises.
    fn cheapest(&self, goals: &[usize], meter: &mut Meter) -> Result<Option<Vec<usize>>> {
        let mut costs: Vec<Option<u32>> = (0..self.statements.len())
            .map(|place| (place < self.given).then_some(0))
            .collect();
        let mut best_links = vec![None; self.statements.len()];
        let mut improved = true;
        while improved {
            improved = false;
            meter.tick(6 * self.links.len() as u64)?;
            for (place, link) in self.links.iter().enumerate() {
                let total = link.premises.iter().try_fold(link.cost, |total, &premise| {
                    total.checked_add(costs[premise]?)
                });
                if let Some(total) = total
                    && costs[link.conclusion].is_none_or(|known| total < known)
                {
                    costs[link.conclusion] = Some(total);
                    best_links[link.conclusion] = Some(place);
                    improved = true;
                }
            }
        }
        if goals.iter().any(|&goal| costs[goal].is_none()) {
            return Ok(None);
        }
        let mut used = Vec::new();
        for &goal in goals {
            self.collect(goal, &best_links, &mut used);
        }
        Ok(Some(used))
    }

    /// Every link costs something, so the best links form no circle.
    fn collect(&self, statement: usize, best_links: &[Option<usize>], used: &mut Vec<usize>) {
        let Some(link) = best_links[statement].filter(|link| !used.contains(link)) else {
            return;
        };
        for &premise in &self.links[link].premises {
            self.collect(premise, best_links, used);
        }
        used.push(link);
    }

    fn verify(
        &mut self,
        place: usize,
        domain: &[Expr],
        stage: &mut Stage,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut link = self.links.swap_remove(place);
        let conclusion = &self.statements[link.conclusion];
        let mut premises = if conclusion.has_call {
            domain.to_vec()
        } else {
            Vec::new()
        };
        premises.extend(
            link.premises
                .iter()
                .map(|&premise| self.statements[premise].expr.clone()),
        );
        link.facts = stage.follows(&premises, &conclusion.expr, meter)?;
        if link.facts.is_some() {
            link.cost = self.cost(&link);
            self.links.push(link);
        } else if link.premises.len() < 2 {
            // The samples may have missed the one case that something given rules out.
            for more in
                (0..self.given).filter(|more| link.premises.iter().all(|premise| premise != more))
            {
                self.add_link(
                    [link.premises.as_slice(), &[more]].concat(),
                    link.conclusion,
                );
            }
        }
        Ok(())
    }

    fn written(&self, used: &[usize]) -> Chain {
        let mut chain = Chain::default();
        let mut previous = None;
        for link in used.iter().map(|&link| &self.links[link]) {
            let statement = &self.statements[link.conclusion].expr;
            let claim = words::condition(statement);
            let premises = words::all(
                link.premises
                    .iter()
                    .map(|&premise| &self.statements[premise].expr),
            );
            let sentence = match link.premises.as_slice() {
                [] => claim,
                [only] if previous == Some(*only) => format!("So {claim}"),
                _ => format!("As {premises}, {claim}"),
            };
            let facts: Vec<Fact> = link.facts.iter().flatten().copied().collect();
            let theorems = facts
                .iter()
                .filter(|fact| weight(**fact) == Weight::Theorem);
            let reasons: Vec<&str> = theorems.map(|fact| fact.in_words()).collect();
            let text = if reasons.is_empty() {
                format!("{sentence}.")
            } else {
                format!("{sentence} ({}).", reasons.join("; "))
            };
            chain.steps.push(Step {
                facts,
                ..Step::showing(statement.clone(), text)
            });
            chain.cost += link.cost;
            chain.hardest_step = chain.hardest_step.max(link.cost);
            previous = Some(link.conclusion);
        }
        chain
    }
}

/// How much a fact asks of a reader. Only a theorem is named in a step.
#[derive(PartialEq)]
enum Weight {
    Obvious,
    Definition,
    Theorem,
}

fn weight(fact: Fact) -> Weight {
    match fact {
        Fact::ProductSize | Fact::Divisor => Weight::Obvious,
        Fact::Valuation | Fact::Power | Fact::Prime | Fact::PrimeFactor | Fact::Digit => {
            Weight::Definition
        }
        Fact::ProductResidue
        | Fact::ValuationAdds
        | Fact::PowerDivisors
        | Fact::PowerResidue
        | Fact::SquareResidue
        | Fact::PrimeCount
        | Fact::Gcd
        | Fact::Bits => Weight::Theorem,
    }
}
