//! The printer for Java 11.

use super::code::{Binding, Code, braced, filled, joined};
use super::context::{Context, fits_32_bits};
use super::reading::Readings;
use super::search::Searches;
use super::statements::{Range, Statements};
use super::values::Values;
use crate::arith::Int;
use crate::program::tree::{Dialogue, Form, Routine, Storage, Type, Value};

const CONTAINS: &str = "
static boolean contains(long[] list, long item) {
    for (long member : list) {
        if (member == item) {
            return true;
        }
    }
    return false;
}";

const TO_ARRAY: &str = "
static long[] toArray(List<Long> list) {
    return list.stream().mapToLong(Long::longValue).toArray();
}";

pub(super) struct Java<'tree>(pub(super) Context<'tree>);

impl Java<'_> {
    pub(super) fn source(&self) -> String {
        let routines = self.routines();
        let form = &self.0.tree.form;
        let ending = match form {
            Form::Function => self.preparation_at_start(),
            Form::LeetCode => joined(&[self.preparation_at_start(), self.leetcode()], "\n\n"),
            Form::Whole(dialogue) => self.dialogue(dialogue),
            Form::Reading(reading) => self.reading(reading, &self.preparation()),
        };
        let globals = joined(&[self.constants(), self.storage()], "\n");
        let mut members = vec![self.0.helpers()];
        members.extend(self.0.support_functions());
        members.push(globals);
        members.extend(routines);
        members.push(ending);
        let class = if matches!(form, Form::LeetCode) {
            "class Solution"
        } else {
            "public class Main"
        };
        let imports = self
            .0
            .imports(|class| format!("import {class};"))
            .join("\n");
        let head = joined(&[self.0.comment(), imports], "\n");
        joined(&[head, braced(class, &joined(&members, "\n\n"))], "\n\n") + "\n"
    }

    fn storage(&self) -> String {
        let is_outcome = self.0.tree.solver.returns == Type::Bool;
        match self.0.tree.storage {
            Storage::None => String::new(),
            Storage::Search(ref search) => self.search_storage(search),
            Storage::Table { last } => {
                let entry = if is_outcome { "boolean" } else { "int" };
                format!("static final {entry}[] table = new {entry}[{}];", last + 1)
            }
            Storage::Cache { .. } => {
                self.0.import("java.util.HashMap");
                self.0.import("java.util.Map");
                let entry = if is_outcome { "Boolean" } else { "Long" };
                format!("static final Map<Long, {entry}> cache = new HashMap<>();")
            }
        }
    }

    fn preparation_at_start(&self) -> String {
        let preparation = self.preparation();
        if preparation.is_empty() {
            preparation
        } else {
            braced("static", &preparation)
        }
    }

    fn leetcode(&self) -> String {
        let body = match self.0.inlined_law() {
            Some(law) => self.give(law),
            // This n is an `int` already, and Java warns of a needless cast.
            None if self.0.has_table() && self.0.tree.verdict.is_none() => {
                "return table[n];".to_owned()
            }
            None => self.give(&self.0.verdict()),
        };
        braced("public boolean divisorGame(int n)", &body)
    }

    fn dialogue(&self, dialogue: &Dialogue) -> String {
        self.0.import("java.io.IOException");
        self.0.import("java.util.StringTokenizer");
        let win = self.0.quoted(&dialogue.win);
        let loss = self.0.quoted(&dialogue.loss);
        let print = format!(
            "output.append({} ? {win} : {loss}).append('\\n');",
            self.value(&self.0.verdict())
        );
        let words = "StringTokenizer words = new StringTokenizer(input);";
        let count = "Integer.parseInt(words.nextToken())";
        let heap = "Long.parseLong(words.nextToken())";
        let heaps = |count: &str| {
            let each = braced(
                "for (int i = 0; i < heaps.length; i++)",
                &format!("heaps[i] = {heap};"),
            );
            format!("long[] heaps = new long[{count}];\n{each}")
        };
        let answers = if dialogue.sums && !dialogue.cases {
            let answer = braced("if (heaps.length > 0)", &print);
            let body = format!(
                "StringTokenizer words = new StringTokenizer(line);\n{}\n{answer}",
                heaps("words.countTokens()")
            );
            braced("for (String line : input.split(\"\\n\"))", &body)
        } else {
            let head = if dialogue.cases {
                format!("for (int cases = {count}; cases > 0; cases--)")
            } else {
                "while (words.hasMoreTokens())".to_owned()
            };
            let reading = if dialogue.sums {
                heaps(count)
            } else {
                format!("long n = {heap};")
            };
            format!("{words}\n{}", braced(&head, &format!("{reading}\n{print}")))
        };
        let opening = "String input = new String(System.in.readAllBytes());\nStringBuilder output = new StringBuilder();";
        let closing = if dialogue.win.is_ascii() && dialogue.loss.is_ascii() {
            "System.out.print(output);"
        } else {
            "System.out.write(output.toString().getBytes(\"UTF-8\"));\nSystem.out.flush();"
        };
        let body = joined(&[&self.preparation(), opening, &answers, closing], "\n");
        braced(
            "public static void main(String[] args) throws IOException",
            &body,
        )
    }

    /// The name of a list that is pushed to. It is a `List<Long>`, while all others are arrays.
    fn growing(&self, list: &Value) -> Option<String> {
        match list {
            Value::Local(local) if self.0.is_mutable(&local.name) => Some(self.0.name(&local.name)),
            _ => None,
        }
    }
}

