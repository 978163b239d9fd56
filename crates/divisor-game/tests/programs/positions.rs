//! Writes programs for games with a header, a start or a layout, and compares what they print with the solver's answers.

use divisor_game::tuples::{Layout, Solver, Tuple};
use divisor_game::{Approach, Budget, Game, Language, ProgramRequest};
use fastrand::Rng;

use crate::games::{LOSS, WIN, pick};
use crate::toolchain;

const CASES: usize = 60;

/// Each lowers `2 * a + b`, so play ends under any choice of them. The number k is a parameter.
const CLAUSES: &[&str] = &[
    "a - x for x in range(1, k + 2)",
    "(a, b - s) for s in squares(b)",
    "(a - x, b - x) for x in range(1, min(a, b) + 1)",
    "(a - 1, b + 1)",
    "(b, a) if b < a",
    "(a // 2, b // (k + 1)) if a > 0",
    "(a - d, b - k) for d in digits(a) if d > 0",
    "[] if (a - b) % 7 == k",
];

const SPLITS: &[&str] = &[
    "[(x, b), (a - 1 - x, b // 2)] for x in range(a)",
    "[(a // 2, b - 1)] * k + [(a - 1, b)]",
    "[(a - x, b - 1) for x in range(k + 1)]",
];

struct Trial {
    game: Game,
    approach: Approach,
    bounds: Vec<u64>,
    shape: Shape,
}

/// How a case is written.
#[derive(Clone, Copy, Debug)]
enum Shape {
    Groups { sums: bool, cases: bool },
    Layout(&'static str),
}

impl Trial {
    fn request(&self, language: Language) -> ProgramRequest {
        let mut request = ProgramRequest::new(&self.game, language)
            .approach(self.approach)
            .labels(WIN, LOSS);
        for (name, bound) in self.game.input_names().into_iter().zip(&self.bounds) {
            request = request.to_for(name, *bound);
        }
        match self.shape {
            Shape::Groups { sums, cases } => request.sums(sums).cases(cases),
            Shape::Layout(text) => request.layout(Layout::new(text, &self.game).unwrap()),
        }
    }

    /// The numbers of a random case, and the inputs among them.
    fn case(&self, rng: &mut Rng) -> (Vec<u64>, Vec<Tuple>) {
        match self.shape {
            Shape::Groups { sums, cases } => {
                let count = if sums { rng.usize(1..4) } else { 1 };
                let bounds = self.bounds.repeat(count);
                let mut numbers: Vec<u64> = bounds.iter().map(|to| rng.u64(..=*to)).collect();
                let groups = numbers.chunks(self.bounds.len());
                let inputs = groups.map(|group| Tuple::new(group.to_vec())).collect();
                if sums && cases {
                    numbers.insert(0, count as u64);
                }
                (numbers, inputs)
            }
            Shape::Layout(text) => {
                let mut reader = Layout::new(text, &self.game).unwrap().reader();
                let least_bound = *self.bounds.iter().min().unwrap();
                let mut numbers = Vec::new();
                loop {
                    let number = rng.u64(..=least_bound);
                    numbers.push(number);
                    if let Some(inputs) = reader.push(number.into()).unwrap() {
                        return (numbers, inputs);
                    }
                }
            }
        }
    }

