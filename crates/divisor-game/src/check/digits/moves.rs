//! The moves of a rule, as relations between a position and what is left of it.

use super::lists::is_defined;
use super::set::{Set, Track};
use super::translator::{Piece, Translator, Value, untranslatable};
use crate::check::declined::{Checked, Declined, require};
use crate::rule::{Binary, Expr, Op, Rule, Step};

/// The most forms that the result of one clause may take.
const MAX_FORMS: usize = 64;

/// Moves that all leave equally many positions.
pub(super) struct Moves {
    /// The index of their clause.
    pub(super) clause: usize,
    /// The tracks of each position that is left. A number that is only passed on keeps its track.
    pub(super) parts: Vec<Vec<Track>>,
    /// It holds if some move leads from the position on the first tracks to those.
    pub(super) relation: Set,
    /// Otherwise further pairs of equal parts are left too, whose values cancel.
    pub(super) has_all_parts: bool,
}

/// One form of a clause's result, in which it is a row of numbers.
#[derive(Clone)]
struct Form {
    conditions: Vec<Expr>,
    numbers: Vec<Expr>,
    has_all_parts: bool,
}

impl Translator<'_> {
    /// The moves from the positions of `domain`. It declines unless the rule is defined on all of them.
    pub(super) fn moves(&mut self, rule: &Rule, domain: &Set) -> Checked<Vec<Moves>> {
        let mut movable = domain.clone();
        if !rule.header.is_written {
            // Heap 0 has no move, whatever the rule says.
            movable = self.truth(&Expr::n())?.and(domain, self.meter)?;
        }
        let mut all = Vec::new();
        for (index, clause) in rule.clauses.iter().enumerate() {
            for form in forms(&clause.result)? {
                let conditions = form.conditions.iter().cloned().map(Step::If);
                let steps: Vec<Step> = clause.steps.iter().cloned().chain(conditions).collect();
                let mut moves = self.under(&movable, |this| {
                    this.moves_of_form(index, &steps, &form, rule.arity())
                })?;
                moves.relation = moves.relation.and(&movable, self.meter)?;
                if !moves.relation.is_empty() {
                    all.push(moves);
                }
            }
        }
        Ok(all)
    }

    fn moves_of_form(
        &mut self,
        clause: usize,
        steps: &[Step],
        form: &Form,
        arity: usize,
    ) -> Checked<Moves> {
        let mut tracks = Vec::new();
        for number in &form.numbers {
            let passed_on = (0..arity).find(|&slot| number.is_variable(slot));
            tracks.push(passed_on.map_or_else(|| self.fresh_visible(), Track));
        }
        let bindings = self.bindings(steps, &form.numbers, &tracks)?;
        Ok(Moves {
            clause,
            parts: tracks.chunks(arity).map(<[Track]>::to_vec).collect(),
            relation: self.support(&bindings)?,
            has_all_parts: form.has_all_parts,
        })
    }

    /// A list that has an item where the steps can be passed so that the tracks hold the numbers. A track
    /// cannot hold a negative number, and such a move does not exist either.
    fn bindings(&mut self, steps: &[Step], numbers: &[Expr], tracks: &[Track]) -> Checked<Value> {
        match steps {
            [] => {
                let mut when = self.always(true);
                for (number, track) in numbers.iter().zip(tracks) {
                    let number = self.number(number)?;
                    when = self
                        .compare(Binary::Eq, &number, &self.plain(track.term()))?
                        .and(&when, self.meter)?;
                }
                Ok(vec![Piece {
                    when,
                    term: 0.into(),
                }])
            }
            [Step::If(condition), rest @ ..] => {
                let holds = self.truth(condition)?;
                if holds.is_empty() {
                    return Ok(Vec::new());
                }
                let passed = self.under(&holds, |this| this.bindings(rest, numbers, tracks))?;
                self.restricted(passed, &holds)
            }
            [Step::For(variable, source), rest @ ..] => {
                let items = self.items(source)?;
                self.for_each(&items, &mut |this, item| {
                    this.bind(variable.slot, item);
                    this.bindings(rest, numbers, tracks)
                })
            }
        }
    }
}

impl Form {
    fn of(numbers: &[Expr]) -> Self {
        Self {
            conditions: Vec::new(),
            numbers: numbers.to_vec(),
            has_all_parts: true,
        }
    }

    fn provided(mut self, condition: Expr) -> Self {
        self.conditions.insert(0, condition);
        self
    }

    fn joined(&self, other: &Self) -> Self {
        Self {
            conditions: [&self.conditions[..], &other.conditions].concat(),
            numbers: [&self.numbers[..], &other.numbers].concat(),
            has_all_parts: self.has_all_parts && other.has_all_parts,
        }
    }

    /// Only the parity of a positive count matters to the value.
    fn repeated(&self, count: &Expr) -> [Self; 3] {
        let is_positive = count.clone().binary(Binary::Gt, 0);
        let is_odd = count.clone() % 2;
        let mut none = Self::of(&[]).provided(is_positive.clone().negated());
        // The list is evaluated even if it is repeated no times.
        none.conditions.extend(self.conditions.iter().cloned());
        none.conditions.extend(self.numbers.iter().map(is_defined));
        let some = |form: Self, parity: Expr, copies: i64| Self {
            has_all_parts: form.has_all_parts && count.as_small() == Some(copies),
            ..form.provided(parity).provided(is_positive.clone())
        };
        let odd = some(self.clone(), is_odd.clone(), 1);
        let even = some(self.joined(self), is_odd.negated(), 2);
        [none, odd, even]
    }
}

fn forms(result: &Expr) -> Checked<Vec<Form>> {
    let mut all = Vec::new();
    match result.parts() {
        _ if !result.is_list() => all.push(Form::of(std::slice::from_ref(result))),
        (Op::List, numbers) => all.push(Form::of(numbers)),
        (Op::If, [condition, then, otherwise]) => {
            let fails = condition.clone().negated();
            all.extend(
                forms(then)?
                    .into_iter()
                    .map(|form| form.provided(condition.clone())),
            );
            all.extend(
                forms(otherwise)?
                    .into_iter()
                    .map(|form| form.provided(fails.clone())),
            );
        }
        (Op::Concat, [first, second]) => {
            let seconds = forms(second)?;
            for first in forms(first)? {
                all.extend(seconds.iter().map(|second| first.joined(second)));
            }
        }
        (Op::Repeat, [list, count]) => {
            all.extend(forms(list)?.iter().flat_map(|form| form.repeated(count)));
        }
        _ => return untranslatable(),
    }
    let is_small = |form: &Form| form.numbers.len() <= MAX_FORMS;
    require(
        all.len() <= MAX_FORMS && all.iter().all(is_small),
        Declined::TooLarge,
    )?;
    Ok(all)
}
