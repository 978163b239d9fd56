//! What a caller asks of a program, and gets.

use std::collections::BTreeMap;

use super::language::Language;

use super::lower::Extent;
use crate::error::{Error, Result};
use crate::game::{Basis, Game, Item, Layout, Quantity};

/// How a program finds its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Approach {
    /// It evaluates the game's law.
    Law,
    /// It fills a table from the rule.
    Table,
    /// It follows the rule by recursion, with a cache.
    Memo,
    /// It follows the rule by plain recursion.
    Recursion,
}

/// A program that answers a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// Its text. It needs only the language's standard library.
    pub source: String,
    /// Its language.
    pub language: Language,
    /// How it finds its answers.
    pub approach: Approach,
    /// What they rest on.
    pub basis: Basis,
    /// It is right for every input from 0 to this, unless it rests on a conjecture.
    pub to: u64,
    /// The bound of each number of the input. [`Self::to`] is the least of them.
    pub bounds: Vec<u64>,
}

/// A request for a [`Program`].
///
/// ```
/// use divisor_game::{Basis, Budget, Game, Language, ProgramRequest};
///
/// let game = Game::from_rule("n - 1; n - p for p in primes(n)")?;
/// let program = ProgramRequest::new(&game, Language::Cpp).write(&Budget::default())?;
/// assert!(program.source.contains("n % 4 != 0") && program.basis == Basis::Proved);
/// # Ok::<(), divisor_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ProgramRequest {
    pub(super) game: Game,
    pub(super) language: Language,
    pub(super) approach: Option<Approach>,
    to: Option<u64>,
    /// The bounds that were given for single numbers of the input, by name.
    named_bounds: BTreeMap<String, u64>,
    pub(super) layout: Option<Layout>,
    pub(super) allows_conjectures: bool,
    pub(super) function_only: bool,
    pub(super) sums: bool,
    pub(super) cases: bool,
    pub(super) win: String,
    pub(super) loss: String,
}

impl ProgramRequest {
    /// A whole program that reads numbers, and prints `true` or `false` for each. It uses a proved law if
    /// there is one, and otherwise a table or a cache that is quick at its size.
    pub fn new(game: &Game, language: Language) -> Self {
        Self {
            game: game.clone(),
            language,
            approach: None,
            to: None,
            named_bounds: BTreeMap::new(),
            layout: None,
            allows_conjectures: false,
            function_only: false,
            sums: false,
            cases: false,
            win: "true".into(),
            loss: "false".into(),
        }
    }

    /// Insists on one approach.
    #[must_use]
    pub fn approach(self, approach: Approach) -> Self {
        Self {
            approach: Some(approach),
            ..self
        }
    }

    /// The largest input. By default it is 10^18 for a law, 1,000 for a table or a cache, and 30 for plain
    /// recursion.
    #[must_use]
    pub fn to(self, largest: u64) -> Self {
        Self {
            to: Some(largest),
            ..self
        }
    }

    /// The largest value of one number of the input. The others keep the bound of [`Self::to`].
    #[must_use]
    pub fn to_for(mut self, name: &str, largest: u64) -> Self {
        self.named_bounds.insert(name.into(), largest);
        self
    }

    /// The order of the numbers in one case. The layout then says whether a case is a sum, in place of [`Self::sums`].
    #[must_use]
    pub fn layout(self, layout: Layout) -> Self {
        Self {
            layout: Some(layout),
            ..self
        }
    }

    /// Allows a law that is not proved. The program's first comment then says so.
    #[must_use]
    pub fn with_conjectures(self, allowed: bool) -> Self {
        Self {
            allows_conjectures: allowed,
            ..self
        }
    }

    /// Leaves out the input and output. The Divisor Game then comes in LeetCode's own form.
    #[must_use]
    pub fn function_only(self, wanted: bool) -> Self {
        Self {
            function_only: wanted,
            ..self
        }
    }

