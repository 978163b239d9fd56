//! Proofs that are written by hand, so that the checker can be tested without the search.

use super::verify;
use crate::check::certificate::{Method, PositionProof, Summand, Witness};
use crate::check::claim::Claim;
use crate::check::declined::Verdict;
use crate::check::theorem::Theorem;
use crate::game::{Game, Quantity};
use crate::work::{Budget, Meter};

/// A move, as the index of its clause and the values of its loops with `;` between them. The value to be
/// reached is `v`.
type WrittenWitness = (usize, &'static str);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Example<'e> {
    pub(crate) rule: &'e str,
    pub(crate) is_misere: bool,
    pub(crate) start: Option<&'e str>,
    /// This is the condition on the inputs too, unless there is a start.
    pub(crate) domain: &'e str,
    pub(crate) condition: Option<&'e str>,
    pub(crate) quantity: Quantity,
    pub(crate) law: &'e str,
    /// The formula for the inputs, if it is not the law.
    pub(crate) claim: Option<&'e str>,
    pub(crate) measure: &'e [&'e str],
    pub(crate) witnesses: &'e [WrittenWitness],
    /// For a sum, the law of each clause. It then has the one witness that names it.
    pub(crate) summands: &'e [&'e str],
}

pub(crate) const TAKE_1_TO_K: Example = Example {
    rule: "n, k -> n - x for x in range(1, k + 1)",
    is_misere: false,
    start: None,
    domain: "1",
    condition: None,
    quantity: Quantity::Outcome,
    law: "n % (k + 1) != 0",
    claim: None,
    measure: &["n"],
    witnesses: &[(0, "n % (k + 1)")],
    summands: &[],
};

pub(crate) const TWO_HEAPS: Example = Example {
    rule: "a, b -> (a - k, b) for k in range(1, a + 1); (a, b - k) for k in range(1, b + 1)",
    law: "a != b",
    measure: &["a + b"],
    witnesses: &[(0, "a - b"), (1, "b - a")],
    ..TAKE_1_TO_K
};

pub(crate) const SUM_OF_TWO_HEAPS: Example = Example {
    quantity: Quantity::Grundy,
    law: "xor(a, b)",
    witnesses: &[(0, "a - v"), (1, "b - v")],
    summands: &["a", "b"],
    ..TWO_HEAPS
};

