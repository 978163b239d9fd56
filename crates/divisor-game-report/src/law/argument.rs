//! A proof, as indented text and as data.

use divisor_game::{Argument, Case, Step};
use serde::Serialize;

use crate::document::Document;
use crate::notation::NO_BREAK_SPACE;

pub(super) fn write(argument: &Argument, document: &mut Document) {
    for paragraph in &argument.opening {
        document.paragraph(paragraph);
    }
    for case in &argument.cases {
        document.gap();
        write_case(case, 0, document);
    }
    document.gap();
    for paragraph in &argument.closing {
        document.paragraph(paragraph);
    }
}

fn write_case(case: &Case, depth: usize, document: &mut Document) {
    document.indented(depth, with_whole_formulas(&case.text));
    for step in &case.steps {
        document.indented(depth + 1, with_whole_formulas(&step.text));
    }
    for inner in &case.cases {
        write_case(inner, depth + 1, document);
    }
}

/// Ties the terms of each formula together, so that a line breaks only between words or at a comparison.
fn with_whole_formulas(sentence: &str) -> String {
    const OPERATORS: [&str; 6] = ["+", "-", "*", "**", "//", "%"];
    let mut tied = String::new();
    let mut words = sentence.split(' ').peekable();
    while let Some(word) = words.next() {
        tied += word;
        let Some(next) = words.peek() else { break };
        let opens_a_call = word.ends_with(',')
            && word.find('(').is_some_and(|place| place > 0)
            && !word.contains(')');
        let is_tied = opens_a_call || OPERATORS.contains(&word) || OPERATORS.contains(next);
        if is_tied {
            tied += NO_BREAK_SPACE;
        } else {
            tied.push(' ');
        }
    }
    tied
}

#[derive(Serialize)]
pub(super) struct ArgumentJson<'a> {
    opening: &'a [String],
    cases: Vec<CaseJson<'a>>,
    closing: &'a [String],
}

#[derive(Serialize)]
struct CaseJson<'a> {
    text: &'a str,
    assumes: Vec<String>,
    steps: Vec<StepJson<'a>>,
    cases: Vec<CaseJson<'a>>,
}

#[derive(Serialize)]
struct StepJson<'a> {
    text: &'a str,
    shows: Option<String>,
    facts: Vec<&'static str>,
    by_machine: bool,
}

impl<'a> ArgumentJson<'a> {
    pub(super) fn new(argument: &'a Argument) -> Self {
        Self {
            opening: &argument.opening,
            cases: argument.cases.iter().map(CaseJson::new).collect(),
            closing: &argument.closing,
        }
    }
}

impl<'a> CaseJson<'a> {
    fn new(case: &'a Case) -> Self {
        Self {
            text: &case.text,
            assumes: case.assumes(),
            steps: case.steps.iter().map(StepJson::new).collect(),
            cases: case.cases.iter().map(Self::new).collect(),
        }
    }
}

impl<'a> StepJson<'a> {
    fn new(step: &'a Step) -> Self {
        Self {
            text: &step.text,
            shows: step.shows(),
            facts: step.facts(),
            by_machine: step.by_machine,
        }
    }
}
