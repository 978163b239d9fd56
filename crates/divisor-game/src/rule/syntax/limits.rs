//! The limits on a rule's text and tree. They apply before any budget does.

pub(super) const MAX_BYTES: usize = 1 << 20;

/// The deepest nesting that may be written.
pub(super) const MAX_NESTING: usize = 100;

/// The deepest tree. Chains such as `a * b * c` deepen it without nesting, and evaluation recurses
/// this far.
pub(super) const MAX_DEPTH: u32 = 400;

/// Chained comparisons and parameters are copied into the tree, so its size needs a limit of its own.
pub(super) const MAX_NODES: u32 = 1 << 21;

/// Each variable has a bit in a 64-bit mask.
pub(super) const MAX_VARIABLES: usize = 60;

/// The length of all the literals together, which an exponent can make far longer than their text.
pub(super) const MAX_LITERAL_BITS: u64 = 1 << 25;

/// The length of all the long constants that folding keeps. Later ones are left to evaluation, which
/// charges them to a budget.
pub(super) const MAX_FOLDED_BITS: u64 = 1 << 23;

/// More notes than this would bury the answer.
pub(super) const MAX_NOTES: usize = 5;
