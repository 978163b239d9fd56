//! An induction, case by case over the law's own conditions.

use super::conditions::{Path, Reading, paths};
use super::moves::{Landing, unused_name};
use super::period::{SEVERAL_HEAPS, listed_values};
use super::proving::Proving;
use super::some_move::Need;
use super::stage::{SLOTS, TARGET_SLOT};
use crate::check::{Theorem, Witness, follows};
use crate::error::Result;
use crate::game::Quantity;
use crate::law::argument::{Argument, Case};
use crate::law::words;
use crate::rule::{Binary, Expr, Op, Variable};
use crate::work::Meter;

/// A law with more ways through its conditions is taken whole.
const MAX_CASES: usize = 24;

pub(super) fn argument(theorem: &Theorem, meter: &mut Meter) -> Result<Argument> {
    let opening = opening(theorem, meter)?;
    let cases = Proving::of_heaps(theorem).cases(meter)?;
    let closing = match theorem.claim().quantity {
        Quantity::Outcome => "These cases cover every n, so the law holds for n too.",
        _ => {
            "So the value that the law gives n is the least that no move leaves, and the law holds for n too."
        }
    };
    let mut argument = Argument {
        opening,
        cases,
        closing: vec![closing.into()],
    };
    let witnesses = theorem.certificate().witnesses();
    argument
        .opening
        .extend(notation(&theorem.claim().formula, witnesses));
    Ok(argument)
}

fn opening(theorem: &Theorem, meter: &mut Meter) -> Result<Vec<String>> {
    let base = theorem.certificate().base();
    let from = theorem.claim().from;
    let game = theorem.game();
    let quantity = theorem.claim().quantity;
    let mut paragraphs = vec!["Proof, by induction on n.".to_owned()];
    if quantity == Quantity::Grundy {
        let mut meaning = "The Grundy value of n is the least number from 0 that is not the value of what some move leaves.".to_owned();
        if game.splits() {
            meaning += SEVERAL_HEAPS;
        }
        paragraphs.push(meaning);
    }
    let stuck = match (quantity, game.is_misere()) {
        (Quantity::Outcome, false) => "A player who has no move loses, as at n = 0.",
        (Quantity::Outcome, true) => "A player who has no move wins, as at n = 0.",
        (_, false) => "Where there is no move, as at n = 0, the value is 0.",
        (_, true) => "Where there is no move, as at n = 0, the value is 1.",
    };
    paragraphs.push(stuck.into());
    if base > 1 {
        let last = base - 1;
        paragraphs.push(match listed_values(game, quantity, base, meter)? {
            Some(values) => format!("Trying every move gives these results for n = 0 to {last}: {}. The law agrees with them from n = {from} on.", values.join(", ")),
            None => format!("The machine tried every move up to n = {last}, and the results agree with the law from n = {from} on."),
        });
    }
    if from > 0 && theorem.exceptions().is_empty() {
        paragraphs.push(
            if from == 1 {
                "The law is right at n = 0 too."
            } else {
                "The law is right below its start too."
            }
            .into(),
        );
    }
    let smaller = if theorem.exceptions().is_empty() {
        "for every smaller number".to_owned()
    } else {
        format!("from {from} up to n - 1")
    };
    paragraphs.push(format!(
        "Now take any n ≥ {base}, and suppose that the law holds {smaller}."
    ));
    Ok(paragraphs)
}

/// What the functions in the law and in its moves mean.
pub(super) fn notation(law: &Expr, witnesses: &[Witness]) -> Option<String> {
    let mut meanings = Vec::new();
    for expr in witnesses
        .iter()
        .flat_map(|witness| &witness.values)
        .chain([law])
    {
        expr.visit(&mut |node| {
            let Op::Call(function) = node.op else { return };
            let letters = ["k", "x"][2usize.saturating_sub(node.args.len())..].iter();
            let general = |(arg, letter): (&Expr, &&str)| {
                if arg.is_constant() {
                    arg.clone()
                } else {
                    Variable::new(0, letter).expr()
                }
            };
            let call = Expr::call(function, node.args.iter().zip(letters).map(general));
            if let Some(meaning) = words::number(&call) {
                let sentence = format!("{call} is {meaning}");
                if !meanings.contains(&sentence) {
                    meanings.push(sentence);
                }
            }
        });
    }
    (!meanings.is_empty()).then(|| format!("Below, {}.", meanings.join("; ")))
}

