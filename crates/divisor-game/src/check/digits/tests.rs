//! Each translation against the evaluator, and each decision against a table.

use fastrand::Rng;

use super::set::Set;
use super::translator::Translator;
use super::{DigitLaw, ends, implies, induction, move_to};
use crate::arith::Int;
use crate::check::certificate::Numeration;
use crate::check::declined::{Checked, Declined, verdict};
use crate::game::{Game, Quantity, ReferenceTable};
use crate::rule::{Binary, Evaluator, Expr, Heaps, Point};
use crate::work::{Budget, Meter, Work};

const BINARY: Numeration = Numeration::Base(2);
const NIM: &str = "a, b, c -> (a - k, b, c) for k in range(1, a + 1); (a, b - k, c) for k in range(1, b + 1); (a, b, c - k) for k in range(1, c + 1)";

pub(super) fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn formula(game: &Game, text: &str) -> Expr {
    game.rule.formula(text).unwrap()
}

pub(super) fn on_pairs(text: &str) -> Expr {
    formula(&Game::from_rule("a, b -> a - 1").unwrap(), text)
}

pub(super) fn declined<T>(checked: Checked<T>) -> Option<Declined> {
    verdict(checked).unwrap().err()
}

fn decision(
    game: &Game,
    quantity: Quantity,
    domain: &str,
    law: &str,
    base: u32,
) -> Option<Declined> {
    let (domain, law) = (formula(game, domain), formula(game, law));
    declined(induction(
        game,
        quantity,
        &domain,
        &law,
        Numeration::Base(base),
        &mut meter(),
    ))
}

/// A number in a and b, built from all that has a translation in this base. It may fail.
fn random_number(rng: &mut Rng, base: u32, depth: u32) -> String {
    if depth == 0 || rng.u32(..8) == 0 {
        let constant = format!("({})", rng.i32(-3..9));
        return rng
            .choice(["a", "a", "b", "b", &constant])
            .unwrap()
            .to_owned();
    }
    let [x, y, z] = [(); 3].map(|()| random_number(rng, base, depth - 1));
    let small = rng.choice([-3, -2, 1, 2, 2, 3, 4, 5, 6]).unwrap();
    let modulus = rng.u32(2..5);
    let comparison = rng.choice(["==", "!=", "<", "<=", ">", ">="]).unwrap();
    let counts = [
        format!("valuation({base}, abs({x}) + 1)"),
        format!("ilog({base}, abs({y}) + 1)"),
        format!("sum(digits(abs({x}), {base}))"),
        format!("popcount({x})"),
    ];
    let [count, other] = [(); 2].map(|()| &counts[rng.usize(..counts.len())]);
    let fold = rng
        .choice(["min", "max", "sum", "xor", "len", "any", "all", "prod"])
        .unwrap();
    let steps: Vec<u32> = (0..3 * base * base).map(|_| rng.u32(..3)).collect();
    let automaton = format!("automaton([abs({x}), b], {base}, {steps:?})");
    let forms = [
        format!("{x} + {y}"),
        format!("{x} - {y}"),
        format!("-{x} * {small}"),
        format!("{x} // {small}"),
        format!("{x} % {small}"),
        format!("{x} % 70"),
        format!("{x} * 6 / {small}"),
        format!("{x} // ({y} % 3)"),
        format!("{x} * ({y} % 3 - 1)"),
        format!("({x} * {y} + {z}) % {modulus}"),
        format!("{x} {comparison} {y}"),
        format!("{x} and {y} or {z}"),
        format!("not {x}"),
        format!("{x} if {y} else {z}"),
        format!("{x} & {y}"),
        format!("{x} | {y}"),
        format!("xor({x}, {y})"),
        format!("{x} >> {y} % 3"),
        format!("{x} << {modulus}"),
        format!("abs({x})"),
        format!("{fold}([{x}, {y}])"),
        format!("{fold}({x} + k for k in [1, 2, 4] if k != {y})"),
        format!("{fold}(k - {z} for k in range({x}, {y}, {small}))"),
        format!("{fold}(digits(abs({x}), {base}))"),
        format!("{x} in [{y}, 3, 7]"),
        format!("{x} in range({y}, {z}, {small})"),
        format!("{x} in powers({base}, abs({y}))"),
        format!("{x} in submasks(abs({y}))"),
        format!("{x} % 3 in digits(abs({y}), {base})"),
        format!("[{x}, 5, {y}][{z} % 6 - 3]"),
        format!("[4, 5, 1][{x}]"),
        format!("is_power({}, {x})", base.pow(modulus - 1)),
        format!("gcd({x} % 6, 4)"),
        format!("({count} + {z}) % {modulus}"),
        format!("{count} // 2 % 2"),
        format!("{count} {comparison} {small}"),
        format!("{count} {comparison} {other}"),
        format!("{base} ** (ilog({base}, abs({x}) + 2) + {small} % 3 - 1)"),
        format!("{base} ** valuation({base}, abs({x}) + 1)"),
        format!("({x}) % 2 ** ilog(2, abs({y}) + 1)"),
        format!("odd_part(abs({x}) + 1) {comparison} {modulus}"),
        format!("any({base} ** k == {y} for k in range(ilog({base}, a + 1)))"),
        format!("{automaton} in [0, 2]"),
        format!("[7, 0, 7][{automaton}]"),
        automaton,
    ];
    format!("({})", rng.choice(forms).unwrap())
}

