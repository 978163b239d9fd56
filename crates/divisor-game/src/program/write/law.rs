//! The plan of a program that is a formula.

use super::finish::clipped;
use super::{Plan, Writer};
use crate::arith::Int;
use crate::check::Claim;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Basis, Game, Quantity};
use crate::law::points::PointSearch;
use crate::law::{RunningSearch, words};
use crate::program::lower::{Source, Verdict, lower, start_of};
use crate::program::request::{Approach, ProgramRequest};
use crate::program::tree::Storage;
use crate::rule::Expr;
use crate::solve::nim;
use crate::table::Builder;
use crate::work::{Meter, allowance};

/// Without a stated bound, a law gets the first of these at which its functions are quick and its numbers fit.
pub(super) const LAW_BOUNDS: [u64; 4] = [10u64.pow(18), 10u64.pow(14), 10u64.pow(9), 10u64.pow(8)];

/// A law, with how far it can be trusted.
pub(super) struct Found {
    claim: Claim,
    basis: Basis,
    /// The last value of each number in the table that it fits.
    checked_to: Vec<u64>,
}

impl Found {
    pub(super) fn is_proved(&self) -> bool {
        self.basis == Basis::Proved
    }
}

impl Writer<'_> {
    /// A table will do, so the search is short. It may meet a fault of the rule beyond the program's bound,
    /// which is no concern of this program; the table reports a fault within the bound.
    pub(super) fn law_before_a_table(&mut self) -> Result<Option<Found>> {
        let request = self.request;
        match self
            .meter
            .attempt(allowance::LAW_BEFORE_A_TABLE, |meter| law(request, meter))
        {
            Ok(found) => Ok(found.flatten()),
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn by_law(&mut self, law: &Found) -> Result<Plan> {
        if law.basis == Basis::Conjectured {
            self.require_credible(law)?;
        }
        let mut bounds = self
            .request
            .stated_bound()
            .map_or(LAW_BOUNDS.to_vec(), |to| vec![to])
            .into_iter()
            .peekable();
        let (to, lowered) = loop {
            let to = bounds.next().expect("the last bound ends the loop");
            match self.lowered(&Source::Law(&law.claim), self.verdict(), to) {
                Err(error) if error.is_limit() && bounds.peek().is_some() => {}
                lowered => break (to, lowered?),
            }
        };
        let Claim {
            formula, quantity, ..
        } = &law.claim;
        let said = words::law(formula, *quantity).unwrap_or_else(|| clipped(&formula.to_string()));
        let statement = match quantity {
            Quantity::Outcome => format!("the first player wins when {said}"),
            _ => format!("the Grundy value is {said}"),
        };
        let grounds = match law.basis {
            Basis::Conjectured => format!(
                "This is a conjecture, and not proved: {statement}. It fits {}.",
                self.inputs_checked(law)
            ),
            _ => format!("Proved for {}: {statement}.", self.inputs_meant()),
        };
        Ok(Plan {
            approach: Approach::Law,
            basis: law.basis,
            to,
            lowered,
            storage: Storage::None,
            grounds,
        })
    }

    fn inputs_meant(&self) -> String {
        let game = &self.request.game;
        if game.has_header() {
            return match game.condition() {
                Some(condition) => format!("every input with {}", clipped(condition)),
                None => "every input".into(),
            };
        }
        // Under a start, the law speaks of the heap, and the input may have an n of its own.
        if self.request.takes_heaps() {
            "every n from 1".into()
        } else {
            "every heap n from 1".into()
        }
    }

    fn inputs_checked(&self, law: &Found) -> String {
        let game = &self.request.game;
        if !game.has_header() {
            return format!("{} to {}", self.inputs_meant(), law.checked_to[0]);
        }
        let bounds = game.input_names().into_iter().zip(&law.checked_to);
        let bounds: Vec<String> = bounds
            .map(|(name, last)| format!("{name} = {last}"))
            .collect();
        format!("the inputs up to {}", bounds.join(", "))
    }

    fn require_credible(&mut self, law: &Found) -> Result<()> {
        let hint = "the method dp follows the rule itself, and needs no law";
        if !self.request.allows_conjectures {
            return Err(Error::limit("the law of this game is only conjectured")
                .with_hint(format!("allow a conjecture, or note that {hint}")));
        }
        let to = self.request.stated_bound().unwrap_or(LAW_BOUNDS[0]);
        let extents = self.starting_extents(to)?;
        let largest = extents.iter().map(|extent| extent.high().clone()).max();
        let seen = law.checked_to.iter().copied().max().unwrap_or(0);
        let unseen = Int::from(seen + 1)..=largest.unwrap_or_default();
        match self
            .request
            .game
            .constants()
            .into_iter()
            .find(|constant| unseen.contains(constant))
        {
            Some(constant) => Err(Error::limit(format!(
                "the conjectured law was not checked as far as the rule's constant {constant}"
            ))
            .with_hint(hint)),
            None => Ok(()),
        }
    }

    pub(super) fn misere_nim(&mut self) -> Result<Plan> {
        let request = self.request;
        if request.game.has_header()
            || request.game.splits()
            || !nim::is_proved(&request.game, &mut self.meter)?
        {
            let hint = if request.game.splits() {
                "a program can be written for this game in normal play"
            } else if request.game.has_header() {
                "a program can be written for one position"
            } else {
                "a program can be written for one heap"
            };
            return Err(Error::limit("in misère play the values of several heaps do not add up, and only Nim has a theorem for them").with_hint(hint));
        }
        if request
            .approach
            .is_some_and(|approach| approach != Approach::Law)
        {
            return Err(Error::limit(
                "a misère sum cannot be answered from the values of single heaps",
            )
            .with_hint("the method law uses Bouton's theorem"));
        }
        let to = request.stated_bound().unwrap_or(LAW_BOUNDS[0]);
        let claim = Claim {
            formula: Expr::n(),
            quantity: Quantity::Grundy,
            from: 0,
        };
        let heaps = self.starting_extents(to)?;
        let game = request.game.in_normal_play();
        let lowered = lower(&game, &Source::Law(&claim), &heaps, &mut self.meter)?;
        let grounds = "Proved, by Bouton's theorem: this game is Nim, which is won as in normal play unless no heap is above 1.".into();
        Ok(Plan {
            approach: Approach::Law,
            basis: Basis::Proved,
            to,
            lowered: self.on_inputs(
                lowered,
                &start_of(&request.game),
                &[],
                Verdict::MisereNim,
                to,
            )?,
            storage: Storage::None,
            grounds,
        })
    }
}

/// Searches for the law of the heap, or under a header for that of the input.
pub(super) fn law(request: &ProgramRequest, meter: &mut Meter) -> Result<Option<Found>> {
    let game = &request.game;
    let quantity = if request.makes_sums() {
        Quantity::Grundy
    } else {
        Quantity::Outcome
    };
    if game.has_header() {
        return law_of_inputs(game, quantity, meter);
    }
    let mut search = RunningSearch::finding(game, quantity, 1);
    search.run(&mut Builder::new(game, quantity), meter)?;
    let checked_to = search.examined() as u64 - 1;
    let found = |claim: &Claim, basis| Found {
        claim: claim.clone(),
        basis,
        checked_to: vec![checked_to],
    };
    Ok(match search.proved() {
        Some(claim) => Some(found(claim, Basis::Proved)),
        None => search
            .conjecture()
            .map(|claim| found(claim, Basis::Conjectured)),
    })
}

fn law_of_inputs(game: &Game, quantity: Quantity, meter: &mut Meter) -> Result<Option<Found>> {
    let mut search = PointSearch::finding(game, quantity);
    search.run(meter)?;
    let bounds = search.oracle().bounds();
    Ok(search.claim().map(|claim| Found {
        claim: claim.clone(),
        basis: match search.proof() {
            Some(_) => Basis::Proved,
            None => Basis::Conjectured,
        },
        checked_to: bounds.iter().map(|range| *range.end()).collect(),
    }))
}
