//! The printer for JavaScript, as Node 18 runs it.

use super::code::{Binding, Code, braced, filled, joined, reindented};
use super::context::{Context, fits_32_bits};
use super::reading::Readings;
use super::search::Searches;
use super::statements::{Range, Statements};
use super::values::{Values, compared, comparison_sign};
use crate::arith::Int;
use crate::program::tree::{
    Builtin, Comparison, Dialogue, Form, Operator, Reading, Routine, Storage, Type, Value, Width,
};

const MEX_OF_SET: &str = "
function mex(reached) {
    let value = 0;
    while (reached.has(value)) {
        value++;
    }
    return value;
}";

const MEX_OF_STAMPS: &str = "
// reached[value] === n says that a move from n reaches that Grundy value.
const reached = [];

function mex(n) {
    let value = 0;
    while (reached[value] === n) {
        value++;
    }
    return value;
}";

pub(super) struct JavaScript<'tree>(pub(super) Context<'tree>);

impl JavaScript<'_> {
    pub(super) fn source(&self) -> String {
        let routines = self.routines();
        let ending = match &self.0.tree.form {
            Form::Function => String::new(),
            Form::LeetCode => self.leetcode(),
            Form::Whole(dialogue) => self.dialogue(dialogue),
            Form::Reading(reading) => self.reading_integers(reading),
        };
        let mut sections = self.0.support_functions();
        sections.push(joined(&[self.constants(), self.storage()], "\n"));
        sections.extend(routines);
        sections.push(self.preparation());
        sections.push(ending);
        let body = reindented(&joined(&sections, "\n\n"), "  ");
        joined(&[self.0.comment(), self.0.helpers(), body], "\n\n") + "\n"
    }

    fn uses_big_integers(&self) -> bool {
        self.0.tree.width != Width::Double && self.0.inlined_law().is_none()
    }

    /// A Number, as an integer of the program.
    fn integer(&self, number: &str) -> Code {
        Code::atom(if self.uses_big_integers() {
            format!("BigInt({number})")
        } else {
            number.to_owned()
        })
    }

    fn storage(&self) -> String {
        match self.0.tree.storage {
            Storage::None => String::new(),
            Storage::Search(ref search) => self.search_storage(search),
            Storage::Table { last } if self.0.tree.solver.returns == Type::Bool => {
                format!("const table = new Uint8Array({});", last + 1)
            }
            Storage::Table { last } => format!("const table = new Int32Array({});", last + 1),
            Storage::Cache { .. } => "const cache = new Map();".to_owned(),
        }
    }

    fn leetcode(&self) -> String {
        let verdict = self.0.verdict();
        let conversion = if self.uses_big_integers() {
            "n = BigInt(n);"
        } else {
            ""
        };
        let answer = self.give(self.0.inlined_law().unwrap_or(&verdict));
        braced(
            "var divisorGame = function(n)",
            &joined(&[conversion, &answer], "\n"),
        ) + ";"
    }

    fn dialogue(&self, dialogue: &Dialogue) -> String {
        let win = self.0.quoted(&format!("{}\n", dialogue.win));
        let loss = self.0.quoted(&format!("{}\n", dialogue.loss));
        let print = format!(
            "output.push({} ? {win} : {loss});",
            self.value(&self.0.verdict())
        );
        let integer = if self.uses_big_integers() {
            "BigInt"
        } else {
            "Number"
        };
        let words = "const words = input.match(/\\S+/g) ?? [];";
        let answers = match (dialogue.sums, dialogue.cases) {
            (false, false) => braced(
                &format!("{words}\nfor (const n of words.map({integer}))"),
                &print,
            ),
            (false, true) => braced(
                &format!(
                    "{words}\nfor (const n of words.slice(1, 1 + Number(words[0])).map({integer}))"
                ),
                &print,
            ),
            (true, false) => {
                let heaps = format!("const heaps = (line.match(/\\S+/g) ?? []).map({integer});");
                let body = format!("{heaps}\n{}", braced("if (heaps.length > 0)", &print));
                braced("for (const line of input.split(\"\\n\"))", &body)
            }
            (true, true) => {
                let body = format!(
                    "const count = Number(words[next++]);
const heaps = words.slice(next, next + count).map({integer});
next += count;
{print}"
                );
                braced(
                    &format!(
                        "{words}\nlet next = 1;\nfor (let cases = Number(words[0]); cases > 0; cases--)"
                    ),
                    &body,
                )
            }
        };
        format!(
            "const input = require(\"fs\").readFileSync(0, \"utf8\");
const output = [];
{answers}
process.stdout.write(output.join(\"\"));"
        )
    }

    fn reading_integers(&self, reading: &Reading) -> String {
        let integer = if self.uses_big_integers() {
            "BigInt"
        } else {
            "Number"
        };
        format!("const integer = {integer};\n{}", self.reading(reading, ""))
    }

    fn floored(&self, dividend: &Value, divisor: Code) -> Code {
        let dividend = self.value(dividend).at(Binding::Product);
        Code::atom(format!(
            "Math.floor({dividend} / {})",
            divisor.at(Binding::Prefix)
        ))
    }
}

impl Values for JavaScript<'_> {
    fn context(&self) -> &Context<'_> {
        &self.0
    }

    fn list(&self, items: &[Value]) -> Code {
        Code::atom(format!("[{}]", self.commas(items)))
    }

    fn length(&self, list: &Value) -> Code {
        self.integer(&format!("{}.length", self.value(list)))
    }

    fn contains(&self, list: &Value, item: &Value) -> Code {
        Code::atom(format!(
            "{}.includes({})",
            self.value(list),
            self.value(item)
        ))
    }

    fn table_entry(&self, heap: &Value, kind: Type) -> Code {
        let entry = format!("table[{}]", self.index(heap));
        if kind == Type::Bool {
            Code::new(Binding::Comparison, format!("{entry} === 1"))
        } else {
            self.integer(&entry)
        }
    }

    fn mex(&self) -> Code {
        self.integer(if self.0.has_stamps() {
            "mex(n)"
        } else {
            "mex(reached)"
        })
    }

    fn literal(&self, number: &Int) -> String {
        if self.uses_big_integers() {
            format!("{number}n")
        } else {
            number.to_string()
        }
    }

    fn not(&self, operand: &Value) -> Code {
        match operand {
            Value::Solved { position, .. } if self.0.has_table() => Code::new(
                Binding::Comparison,
                format!("table[{}] === 0", self.index(&position[0])),
            ),
            _ => Code::new(
                Binding::Prefix,
                format!("!{}", self.value(operand).at(Binding::Atom)),
            ),
        }
    }

    fn index(&self, index: &Value) -> String {
        match index {
            Value::Int(number) if fits_32_bits(index) => number.to_string(),
            _ if self.uses_big_integers() => format!("Number({})", self.value(index)),
            _ => self.value(index).text,
        }
    }

    fn builtin(&self, function: Builtin, args: &[Value]) -> Code {
        if function == Builtin::Power {
            self.power(&args[0], &args[1])
        } else {
            self.call(self.0.builtin(function), args)
        }
    }

    fn arithmetic(&self, op: Operator, left: &Value, right: &Value) -> Code {
        if self.uses_big_integers() {
            return self.infix(op, left, right);
        }
        if op == Operator::Div {
            return self.floored(left, self.value(right));
        }
        // A Number is shifted by the count modulo 32.
        let is_short_shift = matches!(right, Value::Int(count) if *count < Int::Small(32));
        if op == Operator::Shr && !is_short_shift {
            return self.floored(left, self.power(&Value::Int(Int::TWO), right));
        }
        self.infix(op, left, right)
    }

    fn comparison(&self, op: Comparison, left: Code, right: Code) -> Code {
        let strict = if matches!(op, Comparison::Eq | Comparison::Ne) {
            "="
        } else {
            ""
        };
        compared(left, &format!("{}{strict}", comparison_sign(op)), right)
    }
}

