//! An automaton of a law, as a table of its steps.

use divisor_game::Automaton;

use crate::document::{Cell, Document};

/// A larger table says no more than the formula does.
const MAX_STATES: usize = 40;
const MAX_SYMBOLS: usize = 10;

pub(super) fn write(automata: &[Automaton], document: &mut Document) {
    for automaton in automata {
        document.gap();
        let Automaton {
            numbers,
            base,
            steps,
            ..
        } = automaton;
        let reading = match numbers.as_slice() {
            [others @ .., last] if !others.is_empty() => {
                format!("{} and {last} side by side", others.join(", "))
            }
            _ => numbers.concat(),
        };
        let opening = format!(
            "The automaton starts in state 0, and reads the digits of {reading} in base {base}, from the last to the \
             first. Its value is the state in which it ends."
        );
        let symbols = steps.first().map_or(0, Vec::len);
        if steps.len() > MAX_STATES || symbols > MAX_SYMBOLS {
            document.paragraph(format!(
                "{opening} Its list has {symbols} steps for each state from 0 to {}.",
                steps.len() - 1
            ));
            continue;
        }
        document.paragraph(format!("{opening} The table gives the next state."));
        let headings: Vec<String> = (0..symbols)
            .map(|symbol| heading(automaton, symbol))
            .collect();
        let mut header = vec!["state"];
        header.extend(headings.iter().map(String::as_str));
        let row = |(state, next): (usize, &Vec<usize>)| {
            let states = std::iter::once(&state).chain(next);
            states.map(Cell::text).collect()
        };
        document.gap();
        document.table(&header, steps.iter().enumerate().map(row).collect());
    }
}

/// "on 1" for one digit, and "on 1,0" for a digit of each of two numbers.
fn heading(automaton: &Automaton, symbol: usize) -> String {
    let base = automaton.base;
    let unread = std::iter::successors(Some(symbol), |unread| Some(unread / base));
    let digits = unread.map(|unread| (unread % base).to_string());
    let digits: Vec<String> = digits.take(automaton.numbers.len()).collect();
    format!("on {}", digits.join(","))
}