/// The set of a, b and the value of the expression plus `OFFSET`.
pub(super) fn graph_of(expr: &Expr, numeration: Numeration, allowed: Work) -> Checked<Set> {
    let mut meter = Meter::with_allowance(allowed);
    let mut translator = Translator::new(numeration, 2, &mut meter);
    let shifted = translator.fresh_visible().term().minus(OFFSET);
    let value = translator.number(expr)?;
    translator.compare(Binary::Eq, &value, &translator.plain(shifted))
}

pub(super) const OFFSET: i64 = 1 << 50;

#[test]
fn every_translation_agrees_with_the_evaluator() {
    let mut rng = Rng::with_seed(1);
    let mut meter = meter();
    let mut translated = 0;
    let game = Game::from_rule("a, b -> a - 1").unwrap();
    for _ in 0..900 {
        let base = rng.choice([2, 2, 2, 3, 4]).unwrap();
        let depth = rng.u32(1..3);
        let text = random_number(&mut rng, base, depth);
        let Ok(expr) = game.rule.formula(&text) else {
            continue;
        };
        let Ok(graph) = graph_of(&expr, Numeration::Base(base), Work::millions(10)) else {
            continue;
        };
        translated += 1;
        let has_loop = text.contains("for k in range");
        for _ in 0..25 {
            let end = rng
                .choice([3, 12, 70, if has_loop { 100 } else { 1 << 30 }])
                .unwrap();
            let mut numbers = vec![Int::from(rng.i64(0..end)), Int::from(rng.i64(0..end))];
            let mut evaluator = Evaluator::without_sieve(&mut meter);
            evaluator.place(&numbers);
            let value = evaluator
                .number(&expr)
                .unwrap_or_else(|error| panic!("{text}: {error}"));
            for error in [0, 1, -1] {
                numbers.truncate(2);
                numbers.push(&value + (OFFSET + error));
                let is_accepted = graph.completion(&numbers, &mut meter).unwrap().is_some();
                assert_eq!(
                    is_accepted,
                    error == 0,
                    "{text} in base {base} at {numbers:?}"
                );
            }
        }
    }
    assert!(translated > 500, "{translated}");
}

