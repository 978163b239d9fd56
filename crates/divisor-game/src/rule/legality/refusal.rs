//! Why a clause does not allow a move, in words for a player. A player has seen numbers only, and never
//! the variables of the rule.

use crate::arith::Int;
use crate::error::Result;
use crate::rule::clause::Step;
use crate::rule::eval::Evaluator;
use crate::rule::expr::{Binary, Expr};
use crate::rule::function::Function;
use crate::rule::view::View;

/// A longer number would drown the formula that it is written into.
const MAX_BITS_IN_FORMULA: u64 = 128;

/// What a clause's loop variable is to the player.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It is the amount that the move takes.
    Taken,
    /// It is a heap that the move leaves.
    Left,
    /// Its value does not show in the move, so naming it would explain nothing.
    Unseen,
}

/// The value that a loop variable would need for a move, which the clause does not allow.
pub(super) struct Refusal {
    pub(super) slot: usize,
    pub(super) value: Int,
    pub(super) role: Role,
    /// Whether what the clause asks of its variable is asked of every move of the game.
    pub(super) binds_every_move: bool,
}

impl Refusal {
    /// Why the value does not pass the step, if that can be said in the player's terms.
    pub(super) fn reason(&self, step: &Step, evaluator: &mut Evaluator) -> Result<Option<String>> {
        match step {
            Step::For(..) if self.role == Role::Unseen => Ok(None),
            Step::For(_, source) => absence(&self.value, self.slot, source, evaluator),
            Step::If(condition) => self.unmet(condition, evaluator),
        }
    }

    fn unmet(&self, condition: &Expr, evaluator: &mut Evaluator) -> Result<Option<String>> {
        if let View::And(parts) = condition.view() {
            for part in parts {
                if !evaluator.holds(part)? {
                    return self.unmet(part, evaluator);
                }
            }
        }
        if self.role == Role::Unseen && condition.uses(self.slot) {
            return Ok(None);
        }
        if let View::Binary { op, left, right } = condition.view()
            && let Some(reason) = self.unmet_comparison(op, left, right, evaluator)?
        {
            return Ok(Some(reason));
        }
        let in_numbers = with_position(condition, self.slot, evaluator)
            .and_then(|condition| with_value(&condition, self.slot, &self.value));
        Ok(in_numbers.map(|condition| format!("the rule would need `{condition}` to be true")))
    }

    /// Words for the commonest conditions: a bound on the variable, and a test of divisibility.
    fn unmet_comparison(
        &self,
        op: Binary,
        left: &Expr,
        right: &Expr,
        evaluator: &mut Evaluator,
    ) -> Result<Option<String>> {
        if let View::Binary {
            op: Binary::Mod,
            left: dividend,
            right: divisor,
        } = left.view()
            && op == Binary::Eq
            && right.as_small() == Some(0)
        {
            let dividend = evaluator.number(dividend)?.brief();
            let divisor = evaluator.number(divisor)?.brief();
            return Ok(Some(format!("{divisor} does not divide {dividend}")));
        }
        let Some(relation) = Relation::of(op).filter(|_| self.binds_every_move) else {
            return Ok(None);
        };
        let (words, bound) = if left.is_variable(self.slot) {
            (relation.forwards, right)
        } else if right.is_variable(self.slot) {
            (relation.backwards, left)
        } else {
            return Ok(None);
        };
        if bound.uses(self.slot) {
            return Ok(None);
        }
        let verb = if self.role == Role::Taken {
            "take"
        } else {
            "leave"
        };
        let bound = evaluator.number(bound)?.brief();
        Ok(Some(format!("a move must {verb} {words} {bound}")))
    }
}

/// A comparison in words.
struct Relation {
    /// What the left side is to the right.
    forwards: &'static str,
    /// What the right side is to the left.
    backwards: &'static str,
}

impl Relation {
    fn of(op: Binary) -> Option<Self> {
        use Binary::*;
        let relation = |forwards, backwards| {
            Some(Self {
                forwards,
                backwards,
            })
        };
        match op {
            Eq => relation("exactly", "exactly"),
            Ne => relation("something other than", "something other than"),
            Lt => relation("less than", "more than"),
            Le => relation("at most", "at least"),
            Gt => relation("more than", "less than"),
            Ge => relation("at least", "at most"),
            Add | Sub | Mul | FloorDiv | ExactDiv | Mod | Pow | BitAnd | BitOr | Shl | Shr => None,
        }
    }
}

/// The expression with a number in place of a variable, unless the number is too long to read.
fn with_value(expr: &Expr, slot: usize, value: &Int) -> Option<Expr> {
    if !expr.uses(slot) {
        return Some(expr.clone());
    }
    (value.bits() <= MAX_BITS_IN_FORMULA).then(|| expr.substituted(slot, &Expr::int(value.clone())))
}

/// The expression with the numbers of the position, whose slots are those below the loop's.
fn with_position(expr: &Expr, loop_slot: usize, evaluator: &Evaluator) -> Option<Expr> {
    let mut slots = expr.slots().filter(|slot| *slot < loop_slot);
    slots.try_fold(expr.clone(), |expr, slot| {
        with_value(&expr, slot, evaluator.get(slot))
    })
}

/// Says in words that a value is not in a list.
fn absence(
    value: &Int,
    slot: usize,
    source: &Expr,
    evaluator: &mut Evaluator,
) -> Result<Option<String>> {
    use Function::*;
    let value = value.brief();
    let in_general =
        with_position(source, slot, evaluator).map(|source| format!("{value} is not in {source}"));
    let View::Call { function, args } = source.view() else {
        return Ok(in_general);
    };
    let mut shown = |expr: &Expr| evaluator.number(expr).map(|number| number.brief());
    let first = shown(&args[0])?;
    Ok(Some(match function {
        Divisors => format!("{value} does not divide {first}"),
        PrimeFactors => format!("{value} is not a prime factor of {first}"),
        Digits => format!("{value} is not a digit of {first}"),
        Primes => format!("{value} is not a prime up to {first}"),
        Squares => format!("{value} is not a square up to {first}"),
        Fibonacci => format!("{value} is not a Fibonacci number up to {first}"),
        Submasks => format!("{value} has a binary digit 1 where {first} has none"),
        Powers => format!(
            "{value} is not a power of {first} up to {}",
            shown(&args[1])?
        ),
        Range if args[2].as_small() == Some(1) => {
            let last = shown(&args[1].clone().binary(Binary::Sub, 1))?;
            format!("{value} is not between {first} and {last}")
        }
        Range | Len | Min | Max | Xor | Sum | Prod | Any | All | IsPrime | IsSquare | IsPower
        | IsFibonacci | Abs | Gcd | Lcm | Isqrt | Ilog | Valuation | OddPart | LeastZeckendorf
        | Popcount | Factorial | Comb | PowMod | Phi | Tau | Sigma | Omega | BigOmega | Spf
        | Lpf | PrimePi | Automaton | Root | FirstFactors => return Ok(in_general),
    }))
}
