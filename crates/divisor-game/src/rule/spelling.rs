//! Finds the name that was probably meant.

/// No name that is worth suggesting is longer than this.
const MAX_LENGTH: usize = 64;

/// One slip is allowed for each this many characters, since short names are all near each other.
const CHARACTERS_PER_SLIP: usize = 4;

const MAX_SLIPS: usize = 2;

/// The candidate that `word` is a misspelling or the start of, in any letter case.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word: String = word
        .chars()
        .take(MAX_LENGTH)
        .flat_map(char::to_lowercase)
        .collect();
    let allowed_slips = (word.chars().count() / CHARACTERS_PER_SLIP).min(MAX_SLIPS);
    let slips_if_near = |candidate: &'a str| {
        let name = candidate.to_lowercase();
        let slips = strsim::osa_distance(&word, &name);
        let is_near = slips <= allowed_slips || (allowed_slips > 0 && name.starts_with(&word));
        is_near.then_some((slips, candidate))
    };
    let near = candidates.into_iter().filter_map(slips_if_near);
    near.min_by_key(|(slips, _)| *slips).map(|(_, name)| name)
}
