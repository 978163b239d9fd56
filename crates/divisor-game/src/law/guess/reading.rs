//! What a formula costs its reader. Of several formulas that fit, the cheapest is the law.
//!
//! Length alone is a poor guide. Among the powers of 2, `n % 3 == 2` picks out the odd powers in fewer letters than
//! `valuation(2, n) % 2 == 1`, but it brings in a new topic, and its reader must find out why it works.

use std::collections::BTreeSet;

use crate::rule::{Binary, Expr, Function, Op, View};

/// Costs are counted in letters. This is the cost of each topic that a formula touches.
pub(super) const TOPIC_COST: usize = 16;

/// Every name costs about the same, however it is spelt.
const NAME_COST: usize = 8;

/// A named test says in a word what a comparison would only imply.
const PLAIN_NAME_COST: usize = 4;

/// An automaton explains nothing until it is run by hand, so almost any plain formula is better.
const AUTOMATON_COST: usize = 120;

/// A function that has to factor its argument costs this much more.
const FACTORING_COST: usize = 8;

/// The extra cost of a piece that is often a roundabout way to say something plainer.
const ROUNDABOUT_COST: usize = 4;

/// `odd_part(n) == 1` and `lpf(n) == 2` both stand for `is_power(2, n)`.
const ROUNDABOUT_FUNCTIONS: [Function; 2] = [Function::OddPart, Function::Lpf];

const BINARY_FUNCTIONS: [Function; 2] = [Function::OddPart, Function::Popcount];
const BASED_FUNCTIONS: [Function; 3] = [Function::IsPower, Function::Valuation, Function::Ilog];

/// Something about a number that a reader has to keep in mind. Parity is too familiar to count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    /// The powers and the multiples of this number.
    Base(u64),
    Primes,
    /// A function that is related to no other.
    Function(Function),
    /// A number at this distance from the heap.
    Neighbour(i64),
}

impl Topic {
    /// The topic of the remainders by this modulus.
    pub(super) fn of_modulus(modulus: u64) -> Self {
        if modulus.is_power_of_two() {
            Self::Base(2)
        } else {
            Self::Base(modulus)
        }
    }

    fn of_call(function: Function, args: &[Expr]) -> Self {
        if BASED_FUNCTIONS.contains(&function)
            && let Some(base) = args[0].as_positive()
        {
            Self::Base(base)
        } else if BINARY_FUNCTIONS.contains(&function) {
            Self::Base(2)
        } else if function.uses_primes() {
            Self::Primes
        } else {
            Self::Function(function)
        }
    }
}

pub(crate) fn cost(formula: &Expr) -> usize {
    length(formula) + TOPIC_COST * topics(formula).len()
}

/// The length of a formula as a reader feels it, apart from its topics.
pub(super) fn length(formula: &Expr) -> usize {
    let mut length = formula.to_string().len();
    formula.visit(&mut |node| {
        if let Op::Call(function) = node.op {
            length += name_cost(function);
            length = length.saturating_sub(function.name().len());
        }
        if is_roundabout(node) {
            length += ROUNDABOUT_COST;
        }
    });
    length
}

pub(super) fn topics(formula: &Expr) -> BTreeSet<Topic> {
    let mut topics = BTreeSet::new();
    formula.visit(&mut |node| {
        if let View::Call { function, args } = node.view() {
            topics.insert(Topic::of_call(function, args));
            topics.extend(args.iter().filter_map(distance).map(Topic::Neighbour));
        }
        if let Some(modulus) = modulus_of_heap(node).filter(|&modulus| modulus > 2) {
            topics.insert(Topic::of_modulus(modulus));
        }
    });
    topics
}

/// The calls in a formula and its remainders of the heap, as text. Formulas that have the same ones seldom differ in
/// more than the order of their cases.
pub(super) fn ingredients(formula: &Expr) -> BTreeSet<String> {
    let mut ingredients = BTreeSet::new();
    formula.visit(&mut |node| {
        if matches!(node.op, Op::Call(_)) || modulus_of_heap(node).is_some() {
            ingredients.insert(node.to_string());
        }
    });
    ingredients
}

fn name_cost(function: Function) -> usize {
    if function.is_test() || function == Function::Valuation {
        PLAIN_NAME_COST
    } else if function == Function::Automaton {
        AUTOMATON_COST
    } else if function.uses_primes() {
        NAME_COST + FACTORING_COST
    } else {
        NAME_COST
    }
}

/// Whether it is a roundabout function, a division by something that varies, or a threshold or quotient of a remainder.
fn is_roundabout(node: &Expr) -> bool {
    if let Op::Call(function) = node.op {
        return ROUNDABOUT_FUNCTIONS.contains(&function);
    }
    let View::Binary { op, left, right } = node.view() else {
        return false;
    };
    let cuts_remainder = left.op == Op::Binary(Binary::Mod)
        && [Binary::Lt, Binary::Ge, Binary::FloorDiv].contains(&op);
    cuts_remainder || (op == Binary::FloorDiv && !right.is_constant())
}

/// The m of `n % m`.
fn modulus_of_heap(node: &Expr) -> Option<u64> {
    let View::Binary { op, left, right } = node.view() else {
        return None;
    };
    right
        .as_positive()
        .filter(|_| op == Binary::Mod && left.is_n())
}

/// The k of `n + k`, which is negative in a difference.
fn distance(node: &Expr) -> Option<i64> {
    let View::Binary { op, left, right } = node.view() else {
        return None;
    };
    let amount = right.as_small().filter(|_| left.is_n())?;
    if op == Binary::Add {
        Some(amount)
    } else if op == Binary::Sub {
        amount.checked_neg()
    } else {
        None
    }
}
