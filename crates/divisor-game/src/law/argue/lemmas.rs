//! Small statements about a move that may help on the way to a conclusion. They are built from the
//! law's own features, and most are false: only those that hold in the samples are kept.

use fixedbitset::FixedBitSet;

use super::conditions::{Reading, atoms};
use super::moves::Mover;
use super::stage::Stage;
use crate::arith::Int;
use crate::check::Claim;
use crate::error::Result;
use crate::game::Quantity;
use crate::law::words;
use crate::rule::{Binary, Expr, Function, HEAP_SLOT, Kind, Linear, Op};
use crate::work::Meter;

/// The search for a chain grows with the cube of this.
const MAX_LEMMAS: usize = 48;

/// Past this, a list of the possible remainders is no help to a reader.
const MAX_LISTED_REMAINDERS: usize = 6;

/// What a law says of a number, taken apart. Each part is an expression in n.
pub(super) struct Features {
    pub(super) conditions: Vec<Expr>,
    /// The remainders, quotients and calls that it computes.
    pub(super) numbers: Vec<Expr>,
    /// What it tests for being a power.
    powers: Vec<Expr>,
    /// The small numbers that it treats apart.
    bounds: Vec<i64>,
}

impl Features {
    pub(super) fn of(claim: &Claim) -> Self {
        let reading = if claim.quantity == Quantity::Outcome {
            Reading::Condition
        } else {
            Reading::Number
        };
        let conditions = atoms(&claim.formula, reading);
        let mut numbers = vec![Expr::n() % 2];
        let mut powers = Vec::new();
        claim.formula.visit(&mut |node| {
            let is_number = match &node.op {
                Op::Call(function) => function.kind() == Kind::Number,
                op => matches!(op, Op::Binary(Binary::Mod | Binary::FloorDiv)),
            };
            if is_number
                && !node.is_constant()
                && node.uses_only(HEAP_SLOT)
                && !numbers.contains(node)
            {
                numbers.push(node.clone());
            }
            if let (Op::Call(Function::IsPower), [_, x]) = node.parts() {
                powers.push(x.clone());
            }
        });
        let mut bounds = Vec::new();
        for condition in conditions
            .iter()
            .filter(|condition| condition.args.first().is_some_and(Expr::is_n))
        {
            condition.visit(&mut |node| bounds.extend(node.as_small()));
        }
        Self {
            conditions,
            numbers,
            powers,
            bounds,
        }
    }
}

/// A formula in n, said of `x`.
pub(super) fn of(formula: &Expr, x: &Expr) -> Expr {
    formula.substituted(HEAP_SLOT, x)
}

/// The statements that hold in all the samples `within`, the simplest first.
pub(super) fn propose(
    features: &Features,
    mover: &Mover,
    stage: &Stage,
    within: &FixedBitSet,
    meter: &mut Meter,
) -> Result<Vec<Expr>> {
    let mut proposer = Proposer {
        stage,
        within,
        meter,
        found: Vec::new(),
    };
    let mut subjects = vec![Expr::n()];
    subjects.extend(mover.variables.iter().chain(&mover.heaps).cloned());
    if let Some(cofactor) = &mover.cofactor {
        subjects.extend([cofactor.quotient.clone(), cofactor.quotient.clone() - 1]);
    }
    for subject in subjects.iter().filter(|subject| !subject.is_constant()) {
        proposer.describe(subject, features, mover)?;
    }
    for left in &mover.heaps {
        proposer.compare_with_the_heap(left, features, mover)?;
    }
    for variable in &mover.variables {
        proposer.first_true([variable.clone().binary(Binary::Gt, 1)])?;
        proposer.compare(&variable.clone().times(2), &Expr::n())?;
    }
    proposer.relate_factors(features, mover)?;
    proposer.bound_powers()?;
    let mut found = proposer.found;
    found.sort_by_key(Expr::size);
    found.truncate(MAX_LEMMAS);
    Ok(found)
}

struct Proposer<'p> {
    stage: &'p Stage,
    within: &'p FixedBitSet,
    meter: &'p mut Meter,
    found: Vec<Expr>,
}

