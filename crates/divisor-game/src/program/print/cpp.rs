//! The printer for C++17.

use super::code::{Binding, Code, braced, filled, indented, joined};
use super::context::{Context, fits_32_bits};
use super::reading::Readings;
use super::search::Searches;
use super::statements::{Range, Statements};
use super::values::Values;
use crate::arith::Int;
use crate::program::tree::{Builtin, Dialogue, Form, Local, Routine, Storage, Type, Value};

const CONTAINS: &str = "
bool contains(const std::vector<long long>& list, long long item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}";

const MEX_OF_SET: &str = "
long long mex(const std::set<long long>& reached) {
    long long value = 0;
    while (reached.count(value)) {
        value++;
    }
    return value;
}";

const MEX_OF_STAMPS: &str = "
// reached[value] == n says that a move from n reaches that Grundy value.
std::vector<int> reached;

void reach(int n, std::size_t value) {
    if (value >= reached.size()) {
        reached.resize(value + 1, -1);
    }
    reached[value] = n;
}

long long mex(int n) {
    std::size_t value = 0;
    while (value < reached.size() && reached[value] == n) {
        value++;
    }
    return value;
}";

pub(super) struct Cpp<'tree>(pub(super) Context<'tree>);

impl Cpp<'_> {
    pub(super) fn source(&self) -> String {
        let routines = self.routines();
        let ending = match &self.0.tree.form {
            Form::Function => self.preparation_at_start(),
            Form::LeetCode => joined(&[self.preparation_at_start(), self.leetcode()], "\n\n"),
            Form::Whole(dialogue) => self.dialogue(dialogue),
            Form::Reading(reading) => self.reading(reading, &self.preparation()),
        };
        let globals = joined(&[self.constants(), self.storage()], "\n");
        let helpers = self.0.helpers();
        let includes = self
            .0
            .imports(|header| format!("#include <{header}>"))
            .join("\n");
        let mut sections = vec![joined(&[self.0.comment(), includes], "\n"), helpers];
        sections.extend(self.0.support_functions());
        sections.push(globals);
        sections.extend(routines);
        sections.push(ending);
        joined(&sections, "\n\n") + "\n"
    }

    fn storage(&self) -> String {
        let returns = self.0.tree.solver.returns;
        match self.0.tree.storage {
            Storage::None => String::new(),
            Storage::Search(ref search) => self.search_storage(search),
            Storage::Table { last } if returns == Type::Bool => {
                format!("bool table[{}];", last + 1)
            }
            Storage::Table { last } => format!("int table[{}];", last + 1),
            Storage::Cache { .. } => {
                self.0.import("unordered_map");
                format!(
                    "std::unordered_map<long long, {}> cache;",
                    self.type_name(returns)
                )
            }
        }
    }

    /// Without a `main`, the initialiser of a global does the preparing.
    fn preparation_at_start(&self) -> String {
        let preparation = self.preparation();
        if preparation.is_empty() {
            return preparation;
        }
        braced(
            "const bool filled = []",
            &format!("{preparation}\nreturn true;"),
        ) + "();"
    }

    fn leetcode(&self) -> String {
        let verdict = self.0.verdict();
        let method = braced(
            "bool divisorGame(int n)",
            &self.give(self.0.inlined_law().unwrap_or(&verdict)),
        );
        format!("class Solution {{\npublic:\n{}\n}};", indented(&method))
    }

    fn dialogue(&self, dialogue: &Dialogue) -> String {
        self.0.import("iostream");
        let win = self.0.quoted(&dialogue.win);
        let loss = self.0.quoted(&dialogue.loss);
        let print = format!(
            "std::cout << ({} ? {win} : {loss}) << '\\n';",
            self.value(&self.0.verdict())
        );
        let answers = if dialogue.cases {
            let reading = if dialogue.sums {
                "int count = 0;
std::cin >> count;
std::vector<long long> heaps(count);
for (long long& heap : heaps) {
    std::cin >> heap;
}"
            } else {
                "long long n = 0;\nstd::cin >> n;"
            };
            braced(
                "int cases = 0;\nstd::cin >> cases;\nwhile (cases--)",
                &format!("{reading}\n{print}"),
            )
        } else if dialogue.sums {
            self.0.import("sstream");
            self.0.import("string");
            let reading = "std::istringstream words(line);
std::vector<long long> heaps;
for (long long heap; words >> heap;) {
    heaps.push_back(heap);
}";
            let body = format!("{reading}\n{}", braced("if (!heaps.empty())", &print));
            braced(
                "for (std::string line; std::getline(std::cin, line);)",
                &body,
            )
        } else {
            braced("for (long long n; std::cin >> n;)", &print)
        };
        let buffering = "std::ios::sync_with_stdio(false);\nstd::cin.tie(nullptr);";
        braced(
            "int main()",
            &joined(&[buffering, &self.preparation(), &answers], "\n"),
        )
    }

    fn type_name(&self, kind: Type) -> &'static str {
        match kind {
            Type::Int => "long long",
            Type::Bool => "bool",
            Type::List => {
                self.0.import("vector");
                "std::vector<long long>"
            }
        }
    }

    fn parameter(&self, routine: &Routine, parameter: &Local) -> String {
        let attribute = if self.0.uses(routine, parameter) {
            ""
        } else {
            "[[maybe_unused]] "
        };
        let name = self.0.name(&parameter.name);
        match parameter.kind {
            Type::List => format!("{attribute}const {}& {name}", self.type_name(Type::List)),
            kind => format!("{attribute}{} {name}", self.type_name(kind)),
        }
    }

    /// The values with one type, as a template needs them.
    fn wide_commas(&self, values: &[Value]) -> String {
        let values: Vec<String> = values.iter().map(|value| self.wide(value).text).collect();
        values.join(", ")
    }
}