fn type_name(kind: Type) -> &'static str {
    match kind {
        Type::Int => "long",
        Type::Bool => "boolean",
        Type::List => "long[]",
    }
}

impl Values for Java<'_> {
    fn context(&self) -> &Context<'_> {
        &self.0
    }

    fn list(&self, items: &[Value]) -> Code {
        Code::atom(format!("new long[] {{{}}}", self.commas(items)))
    }

    fn length(&self, list: &Value) -> Code {
        Code::atom(match self.growing(list) {
            Some(name) => format!("{name}.size()"),
            None => format!("{}.length", self.value(list)),
        })
    }

    fn contains(&self, list: &Value, item: &Value) -> Code {
        self.0.support(CONTAINS);
        Code::atom(format!(
            "contains({}, {})",
            self.value(list),
            self.value(item)
        ))
    }

    fn table_entry(&self, heap: &Value, _kind: Type) -> Code {
        Code::atom(format!("table[{}]", self.index(heap)))
    }

    fn mex(&self) -> Code {
        Code::atom("reached.nextClearBit(0)".to_owned())
    }

    fn wide_literal(&self, number: &Int) -> String {
        format!("{number}L")
    }

    fn variable(&self, name: &str, kind: Type) -> Code {
        if kind == Type::List && self.0.is_mutable(name) {
            self.0.support(TO_ARRAY);
            return Code::atom(format!("toArray({})", self.0.name(name)));
        }
        Code::atom(self.0.name(name))
    }

    fn index(&self, index: &Value) -> String {
        let code = self.value(index);
        if fits_32_bits(index) || (matches!(index, Value::Solved { .. }) && self.0.has_table()) {
            code.text
        } else if self.is_narrow(index) {
            // It may be an `int` already, and Java warns of a needless cast.
            format!("Math.toIntExact({code})")
        } else {
            format!("(int) {}", code.at(Binding::Atom))
        }
    }
}

impl Statements for Java<'_> {
    fn signature(&self, routine: &Routine) -> String {
        let parameters = routine.parameters.iter();
        let parameters: Vec<String> = parameters
            .map(|local| format!("{} {}", type_name(local.kind), self.0.name(&local.name)))
            .collect();
        format!(
            "static {} {}({})",
            type_name(routine.returns),
            self.0.name(&routine.name),
            parameters.join(", ")
        )
    }

    fn declare(&self, name: &str, value: &Value, _mutable: bool) -> String {
        if value.kind() == Type::List {
            self.0.import("java.util.ArrayList");
            self.0.import("java.util.List");
            return format!("List<Long> {name} = new ArrayList<>();");
        }
        format!(
            "{} {name} = {};",
            type_name(value.kind()),
            self.value(value)
        )
    }

    fn declare_constant(&self, name: &str, items: &[Value]) -> String {
        filled(
            &format!("static final long[] {name} = {{"),
            &self.commas(items),
            "};",
        )
    }

    fn declare_sieve(&self, primes: &str) -> String {
        format!("static final long[] {} = {primes};", self.0.sieve_name())
    }

    fn push(&self, list: &str, item: &Value) -> String {
        format!("{list}.add({});", self.wide(item))
    }

    fn for_range(&self, range: &Range<'_>) -> String {
        self.c_style_loop(range, "long")
    }

    fn for_each(&self, name: Option<&str>, list: &Value) -> String {
        let name = name.map_or_else(|| self.0.fresh("turn"), str::to_owned);
        let list = self.growing(list).unwrap_or_else(|| self.value(list).text);
        format!("for (long {name} : {list})")
    }

    fn for_primes(&self, name: &str) -> String {
        format!("for (long {name} : {})", self.0.sieve_name())
    }

    fn nothing_reached(&self) -> String {
        self.0.import("java.util.BitSet");
        "BitSet reached = new BitSet();".to_owned()
    }

    fn reach(&self, value: &Value) -> String {
        format!("reached.set({});", self.index(value))
    }

    fn recall(&self) -> String {
        braced("if (cache.containsKey(n))", "return cache.get(n);")
    }

    fn remember(&self, value: &str) -> String {
        format!("cache.put(n, {value});")
    }

    fn table_store(&self, solved: &str) -> String {
        let cast = if self.0.tree.solver.returns == Type::Bool {
            ""
        } else {
            "(int) "
        };
        format!("table[(int) n] = {cast}{solved};")
    }
}
