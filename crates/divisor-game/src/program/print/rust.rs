//! The printer for Rust 2021.

use super::code::{Binding, Code, braced, filled, indented, joined};
use super::context::{Context, fits_32_bits};
use super::reading::Readings;
use super::search::Searches;
use super::statements::{Range, Statements};
use super::values::Values;
use crate::arith::Int;
use crate::program::tree::{Dialogue, Form, Local, Routine, Statement, Storage, Type, Value};

const MEX_OF_SET: &str = "
fn mex(reached: &HashSet<i64>) -> i64 {
    let mut value = 0;
    while reached.contains(&value) {
        value += 1;
    }
    value
}";

const MEX_OF_STAMPS: &str = "
// reached[value] == n says that a move from n reaches that Grundy value.
fn reach(reached: &mut Vec<i64>, n: i64, value: i64) {
    let value = value as usize;
    if value >= reached.len() {
        reached.resize(value + 1, -1);
    }
    reached[value] = n;
}

fn mex(reached: &[i64], n: i64) -> i64 {
    reached.iter().take_while(|&&heap| heap == n).count() as i64
}";

const NUMBERS: &str = "
fn numbers(text: &str) -> impl Iterator<Item = i64> + '_ {
    text.split_whitespace().map(|word| word.parse().unwrap())
}";

pub(super) struct Rust<'tree>(pub(super) Context<'tree>);

