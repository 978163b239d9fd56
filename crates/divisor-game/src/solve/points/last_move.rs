//! Outcomes of games in which a move takes 1 or more from a heap, up to a limit that the move before it has set.
//!
//! Let taking x set the limit f(x), where f never falls. Write L(n) for the least amount that wins a heap of n, so
//! that a position is won exactly when its limit is at least L(n). Call n a *term* if L(n) = n. The first term is 1.
//!
//! Let t be a term, and s the least term with f(s) >= t. For r below s, the same amounts up to r win t + r as win r,
//! except that r itself needs f(r) < t, which holds whenever it is the least. So L(t + r) = L(r). From t + s no amount
//! below s wins, and any other lets the opponent take all that is left, so t + s is the next term. If there is no such
//! s up to t, then t is the last term. Hence L(n) is the last term that is taken when n is used up by always taking
//! the largest term that fits. With f(x) = 2x the terms are the Fibonacci numbers.

use crate::arith::Int;
use crate::error::{ErrorKind, Result};
use crate::game::Game;
use crate::rule::{Evaluator, Expr, Function, Heaps, Linear, Op, Point};
use crate::table::shape::growth::never_falls;
use crate::work::{Meter, Reservation};

/// The work on one term, apart from its limit.
const TERM_COST: u64 = 20;

/// The work on finding the shape of the limit, for new values of the parameters.
const SHAPE_COST: u64 = 3_000;

pub(super) struct LastMove {
    is_misere: bool,
    heap_slot: usize,
    /// The slot of the number in which a position remembers the latest move.
    memory_slot: usize,
    /// The most that may be taken from a position, apart from the size of its heap.
    limit: Expr,
    /// What a move leaves in the memory. The amount taken is in the slot after the position's numbers.
    remembered: Expr,
    /// Those of the latest parameters.
    terms: Option<Terms>,
}

/// The terms that are known so far, for fixed parameters.
struct Terms {
    /// These two are formulas in the amount taken, which stands in the first slot.
    remembered: Expr,
    next_limit: Expr,
    ascending: Vec<Int>,
    /// The terms before this index set a limit below the latest term. If that is all of them, no more follow.
    too_small: usize,
    bytes: u128,
    memory: Reservation,
}

/// How the player to move fares.
pub(super) enum Play {
    Loses,
    /// In misère play, a player who cannot move has won.
    HasWon,
    WinsByLeaving(Heaps<Point>),
}

impl LastMove {
    /// The result is `None` unless the rule has this form.
    pub(super) fn of(game: &Game) -> Option<Self> {
        let rule = &game.rule;
        let ([clause], &[first, second]) =
            (rule.clauses.as_slice(), rule.moving_slots().as_slice())
        else {
            return None;
        };
        let left = clause.position(rule.arity())?;
        let [(amount, source)] = Vec::from_iter(clause.loops())[..] else {
            return None;
        };
        let (Op::Call(Function::Range), [start, stop, step]) = source.parts() else {
            return None;
        };
        let variables = rule.header.variables();
        let excess =
            |expr: Expr, slot: usize| Linear::of(&(expr - variables[slot].clone())).as_constant();
        let is_heap = |slot: usize| excess(left[slot].clone() + amount.expr(), slot) == Some(0);
        let (heap_slot, memory_slot) = if is_heap(first) {
            (first, second)
        } else {
            (second, first)
        };

        let mut bounds = parts_of_minimum(stop.clone() - 1);
        for guard in clause.guards() {
            let bound = Linear::slack(guard)?.plus(&Linear::of(&amount.expr()), 1)?;
            bounds.extend(parts_of_minimum(bound.to_expr()));
        }
        // No move takes more than the heap in any case.
        bounds.retain(|bound| excess(bound.clone(), heap_slot).is_none_or(|excess| excess < 0));

        let remembered = left[memory_slot].clone();
        let is_of_this_form = is_heap(heap_slot)
            && [start, step]
                .iter()
                .all(|number| number.as_small() == Some(1))
            && !bounds.is_empty()
            && !bounds
                .iter()
                .any(|bound| bound.uses(heap_slot) || bound.uses(amount.slot))
            && !remembered.uses(heap_slot)
            && !remembered.uses(memory_slot);
        is_of_this_form.then(|| Self {
            is_misere: game.is_misere(),
            heap_slot,
            memory_slot,
            limit: Expr::fold(Function::Min, bounds),
            remembered,
            terms: None,
        })
    }

