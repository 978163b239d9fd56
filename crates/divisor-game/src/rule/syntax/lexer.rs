//! Text to tokens.

use dashu_int::UBig;

use super::limits::{MAX_BYTES, MAX_LITERAL_BITS};
use super::names::Method;
use crate::arith::{Int, Number};
use crate::error::{Error, Result};
use crate::rule::expr::Span;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'t> {
    Int(Int),
    Name(&'t str),
    /// An operator, bracket or keyword, in its Python spelling. A line break outside brackets is `;`.
    Symbol(&'static str),
    /// This is text in quotes. It is never valid, but the parser often knows better what was meant.
    Quoted,
    End,
}

impl Token<'_> {
    pub(super) fn opens(&self) -> bool {
        matches!(self, Self::Symbol("(" | "[" | "{"))
    }

    pub(super) fn closes(&self) -> bool {
        matches!(self, Self::Symbol(")" | "]" | "}"))
    }
}

/// A longer symbol stands before its prefix.
const SYMBOLS: [&str; 31] = [
    "->", "**", "//", "<<", ">>", "==", "!=", "<=", ">=", "+", "-", "*", "/", "%", "&", "|", "<",
    ">", "!", "(", ")", "[", "]", ",", ";", "=", "{", "}", ":", ".", "~",
];

const KEYWORDS: [&str; 7] = ["and", "or", "not", "if", "else", "for", "in"];

/// From C++, and from documents that typeset their formulas.
const OTHER_SPELLINGS: [(&str, &str); 10] = [
    ("→", "->"),
    ("&&", "and"),
    ("||", "or"),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("·", "*"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
];

pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Span)>> {
    if text.len() > MAX_BYTES {
        return Err(Error::limit("a rule or formula may be at most 1 MiB long"));
    }
    let mut tokens = Vec::new();
    let mut start = 0;
    let mut open_brackets = 0usize;
    let mut literal_bits = 0;
    while start < text.len() {
        let rest = &text[start..];
        if let Some(length) = ignored(rest, open_brackets > 0) {
            start += length;
            continue;
        }
        let (token, length) = first_token(rest);
        let span = start..start + length;
        let token = token.map_err(|error| error.at(&span))?;
        if token.opens() {
            open_brackets += 1;
        } else if token.closes() {
            open_brackets = open_brackets.saturating_sub(1);
        } else if let Token::Int(value) = &token {
            literal_bits += value.bits();
        }
        if literal_bits > MAX_LITERAL_BITS {
            let error =
                Error::limit("the numbers written here have more than 10 million digits in all");
            return Err(error.at(&span));
        }
        start = span.end;
        tokens.push((token, span));
    }
    let end = tokens.last().map_or(0, |(_, span)| span.end);
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

/// The length of the space, comment or continued line that `rest` starts with.
fn ignored(rest: &str, inside_brackets: bool) -> Option<usize> {
    match rest.chars().next()? {
        '\n' | '\r' if !inside_brackets => None,
        '#' => Some(rest.find(['\n', '\r']).unwrap_or(rest.len())),
        '\\' if rest[1..].starts_with("\r\n") => Some(3),
        '\\' if rest[1..].starts_with(['\n', '\r']) => Some(2),
        space if space.is_whitespace() || matches!(space, '\u{feff}' | '\u{200b}') => {
            Some(space.len_utf8())
        }
        _ => None,
    }
}

/// The token that `rest` starts with, and its length.
fn first_token(rest: &str) -> (Result<Token<'_>>, usize) {
    let first = rest.chars().next().unwrap_or_default();
    let is_number = rest
        .strip_prefix('.')
        .unwrap_or(rest)
        .starts_with(|c: char| c.is_ascii_digit());
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || (c == '.' && is_number);
    if is_in_word(first) {
        let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        let written = &rest[..length];
        let token = if is_number {
            literal(written).map(Token::Int)
        } else {
            Ok(word(written))
        };
        return (token, length);
    }
    if matches!(first, '\n' | '\r') {
        return (Ok(Token::Symbol(";")), 1);
    }
    if matches!(first, '\'' | '"') {
        let length = rest[1..].find(first).map_or(1, |inside| inside + 2);
        return (Ok(Token::Quoted), length);
    }
    let mut spellings = OTHER_SPELLINGS
        .into_iter()
        .chain(SYMBOLS.map(|symbol| (symbol, symbol)));
    match spellings.find(|(written, _)| rest.starts_with(written)) {
        Some((written, symbol)) => (Ok(Token::Symbol(symbol)), written.len()),
        None => (Err(stray(first)), first.len_utf8()),
    }
}

fn word(text: &str) -> Token<'_> {
    if let Some(keyword) = KEYWORDS.into_iter().find(|keyword| *keyword == text) {
        return Token::Symbol(keyword);
    }
    match text {
        "True" | "true" => Token::Int(Int::ONE),
        "False" | "false" => Token::Int(Int::ZERO),
        _ => Token::Name(text),
    }
}

fn literal(text: &str) -> Result<Int> {
    const MAX_EXPONENT_DIGITS: usize = 4;
    for (prefix, radix) in [("0x", 16), ("0b", 2), ("0o", 8)] {
        if let Some(digits) = text.to_ascii_lowercase().strip_prefix(prefix) {
            return UBig::from_str_radix(digits, radix).map(Int::from).map_err(|_| {
                let hint = format!("{prefix} must be followed by digits in base {radix}; a decimal number needs no prefix");
                Error::input(format!("`{text}` is not a whole number")).with_hint(hint)
            });
        }
    }
    // A few bytes must not cost seconds before any budget applies.
    if text
        .split_once(['e', 'E'])
        .is_some_and(|(_, exponent)| exponent.len() > MAX_EXPONENT_DIGITS)
        && !has_method(text)
    {
        let error = Error::input(format!("the exponent of `{text}` is too long"));
        return Err(error.with_hint("write 10 ** k instead"));
    }
    text.parse::<Number>()
        .map(|number| number.to_int())
        .map_err(|_| {
            let hint = match text {
                "0.5" | ".5" => "write isqrt(x) for a square root, or x // 2 for a half",
                _ if has_method(text) => "put the number in brackets, as in (5).bit_length()",
                _ if text.contains('.') => {
                    "only whole numbers are allowed; to divide and round down, write `//`"
                }
                _ => "write a product with `*`, as in 2 * n",
            };
            Error::input(format!("`{text}` is not a whole number")).with_hint(hint)
        })
}

fn has_method(literal: &str) -> bool {
    literal
        .split_once('.')
        .is_some_and(|(_, name)| Method::find(name).is_some())
}

fn stray(character: char) -> Error {
    match character {
        '^' => Error::input("`^` could mean a power or an exclusive or")
            .with_hint("write a ** b for a power, or xor(a, b) for an exclusive or"),
        '?' => Error::input("`?` is not part of the rule language")
            .with_hint("to choose between two values, write `a if condition else b`"),
        _ => Error::input(format!(
            "`{}` is not part of the rule language",
            character.escape_debug()
        )),
    }
}

/// Whether `text` can name a variable or a parameter.
pub(super) fn is_name(text: &str) -> bool {
    matches!(tokens(text).as_deref(), Ok([(Token::Name(name), _), _]) if *name == text)
}

/// Whether `name` occurs in `text` as a name, and not only in a comment.
pub(in crate::rule) fn mentions(text: &str, name: &str) -> bool {
    tokens(text).is_ok_and(|tokens| tokens.iter().any(|(token, _)| *token == Token::Name(name)))
}