    /// Makes the numbers of each line one position.
    #[must_use]
    pub fn sums(self, wanted: bool) -> Self {
        Self {
            sums: wanted,
            ..self
        }
    }

    /// Makes the input open with the number of cases, and each sum with its number of heaps.
    #[must_use]
    pub fn cases(self, wanted: bool) -> Self {
        Self {
            cases: wanted,
            ..self
        }
    }

    /// What the program prints when the first player wins, and when she loses.
    #[must_use]
    pub fn labels(self, win: &str, loss: &str) -> Self {
        Self {
            win: win.into(),
            loss: loss.into(),
            ..self
        }
    }
}

impl ProgramRequest {
    pub(super) fn require_own_names(&self) -> Result<()> {
        let names = self.game.input_names();
        let hint = format!("the input's numbers are {}", names.join(", "));
        if let Some(name) = self
            .named_bounds
            .keys()
            .find(|name| !names.contains(&name.as_str()))
        {
            return Err(
                Error::input(format!("the input has no number called {name}")).with_hint(hint),
            );
        }
        let fields = self
            .layout
            .iter()
            .flat_map(|layout| &layout.items)
            .flat_map(|item| &item.fields);
        let places: Vec<usize> = fields.filter_map(|field| field.input).collect();
        if self.layout.is_some() && places.len() != names.len() {
            return Err(Error::input("the layout is for another game").with_hint(hint));
        }
        Ok(())
    }

    /// The bound for numbers without one of their own, unless that is left to the method.
    pub(super) fn stated_bound(&self) -> Option<u64> {
        let all_have_one = self.named_bounds.len() == self.game.input_names().len();
        self.to.or(all_have_one.then_some(0))
    }

    /// The bound of each number of the input, which is `to` unless it has its own.
    pub(super) fn bounds(&self, to: u64) -> Vec<u64> {
        let bound = |name| self.named_bounds.get(name).copied().unwrap_or(to);
        self.game.input_names().into_iter().map(bound).collect()
    }

    pub(super) fn extents(&self, to: u64) -> Vec<Extent> {
        let named = self.game.input_names().into_iter().zip(self.bounds(to));
        named
            .map(|(name, bound)| Extent::new(name, bound))
            .collect()
    }

    pub(super) fn makes_sums(&self) -> bool {
        self.layout.as_ref().map_or(self.sums, Layout::makes_sums)
    }

    /// What a solver that follows the rule must find.
    pub(super) fn searched_quantity(&self) -> Quantity {
        if self.makes_sums() || self.game.splits() {
            Quantity::Grundy
        } else {
            Quantity::Outcome
        }
    }

    /// Whether an input is a heap as it stands.
    pub(super) fn takes_heaps(&self) -> bool {
        !self.game.has_header() && self.game.start().is_none()
    }

    /// The items of a case, unless a case is a line.
    pub(super) fn case_items(&self) -> Result<Option<Vec<Item>>> {
        if let Some(layout) = &self.layout {
            return Ok(Some(layout.items.clone()));
        }
        let names = self.game.input_names();
        // The count needs a name that the input does not have.
        let count = format!(
            "{}_count",
            names.iter().max_by_key(|name| name.len()).unwrap_or(&"n")
        );
        let group = names.join(" ");
        let text = match (self.sums, self.cases) {
            (false, _) => group,
            (true, true) => format!("{count} {count}*({group})"),
            (true, false) => return Ok(None),
        };
        Ok(Some(Layout::new(&text, &self.game)?.items))
    }

    /// For each number of the input, whether a case has a list of them.
    pub(super) fn listed_numbers(&self) -> Vec<bool> {
        let mut is_listed = vec![self.sums; self.game.input_names().len()];
        for item in self.layout.iter().flat_map(|layout| &layout.items) {
            for place in item.fields.iter().filter_map(|field| field.input) {
                is_listed[place] = item.count.is_some();
            }
        }
        is_listed
    }
}
