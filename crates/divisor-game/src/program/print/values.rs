//! Prints expressions. What the languages share is here, in the syntax of C.

use super::code::{Binding, Code};
use super::context::{Context, fits_32_bits};
use crate::arith::Int;
use crate::program::language::Language;
use crate::program::tree::{Builtin, Comparison, Operator, Type, Value};

pub(super) trait Values {
    fn context(&self) -> &Context<'_>;
    fn list(&self, items: &[Value]) -> Code;
    fn length(&self, list: &Value) -> Code;
    fn contains(&self, list: &Value, item: &Value) -> Code;
    fn table_entry(&self, heap: &Value, kind: Type) -> Code;
    fn mex(&self) -> Code;

    fn literal(&self, number: &Int) -> String {
        number.to_string()
    }

    /// A literal that has the 64-bit type wherever it stands.
    fn wide_literal(&self, number: &Int) -> String {
        self.literal(number)
    }

    fn truth(&self, truth: bool) -> String {
        truth.to_string()
    }

    fn variable(&self, name: &str, _kind: Type) -> Code {
        Code::atom(self.context().name(name))
    }

    fn not(&self, operand: &Value) -> Code {
        Code::new(
            Binding::Prefix,
            format!("!{}", self.value(operand).at(Binding::Atom)),
        )
    }

    fn connective(&self, binding: Binding) -> &'static str {
        if binding == Binding::And {
            " && "
        } else {
            " || "
        }
    }

    fn choose(&self, condition: &Value, then: Code, otherwise: Code, _kind: Type) -> Code {
        let condition = self.value(condition).at(Binding::Or);
        Code::new(
            Binding::Loose,
            format!("{condition} ? {} : {otherwise}", then.at(Binding::Or)),
        )
    }

    fn as_int(&self, truth: &Value) -> Code {
        self.choose(
            truth,
            self.value(&Value::Int(Int::ONE)),
            self.value(&Value::Int(Int::ZERO)),
            Type::Int,
        )
    }

    fn item(&self, list: &Value, index: &Value) -> Code {
        Code::atom(format!("{}[{}]", self.value(list), self.index(index)))
    }

    fn index(&self, index: &Value) -> String {
        self.value(index).text
    }

    fn argument(&self, value: &Value) -> String {
        self.value(value).text
    }

    fn call(&self, name: &str, args: &[Value]) -> Code {
        let args: Vec<String> = args.iter().map(|arg| self.argument(arg)).collect();
        Code::atom(format!("{name}({})", args.join(", ")))
    }

    fn builtin(&self, function: Builtin, args: &[Value]) -> Code {
        self.call(self.context().builtin(function), args)
    }

    fn arithmetic(&self, op: Operator, left: &Value, right: &Value) -> Code {
        self.infix(op, left, right)
    }

    fn comparison(&self, op: Comparison, left: Code, right: Code) -> Code {
        compared(left, comparison_sign(op), right)
    }

    /// Whether the language may give this integer a type of fewer than 64 bits.
    fn is_narrow(&self, value: &Value) -> bool {
        let language = self.context().language;
        let has_int = matches!(language, Language::Cpp | Language::Java);
        match value {
            _ if language.has_unbounded_integers() || value.kind() != Type::Int => false,
            Value::Int(_) => !has_int || fits_32_bits(value),
            Value::Neg(operand) => self.is_narrow(operand),
            Value::Choose {
                then, otherwise, ..
            } => language != Language::Go && self.is_narrow(then) && self.is_narrow(otherwise),
            Value::AsInt(_) | Value::Mex => has_int,
            Value::Length(_) => language == Language::Java,
            Value::Solved { .. } => has_int && self.context().has_table(),
            // The standard libraries have forms of these that give an `int`.
            Value::Call { function, args } => {
                has_int
                    && (*function == Builtin::Popcount
                        || (*function == Builtin::FloorMod
                            && language == Language::Java
                            && self.is_narrow(&args[1]))
                        || args.iter().all(|arg| self.is_narrow(arg)))
            }
            _ => false,
        }
    }

    /// The value with the 64-bit type, so that arithmetic on it does not overflow at 32 bits.
    fn wide(&self, value: &Value) -> Code {
        match value {
            _ if !self.is_narrow(value) => self.value(value),
            Value::Int(number) => signed(self.wide_literal(number)),
            Value::Neg(operand) => negative(self.wide(operand)),
            Value::Choose {
                condition,
                then,
                otherwise,
            } => self.choose(condition, self.wide(then), self.value(otherwise), Type::Int),
            // A product serves where a cast would not, since Java warns of a cast that proves needless.
            _ => {
                let one = self.wide_literal(&Int::ONE);
                Code::new(
                    Binding::Product,
                    format!("{one} * {}", self.value(value).at(Binding::Prefix)),
                )
            }
        }
    }

    fn infix(&self, op: Operator, left: &Value, right: &Value) -> Code {
        let is_shift = matches!(op, Operator::Shl | Operator::Shr);
        let first = if is_shift || self.is_narrow(right) {
            self.wide(left)
        } else {
            self.value(left)
        };
        let continues =
            !is_shift && matches!(left, Value::Arithmetic { op: inner, .. } if *inner == op);
        let binding = match op {
            Operator::Add | Operator::Sub => Binding::Sum,
            Operator::Mul | Operator::Div | Operator::Rem => Binding::Product,
            Operator::And | Operator::Or | Operator::Xor | Operator::Shl | Operator::Shr => {
                Binding::Bits
            }
        };
        let first = match binding {
            Binding::Bits if !continues => first.at(Binding::Prefix),
            _ => first.at(binding),
        };
        let second = match binding {
            Binding::Sum => self.value(right).at(Binding::Product),
            _ => self.value(right).at(Binding::Prefix),
        };
        Code::new(binding, format!("{first} {} {second}", operator_sign(op)))
    }

    /// The power operator of Python and JavaScript.
    fn power(&self, base: &Value, exponent: &Value) -> Code {
        let base = self.value(base).at(Binding::Atom);
        Code::new(
            Binding::Power,
            format!("{base} ** {}", self.value(exponent).at(Binding::Atom)),
        )
    }

    fn operands(&self, operands: &[Value]) -> Vec<String> {
        // An `and` within an `or` is bracketed too, since C++ warns of it otherwise.
        operands
            .iter()
            .map(|operand| self.value(operand).at(Binding::Not))
            .collect()
    }

    fn commas(&self, items: &[Value]) -> String {
        let items: Vec<String> = items.iter().map(|item| self.value(item).text).collect();
        items.join(", ")
    }

    fn value(&self, value: &Value) -> Code {
        let context = self.context();
        let connected = |binding, operands| {
            Code::new(
                binding,
                self.operands(operands).join(self.connective(binding)),
            )
        };
        match value {
            // Go's constants have no type, and so no limit.
            Value::Int(number) if fits_32_bits(value) || context.language == Language::Go => {
                signed(self.literal(number))
            }
            Value::Int(number) => signed(self.wide_literal(number)),
            Value::Bool(truth) => Code::atom(self.truth(*truth)),
            Value::Local(local) => self.variable(&local.name, local.kind),
            Value::Constant(name) => Code::atom(context.constant_name(name)),
            Value::Neg(operand) => negative(self.value(operand)),
            Value::Not(operand) => self.not(operand),
            Value::Arithmetic { op, left, right } => self.arithmetic(*op, left, right),
            Value::Compare { op, left, right } => {
                self.comparison(*op, self.value(left), self.value(right))
            }
            Value::All(operands) => connected(Binding::And, operands),
            Value::Any(operands) => connected(Binding::Or, operands),
            Value::Choose {
                condition,
                then,
                otherwise,
            } => self.choose(
                condition,
                self.value(then),
                self.value(otherwise),
                then.kind(),
            ),
            Value::AsInt(truth) => self.as_int(truth),
            Value::Call { function, args } => self.builtin(*function, args),
            Value::Part { name, args, .. } => self.call(&context.name(name), args),
            Value::Solved { position, returns } if context.has_table() => {
                self.table_entry(&position[0], *returns)
            }
            Value::Solved { position, .. } => self.call(&context.solver_name(), position),
            Value::Mex => self.mex(),
            Value::List(items) => self.list(items),
            Value::Item { list, index } => self.item(list, index),
            Value::Length(list) => self.length(list),
            Value::Contains { list, item } => self.contains(list, item),
        }
    }
}

