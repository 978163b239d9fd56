//! Plain formulas in the digits: one or two terms such as `popcount(n - 1)` or `valuation(2, (a | b) + 1)`, and a
//! simple way to read the value from them.

use super::examples::Examples;
use crate::error::Result;
use crate::game::Quantity;
use crate::law::guess::{self, round, wording};
use crate::law::points::Sample;
use crate::rule::{Binary, Evaluator, Expr, Function, MachineFormula};
use crate::work::Meter;

/// Terms are first held against this many of the first samples, and as many from all over.
const PROBES: usize = 40;

/// A game with more numbers has too many terms to try.
const MAX_NUMBERS: usize = 3;

/// The most formulas that are held against all the samples.
const MAX_TRIED: usize = 24;

const MAX_MODULUS: usize = 6;

/// The work of building a term or a formula, and of looking at a pair of terms.
const BUILDING_COST: u64 = 2_000;
const PAIR_COST: u64 = 20;

/// A term, with its value at each probe.
struct Column {
    term: Expr,
    values: Vec<i64>,
}

/// The values that a formula must have at the probes.
struct Target {
    quantity: Quantity,
    values: Vec<i64>,
}

/// The formula that is easiest to read among those that fit. Two terms are used only where one will not do.
pub(super) fn formula(
    examples: &Examples,
    bases: &[usize],
    meter: &mut Meter,
) -> Result<Option<Expr>> {
    if examples.variables.len() > MAX_NUMBERS || examples.samples.len() < 4 * PROBES {
        return Ok(None);
    }
    let probes = probes(examples.samples);
    let target = Target {
        quantity: examples.quantity,
        values: probes.iter().map(|probe| probe.value.into()).collect(),
    };
    if target.values.iter().all(|&value| value == target.values[0]) {
        return Ok(None);
    }
    let mut singles = Vec::new();
    let mut pairs = Vec::new();
    for &base in bases {
        let mut columns: Vec<Column> = Vec::new();
        for argument in arguments(&examples.variables, base) {
            for term in terms(&argument, base) {
                columns.extend(Column::of(term, &probes, meter)?);
            }
        }
        for (place, column) in columns.iter().enumerate() {
            singles.extend(target.by_one(column));
            meter.tick(PAIR_COST * place as u64)?;
            for earlier in &columns[..place] {
                pairs.extend(target.by_two(earlier, column));
            }
            if pairs.len() > MAX_TRIED {
                meter.tick(BUILDING_COST * pairs.len() as u64)?;
                keep_the_best(&mut pairs);
            }
        }
    }
    meter.tick(BUILDING_COST * (singles.len() + pairs.len()) as u64)?;
    keep_the_best(&mut singles);
    keep_the_best(&mut pairs);
    for formula in singles.into_iter().chain(pairs) {
        if examples.fit(&formula, meter)? {
            return Ok(Some(wording::polished(&formula)));
        }
    }
    Ok(None)
}

fn keep_the_best(formulas: &mut Vec<Expr>) {
    formulas.sort_by_cached_key(guess::cost);
    formulas.truncate(MAX_TRIED);
}

fn probes(samples: &[Sample]) -> Vec<&Sample> {
    // Multiples of the golden ratio spread evenly over every residue too.
    let spread = (1..=PROBES).map(|k| (k as f64 * 0.618_033_988_749_895).fract());
    let spread = spread.map(|share| &samples[(share * samples.len() as f64) as usize]);
    samples[..PROBES].iter().chain(spread).collect()
}

/// The numbers whose digits may matter: each variable and its neighbours, and all of them joined.
fn arguments(variables: &[Expr], base: usize) -> Vec<Expr> {
    let mut arguments = Vec::new();
    for variable in variables {
        arguments.extend([0, -1, 1].map(|shift| variable.clone().plus(shift)));
    }
    if variables.len() == 1 {
        return arguments;
    }
    let folded = |function, shift| {
        let shifted = variables
            .iter()
            .map(|variable| variable.clone().plus(shift));
        Expr::fold(function, shifted.collect())
    };
    let joined = |op, shift| {
        let shifted = variables
            .iter()
            .map(|variable| variable.clone().plus(shift));
        shifted.reduce(|left, right| left.binary(op, right))
    };
    let mut joins = vec![folded(Function::Min, 0), folded(Function::Max, 0)];
    joins.extend(joined(Binary::Add, 0));
    if base == 2 {
        for shift in [0, -1] {
            joins.extend(joined(Binary::BitAnd, shift));
            joins.extend(joined(Binary::BitOr, shift));
            joins.push(folded(Function::Xor, shift));
        }
    }
    for join in joins {
        arguments.extend([0, 1].map(|shift| join.clone().plus(shift)));
    }
    arguments
}

