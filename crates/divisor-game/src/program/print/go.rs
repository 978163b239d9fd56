//! The printer for Go 1.19.

use super::code::{Binding, Code, braced, filled, indented, joined, reindented};
use super::context::Context;
use super::reading::Readings;
use super::search::Searches;
use super::statements::{Range, Statements};
use super::values::{Values, compared, comparison_sign};
use crate::arith::Int;
use crate::program::tree::{Comparison, Dialogue, Form, Operator, Routine, Storage, Type, Value};

const CONTAINS: &str = "
func contains(list []int64, item int64) bool {
    for _, member := range list {
        if member == item {
            return true
        }
    }
    return false
}";

const TO_INT: &str = "
func toInt(truth bool) int64 {
    if truth {
        return 1
    }
    return 0
}";

const MEX_OF_SET: &str = "
func mex(reached map[int64]bool) int64 {
    value := int64(0)
    for reached[value] {
        value++
    }
    return value
}";

const MEX_OF_STAMPS: &str = "
// reached[value] == n says that a move from n reaches that Grundy value.
var reached []int64

func reach(n, value int64) {
    for int64(len(reached)) <= value {
        reached = append(reached, -1)
    }
    reached[value] = n
}

func mex(n int64) int64 {
    value := 0
    for value < len(reached) && reached[value] == n {
        value++
    }
    return int64(value)
}";

const NUMBERS: &str = "
func numbers(text string) []int64 {
    var list []int64
    for _, word := range strings.Fields(text) {
        number, _ := strconv.ParseInt(word, 10, 64)
        list = append(list, number)
    }
    return list
}";

pub(super) struct Go<'tree>(pub(super) Context<'tree>);

impl Go<'_> {
    pub(super) fn source(&self) -> String {
        let routines = self.routines();
        let form = &self.0.tree.form;
        let ending = match form {
            Form::Function => String::new(),
            Form::LeetCode => self.leetcode(),
            Form::Whole(dialogue) => self.dialogue(dialogue),
            Form::Reading(reading) => self.reading(reading, ""),
        };
        let mut sections = self.0.support_functions();
        sections.push(joined(&[self.constants(), self.storage()], "\n"));
        sections.extend(routines);
        let preparation = self.preparation();
        if !preparation.is_empty() {
            sections.push(braced("func init()", &preparation));
        }
        sections.push(ending);
        let helpers = self.0.helpers();
        let imports = match self.0.imports(|path| format!("\"{path}\"")).as_slice() {
            [] => String::new(),
            [only] => format!("import {only}"),
            several => format!("import (\n\t{}\n)", several.join("\n\t")),
        };
        // LeetCode supplies the package clause.
        let package = if matches!(form, Form::LeetCode) {
            ""
        } else {
            "package main"
        };
        let head = joined(&[&self.0.comment(), package], "\n");
        joined(
            &[
                head,
                imports,
                helpers,
                reindented(&joined(&sections, "\n\n"), "\t"),
            ],
            "\n\n",
        ) + "\n"
    }

    fn storage(&self) -> String {
        let returns = self.0.tree.solver.returns;
        match self.0.tree.storage {
            Storage::None => String::new(),
            Storage::Search(ref search) => self.search_storage(search),
            Storage::Table { last } if returns == Type::Bool => {
                format!("var table [{}]bool", last + 1)
            }
            Storage::Table { last } => format!("var table [{}]int32", last + 1),
            Storage::Cache { .. } => format!("var cache = map[int64]{}{{}}", type_name(returns)),
        }
    }

    fn leetcode(&self) -> String {
        let body = match (self.0.inlined_law(), &self.0.tree.verdict) {
            (Some(law), _) => self.give(law),
            (None, Some(verdict)) => format!("return {}(int64(n))", self.0.name(&verdict.name)),
            (None, None) if self.0.has_table() => "return table[n]".to_owned(),
            (None, None) => format!("return {}(int64(n))", self.0.solver_name()),
        };
        braced("func divisorGame(n int) bool", &body)
    }

    fn dialogue(&self, dialogue: &Dialogue) -> String {
        for package in ["bufio", "io", "os", "strconv", "strings"] {
            self.0.import(package);
        }
        self.0.support(NUMBERS);
        let write = |label: &str| {
            format!(
                "output.WriteString({})",
                self.0.quoted(&format!("{label}\n"))
            )
        };
        let win = braced(&self.if_head(&self.0.verdict()), &write(&dialogue.win));
        let print = braced(&format!("{win} else"), &write(&dialogue.loss));
        let reading = match (dialogue.sums, dialogue.cases) {
            (false, false) => "for _, n := range numbers(string(input)) {",
            (false, true) => {
                "list := numbers(string(input))\nfor _, n := range list[1 : 1+list[0]] {"
            }
            (true, false) => {
                "for _, line := range strings.Split(string(input), \"\\n\") {
    heaps := numbers(line)
    if len(heaps) == 0 {
        continue
    }"
            }
            (true, true) => {
                "list := numbers(string(input))
rest := list[1:]
for cases := list[0]; cases > 0; cases-- {
    heaps := rest[1 : 1+rest[0]]
    rest = rest[1+len(heaps):]"
            }
        };
        let opening = "input, _ := io.ReadAll(os.Stdin)\noutput := bufio.NewWriter(os.Stdout)\ndefer output.Flush()";
        braced(
            "func main()",
            &format!("{opening}\n{reading}\n{}\n}}", indented(&print)),
        )
    }
}

fn type_name(kind: Type) -> &'static str {
    match kind {
        Type::Int => "int64",
        Type::Bool => "bool",
        Type::List => "[]int64",
    }
}

