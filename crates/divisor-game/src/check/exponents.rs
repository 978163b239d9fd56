//! Games in which every move divides n by a power of one prime, and whether it may depends on nothing
//! but that prime's exponent. Such a game is a sum of games, one on each exponent.

use super::implication::follows;
use crate::error::Result;
use crate::game::Game;
use crate::rule::{Binary, Clause, Expr, Function, HEAP_SLOT, Op, Step, Variable};
use crate::work::Meter;

/// The game that is played on each exponent, if the rule's form shows that there is one.
pub(crate) fn game_on_exponents(game: &Game, meter: &mut Meter) -> Result<Option<Game>> {
    if game.is_misere() || game.rule.header.is_written {
        return Ok(None);
    }
    let mut clauses = Vec::new();
    for clause in &game.rule.clauses {
        let Some(reading) = Reading::of(clause) else {
            return Ok(None);
        };
        for Need { steps, condition } in &reading.needs {
            let mut assumptions = vec![Expr::n().binary(Binary::Ge, 1)];
            assumptions.extend(reading.steps[..*steps].iter().map(as_condition));
            let slots = clause.loops().map(|(variable, _)| variable.slot + 1).max();
            if follows(slots.unwrap_or(1), assumptions, condition.clone(), meter)?.is_none() {
                return Ok(None);
            }
        }
        clauses.push(reading.text());
    }
    Ok(Game::from_rule(&clauses.join("; ")).ok())
}

/// The xor over the prime factors of n of `law`, taken at the exponent of each.
pub(crate) fn xor_over_exponents(law: &Expr) -> Option<Expr> {
    let mut binds_a_variable = false;
    law.visit(&mut |node| binds_a_variable |= matches!(node.op, Op::Each(_)));
    if binds_a_variable {
        return None;
    }
    let prime = Variable::new(HEAP_SLOT + 1, "p");
    let exponent = Expr::call(Function::Valuation, [prime.expr(), Expr::n()]);
    let item = Expr::node(Op::List, [law.substituted(HEAP_SLOT, &exponent)]);
    let primes = Expr::call(Function::PrimeFactors, [Expr::n()]);
    let values = Expr::node(Op::Each(prime), [primes, item]);
    Some(Expr::call(Function::Xor, [values]))
}

/// A clause, read as one on the exponent of its prime. In what is read, n stands for that exponent.
struct Reading {
    /// The slot of the prime, unless the clause names only a power of it.
    prime: Option<usize>,
    powers: Vec<Power>,
    steps: Vec<Step>,
    taken: Expr,
    needs: Vec<Need>,
}

/// A variable of the clause whose value is a power of the prime.
struct Power {
    slot: usize,
    exponent: Expr,
}

/// The reading is exact only if the condition follows from so many of its first steps.
struct Need {
    steps: usize,
    condition: Expr,
}

impl Reading {
    fn of(clause: &Clause) -> Option<Self> {
        let mut reading = Self {
            prime: None,
            powers: Vec::new(),
            steps: Vec::new(),
            taken: Expr::int(0),
            needs: Vec::new(),
        };
        let mut steps = one_condition_each(clause);
        while !steps.is_empty() {
            match steps.remove(0) {
                Step::For(variable, source) => {
                    reading.read_loop(variable, &source, &mut steps, clause)?;
                }
                Step::If(condition) => {
                    let condition = reading.plain(&condition)?;
                    reading.steps.push(Step::If(condition));
                }
            }
        }
        let (Op::Binary(Binary::FloorDiv | Binary::ExactDiv), [whole, divisor]) =
            clause.result.parts()
        else {
            return None;
        };
        if !whole.is_n() || reading.powers.is_empty() {
            return None;
        }
        let taken = reading.exponent(divisor)?;
        reading.need(taken.clone().binary(Binary::Ge, 1));
        reading.need(taken.clone().binary(Binary::Le, Expr::n()));
        reading.taken = taken;
        Some(reading)
    }

    /// The first loop must pick the prime, or a power of it. A condition that belongs to a loop is
    /// taken out of the `later` steps.
    fn read_loop(
        &mut self,
        variable: Variable,
        source: &Expr,
        later: &mut Vec<Step>,
        clause: &Clause,
    ) -> Option<()> {
        let x = variable.expr();
        let of_n = |function| Expr::call(function, [Expr::n()]);
        let divides = (Expr::n() % x.clone()).binary(Binary::Eq, 0);
        let is_prime = Expr::call(Function::IsPrime, [x.clone()]);
        let has_one_prime = Expr::call(Function::Omega, [x]).binary(Binary::Eq, 1);
        if self.powers.is_empty() {
            let lists_divisors = *source == of_n(Function::Divisors);
            if *source == of_n(Function::PrimeFactors)
                || (*source == of_n(Function::Primes) && take_test(later, &divides))
                || (lists_divisors && take_test(later, &is_prime))
            {
                self.prime = Some(variable.slot);
                self.powers.push(Power {
                    slot: variable.slot,
                    exponent: Expr::int(1),
                });
                return Some(());
            }
            return (lists_divisors && take_test(later, &has_one_prime))
                .then(|| self.add_dividing_power(variable.slot, 1, clause));
        }
        if let (Op::Call(Function::Powers), [base, last]) = source.parts()
            && self.is_prime(base)
            && last.is_n()
        {
            return take_test(later, &divides)
                .then(|| self.add_dividing_power(variable.slot, 0, clause));
        }
        let source = self.plain(source)?;
        self.steps.push(Step::For(variable, source));
        Some(())
    }

