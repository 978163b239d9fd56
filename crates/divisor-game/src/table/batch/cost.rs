//! The work that the batch evaluator counts. A cost of less than a unit for each row is written as a
//! division where it is counted.

/// Visiting one node of the tree, and allocating its column.
pub(super) const NODE: u64 = 40;

/// Taking one step of a comprehension with a whole frame.
pub(super) const STEP: u64 = 60;

/// For one row: a division or a power, which have no vector instructions.
pub(super) const SCALAR_OPERATION: u64 = 2;

/// For one row: copying it into another frame, or folding it into its origin.
pub(super) const GATHER: u64 = 2;

/// For one row, or one item: a binary search in a literal list, or the sorting of that list.
pub(super) const LOOKUP: u64 = 8;

/// For one row: a logarithm, a root or a valuation, which each take a few divisions or products.
pub(super) const SHORT_LOOP: u64 = 6;

/// For one row: Euclid's algorithm.
pub(super) const GCD: u64 = 20;

/// For one row: a look at the sieve.
pub(super) const SIEVED_PRIME_TEST: u64 = 2;

/// For one row: a primality test past the end of the sieve.
pub(super) const PRIME_TEST: u64 = 60;

/// For one row: handing a function's arguments to the plain evaluator, which counts the rest.
pub(super) const PLAIN_CALL: u64 = 15;

/// Writing out one divisor.
pub(super) const DIVISOR: u64 = 4;
