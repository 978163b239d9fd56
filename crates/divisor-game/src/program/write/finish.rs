//! Completes a plan with its first comment, which says what it can be trusted for, and its input and output.

use super::{Plan, Writer, written};
use crate::error::Result;
use crate::game::BuiltIn;
use crate::program::lower::Lowered;
use crate::program::print;
use crate::program::request::Program;
use crate::program::tree::{Cases, Dialogue, Form, Reading, Tree};

/// The first comment shows so much of a rule.
const MAX_QUOTED: usize = 400;

impl Writer<'_> {
    fn form(&self, lowered: &Lowered) -> Result<Form> {
        let request = self.request;
        let (win, loss) = (request.win.clone(), request.loss.clone());
        if request.function_only {
            let is_leetcode =
                request.game.is_divisor_game() && request.takes_heaps() && !request.makes_sums();
            return Ok(if is_leetcode {
                Form::LeetCode
            } else {
                Form::Function
            });
        }
        if request.takes_heaps() && request.layout.is_none() {
            let (sums, cases) = (request.sums, request.cases);
            return Ok(Form::Whole(Dialogue {
                sums,
                cases,
                win,
                loss,
            }));
        }
        let items = request.case_items()?;
        let cases = match items {
            None => Cases::Lines,
            Some(_) if request.cases => Cases::Counted,
            Some(_) => Cases::ToTheEnd,
        };
        let case = lowered.case_reader(items.as_deref());
        Ok(Form::Reading(Reading {
            case,
            cases,
            win,
            loss,
        }))
    }

    /// The sentence that says which inputs a program is right for.
    fn scope(&self, bounds: &[u64]) -> String {
        let game = &self.request.game;
        let named = game.input_names().into_iter().zip(bounds);
        let ranges: Vec<String> = named
            .map(|(name, to)| format!("{name} from 0 to {}", written(*to)))
            .collect();
        let mut scope = match ranges.as_slice() {
            [others @ .., last] if !others.is_empty() => {
                format!("It takes any {} and {last}", others.join(", "))
            }
            only => format!("It takes any {}", only.concat()),
        };
        if let Some(condition) = game.condition() {
            scope += &format!(", where {}", clipped(condition.trim()));
        }
        if let Some(start) = game.start() {
            scope += &format!(
                ". Play starts at {}, and an input with a negative start is not allowed",
                clipped(start.trim())
            );
        }
        scope + "."
    }

    pub(super) fn printed(&self, plan: Plan) -> Result<Program> {
        let request = self.request;
        let game = &request.game;
        let form = self.form(&plan.lowered)?;
        let mut bounds = request.bounds(plan.to);
        // LeetCode passes a 32-bit integer in the languages that have one.
        if matches!(form, Form::LeetCode) && !request.language.has_unbounded_integers() {
            bounds[0] = bounds[0].min(i32::MAX as u64);
        }
        let title = BuiltIn::including_headers()
            .iter()
            .find(|known| Some(&*known.name) == game.name())
            .map(|known| format!("{}. ", known.title));
        let stuck = if game.is_misere() {
            " A player who has no move wins."
        } else {
            ""
        };
        let comment = vec![
            format!(
                "{}A move leaves: {}.{stuck}",
                title.unwrap_or_default(),
                clipped(game.rule().trim())
            ),
            plan.grounds,
            self.scope(&bounds),
        ];
        let Lowered {
            width,
            constants,
            parts,
            solver,
            verdict,
            ..
        } = plan.lowered;
        let tree = Tree {
            comment,
            width,
            constants,
            parts,
            solver,
            storage: plan.storage,
            verdict,
            form,
        };
        Ok(Program {
            source: print::source(&tree, request.language),
            language: request.language,
            approach: plan.approach,
            basis: plan.basis,
            to: bounds.iter().copied().min().unwrap_or(plan.to),
            bounds,
        })
    }
}

pub(super) fn clipped(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{} ...", &text[..end]),
        None => text.to_owned(),
    }
}
