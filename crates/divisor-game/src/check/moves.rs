//! The moves of a clause, as formulas.

use super::declined::{Checked, Declined, require};
use super::formula::Formula;
use super::linear::LinearTerm;
use super::theory::Theory;
use super::translate::{Translated, Translator, untranslatable};
use crate::rule::{Clause, Expr, Step, View};

/// One way to bind the variables of a clause.
pub(super) struct Move {
    /// The value of each loop's variable.
    pub(super) values: Vec<LinearTerm>,
    /// The values pass all the steps of the clause, and no number left is negative.
    pub(super) legal: Formula,
    pub(super) heaps: Vec<Heap>,
    /// This is enough for the evaluation of the clause not to fail.
    pub(super) defined: Formula,
}

/// One of the independent positions that a move leaves.
pub(super) struct Heap {
    /// Without a header there is just one, the size.
    pub(super) numbers: Vec<LinearTerm>,
    /// The heap is left at least once.
    pub(super) present: Formula,
    /// The heap is left an odd number of times, so that its copies do not cancel.
    pub(super) unpaired: Formula,
}

impl Heap {
    fn always(numbers: Vec<LinearTerm>) -> Self {
        Self {
            numbers,
            present: Formula::TRUE,
            unpaired: Formula::TRUE,
        }
    }

    /// The size of a heap in a game without a header.
    pub(super) fn size(&self) -> &LinearTerm {
        &self.numbers[0]
    }
}

pub(super) fn are_natural(numbers: &[LinearTerm]) -> Formula {
    Formula::all(numbers.iter().map(|number| number.at_least(0)))
}

impl Theory<'_> {
    /// The move from `position` that gives each loop of the clause one of `values`.
    pub(super) fn bind(
        &mut self,
        clause: &Clause,
        position: &[LinearTerm],
        values: Vec<LinearTerm>,
    ) -> Checked<Move> {
        let mut translator = Translator::new(self, &Vec::from_iter(position));
        let mut unused = values.iter();
        let mut passed = Formula::TRUE;
        for step in &clause.steps {
            let passes = translator.under(&passed, |this| match step {
                Step::If(condition) => this.truth(condition),
                Step::For(variable, source) => {
                    let value = unused.next().ok_or(Declined::MalformedCertificate)?;
                    let is_listed = this.contains(source, value)?;
                    this.set_innermost(variable.slot, value);
                    Ok(is_listed)
                }
            })?;
            passed = passed & passes;
        }
        let heaps = translator.under(&passed, |this| this.heaps(&clause.result, position.len()))?;
        let Translated {
            value: heaps,
            defined,
        } = translator.finish(heaps);
        let none_is_negative = Formula::all(
            heaps
                .iter()
                .map(|heap| heap.present.implies(are_natural(&heap.numbers))),
        );
        Ok(Move {
            values,
            legal: passed & none_is_negative,
            heaps,
            defined,
        })
    }

    /// An arbitrary move of the clause, whose variables are new unknowns.
    pub(super) fn any_move(&mut self, clause: &Clause, position: &[LinearTerm]) -> Checked<Move> {
        let values = clause.loops().map(|_| self.free()).collect();
        self.bind(clause, position, values)
    }
}

impl Translator<'_, '_> {
    fn heaps(&mut self, result: &Expr, arity: usize) -> Checked<Vec<Heap>> {
        if !result.is_list() {
            require(arity == 1, Declined::Untranslatable)?;
            return Ok(vec![Heap::always(vec![self.number(result)?])]);
        }
        let mut heaps = Vec::new();
        match result.view() {
            View::List(items) => {
                require(items.len().is_multiple_of(arity), Declined::Untranslatable)?;
                for numbers in items.chunks(arity) {
                    heaps.push(Heap::always(self.numbers(numbers)?));
                }
            }
            View::Concat { first, second } => {
                heaps.extend(self.heaps(first, arity)?);
                heaps.extend(self.heaps(second, arity)?);
            }
            View::Repeat { list, count } => {
                let once = self.heaps(list, arity)?;
                let count = self.number(count)?;
                self.theory.note_modulus(&2.into());
                let is_odd = count.at_least(1) & !count.is_multiple_of(2);
                heaps = self.restricted(once, &count.at_least(1), &is_odd)?;
            }
            View::If {
                condition,
                then,
                otherwise,
            } => {
                let branches = self.branches(condition, then, otherwise, |this, branch| {
                    this.heaps(branch, arity)
                })?;
                let holds = branches.condition;
                let fails = !holds.clone();
                heaps.extend(self.restricted(branches.then, &holds, &holds)?);
                heaps.extend(self.restricted(branches.otherwise, &fails, &fails)?);
            }
            View::Call { .. }
            | View::Each { .. }
            | View::When { .. }
            | View::Slice { .. }
            | View::Sorted(_)
            | View::Distinct(_) => return untranslatable(),
            View::Int(_)
            | View::Var(_)
            | View::Neg(_)
            | View::Not(_)
            | View::Binary { .. }
            | View::And(_)
            | View::Or(_)
            | View::In { .. }
            | View::Fold { .. }
            | View::Index { .. }
            | View::Automaton(_)
            | View::SameItems { .. } => return untranslatable(),
        }
        Ok(heaps)
    }

    /// The heaps, with a further condition for being present and one for being unpaired.
    fn restricted(
        &mut self,
        heaps: Vec<Heap>,
        present: &Formula,
        unpaired: &Formula,
    ) -> Checked<Vec<Heap>> {
        let restrict = |heap: Heap| {
            self.theory.charge(present.size() + unpaired.size())?;
            Ok(Heap {
                numbers: heap.numbers,
                present: heap.present & present.clone(),
                unpaired: heap.unpaired & unpaired.clone(),
            })
        };
        heaps.into_iter().map(restrict).collect()
    }
}
