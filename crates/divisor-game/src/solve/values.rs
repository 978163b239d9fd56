//! The value of one heap, by whichever way gets there first: a table, a search, or a law. The
//! [`schedule`](super::schedule) chooses each turn, and this file takes it.

use super::by_quantity::ByQuantity;
use super::doubt::{self, Doubt, Knowledge};
use super::exact::Exact;
use super::likely;
use super::nim;
use super::schedule::{FIRST_HEAPS, LawState, SearchState, Situation, Turn};
use super::shortcuts::Shortcuts;
use super::valuer::{Candidate, Valued, Valuer};
use crate::arith::{Calculator, Int};
use crate::check::{Claim, Theorem, Witness, digits};
use crate::divisor;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Basis, Game, Quantity};
use crate::law::{Law, RunningSearch};
use crate::rule::{Binary, Evaluator, Expr, Heaps, Variable};
use crate::work::{Meter, Work, allowance};

/// A game that splits must be in normal play.
pub(super) struct Values {
    game: Game,
    allows_conjectures: bool,
    exact: ByQuantity<Exact>,
    shortcuts: Shortcuts,
    laws: ByQuantity<RunningSearch>,
    doubts: ByQuantity<Doubt>,
    dropped_conjectures: usize,
    /// The Divisor Game needs no search for its laws.
    own_laws: Option<ByQuantity<Claim>>,
    search_before_conjecture: Work,
    /// Whether the game is proved to be Nim, once that has been tried.
    is_nim: Option<bool>,
}

/// How far the work on one heap has come.
struct Request<'r> {
    heap: &'r Int,
    quantity: Quantity,
    /// The quantity of the table and the search that serve it.
    stored: Quantity,
    round: Work,
    searched_this_round: bool,
    /// The work that the shortcuts were last allowed.
    shortcut_turn: Work,
    /// The limit that the search has met, if more work does not lift it.
    search_failure: Option<Error>,
}

impl Request<'_> {
    /// The last heap of a table that answers it.
    fn last(&self) -> usize {
        self.heap.to_usize().unwrap_or(usize::MAX)
    }
}

impl Values {
    pub(super) fn new(game: &Game) -> Self {
        let own_law = |quantity| {
            let text = if quantity == Quantity::Grundy {
                divisor::GRUNDY_LAW
            } else {
                divisor::OUTCOME_LAW
            };
            let formula = game
                .rule
                .formula(text)
                .expect("the Divisor Game's law is a formula");
            Claim {
                formula,
                quantity,
                from: 1,
            }
        };
        Self {
            game: game.clone(),
            allows_conjectures: false,
            exact: ByQuantity::new(|quantity| Exact::new(game, quantity)),
            shortcuts: Shortcuts::new(game),
            laws: ByQuantity::new(|quantity| RunningSearch::finding(game, quantity, 1)),
            doubts: ByQuantity::default(),
            dropped_conjectures: 0,
            own_laws: game.is_divisor_game().then(|| ByQuantity::new(own_law)),
            search_before_conjecture: allowance::MAX_SEARCH_BEFORE_CONJECTURE,
            is_nim: None,
        }
    }

    /// The law for this quantity, if the search for one has ended with it.
    pub(super) fn law(&self, quantity: Quantity) -> Option<Law> {
        if quantity == Quantity::Remoteness {
            return None;
        }
        let mut meter = Meter::with_allowance(allowance::EXTRA);
        self.laws[quantity].law(&mut meter).ok().flatten()
    }

    pub(super) fn plays_as_nim(&self) -> bool {
        self.is_nim == Some(true)
    }

    fn is_nim(&mut self, meter: &mut Meter) -> Result<bool> {
        if self.is_nim.is_none() {
            self.is_nim = Some(nim::is_proved(&self.game, meter)?);
        }
        Ok(self.plays_as_nim())
    }

