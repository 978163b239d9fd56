//! Lists of moves, which for a huge heap may have to stay incomplete.
//!
//! A list is whole only if every move was looked at, or a theorem shows that no other can belong.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::sums::Sums;
use super::valuer::{Candidate, Valuer};
use crate::arith::{Int, Number};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Basis, Move, Outward, Position, Quantity};
use crate::rule::{Clause, Evaluator, Group, Heap, Heaps, unrolled};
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
pub struct Moves<H = Number> {
    /// By heap, and then those that leave most first.
    pub moves: Vec<Move<H>>,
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
struct Found<H> {
    heap: H,
    left: Reverse<Heaps<H>>,
}

struct Listing<'l, H> {
    heaps: &'l Heaps<H>,
    goal: Goal,
    enough: Enough,
    found: BTreeSet<Found<H>>,
    memory: Reservation,
    basis: Basis,
    /// Why some move could not be looked at.
    obstacle: Option<Error>,
}

impl<H: Heap> Listing<'_, H> {
    /// One more than was asked for shows that the list is cut.
    fn is_full(&self) -> bool {
        self.found.len() > self.enough.most
    }

    fn add(&mut self, heap: &H, left: Heaps<H>) -> Result<()> {
        let bytes_each =
            MOVE_BYTES * heap.numbers().len() as u128 + u128::from(heap.total_bits() / 2);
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

    fn finish<W: Outward>(self) -> Moves<W> {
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
struct Source<'s, H> {
    heap: &'s H,
    clause: &'s Clause,
}

impl<V: Valuer> Sums<V> {
    pub(super) fn winning<W: Outward>(
        &mut self,
        position: &Position<W>,
        enough: Enough,
    ) -> Result<Moves<W>> {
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

    fn has_move(&mut self, heaps: &Heaps<V::Heap>) -> Result<bool> {
        let mut evaluator = Evaluator::without_sieve(&mut self.meter);
        for heap in heaps.sizes() {
            if self.game.rule.has_move(heap, &mut evaluator)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn list<W: Outward>(
        &mut self,
        heaps: &Heaps<V::Heap>,
        goal: Goal,
        enough: Enough,
    ) -> Result<Moves<W>> {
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

    fn fill(&mut self, listing: &mut Listing<V::Heap>) -> Result<()> {
        let heaps = listing.heaps;
        let mut numbers = heaps.sizes().flat_map(Heap::numbers);
        let has_large_heap = numbers.any(|number| *number > SMALL_HEAP);
        let has_many_moves = has_large_heap || heaps.groups().len() > FEW_SIZES;
        let unlisted = self.list_by_theorem(listing)?;
        if unlisted.is_empty() || listing.is_full() {
            return Ok(());
        }
        if has_many_moves
            && listing.goal != Goal::Legal
            && let Some(candidates) = self.values.only_candidates(heaps, &mut self.meter)?
        {
            return self.list_candidates(listing, candidates);
        }
        if has_large_heap {
            self.try_likely_moves(listing, &unlisted)?;
        }
        // Judging a move uses the solver's meter, so walking through the moves needs another.
        let mut meter = Meter::new(self.meter.budget());
        let listed = self.list_in_rounds(listing, &unlisted, &mut meter);
        self.listing_work += meter.spent();
        listed
    }

    /// Adds the winning moves on each heap for which a theorem names them all, and returns the other heaps.
    fn list_by_theorem<'l>(
        &mut self,
        listing: &mut Listing<'l, V::Heap>,
    ) -> Result<Vec<&'l V::Heap>> {
        let heaps = listing.heaps;
        let goes_by_value = match listing.goal {
            Goal::Legal => false,
            Goal::Win => heaps.single().is_some(),
            Goal::Cancel(_) => true,
        };
        let mut unlisted = Vec::new();
        for heap in heaps.sizes() {
            let mut named = None;
            let is_large = heap.numbers().iter().any(|number| *number > SMALL_HEAP);
            if goes_by_value && is_large && !listing.is_full() {
                let target = self.target(listing, heap)?.unwrap_or(Int::ZERO);
                named = self.values.every_move_to(heap, &target, &mut self.meter)?;
            }
            match named {
                Some(moves) => {
                    for left in moves {
                        self.consider(listing, heap, left)?;
                    }
                }
                None => unlisted.push(heap),
            }
        }
        Ok(unlisted)
    }

    fn list_candidates(
        &mut self,
        listing: &mut Listing<V::Heap>,
        candidates: Vec<Candidate<V::Heap>>,
    ) -> Result<()> {
        for Candidate {
            heap,
            left,
            surely_wins,
        } in candidates
        {
            if surely_wins {
                listing.add(&heap, left)?;
            } else {
                self.consider(listing, &heap, left)?;
            }
            if surely_wins && listing.is_full() {
                break;
            }
        }
        Ok(())
    }

    /// Every source gets the same allowance, which grows from round to round.
    fn list_in_rounds(
        &mut self,
        listing: &mut Listing<V::Heap>,
        heaps: &[&V::Heap],
        meter: &mut Meter,
    ) -> Result<()> {
        let rule = self.game.rule.clone();
        let clauses: Vec<Clause> = rule.trimmed_clauses().iter().flat_map(unrolled).collect();
        let mut open = Vec::new();
        for &heap in heaps {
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
        listing: &mut Listing<V::Heap>,
        source: &Source<V::Heap>,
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
                    .tick(150 + source.heap.total_bits() / 8 + judging.in_units())?;
                Ok(!listing.is_full())
            },
        )?;
        Ok(())
    }

    /// Tries the moves that need no list of moves. One that cannot be confirmed in time is passed over, so
    /// they never make a list whole.
    fn try_likely_moves(
        &mut self,
        listing: &mut Listing<V::Heap>,
        heaps: &[&V::Heap],
    ) -> Result<()> {
        let nim_sum = listing.heaps.nim_sum(|heap| heap.numbers()[0].clone());
        for &heap in heaps {
            let target = self.target(listing, heap)?.unwrap_or(Int::ZERO);
            let mut likely = self
                .values
                .likely_moves(heap, &target, &nim_sum, &mut self.meter)?;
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

    /// In a sum, the value that a winning move leaves of this heap.
    fn target(&mut self, listing: &Listing<V::Heap>, heap: &V::Heap) -> Result<Option<Int>> {
        let Goal::Cancel(total) = &listing.goal else {
            return Ok(None);
        };
        let own = self
            .values
            .of(heap, Quantity::Grundy, Work::UNLIMITED, &mut self.meter)?;
        Ok(Some(total ^ &own.value))
    }

    /// Adds a legal move to the list if it meets the goal.
    fn consider(
        &mut self,
        listing: &mut Listing<V::Heap>,
        heap: &V::Heap,
        left: Heaps<V::Heap>,
    ) -> Result<()> {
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

    fn wins(
        &mut self,
        listing: &mut Listing<V::Heap>,
        heap: &V::Heap,
        left: &Heaps<V::Heap>,
    ) -> Result<bool> {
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
