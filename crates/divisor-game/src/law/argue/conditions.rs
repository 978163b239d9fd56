//! The conditions inside a formula, and what is left of it once some of them are known.

use crate::rule::{Expr, Op};

/// How a formula is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// Only whether it is 0 matters.
    Condition,
    Number,
}

/// The smallest conditions on which the formula branches, in the order of evaluation.
pub(super) fn atoms(formula: &Expr, reading: Reading) -> Vec<Expr> {
    let mut found = Vec::new();
    simplified(formula, reading, &mut |atom| {
        if !found.contains(atom) {
            found.push(atom.clone());
        }
        None
    });
    found
}

/// The formula, where each of `literals` holds. A literal is an atom or its negation.
pub(super) fn given(formula: &Expr, reading: Reading, literals: &[Expr]) -> Expr {
    simplified(formula, reading, &mut |atom| {
        if literals.contains(atom) {
            Some(true)
        } else {
            literals.contains(&atom.clone().negated()).then_some(false)
        }
    })
}

fn simplified(
    formula: &Expr,
    reading: Reading,
    truth: &mut impl FnMut(&Expr) -> Option<bool>,
) -> Expr {
    let is_condition = reading == Reading::Condition;
    match formula.parts() {
        (Op::If, [condition, then, otherwise]) => {
            let condition = simplified(condition, Reading::Condition, truth);
            match condition.as_small() {
                Some(0) => simplified(otherwise, reading, truth),
                Some(_) => simplified(then, reading, truth),
                None => Expr::choose(
                    condition,
                    simplified(then, reading, truth),
                    simplified(otherwise, reading, truth),
                ),
            }
        }
        (Op::Int(value), _) if is_condition => Expr::int(!value.is_zero()),
        (Op::Not, [inner]) if is_condition => simplified(inner, reading, truth).negated(),
        (op @ (Op::And | Op::Or), parts) if is_condition => {
            let parts: Vec<Expr> = parts
                .iter()
                .map(|part| simplified(part, reading, truth))
                .collect();
            let decisive = Expr::int(*op == Op::Or);
            if parts.contains(&decisive) {
                decisive
            } else if *op == Op::And {
                Expr::all(parts)
            } else {
                Expr::any(parts)
            }
        }
        // The choices inside a comparison are settled before the comparison itself.
        (op, args) if has_choice(formula) && !formula.is_comprehension() => {
            let args = args
                .iter()
                .map(|arg| simplified(arg, Reading::Number, truth));
            Expr::node(op.clone(), args.collect::<Vec<_>>())
        }
        _ if is_condition => truth(formula).map_or_else(|| formula.clone(), Expr::int),
        _ => formula.clone(),
    }
}

fn has_choice(formula: &Expr) -> bool {
    formula.op == Op::If || formula.args.iter().any(has_choice)
}

/// One way through the branches of a formula.
pub(super) struct Path {
    pub(super) literals: Vec<Expr>,
    /// What the formula comes to there.
    pub(super) value: Expr,
}

/// Every way through the formula, or `None` if there are more than `most`.
pub(super) fn paths(formula: &Expr, reading: Reading, most: usize) -> Option<Vec<Path>> {
    let mut open = vec![Path {
        literals: Vec::new(),
        value: given(formula, reading, &[]),
    }];
    let mut done = Vec::new();
    while let Some(path) = open.pop() {
        if done.len() + open.len() >= most {
            return None;
        }
        let Some(atom) = atoms(&path.value, reading).into_iter().next() else {
            done.push(path);
            continue;
        };
        // The stack takes the negation first, since that is usually the simpler case.
        for literal in [atom.clone(), atom.negated()] {
            let value = given(&path.value, reading, std::slice::from_ref(&literal));
            let mut literals = path.literals.clone();
            literals.push(literal);
            open.push(Path { literals, value });
        }
    }
    Some(done)
}
