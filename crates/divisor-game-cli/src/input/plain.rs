//! The fast path for the usual file: a plain number on each line, of which parity needs only the last digit.

/// Calls `answer` with whether each line's number is even, up to the first line that is not just digits from 1 to 9
/// and more digits, or is too near the end to be read eight bytes at a time. Returns the bytes and the lines used.
#[inline]
pub(crate) fn parities(text: &[u8], mut answer: impl FnMut(bool)) -> (usize, u64) {
    /// A longer number goes the way that checks the limit on digits.
    const MAX_DIGITS: usize = 1 << 10;
    let mut start = 0;
    let mut lines = 0;
    while let Some(b'1'..=b'9') = text.get(start) {
        let mut end = start;
        loop {
            let Some(&chunk) = text[end..]
                .first_chunk::<8>()
                .filter(|_| end - start < MAX_DIGITS)
            else {
                return (start, lines);
            };
            let others = non_digits(u64::from_le_bytes(chunk));
            if others != 0 {
                end += others.trailing_zeros() as usize / 8;
                break;
            }
            end += 8;
        }
        start = match text[end..] {
            [b'\n', ..] => end + 1,
            [b'\r', b'\n', ..] => end + 2,
            _ => break,
        };
        answer(text[end - 1].is_multiple_of(2));
        lines += 1;
    }
    (start, lines)
}

/// The top bit of each byte that is no ASCII digit. A digit is below 10 once its upper half is cancelled, and the top
/// bits are masked before the addition so that nothing carries between bytes.
#[inline]
fn non_digits(bytes: u64) -> u64 {
    const EACH: u64 = u64::MAX / 255;
    let values = bytes ^ (EACH * b'0' as u64);
    (((values & (EACH * 0x7f)) + EACH * (0x80 - 10)) | values) & (EACH * 0x80)
}
