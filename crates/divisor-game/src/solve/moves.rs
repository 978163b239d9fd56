//! Lists of moves, which for a huge heap may have to stay incomplete.
//!
//! A list is whole only if every move was looked at, or a theorem shows that no other can belong.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::nim;
use super::position::Position;
use super::solver::Solver;
use crate::arith::Int;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Basis, Move, Quantity};
use crate::rule::{Clause, Evaluator, Group, Heaps, unrolled};
use crate::work::{Meter, Reservation, Work, allowance};

/// Up to this size, listing a heap's moves is quicker than asking whether the game is Nim.
const SMALL_HEAP: Int = Int::Small(10_000);

/// The same holds for up to this many sizes of small heaps.
const FEW_SIZES: usize = 100;

/// The memory of a move between small heaps, in the set that sorts it and in the list that is returned.
const MOVE_BYTES: u128 = 300;

/// Some or all of a position's moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moves {
    /// By heap, and then those that leave most first.
    pub moves: Vec<Move>,
    /// The weakest basis of any value that was used.
    pub basis: Basis,
    /// Why there may be more.
    pub incomplete: Option<Incomplete>,
}

/// Why a list of moves is not whole.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Incomplete {
    /// There are more than were asked for.
    Cut,
    /// Not every move could be looked at, for this reason.
    Unfinished(String),
}

/// Which moves are wanted.
#[derive(Clone, PartialEq)]
pub(super) enum Goal {
    Legal,
    /// Those that leave a lost position.
    Win,
    /// The same, in a sum in normal play that has this Grundy value.
    Cancel(Int),
}

/// When a listing may stop short.
#[derive(Clone, Copy)]
pub(super) struct Enough {
    pub(super) most: usize,
    /// Whether a round that has found any move is the last.
    pub(super) any_will_do: bool,
}

impl Enough {
    pub(super) fn up_to(most: Option<usize>) -> Self {
        Self {
            most: most.unwrap_or(usize::MAX),
            any_will_do: false,
        }
    }
}

/// Moves sort by heap, and then those that leave most come first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Found {
    heap: Int,
    left: Reverse<Heaps>,
}

struct Listing<'l> {
    heaps: &'l Heaps,
    goal: Goal,
    enough: Enough,
    found: BTreeSet<Found>,
    memory: Reservation,
    basis: Basis,
    /// Why some move could not be looked at.
    obstacle: Option<Error>,
}

impl Listing<'_> {
    /// One more than was asked for shows that the list is cut.
    fn is_full(&self) -> bool {
        self.found.len() > self.enough.most
    }

    fn add(&mut self, heap: &Int, left: Heaps) -> Result<()> {
        let bytes_each = MOVE_BYTES + u128::from(heap.bits() / 2);
        self.memory.cover(
            (self.found.len() as u128 + 1) * bytes_each,
            "the list of moves",
        )?;
        self.found.insert(Found {
            heap: heap.clone(),
            left: Reverse(left),
        });
        Ok(())
    }

    fn finish(self) -> Moves {
        let incomplete = match &self.obstacle {
            _ if self.is_full() => Some(Incomplete::Cut),
            Some(error) if error.is_out_of_work() => Some(Incomplete::Unfinished(
                "listing every move takes too long".into(),
            )),
            Some(error) => Some(Incomplete::Unfinished(error.message().into())),
            None => None,
        };
        let found = self.found.iter().take(self.enough.most);
        let moves = found
            .map(|found| Move::new(&found.heap, &found.left.0))
            .collect();
        Moves {
            moves,
            basis: self.basis,
            incomplete,
        }
    }
}

/// One clause on one heap, whose moves have not all been looked at.
struct Source<'s> {
    heap: &'s Int,
    clause: &'s Clause,
}

