//! Formulas as a person would say them. What has no short wording stays a formula.

use crate::game::Quantity;
use crate::rule::{Binary, Expr, Function, HEAP_SLOT, Op, Variable};

/// Longer words than this say less than the formula does.
const MAX_LAW_LENGTH: usize = 90;

/// A law in words, if they are short and say more than its symbols.
pub(crate) fn law(formula: &Expr, quantity: Quantity) -> Option<String> {
    let has_several_numbers = formula.slots().count() > 1;
    let words = if has_several_numbers {
        several_numbers(formula, quantity)?
    } else if quantity == Quantity::Outcome {
        condition(formula)
    } else {
        number(formula)?
    };
    let has_symbols = words.contains(['%', '(', '[', '/']);
    let is_telling = |word| {
        word == "is"
            || word == "the"
            || (has_several_numbers && matches!(word, "divide" | "divides"))
    };
    let says_more = words.split(' ').any(is_telling);
    (words.len() <= MAX_LAW_LENGTH && says_more && !has_symbols).then_some(words)
}

/// A law of several numbers. Each term that has a name is said as if it were a variable with that name.
fn several_numbers(formula: &Expr, quantity: Quantity) -> Option<String> {
    if quantity != Quantity::Outcome {
        return match formula.parts() {
            (Op::Binary(Binary::Mod), [x, modulus]) => number(&(named(x) % modulus.clone()))
                .filter(|_| name(x).is_some() || x.depth() <= 2),
            _ => name(formula),
        };
    }
    Some(condition(&formula.rewritten(&|node| {
        let (Op::Binary(op), [left, right]) = node.parts() else {
            return None;
        };
        if !op.is_comparison() {
            return Some(node.clone());
        }
        let left = match left.parts() {
            (Op::Binary(Binary::Mod), [x, modulus]) => {
                let remainder = named(x) % modulus.clone();
                let is_about_multiples = matches!(op, Binary::Eq | Binary::Ne)
                    && (right.as_small() == Some(0) || modulus.as_small() == Some(2));
                match number(&remainder) {
                    Some(words) if !is_about_multiples => as_variable(&words),
                    _ => remainder,
                }
            }
            _ => named(left),
        };
        Some(left.binary(*op, named(right)))
    })))
}

fn as_variable(words: &str) -> Expr {
    Variable::new(HEAP_SLOT, words).expr()
}

fn named(term: &Expr) -> Expr {
    name(term).map_or_else(|| term.clone(), |words| as_variable(&words))
}

/// What people call a function of several numbers.
fn name(term: &Expr) -> Option<String> {
    let (function, items) = match term.parts() {
        (Op::Call(Function::Abs), [inner]) if inner.op == Op::Binary(Binary::Sub) => {
            (Function::Abs, &inner.args[..])
        }
        (Op::Call(function), [list]) if list.op == Op::List => (*function, &list.args[..]),
        (Op::Call(function), items) => (*function, items),
        _ => return None,
    };
    let is_pair = items.len() == 2;
    let names = [
        (
            Function::Min,
            if is_pair { "smaller of" } else { "smallest of" },
        ),
        (
            Function::Max,
            if is_pair { "larger of" } else { "largest of" },
        ),
        (Function::Xor, "nim-sum of"),
        (Function::Gcd, "greatest common divisor of"),
        (Function::Abs, "difference between"),
    ];
    let (_, name) = names
        .iter()
        .find(|(known, _)| *known == function && items.len() > 1)?;
    let items: Vec<String> = items.iter().map(Expr::to_string).collect();
    Some(format!("the {name} {}", series(&items, "and")))
}

/// "a", "a and b", or "a, b and c".
pub(super) fn series(items: &[String], word: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {word} {last}", others.join(", ")),
    }
}

/// A heap as its size, and a position of several numbers as a tuple.
pub(super) fn position(numbers: &[Expr]) -> String {
    let numbers: Vec<String> = numbers.iter().map(Expr::to_string).collect();
    match numbers.as_slice() {
        [only] => only.clone(),
        _ => format!("({})", numbers.join(", ")),
    }
}

/// Conditions that all hold.
pub(super) fn all<'e>(conditions: impl IntoIterator<Item = &'e Expr>) -> String {
    let each: Vec<String> = conditions.into_iter().map(operand).collect();
    series(&each, "and")
}

