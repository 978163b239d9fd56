use fastrand::Rng;

use super::{Evaluator, Expr, Group, Heaps, random};
use crate::arith::{Calculator, Int, Sieve};
use crate::game::Game;
use crate::work::{Meter, Work};

use crate::{Budget, ErrorKind, Result, Topic};

fn formula(text: &str) -> Result<Expr> {
    Game::from_rule("0")?.rule.formula(text)
}

fn with_evaluator<T>(work: impl FnOnce(&mut Evaluator) -> T) -> T {
    work(&mut Evaluator::new(Calculator::new(
        Sieve::none(),
        &mut Meter::with_allowance(Work::units(1 << 28)),
    )))
}

fn value(text: &str, n: i64) -> Result<Int> {
    let formula = formula(text)?;
    with_evaluator(|evaluator| evaluator.at(&formula, n))
}

#[test]
fn expressions_mean_what_they_do_in_python() {
    for (text, wanted) in [
        ("-n // 5", -3i64),
        ("-n % 5", 3),
        ("n % -5", -3),
        ("-2 ** 2", -4),
        ("2 ** 3 ** 2", 512),
        ("1 < n < 12", 0),
        ("n & 4 == 4", 1),
        ("0 or n", 12),
        ("n and 7", 7),
        ("!n + 1", 1),
        ("not n + 1", 0),
        ("n > 1 && true || 1 // 0", 1),
        ("1 if n < 5 else 2 if n < 10 else 3", 3),
        ("divisors(n)[-2]", 6),
        ("digits(n, 2)[1]", 1),
        ("len(digits(0))", 1),
        ("automaton(0, 2, [1, 1, 1, 1])", 0),
        ("automaton(n + 1, 2, [0, 1, 1, 0])", 1),
        ("automaton(n, 3, [1, 2, 0, 1, 2, 1, 2, 3, 2, 3, 3, 3])", 3),
        ("automaton([n, 2], 2, [0, 0, 1, 0, 0, 1, 0, 0])", 1),
        ("automaton([2, n], 2, [0, 0, 1, 0, 0, 1, 0, 0])", 0),
        ("automaton(2 ** 1001 - 1, 2, [0, 1, 1, 0])", 1),
        ("len(range(10 ** 18, 0, -3))", 333_333_333_333_333_334),
        ("sum([n] * 10 ** 9)", 12_000_000_000),
        ("(squares(10 ** 18) + [7])[10 ** 9]", 7),
        ("primes(10 ** 18)[4]", 11),
        ("10 ** 18 + 3 in primes(10 ** 19)", 1),
        (
            "sum(a * b for a in [x for x in range(3)] for b in range(a + 1))",
            7,
        ),
        (
            "sum(n + k for k in [sum(j for j in range(i)) for i in (2, 3)])",
            28,
        ),
        ("max(fibonacci(n)) + len(powers(2, n))", 12),
        ("phi(n) * 100 + sigma(n) + tau(n)", 434),
        ("omega(n) * 10 + big_omega(n)", 23),
        ("xor(n, 5, 1) + gcd(n, 18, -9) + lcm(n, -8)", 35),
        (
            "is_power(2, 1) + is_square(0) + is_fibonacci(0) + is_prime(-7)",
            2,
        ),
        ("n / 4 + 1e3 + 0x10", 1019),
        ("(2 ** 64 + n) % 2 ** 64", 12),
    ] {
        assert_eq!(value(text, 12).unwrap(), wanted.into(), "{text}");
    }
    let long_sum = format!("n{}", " - 2 + 1".repeat(5000));
    assert_eq!(value(&long_sum, 12).unwrap(), (-4988).into());
}

