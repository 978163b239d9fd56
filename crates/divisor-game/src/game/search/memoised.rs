//! The memoised search: the value of one node of a game graph, from only the nodes that it reaches.
//!
//! The calls wait on a stack of their own, so no depth overflows the program's. What a node is, and
//! how its moves are listed, is up to a [`Space`].

use rustc_hash::FxHashSet;

use super::memo::{self, Memo};
use crate::error::{Error, Result};
use crate::game::options::Options;
use crate::rule::Evaluator;
use crate::work::{Budget, Reservation};

/// A longer cycle is shown by its first nodes.
const MAX_SHOWN: usize = 6;

/// A search that meets a limit this many moves deep may be following play that has no end.
const SUSPECT_DEPTH: usize = 100_000;

/// A game graph.
pub(crate) trait Space {
    type Node: memo::Node;
    /// How far the walk through one node's moves has come.
    type Cursor;

    /// What a caller's progress hook is told.
    const TASK: &'static str;
    /// What an error about memory calls the search.
    const NAME: &'static str;

    /// Starts on a node. Options whose values are known may be added at once.
    fn open(
        &mut self,
        node: Self::Node,
        memo: &Memo<Self::Node>,
        evaluator: &mut Evaluator,
    ) -> Result<Call<Self>>;

    /// Adds the values of the call's next options, until it meets a node that has no value yet. The
    /// result is that node, or `None` once the call's own value is settled.
    fn advance(
        &mut self,
        call: &mut Call<Self>,
        memo: &Memo<Self::Node>,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Self::Node>>;

    /// The memory of one entry of the memo, with the slack of a map that doubles as it grows.
    fn entry_bytes(node: &Self::Node) -> u128;

    /// The memory that the space and its cursors hold.
    fn bytes(&self) -> u128;

    /// Whether play may return to a node, so that the search must watch for that.
    fn may_return(&self) -> bool;

    /// What a message calls the node.
    fn named(&self, node: &Self::Node) -> String;
}

/// A node whose value waits for those of its options.
pub(crate) struct Call<S: Space + ?Sized> {
    pub(crate) node: S::Node,
    pub(crate) options: Options,
    pub(crate) cursor: S::Cursor,
}

pub(crate) struct Search<Node> {
    memo: Memo<Node>,
    memo_bytes: u128,
    /// A search that has not run has no budget to charge.
    memory: Option<Reservation>,
}

impl<Node> Default for Search<Node> {
    fn default() -> Self {
        Self {
            memo: Memo::default(),
            memo_bytes: 0,
            memory: None,
        }
    }
}

impl<Node: memo::Node> Search<Node> {
    pub(crate) fn memo(&self) -> &Memo<Node> {
        &self.memo
    }

    /// Drops a value that is now kept elsewhere.
    pub(crate) fn forget<S: Space<Node = Node>>(&mut self, node: &Node) {
        if self.memo.remove(node).is_some() {
            self.memo_bytes -= S::entry_bytes(node);
        }
    }

    /// Whether it holds so much that other work under the budget could starve.
    pub(crate) fn crowds(&self, budget: &Budget) -> bool {
        self.memory
            .as_ref()
            .is_some_and(|memory| memory.bytes() > budget.free_memory())
    }

    /// What was found before an error is kept, so a second attempt goes further.
    pub(crate) fn value<S: Space<Node = Node>>(
        &mut self,
        space: &mut S,
        root: &Node,
        evaluator: &mut Evaluator,
    ) -> Result<u32> {
        if let Some(value) = self.memo.get(root) {
            return Ok(value);
        }
        let mut callers = Vec::new();
        let found = self.descend(space, root, &mut callers, evaluator);
        found.map_err(|error| with_doubt_of_an_end(error, &callers, space))
    }

    /// After an error, `callers` is the line of play that was being followed.
    fn descend<S: Space<Node = Node>>(
        &mut self,
        space: &mut S,
        root: &Node,
        callers: &mut Vec<Call<S>>,
        evaluator: &mut Evaluator,
    ) -> Result<u32> {
        let budget = evaluator.calc.meter.budget();
        let memory = self.memory.get_or_insert_with(|| budget.reservation());
        let may_return = space.may_return();
        let mut open_nodes = FxHashSet::default();
        let mut call = space.open(root.clone(), &self.memo, evaluator)?;
        loop {
            evaluator
                .calc
                .meter
                .report(S::TASK, self.memo.len() as u64, None);
            let stack_bytes = callers.len() as u128
                * (2 * size_of::<Call<S>>() as u128 + S::entry_bytes(&call.node));
            memory.cover(self.memo_bytes + stack_bytes + space.bytes(), S::NAME)?;

            if let Some(unknown) = space.advance(&mut call, &self.memo, evaluator)? {
                if may_return {
                    open_nodes.insert(call.node.clone());
                }
                callers.push(call);
                if may_return && open_nodes.contains(&unknown) {
                    let path = callers.iter().map(|call| &call.node);
                    let cycle: Vec<&Node> = path.skip_while(|node| **node != unknown).collect();
                    return Err(cycle_error(&cycle, |node| space.named(node)));
                }
                call = space.open(unknown, &self.memo, evaluator)?;
                continue;
            }
            let value = call.options.value()?;
            if may_return {
                open_nodes.remove(&call.node);
            }
            self.memo_bytes += S::entry_bytes(&call.node);
            self.memo.insert(call.node, value);
            match callers.pop() {
                Some(caller) => call = caller,
                None => return Ok(value),
            }
        }
    }
}

/// More time or memory would not help if play only grows, so a limit that is met deep down says so.
fn with_doubt_of_an_end<S: Space>(error: Error, line: &[Call<S>], space: &S) -> Error {
    let is_suspect = space.may_return() && line.len() >= SUSPECT_DEPTH;
    let was_cut_short = error.is_limit() || error.is_interruption();
    match line.last() {
        Some(deepest) if is_suspect && was_cut_short => error.with_hint(format!(
            "one line of play had not ended after {} moves, at {}; if the numbers can grow for ever, add a condition that stops them",
            line.len(),
            space.named(&deepest.node)
        )),
        _ => error,
    }
}

/// The error for play that goes through these nodes, and then back to the first.
pub(crate) fn cycle_error<Node>(cycle: &[Node], named: impl Fn(&Node) -> String) -> Error {
    let mut shown: Vec<String> = cycle.iter().take(MAX_SHOWN).map(&named).collect();
    if cycle.len() > MAX_SHOWN {
        shown.push(format!("{} more", cycle.len() - MAX_SHOWN));
    }
    shown.push(named(&cycle[0]));
    let message = format!(
        "play can go round in a cycle, so the game might never end: {}",
        shown.join(" -> ")
    );
    Error::input(message).with_hint("add a condition that rules one of these moves out")
}