pub(super) fn condition(expr: &Expr) -> String {
    said(expr, true)
}

/// A condition among others. Words have no brackets, so a choice says where it starts.
fn operand(expr: &Expr) -> String {
    let words = condition(expr);
    if expr.op == Op::Or && power_of_parity(expr, true).is_none() {
        format!("either {words}")
    } else {
        words
    }
}

/// That the condition holds, or with `holds` false that it does not.
fn said(expr: &Expr, holds: bool) -> String {
    let is = if holds { "is" } else { "is not" };
    if let Some(words) = power_of_parity(expr, holds).or_else(|| product(expr).filter(|_| holds)) {
        return words;
    }
    match expr.parts() {
        (Op::Not, [inner]) => said(inner, !holds),
        (Op::And, parts) if holds => all(parts),
        (Op::Or, parts) if holds => {
            let each: Vec<String> = parts.iter().map(condition).collect();
            each.join(if parts.iter().any(|part| part.op == Op::And) {
                ", or "
            } else {
                " or "
            })
        }
        (Op::And, parts) => operand(&Expr::any(parts.iter().cloned().map(Expr::negated))),
        (Op::Or, parts) => condition(&Expr::all(parts.iter().cloned().map(Expr::negated))),
        (Op::Binary(Binary::Le), [least, bound])
            if let (Op::Call(Function::LeastZeckendorf), [x]) = least.parts() =>
        {
            let relation = if holds {
                "no larger than"
            } else {
                "larger than"
            };
            format!("the smallest Zeckendorf term of {x} is {relation} {bound}")
        }
        (Op::Binary(op), [left, right]) if let Some(opposite) = op.negated() => {
            comparison(if holds { *op } else { opposite }, left, right)
        }
        (Op::Call(Function::IsPrime), [x]) => format!("{x} {is} prime"),
        (Op::Call(Function::IsSquare), [x]) => format!("{x} {is} a square"),
        (Op::Call(Function::IsFibonacci), [x]) => format!("{x} {is} a Fibonacci number"),
        (Op::Call(Function::IsPower), [base, x]) => format!("{x} {is} a power of {base}"),
        (Op::In, [x, list]) => format!("{x} {is} {}", member(list)),
        _ => comparison(
            if holds { Binary::Ne } else { Binary::Eq },
            expr,
            &Expr::int(0),
        ),
    }
}

fn member(list: &Expr) -> String {
    match list.parts() {
        (Op::List, items @ [_, ..]) => {
            series(&items.iter().map(Expr::to_string).collect::<Vec<_>>(), "or")
        }
        (Op::Call(Function::Digits), [x, base]) if base.as_small() == Some(10) => {
            format!("a digit of {x}")
        }
        (Op::Call(Function::Digits), [x, base]) => format!("a digit of {x} in base {base}"),
        _ => format!("in {list}"),
    }
}

fn comparison(op: Binary, left: &Expr, right: &Expr) -> String {
    if let (Op::Binary(Binary::Mod), [x, modulus]) = left.parts()
        && matches!(op, Binary::Eq | Binary::Ne)
    {
        let equal = op == Binary::Eq;
        match (modulus.as_small(), right.as_small()) {
            (Some(2), Some(remainder @ (0 | 1))) => {
                return format!(
                    "{x} is {}",
                    if (remainder == 0) == equal {
                        "even"
                    } else {
                        "odd"
                    }
                );
            }
            (Some(3..), Some(0)) => {
                return format!(
                    "{x} {} a multiple of {modulus}",
                    if equal { "is" } else { "is not" }
                );
            }
            (_, Some(0)) => {
                return format!(
                    "{modulus} {} {x}",
                    if equal { "divides" } else { "does not divide" }
                );
            }
            _ => {}
        }
    }
    let signs = [
        (Binary::Eq, "=", "is"),
        (Binary::Ne, "≠", "is not"),
        (Binary::Lt, "<", "is less than"),
        (Binary::Le, "≤", "is at most"),
        (Binary::Gt, ">", "is more than"),
        (Binary::Ge, "≥", "is at least"),
    ];
    // A sign would look lost after words.
    let is_in_words = matches!(&left.op, Op::Var(variable) if variable.name.contains(' '));
    let sign = signs
        .iter()
        .find(|(known, ..)| *known == op)
        .map_or("", |(_, sign, verb)| if is_in_words { verb } else { sign });
    format!("{} {sign} {}", side(left), side(right))
}