    /// A loop over the powers that divide n becomes one over their exponents, from the `least`.
    fn add_dividing_power(&mut self, slot: usize, least: i64, clause: &Clause) {
        let mut name = "k".to_owned();
        let is_taken = |name: &str| {
            let own = self.steps.iter().filter_map(Step::variable);
            let mut variables = own.chain(clause.steps.iter().filter_map(Step::variable));
            variables.any(|variable| *variable.name == *name)
        };
        while is_taken(&name) {
            name.push('0');
        }
        let variable = Variable::new(slot, &name);
        self.powers.push(Power {
            slot,
            exponent: variable.expr(),
        });
        let exponents = Expr::call(Function::Range, [least.into(), Expr::n() + 1, 1.into()]);
        self.steps.push(Step::For(variable, exponents));
    }

    fn is_prime(&self, expr: &Expr) -> bool {
        self.prime.is_some_and(|slot| expr.is_variable(slot))
    }

    fn power_named(&self, expr: &Expr) -> Option<&Power> {
        self.powers.iter().find(|own| expr.is_variable(own.slot))
    }

    fn need(&mut self, condition: Expr) {
        let steps = self.steps.len();
        self.needs.push(Need { steps, condition });
    }

    /// The exponent of an expression that is a power of the prime.
    fn exponent(&mut self, power: &Expr) -> Option<Expr> {
        if let Some(named) = self.power_named(power) {
            return Some(named.exponent.clone());
        }
        match power.parts() {
            (Op::Binary(Binary::Pow), [base, exponent]) if self.is_prime(base) => {
                let exponent = self.plain(exponent)?;
                self.need(exponent.clone().binary(Binary::Ge, 0));
                Some(exponent)
            }
            (Op::Binary(Binary::Mul), [one, other]) => {
                Some(self.exponent(one)? + self.exponent(other)?)
            }
            _ => (power.as_small() == Some(1)).then(|| Expr::int(0)),
        }
    }

    /// An expression with the same value, if that depends on n and the prime only through exponents.
    fn plain(&mut self, expr: &Expr) -> Option<Expr> {
        let has_power = |expr: &Expr| self.powers.iter().any(|power| expr.uses(power.slot));
        if !has_power(expr) {
            return (!expr.uses(HEAP_SLOT)).then(|| expr.clone());
        }
        match expr.parts() {
            (Op::Call(Function::Valuation), [base, x]) if self.is_prime(base) && x.is_n() => {
                return Some(Expr::n());
            }
            (Op::Binary(op), [left, right]) if op.is_comparison() => {
                if let Some(comparison) = self.comparison_of_powers(*op, left, right) {
                    return Some(comparison);
                }
            }
            (Op::Var(_) | Op::Each(_), _) => return None,
            _ => {}
        }
        let args: Option<Vec<Expr>> = expr.args.iter().map(|arg| self.plain(arg)).collect();
        Some(Expr::node(expr.op.clone(), args?))
    }

    /// A test whether a power divides n, or a comparison of two powers.
    fn comparison_of_powers(&mut self, op: Binary, left: &Expr, right: &Expr) -> Option<Expr> {
        if let (Op::Binary(Binary::Mod), [whole, divisor]) = left.parts()
            && whole.is_n()
            && right.as_small() == Some(0)
            && matches!(op, Binary::Eq | Binary::Ne)
        {
            let divides = self.exponent(divisor)?.binary(Binary::Le, Expr::n());
            return Some(if op == Binary::Eq {
                divides
            } else {
                divides.negated()
            });
        }
        Some(self.exponent(left)?.binary(op, self.exponent(right)?))
    }

    fn text(&self) -> String {
        let operand = |expr: &Expr| {
            if expr.op == Op::If {
                format!("({expr})")
            } else {
                expr.to_string()
            }
        };
        let mut text = (Expr::n() - self.taken.clone()).to_string();
        for step in &self.steps {
            text += &match step {
                Step::For(variable, source) => {
                    format!(" for {} in {}", variable.name, operand(source))
                }
                Step::If(condition) => format!(" if {}", operand(condition)),
            };
        }
        text
    }
}

/// The steps of a clause, with a step of its own for each operand of an `and`.
fn one_condition_each(clause: &Clause) -> Vec<Step> {
    let split = |step: &Step| match step {
        Step::If(condition) if condition.op == Op::And => {
            condition.args.iter().cloned().map(Step::If).collect()
        }
        Step::If(_) | Step::For(..) => vec![step.clone()],
    };
    clause.steps.iter().flat_map(split).collect()
}

/// Removes `test` from the steps if it comes first. It may also come after comparisons of variables and
/// constants, since those cannot fail at the values that it rules out.
fn take_test(steps: &mut Vec<Step>, test: &Expr) -> bool {
    let cannot_fail = |step: &&Step| {
        let Step::If(condition) = step else {
            return false;
        };
        matches!(condition.op, Op::Binary(op) if op.is_comparison())
            && condition.args.iter().all(|arg| arg.args.is_empty())
    };
    let place = steps.iter().take_while(cannot_fail).count();
    let is_there = matches!(steps.get(place), Some(Step::If(condition)) if condition == test);
    if is_there {
        steps.remove(place);
    }
    is_there
}

fn as_condition(step: &Step) -> Expr {
    match step {
        Step::For(variable, source) => Expr::node(Op::In, [variable.expr(), source.clone()]),
        Step::If(condition) => condition.clone(),
    }
}
