//! The bytes of a checkpoint: a header, and then blocks of values. `docs/checkpoints.md` describes them.

use std::io;
use std::ops::Range;

use crc32fast::Hasher;

use crate::error::{Error, Result};
use crate::work::Packed;

/// No text starts with the first byte, so not even the shortest one is taken for a header that was cut.
const MAGIC: &[u8] = b"\x89divisor-game checkpoint\n";
const VERSION: u32 = 1;

/// The magic, the version, and the length of the subject.
const HEADER_START: usize = MAGIC.len() + 4 + 8;

/// The first heap, the count, and the bits of each value.
const BLOCK_START: usize = 8 + 4 + 1;
const CHECKSUM: usize = 4;

/// Of a header that names another subject, no more than this is read.
const MAX_FOREIGN_SUBJECT: u64 = 1 << 26;

type ReadBytes = dyn FnMut(Range<u64>) -> io::Result<Vec<u8>> + Send;

/// The bytes that an earlier run has left.
pub(super) struct Saved(pub(super) Box<ReadBytes>);

impl Saved {
    /// There are fewer bytes than `length` only at the end.
    fn read(&mut self, offset: u64, length: usize) -> Result<Vec<u8>> {
        (self.0)(offset..offset + length as u64)
            .map_err(|error| Error::input(format!("cannot read the checkpoint: {error}")))
    }
}

pub(super) enum FoundHeader {
    Expected,
    /// There are no bytes, or only the first ones of the expected header.
    Unfinished,
    OtherSubject(String),
}

/// The format as it stands for one subject.
pub(super) struct Format {
    pub(super) header: Vec<u8>,
    /// Each block's checksum goes on from the header's, which ties the block to its game.
    header_checksum: u32,
    holds_outcomes: bool,
}

impl Format {
    pub(super) fn new(subject: &str, holds_outcomes: bool) -> Self {
        let mut header = MAGIC.to_vec();
        header.extend(VERSION.to_le_bytes());
        header.extend((subject.len() as u64).to_le_bytes());
        header.extend(subject.as_bytes());
        let header_checksum = crc32fast::hash(&header);
        header.extend(header_checksum.to_le_bytes());
        Self {
            header,
            header_checksum,
            holds_outcomes,
        }
    }

    /// It fails unless the bytes are a checkpoint of this version, and tell what it is of.
    pub(super) fn read_header(&self, saved: &mut Saved) -> Result<FoundHeader> {
        let start = saved.read(0, self.header.len())?;
        if start == self.header {
            return Ok(FoundHeader::Expected);
        }
        if self.header.starts_with(&start) {
            return Ok(FoundHeader::Unfinished);
        }
        let Some(fields) = start.strip_prefix(MAGIC) else {
            return Err(Error::input("this is not a checkpoint"));
        };
        let damaged =
            || Error::input("the checkpoint's header is damaged, so its game is not known");
        let (version, fields) = fields.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(Error::input(format!(
                "the checkpoint is in format {version}, but this version reads only format {VERSION}"
            )));
        }
        let length = u64::from_le_bytes(*fields.first_chunk().ok_or_else(damaged)?);
        let length = HEADER_START + length.min(MAX_FOREIGN_SUBJECT) as usize + CHECKSUM;
        let header = saved.read(0, length)?;
        let subject = verified(&header, 0)
            .and_then(|header| header.get(HEADER_START..))
            .ok_or_else(damaged)?;
        Ok(FoundHeader::OtherSubject(
            String::from_utf8_lossy(subject).into_owned(),
        ))
    }

    pub(super) fn block(&self, values: &Packed) -> Vec<u8> {
        let mut block = Vec::with_capacity(block_length(values) as usize);
        block.extend((values.heaps.start as u64).to_le_bytes());
        block.extend((values.heaps.len() as u32).to_le_bytes());
        block.push(values.bits_each);
        block.extend_from_slice(&values.bytes);
        block.extend(checksum(&block, self.header_checksum));
        block
    }

    /// The block at this offset, if it is whole and sound, and starts at the heap `first`.
    pub(super) fn read_block(
        &self,
        saved: &mut Saved,
        offset: u64,
        first: usize,
    ) -> Result<Option<Packed>> {
        let start = saved.read(offset, BLOCK_START)?;
        let fields = start.strip_prefix(&(first as u64).to_le_bytes());
        let Some((count, &[bits_each])) = fields.and_then(<[u8]>::split_first_chunk) else {
            return Ok(None);
        };
        let count = u32::from_le_bytes(*count) as usize;
        let widths: &[u8] = if self.holds_outcomes {
            &[1]
        } else {
            &[8, 16, 32]
        };
        if !(1..=Packed::MAX_HEAPS).contains(&count) || !widths.contains(&bits_each) {
            return Ok(None);
        }
        let length = BLOCK_START + (count * usize::from(bits_each)).div_ceil(8) + CHECKSUM;
        let block = saved.read(offset, length)?;
        let content = verified(&block, self.header_checksum).filter(|_| block.len() == length);
        Ok(content.map(|content| Packed {
            heaps: first..first + count,
            bits_each,
            bytes: content[BLOCK_START..].to_vec(),
        }))
    }
}

pub(super) fn block_length(values: &Packed) -> u64 {
    (BLOCK_START + values.bytes.len() + CHECKSUM) as u64
}

fn checksum(bytes: &[u8], initial: u32) -> [u8; CHECKSUM] {
    let mut hasher = Hasher::new_with_initial(initial);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

/// The bytes without the checksum at their end, if that is right.
fn verified(bytes: &[u8], initial: u32) -> Option<&[u8]> {
    let (content, stored) = bytes.split_last_chunk()?;
    (checksum(content, initial) == *stored).then_some(content)
}