impl Statements for JavaScript<'_> {
    fn signature(&self, routine: &Routine) -> String {
        let parameters: Vec<String> = routine
            .parameters
            .iter()
            .map(|local| self.0.name(&local.name))
            .collect();
        format!(
            "function {}({})",
            self.0.name(&routine.name),
            parameters.join(", ")
        )
    }

    fn declare(&self, name: &str, value: &Value, mutable: bool) -> String {
        let declarer = if mutable && value.kind() != Type::List {
            "let"
        } else {
            "const"
        };
        format!("{declarer} {name} = {};", self.value(value))
    }

    fn declare_constant(&self, name: &str, items: &[Value]) -> String {
        filled(&format!("const {name} = ["), &self.commas(items), "];")
    }

    fn declare_sieve(&self, primes: &str) -> String {
        format!("const {} = {primes};", self.0.sieve_name())
    }

    fn push(&self, list: &str, item: &Value) -> String {
        format!("{list}.push({});", self.value(item))
    }

    fn for_range(&self, range: &Range<'_>) -> String {
        self.c_style_loop(range, "let")
    }

    fn for_each(&self, name: Option<&str>, list: &Value) -> String {
        format!(
            "for (const {} of {})",
            name.unwrap_or("_"),
            self.value(list)
        )
    }

    fn for_primes(&self, name: &str) -> String {
        format!("for (const {name} of {})", self.0.sieve_name())
    }

    fn nothing_reached(&self) -> String {
        if self.0.has_stamps() {
            self.0.support(MEX_OF_STAMPS);
            return String::new();
        }
        self.0.support(MEX_OF_SET);
        "const reached = new Set();".to_owned()
    }

    fn reach(&self, value: &Value) -> String {
        let value = self.index(value);
        if self.0.has_stamps() {
            format!("reached[{value}] = n;")
        } else {
            format!("reached.add({value});")
        }
    }

    fn recall(&self) -> String {
        braced("if (cache.has(n))", "return cache.get(n);")
    }

    fn remember(&self, value: &str) -> String {
        format!("cache.set(n, {value});")
    }

    fn table_store(&self, solved: &str) -> String {
        if self.uses_big_integers() {
            format!("table[Number(n)] = Number({solved});")
        } else {
            format!("table[n] = {solved};")
        }
    }
}
