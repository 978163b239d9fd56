//! The laws of the positions that play reaches.
//!
//! A claim speaks of inputs, but an induction must follow every move. So it needs a law for all the
//! positions in reach, which may be more than the inputs, and may have other numbers.

use super::search::Stage;
use super::{Oracle, proposals, prove};
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Quantity};
use crate::rule::Expr;
use crate::work::Meter;

pub(super) struct Positions {
    pub(super) domain: Expr,
    pub(super) oracle: Oracle,
    /// The guesses that fit the samples, the best first.
    pub(super) laws: Vec<Expr>,
    grown_at: Option<usize>,
    guessed_at: Option<usize>,
    /// A formula for the inputs that fits the positions too.
    carried_over: Option<Expr>,
}

impl Positions {
    pub(super) fn new(game: &Game, quantity: Quantity, meter: &mut Meter) -> Result<Self> {
        let domain = prove::domain(game, meter)?;
        // The outcomes of the parts of a split do not tell that of the whole.
        let values_add_up = game.splits() && !game.is_misere();
        let quantity = if values_add_up {
            Quantity::Grundy
        } else {
            quantity
        };
        Ok(Self {
            oracle: Oracle::new(&game.on_positions(&domain), quantity),
            domain,
            laws: Vec::new(),
            grown_at: None,
            guessed_at: None,
            carried_over: None,
        })
    }

    /// The laws with which to try a proof of `formula`, which is in the numbers of the input.
    pub(super) fn laws_for(
        &mut self,
        game: &Game,
        formula: &Expr,
        stage: Stage,
        meter: &mut Meter,
    ) -> Result<Vec<Expr>> {
        self.grow(stage, meter)?;
        let own = in_numbers_of_the_position(game, formula);
        if let Some(own) = &own
            && self.oracle.fits(own, meter)?
        {
            self.carried_over.get_or_insert_with(|| own.clone());
            return Ok(vec![own.clone()]);
        }
        self.guess(stage, meter)?;
        // A formula that is no law of the Grundy values may still be one of the outcomes.
        let own = own.filter(|_| game.splits());
        Ok(self.laws.iter().cloned().chain(own).collect())
    }

    /// The best formula that fits the samples.
    pub(super) fn conjecture(&self) -> Option<&Expr> {
        self.carried_over.as_ref().or(self.laws.first())
    }

    pub(super) fn guess(&mut self, stage: Stage, meter: &mut Meter) -> Result<()> {
        self.grow(stage, meter)?;
        if self.guessed_at.replace(stage.index) == Some(stage.index) {
            return Ok(());
        }
        if self.laws.is_empty() || !stage.is_last() {
            for law in proposals::formulas(&mut self.oracle, stage.index, meter)? {
                if !self.laws.contains(&law) {
                    self.laws.push(law);
                }
            }
        }
        Ok(())
    }

    fn grow(&mut self, stage: Stage, meter: &mut Meter) -> Result<()> {
        if self.grown_at.replace(stage.index) == Some(stage.index) {
            return Ok(());
        }
        match self.oracle.grow(stage.samples(), stage.allowance(), meter) {
            // The domain may hold positions that no play reaches, and the rule may fail at those.
            Err(error) if error.kind() == ErrorKind::Input => {}
            grown => grown?,
        }
        self.laws = self.oracle.fitting(&self.laws, meter)?;
        self.carried_over = self
            .oracle
            .fitting(self.carried_over.as_slice(), meter)?
            .pop();
        Ok(())
    }
}

fn in_numbers_of_the_position(game: &Game, formula: &Expr) -> Option<Expr> {
    if game.start().is_none() {
        return Some(formula.clone());
    }
    let variables = game.rule.header.variables();
    let slots = game.slots_of_input()?.into_iter();
    let values: Vec<Expr> = slots.map(|slot| variables[slot].clone()).collect();
    formula.at_values(&values)
}
