//! A proof as a reader follows it: cases, each with its steps.

use std::fmt;

use crate::check::Fact;
use crate::rule::Expr;

/// The proof of a law, case by case. It displays as indented text, with no line wrapped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Argument {
    /// The paragraphs that name the method and settle the first heaps.
    pub opening: Vec<String>,
    /// The cases, which together cover every other heap.
    pub cases: Vec<Case>,
    /// The paragraphs that draw the conclusion.
    pub closing: Vec<String>,
}

/// One case of an [`Argument`]. Its steps come first, and then its own cases.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// What the case is, in words.
    pub text: String,
    /// What follows in it.
    pub steps: Vec<Step>,
    /// The cases into which it is split.
    pub cases: Vec<Case>,
    pub(super) assumptions: Vec<Expr>,
}

/// One sentence of a [`Case`]. The checker has verified it.
#[derive(Clone, Debug)]
pub struct Step {
    /// The sentence.
    pub text: String,
    /// Whether the checker has verified it in one piece that is too long to show.
    pub by_machine: bool,
    pub(super) statement: Option<Expr>,
    pub(super) facts: Vec<Fact>,
}

impl Case {
    /// What the case assumes beyond the cases around it, as formulas in the numbers of the position
    /// and the variables of a move.
    pub fn assumes(&self) -> Vec<String> {
        self.assumptions.iter().map(Expr::to_string).collect()
    }

    pub(super) fn new(text: impl Into<String>, assumptions: Vec<Expr>) -> Self {
        Self {
            text: text.into(),
            assumptions,
            ..Self::default()
        }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let indent = "  ".repeat(depth);
        writeln!(f, "{indent}{}", self.text)?;
        for step in &self.steps {
            writeln!(f, "{indent}  {}", step.text)?;
        }
        self.cases
            .iter()
            .try_for_each(|case| case.write(f, depth + 1))
    }
}

impl Step {
    /// What it shows as a formula, which holds wherever the cases around it do. A remark has none.
    pub fn shows(&self) -> Option<String> {
        self.statement.as_ref().map(Expr::to_string)
    }

    /// The facts about numbers that it needs, beyond arithmetic.
    pub fn facts(&self) -> Vec<&'static str> {
        self.facts.iter().map(|fact| fact.in_words()).collect()
    }

    pub(super) fn remark(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            by_machine: false,
            statement: None,
            facts: Vec::new(),
        }
    }

    pub(super) fn showing(statement: Expr, text: impl Into<String>) -> Self {
        Self {
            statement: Some(statement),
            ..Self::remark(text)
        }
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.opening.join("\n"))?;
        for case in &self.cases {
            writeln!(f)?;
            case.write(f, 0)?;
        }
        write!(f, "\n{}", self.closing.join("\n"))
    }
}
