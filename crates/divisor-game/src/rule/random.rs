//! Random rules and expressions for the seeded property tests.

use fastrand::Rng;

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// A rule that never fails, of every shape and with many kinds of guard. `quadratic` allows long lists of moves.
pub(crate) fn rule(rng: &mut Rng, quadratic: bool, splitting: bool) -> String {
    let count = pick(rng, &[1, 1, 1, 2, 2, 3]);
    (0..count)
        .map(|_| clause(rng, quadratic, splitting))
        .collect::<Vec<_>>()
        .join("; ")
}

fn clause(rng: &mut Rng, quadratic: bool, splitting: bool) -> String {
    let (a, b) = (rng.u32(1..6), rng.u32(2..7));
    let widest = pick(rng, &[8, 40, 300, 3000]);
    let amounts: Vec<u32> = (0..b).map(|_| rng.u32(1..widest)).collect();
    let mut bodies = vec![
        "n - k for k in divisors(n)".to_owned(),
        "n - n // k for k in divisors(n)".into(),
        "n // k for k in divisors(n) if k > 1".into(),
        "k for k in divisors(n) if k != n".into(),
        "n // k for k in prime_factors(n)".into(),
        format!("n - k for k in divisors(n) if {b} * k <= n"),
        format!("n - k for k in {amounts:?}"),
        format!("n - k for k in range({a}, {})", a + rng.u32(1..90)),
        format!(
            "n - k for k in {}",
            pick(
                rng,
                &[
                    "squares(n)",
                    "powers(3, n)",
                    "fibonacci(n)",
                    "squares(n - 1)"
                ]
            )
        ),
        format!("n - k for k in digits(n, {b}) if k > 0"),
        format!("n // k for k in range(2, {})", b + 1),
        format!("n - k for k in [max(digits(n)), sum(d % {b} + 1 for d in digits(n))]"),
    ];
    if quadratic {
        bodies.extend([
            "n - k for k in primes(n)".into(),
            "n - k for k in range(1, n) if n % k == 0".into(),
            format!("n - k for k in range({a}, n // {b} + {a})"),
            format!("k for k in range(n % {b}, n, {a})"),
            format!("n - {a} * k for k in range(n // 2, 0, -{b})"),
            "n - k for k in range(1, n + 1)".into(),
            format!("n - {a} * k for k in range(1, {})", 1000 + 100 * b),
        ]);
    }
    if splitting {
        bodies.extend([
            "[n // k] * k for k in divisors(n) if k > 1".into(),
            format!("[n - k] * (n % {b} - 1) for k in {amounts:?}"),
            format!("[k, n // 2] for k in [0, n // {b}]"),
        ]);
    }
    if splitting && quadratic {
        let (start, stop) = (
            rng.u32(0..3),
            pick(rng, &["n", "n // 2", "(n + 1) // 2", "n // 3"]),
        );
        bodies.extend([
            format!("[k, n - {a} - k] for k in range({start}, {stop})"),
            format!("[n - j - k, k] for j in [1, {b}] for k in range({start}, {stop})"),
            "[k, n - k] for k in range(1, n) if 2 * k != n".into(),
        ]);
    }
    let guards = [
        format!(" if k > {a}"),
        format!(" if k % {b} != {}", a % b),
        format!(" if n % {b} != 1"),
        format!(" if n > {}", 50 * a),
        format!(" if {a} < k < n - {b}"),
        format!(" if (k - n) // {b} % 2 == 0"),
        format!(" if k != {a}"),
        " if k < n".into(),
        " if k * k <= n".into(),
        " if is_prime(k)".into(),
        " if gcd(k, n) == 1".into(),
    ];
    let mut clause = pick(rng, &bodies);
    for _ in 0..pick(rng, &[0, 0, 1, 1, 2]) {
        clause += &pick(rng, &guards);
    }
    clause
}