impl Solver {
    /// Up to `most` legal moves. With `None`, the work goes on until the list is whole or the budget ends it;
    /// otherwise it stops after about two seconds.
    ///
    /// # Errors
    /// If the rule fails. A limit gives an incomplete list instead.
    pub fn legal_moves(&mut self, position: &Position, most: Option<usize>) -> Result<Moves> {
        self.list(&position.sizes(), Goal::Legal, Enough::up_to(most))
    }

    /// As [`Self::legal_moves`], for those that leave the opponent a lost position. For a heap too large to list, a
    /// proved law's witnesses still give one.
    ///
    /// # Errors
    /// As [`Self::solve`].
    pub fn winning_moves(&mut self, position: &Position, most: Option<usize>) -> Result<Moves> {
        self.winning(position, Enough::up_to(most))
    }

    /// `None` if the move is legal, and otherwise why not, as in "4 does not divide 6".
    ///
    /// # Errors
    /// If the rule fails, or the budget runs out on a rule whose moves must all be listed to tell.
    pub fn objection(&mut self, position: &Position, made: &Move) -> Result<Option<String>> {
        if position.heaps().iter().all(|(size, _)| *size != made.heap) {
            return Ok(Some(format!("there is no heap of {:#}", made.heap)));
        }
        let mut evaluator = Evaluator::without_sieve(&mut self.meter);
        let reasons =
            self.game
                .rule
                .objections(&made.heap.to_int(), &made.left(), &mut evaluator)?;
        Ok(reasons.map(|reasons| {
            if reasons.is_empty() {
                format!("the rule has no such move from {:#}", made.heap)
            } else {
                reasons.join(", and ")
            }
        }))
    }

    pub(super) fn winning(&mut self, position: &Position, enough: Enough) -> Result<Moves> {
        let answer = self.solve(position)?;
        if !answer.first_player_wins {
            return Ok(Moves {
                moves: Vec::new(),
                basis: answer.basis,
                incomplete: None,
            });
        }
        let heaps = position.sizes();
        let adds_up = position.single().is_none() && !self.game.is_misere();
        let goal = if adds_up {
            Goal::Cancel(self.nim_sum(&heaps, Work::UNLIMITED)?.value)
        } else {
            Goal::Win
        };
        let mut listed = self.list(&heaps, goal, enough)?;
        listed.basis = listed.basis.max(answer.basis);

        // A won position has a winning move, unless it has no move at all.
        if listed.moves.is_empty() && listed.incomplete.is_none() && self.has_move(&heaps)? {
            if listed.basis != Basis::Conjectured {
                return Err(Error::internal("a won position has no winning move"));
            }
            let cause = "the conjectured law calls the position won, but has no move to a lost one";
            listed.incomplete = Some(Incomplete::Unfinished(cause.into()));
        }
        Ok(listed)
    }

