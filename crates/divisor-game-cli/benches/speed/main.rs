//! Time and peak memory of whole processes: the product beside a plain loop.
//!
//! `cargo bench` prints a Markdown table; `cargo bench -- prime` runs only the work whose name has that word.

mod plain;
mod programs;
mod search;
mod unshaped;

use std::env;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use programs::{CONTESTS, Contest};
use serde_json::Value;
use unshaped::{WORKS, Work};

const PRODUCT: &str = env!("CARGO_BIN_EXE_divisor-game");

/// The two sides take turns, so that a change in the machine's speed hits both.
const ROUNDS: usize = 3;

/// A name, the flags that choose the game, and the larger size. For a box, the size is the last of each number.
const TABLES: [(&str, &[&str], usize); 14] = [
    (
        "subtract a divisor",
        &["--rule", "n - d for d in divisors(n) if 1 < d < n"],
        50_000_000,
    ),
    (
        "divide by a divisor",
        &[
            "--rule",
            "n - 1 if n > 1; n // d for d in divisors(n) if 1 < d < n",
        ],
        50_000_000,
    ),
    (
        "a divisor or up to 100",
        &[
            "--rule",
            "n - d for d in divisors(n) if 1 < d < n; n - k for k in range(1, 101)",
        ],
        10_000_000,
    ),
    (
        "subtract a prime",
        &["--rule", "n - p for p in primes(n)"],
        300_000,
    ),
    (
        "subtract a square",
        &["--rule", "n - s for s in squares(n)"],
        2_000_000,
    ),
    (
        "who wins subtract a square",
        &["--rule", "n - s for s in squares(n)", "--of", "outcome"],
        10_000_000,
    ),
    (
        "take up to a third",
        &["--rule", "n - k for k in range(1, n // 3 + 1)"],
        150_000,
    ),
    (
        "Grundy's game",
        &["--rule", "[a, n - a] for a in range(1, n) if 2 * a != n"],
        130_000,
    ),
    ("Officers", &["--game", "0.6"], 130_000),
    (
        "a gcd filter",
        &["--rule", "k for k in range(1, n) if gcd(k, n) > 1"],
        12_000,
    ),
    (
        "digits",
        &["--rule", "n // 2; n - d for d in digits(n) if d > 0"],
        100_000_000,
    ),
    ("box: Wythoff's game", &["--game", "wythoff"], 1_000),
    (
        "box: cut a rectangle",
        &[
            "--rule",
            "a, b -> [(k, b), (a - k, b)] for k in range(2, a - 1); [(a, k), (a, b - k)] for k in range(2, b - 1)",
        ],
        1_200,
    ),
    (
        "box: four fixed steps",
        &[
            "--rule",
            "a, b -> (a - 1, b); (a, b - 2); (a - 2, b - 1); (a - 1, b - 3)",
        ],
        10_000,
    ),
];

const STREAM: (&str, usize) = ("answer a list of numbers", 5_000_000);

/// A name, a game and a size: a table that is quick for each heap, and one that is slow.
const SAVED_TABLES: [(&str, &str, &str); 2] = [
    ("the Divisor Game with a checkpoint", "divisor", "50000000"),
    ("Grundy's game with a checkpoint", "grundys-game", "500000"),
];

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments
        .iter()
        .map(String::as_str)
        .collect::<Vec<_>>()
        .as_slice()
    {
        ["--plain-table", work, last] => {
            println!("{}", plain::sum_of_values(work, last.parse().unwrap()))
        }
        ["--plain-unshaped", name] => {
            let work = WORKS.iter().find(|work| work.name == *name).unwrap();
            println!("{}", (work.plain)(work.last));
        }
        ["--plain-search"] => println!("{}", search::plain_value()),
        ["--plain-stream"] => plain::answer_lines(),
        ["--measure", program, arguments @ ..] => measure(program, arguments),
        [word, "--bench"] => report(word),
        ["--bench"] => report(""),
        _ => eprintln!("run this with `cargo bench`"),
    }
}

fn report(word: &str) {
    let (own, input) = (
        env::current_exe().unwrap(),
        tempfile::NamedTempFile::new().unwrap(),
    );
    let own = own.to_str().unwrap();
    println!("| Work | Size | Seconds | Loop's seconds | Times as fast | MiB | Loop's MiB |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (work, game, larger) in TABLES.into_iter().filter(|(work, ..)| work.contains(word)) {
        for last in [larger / 10, larger].map(|last| last.to_string()) {
            let ours = [
                &[PRODUCT, "table", "--to", &last, "--summary", "--json"],
                game,
            ]
            .concat();
            let [summary, sum] = race(
                work,
                &last,
                [&ours, &[own, "--plain-table", work, &last]],
                input.path(),
            );
            assert_eq!(
                sum_of_values(&summary).to_string(),
                sum.trim(),
                "the values differ"
            );
        }
    }
    for work in WORKS.iter().filter(|work| work.name.contains(word)) {
        race_unshaped(work, own, input.path());
    }
    if search::NAME.contains(word) {
        race_search(own, input.path());
    }
    for count in [STREAM.1 / 10, STREAM.1]
        .into_iter()
        .filter(|_| STREAM.0.contains(word))
    {
        write_numbers(input.path(), count, (1 << 60) - 1);
        let [ours, theirs] = race(
            STREAM.0,
            &count.to_string(),
            [&[PRODUCT], &[own, "--plain-stream"]],
            input.path(),
        );
        assert!(ours == theirs, "the answers differ");
    }
    for contest in CONTESTS {
        if contest.work.contains(word) {
            race_programs(&contest, input.path());
        }
    }
    for (work, game, last) in SAVED_TABLES {
        if work.contains(word) {
            race_saving(work, game, last, input.path());
        }
    }
}

