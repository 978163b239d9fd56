//! A problem in SMT-LIB, so that another solver can confirm that it has no solution.

use std::fmt::Write;
use std::io::Write as _;
use std::process::{Command, Stdio};

use super::formula::Formula;
use super::linear::LinearTerm;
use super::problem::Problem;
use crate::arith::Int;

/// The usual tactic of z3 loses its way on a few problems, so after two seconds another takes over.
const TACTIC: &str = "(or-else (try-for qflia 2000) (using-params smt :arith.solver 6))";

/// The commands that ask about the problem, and then forget it, so that many can share one script.
pub(super) fn query(problem: &Problem) -> String {
    let mut script = String::from("(set-logic QF_LIA)\n");
    for unknown in 0..problem.unknowns {
        writeln!(script, "(declare-const x{unknown} Int)").unwrap();
    }
    for instance in &problem.axioms {
        writeln!(
            script,
            "(assert {}) ; {:?}",
            formula(&instance.formula),
            instance.axiom
        )
        .unwrap();
    }
    writeln!(
        script,
        "(assert {})\n(check-sat-using {TACTIC})\n(reset)",
        formula(&problem.goal)
    )
    .unwrap();
    script
}

/// The answer of z3 to each query of the script.
pub(crate) fn z3_answers(script: &str) -> Vec<String> {
    let mut z3 = Command::new("z3")
        .args(["-in", "-t:300000"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("this test needs the program z3");
    let mut input = z3.stdin.take().unwrap();
    // Either pipe may fill up, so the script is written while the answers are read.
    let output = std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(script.as_bytes()).unwrap());
        z3.wait_with_output().unwrap()
    });
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
}

fn formula(written: &Formula) -> String {
    let joined = |parts: &[Formula]| parts.iter().map(formula).collect::<Vec<_>>().join(" ");
    match written {
        Formula::NonNegative(term) => format!("(>= {} 0)", linear(term)),
        Formula::Zero(term) => format!("(= {} 0)", linear(term)),
        Formula::Multiple { term, modulus } => format!("(= (mod {} {modulus}) 0)", linear(term)),
        Formula::NotMultiple { term, modulus } => {
            format!("(distinct (mod {} {modulus}) 0)", linear(term))
        }
        Formula::And(parts) => format!("(and true {})", joined(parts)),
        Formula::Or(parts) => format!("(or false {})", joined(parts)),
    }
}

fn linear(term: &LinearTerm) -> String {
    let mut text = format!("(+ 0 {}", number(&term.constant));
    for monomial in &term.monomials {
        write!(
            text,
            " (* {} x{})",
            number(&monomial.coefficient),
            monomial.unknown
        )
        .unwrap();
    }
    text + ")"
}

fn number(value: &Int) -> String {
    if value.is_negative() {
        format!("(- {})", value.abs())
    } else {
        value.to_string()
    }
}
