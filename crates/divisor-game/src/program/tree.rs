//! A program in no particular language: what the lowering makes, and each printer reads.

use crate::arith::Int;

#[derive(Clone, Debug)]
pub(super) struct Tree {
    /// The lines of the first comment. They may hold users' text, which must stay text.
    pub(super) comment: Vec<String>,
    pub(super) width: Width,
    /// Lists that are too long to write where they are used.
    pub(super) constants: Vec<Constant>,
    /// Each calls only those before it. They stand before the solver.
    pub(super) parts: Vec<Routine>,
    /// It takes the numbers of a position, or one heap called n, and gives its outcome or its Grundy value.
    pub(super) solver: Routine,
    pub(super) storage: Storage,
    /// It says whether the first player wins one heap, or a list of heaps, by calling the solver. Where
    /// it is `None`, the solver says so itself.
    pub(super) verdict: Option<Routine>,
    pub(super) form: Form,
}

/// What holds every number of the program, for every input up to its bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Width {
    /// All are below 2^53 in size, and the operands and results of bit operators are below 2^31.
    Double,
    /// All fit a signed 64-bit integer.
    Word,
    /// Only a language with integers of any size gets such a tree.
    Unbounded,
}

/// Where the solver's values are kept, and so what [`Value::Solved`] means.
#[derive(Clone, Debug)]
pub(super) enum Storage {
    /// Nothing is kept, and the solver is simply called. A recursion is at most 1,000 calls deep.
    None,
    /// A table holds the heaps from 0 to `last`. It is filled in rising order before the first answer.
    Table {
        last: u64,
    },
    /// A cache holds the heaps that have been solved. The recursion is at most 1,000 calls deep, if the heaps
    /// from 0 to `warmed_to` are first solved in rising order.
    Cache {
        warmed_to: Option<u64>,
    },
    Search(Search),
}

/// The solver is recursive, and keeps the value of each position that it has solved.
#[derive(Clone, Debug)]
pub(super) struct Search {
    /// What tells positions apart, in terms of the solver's parameters. Several are all plain locals.
    pub(super) key: Vec<Value>,
    /// If the values are in an array, its length. The key is then one index.
    pub(super) cells: Option<u64>,
    /// Whether the key leaves out the numbers that never change, so that the verdict calls [`Self::PARAMETERS`].
    pub(super) forgets: bool,
    /// The size of its stack in megabytes, if it needs a larger one than usual.
    pub(super) large_stack: Option<u64>,
}

impl Search {
    /// The printers' function that takes a list, and empties the cache if the last one was different.
    pub(super) const PARAMETERS: &str = "use_parameters";
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    /// The functions alone, with no input or output.
    Function,
    /// The same, inside LeetCode's `divisorGame`.
    LeetCode,
    /// A whole program whose inputs are single heaps.
    Whole(Dialogue),
    /// A whole program with any other inputs.
    Reading(Reading),
}

#[derive(Clone, Debug)]
pub(super) struct Reading {
    /// It reads one case, and says whether the first player wins. Its calls that read are the only values with
    /// a side effect.
    pub(super) case: Routine,
    pub(super) cases: Cases,
    /// The line for a win. It is users' text.
    pub(super) win: String,
    pub(super) loss: String,
}

impl Reading {
    /// The printers' function that takes the next number of the input.
    pub(super) const NEXT: &str = "read_number";
    /// With [`Cases::Lines`], their function that counts the numbers left on the line.
    pub(super) const LEFT: &str = "numbers_left";
}

/// How an input is divided into cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cases {
    /// It opens with their number.
    Counted,
    ToTheEnd,
    /// Each line that is not empty is one.
    Lines,
}

/// What a whole program reads and prints.
#[derive(Clone, Debug)]
pub(super) struct Dialogue {
    /// Whether the verdict takes a list: each line that is not empty, or with `cases` a count and as many heaps.
    pub(super) sums: bool,
    /// Whether the input opens with the number of cases. Line breaks do not matter then.
    pub(super) cases: bool,
    /// The line for a win. It is users' text.
    pub(super) win: String,
    pub(super) loss: String,
}

#[derive(Clone, Debug)]
pub(super) struct Constant {
    pub(super) name: String,
    pub(super) items: Vec<Int>,
}

