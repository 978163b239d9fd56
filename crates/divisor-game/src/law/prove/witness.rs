//! The search for witnesses: a few formulas that between them give every move that a stretch of the table needs.

use std::collections::BTreeSet;

use super::{Certificate, Witness};
use crate::arith::{Calculator, Int};
use crate::check::Claim;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Evaluator, Expr, Function, Heaps, Op, Rule, Step, Variable};
use crate::table::Builder;
use crate::work::Meter;

/// The checker's work grows quickly with more.
const MOST_WITNESSES: usize = 24;

/// How many consecutive heaps the witnesses are tried on.
const STRETCH: usize = 200;

/// How many of a heap's actual moves are tried as constant witnesses.
const CONSTANTS_TRIED: usize = 4;

const EXAMPLES_SHOWN: usize = 3;

impl Witness {
    /// The move that this gives from `heap`, when aimed at the value `target`; `None` if that is not legal.
    pub(crate) fn apply(
        &self,
        rule: &Rule,
        heap: &Int,
        target: &Int,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Heaps>> {
        let clause = &rule.clauses[self.clause];
        evaluator.set(0, heap.clone());
        evaluator.set(1, target.clone());
        let values = self
            .values
            .iter()
            .map(|value| evaluator.number(value))
            .collect::<Result<Vec<_>>>()?;
        let mut values = values.into_iter();
        for step in &clause.steps {
            match step {
                Step::If(condition) if evaluator.holds(condition)? => {}
                Step::For(variable, source)
                    if let Some(value) = values.next()
                        && evaluator.contains(source, &value)? =>
                {
                    evaluator.set(variable.slot, value);
                }
                _ => return Ok(None),
            }
        }
        evaluator.leaves(&clause.result)
    }
}

/// A heap, and the value that some move from it must reach; `None` if any move will do.
type Need = (usize, Option<u32>);

/// Witnesses that serve equally well in a table may differ in whether the checker can follow them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Preference {
    FirstFormulas,
    Constants,
    LastFormulas,
}

/// Certificates worth checking, the one with the fewest base cases first.
pub(super) fn certificates(
    game: &Game,
    claim: &Claim,
    preference: Preference,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Vec<Certificate>> {
    let (first, end) = (claim.from.max(1), table.values().end());
    let mut largest = 16;
    for expr in game.rule.expressions().chain([&claim.formula]) {
        let small = |node: &Expr| {
            node.as_int()
                .and_then(Int::to_usize)
                .filter(|&constant| constant < end / 3)
        };
        expr.visit(&mut |node| largest = largest.max(small(node).unwrap_or(0)));
    }
    let safe = first.max(2 * largest + 4).min(end);
    let mut search = Search {
        game,
        claim,
        table,
        evaluator: Evaluator::new(Calculator::new(table.sieve(), meter)),
    };
    // Small multiples of powers of two, and their neighbours, are where laws have their rare cases.
    let rare = (2..end.ilog2())
        .flat_map(|twos| [1, 3].map(|odd| odd << twos))
        .flat_map(|heap| heap - 1..=heap + 1);
    let heaps: BTreeSet<usize> = (safe..safe + STRETCH)
        .chain(rare)
        .filter(|heap| (safe..end).contains(heap))
        .collect();
    let needs = search.needs(heaps)?;
    let mut general = if preference == Preference::Constants {
        Vec::new()
    } else {
        templates(game, claim)
    };
    if preference == Preference::LastFormulas {
        general.reverse();
    }
    let Some(mut witnesses) = search.cover(needs.clone(), &general)? else {
        return Ok(Vec::new());
    };
    search.simplify(&mut witnesses, &needs)?;
    let mut least = first;
    for need in search.needs((first..safe).rev().take(STRETCH))? {
        if !search.unmet(&witnesses, &[need])?.is_empty() {
            least = need.0 + 1;
            break;
        }
    }
    let bases: BTreeSet<usize> = [least, (least + 3).min(safe), safe].into();
    Ok(bases
        .into_iter()
        .map(|base| Certificate::Induction {
            base,
            witnesses: witnesses.clone(),
        })
        .collect())
}

/// For each witness, the first few heaps from `base` on at which it is the first to serve. They only illustrate a proof.
pub(super) fn examples(
    game: &Game,
    claim: &Claim,
    (base, witnesses): (usize, &[Witness]),
    table: &Builder,
    meter: &mut Meter,
) -> Result<Vec<Vec<usize>>> {
    let mut search = Search {
        game,
        claim,
        table,
        evaluator: Evaluator::new(Calculator::new(table.sieve(), meter)),
    };
    let (mut needs, mut examples) = (
        search.needs(base..table.values().end().min(base + STRETCH))?,
        Vec::new(),
    );
    for witness in witnesses {
        let unmet = search.unmet(std::slice::from_ref(witness), &needs)?;
        let served: BTreeSet<usize> = needs
            .iter()
            .filter(|need| !unmet.contains(need))
            .map(|need| need.0)
            .collect();
        examples.push(served.into_iter().take(EXAMPLES_SHOWN).collect());
        needs = unmet;
    }
    Ok(examples)
}

struct Search<'s> {
    game: &'s Game,
    claim: &'s Claim,
    table: &'s Builder,
    evaluator: Evaluator<'s>,
}

