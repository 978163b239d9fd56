//! The terms that divide by another term, such as `n % (k + 1)`. They are how a law speaks of a parameter.

use super::grammar::{Bank, MAX_PLAIN, MAX_SHIFTED, by_constants, cheapest, is_fixed, pairwise};
use super::survey::Survey;
use super::term::{Join, Map, Term};
use crate::error::Result;

/// The most remainders, and the most quotients, that further terms are built on.
const MAX_NESTED: usize = 350;

/// The most pairs of a dividend and a divisor that varies.
const MAX_DIVISIONS: usize = 900;

/// Most laws divide what moves by what is fixed, so other divisions cost this much more.
/// They cost twice that where there is a parameter to divide by.
const ODDITY_COST: usize = 2;

/// Adds remainders and quotients by terms such as `k + 1`, and what is most often done to those next.
/// Returns the remainders of single numbers, which may be the values of independent heaps.
pub(super) fn add_all(
    bank: &mut Bank,
    survey: &Survey,
    dividends: &[Term],
    variables: &[Term],
) -> Result<Vec<Term>> {
    let divisors = divisors(variables);
    let mut divisions = Vec::new();
    for dividend in dividends {
        let others = divisors
            .iter()
            .filter(|divisor| !is_in_one_variable(dividend, divisor));
        divisions.extend(others.map(|divisor| Division::new(survey, dividend, divisor)));
    }
    divisions.sort_by_key(|division| division.cost);
    divisions.truncate(MAX_DIVISIONS);
    // Bit patterns tie the larger of two numbers to the length of the smaller.
    let sizes = [variables, &pairwise(variables, &[Join::Min])].concat();
    let powers: Vec<Term> = sizes
        .iter()
        .filter_map(|size| size.map(Map::PowerAbove))
        .collect();
    for dividend in dividends.iter().take(MAX_SHIFTED) {
        divisions.extend(
            powers
                .iter()
                .map(|power| Division::new(survey, dividend, power)),
        );
    }
    let remainders = divisions
        .iter()
        .filter_map(|division| division.term(Join::Remainder));
    let remainders = cheapest(bank.add(remainders.collect())?, MAX_NESTED);
    let quotients = divisions
        .iter()
        .take(MAX_NESTED)
        .filter_map(|division| division.term(Join::Quotient));
    let mut quotients = bank.add(quotients.collect())?;
    bank.add(by_constants(&remainders, Join::Remainder, &[2, 3]))?;
    let mut stairs = Vec::new();
    for variable in variables {
        let remainders = remainders
            .iter()
            .take(MAX_PLAIN)
            .filter(|term| divisor_uses(term, variable));
        stairs.extend(remainders.filter_map(|term| term.join(Join::Quotient, variable)));
    }
    let stairs = bank.add(stairs)?;
    let is_of_one_number = |term: &&Term| term.expr.args[0].depth() == 1;
    let mut heaps: Vec<Term> = remainders
        .iter()
        .filter(is_of_one_number)
        .cloned()
        .collect();
    heaps.extend(
        stairs
            .iter()
            .filter(|stair| stair.expr.args[0].args[0].depth() == 1)
            .cloned(),
    );
    quotients.extend(stairs);
    bank.add(by_constants(&quotients, Join::Remainder, &[2]))?;
    Ok(heaps)
}

struct Division<'t> {
    dividend: &'t Term,
    divisor: &'t Term,
    cost: usize,
}

impl<'t> Division<'t> {
    fn new(survey: &Survey, dividend: &'t Term, divisor: &'t Term) -> Self {
        let has_parameters = survey.axes.iter().any(|axis| axis.is_parameter);
        let has_heaps = survey.axes.iter().any(|axis| !axis.is_parameter);
        let is_odd = (has_heaps && is_fixed(survey, dividend)) || !is_fixed(survey, divisor);
        let oddity = match (is_odd, has_parameters) {
            (false, _) => 0,
            (true, false) => ODDITY_COST,
            (true, true) => 2 * ODDITY_COST,
        };
        Self {
            dividend,
            divisor,
            cost: dividend.cost + divisor.cost + oddity,
        }
    }

    fn term(&self, join: Join) -> Option<Term> {
        let mut term = self.dividend.join(join, self.divisor)?;
        term.cost += self.cost - self.dividend.cost - self.divisor.cost;
        Some(term)
    }
}

fn divisors(variables: &[Term]) -> Vec<Term> {
    let mut bases = variables.to_vec();
    bases.extend(pairwise(variables, &[Join::Add]));
    bases.extend(variables.iter().filter_map(|variable| variable.times(2)));
    let shifted = bases
        .iter()
        .flat_map(|base| [0, 1, 2, -1].map(|shift| base.plus(shift)));
    let mut divisors: Vec<Term> = shifted.flatten().collect();
    divisors.extend(pairwise(variables, &[Join::Min]));
    divisors.retain(|divisor| divisor.least() > 0);
    divisors
}

fn is_in_one_variable(dividend: &Term, divisor: &Term) -> bool {
    let mut slots = dividend.expr.slots();
    slots.any(|slot| dividend.expr.uses_only(slot) && divisor.expr.uses_only(slot))
}

fn divisor_uses(remainder: &Term, variable: &Term) -> bool {
    variable
        .expr
        .slots()
        .all(|slot| remainder.expr.args[1].uses(slot))
}
