//! What every printer knows of the tree, and what it notes down while it prints.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use super::text;
use crate::program::helpers;
use crate::program::language::Language;
use crate::program::tree::{
    Builtin, Form, Local, Operator, Routine, Search, Statement, Storage, Tree, Type, Value, reads,
    visit_values,
};

/// The printers use these names themselves, so a name of the tree that is among them gets a prefix.
const OWN_NAMES: [&str; 15] = [
    "answer",
    "cache",
    "contains",
    "filled",
    "known",
    "main",
    "mex",
    "numbers",
    "reach",
    "reached",
    "small_primes",
    "table",
    "to_array",
    "to_int",
    "prepare",
];

pub(super) struct Context<'tree> {
    pub(super) tree: &'tree Tree,
    pub(super) language: Language,
    builtins: RefCell<BTreeSet<Builtin>>,
    imports: RefCell<BTreeSet<String>>,
    /// Small functions that stand in for syntax which the language lacks.
    support: RefCell<BTreeSet<&'static str>>,
    pub(super) sieve_to: Cell<Option<u64>>,
    pub(super) scope: RefCell<Scope>,
}

/// What is known of the routine that is being printed.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) is_solver: bool,
    /// The locals that change. Among lists, these are the ones that are not parameters.
    pub(super) mutable: BTreeSet<String>,
    uses_of_name: BTreeMap<String, usize>,
}

impl<'tree> Context<'tree> {
    pub(super) fn new(tree: &'tree Tree, language: Language) -> Self {
        Self {
            tree,
            language,
            builtins: RefCell::default(),
            imports: RefCell::default(),
            support: RefCell::default(),
            sieve_to: Cell::new(None),
            scope: RefCell::default(),
        }
    }

    pub(super) fn enter(&self, routine: &Routine) {
        // A position's numbers are named by the user, and a fresh name must not hide them.
        let outermost = self.tree.verdict.iter().chain([&self.tree.solver]);
        let numbers = outermost.flat_map(|routine| &routine.parameters);
        self.scope.replace(Scope {
            is_solver: routine.name == self.tree.solver.name,
            uses_of_name: numbers.map(|number| (number.name.clone(), 1)).collect(),
            ..Scope::default()
        });
    }

    pub(super) fn in_solver(&self) -> bool {
        self.scope.borrow().is_solver
    }

    pub(super) fn in_cached_solver(&self) -> bool {
        self.in_solver() && matches!(self.tree.storage, Storage::Cache { .. })
    }

