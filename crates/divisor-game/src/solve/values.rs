//! The value of one heap, by whichever way gets there first: a table, a search, or a law.
//!
//! No way's cost is known beforehand, so they take turns with growing shares of work, and each keeps what it found.

use super::search::HeapSearch;
use crate::arith::{Calculator, Int};
use crate::divisor;
use crate::error::{Error, ErrorKind, Result, optional};
use crate::law::{Basis, Inquiry, Law};
use crate::meter::Meter;
use crate::proof::Witness;
use crate::rule::{Binary, Evaluator, Expr, Game, Variable};
use crate::table::{Builder, Claim, Quantity};

/// The table always goes this far first, which also shows what more of it would cost.
const FIRST_HEAPS: usize = 256;

/// The share of the first turn.
const FIRST_EFFORT: u64 = 1 << 21;

/// A table that needs no more work than this is simply extended.
const TRIFLING_WORK: u64 = 20_000_000;

/// A conjecture is not used where a table of this much work, a few seconds, would do.
const QUICK_WORK: u64 = 3_000_000_000;

/// The least and the most work that a search gets before a conjecture is used.
const LAST_HOPE: (u64, u64) = (100_000, 4_000_000);

pub(super) struct Values {
    game: Game,
    pub(super) conjectures: bool,
    /// For Grundy values and, if the game never splits, for outcomes.
    exact: Vec<Exact>,
    /// For Grundy values and for outcomes.
    inquiries: [Inquiry; 2],
    /// The Divisor Game's own laws, in the same order, and the move that reaches the value v.
    own: Option<([Claim; 2], Witness)>,
    /// Halved whenever a search before a conjecture was in vain.
    hope: u64,
}

struct Exact {
    table: Builder,
    search: HeapSearch,
    record: SearchRecord,
}

/// A search that has just worked is likely to work for the next heap, and need not wait for a large share again.
#[derive(Default)]
struct SearchRecord {
    total_work: u64,
    /// The most work that an attempt needed, since the last one that failed.
    needed: u64,
}

impl SearchRecord {
    /// Searches get no more in all than the table has had, since for many heaps the table is the cheaper way.
    fn earned_share(&self, table_work: u64) -> u64 {
        self.needed
            .saturating_mul(4)
            .min(table_work.saturating_sub(self.total_work))
    }

    fn add(&mut self, work: u64, found: bool) {
        self.total_work = self.total_work.saturating_add(work);
        self.needed = if found { work.max(self.needed) } else { 0 };
    }
}

const QUANTITIES: [Quantity; 2] = [Quantity::Grundy, Quantity::Outcome];

fn place(quantity: Quantity) -> usize {
    usize::from(quantity == Quantity::Outcome)
}

impl Values {
    /// A game that splits must be in normal play.
    pub(super) fn new(game: &Game) -> Self {
        let exact = |quantity| Exact {
            table: Builder::new(game, quantity),
            search: HeapSearch::default(),
            record: SearchRecord::default(),
        };
        let own = game.is_divisor_game().then(|| {
            let claim = |(text, quantity)| Claim {
                formula: game.rule.formula(text).expect("the law is a formula"),
                quantity,
                from: 1,
            };
            let power = Expr::int(2).binary(Binary::Pow, Variable::new(1, "v").expr());
            let laws = [
                (divisor::GRUNDY_LAW, Quantity::Grundy),
                (divisor::OUTCOME_LAW, Quantity::Outcome),
            ];
            (
                laws.map(claim),
                Witness {
                    clause: 0,
                    values: vec![power],
                },
            )
        });
        Self {
            game: game.clone(),
            conjectures: false,
            exact: QUANTITIES
                .into_iter()
                .take(if game.splits() { 1 } else { 2 })
                .map(exact)
                .collect(),
            inquiries: QUANTITIES.map(|quantity| Inquiry::new(game, quantity, 1, None)),
            own,
            hope: LAST_HOPE.1,
        }
    }

    /// The law for this quantity, if the search for one has ended with it.
    pub(super) fn law(&self, quantity: Quantity, meter: &mut Meter) -> Result<Option<Law>> {
        self.inquiries[place(quantity)].law(meter)
    }

    /// The witnesses of every law that is proved.
    pub(super) fn witnesses(&self) -> Vec<Witness> {
        let proofs = self
            .inquiries
            .iter()
            .filter_map(|inquiry| inquiry.best()?.1);
        proofs
            .flat_map(|proof| proof.witnesses())
            .chain(self.own.iter().map(|(_, witness)| witness))
            .cloned()
            .collect()
    }