fn side(expr: &Expr) -> String {
    let binds_loosely = match &expr.op {
        Op::Binary(op) => op.is_comparison() || matches!(op, Binary::BitAnd | Binary::BitOr),
        op => matches!(op, Op::If | Op::And | Op::Or | Op::Not | Op::In),
    };
    if binds_loosely {
        format!("({expr})")
    } else {
        expr.to_string()
    }
}

/// The statement that `whole` is `factor * cofactor`, in the form that the checker knows best.
pub(super) fn is_product(whole: &Expr, factor: &Expr, cofactor: &Expr) -> Expr {
    let divides = (whole.clone() % factor.clone()).binary(Binary::Eq, 0);
    let quotient = whole.clone().binary(Binary::FloorDiv, factor.clone());
    Expr::all([divides, quotient.binary(Binary::Eq, cofactor.clone())])
}

fn product(expr: &Expr) -> Option<String> {
    let (Op::And, [_, exact]) = expr.parts() else {
        return None;
    };
    let (Op::Binary(Binary::Eq), [quotient, cofactor]) = exact.parts() else {
        return None;
    };
    let (Op::Binary(Binary::FloorDiv), [whole, factor]) = quotient.parts() else {
        return None;
    };
    (*expr == is_product(whole, factor, cofactor))
        .then(|| format!("{whole} = {}", factor.clone() * cofactor.clone()))
}

/// "n is an odd power of 2", for a test of a power that is joined with the parity of its exponent.
fn power_of_parity(expr: &Expr, holds: bool) -> Option<String> {
    let (power, parity, holds) = match expr.parts() {
        (Op::And, [power, parity]) => (power.clone(), parity.clone(), holds),
        (Op::Or, [power, parity]) => (power.clone().negated(), parity.clone().negated(), !holds),
        _ => return None,
    };
    let (Op::Call(Function::IsPower), [base, x]) = power.parts() else {
        return None;
    };
    let (Op::Binary(op @ (Binary::Eq | Binary::Ne)), [remainder, wanted]) = parity.parts() else {
        return None;
    };
    if *remainder != Expr::call(Function::Valuation, [base.clone(), x.clone()]) % 2 {
        return None;
    }
    let is_odd =
        (wanted.as_small().filter(|bit| (0..2).contains(bit))? == 1) == (*op == Binary::Eq);
    let is = if holds { "is" } else { "is not" };
    Some(format!(
        "{x} {is} an {} power of {base}",
        if is_odd { "odd" } else { "even" }
    ))
}

/// What a call or a remainder means, where that has a short wording.
pub(super) fn number(expr: &Expr) -> Option<String> {
    Some(match expr.parts() {
        (Op::Binary(Binary::Mod), [x, modulus]) => {
            format!("the remainder when {x} is divided by {modulus}")
        }
        (Op::Call(Function::Valuation), [base, x]) => {
            format!("the number of times that {base} divides {x}")
        }
        (Op::Call(Function::BigOmega), [x]) => {
            format!("the number of prime factors of {x}, counted with repeats")
        }
        (Op::Call(Function::Omega), [x]) => format!("the number of different prime factors of {x}"),
        (Op::Call(Function::OddPart), [x]) => format!("the largest odd divisor of {x}"),
        (Op::Call(Function::LeastZeckendorf), [x]) => format!(
            "the smallest Zeckendorf term of {x}: the last term when it is written as a sum of Fibonacci numbers, each as large as possible"
        ),
        (Op::Call(Function::Spf), [x]) => format!("the smallest prime factor of {x}"),
        (Op::Call(Function::Lpf), [x]) => format!("the largest prime factor of {x}"),
        (Op::Call(Function::PrimePi), [x]) => format!("the number of primes up to {x}"),
        (Op::Call(Function::Primes), [x]) => {
            format!("the list of the primes up to {x}, whose items are counted from 0")
        }
        (Op::Call(Function::Popcount), [x]) => {
            format!("the number of ones when {x} is written in binary")
        }
        (Op::Call(Function::Ilog), [base, x]) => {
            format!("the exponent of the largest power of {base} that is at most {x}")
        }
        (Op::Call(Function::FirstFactors), [count, x]) => format!(
            "the product of the {count} smallest prime factors of {x}, counted with repeats, or 1 if {count} is 0"
        ),
        _ => return None,
    })
}
