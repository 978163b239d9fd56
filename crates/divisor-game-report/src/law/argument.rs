//! A proof, as indented text and as data.

use divisor_game::{Argument, Case, Step};
use serde::Serialize;

use crate::document::Document;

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
    document.indented(depth, &case.text);
    for step in &case.steps {
        document.indented(depth + 1, &step.text);
    }
    for inner in &case.cases {
        write_case(inner, depth + 1, document);
    }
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
