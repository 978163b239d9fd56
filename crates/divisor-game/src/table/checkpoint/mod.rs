//! A table's values as bytes that outlast the run. Where the bytes are kept is the caller's matter.

mod format;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, io};

use format::{Format, FoundHeader, Saved, block_length};

use super::builder::stored_quantity;
use crate::error::{Error, Result};
use crate::game::{Game, Quantity};
use crate::work::{Budget, Keeper, Packed};

/// The saved values of one game without a header, from heap 0 up.
///
/// Every table of that game and quantity that works under the [budget](Self::added_to) takes the values that were
/// saved before, and saves those that it adds, some 30 times a second.
///
/// ```
/// use std::sync::mpsc;
///
/// use divisor_game::{Budget, Checkpoint, Game, Quantity, Table};
///
/// let game = Game::named("kayles")?;
/// let (sender, appended) = mpsc::channel();
/// let nothing_yet = |_| Ok(Vec::new());
/// let checkpoint = Checkpoint::open(&game, Quantity::Grundy, nothing_yet, move |bytes| drop(sender.send(bytes)))?;
/// Table::new(&game, Quantity::Grundy, 1..=500, &checkpoint.added_to(Budget::default()))?.summary()?;
///
/// let saved: Vec<u8> = appended.try_iter().flatten().collect();
/// let read = move |range: std::ops::Range<u64>| {
///     Ok(saved.iter().take(range.end as usize).skip(range.start as usize).copied().collect())
/// };
/// assert_eq!(Checkpoint::open(&game, Quantity::Grundy, read, drop)?.last_heap(), Some(500));
/// # Ok::<(), divisor_game::Error>(())
/// ```
pub struct Checkpoint(Arc<Shared>);

struct Shared {
    subject: String,
    format: Format,
    /// The first heap that earlier runs have not saved.
    loadable_end: usize,
    sound_bytes: u64,
    reader: Mutex<Reader>,
    writer: Mutex<Writer>,
}

struct Reader {
    saved: Saved,
    /// The block that was read last. It has no heaps before the first one is read.
    block: Packed,
    next_offset: u64,
}

struct Writer {
    append: Box<dyn FnMut(Vec<u8>) + Send>,
    has_header: bool,
    end: usize,
}

impl Checkpoint {
    /// Verifies the bytes that earlier runs have saved, of which there may be none.
    ///
    /// `read` gives a range of those bytes, or as much of it as there is. `append` gets the new ones, which belong
    /// after the [sound bytes](Self::sound_bytes). It is not called before a table grows.
    ///
    /// # Errors
    /// If the rule has a header, `read` fails, or the bytes are no checkpoint of this game and quantity.
    pub fn open(
        game: &Game,
        quantity: Quantity,
        read: impl FnMut(Range<u64>) -> io::Result<Vec<u8>> + Send + 'static,
        append: impl FnMut(Vec<u8>) + Send + 'static,
    ) -> Result<Self> {
        game.require_no_header()?;
        let quantity = stored_quantity(game, quantity);
        let subject = subject(game, quantity);
        let format = Format::new(&subject, quantity == Quantity::Outcome);
        let mut saved = Saved(Box::new(read));
        let has_header = match format.read_header(&mut saved)? {
            FoundHeader::Expected => true,
            FoundHeader::Unfinished => false,
            FoundHeader::OtherSubject(other) => return Err(mismatch(&other, &subject)),
        };
        let mut reader = Reader {
            saved,
            block: Packed::default(),
            next_offset: 0,
        };
        if has_header {
            reader.rewind(&format);
            while reader.advance(&format)? {}
        }
        let end = reader.block.heaps.end;
        Ok(Self(Arc::new(Shared {
            subject,
            format,
            loadable_end: end,
            sound_bytes: reader.next_offset,
            reader: Mutex::new(reader),
            writer: Mutex::new(Writer {
                append: Box::new(append),
                has_header,
                end,
            }),
        })))
    }

    /// How many of the bytes were sound when it was opened. The rest is cut short or damaged, and must be removed
    /// before any is appended.
    pub fn sound_bytes(&self) -> u64 {
        self.0.sound_bytes
    }

    /// The last heap whose value is saved by now.
    pub fn last_heap(&self) -> Option<u64> {
        (self.0.end() as u64).checked_sub(1)
    }

    /// The same budget, with this checkpoint in place of any other.
    #[must_use]
    pub fn added_to(&self, budget: Budget) -> Budget {
        budget.with_keeper(self.0.clone())
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint")
            .field("last_heap", &self.last_heap())
            .finish_non_exhaustive()
    }
}

/// All that decides the values: a line for the quantity, one for the convention, and one for each clause.
pub(super) fn subject(game: &Game, stored: Quantity) -> String {
    let quantity = match stored {
        Quantity::Grundy => "Grundy values",
        Quantity::Outcome => "outcomes",
        Quantity::Remoteness => "remoteness",
    };
    let convention = if game.is_misere() {
        "misère"
    } else {
        "normal"
    };
    let clauses = game.rule.canonical_text();
    format!("{quantity}\n{convention} play\n{clauses}")
}

fn mismatch(found: &str, wanted: &str) -> Error {
    let [found, wanted] = [found, wanted].map(|text| text.splitn(3, '\n').collect::<Vec<_>>());
    if found.get(2) != wanted.get(2) {
        return Error::input(
            "this is the checkpoint of another game, with another rule or other constants",
        );
    }
    let line = usize::from(found[1] != wanted[1]);
    Error::input(format!(
        "this checkpoint is for {}, not for {}",
        found[line].escape_debug(),
        wanted[line]
    ))
}

impl Reader {
    fn rewind(&mut self, format: &Format) {
        self.block = Packed::default();
        self.next_offset = format.header.len() as u64;
    }

    /// Goes on to the next block, if there is a sound one.
    fn advance(&mut self, format: &Format) -> Result<bool> {
        let first = self.block.heaps.end;
        let Some(block) = format.read_block(&mut self.saved, self.next_offset, first)? else {
            return Ok(false);
        };
        self.next_offset += block_length(&block);
        self.block = block;
        Ok(true)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Keeper for Shared {
    fn subject(&self) -> &str {
        &self.subject
    }

    fn load(&self, heaps: Range<usize>, into: &mut Vec<u32>) -> Result<()> {
        let mut reader = locked(&self.reader);
        let mut next = heaps.start;
        let end = heaps.end.min(self.loadable_end);
        if next < reader.block.heaps.start {
            reader.rewind(&self.format);
        }
        while next < end {
            if next < reader.block.heaps.end {
                let stop = end.min(reader.block.heaps.end);
                reader.block.unpack(next..stop, into);
                next = stop;
            } else if !reader.advance(&self.format)? {
                return Err(Error::input("the checkpoint was changed while in use"));
            }
        }
        Ok(())
    }

    fn end(&self) -> usize {
        locked(&self.writer).end
    }

    fn save(&self, values: Packed) {
        let mut writer = locked(&self.writer);
        // Another table under the same budget may have saved them first.
        if values.heaps.start != writer.end {
            return;
        }
        if !writer.has_header {
            (writer.append)(self.format.header.clone());
            writer.has_header = true;
        }
        (writer.append)(self.format.block(&values));
        writer.end = values.heaps.end;
    }
}
