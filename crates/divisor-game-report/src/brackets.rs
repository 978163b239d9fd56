//! Whether the brackets among some numbers agree with the groups that the numbers come in.

use crate::splitter::Flaw;
use crate::words::counted;

/// A list of sums of groups needs three levels. The bound keeps a stream of `[` from filling the memory.
const MAX_DEPTH: usize = 64;

/// Follows the brackets of a text, so that `(3, 5, 4) (6)` is never read as two pairs.
#[derive(Debug)]
pub(crate) struct Brackets {
    group_size: u64,
    has_counts: bool,
    numbers_read: u64,
    open: Vec<Opening>,
}

#[derive(Debug)]
struct Opening {
    numbers_before: u64,
    /// Round brackets with no others inside hold one group, and all others a list of groups.
    holds_one_group: bool,
}

impl Brackets {
    pub(crate) fn new(group_size: usize) -> Self {
        Self {
            group_size: group_size as u64,
            has_counts: false,
            numbers_read: 0,
            open: Vec::new(),
        }
    }

    pub(crate) fn with_counts(mut self) -> Self {
        self.has_counts = true;
        self
    }

    /// Whether a line of this many numbers is just one group.
    pub(crate) fn is_whole_line(&self, numbers: usize) -> bool {
        numbers as u64 == self.group_size && self.may_start_group()
    }

    pub(crate) fn count_number(&mut self) {
        self.numbers_read += 1;
    }

    /// Takes note of the brackets in the text between two numbers.
    pub(crate) fn pass(&mut self, gap: &str) -> Result<(), Flaw> {
        gap.chars().try_for_each(|mark| match mark {
            '(' | '[' => self.open(mark == '('),
            ')' | ']' => self.close(),
            _ => Ok(()),
        })
    }

    fn may_start_group(&self) -> bool {
        self.has_counts || self.numbers_read.is_multiple_of(self.group_size)
    }

    fn open(&mut self, is_round: bool) -> Result<(), Flaw> {
        if !self.may_start_group() {
            return Err(self.flaw("a bracket opens in the middle of a group".into()));
        }
        if self.open.len() == MAX_DEPTH {
            return Err(self.flaw("too many brackets are open".into()));
        }
        if let Some(outer) = self.open.last_mut() {
            outer.holds_one_group = false;
        }
        self.open.push(Opening {
            numbers_before: self.numbers_read,
            holds_one_group: is_round,
        });
        Ok(())
    }

    fn close(&mut self) -> Result<(), Flaw> {
        let Some(opening) = self.open.pop() else {
            return Ok(());
        };
        let held = self.numbers_read - opening.numbers_before;
        let fits = if opening.holds_one_group {
            held == self.group_size
        } else {
            self.has_counts || held.is_multiple_of(self.group_size)
        };
        if fits {
            return Ok(());
        }
        let held = counted(held, "number");
        Err(self.flaw(format!("these brackets hold {held}")))
    }

    fn flaw(&self, message: String) -> Flaw {
        Flaw::Ambiguous {
            message,
            hint: format!("give the numbers in groups of {}", self.group_size),
        }
    }
}