impl Search<'_> {
    fn needs(&mut self, heaps: impl IntoIterator<Item = usize>) -> Result<Vec<Need>> {
        let mut needs = Vec::new();
        for heap in heaps {
            if self
                .game
                .rule
                .moves(&heap.into(), &mut self.evaluator, &mut |_, _| Ok(false))?
            {
                continue;
            }
            let value = self.claim.actual(heap, self.table);
            let spread = [
                0,
                1,
                2,
                value / 2,
                heap as u32 % value.max(1),
                value.saturating_sub(1),
            ];
            let targets: BTreeSet<u32> = spread
                .into_iter()
                .filter(|&target| target < value)
                .collect();
            needs.extend(targets.into_iter().map(|target| (heap, Some(target))));
            needs.extend((value == 0 && self.game.is_misere()).then_some((heap, None)));
        }
        Ok(needs)
    }

    /// Greedy: of the witnesses that meet the first open need, the one that meets most.
    fn cover(&mut self, mut needs: Vec<Need>, general: &[Witness]) -> Result<Option<Vec<Witness>>> {
        let mut chosen = Vec::new();
        while let Some(&first) = needs.first() {
            let mut best: Option<(Witness, Vec<Need>)> = None;
            for witness in self.constant_witnesses(first)?.iter().chain(general) {
                if chosen.len() == MOST_WITNESSES || !self.meets(witness, first)? {
                    continue;
                }
                let unmet = self.unmet(std::slice::from_ref(witness), &needs[1..])?;
                if best
                    .as_ref()
                    .is_none_or(|(_, fewest)| unmet.len() < fewest.len())
                {
                    best = Some((witness.clone(), unmet));
                }
            }
            let Some((witness, unmet)) = best else {
                return Ok(None);
            };
            chosen.push(witness);
            needs = unmet;
        }
        Ok(Some(chosen))
    }

    /// For the reader's sake, puts a constant in the place of each formula that does no more than it.
    fn simplify(&mut self, witnesses: &mut Vec<Witness>, needs: &[Need]) -> Result<()> {
        for _ in 0..witnesses.len() {
            let mut witness = witnesses.remove(0);
            if !witness.values.iter().all(Expr::is_constant) {
                let own = self.unmet(witnesses, needs)?;
                for constant in own
                    .first()
                    .map(|need| self.constant_witnesses(*need))
                    .transpose()?
                    .unwrap_or_default()
                {
                    if self
                        .unmet(std::slice::from_ref(&constant), &own)?
                        .is_empty()
                    {
                        witness = constant;
                        break;
                    }
                }
            }
            witnesses.push(witness);
        }
        witnesses.sort_by_key(|witness| {
            (
                witness.clause,
                witness.values.first().and_then(Expr::as_small),
            )
        });
        Ok(())
    }

    fn unmet(&mut self, witnesses: &[Witness], needs: &[Need]) -> Result<Vec<Need>> {
        let mut unmet = Vec::new();
        'needs: for &need in needs {
            for witness in witnesses {
                if self.meets(witness, need)? {
                    continue 'needs;
                }
            }
            unmet.push(need);
        }
        Ok(unmet)
    }

    fn meets(&mut self, witness: &Witness, (heap, target): Need) -> Result<bool> {
        match witness.apply(
            &self.game.rule,
            &heap.into(),
            &target.unwrap_or(0).into(),
            &mut self.evaluator,
        ) {
            Err(error) if error.is_interruption() => Err(error),
            Ok(Some(leaves)) => Ok(reaches(self.claim, self.table, &leaves, target)),
            _ => Ok(false),
        }
    }

    fn constant_witnesses(&mut self, (heap, target): Need) -> Result<Vec<Witness>> {
        let mut witnesses = Vec::new();
        for (index, clause) in self.game.rule.clauses.iter().enumerate() {
            let enough = witnesses.len() + CONSTANTS_TRIED;
            self.game.rule.clause_moves(
                clause,
                &heap.into(),
                &mut self.evaluator,
                &mut |evaluator, leaves| {
                    if reaches(self.claim, self.table, &leaves, target) {
                        let values = clause
                            .loops()
                            .map(|(variable, _)| Expr::int(evaluator.get(variable.slot).clone()));
                        witnesses.push(Witness {
                            clause: index,
                            values: values.collect(),
                        });
                    }
                    Ok(witnesses.len() < enough)
                },
            )?;
        }
        Ok(witnesses)
    }
}

