//! Small statements about a move that may help on the way to a conclusion, and the textbook steps between
//! them. They are built from the law's own features, and most are false: only those that hold in the
//! samples are kept.

use fixedbitset::FixedBitSet;

use super::features::{Features, of};
use super::moves::{Cofactor, Mover, divides};
use super::remainders;
use super::stage::Stage;
use crate::arith::Int;
use crate::error::Result;
use crate::law::words;
use crate::rule::{Binary, Expr, Function, Linear, Op};
use crate::work::Meter;

/// The search for a chain grows with the cube of this.
const MAX_STATEMENTS: usize = 48;

/// Past this, a list of the possible values is no help to a reader.
const MAX_LISTED_VALUES: usize = 5;

#[derive(Default)]
pub(super) struct Lemmas {
    pub(super) statements: Vec<Expr>,
    pub(super) steps: Vec<Textbook>,
}

/// A step about several numbers that a reader knows by heart. It is only a proposal to the checker.
pub(super) struct Textbook {
    pub(super) premises: Vec<Expr>,
    pub(super) conclusion: Expr,
    /// This is empty if the step needs no comment.
    pub(super) reason: &'static str,
}

pub(super) fn propose(
    features: &Features,
    mover: &Mover,
    stage: &Stage,
    within: &FixedBitSet,
    meter: &mut Meter,
) -> Result<Lemmas> {
    let mut proposer = Proposer {
        features,
        mover,
        stage,
        within,
        meter,
        found: Lemmas::default(),
    };
    if mover.has_header {
        for position in mover.left().chain([mover.position.as_slice()]) {
            proposer.describe(position)?;
        }
        proposer.follow_remainders()?;
    } else {
        for subject in mover.subjects() {
            proposer.describe(&[subject])?;
        }
        for left in &mover.heaps {
            proposer.compare_with_the_heap(left)?;
        }
    }
    for variable in &mover.variables {
        proposer.bound(variable)?;
    }
    if let Some(cofactor) = &mover.cofactor {
        proposer.relate_factors(cofactor)?;
    }
    let mut found = proposer.found;
    found.statements.sort_by_key(Expr::size);
    found.statements.truncate(MAX_STATEMENTS);
    Ok(found)
}

struct Proposer<'p> {
    features: &'p Features,
    mover: &'p Mover,
    stage: &'p Stage,
    within: &'p FixedBitSet,
    meter: &'p mut Meter,
    found: Lemmas,
}

fn is(left: &Expr, op: Binary, right: impl Into<Expr>) -> Expr {
    left.clone().binary(op, right)
}

fn is_power(base: &Expr, x: &Expr) -> Expr {
    Expr::call(Function::IsPower, [base.clone(), x.clone()])
}

