//! The known values that a formula must fit, whether they are a table's or an oracle's.

use smallvec::smallvec;

use crate::error::Result;
use crate::game::Quantity;
use crate::law::guess::Evidence;
use crate::law::points::Sample;
use crate::rule::{Evaluator, Expr, MachineFormula};
use crate::work::{Meter, Reservation};

/// The search for a law confirms a formula on the heaps after these.
const MAX_HEAPS: usize = 1 << 17;

/// The work of making one sample.
const SAMPLE_COST: u64 = 10;

pub(super) struct Examples<'e> {
    pub(super) variables: Vec<Expr>,
    pub(super) quantity: Quantity,
    /// The smaller ones come first. A formula may say anything of an input that is not among them.
    pub(super) samples: &'e [Sample],
}

impl Examples<'_> {
    /// The samples are taken from the last, since a guess is made to fit the first.
    pub(super) fn fit(&self, formula: &Expr, meter: &mut Meter) -> Result<bool> {
        let formula = MachineFormula::new(formula);
        let mut evaluator = Evaluator::without_sieve(meter);
        for sample in self.samples.iter().rev() {
            let mut claimed = formula.at(&sample.numbers, &mut evaluator)?;
            if self.quantity == Quantity::Outcome {
                claimed = claimed.map(|claimed| (claimed != 0).into());
            }
            if claimed != Some(sample.value.into()) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The first heaps of a table, as samples.
pub(super) struct HeapSamples {
    pub(super) samples: Vec<Sample>,
    _memory: Reservation,
}

impl HeapSamples {
    pub(super) fn of(evidence: &Evidence, meter: &mut Meter) -> Result<Self> {
        let heaps = evidence.from..evidence.values.len().min(evidence.from + MAX_HEAPS);
        let bytes = heaps.len() * size_of::<Sample>();
        let memory = meter
            .budget()
            .reserve(bytes as u128, "the search for a law")?;
        meter.tick(SAMPLE_COST * heaps.len() as u64)?;
        let sample = |heap: usize| Sample {
            numbers: smallvec![heap as i64],
            value: evidence.values[heap],
        };
        Ok(Self {
            samples: heaps.map(sample).collect(),
            _memory: memory,
        })
    }
}