impl Rust<'_> {
    pub(super) fn source(&self) -> String {
        let routines = self.routines();
        let ending = match &self.0.tree.form {
            Form::Function => self.entry(),
            Form::LeetCode => self.leetcode(),
            Form::Whole(dialogue) => self.dialogue(dialogue),
            Form::Reading(reading) => self.reading(reading, &self.warming()),
        };
        let globals = joined(&[self.constants(), self.storage()], "\n\n");
        let helpers = self.0.helpers();
        let imports = self.0.imports(|path| format!("use {path};")).join("\n");
        let mut sections = vec![joined(&[self.0.comment(), imports], "\n"), helpers];
        sections.extend(self.0.support_functions());
        sections.push(globals);
        sections.extend(routines);
        sections.push(ending);
        joined(&sections, "\n\n") + "\n"
    }

    fn entry_type(&self) -> &'static str {
        if self.0.tree.solver.returns == Type::Bool {
            "bool"
        } else {
            "u32"
        }
    }

    fn storage(&self) -> String {
        let returns = self.0.tree.solver.returns;
        match self.0.tree.storage {
            Storage::None => String::new(),
            Storage::Search(ref search) => self.search_storage(search),
            Storage::Table { last } => {
                self.0.import("std::sync::LazyLock");
                let stamps = if self.0.has_stamps() {
                    "let mut reached = Vec::new();"
                } else {
                    ""
                };
                let more = if self.0.has_stamps() {
                    ", &mut reached"
                } else {
                    ""
                };
                let cast = if returns == Type::Bool { "" } else { " as u32" };
                let push = format!(
                    "table.push({}(n, &table{more}){cast});",
                    self.0.solver_name()
                );
                let filling = braced(&format!("for n in 0..={last}"), &push);
                let body = joined(
                    &["let mut table = Vec::new();", stamps, &filling, "table"],
                    "\n",
                );
                braced(
                    &format!(
                        "static TABLE: LazyLock<Vec<{}>> = LazyLock::new(||",
                        self.entry_type()
                    ),
                    &body,
                ) + ");"
            }
            Storage::Cache { .. } => {
                self.0.import("std::cell::RefCell");
                self.0.import("std::collections::HashMap");
                let cache = format!(
                    "static CACHE: RefCell<HashMap<i64, {}>> = RefCell::default();",
                    type_name(returns)
                );
                braced("thread_local!", &cache)
            }
        }
    }

    /// The table fills itself when it is first read, but a cache must be warmed.
    fn warming(&self) -> String {
        if self.0.has_table() {
            String::new()
        } else {
            self.preparation()
        }
    }

    fn warming_once(&self) -> String {
        let warming = self.warming();
        if warming.is_empty() {
            warming
        } else {
            braced("if CACHE.with_borrow(HashMap::is_empty)", &warming)
        }
    }

    /// Whether callers need a function that fills the table or warms the cache for them.
    fn needs_entry(&self) -> bool {
        match self.0.tree.storage {
            Storage::None | Storage::Search(_) => false,
            Storage::Table { .. } => self.0.tree.verdict.is_none(),
            Storage::Cache { warmed_to } => warmed_to.is_some(),
        }
    }

    fn outermost(&self) -> &Routine {
        self.0.tree.verdict.as_ref().unwrap_or(&self.0.tree.solver)
    }

    fn entry(&self) -> String {
        if !self.needs_entry() {
            return String::new();
        }
        let numbers = &self.outermost().parameters;
        let position = numbers.iter().cloned().map(Value::Local).collect();
        let verdict = self.value(&self.0.verdict_on(position));
        let declared = |number: &Local| {
            format!(
                "{}: {}",
                self.0.name(&number.name),
                parameter_type(number.kind)
            )
        };
        let parameters: Vec<String> = numbers.iter().map(declared).collect();
        let head = format!("pub fn answer({}) -> bool", parameters.join(", "));
        braced(&head, &joined(&[self.warming_once(), verdict.text], "\n"))
    }

    fn leetcode(&self) -> String {
        let body = match self.0.inlined_law() {
            Some(law) => self.value(law).text,
            None => joined(
                &[
                    &self.warming_once(),
                    "let n = i64::from(n);",
                    &self.value(&self.0.verdict()).text,
                ],
                "\n",
            ),
        };
        braced(
            "impl Solution",
            &braced("pub fn divisor_game(n: i32) -> bool", &body),
        )
    }

    fn dialogue(&self, dialogue: &Dialogue) -> String {
        self.0.import("std::io");
        self.0.support(NUMBERS);
        let win = self.0.quoted(&format!("{}\n", dialogue.win));
        let loss = self.0.quoted(&format!("{}\n", dialogue.loss));
        let verdict = match &self.0.tree.verdict {
            Some(verdict) if dialogue.sums => format!("{}(&heaps)", self.0.name(&verdict.name)),
            _ => self.value(&self.0.verdict()).text,
        };
        let print =
            format!("let wins = {verdict};\noutput += if wins {{ {win} }} else {{ {loss} }};");
        let reading = match (dialogue.sums, dialogue.cases) {
            (false, false) => "for n in numbers(&input) {",
            (false, true) => {
                "let mut rest = numbers(&input);
for _ in 0..rest.next().unwrap() {
    let n = rest.next().unwrap();"
            }
            (true, false) => {
                "for line in input.lines().filter(|line| !line.trim().is_empty()) {
    let heaps: Vec<i64> = numbers(line).collect();"
            }
            (true, true) => {
                "let mut rest = numbers(&input);
for _ in 0..rest.next().unwrap() {
    let count = rest.next().unwrap() as usize;
    let heaps: Vec<i64> = rest.by_ref().take(count).collect();"
            }
        };
        let answers = format!(
            "let input = io::read_to_string(io::stdin()).unwrap();
let mut output = String::new();
{reading}
{}
}}
print!(\"{{output}}\");",
            indented(&print)
        );
        braced("fn main()", &joined(&[self.warming(), answers], "\n"))
    }

    fn parameter(&self, routine: &Routine, parameter: &Local) -> String {
        let mark = if self.0.uses(routine, parameter) {
            ""
        } else {
            "_"
        };
        format!(
            "{mark}{}: {}",
            self.0.name(&parameter.name),
            parameter_type(parameter.kind)
        )
    }

    /// Whether it is a list parameter, which is a slice.
    fn is_borrowed(&self, list: &Value) -> bool {
        matches!(list, Value::Local(local) if !self.0.is_mutable(&local.name))
    }

    fn returned(&self, value: &Value) -> String {
        match value {
            Value::List(items) => format!("vec![{}]", self.commas(items)),
            Value::Constant(_) => format!("{}.to_vec()", self.value(value)),
            _ if value.kind() == Type::List && self.is_borrowed(value) => {
                format!("{}.to_vec()", self.value(value))
            }
            _ => self.continued(value),
        }
    }
}