impl Proposer<'_> {
    /// Keeps the first of the statements that holds, so the strongest should come first.
    fn first_true(&mut self, statements: impl IntoIterator<Item = Expr>) -> Result<()> {
        for statement in statements {
            if !statement.is_constant() && self.stage.always(&statement, self.within, self.meter)? {
                self.found.statements.push(statement);
                break;
            }
        }
        Ok(())
    }

    fn textbook(
        &mut self,
        premises: &[&Expr],
        conclusion: &Expr,
        reason: &'static str,
    ) -> Result<()> {
        for statement in premises.iter().chain([&conclusion]) {
            if !self.stage.always(statement, self.within, self.meter)? {
                return Ok(());
            }
        }
        let premises = premises.iter().copied().cloned().collect();
        self.found.steps.push(Textbook {
            premises,
            conclusion: conclusion.clone(),
            reason,
        });
        Ok(())
    }

    /// What the law's own conditions and numbers say of one number, or of one position.
    fn describe(&mut self, subject: &[Expr]) -> Result<()> {
        for condition in &self.features.conditions {
            let condition = condition.at(subject);
            self.first_true([condition.clone(), condition.negated()])?;
        }
        for number in &self.features.numbers {
            let is_remainder = number.op == Op::Binary(Binary::Mod);
            let number = number.at(subject);
            let values =
                self.stage
                    .values(&number, self.within, MAX_LISTED_VALUES + 1, self.meter)?;
            let least = values
                .first()
                .map(|least| is(&number, Binary::Eq, Expr::int(least.clone())));
            let target = self
                .mover
                .target
                .clone()
                .map(|target| is(&number, Binary::Eq, target));
            let positive = if is_remainder {
                is(&number, Binary::Ne, 0)
            } else {
                is(&number, Binary::Ge, 1)
            };
            self.first_true(least.into_iter().chain(target).chain([positive]))?;

            let modulus = number.args.last().and_then(Expr::as_int);
            let misses_some = modulus.is_some_and(|modulus| *modulus > Int::from(values.len() + 1));
            if is_remainder
                && misses_some
                && (2..=MAX_LISTED_VALUES).contains(&values.len())
                && matches!(subject, [only] if self.mover.variables.contains(only))
            {
                self.first_true([Expr::node(Op::In, [number, Expr::list(values)])])?;
            }
        }
        Ok(())
    }

    fn follow_remainders(&mut self) -> Result<()> {
        for lowering in remainders::lowerings(self.features, self.mover) {
            for step in lowering.steps() {
                self.textbook(
                    &Vec::from_iter(&step.premises),
                    &step.conclusion,
                    step.reason,
                )?;
            }
        }
        Ok(())
    }

    fn bound(&mut self, variable: &Expr) -> Result<()> {
        self.first_true([is(variable, Binary::Gt, 1)])?;
        let values = self
            .stage
            .values(variable, self.within, MAX_LISTED_VALUES + 1, self.meter)?;
        if (2..=MAX_LISTED_VALUES).contains(&values.len()) {
            self.first_true([Expr::node(Op::In, [variable.clone(), Expr::list(values)])])?;
        }
        for condition in &self.mover.conditions {
            if let (Op::In, [_, list]) = condition.parts()
                && let (Op::Call(Function::Digits), [_, base]) = list.parts()
            {
                self.textbook(&[condition], &is(variable, Binary::Lt, base.clone()), "")?;
            }
        }
        Ok(())
    }

    fn compare_with_the_heap(&mut self, left: &Expr) -> Result<()> {
        let bound = self.features.bounds.iter().max();
        self.first_true(bound.map(|&bound| is(left, Binary::Gt, bound)))?;
        if let Some(equation) = self.spelt_out(left) {
            self.first_true([equation])?;
        }
        for power in &self.features.powers {
            self.compare_powers(&power.base, &power.number, &of(&power.number, left))?;
        }
        for number in &self.features.numbers {
            if let (Op::Call(Function::Valuation), [base, x]) = number.parts() {
                let is_next = is(x, Binary::Eq, base.clone() * of(x, left));
                self.textbook(
                    &[&is_next],
                    &is(&of(number, left), Binary::Eq, number.clone() - 1),
                    "",
                )?;
            }
        }
        Ok(())
    }

    /// What an expression comes to once its names are written out and its terms are collected.
    fn spelt_out(&self, expr: &Expr) -> Option<Expr> {
        let expanded = self.stage.expanded(expr);
        let collected = Linear::of(&expanded).to_expr();
        (expanded != *expr && collected.size() < expanded.size())
            .then(|| is(expr, Binary::Eq, collected))
    }

    /// The law tests `before` for being a power, and a move turns that number into `after`.
    fn compare_powers(&mut self, base: &Expr, before: &Expr, after: &Expr) -> Result<()> {
        let was_power = is_power(base, before);
        let is_still = is_power(base, after);
        let scaled = base.clone() * after.clone();
        let is_smaller = is(after, Binary::Lt, before.clone());
        let is_near = is(&scaled, Binary::Gt, before.clone());
        self.textbook(
            &[&was_power, &is_smaller, &is_near],
            &is_still.clone().negated(),
            "it lies between two neighbouring powers",
        )?;
        self.textbook(
            &[&was_power, &is_still, &is_smaller],
            &is_near.negated(),
            "each power is the base times the one before",
        )?;
        self.textbook(
            &[&was_power, &is(before, Binary::Eq, scaled)],
            &is_still,
            "",
        )?;

        let below = base.clone().binary(
            Binary::Pow,
            Expr::call(Function::Ilog, [base.clone(), before.clone()]),
        );
        let is_below = is(after, Binary::Eq, below.clone());
        if self.stage.always(&is_below, self.within, self.meter)? {
            let meaning = "by the meaning of ilog";
            self.textbook(&[&is_below], &is_still, "")?;
            self.textbook(
                &[&is_below],
                &is(after, Binary::Le, before.clone()),
                meaning,
            )?;
            self.textbook(&[&is_below, &was_power.negated()], &is_smaller, meaning)?;
            self.textbook(
                &[&is_below],
                &is(&(base.clone() * after.clone()), Binary::Gt, before.clone()),
                "the next power is too large",
            )?;
        }
        Ok(())
    }

    /// Where n is d * q, taking d leaves d * (q - 1).
    fn relate_factors(&mut self, cofactor: &Cofactor) -> Result<()> {
        let n = Expr::n();
        let divisor = &cofactor.divisor;
        let quotient = &cofactor.quotient;
        let divides_n = divides(divisor, &n);
        let is_proper = is(divisor, Binary::Lt, n.clone());
        self.textbook(
            &[&divides_n, &is_proper],
            &is(&divisor.clone().times(2), Binary::Le, n.clone()),
            "",
        )?;
        self.textbook(&[&divides_n, &is_proper], &is(quotient, Binary::Gt, 1), "")?;
        self.relate_product(&n, divisor, quotient, &divides_n)?;

        let one_less = quotient.clone() - 1;
        let twos = |x: &Expr| Expr::call(Function::Valuation, [2.into(), x.clone()]);
        if self.features.numbers.contains(&twos(&n)) {
            let differ = is(&twos(quotient), Binary::Ne, twos(&one_less));
            self.textbook(
                &[&is(quotient, Binary::Gt, 1)],
                &differ,
                "of two neighbouring numbers, one is odd and the other even",
            )?;
        }
        for left in self.mover.heaps.iter().filter(|left| *left != divisor) {
            let is_product = words::is_product(left, divisor, &one_less);
            self.textbook(&[&divides_n], &divides(divisor, left), "")?;
            self.textbook(&[&divides_n], &is_product, "")?;
            self.relate_product(left, divisor, &one_less, &is_product)?;
        }
        Ok(())
    }

    /// `is_product` says that `whole` is `divisor * other`.
    fn relate_product(
        &mut self,
        whole: &Expr,
        divisor: &Expr,
        other: &Expr,
        is_product: &Expr,
    ) -> Result<()> {
        let divides_it = divides(divisor, whole);
        for number in &self.features.numbers {
            let sum = is(
                &of(number, whole),
                Binary::Eq,
                of(number, divisor) + of(number, other),
            );
            if let (Op::Binary(Binary::Mod), [x, modulus]) = number.parts()
                && x.is_n()
            {
                let reason = if modulus.as_small() == Some(2) {
                    "an odd number has only odd divisors"
                } else {
                    "what divides a divisor divides the number too"
                };
                let leaves_some = is(number, Binary::Ne, 0);
                self.textbook(
                    &[&of(&leaves_some, whole), &divides_it],
                    &of(&leaves_some, divisor),
                    reason,
                )?;
            } else if number.op == Op::Call(Function::Valuation) {
                self.textbook(
                    &[is_product],
                    &sum,
                    "exponents add when numbers are multiplied",
                )?;
            } else if number.op == Op::Call(Function::BigOmega) {
                self.textbook(
                    &[is_product],
                    &sum,
                    "a product has the prime factors of both its factors",
                )?;
            }
        }
        for power in &self.features.powers {
            let reason = "the divisors of a power of a prime are powers of that prime";
            let whole_is_power = is_power(&power.base, whole);
            let divisor_is_power = is_power(&power.base, divisor);
            self.textbook(&[&whole_is_power, &divides_it], &divisor_is_power, reason)?;
            self.textbook(
                &[&divisor_is_power.negated(), &divides_it],
                &whole_is_power.negated(),
                reason,
            )?;
        }
        Ok(())
    }
}