fn race_unshaped(work: &Work, own: &str, input: &Path) {
    let last = work.last.to_string();
    let game = ["--rule", work.rule, "--of", work.quantity];
    let table = [&[PRODUCT, "table", "--to", &last][..], &game].concat();
    let plain = [own, "--plain-unshaped", work.name];
    if work.quantity == "remoteness" {
        // Nearly every heap may have a value of its own, so a summary would be as long as the table.
        let ours = [&table[..], &["--from", &last, "--format", "bfile"]].concat();
        let [row, value] = race(work.name, &last, [&ours, &plain], input);
        assert_eq!(row, format!("{last} {value}"));
    } else {
        let ours = [&table[..], &["--summary", "--json"]].concat();
        let [summary, sum] = race(work.name, &last, [&ours, &plain], input);
        assert_eq!(sum_of_values(&summary).to_string(), sum.trim());
    }
}

fn race_search(own: &str, input: &Path) {
    let start = search::START.to_string();
    let masks = format!("M={:?}", search::masks());
    let game = ["--rule", search::RULE, "--let", &masks];
    let ours = [&[PRODUCT, "solve", "--of", "grundy", &start][..], &game].concat();
    let plain = [own, "--plain-search"];
    let [ours, theirs] = race(search::NAME, &start, [&ours, &plain], input);
    assert_eq!(ours, theirs);
}

/// The same table without a checkpoint stands in the place of the plain loop.
fn race_saving(work: &str, game: &str, last: &str, input: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    let table = [PRODUCT, "table", "--game", game, "--to", last, "--summary"];
    // Each round must start without the values of the one before.
    let script = r#"rm -f "$0"; exec "$@" --checkpoint "$0""#;
    let saving = [&["sh", "-c", script, file.to_str().unwrap()][..], &table].concat();
    let [saved, unsaved] = race(work, last, [&saving, &table], input);
    assert_eq!(saved, unsaved);
}

fn race_programs(contest: &Contest, input: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let generated = contest.build_generated(folder.path());
    let by_hand = contest.build_by_hand(folder.path());
    write_numbers(input, contest.inputs, contest.largest_input);
    let [ours, theirs] = race(
        contest.work,
        &contest.size.to_string(),
        [&[generated.to_str().unwrap()], &[by_hand.to_str().unwrap()]],
        input,
    );
    assert_eq!(ours.lines().count(), contest.inputs);
    assert!(ours == theirs, "the answers differ");
}

fn write_numbers(path: &Path, count: usize, largest: u64) {
    let mut numbers = BufWriter::new(File::create(path).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..count {
        writeln!(numbers, "{}", random.u64(..=largest)).unwrap();
    }
    numbers.flush().unwrap();
}

fn sum_of_values(summary: &str) -> u64 {
    let summary: Value = serde_json::from_str(summary).unwrap();
    let value = |row: &Value| {
        row["value"]
            .as_u64()
            .unwrap_or((row["value"] == true).into())
    };
    summary["values"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| value(row) * row["count"].as_u64().unwrap())
        .sum()
}

/// Prints the round with the median ratio, and returns what each side printed.
fn race(work: &str, size: &str, sides: [&[&str]; 2], input: &Path) -> [String; 2] {
    let mut rounds: Vec<[Run; 2]> = (0..ROUNDS)
        .map(|_| sides.map(|command| Run::of(command, input)))
        .collect();
    let ratio = |[ours, plain]: &[Run; 2]| plain.seconds / ours.seconds;
    rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    let median = rounds.swap_remove(ROUNDS / 2);
    let [ours, plain] = &median;
    let times = format!(
        "{:.3} | {:.3} | {:.2}",
        ours.seconds,
        plain.seconds,
        ratio(&median)
    );
    println!(
        "| {work} | {size} | {times} | {} | {} |",
        ours.memory, plain.memory
    );
    median.map(|run| run.printed)
}

struct Run {
    seconds: f64,
    memory: String,
    printed: String,
}

impl Run {
    /// The system reports one peak for all the children of a process, so each run gets a parent of its own.
    fn of(command: &[&str], input: &Path) -> Self {
        let mut parent = Command::new(env::current_exe().unwrap());
        let output = parent
            .arg("--measure")
            .args(command)
            .stdin(File::open(input).unwrap())
            .output()
            .unwrap();
        let [printed, figures] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{figures}");
        let (seconds, memory) = figures.trim().split_once(' ').unwrap();
        Self {
            seconds: seconds.parse().unwrap(),
            memory: memory.into(),
            printed,
        }
    }
}

fn measure(program: &str, arguments: &[&str]) {
    let started = Instant::now();
    assert!(
        Command::new(program)
            .args(arguments)
            .stdin(Stdio::inherit())
            .status()
            .unwrap()
            .success()
    );
    eprintln!("{} {}", started.elapsed().as_secs_f64(), peak_mebibytes());
}

#[cfg(target_os = "linux")]
fn peak_mebibytes() -> String {
    use nix::sys::resource::{UsageWho, getrusage};
    format!(
        "{:.0}",
        getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 / 1024.0
    )
}

#[cfg(not(target_os = "linux"))]
fn peak_mebibytes() -> String {
    "-".into()
}
