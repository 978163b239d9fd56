//! Loops over short constant lists, written out.

use super::clause::{Clause, Step};
use super::eval::Evaluator;
use super::expr::Expr;
use crate::work::{Meter, allowance};

/// The longest constant list whose loop is written out.
const MAX_UNROLLED: usize = 64;

/// The clause once for each item of its short constant lists; or itself, if it has none.
pub(crate) fn unrolled(clause: &Clause) -> Vec<Clause> {
    unrolled_up_to(clause, MAX_UNROLLED)
}

pub(crate) fn unrolled_up_to(clause: &Clause, most: usize) -> Vec<Clause> {
    let mut clauses = vec![clause.clone()];
    for (variable, source) in clause.loops() {
        let Some(items) = short_list(source, most / clauses.len()) else {
            continue;
        };
        let fixed = |clause: &Clause, item: &Expr| {
            let put = |expr: &Expr| expr.substituted(variable.slot, item);
            let steps = clause.steps.iter().filter_map(|step| match step {
                Step::For(other, source) => {
                    (other != variable).then(|| Step::For(other.clone(), put(source)))
                }
                Step::If(condition) => Some(Step::If(put(condition))),
            });
            Clause {
                steps: steps.collect(),
                result: put(&clause.result),
                span: clause.span.clone(),
            }
        };
        clauses = clauses
            .iter()
            .flat_map(|clause| items.iter().map(|item| fixed(clause, item)))
            .collect();
    }
    clauses
}

/// The items of a constant list that has from 1 to `most` of them.
pub(crate) fn short_list(source: &Expr, most: usize) -> Option<Vec<Expr>> {
    if !source.is_constant() {
        return None;
    }
    let allowance = allowance::CONSTANT_LIST + allowance::CONSTANT_LIST_ITEM * most as u64;
    let mut meter = Meter::with_allowance(allowance);
    let mut items = Vec::new();
    let is_whole = Evaluator::without_sieve(&mut meter).each(source, &mut |_, item| {
        items.push(Expr::int(item));
        Ok(items.len() <= most)
    });
    (is_whole.ok()? && !items.is_empty()).then_some(items)
}
