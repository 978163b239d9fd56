//! From the samples of a box to formulas.

use super::Oracle;
use crate::error::Result;
use crate::rule::Expr;
use crate::work::Meter;

/// Formulas that fit every sample, the best first. The stages 0, 1 and 2 have ever more samples.
pub(super) fn formulas(_: &mut Oracle, _stage: usize, _: &mut Meter) -> Result<Vec<Expr>> {
    Ok(Vec::new())
}
