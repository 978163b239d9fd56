//! The step of an induction, decided for all positions at once. A value is the least that no move reaches, so a law
//! holds if no move keeps the value that it gives, some move reaches each smaller value, and play ends.

use super::arithmetic::Bitwise;
use super::moves::Moves;
use super::set::{Set, Track};
use super::translator::{Piece, Translator, Value, has_counts, has_only_constants};
use crate::arith::Int;
use crate::check::certificate::Numeration;
use crate::check::declined::{Checked, Declined, require};
use crate::check::linear::LinearTerm;
use crate::check::obligation::Obligation;
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Expr, Group, Heap, Heaps, Op};
use crate::work::Meter;

/// A law with no larger values is checked for each of them in turn.
const MAX_LISTED_VALUE: usize = 64;

/// The positions of a game that a proof covers, and the moves from them.
pub(super) struct Graph<'g> {
    game: &'g Game,
    translator: Translator<'g>,
    /// The track after those of the position, for a value that a move is to reach.
    target: Track,
    domain: Set,
    moves: Vec<Moves>,
}

/// A formula for the values, with its translation at the position on the first tracks.
pub(super) struct Law {
    formula: Expr,
    value: Value,
    /// It takes every natural value as the target's track varies, and can be compared with the law.
    target: LinearTerm,
    /// The domain, together with the numbers that the target's track may hold.
    scope: Set,
}

impl<'g> Graph<'g> {
    pub(super) fn new(
        game: &'g Game,
        domain: &Expr,
        numeration: Numeration,
        meter: &'g mut Meter,
    ) -> Checked<Self> {
        let mut translator = Translator::new(numeration, game.rule.arity(), meter);
        let target = translator.fresh_visible();
        let domain = translator.truth(domain)?;
        let moves = translator.moves(&game.rule, &domain)?;
        Ok(Self {
            game,
            translator,
            target,
            domain,
            moves,
        })
    }

    /// It declines unless the formula has a value of at least 0 on all the domain.
    pub(super) fn law(&mut self, formula: &Expr, quantity: Quantity) -> Checked<Law> {
        // Only Grundy values in normal play add up.
        let adds_up = quantity == Quantity::Grundy && !self.game.is_misere();
        let splits = self
            .moves
            .iter()
            .any(|moves| moves.parts.len() > 1 || !moves.has_all_parts);
        require(
            quantity != Quantity::Remoteness && (adds_up || !splits),
            Declined::NoMethod,
        )?;
        let formula = if quantity == Quantity::Outcome {
            Expr::node(Op::Not, [formula.clone().negated()])
        } else {
            formula.clone()
        };
        let value = self.translator.under(&self.domain, |translator| {
            let value = translator.number(&formula)?;
            translator.needs_at_least(&value, 0)?;
            let value = translator.restricted(value, &self.domain)?;
            translator.merged(value)
        })?;
        let mut target = self.target.term();
        let mut scope = self.domain.clone();
        if has_counts(&value) {
            // A count can only be compared with another, so the target is then written as that many ones.
            let count = self.translator.any_count(self.target)?;
            scope = scope.and(&count.when, self.translator.meter)?;
            target = count.term;
        }
        Ok(Law {
            formula,
            value,
            target,
            scope,
        })
    }

    /// Declines unless every move stays in the domain.
    pub(super) fn require_closed(&mut self) -> Checked<()> {
        let meter = &mut *self.translator.meter;
        for moves in &self.moves {
            for part in &moves.parts {
                let inside = at_part(&self.domain, part, meter)?;
                let escapes = moves.relation.and_not(&inside, meter)?;
                let obligation = Obligation::MovesStayInTheDomain {
                    clause: moves.clause,
                };
                require(escapes.is_empty(), Declined::NotShown(obligation))?;
            }
        }
        Ok(())
    }

