//! How long a unit of counted work takes, for each way to an answer. The allowances rest on this.

use std::time::Instant;

use divisor_game::{Budget, Game, Position, Solver};

/// A position whose answer takes mostly one kind of work.
struct Case {
    work: &'static str,
    rule: &'static str,
    misere: bool,
    heaps: &'static [u64],
}

const CASES: [Case; 6] = [
    Case {
        work: "a table by kernels",
        rule: "n - s for s in squares(n)",
        misere: false,
        heaps: &[1_000_000, 1],
    },
    Case {
        work: "a table of splits",
        rule: "[a, n - a] for a in range(1, n) if 2 * a != n",
        misere: false,
        heaps: &[100_000],
    },
    Case {
        work: "a table of no known shape",
        rule: "k for k in range(1, n) if gcd(k + 1, n) > 2",
        misere: false,
        heaps: &[10_000, 1],
    },
    Case {
        work: "a search of heaps",
        rule: "n // k for k in range(2, 40); n // 41 - 1",
        misere: false,
        heaps: &[1_000_000_000_000, 1],
    },
    Case {
        work: "a search of positions",
        rule: "[a, n - 1 - a] for a in range(1, n - 1); n - 2",
        misere: true,
        heaps: &[70],
    },
    Case {
        work: "guessing and proving",
        rule: "n - d for d in divisors(n) if 1 < d < n",
        misere: false,
        heaps: &[1_000_000_000_000_000_000],
    },
];

fn main() -> divisor_game::Result<()> {
    let filter = std::env::args()
        .skip(1)
        .find(|argument| argument != "--bench")
        .unwrap_or_default();
    if !"work".contains(&filter) {
        return Ok(());
    }
    println!("| Work | Millions of units | Nanoseconds a unit |");
    println!("| --- | ---: | ---: |");
    for case in CASES {
        let mut game = Game::from_rule(case.rule)?;
        if case.misere {
            game = game.misere();
        }
        let mut solver = Solver::new(&game, &Budget::default().with_threads(1));
        let started = Instant::now();
        solver.solve(&Position::new(case.heaps.iter().copied()))?;
        let nanoseconds = started.elapsed().as_nanos() as f64;
        let units = solver.work_done() as f64;
        println!(
            "| {} | {:.0} | {:.1} |",
            case.work,
            units / 1e6,
            nanoseconds / units
        );
    }
    Ok(())
}
