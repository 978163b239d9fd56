//! What a game is asked about: which inputs are meant, and the position that each stands for.

use std::sync::Arc;

use super::definition::Game;
use super::moves::{Move, heaps_of};
use super::position::Position;
use super::tuple::{Outward, Tuple};
use crate::arith::{Int, Number};
use crate::error::{Error, Result};
use crate::rule::{Evaluator, Expr, Header, Heap, Heaps, Point, Start};
use crate::work::{Budget, Meter};

#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    /// Without one, the input is the position.
    pub(crate) start: Option<Arc<Start>>,
    pub(crate) condition: Option<Arc<Condition>>,
}

#[derive(Debug)]
pub(crate) struct Condition {
    pub(crate) text: Arc<str>,
    /// This is in terms of the input.
    pub(crate) expr: Expr,
}

/// What an input stands for.
pub(crate) enum Admission {
    Position(Point),
    FailsTheCondition,
    StartsBelowZero,
}

impl Game {
    /// Whether the rule starts with a header such as `a, b ->`. Such a game is served only by the
    /// [`tuples`](crate::tuples) module.
    pub fn has_header(&self) -> bool {
        self.rule.header.is_written
    }

    /// The names of a position's numbers. Without a header, there is only `n`.
    pub fn names(&self) -> Vec<&str> {
        self.rule.header.names.iter().map(|name| &**name).collect()
    }

    /// The names of an input's numbers, which are those of the position unless the game has a start.
    pub fn input_names(&self) -> Vec<&str> {
        self.input_header()
            .names
            .iter()
            .map(|name| &**name)
            .collect()
    }

    /// The same game, in which an input stands for the position that `start` gives, as in `n -> (n, n - 1)`.
    ///
    /// # Errors
    /// If the start is malformed, or the game has a condition that does not fit the start's names.
    pub fn with_start(mut self, start: &str) -> Result<Self> {
        self.inputs.start = Some(Arc::new(self.rule.start(start)?));
        match self.inputs.condition.take() {
            Some(condition) => self.with_condition(&condition.text),
            None => Ok(self),
        }
    }

    /// The same game, in which only the inputs that meet `condition` are meant. It does not restrict moves.
    ///
    /// # Errors
    /// If the condition is malformed.
    pub fn with_condition(mut self, condition: &str) -> Result<Self> {
        let expr = self.rule.formula_in(self.input_header(), condition)?;
        self.inputs.condition = Some(Arc::new(Condition {
            text: condition.into(),
            expr,
        }));
        Ok(self)
    }

    /// The start, as it was written.
    pub fn start(&self) -> Option<&str> {
        self.inputs.start.as_ref().map(|start| &*start.text)
    }

    /// The condition on inputs, as it was written.
    pub fn condition(&self) -> Option<&str> {
        self.inputs
            .condition
            .as_ref()
            .map(|condition| &*condition.text)
    }

    /// The sum of the positions that these inputs stand for.
    ///
    /// # Errors
    /// If an input has too few or too many numbers, fails the condition, or starts from a negative number.
    pub fn position(&self, inputs: &[Tuple], budget: &Budget) -> Result<Position<Tuple>> {
        let mut meter = Meter::new(budget);
        let mut evaluator = Evaluator::without_sieve(&mut meter);
        let mut parts = Vec::with_capacity(inputs.len());
        for input in inputs {
            require_length(input, self.input_header(), "an input")?;
            let part = if self.has_plain_inputs() {
                input.clone()
            } else {
                let input = input.to_point();
                let admission = self.admit(&input, &mut evaluator)?;
                Tuple::from_ints(&self.admitted(&input, admission)?)
            };
            if self.has_header() || part.numbers()[0].to_u64() != Some(0) {
                parts.push(part);
            }
        }
        Ok(Position::of(parts))
    }

    /// The move that replaces `from` by these positions, each with its number of copies. Whether it is legal is for a
    /// [`Solver`](crate::tuples::Solver) to say.
    ///
    /// # Errors
    /// If a position has too few or too many numbers.
    pub fn move_leaving(&self, from: &Tuple, left: &[(Tuple, Number)]) -> Result<Move<Tuple>> {
        for position in left.iter().map(|(position, _)| position).chain([from]) {
            self.require_position(position)?;
        }
        let from = from.to_point();
        if self.has_header() {
            Ok(Move::new(&from, &heaps_of(left)))
        } else {
            let left: Heaps = heaps_of(left);
            Ok(Move::new(&from[0], &left))
        }
    }

    pub(crate) fn require_position(&self, position: &Tuple) -> Result<()> {
        require_length(position, &self.rule.header, "a position")
    }

    /// The types for one heap cannot hold the positions of a game with a header.
    pub(crate) fn require_no_header(&self) -> Result<()> {
        if !self.has_header() {
            return Ok(());
        }
        let error = Error::input("this works on one heap, but the rule has a header");
        Err(error.with_hint("use the types of the `tuples` module"))
    }

