//! The plan of a program that searches the positions of a game with a header.

use super::{DEFAULT_RECURSION, DEFAULT_TABLE, MAX_DEPTH, MAX_TABLE, MAX_WARMED, Plan, Writer};
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::game::{Basis, Quantity};
use crate::program::language::Language;
use crate::program::lower::{
    Extent, Lowered, Source, closed_box, lower, packed, start_of, starting_extents,
};
use crate::program::request::Approach;
use crate::program::tree::{Search, Storage, Value};
use crate::program::trial::{Cost, Trial};

/// Without stated bounds, a search gets the first of these at which it is quick.
const DEFAULT_BOUNDS: [u64; 4] = [DEFAULT_TABLE, 100, DEFAULT_RECURSION, 10];

/// A judge may count a stack against the memory limit, so a deep program asks for the least of these sizes, in
/// megabytes, that has a kilobyte for each call.
const LARGE_STACKS: [u64; 4] = [32, 128, 256, 512];

/// The largest stack holds this many calls.
const MAX_LARGE_DEPTH: f64 = 1e6;

/// A trial may have missed the deepest input, so an ordinary stack must have this many times the room.
const DEPTH_MARGIN: f64 = 5.0;

/// A key up to this long is exact in every language.
const MAX_KEY_BITS: u64 = 53;