#[test]
fn implications_are_decided() {
    let follows = |assumption: &str, conclusion: &str| {
        implies(
            BINARY,
            2,
            &[on_pairs(assumption)],
            &on_pairs(conclusion),
            &mut meter(),
        )
        .unwrap()
    };
    assert!(follows("a & b == 0", "a + b == xor(a, b)"));
    assert!(follows("a > 0", "a & -a == 2 ** valuation(2, a)"));
    assert!(follows(
        "is_power(2, b) and a & b",
        "popcount(a - b) == popcount(a) - 1"
    ));
    assert!(follows(
        "a > 0",
        "a % 2 ** ilog(2, a) == a - 2 ** ilog(2, a)"
    ));
    assert!(follows("a > 0 and odd_part(a) == 3", "a % 3 == 0"));
    assert!(!follows("a > 0 and odd_part(a) < 5", "a % 3 == 0"));
    assert!(!follows("1", "a != 10 ** 30 + 7"));
    assert!(!follows("1", "ilog(2, a) >= 0"));
    let square = implies(BINARY, 2, &[], &on_pairs("a * a >= a"), &mut meter());
    assert_eq!(declined(square), Some(Declined::Untranslatable));
}

#[test]
fn known_laws_are_proved_and_a_far_exception_is_not() {
    use Quantity::{Grundy, Outcome};
    let misere_nim = "xor(a, b, c) != (max(a, b, c) <= 1)";
    let brown = "x, y -> (x - 2 * i, y + i) for i in range(1, x // 2 + 1); (x + i, y - 2 * i) for i in range(1, y // 2 + 1)";
    let divide = "a, b -> (k, a - k) for k in range(1, a); (k, b - k) for k in range(1, b)";
    let lasker = "n - k for k in range(1, n + 1); [k, n - k] for k in range(1, n)";
    let cases = [
        (
            divide,
            false,
            Grundy,
            "a > 0 and b > 0",
            "valuation(2, ((a - 1) | (b - 1)) + 1)",
            "a",
        ),
        (NIM, false, Grundy, "1", "xor(a, b, c)", "a"),
        (NIM, true, Outcome, "1", misere_nim, "a"),
        (brown, false, Outcome, "1", "abs(x - y) > 1", "x"),
        (
            divide,
            false,
            Outcome,
            "a > 0 and b > 0",
            "a * b % 2 == 0",
            "a",
        ),
        (
            lasker,
            false,
            Grundy,
            "1",
            "n and n + [-1, 0, 0, 1][n % 4]",
            "n",
        ),
        (
            "n - k for k in range(1, 4)",
            true,
            Grundy,
            "1",
            "[1, 0, 2, 3][n % 4]",
            "n",
        ),
        (
            "[n - 1] * 2 if n % 2 else n - 1",
            false,
            Grundy,
            "1",
            "n % 2",
            "n",
        ),
    ];
    for (rule, is_misere, quantity, domain, law, name) in cases {
        let game = Game::from_rule(rule).unwrap();
        let game = if is_misere { game.misere() } else { game };
        assert_eq!(decision(&game, quantity, domain, law, 2), None, "{rule}");
        let wrong = format!("({law}) if {name} != 10 ** 20 + 1 else not ({law})");
        let refusal = decision(&game, quantity, domain, &wrong, 2);
        assert!(matches!(refusal, Some(Declined::NotShown(_))), "{rule}");
    }
}

#[test]
fn a_far_fault_of_the_rule_or_the_domain_is_found() {
    let decide = |rule: &str, domain: &str| {
        decision(
            &Game::from_rule(rule).unwrap(),
            Quantity::Outcome,
            domain,
            "n % 2",
            2,
        )
    };
    assert_eq!(decide("n - 1", "1"), None);
    assert!(decide("n - 1; n + 1 if n == 10 ** 15", "1").is_some());
    assert!(decide("n - 1; n - 2 if n == 10 ** 15", "1").is_some());
    assert!(decide("n - 1 if n != 10 ** 15 + 1", "1").is_some());
    assert!(decide("n -> n - 1", "n != 10 ** 15 + 1").is_some());
    assert_eq!(
        decide("n - 1 if 1 // (n != 10 ** 15)", "1"),
        Some(Declined::Undefined)
    );

    let stops = |rule: &str| {
        let game = Game::from_rule(rule).unwrap();
        let measure = [on_pairs("a"), on_pairs("b")];
        declined(ends(&game, &Expr::int(1), &measure, BINARY, &mut meter())).is_none()
    };
    assert!(stops("a, b -> (a - 1, b + a); (a, b & (b - 1)) if b"));
    assert!(!stops("a, b -> (a, b - 1); (a, b + 1) if b == 10 ** 15"));
}

