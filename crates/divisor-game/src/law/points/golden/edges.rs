//! Mends a formula where play ends, which is along an edge of the box, on a diagonal, or near the origin.

use std::ops::Add;

use super::{MARGIN, Pair, SAMPLE_COST};
use crate::error::Result;
use crate::law::points::{Oracle, Sample};
use crate::rule::{Binary, Expr};
use crate::work::Meter;

const MAX_PATCHES: usize = 5;

/// A part of the box that a short condition describes.
enum Region {
    Edge {
        slot: usize,
        number: i64,
    },
    Diagonal([usize; 2]),
    /// The inputs whose numbers add up to this.
    Total(i128),
    Point(Sample),
}

/// A region with one outcome, except where an earlier patch applies.
struct Patch {
    region: Region,
    wins: bool,
}

/// The formula with a few patches in front of it, if that makes it fit every sample.
pub(super) fn mended(formula: Expr, oracle: &Oracle, meter: &mut Meter) -> Result<Option<Expr>> {
    let variables = oracle.game().input_header().variables();
    let mut patches: Vec<Patch> = Vec::new();
    while patches.len() <= MAX_PATCHES {
        let patched = patched(&formula, &patches, &variables);
        let Some(misfit) = oracle.first_misfit(&patched, meter)? else {
            return pruned(&formula, patches, oracle, meter).map(Some);
        };
        let regions = Region::around(misfit, &variables);
        meter.tick(SAMPLE_COST * (regions.len() * oracle.samples().len()) as u64)?;
        let is_patched = |sample| patches.iter().any(|patch| patch.region.holds(sample));
        let is_uniform = |region: &Region| {
            let mut within = oracle
                .samples()
                .iter()
                .filter(|sample| region.holds(sample));
            within.all(|sample| sample.value == misfit.value || is_patched(sample))
        };
        let Some(region) = regions.into_iter().find(is_uniform) else {
            break;
        };
        let wins = misfit.value != 0;
        patches.push(Patch { region, wins });
    }
    Ok(None)
}

/// The patched formula, without the patches that later ones have made needless.
fn pruned(
    formula: &Expr,
    mut patches: Vec<Patch>,
    oracle: &Oracle,
    meter: &mut Meter,
) -> Result<Expr> {
    let variables = oracle.game().input_header().variables();
    for index in (0..patches.len()).rev() {
        let patch = patches.remove(index);
        if !oracle.fits(&patched(formula, &patches, &variables), meter)? {
            patches.insert(index, patch);
        }
    }
    Ok(patched(formula, &patches, &variables))
}

fn patched(formula: &Expr, patches: &[Patch], variables: &[Expr]) -> Expr {
    patches.iter().rfold(formula.clone(), |rest, patch| {
        let condition = patch.region.condition(variables, patch.wins);
        if patch.wins {
            Expr::any([condition, rest])
        } else {
            Expr::all([condition, rest])
        }
    })
}

impl Region {
    /// The regions that hold a sample, the large ones first.
    fn around(sample: &Sample, variables: &[Expr]) -> Vec<Self> {
        let numbers = sample.numbers.iter().copied().enumerate();
        let small = numbers.filter(|(_, number)| *number < MARGIN);
        let mut regions = Vec::from_iter(small.map(|(slot, number)| Self::Edge { slot, number }));
        let is_near_origin = regions.len() == variables.len();
        regions.extend(
            Pair::all(variables)
                .iter()
                .map(|pair| Self::Diagonal(pair.slots)),
        );
        if is_near_origin {
            regions.extend([Self::Total(sample.rank().0), Self::Point(sample.clone())]);
        }
        regions.retain(|region| region.holds(sample));
        regions
    }

    fn holds(&self, sample: &Sample) -> bool {
        match self {
            Self::Edge { slot, number } => sample.numbers[*slot] == *number,
            Self::Diagonal([first, second]) => sample.numbers[*first] == sample.numbers[*second],
            Self::Total(total) => sample.rank().0 == *total,
            Self::Point(point) => point.numbers == sample.numbers,
        }
    }

    /// That an input lies inside the region, or else that it lies outside.
    fn condition(&self, variables: &[Expr], is_inside: bool) -> Expr {
        let op = if is_inside { Binary::Eq } else { Binary::Ne };
        let compared = |slot: usize, other: Expr| variables[slot].clone().binary(op, other);
        match self {
            Self::Edge { slot, number } => compared(*slot, Expr::int(*number)),
            Self::Diagonal([first, second]) => compared(*first, variables[*second].clone()),
            Self::Total(total) => {
                let sum = variables[1..]
                    .iter()
                    .cloned()
                    .fold(variables[0].clone(), Expr::add);
                sum.binary(op, Expr::int(*total))
            }
            Self::Point(point) => {
                let numbers = point.numbers.iter().enumerate();
                let parts = numbers.map(|(slot, number)| compared(slot, Expr::int(*number)));
                if is_inside {
                    Expr::all(parts)
                } else {
                    Expr::any(parts)
                }
            }
        }
    }
}
