//! The heaps on the table.

use std::collections::BTreeMap;
use std::fmt;

use super::moves::{Move, heaps_of};
use super::tuple::Outward;
use crate::arith::{Int, Number};
use crate::rule::{Heap, Heaps};

/// Any number of heaps, of which a move changes one. Heaps of 0 vanish, and order does not matter. In the
/// [`tuples`](crate::tuples) module, a heap is a tuple.
///
/// ```
/// use divisor_game::Position;
///
/// assert_eq!(Position::new([6, 0, 4, 6]).to_string(), "4 6 6");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position<H = Number>(Vec<(H, Number)>);

impl Position {
    /// Takes O(k log k) time for k heaps.
    pub fn new(heaps: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        let sizes = heaps.into_iter().map(Into::<Number>::into);
        Self::of(sizes.filter(|size| size.to_u64() != Some(0)).collect())
    }
}

impl<H: Clone + Ord> Position<H> {
    pub(super) fn of(mut sizes: Vec<H>) -> Self {
        sizes.sort_unstable();
        Self(
            sizes
                .chunk_by(|a, b| a == b)
                .map(|equal| (equal[0].clone(), (equal.len() as u64).into()))
                .collect(),
        )
    }

    /// What a move leaves of its heap.
    pub fn left_by(made: &Move<H>) -> Self {
        Self(made.leaves.clone())
    }

    /// Each distinct size, ascending, with how many heaps have it.
    pub fn heaps(&self) -> &[(H, Number)] {
        &self.0
    }

    /// The heap, if there is exactly one.
    pub fn single(&self) -> Option<&H> {
        match self.0.as_slice() {
            [(size, copies)] if copies.to_u64() == Some(1) => Some(size),
            _ => None,
        }
    }

    /// The position after a move, which need not be legal; `None` if there is no heap of its size.
    pub fn after(&self, made: &Move<H>) -> Option<Self> {
        let mut counts: BTreeMap<&H, Int> = self
            .0
            .iter()
            .map(|(size, copies)| (size, copies.to_int()))
            .collect();
        let changed = counts.get_mut(&made.heap)?;
        *changed = &*changed - &Int::ONE;
        for (size, copies) in &made.leaves {
            let count = counts.entry(size).or_default();
            *count = &*count + &copies.to_int();
        }
        let present = counts.into_iter().filter(|(_, count)| count.is_positive());
        Some(Self(
            present
                .map(|(size, count)| (size.clone(), Number::from_int(&count)))
                .collect(),
        ))
    }

    pub(crate) fn sizes<I: Heap>(&self) -> Heaps<I>
    where
        H: Outward,
    {
        heaps_of(&self.0)
    }
}

impl From<u64> for Position {
    fn from(heap: u64) -> Self {
        Self::new([heap])
    }
}

/// The sizes with spaces between them, as `5×1000` where there are over three of one, and `0` if there are none.
/// `{:#}` shortens long numbers.
impl<H: fmt::Display> fmt::Display for Position<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |number: &dyn fmt::Display| {
            if f.alternate() {
                format!("{number:#}")
            } else {
                number.to_string()
            }
        };
        let group = |(size, copies): &(H, Number)| match copies.to_u64() {
            Some(few @ ..=3) => vec![shown(size); few as usize].join(" "),
            _ => format!("{}×{}", shown(size), shown(copies)),
        };
        let groups: Vec<String> = self.0.iter().map(group).collect();
        f.write_str(&if groups.is_empty() {
            "0".into()
        } else {
            groups.join(" ")
        })
    }
}
