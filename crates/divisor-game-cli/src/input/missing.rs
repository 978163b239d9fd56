//! What spreadsheets and data tools write where a number is missing.
//!
//! Such a cell looks like a comment or a title. Skipping it would move every later answer up a row.

use divisor_game_report::quoted;

use crate::failure::Failure;

/// The errors that no `!`, `?` or `/` marks as such: mostly `#N/A` in other languages.
const UNMARKED_ERRORS: [&str; 13] = [
    "N/A",
    "NA",
    "N.A.",
    "NAN",
    "NV",
    "ND",
    "YOK",
    "HIÁNYZIK",
    "PUUTTUU",
    "SAKNAS",
    "NEDOSTUPNÝ",
    "NENÍ_K_DISPOZICI",
    "GETTING_DATA",
];

/// People shout these in comments, with the same `!` that marks an error.
const COMMENT_WORDS: [&str; 7] = ["TODO", "FIXME", "XXX", "NOTE", "NB", "IMPORTANT", "WARNING"];

/// These are in lower case, and without signs, points, spaces, quotes and brackets.
const MISSING_VALUES: [&str; 30] = [
    "",
    "?",
    "\\n",
    "nan",
    "nan(ind)",
    "qnan",
    "na",
    "n/a",
    "nat",
    "na_integer_",
    "na_real_",
    "null",
    "none",
    "nil",
    "nothing",
    "undefined",
    "missing",
    "blank",
    "empty",
    "unknown",
    "inf",
    "infinity",
    "∞",
    "ka",
    "nv",
    "nd",
    "n/d",
    "nvt",
    "s/o",
    "н/д",
];

const CELL_SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Refuses a line whose comment is really a spreadsheet's error, such as `#DIV/0!` or `#WERT!`.
pub(super) fn refuse_spreadsheet_error(line: &str) -> Result<(), Failure> {
    let Some((_, comment)) = line.split_once('#') else {
        return Ok(());
    };
    let ends_word = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'' | ']');
    let (word, rest) = comment.split_at(comment.find(ends_word).unwrap_or(comment.len()));
    let prose_follows = rest
        .trim_start_matches(' ')
        .starts_with(char::is_alphabetic);
    // Data feeds give a reason after `#N/A`.
    if word != "N/A" && (prose_follows || !is_error_name(word)) {
        return Ok(());
    }
    let failure = Failure::input("this is a spreadsheet's error, where a number should be")
        .hint("mend the cell or delete its row; if this is a comment, put a space after the #");
    Err(failure.prefixed(quoted(&format!("#{word}"))))
}

/// In every language, an error's name is in capitals, and nearly all have a `!`, `?` or `/`.
fn is_error_name(word: &str) -> bool {
    let capitals = word.to_uppercase();
    if UNMARKED_ERRORS.contains(&capitals.as_str()) || capitals == "DIV/0!" {
        return true;
    }
    let is_marked = word.ends_with(['!', '?']) || word.contains('/');
    is_marked
        && word == capitals
        && word.contains(char::is_alphabetic)
        && !COMMENT_WORDS.contains(&word.trim_end_matches(['!', '?']))
}

/// The failure for a line that holds nothing but missing values, such as `NaN` or `NULL,NULL`.
pub(super) fn missing_value(line: &str) -> Option<Failure> {
    let all_missing = line
        .split(CELL_SEPARATORS)
        .all(|cell| is_missing(cell) || cell.split_whitespace().all(is_missing));
    if !all_missing {
        return None;
    }
    let failure = Failure::input("this marks a missing value, and is not a number")
        .hint("fill it in or delete its row; if this is a title, put a # before it");
    Some(failure.prefixed(quoted(line)))
}

fn is_missing(cell: &str) -> bool {
    // A row of three or more dashes underlines a title.
    if cell.contains("---") {
        return false;
    }
    let is_wrapping = |c: char| c.is_whitespace() || "\"'“”<>[]+-−–—".contains(c);
    let bare = cell.trim_matches(is_wrapping);
    let bare = match bare.strip_prefix('(') {
        Some(inside) => inside.trim_end_matches(')'),
        None => bare,
    };
    MISSING_VALUES.contains(&bare.replace(['.', ' '], "").to_lowercase().as_str())
}