    /// Gives up once the turns have taken `patience`.
    pub(super) fn of(
        &mut self,
        heap: &Int,
        quantity: Quantity,
        patience: u64,
        meter: &mut Meter,
    ) -> Result<(Int, Basis)> {
        let (way, started) = (place(quantity).min(self.exact.len() - 1), meter.spent());
        let (mut effort, mut search_failure) = (FIRST_EFFORT, None);
        loop {
            if let Some(answer) = self.at_once(heap, quantity, meter)? {
                return Ok(answer);
            }
            let (
                Exact {
                    table,
                    search,
                    record,
                },
                inquiry,
            ) = (&mut self.exact[way], &mut self.inquiries[place(quantity)]);
            if let Some(failure) = table
                .failure()
                .filter(|failure| failure.kind() == ErrorKind::Input)
            {
                return Err(failure.clone());
            }
            meter.tick(100)?;
            if meter.spent() - started > patience {
                return Err(Error::out_of_effort());
            }
            let (last, work) = (heap.to_usize().unwrap_or(usize::MAX), table.work());
            if table.store.end() <= FIRST_HEAPS {
                table.extend(last.min(FIRST_HEAPS), meter)?;
                continue;
            }
            let cost = table.foreseen_work(last, meter.budget());
            let quick = cost.is_some_and(|cost| work.saturating_add(cost) <= QUICK_WORK);
            // Many small extensions add up, and a law may spare them all.
            let law_waits = !inquiry.is_finished()
                && work > 5 * TRIFLING_WORK
                && inquiry.next_stage() < table.store.end() / 4;
            if !law_waits
                && cost.is_some_and(|cost| cost <= TRIFLING_WORK || (quick && cost <= work / 2))
            {
                // A little ahead, or rising heaps would each plan a kernel of their own.
                let ahead = last.max(table.store.end() / 8 * 9);
                let ahead = if table.foreseen_work(ahead, meter.budget()).is_some() {
                    ahead
                } else {
                    last
                };
                optional(
                    meter.within(8 * TRIFLING_WORK + work, |meter| table.extend(ahead, meter)),
                )?;
                continue;
            }

            let guess = inquiry
                .best()
                .map(|(claim, _)| claim)
                .filter(|_| self.conjectures && !quick);
            let next_stage = table.foreseen_work(inquiry.next_stage().min(last), meter.budget());
            effort = effort.max(
                next_stage
                    .filter(|_| !inquiry.is_finished())
                    .unwrap_or(0)
                    .min(QUICK_WORK / 8),
            );
            if search_failure.is_none() {
                let share = if guess.is_some() {
                    self.hope
                } else {
                    record.earned_share(work).max(effort / 4)
                };
                let before = meter.spent();
                let found =
                    meter.within(share, |meter| search.value(heap, &self.game, table, meter));
                record.add(meter.spent() - before, found.is_ok());
                match found {
                    Ok(value) => {
                        self.hope = LAST_HOPE.1;
                        return Ok((quantity.narrowed(value).into(), Basis::Computed));
                    }
                    Err(error) if error.is_out_of_effort() => {}
                    Err(error) if error.kind() == ErrorKind::Limit => search_failure = Some(error),
                    Err(error) => return Err(error),
                }
            }
            if let Some(claim) = guess {
                self.hope = (self.hope / 2).max(LAST_HOPE.0);
                return Ok((evaluated(claim, heap, table, meter)?, Basis::Conjectured));
            }
            if !inquiry.is_finished() {
                inquiry.step(table, last, meter)?;
            } else if cost.is_some() {
                optional(meter.within(effort, |meter| table.extend(last, meter)))?;
            } else if let Some(failure) = &search_failure {
                let heap = heap.as_heap();
                let cause = failure.message();
                return Err(Error::limit(format!(
                    "{heap} is out of reach: no law is proved, a table does not fit the memory limit, and {cause}"
                )));
            }
            effort = effort.saturating_mul(2);
        }
    }

    /// From what is already known. Grundy values tell outcomes too.
    fn at_once(
        &self,
        heap: &Int,
        quantity: Quantity,
        meter: &mut Meter,
    ) -> Result<Option<(Int, Basis)>> {
        if let Some((laws, _)) = &self.own {
            return Ok(Some((
                evaluated(&laws[place(quantity)], heap, &self.exact[0].table, meter)?,
                Basis::Proved,
            )));
        }
        let telling = place(quantity) + 1;
        if let Some(value) = self
            .exact
            .iter()
            .take(telling)
            .find_map(|exact| exact.table.known(heap))
        {
            return Ok(Some((quantity.narrowed(value).into(), Basis::Computed)));
        }
        let mut proved = self.inquiries[..telling]
            .iter()
            .rev()
            .filter_map(Inquiry::best)
            .filter(|(_, proof)| proof.is_some());
        let Some((claim, _)) = proved.next() else {
            return Ok(None);
        };
        let value = evaluated(claim, heap, &self.exact[0].table, meter)?;
        Ok(Some((
            if quantity == Quantity::Outcome {
                (!value.is_zero()).into()
            } else {
                value
            },
            Basis::Proved,
        )))
    }
}

fn evaluated(claim: &Claim, heap: &Int, table: &Builder, meter: &mut Meter) -> Result<Int> {
    let value = claim.value(
        heap,
        &mut Evaluator::new(Calculator::new(&table.sieve, meter)),
    );
    // Only a conjecture can fail in any way but by a limit, and then the fault is not the caller's.
    match value {
        Err(error) if error.kind() != ErrorKind::Input => Err(error),
        Ok(value) if !value.is_negative() => Ok(value),
        _ => Err(Error::limit(format!(
            "the conjectured law gives no value for {}",
            heap.as_heap()
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn a_search_that_worked_does_not_wait_for_the_table_again() {
        let rule =
            "[n // m + 1] * (n % m) + [n // m] * (m - n % m) for m in range(2, n + 1) if n >= 3";
        let (mut values, mut meter) = (
            Values::new(&Game::from_rule(rule).unwrap()),
            Meter::new(&Budget::default()),
        );
        // A search for a law has shares of its own, so this one is made to end at once.
        values.inquiries[0] = Inquiry::new(&values.game, Quantity::Grundy, 1, Some(Expr::int(0)));
        let table_ends = [20_011_usize, 19_001].map(|heap| {
            let (_, basis) = values
                .of(&heap.into(), Quantity::Grundy, u64::MAX, &mut meter)
                .unwrap();
            assert_eq!(basis, Basis::Computed);
            values.exact[0].table.store.end()
        });
        assert!(
            table_ends[0] == table_ends[1] && table_ends[1] < 19_001,
            "{table_ends:?}"
        );
    }
}