impl Proposer<'_> {
    /// Keeps the first of the statements that holds, so the strongest should come first.
    fn first_true(&mut self, statements: impl IntoIterator<Item = Expr>) -> Result<()> {
        for statement in statements {
            if self.found.contains(&statement) {
                break;
            }
            if !statement.is_constant() && self.stage.always(&statement, self.within, self.meter)? {
                self.found.push(statement);
                break;
            }
        }
        Ok(())
    }

    fn compare(&mut self, left: &Expr, right: &Expr) -> Result<()> {
        if left == right {
            return Ok(());
        }
        let ops = [
            Binary::Eq,
            Binary::Lt,
            Binary::Gt,
            Binary::Le,
            Binary::Ge,
            Binary::Ne,
        ];
        self.first_true(ops.map(|op| left.clone().binary(op, right.clone())))
    }

    fn describe(&mut self, subject: &Expr, features: &Features, mover: &Mover) -> Result<()> {
        for condition in &features.conditions {
            let condition = of(condition, subject);
            self.first_true([condition.clone(), condition.negated()])?;
        }
        for number in &features.numbers {
            let is_remainder = number.op == Op::Binary(Binary::Mod);
            let number = of(number, subject);
            let values =
                self.stage
                    .values(&number, self.within, MAX_LISTED_REMAINDERS + 1, self.meter)?;
            let mut statements = Vec::new();
            if let (1, Some(only)) = (values.len(), values.first()) {
                statements.push(number.clone().binary(Binary::Eq, Expr::int(only.clone())));
            }
            if let Some(target) = &mover.target {
                statements.push(number.clone().binary(Binary::Eq, target.clone()));
            }
            statements.push(if is_remainder {
                number.clone().binary(Binary::Ne, 0)
            } else {
                number.clone().binary(Binary::Ge, 1)
            });
            self.first_true(statements)?;
            let misses_some = number
                .args
                .last()
                .and_then(Expr::as_int)
                .is_some_and(|modulus| *modulus > Int::from(values.len() + 1));
            if is_remainder
                && misses_some
                && (2..=MAX_LISTED_REMAINDERS).contains(&values.len())
                && mover.variables.contains(subject)
            {
                self.first_true([Expr::node(Op::In, [number, Expr::list(values)])])?;
            }
        }
        Ok(())
    }

    fn compare_with_the_heap(
        &mut self,
        left: &Expr,
        features: &Features,
        mover: &Mover,
    ) -> Result<()> {
        for number in features.numbers.iter().skip(1) {
            let after = of(number, left);
            self.first_true([after.clone().binary(Binary::Eq, number.clone() - 1)])?;
            self.compare(&after, number)?;
            for variable in &mover.variables {
                self.compare(&after, &of(number, variable))?;
            }
        }
        for power in &features.powers {
            let after = of(power, left);
            self.compare(&after, power)?;
            self.compare(&after.clone().times(2), power)?;
            self.spell_out(&after)?;
        }
        self.spell_out(left)?;
        let bounds = features.bounds.iter().max().into_iter();
        self.first_true(bounds.map(|&bound| left.clone().binary(Binary::Gt, bound)))
    }

    /// What an expression comes to once its names are written out and its terms are collected.
    fn spell_out(&mut self, expr: &Expr) -> Result<()> {
        let expanded = self.stage.expanded(expr);
        let collected = Linear::of(&expanded).to_expr();
        if expanded != *expr && collected.size() < expanded.size() {
            self.first_true([expr.clone().binary(Binary::Eq, collected)])?;
        }
        Ok(())
    }

    /// Where n is d * q, taking d leaves d * (q - 1), and some functions add over a product.
    fn relate_factors(&mut self, features: &Features, mover: &Mover) -> Result<()> {
        let Some(cofactor) = &mover.cofactor else {
            return Ok(());
        };
        let divisor = &cofactor.divisor;
        let quotient = &cofactor.quotient;
        let one_less = quotient.clone() - 1;
        let mut products = vec![[Expr::n(), quotient.clone()]];
        for left in &mover.heaps {
            if left != divisor {
                self.first_true([(left.clone() % divisor.clone()).binary(Binary::Eq, 0)])?;
                products.push([left.clone(), one_less.clone()]);
            }
        }
        self.first_true([quotient.clone().binary(Binary::Gt, 1)])?;
        for [whole, other] in products {
            self.first_true([words::is_product(&whole, divisor, &other)])?;
            for number in features
                .numbers
                .iter()
                .filter(|number| matches!(number.op, Op::Call(_)))
            {
                let sum = of(number, divisor) + of(number, &other);
                self.first_true([of(number, &whole).binary(Binary::Eq, sum)])?;
                self.compare(&of(number, quotient), &of(number, &one_less))?;
                self.compare(&of(number, divisor), number)?;
            }
        }
        Ok(())
    }

    /// The largest power that is at most x lies within one factor of x.
    fn bound_powers(&mut self) -> Result<()> {
        let mut powers = Vec::new();
        for definition in &self.stage.definitions {
            definition.value.visit(&mut |node| {
                if let (Op::Binary(Binary::Pow), [base, exponent]) = node.parts()
                    && let (Op::Call(Function::Ilog), [_, x]) = exponent.parts()
                {
                    powers.push([node, base, x]);
                }
            });
        }
        for [power, base, x] in powers {
            self.first_true([power.clone().binary(Binary::Le, x.clone())])?;
            self.compare(power, x)?;
            self.compare(x, &(base.clone() * power.clone()))?;
            self.first_true([Expr::call(Function::IsPower, [base.clone(), power.clone()])])?;
        }
        Ok(())
    }
}
