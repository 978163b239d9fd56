//! The value of one heap, by whichever way gets there first: a table, a search, or a law.
//!
//! No way's cost is known beforehand, so they take turns with growing shares of work, and each keeps what it found.

use super::search::HeapSearch;
use crate::arith::{Calculator, Int};
use crate::check::Claim;
use crate::divisor;
use crate::error::{Error, ErrorKind, Result, optional};
use crate::game::{Basis, Game, Quantity};
use crate::law::prove::Witness;
use crate::law::{Inquiry, Law};
use crate::rule::{Binary, Evaluator, Expr, Variable};
use crate::table::Builder;
use crate::work::{Meter, Work, allowance};

/// The table always goes this far first, which also shows what more of it would cost.
const FIRST_HEAPS: usize = 256;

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
    hope: Work,
}

struct Exact {
    table: Builder,
    search: HeapSearch,
    record: SearchRecord,
}

/// A search that has just worked is likely to work for the next heap, and need not wait for a large share again.
#[derive(Default)]
struct SearchRecord {
    total_work: Work,
    /// The most work that an attempt needed, since the last one that failed.
    needed: Work,
}

impl SearchRecord {
    /// Searches get no more in all than the table has had, since for many heaps the table is the cheaper way.
    fn earned_share(&self, table_work: Work) -> Work {
        (self.needed * 4).min(table_work - self.total_work)
    }

    fn add(&mut self, work: Work, found: bool) {
        self.total_work += work;
        self.needed = if found {
            work.max(self.needed)
        } else {
            Work::NONE
        };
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
            hope: allowance::MAX_SEARCH_BEFORE_CONJECTURE,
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
        patience: Work,
        meter: &mut Meter,
    ) -> Result<(Int, Basis)> {
        let (way, started) = (place(quantity).min(self.exact.len() - 1), meter.spent());
        let (mut effort, mut search_failure) = (allowance::FIRST_TURN, None);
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
                return Err(Error::out_of_work());
            }
            let (last, work) = (heap.to_usize().unwrap_or(usize::MAX), table.work());
            if table.values().end() <= FIRST_HEAPS {
                table.extend(last.min(FIRST_HEAPS), meter)?;
                continue;
            }
            let cost = table.foreseen_work(last, meter.budget());
            let quick = cost.is_some_and(|cost| work + cost <= allowance::QUICK_TABLE);
            // Many small extensions add up, and a law may spare them all.
            let law_waits = !inquiry.is_finished()
                && work > allowance::TRIFLING_TABLE * 5
                && inquiry.next_stage() < table.values().end() / 4;
            if !law_waits
                && cost.is_some_and(|cost| {
                    cost <= allowance::TRIFLING_TABLE || (quick && cost <= work / 2)
                })
            {
                // A little ahead, or rising heaps would each plan a kernel of their own.
                let ahead = last.max(table.values().end() / 8 * 9);
                let ahead = if table.foreseen_work(ahead, meter.budget()).is_some() {
                    ahead
                } else {
                    last
                };
                optional(meter.within(allowance::TRIFLING_TABLE * 8 + work, |meter| {
                    table.extend(ahead, meter)
                }))?;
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
                    .unwrap_or_default()
                    .min(allowance::QUICK_TABLE / 8),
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
                        self.hope = allowance::MAX_SEARCH_BEFORE_CONJECTURE;
                        return Ok((quantity.narrowed(value).into(), Basis::Computed));
                    }
                    Err(error) if error.is_out_of_work() => {}
                    Err(error) if error.kind() == ErrorKind::Limit => search_failure = Some(error),
                    Err(error) => return Err(error),
                }
            }
            if let Some(claim) = guess {
                self.hope = (self.hope / 2).max(allowance::MIN_SEARCH_BEFORE_CONJECTURE);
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
            effort = effort * 2;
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
        &mut Evaluator::new(Calculator::new(table.sieve(), meter)),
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
                .of(&heap.into(), Quantity::Grundy, Work::UNLIMITED, &mut meter)
                .unwrap();
            assert_eq!(basis, Basis::Computed);
            values.exact[0].table.values().end()
        });
        assert!(
            table_ends[0] == table_ends[1] && table_ends[1] < 19_001,
            "{table_ends:?}"
        );
    }
}