    /// The witnesses of every law that is proved.
    fn witnesses(&self) -> Vec<Witness> {
        let proofs = self
            .laws
            .both()
            .into_iter()
            .filter_map(RunningSearch::proof);
        let mut witnesses: Vec<Witness> = proofs
            .flat_map(|proof| proof.witnesses())
            .cloned()
            .collect();
        if self.own_laws.is_some() {
            // In the Divisor Game, taking 2^v leaves the value v.
            let power = Expr::int(2).binary(Binary::Pow, Variable::new(1, "v").expr());
            witnesses.push(Witness {
                clause: 0,
                values: vec![power],
            });
        }
        witnesses
    }
}

impl Valuer for Values {
    type Heap = Int;

    fn allow_conjectures(&mut self, allowed: bool) {
        self.allows_conjectures = allowed;
    }

    fn dropped_conjectures(&self) -> usize {
        self.dropped_conjectures
    }

    fn likely_moves(
        &mut self,
        heap: &Int,
        target: &Int,
        nim_sum: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Heaps>> {
        let rule = &self.game.rule;
        let mut moves = likely::witnessed_moves(rule, &self.witnesses(), heap, target, meter)?;
        for search in self.laws.both() {
            if let Some(law) = search.proof().and_then(Theorem::digit_law) {
                moves.extend(digits::move_to(&self.game, &law, heap, target, meter)?);
            }
        }
        moves.extend(likely::common_moves(rule, heap, nim_sum, meter)?);
        moves.extend(self.shortcuts.likely_moves(heap, target, meter)?);
        Ok(moves)
    }

    fn every_move_to(
        &mut self,
        heap: &Int,
        target: &Int,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Heaps>>> {
        self.shortcuts.every_move_to(heap, target, meter)
    }

    fn wins_misere(&mut self, position: &Heaps, meter: &mut Meter) -> Result<Option<bool>> {
        Ok(self.is_nim(meter)?.then(|| nim::wins_misere(position)))
    }

    fn only_candidates(
        &mut self,
        position: &Heaps,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Candidate<Int>>>> {
        if self.game.is_divisor_game() || !self.is_nim(meter)? {
            return Ok(None);
        }
        likely::nim_candidates(position, meter).map(Some)
    }

    fn of(
        &mut self,
        heap: &Int,
        quantity: Quantity,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Valued> {
        let started = meter.spent();
        let mut request = Request {
            heap,
            quantity,
            stored: self.stored(quantity),
            round: allowance::FIRST_TURN,
            searched_this_round: false,
            shortcut_turn: Work::NONE,
            search_failure: None,
        };
        loop {
            if let Some(valued) = self.known(heap, quantity, meter)? {
                return Ok(valued);
            }
            let failure = self.exact[request.stored].table.failure();
            if let Some(failure) = failure.filter(|failure| failure.kind() == ErrorKind::Input) {
                return Err(failure.clone());
            }
            meter.tick(100)?;
            if meter.spent() - started > allowance {
                return Err(Error::out_of_work());
            }
            let left = allowance - (meter.spent() - started);
            if let Some(valued) = self.by_shortcut(&mut request, left, meter)? {
                return Ok(valued);
            }
            if let Some(valued) = self.take_turn(&mut request, meter)? {
                return Ok(valued);
            }
        }
    }
}

impl Values {
    /// The outcomes of a game that splits can only be had from its Grundy values.
    fn stored(&self, quantity: Quantity) -> Quantity {
        if self.game.splits() {
            Quantity::Grundy
        } else {
            quantity
        }
    }

    /// The value, if a table holds it or a proved law gives it.
    fn known(&self, heap: &Int, quantity: Quantity, meter: &mut Meter) -> Result<Option<Valued>> {
        let law = match &self.own_laws {
            Some(laws) => Some(&laws[quantity]),
            None => {
                if let Some(value) = self
                    .exact
                    .telling(quantity)
                    .find_map(|exact| exact.table.known(heap))
                {
                    return Ok(Some(Valued::computed(value, quantity)));
                }
                self.laws.telling(quantity).find_map(RunningSearch::proved)
            }
        };
        let Some(law) = law else { return Ok(None) };
        let mut value = law.value(heap, &mut self.evaluator(meter))?;
        if quantity == Quantity::Outcome {
            value = value.min(Int::ONE);
        }
        Ok(Some(Valued {
            value,
            basis: Basis::Proved,
        }))
    }

    /// The shortcuts go first, and get another turn whenever the rounds have outgrown their last.
    fn by_shortcut(
        &mut self,
        request: &mut Request,
        left: Work,
        meter: &mut Meter,
    ) -> Result<Option<Valued>> {
        let turn = request.round.max(allowance::FIRST_SHORTCUT);
        let has_sought_a_law = self.laws[request.quantity].has_started();
        if turn <= request.shortcut_turn || !Shortcuts::suit(request.heap, has_sought_a_law) {
            return Ok(None);
        }
        request.shortcut_turn = turn;
        self.shortcuts.value(
            request.heap,
            request.quantity,
            request.stored,
            turn.min(left),
            meter,
        )
    }

    fn evaluator<'a>(&'a self, meter: &'a mut Meter) -> Evaluator<'a> {
        Evaluator::new(Calculator::new(self.exact.grundy.table.sieve(), meter))
    }

    fn situation(&self, request: &Request, meter: &Meter) -> Situation {
        let exact = &self.exact[request.stored];
        let search = if request.search_failure.is_some() {
            SearchState::Failed
        } else if request.searched_this_round && exact.search_is_promising {
            SearchState::Promising {
                spent: exact.search_work,
            }
        } else if request.searched_this_round {
            SearchState::Waiting
        } else {
            SearchState::Due {
                earned: exact.earned_search_work(),
                last_try: self.search_before_conjecture,
            }
        };
        let law_search = &self.laws[request.quantity];
        let law = if !law_search.is_finished() {
            let next_stage = law_search.next_stage();
            let table_work = exact
                .table
                .foreseen_work(next_stage.min(request.last()), meter.budget());
            LawState::Open {
                next_stage,
                table_work: table_work.unwrap_or_default(),
            }
        } else if self.allows_conjectures && law_search.conjecture().is_some() {
            LawState::Conjecture
        } else {
            LawState::Exhausted
        };
        Situation {
            table: exact.table_state(request.last(), meter.budget()),
            search,
            law,
            round: request.round,
        }
    }

    /// Returns the value if the turn has found one that no table or proved law holds.
    fn take_turn(&mut self, request: &mut Request, meter: &mut Meter) -> Result<Option<Valued>> {
        let situation = self.situation(request, meter);
        let turn = situation.next_turn();
        let exact = &mut self.exact[request.stored];
        let last = request.last();
        match turn {
            Turn::StartTable => exact.table.extend(last.min(FIRST_HEAPS), meter)?,
            Turn::FinishTable(allowance) => exact.extend_past(last, allowance, meter)?,
            Turn::Search(allowance) => return self.search(request, allowance, meter),
            Turn::UseConjecture => return self.use_conjecture(request, meter),
            Turn::SeekLaw => self.laws[request.quantity].step(&mut exact.table, last, meter)?,
            Turn::ExtendTable(allowance) => exact.extend(last, allowance, meter)?,
            Turn::Pass => {}
            Turn::GiveUp => return Err(out_of_reach(request)),
        }
        if matches!(turn, Turn::SeekLaw | Turn::ExtendTable(_) | Turn::Pass) {
            request.round = situation.round_work() * 2;
            request.searched_this_round = false;
        }
        Ok(None)
    }

    fn search(
        &mut self,
        request: &mut Request,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Option<Valued>> {
        request.searched_this_round = true;
        let value =
            match self.exact[request.stored].search(&self.game, request.heap, allowance, meter) {
                Ok(value) => value,
                Err(error) if error.is_out_of_work() => return Ok(None),
                Err(error) if error.is_limit() => {
                    request.search_failure = Some(error);
                    return Ok(None);
                }
                Err(error) => return Err(error),
            };
        self.search_before_conjecture = allowance::MAX_SEARCH_BEFORE_CONJECTURE;
        for quantity in [Quantity::Grundy, Quantity::Outcome] {
            let Some(conjecture) = self.laws[quantity].conjecture() else {
                continue;
            };
            if doubt::differs(
                conjecture,
                request.heap,
                request.stored,
                &value.into(),
                &mut self.evaluator(meter),
            )? {
                self.drop_conjecture(quantity);
            }
        }
        Ok(Some(Valued::computed(value, request.quantity)))
    }

    /// The result is `None` if the conjecture turns out to be false. It is then dropped for good.
    fn use_conjecture(&mut self, request: &Request, meter: &mut Meter) -> Result<Option<Valued>> {
        self.search_before_conjecture =
            (self.search_before_conjecture / 2).max(allowance::MIN_SEARCH_BEFORE_CONJECTURE);
        if !self.laws.outcome.has_started() {
            // Outcomes are often proved where Grundy values are not, and the first stage is cheap.
            let stored = self.stored(Quantity::Outcome);
            self.laws
                .outcome
                .step(&mut self.exact[stored].table, request.last(), meter)?;
        }
        let Some(conjecture) = self.laws[request.quantity].conjecture() else {
            return Ok(None);
        };
        let known = Knowledge {
            game: &self.game,
            exact: &self.exact,
            proved_outcomes: self.laws.outcome.proved(),
        };
        if !self.doubts[request.quantity].allows(conjecture, request.heap, &known, meter)? {
            self.drop_conjecture(request.quantity);
            return Ok(None);
        }
        match conjecture.value(request.heap, &mut self.evaluator(meter)) {
            Ok(value) if !value.is_negative() => Ok(Some(Valued {
                value,
                basis: Basis::Conjectured,
            })),
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            // The formula is ours, so its failure is no fault of the caller's input.
            _ => Err(Error::limit(format!(
                "the conjectured law gives no value for {}",
                request.heap.as_heap()
            ))),
        }
    }

    fn drop_conjecture(&mut self, quantity: Quantity) {
        self.laws[quantity].drop_conjecture();
        self.dropped_conjectures += 1;
    }
}

fn out_of_reach(request: &Request) -> Error {
    let heap = request.heap.as_heap();
    let cause = request.search_failure.as_ref().map_or("", Error::message);
    let message = format!(
        "{heap} is out of reach: no law is proved, a table does not fit the memory limit, and {cause}"
    );
    Error::limit(message).about(crate::error::Topic::Memory)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn a_search_that_worked_does_not_wait_for_the_table_again() {
        let rule =
            "[n // m + 1] * (n % m) + [n // m] * (m - n % m) for m in range(2, n + 1) if n >= 3";
        let mut values = Values::new(&Game::from_rule(rule).unwrap());
        let mut meter = Meter::new(&Budget::default());
        // A search for a law has allowances of its own, so this one is made to end at once.
        values.laws.grundy = RunningSearch::checking(
            &values.game,
            Claim {
                formula: Expr::int(0),
                quantity: Quantity::Grundy,
                from: 1,
            },
        );
        let table_ends = [20_011_usize, 19_001].map(|heap| {
            let valued = values
                .of(&heap.into(), Quantity::Grundy, Work::UNLIMITED, &mut meter)
                .unwrap();
            assert_eq!(valued.basis, Basis::Computed);
            values.exact.grundy.table.values().end()
        });
        assert!(
            table_ends[0] == table_ends[1] && table_ends[1] < 19_001,
            "{table_ends:?}"
        );
    }
}