#[test]
fn errors_name_the_place_and_the_fix() {
    for (rule, blamed, advice) in [
        ("n - k ^ 2", "^", "xor"),
        ("n - d for d in divisrs(n)", "divisrs", "`divisors`"),
        ("N - 1", "N", "`n`"),
        ("n - k", "k", "parameter"),
        ("n - j for k in [1]", "j", "parameter"),
        ("n - int(n ** 0.5)", "0.5", "isqrt"),
        ("n - math.sqrt(n)", "math.sqrt", "isqrt"),
        ("n - bin(n).count('1')", "bin", "popcount"),
        ("n - int(c) for c in str(n)", "str", "digits"),
        ("n - 1 if '7' in n", "'7'", "digits"),
        ("lambda n: n - 1", "lambda", "without"),
        ("(lambda: 1)", "lambda", "without"),
        ("def moves(n): n - 1", "def", "without"),
        ("import math\nn - 1", "import", "no import"),
        (
            "n - d for d in divisors(n, proper=True)",
            "proper",
            "proper_divisors",
        ),
        (
            "n - max(digits(n), key=lambda d: d % 3)",
            "key",
            "comprehension",
        ),
        ("n - sympy.fibonacci(3)", "sympy.fibonacci", "up to x"),
        ("n - n.bitlength()", "bitlength", "`bit_length`"),
        ("n - 1 if (n = 3)", "=", "=="),
        ("n - 0o8", "0o8", "base 8"),
        ("n - 1 if n = 3", "=", "=="),
        ("n - 1.5", "1.5", "whole"),
        ("n - k for k in 5", "5", "range"),
        ("n - 1, n - 2", ",", ";"),
        ("n - k\nfor k in [1]", "for", "line break"),
        ("n - 1 for n in [1]", "n", "another name"),
    ] {
        let error = Game::from_rule(rule).unwrap_err();
        let (text, span) = error.place().unwrap();
        assert_eq!(&text[span], blamed, "{rule}");
        assert!(error.hint().unwrap().contains(advice), "{rule}: {error}");
    }
    assert!(
        value("spf(n - 11)", 12)
            .unwrap_err()
            .message()
            .starts_with("spf(1) is not defined")
    );
    assert!(
        value("n / 5", 12)
            .unwrap_err()
            .hint()
            .unwrap()
            .contains("//")
    );
}

