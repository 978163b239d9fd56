//! A whole rule, and the moves that it allows.

use std::sync::Arc;

use super::ceiling::trimmed;
use super::clause::{Clause, Step};
use super::eval::{Evaluator, Flow};
use super::expr::{Binary, Expr};
use super::header::Header;
use super::heaps::{Heap, Heaps};
use super::linear::Linear;
use super::note::Note;
use super::syntax::{self, CheckedRule, Parameters, Start};
use super::view::View;
use crate::arith::Int;
use crate::error::{Error, Result};

/// The work of making one move, beside that of evaluating its result.
const MOVE_COST: u64 = 25;

/// The most characters of a clause that a message repeats.
const MAX_QUOTED: usize = 120;

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) text: Arc<str>,
    pub(crate) header: Header,
    /// Under a header, their results are [lists of positions](super::positions).
    pub(crate) clauses: Vec<Clause>,
    /// This is empty if no clause has a loop to trim, which spares most rules a second copy.
    trimmed_clauses: Vec<Clause>,
    parameters: Parameters,
    notes: Vec<Note>,
}

impl Rule {
    pub(crate) fn parse(text: &str, parameters: Parameters) -> Result<Self> {
        let text: Arc<str> = text.into();
        let mut notes = parameters.notes().to_vec();
        let CheckedRule { header, clauses } =
            syntax::rule(&text, &parameters, &mut notes).map_err(|error| error.in_text(&text))?;
        Ok(Self {
            text,
            header,
            trimmed_clauses: all_trimmed(&clauses),
            clauses,
            parameters,
            notes,
        })
    }

    /// How many numbers a position has.
    #[inline]
    pub(crate) fn arity(&self) -> usize {
        self.header.arity()
    }

    /// An expression in the numbers of a position, which may use this rule's parameters.
    pub(crate) fn formula(&self, text: &str) -> Result<Expr> {
        self.formula_in(&self.header, text)
    }

    /// The same, in the numbers that `header` names.
    pub(crate) fn formula_in(&self, header: &Header, text: &str) -> Result<Expr> {
        let text: Arc<str> = text.into();
        syntax::formula(&text, header, &self.parameters, &mut Vec::new())
            .map_err(|error| error.in_text(&text))
    }

    pub(crate) fn formula_notes(&self, header: &Header, text: &str) -> Vec<Note> {
        let mut notes = Vec::new();
        match syntax::formula(&text.into(), header, &self.parameters, &mut notes) {
            Ok(_) => notes,
            Err(_) => Vec::new(),
        }
    }

    pub(crate) fn start(&self, text: &str) -> Result<Start> {
        let text: Arc<str> = text.into();
        syntax::start(&text, &self.header, &self.parameters).map_err(|error| error.in_text(&text))
    }

    /// The parameters that neither the rule nor any of the other `texts` uses.
    pub(crate) fn unused_parameters(&self, texts: &[&str]) -> Vec<&str> {
        self.parameters.unused(|name| {
            let mut texts = texts.iter().copied().chain([&*self.text]);
            texts.any(|text| syntax::mentions(text, name))
        })
    }

    pub(crate) fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// A variant for the program's own use, whose text stays the original's. See [`Expr::rewritten`].
    pub(crate) fn rewritten(&self, replacement: &impl Fn(&Expr) -> Option<Expr>) -> Self {
        let clauses: Vec<Clause> = self
            .clauses
            .iter()
            .map(|clause| clause.rewritten(replacement))
            .collect();
        self.with_clauses(clauses)
    }

    /// The rule on one heap that remains when all numbers but the one in the slot `moving` have their
    /// values in `point`. No clause may change those. It is the same game only if 0 has no move and
    /// every move shrinks the heap, as in any rule without a header.
    pub(crate) fn sliced(&self, moving: usize, point: &[Int]) -> Result<Self> {
        self.under(Header::unwritten(), &[moving], point)
    }

    /// The rule whose header has only the numbers in the slots `free`, when the others have their values
    /// in `point`. No clause may change those.
    pub(crate) fn narrowed(&self, free: &[usize], point: &[Int]) -> Result<Self> {
        let names = free.iter().map(|&slot| self.header.names[slot].clone());
        let header = Header {
            names: names.collect(),
            is_written: true,
        };
        self.under(header, free, point)
    }

    fn under(&self, header: Header, free: &[usize], point: &[Int]) -> Result<Self> {
        let clauses = syntax::sliced(&self.clauses, &header, free, point)?;
        Ok(Self {
            header,
            ..self.with_clauses(clauses)
        })
    }

    /// A rule that has no header, as one with the header `n ->`. The position 0 has no move.
    pub(crate) fn under_header(&self) -> Self {
        let clause_under_header = |clause: &Clause| {
            let is_not_empty = Step::If(Expr::n().binary(Binary::Gt, 0));
            let free_slot = 1 + clause.loops().count();
            Clause {
                steps: [&[is_not_empty], clause.steps.as_slice()].concat(),
                result: clause.result.heaps_as_positions(free_slot),
                span: clause.span.clone(),
            }
        };
        let mut rule = self.with_clauses(self.clauses.iter().map(clause_under_header).collect());
        rule.header.is_written = true;
        rule
    }

