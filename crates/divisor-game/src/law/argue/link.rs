//! One step from a few statements to another, and how hard a reader finds it.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::stage::{COFACTOR_SLOT, Definition, Grounds, Stage};
use crate::check::Facts;
use crate::error::Result;
use crate::law::words;
use crate::rule::{Binary, Expr, Function, Kind, Op};
use crate::work::Meter;

/// A step that costs more than this is worth a split into cases.
pub(super) const HARD_STEP: u32 = 100;

pub(super) struct Statement {
    pub(super) expr: Expr,
    pub(super) words: String,
    pub(super) truth: Rc<FixedBitSet>,
    /// The bounds that it needs to have a value.
    pub(super) domain: Vec<Expr>,
    /// Its parts that arithmetic can say nothing about, such as calls.
    pub(super) opaque: Vec<Expr>,
    /// The number that it speaks of, if that is just one.
    subject: Option<usize>,
    /// Whether it speaks of a variable that was chosen by a formula, and not of what the move leaves.
    describes_a_choice: bool,
}

impl Statement {
    /// `subjects` are the numbers of the move, and `bounds` say which of them are positive.
    pub(super) fn new(
        expr: &Expr,
        subjects: &[Expr],
        bounds: &[Expr],
        stage: &mut Stage,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut chosen_parts = Vec::new();
        for choice in stage.choices() {
            choice.value.visit(&mut |node| chosen_parts.push(node));
        }
        let mut opaque = Vec::new();
        let mut domain = Vec::new();
        expr.visit(&mut |node| {
            let is_opaque = match node.parts() {
                (Op::Binary(Binary::Mod | Binary::FloorDiv | Binary::Pow), [_, right]) => {
                    !right.is_constant()
                }
                (Op::Call(Function::Abs | Function::Min | Function::Max), _) => false,
                (op, _) => matches!(op, Op::Call(_)),
            };
            if is_opaque && !chosen_parts.contains(&node) {
                opaque.push(node.clone());
            }
            if matches!(node.op, Op::Call(function) if function.kind() == Kind::Number) {
                domain.extend(
                    bounds
                        .iter()
                        .filter(|bound| node.args.contains(&bound.args[0]))
                        .cloned(),
                );
            }
        });
        let is_all_about = |subject: &Expr| {
            expr.rewritten(&|node| (node == subject).then(|| Expr::int(0)))
                .is_constant()
        };
        let mut has_compound_subject = expr.uses(COFACTOR_SLOT);
        expr.visit(&mut |node| {
            has_compound_subject |= !node.args.is_empty() && subjects.contains(node)
        });
        let is_described = |choice: &Definition| {
            expr.uses(choice.variable.slot)
                && matches!(
                    choice.value.op,
                    Op::Call(_) | Op::Binary(Binary::Pow | Binary::Mod | Binary::FloorDiv)
                )
        };
        let describes_a_choice = !has_compound_subject && stage.choices().any(is_described);
        Ok(Self {
            expr: expr.clone(),
            words: words::condition(expr),
            truth: stage.truth(expr, meter)?,
            subject: subjects.iter().rposition(is_all_about),
            domain,
            opaque,
            describes_a_choice,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    /// It needs no fact.
    Arithmetic,
    /// It needs no fact, but the value that was chosen for a variable.
    Substitution,
    /// It is a step that everybody knows, for this reason.
    Textbook(&'static str),
    /// It stays with one number, as "a prime is no multiple of 4" does.
    OneNumber,
    /// It reads a property off the definition of a variable.
    Choice,
    /// It is true, but a reader would have to work it out.
    Leap,
}

impl Sort {
    pub(super) fn grounds(self) -> Grounds {
        Grounds {
            choices: matches!(self, Self::Substitution | Self::Choice | Self::Leap),
            facts: !matches!(self, Self::Arithmetic | Self::Substitution),
        }
    }
}

pub(super) struct Link {
    /// The statements go by their place in a list.
    pub(super) premises: Vec<usize>,
    pub(super) conclusion: usize,
    pub(super) sort: Sort,
    pub(super) cost: u32,
    /// The facts that it needs, once the checker has verified it.
    pub(super) facts: Option<Facts>,
}

impl Link {
    /// The costs are arbitrary points. What matters is that several plain steps cost less than one leap.
    pub(super) fn new(
        premises: Vec<usize>,
        conclusion: usize,
        sort: Sort,
        statements: &[Statement],
    ) -> Self {
        let shown = &statements[conclusion].expr;
        let mut cost = 3 * premises.len() as u32 + shown.size() / 3;
        cost += match sort {
            Sort::Arithmetic | Sort::Textbook(_) => 6,
            Sort::OneNumber | Sort::Substitution => 10,
            Sort::Choice => 14,
            Sort::Leap => 4 * HARD_STEP,
        };
        // A conclusion that still branches hides a split into cases.
        let branches = matches!(shown.op, Op::Or | Op::If)
            || (shown.op == Op::Not && shown.args[0].op == Op::And);
        if branches {
            cost += HARD_STEP;
        }
        Self {
            premises,
            conclusion,
            sort,
            cost,
            facts: None,
        }
    }

    /// The sort to try when the checker does not accept the link as this one.
    pub(super) fn harder_sort(&self, has_choices: bool, statements: &[Statement]) -> Option<Sort> {
        let harder = match self.sort {
            Sort::Arithmetic if has_choices => Sort::Substitution,
            Sort::Arithmetic | Sort::Substitution => {
                Self::sort_with_facts(&self.premises, self.conclusion, statements)
            }
            Sort::OneNumber if statements[self.conclusion].describes_a_choice => Sort::Choice,
            Sort::Textbook(_) | Sort::OneNumber | Sort::Choice | Sort::Leap => return None,
        };
        (harder != Sort::Leap).then_some(harder)
    }

    /// The easiest sort that a link between these statements could be.
    pub(super) fn sort_of(premises: &[usize], conclusion: usize, statements: &[Statement]) -> Sort {
        let members = || premises.iter().chain([&conclusion]);
        // Arithmetic can only pass an opaque part on, so that must stand in two of the statements.
        let is_shared = |own: usize, part: &Expr| {
            members().any(|&other| other != own && statements[other].opaque.contains(part))
        };
        if members().all(|&own| {
            statements[own]
                .opaque
                .iter()
                .all(|part| is_shared(own, part))
        }) {
            return Sort::Arithmetic;
        }
        Self::sort_with_facts(premises, conclusion, statements)
    }

    fn sort_with_facts(premises: &[usize], conclusion: usize, statements: &[Statement]) -> Sort {
        let shown = &statements[conclusion];
        let is_on_subject = |&premise: &usize| statements[premise].subject == shown.subject;
        if shown.expr.is_constant() {
            // That 2 is prime needs no premise.
            if premises.is_empty() {
                Sort::OneNumber
            } else {
                Sort::Leap
            }
        } else if shown.subject.is_some()
            && (1..=2).contains(&premises.len())
            && premises.iter().all(is_on_subject)
        {
            Sort::OneNumber
        } else if shown.describes_a_choice && premises.len() <= 1 {
            Sort::Choice
        } else {
            Sort::Leap
        }
    }
}
