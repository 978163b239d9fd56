//! The obligations of a proof about positions, in the order in which they are discharged.

use std::slice::from_ref;

use super::domain;
use crate::check::certificate::{Method, Numeration, PositionProof, Summand, Witness};
use crate::check::claim::Claim;
use crate::check::declined::{Checked, Declined, Stop, require};
use crate::check::digits;
use crate::check::formula::Formula;
use crate::check::induction::Induction;
use crate::check::linear::LinearTerm;
use crate::check::obligation::Obligation;
use crate::check::problem::{Problem, Refutation};
use crate::check::scheme::{MAX_COPIES_FOR_INDUCTION, WrittenOut};
use crate::check::theorem::FactsUsed;
use crate::check::theory::Theory;
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Clause, Expr, Function, Op};
use crate::work::{Meter, Work, allowance};

pub(super) struct Verifier<'v> {
    game: &'v Game,
    domain: &'v Expr,
    meter: &'v mut Meter,
    observe: &'v mut dyn FnMut(Obligation, &Problem),
    facts: FactsUsed,
}

/// All the tuples of `count` natural numbers that meet the conditions.
#[derive(Clone, Copy)]
struct Scope<'s> {
    count: usize,
    conditions: &'s [Expr],
}

impl<'v> Verifier<'v> {
    pub(super) fn new(
        game: &'v Game,
        domain: &'v Expr,
        meter: &'v mut Meter,
        observe: &'v mut dyn FnMut(Obligation, &Problem),
    ) -> Self {
        Self {
            game,
            domain,
            meter,
            observe,
            facts: FactsUsed::default(),
        }
    }

    pub(super) fn all(mut self, claim: &Claim, proof: &PositionProof) -> Checked<FactsUsed> {
        let game = self.game;
        let values_add_up = !(game.splits() && game.is_misere());
        // Without a header, heap 0 has no move whatever the rule says, and these obligations do not know that.
        require(
            game.has_header() && values_add_up && claim.quantity != Quantity::Remoteness,
            Declined::NoMethod,
        )?;
        // A position is lost exactly when its Grundy value is 0, so those values settle the outcomes too.
        let settles_the_claim = [claim.quantity, Quantity::Grundy].contains(&proof.quantity);
        require(
            claim.from == 0 && settles_the_claim,
            Declined::MalformedCertificate,
        )?;

        let ends = self
            .moves_stay_in_the_domain()
            .and_then(|()| self.moves_lower(&proof.measure));
        match (ends, proof.method.numeration()) {
            (Err(Stop::Declined(_)), Some(numeration)) => {
                digits::ends(game, self.domain, &proof.measure, numeration, self.meter)?;
            }
            (settled, _) => settled?,
        }
        self.law_holds(game, proof.quantity, &proof.law, &proof.method)?;
        self.claim_follows_from_the_law(claim, proof)?;
        Ok(self.facts)
    }

    pub(super) fn moves_stay_in_the_domain(&mut self) -> Checked<()> {
        let domain = self.domain;
        self.show_of_each_clause(
            self.game,
            |clause| Obligation::MovesStayInTheDomain { clause },
            |theory, position, clause| domain::moves_stay_in(theory, position, clause, domain),
        )
    }

    pub(super) fn moves_lower(&mut self, measure: &[Expr]) -> Checked<()> {
        self.show_of_each_clause(
            self.game,
            |clause| Obligation::MovesLowerTheMeasure { clause },
            |theory, position, clause| domain::moves_lower(theory, position, clause, measure),
        )
    }

    fn claim_follows_from_the_law(&mut self, claim: &Claim, proof: &PositionProof) -> Checked<()> {
        let game = self.game;
        let start = game.starting_numbers();
        let condition = game.inputs.condition.iter();
        let mut conditions: Vec<Expr> = condition.map(|given| given.expr.clone()).collect();
        if game.inputs.start.is_some() {
            let is_natural = |number: &Expr| number.clone().binary(Binary::Ge, 0);
            conditions.extend(start.iter().map(is_natural));
        }
        let inputs = Scope {
            count: game.input_header().arity(),
            conditions: &conditions,
        };
        let numeration = proof.method.numeration();

        let starts_inside = at(self.domain, &start)?;
        let obligation = Obligation::InputsStartInTheDomain;
        self.show_statement(obligation, inputs, &starts_inside, numeration)?;
        let is_the_law = agreement(claim.quantity, &claim.formula, &at(&proof.law, &start)?);
        let obligation = Obligation::ClaimIsTheLawAtTheStart;
        self.show_statement(obligation, inputs, &is_the_law, numeration)
    }