/// The law is the table's first values and then a period, which is right for some of the rules and wrong for others.
#[test]
fn a_law_is_proved_only_if_the_table_agrees() {
    let mut rng = Rng::with_seed(2);
    let mut proved = 0;
    for _ in 0..120 {
        let clauses = [
            format!("n - {}", rng.u32(1..4)),
            format!(
                "n - k for k in range({}, 5, {})",
                rng.u32(1..3),
                rng.u32(1..3)
            ),
            format!("n - k for k in range(1, n + 1, 2) if n % {}", rng.u32(2..4)),
            format!("n // {}", rng.u32(2..4)),
            format!("n - 1 if n > {}", rng.u32(..90)),
            format!("[n - 2, 1] * {}", rng.u32(..4)),
            "[k, n - k] for k in range(1, n, 2)".to_owned(),
        ];
        let [first, second] = [(); 2].map(|()| &clauses[rng.usize(..clauses.len())]);
        let mut game = Game::from_rule(&format!("{first}; {second}")).unwrap();
        if !game.splits() && rng.bool() {
            game = game.misere();
        }
        let mut meter = meter();
        let mut table = ReferenceTable::new(&game, &meter);
        table.extend_to(200, &mut meter).unwrap();
        let values: Vec<u32> = table.values().iter().map(|value| value.0).collect();
        let period = rng.choice([4, 6, 10, 12]).unwrap();
        let law = format!(
            "{:?}[n if n < 12 else 12 + (n - 12) % {period}]",
            &values[..24]
        );
        let fits = (24..values.len()).all(|heap| values[heap] == values[heap - period])
            && (12 + period..24).all(|heap| values[heap] == values[heap - period]);
        let refusal = decision(&game, Quantity::Grundy, "1", &law, rng.u32(2..4));
        let is_refuted = matches!(refusal, Some(Declined::NotShown(_)));
        assert!(
            if fits { !is_refuted } else { refusal.is_some() },
            "{}: {law}",
            game.rule()
        );
        proved += usize::from(refusal.is_none());
    }
    assert!(proved > 20, "{proved}");
}

#[test]
fn a_move_is_found_at_full_size() {
    let game = Game::from_rule(NIM).unwrap();
    let law = DigitLaw {
        quantity: Quantity::Grundy,
        domain: Expr::int(1),
        formula: formula(&game, "xor(a, b, c)"),
        numeration: BINARY,
    };
    let mut rng = Rng::with_seed(3);
    let mut meter = meter();
    for _ in 0..20 {
        let point: Point = (0..3).map(|_| Int::from(rng.i128(0..i128::MAX))).collect();
        let value = |point: &Point| &(&point[0] ^ &point[1]) ^ &point[2];
        let target = value(&point).div_mod(&rng.i64(2..9).into()).0;
        let left: Heaps<Point> = move_to(&game, &law, &point, &target, &mut meter)
            .unwrap()
            .unwrap();
        assert_eq!(value(left.single().unwrap()), target);
        assert!(
            game.rule
                .is_quickly_confirmed(&point, &left, &mut meter)
                .unwrap()
        );
        assert!(
            move_to(&game, &law, &point, &value(&point), &mut meter)
                .unwrap()
                .is_none()
        );
    }
}

#[test]
fn a_law_that_counts_digits_gives_a_move_to_each_smaller_value() {
    let game = Game::from_rule("n - q for q in powers(2, n) if n & (q - 1) == 0").unwrap();
    let law = DigitLaw {
        quantity: Quantity::Grundy,
        domain: Expr::int(1),
        formula: formula(&game, "n and valuation(2, n)"),
        numeration: BINARY,
    };
    let heap = Int::from(3i128 << 100);
    for target in [0, 1, 57, 99] {
        let left: Option<Heaps> =
            move_to(&game, &law, &heap, &target.into(), &mut meter()).unwrap();
        assert_eq!(left, Some(Heaps::one(&heap - &Int::from(1i128 << target))));
    }
}
