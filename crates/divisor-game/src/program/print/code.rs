//! Pieces of source text: expressions that know when they need brackets, and indented blocks.

use std::fmt;

/// Printers indent by this, and [`reindented`] changes it for the languages that differ.
const INDENT: &str = "    ";
pub(super) const MAX_LINE: usize = 88;

/// How tightly an expression holds together, from the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Loose,
    Or,
    And,
    /// Python's `not`.
    Not,
    /// The languages disagree on bit operators, so these are bracketed even inside a comparison.
    Bits,
    Comparison,
    Sum,
    Product,
    Prefix,
    Power,
    Atom,
}

pub(super) struct Code {
    pub(super) text: String,
    pub(super) binding: Binding,
}

impl Code {
    pub(super) fn new(binding: Binding, text: String) -> Self {
        Self { text, binding }
    }

    pub(super) fn atom(text: String) -> Self {
        Self::new(Binding::Atom, text)
    }

    /// The text, in brackets if it binds less tightly than its place needs.
    pub(super) fn at(&self, needed: Binding) -> String {
        if self.binding < needed {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

pub(super) fn indented(text: &str) -> String {
    let indent = |line: &str| match line {
        "" => String::new(),
        _ => format!("{INDENT}{line}"),
    };
    text.lines().map(indent).collect::<Vec<_>>().join("\n")
}

pub(super) fn braced(head: &str, body: &str) -> String {
    format!("{head} {{\n{}\n}}", indented(body))
}

pub(super) fn reindented(text: &str, indent: &str) -> String {
    let reindent = |line: &str| {
        let rest = line.trim_start_matches(INDENT);
        let depth = (line.len() - rest.len()) / INDENT.len();
        indent.repeat(depth) + rest
    };
    text.lines().map(reindent).collect::<Vec<_>>().join("\n")
}

/// Joins the pieces that are not empty.
pub(super) fn joined<Piece: AsRef<str>>(pieces: &[Piece], gap: &str) -> String {
    let trimmed = pieces.iter().map(|piece| piece.as_ref().trim_matches('\n'));
    let kept: Vec<&str> = trimmed.filter(|piece| !piece.is_empty()).collect();
    kept.join(gap)
}

/// Breaks text at spaces. A word that is longer than the width gets a line to itself.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A list of items with commas, on one line if it fits.
pub(super) fn filled(opening: &str, items: &str, closing: &str) -> String {
    if opening.len() + items.len() + closing.len() <= MAX_LINE {
        return format!("{opening}{items}{closing}");
    }
    let lines = wrapped(items, MAX_LINE - 2 * INDENT.len()).join("\n");
    format!("{opening}\n{},\n{closing}", indented(&lines))
}
