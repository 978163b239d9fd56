//! Lists of moves, which for a huge heap may have to stay incomplete.

use std::collections::BTreeSet;

use super::{Position, Solver, misere, plain_evaluator};
use crate::arith::Int;
use crate::error::{Error, ErrorKind, Result, optional};
use crate::game::{Basis, Move, Quantity};
use crate::rule::{Heaps, unrolled};
use crate::work::{Meter, Work, allowance};

/// Up to this size, listing a heap's moves is quicker than asking whether the game is Nim.
const SMALL_HEAP: Int = Int::Small(10_000);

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
#[derive(Clone)]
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
    pub(super) any: bool,
}

struct Listing<'l> {
    heaps: &'l Heaps,
    goal: Goal,
    found: BTreeSet<(Int, std::cmp::Reverse<Heaps>)>,
    basis: Basis,
    /// Why some move could not be looked at.
    obstacle: Option<Error>,
}

impl Solver {
    /// Up to `most` legal moves. With `None`, the work goes on until the list is whole or the budget ends it;
    /// otherwise it stops after about two seconds.
    ///
    /// # Errors
    /// If the rule fails. A limit gives an incomplete list instead.
    pub fn legal_moves(&mut self, position: &Position, most: Option<usize>) -> Result<Moves> {
        self.list(
            &position.sizes(),
            Goal::Legal,
            Enough {
                most: most.unwrap_or(usize::MAX),
                any: false,
            },
        )
    }

    /// As [`Self::legal_moves`], for those that leave the opponent a lost position. For a heap too large to list, a
    /// proved law's witnesses still give one.
    ///
    /// # Errors
    /// As [`Self::solve`].
    pub fn winning_moves(&mut self, position: &Position, most: Option<usize>) -> Result<Moves> {
        self.winning(
            position,
            Enough {
                most: most.unwrap_or(usize::MAX),
                any: false,
            },
        )
    }

