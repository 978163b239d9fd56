//! Text to tokens.

use dashu_int::UBig;

use super::MAX_BYTES;
use crate::arith::{Int, Number};
use crate::error::{Error, Result};
use crate::rule::expr::Span;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'t> {
    Int(Int),
    Name(&'t str),
    /// An operator, bracket or keyword, in its Python spelling. A line break outside brackets is `;`.
    Symbol(&'static str),
    End,
}

/// A longer symbol stands before its prefix.
const SYMBOLS: [&str; 25] = [
    "**", "//", "<<", ">>", "==", "!=", "<=", ">=", "+", "-", "*", "/", "%", "&", "|", "<", ">",
    "!", "(", ")", "[", "]", ",", ";", "=",
];

const KEYWORDS: [&str; 7] = ["and", "or", "not", "if", "else", "for", "in"];

/// From C++, and from documents that typeset their formulas.
const OTHER_SPELLINGS: [(&str, &str); 9] = [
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
    let (mut tokens, mut start, mut open_brackets) = (Vec::new(), 0, 0usize);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let (token, length) = match first {
            '\n' | '\r' if open_brackets == 0 => (Some(Token::Symbol(";")), 1),
            '#' => (None, rest.find(['\n', '\r']).unwrap_or(rest.len())),
            '\\' if rest[1..].starts_with("\r\n") => (None, 3),
            '\\' if rest[1..].starts_with(['\n', '\r']) => (None, 2),
            _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') => {
                (None, first.len_utf8())
            }
            _ if first.is_alphanumeric() || first == '_' => {
                let inside = |c: char| {
                    c.is_alphanumeric() || c == '_' || (c == '.' && first.is_ascii_digit())
                };
                let length = rest.find(|c| !inside(c)).unwrap_or(rest.len());
                (
                    Some(
                        word(&rest[..length])
                            .map_err(|error| error.at(&(start..start + length)))?,
                    ),
                    length,
                )
            }
            _ => {
                let mut spellings = OTHER_SPELLINGS
                    .into_iter()
                    .chain(SYMBOLS.map(|symbol| (symbol, symbol)));
                let found = spellings.find(|(written, _)| rest.starts_with(written));
                let (written, symbol) =
                    found.ok_or_else(|| stray(first).at(&(start..start + first.len_utf8())))?;
                match symbol {
                    "(" | "[" => open_brackets += 1,
                    ")" | "]" => open_brackets = open_brackets.saturating_sub(1),
                    _ => {}
                }
                (Some(Token::Symbol(symbol)), written.len())
            }
        };
        tokens.extend(token.map(|token| (token, start..start + length)));
        start += length;
    }
    let end = tokens.last().map_or(0, |(_, span)| span.end);
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

fn word(text: &str) -> Result<Token<'_>> {
    if let Some(keyword) = KEYWORDS.into_iter().find(|keyword| *keyword == text) {
        return Ok(Token::Symbol(keyword));
    }
    match text {
        "True" | "true" => Ok(Token::Int(Int::ONE)),
        "False" | "false" => Ok(Token::Int(Int::ZERO)),
        _ if text.starts_with(|c: char| c.is_ascii_digit()) => literal(text).map(Token::Int),
        _ => Ok(Token::Name(text)),
    }
}

fn literal(text: &str) -> Result<Int> {
    const LONGEST_EXPONENT: usize = 4;
    let radix = [("0x", 16), ("0b", 2), ("0o", 8)]
        .into_iter()
        .find(|(prefix, _)| text.starts_with(prefix));
    if let Some(value) = radix.and_then(|(_, radix)| UBig::from_str_radix(&text[2..], radix).ok()) {
        return Ok(value.into());
    }
    // A few bytes must not cost seconds before any budget applies.
    if text
        .split_once(['e', 'E'])
        .is_some_and(|(_, exponent)| exponent.len() > LONGEST_EXPONENT)
    {
        return Err(
            Error::input(format!("the exponent of `{text}` is too long"))
                .with_hint("write 10 ** k instead"),
        );
    }
    text.parse::<Number>()
        .map(|number| number.to_int())
        .map_err(|_| {
            let hint = if text.contains('.') {
                "use whole numbers and `//`"
            } else {
                "write a product with `*`, as in 2 * n"
            };
            Error::input(format!("`{text}` is not a whole number")).with_hint(hint)
        })
}

fn stray(character: char) -> Error {
    match character {
        '^' => Error::input("`^` could mean a power or an exclusive or")
            .with_hint("write a ** b, or xor(a, b)"),
        '?' | ':' => Error::input(format!("`{character}` is not part of the language"))
            .with_hint("a choice is written `a if condition else b`"),
        '{' | '}' => Error::input("braces are not part of the language")
            .with_hint("a list is written [1, 3, 4]"),
        _ => Error::input(format!(
            "`{}` is not part of the language",
            character.escape_debug()
        )),
    }
}

/// Whether `text` can name a variable or a parameter.
pub(super) fn is_name(text: &str) -> bool {
    matches!(tokens(text).as_deref(), Ok([(Token::Name(name), _), _]) if *name == text)
}
