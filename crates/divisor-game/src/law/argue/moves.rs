//! One clause as statements: what makes a move of it, and what the law says of where that lands.

use super::conditions::{Reading, atoms, given};
use super::proving::Proving;
use super::stage::{COFACTOR_SLOT, Definition, MAX_LOOPS, MAX_VARIABLES, Stage};
use crate::check::Fact;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::law::argument::Step;
use crate::law::words;
use crate::rule::{self, Binary, Clause, Expr, Function, Linear, Op, Variable};
use crate::work::Meter;

/// The outcome of more heaps has too many cases to print.
const MAX_HEAPS: usize = 4;

/// A move of one clause.
pub(super) struct Mover {
    /// The numbers of the position that the move starts from.
    pub(super) position: Vec<Expr>,
    pub(super) has_header: bool,
    pub(super) variables: Vec<Expr>,
    /// These hold exactly when the variables make a move, given that no heap left is negative.
    pub(super) conditions: Vec<Expr>,
    /// What the conditions imply and a reader needs no telling, such as that a divisor is positive.
    pub(super) implied: Vec<Expr>,
    /// The numbers of each position that it leaves, in a row.
    pub(super) heaps: Vec<Expr>,
    /// How many times it leaves its one heap, if that varies. It is at least 1.
    pub(super) copies: Option<Expr>,
    pub(super) cofactor: Option<Cofactor>,
    /// The Grundy value that the move must reach, if it is a variable.
    pub(super) target: Option<Expr>,
}

/// For a move that picks a divisor of n, the other factor.
pub(super) struct Cofactor {
    pub(super) divisor: Expr,
    pub(super) quotient: Expr,
    pub(super) definition: Definition,
}

/// What a move must be shown to leave.
#[derive(Clone)]
pub(super) enum Landing {
    Won,
    Lost,
    Value(Expr),
    AnyValueBut(Expr),
}

impl Mover {
    /// The result is `None` if the clause has too many loops, or leaves neither a fixed number of heaps
    /// nor copies of one.
    pub(super) fn new(clause: &Clause, game: &Game) -> Option<Self> {
        let variables: Vec<Expr> = clause
            .loops()
            .map(|(variable, _)| variable.expr())
            .collect();
        if variables.len() > MAX_LOOPS || game.rule.arity() + variables.len() > MAX_VARIABLES {
            return None;
        }
        let (heaps, copies) = match clause.result.parts() {
            (Op::Repeat, [list, count]) if list.op == Op::List && list.args.len() == 1 => {
                (list.args.as_slice(), Some(count.clone()))
            }
            _ => (clause.parts()?, None),
        };
        let mut mover = Self {
            position: game.rule.header.variables(),
            has_header: game.has_header(),
            variables,
            conditions: Vec::new(),
            implied: Vec::new(),
            heaps: heaps.to_vec(),
            copies,
            cofactor: None,
            target: None,
        };
        for step in &clause.steps {
            match step {
                rule::Step::For(variable, source) => mover.add_loop(variable.expr(), source),
                rule::Step::If(condition) => mover.conditions.push(condition.clone()),
            }
        }
        if let Some(count) = mover.copies.clone()
            && !mover.implied.contains(&count.binary(Binary::Ge, 1))
        {
            return None;
        }
        let divisor = mover
            .variables
            .iter()
            .find(|variable| mover.conditions.contains(&divides(variable, &Expr::n())));
        mover.cofactor = divisor.filter(|_| !game.has_header()).map(|divisor| {
            let variable = Variable::new(COFACTOR_SLOT, &unused_name("q", game));
            let value = Expr::n().binary(Binary::FloorDiv, divisor.clone());
            Cofactor {
                divisor: divisor.clone(),
                quotient: variable.expr(),
                definition: Definition { variable, value },
            }
        });
        Some(mover)
    }

    fn add_loop(&mut self, x: Expr, source: &Expr) {
        let test = |function| Expr::call(function, [x.clone()]);
        let at_most = |last: &Expr| x.clone().binary(Binary::Le, last.clone());
        let conditions = match source.parts() {
            (Op::Call(Function::Range), [start, stop, step]) if step.as_small() == Some(1) => {
                let last = Linear::of(&(stop.clone() - 1)).to_expr();
                let upper = if last.size() <= stop.size() {
                    at_most(&last)
                } else {
                    x.clone().binary(Binary::Lt, stop.clone())
                };
                self.conditions
                    .extend([x.binary(Binary::Ge, start.clone()), upper]);
                return;
            }
            (Op::Call(Function::Divisors), [whole]) => vec![divides(&x, whole)],
            (Op::Call(Function::PrimeFactors), [whole]) => {
                vec![test(Function::IsPrime), divides(&x, whole)]
            }
            (Op::Call(Function::Primes), [last]) => vec![test(Function::IsPrime), at_most(last)],
            (Op::Call(Function::Squares), [last]) => vec![test(Function::IsSquare), at_most(last)],
            (Op::Call(Function::Fibonacci), [last]) => {
                vec![test(Function::IsFibonacci), at_most(last)]
            }
            (Op::Call(Function::Powers), [base, last]) => vec![
                Expr::call(Function::IsPower, [base.clone(), x.clone()]),
                at_most(last),
            ],
            _ => {
                self.conditions
                    .push(Expr::node(Op::In, [x, source.clone()]));
                return;
            }
        };
        self.conditions.extend(conditions);
        self.implied.push(x.binary(Binary::Ge, 1));
    }