    /// At each position of the domain, the law has a value, and that is the one which follows from the law's
    /// values after the moves of `game`.
    fn law_holds(
        &mut self,
        game: &Game,
        quantity: Quantity,
        law: &Expr,
        method: &Method,
    ) -> Checked<()> {
        let numeration = method.numeration();
        if quantity == Quantity::Outcome {
            // This is true wherever the law has a value at all.
            let has_a_value = Expr::node(Op::Or, [law.clone(), Expr::int(1)]);
            let obligation = Obligation::ClaimIsDefined;
            self.show_statement(obligation, self.positions(), &has_a_value, numeration)?;
        } else {
            let is_natural = law.clone().binary(Binary::Ge, 0);
            let obligation = Obligation::ValueIsNonNegative;
            self.show_statement(obligation, self.positions(), &is_natural, numeration)?;
        }
        match method {
            Method::Witnesses(witnesses) => self.induction(game, quantity, law, witnesses),
            Method::Digits(numeration) => {
                digits::induction(game, quantity, self.domain, law, *numeration, self.meter)
            }
            Method::Sum(summands) => self.sum(game, quantity, law, summands),
        }
    }

    fn induction(
        &mut self,
        game: &Game,
        quantity: Quantity,
        law: &Expr,
        witnesses: &[Witness],
    ) -> Checked<()> {
        let rule = WrittenOut::of(game, MAX_COPIES_FOR_INDUCTION, self.meter)?;
        let claim = Claim {
            formula: law.clone(),
            quantity,
            from: 0,
        };
        let induction = Induction {
            game,
            claim: &claim,
            clauses: &rule.clauses,
            witnesses,
            exceptions: &[],
        };
        let positions = self.positions();
        for (index, clause) in rule.clauses.iter().enumerate() {
            let obligation = Obligation::NoMoveKeepsTheValue { clause: index };
            self.show(obligation, positions, |theory, position| {
                induction.no_move_keeps_the_value(theory, position, clause)
            })?;
        }
        if game.is_misere() {
            self.show(Obligation::StuckHeapIsWon, positions, |theory, position| {
                induction.stuck_heap_is_won(theory, position)
            })?;
        }
        let obligation = Obligation::EverySmallerValueIsReached;
        self.show(obligation, positions, |theory, position| {
            induction.every_smaller_value_is_reached(theory, position)
        })
    }

    /// Bouton's argument for Nim, with the summands as the heaps. Every move changes exactly one of them,
    /// and so changes their xor. Each can be lowered to any value while the others stay, and so can the xor.
    fn sum(
        &mut self,
        game: &Game,
        quantity: Quantity,
        law: &Expr,
        summands: &[Summand],
    ) -> Checked<()> {
        let clauses = &game.rule.clauses;
        let leaves_one_position = |clause: &Clause| clause.position(game.rule.arity()).is_some();
        require(
            !game.is_misere() && clauses.iter().all(leaves_one_position),
            Declined::NoMethod,
        )?;
        let shared_out = summands.iter().flat_map(|summand| &summand.clauses);
        let mut shared_out: Vec<usize> = shared_out.copied().collect();
        shared_out.sort_unstable();
        require(
            !summands.is_empty() && shared_out.into_iter().eq(0..clauses.len()),
            Declined::MalformedCertificate,
        )?;

        let laws = summands.iter().map(|summand| summand.law.clone());
        let is_the_xor = agreement(quantity, law, &Expr::fold(Function::Xor, laws.collect()));
        let obligation = Obligation::LawIsTheXorOfTheSummands;
        self.show_statement(obligation, self.positions(), &is_the_xor, None)?;

        for (index, summand) in summands.iter().enumerate() {
            let own_game = summand.game(game);
            let mut others: Vec<&Expr> = summands.iter().map(|other| &other.law).collect();
            others.remove(index);
            self.show_of_each_clause(
                &own_game,
                |clause| Obligation::MovesKeepTheOtherSummands { clause },
                |theory, position, clause| domain::moves_keep(theory, position, clause, &others),
            )?;
            self.law_holds(&own_game, Quantity::Grundy, &summand.law, &summand.method)?;
        }
        Ok(())
    }

