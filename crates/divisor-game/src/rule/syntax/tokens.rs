//! The parser's place in the tokens, and what to say when the next one does not belong there.

use super::lexer::{Token, tokens};
use crate::error::{Error, Result};
use crate::rule::expr::Span;

/// The most characters of a token that a message repeats.
const MAX_QUOTED: usize = 40;

pub(super) struct Tokens<'t> {
    text: &'t str,
    /// The last one is the end, which is never passed.
    tokens: Vec<(Token<'t>, Span)>,
    position: usize,
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str) -> Result<Self> {
        Ok(Self {
            text,
            tokens: tokens(text)?,
            position: 0,
        })
    }

    pub(super) fn peek(&self) -> &Token<'t> {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, distance: usize) -> &Token<'t> {
        self.tokens
            .get(self.position + distance)
            .map_or(&Token::End, |(token, _)| token)
    }

    pub(super) fn at(&self, symbol: &'static str) -> bool {
        *self.peek() == Token::Symbol(symbol)
    }

    /// The place of the next token.
    pub(super) fn span(&self) -> Span {
        self.tokens[self.position].1.clone()
    }

    pub(super) fn previous_span(&self) -> &Span {
        &self.tokens[self.position - 1].1
    }

    /// The text from `start` to the end of the latest token.
    pub(super) fn since(&self, start: usize) -> Span {
        start..self.previous_span().end
    }

    pub(super) fn advance(&mut self) {
        self.position += 1;
    }

    pub(super) fn eat(&mut self, symbol: &'static str) -> bool {
        let found = self.at(symbol);
        if found {
            self.advance();
        }
        found
    }

    /// Takes the next token if it is one of the symbols, and gives what that one stands for.
    pub(super) fn eat_one_of<T: Copy>(&mut self, symbols: &[(&'static str, T)]) -> Option<T> {
        symbols
            .iter()
            .find(|(symbol, _)| self.eat(symbol))
            .map(|(_, meaning)| *meaning)
    }

    pub(super) fn expect(&mut self, symbol: &'static str, wanted: &str) -> Result<()> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.unexpected(wanted))
        }
    }

    pub(super) fn expect_name(&mut self, wanted: &str) -> Result<&'t str> {
        let Token::Name(name) = *self.peek() else {
            return Err(self.unexpected(wanted));
        };
        self.advance();
        Ok(name)
    }

    pub(super) fn unexpected(&self, wanted: &str) -> Error {
        if let Some(error) = self.python_keyword() {
            return error;
        }
        let found = match &self.text[self.span()] {
            "" => "the end of the text".into(),
            "\n" | "\r" => "the end of the line".into(),
            written => format!("`{}`", written.chars().take(MAX_QUOTED).collect::<String>()),
        };
        let error = Error::input(format!("expected {wanted}, but found {found}")).at(&self.span());
        match self.advice() {
            Some(hint) => error.with_hint(hint),
            None => error,
        }
    }

    fn previous(&self) -> &Token<'t> {
        self.tokens[..self.position]
            .last()
            .map_or(&Token::End, |(token, _)| token)
    }

    /// A word such as `lambda` may name a variable, so the parser only stumbles on the token after it. The error
    /// points back at the word itself.
    fn python_keyword(&self) -> Option<Error> {
        use Token::{Int, Name, Symbol};
        let Name(word) = *self.previous() else {
            return None;
        };
        if self.follows_for() || !matches!(self.peek(), Name(_) | Int(_) | Symbol(":")) {
            return None;
        }
        let hint = match word {
            "lambda" | "def" | "return" | "yield" => {
                "write just the expression, without a function around it, as in `n - 1`"
            }
            "import" | "from" => "remove this line: the functions need no import",
            _ => return None,
        };
        let error = Error::input(format!("`{word}` is not part of the rule language"));
        Some(error.with_hint(hint).at(self.previous_span()))
    }

    fn advice(&self) -> Option<&'static str> {
        use Token::{Name, Quoted, Symbol};
        Some(match (self.previous(), self.peek()) {
            (_, Quoted) => "a rule cannot contain strings; digits(x) lists the digits as numbers",
            (_, Symbol("=") | Name("is")) => "to test for equality, write `==`",
            (_, Symbol("->")) => {
                "a header stands once, at the start of a rule, and has only names, as in `a, b ->`"
            }
            (_, Name("mod")) => "for a remainder, write a % b",
            (_, Name("xor")) => "for an exclusive or, write xor(a, b)",
            (_, Symbol(":")) => {
                "`:` is only used in slices; to choose between two values, write `a if condition else b`"
            }
            (Symbol("(" | "[" | ","), Symbol("*")) => {
                "a list cannot be unpacked; join lists with `+`"
            }
            (Name(_), Symbol(",")) if self.follows_for() => {
                "a loop has only one variable, so give each variable its own `for`"
            }
            (_, Symbol(",")) if !self.inside_brackets() && self.follows_header() => {
                "write a position in round brackets, as in (a - 1, b), and separate clauses with `;`"
            }
            (_, Symbol(",")) if !self.inside_brackets() => {
                "separate clauses with `;`, and write several heaps as [a, b]"
            }
            (Symbol(";"), Symbol("for" | "if")) => {
                "a line break ends a clause; to continue on the next line, end this one with `\\`"
            }
            _ => return None,
        })
    }

    fn follows_for(&self) -> bool {
        matches!(
            &self.tokens[..self.position],
            [.., (Token::Symbol("for"), _), _]
        )
    }

    fn follows_header(&self) -> bool {
        let mut passed = self.tokens[..self.position].iter();
        passed.any(|(token, _)| *token == Token::Symbol("->"))
    }

    fn inside_brackets(&self) -> bool {
        let passed = || self.tokens[..self.position].iter().map(|(token, _)| token);
        passed().filter(|token| token.opens()).count()
            > passed().filter(|token| token.closes()).count()
    }
}
