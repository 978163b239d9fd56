//! One clause of a rule: loops and conditions, and what the move leaves.

use super::expr::{Expr, Op, Span, Variable};
use super::view::View;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clause {
    pub(crate) steps: Vec<Step>,
    pub(crate) result: Expr,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    For(Variable, Expr),
    If(Expr),
}

impl Step {
    pub(crate) fn variable(&self) -> Option<&Variable> {
        match self {
            Self::For(variable, _) => Some(variable),
            Self::If(_) => None,
        }
    }

    /// The loop's source, or the condition.
    pub(crate) fn expr(&self) -> &Expr {
        match self {
            Self::For(_, expr) | Self::If(expr) => expr,
        }
    }
}

impl Clause {
    pub(crate) fn loops(&self) -> impl Iterator<Item = (&Variable, &Expr)> {
        self.steps.iter().filter_map(|step| match step {
            Step::For(variable, source) => Some((variable, source)),
            Step::If(_) => None,
        })
    }

    pub(crate) fn guards(&self) -> impl Iterator<Item = &Expr> {
        self.steps.iter().filter_map(|step| match step {
            Step::For(..) => None,
            Step::If(condition) => Some(condition),
        })
    }

    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.steps.iter().map(Step::expr).chain([&self.result])
    }

    pub(super) fn rewritten(&self, replacement: &impl Fn(&Expr) -> Option<Expr>) -> Self {
        let steps = self.steps.iter().map(|step| match step {
            Step::For(variable, source) => {
                Step::For(variable.clone(), source.rewritten(replacement))
            }
            Step::If(condition) => Step::If(condition.rewritten(replacement)),
        });
        Self {
            steps: steps.collect(),
            result: self.result.rewritten(replacement),
            span: self.span.clone(),
        }
    }

    /// One expression for each heap left, if their number is fixed.
    pub(crate) fn parts(&self) -> Option<&[Expr]> {
        if self.result.op == Op::List {
            Some(&self.result.args)
        } else if self.result.is_list() {
            None
        } else {
            Some(std::slice::from_ref(&self.result))
        }
    }
}

impl Expr {
    /// The steps and the item of a comprehension.
    pub(crate) fn comprehension(&self) -> (Vec<Step>, &Self) {
        let mut steps = Vec::new();
        let mut rest = self;
        loop {
            if let View::Each {
                variable,
                source,
                body,
            } = rest.view()
            {
                steps.push(Step::For(variable.clone(), source.clone()));
                rest = body;
            } else if let View::When { condition, body } = rest.view() {
                steps.push(Step::If(condition.clone()));
                rest = body;
            } else {
                // The innermost body is a list of the one item.
                return (steps, &rest.args[0]);
            }
        }
    }
}