    /// The numbers that a step may speak of, the simplest first.
    pub(super) fn subjects(&self) -> Vec<Expr> {
        let mut subjects = self.position.clone();
        subjects.extend(self.variables.iter().chain(&self.heaps).cloned());
        if let Some(cofactor) = &self.cofactor {
            subjects.extend([cofactor.quotient.clone(), cofactor.quotient.clone() - 1]);
        }
        subjects.retain(|subject| !subject.is_constant());
        subjects
    }

    /// The numbers of each position that the move leaves.
    pub(super) fn left(&self) -> std::slice::Chunks<'_, Expr> {
        self.heaps.chunks(self.position.len())
    }

    /// That no number left is negative. One that the position had already needs no mention.
    pub(super) fn heaps_exist(&self) -> Vec<Expr> {
        self.heaps
            .iter()
            .filter(|heap| !(self.has_header && self.position.contains(heap)))
            .map(|heap| heap.clone().binary(Binary::Ge, 0))
            .collect()
    }

    /// What the move takes, if that is a number or one of its variables.
    pub(super) fn taken(&self) -> Option<Expr> {
        let [left] = self.heaps.as_slice() else {
            return None;
        };
        if self.has_header || self.copies.is_some() {
            return None;
        }
        let taken = Linear::of(&(Expr::n() - left.clone())).to_expr();
        (taken.is_constant() || self.variables.contains(&taken)).then_some(taken)
    }

    pub(super) fn left_in_words(&self) -> String {
        let left = words::series(&self.left().map(words::position).collect::<Vec<_>>(), "and");
        match &self.copies {
            Some(count) => format!("{count} heaps of {left}"),
            None => left,
        }
    }

    /// The step that introduces the cofactor, if any of these steps speaks of it.
    pub(super) fn cofactor_remark(&self, is_mentioned: bool) -> Option<Step> {
        let Cofactor { definition, .. } = self.cofactor.as_ref().filter(|_| is_mentioned)?;
        Some(Step::remark(format!(
            "Write {} for {}.",
            definition.variable.name, definition.value
        )))
    }

    /// Which numbers of the move are certainly positive, so that the law's functions have a value there.
    pub(super) fn domain(
        &self,
        known: &[Expr],
        stage: &mut Stage,
        meter: &mut Meter,
    ) -> Result<Vec<Expr>> {
        let mut domain = Vec::new();
        for number in self.subjects() {
            let is_positive = number.binary(Binary::Ge, 1);
            if stage.follows(known, &is_positive, meter)?.is_some() {
                domain.push(is_positive);
            }
        }
        Ok(domain)
    }
}

pub(super) fn divides(divisor: &Expr, whole: &Expr) -> Expr {
    (whole.clone() % divisor.clone()).binary(Binary::Eq, 0)
}

/// `name`, made longer until no variable of the rule has it.
pub(super) fn unused_name(name: &str, game: &Game) -> String {
    let mut name = name.to_owned();
    let loops = game.rule.clauses.iter().flat_map(Clause::loops);
    let mut taken = game.names();
    taken.extend(loops.map(|(variable, _)| &*variable.name));
    while taken.contains(&name.as_str()) {
        name.push('0');
    }
    name
}

