//! Writes programs for seeded random rules and for laws, and compares what they print with the solver's answers.

use divisor_game::{Approach, Budget, ErrorKind, Game, Language, Position, ProgramRequest, Solver};
use fastrand::Rng;

use crate::toolchain;

const MAX_REFUSED_PERCENT: usize = 15;

/// Labels that would break out of a string or a format in some language, unless they stay text.
pub(crate) const WIN: &str = "\"Alice\" \\n {} %d ${x} é";
pub(crate) const LOSS: &str = "Bob's */ \\u000a ??/";

/// Between them, these call every helper, and give each operator a negative operand. Each has a value for n > 0.
const TERMS: &[&str] = &[
    "(40 - n) // 7",
    "n // -3",
    "(40 - n) % 7",
    "n % -5",
    "(n % 7 - 3) ** (n % 5)",
    "abs(50 - n)",
    "min(n - 30, 4)",
    "max(20 - n, -9)",
    "gcd(n - 60, -24)",
    "lcm(n - 9, 6)",
    "isqrt(n)",
    "ilog(3, n)",
    "valuation(2, n)",
    "odd_part(n)",
    "popcount(n)",
    "automaton(n, 2, [0, 1, 2, 0, 1, 2])",
    "automaton([n // 3, n + 4], 2, [0, 1, 2, 0, 1, 2, 0, 0, 2, 1, 1, 0])",
    "is_square(n - 20)",
    "is_power(2, n - 5)",
    "is_fibonacci(n - 3)",
    "is_prime(n - 8)",
    "is_prime(n + 10**15)",
    "spf(n + 1)",
    "lpf(n + 1)",
    "omega(n)",
    "big_omega(n)",
    "tau(n)",
    "phi(n)",
    "sigma(n)",
    "prime_pi(n)",
    "factorial(n % 6)",
    "comb(n % 20, n % 7)",
    "divisors(n)[tau(n) // 2]",
    "sum(prime_factors(n))",
    "digits(n)[0]",
    "len(primes(n))",
    "powers(3, n)[-1]",
    "sum(fibonacci(n))",
    "sum(submasks(n))",
    "((n - 70) & 13)",
    "((5 - n) | 6)",
    "xor(n - 50, 21)",
    "((30 - n) >> 2)",
    "((n - 45) << 3)",
    "~n",
    "int((20 - n) / 3)",
    "ceil((n - 50) / 4)",
    "(n if 9 < n < 70 else -2)",
    "(n % 9 in [1, 4, 5])",
    "(n % 3 or n % 5)",
];

/// Rules whose numbers pass 2^31 or 2^53, or come near 2^63, on the way to a small result.
const WIDE_RULES: &[&str] = &[
    "0 if (n * 2**30 & 2**33 + 2**31) % 3 == 1",
    "0 if (2**53 + n) % 3 == 1; 0 if (1 << n % 62) % 7 == 4",
    "0 if (n - 9 * 10**18) // 7 % 3 == 1; 0 if isqrt(3037000499**2 + 50 - n) % 2 and n % 5 == 0",
];

const CLAUSES: &[&str] = &[
    "n - k for k in [1, 3, 4]",
    "n - d for d in divisors(n) if 1 < d < n",
    "n - s for s in squares(n)",
    "n - p for p in primes(n)",
    "n // k for k in range(2, 5)",
    "n - d for d in digits(n) if d > 0",
    "n - p for p in powers(3, n)",
    "n - f for f in fibonacci(n) if f > 1",
    "n // p for p in prime_factors(n)",
    "k for k in range(n - 2, n - 9, -3)",
];

const SPLITS: &[&str] = &[
    "[a, n - a] for a in range(1, n) if 2 * a < n",
    "[a, n - 2 - a] for a in range(n - 1)",
    "[n // k] * k for k in divisors(n) if k > 1",
];

struct Trial {
    game: Game,
    approach: Approach,
    to: u64,
    sums: bool,
    cases: bool,
}

impl Trial {
    fn new(rule: &str, approach: Approach, to: u64) -> Self {
        Self {
            game: Game::from_rule(rule).unwrap(),
            approach,
            to,
            sums: false,
            cases: false,
        }
    }

    /// The smallest and the largest heaps, those around powers of 2 and squares, and random ones.
    fn positions(&self, rng: &mut Rng) -> Vec<Vec<u64>> {
        let mut heaps = vec![self.to, self.to - 1];
        heaps.extend(0..=self.to.min(150));
        for edge in [
            1 << 31,
            1 << 32,
            1 << 53,
            1 << 61,
            1 << 62,
            self.to.isqrt().pow(2),
        ] {
            heaps.extend([edge - 1, edge, edge + 1]);
        }
        heaps.extend((0..30).map(|_| rng.u64(..=self.to)));
        heaps.retain(|&heap| heap <= self.to);
        let position = |&first: &u64| {
            let mut position = vec![first];
            if self.sums {
                for _ in 0..rng.usize(..4) {
                    position.push(pick(&heaps, rng));
                }
            }
            position
        };
        heaps.iter().map(position).collect()
    }

    fn input(&self, positions: &[Vec<u64>]) -> String {
        let mut input = String::new();
        if self.cases {
            input += &format!("{}\n", positions.len());
        }
        for position in positions {
            if self.cases && self.sums {
                input += &format!("{}\n", position.len());
            }
            let heaps: Vec<String> = position.iter().map(u64::to_string).collect();
            input += &format!("{}\n", heaps.join(" "));
        }
        input
    }

