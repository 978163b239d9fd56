//! Clauses that write n as part × cofactor, and take the part or keep it.

use crate::rule::{Binary, Clause, Expr, Function, Linear, Op, Step, Variable};

#[derive(Clone, Debug)]
pub(crate) struct Divisors {
    /// Whether the move leaves the part, and not n less the part.
    pub(crate) keeps: bool,
    pub(crate) part: Filter,
    pub(crate) cofactor: Filter,
}

/// What one of the two factors must satisfy.
#[derive(Clone, Debug)]
pub(crate) struct Filter {
    pub(crate) least: usize,
    /// Further conditions, with the factor in the place of n.
    pub(crate) conditions: Vec<Expr>,
}

impl Divisors {
    pub(super) fn recognise(clause: &Clause) -> Option<Self> {
        let [Step::For(variable, source), ..] = clause.steps.as_slice() else {
            return None;
        };
        let d = variable.expr();
        let mut guards: Vec<Expr> = clause.guards().cloned().collect();
        match source.parts() {
            _ if clause.loops().count() > 1 || clause.result.is_list() => return None,
            (Op::Call(Function::Divisors), [n]) if n.is_n() => {}
            (Op::Call(function @ (Function::PrimeFactors | Function::Primes)), [n]) if n.is_n() => {
                if *function == Function::Primes {
                    remove_divisibility(&mut guards, &d)?;
                }
                guards.insert(0, Expr::call(Function::IsPrime, [d.clone()]));
            }
            (Op::Call(Function::Range), [start, stop, step])
                if start.as_positive().is_some() && step.as_small() == Some(1) =>
            {
                remove_divisibility(&mut guards, &d)?;
                guards.splice(
                    0..0,
                    [
                        d.clone().binary(Binary::Ge, start.clone()),
                        d.clone().binary(Binary::Lt, stop.clone()),
                    ],
                );
            }
            _ => return None,
        }

        // The last slot is never a loop variable's, so it can stand for n / d.
        let quotient = Variable::new(63, "c");
        let name_quotient = |expr: &Expr| {
            expr.rewritten(&|node| match node.parts() {
                (Op::Binary(Binary::FloorDiv | Binary::ExactDiv), [a, b])
                    if a.is_n() && *b == d =>
                {
                    Some(quotient.expr())
                }
                _ => None,
            })
        };
        let slots = [variable.slot, quotient.slot];
        let mut filters = [(); 2].map(|()| Filter {
            least: 1,
            conditions: Vec::new(),
        });
        for guard in guards.iter().map(name_quotient) {
            if let Some(side) = (0..2).find(|&side| guard.uses_only(slots[side])) {
                filters[side].add(guard.substituted(slots[side], &Expr::n()));
            } else {
                let (side, least) = (0..2)
                    .find_map(|side| Some((1 - side, least_cofactor(&guard, slots[side])?)))?;
                filters[side].least = filters[side].least.max(least);
            }
        }

        let result = Linear::of(&name_quotient(&clause.result));
        let (heaps, rest) = result.split(0).filter(|(_, rest)| rest.constant == 0)?;
        let (keeps, term) = match (heaps, rest.terms.as_slice()) {
            (0, [(term, 1)]) => (true, term),
            (1, [(term, -1)]) => (false, term),
            _ => return None,
        };
        filters.rotate_left(slots.iter().position(|&slot| term.is_variable(slot))?);
        let [part, cofactor] = filters;
        Some(Self {
            keeps,
            part,
            cofactor,
        })
    }
}

impl Filter {
    fn add(&mut self, condition: Expr) {
        let single = |sum: Linear| {
            sum.split(0)
                .and_then(|(factor, rest)| Some((factor, rest.as_constant()?)))
        };
        let threshold = match (
            Linear::slack(&condition).and_then(single),
            Linear::difference(&condition, Binary::Ne).and_then(single),
        ) {
            (Some((1, constant)), _) => Some(usize::try_from(-constant).unwrap_or(0)),
            (_, Some((1, -1) | (-1, 1))) => Some(2),
            _ => None,
        };
        match threshold {
            // After another condition a threshold keeps its place, since that one may fail below it.
            Some(least) if self.conditions.is_empty() || least <= 2 => {
                self.least = self.least.max(least)
            }
            _ => self.conditions.push(condition),
        }
    }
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
    guards[..position]
        .iter()
        .all(harmless)
        .then(|| drop(guards.remove(position)))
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
    let least = match (term.parts(), rest.constant) {
        (_, 0 | -1) if term.is_n() && factor < 0 => -factor - rest.constant,
        ((Op::Binary(Binary::FloorDiv), [n, m]), 0) if n.is_n() && factor == -1 => {
            m.as_small().filter(|&m| m > 0)?
        }
        _ => return None,
    };
    least.try_into().ok()
}