impl Proving<'_> {
    /// The value of what a move leaves, by the law or as one of the exceptions below its first heap.
    fn value_at(&self, position: &[Expr]) -> Expr {
        let claim = &self.law;
        let heap = &position[0];
        let mut value = claim.formula.at(position);
        for exception in self.exceptions {
            let is_regular = match exception.heap {
                0 => heap.clone().binary(Binary::Ge, 1),
                size => heap.clone().binary(Binary::Ne, Expr::int(size)),
            };
            value = match (claim.quantity, exception.value) {
                (Quantity::Outcome, 0) => Expr::all([is_regular, value]),
                (Quantity::Outcome, _) => Expr::any([is_regular.negated(), value]),
                (_, own) => Expr::choose(is_regular, value, Expr::int(own)),
            };
        }
        value
    }

    /// A statement that is enough for the landing. Whether two different won heaps cancel, it cannot tell.
    pub(super) fn goal(&self, landing: &Landing, mover: &Mover) -> Option<Expr> {
        let left: Vec<&[Expr]> = mover.left().collect();
        let mut values: Vec<Expr> = left.iter().map(|part| self.value_at(part)).collect();
        if let (Some(count), [value]) = (&mover.copies, values.as_mut_slice()) {
            // Equal heaps cancel in pairs.
            let is_odd = (count.clone() % 2).binary(Binary::Ne, 0);
            *value = match landing {
                Landing::Won | Landing::Lost => Expr::all([is_odd, value.clone()]),
                Landing::Value(_) | Landing::AnyValueBut(_) => {
                    Expr::choose(is_odd, value.clone(), Expr::int(0))
                }
            };
        }
        Some(match (landing, values.as_slice()) {
            (_, []) => return None,
            (Landing::Won, [only]) => only.clone(),
            (Landing::Lost, [only]) => only.clone().negated(),
            (Landing::Value(wanted), _) => {
                Expr::fold(Function::Xor, values).binary(Binary::Eq, wanted.clone())
            }
            (Landing::AnyValueBut(own), _) => {
                Expr::fold(Function::Xor, values).binary(Binary::Ne, own.clone())
            }
            (Landing::Won | Landing::Lost, _) if left.len() > MAX_HEAPS => return None,
            (Landing::Won, _) => self.one_is_won(&left),
            (Landing::Lost, _) => self.all_are_lost(&left),
        })
    }

    /// The statement that one heap is won, and the others together are lost.
    fn one_is_won(&self, heaps: &[&[Expr]]) -> Expr {
        Expr::any((0..heaps.len()).map(|place| {
            let mut others = heaps.to_vec();
            let mut parts = vec![self.value_at(others.remove(place))];
            parts.insert(usize::from(place == 0), self.all_are_lost(&others));
            Expr::all(parts)
        }))
    }

    /// The statement that each heap is lost, or is cancelled by another of the same size.
    fn all_are_lost(&self, heaps: &[&[Expr]]) -> Expr {
        let [first, rest @ ..] = heaps else {
            return Expr::int(1);
        };
        let is_equal = |(one, other): (&Expr, &Expr)| one.clone().binary(Binary::Eq, other.clone());
        let mut ways = Vec::new();
        for place in 0..rest.len() {
            let mut others = rest.to_vec();
            let is_paired = Expr::all(first.iter().zip(others.remove(place)).map(is_equal));
            ways.push(Expr::all([is_paired, self.all_are_lost(&others)]));
        }
        ways.push(Expr::all([
            self.value_at(first).negated(),
            self.all_are_lost(rest),
        ]));
        Expr::any(ways)
    }
}

impl Landing {
    /// What the argument for one move ends in.
    pub(super) fn in_words(&self, mover: &Mover) -> String {
        let left = mover.left_in_words();
        let has = if mover.left().len() == 1 && mover.copies.is_none() {
            "has"
        } else {
            "together have"
        };
        match self {
            Self::Won => format!("the opponent wins from {left}"),
            Self::Lost => format!("the opponent loses from {left}"),
            Self::Value(wanted) => format!("{left} {has} the value {wanted}"),
            Self::AnyValueBut(own) => format!("{left} {has} a value other than {own}"),
        }
    }
}

/// A goal, taken apart by what the samples show.
pub(super) struct Reduced {
    /// These seem to hold throughout, and the goal needs them.
    pub(super) literals: Vec<Expr>,
    /// What is left of the goal where they hold, unless that is nothing.
    pub(super) rest: Option<Expr>,
}

pub(super) fn reduced(
    goal: &Expr,
    known: &[Expr],
    stage: &mut Stage,
    meter: &mut Meter,
) -> Result<Reduced> {
    let within = stage.within(known, meter)?;
    let mut literals = Vec::new();
    for atom in atoms(goal, Reading::Condition) {
        for literal in [atom.clone(), atom.negated()] {
            if stage.always(&literal, &within, meter)? {
                literals.push(literal);
                break;
            }
        }
    }
    let rest = given(goal, Reading::Condition, &literals);
    // The later conditions of a formula are the more intricate, so they are dropped first.
    for place in (0..literals.len()).rev() {
        let mut fewer = literals.clone();
        fewer.remove(place);
        if given(goal, Reading::Condition, &fewer) == rest {
            literals = fewer;
        }
    }
    Ok(Reduced {
        literals,
        rest: (rest.as_small() != Some(1)).then_some(rest),
    })
}

/// A step that the checker has verified, but for which no short chain was found.
pub(super) fn machine_step(claim: &str, facts: impl IntoIterator<Item = Fact>) -> Step {
    let facts: Vec<Fact> = facts.into_iter().collect();
    let mut text =
        format!("The machine checked that {claim}. It found no short chain of steps to show");
    let reasons: Vec<&str> = facts.iter().map(|fact| fact.in_words()).collect();
    if reasons.is_empty() {
        text += ", and used only arithmetic.";
    } else {
        text += &format!(", and used these facts: {}.", reasons.join("; "));
    }
    Step {
        by_machine: true,
        facts,
        ..Step::remark(text)
    }
}