/// Its body returns on every path. Names are in snake case, and no language or helper reserves them. Every
/// local is read, and none hides another; only a parameter may go unused.
#[derive(Clone, Debug)]
pub(super) struct Routine {
    pub(super) name: String,
    pub(super) parameters: Vec<Local>,
    pub(super) returns: Type,
    pub(super) body: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Local {
    pub(super) name: String,
    pub(super) kind: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Int,
    Bool,
    /// A list of integers.
    List,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Statement {
    /// A list that is declared is always empty, and is `mutable`.
    Let {
        local: Local,
        value: Value,
        mutable: bool,
    },
    Assign {
        name: String,
        value: Value,
    },
    /// `name op= value`, where the operator is `Add`, `Mul` or `Xor`.
    Update {
        name: String,
        op: Operator,
        value: Value,
    },
    Push {
        list: String,
        item: Value,
    },
    If {
        condition: Value,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    /// Python's `range`. The step is not 0, and `stop` plus the step does not overflow. The bounds have no
    /// side effects. The name is `None` if the body does not read the variable.
    ForRange {
        name: Option<String>,
        start: Value,
        stop: Value,
        step: i64,
        body: Vec<Statement>,
    },
    ForEach {
        name: Option<String>,
        list: Value,
        body: Vec<Statement>,
    },
    /// It goes through the primes up to `last` without copying them. That is from 0 to the `sieve_to`.
    ForPrimes {
        name: Option<String>,
        last: Value,
        sieve_to: u64,
        body: Vec<Statement>,
    },
    While {
        condition: Value,
        body: Vec<Statement>,
    },
    Return(Value),
    /// A call that is made for its effect.
    Run(Value),
    /// It starts an empty set of Grundy values. It stands at most once, at the top level of the solver, and
    /// at least one `Reach` follows.
    NothingReached,
    /// It adds a Grundy value to that set.
    Reach(Value),
}

/// No operand has a side effect, and each has exactly the type that its place calls for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Int(Int),
    Bool(bool),
    Local(Local),
    /// One of the tree's [`Constant`] lists.
    Constant(String),
    Neg(Box<Value>),
    Not(Box<Value>),
    Arithmetic {
        op: Operator,
        left: Box<Value>,
        right: Box<Value>,
    },
    /// It compares two integers.
    Compare {
        op: Comparison,
        left: Box<Value>,
        right: Box<Value>,
    },
    /// These have at least two operands, and stop at the first that decides.
    All(Vec<Value>),
    Any(Vec<Value>),
    /// Only the chosen branch is evaluated. The branches are both integers or both truth values.
    Choose {
        condition: Box<Value>,
        then: Box<Value>,
        otherwise: Box<Value>,
    },
    /// 1 for true and 0 for false.
    AsInt(Box<Value>),
    Call {
        function: Builtin,
        args: Vec<Value>,
    },
    /// A call of one of the tree's parts.
    Part {
        name: String,
        args: Vec<Value>,
        returns: Type,
    },
    /// The solver's value for a position within the bounds, by way of the tree's [`Storage`].
    Solved {
        position: Vec<Value>,
        returns: Type,
    },
    /// The least value from 0 that is not in the set of [`Statement::NothingReached`].
    Mex,
    List(Vec<Value>),
    /// The index is within the list, and not negative.
    Item {
        list: Box<Value>,
        index: Box<Value>,
    },
    Length(Box<Value>),
    Contains {
        list: Box<Value>,
        item: Box<Value>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Sub,
    Mul,
    /// Neither operand is negative, so the language's own integer division is right.
    Div,
    Rem,
    And,
    Or,
    Xor,
    /// The shift is from 0 to 62, unless the width is unbounded.
    Shl,
    Shr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

/// A function that a language either has, or gets from its file of helpers. Each means what it does in a
/// rule, with the same arguments in the same order, and is right wherever they and its result fit the width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Builtin {
    /// Python's `//` and `%`, for operands of any sign.
    FloorDiv,
    FloorMod,
    Power,
    Abs,
    /// These take two integers.
    Min,
    Max,
    Gcd,
    Lcm,
    Isqrt,
    Ilog,
    Valuation,
    OddPart,
    LeastZeckendorf,
    Popcount,
    IsSquare,
    IsPower,
    IsFibonacci,
    /// It is by trial division, for numbers up to 10^12.
    IsPrime,
    /// It is by the Miller-Rabin bases that are certain below 2^64.
    IsLargePrime,
    /// From here to `Sigma` they work by trial division, for numbers up to 10^14.
    Spf,
    Lpf,
    Omega,
    BigOmega,
    Tau,
    Phi,
    Sigma,
    /// It is by a sieve that grows on demand, for numbers up to 10^8.
    PrimePi,
    Factorial,
    Comb,
    /// From here on they give lists, in the order that a rule has them. `Digits` takes the number and the base.
    Divisors,
    PrimeFactors,
    Digits,
    Primes,
    Powers,
    Fibonacci,
    Submasks,
}

impl Builtin {
    pub(super) fn returns(self) -> Type {
        match self {
            Self::IsSquare
            | Self::IsPower
            | Self::IsFibonacci
            | Self::IsPrime
            | Self::IsLargePrime => Type::Bool,
            Self::Divisors
            | Self::PrimeFactors
            | Self::Digits
            | Self::Primes
            | Self::Powers
            | Self::Fibonacci
            | Self::Submasks => Type::List,
            Self::FloorDiv
            | Self::FloorMod
            | Self::Power
            | Self::Abs
            | Self::Min
            | Self::Max
            | Self::Gcd
            | Self::Lcm
            | Self::Isqrt
            | Self::Ilog
            | Self::Valuation
            | Self::OddPart
            | Self::LeastZeckendorf
            | Self::Popcount
            | Self::Spf
            | Self::Lpf
            | Self::Omega
            | Self::BigOmega
            | Self::Tau
            | Self::Phi
            | Self::Sigma
            | Self::PrimePi
            | Self::Factorial
            | Self::Comb => Type::Int,
        }
    }
}

impl Value {
    pub(super) fn kind(&self) -> Type {
        match self {
            Self::Int(_)
            | Self::Neg(_)
            | Self::Arithmetic { .. }
            | Self::AsInt(_)
            | Self::Mex
            | Self::Item { .. }
            | Self::Length(_) => Type::Int,
            Self::Bool(_)
            | Self::Not(_)
            | Self::Compare { .. }
            | Self::All(_)
            | Self::Any(_)
            | Self::Contains { .. } => Type::Bool,
            Self::Constant(_) | Self::List(_) => Type::List,
            Self::Local(local) => local.kind,
            Self::Choose { then, .. } => then.kind(),
            Self::Call { function, .. } => function.returns(),
            Self::Part { returns, .. } | Self::Solved { returns, .. } => *returns,
        }
    }

    /// Visits this value and every value inside it.
    pub(super) fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        visitor(self);
        let inner: Vec<&Self> = match self {
            Self::Int(_) | Self::Bool(_) | Self::Local(_) | Self::Constant(_) | Self::Mex => {
                Vec::new()
            }
            Self::Neg(only) | Self::Not(only) | Self::AsInt(only) | Self::Length(only) => {
                vec![only]
            }
            Self::Arithmetic { left, right, .. }
            | Self::Compare { left, right, .. }
            | Self::Item {
                list: left,
                index: right,
            }
            | Self::Contains {
                list: left,
                item: right,
            } => vec![left, right],
            Self::Choose {
                condition,
                then,
                otherwise,
            } => vec![condition, then, otherwise],
            Self::All(all)
            | Self::Any(all)
            | Self::List(all)
            | Self::Solved { position: all, .. }
            | Self::Call { args: all, .. }
            | Self::Part { args: all, .. } => all.iter().collect(),
        };
        for value in inner {
            value.visit(visitor);
        }
    }
}

/// Visits every value in the statements.
pub(super) fn visit_values(statements: &[Statement], visitor: &mut impl FnMut(&Value)) {
    for statement in statements {
        match statement {
            Statement::Let { value, .. }
            | Statement::Assign { value, .. }
            | Statement::Update { value, .. }
            | Statement::Push { item: value, .. }
            | Statement::Return(value)
            | Statement::Run(value)
            | Statement::Reach(value) => value.visit(visitor),
            Statement::If {
                condition,
                then,
                otherwise,
            } => {
                condition.visit(visitor);
                visit_values(then, visitor);
                visit_values(otherwise, visitor);
            }
            Statement::ForRange {
                start, stop, body, ..
            } => {
                start.visit(visitor);
                stop.visit(visitor);
                visit_values(body, visitor);
            }
            Statement::ForEach {
                list: value, body, ..
            }
            | Statement::While {
                condition: value,
                body,
            }
            | Statement::ForPrimes {
                last: value, body, ..
            } => {
                value.visit(visitor);
                visit_values(body, visitor);
            }
            Statement::NothingReached => {}
        }
    }
}

/// Whether the statements read the local with this name.
pub(super) fn reads(statements: &[Statement], name: &str) -> bool {
    let mut found = false;
    visit_values(statements, &mut |value| {
        found |= matches!(value, Value::Local(local) if local.name == name)
    });
    found
}
