//! A call of `automaton`, as a small function that reads one digit of each number in a round.

use super::bounds::Bounds;
use super::scope::{
    Bounded, Lowering, all, arithmetic, compare_with, constant, integer, only_if, variable,
};
use crate::arith::{Calculator, Int, Sieve};
use crate::error::Result;
use crate::program::tree::{Comparison, Operator, Statement, Type, Value};
use crate::rule::Automaton;

const STATE: &str = "state";

impl Lowering<'_> {
    pub(super) fn automaton(&mut self, automaton: Automaton) -> Result<Bounded> {
        let in_scope = self.names_in_scope();
        let mut body = vec![variable(STATE, constant(0))];
        let mut unread = Vec::new();
        let mut largest = Int::ONE;
        for (place, number) in automaton.numbers.iter().enumerate() {
            let Bounded { value, bounds } = self.number(number)?;
            largest = largest.max(bounds.high);
            let name = match place {
                0 => "unread".to_owned(),
                _ => format!("unread{}", place + 1),
            };
            body.push(variable(&name, value));
            unread.push(name);
        }
        let mut calc = Calculator::new(Sieve::none(), self.meter);
        let most_digits = calc.ilog(&automaton.base.into(), &largest)? + 1;
        body.push(Statement::ForRange {
            name: None,
            start: constant(0),
            stop: constant(most_digits),
            step: 1,
            body: self.one_digit(automaton, &unread),
        });
        body.push(Statement::Return(integer(STATE)));
        let call = self.part("automaton", Type::Int, body, &in_scope);
        self.bounded(call, Bounds::new(0, automaton.states() - 1))
    }

    /// `unread` names the variables that hold what is left of each number.
    fn one_digit(&mut self, automaton: Automaton, unread: &[String]) -> Vec<Statement> {
        let base = automaton.base as u64;
        let is_used_up = |name: &String| compare_with(integer(name), Comparison::Eq, 0);
        let mut statements = only_if(
            all(unread.iter().map(is_used_up)),
            vec![Statement::Return(integer(STATE))],
        );

        let symbols = constant(automaton.symbols() as u64);
        let mut index = arithmetic(integer(STATE), Operator::Mul, symbols);
        let mut weight = 1;
        for name in unread {
            let mut digit = arithmetic(integer(name), Operator::Rem, constant(base));
            if weight > 1 {
                digit = arithmetic(digit, Operator::Mul, constant(weight));
            }
            index = arithmetic(index, Operator::Add, digit);
            weight *= base;
        }
        let steps = automaton.steps().map(|state| constant(state as u64));
        statements.push(Statement::Assign {
            name: STATE.into(),
            value: Value::Item {
                list: self.written_out(steps.collect()).into(),
                index: index.into(),
            },
        });
        statements.extend(unread.iter().map(|name| Statement::Assign {
            name: name.clone(),
            value: arithmetic(integer(name), Operator::Div, constant(base)),
        }));
        statements
    }
}
