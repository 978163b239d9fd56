//! What a caller asks of a program, and gets.

use super::language::Language;

use crate::game::{Basis, Game};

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
    pub(super) to: Option<u64>,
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