impl Proving<'_> {
    /// The step of the induction, with a case for each way through the law.
    pub(super) fn cases(&self, meter: &mut Meter) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for path in self.possible_paths(meter)? {
            cases.push(match self.law.quantity {
                Quantity::Outcome => self.outcome_case(&path, meter)?,
                _ => self.grundy_case(&path, meter)?,
            });
        }
        Ok(cases)
    }

    /// The ways through the law that a position in the scope can take, without the conditions that all such
    /// positions meet.
    fn possible_paths(&self, meter: &mut Meter) -> Result<Vec<Path>> {
        let formula = &self.law.formula;
        let is_outcome = self.law.quantity == Quantity::Outcome;
        let whole = || {
            if !is_outcome {
                return vec![Path {
                    literals: Vec::new(),
                    value: formula.clone(),
                }];
            }
            let lost = Path {
                literals: vec![formula.clone().negated()],
                value: Expr::int(0),
            };
            let won = Path {
                literals: vec![formula.clone()],
                value: Expr::int(1),
            };
            vec![lost, won]
        };
        let reading = if is_outcome {
            Reading::Condition
        } else {
            Reading::Number
        };
        let mut possible = Vec::new();
        for mut path in paths(formula, reading, MAX_CASES).unwrap_or_else(whole) {
            let assumptions = [self.scope.as_slice(), &path.literals].concat();
            if follows(SLOTS, assumptions, Expr::int(0), meter)?.is_some() {
                continue;
            }
            let mut needed = Vec::new();
            for literal in path.literals {
                if follows(SLOTS, self.scope.clone(), literal.clone(), meter)?.is_none() {
                    needed.push(literal);
                }
            }
            path.literals = needed;
            possible.push(path);
        }
        if is_outcome {
            possible.sort_by_key(|path| path.value.as_small() != Some(0));
        }
        Ok(possible)
    }

    /// The case for a path, and all that a step in it may cite.
    fn case_for(&self, path: &Path, verdict: &str) -> (Case, Vec<Expr>) {
        let conditions = words::all(&path.literals);
        let text = match path.literals.len() {
            0 => format!("We show that {verdict}."),
            1 => format!("If {conditions}, {verdict}."),
            _ => format!("Suppose that {conditions}. Then {verdict}."),
        };
        let case = Case::new(text, [path.literals.as_slice(), &self.scope].concat());
        let worth_saying = self
            .scope
            .iter()
            .filter(|bound| !self.background.contains(bound));
        let known = path.literals.iter().chain(worth_saying).cloned().collect();
        (case, known)
    }

    fn outcome_case(&self, path: &Path, meter: &mut Meter) -> Result<Case> {
        if path.value.as_small() == Some(0) {
            let (mut case, known) = self.case_for(path, "the player to move loses");
            self.add_every_move(&mut case, &known, &Landing::Won, meter)?;
            return Ok(case);
        }
        let (mut case, known) = self.case_for(path, "the player to move wins");
        let need = Need {
            landing: Some(Landing::Lost),
            target: Expr::int(0),
        };
        self.some_move(&mut case, &known, &need, meter)?;
        Ok(case)
    }

    fn grundy_case(&self, path: &Path, meter: &mut Meter) -> Result<Case> {
        let value = &path.value;
        let (mut case, known) = self.case_for(path, &format!("the value is {value}"));
        let mut excluded = Case::new("No move leaves that value.", Vec::new());
        self.add_every_move(
            &mut excluded,
            &known,
            &Landing::AnyValueBut(value.clone()),
            meter,
        )?;
        case.cases.push(excluded);

        let (mut reached, target) = match value.as_small() {
            Some(0) => return Ok(case),
            Some(1) => (
                Case::new("Some move leaves the value 0.", Vec::new()),
                Expr::int(0),
            ),
            _ => {
                let target = Variable::new(TARGET_SLOT, &unused_name("v", self.game)).expr();
                let is_below = target.clone().binary(Binary::Lt, value.clone());
                let text = format!(
                    "Some move leaves each smaller value. Take any {target} ≥ 0 with {}.",
                    words::condition(&is_below)
                );
                (Case::new(text, vec![is_below]), target)
            }
        };
        let known = [known.as_slice(), &reached.assumptions].concat();
        let need = Need {
            landing: Some(Landing::Value(target.clone())),
            target,
        };
        self.some_move(&mut reached, &known, &need, meter)?;
        case.cases.push(reached);
        Ok(case)
    }

    fn add_every_move(
        &self,
        case: &mut Case,
        known: &[Expr],
        landing: &Landing,
        meter: &mut Meter,
    ) -> Result<()> {
        for clause in &self.game.rule.clauses {
            case.cases
                .push(self.every_move(clause, known, landing, meter)?);
        }
        let may_be_zero = match landing {
            Landing::AnyValueBut(value) => value.as_small().is_none_or(|value| value == 0),
            Landing::Won | Landing::Lost | Landing::Value(_) => true,
        };
        if self.game.is_misere() && may_be_zero {
            let mut not_stuck =
                Case::new("There is a move, so the game is not over yet.", Vec::new());
            let mut known = known.to_vec();
            if let Landing::AnyValueBut(value) = landing
                && !value.is_constant()
            {
                not_stuck = Case::new(
                    format!("If {value} = 0, there is a move, so the game is not over yet."),
                    vec![value.clone().binary(Binary::Eq, 0)],
                );
                known.extend(not_stuck.assumptions.clone());
            }
            self.some_move(
                &mut not_stuck,
                &known,
                &Need {
                    landing: None,
                    target: Expr::int(0),
                },
                meter,
            )?;
            case.cases.push(not_stuck);
        }
        Ok(())
    }
}
