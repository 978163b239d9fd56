//! Prints statements and routines. What the languages share is here, in the syntax of C.

use super::code::{Binding, MAX_LINE, braced, indented, joined};
use super::context::local;
use super::search::Searches;
use super::values::{Values, operator_sign};
use crate::arith::Int;
use crate::program::language::Language;
use crate::program::tree::{
    Builtin, Comparison, Local, Operator, Routine, Statement, Storage, Type, Value,
};

/// A counting loop.
pub(super) struct Range<'tree> {
    pub(super) name: Option<&'tree str>,
    pub(super) start: &'tree Value,
    pub(super) stop: &'tree Value,
    pub(super) step: i64,
}

impl Range<'_> {
    /// The last value that the variable may take, where that is simpler than the stop.
    pub(super) fn last(&self) -> Option<&Value> {
        let onwards = if self.step > 0 {
            Operator::Add
        } else {
            Operator::Sub
        };
        match self.stop {
            Value::Arithmetic { op, left, right }
                if *op == onwards && **right == Value::Int(Int::ONE) =>
            {
                Some(left)
            }
            _ => None,
        }
    }
}

pub(super) trait Statements: Values {
    /// What ends a simple statement.
    const END: &'static str = ";";

    fn signature(&self, routine: &Routine) -> String;
    fn declare(&self, name: &str, value: &Value, mutable: bool) -> String;
    fn declare_constant(&self, name: &str, items: &[Value]) -> String;
    fn declare_sieve(&self, primes: &str) -> String;
    fn push(&self, list: &str, item: &Value) -> String;
    /// These give the head of a loop.
    fn for_range(&self, range: &Range<'_>) -> String;
    fn for_each(&self, name: Option<&str>, list: &Value) -> String;
    fn for_primes(&self, name: &str) -> String;
    fn nothing_reached(&self) -> String;
    fn reach(&self, value: &Value) -> String;
    /// It returns the cached value of n, if there is one.
    fn recall(&self) -> String;
    fn remember(&self, value: &str) -> String;

    fn block(&self, head: &str, body: &str) -> String {
        braced(head, body)
    }

    fn if_head(&self, condition: &Value) -> String {
        format!("if ({})", self.continued(condition))
    }

    fn while_head(&self, condition: &Value) -> String {
        let condition = self.continued(condition);
        match self.context().language {
            Language::Cpp | Language::Java | Language::JavaScript => format!("while ({condition})"),
            Language::Python | Language::Rust => format!("while {condition}"),
            Language::Go => format!("for {condition}"),
        }
    }

    fn with_else(&self, first: &str, otherwise: &[Statement]) -> String {
        match otherwise {
            [chained @ Statement::If { .. }] => format!("{first} else {}", self.statement(chained)),
            _ => braced(&format!("{first} else"), &self.statements(otherwise)),
        }
    }

    /// A `return` statement.
    fn give(&self, value: &Value) -> String {
        format!("return {}{}", self.continued(value), Self::END)
    }

    /// The value. A long run of conditions gets a line for each.
    fn continued(&self, value: &Value) -> String {
        match self.conditions_by_line(value) {
            Some(lines) => indented(&lines).trim_start().to_owned(),
            None => self.value(value).text,
        }
    }

    fn conditions_by_line(&self, value: &Value) -> Option<String> {
        let code = self.value(value);
        let (Value::All(operands) | Value::Any(operands)) = value else {
            return None;
        };
        let connective = self.connective(code.binding).trim();
        let gap = match self.context().language {
            Language::Python | Language::Java | Language::Rust => format!("\n{connective} "),
            Language::Cpp | Language::Go | Language::JavaScript => format!(" {connective}\n"),
        };
        (code.text.len() + "    return ;".len() > MAX_LINE)
            .then(|| self.operands(operands).join(&gap))
    }

    fn routine_body(&self, body: &[Statement]) -> String {
        self.statements(body)
    }

    fn routine(&self, routine: &Routine) -> String {
        let context = self.context();
        context.enter(routine);
        let recall = if context.in_cached_solver() {
            self.recall()
        } else if let Some(search) = context.own_search() {
            self.recall_position(search)
        } else {
            String::new()
        };
        self.block(
            &self.signature(routine),
            &joined(&[recall, self.routine_body(&routine.body)], "\n"),
        )
    }

    /// The routines, each after those that it calls.
    fn routines(&self) -> Vec<String> {
        let context = self.context();
        if context.inlined_law().is_some() {
            return Vec::new();
        }
        let tree = context.tree;
        let routines = tree.parts.iter().chain([&tree.solver]).chain(&tree.verdict);
        let printed = routines.map(|routine| self.routine(routine)).collect();
        context.scope.take();
        printed
    }

    /// The constant lists. The routines must have been printed, since they may ask for a sieve.
    fn constants(&self) -> String {
        let context = self.context();
        let mut lines = Vec::new();
        for constant in &context.tree.constants {
            let items: Vec<Value> = constant.items.iter().cloned().map(Value::Int).collect();
            lines.push(self.declare_constant(&context.constant_name(&constant.name), &items));
        }
        if let Some(last) = context.sieve_to.get() {
            let primes = self.builtin(Builtin::Primes, &[Value::Int(last.into())]);
            lines.push(self.declare_sieve(&primes.text));
        }
        lines.join("\n")
    }

    fn table_store(&self, solved: &str) -> String {
        format!("table[n] = {solved}{}", Self::END)
    }

    /// The loop that fills the table or warms the cache before the first answer, if one is needed.
    fn preparation(&self) -> String {
        let solved = format!("{}(n)", self.context().solver_name());
        let (last, body) = match self.context().tree.storage {
            Storage::None | Storage::Search(_) | Storage::Cache { warmed_to: None } => {
                return String::new();
            }
            Storage::Table { last } => (last, self.table_store(&solved)),
            Storage::Cache {
                warmed_to: Some(last),
            } => (last, format!("{solved}{}", Self::END)),
        };
        let stop = Value::Arithmetic {
            op: Operator::Add,
            left: Box::new(Value::Int(last.into())),
            right: Box::new(Value::Int(Int::ONE)),
        };
        let range = Range {
            name: Some("n"),
            start: &Value::Int(Int::ZERO),
            stop: &stop,
            step: 1,
        };
        self.block(&self.for_range(&range), &body)
    }

    /// Whether a loop may work this bound out again on every turn.
    fn is_steady(&self, bound: &Value) -> bool {
        let mut steady = true;
        bound.visit(&mut |value| {
            steady &= match value {
                Value::Local(local) => !self.context().is_mutable(&local.name),
                other => matches!(
                    other,
                    Value::Int(_) | Value::Neg(_) | Value::Arithmetic { .. }
                ),
            };
        });
        steady
    }

    /// The three clauses of a `for` loop. `declare` gives the first, from the variables and their values.
    fn counting(
        &self,
        range: &Range<'_>,
        declare: impl Fn(&[(String, &Value)]) -> String,
    ) -> String {
        let context = self.context();
        let name = range
            .name
            .map_or_else(|| context.fresh("turn"), str::to_owned);
        let counter = context.name(&name);
        let direction = if range.step > 0 { "<" } else { ">" };
        let sign = if range.last().is_some() {
            format!("{direction}=")
        } else {
            direction.to_owned()
        };
        let bound = range.last().unwrap_or(range.stop);
        let mut variables = vec![(counter.clone(), range.start)];
        let limit = if self.is_steady(bound) {
            self.value(bound).at(Binding::Sum)
        } else {
            let limit = context.name(&format!("{name}_limit"));
            variables.push((limit.clone(), bound));
            limit
        };
        let stride = self.value(&Value::Int(range.step.unsigned_abs().into()));
        let advance = match range.step {
            1 => format!("{counter}++"),
            -1 => format!("{counter}--"),
            2.. => format!("{counter} += {stride}"),
            _ => format!("{counter} -= {stride}"),
        };
        format!(
            "{}; {counter} {sign} {limit}; {advance}",
            declare(&variables)
        )
    }

    /// The head of a counting loop whose variables are declared by one word, such as `long`.
    fn c_style_loop(&self, range: &Range<'_>, declarer: &str) -> String {
        let clauses = self.counting(range, |variables| {
            let each = variables
                .iter()
                .map(|(name, value)| format!("{name} = {}", self.value(value)));
            format!("{declarer} {}", each.collect::<Vec<_>>().join(", "))
        });
        format!("for ({clauses})")
    }

    fn primes_loop(&self, name: Option<&str>, last: &Value, body: &[Statement]) -> String {
        let context = self.context();
        let name = name.map_or_else(|| context.fresh("each_prime"), str::to_owned);
        let mut declaration = String::new();
        let mut limit = last.clone();
        if !self.is_steady(last) {
            let limit_name = context.fresh(&format!("{name}_limit"));
            declaration = self.declare(&context.name(&limit_name), last, false);
            limit = local(&limit_name, Type::Int);
        }
        let is_past = Value::Compare {
            op: Comparison::Gt,
            left: Box::new(local(&name, Type::Int)),
            right: Box::new(limit),
        };
        let exit = self.block(&self.if_head(&is_past), &format!("break{}", Self::END));
        let body = joined(&[exit, self.statements(body)], "\n");
        joined(
            &[
                declaration,
                self.block(&self.for_primes(&context.name(&name)), &body),
            ],
            "\n",
        )
    }

    /// Returns the value, by way of the cache if there is one.
    fn finish(&self, value: &Value) -> String {
        let context = self.context();
        if let Value::Choose {
            condition,
            then,
            otherwise,
        } = value
        {
            let fits_a_line = self.value(value).text.len() + "    return ;".len() <= MAX_LINE;
            let is_chain = matches!(**otherwise, Value::Choose { .. });
            if is_chain || !fits_a_line || matches!(context.language, Language::Go | Language::Rust)
            {
                let first = self.block(&self.if_head(condition), &self.finish(then));
                return format!("{first}\n{}", self.finish(otherwise));
            }
        }
        let search = context.own_search();
        if search.is_none() && (!context.in_cached_solver() || context.language == Language::Python)
        {
            return self.give(value);
        }
        let kept_and_given = |value: &Value| {
            let keeping = match search {
                Some(search) => self.remember_position(search, value),
                None => self.remember(&self.wide(value).text),
            };
            format!("{keeping}\n{}", self.give(value))
        };
        if matches!(value, Value::Int(_) | Value::Bool(_) | Value::Local(_)) {
            return kept_and_given(value);
        }
        let declaration = self.declare("result", value, false);
        format!(
            "{declaration}\n{}",
            kept_and_given(&local("result", value.kind()))
        )
    }

    fn statements(&self, statements: &[Statement]) -> String {
        let printed: Vec<String> = statements
            .iter()
            .map(|statement| self.statement(statement))
            .collect();
        joined(&printed, "\n")
    }

    fn statement(&self, statement: &Statement) -> String {
        let context = self.context();
        match statement {
            Statement::Let {
                local: Local { name, .. },
                value,
                mutable,
            } => {
                if *mutable {
                    context.scope.borrow_mut().mutable.insert(name.clone());
                }
                self.declare(&context.name(name), value, *mutable)
            }
            Statement::Assign { name, value } => format!(
                "{} = {}{}",
                context.name(name),
                self.value(value),
                Self::END
            ),
            Statement::Update { name, op, value } => {
                format!(
                    "{} {}= {}{}",
                    context.name(name),
                    operator_sign(*op),
                    self.value(value),
                    Self::END
                )
            }
            Statement::Push { list, item } => self.push(&context.name(list), item),
            Statement::If {
                condition,
                then,
                otherwise,
            } => {
                let first = self.block(&self.if_head(condition), &self.statements(then));
                if otherwise.is_empty() {
                    first
                } else {
                    self.with_else(&first, otherwise)
                }
            }
            Statement::ForRange {
                name,
                start,
                stop,
                step,
                body,
            } => {
                let range = Range {
                    name: name.as_deref(),
                    start,
                    stop,
                    step: *step,
                };
                self.block(&self.for_range(&range), &self.statements(body))
            }
            Statement::ForEach { name, list, body } => {
                let name = name.as_ref().map(|name| context.name(name));
                self.block(
                    &self.for_each(name.as_deref(), list),
                    &self.statements(body),
                )
            }
            Statement::ForPrimes {
                name,
                last,
                sieve_to,
                body,
            } => {
                context
                    .sieve_to
                    .set(context.sieve_to.get().max(Some(*sieve_to)));
                self.primes_loop(name.as_deref(), last, body)
            }
            Statement::While { condition, body } => {
                self.block(&self.while_head(condition), &self.statements(body))
            }
            Statement::Return(value) => self.finish(value),
            Statement::Run(call) => format!("{}{}", self.value(call), Self::END),
            Statement::NothingReached => self.nothing_reached(),
            Statement::Reach(value) => self.reach(value),
        }
    }
}