    /// Declines unless at every move, and for each position that it leaves, some number of the measure falls that
    /// was at least 0, and none before it rises. The domain must be closed.
    pub(super) fn require_falling(&mut self, measure: &[Expr]) -> Checked<()> {
        for moves in &self.moves {
            for part in &moves.parts {
                self.translator.under(&moves.relation, |translator| {
                    let mut open = moves.relation.clone();
                    for number in measure {
                        let before = translator.number(number)?;
                        let after = translator.number_at(number, part)?;
                        let rises = translator.compare(Binary::Gt, &after, &before)?;
                        if !rises.and(&open, translator.meter)?.is_empty() {
                            break;
                        }
                        let falls = translator.compare(Binary::Lt, &after, &before)?;
                        let is_natural =
                            translator.compare(Binary::Ge, &before, &translator.plain(0))?;
                        open = open.and_not(
                            &falls.and(&is_natural, translator.meter)?,
                            translator.meter,
                        )?;
                    }
                    let obligation = Obligation::MovesLowerTheMeasure {
                        clause: moves.clause,
                    };
                    require(open.is_empty(), Declined::NotShown(obligation))
                })?;
            }
        }
        Ok(())
    }

    /// Declines unless the law gives each position the least value that it gives to none of its options.
    /// The domain must be closed.
    pub(super) fn require_mex(&mut self, law: &Law, quantity: Quantity) -> Checked<()> {
        let movable = self.movable(law)?;
        for target in law.targets(quantity) {
            let level = self.where_law(law, Binary::Eq, &target)?;
            // The check that needs no quantifier comes first, as it is the quicker way to refute a law.
            let mut arrivals = Vec::new();
            for index in 0..self.moves.len() {
                let arrival = self.arrival(index, law, &target, &level)?;
                let keeps = arrival.and(&level, self.translator.meter)?;
                let clause = self.moves[index].clause;
                require(
                    keeps.is_empty(),
                    Declined::NotShown(Obligation::NoMoveKeepsTheValue { clause }),
                )?;
                arrivals.push(arrival);
            }
            let larger = self.where_law(law, Binary::Gt, &target)?;
            let meter = &mut *self.translator.meter;
            let mut unreached = larger.and(&movable, meter)?;
            for arrival in arrivals {
                if !unreached.is_empty() {
                    let reached = arrival.keeping(|track| track <= self.target, meter)?;
                    unreached = unreached.and_not(&reached, meter)?;
                }
            }
            require(
                unreached.is_empty(),
                Declined::NotShown(Obligation::EverySmallerValueIsReached),
            )?;
        }
        Ok(())
    }

    /// The positions at which a value is a mex. In misère play, those with no move must have the value 1 instead.
    fn movable(&mut self, law: &Law) -> Checked<Set> {
        if !self.game.is_misere() {
            return Ok(self.domain.clone());
        }
        let mut movable = self.translator.always(false);
        for moves in &self.moves {
            let meter = &mut *self.translator.meter;
            movable = moves
                .relation
                .keeping(|track| track < self.target, meter)?
                .or(&movable, meter)?;
        }
        let not_one = self.where_law(law, Binary::Ne, &1.into())?;
        let wrong = not_one.and_not(&movable, self.translator.meter)?;
        require(
            wrong.is_empty(),
            Declined::NotShown(Obligation::StuckHeapIsWon),
        )?;
        Ok(movable)
    }

    /// The positions of the domain whose value compares with the term in this way.
    fn where_law(&mut self, law: &Law, op: Binary, term: &LinearTerm) -> Checked<Set> {
        self.translator.under(&law.scope, |translator| {
            let holds = translator.compare(op, &law.value, &translator.plain(term))?;
            holds.and(&law.scope, translator.meter)
        })
    }

