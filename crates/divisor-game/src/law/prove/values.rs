//! The values against which witnesses are tried: a table's, and for a few heaps beyond it, the claim's.
//!
//! No heap of a table has several large prime factors, so a move that works only by the lack of them
//! would pass for a witness.

use rustc_hash::FxHashMap;

use super::landmarks::primes_set_apart;
use crate::arith::Int;
use crate::check::Claim;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Function, Heaps, Op};
use crate::table::Builder;

/// These lie past the primes that a law may set apart.
const LARGE_PRIMES: [u32; 9] = [101, 103, 107, 109, 113, 127, 131, 137, 139];

/// A far heap has up to so many of those.
const MAX_LARGE_FACTORS: usize = 4;

pub(super) struct Values<'v> {
    quantity: Quantity,
    table: &'v Builder,
    /// The heaps beyond the table whose options all have a value here, the most factored first.
    pub(super) far_heaps: Vec<usize>,
    claimed: FxHashMap<usize, u32>,
}

impl<'v> Values<'v> {
    pub(super) fn new(claim: &Claim, table: &'v Builder) -> Self {
        Self {
            quantity: claim.quantity,
            table,
            far_heaps: Vec::new(),
            claimed: FxHashMap::default(),
        }
    }

    /// Adds far heaps, if the claim is about primes and the rule has few moves even from those.
    pub(super) fn reach_further(
        &mut self,
        game: &Game,
        claim: &Claim,
        evaluator: &mut Evaluator,
    ) -> Result<()> {
        let mut loops = game.rule.clauses.iter().flat_map(|clause| clause.loops());
        let has_few_moves = loops.all(|(_, source)| {
            matches!(
                source.op,
                Op::List | Op::Call(Function::Divisors | Function::PrimeFactors)
            )
        });
        if !has_few_moves || !claim.formula.uses_primes() {
            return Ok(());
        }
        for heap in heaps_with_many_factors(claim) {
            match self.claim_around(heap, game, claim, evaluator) {
                Ok(true) if heap >= self.end() => self.far_heaps.push(heap),
                Err(error) if error.is_interruption() => return Err(error),
                Ok(_) | Err(_) => {}
            }
        }
        Ok(())
    }

    /// Notes the claim's value at a heap and at all that it leaves, and says whether each has one.
    fn claim_around(
        &mut self,
        heap: usize,
        game: &Game,
        claim: &Claim,
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        let whole = Int::from(heap);
        let mut sizes = vec![heap];
        game.rule.moves(&whole, evaluator, &mut |_, left| {
            sizes.extend(left.sizes().filter_map(Int::to_usize));
            Ok(true)
        })?;
        for size in sizes {
            if size < self.end() || self.claimed.contains_key(&size) {
                continue;
            }
            let value = claim.value(&size.into(), evaluator)?.to_u64();
            let Some(value) = value.and_then(|value| value.try_into().ok()) else {
                return Ok(false);
            };
            self.claimed.insert(size, value);
        }
        Ok(true)
    }

    /// The first heap that the table does not have.
    pub(super) fn end(&self) -> usize {
        self.table.values().end()
    }

    /// The heap must be in the table, or be a far heap or one that it leaves.
    pub(super) fn of(&self, heap: usize) -> u32 {
        if heap < self.end() {
            self.quantity.narrowed(self.table.values().get(heap))
        } else {
            self.claimed[&heap]
        }
    }

    /// Whether a proof can see that these heaps together have the `target` value.
    pub(super) fn come_to(&self, left: &Heaps, target: u32) -> bool {
        if left.is_empty() {
            return target == self.of(0);
        }
        let value_of =
            |size: &Int| self.of(size.to_usize().expect("a move leaves less than its heap"));
        if self.quantity == Quantity::Outcome {
            // A proof about outcomes cannot see two different won heaps cancel, so each must be lost.
            return left.unpaired().all(|size| value_of(size) == 0);
        }
        target == left.nim_sum(value_of)
    }
}

/// Products of several large primes, each with a few of the small primes that the claim speaks of.
fn heaps_with_many_factors(claim: &Claim) -> Vec<usize> {
    let mut small = vec![1, 2];
    small.extend(
        primes_set_apart(claim)
            .into_iter()
            .filter(|&prime| prime > 2),
    );
    let mut heaps = Vec::new();
    // The large primes take turns, so that none of them serves every heap.
    let mut large = LARGE_PRIMES.into_iter().cycle();
    for count in (2..=MAX_LARGE_FACTORS).rev() {
        for (place, one) in small.iter().enumerate() {
            for other in &small[place..] {
                let mut factors = large.by_ref().take(count);
                let heap = factors.try_fold((one * other) as u32, u32::checked_mul);
                heaps.extend(heap.map(|heap| heap as usize));
            }
        }
    }
    heaps
}
