//! The state of one lowering: the variables in scope, and what the program has come to need.

use super::bounds::Bounds;
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::program::tree::{
    Comparison, Constant, Local, Operator, Routine, Statement, Type, Value, Width, reads,
};
use crate::work::Meter;

/// A program whose numbers may be longer than this would be too slow in any language.
pub(super) const MAX_BITS: u64 = 20_000;

/// A rule's own name is kept if it is this short, and none of these.
const MAX_KEPT_NAME: usize = 2;
const RESERVED: [&str; 12] = [
    "as", "do", "fn", "go", "if", "in", "io", "is", "l", "of", "or", "os",
];

/// Longer names of a position's numbers that are common, and known to be free in every language.
const FREE_WORDS: [&str; 15] = [
    "height", "last", "left", "limit", "mine", "most", "moves", "right", "step", "stones",
    "target", "theirs", "turn", "used", "width",
];

/// One number of a position or of an input, and how large it can be.
#[derive(Clone)]
pub(in crate::program) struct Extent {
    pub(super) name: String,
    pub(super) bounds: Bounds,
}

impl Extent {
    pub(in crate::program) fn new(name: &str, high: impl Into<Int>) -> Self {
        Self {
            name: name.into(),
            bounds: Bounds::new(0, high),
        }
    }

    pub(in crate::program) fn high(&self) -> &Int {
        &self.bounds.high
    }

    /// A name like its own that no language objects to.
    fn safe_name(&self) -> String {
        let name = self.name.to_ascii_lowercase();
        if !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            "x".into()
        } else if safe_name(&name) == name || FREE_WORDS.contains(&name.as_str()) {
            name
        } else {
            format!("the_{name}")
        }
    }
}

/// An integer of the program, with what is known of it.
#[derive(Clone)]
pub(super) struct Bounded {
    pub(super) value: Value,
    pub(super) bounds: Bounds,
}

pub(super) struct Lowering<'l> {
    pub(super) meter: &'l mut Meter,
    /// What stands for the rule's variable in each slot.
    pub(super) slots: Vec<Bounded>,
    /// The numbers in the first slots, which are the parameters of the routine.
    pub(super) extents: Vec<Extent>,
    /// For each of those, the most that a move may raise it to past its bound, or else 0.
    pub(super) reached: Vec<Int>,
    /// The names that are in scope, the outermost first.
    names: Vec<String>,
    pub(super) width: Width,
    pub(super) constants: Vec<Constant>,
    pub(super) parts: Vec<Routine>,
}

impl Bounded {
    pub(super) fn constant(value: impl Into<Int>) -> Self {
        let value = value.into();
        Self {
            bounds: Bounds::exactly(&value),
            value: Value::Int(value),
        }
    }
}

impl<'l> Lowering<'l> {
    pub(super) fn new(extents: &[Extent], meter: &'l mut Meter) -> Result<Self> {
        let mut lowering = Self {
            meter,
            slots: Vec::new(),
            extents: extents.to_vec(),
            reached: vec![Int::ZERO; extents.len()],
            names: Vec::new(),
            width: Width::Double,
            constants: Vec::new(),
            parts: Vec::new(),
        };
        for extent in extents {
            let name = lowering.declare(&extent.safe_name());
            let number = lowering.bounded(integer(&name), extent.bounds.clone())?;
            lowering.slots.push(number);
        }
        Ok(lowering)
    }

    pub(super) fn parameters(&self) -> Vec<Local> {
        let local = |name: &String| Local {
            name: name.clone(),
            kind: Type::Int,
        };
        self.names[..self.extents.len()].iter().map(local).collect()
    }

    /// Every integer passes through here, so that the width holds them all.
    pub(super) fn bounded(&mut self, value: Value, bounds: Bounds) -> Result<Bounded> {
        self.make_room(&bounds)?;
        Ok(Bounded { value, bounds })
    }

    pub(super) fn make_room(&mut self, bounds: &Bounds) -> Result<()> {
        let bits = bounds.size().bits();
        self.meter.tick(500 + bits)?;
        let needed = match bits {
            0..=53 => Width::Double,
            54..=63 => Width::Word,
            64..=MAX_BITS => Width::Unbounded,
            _ => return Err(too_large()),
        };
        self.width = self.width.max(needed);
        Ok(())
    }

    /// JavaScript's bit operators keep only 32 bits of a plain number.
    pub(super) fn make_room_for_bits(&mut self, bounds: &Bounds) {
        if bounds.size().bits() > 31 {
            self.width = self.width.max(Width::Word);
        }
    }

    pub(super) fn slot(&self, slot: usize) -> Bounded {
        self.slots[slot].clone()
    }

    /// Runs `inside` with `value` in the place of the rule's variable in `slot`.
    pub(super) fn binding<T>(
        &mut self,
        slot: usize,
        value: Bounded,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.slots.clone();
        self.slots.resize(slot, Bounded::constant(0));
        self.slots.push(value);
        let result = inside(self);
        self.slots = outer;
        result
    }

    /// Runs `inside` with a new name in scope, which is `wanted` or like it.
    pub(super) fn naming<T>(
        &mut self,
        wanted: &str,
        inside: impl FnOnce(&mut Self, &str) -> Result<T>,
    ) -> Result<T> {
        let name = self.declare(wanted);
        let result = inside(self, &name);
        self.names.retain(|known| *known != name);
        result
    }

