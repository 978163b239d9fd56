//! Where one number on a line ends and the next begins, and the lines on which that is not clear.

use std::ops::Range;

use divisor_game::Number;

use crate::brackets::Brackets;
use crate::words::{clipped, quoted, without_comment};

const OPERATORS: [char; 5] = ['+', '-', '*', '^', '='];
const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];

/// Spaces that are put inside numbers, to group their thousands.
const GROUPING_SPACES: [char; 3] = ['\u{a0}', '\u{202f}', '\u{2009}'];

/// A piece of a line that cannot be read as numbers.
#[derive(Debug)]
pub struct Unreadable {
    /// The piece, as it stands inside a message.
    pub quoted: String,
    /// What is wrong with it.
    pub flaw: Flaw,
}

/// What is wrong with an [`Unreadable`] piece of a line.
#[derive(Debug)]
pub enum Flaw {
    /// It is not a number, or it is too large.
    Number(divisor_game::Error),
    /// It can be read in two ways, or it is not clear which numbers make a group.
    Ambiguous {
        /// What is not clear.
        message: String,
        /// How to write what is meant.
        hint: String,
    },
}

/// Reads the numbers on lines as people type them, such as `3, 5`, `[1 2]` or `10^18 + 3`.
#[derive(Debug, Default)]
pub struct Splitter {
    /// A list may go on over several lines.
    open_brackets: usize,
    /// Where numbers come in groups of several, brackets must agree with the groups.
    groups: Option<Brackets>,
}

struct Word {
    place: Range<usize>,
    in_brackets: bool,
}

/// Files from old judges end in Ctrl-Z, `\u{1a}`, as DOS wrote them.
fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | '[' | ']' | '\u{feff}' | '\u{200b}' | '\u{1a}'
        )
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Splitter {
    /// For numbers that come in groups of this size. A group of several may stand in round brackets too.
    pub fn for_groups(size: usize) -> Self {
        Self {
            open_brackets: 0,
            groups: (size > 1).then(|| Brackets::new(size)),
        }
    }

    /// Allows counts between the groups, so that a group may start at any number.
    #[must_use]
    pub fn with_counts(mut self) -> Self {
        self.groups = self.groups.map(Brackets::with_counts);
        self
    }

    /// Whether the last line has left a list open.
    pub fn is_in_brackets(&self) -> bool {
        self.open_brackets > 0
    }

    /// Adds the numbers of one line to `numbers`.
    ///
    /// # Errors
    /// If a piece of the line is not a number, or is ambiguous.
    pub fn split(&mut self, line: &str, numbers: &mut Vec<Number>) -> Result<(), Unreadable> {
        let line = without_comment(line);
        let words = self.words(line);
        let blamed = |place: Range<usize>, flaw: Flaw| Unreadable {
            quoted: quoted(&line[place]),
            flaw,
        };
        for run in words.chunk_by(|a, b| !b.in_brackets && &line[a.place.end..b.place.start] == ",")
        {
            let place = run[0].place.start..run[run.len() - 1].place.end;
            // As one number, the `100,162` of a file of pairs would leave its group short.
            let is_one_group = self
                .groups
                .as_ref()
                .is_some_and(|groups| groups.is_whole_line(words.len()))
                && !run
                    .iter()
                    .any(|word| is_padded_group(&line[word.place.clone()]));
            if run.len() > 1 && !is_one_group && could_be_thousands(&line[place.clone()]) {
                return Err(blamed(place.clone(), one_or_several(&line[place], &[','])));
            }
        }
        let mut start = None;
        let mut read_to = 0;
        for (index, word) in words.iter().enumerate() {
            let first = *start.get_or_insert(word.place.start);
            if let Some(next) = words.get(index + 1) {
                let both = first..next.place.end;
                let own = &line[word.place.clone()];
                let gap = &line[word.place.end..next.place.start];
                if goes_on(own, gap, &line[next.place.clone()], &line[both.clone()])
                    .map_err(|flaw| blamed(both, flaw))?
                {
                    continue;
                }
            }
            let place = start.take().unwrap_or(first)..word.place.end;
            let number = line[place.clone()].parse();
            numbers.push(number.map_err(|error| blamed(place.clone(), Flaw::Number(error)))?);
            if let Some(groups) = &mut self.groups {
                let gap = &line[read_to..place.start];
                groups
                    .pass(gap)
                    .map_err(|flaw| blamed(0..line.len(), flaw))?;
                groups.count_number();
                read_to = place.end;
            }
        }
        if let Some(groups) = &mut self.groups {
            groups
                .pass(&line[read_to..])
                .map_err(|flaw| blamed(0..line.len(), flaw))?;
        }
        Ok(())
    }

    /// The words are what stands between separators. Inside quotes, nothing separates.
    fn words(&mut self, line: &str) -> Vec<Word> {
        let mut words = Vec::new();
        let mut start = None;
        let mut closing_quote = None;
        for (at, c) in line.char_indices() {
            let c = match c {
                '(' if self.groups.is_some() => '[',
                ')' if self.groups.is_some() => ']',
                _ => c,
            };
            if closing_quote.is_some() {
                closing_quote = closing_quote.filter(|&quote| quote != c);
            } else if !is_separator(c) {
                start.get_or_insert(at);
                closing_quote = QUOTES
                    .iter()
                    .find(|(open, _)| *open == c)
                    .map(|(_, close)| *close);
            } else {
                if let Some(start) = start.take() {
                    words.push(self.word(start..at));
                }
                match c {
                    '[' => self.open_brackets += 1,
                    ']' => self.open_brackets = self.open_brackets.saturating_sub(1),
                    _ => {}
                }
            }
        }
        if let Some(start) = start {
            words.push(self.word(start..line.len()));
        }
        words
    }

    fn word(&self, place: Range<usize>) -> Word {
        Word {
            place,
            in_brackets: self.open_brackets > 0,
        }
    }
}