    fn has_move(&mut self, heaps: &Heaps) -> Result<bool> {
        let mut evaluator = Evaluator::without_sieve(&mut self.meter);
        for heap in heaps.sizes() {
            if self.game.rule.has_move(heap, &mut evaluator)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn list(&mut self, heaps: &Heaps, goal: Goal, enough: Enough) -> Result<Moves> {
        let mut listing = Listing {
            heaps,
            goal,
            enough,
            found: BTreeSet::new(),
            memory: self.meter.budget().reservation(),
            basis: Basis::Computed,
            obstacle: None,
        };
        match self.fill(&mut listing) {
            Ok(()) => {}
            Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Cancelled) => {
                listing.obstacle = Some(error)
            }
            Err(error) => return Err(error),
        }
        Ok(listing.finish())
    }

    fn fill(&mut self, listing: &mut Listing) -> Result<()> {
        let heaps = listing.heaps;
        let has_large_heap = heaps.largest().is_some_and(|largest| *largest > SMALL_HEAP);
        let has_many_moves = has_large_heap || heaps.groups().len() > FEW_SIZES;
        if has_many_moves
            && listing.goal != Goal::Legal
            && !self.game.is_divisor_game()
            && self.is_nim()?
        {
            return self.list_nim_moves(listing);
        }
        if has_large_heap {
            self.try_likely_moves(listing)?;
        }
        // Judging a move uses the solver's meter, so walking through the moves needs another.
        let mut meter = Meter::new(self.meter.budget());
        let listed = self.list_in_rounds(listing, &mut meter);
        self.listing_work += meter.spent();
        listed
    }

    /// In Nim every smaller size is a move, so these need no confirming, and no other can win.
    fn list_nim_moves(&mut self, listing: &mut Listing) -> Result<()> {
        let heaps = listing.heaps;
        let nim_sum = heaps.nim_sum(Int::clone);
        // Of three sizes, two are above 1. No move removes both, so even misère play goes by the xor.
        let goes_by_xor = heaps.groups().len() >= 3;
        for heap in heaps.sizes() {
            if goes_by_xor {
                self.meter.tick(150 + heap.bits() / 8)?;
                let size = heap ^ &nim_sum;
                if size < *heap {
                    listing.add(heap, Heaps::one(size))?;
                }
            } else {
                for size in nim::winning_sizes(heap, &nim_sum) {
                    self.consider(listing, heap, Heaps::one(size))?;
                }
            }
            if listing.is_full() {
                break;
            }
        }
        Ok(())
    }

    /// Every source gets the same allowance, which grows from round to round.
    fn list_in_rounds(&mut self, listing: &mut Listing, meter: &mut Meter) -> Result<()> {
        let rule = self.game.rule.clone();
        let clauses: Vec<Clause> = rule.trimmed_clauses().iter().flat_map(unrolled).collect();
        let mut open = Vec::new();
        for heap in listing.heaps.sizes() {
            open.extend(clauses.iter().map(|clause| Source { heap, clause }));
        }
        let in_all = if listing.enough.most == usize::MAX {
            Work::UNLIMITED
        } else {
            allowance::EXTRA
        };
        let mut each = allowance::FIRST_LISTING_ROUND;
        while !open.is_empty() {
            let mut unfinished = Vec::new();
            for source in open {
                meter.report("listing moves", listing.found.len() as u64, None);
                let allowed = each.min(in_all - meter.spent());
                match meter.within(allowed, |meter| self.list_source(listing, &source, meter)) {
                    Ok(()) if listing.is_full() => return Ok(()),
                    Ok(()) => {}
                    Err(error) if error.is_out_of_work() => unfinished.push(source),
                    Err(error) if error.is_limit() => listing.obstacle = Some(error),
                    Err(error) => return Err(error),
                }
            }
            let is_satisfied = listing.enough.any_will_do && !listing.found.is_empty();
            if !unfinished.is_empty() && (is_satisfied || each >= in_all / 4) {
                listing.obstacle = Some(Error::out_of_work());
                break;
            }
            open = unfinished;
            each = each * 8;
        }
        Ok(())
    }

    fn list_source(
        &mut self,
        listing: &mut Listing,
        source: &Source,
        meter: &mut Meter,
    ) -> Result<()> {
        let rule = self.game.rule.clone();
        let mut evaluator = Evaluator::without_sieve(meter);
        rule.clause_moves(
            source.clause,
            source.heap,
            &mut evaluator,
            &mut |evaluator, left| {
                let before = self.meter.spent();
                self.consider(listing, source.heap, left)?;
                let judging = self.meter.spent() - before;
                // The move is copied and sorted into the list, which takes longer for long numbers.
                evaluator
                    .calc
                    .tick(150 + source.heap.bits() / 8 + judging.in_units())?;
                Ok(!listing.is_full())
            },
        )?;
        Ok(())
    }

    /// Tries the moves that need no list of moves. One that cannot be confirmed in time is passed over, so
    /// they never make a list whole.
    fn try_likely_moves(&mut self, listing: &mut Listing) -> Result<()> {
        let heaps = listing.heaps;
        let nim_sum = heaps.nim_sum(Int::clone);
        for heap in heaps.sizes() {
            let target = self.target(listing, heap)?.unwrap_or(Int::ZERO);
            let mut likely = self.witnessed_moves(heap, &target)?;
            likely.extend(self.common_moves(heap, &nim_sum)?);
            if listing.goal == Goal::Legal {
                // The start of a list that is cut reads best with no gaps.
                likely.truncate(1);
            }
            for left in likely {
                self.consider(listing, heap, left)?;
            }
            if listing.is_full() {
                break;
            }
        }
        Ok(())
    }

    /// What the witnesses of proved laws leave of `heap`, when they are aimed at the value `target`.
    fn witnessed_moves(&mut self, heap: &Int, target: &Int) -> Result<Vec<Heaps>> {
        let allowed = allowance::LIKELY_MOVE + Work::units(64 * heap.bits());
        let mut moves = Vec::new();
        for witness in self.values.witnesses() {
            let applied = self.meter.within(allowed, |meter| {
                witness.apply(
                    &self.game.rule,
                    heap,
                    target,
                    &mut Evaluator::without_sieve(meter),
                )
            });
            match applied {
                Ok(left) => moves.extend(left),
                // A witness need not be defined at the heaps that other witnesses serve.
                Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(moves)
    }

    /// Those that are legal of the moves that most games have: taking 1, and the winning moves of Nim.
    fn common_moves(&mut self, heap: &Int, nim_sum: &Int) -> Result<Vec<Heaps>> {
        let allowed = allowance::FIRST_LISTING_ROUND + Work::units(heap.bits());
        let mut moves = Vec::new();
        for size in std::iter::once(heap - &Int::ONE).chain(nim::winning_sizes(heap, nim_sum)) {
            let left = Heaps::one(size);
            let judged = self.meter.attempt(allowed, |meter| {
                self.game
                    .rule
                    .objections(heap, &left, &mut Evaluator::without_sieve(meter))
            })?;
            if judged.is_some_and(|objections| objections.is_none()) {
                moves.push(left);
            }
        }
        Ok(moves)
    }

    /// In a sum, the value that a winning move leaves of this heap.
    fn target(&mut self, listing: &Listing, heap: &Int) -> Result<Option<Int>> {
        let Goal::Cancel(total) = &listing.goal else {
            return Ok(None);
        };
        let own = self
            .values
            .of(heap, Quantity::Grundy, Work::UNLIMITED, &mut self.meter)?;
        Ok(Some(total ^ &own.value))
    }

    /// Adds a legal move to the list if it meets the goal.
    fn consider(&mut self, listing: &mut Listing, heap: &Int, left: Heaps) -> Result<()> {
        let is_wanted = listing.goal == Goal::Legal
            || match self.wins(listing, heap, &left) {
                Ok(wins) => wins,
                Err(error) if error.is_limit() => {
                    listing.obstacle = Some(error);
                    false
                }
                Err(error) => return Err(error),
            };
        if is_wanted {
            listing.add(heap, left)?;
        }
        Ok(())
    }

    fn wins(&mut self, listing: &mut Listing, heap: &Int, left: &Heaps) -> Result<bool> {
        let left = if self.game.is_misere() {
            left.clone()
        } else {
            // Equal heaps cancel in pairs, even where their value is out of reach.
            left.unpaired()
                .map(|size| Group {
                    size: size.clone(),
                    copies: Int::ONE,
                })
                .collect()
        };
        if let Some(target) = self.target(listing, heap)? {
            let reached = self.nim_sum(&left, allowance::EXTRA)?;
            listing.basis = listing.basis.max(reached.basis);
            return Ok(reached.value == target);
        }
        let reply = self.outcome(&listing.heaps.replacing(heap, &left), allowance::EXTRA)?;
        listing.basis = listing.basis.max(reply.basis);
        Ok(!reply.first_player_wins)
    }
}
