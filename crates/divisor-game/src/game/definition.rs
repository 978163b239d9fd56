//! A game: its rule, its name and its play convention.

use std::sync::Arc;

use super::catalog::BuiltIn;
use super::inputs::Inputs;
use super::octal::Octal;
use super::value::Convention;
use crate::error::{Error, Result, Topic};
use crate::rule::{Expr, Function, Note, Parameters, Rule, nearest};

/// A game on one number, or on a few. The default is the Divisor Game. Cloning is cheap.
///
/// ```
/// use divisor_game::Game;
///
/// let squares = Game::from_rule("n - s for s in squares(n)")?;
/// let kayles = Game::named("0.77")?.misere();
/// assert!(kayles.splits() && !squares.splits());
/// # Ok::<(), divisor_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) rule: Arc<Rule>,
    name: Option<Arc<str>>,
    description: Option<Arc<str>>,
    misere: bool,
    pub(crate) inputs: Inputs,
}

const DIVISOR_GAME: &str = "divisor";

impl Default for Game {
    fn default() -> Self {
        Self::named(DIVISOR_GAME).expect("the Divisor Game is built in")
    }
}

impl Game {
    /// The game with this rule, which may be 1 MiB long and nested 100 deep. Takes time linear in its length.
    ///
    /// # Errors
    /// If the rule is malformed, or past those limits. The error has the [`place`](Error::place).
    pub fn from_rule(rule: &str) -> Result<Self> {
        Self::from_rule_with(rule, &[])
    }

    /// As [`Self::from_rule`], with named constants such as `("k", "300")` or `("S", "[1, 3, 4]")`.
    ///
    /// # Errors
    /// If the rule or a parameter is malformed.
    pub fn from_rule_with(rule: &str, parameters: &[(&str, &str)]) -> Result<Self> {
        Self::parse(rule, Parameters::new(&[], parameters)?)
    }

    fn parse(rule: &str, parameters: Parameters) -> Result<Self> {
        let rule = Arc::new(Rule::parse(rule, parameters)?);
        Ok(Self {
            rule,
            name: None,
            description: None,
            misere: false,
            inputs: Inputs::default(),
        })
    }

    /// A [built-in game](BuiltIn::including_headers), in any letter case, or an octal code such as `0.77`.
    ///
    /// # Errors
    /// If there is no such game. The hint has the nearest name.
    pub fn named(name: &str) -> Result<Self> {
        Self::named_with(name, &[])
    }

    /// As [`Self::named`], with values in place of the game's default parameters.
    ///
    /// # Errors
    /// If there is no such game, or a parameter is malformed.
    pub fn named_with(name: &str, parameters: &[(&str, &str)]) -> Result<Self> {
        let name = name
            .trim()
            .to_lowercase()
            .replace([' ', '_'], "-")
            .replace(['\'', '’'], "");
        let built_in = BuiltIn::including_headers()
            .iter()
            .find(|game| game.name == name);
        if built_in.is_none() && !Octal::looks_like(&name) {
            return Err(unknown_game(&name));
        }
        let defaults = built_in.map_or(&[][..], |game| &game.parameters);
        let (rule, description) = match built_in {
            Some(game) if !Octal::looks_like(&game.rule) => {
                (game.rule.clone(), game.description.clone())
            }
            _ => Octal::parse(built_in.map_or(&name, |game| &game.rule))
                .map(|code| (code.rule(), code.in_words()))?,
        };
        let mut game = Self::parse(&rule, Parameters::new(defaults, parameters)?)?;
        if let Some(start) = built_in.and_then(|game| game.start.as_ref()) {
            game = game.with_start(start)?;
        }
        Ok(Self {
            name: Some(name.into()),
            description: Some(description.into()),
            ..game
        })
    }

    /// The same game in misère play, where a player who cannot move wins.
    #[must_use]
    pub fn misere(self) -> Self {
        Self {
            misere: true,
            ..self
        }
    }

    /// A variant for the program's own use, whose text stays the original's. See [`Expr::rewritten`].
    pub(crate) fn rewritten(&self, replacement: &impl Fn(&Expr) -> Option<Expr>) -> Self {
        self.with_rule(self.rule.rewritten(replacement))
    }

    /// A game for the program's own use, with the same play convention. Each input is its own position.
    pub(crate) fn with_rule(&self, rule: Rule) -> Self {
        Self {
            rule: Arc::new(rule),
            name: None,
            description: None,
            misere: self.misere,
            inputs: Inputs::default(),
        }
    }

    pub(crate) fn convention(&self) -> Convention {
        if self.misere {
            Convention::Misere
        } else {
            Convention::Normal
        }
    }

    pub(crate) fn in_normal_play(&self) -> Self {
        Self {
            misere: false,
            ..self.clone()
        }
    }

    /// Whether the player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// Whether this is the built-in Divisor Game in normal play, which the [`divisor`](crate::divisor) module solves.
    /// The same rule given as text goes through the general engine like any other.
    pub fn is_divisor_game(&self) -> bool {
        self.name.as_deref() == Some(DIVISOR_GAME) && !self.misere
    }

    /// Whether the rule can leave more than one heap.
    pub fn splits(&self) -> bool {
        self.rule.splits()
    }

    /// Whether a move is best described by what it takes from the heap, not by what it leaves. That is
    /// so if there is no header, no move splits, and the first clause has the form `n - x`.
    pub fn moves_take(&self) -> bool {
        self.rule.takes()
    }

    /// Remarks on the rule and its parameters, where they may not mean what was intended.
    pub fn notes(&self) -> &[Note] {
        self.rule.notes()
    }

    /// Remarks on a formula in the numbers of the input, like those of [`Self::notes`]. A malformed formula gets none.
    pub fn formula_notes(&self, formula: &str) -> Vec<Note> {
        self.rule.formula_notes(self.input_header(), formula)
    }

    /// The parameters that were given, but that neither the game nor `formula` uses.
    pub fn unused_parameters(&self, formula: Option<&str>) -> Vec<&str> {
        let texts = [formula, self.start(), self.condition()];
        self.rule
            .unused_parameters(&texts.map(Option::unwrap_or_default))
    }

    /// The functions that a rule may call, for an editor to offer. Python's other names for them are left out.
    pub fn function_names() -> impl Iterator<Item = &'static str> {
        Function::public().map(Function::name)
    }

    /// The rule, in the rule language.
    pub fn rule(&self) -> &str {
        &self.rule.text
    }

    /// The built-in name or octal code, if the game was chosen by one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The moves in words, for a game that has a name.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }
}

fn unknown_game(name: &str) -> Error {
    let error = Error::input(format!("there is no game called `{name}`"));
    match nearest(
        name,
        BuiltIn::including_headers().iter().map(|game| &*game.name),
    ) {
        Some(similar) => error.with_hint(format!("did you mean `{similar}`?")),
        None => error.about(Topic::UnknownGame),
    }
}
