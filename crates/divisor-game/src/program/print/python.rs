//! The printer for Python 3.8.

use std::collections::BTreeMap;

use super::code::{Binding, Code, filled, indented, joined};
use super::context::Context;
use super::reading::Readings;
use super::search::Searches;
use super::statements::{Range, Statements};
use super::values::{Values, compared};
use crate::arith::Int;
use crate::program::tree::{
    Builtin, Dialogue, Form, Operator, Routine, Statement, Storage, Type, Value,
};

const MEX: &str = "
def mex(reached: Set[int]) -> int:
    value = 0
    while value in reached:
        value += 1
    return value";

pub(super) struct Python<'tree>(pub(super) Context<'tree>);

impl Python<'_> {
    pub(super) fn source(&self) -> String {
        let routines = self.routines();
        let ending = match &self.0.tree.form {
            Form::Function => String::new(),
            Form::LeetCode => self.leetcode(),
            Form::Whole(dialogue) => self.dialogue(dialogue),
            Form::Reading(reading) => self.reading(reading, ""),
        };
        let globals = joined(&[self.constants(), self.storage()], "\n");
        let mut sections = vec![self.0.helpers()];
        sections.insert(0, joined(&[self.0.comment(), self.imports()], "\n"));
        sections.extend(self.0.support_functions());
        sections.push(globals);
        sections.extend(routines);
        sections.push(self.preparation());
        sections.push(ending);
        joined(&sections, "\n\n\n") + "\n"
    }

    /// A dotted name, such as `typing.List`, is imported from its module.
    fn imports(&self) -> String {
        let mut lines = Vec::new();
        let mut members: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for import in self.0.imports(str::to_owned) {
            match import.rsplit_once('.') {
                Some((module, member)) => members
                    .entry(module.to_owned())
                    .or_default()
                    .push(member.to_owned()),
                None => lines.push(format!("import {import}")),
            }
        }
        lines.extend(
            members
                .iter()
                .map(|(module, names)| format!("from {module} import {}", names.join(", "))),
        );
        lines.join("\n")
    }

    fn storage(&self) -> String {
        match self.0.tree.storage {
            Storage::Table { last } if self.0.tree.solver.returns == Type::Bool => {
                format!("table = [False] * {}", last + 1)
            }
            Storage::Table { last } => format!("table = [0] * {}", last + 1),
            Storage::Search(ref search)
                if search.large_stack.is_some() && matches!(self.0.tree.form, Form::Reading(_)) =>
            {
                self.search_storage(search)
            }
            Storage::Search(ref search) => {
                self.0.import("sys");
                format!(
                    "sys.setrecursionlimit(10**7)\n{}",
                    self.search_storage(search)
                )
            }
            Storage::None | Storage::Cache { .. } if self.0.solver_needs_smaller_heaps() => {
                self.0.import("sys");
                "sys.setrecursionlimit(10000)".to_owned()
            }
            Storage::None | Storage::Cache { .. } => String::new(),
        }
    }

    fn leetcode(&self) -> String {
        let verdict = self.0.verdict();
        let body = self.give(self.0.inlined_law().unwrap_or(&verdict));
        self.block(
            "class Solution",
            &self.block("def divisorGame(self, n: int) -> bool", &body),
        )
    }

    fn dialogue(&self, dialogue: &Dialogue) -> String {
        self.0.import("sys");
        let win = self.0.quoted(&dialogue.win);
        let loss = self.0.quoted(&dialogue.loss);
        let print = format!(
            "print({win} if {} else {loss})",
            self.value(&self.0.verdict())
        );
        let reading = match (dialogue.sums, dialogue.cases) {
            (false, false) => "for n in map(int, sys.stdin.read().split()):\n",
            (false, true) => {
                "numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    n = next(numbers)\n"
            }
            (true, false) => {
                "for line in sys.stdin:
    heaps = [int(word) for word in line.split()]
    if heaps:\n    "
            }
            (true, true) => {
                "numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    heaps = [next(numbers) for _ in range(next(numbers))]\n"
            }
        };
        let is_ascii = dialogue.win.is_ascii() && dialogue.loss.is_ascii();
        let encoding = if is_ascii {
            ""
        } else {
            "sys.stdout.reconfigure(encoding=\"utf-8\")  # type: ignore\n"
        };
        format!("{encoding}{reading}    {print}")
    }

    fn type_name(&self, kind: Type) -> &'static str {
        match kind {
            Type::Int => "int",
            Type::Bool => "bool",
            Type::List => {
                self.0.import("typing.List");
                "List[int]"
            }
        }
    }

    fn product(&self, left: &Value, sign: &str, right: &Value) -> Code {
        let left = self.value(left).at(Binding::Product);
        Code::new(
            Binding::Product,
            format!("{left} {sign} {}", self.value(right).at(Binding::Prefix)),
        )
    }
}