    /// Those of some moves that leave the value `target`, which the positions of `level` have.
    fn arrival(
        &mut self,
        index: usize,
        law: &Law,
        target: &LinearTerm,
        level: &Set,
    ) -> Checked<Set> {
        let Moves {
            parts, relation, ..
        } = &self.moves[index];
        let translator = &mut self.translator;
        let has_the_value = match parts.as_slice() {
            [] => {
                let nothing = translator.plain(self.game.convention().end_value().0);
                translator.compare(Binary::Eq, &nothing, &translator.plain(target))?
            }
            [part] => at_part(level, part, translator.meter)?,
            [first, others @ ..] => translator.under(relation, |translator| {
                // The xor of several counts is not a count.
                require(!has_counts(&law.value), Declined::Untranslatable)?;
                let mut total = translator.number_at(&law.formula, first)?;
                for part in others {
                    let value = translator.number_at(&law.formula, part)?;
                    total = translator.bitwise(Bitwise::Xor, &total, &value)?;
                }
                translator.compare(Binary::Eq, &total, &translator.plain(target))
            })?,
        };
        relation.and(&has_the_value, translator.meter)
    }

    /// The number that is written with this many ones.
    fn repunit(&mut self, length: &Int) -> Checked<Int> {
        let Translator {
            numeration, meter, ..
        } = &mut self.translator;
        let length = length.to_usize().ok_or(Declined::TooLarge)?;
        meter.tick(length as u64)?;
        meter.budget().require_memory(
            length as u128 * size_of::<usize>() as u128,
            "the digits of a move",
        )?;
        numeration.number(&vec![1; length], meter)
    }

    /// What some move leaves of `position`, if the law gives that the value `target`.
    pub(super) fn move_to<H: Heap>(
        &mut self,
        law: &Law,
        position: &H,
        target: &Int,
    ) -> Checked<Option<Heaps<H>>> {
        let term = if has_only_constants(&law.value) {
            target.clone().into()
        } else {
            law.target.clone()
        };
        let level = self.where_law(law, Binary::Eq, &term)?;
        let mut given = position.numbers().to_vec();
        given.push(if has_counts(&law.value) {
            self.repunit(target)?
        } else {
            target.clone()
        });
        for index in 0..self.moves.len() {
            if self.moves[index].has_all_parts
                && let arrival = self.arrival(index, law, &term, &level)?
                && let Some(numbers) = arrival.completion(&given, self.translator.meter)?
            {
                let number = |track: &Track| numbers.get(track.0).cloned().unwrap_or_default();
                let part = |part: &Vec<Track>| {
                    H::from_numbers(&part.iter().map(number).collect::<Vec<_>>())
                };
                let sizes = self.moves[index].parts.iter().map(part);
                let groups = sizes.filter(|size| !size.vanishes()).map(|size| Group {
                    size,
                    copies: Int::ONE,
                });
                return Ok(Some(groups.collect()));
            }
        }
        Ok(None)
    }
}

impl Law {
    /// Terms that between them take every value that matters. A won position may well have moves to other won ones.
    fn targets(&self, quantity: Quantity) -> Vec<LinearTerm> {
        if quantity == Quantity::Outcome {
            return vec![0.into()];
        }
        let small = |piece: &Piece| piece.term.as_constant()?.to_usize();
        let largest = self
            .value
            .iter()
            .try_fold(0, |largest, piece| Some(small(piece)?.max(largest)));
        match largest {
            Some(largest) if largest <= MAX_LISTED_VALUE => {
                (0..=largest).map(LinearTerm::from).collect()
            }
            _ => vec![self.target.clone()],
        }
    }
}

impl Translator<'_> {
    /// The value of a formula at the position on these tracks.
    fn number_at(&mut self, formula: &Expr, part: &[Track]) -> Checked<Value> {
        self.under(&self.always(true), |this| {
            this.visible.extend(part);
            this.slots = part.iter().map(|track| track.term()).collect();
            this.number(formula)
        })
    }
}

/// A condition on the position, said of one that a move leaves.
fn at_part(set: &Set, part: &[Track], meter: &mut Meter) -> Checked<Set> {
    set.renamed(|track| part.get(track.0).copied().unwrap_or(track), meter)
}
