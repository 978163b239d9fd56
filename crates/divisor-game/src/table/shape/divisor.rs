//! Clauses that write n as divisor × cofactor, and take the divisor or keep it.

use crate::rule::{Binary, Clause, Expr, Function, HEAP_SLOT, Linear, Op, Step, Variable};

/// The last slot is never a loop variable's, so it can stand for n / d.
const QUOTIENT_SLOT: usize = 63;

#[derive(Clone, Debug)]
pub(in crate::table) struct DivisorMoves {
    /// Whether the move leaves the divisor, and not n less the divisor.
    pub(in crate::table) keeps: bool,
    pub(in crate::table) divisor: Filter,
    pub(in crate::table) cofactor: Filter,
}

/// What one of the two factors must satisfy.
#[derive(Clone, Debug)]
pub(in crate::table) struct Filter {
    pub(in crate::table) least: usize,
    /// Further conditions, with the factor in the place of n.
    pub(in crate::table) conditions: Vec<Expr>,
}

impl DivisorMoves {
    pub(super) fn recognise(clause: &Clause) -> Option<Self> {
        let [Step::For(variable, source), ..] = clause.steps.as_slice() else {
            return None;
        };
        if clause.loops().count() > 1 || clause.result.is_list() {
            return None;
        }
        let d = variable.expr();
        let guards = conditions_on_divisor(clause, source, &d)?;

        let quotient = Variable::new(QUOTIENT_SLOT, "c").expr();
        let name_quotient = |expr: &Expr| {
            expr.rewritten(&|node| {
                let (Op::Binary(Binary::FloorDiv | Binary::ExactDiv), [a, b]) = node.parts() else {
                    return None;
                };
                (a.is_n() && *b == d).then(|| quotient.clone())
            })
        };
        let mut on_variable = Filter::any();
        let mut on_quotient = Filter::any();
        for guard in guards.iter().map(name_quotient) {
            if guard.uses_only(variable.slot) {
                on_variable.add(guard.substituted(variable.slot, &Expr::n()));
            } else if guard.uses_only(QUOTIENT_SLOT) {
                on_quotient.add(guard.substituted(QUOTIENT_SLOT, &Expr::n()));
            } else if let Some(least) = least_cofactor(&guard, variable.slot) {
                on_quotient.least = on_quotient.least.max(least);
            } else {
                on_variable.least = on_variable
                    .least
                    .max(least_cofactor(&guard, QUOTIENT_SLOT)?);
            }
        }

        let result = Linear::of(&name_quotient(&clause.result));
        let (heaps, rest) = result
            .split(HEAP_SLOT)
            .filter(|(_, rest)| rest.constant == 0)?;
        let (keeps, term) = match (heaps, rest.terms.as_slice()) {
            (0, [(term, 1)]) => (true, term),
            (1, [(term, -1)]) => (false, term),
            _ => return None,
        };
        if term.is_variable(variable.slot) {
            Some(Self {
                keeps,
                divisor: on_variable,
                cofactor: on_quotient,
            })
        } else if term.is_variable(QUOTIENT_SLOT) {
            Some(Self {
                keeps,
                divisor: on_quotient,
                cofactor: on_variable,
            })
        } else {
            None
        }
    }
}

/// The conditions under which a loop over all the divisors `d` of n would have the clause's moves.
fn conditions_on_divisor(clause: &Clause, source: &Expr, d: &Expr) -> Option<Vec<Expr>> {
    let mut guards: Vec<Expr> = clause.guards().cloned().collect();
    let is_prime = Expr::call(Function::IsPrime, [d.clone()]);
    let runs_to_n =
        |function| matches!(source.parts(), (op, [n]) if *op == Op::Call(function) && n.is_n());
    if runs_to_n(Function::PrimeFactors) {
        guards.insert(0, is_prime);
    } else if runs_to_n(Function::Primes) {
        remove_divisibility(&mut guards, d)?;
        guards.insert(0, is_prime);
    } else if let (Op::Call(Function::Range), [start, stop, step]) = source.parts()
        && start.as_positive().is_some()
        && step.as_small() == Some(1)
    {
        remove_divisibility(&mut guards, d)?;
        guards.insert(0, d.clone().binary(Binary::Ge, start.clone()));
        guards.insert(1, d.clone().binary(Binary::Lt, stop.clone()));
    } else if !runs_to_n(Function::Divisors) {
        return None;
    }
    Some(guards)
}

impl Filter {
    fn any() -> Self {
        Self {
            least: 1,
            conditions: Vec::new(),
        }
    }

    fn add(&mut self, condition: Expr) {
        match threshold(&condition) {
            // After another condition a threshold keeps its place, since that one may fail below it.
            Some(least) if self.conditions.is_empty() || least <= 2 => {
                self.least = self.least.max(least)
            }
            _ => self.conditions.push(condition),
        }
    }
}

/// The least positive n that a condition such as `n > 3` or `n != 1` allows, if it allows all others.
fn threshold(condition: &Expr) -> Option<usize> {
    let factor_and_constant = |sum: Linear| {
        let (factor, rest) = sum.split(HEAP_SLOT)?;
        Some((factor, rest.as_constant()?))
    };
    if let Some((1, constant)) = Linear::slack(condition).and_then(factor_and_constant) {
        // A threshold that is too large for an index stays a condition, as it must on a 32-bit machine.
        return usize::try_from(constant.checked_neg()?.max(0)).ok();
    }
    let unequal = Linear::difference(condition, Binary::Ne).and_then(factor_and_constant);
    matches!(unequal, Some((1, -1) | (-1, 1))).then_some(2)
}

/// Takes `n % d == 0` out of the conditions.
fn remove_divisibility(guards: &mut Vec<Expr>, d: &Expr) -> Option<()> {
    let remainder = Expr::n() % d.clone();
    let spellings = [
        remainder.clone().binary(Binary::Eq, 0),
        Expr::int(0).binary(Binary::Eq, remainder.clone()),
        Expr::node(Op::Not, [remainder]),
    ];
    // An earlier condition would be tried on non-divisors too, and must not be able to fail there.
    let harmless = |guard: &Expr| {
        let compared = matches!(guard.op, Op::Binary(op) if op.is_comparison());
        compared
            && guard.args.iter().all(|side| {
                Linear::of(side)
                    .terms
                    .iter()
                    .all(|(term, _)| term.args.is_empty())
            })
    };
    let position = guards.iter().position(|guard| spellings.contains(guard))?;
    if !guards[..position].iter().all(harmless) {
        return None;
    }
    guards.remove(position);
    Some(())
}

/// For a condition such as `d < n`, `2 * d <= n` or `d <= n // 2`: the least value of n / d that it allows.
fn least_cofactor(condition: &Expr, slot: usize) -> Option<usize> {
    if let Some(difference) = Linear::difference(condition, Binary::Ne) {
        let (factor, rest) = difference.split(slot)?;
        let is_heap =
            matches!(rest.terms.as_slice(), [(n, opposite)] if n.is_n() && *opposite == -factor);
        return (is_heap && rest.constant == 0).then_some(2);
    }
    let (factor, rest) = Linear::slack(condition)?.split(slot)?;
    let [(term, 1)] = rest.terms.as_slice() else {
        return None;
    };
    let least = if term.is_n() && factor < 0 && matches!(rest.constant, 0 | -1) {
        -factor - rest.constant
    } else if let (Op::Binary(Binary::FloorDiv), [n, m]) = term.parts()
        && n.is_n()
        && factor == -1
        && rest.constant == 0
    {
        m.as_small().filter(|&m| m > 0)?
    } else {
        return None;
    };
    least.try_into().ok()
}