    /// A name that stays taken to the end of the program.
    pub(super) fn declare(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
        let name = candidates
            .find(|name| !self.names.contains(name))
            .expect("there is no end to the numbers");
        self.names.push(name.clone());
        name
    }

    /// Makes a function of its own from statements that may read the variables in scope, and calls it.
    pub(super) fn part(
        &mut self,
        purpose: &str,
        returns: Type,
        body: Vec<Statement>,
        in_scope: &[String],
    ) -> Value {
        let body = reachable(body);
        let names = in_scope.iter().filter(|name| reads(&body, name));
        let parameters: Vec<Local> = names
            .map(|name| Local {
                name: name.clone(),
                kind: Type::Int,
            })
            .collect();
        let name = format!("{purpose}{}", self.parts.len() + 1);
        let args = parameters.iter().cloned().map(Value::Local).collect();
        self.parts.push(Routine {
            name: name.clone(),
            parameters,
            returns,
            body,
        });
        Value::Part {
            name,
            args,
            returns,
        }
    }

    pub(super) fn names_in_scope(&self) -> Vec<String> {
        self.names.clone()
    }
}

/// A name for a rule's variable that no language objects to.
pub(super) fn safe_name(name: &str) -> &str {
    let is_safe = name.len() <= MAX_KEPT_NAME
        && name.bytes().all(|byte| byte.is_ascii_lowercase())
        && !RESERVED.contains(&name);
    if is_safe { name } else { "k" }
}

pub(super) fn too_large() -> Error {
    Error::limit("its numbers may grow to thousands of digits")
}

pub(super) fn untranslatable(what: &str) -> Error {
    Error::limit(format!("{what} cannot be translated"))
}

pub(super) fn integer(name: &str) -> Value {
    Value::Local(Local {
        name: name.into(),
        kind: Type::Int,
    })
}

pub(super) fn constant(number: u64) -> Value {
    Value::Int(number.into())
}

pub(super) fn variable(name: &str, value: Value) -> Statement {
    Statement::Let {
        local: Local {
            name: name.into(),
            kind: value.kind(),
        },
        value,
        mutable: true,
    }
}

pub(super) fn arithmetic(left: Value, op: Operator, right: Value) -> Value {
    Value::Arithmetic {
        op,
        left: left.into(),
        right: right.into(),
    }
}

pub(super) fn compare(left: Value, op: Comparison, right: Value) -> Value {
    // Compilers warn of a number that is compared with itself.
    if left == right {
        return Value::Bool(matches!(
            op,
            Comparison::Eq | Comparison::Le | Comparison::Ge
        ));
    }
    Value::Compare {
        op,
        left: left.into(),
        right: right.into(),
    }
}

pub(super) fn compare_with(left: Value, op: Comparison, right: i64) -> Value {
    compare(left, op, Value::Int(right.into()))
}

pub(super) fn choose(condition: Value, then: Value, otherwise: Value) -> Value {
    Value::Choose {
        condition: condition.into(),
        then: then.into(),
        otherwise: otherwise.into(),
    }
}

pub(super) fn not(condition: Value) -> Value {
    match condition {
        Value::Bool(holds) => Value::Bool(!holds),
        Value::Not(inner) => *inner,
        Value::Compare {
            op: Comparison::Eq,
            left,
            right,
        } => compare(*left, Comparison::Ne, *right),
        Value::Compare {
            op: Comparison::Ne,
            left,
            right,
        } => compare(*left, Comparison::Eq, *right),
        other => Value::Not(other.into()),
    }
}

pub(super) fn all(conditions: impl IntoIterator<Item = Value>) -> Value {
    let flatten = |condition| {
        if let Value::All(inner) = condition {
            inner
        } else {
            vec![condition]
        }
    };
    joined(
        conditions.into_iter().flat_map(flatten).collect(),
        true,
        Value::All,
    )
}

pub(super) fn any(conditions: impl IntoIterator<Item = Value>) -> Value {
    let flatten = |condition| {
        if let Value::Any(inner) = condition {
            inner
        } else {
            vec![condition]
        }
    };
    joined(
        conditions.into_iter().flat_map(flatten).collect(),
        false,
        Value::Any,
    )
}

fn joined(mut conditions: Vec<Value>, neutral: bool, join: fn(Vec<Value>) -> Value) -> Value {
    conditions.retain(|condition| *condition != Value::Bool(neutral));
    match conditions.len() {
        0 => Value::Bool(neutral),
        1 => conditions.swap_remove(0),
        _ => join(conditions),
    }
}

/// The statements under a condition, which joins that of a lone `if` among them.
pub(super) fn only_if(condition: Value, mut then: Vec<Statement>) -> Vec<Statement> {
    if condition == Value::Bool(true) || then.is_empty() {
        return then;
    }
    if let [
        Statement::If {
            condition: inner,
            otherwise,
            ..
        },
    ] = then.as_mut_slice()
        && otherwise.is_empty()
    {
        *inner = all([condition, inner.clone()]);
        return then;
    }
    vec![Statement::If {
        condition,
        then,
        otherwise: Vec::new(),
    }]
}

/// The statements up to the first `return` among them, since compilers refuse any after it.
pub(super) fn reachable(mut statements: Vec<Statement>) -> Vec<Statement> {
    if let Some(place) = statements
        .iter()
        .position(|statement| matches!(statement, Statement::Return(_)))
    {
        statements.truncate(place + 1);
    }
    statements
}
