use crate::rule::{Evaluator, Expr};
use crate::work::{Meter, Work};
use crate::{Game, Note};

fn formula(text: &str) -> Expr {
    let game = Game::from_rule("0").unwrap();
    game.rule
        .formula(text)
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Each of these is true in Python, with the names of `math` and SymPy, for n = 12.
#[test]
fn pythons_spellings_keep_pythons_meaning() {
    for text in [
        "divisors(n)[1:-1] == [2, 3, 4, 6]",
        "divisors(n)[::-2] == [12, 4, 2]",
        "divisors(n)[-2:-99:-3] == [6, 2]",
        "divisors(n)[99:] == [] == divisors(n - 11)[1:-1]",
        "range(10 ** 18 + n)[::-3][1] == 10 ** 18 + 8",
        "list(primerange(5, n + 1)) == [5, 7, 11]",
        "primes(10 ** 18 + n)[2:4] == [5, 7]",
        "sorted([n, 3, n], reverse=True) == [12, 12, 3]",
        "list(reversed(digits(n))) != digits(n)",
        "len({n, 12, 3}) == len({d % 2 for d in divisors(n)}) == 2",
        "set(range(1, 6)) - set(divisors(n)) == {5}",
        "{n, 1} | {2} == {2, 1, 12} and {n, 1} & {1, 7} == {1}",
        "n in {3, 12} and n not in (1, 2)",
        "~n == -13 and n & ~4 == 8",
        "n.bit_length() == 4 and (n - 12).bit_length() == 0 and (-n).bit_count() == 2",
        "digits(n * 101).count(2) == 2",
        "pow(n, 2) == 144 and pow(-n, 10 ** 20 + 1, 7) == 4 and pow(n, 0, 1) == 0",
        "math.factorial(n) == 479001600 == math.prod(range(1, n + 1))",
        "comb(n, 5) == 792 and comb(5, n) == 0 and math.perm(n, 2) == 132",
        "comb(10 ** 18 + n, 10 ** 18 + 11) == 10 ** 18 + 12",
        "int(-n / 5) == -2 and math.floor(-n / 5) == -3 and math.ceil(n / 5) == 3",
        "int(n / -5) == -2 == math.ceil(n / -5) and int(n / 5) == 2",
        "divmod(n, 5) == (2, 2) and bool(n) == 1",
        "max((d for d in digits(n) if d > 5), default=-1) == -1",
        "sympy.multiplicity(2, n) == 2 == trailing(n) and integer_log(n, 3) == (2, False)",
        "divisor_sigma(n, 2) == 210 and proper_divisor_count(n) == 5",
        "submasks(n) == [0, 4, 8, 12] and 8 in submasks(n) and -4 not in submasks(n)",
        "[x for x in range(4) if x in set(range(x + 1)) - {y * y for y in range(x + 1)}] == [2, 3]",
    ] {
        let tree = formula(text);
        for tree in [formula(&tree.to_string()), tree] {
            let mut meter = Meter::with_allowance(Work::millions(10));
            let value = Evaluator::without_sieve(&mut meter).at(&tree, 12);
            assert_eq!(value.unwrap(), 1.into(), "{text}, printed as {tree}");
        }
    }
}

#[test]
fn common_spellings_give_the_plain_tree() {
    let proper = "n - d for d in divisors(n) if d < n";
    for (written, plain) in [
        ("n - d for d in divisors(n)[:-1]", proper),
        ("n - d for d in sympy.proper_divisors(n)", proper),
        (
            "n - d for d in sorted(set(proper_divisors(n)), reverse=True)",
            proper,
        ),
        ("n - d for d in [e for e in divisors(n) if e < n]", proper),
        (
            "n - d for d in divisors(n)[1:-1]",
            "n - d for d in divisors(n) if 1 < d < n",
        ),
        (
            "n - d for d in set(digits(n)) - {0}",
            "n - d for d in digits(n) if d not in [0]",
        ),
        ("n - k for k in {4, 1, 3, 1}", "n - k for k in [1, 3, 4]"),
        (
            "n - k for k in reversed(range(1, n))",
            "n - k for k in range(1, n)",
        ),
        (
            "n - p for p in primerange(2, n + 1)",
            "n - p for p in primes(n)",
        ),
        (
            "n - pow(2, k) for k in list(range(9))",
            "n - 2 ** k for k in range(9)",
        ),
        ("math.floor(n / 2) if isprime(n)", "n // 2 if is_prime(n)"),
    ] {
        let [written_game, plain_game] =
            [written, plain].map(|text| Game::from_rule(text).unwrap());
        let written_clause = &written_game.rule.clauses[0];
        let plain_clause = &plain_game.rule.clauses[0];
        assert_eq!(written_clause.steps, plain_clause.steps, "{written}");
        assert_eq!(written_clause.to_string(), plain_clause.to_string());
    }
}

#[test]
fn a_functions_name_may_name_a_variable_or_parameter() {
    let rule = "n - set - int - math.bit_count() - lambda for set in list for math in [3] for lambda in [0]";
    let game = Game::from_rule_with(rule, &[("list", "[1, 2]"), ("int", "7")]).unwrap();
    assert_eq!(
        game.rule.clauses[0].result.to_string(),
        "n - set - 7 - popcount(abs(math)) - lambda"
    );
}

#[test]
fn printed_formulas_suit_python_and_bracket_for_cpp() {
    for (written, printed) in [
        ("n & 1 == 0", "(n & 1) == 0"),
        ("n >> 1 < n | 2", "n >> 1 < (n | 2)"),
        ("not n % 2", "not (n % 2)"),
        ("- -n / 2", "-(-n) // 2"),
        (
            "any([n // k for k in range(3)])",
            "any(n // k for k in range(3))",
        ),
        ("len(range(n) + [1])", "len(list(range(n)) + [1])"),
        (
            "len([k if n > 1 for k in [n]])",
            "len([k for k in [n]] if n > 1 else [])",
        ),
    ] {
        assert_eq!(formula(written).to_string(), printed);
    }
}

#[test]
fn a_lone_list_gets_a_note_with_the_rule_that_was_meant() {
    for (rule, meant) in [
        (
            "[n - d for d in divisors(n) if d < n]",
            "`n - d for d in divisors(n) if d < n`",
        ),
        (
            "(n - k # amounts\n for k in [1, 2])",
            "`n - k for k in [1, 2]`",
        ),
        ("n // 2; [n - 1, n - 2, n - 3]", "`n - 1; n - 2; n - 3`"),
        ("(n - 1, 0)", "`n - 1; 0`"),
        ("{n - 1, n // 2}", "`n - 1; n // 2`"),
        (
            "[n - 1] + list(n // p for p in [2, 3])",
            "`n - 1; n // p for p in [2, 3]`",
        ),
        ("proper_divisors(n)", "`x for x in proper_divisors(n)`"),
    ] {
        let game = Game::from_rule(rule).unwrap();
        let [note] = game.notes() else {
            panic!("{rule} has no single note")
        };
        assert!(note.hint().unwrap().ends_with(meant), "{note}");
        assert!(rule.ends_with(&rule[note.place().unwrap().1]));
    }
    for rule in [
        "[a, n - a] for a in range(1, n)",
        "[n // 2, n - n // 2] if n > 1",
        "[n // 2, n - 1 - n // 2]",
        "[n // 3] * 3",
        "[n - 1]",
        "(n - 1)",
    ] {
        assert!(Game::from_rule(rule).unwrap().notes().is_empty(), "{rule}");
    }
}

#[test]
fn a_bitwise_comparison_and_a_repeated_parameter_get_notes() {
    let hints = |notes: &[Note]| notes.iter().filter_map(Note::hint).collect::<String>();
    let game = Game::from_rule("n - 1 if n & 1 == 0").unwrap();
    assert!(hints(game.notes()).ends_with("`(n & 1) == 0`"));
    assert!(hints(&game.formula_notes("0 != n | 4")).ends_with("`0 != (n | 4)`"));
    assert!(game.formula_notes("(n & 1) == 0").is_empty());

    let named = |parameters| Game::named_with("take-up-to", parameters).unwrap();
    assert!(named(&[("k", "5")]).notes().is_empty());
    assert_eq!(
        hints(named(&[("k", "5"), ("k", "6"), ("k", "7")]).notes()),
        "give k once"
    );
}
