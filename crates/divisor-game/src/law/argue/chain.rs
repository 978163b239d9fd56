//! The easiest chain of steps from what is given to some goals.
//!
//! A [`Link`] leads from up to three statements to another, and the samples suggest which. The cheapest
//! chain is found as if all the links were true. Then the checker is asked about one of them, and the
//! search is repeated until the cheapest chain has only verified links.

use fixedbitset::FixedBitSet;

use super::lemmas::Lemmas;
use super::link::{Link, Sort, Statement};
use super::stage::Stage;
use crate::check::Fact;
use crate::error::Result;
use crate::law::argument::Step;
use crate::law::words;
use crate::rule::{Binary, Expr, Op};
use crate::work::Meter;

const MAX_PREMISES: usize = 3;

/// Premises that are longer than this get a sentence of their own.
const MAX_SHORT_PREMISES: usize = 40;

/// Only so many leaps are kept for one statement, since each is costly to check.
const MAX_LEAPS: usize = 6;

/// The search gives up after this many questions to the checker.
const MAX_ROUNDS: usize = 300;

/// Steps that show the goals, in an order in which they can be read.
#[derive(Default)]
pub(super) struct Chain {
    pub(super) steps: Vec<Step>,
    pub(super) cost: u32,
    pub(super) hardest_step: u32,
}

pub(super) struct Question<'q> {
    pub(super) given: &'q [Expr],
    pub(super) lemmas: &'q Lemmas,
    pub(super) goals: &'q [Expr],
    /// The numbers of the move.
    pub(super) subjects: &'q [Expr],
    /// Bounds that are known to hold, and that a statement about a function needs to have a value.
    pub(super) domain: &'q [Expr],
}

struct Graph<'g> {
    question: &'g Question<'g>,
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
        question,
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
    for step in &question.lemmas.steps {
        let mut premises = Vec::new();
        for premise in &step.premises {
            premises.push(graph.place_lemma(premise, stage, meter)?);
        }
        let conclusion = graph.place_lemma(&step.conclusion, stage, meter)?;
        graph.add_link(premises, conclusion, Sort::Textbook(step.reason));
    }
    for expr in &question.lemmas.statements {
        graph.place_lemma(expr, stage, meter)?;
    }
    for conclusion in graph.given..graph.statements.len() {
        let mut counterexamples = stage.within(&graph.statements[conclusion].domain, meter)?;
        counterexamples.difference_with(&graph.statements[conclusion].truth);
        graph.suggest_links(
            conclusion,
            &counterexamples,
            goals.contains(&conclusion),
            meter,
        )?;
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
            return Ok(Some(graph.written(&used, stage)));
        };
        graph.verify(unverified, stage, meter)?;
    }
    Ok(None)
}