    /// The result is `None` if the method does not apply with this position's parameters.
    pub(super) fn play(&mut self, point: &Point, meter: &mut Meter) -> Result<Option<Play>> {
        match self.best_play(point, meter) {
            // Only the plain search reports a rule's errors.
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            play => play,
        }
    }

    fn best_play(&mut self, point: &Point, meter: &mut Meter) -> Result<Option<Play>> {
        let heap = &point[self.heap_slot];
        let limit = value_at(&self.limit, point, meter)?;
        // Whoever takes the last one loses in misère play, so the game is played on the others.
        let contested = heap - &Int::from(self.is_misere);
        let is_stuck = heap.is_zero() || !limit.is_positive();
        let end = if self.is_misere && is_stuck {
            Play::HasWon
        } else {
            Play::Loses
        };
        let Some(terms) = self.terms_for(point, meter)? else {
            return Ok(None);
        };
        if is_stuck || contested.is_zero() {
            return Ok(Some(end));
        }
        let amount = terms.least_winning_amount(&contested, meter)?;
        if amount > limit {
            return Ok(Some(Play::Loses));
        }
        let remembered = value_at(&terms.remembered, std::slice::from_ref(&amount), meter)?;
        let mut left = point.clone();
        left[self.heap_slot] = heap - &amount;
        left[self.memory_slot] = remembered;
        Ok(Some(Play::WinsByLeaving(Heaps::one(left))))
    }

    fn terms_for(&mut self, point: &Point, meter: &mut Meter) -> Result<Option<&mut Terms>> {
        meter.tick(SHAPE_COST)?;
        let mut values: Vec<Expr> = point.iter().cloned().map(Expr::int).collect();
        values.push(Expr::n());
        let Some(remembered) = self.remembered.at_values(&values) else {
            return Ok(None);
        };
        values[self.memory_slot] = remembered.clone();
        let Some(next_limit) = self.limit.at_values(&values) else {
            return Ok(None);
        };
        let is_known =
            |terms: &Terms| terms.remembered == remembered && terms.next_limit == next_limit;
        if !self.terms.as_ref().is_some_and(is_known) {
            self.terms = None;
            // Every move must exist, and must leave a move unless it empties the heap.
            let applies = never_falls(&remembered)
                && never_falls(&next_limit)
                && !value_at(&remembered, &[Int::ONE], meter)?.is_negative()
                && value_at(&next_limit, &[Int::ONE], meter)?.is_positive();
            self.terms = applies.then(|| Terms {
                remembered,
                next_limit,
                ascending: vec![Int::ONE],
                too_small: 0,
                bytes: 0,
                memory: meter.budget().reservation(),
            });
        }
        Ok(self.terms.as_mut())
    }
}

impl Terms {
    /// The heap is positive.
    fn least_winning_amount(&mut self, heap: &Int, meter: &mut Meter) -> Result<Int> {
        self.extend_to(heap, meter)?;
        let mut rest = heap.clone();
        loop {
            meter.tick(10 * TERM_COST + rest.bits() / 8)?;
            let term = &self.ascending[self.ascending.partition_point(|term| *term <= rest) - 1];
            (_, rest) = rest.div_mod(term);
            if rest.is_zero() {
                return Ok(term.clone());
            }
        }
    }

    fn extend_to(&mut self, heap: &Int, meter: &mut Meter) -> Result<()> {
        let mut evaluator = Evaluator::without_sieve(meter);
        while let Some(step) = self.ascending.get(self.too_small).cloned() {
            evaluator.place(std::slice::from_ref(&step));
            let limit = evaluator.number(&self.next_limit)?;
            while let Some(latest) = self.ascending.last().filter(|latest| **latest <= limit) {
                if latest >= heap {
                    return Ok(());
                }
                let next = latest + &step;
                let length = Int::bytes_for(next.bits());
                evaluator.calc.tick(TERM_COST + length / 4)?;
                // A growing list may hold twice what it uses.
                let bytes = self.bytes + u128::from(length) + 2 * size_of::<Int>() as u128;
                self.memory
                    .cover(bytes, "the heaps that must be taken whole")?;
                self.bytes = bytes;
                self.ascending.push(next);
            }
            self.too_small += 1;
        }
        Ok(())
    }
}

fn value_at(formula: &Expr, numbers: &[Int], meter: &mut Meter) -> Result<Int> {
    let mut evaluator = Evaluator::without_sieve(meter);
    evaluator.place(numbers);
    evaluator.number(formula)
}

