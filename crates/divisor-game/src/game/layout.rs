//! The order of the numbers in one case of a judge's input.

use std::ops::Range;
use std::sync::Arc;

use super::definition::Game;
use super::tuple::Tuple;
use crate::arith::Number;
use crate::error::{Error, Result};

/// No judge's case has this many parts, and a bound keeps every lookup of a name quick.
const MAX_BYTES: usize = 1000;

/// The order of the numbers in one case of a judge's input, such as `N L R N*n` or `N N*(n k)`.
///
/// Each name of the game's input stands once. Other names are counts, or are skipped. A repeated group makes a sum.
///
/// ```
/// use divisor_game::Game;
/// use divisor_game::tuples::{Layout, Tuple};
///
/// let game = Game::from_rule("n, k -> n - x for x in range(1, k + 1)")?;
/// let mut reader = Layout::new("N k N*n", &game)?.reader();
/// for number in [2, 3, 10] {
///     assert_eq!(reader.push(number.into())?, None);
/// }
/// assert_eq!(reader.push(20.into())?, Some(vec![Tuple::new([10, 3]), Tuple::new([20, 3])]));
/// # Ok::<(), divisor_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    pub(crate) items: Vec<Item>,
    /// How many numbers an input has.
    arity: usize,
}

/// One number, or a group of them that is repeated.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) count: Option<Count>,
    /// There is exactly one if the item has no count.
    pub(crate) fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Count {
    Fixed(u64),
    /// It is the number that the item with this index has read.
    Read(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    /// Its place among the numbers of the input, if it is one of them.
    pub(crate) input: Option<usize>,
}

impl Layout {
    /// Reads a layout for the inputs of `game`.
    ///
    /// # Errors
    /// If it is malformed, or does not have each name of the input once.
    pub fn new(text: &str, game: &Game) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::input(format!(
                "a layout may be at most {MAX_BYTES} bytes long"
            )));
        }
        let names = game.input_names();
        let mut parser = Parser {
            text,
            at: 0,
            names: &names,
            items: Vec::new(),
            seen: Vec::new(),
        };
        parser
            .items()
            .map_err(|error| error.in_text(&Arc::from(text)))?;
        if let Some(missing) = names.iter().find(|name| !parser.seen.contains(name)) {
            let error = Error::input(format!("the layout does not say where {missing} stands"));
            return Err(error.with_hint(format!(
                "name each number of the input once: {}",
                names.join(", ")
            )));
        }
        Ok(Self {
            items: parser.items,
            arity: names.len(),
        })
    }

    /// Whether a case is a sum of several inputs.
    pub fn makes_sums(&self) -> bool {
        self.items.iter().any(Item::repeats_an_input)
    }

    /// A reader that is at the start of a case.
    pub fn reader(&self) -> LayoutReader {
        LayoutReader {
            columns: vec![Vec::new(); self.arity],
            read: Vec::new(),
            field: 0,
            round: 0,
            layout: self.clone(),
        }
    }
}

impl Item {
    pub(crate) fn repeats_an_input(&self) -> bool {
        self.count.is_some() && self.fields.iter().any(|field| field.input.is_some())
    }
}

struct Parser<'p> {
    text: &'p str,
    at: usize,
    names: &'p [&'p str],
    items: Vec<Item>,
    seen: Vec<&'p str>,
}

impl<'p> Parser<'p> {
    fn items(&mut self) -> Result<()> {
        while !self.rest().is_empty() {
            let span = self.word()?;
            let item = if self.eat('*') {
                Item {
                    count: Some(self.count(&span)?),
                    fields: self.group()?,
                }
            } else {
                Item {
                    count: None,
                    fields: vec![self.field(&span)?],
                }
            };
            let first_group = self.items.iter().find(|item| item.repeats_an_input());
            if item.repeats_an_input() && first_group.is_some_and(|first| first.count != item.count)
            {
                let message = "the groups that hold the input's numbers must have the same count";
                return Err(Error::input(message).at(&span));
            }
            self.items.push(item);
        }
        Ok(())
    }

    fn count(&self, span: &Range<usize>) -> Result<Count> {
        let word = &self.text[span.clone()];
        if let Ok(count @ 1..) = word.parse() {
            return Ok(Count::Fixed(count));
        }
        let is_it = |item: &Item| item.count.is_none() && item.fields[0].name == word;
        let read = self.items.iter().position(is_it).filter(|_| word != "_");
        read.map(Count::Read).ok_or_else(|| {
            let error = Error::input(format!(
                "the count {word} has not been read before this group"
            ));
            error.with_hint("name it first, as in `N N*n`").at(span)
        })
    }