impl Graph<'_> {
    /// Two spellings that read the same are one statement.
    fn place(&mut self, expr: &Expr, stage: &mut Stage, meter: &mut Meter) -> Result<usize> {
        let statement = Statement::new(
            expr,
            self.question.subjects,
            self.question.domain,
            stage,
            meter,
        )?;
        Ok(self
            .statements
            .iter()
            .position(|known| known.words == statement.words)
            .unwrap_or_else(|| {
                self.statements.push(statement);
                self.statements.len() - 1
            }))
    }

    /// A lemma such as `d > 1` gives way to its mirror image `1 < d`, if that is known.
    fn place_lemma(&mut self, expr: &Expr, stage: &mut Stage, meter: &mut Meter) -> Result<usize> {
        if let (Op::Binary(Binary::Gt), [left, right]) = expr.parts() {
            let mirrored = right.clone().binary(Binary::Lt, left.clone());
            if let Some(place) = self
                .statements
                .iter()
                .position(|known| known.expr == mirrored)
            {
                return Ok(place);
            }
        }
        self.place(expr, stage, meter)
    }

    /// Adds a link for each set of statements that none of the counterexamples satisfies. Only a goal may
    /// be reached by a leap.
    fn suggest_links(
        &mut self,
        conclusion: usize,
        counterexamples: &FixedBitSet,
        is_goal: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut leaps_left = if is_goal { MAX_LEAPS } else { 0 };
        let mut easy: Vec<Vec<usize>> = Vec::new();
        // Each draft is some premises, with the counterexamples that they do not rule out.
        let mut drafts = vec![(Vec::new(), counterexamples.clone())];
        for length in 0..=MAX_PREMISES {
            let mut longer = Vec::new();
            for (premises, left) in drafts {
                // The samples obey the definitions, so a smaller set may lean on one that a pair would cite.
                if length == MAX_PREMISES
                    && easy
                        .iter()
                        .any(|known| known.iter().all(|premise| premises.contains(premise)))
                {
                    continue;
                }
                if left.is_clear() {
                    let sort = Link::sort_of(&premises, conclusion, &self.statements);
                    if sort == Sort::Arithmetic && self.statements[conclusion].opaque.is_empty() {
                        easy.push(premises.clone());
                    }
                    if sort != Sort::Leap {
                        self.add_link(premises.clone(), conclusion, sort);
                    } else if leaps_left > 0 && premises.iter().all(|&premise| premise < self.given)
                    {
                        leaps_left -= 1;
                        self.add_link(premises.clone(), conclusion, sort);
                    }
                }
                if length == MAX_PREMISES {
                    continue;
                }
                let first = premises.last().map_or(0, |last| last + 1);
                meter.tick(60 * (self.statements.len() - first) as u64)?;
                for next in (first..self.statements.len()).filter(|&next| next != conclusion) {
                    let truth = &self.statements[next].truth;
                    if length + 1 < MAX_PREMISES || left.is_disjoint(truth) {
                        longer.push(([premises.as_slice(), &[next]].concat(), &left & &**truth));
                    }
                }
            }
            drafts = longer;
        }
        Ok(())
    }

    fn add_link(&mut self, premises: Vec<usize>, conclusion: usize, sort: Sort) {
        // A property of a choice rests on what the case assumes, and not on what was derived from the choice.
        if sort == Sort::Choice && premises.iter().any(|&premise| premise >= self.given) {
            return;
        }
        self.links
            .push(Link::new(premises, conclusion, sort, &self.statements));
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

    fn verify(&mut self, place: usize, stage: &mut Stage, meter: &mut Meter) -> Result<()> {
        let mut link = self.links.swap_remove(place);
        let conclusion = &self.statements[link.conclusion];
        // A textbook step is about positive numbers, and does not say so.
        let is_textbook = matches!(link.sort, Sort::Textbook(_));
        let mut premises = if is_textbook {
            self.question.domain.to_vec()
        } else {
            conclusion.domain.clone()
        };
        premises.extend(
            link.premises
                .iter()
                .map(|&premise| self.statements[premise].expr.clone()),
        );
        link.facts = stage.ask(link.sort.grounds(), &premises, &conclusion.expr, meter)?;
        if link.facts.is_some() {
            self.links.push(link);
        } else if let Some(sort) =
            link.harder_sort(stage.choices().next().is_some(), &self.statements)
        {
            self.add_link(link.premises, link.conclusion, sort);
        }
        Ok(())
    }

    fn written(&self, used: &[usize], stage: &Stage) -> Chain {
        let mut chain = Chain::default();
        let mut named = Vec::new();
        let mut previous = None;
        for link in used.iter().map(|&link| &self.links[link]) {
            let Statement {
                expr, words: claim, ..
            } = &self.statements[link.conclusion];
            let premises = words::all(
                link.premises
                    .iter()
                    .map(|&premise| &self.statements[premise].expr),
            );
            let names: Vec<String> = stage
                .choices()
                .map(|choice| choice.variable.name.to_string())
                .collect();
            let choice = (link.sort.grounds().choices && !names.is_empty())
                .then(|| words::series(&names, "and"));
            let mut text = match link.premises.as_slice() {
                [] if stage.goes_without_saying(expr) => continue,
                [] if let Some(name) = &choice => format!("By the choice of {name}, {claim}"),
                [] => claim.clone(),
                _ if let Some(name) = &choice => {
                    format!("By the choice of {name}, and as {premises}, {claim}")
                }
                [only] if previous == Some(*only) => format!("So {claim}"),
                _ if premises.len() > MAX_SHORT_PREMISES => {
                    format!("We know that {premises}. So {claim}")
                }
                _ => format!("As {premises}, {claim}"),
            };
            let facts: Vec<Fact> = link.facts.iter().flatten().copied().collect();
            let mut reasons = match link.sort {
                Sort::Textbook(reason) => vec![reason],
                Sort::Leap => facts.iter().map(|fact| fact.in_words()).collect(),
                Sort::OneNumber => facts
                    .iter()
                    .filter(|fact| is_surprising(**fact))
                    .map(|fact| fact.in_words())
                    .collect(),
                Sort::Arithmetic | Sort::Substitution | Sort::Choice => Vec::new(),
            };
            // A reason is given once in a chain.
            reasons.retain(|reason| !reason.is_empty() && !named.contains(reason));
            if !reasons.is_empty() {
                text += &format!(" ({})", reasons.join("; "));
            }
            named.extend(reasons);
            chain.steps.push(Step {
                facts,
                ..Step::showing(expr.clone(), text + ".")
            });
            chain.cost += link.cost;
            chain.hardest_step = chain.hardest_step.max(link.cost);
            previous = Some(link.conclusion);
        }
        chain
    }
}

/// Whether a step about one number should name the fact. The others only say what a word means.
fn is_surprising(fact: Fact) -> bool {
    matches!(
        fact,
        Fact::PowerResidue | Fact::SquareResidue | Fact::Prime | Fact::PrimePi
    )
}
