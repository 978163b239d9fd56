//! Codeforces 317D's game, whose positions are bit masks and too sparse for a table. Bit k - 1 says
//! that the number k is still there, and a move removes some number with all its multiples.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(crate) const NAME: &str = "a search of bit masks";
pub(crate) const RULE: &str = "n - (n & M[k]) for k in range(29) if n >> k & 1";

const NUMBERS: usize = 29;
pub(crate) const START: u32 = (1 << NUMBERS) - 1;

/// For each number, the bits of its multiples.
pub(crate) fn masks() -> [u32; NUMBERS] {
    std::array::from_fn(|bit| {
        let multiples = (bit..NUMBERS).step_by(bit + 1);
        multiples.map(|multiple| 1 << multiple).sum()
    })
}

/// The standard hasher is slow on purpose, and would make too easy a rival.
#[derive(Default)]
struct OneProduct(u64);

impl Hasher for OneProduct {
    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are integers");
    }

    fn write_u32(&mut self, key: u32) {
        let product = u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product.rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Known = HashMap<u32, u8, BuildHasherDefault<OneProduct>>;

pub(crate) fn plain_value() -> u8 {
    value(START, &masks(), &mut Known::default())
}

fn value(position: u32, masks: &[u32], known: &mut Known) -> u8 {
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let mut seen = 0u64;
    for (bit, mask) in masks.iter().enumerate() {
        if position >> bit & 1 == 1 {
            seen |= 1 << value(position & !mask, masks, known);
        }
    }
    let mex = seen.trailing_ones() as u8;
    known.insert(position, mex);
    mex
}
