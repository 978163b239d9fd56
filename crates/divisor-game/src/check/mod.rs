//! The checker, on which all trust in "proved" rests. It takes a game, a claim and a certificate,
//! and returns a [`Theorem`], or declines. It imports nothing from the tables or the law search.
//!
//! A certificate gives rise to named [obligations](obligation), each a statement about every n from
//! some heap on. The checker supposes that one fails, [translates](translate) that into linear
//! arithmetic, adds the [axioms] about the terms that are not linear, and shows that there is
//! [no solution](cases). The smaller heaps are the [base cases](base), which it computes.

mod axioms;
mod base;
mod cases;
mod certificate;
mod claim;
mod clauses;
mod corollary;
mod declined;
pub(crate) mod digits;
mod exponents;
mod fact;
mod formula;
mod implication;
mod induction;
mod linear;
mod monotone;
mod moves;
mod multiples;
mod obligation;
mod omega;
mod period;
pub(crate) mod points;
mod primes;
mod problem;
mod relations;
mod repetition;
mod scheme;
#[cfg(test)]
mod smtlib;
#[cfg(test)]
mod tests;
mod theorem;
mod theory;
mod trail;
mod translate;
mod unsat_core;

pub(crate) use base::HandedValues;
pub(crate) use certificate::{Certificate, Method, Numeration, PositionProof, Summand, Witness};
pub(crate) use claim::{Claim, Exception};
pub(crate) use corollary::Inference;
pub(crate) use declined::Declined;
pub(crate) use exponents::{game_on_exponents, xor_over_exponents};
pub(crate) use fact::{Fact, Facts};
pub(crate) use implication::{follows, follows_plainly};
pub(crate) use monotone::{Recurrence, Run, Runs, Undo, last_where};
pub(crate) use repetition::{Repetition, repeats};
#[cfg(test)]
pub(crate) use smtlib::z3_answers;
pub(crate) use theorem::{Checker, FactsUsed, Theorem};