/// Closes up the operators, as gofmt does inside a larger expression. Two minus signs stay apart.
fn tight(code: Code) -> Code {
    let mut text = code.text;
    for sign in ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"] {
        text = text.replace(&format!(" {sign} "), sign);
    }
    Code::new(code.binding, text.replace("--", "- -"))
}

impl Values for Go<'_> {
    fn context(&self) -> &Context<'_> {
        &self.0
    }

    fn list(&self, items: &[Value]) -> Code {
        Code::atom(format!("[]int64{{{}}}", self.commas(items)))
    }

    fn length(&self, list: &Value) -> Code {
        Code::atom(format!("int64(len({}))", self.value(list)))
    }

    fn contains(&self, list: &Value, item: &Value) -> Code {
        self.0.support(CONTAINS);
        self.call("contains", &[list.clone(), item.clone()])
    }

    fn table_entry(&self, heap: &Value, kind: Type) -> Code {
        let entry = format!("table[{}]", self.index(heap));
        Code::atom(if kind == Type::Bool {
            entry
        } else {
            format!("int64({entry})")
        })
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
        format!("int64({number})")
    }

    /// Go has no conditional expression, and a function's arguments would both be evaluated.
    fn choose(&self, condition: &Value, then: Code, otherwise: Code, kind: Type) -> Code {
        let first = braced(&self.if_head(condition), &format!("return {then}"));
        let head = format!("func() {}", type_name(kind));
        Code::atom(braced(&head, &format!("{first}\nreturn {otherwise}")) + "()")
    }

    fn as_int(&self, truth: &Value) -> Code {
        self.0.support(TO_INT);
        Code::atom(format!("toInt({})", self.value(truth)))
    }

    fn index(&self, index: &Value) -> String {
        tight(self.value(index)).text
    }

    fn call(&self, name: &str, args: &[Value]) -> Code {
        let call = Code::atom(format!("{name}({})", self.commas(args)));
        if args.len() > 1 { tight(call) } else { call }
    }

    fn arithmetic(&self, op: Operator, left: &Value, right: &Value) -> Code {
        let is_product = |value: &Value| {
            matches!(
                value,
                Value::Arithmetic {
                    op: Operator::Mul | Operator::Div | Operator::Rem,
                    ..
                }
            )
        };
        let mut code = self.infix(op, left, right);
        if code.binding == Binding::Sum && (is_product(left) || is_product(right)) {
            for sign in ["*", "/", "%"] {
                code.text = code.text.replace(&format!(" {sign} "), sign);
            }
        }
        code
    }

    fn comparison(&self, op: Comparison, left: Code, right: Code) -> Code {
        // In Go, every bit operator binds more tightly than a comparison.
        let operand = |code: Code| tight(Code::new(code.binding.max(Binding::Sum), code.text));
        compared(operand(left), comparison_sign(op), operand(right))
    }
}

impl Statements for Go<'_> {
    const END: &'static str = "";

    fn signature(&self, routine: &Routine) -> String {
        let parameters = routine.parameters.iter();
        let parameters: Vec<String> = parameters
            .map(|local| format!("{} {}", self.0.name(&local.name), type_name(local.kind)))
            .collect();
        format!(
            "func {}({}) {}",
            self.0.name(&routine.name),
            parameters.join(", "),
            type_name(routine.returns)
        )
    }

    fn declare(&self, name: &str, value: &Value, _mutable: bool) -> String {
        match value.kind() {
            Type::List => format!("var {name} []int64"),
            Type::Int | Type::Bool => format!("{name} := {}", self.wide(value)),
        }
    }

    fn declare_constant(&self, name: &str, items: &[Value]) -> String {
        filled(&format!("var {name} = []int64{{"), &self.commas(items), "}")
    }

    fn declare_sieve(&self, primes: &str) -> String {
        format!("var {} = {primes}", self.0.sieve_name())
    }

    fn push(&self, list: &str, item: &Value) -> String {
        format!("{list} = append({list}, {})", tight(self.value(item)))
    }

    fn for_range(&self, range: &Range<'_>) -> String {
        let clauses = self.counting(range, |variables| {
            let names: Vec<&str> = variables.iter().map(|(name, _)| name.as_str()).collect();
            let values: Vec<String> = variables
                .iter()
                .map(|(_, value)| self.wide(value).text)
                .collect();
            format!("{} := {}", names.join(", "), values.join(", "))
        });
        format!("for {clauses}")
    }

    fn for_each(&self, name: Option<&str>, list: &Value) -> String {
        match name {
            Some(name) => format!("for _, {name} := range {}", self.value(list)),
            None => format!("for range {}", self.value(list)),
        }
    }

    fn for_primes(&self, name: &str) -> String {
        format!("for _, {name} := range {}", self.0.sieve_name())
    }

    fn nothing_reached(&self) -> String {
        if self.0.has_stamps() {
            self.0.support(MEX_OF_STAMPS);
            return String::new();
        }
        self.0.support(MEX_OF_SET);
        "reached := map[int64]bool{}".to_owned()
    }

    fn reach(&self, value: &Value) -> String {
        let value = tight(self.value(value));
        if self.0.has_stamps() {
            format!("reach(n, {value})")
        } else {
            format!("reached[{value}] = true")
        }
    }

    fn recall(&self) -> String {
        braced("if result, known := cache[n]; known", "return result")
    }

    fn remember(&self, value: &str) -> String {
        format!("cache[n] = {value}")
    }

    fn if_head(&self, condition: &Value) -> String {
        format!("if {}", self.continued(condition))
    }

    fn table_store(&self, solved: &str) -> String {
        if self.0.tree.solver.returns == Type::Bool {
            format!("table[n] = {solved}")
        } else {
            format!("table[n] = int32({solved})")
        }
    }
}