/// A number-valued expression in n, with constants at the edges of the machine integers. It may fail.
pub(crate) fn expression(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 || rng.u32(..8) == 0 {
        let edges = [
            "2147483647",
            "2147483648",
            "4294967296",
            "9223372036854775807",
            "(-9223372036854775808)",
        ];
        let (small, edge) = (rng.i32(-3..12).to_string(), pick(rng, &edges).to_owned());
        return pick(
            rng,
            &[
                "n".into(),
                "n".into(),
                "n".into(),
                small.clone(),
                small,
                edge,
            ],
        );
    }
    let [a, b, c] = [(); 3].map(|()| expression(rng, depth - 1));
    let operators = [
        "+", "-", "*", "//", "%", "/", "&", "|", ">>", "==", "!=", "<", "<=", ">", ">=", "and",
        "or",
    ];
    let unary = [
        "abs",
        "isqrt",
        "popcount",
        "odd_part",
        "least_zeckendorf",
        "is_prime",
        "is_square",
        "is_fibonacci",
        "-",
        "not ",
    ];
    let folds = ["min", "max", "sum", "prod", "xor", "len", "any", "all"];
    match rng.u32(..16) {
        0..5 => format!("(({a}) {} ({b}))", pick(rng, &operators)),
        5 => format!("(({a}) {} (({b}) % 70))", pick(rng, &["**", "<<"])),
        6 | 7 => format!("({}({a}))", pick(rng, &unary)),
        8 => format!(
            "{}({a}, {b})",
            pick(
                rng,
                &[
                    "gcd",
                    "lcm",
                    "min",
                    "max",
                    "xor",
                    "ilog",
                    "valuation",
                    "is_power"
                ]
            )
        ),
        9 => format!("({a} if {b} else {c})"),
        10 => format!("({a} {} [{b}, {c}, 3])", pick(rng, &["in", "not in"])),
        11 => format!("{}(digits({a}))", pick(rng, &folds)),
        12 => format!(
            "{}(x * ({a}) for x in range(({b}) % 9) if x != {c})",
            pick(rng, &folds)
        ),
        13 => format!("[3, -1, 4, 1][automaton({a}, 2, [0, 1, 2, 3, 1, 0, 3, 2]) - ({b}) % 7]"),
        14 => format!(
            "automaton([{a}, {b}], 3, [0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 1, 0, 1])"
        ),
        _ => format!("([{a}] * 2 + divisors(n))[({b}) % 4 - 1]"),
    }
}

/// A rule under the header `a, b` that never fails, and whose play always ends.
pub(crate) fn rule_on_pairs(rng: &mut Rng, splitting: bool) -> String {
    let small = rng.u32(1..4);
    let large = rng.u32(2..6);
    // Every move lowers a, or keeps a and lowers b.
    let mut clauses = vec![
        format!("a - k for k in range({small}, a + 1)"),
        format!("a - k for k in [{small}, {large}, b + 1]"),
        "a - k for k in range(1, b + 1)".into(),
        format!("(a, b - k) for k in range(1, b + 1, {small})"),
        format!("(a, b - k) for k in [{small}, {large}]"),
        format!("(a, k) for k in range(b // {large}, b) if k != a"),
        format!("(a - k, b - {small} * k) for k in range(1, a + 1)"),
        "(a - k, b - k) for k in range(1, min(a, b) + 1)".into(),
        format!("(a - {small}, b - {large})"),
        format!("(a - {large}, b + {small})"),
        format!("(a - k, {small} * k) for k in range(1, min(a, b) + 1)"),
        "(b, a) if b < a".into(),
        format!("(a - 1, 0) if b % {large} == 0 else (a, b - 1)"),
        "(a - d, b % d) if a > 0 for d in divisors(a)".into(),
        "(a - i, b - j) for i in range(3) for j in range(3) if i + j > 0".into(),
    ];
    if splitting {
        clauses.extend([
            format!("[(k, b), (a - k, b)] for k in range({small}, a - {small} + 1)"),
            "[(a, k), (a, b - 1 - k)] for k in range(b)".into(),
            format!("[a // {large}] * b if a > 0"),
            "[(k, b // 2) for k in range(a % 4)] + [a - 1]".into(),
            "[] if a == b".into(),
        ]);
    }
    let chosen: Vec<String> = (0..rng.u32(1..4)).map(|_| pick(rng, &clauses)).collect();
    format!("a, b -> {}", chosen.join("; "))
}