impl Writer<'_> {
    pub(super) fn by_search(&mut self) -> Result<Plan> {
        let request = self.request;
        let bounds = match (request.stated_bound(), request.approach) {
            (Some(to), _) => vec![to],
            (None, Some(Approach::Recursion)) => vec![DEFAULT_RECURSION],
            (None, _) => DEFAULT_BOUNDS.to_vec(),
        };
        let mut bounds = bounds.into_iter().peekable();
        loop {
            let to = bounds.next().expect("the last bound ends the loop");
            match self.search_up_to(to) {
                Err(error) if error.is_limit() && bounds.peek().is_some() => {}
                plan => return plan,
            }
        }
    }

    fn search_up_to(&mut self, to: u64) -> Result<Plan> {
        let request = self.request;
        let game = &request.game;
        let quantity = request.searched_quantity();
        let cost = Trial::new(game, quantity)
            .cost(&request.bounds(to), &mut self.meter)?
            .ok_or_else(|| {
                refusal("no sample input could be solved, so the cost of a program is not known")
                    .with_hint(
                        "check that play ends, and that some inputs within the bounds are meant",
                    )
            })?;
        self.require_room(cost)?;
        // The cheapest way is tried first, which spares the search for a box where that too is slow.
        self.require_quick(cost, true)?;
        let extents = self.extents_in_reach(to)?;
        let lowered = lower(game, &Source::Rule(quantity), &extents, &mut self.meter)?;
        let (approach, storage, way) = match self.memory(&lowered, &extents, cost)? {
            None => (
                Approach::Recursion,
                Storage::None,
                "plain recursion, which is slow for all but small inputs",
            ),
            Some(search) if search.cells.is_some() => (
                Approach::Table,
                Storage::Search(search),
                "a table that is filled as play reaches its positions",
            ),
            Some(search) => (
                Approach::Memo,
                Storage::Search(search),
                "recursion with a cache",
            ),
        };
        self.require_quick(cost, approach == Approach::Table)?;
        let mut grounds = format!("Computed from the rule, by {way}.");
        let mut parameters = Vec::new();
        if let Storage::Search(search) = &storage {
            if search.forgets {
                let moving = game.rule.moving_slots();
                parameters.extend((0..extents.len()).filter(|slot| !moving.contains(slot)));
            }
            if search.large_stack.is_some() && request.function_only {
                let depth = cost.depth;
                grounds += &format!(" It needs a stack for about {depth:.0} calls.");
            }
        }
        Ok(Plan {
            approach,
            basis: Basis::Computed,
            to,
            lowered: self.on_inputs(lowered, &start_of(game), &parameters, self.verdict(), to)?,
            storage,
            grounds,
        })
    }

    /// A box that is closed under the moves, or else the one that a trial of every input has seen.
    fn extents_in_reach(&mut self, to: u64) -> Result<Vec<Extent>> {
        let request = self.request;
        let game = &request.game;
        let start = starting_extents(game, &request.extents(to), &mut self.meter)?;
        let failure = match closed_box(game, request.searched_quantity(), &start, &mut self.meter) {
            Err(error) if error.is_limit() => error,
            closed => return closed,
        };
        // A program may try the moves in another order, so this trial must not stop at a winning one.
        let mut trial = Trial::new(game, Quantity::Grundy);
        let Some(highs) = trial.reach(&request.bounds(to), &mut self.meter)? else {
            return Err(failure.with_hint("lower the bounds, or write the rule another way"));
        };
        let named = game.names().into_iter().zip(highs);
        Ok(named.map(|(name, high)| Extent::new(name, high)).collect())
    }

    /// The result is `None` for plain recursion.
    fn memory(&self, lowered: &Lowered, extents: &[Extent], cost: Cost) -> Result<Option<Search>> {
        let request = self.request;
        let numbers = &lowered.solver.parameters;
        let names: Vec<String> = numbers.iter().map(|local| local.name.clone()).collect();
        let large_stack = large_stack(cost, request.language);
        let most_cells = match request.searched_quantity() {
            Quantity::Outcome => MAX_TABLE,
            _ => MAX_TABLE / 4,
        };
        let (cells, place) = packed(extents, &names, &Vec::from_iter(0..names.len()));
        let fits = cells <= Int::from(most_cells);
        match request.approach {
            Some(Approach::Recursion) => return Ok(None),
            None | Some(Approach::Table) if fits => {
                return Ok(Some(Search {
                    key: vec![place],
                    cells: cells.to_u64(),
                    forgets: false,
                    large_stack,
                }));
            }
            Some(Approach::Table) => {
                let message = format!("a table of {cells} positions takes too much memory");
                return Err(
                    Error::limit(message).with_hint("lower the bounds, or try the method memo")
                );
            }
            _ => {}
        }
        if cost.positions > MAX_WARMED as f64 {
            return Err(refusal(
                "the cache of this game takes too much memory at these bounds",
            ));
        }
        let moving = request.game.rule.moving_slots();
        let (keys, place) = packed(extents, &names, &moving);
        let unpacked = moving
            .iter()
            .map(|slot| Value::Local(numbers[*slot].clone()));
        Ok(Some(Search {
            key: if keys.bits() <= MAX_KEY_BITS {
                vec![place]
            } else {
                unpacked.collect()
            },
            cells: None,
            forgets: moving.len() < names.len(),
            large_stack,
        }))
    }

    fn require_room(&self, cost: Cost) -> Result<()> {
        if self.request.approach == Some(Approach::Recursion) && cost.depth > MAX_DEPTH as f64 {
            let error = Error::limit("plain recursion may overflow the stack at these bounds");
            return Err(error.with_hint("the methods memo and dp go further"));
        }
        if cost.depth > MAX_LARGE_DEPTH {
            return Err(refusal(
                "play lasts too long for a program's stack at these bounds",
            ));
        }
        Ok(())
    }

    /// A method that was named is not refused for being slow.
    fn require_quick(&self, cost: Cost, has_table: bool) -> Result<()> {
        let request = self.request;
        let is_lean = has_table && request.searched_quantity() == Quantity::Outcome;
        // These are several seconds' worth. A set of Grundy values costs about as much as a cache.
        let quick = match (request.language, is_lean) {
            (Language::Python, _) => 6e7,
            (_, true) => 1e9,
            (_, false) => 1.5e8,
        };
        if cost.steps > quick && (request.approach.is_none() || request.stated_bound().is_none()) {
            let steps = cost.steps.min(1e99);
            return Err(refusal(&format!(
                "a search at these bounds would be too slow: it takes about 10^{:.0} steps",
                steps.log10()
            )));
        }
        Ok(())
    }
}

/// The megabytes of stack to ask for, unless an ordinary stack will do.
fn large_stack(cost: Cost, language: Language) -> Option<u64> {
    let calls = cost.depth * DEPTH_MARGIN;
    let [.., largest] = LARGE_STACKS;
    let is_enough = |megabytes: &u64| (megabytes * 1024) as f64 >= calls;
    let least = LARGE_STACKS.into_iter().find(is_enough);
    (calls > ordinary_depth(language)).then_some(least.unwrap_or(largest))
}

/// The calls that the stack of a program's main thread holds.
fn ordinary_depth(language: Language) -> f64 {
    match language {
        Language::Go => f64::INFINITY,
        Language::Cpp | Language::Rust => 15_000.0,
        Language::Python | Language::Java | Language::JavaScript => 3000.0,
    }
}

fn refusal(reason: &str) -> Error {
    Error::limit(reason).with_hint("lower the bounds")
}
