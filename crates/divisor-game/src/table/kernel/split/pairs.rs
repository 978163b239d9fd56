//! The inner loops over the pairs of heaps that splits leave.

use super::lane::{Lane, MIN_FLAGS};
use crate::table::shape::{MAX_RESIDUES, Piece};

/// This many pairs are compared between two branches.
const CHUNK: usize = 128;

/// One step compares this many bytes of pairs.
const BYTES_PER_STEP: usize = 32;

/// The steps to write out a pattern of residues.
const STEPS_PER_MASK: usize = 4 * CHUNK;

/// The steps to compare a chunk again under that mask.
const STEPS_PER_MASKED_CHUNK: usize = 24;

/// The result of a search among pairs.
pub(super) struct Search {
    pub(super) found: bool,
    /// A step is half a unit of work.
    pub(super) steps: usize,
}

/// Looks for a pair of the piece whose values have the xor `value`.
#[inline(always)]
pub(super) fn find<T: Lane>(
    firsts: &[T],
    seconds: &[T],
    value: T,
    piece: &Piece,
    modulus: usize,
) -> Search {
    let steps_for = |pairs: usize| pairs * size_of::<T>() / BYTES_PER_STEP;
    let mut mask = None;
    let mut masking_steps = 0;
    let chunks = firsts
        .as_chunks::<CHUNK>()
        .0
        .iter()
        .zip(seconds.as_chunks::<CHUNK>().0);
    for (index, (a, b)) in chunks.enumerate() {
        let mut hit = false;
        for lane in 0..CHUNK {
            hit |= a[lane] ^ b[lane] == value;
        }
        if !hit {
            continue;
        }
        // The pair may be one that the pattern rules out. Some games have such a pair in every chunk.
        if modulus > 1 {
            let mask = mask.get_or_insert_with(|| {
                masking_steps += STEPS_PER_MASK;
                residue_mask(piece, modulus)
            });
            masking_steps += STEPS_PER_MASKED_CHUNK;
            let allowed = &mask[index * CHUNK % modulus..][..CHUNK];
            hit = false;
            for lane in 0..CHUNK {
                hit |= (a[lane] ^ b[lane] == value) & allowed[lane];
            }
        }
        if hit {
            return Search {
                found: true,
                steps: masking_steps + steps_for((index + 1) * CHUNK),
            };
        }
    }
    let mut rest = firsts.len() / CHUNK * CHUNK..firsts.len();
    if modulus > 1 {
        masking_steps += rest.len();
    }
    let found =
        rest.any(|at| firsts[at] ^ seconds[at] == value && piece.allows(piece.first + at, modulus));
    Search {
        found,
        steps: masking_steps + steps_for(firsts.len()),
    }
}

/// Whether each of the first pairs of a piece is allowed: enough for a chunk from any residue.
fn residue_mask(piece: &Piece, modulus: usize) -> [bool; CHUNK + MAX_RESIDUES] {
    let mut mask = [false; CHUNK + MAX_RESIDUES];
    for (slot, allowed) in mask.iter_mut().zip(piece.allowed_in_turn(modulus)) {
        *slot = allowed;
    }
    mask
}

/// Flags the xor of each value with that of its partner.
///
/// It takes eight pairs a turn, since the speed of a shorter loop depends on where it happens to lie
/// in memory. `flags` has a place for every value of a byte or two, so that these need no check of
/// their bounds.
#[inline(always)]
pub(super) fn flag_xors<T: Lane, P: Copy>(
    flags: &mut [bool],
    values: &[T],
    partners: &[P],
    value_of: impl Fn(P) -> T,
) {
    let xor = |value: T, partner: P| (value ^ value_of(partner)).into() as usize;
    let mut done = 0;
    if size_of::<T>() <= 2
        && let Some(flags) = flags.first_chunk_mut::<MIN_FLAGS>()
    {
        for (values, partners) in values
            .as_chunks::<8>()
            .0
            .iter()
            .zip(partners.as_chunks::<8>().0)
        {
            let xors: [usize; 8] = std::array::from_fn(|at| xor(values[at], partners[at]));
            for xor in xors {
                flags[xor % MIN_FLAGS] = true;
            }
        }
        done = values.len() / 8 * 8;
    }
    for (value, partner) in values[done..].iter().zip(&partners[done..]) {
        flags[xor(*value, *partner)] = true;
    }
}

/// The least value from `from` on that is not flagged. It reads eight flags at a time, since a branch
/// on each would be mispredicted often.
#[inline(always)]
pub(super) fn mex_of_flags(flags: &[bool], from: u32) -> u32 {
    const ALL_SET: u64 = u64::MAX / 255;
    let mut passed = (1 << (from % 8 * 8)) - 1;
    for (index, eight) in flags
        .as_chunks::<8>()
        .0
        .iter()
        .enumerate()
        .skip(from as usize / 8)
    {
        let clear =
            !(u64::from_le_bytes(eight.map(u8::from)) | std::mem::take(&mut passed)) & ALL_SET;
        if clear != 0 {
            return 8 * index as u32 + clear.trailing_zeros() / 8;
        }
    }
    from.max(flags.len() as u32)
}
