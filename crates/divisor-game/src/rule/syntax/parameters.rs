//! The named constants that a rule may use.

use std::sync::Arc;

use super::resolve::{Parameter, Resolver};
use super::{lexer, parser};
use crate::arith::Number;
use crate::error::{Error, Result};
use crate::rule::expr::Expr;
use crate::rule::header::Header;
use crate::rule::note::Note;

#[derive(Clone, Debug, Default)]
pub(crate) struct Parameters {
    values: Vec<Parameter>,
    /// The names and values that the caller gave, as they were written.
    given: Vec<(String, String)>,
    notes: Vec<Note>,
}

impl Parameters {
    /// A value may use the parameters before it. Of two with one name, the later counts.
    pub(crate) fn new(defaults: &[(String, String)], given: &[(&str, &str)]) -> Result<Self> {
        let mut parameters = Self::default();
        for (name, value) in defaults {
            parameters.define(name, value)?;
        }
        for (index, (name, value)) in given.iter().enumerate() {
            parameters.define(name, value)?;
            parameters.given.push((name.to_string(), value.to_string()));
            let earlier_uses = given[..index].iter().filter(|(earlier, _)| earlier == name);
            if earlier_uses.count() == 1 {
                let message = format!(
                    "the parameter {name} is given more than once, so its last value is used"
                );
                parameters
                    .notes
                    .push(Note::new(message, format!("give {name} once")));
            }
        }
        Ok(parameters)
    }

    pub(super) fn values(&self) -> &[Parameter] {
        &self.values
    }

    /// The parameters that the caller gave, but that neither `is_used` nor another parameter names.
    pub(crate) fn unused(&self, is_used: impl Fn(&str) -> bool) -> Vec<&str> {
        let in_another = |name: &str| {
            self.given
                .iter()
                .any(|(_, value)| lexer::mentions(value, name))
        };
        let names = self.given.iter().map(|(name, _)| name.as_str());
        names
            .filter(|name| !is_used(name) && !in_another(name))
            .collect()
    }

    /// A parameter cannot have the name of a number in play.
    pub(super) fn require_apart_from(&self, header: &Header) -> Result<()> {
        let is_parameter =
            |name: &&Arc<str>| self.values.iter().any(|known| *known.name == ***name);
        match header.names.iter().find(is_parameter) {
            Some(name) if header.is_written => {
                let message = format!("`{name}` is named in a header, and is given a value too");
                Err(Error::input(message).with_hint("leave out one of the two"))
            }
            Some(name) => Err(unfit_name(name)),
            None => Ok(()),
        }
    }

    pub(crate) fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn define(&mut self, name: &str, text: &str) -> Result<()> {
        if !lexer::is_name(name) {
            return Err(unfit_name(name));
        }
        let text: Arc<str> = text.into();
        let located = |error: Error| {
            error
                .prefixed(format_args!("parameter {name}"))
                .in_text(&text)
        };
        let value = self.value(&text).map_err(located)?;
        self.values.push(Parameter {
            name: name.into(),
            value,
        });
        Ok(())
    }

    /// A value is a number as heaps are written, or else an expression.
    fn value(&mut self, text: &Arc<str>) -> Result<Expr> {
        let as_number = match text.parse::<Number>() {
            Ok(number) => return Ok(Expr::int(number.to_int())),
            Err(error) => error,
        };
        let looks_numeric = text
            .chars()
            .all(|c| c.is_ascii_digit() || c.is_whitespace() || ",.+eE".contains(c));
        match parser::expression(text) {
            Ok(node) => {
                let header = Header::unwritten();
                Resolver::new(text, &header, &self.values, &mut self.notes).constant(&node)
            }
            Err(_) if as_number.is_limit() => Err(as_number),
            Err(_) if looks_numeric && looks_like_a_list(text) => {
                Err(as_number.with_hint("write a list in square brackets, as in [1, 3, 4]"))
            }
            Err(_) if looks_numeric && as_number.hint().is_some() => Err(as_number),
            Err(error) => Err(error),
        }
    }
}

fn unfit_name(name: &str) -> Error {
    Error::input(format!("`{name}` cannot be the name of a parameter"))
        .with_hint("use a name such as k")
}

/// Whether it has commas that cannot be marks between thousands.
fn looks_like_a_list(text: &str) -> bool {
    let is_thousands =
        |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    !text.trim().split(',').skip(1).all(is_thousands)
}