impl Values for Cpp<'_> {
    fn context(&self) -> &Context<'_> {
        &self.0
    }

    fn list(&self, items: &[Value]) -> Code {
        Code::atom(format!(
            "{}{{{}}}",
            self.type_name(Type::List),
            self.commas(items)
        ))
    }

    fn length(&self, list: &Value) -> Code {
        Code::atom(format!(
            "static_cast<long long>({}.size())",
            self.value(list)
        ))
    }

    fn contains(&self, list: &Value, item: &Value) -> Code {
        self.0.import("algorithm");
        self.0.import("vector");
        self.0.support(CONTAINS);
        Code::atom(format!(
            "contains({}, {})",
            self.argument(list),
            self.value(item)
        ))
    }

    fn table_entry(&self, heap: &Value, _kind: Type) -> Code {
        Code::atom(format!("table[{}]", self.value(heap)))
    }

    fn mex(&self) -> Code {
        Code::atom(
            if self.0.has_stamps() {
                "mex(n)"
            } else {
                "mex(reached)"
            }
            .to_owned(),
        )
    }

    fn wide_literal(&self, number: &Int) -> String {
        match number.small() {
            // The digits of the least number are too large without their sign.
            Some(i64::MIN) => format!("({}LL - 1)", i64::MIN + 1),
            _ => format!("{number}LL"),
        }
    }

    fn item(&self, list: &Value, index: &Value) -> Code {
        let list = match list {
            // An array is made without allocating.
            Value::List(items) => {
                self.0.import("array");
                format!(
                    "std::array<long long, {}>{{{}}}",
                    items.len(),
                    self.commas(items)
                )
            }
            _ => self.value(list).at(Binding::Atom),
        };
        Code::atom(format!("{list}[{}]", self.value(index)))
    }

    fn argument(&self, value: &Value) -> String {
        match value {
            Value::List(items) => format!("{{{}}}", self.commas(items)),
            _ => self.value(value).text,
        }
    }

    fn builtin(&self, function: Builtin, args: &[Value]) -> Code {
        let name = self.0.builtin(function);
        if matches!(function, Builtin::Min | Builtin::Max | Builtin::Lcm) {
            return Code::atom(format!("{name}({})", self.wide_commas(args)));
        }
        self.call(name, args)
    }
}

impl Statements for Cpp<'_> {
    fn signature(&self, routine: &Routine) -> String {
        let parameters: Vec<String> = routine
            .parameters
            .iter()
            .map(|local| self.parameter(routine, local))
            .collect();
        format!(
            "{} {}({})",
            self.type_name(routine.returns),
            self.0.name(&routine.name),
            parameters.join(", ")
        )
    }

    fn declare(&self, name: &str, value: &Value, _mutable: bool) -> String {
        match value.kind() {
            Type::List => format!("{} {name};", self.type_name(Type::List)),
            kind => format!("{} {name} = {};", self.type_name(kind), self.value(value)),
        }
    }

    fn declare_constant(&self, name: &str, items: &[Value]) -> String {
        filled(
            &format!("const {} {name} = {{", self.type_name(Type::List)),
            &self.commas(items),
            "};",
        )
    }

    fn declare_sieve(&self, primes: &str) -> String {
        format!(
            "const {} {} = {primes};",
            self.type_name(Type::List),
            self.0.sieve_name()
        )
    }

    fn push(&self, list: &str, item: &Value) -> String {
        format!("{list}.push_back({});", self.value(item))
    }

    fn for_range(&self, range: &Range<'_>) -> String {
        self.c_style_loop(range, "long long")
    }

    fn for_each(&self, name: Option<&str>, list: &Value) -> String {
        let list = match list {
            Value::List(items) if !items.is_empty() => {
                self.0.import("initializer_list");
                let items = if items.iter().all(fits_32_bits) {
                    self.commas(items)
                } else {
                    self.wide_commas(items)
                };
                format!("{{{items}}}")
            }
            _ => self.value(list).text,
        };
        match name {
            Some(name) => format!("for (long long {name} : {list})"),
            None => format!(
                "for ([[maybe_unused]] long long {} : {list})",
                self.0.fresh("turn")
            ),
        }
    }

    fn for_primes(&self, name: &str) -> String {
        format!("for (long long {name} : {})", self.0.sieve_name())
    }

    fn nothing_reached(&self) -> String {
        if self.0.has_stamps() {
            self.0.import("vector");
            self.0.support(MEX_OF_STAMPS);
            return String::new();
        }
        self.0.import("set");
        self.0.support(MEX_OF_SET);
        "std::set<long long> reached;".to_owned()
    }

    fn reach(&self, value: &Value) -> String {
        let value = self.value(value);
        if self.0.has_stamps() {
            format!("reach(n, {value});")
        } else {
            format!("reached.insert({value});")
        }
    }

    fn recall(&self) -> String {
        braced(
            "if (auto known = cache.find(n); known != cache.end())",
            "return known->second;",
        )
    }

    fn remember(&self, value: &str) -> String {
        format!("cache[n] = {value};")
    }
}