/// Some expressions of which this one is the least.
fn parts_of_minimum(expr: Expr) -> Vec<Expr> {
    let sum = Linear::of(&expr);
    if let [(term, 1)] = sum.terms.as_slice()
        && let (Op::Call(Function::Min), [list]) = term.parts()
        && let (Op::List, parts @ [_, ..]) = list.parts()
    {
        let parts = parts.iter().map(|part| part.clone().plus(sum.constant));
        return parts.flat_map(parts_of_minimum).collect();
    }
    vec![expr]
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::game::PlainSearch;
    use crate::tuples::{Solver, Tuple};
    use crate::work::Budget;

    const TIMES_K: &str = "n, most, k -> (n - x, k * x) for x in range(1, min(n, most) + 1)";

    fn play(game: &Game, numbers: &[u64]) -> Option<Play> {
        let point: Point = numbers.iter().copied().map(Int::from).collect();
        let mut meter = Meter::new(&Budget::default());
        LastMove::of(game)?.play(&point, &mut meter).unwrap()
    }

    #[test]
    fn outcomes_and_moves_are_those_of_the_plain_search() {
        let mut rng = Rng::with_seed(1);
        let loops = [
            "range(1, min(n, most) + 1)",
            "range(1, 2 * most + 1)",
            "range(1, n + 1) if x <= most + k",
            "range(1, min(most + 1, 7)) if x <= n",
        ];
        let memories = [
            "x",
            "k * x",
            "x + k",
            "3 * x // 2",
            "min(3 * x, 4 + k)",
            "max(x, k)",
            "k",
            "2 * x - 1",
        ];
        for (source, memory) in loops
            .iter()
            .flat_map(|source| memories.map(|memory| (source, memory)))
        {
            let rule = format!("n, most, k -> (n - x, {memory}) for x in {source}");
            let game = Game::from_rule(&rule).unwrap();
            for game in [game.clone(), game.misere()] {
                let mut plain = PlainSearch::new(&game);
                for _ in 0..20 {
                    let numbers = [rng.u64(0..45), rng.u64(0..9), rng.u64(1..4)];
                    let play =
                        play(&game, &numbers).unwrap_or_else(|| panic!("{rule} is declined"));
                    let loses = matches!(play, Play::Loses);
                    assert_eq!(loses, plain.grundy(&numbers) == 0, "{rule} at {numbers:?}");
                    if let Play::WinsByLeaving(left) = play {
                        let left = left.groups()[0].size.iter().filter_map(Int::to_u64);
                        assert_eq!(
                            plain.grundy(&Vec::from_iter(left)),
                            0,
                            "{rule} at {numbers:?}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn rules_of_another_form_are_declined() {
        for clause in [
            "(n - x, 2 * x) for x in range(2, most + 1)",
            "(n - x, 2 * x) for x in range(1, most + 1, 2)",
            "(n - x, 2 * x) for x in range(1, min(n - 1, most) + 1)",
            "(n - x, 2 * x) for x in range(1, most + 1) if x != 10 ** 9",
            "(n - x, 2 * x) for x in range(1, most + 1) if most < 10 ** 9",
            "(n - x, 2 * x % 10 ** 9) for x in range(1, most + 1)",
            "(n - x, x - 2) for x in range(1, most + 5)",
            "(n - x, x // 2) for x in range(1, most + 1)",
            "(n - x, most + x) for x in range(1, most + 1)",
            "(n - 2 * x, x) for x in range(1, most + 1)",
            "(n - x, x) for x in range(1, most + 1); n - 10 ** 9",
        ] {
            let game = Game::from_rule(&format!("n, most -> {clause}")).unwrap();
            assert!(play(&game, &[20, 5]).is_none(), "{clause}");
        }
    }

    #[test]
    fn a_huge_heap_gets_its_winning_move() {
        let game = Game::from_rule(TIMES_K).unwrap();
        let budget = Budget::default();
        let at = |numbers: [u64; 3]| game.position(&[Tuple::new(numbers)], &budget).unwrap();
        let mut solver = Solver::new(&game, &budget);
        let heap = (1 << 60) + (1 << 40);
        assert!(
            !solver
                .solve(&at([heap, (1 << 40) - 1, 1]))
                .unwrap()
                .first_player_wins
        );
        let won = at([heap, 1 << 40, 1]);
        let moves = solver.winning_moves(&won, Some(1)).unwrap().moves;
        assert_eq!(won.after(&moves[0]), Some(at([1 << 60, 1 << 40, 1])));
    }
}
