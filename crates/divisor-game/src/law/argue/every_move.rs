//! The half of an induction that follows an arbitrary move to its result.

use super::chain::{self, Question};
use super::conditions::{Reading, atoms};
use super::lemmas;
use super::link::HARD_STEP;
use super::moves::{Landing, Mover, machine_step, reduced};
use super::proving::Proving;
use super::remainders::{self, Lowering};
use super::stage::{COFACTOR_SLOT, Stage};
use crate::error::Result;
use crate::law::argument::{Case, Step};
use crate::law::words;
use crate::rule::{Binary, Clause, Expr};
use crate::work::{Meter, allowance};

/// A move is split into cases at most this deep.
const MAX_SPLITS: usize = 2;

/// So many ways to split are tried.
const MAX_SPLITTERS: usize = 3;

/// The steps and cases that take a move to its conclusion, with how hard they are to read.
#[derive(Default)]
pub(super) struct Passage {
    pub(super) steps: Vec<Step>,
    pub(super) cases: Vec<Case>,
    cost: u32,
    hardest_step: u32,
}

/// The argument for one move, whether it is arbitrary or a witness.
pub(super) struct Follower<'f> {
    pub(super) proving: &'f Proving<'f>,
    pub(super) mover: &'f Mover,
    pub(super) stage: &'f mut Stage,
    pub(super) goal: Expr,
    pub(super) conclusion: String,
}

impl Proving<'_> {
    /// Shows that every move of the clause, from a heap of which `known` holds, has this landing.
    pub(super) fn every_move(
        &self,
        clause: &Clause,
        known: &[Expr],
        landing: &Landing,
        meter: &mut Meter,
    ) -> Result<Case> {
        let argued = meter.attempt(allowance::WRITING_ONE_CASE, |meter| {
            self.argued_move(clause, known, landing, meter)
        })?;
        if let Some(case) = argued.flatten() {
            return Ok(case);
        }
        let mut case = Case::new(
            format!("Take any move of `{}`.", self.quoted(clause)),
            Vec::new(),
        );
        case.steps.push(machine_step(
            &landing.of_every_move(),
            self.facts.for_every_move.clone(),
        ));
        Ok(case)
    }

    fn argued_move(
        &self,
        clause: &Clause,
        known: &[Expr],
        landing: &Landing,
        meter: &mut Meter,
    ) -> Result<Option<Case>> {
        let Some(mover) = Mover::new(clause, self.game) else {
            return Ok(None);
        };
        let Some(goal) = self.goal(landing, &mover) else {
            return Ok(None);
        };
        let mut background = self.background.clone();
        background.extend(mover.implied.iter().cloned());
        background.extend(mover.heaps_exist());
        let definitions: Vec<_> = mover
            .cofactor
            .iter()
            .map(|cofactor| cofactor.definition.clone())
            .collect();
        let mut assumptions = [background.as_slice(), &mover.conditions].concat();
        assumptions.extend(definitions.iter().map(|definition| definition.equation()));
        let mut case = Case::new(introduction(&mover), assumptions);
        let mut stage = Stage::new(
            self.samples.of_moves(clause),
            definitions,
            background,
            meter,
        )?;

        let known = [known, &mover.conditions].concat();
        let is_impossible = stage.within(&known, meter)?.is_clear();
        if is_impossible && stage.follows(&known, &Expr::int(0), meter)?.is_some() {
            case.steps.push(Step::showing(
                Expr::int(0),
                "In this case there is no such move.",
            ));
            return Ok(Some(case));
        }
        let conclusion = landing.in_words(&mover);
        let mut follower = Follower {
            proving: self,
            mover: &mover,
            stage: &mut stage,
            goal,
            conclusion,
        };
        match follower.passage(&known, &[], meter)? {
            Some(passage) => passage.fill(&mut case, &mover),
            None => {
                let Some(facts) = follower.stage.follows(&known, &follower.goal, meter)? else {
                    return Ok(None);
                };
                case.steps.push(Step {
                    statement: Some(follower.goal),
                    ..machine_step(&landing.of_every_move(), facts)
                });
            }
        }
        Ok(Some(case))
    }
}

impl Landing {
    fn of_every_move(&self) -> String {
        match self {
            Self::Won => "the opponent wins after every such move".into(),
            Self::Lost => "the opponent loses after every such move".into(),
            Self::Value(value) => format!("every such move leaves the value {value}"),
            Self::AnyValueBut(value) => format!("no such move leaves the value {value}"),
        }
    }
}

fn introduction(mover: &Mover) -> String {
    let action = match mover.taken() {
        Some(taken) => format!("takes {taken} and leaves {}", mover.left_in_words()),
        None => format!("leaves {}", mover.left_in_words()),
    };
    let pairs = if mover.copies.is_some() {
        " Equal heaps cancel in pairs."
    } else {
        ""
    };
    if mover.conditions.is_empty() {
        format!("Suppose that a move {action}.{pairs}")
    } else {
        format!(
            "Suppose that a move {action}, where {}.{pairs}",
            words::all(&mover.conditions)
        )
    }
}

impl Passage {
    /// Puts the passage into the case that introduces its move.
    pub(super) fn fill(self, case: &mut Case, mover: &Mover) {
        case.steps
            .extend(mover.cofactor_remark(mentions_cofactor(&self.steps, &self.cases)));
        case.steps.extend(self.steps);
        case.cases = self.cases;
    }

    fn is_better_than(&self, other: &Self) -> bool {
        (self.hardest_step.max(HARD_STEP), self.cost)
            < (other.hardest_step.max(HARD_STEP), other.cost)
    }
}

