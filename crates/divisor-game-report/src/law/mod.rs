//! The result of a search for a law, or of a check of the user's own formula.

mod argument;
mod automaton;
mod checked;
mod counterexample;
mod found;
mod not_found;
mod recurrence;

use divisor_game::{Counterexample, Finding, Game, Law, LawSearch, Quantity, Verdict};
use serde::Serialize;

use crate::document::Document;
use crate::error::Result;
use crate::session::Session;
pub(crate) use checked::Checked;
use counterexample::CounterexampleJson;
use found::LawJson;
use not_found::{NoLaw, NoLawJson};

/// What a search for a law, or a check of a formula, came to.
#[derive(Clone, Debug)]
pub struct LawReport {
    game: Game,
    quantity: Quantity,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Found(Law),
    NotFound(NoLaw),
    Holds(Law),
    Fails(Counterexample),
}

#[derive(Serialize)]
#[serde(untagged)]
enum ReportJson<'r> {
    Law(LawJson<'r>),
    NoLaw(NoLawJson<'r>),
    Counterexample(CounterexampleJson<'r>),
}

impl LawReport {
    /// Runs `search`, which must be one for the session's game and for this quantity. At a limit of time or
    /// memory, the report has what was found by then.
    ///
    /// # Errors
    /// As [`LawSearch::find`], or if the user interrupts.
    pub fn find(session: &Session, search: LawSearch, quantity: Quantity) -> Result<Self> {
        let search = search.with_partial_results(true);
        let content = match session.timed(|| search.find(&session.budget))? {
            Finding::Law(law) => Content::Found(law),
            Finding::NoLaw {
                checked,
                summary,
                tuple_summary,
                stopped_early,
                recurrence,
                ..
            } => Content::NotFound(NoLaw {
                checked,
                summary,
                tuple_summary,
                stopped_early,
                recurrence,
            }),
        };
        Ok(Self {
            game: session.game.clone(),
            quantity,
            content,
        })
    }

    /// Checks `formula` on the heaps of `search`, which must be as for [`Self::find`].
    ///
    /// # Errors
    /// As [`LawSearch::check`], or if the user interrupts.
    pub fn check(
        session: &Session,
        search: LawSearch,
        quantity: Quantity,
        formula: &str,
    ) -> Result<Self> {
        let search = search.with_partial_results(true);
        let content = match session.timed(|| search.check(formula, &session.budget))? {
            Verdict::Holds(law) => Content::Holds(law),
            Verdict::Fails(wrong) => Content::Fails(wrong),
        };
        Ok(Self {
            game: session.game.clone(),
            quantity,
            content,
        })
    }

    /// The formula that was found or that held, if there is one.
    pub fn law(&self) -> Option<&Law> {
        match &self.content {
            Content::Found(law) | Content::Holds(law) => Some(law),
            Content::NotFound(_) | Content::Fails(_) => None,
        }
    }

    /// Whether a limit of time or memory ended the work before its table was done.
    pub fn stopped_early(&self) -> bool {
        match &self.content {
            Content::Found(law) | Content::Holds(law) => law.stopped_early,
            Content::NotFound(none) => none.stopped_early,
            Content::Fails(_) => false,
        }
    }

    /// The smallest heap at which the formula that was checked is wrong, if there is one.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.content {
            Content::Fails(wrong) => Some(wrong),
            Content::Found(_) | Content::Holds(_) | Content::NotFound(_) => None,
        }
    }

    /// The report for people.
    pub fn text(&self, session: &Session) -> Document {
        match &self.content {
            Content::Found(law) | Content::Holds(law) => found::text(law, session),
            Content::NotFound(none) => none.text(self.quantity, session),
            Content::Fails(wrong) => counterexample::text(wrong, self.quantity, session),
        }
    }

    /// The report as one JSON object.
    pub fn json(&self) -> impl Serialize {
        match &self.content {
            Content::Found(law) => ReportJson::Law(LawJson::found(&self.game, law)),
            Content::Holds(law) => ReportJson::Law(LawJson::holding(&self.game, law)),
            Content::NotFound(none) => ReportJson::NoLaw(none.json(&self.game, self.quantity)),
            Content::Fails(wrong) => {
                ReportJson::Counterexample(CounterexampleJson::new(&self.game, wrong))
            }
        }
    }
}