impl Values for Python<'_> {
    fn context(&self) -> &Context<'_> {
        &self.0
    }

    fn list(&self, items: &[Value]) -> Code {
        Code::atom(format!("[{}]", self.commas(items)))
    }

    fn length(&self, list: &Value) -> Code {
        Code::atom(format!("len({})", self.value(list)))
    }

    fn contains(&self, list: &Value, item: &Value) -> Code {
        compared(self.value(item), "in", self.value(list))
    }

    fn table_entry(&self, heap: &Value, _kind: Type) -> Code {
        Code::atom(format!("table[{}]", self.value(heap)))
    }

    fn mex(&self) -> Code {
        self.0.support(MEX);
        Code::atom("mex(reached)".to_owned())
    }

    fn truth(&self, truth: bool) -> String {
        if truth { "True" } else { "False" }.to_owned()
    }

    fn not(&self, operand: &Value) -> Code {
        match operand {
            Value::Contains { list, item } => {
                compared(self.value(item), "not in", self.value(list))
            }
            _ => Code::new(
                Binding::Not,
                format!("not {}", self.value(operand).at(Binding::Sum)),
            ),
        }
    }

    fn connective(&self, binding: Binding) -> &'static str {
        if binding == Binding::And {
            " and "
        } else {
            " or "
        }
    }

    fn choose(&self, condition: &Value, then: Code, otherwise: Code, _kind: Type) -> Code {
        let condition = self.value(condition).at(Binding::Or);
        Code::new(
            Binding::Loose,
            format!("{} if {condition} else {otherwise}", then.at(Binding::Or)),
        )
    }

    fn as_int(&self, truth: &Value) -> Code {
        Code::atom(format!("int({})", self.value(truth)))
    }

    fn builtin(&self, function: Builtin, args: &[Value]) -> Code {
        if function == Builtin::FloorDiv {
            self.product(&args[0], "//", &args[1])
        } else if function == Builtin::FloorMod {
            self.product(&args[0], "%", &args[1])
        } else if function == Builtin::Power {
            self.power(&args[0], &args[1])
        } else {
            self.call(self.0.builtin(function), args)
        }
    }

    fn arithmetic(&self, op: Operator, left: &Value, right: &Value) -> Code {
        if op == Operator::Div {
            self.product(left, "//", right)
        } else {
            self.infix(op, left, right)
        }
    }
}

impl Statements for Python<'_> {
    const END: &'static str = "";

    fn signature(&self, routine: &Routine) -> String {
        let parameters = routine.parameters.iter();
        let parameters: Vec<String> = parameters
            .map(|local| {
                format!(
                    "{}: {}",
                    self.0.name(&local.name),
                    self.type_name(local.kind)
                )
            })
            .collect();
        let name = self.0.name(&routine.name);
        let signature = format!(
            "def {name}({}) -> {}",
            parameters.join(", "),
            self.type_name(routine.returns)
        );
        if self.0.in_cached_solver() {
            self.0.import("functools.lru_cache");
            return format!("@lru_cache(maxsize=None)\n{signature}");
        }
        signature
    }

    fn declare(&self, name: &str, value: &Value, _mutable: bool) -> String {
        match value.kind() {
            Type::List => format!(
                "{name}: {} = {}",
                self.type_name(Type::List),
                self.value(value)
            ),
            Type::Int | Type::Bool => format!("{name} = {}", self.value(value)),
        }
    }

    fn declare_constant(&self, name: &str, items: &[Value]) -> String {
        filled(&format!("{name} = ["), &self.commas(items), "]")
    }

    fn declare_sieve(&self, primes: &str) -> String {
        format!("{} = {primes}", self.0.sieve_name())
    }

    fn push(&self, list: &str, item: &Value) -> String {
        format!("{list}.append({})", self.value(item))
    }

    fn for_range(&self, range: &Range<'_>) -> String {
        let name = range.name.map_or("_".to_owned(), |name| self.0.name(name));
        let start = self.value(range.start);
        let stop = self.value(range.stop);
        match range.step {
            1 if *range.start == Value::Int(Int::ZERO) => format!("for {name} in range({stop})"),
            1 => format!("for {name} in range({start}, {stop})"),
            step => format!("for {name} in range({start}, {stop}, {step})"),
        }
    }

    fn for_each(&self, name: Option<&str>, list: &Value) -> String {
        format!("for {} in {}", name.unwrap_or("_"), self.value(list))
    }

    fn for_primes(&self, name: &str) -> String {
        format!("for {name} in {}", self.0.sieve_name())
    }

    fn nothing_reached(&self) -> String {
        self.0.import("typing.Set");
        "reached: Set[int] = set()".to_owned()
    }

    fn reach(&self, value: &Value) -> String {
        format!("reached.add({})", self.value(value))
    }

    // The decorator in the signature does the work of these two.
    fn recall(&self) -> String {
        String::new()
    }

    fn remember(&self, _value: &str) -> String {
        String::new()
    }

    fn block(&self, head: &str, body: &str) -> String {
        format!(
            "{head}:\n{}",
            indented(if body.is_empty() { "pass" } else { body })
        )
    }

    fn if_head(&self, condition: &Value) -> String {
        format!("if {}", self.continued(condition))
    }

    fn with_else(&self, first: &str, otherwise: &[Statement]) -> String {
        match otherwise {
            [chained @ Statement::If { .. }] => format!("{first}\nel{}", self.statement(chained)),
            _ => format!(
                "{first}\n{}",
                self.block("else", &self.statements(otherwise))
            ),
        }
    }

    fn continued(&self, value: &Value) -> String {
        match self.conditions_by_line(value) {
            Some(lines) => format!("(\n{}\n)", indented(&lines)),
            None => self.value(value).text,
        }
    }
}
