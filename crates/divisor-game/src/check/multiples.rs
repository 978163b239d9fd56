//! The trusted axioms about a divisor that is no constant, as in `n % (k + 1)`.
//!
//! If n = q * m + r, the product q * m is not linear, but it is the linear term n - r. What a proof needs
//! of it is how it lies among the other multiples of m: they are in the order of their counts, m apart.

use super::declined::Checked;
use super::fact::Axiom;
use super::formula::Formula;
use super::linear::LinearTerm;
use super::relations::args_of;
use super::theory::{Operator, Symbol, Theory};

/// The distance between two multiples is stated exactly if their counts differ by at most this.
const MAX_EXACT_DISTANCE: i64 = 1;

/// Where `unit` is positive, `whole` is `count * unit`.
#[derive(Clone)]
struct Multiple {
    unit: LinearTerm,
    count: LinearTerm,
    whole: LinearTerm,
}

impl Multiple {
    fn opposite(&self) -> Self {
        Self {
            unit: self.unit.clone(),
            count: self.count.times(-1),
            whole: self.whole.times(-1),
        }
    }
}

impl Theory<'_> {
    pub(super) fn relate_multiples(&mut self) -> Checked<()> {
        let mut multiples = self.rounded_dividends();
        for product in self.products_with_a_divisor(&multiples) {
            self.distribute(&product, &mut multiples);
            multiples.push(product);
            self.pay()?;
        }

        // Divisors that are spelt differently are often equal where numbers change places, as two
        // players' limits do. In number theory they seldom are, and comparing them only slows the search.
        let mut symbols = self.applications.iter().map(|known| &known.symbol);
        let is_number_theory = symbols.any(|symbol| matches!(symbol, Symbol::Call(_)));
        for (index, one) in multiples.iter().enumerate() {
            let zero = Multiple {
                unit: one.unit.clone(),
                count: 0.into(),
                whole: 0.into(),
            };
            for other in [&zero].into_iter().chain(&multiples[..index]) {
                if one.unit == other.unit || !is_number_theory {
                    self.compare_multiples(one, other);
                }
            }
            self.pay()?;
        }
        Ok(())
    }

    /// For each division by a term, the dividend less its remainder.
    fn rounded_dividends(&mut self) -> Vec<Multiple> {
        let mut multiples = Vec::new();
        let mut dividends: Vec<LinearTerm> = Vec::new();
        for application in self.applications.clone() {
            if let Some([dividend, divisor]) =
                args_of(&application, &Symbol::Operator(Operator::Remainder))
                && divisor.as_constant().is_none()
            {
                let division = self.divide(dividend, divisor);
                let multiple = Multiple {
                    unit: divisor.clone(),
                    count: division.quotient,
                    whole: dividend.minus(division.remainder),
                };
                // The multiples near a - b are the opposites of those near b - a.
                let is_opposite = |other: &LinearTerm| other.plus(dividend).as_constant().is_some();
                if dividend.as_constant().is_none() && dividends.iter().any(is_opposite) {
                    multiples.push(multiple.opposite());
                }
                multiples.push(multiple);
                dividends.push(dividend.clone());
            }
        }
        multiples
    }

    fn products_with_a_divisor(&self, divisions: &[Multiple]) -> Vec<Multiple> {
        let mut products = Vec::new();
        for (index, application) in self.applications.iter().enumerate() {
            let Some([a, b]) = args_of(application, &Symbol::Operator(Operator::Product)) else {
                continue;
            };
            for [unit, count] in [[a, b], [b, a]] {
                if divisions.iter().any(|division| division.unit == *unit) {
                    products.push(Multiple {
                        unit: unit.clone(),
                        count: count.clone(),
                        whole: LinearTerm::unknown(index),
                    });
                }
            }
        }
        products
    }

    /// A multiple whose count is a sum is the sum of the multiples of its parts, which join those `known`.
    fn distribute(&mut self, product: &Multiple, known: &mut Vec<Multiple>) {
        let unit = &product.unit;
        let mut sum = unit.times(product.count.constant.clone());
        for monomial in &product.count.monomials {
            let count = LinearTerm::unknown(monomial.unknown);
            if count == product.count {
                return;
            }
            let is_the_part = |part: &&Multiple| part.unit == *unit && part.count == count;
            let whole = if let Some(part) = known.iter().find(is_the_part) {
                part.whole.clone()
            } else {
                let whole = self.product(&count, unit);
                known.push(Multiple {
                    unit: unit.clone(),
                    count,
                    whole: whole.clone(),
                });
                whole
            };
            sum = sum.plus_times(&monomial.coefficient, &whole);
        }
        self.assume(
            Axiom::MultipleOfSum,
            unit.at_least(1).implies(product.whole.equals(sum)),
        );
    }

    fn compare_multiples(&mut self, one: &Multiple, other: &Multiple) {
        let unit = &one.unit;
        let steps = one.count.minus(&other.count);
        let distance = one.whole.minus(&other.whole);
        let is_exactly = |count: i64| steps.equals(count) & distance.equals(unit.times(count));
        let is_near = Formula::any((-MAX_EXACT_DISTANCE..=MAX_EXACT_DISTANCE).map(is_exactly));
        let far = MAX_EXACT_DISTANCE + 1;
        let is_far_above = steps.at_least(far) & distance.at_least(unit.times(far));
        let is_far_below = steps.at_most(-far) & distance.at_most(unit.times(-far));
        let have_one_unit = unit.at_least(1) & unit.equals(&other.unit);
        self.assume(
            Axiom::MultiplesLieApart,
            have_one_unit.implies(is_near | is_far_above | is_far_below),
        );
    }
}