fn mentions_cofactor(steps: &[Step], cases: &[Case]) -> bool {
    let mut statements = steps.iter().filter_map(|step| step.statement.as_ref());
    statements.any(|statement| statement.uses(COFACTOR_SLOT))
        || cases
            .iter()
            .any(|case| mentions_cofactor(&case.steps, &case.cases))
}

impl Follower<'_> {
    /// From what is `known`, shows each of `first` and then the goal.
    pub(super) fn passage(
        &mut self,
        known: &[Expr],
        first: &[Expr],
        meter: &mut Meter,
    ) -> Result<Option<Passage>> {
        self.split_at_most(MAX_SPLITS, known, first, meter)
    }

    fn split_at_most(
        &mut self,
        splits: usize,
        known: &[Expr],
        first: &[Expr],
        meter: &mut Meter,
    ) -> Result<Option<Passage>> {
        let goal = reduced(&self.goal, known, self.stage, meter)?;
        let settled = [first, &goal.literals].concat();
        let mut goals = settled.clone();
        goals.extend(goal.rest.clone());
        let mut best = self.chain(known, &goals, meter)?;
        if let Some(passage) = &mut best {
            // The last sentence is a step too, so the checker has to confirm that the parts make the whole.
            let parts = [self.mover.domain(known, self.stage, meter)?, goals].concat();
            if self.stage.follows(&parts, &self.goal, meter)?.is_none() {
                return Ok(None);
            }
            let opening = if passage.steps.is_empty() {
                "Then"
            } else {
                "So"
            };
            passage.steps.push(Step::showing(
                self.goal.clone(),
                format!("{opening} {}.", self.conclusion),
            ));
        }
        if splits == 0
            || best
                .as_ref()
                .is_some_and(|passage| passage.hardest_step <= HARD_STEP)
        {
            return Ok(best);
        }

        // What holds in all the cases is shown before the split, unless it is the hard part.
        let common = self
            .chain(known, &settled, meter)?
            .filter(|common| common.hardest_step <= HARD_STEP);
        let still_to_show = if common.is_some() { &[] } else { first };
        let common = common.unwrap_or_default();
        let mut known = known.to_vec();
        known.extend(
            common
                .steps
                .iter()
                .filter_map(|step| step.statement.clone()),
        );
        for splitter in self.splitters(goal.rest.as_ref(), &known, meter)? {
            let mut passage = Passage {
                steps: common.steps.clone(),
                cases: Vec::new(),
                cost: common.cost,
                hardest_step: common.hardest_step,
            };
            for literal in [splitter.clone(), splitter.negated()] {
                let mut case =
                    Case::new(format!("If {}:", words::condition(&literal)), vec![literal]);
                let narrower = [known.as_slice(), &case.assumptions].concat();
                let Some(inner) =
                    self.split_at_most(splits - 1, &narrower, still_to_show, meter)?
                else {
                    break;
                };
                passage.cost += inner.cost;
                passage.hardest_step = passage.hardest_step.max(inner.hardest_step);
                case.steps = inner.steps;
                case.cases = inner.cases;
                passage.cases.push(case);
            }
            if passage.cases.len() == 2
                && best
                    .as_ref()
                    .is_none_or(|best| passage.is_better_than(best))
            {
                best = Some(passage);
            }
            if best
                .as_ref()
                .is_some_and(|passage| passage.hardest_step <= HARD_STEP)
            {
                break;
            }
        }
        Ok(best)
    }

    fn chain(
        &mut self,
        known: &[Expr],
        goals: &[Expr],
        meter: &mut Meter,
    ) -> Result<Option<Passage>> {
        let within = self.stage.within(known, meter)?;
        let lemmas = lemmas::propose(
            &self.proving.features,
            self.mover,
            self.stage,
            &within,
            meter,
        )?;
        let domain = self.mover.domain(known, self.stage, meter)?;
        let question = Question {
            given: known,
            lemmas: &lemmas,
            goals,
            domain: &domain,
            subjects: &self.mover.subjects(),
        };
        let chain = chain::easiest(&question, self.stage, meter)?;
        Ok(chain.map(|chain| Passage {
            steps: chain.steps,
            cases: Vec::new(),
            cost: chain.cost,
            hardest_step: chain.hardest_step,
        }))
    }

    /// Conditions that hold of some moves and fail of others: first those of the goal, and then parities.
    fn splitters(
        &mut self,
        rest: Option<&Expr>,
        known: &[Expr],
        meter: &mut Meter,
    ) -> Result<Vec<Expr>> {
        let mut candidates = rest.map_or_else(Vec::new, |rest| atoms(rest, Reading::Condition));
        let lowerings = remainders::lowerings(&self.proving.features, self.mover);
        candidates.extend(lowerings.iter().map(Lowering::stays_in_its_round));
        let quotient = self
            .mover
            .cofactor
            .iter()
            .map(|cofactor| &cofactor.quotient);
        for number in quotient
            .chain(&self.mover.variables)
            .chain(&self.mover.position)
        {
            candidates.push((number.clone() % 2).binary(Binary::Eq, 0));
        }
        let within = self.stage.within(known, meter)?;
        let mut splitters = Vec::new();
        for candidate in candidates {
            let holding = within.intersection_count(&*self.stage.truth(&candidate, meter)?);
            let covers_all = Expr::any([candidate.clone(), candidate.clone().negated()]);
            if (1..within.count_ones(..)).contains(&holding)
                && splitters.len() < MAX_SPLITTERS
                && self.stage.follows(known, &covers_all, meter)?.is_some()
            {
                splitters.push(candidate);
            }
        }
        Ok(splitters)
    }
}