/// Whether `next` belongs to the same number as `word`, as in `10^18 + 3` or `n = 12`.
fn goes_on(word: &str, gap: &str, next: &str, both: &str) -> Result<bool, Flaw> {
    if !gap.chars().all(|c| c.is_whitespace() && c != '\t') {
        return Ok(false);
    }
    if word.ends_with(OPERATORS) || next.starts_with(['*', '^', '=']) || next == "+" || next == "-"
    {
        return Ok(true);
    }
    if next.starts_with('+') {
        return Err(Flaw::Ambiguous {
            message: "this is ambiguous: it could be one sum or two numbers".into(),
            hint: format!(
                "write {} for the sum, or {} for two",
                both.replace(gap, ""),
                both.replace(gap, ", ")
            ),
        });
    }
    let digits_meet = word.ends_with(|c: char| c.is_ascii_digit())
        && next.starts_with(|c: char| c.is_ascii_digit());
    let zero_group = gap == " " && word.len() <= 4 && is_padded_group(next);
    if digits_meet && (zero_group || (gap.chars().count() == 1 && gap.starts_with(GROUPING_SPACES)))
    {
        let marks = [&GROUPING_SPACES[..], &[' ']].concat();
        return Err(one_or_several(both, &marks));
    }
    Ok(false)
}

/// Three digits with a leading zero, which nobody writes but as a group of thousands.
fn is_padded_group(word: &str) -> bool {
    word.starts_with('0') && is_group(word)
}

/// Three digits, and then no more of them.
fn is_group(word: &str) -> bool {
    word.bytes().take_while(u8::is_ascii_digit).count() == 3 && !word[3..].starts_with('_')
}

/// Whether a run of words, joined by bare commas, could be one number such as 12,345.
fn could_be_thousands(run: &str) -> bool {
    let Some((head, tail)) = run
        .split_once(',')
        .filter(|_| !run.contains(['"', '\'', '“']))
    else {
        return false;
    };
    let head = head.rsplit(['+', '=']).next().unwrap_or(head);
    let leads = is_digits(head) && head.len() <= 3 && !head.starts_with('0');
    (leads && tail.split(',').all(is_group)) || tail.split(',').any(is_padded_group)
}

fn one_or_several(text: &str, marks: &[char]) -> Flaw {
    let text = clipped(text, 60);
    Flaw::Ambiguous {
        message: "this is ambiguous: it could be one number with grouped thousands, or several"
            .into(),
        hint: format!(
            "write {} for one number, or {} for several",
            text.replace(marks, ""),
            text.replace(marks, ", ")
        ),
    }
}
