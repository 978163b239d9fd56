//! Contest input: cases of a known shape on whatever lines, often after a count of them.

use divisor_game::Number;
use divisor_game::tuples::{Layout, LayoutReader, Tuple};
use divisor_game_report::into_groups;

use crate::failure::{Failure, Result};

/// The heaps of one sum are all held at once, so there may be no more than this.
const MAX_HEAPS: u64 = 10_000_000;

/// This leaves room for a number beside each heap.
const MAX_NUMBERS_IN_LAYOUT: u64 = 2 * MAX_HEAPS;

pub(super) fn require_few_heaps(count: u64) -> Result<()> {
    if count <= MAX_HEAPS {
        Ok(())
    } else {
        Err(Failure::limit("a sum may have at most 10 million heaps"))
    }
}

/// What one case looks like, and the part of it that has been read.
pub(super) enum Shape<'g> {
    Groups(GroupCase<'g>),
    Layout { reader: LayoutReader, read: u64 },
}

/// A case that is one input, or a count of inputs and then the inputs.
pub(super) struct GroupCase<'g> {
    names: &'g [&'g str],
    is_sum: bool,
    /// How many inputs the case has, once it has begun.
    wanted: Option<u64>,
    numbers: Vec<Number>,
}

impl<'g> Shape<'g> {
    pub(super) fn groups(names: &'g [&'g str], is_sum: bool) -> Self {
        Self::Groups(GroupCase {
            names,
            is_sum,
            wanted: None,
            numbers: Vec::new(),
        })
    }

    pub(super) fn layout(layout: &Layout) -> Self {
        Self::Layout {
            reader: layout.reader(),
            read: 0,
        }
    }

    /// The inputs of the case, if this number completes it.
    fn push(&mut self, number: Number) -> Result<Option<Vec<Tuple>>> {
        match self {
            Self::Groups(case) => case.push(number),
            Self::Layout { reader, read } => {
                if *read == MAX_NUMBERS_IN_LAYOUT {
                    return Err(Failure::limit("a case may have at most 20 million numbers"));
                }
                let case = reader.push(number)?;
                *read = if case.is_some() { 0 } else { *read + 1 };
                Ok(case)
            }
        }
    }

    /// How far a case that has begun has got. The text follows "the input ends".
    fn progress(&self) -> Option<String> {
        match self {
            Self::Groups(case) => case.progress(),
            Self::Layout { reader, .. } => Some(format!("before {}", reader.missing()?)),
        }
    }
}

impl GroupCase<'_> {
    fn push(&mut self, number: Number) -> Result<Option<Vec<Tuple>>> {
        if self.is_sum && self.wanted.is_none() {
            let wanted = as_count(&number)?;
            require_few_heaps(wanted.saturating_mul(self.names.len() as u64))?;
            self.wanted = Some(wanted);
        } else {
            self.numbers.push(number);
        }
        let wanted = *self.wanted.get_or_insert(1);
        if ((self.numbers.len() / self.names.len()) as u64) < wanted {
            return Ok(None);
        }
        let inputs = into_groups(&self.numbers, self.names)?;
        self.numbers.clear();
        self.wanted = None;
        Ok(Some(inputs))
    }

    fn progress(&self) -> Option<String> {
        let wanted = self.wanted?;
        let size = self.names.len();
        let read = self.numbers.len();
        Some(if size == 1 {
            format!("after {read} of its {wanted} heaps")
        } else if self.is_sum {
            format!(
                "after {} of its {wanted} groups of {size} numbers",
                read / size
            )
        } else {
            format!("before {}", self.names[read])
        })
    }
}

fn as_count(number: &Number) -> Result<u64> {
    number
        .to_u64()
        .ok_or_else(|| Failure::input(format!("`{number:#}` is too large for a count")))
}

/// How many cases there are.
#[derive(Clone, Copy)]
enum Total {
    /// The first number will say.
    Awaited,
    Announced(u64),
    /// They go on until the input ends.
    Open,
}

pub(super) struct Cases<'g> {
    shape: Shape<'g>,
    total: Total,
    done: u64,
}

impl<'g> Cases<'g> {
    pub(super) fn new(shape: Shape<'g>, is_counted: bool) -> Self {
        Self {
            shape,
            total: if is_counted {
                Total::Awaited
            } else {
                Total::Open
            },
            done: 0,
        }
    }

    /// How many more cases are known to come.
    pub(super) fn left(&self) -> u64 {
        match self.total {
            Total::Announced(total) => total - self.done,
            Total::Awaited | Total::Open => 0,
        }
    }

    /// Counts cases that were answered without passing through here; no more than are left.
    pub(super) fn skip(&mut self, count: u64) {
        self.done += count;
    }

    /// The inputs of each case that these numbers complete.
    pub(super) fn take(
        &mut self,
        numbers: impl Iterator<Item = Number>,
    ) -> Result<Vec<Vec<Tuple>>> {
        let mut complete = Vec::new();
        for number in numbers {
            match self.total {
                Total::Awaited => self.total = Total::Announced(as_count(&number)?),
                Total::Announced(total) if total == self.done => {
                    let cause = format!(
                        "`{number:#}` comes after the last case: the first number announces {total}"
                    );
                    return Err(Failure::input(cause)
                        .hint("without --cases, the first number is solved like the others"));
                }
                Total::Announced(_) | Total::Open => {
                    if let Some(case) = self.shape.push(number)? {
                        complete.push(case);
                        self.done += 1;
                    }
                }
            }
        }
        Ok(complete)
    }

    pub(super) fn finish(self) -> Result<()> {
        let done = self.done;
        if let Some(progress) = self.shape.progress() {
            let case = done + 1;
            let failure = Failure::input(format!("the input ends in case {case}, {progress}"));
            return Err(match self.total {
                Total::Open => failure.hint("if the first number counts the cases, add --cases"),
                _ => failure,
            });
        }
        match self.total {
            Total::Awaited => Err(Failure::input("the input ends before the number of cases")),
            Total::Announced(total) if total > done => Err(Failure::input(format!(
                "the first number announces {total} cases, but the input ends after {done}"
            ))),
            _ => Ok(()),
        }
    }
}
