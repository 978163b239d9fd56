//! Text to a checked rule, and its plain evaluation.

mod automaton;
mod bound;
mod canonical;
mod ceiling;
mod clause;
mod constant;
mod definition;
mod eval;
mod expr;
mod function;
mod header;
mod heaps;
mod legality;
mod linear;
mod machine;
mod note;
mod positions;
mod spelling;
mod syntax;
mod unroll;
mod view;

pub(crate) use automaton::Automaton;
pub(crate) use bound::Bound;
pub(crate) use ceiling::trimmed;
pub(crate) use clause::{Clause, Step};
pub(crate) use definition::Rule;
pub(crate) use eval::{Evaluator, functions};
pub(crate) use expr::{Binary, Expr, HEAP_SLOT, Op, Variable};
pub(crate) use function::{Function, Kind};
pub(crate) use header::Header;
pub(crate) use heaps::{Group, Heap, Heaps, Point};
pub(crate) use linear::Linear;
pub(crate) use machine::{Machine, MachineFormula, Walk};
pub use note::Note;
pub(crate) use spelling::nearest;
pub(crate) use syntax::{Parameters, Start};
pub(crate) use unroll::{short_list, unrolled, unrolled_up_to};
pub(crate) use view::View;

#[cfg(test)]
pub(crate) mod random;
#[cfg(test)]
mod tests;