#[test]
fn oversized_rules_are_refused() {
    let chained = (0..40).fold("n".to_owned(), |inner, _| format!("(0 < {inner} < 9)"));
    let nested = |depth| format!("{}n{}", "(".repeat(depth), ")".repeat(depth));
    for text in [
        nested(101),
        "-".repeat(9999) + "n",
        format!("n{}", " * n".repeat(9999)),
        " ".repeat(1 << 21),
        chained,
    ] {
        assert_eq!(Game::from_rule(&text).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_eq!(value(&nested(100), 3).unwrap(), 3.into());
    assert_eq!(
        value("3 ** 3 ** 3 ** n", 3).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn printing_then_parsing_gives_the_same_tree() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let text = random::expression(&mut rng, 3);
        let tree = formula(&text).unwrap();
        let again = formula(&tree.to_string()).unwrap();
        if text.contains(" / ") {
            // An exact quotient is printed with `//`, which has its value wherever it has one.
            if let Ok(wanted) = value(&text, 12) {
                assert_eq!(value(&tree.to_string(), 12).unwrap(), wanted, "{tree}");
            }
        } else {
            assert_eq!(again, tree, "{tree}");
        }
    }
    for _ in 0..300 {
        let rule = Game::from_rule(&random::rule(&mut rng, true, true))
            .unwrap()
            .rule;
        for clause in &rule.clauses {
            let again = Game::from_rule(&clause.to_string()).unwrap().rule;
            assert_eq!(
                (&again.clauses[0].steps, &again.clauses[0].result),
                (&clause.steps, &clause.result)
            );
        }
    }
}

#[test]
fn arbitrary_text_never_panics() {
    let words = "n k 0 1 99 1e9 ( ) [ ] , ; \n + - * // ** % < == != not and or if else for in range divisors min { } : ~ ' = set reverse math. .count( é # \\ .";
    let words: Vec<&str> = words.split(' ').collect();
    let (mut rng, mut accepted) = (Rng::with_seed(2), 0);
    for _ in 0..60_000 {
        let mut text: Vec<String> = random::rule(&mut rng, true, true)
            .split(' ')
            .map(String::from)
            .collect();
        for _ in 0..rng.u32(1..4) {
            let (position, word) = (rng.usize(..text.len()), words[rng.usize(..words.len())]);
            text[position] = if rng.u8(..) == 0 {
                rng.char(..).into()
            } else {
                word.into()
            };
        }
        match Game::from_rule(&text.join(" ")) {
            Ok(game) => {
                accepted += 1;
                crate::table::shape::recognise(&game.rule);
                let mut meter = Meter::with_allowance(Work::units(20_000));
                let mut evaluator = Evaluator::new(Calculator::new(Sieve::none(), &mut meter));
                drop(
                    game.rule
                        .moves(&crate::arith::Int::from(6), &mut evaluator, &mut |_, _| {
                            Ok(true)
                        }),
                );
            }
            Err(error) => assert!(
                error.place().is_some() || error.message().contains("empty"),
                "{text:?}: {error}"
            ),
        }
    }
    assert!(accepted > 500);
}

#[test]
fn a_trimmed_loop_keeps_every_move_and_every_error() {
    let (mut rng, mut trimmed) = (Rng::with_seed(5), 0);
    for _ in 0..600 {
        let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
        let result = pick(&[
            "n - k",
            "n - 7 - 3 * k",
            "[k, n // 2 - k]",
            "k - 1090",
            "n - k + 0 // (k - 1097)",
        ]);
        let source = pick(&[
            "range(1, 1100)",
            "range(n % 5, 1100, 3)",
            "primes(1100)",
            "squares(1100)",
            "range(1100)",
        ]);
        let guard = pick(&[
            "1",
            "k <= n",
            "gcd(k, n) == 1 or k % 4 == 0",
            "n % (k - 1093) >= 0",
        ]);
        let rule = Game::from_rule(&format!("{result} for k in {source} if {guard}"))
            .unwrap()
            .rule;
        let Some(short) = super::trimmed(&rule.clauses[0]) else {
            continue;
        };
        let heap = if rng.bool() {
            rng.i64(1..30)
        } else {
            rng.i64(1080..1120)
        };
        let moves = |clause: &super::Clause| {
            let mut moves = Vec::new();
            let listed = with_evaluator(|evaluator| {
                evaluator.set(0, heap.into());
                evaluator.bindings(&clause.steps, &mut |evaluator| {
                    moves.extend(evaluator.leaves(&clause.result)?);
                    Ok(true)
                })
            });
            listed.ok().map(|_| moves)
        };
        assert_eq!(
            moves(&short),
            moves(&rule.clauses[0]),
            "{} at {heap}",
            rule.text
        );
        trimmed += 1;
    }
    assert!(trimmed > 200, "{trimmed}");
}

#[test]
fn legality_agrees_with_the_list_of_moves() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let (rule, heap) = (
            Game::from_rule(&random::rule(&mut rng, true, true))
                .unwrap()
                .rule,
            rng.i64(1..25),
        );
        with_evaluator(|evaluator| {
            let mut moves = Vec::new();
            let listed = rule.moves(&Int::from(heap), evaluator, &mut |_, leaves| {
                moves.push(leaves);
                Ok(true)
            });
            assert!(listed.unwrap());
            for (a, b) in (0..=heap).flat_map(|a| (0..=a).map(move |b| (a, b))) {
                let leaves: Heaps = [a, b]
                    .into_iter()
                    .map(|size| Group {
                        size: size.into(),
                        copies: Int::ONE,
                    })
                    .collect();
                let legal = rule
                    .objections(&heap.into(), &leaves, evaluator)
                    .unwrap()
                    .is_none();
                assert_eq!(
                    legal,
                    moves.contains(&leaves),
                    "{} from {heap} to {leaves:?}",
                    rule.text
                );
            }
        });
    }
}