    fn check(&self, suite: &str, language: Language, rng: &mut Rng) {
        let budget = Budget::default();
        let title = format!(
            "{} ({:?}, {:?})",
            self.game.rule(),
            self.approach,
            self.shape
        );
        let program = self.request(language).write(&budget);
        let source = program
            .unwrap_or_else(|error| panic!("{title}: {error}"))
            .source;
        let mut solver = Solver::new(&self.game, &budget);
        let mut input = match self.shape {
            Shape::Groups { cases: true, .. } => format!("{CASES}\n"),
            _ => String::new(),
        };
        let mut expected = String::new();
        for _ in 0..CASES {
            let (numbers, inputs) = self.case(rng);
            let words: Vec<String> = numbers.iter().map(u64::to_string).collect();
            input += &format!("{}\n", words.join(" "));
            let position = self.game.position(&inputs, &budget).unwrap();
            let wins = solver.solve(&position).unwrap().first_player_wins;
            expected += &format!("{}\n", if wins { WIN } else { LOSS });
        }
        let output = toolchain::run(suite, language, &source, &input);
        let output = output.unwrap_or_else(|fault| panic!("{title}: {fault}\n{source}"));
        assert!(output == expected, "{title} is wrong:\n{source}");
    }
}

fn game(rule: &str) -> Game {
    Game::from_rule(rule).unwrap()
}

pub(crate) fn check_rules(language: Language) {
    let mut rng = Rng::with_seed(4);
    for (approach, to) in [
        (Approach::Table, 25),
        (Approach::Memo, 25),
        (Approach::Recursion, 3),
    ] {
        for (first_clauses, is_misere, sums) in [
            (CLAUSES, false, false),
            (CLAUSES, true, false),
            (CLAUSES, false, true),
            (SPLITS, false, rng.bool()),
        ] {
            let (first, second) = (pick(first_clauses, &mut rng), pick(CLAUSES, &mut rng));
            let game = game(&format!("a, b, k -> {first}; {second}"));
            let cases = rng.bool();
            let trial = Trial {
                game: if is_misere { game.misere() } else { game },
                approach,
                bounds: vec![to, to, 3],
                shape: Shape::Groups { sums, cases },
            };
            trial.check("pairs", language, &mut rng);
        }
    }
}

pub(crate) fn check_inputs(language: Language) {
    const HUGE: u64 = 10u64.pow(18);
    let mut rng = Rng::with_seed(5);
    let started = |rule, start| game(rule).with_start(start).unwrap();
    let take = || game("n, k -> n - x for x in range(1, k + 1)");
    let nim = || game("n - k for k in range(1, n + 1)");
    let groups = |sums| Shape::Groups { sums, cases: false };
    let trials = [
        // A key that is too long to pack, a number that grows, and a recursion that needs a large stack.
        (
            game("a, b -> (a // 99, b) if a > 0; (b // 999, a // 7) if b > 0"),
            Approach::Memo,
            vec![HUGE, HUGE],
            groups(false),
        ),
        (
            started("p, n -> p * k for k in [3, 9] if p < n", "n -> (1, n)"),
            Approach::Memo,
            vec![HUGE],
            groups(true),
        ),
        (
            game("n, k -> n - 1; n - k - 2"),
            Approach::Table,
            vec![40_000, 2],
            groups(false),
        ),
        // The printers have their own uses for these names.
        (
            game("key, turn, step -> (key - 1, 1 - turn % 2) for x in range(step)"),
            Approach::Table,
            vec![9, 9, 9],
            Shape::Layout("turn step N N*key"),
        ),
        // No box is closed under these moves, so every input is tried.
        (
            game("w, b -> (w - 1, b + w); (w, b // 2) if b > 0"),
            Approach::Table,
            vec![12, 12],
            groups(false),
        ),
        (
            started("n - 1; n - 2", "a, b -> a * b"),
            Approach::Law,
            vec![1_000_000_000; 2],
            groups(true),
        ),
        (
            started("n - s for s in squares(n)", "a, b -> a + b"),
            Approach::Table,
            vec![90, 9],
            groups(false),
        ),
        (
            take(),
            Approach::Memo,
            vec![9, 9],
            Shape::Layout("N _ N*n k"),
        ),
        (
            take(),
            Approach::Table,
            vec![9, 9],
            Shape::Layout("N N*(k _) N*n"),
        ),
        (
            take(),
            Approach::Table,
            vec![9, 9],
            Shape::Layout("k n k*_"),
        ),
        (nim(), Approach::Law, vec![5], Shape::Layout("N N*n")),
        (
            nim().misere(),
            Approach::Law,
            vec![2],
            Shape::Layout("_ 3*n"),
        ),
        (
            game("n - 2; n - 3"),
            Approach::Table,
            vec![30],
            Shape::Layout("n _"),
        ),
    ];
    for (game, approach, bounds, shape) in trials {
        Trial {
            game,
            approach,
            bounds,
            shape,
        }
        .check("inputs", language, &mut rng);
    }
}
