//! Prints the memory of a [`Search`]: its declaration, and how the solver reads and writes it.

use super::code::{Binding, joined};
use super::context::local;
use super::statements::Statements;
use crate::arith::Int;
use crate::program::language::Language;
use crate::program::tree::{Operator, Search, Type, Value};

pub(super) trait Searches: Statements {
    fn keeps_outcomes(&self) -> bool {
        self.context().tree.solver.returns == Type::Bool
    }

    fn search_storage(&self, search: &Search) -> String {
        match search.cells {
            Some(cells) => self.declare_cells(cells),
            None => joined(
                &[self.declare_map(search.key.len()), self.forgetting(search)],
                "\n",
            ),
        }
    }

    fn declare_cells(&self, cells: u64) -> String {
        let context = self.context();
        let by_kind = |outcomes, values| {
            if self.keeps_outcomes() {
                outcomes
            } else {
                values
            }
        };
        let declaration = match context.language {
            Language::Python if self.keeps_outcomes() => format!("table = bytearray({cells})"),
            Language::Python => format!("table = [0] * {cells}"),
            Language::Cpp => format!("{} table[{cells}];", by_kind("char", "int")),
            Language::Java => {
                let cell = by_kind("byte", "int");
                format!("static final {cell}[] table = new {cell}[{cells}];")
            }
            Language::Go => format!("var table [{cells}]{}", by_kind("int8", "int32")),
            Language::JavaScript => {
                let array = by_kind("Uint8Array", "Int32Array");
                format!("const table = new {array}({cells});")
            }
            Language::Rust => {
                context.import("std::cell::RefCell");
                let cell = by_kind("u8", "u32");
                let table =
                    format!("static TABLE: RefCell<Vec<{cell}>> = RefCell::new(vec![0; {cells}]);");
                self.block("thread_local!", &table)
            }
        };
        let meaning = by_kind(
            "1 for a loss or 2 for a win",
            "1 more than its Grundy value",
        );
        let remark = format!("A cell holds 0 until its position is solved, then {meaning}.");
        format!("{}\n{declaration}", context.remark(&remark))
    }

    fn declare_map(&self, length: usize) -> String {
        let context = self.context();
        let by_length = |one: &str, several: String| if length == 1 { one.into() } else { several };
        let by_kind = |outcomes, values| {
            if self.keeps_outcomes() {
                outcomes
            } else {
                values
            }
        };
        match context.language {
            Language::Python => {
                context.import("typing.Dict");
                let key = by_length("int", "tuple".into());
                format!("cache: Dict[{key}, {}] = {{}}", by_kind("bool", "int"))
            }
            Language::Cpp if length == 1 => {
                context.import("unordered_map");
                let entry = by_kind("bool", "long long");
                format!("std::unordered_map<long long, {entry}> cache;")
            }
            Language::Cpp => {
                context.import("array");
                context.import("map");
                let entry = by_kind("bool", "long long");
                format!("std::map<std::array<long long, {length}>, {entry}> cache;")
            }
            Language::Java => {
                context.import("java.util.HashMap");
                context.import("java.util.Map");
                let key = by_length("Long", "String".into());
                let entry = by_kind("Boolean", "Long");
                format!("static Map<{key}, {entry}> cache = new HashMap<>();")
            }
            Language::Go => {
                let key = by_length("int64", format!("[{length}]int64"));
                format!("var cache = map[{key}]{}{{}}", by_kind("bool", "int64"))
            }
            Language::JavaScript => "const cache = new Map();".into(),
            Language::Rust => {
                context.import("std::cell::RefCell");
                context.import("std::collections::HashMap");
                let key = by_length("i64", format!("[i64; {length}]"));
                let entry = by_kind("bool", "i64");
                let cache =
                    format!("static CACHE: RefCell<HashMap<{key}, {entry}>> = RefCell::default();");
                self.block("thread_local!", &cache)
            }
        }
    }

    /// The function that [`Search::PARAMETERS`] names.
    fn forgetting(&self, search: &Search) -> String {
        if !search.forgets {
            return String::new();
        }
        let context = self.context();
        let (imports, text): (&[&str], _) = match context.language {
            Language::Python => (&["typing.List"], FORGETTING_IN_PYTHON),
            Language::Cpp => (&["vector"], FORGETTING_IN_CPP),
            Language::Java => (&["java.util.Arrays"], FORGETTING_IN_JAVA),
            Language::Go => (&["reflect"], FORGETTING_IN_GO),
            Language::JavaScript => (&[], FORGETTING_IN_JAVASCRIPT),
            Language::Rust => (&[], FORGETTING_IN_RUST),
        };
        imports.iter().for_each(|import| context.import(import));
        text.to_owned()
    }

    /// It names the key, and returns the position's value if that is known.
    fn recall_position(&self, search: &Search) -> String {
        let lookup = match search.cells {
            Some(_) => self.recall_cell(),
            None => self.recall_entry(),
        };
        format!("{}\n{lookup}", self.declare_key(&search.key))
    }

    fn declare_key(&self, key: &[Value]) -> String {
        if let [only] = key {
            return self.declare("key", only, false);
        }
        let (length, numbers) = (key.len(), self.commas(key));
        match self.context().language {
            Language::Python => format!("key = ({numbers})"),
            Language::Cpp => format!("std::array<long long, {length}> key{{{numbers}}};"),
            Language::Java => format!("String key = {};", numbers.replace(", ", " + \" \" + ")),
            Language::Go => format!("key := [{length}]int64{{{numbers}}}"),
            Language::JavaScript => format!("const key = [{numbers}].join();"),
            Language::Rust => format!("let key = [{numbers}];"),
        }
    }