    /// A variant for the program's own use, whose text and header stay the original's.
    pub(crate) fn with_clauses(&self, clauses: Vec<Clause>) -> Self {
        Self {
            text: self.text.clone(),
            header: self.header.clone(),
            trimmed_clauses: all_trimmed(&clauses),
            clauses,
            parameters: self.parameters.clone(),
            notes: Vec::new(),
        }
    }

    /// The clauses to list moves from. They have the same order, moves and errors as the rule's own,
    /// but a loop that would run far past the heap ends with its last move.
    pub(crate) fn trimmed_clauses(&self) -> &[Clause] {
        if self.trimmed_clauses.is_empty() {
            &self.clauses
        } else {
            &self.trimmed_clauses
        }
    }

    /// Whether the player to move at `heap` has any move.
    pub(crate) fn has_move(&self, heap: &impl Heap, evaluator: &mut Evaluator) -> Result<bool> {
        let saw_them_all = self.moves(heap, evaluator, &mut |_, _| Ok(false))?;
        Ok(!saw_them_all)
    }

    /// Whether a move may leave more than one heap.
    pub(crate) fn splits(&self) -> bool {
        let may_split = |clause: &Clause| {
            let numbers = clause.parts();
            numbers.is_none_or(|numbers| numbers.len() > self.arity())
        };
        self.clauses.iter().any(may_split)
    }

    /// Whether there is no header, no move splits, and the first clause leaves the heap less something.
    pub(crate) fn takes(&self) -> bool {
        if self.header.is_written {
            return false;
        }
        let mut result = &self.clauses[0].result;
        while let View::If { then, .. } = result.view() {
            result = then;
        }
        let terms = Linear::of(result).terms;
        !self.splits() && terms.contains(&(Expr::n(), 1))
    }

    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().flat_map(Clause::expressions)
    }

    /// Visits each move from `heap`. One that the rule yields twice is visited twice.
    pub(crate) fn moves<'a, H: Heap>(
        &self,
        heap: &H,
        evaluator: &mut Evaluator<'a>,
        visit: &mut dyn FnMut(&mut Evaluator<'a>, Heaps<H>) -> Flow,
    ) -> Flow {
        for clause in self.trimmed_clauses() {
            if !self.clause_moves(clause, heap, evaluator, visit)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Visits the moves of one clause. It runs each loop to its end, so pass a clause that is
    /// [trimmed](Self::trimmed_clauses).
    pub(crate) fn clause_moves<'a, H: Heap>(
        &self,
        clause: &Clause,
        heap: &H,
        evaluator: &mut Evaluator<'a>,
        visit: &mut dyn FnMut(&mut Evaluator<'a>, Heaps<H>) -> Flow,
    ) -> Flow {
        debug_assert_eq!(H::HAS_HEADER, self.header.is_written);
        if heap.vanishes() {
            return Ok(true);
        }
        evaluator.place(heap.numbers());
        let mut visitor_failed = false;

        let flow = evaluator.bindings(&clause.steps, &mut |evaluator| {
            evaluator.calc.tick(MOVE_COST)?;
            let Some(leaves) = evaluator.leaves_of::<H>(&clause.result, self.arity())? else {
                return Ok(true);
            };
            if !H::HAS_HEADER
                && let Some(size) = leaves.largest().filter(|size| *size >= heap)
            {
                return Err(self.endless(clause, &size.numbers()[0], evaluator));
            }
            visit(evaluator, leaves).inspect_err(|_| visitor_failed = true)
        });
        flow.map_err(|error| {
            if visitor_failed {
                error
            } else {
                self.at_heap(error, heap)
            }
        })
    }

    pub(crate) fn at_heap(&self, error: Error, heap: &impl Heap) -> Error {
        error
            .prefixed(format_args!("at {}", heap.named()))
            .in_text(&self.text)
    }

    fn endless(&self, clause: &Clause, size: &Int, evaluator: &Evaluator) -> Error {
        let written = self.text.get(clause.span.clone()).unwrap_or("");
        let written: String = written.chars().take(MAX_QUOTED).collect();
        let values: Vec<String> = clause
            .loops()
            .map(|(variable, _)| {
                format!(
                    "{} = {}",
                    variable.name,
                    evaluator.get(variable.slot).brief()
                )
            })
            .collect();
        let with = if values.is_empty() {
            String::new()
        } else {
            format!(" with {}", values.join(", "))
        };
        let size = size.brief();
        Error::input(format!("`{written}`{with} leaves a heap of {size}, so the game might never end"))
            .with_hint("every heap that a move leaves must be smaller than n; add a condition that rules this move out, or start the rule with `n ->` to let n grow")
            .at(&clause.result.span)
    }
}

/// Every clause, trimmed where it can be; or none, if none can.
fn all_trimmed(clauses: &[Clause]) -> Vec<Clause> {
    let shortened: Vec<Option<Clause>> = clauses.iter().map(trimmed).collect();
    if shortened.iter().all(Option::is_none) {
        return Vec::new();
    }
    let pairs = shortened.into_iter().zip(clauses);
    pairs
        .map(|(short, whole)| short.unwrap_or_else(|| whole.clone()))
        .collect()
}
