//! Every source of formulas for a box of samples.

use super::{Oracle, golden, guess};
use crate::error::Result;
use crate::law::digits;
use crate::rule::Expr;
use crate::work::Meter;

/// Formulas that fit every sample, the best first.
pub(super) fn formulas(oracle: &mut Oracle, stage: usize, meter: &mut Meter) -> Result<Vec<Expr>> {
    if oracle.samples().is_empty() {
        return Ok(Vec::new());
    }
    meter.report("looking for a law", 0, None);
    // An irrational pattern is seldom a coincidence, and the other sources would search in vain for it.
    let irrational = golden::formulas(oracle, meter)?;
    if !irrational.is_empty() {
        return Ok(irrational);
    }
    let mut formulas = guess::formulas(oracle, meter)?;
    // An automaton is hard to read, so other formulas get the first stage to themselves.
    if formulas.is_empty() || stage > 0 {
        formulas.extend(digits::for_inputs(oracle, meter)?);
    }
    Ok(formulas)
}