pub(crate) const EXAMPLES: &[Example] = &[
    TAKE_1_TO_K,
    TWO_HEAPS,
    SUM_OF_TWO_HEAPS,
    Example {
        quantity: Quantity::Grundy,
        law: "n % (k + 1)",
        witnesses: &[(0, "n % (k + 1) - v")],
        ..TAKE_1_TO_K
    },
    Example {
        is_misere: true,
        domain: "k >= 1",
        law: "(n - 1) % (k + 1) != 0",
        witnesses: &[(0, "(n - 1) % (k + 1)"), (0, "1")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "s, m, n -> s + x for x in range(1, n + 1) if s < m",
        start: Some("m, n -> (0, m, n)"),
        law: "s < m and (m - s) % (n + 1) != 0",
        claim: Some("m % (n + 1) != 0"),
        measure: &["m - s"],
        witnesses: &[(0, "(m - s) % (n + 1)")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "n, l, r -> n - x for x in range(l, r + 1)",
        domain: "1 <= l <= r",
        quantity: Quantity::Grundy,
        law: "n % (l + r) // l",
        witnesses: &[(0, "r"), (0, "n % (l + r) - v * l")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "n, l, r -> n - x for x in range(l, r + 1)",
        domain: "1 <= l <= r",
        quantity: Quantity::Grundy,
        law: "n % (l + r) // l",
        witnesses: &[(0, "r"), (0, "(n % (l + r) // l - v) * l")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "n, turn, a, b -> (n - x, 1 - turn) for x in range(1, [a, b][turn] + 1)",
        start: Some("n, a, b -> (n, 0, a, b)"),
        domain: "turn <= 1 and a >= 1 and b >= 1",
        condition: Some("n >= 1 and a >= 1 and b >= 1"),
        law: "n % (a + 1) != 0 if a == b else n >= 1 and (n <= [a, b][turn] or [a, b][turn] > [b, a][turn])",
        claim: Some("n <= a or a > b or a == b and n % (a + 1) != 0"),
        witnesses: &[(0, "n % (a + 1)"), (0, "n"), (0, "1")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "n, a, b -> (n - x, b, a) for x in range(a, n + 1, a)",
        domain: "a >= 1 and b >= 1",
        law: "n >= a and n % a < b",
        witnesses: &[(0, "n - n % a")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "n, k -> n - x for x in [1, 2, k]",
        domain: "k >= 3",
        law: "n % 3 != 0 if k % 3 != 0 else n % (k + 1) == k or n % (k + 1) % 3 != 0",
        witnesses: &[(0, "1"), (0, "2"), (0, "k")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "n, k -> n - x for x in [1, 2, k]",
        domain: "k >= 3",
        quantity: Quantity::Grundy,
        law: "n % 3 if k % 3 != 0 else 3 if n % (k + 1) == k else n % (k + 1) % 3",
        witnesses: &[(0, "1"), (0, "2"), (0, "k")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "n, m, k -> (n - 1, m) if n > 1; (n, m - 1) if m > 1; (n - k, m - k) if n > k and m > k",
        domain: "n >= 1 and m >= 1 and k >= 2",
        law: "min(n, m) % (k + 1) == 0 or (n + m + min(n, m) // (k + 1)) % 2 == 1",
        measure: &["n + m"],
        witnesses: &[(0, ""), (1, ""), (2, "")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "x, y -> (x - 2 * i, y + i) for i in range(1, x // 2 + 1); (x + i, y - 2 * i) for i in range(1, y // 2 + 1)",
        law: "abs(x - y) > 1",
        measure: &["x + y"],
        witnesses: &[(0, "(x - y + 1) // 3"), (1, "(y - x + 1) // 3")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "a, b, c -> (a - k, b, c) for k in range(1, 14); (a, b - k, c) for k in range(1, 14); (a, b, c - k) for k in range(1, 14)",
        law: "xor(a % 14, b % 14, c % 14) != 0",
        measure: &["a", "b", "c"],
        witnesses: &[(0, "a % 14 - v"), (1, "b % 14 - v"), (2, "c % 14 - v")],
        summands: &["a % 14", "b % 14", "c % 14"],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "n, m, x, y -> (n - k, m, x - k, y) for k in range(1, x); (n - k, m, x, y) for k in range(1, n - x + 1); (n, m - k, x, y - k) for k in range(1, y); (n, m - k, x, y) for k in range(1, m - y + 1)",
        domain: "1 <= x <= n and 1 <= y <= m",
        quantity: Quantity::Grundy,
        law: "xor(x - 1, n - x, y - 1, m - y)",
        measure: &["n + m"],
        witnesses: &[
            (0, "x - 1 - v"),
            (1, "n - x - v"),
            (2, "y - 1 - v"),
            (3, "m - y - v"),
        ],
        summands: &["x - 1", "n - x", "y - 1", "m - y"],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "m, n -> [(i, n), (m - i, n)] for i in range(1, m); [(m, i), (m, n - i)] for i in range(1, n)",
        domain: "m >= 1 and n >= 1",
        quantity: Quantity::Grundy,
        law: "(m * n - 1) % 2",
        measure: &["m + n"],
        witnesses: &[(0, "1"), (1, "1")],
        ..TAKE_1_TO_K
    },
    Example {
        rule: "n, k -> (n - 1, k) if n > 1; [] if n == 1",
        is_misere: true,
        law: "n % 2 == 0",
        witnesses: &[(0, ""), (1, "")],
        ..TAKE_1_TO_K
    },
];

impl Example<'_> {
    pub(crate) fn game(&self) -> Game {
        let mut game = Game::from_rule(self.rule).unwrap();
        if self.is_misere {
            game = game.misere();
        }
        let condition = match self.start {
            Some(start) => {
                game = game.with_start(start).unwrap();
                self.condition.unwrap_or("1")
            }
            None => self.condition.unwrap_or(self.domain),
        };
        game.with_condition(condition).unwrap()
    }

    pub(crate) fn proof(&self) -> PositionProof {
        let rule = self.game().rule;
        let formula = |text: &str| rule.formula(text).unwrap();
        let mut with_target = rule.header.clone();
        with_target.names.push("v".into());
        let witness = |clause: usize, values: &str| Witness {
            clause,
            values: values
                .split_terminator(';')
                .map(|value| rule.formula_in(&with_target, value).unwrap())
                .collect(),
        };
        let method = if self.summands.is_empty() {
            let witnesses = self.witnesses.iter();
            Method::Witnesses(
                witnesses
                    .map(|&(clause, values)| witness(clause, values))
                    .collect(),
            )
        } else {
            let summand = |(law, &(clause, values)): (&&str, &WrittenWitness)| Summand {
                clauses: vec![clause],
                law: formula(law),
                method: Method::Witnesses(vec![witness(0, values)]),
            };
            Method::Sum(
                self.summands
                    .iter()
                    .zip(self.witnesses)
                    .map(summand)
                    .collect(),
            )
        };
        PositionProof {
            domain: formula(self.domain),
            quantity: self.quantity,
            law: formula(self.law),
            measure: self.measure.iter().map(|number| formula(number)).collect(),
            method,
        }
    }

    pub(crate) fn verified_by(&self, proof: &PositionProof) -> Verdict<Theorem> {
        let game = self.game();
        let formula = self.claim.unwrap_or(self.law);
        let claim = Claim {
            formula: game.rule.formula_in(game.input_header(), formula).unwrap(),
            quantity: self.quantity,
            from: 0,
        };
        verify(&game, &claim, proof, &mut Meter::new(&Budget::default())).unwrap()
    }

    pub(crate) fn theorem(&self) -> Theorem {
        self.verified_by(&self.proof())
            .unwrap_or_else(|reason| panic!("{} for {}: {reason}", self.law, self.rule))
    }
}