    fn positions(&self) -> Scope<'v> {
        Scope {
            count: self.game.rule.arity(),
            conditions: from_ref(self.domain),
        }
    }

    fn show_of_each_clause(
        &mut self,
        game: &Game,
        obligation: impl Fn(usize) -> Obligation,
        failure: impl Fn(&mut Theory, &[LinearTerm], &Clause) -> Checked<Formula>,
    ) -> Checked<()> {
        let rule = WrittenOut::of(game, MAX_COPIES_FOR_INDUCTION, self.meter)?;
        for (index, clause) in rule.clauses.iter().enumerate() {
            self.show(obligation(index), self.positions(), |theory, position| {
                failure(theory, position, clause)
            })?;
        }
        Ok(())
    }

    /// Shows that the statement is defined and holds. If there is a numeration, its automata decide what
    /// linear arithmetic does not show quickly.
    fn show_statement(
        &mut self,
        obligation: Obligation,
        scope: Scope,
        statement: &Expr,
        numeration: Option<Numeration>,
    ) -> Checked<()> {
        let failure =
            |theory: &mut Theory, numbers: &[LinearTerm]| Ok(!theory.surely(statement, numbers)?);
        let Some(numeration) = numeration else {
            return self.show(obligation, scope, failure);
        };
        match self.show_within(allowance::CHECKING_ONE_STEP, obligation, scope, failure) {
            Err(Stop::Declined(_)) => {
                let Scope { count, conditions } = scope;
                let holds = digits::implies(numeration, count, conditions, statement, self.meter)?;
                require(holds, Declined::NotShown(obligation))
            }
            settled => settled,
        }
    }

    /// Shows that what `failure` describes happens nowhere in the scope.
    fn show(
        &mut self,
        obligation: Obligation,
        scope: Scope,
        failure: impl FnOnce(&mut Theory, &[LinearTerm]) -> Checked<Formula>,
    ) -> Checked<()> {
        self.show_within(
            allowance::CHECKING_A_CERTIFICATE,
            obligation,
            scope,
            failure,
        )
    }

    fn show_within(
        &mut self,
        allowed: Work,
        obligation: Obligation,
        scope: Scope,
        failure: impl FnOnce(&mut Theory, &[LinearTerm]) -> Checked<Formula>,
    ) -> Checked<()> {
        self.meter.within(allowed, |meter| {
            let mut theory = Theory::new(meter)?;
            let (numbers, is_in_scope) = theory.any_numbers(scope.count, scope.conditions)?;
            let fails = failure(&mut theory, &numbers)?;
            let problem = theory.into_problem(is_in_scope & fails)?;
            let Refutation::Found(facts) = problem.refute(meter)? else {
                return Err(Declined::NotShown(obligation).into());
            };
            (self.observe)(obligation, &problem);
            self.facts.record(obligation, facts);
            Ok(())
        })
    }
}

/// A formula about positions, at the position with these numbers.
fn at(formula: &Expr, numbers: &[Expr]) -> Checked<Expr> {
    require(
        formula.slots().all(|slot| slot < numbers.len()),
        Declined::MalformedCertificate,
    )?;
    Ok(formula.at_values(numbers).ok_or(Declined::Untranslatable)?)
}

/// A statement that holds where two formulas give the same value of the quantity. If they are spelt alike it
/// is plainly true, so the caller must show that one of them is defined.
fn agreement(quantity: Quantity, one: &Expr, other: &Expr) -> Expr {
    if one == other {
        return Expr::int(1);
    }
    if quantity != Quantity::Outcome {
        return one.clone().binary(Binary::Eq, other.clone());
    }
    if *one == other.clone().binary(Binary::Ne, 0) {
        return Expr::int(1);
    }
    let both = [one.clone(), other.clone()];
    let neither = both.clone().map(|wins| Expr::node(Op::Not, [wins]));
    Expr::any([Expr::all(both), Expr::all(neither)])
}