fn type_name(kind: Type) -> &'static str {
    match kind {
        Type::Int => "i64",
        Type::Bool => "bool",
        Type::List => "Vec<i64>",
    }
}

fn parameter_type(kind: Type) -> &'static str {
    if kind == Type::List {
        "&[i64]"
    } else {
        type_name(kind)
    }
}

impl Values for Rust<'_> {
    fn context(&self) -> &Context<'_> {
        &self.0
    }

    fn list(&self, items: &[Value]) -> Code {
        Code::atom(match items.split_first() {
            None => "[0_i64; 0]".to_owned(),
            Some((first, rest)) => format!(
                "[{}]",
                joined(&[self.wide(first).text, self.commas(rest)], ", ")
            ),
        })
    }

    fn length(&self, list: &Value) -> Code {
        // A cast is always bracketed, since a `<` after it would open a list of types.
        Code::new(Binding::Loose, format!("{}.len() as i64", self.value(list)))
    }

    fn contains(&self, list: &Value, item: &Value) -> Code {
        Code::atom(format!(
            "{}.contains(&{})",
            self.value(list),
            self.value(item).at(Binding::Prefix)
        ))
    }

    fn table_entry(&self, heap: &Value, kind: Type) -> Code {
        let table = if self.0.in_solver() { "table" } else { "TABLE" };
        let entry = format!("{table}[{}]", self.index(heap));
        Code::atom(if kind == Type::Bool {
            entry
        } else {
            format!("i64::from({entry})")
        })
    }

    fn mex(&self) -> Code {
        Code::atom(
            if self.0.has_stamps() {
                "mex(reached, n)"
            } else {
                "mex(&reached)"
            }
            .to_owned(),
        )
    }

    fn wide_literal(&self, number: &Int) -> String {
        format!("{number}_i64")
    }

    fn choose(&self, condition: &Value, then: Code, otherwise: Code, _kind: Type) -> Code {
        Code::new(
            Binding::Loose,
            format!(
                "if {} {{ {then} }} else {{ {otherwise} }}",
                self.value(condition)
            ),
        )
    }

    fn as_int(&self, truth: &Value) -> Code {
        Code::atom(format!("i64::from({})", self.value(truth)))
    }

    fn index(&self, index: &Value) -> String {
        if fits_32_bits(index) {
            self.value(index).text
        } else {
            format!("{} as usize", self.wide(index).at(Binding::Atom))
        }
    }

    fn argument(&self, value: &Value) -> String {
        let code = self.value(value);
        if value.kind() == Type::List && !self.is_borrowed(value) {
            format!("&{code}")
        } else {
            code.text
        }
    }
}