    fn compare(
        &self,
        suite: &str,
        language: Language,
        source: &str,
        rng: &mut Rng,
    ) -> Result<(), String> {
        let positions = self.positions(rng);
        let output = toolchain::run(suite, language, source, &self.input(&positions))?;
        if output.lines().count() != positions.len() {
            return Err(format!(
                "It printed {} lines for {} positions.",
                output.lines().count(),
                positions.len()
            ));
        }
        let mut solver = Solver::new(&self.game, &Budget::default());
        for (position, line) in positions.iter().zip(output.lines()) {
            let answer = solver
                .solve(&Position::new(position.iter().copied()))
                .unwrap();
            let expected = if answer.first_player_wins { WIN } else { LOSS };
            if line != expected {
                return Err(format!(
                    "For {position:?} it printed {line:?}, not {expected:?}."
                ));
            }
        }
        Ok(())
    }
}

pub(crate) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.usize(..items.len())]
}

fn check(suite: &str, language: Language, trials: &[Trial], rng: &mut Rng) {
    let mut refusals = Vec::new();
    let mut faults = Vec::new();
    for trial in trials {
        let request = ProgramRequest::new(&trial.game, language)
            .approach(trial.approach)
            .to(trial.to)
            .sums(trial.sums)
            .cases(trial.cases)
            .labels(WIN, LOSS);
        let title = format!(
            "{} ({:?}, to {})",
            trial.game.rule(),
            trial.approach,
            trial.to
        );
        match request.write(&Budget::default()) {
            Ok(program) => {
                if let Err(fault) = trial.compare(suite, language, &program.source, rng) {
                    faults.push(format!("{title}: {fault}\n{}", program.source));
                }
            }
            Err(error) if error.kind() == ErrorKind::Limit => {
                refusals.push(format!("{title}: {error}"))
            }
            Err(error) => faults.push(format!("{title}: {error}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    println!(
        "Refused {} of {}:\n{}",
        refusals.len(),
        trials.len(),
        refusals.join("\n")
    );
    assert!(
        100 * refusals.len() <= MAX_REFUSED_PERCENT * trials.len(),
        "too many were refused"
    );
}

/// The only move empties the heap, so each outcome shows whether the condition holds.
pub(crate) fn check_expressions(language: Language) {
    let mut rng = Rng::with_seed(1);
    let mut terms = TERMS.to_vec();
    rng.shuffle(&mut terms);
    let mut trials = Vec::new();
    for group in terms.chunks(4) {
        let rule = format!(
            "0 if ({}) % 5 in [0, 2]",
            group.join(pick(&[" + ", " - "], &mut rng))
        );
        trials.push(Trial::new(&rule, Approach::Table, 150));
    }
    trials.extend(
        WIDE_RULES
            .iter()
            .map(|rule| Trial::new(rule, Approach::Table, 150)),
    );
    check("expressions", language, &trials, &mut rng);
}

pub(crate) fn check_rules(language: Language) {
    let mut rng = Rng::with_seed(2);
    let mut trials = Vec::new();
    for (approach, to) in [
        (Approach::Table, 300),
        (Approach::Memo, 1500),
        (Approach::Recursion, 14),
    ] {
        let mut random_rule = |clauses| {
            format!(
                "{}; {} if {} % 3 != 1",
                pick(clauses, &mut rng),
                pick(CLAUSES, &mut rng),
                pick(TERMS, &mut rng)
            )
        };
        let plain = Trial::new(&random_rule(CLAUSES), approach, to);
        let mut misere = Trial::new(&random_rule(CLAUSES), approach, to);
        misere.game = misere.game.misere();
        let mut sum = Trial::new(&random_rule(CLAUSES), approach, to);
        sum.sums = true;
        let mut splitting = Trial::new(&random_rule(SPLITS), approach, to.min(300));
        splitting.sums = rng.bool();
        trials.extend([plain, misere, sum, splitting]);
    }
    for trial in &mut trials {
        trial.cases = rng.bool();
    }
    check("rules", language, &trials, &mut rng);
}

pub(crate) fn check_laws(language: Language) {
    const EDGE: u64 = 9_000_000_000_000_000_000;
    let mut rng = Rng::with_seed(3);
    let law = |rule: &str| Trial::new(rule, Approach::Law, EDGE);
    let mut subtraction = || {
        law(&format!(
            "n - k for k in [{}, {}, {}]",
            rng.u8(1..4),
            rng.u8(4..8),
            rng.u8(8..14)
        ))
    };
    let mut misere = subtraction();
    misere.game = misere.game.misere();
    let trials = [
        misere,
        subtraction(),
        Trial {
            sums: true,
            ..subtraction()
        },
        Trial {
            sums: true,
            cases: true,
            ..law("n - k for k in range(1, n + 1)")
        },
        Trial {
            sums: true,
            ..law("n - d for d in divisors(n) if d < n")
        },
        law("n - d for d in divisors(n) if d < n"),
        law("n - d for d in divisors(n) if 1 < d < n"),
        law("n - k for k in range(1, n // 2 + 1)"),
        law("n // k for k in range(2, 10)"),
        law("n - k for k in range(1, n // 7 + 1)"),
        law("n - y for y in range(1, n + 1) if y ** 4 <= n"),
        law("n // 3 if n > 2; n - n // 3 if n > 2"),
    ];
    check("laws", language, &trials, &mut rng);
}