    fn group(&mut self) -> Result<Vec<Field>> {
        let is_bracketed = self.eat('(');
        let mut fields = Vec::new();
        loop {
            let span = self.word()?;
            fields.push(self.field(&span)?);
            if !is_bracketed || self.eat(')') {
                return Ok(fields);
            }
        }
    }

    fn field(&mut self, span: &Range<usize>) -> Result<Field> {
        let name = &self.text[span.clone()];
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            let error = Error::input(format!("expected a name, but found `{name}`"));
            return Err(error.with_hint("write `_` for a number to skip").at(span));
        }
        if name != "_" && self.seen.contains(&name) {
            return Err(Error::input(format!("the layout names {name} twice")).at(span));
        }
        self.seen.push(name);
        Ok(Field {
            name: name.into(),
            input: self.names.iter().position(|known| *known == name),
        })
    }

    /// What follows the spaces and commas that come next.
    fn rest(&mut self) -> &'p str {
        let rest = self.text[self.at..].trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        self.at = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, symbol: char) -> bool {
        let is_next = self.rest().starts_with(symbol);
        if is_next {
            self.at += symbol.len_utf8();
        }
        is_next
    }

    fn word(&mut self) -> Result<Range<usize>> {
        let rest = self.rest();
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
        let length = length.unwrap_or(rest.len());
        let start = self.at;
        if length == 0 {
            let next = rest.chars().next();
            let found = next.map_or("the end of the layout".into(), |next| {
                format!("`{}`", next.escape_debug())
            });
            let error = Error::input(format!("expected a name, but found {found}"));
            let span = start..start + next.map_or(0, char::len_utf8);
            return Err(error
                .with_hint("a layout looks like `N L R N*n` or `N N*(n k)`")
                .at(&span));
        }
        self.at += length;
        Ok(start..self.at)
    }
}

/// Gathers the numbers of a judge's input into cases, as a [`Layout`] orders them.
#[derive(Clone, Debug)]
pub struct LayoutReader {
    layout: Layout,
    /// For each number of the input, the values that this case has given it.
    columns: Vec<Vec<Number>>,
    /// For each item that is finished, the number that it read if it has no count.
    read: Vec<Option<Number>>,
    field: usize,
    round: u64,
}

impl LayoutReader {
    /// Takes the next number. If that completes a case, the result has its inputs, and the next case begins.
    ///
    /// # Errors
    /// If a count does not fit 64 bits.
    pub fn push(&mut self, number: Number) -> Result<Option<Vec<Tuple>>> {
        let item = &self.layout.items[self.read.len()];
        if let Some(place) = item.fields[self.field].input {
            self.columns[place].push(number.clone());
        }
        if item.count.is_none() {
            self.read.push(Some(number));
        } else if self.field + 1 < item.fields.len() {
            self.field += 1;
        } else {
            self.field = 0;
            self.round += 1;
        }
        while let Some(item) = self.layout.items.get(self.read.len()) {
            match item.count {
                Some(count) if self.round == self.rounds(count)? => self.read.push(None),
                _ => return Ok(None),
            }
            self.round = 0;
        }
        Ok(Some(self.take_case()))
    }

    /// If a case has begun, what it needs next, as in "n (3 of 5)".
    pub fn missing(&self) -> Option<String> {
        if self.read.is_empty() && self.field == 0 && self.round == 0 {
            return None;
        }
        let item = &self.layout.items[self.read.len()];
        let name = &item.fields[self.field].name;
        Some(match item.count.and_then(|count| self.rounds(count).ok()) {
            Some(rounds) => format!("{name} ({} of {rounds})", self.round + 1),
            None => name.clone(),
        })
    }

    fn rounds(&self, count: Count) -> Result<u64> {
        match count {
            Count::Fixed(rounds) => Ok(rounds),
            Count::Read(index) => self.read[index]
                .as_ref()
                .and_then(Number::to_u64)
                .ok_or_else(|| {
                    let name = &self.layout.items[index].fields[0].name;
                    Error::input(format!("the count {name} is too large"))
                }),
        }
    }

    /// A number that the case gives once serves all its inputs.
    fn take_case(&mut self) -> Vec<Tuple> {
        self.read.clear();
        let mut lengths = self.columns.iter().map(Vec::len);
        let count = lengths.find(|length| *length != 1).unwrap_or(1);
        let input = |row: usize| {
            let columns = self.columns.iter();
            Tuple::new(columns.map(|column| &column[row.min(column.len() - 1)]))
        };
        let inputs = (0..count).map(input).collect();
        self.columns.iter_mut().for_each(Vec::clear);
        inputs
    }
}
