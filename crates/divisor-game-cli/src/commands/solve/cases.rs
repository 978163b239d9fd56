//! Contest input: a count of cases, and then the cases, on whatever lines.

use divisor_game::Number;

use super::require_few_heaps;
use crate::failure::{Failure, Result};

pub(super) struct Cases {
    sums: bool,
    announced: Option<u64>,
    done: u64,
    /// The heaps of the case being read, and how many it must have.
    open: Option<(Vec<Number>, u64)>,
}

impl Cases {
    pub(super) fn new(sums: bool) -> Self {
        Self {
            sums,
            announced: None,
            done: 0,
            open: None,
        }
    }

    pub(super) fn left(&self) -> u64 {
        self.announced.map_or(0, |announced| announced - self.done)
    }

    /// Counts cases that were answered without passing through here; no more than are left.
    pub(super) fn skip(&mut self, count: u64) {
        self.done += count;
    }

    /// The cases that these numbers complete.
    pub(super) fn take(
        &mut self,
        numbers: impl Iterator<Item = Number>,
    ) -> Result<Vec<Vec<Number>>> {
        let mut complete = Vec::new();
        for number in numbers {
            let count = || {
                number
                    .to_u64()
                    .ok_or_else(|| Failure::input(format!("`{number:#}` is too large for a count")))
            };
            match (self.announced, &mut self.open) {
                (None, _) => self.announced = Some(count()?),
                (Some(announced), _) if announced == self.done => {
                    let cause = format!(
                        "`{number:#}` comes after the last case: the first number announces {announced}"
                    );
                    return Err(
                        Failure::input(cause).hint("without --cases, every number is a heap")
                    );
                }
                (_, Some((heaps, _))) => heaps.push(number),
                (_, None) if self.sums => {
                    self.open = Some((
                        Vec::new(),
                        count().and_then(|n| require_few_heaps(n).map(|()| n))?,
                    ))
                }
                (_, None) => self.open = Some((vec![number], 1)),
            }
            if let Some((heaps, _)) = self
                .open
                .take_if(|(heaps, wanted)| heaps.len() as u64 == *wanted)
            {
                complete.push(heaps);
                self.done += 1;
            }
        }
        Ok(complete)
    }

    pub(super) fn finish(self) -> Result<()> {
        Err(Failure::input(match (self.announced, self.open) {
            (None, _) => "the input ends before the number of cases".into(),
            (_, Some((heaps, wanted))) => {
                format!(
                    "the input ends in case {}, after {} of its {wanted} heaps",
                    self.done + 1,
                    heaps.len()
                )
            }
            (Some(announced), _) if announced > self.done => {
                format!(
                    "the first number announces {announced} cases, but the input ends after {}",
                    self.done
                )
            }
            _ => return Ok(()),
        }))
    }
}