impl Statements for Rust<'_> {
    fn signature(&self, routine: &Routine) -> String {
        let mut parameters: Vec<String> = routine
            .parameters
            .iter()
            .map(|local| self.parameter(routine, local))
            .collect();
        if self.0.in_solver() && self.0.has_table() {
            let mark = if self.0.solver_needs_smaller_heaps() {
                ""
            } else {
                "_"
            };
            parameters.push(format!("{mark}table: &[{}]", self.entry_type()));
            if self.0.has_stamps() {
                parameters.push("reached: &mut Vec<i64>".to_owned());
            }
        }
        let is_entry = matches!(self.0.tree.form, Form::Function)
            && !self.needs_entry()
            && routine.name == self.outermost().name;
        let visibility = if is_entry { "pub " } else { "" };
        format!(
            "{visibility}fn {}({}) -> {}",
            self.0.name(&routine.name),
            parameters.join(", "),
            type_name(routine.returns)
        )
    }

    fn declare(&self, name: &str, value: &Value, mutable: bool) -> String {
        let declarer = if mutable { "let mut" } else { "let" };
        match value.kind() {
            Type::List => format!("{declarer} {name}: Vec<i64> = Vec::new();"),
            _ if self.is_narrow(value) => {
                format!("{declarer} {name}: i64 = {};", self.value(value))
            }
            Type::Int | Type::Bool => format!("{declarer} {name} = {};", self.value(value)),
        }
    }

    fn declare_constant(&self, name: &str, items: &[Value]) -> String {
        filled(
            &format!("static {name}: [i64; {}] = [", items.len()),
            &self.commas(items),
            "];",
        )
    }

    fn declare_sieve(&self, primes: &str) -> String {
        self.0.import("std::sync::LazyLock");
        format!(
            "static {}: LazyLock<Vec<i64>> = LazyLock::new(|| {primes});",
            self.0.sieve_name()
        )
    }

    fn push(&self, list: &str, item: &Value) -> String {
        format!("{list}.push({});", self.value(item))
    }

    fn for_range(&self, range: &Range<'_>) -> String {
        let name = range.name.map_or("_".to_owned(), |name| self.0.name(name));
        let bound = range.last().unwrap_or(range.stop);
        let start = if self.is_narrow(bound) {
            self.wide(range.start)
        } else {
            self.value(range.start)
        };
        let start = start.at(Binding::Sum);
        let bound = self.value(bound).at(Binding::Sum);
        let stride = range.step.unsigned_abs();
        let stepping = if stride == 1 {
            String::new()
        } else {
            format!(".step_by({stride})")
        };
        let dots = if range.last().is_some() { "..=" } else { ".." };
        match range.step {
            1 => format!("for {name} in {start}{dots}{bound}"),
            2.. => format!("for {name} in ({start}{dots}{bound}){stepping}"),
            _ if range.last().is_some() => {
                format!("for {name} in ({bound}..={start}).rev(){stepping}")
            }
            _ => {
                let lowest = match range.stop {
                    Value::Int(Int::Small(stop)) => (i128::from(*stop) + 1).to_string(),
                    _ => format!("{bound} + 1"),
                };
                format!("for {name} in ({lowest}..={start}).rev(){stepping}")
            }
        }
    }

    fn for_each(&self, name: Option<&str>, list: &Value) -> String {
        match (name, list) {
            (Some(name), Value::Local(_) | Value::Constant(_)) => {
                format!("for &{name} in {}", self.argument(list))
            }
            (None, Value::Local(_) | Value::Constant(_)) => {
                format!("for _ in {}", self.argument(list))
            }
            _ => format!("for {} in {}", name.unwrap_or("_"), self.value(list)),
        }
    }

    fn for_primes(&self, name: &str) -> String {
        format!("for &{name} in {}.iter()", self.0.sieve_name())
    }

    fn nothing_reached(&self) -> String {
        if self.0.has_stamps() {
            self.0.support(MEX_OF_STAMPS);
            return String::new();
        }
        self.0.import("std::collections::HashSet");
        self.0.support(MEX_OF_SET);
        "let mut reached = HashSet::new();".to_owned()
    }

    fn reach(&self, value: &Value) -> String {
        let value = self.value(value);
        if self.0.has_stamps() {
            format!("reach(reached, n, {value});")
        } else {
            format!("reached.insert({value});")
        }
    }

    fn recall(&self) -> String {
        braced(
            "if let Some(known) = CACHE.with_borrow(|cache| cache.get(&n).copied())",
            "return known;",
        )
    }

    fn remember(&self, value: &str) -> String {
        format!("CACHE.with_borrow_mut(|cache| cache.insert(n, {value}));")
    }

    fn block(&self, head: &str, body: &str) -> String {
        let gap = if head.contains('\n') { "\n" } else { " " };
        format!("{head}{gap}{{\n{}\n}}", indented(body))
    }

    fn if_head(&self, condition: &Value) -> String {
        format!("if {}", self.continued(condition))
    }

    fn give(&self, value: &Value) -> String {
        format!("return {};", self.returned(value))
    }

    /// The last `return`, which is the only one that is not indented, becomes the value of the block.
    fn routine_body(&self, body: &[Statement]) -> String {
        let text = format!("\n{}", self.statements(body));
        match text.rsplit_once("\nreturn ") {
            Some((before, last)) => format!("{before}\n{}", last.trim_end_matches(';')),
            None => text,
        }
    }
}
