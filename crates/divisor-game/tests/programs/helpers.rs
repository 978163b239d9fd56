//! Calls each helper function directly, up to the edge of its integers, and has the engine confirm each result.

use divisor_game::{Budget, Game, Language, Position, Solver};

use crate::toolchain;

const MAX_EXACT_DOUBLE: i64 = (1 << 53) - 1;

struct Call {
    /// The key of its section in the file of helpers.
    key: &'static str,
    args: Vec<i64>,
}

impl Call {
    fn arguments(&self, suffix: &str) -> String {
        let args: Vec<String> = self
            .args
            .iter()
            .map(|arg| format!("{arg}{suffix}"))
            .collect();
        args.join(", ")
    }

    /// An expression of a rule that gives the result as a list.
    fn in_a_rule(&self) -> String {
        let args = self.arguments("");
        match self.key {
            "floor_div" => format!("[divmod({args})[0]]"),
            "floor_mod" => format!("[divmod({args})[1]]"),
            "power" => format!("[pow({args})]"),
            "is_large_prime" => format!("[is_prime({args})]"),
            "divisors" | "prime_factors" | "digits" | "primes" | "powers" | "fibonacci"
            | "submasks" => format!("{}({args})", self.key),
            key => format!("[{key}({args})]"),
        }
    }
}

/// Calls whose arguments and results are at most `edge` in size.
fn calls(edge: i64) -> Vec<Call> {
    let mut calls = Vec::new();
    let mut add = |keys: &'static str, args: &[i64]| {
        for key in keys.split(' ') {
            calls.push(Call {
                key,
                args: args.to_vec(),
            });
        }
    };
    let square = edge.isqrt().pow(2);
    let power_of_three = 3_i64.pow(edge.ilog(3));
    for x in [
        0,
        1,
        2,
        8,
        9,
        square - 1,
        square,
        power_of_three - 1,
        power_of_three,
        edge,
    ] {
        add(
            "isqrt is_square popcount is_fibonacci fibonacci is_large_prime",
            &[x],
        );
        for base in [2, 3, edge] {
            add("is_power powers", &[base, x]);
            add("digits", &[x, base]);
            if x > 0 {
                add("ilog valuation", &[base, x]);
            }
        }
        add("odd_part least_zeckendorf", &[x.max(1)]);
    }
    for x in [-edge, -4, -1, 0, 1] {
        add("abs is_square is_fibonacci is_prime is_large_prime", &[x]);
        add("is_power", &[2, x]);
    }
    for a in [-edge, -7, 0, 6, edge] {
        for b in [-edge, -3, 2, edge - 1] {
            add("floor_div floor_mod min max gcd", &[a, b]);
        }
    }
    for args in [
        [0, 0],
        [-4, 0],
        [0, 5],
        [-4, 6],
        [edge, -edge],
        [edge - 1, edge / 2],
    ] {
        add("gcd lcm", &args);
    }
    for args in [
        [0, 0],
        [-1, edge],
        [0, edge],
        [edge, 1],
        [-2, edge.ilog2().into()],
        [-3, edge.ilog(3).into()],
    ] {
        add("power", &args);
    }
    // These are the last Fibonacci numbers and primes below each edge, and composites that pass many bases.
    for x in [
        8_944_394_323_791_464,
        7_540_113_804_746_346_429,
        9_007_199_254_740_881,
        9_223_372_036_854_775_783,
        561,
        3_215_031_751,
        341_550_071_728_321,
        3_825_123_056_546_413_051,
    ] {
        if x <= edge {
            add("is_fibonacci fibonacci is_large_prime", &[x]);
        }
    }
    for x in [
        1,
        2,
        4,
        49,
        97,
        360,
        1 << 39,
        999_983 * 999_983,
        963_761_198_400,
    ] {
        add("is_prime omega big_omega tau phi sigma prime_factors", &[x]);
        add("spf lpf", &[x.max(2)]);
        add("divisors", &[x.min(5040)]);
    }
    for x in [0, 1, 2, 3, 30, 7, 31, 1000] {
        add("primes prime_pi submasks", &[x]);
    }
    add("prime_pi", &[1_000_003]);
    add("submasks", &[edge - edge / 4 + 5]);
    let widest_row = if edge == i64::MAX { 66 } else { 56 };
    for args in [
        [0, 0],
        [3, 5],
        [edge, 1],
        [edge, edge - 1],
        [edge.isqrt(), 2],
        [widest_row, widest_row / 2],
    ] {
        add("comb", &args);
    }
    for x in [0, 1, if edge == i64::MAX { 20 } else { 18 }] {
        add("factorial", &[x]);
    }
    calls
}