    /// Whether the inputs are the sizes of one heap, with no header, start or condition.
    pub fn is_on_one_heap(&self) -> bool {
        !self.has_header() && self.has_plain_inputs()
    }

    /// The same game with a header, where it has none.
    pub(crate) fn under_header(&self) -> Self {
        if self.has_header() {
            return self.clone();
        }
        let mut game = self.with_rule(self.rule.under_header());
        game.inputs = self.inputs.clone();
        game
    }

    /// The same moves, with the positions that meet `domain` as the inputs.
    pub(crate) fn on_positions(&self, domain: &Expr) -> Self {
        let mut game = self.clone();
        game.inputs = Inputs::default();
        game.restricted(domain.clone())
    }

    /// The same game, whose inputs must meet `condition` too.
    pub(crate) fn restricted(mut self, condition: Expr) -> Self {
        let earlier = self.inputs.condition.iter();
        let earlier = earlier.map(|earlier| earlier.expr.clone());
        let expr = Expr::all([condition].into_iter().chain(earlier));
        let text = expr.to_string().into();
        self.inputs.condition = Some(Arc::new(Condition {
            expr: expr.without_places(),
            text,
        }));
        self
    }

    /// The input that stands for `position`, if the start shows each of the input's numbers as it is.
    pub(crate) fn input_for(
        &self,
        position: &Point,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Point>> {
        let Some(slots) = self.slots_of_input() else {
            return Ok(None);
        };
        let input: Point = slots.iter().map(|slot| position[*slot].clone()).collect();
        let admission = self.admit(&input, evaluator)?;
        let stands_for_it = matches!(admission, Admission::Position(start) if start == *position);
        Ok(stands_for_it.then_some(input))
    }

    /// For each number of the input, a slot of the position that starts as that number.
    pub(crate) fn slots_of_input(&self) -> Option<Vec<usize>> {
        let numbers = self.starting_numbers();
        let slot_of = |slot| numbers.iter().position(|number| number.is_variable(slot));
        (0..self.input_header().arity()).map(slot_of).collect()
    }

    /// Each number of the first position, in terms of the input.
    pub(crate) fn starting_numbers(&self) -> Vec<Expr> {
        match &self.inputs.start {
            Some(start) => start.numbers.clone(),
            None => self.rule.header.variables(),
        }
    }

    pub(crate) fn input_header(&self) -> &Header {
        let start = self.inputs.start.as_ref();
        start.map_or(&self.rule.header, |start| &start.header)
    }

    /// Whether every input is meant, and is its own position.
    pub(crate) fn has_plain_inputs(&self) -> bool {
        self.inputs.start.is_none() && self.inputs.condition.is_none()
    }

    pub(crate) fn admit(&self, input: &Point, evaluator: &mut Evaluator) -> Result<Admission> {
        let at_input = |error: Error, text| {
            let error = error.prefixed(format_args!("at the input {}", input.named()));
            error.in_text(text)
        };
        evaluator.place(input);
        if let Some(condition) = &self.inputs.condition {
            let holds = evaluator.holds(&condition.expr);
            if !holds.map_err(|error| at_input(error, &condition.text))? {
                return Ok(Admission::FailsTheCondition);
            }
        }
        let Some(start) = &self.inputs.start else {
            return Ok(Admission::Position(input.clone()));
        };
        let numbers = start.numbers.iter().map(|number| evaluator.number(number));
        let position: Result<Point> = numbers.collect();
        let position = position.map_err(|error| at_input(error, &start.text))?;
        if position.iter().any(Int::is_negative) {
            return Ok(Admission::StartsBelowZero);
        }
        Ok(Admission::Position(position))
    }

    fn admitted(&self, input: &Point, admission: Admission) -> Result<Point> {
        let cause = match admission {
            Admission::Position(position) => return Ok(position),
            Admission::FailsTheCondition => {
                format!(
                    "it does not meet the condition `{}`",
                    self.condition().unwrap_or("")
                )
            }
            Admission::StartsBelowZero => {
                format!(
                    "the start `{}` gives it a negative number",
                    self.start().unwrap_or("")
                )
            }
        };
        let input = input.named();
        Err(Error::input(format!(
            "{input} is not an input of this game: {cause}"
        )))
    }
}

fn require_length(tuple: &Tuple, header: &Header, what: &str) -> Result<()> {
    if tuple.numbers().len() == header.arity() {
        return Ok(());
    }
    let wanted = match header.arity() {
        1 => "one number".into(),
        count => format!("{count} numbers ({})", header.listed()),
    };
    let given = tuple.numbers().len();
    Err(Error::input(format!(
        "{what} of this game has {wanted}, but {tuple:#} has {given}"
    )))
}