fn signed(literal: String) -> Code {
    if literal.starts_with('-') {
        Code::new(Binding::Prefix, literal)
    } else {
        Code::atom(literal)
    }
}

fn negative(operand: Code) -> Code {
    Code::new(Binding::Prefix, format!("-{}", operand.at(Binding::Atom)))
}

pub(super) fn compared(left: Code, sign: &str, right: Code) -> Code {
    Code::new(
        Binding::Comparison,
        format!(
            "{} {sign} {}",
            left.at(Binding::Sum),
            right.at(Binding::Sum)
        ),
    )
}

pub(super) fn operator_sign(op: Operator) -> &'static str {
    match op {
        Operator::Add => "+",
        Operator::Sub => "-",
        Operator::Mul => "*",
        Operator::Div => "/",
        Operator::Rem => "%",
        Operator::And => "&",
        Operator::Or => "|",
        Operator::Xor => "^",
        Operator::Shl => "<<",
        Operator::Shr => ">>",
    }
}

pub(super) fn comparison_sign(op: Comparison) -> &'static str {
    match op {
        Comparison::Eq => "==",
        Comparison::Ne => "!=",
        Comparison::Lt => "<",
        Comparison::Le => "<=",
        Comparison::Gt => ">",
        Comparison::Ge => ">=",
    }
}