    pub(super) fn search(&self) -> Option<&'tree Search> {
        match &self.tree.storage {
            Storage::Search(search) => Some(search),
            _ => None,
        }
    }

    /// The search whose solver is being printed.
    pub(super) fn own_search(&self) -> Option<&'tree Search> {
        self.search().filter(|_| self.in_solver())
    }

    pub(super) fn remark(&self, sentence: &str) -> String {
        text::comment(&[sentence.to_owned()], self.language)
    }

    pub(super) fn is_mutable(&self, name: &str) -> bool {
        self.scope.borrow().mutable.contains(name)
    }

    /// A name that this routine has not had yet.
    pub(super) fn fresh(&self, stem: &str) -> String {
        let mut scope = self.scope.borrow_mut();
        let uses = scope.uses_of_name.entry(stem.to_owned()).or_default();
        *uses += 1;
        match *uses {
            1 => stem.to_owned(),
            count => format!("{stem}{count}"),
        }
    }

    /// A name of the tree, in the language's case.
    pub(super) fn name(&self, name: &str) -> String {
        if OWN_NAMES.contains(&name) {
            return self.name(&format!("the_{name}"));
        }
        match self.language {
            Language::Python | Language::Cpp | Language::Rust => name.to_owned(),
            Language::Java | Language::Go | Language::JavaScript => camel_case(name),
        }
    }

    pub(super) fn constant_name(&self, name: &str) -> String {
        match self.language {
            Language::Go => self.name(name),
            _ if OWN_NAMES.contains(&name) => format!("the_{name}").to_uppercase(),
            _ => name.to_uppercase(),
        }
    }

    pub(super) fn sieve_name(&self) -> &'static str {
        match self.language {
            Language::Go => "smallPrimes",
            _ => "SMALL_PRIMES",
        }
    }

    pub(super) fn solver_name(&self) -> String {
        self.name(&self.tree.solver.name)
    }

    pub(super) fn builtin(&self, function: Builtin) -> &'static str {
        self.builtins.borrow_mut().insert(function);
        helpers::name(self.language, self.tree.width, function)
    }

    pub(super) fn import(&self, name: &str) {
        self.imports.borrow_mut().insert(name.to_owned());
    }

    pub(super) fn support(&self, function: &'static str) {
        self.support.borrow_mut().insert(function);
    }

    /// The helpers that what has been printed calls. Their imports are noted too.
    pub(super) fn helpers(&self) -> String {
        let needed = helpers::needed(self.language, self.tree.width, &self.builtins.borrow());
        self.imports.borrow_mut().extend(needed.imports);
        needed.code
    }

    pub(super) fn support_functions(&self) -> Vec<String> {
        self.support
            .borrow()
            .iter()
            .map(|&function| function.to_owned())
            .collect()
    }

    pub(super) fn imports(&self, line: impl Fn(&str) -> String) -> Vec<String> {
        self.imports
            .borrow()
            .iter()
            .map(|name| line(name))
            .collect()
    }

    pub(super) fn comment(&self) -> String {
        text::comment(&self.tree.comment, self.language)
    }

    pub(super) fn quoted(&self, text: &str) -> String {
        text::quoted(text, self.language)
    }

    pub(super) fn has_table(&self) -> bool {
        matches!(self.tree.storage, Storage::Table { .. })
    }

    /// Whether the mex marks one shared array with the heap, which spares a table a set for every heap.
    /// A recursion cannot share it.
    pub(super) fn has_stamps(&self) -> bool {
        self.has_table() && self.tree.solver.body.contains(&Statement::NothingReached)
    }

    /// Whether the routine that is being printed makes use of the parameter.
    pub(super) fn uses(&self, routine: &Routine, parameter: &Local) -> bool {
        let key = self.own_search().into_iter().flat_map(|search| &search.key);
        let key: Vec<Statement> = key.cloned().map(Statement::Run).collect();
        reads(&routine.body, &parameter.name)
            || reads(&key, &parameter.name)
            || self.in_cached_solver()
            || (self.in_solver() && self.has_stamps())
    }

    pub(super) fn solver_needs_smaller_heaps(&self) -> bool {
        let mut found = false;
        visit_values(&self.tree.solver.body, &mut |value| {
            found |= matches!(value, Value::Solved { .. })
        });
        found
    }

    /// Whether the first player wins the position that is in the variable `n`, or for a sum `heaps`.
    pub(super) fn verdict(&self) -> Value {
        let position = match &self.tree.form {
            Form::Whole(dialogue) if dialogue.sums => local("heaps", Type::List),
            _ => local("n", Type::Int),
        };
        self.verdict_on(vec![position])
    }

    pub(super) fn verdict_on(&self, position: Vec<Value>) -> Value {
        match &self.tree.verdict {
            Some(verdict) => Value::Part {
                name: verdict.name.clone(),
                args: position,
                returns: Type::Bool,
            },
            None => Value::Solved {
                position,
                returns: Type::Bool,
            },
        }
    }

    /// The law that is LeetCode's whole answer, if it stays within the 32 bits of LeetCode's n.
    pub(super) fn inlined_law(&self) -> Option<&'tree Value> {
        let tree = self.tree;
        let (Form::LeetCode, Storage::None, None, [Statement::Return(law)]) = (
            &tree.form,
            &tree.storage,
            &tree.verdict,
            tree.solver.body.as_slice(),
        ) else {
            return None;
        };
        let mut fits = true;
        law.visit(&mut |value| {
            fits &= fits_32_bits(value)
                || matches!(
                    value,
                    Value::Local(_)
                        | Value::Not(_)
                        | Value::All(_)
                        | Value::Any(_)
                        | Value::Compare { .. }
                        | Value::Arithmetic {
                            op: Operator::Rem | Operator::And,
                            ..
                        }
                );
        });
        fits.then_some(law)
    }
}

pub(super) fn local(name: &str, kind: Type) -> Value {
    Value::Local(Local {
        name: name.to_owned(),
        kind,
    })
}

/// Whether it is a literal that an `int` holds, with or without its sign.
pub(super) fn fits_32_bits(value: &Value) -> bool {
    matches!(value, Value::Int(number) if number.bits() < 32)
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut camel = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        match letters.next() {
            Some(first) if first.is_alphabetic() => {
                camel.extend(first.to_uppercase().chain(letters))
            }
            // Without its underscore, x_1 would become the same name as x1.
            _ => camel.push_str(&format!("_{word}")),
        }
    }
    camel
}