    /// `None` if the move is legal, and otherwise why not, as in "4 does not divide 6".
    ///
    /// # Errors
    /// If the rule fails, or the budget runs out on a rule whose moves must all be listed to tell.
    pub fn objection(&mut self, position: &Position, made: &Move) -> Result<Option<String>> {
        if position.heaps().iter().all(|(size, _)| *size != made.heap) {
            return Ok(Some(format!("there is no heap of {:#}", made.heap)));
        }
        let reasons = self.game.rule.objections(
            &made.heap.to_int(),
            &made.left(),
            &mut plain_evaluator(&mut self.meter),
        )?;
        let none_given = || format!("the rule has no such move from {:#}", made.heap);
        Ok(reasons.map(|reasons| {
            if reasons.is_empty() {
                none_given()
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
            Goal::Cancel(self.nim_sum(&heaps, Work::UNLIMITED)?.0)
        } else {
            Goal::Win
        };
        let moves = self.list(&heaps, goal, enough)?;
        Ok(Moves {
            basis: moves.basis.max(answer.basis),
            ..moves
        })
    }

    pub(super) fn list(&mut self, heaps: &Heaps, goal: Goal, enough: Enough) -> Result<Moves> {
        let mut listing = Listing {
            heaps,
            goal,
            found: BTreeSet::new(),
            basis: Basis::Computed,
            obstacle: None,
        };
        let obstacle = match self.fill(&mut listing, enough) {
            Err(error) if error.kind() == ErrorKind::Input => return Err(error),
            Err(error) => Some(error),
            Ok(()) => listing.obstacle,
        };
        let incomplete = match obstacle {
            _ if listing.found.len() > enough.most => Some(Incomplete::Cut),
            Some(error) if error.is_out_of_work() => Some(Incomplete::Unfinished(
                "listing every move takes too long".into(),
            )),
            other => other.map(|error| Incomplete::Unfinished(error.message().into())),
        };
        let moves = listing
            .found
            .iter()
            .take(enough.most)
            .map(|(heap, leaves)| Move::new(heap, &leaves.0))
            .collect();
        Ok(Moves {
            moves,
            basis: listing.basis,
            incomplete,
        })
    }

    fn fill(&mut self, listing: &mut Listing, enough: Enough) -> Result<()> {
        let heaps = listing.heaps;
        if heaps.largest().is_some_and(|largest| *largest > SMALL_HEAP) {
            self.try_likely_moves(listing, enough)?;
            // In Nim, the likely moves include all that win.
            if !matches!(listing.goal, Goal::Legal)
                && !self.game.is_divisor_game()
                && self.is_nim()?
            {
                return Ok(());
            }
        }
        let rule = self.game.rule.clone();
        let clauses: Vec<_> = rule.clauses.iter().flat_map(unrolled).collect();
        let mut open: Vec<_> = heaps
            .sizes()
            .flat_map(|heap| clauses.iter().map(move |clause| (heap, clause)))
            .collect();
        let (mut meter, mut share) = (
            Meter::new(self.meter.budget()),
            allowance::FIRST_LISTING_ROUND,
        );
        let allowed = if enough.most == usize::MAX {
            Work::UNLIMITED
        } else {
            allowance::EXTRA
        };
        while !open.is_empty() {
            let mut unfinished = Vec::new();
            for (heap, clause) in open {
                meter.report("listing moves", listing.found.len() as u64, None);
                let listed = meter.within(share.min(allowed - meter.spent()), |meter| {
                    rule.clause_moves(
                        clause,
                        heap,
                        &mut plain_evaluator(meter),
                        &mut |evaluator, leaves| {
                            let before = self.meter.spent();
                            self.consider(listing, heap, leaves)?;
                            evaluator.calc.tick(
                                150 + heap.bits() / 8 + (self.meter.spent() - before).in_units(),
                            )?;
                            Ok(listing.found.len() <= enough.most)
                        },
                    )
                });
                match listed {
                    Ok(true) => {}
                    Ok(false) => return Ok(()),
                    Err(error) if error.is_out_of_work() => unfinished.push((heap, clause)),
                    Err(error) if error.kind() == ErrorKind::Limit => {
                        listing.obstacle = Some(error)
                    }
                    Err(error) => return Err(error),
                }
            }
            let satisfied = enough.any && !listing.found.is_empty();
            if !unfinished.is_empty() && (satisfied || share >= allowed / 4) {
                return Err(Error::out_of_work());
            }
            (open, share) = (unfinished, share * 8);
        }
        Ok(())
    }

    /// The witnesses of proofs, and the moves that most games have: these need no list of moves.
    fn try_likely_moves(&mut self, listing: &mut Listing, enough: Enough) -> Result<()> {
        let (rule, witnesses, nim_sum) = (
            self.game.rule.clone(),
            self.values.witnesses(),
            misere::nim_sum(listing.heaps),
        );
        for heap in listing.heaps.sizes() {
            let target = self.target(listing, heap)?.unwrap_or(Int::ZERO);
            let mut likely = Vec::new();
            for witness in &witnesses {
                let apply = |meter: &mut Meter| {
                    witness.apply(&rule, heap, &target, &mut plain_evaluator(meter))
                };
                likely.extend(
                    optional(self.meter.within(
                        allowance::LIKELY_MOVE + Work::units(64 * heap.bits()),
                        apply,
                    ))?
                    .flatten(),
                );
            }
            for size in [heap - &Int::ONE, heap ^ &nim_sum, Int::ONE, Int::ZERO] {
                let leaves: Heaps = Heaps::one(size);
                let judge =
                    |meter: &mut Meter| rule.objections(heap, &leaves, &mut plain_evaluator(meter));
                likely.extend(
                    (optional(self.meter.within(
                        allowance::FIRST_LISTING_ROUND + Work::units(heap.bits()),
                        judge,
                    ))? == Some(None))
                    .then_some(leaves),
                );
            }
            // The start of a list that is cut reads best with no gaps, so legal moves are only guessed one a heap.
            for leaves in likely
                .into_iter()
                .take(if matches!(listing.goal, Goal::Legal) {
                    1
                } else {
                    usize::MAX
                })
            {
                self.consider(listing, heap, leaves)?;
            }
            if listing.found.len() > enough.most {
                break;
            }
        }
        Ok(())
    }

    /// In a sum, the value that a winning move leaves of this heap.
    fn target(&mut self, listing: &Listing, heap: &Int) -> Result<Option<Int>> {
        let Goal::Cancel(total) = &listing.goal else {
            return Ok(None);
        };
        Ok(Some(
            total
                ^ &self
                    .values
                    .of(heap, Quantity::Grundy, Work::UNLIMITED, &mut self.meter)?
                    .0,
        ))
    }

    fn consider(&mut self, listing: &mut Listing, heap: &Int, mut leaves: Heaps) -> Result<()> {
        let made = (heap.clone(), std::cmp::Reverse(leaves.clone()));
        if !self.game.is_misere() {
            // Equal heaps cancel in pairs, even where their value is out of reach.
            leaves = leaves
                .unpaired()
                .map(|size| crate::rule::Group {
                    size: size.clone(),
                    copies: Int::ONE,
                })
                .collect();
        }
        let judged = match self.target(listing, heap)? {
            _ if matches!(listing.goal, Goal::Legal) => Ok((true, Basis::Computed)),
            Some(target) => self
                .nim_sum(&leaves, allowance::EXTRA)
                .map(|(value, basis)| (value == target, basis)),
            None => {
                let answer =
                    self.outcome(&listing.heaps.replacing(heap, &leaves), allowance::EXTRA);
                answer.map(|answer| (!answer.first_player_wins, answer.basis))
            }
        };
        match judged {
            Ok((wanted, basis)) => {
                listing.basis = listing.basis.max(basis);
                listing.found.extend(wanted.then_some(made));
            }
            Err(error) if error.kind() == ErrorKind::Limit => listing.obstacle = Some(error),
            Err(error) => return Err(error),
        }
        let bytes = listing.found.len() as u128 * (300 + u128::from(heap.bits() / 2));
        self.meter
            .budget()
            .require_memory(bytes, "the list of moves")
    }
}
