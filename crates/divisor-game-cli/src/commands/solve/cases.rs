//! Contest input: a count of cases, and then the cases, on whatever lines.

use divisor_game::Number;

use crate::failure::{Failure, Result};

/// The heaps of one sum are all held at once, so there may be no more than this.
const MAX_HEAPS: u64 = 10_000_000;

pub(super) fn require_few_heaps(count: u64) -> Result<()> {
    if count <= MAX_HEAPS {
        Ok(())
    } else {
        Err(Failure::limit("a sum may have at most 10 million heaps"))
    }
}

/// A case whose heaps are still being read.
struct OpenCase {
    heaps: Vec<Number>,
    wanted: u64,
}

pub(super) struct Cases {
    sums: bool,
    announced: Option<u64>,
    done: u64,
    open: Option<OpenCase>,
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
                    return Err(Failure::input(cause)
                        .hint("without --cases, the first number is solved like the others"));
                }
                (_, Some(open)) => open.heaps.push(number),
                (_, None) if self.sums => {
                    let wanted = count()?;
                    require_few_heaps(wanted)?;
                    self.open = Some(OpenCase {
                        heaps: Vec::new(),
                        wanted,
                    });
                }
                (_, None) => {
                    self.open = Some(OpenCase {
                        heaps: vec![number],
                        wanted: 1,
                    })
                }
            }
            if let Some(case) = self
                .open
                .take_if(|open| open.heaps.len() as u64 == open.wanted)
            {
                complete.push(case.heaps);
                self.done += 1;
            }
        }
        Ok(complete)
    }

    pub(super) fn finish(self) -> Result<()> {
        Err(Failure::input(match (self.announced, self.open) {
            (None, _) => "the input ends before the number of cases".into(),
            (_, Some(OpenCase { heaps, wanted })) => {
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
