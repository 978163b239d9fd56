//! The line that answers each position.

use divisor_game::tuples::{Position, Tuple};
use divisor_game::{Answer, Basis, Number, divisor};
use divisor_game_report::{Session, answer_json, conjecture_note, into_groups};

use super::grundy;
use crate::args::{Labels, MethodName, SolveArgs};
use crate::commands::context::{Context, offering_conjecture};
use crate::commands::method;
use crate::failure::{Result, note};
use crate::input::plain;

pub(super) struct Answerer<'a, 'c> {
    args: &'a SolveArgs,
    context: &'a mut Context<'c>,
    session: Session<'c>,
    win_line: String,
    lose_line: String,
    /// Whether a single number is answered by its parity.
    goes_by_parity: bool,
    has_noted_conjecture: bool,
}

/// A short line in a buffer of fixed width.
struct PaddedLine {
    bytes: [u8; Self::WIDTH],
    length: usize,
}

impl PaddedLine {
    const WIDTH: usize = 16;

    fn new(line: &str) -> Option<Self> {
        let mut bytes = [0; Self::WIDTH];
        bytes
            .get_mut(..line.len())?
            .copy_from_slice(line.as_bytes());
        Some(Self {
            bytes,
            length: line.len(),
        })
    }
}

impl<'a, 'c> Answerer<'a, 'c> {
    pub(super) fn new(args: &'a SolveArgs, context: &'a mut Context<'c>) -> Self {
        let (win, lose) = match &args.labels {
            Some(Labels { win, lose }) => (win.as_str(), lose.as_str()),
            None => ("true", "false"),
        };
        let game = &context.game;
        let goes_by_parity = matches!(args.method, None | Some(MethodName::Parity))
            && !args.wants_grundy()
            && game.is_divisor_game()
            && game.start().is_none();
        Self {
            session: context.session().with_conjectures(args.conjecture),
            win_line: format!("{win}\n"),
            lose_line: format!("{lose}\n"),
            goes_by_parity,
            has_noted_conjecture: false,
            args,
            context,
        }
    }

    /// Whether the line for a single number depends only on its last digit.
    pub(super) fn has_plain_answers(&self) -> bool {
        self.goes_by_parity && !self.args.json && self.context.game.condition().is_none()
    }

    /// Answers the lines of bare digits at the start of the block, and returns how many bytes and lines they take.
    /// The answers must be plain.
    pub(super) fn answer_plain_lines(&mut self, block: &str) -> (usize, u64) {
        let lines = PaddedLine::new(&self.win_line).zip(PaddedLine::new(&self.lose_line));
        let Some((win, lose)) = lines else {
            return (0, 0);
        };
        let buffer = &mut self.context.output.buffer;
        // Random numbers would mispredict a branch, so a fixed width is copied and then cut to the true one.
        plain::parities(block.as_bytes(), |is_even| {
            let line = std::hint::select_unpredictable(is_even, &win, &lose);
            let end = buffer.len() + line.length;
            buffer.extend_from_slice(&line.bytes);
            buffer.truncate(end);
        })
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.context.output.flush()
    }

    /// Answers the sum of the inputs that these numbers make, in groups with a number for each name.
    pub(super) fn answer_numbers(&mut self, numbers: &[Number], names: &[&str]) -> Result<()> {
        match numbers {
            [heap] if self.has_plain_answers() => self.print_winner(divisor::parity(heap)),
            _ if numbers.len() == names.len() => self.answer(&[Tuple::new(numbers)]),
            _ => self.answer(&into_groups(numbers, names)?),
        }
    }

    /// Answers the sum of these inputs.
    pub(super) fn answer(&mut self, inputs: &[Tuple]) -> Result<()> {
        if self.args.wants_grundy() {
            return self.answer_grundy(inputs);
        }
        let skips_the_solver = self.goes_by_parity || self.args.method.is_some();
        if skips_the_solver && self.context.game.condition().is_some() {
            // Making the position refuses an input that --where leaves out.
            self.session.position(inputs)?;
        }
        let (wins, basis) = match (inputs, self.args.method) {
            ([input], _) if self.goes_by_parity => {
                (divisor::parity(&input.numbers()[0]), Basis::Proved)
            }
            ([input], Some(name)) => {
                let run = method::run(name, &input.numbers()[0], self.context)?;
                (run.first_player_wins, Basis::Computed)
            }
            _ => {
                let answer = self.solve(&self.session.position(inputs)?)?;
                (answer.first_player_wins, answer.basis)
            }
        };
        if self.args.json {
            let json = answer_json(&self.context.game, inputs, wins, basis);
            return self.context.print_json(&json);
        }
        self.print_winner(wins)
    }

    fn print_winner(&mut self, first_player_wins: bool) -> Result<()> {
        let line = if first_player_wins {
            &self.win_line
        } else {
            &self.lose_line
        };
        let output = &mut self.context.output;
        output.buffer.extend_from_slice(line.as_bytes());
        output.flush_if_full()
    }

    fn answer_grundy(&mut self, inputs: &[Tuple]) -> Result<()> {
        let position = self.session.position(inputs)?;
        let answer = grundy::answer(&mut self.session, &position)?;
        if answer.basis == Basis::Conjectured && !self.has_noted_conjecture {
            self.has_noted_conjecture = true;
            grundy::note_conjecture(&self.session);
        }
        if self.args.json {
            self.context
                .print_json(&answer.json(&self.context.game, inputs))
        } else {
            self.context.output.line(&answer.value)
        }
    }

    fn solve(&mut self, position: &Position) -> Result<Answer> {
        let answer = self
            .session
            .solve(position)
            .map_err(|error| offering_conjecture(error, &self.session, position))?;
        if answer.basis == Basis::Conjectured && !self.has_noted_conjecture {
            self.has_noted_conjecture = true;
            note(conjecture_note(&self.session, position));
        }
        Ok(answer)
    }
}