/// How the file's marker says to call the function. It is `None` where the language has an operator.
fn spelling<'a>(file: &'a str, key: &'a str) -> Option<&'a str> {
    let marker = file
        .lines()
        .filter_map(|line| line.trim_start_matches([' ', '/', '#']).strip_prefix("== "))
        .find(|marker| marker.split(';').next() == Some(key))
        .unwrap_or_else(|| panic!("no section has the key {key}"));
    let name = marker
        .split("; ")
        .find_map(|field| field.strip_prefix("call "))
        .unwrap_or(key);
    name.starts_with(char::is_alphabetic).then_some(name)
}

/// The file with a main function, which prints the value of each expression on its own line.
fn driver(language: Language, file: &str, expressions: &[String]) -> String {
    let each = |before: &str, after: &str| -> String {
        expressions
            .iter()
            .map(|expression| format!("{before}{expression}{after}\n"))
            .collect()
    };
    match language {
        Language::Python => format!("{file}{}", each("print(", ")")),
        Language::Cpp => format!(
            "#include <iostream>\n{file}
            void show(long long x) {{ std::cout << x << '\\n'; }}
            void show(const std::vector<long long>& all) {{ for (auto x : all) {{ std::cout << x << ' '; }} std::cout << '\\n'; }}
            int main() {{ {} }}",
            each("show(", ");")
        ),
        Language::Java => format!(
            "{}
            static void show(Object x) {{ System.out.println(x); }}
            static void show(long[] all) {{ System.out.println(Arrays.toString(all)); }}
            public static void main(String[] args) {{ {} }} }}",
            file.replace("class Helpers", "class Main").trim_end().trim_end_matches('}'),
            each("show(", ");")
        ),
        Language::Go => format!("{}func main() {{ {} }}", file.replace("package helpers", "package main\nimport \"fmt\""), each("fmt.Println(", ")")),
        Language::JavaScript => format!("{file}{}", each("console.log(String(", "));")),
        Language::Rust => format!("{file}fn main() {{ {} }}", each("println!(\"{:?}\", ", ");")),
        other => panic!("no driver is known for {other:?}"),
    }
}

/// `suffix` ends an integer literal.
fn check_file(language: Language, file: &str, suffix: &str, edge: i64) {
    let mut calls = calls(edge);
    calls.retain(|call| spelling(file, call.key).is_some());
    let expressions: Vec<String> = calls
        .iter()
        .map(|call| {
            format!(
                "{}({})",
                spelling(file, call.key).unwrap(),
                call.arguments(suffix)
            )
        })
        .collect();
    let source = driver(language, file, &expressions);
    let output =
        toolchain::run("helpers", language, &source, "").unwrap_or_else(|fault| panic!("{fault}"));
    assert_eq!(output.lines().count(), calls.len());
    for (call, line) in calls.iter().zip(output.lines()) {
        let items: Vec<&str> = line
            .split(['[', ']', ',', ' '])
            .filter(|item| !item.is_empty())
            .collect();
        let claim = format!("{} == [{}]", call.in_a_rule(), items.join(", "));
        // A heap of 1 has a move, and so is a win, just if the claim holds.
        let game = Game::from_rule(&format!("0 if {claim}")).unwrap();
        let answer = Solver::new(&game, &Budget::default())
            .solve(&Position::new([1]))
            .unwrap();
        assert!(answer.first_player_wins, "{language:?} claims {claim}");
    }
}

pub(crate) fn check(language: Language) {
    macro_rules! source {
        ($name:literal) => {
            include_str!(concat!("../../src/program/helpers/source/", $name))
        };
    }
    match language {
        Language::Python => check_file(language, source!("helpers.py"), "", i64::MAX),
        Language::Cpp => check_file(language, source!("helpers.cpp"), "LL", i64::MAX),
        Language::Java => check_file(language, source!("Helpers.java"), "L", i64::MAX),
        Language::Go => check_file(language, source!("helpers.go"), "", i64::MAX),
        Language::JavaScript => {
            check_file(language, source!("number.js"), "", MAX_EXACT_DOUBLE);
            check_file(language, source!("bigint.js"), "n", i64::MAX);
        }
        Language::Rust => check_file(language, source!("helpers.rs"), "", i64::MAX),
        other => panic!("no helpers are known for {other:?}"),
    }
}
