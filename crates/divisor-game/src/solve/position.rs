//! The heaps on the table.

use std::fmt;

use crate::arith::{Int, Number};
use crate::game::{Move, heaps_of};
use crate::rule::Heaps;

/// Any number of heaps, of which a move changes one. Heaps of 0 vanish, and order does not matter.
///
/// ```
/// use divisor_game::Position;
///
/// assert_eq!(Position::new([6, 0, 4, 6]).to_string(), "4 6 6");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(Vec<(Number, Number)>);

impl Position {
    /// Takes O(k log k) time for k heaps.
    pub fn new(heaps: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        let mut sizes: Vec<Number> = heaps
            .into_iter()
            .map(Into::into)
            .filter(|size| size.to_u64() != Some(0))
            .collect();
        sizes.sort_unstable();
        Self(
            sizes
                .chunk_by(|a, b| a == b)
                .map(|equal| (equal[0].clone(), (equal.len() as u64).into()))
                .collect(),
        )
    }

    /// What a move leaves of its heap.
    pub fn left_by(made: &Move) -> Self {
        Self(made.leaves.clone())
    }

    /// Each distinct size, ascending, with how many heaps have it.
    pub fn heaps(&self) -> &[(Number, Number)] {
        &self.0
    }

    /// The heap, if there is exactly one.
    pub fn single(&self) -> Option<&Number> {
        match self.0.as_slice() {
            [(size, copies)] if copies.to_u64() == Some(1) => Some(size),
            _ => None,
        }
    }

    /// The position after a move, which need not be legal; `None` if there is no heap of its size.
    pub fn after(&self, made: &Move) -> Option<Self> {
        let present = self.0.iter().any(|(size, _)| *size == made.heap);
        let left = present.then(|| self.sizes().replacing(&made.heap.to_int(), &made.left()))?;
        Some(Self(Move::new(&Int::ZERO, &left).leaves))
    }

    pub(super) fn sizes(&self) -> Heaps {
        heaps_of(self.0.iter().cloned())
    }
}

impl From<u64> for Position {
    fn from(heap: u64) -> Self {
        Self::new([heap])
    }
}

/// The sizes with spaces between them, as `5×1000` where there are over three of one, and `0` if there are none.
/// `{:#}` shortens long numbers.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |number: &Number| {
            if f.alternate() {
                format!("{number:#}")
            } else {
                number.to_string()
            }
        };
        let group = |(size, copies): &(Number, Number)| match copies.to_u64() {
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