fn terms(argument: &Expr, base: usize) -> [Expr; 4] {
    let x = || argument.clone();
    let radix = || Expr::int(base);
    let final_zeros = Expr::call(Function::Valuation, [radix(), x()]);
    let (digit_sum, without_final_zeros) = if base == 2 {
        (
            Expr::call(Function::Popcount, [x()]),
            Expr::call(Function::OddPart, [x()]),
        )
    } else {
        let digits = Expr::call(Function::Digits, [x(), radix()]);
        let unit = radix().binary(Binary::Pow, final_zeros.clone());
        (
            Expr::call(Function::Sum, [digits]),
            x().binary(Binary::FloorDiv, unit),
        )
    };
    let logarithm = Expr::call(Function::Ilog, [radix(), x()]);
    [final_zeros, logarithm, digit_sum, without_final_zeros]
}

impl Column {
    /// There is none if the term has no value at some probe.
    fn of(term: Expr, probes: &[&Sample], meter: &mut Meter) -> Result<Option<Self>> {
        meter.tick(BUILDING_COST)?;
        let compiled = MachineFormula::new(&term);
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut values = Vec::new();
        for probe in probes {
            let Some(value) = compiled.at(&probe.numbers, &mut evaluator)? else {
                return Ok(None);
            };
            values.push(value);
        }
        Ok(Some(Self { term, values }))
    }
}

impl Target {
    fn is(&self, predicted: impl Fn(usize) -> i64) -> bool {
        let mut wanted = self.values.iter().enumerate();
        wanted.all(|(probe, &value)| predicted(probe) == value)
    }

    fn by_one(&self, column: &Column) -> Vec<Expr> {
        let Column { term, values } = column;
        let mut formulas = Vec::new();
        for modulus in 2..=MAX_MODULUS {
            let round = self.round(modulus, |probe| values[probe]);
            formulas.extend(round.map(|round| self.by_remainder(term, &round)));
        }
        if self.quantity == Quantity::Outcome {
            for (outcome, op) in [(1, Binary::Eq), (0, Binary::Ne)] {
                let first = self.values.iter().position(|&value| value == outcome);
                let special = first.map_or(0, |probe| values[probe]);
                if self.is(|probe| ((values[probe] == special) == (outcome == 1)).into()) {
                    formulas.push(term.clone().binary(op, special));
                }
            }
        } else {
            for divisor in 1..=MAX_MODULUS as i64 {
                let offset = self.values[0] - values[0] / divisor;
                if self.is(|probe| (values[probe] / divisor).saturating_add(offset)) {
                    formulas.push(term.clone().over(divisor).plus(offset));
                }
            }
        }
        formulas
    }

    fn by_two(&self, first: &Column, second: &Column) -> Option<Expr> {
        let both = |op| first.term.clone().binary(op, second.term.clone());
        let parity = |probe: usize| first.values[probe] ^ second.values[probe];
        if let Some(round) = self.round(2, parity) {
            return Some(self.by_remainder(&both(Binary::Add), &round));
        }
        if self.quantity != Quantity::Outcome {
            return None;
        }
        type Test = fn(&i64, &i64) -> bool;
        let comparisons: [(Binary, Test); 6] = [
            (Binary::Eq, i64::eq),
            (Binary::Ne, i64::ne),
            (Binary::Lt, i64::lt),
            (Binary::Le, i64::le),
            (Binary::Gt, i64::gt),
            (Binary::Ge, i64::ge),
        ];
        let (op, _) = comparisons.into_iter().find(|(_, holds)| {
            self.is(|probe| holds(&first.values[probe], &second.values[probe]).into())
        })?;
        Some(both(op))
    }

    /// The value for each remainder of a term, if the remainder decides it. One that never occurs gets 0.
    fn round(&self, modulus: usize, term: impl Fn(usize) -> i64) -> Option<Vec<i64>> {
        let mut round = [None; MAX_MODULUS];
        for (probe, &value) in self.values.iter().enumerate() {
            let remainder = term(probe).rem_euclid(modulus as i64) as usize;
            if *round[remainder].get_or_insert(value) != value {
                return None;
            }
        }
        let values = round[..modulus].iter();
        Some(values.map(|value| value.unwrap_or(0)).collect())
    }

    fn by_remainder(&self, term: &Expr, round: &[i64]) -> Expr {
        let modulus = round.len() as i64;
        let counts_on = (round[0]..)
            .zip(round)
            .all(|(count, &value)| count % modulus == value);
        if self.quantity == Quantity::Grundy && counts_on {
            term.clone().plus(round[0]) % modulus
        } else {
            round::formula(self.quantity, term, round)
        }
    }
}
