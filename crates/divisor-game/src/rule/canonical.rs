//! One text for all the ways to write the same clauses. Checkpoints store it, so it must never change.

use super::clause::{Clause, Step};
use super::definition::Rule;
use super::expr::{Binary, Expr, Op};

impl Rule {
    /// The clauses in prefix notation, one to a line and sorted. Constants stand as their values and
    /// variables as their slots, so names, spacing, comments and the order of the clauses do not count.
    pub(crate) fn canonical_text(&self) -> String {
        let mut lines: Vec<String> = self.clauses.iter().map(line).collect();
        lines.sort();
        lines.dedup();
        lines.concat()
    }
}

fn line(clause: &Clause) -> String {
    let mut text = String::new();
    for step in &clause.steps {
        match step {
            Step::For(variable, _) => text += &format!("for ${} in ", variable.slot),
            Step::If(_) => text += "if ",
        }
        write(step.expr(), &mut text);
        text.push(' ');
    }
    text += "leave ";
    write(&clause.result, &mut text);
    text.push('\n');
    text
}

fn write(expr: &Expr, text: &mut String) {
    let head = match &expr.op {
        Op::Int(value) => return text.push_str(&value.to_string()),
        Op::Var(variable) => return text.push_str(&format!("${}", variable.slot)),
        Op::Neg => "neg",
        Op::Not => "not",
        Op::Binary(op) => symbol(*op),
        Op::And => "and",
        Op::Or => "or",
        Op::If => "if",
        Op::In => "in",
        Op::Call(function) => function.name(),
        Op::List => "[]",
        Op::Index => "[i]",
        Op::Concat => "[+]",
        Op::Repeat => "[*]",
        Op::Each(variable) => &format!("[for] ${}", variable.slot),
        Op::When => "[if]",
        Op::Slice(bounds) => match (bounds.has_start, bounds.has_stop) {
            (false, false) => "[:]",
            (true, false) => "[i:]",
            (false, true) => "[:j]",
            (true, true) => "[i:j]",
        },
        Op::Sorted => "[sorted]",
        Op::Distinct => "[set]",
        Op::SameItems => "[==]",
    };
    text.push('(');
    text.push_str(head);
    for arg in &expr.args {
        text.push(' ');
        write(arg, text);
    }
    text.push(')');
}

fn symbol(op: Binary) -> &'static str {
    match op {
        Binary::Add => "+",
        Binary::Sub => "-",
        Binary::Mul => "*",
        Binary::FloorDiv => "//",
        Binary::ExactDiv => "/",
        Binary::Mod => "%",
        Binary::Pow => "**",
        Binary::BitAnd => "&",
        Binary::BitOr => "|",
        Binary::Shl => "<<",
        Binary::Shr => ">>",
        Binary::Eq => "==",
        Binary::Ne => "!=",
        Binary::Lt => "<",
        Binary::Le => "<=",
        Binary::Gt => ">",
        Binary::Ge => ">=",
    }
}