#[test]
fn parameters_are_numbers_or_lists() {
    let rule = Game::from_rule_with("0", &[("k", "10^3"), ("S", "[x * k for x in range(3)]")])
        .unwrap()
        .rule;
    let sum = rule.formula("sum(a * b for a in S for b in S)").unwrap();
    assert_eq!(
        with_evaluator(|evaluator| evaluator.at(&sum, 0)).unwrap(),
        9_000_000.into()
    );
    for (name, text) in [
        ("n", "1"),
        ("k", "n"),
        ("k", "1,000"),
        ("for", "1"),
        ("k", ""),
    ] {
        assert!(
            Game::from_rule_with("0", &[(name, text)]).is_err(),
            "{name}={text}"
        );
    }
}

#[test]
fn lists_and_long_numbers_share_the_memory_account() {
    let megabyte = "(n << 8000000)";
    let evaluate = |text: &str| {
        let budget = Budget::default().with_memory(3_500_000);
        let value =
            Evaluator::without_sieve(&mut Meter::new(&budget)).at(&formula(text).unwrap(), 1);
        assert_eq!(budget.free_memory(), 3_500_000, "{text}");
        value
    };
    for pattern in [
        "len([X, X, X, X])",
        "len([X, X] + [X, X])",
        "len([X for k in range(4)])",
        "sum(1 for a in [X, X] for b in [X, X])",
        "X - (X - (X - (X - X)))",
        "len(sorted(range(X, X + 4, n)))",
        "len(set(range(10 ** 9, 0, -1)))",
        "len([1 << 3000000, 1 << 3000000] * 2 + [X, X, X, X])",
    ] {
        let error = evaluate(&pattern.replace('X', megabyte)).unwrap_err();
        assert_eq!(error.topic(), Some(&Topic::Memory), "{pattern}");
    }
    let in_turn = "len([X, X]) + len([X, X])".replace('X', megabyte);
    assert_eq!(evaluate(&in_turn).unwrap(), 4.into());
}

#[test]
fn parsing_keeps_few_long_constants() {
    let list = formula(&format!("n in [{}]", "1 << 3000000, ".repeat(200))).unwrap();
    let mut bits = 0;
    list.visit(&mut |node| bits += node.as_int().map_or(0, Int::bits));
    assert!((3_000_000..10_000_000).contains(&bits), "{bits}");
    let literals = format!("n in [{}]", "1e9999, ".repeat(2000));
    assert_eq!(formula(&literals).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn running_out_of_work_makes_no_move_illegal() {
    let rule = Game::from_rule("[k, sum(digits(k * n)) % 2 + 1] for k in range(n)")
        .unwrap()
        .rule;
    let group = |size: i64| Group {
        size: size.into(),
        copies: Int::ONE,
    };
    let leaves: Heaps = [group(7), group(2)].into_iter().collect();
    let mut answered = 0;
    for allowance in 0..1000 {
        let mut meter = Meter::with_allowance(Work::units(allowance));
        if let Ok(objections) = rule.objections(
            &10.into(),
            &leaves,
            &mut Evaluator::without_sieve(&mut meter),
        ) {
            assert_eq!(objections, None, "within {allowance}");
            answered += 1;
        }
    }
    assert!((1..1000).contains(&answered));
}

#[test]
fn an_automaton_is_checked_where_it_is_written() {
    for (text, complaint) in [
        ("automaton(digits(n), 2, [0, 0])", "written out"),
        ("automaton(n, n, [0, 0])", "constant of at least 2"),
        ("automaton(n, 1, [0])", "constant of at least 2"),
        ("automaton(n, 10 ** 30, [0])", "more steps"),
        ("automaton(n, 2, 0)", "a list is needed"),
        ("automaton(n, 2, [0, n])", "plain numbers"),
        ("automaton([n, n], 2, [0, 0])", "needs 4 steps"),
        ("automaton(n, 2, [0, 1, 2, 0])", "states 0 to 1"),
        ("automaton(n, 2, [0, -1])", "states 0 to 0"),
        ("automaton(n - 13, 2, [0, 0])", "cannot read -1"),
    ] {
        let error = value(text, 12).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{text}");
        assert!(error.message().contains(complaint), "{text}: {error}");
    }
}