    fn cell(&self) -> String {
        format!("table[{}]", self.index(&local("key", Type::Int)))
    }

    fn recall_cell(&self) -> String {
        let cell = self.cell();
        let value = |outcome: String, grundy: String| {
            let value = if self.keeps_outcomes() {
                outcome
            } else {
                grundy
            };
            format!("return {value}{}", Self::END)
        };
        let plain = value(format!("{cell} == 2"), format!("{cell} - 1"));
        match self.context().language {
            Language::Python => self.block(&format!("if {cell}"), &plain),
            Language::Cpp | Language::Java => self.block(&format!("if ({cell} != 0)"), &plain),
            Language::Go => self.block(
                &format!("if {cell} != 0"),
                &value(format!("{cell} == 2"), format!("int64({cell}) - 1")),
            ),
            Language::JavaScript => {
                let grundy = self.table_entry(&local("key", Type::Int), Type::Int);
                let one = self.literal(&Int::ONE);
                self.block(
                    &format!("if ({cell} !== 0)"),
                    &value(format!("{cell} === 2"), format!("{grundy} - {one}")),
                )
            }
            Language::Rust => {
                let known = value("known == 2".into(), "i64::from(known) - 1".into());
                let if_known = self.block("if known != 0", &known);
                format!("let known = TABLE.with_borrow(|table| {cell});\n{if_known}")
            }
        }
    }

    fn recall_entry(&self) -> String {
        let (head, body) = match self.context().language {
            Language::Python => ("if key in cache", "return cache[key]"),
            Language::Cpp => (
                "if (auto known = cache.find(key); known != cache.end())",
                "return known->second;",
            ),
            Language::Java => ("if (cache.containsKey(key))", "return cache.get(key);"),
            Language::Go => ("if result, known := cache[key]; known", "return result"),
            Language::JavaScript => ("if (cache.has(key))", "return cache.get(key);"),
            Language::Rust => (
                "if let Some(known) = CACHE.with_borrow(|cache| cache.get(&key).copied())",
                "return known;",
            ),
        };
        self.block(head, body)
    }

    /// The value is a literal or a local.
    fn remember_position(&self, search: &Search, value: &Value) -> String {
        let language = self.context().language;
        if search.cells.is_some() {
            let store = format!("{} = {}", self.cell(), self.cell_content(value));
            return match language {
                Language::Rust => format!("TABLE.with_borrow_mut(|table| {store});"),
                _ => format!("{store}{}", Self::END),
            };
        }
        let value = self.wide(value);
        match language {
            Language::Python | Language::Cpp | Language::Go => {
                format!("cache[key] = {value}{}", Self::END)
            }
            Language::Java => format!("cache.put(key, {value});"),
            Language::JavaScript => format!("cache.set(key, {value});"),
            Language::Rust => format!("CACHE.with_borrow_mut(|cache| cache.insert(key, {value}));"),
        }
    }

    fn cell_content(&self, value: &Value) -> String {
        let number = match value {
            Value::Bool(wins) => return (1 + u8::from(*wins)).to_string(),
            Value::Int(grundy) => return (grundy + 1).to_string(),
            _ if self.keeps_outcomes() => Value::AsInt(value.clone().into()),
            _ => value.clone(),
        };
        let content = self.value(&Value::Arithmetic {
            op: Operator::Add,
            left: number.into(),
            right: Value::Int(Int::ONE).into(),
        });
        let bracketed = content.at(Binding::Atom);
        match (self.context().language, self.keeps_outcomes()) {
            (Language::Python | Language::Cpp, _) => content.text,
            (Language::Java, true) => format!("(byte) {bracketed}"),
            (Language::Java, false) => format!("(int) {bracketed}"),
            (Language::Go, true) => format!("int8{bracketed}"),
            (Language::Go, false) => format!("int32{bracketed}"),
            (Language::JavaScript, _) => format!("Number{bracketed}"),
            (Language::Rust, true) => format!("{bracketed} as u8"),
            (Language::Rust, false) => format!("{bracketed} as u32"),
        }
    }
}

impl<Printer: Statements + ?Sized> Searches for Printer {}

const FORGETTING_IN_PYTHON: &str = "
cached_for: List[int] = []


def use_parameters(parameters: List[int]) -> None:
    if cached_for != parameters:
        cached_for[:] = parameters
        cache.clear()";

const FORGETTING_IN_CPP: &str = "
std::vector<long long> cached_for;

void use_parameters(const std::vector<long long>& parameters) {
    if (cached_for != parameters) {
        cached_for = parameters;
        cache = decltype(cache)();
    }
}";

const FORGETTING_IN_JAVA: &str = "
static long[] cachedFor = {};

static void useParameters(long[] parameters) {
    if (!Arrays.equals(cachedFor, parameters)) {
        cachedFor = parameters;
        cache = new HashMap<>();
    }
}";

const FORGETTING_IN_GO: &str = "
var cachedFor []int64

func useParameters(parameters []int64) {
    if !reflect.DeepEqual(cachedFor, parameters) {
        cachedFor = parameters
        for key := range cache {
            delete(cache, key)
        }
    }
}";

const FORGETTING_IN_JAVASCRIPT: &str = "
let cachedFor = \"\";

function useParameters(parameters) {
    if (cachedFor !== parameters.join()) {
        cachedFor = parameters.join();
        cache.clear();
    }
}";

const FORGETTING_IN_RUST: &str = "
thread_local! {
    static CACHED_FOR: RefCell<Vec<i64>> = RefCell::default();
}

fn use_parameters(parameters: &[i64]) {
    if CACHED_FOR.replace(parameters.to_vec()) != parameters {
        CACHE.take();
    }
}";