/// A proof about outcomes cannot see two different won heaps cancel, so for it all that are left must be lost.
fn reaches(claim: &Claim, table: &Builder, leaves: &Heaps, target: Option<u32>) -> bool {
    let counted = leaves.unpaired().filter_map(Int::to_usize);
    let values = counted.map(|size| claim.actual(size, table));
    let total = values.reduce(|a, b| {
        if claim.quantity == Quantity::Outcome {
            a | b
        } else {
            a ^ b
        }
    });
    target.is_none_or(|target| {
        target
            == total.unwrap_or(if leaves.is_empty() {
                claim.actual(0, table)
            } else {
                0
            })
    })
}

/// For each clause with one loop: a landmark as its variable, or the variable that leaves a landmark.
fn templates(game: &Game, claim: &Claim) -> Vec<Witness> {
    let landmarks = landmarks(game, claim);
    let plain = landmarks.iter().cloned();
    let taken = landmarks.iter().map(|left| Expr::n() - left.clone());
    let divided = landmarks
        .iter()
        .map(|left| Expr::n().binary(Binary::FloorDiv, left.clone()));
    let values: Vec<Expr> = plain.chain(taken).chain(divided).collect();
    let looping = game
        .rule
        .clauses
        .iter()
        .enumerate()
        .filter(|(_, clause)| clause.loops().count() == 1);
    looping
        .flat_map(|(clause, _)| {
            values.iter().map(move |value| Witness {
                clause,
                values: vec![value.clone()],
            })
        })
        .collect()
}

/// Numbers that the facts have something to say about, built from the heap, the target and the claim's own parts.
fn landmarks(game: &Game, claim: &Claim) -> Vec<Expr> {
    let (n, target) = (Expr::n, || Variable::new(1, "v").expr());
    let of = |function, x: Expr| Expr::call(function, [x]);
    let power = |base: &Expr, exponent: Expr| base.clone().binary(Binary::Pow, exponent);
    let odd = || of(Function::OddPart, n());
    let mut found = vec![
        n(),
        Expr::int(1),
        Expr::int(2),
        n().over(2),
        (n() + 1).over(2),
        odd(),
    ];
    found.extend([
        of(Function::Spf, n()),
        of(Function::Spf, odd()),
        of(Function::Lpf, n()),
    ]);
    found.push(odd().binary(Binary::FloorDiv, of(Function::Spf, odd())));
    let mut counts = vec![Expr::int(2), Expr::int(3)];
    let mut aims = vec![Expr::int(0)];
    if claim.quantity == Quantity::Grundy {
        let gap = claim.formula.clone() - target();
        counts.extend([target(), target() + 1, gap.clone()]);
        aims.push(target());
        found.push(gap);
        found.extend(
            (1..=3).flat_map(|scale| (-2..=2).map(move |shift| target().times(scale).plus(shift))),
        );
    }
    for expr in [&claim.formula].into_iter().chain(game.rule.expressions()) {
        expr.visit(&mut |node| match node.parts() {
            (Op::Binary(Binary::Mod), [_, modulus])
                if node.uses_only(0) && modulus.is_constant() =>
            {
                found.extend([0, -1, 1, -2, 2, -3, 3].map(|shift| node.clone().plus(shift)));
                found.extend(aims[1..].iter().map(|aim| node.clone() - aim.clone()));
            }
            (Op::Call(Function::Range), [start, stop, _]) if node.is_constant() => {
                found.push(stop.clone().plus(-1));
                found.extend(
                    aims[1..]
                        .iter()
                        .map(|aim| start.clone() * (claim.formula.clone() - aim.clone())),
                );
            }
            (Op::Call(Function::IsPower | Function::Valuation | Function::Ilog), [base, x])
                if node.uses_only(0) =>
            {
                let below = power(base, Expr::call(Function::Ilog, [base.clone(), x.clone()]));
                found.extend((-2..=2).map(|shift| below.clone().plus(shift)));
                found.extend(aims[1..].iter().map(|aim| power(base, aim.clone())));
                found.extend(aims[1..].iter().map(|aim| power(base, aim.clone() - 1)));
                found.push(base.clone());
            }
            _ => {}
        });
    }
    for whole in [n(), odd()] {
        found.extend(
            counts
                .iter()
                .map(|count| Expr::call(Function::FirstFactors, [count.clone(), whole.clone()])),
        );
    }
    let mut distinct = Vec::new();
    for landmark in found
        .into_iter()
        .filter(|landmark| landmark.size() < 40)
        .take(200)
    {
        if !distinct.contains(&landmark) {
            distinct.push(landmark);
        }
    }
    distinct
}
