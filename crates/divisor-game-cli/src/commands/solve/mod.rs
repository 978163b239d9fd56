//! `solve`: one line for each position, as soon as it has been read.

mod cases;
mod grundy;

use std::io::{IsTerminal, stdin};

use clap::CommandFactory;
use divisor_game::tuples::{Position, Tuple};
use divisor_game::{Answer, Basis, Number, divisor};
use divisor_game_report::{Session, answer_json, conjecture_note, octal_meaning};

use super::context::{Context, offering_conjecture};
use super::method;
use crate::args::{Cli, Labels, MethodName, SolveArgs};
use crate::failure::{Result, note};
use crate::input::{self, Blocks, Reader, plain, split_line};
use cases::{Cases, require_few_heaps};

pub(super) fn run(args: &SolveArgs, context: &mut Context) -> Result<()> {
    if args.wants_grundy() {
        grundy::require_sense(args, &context.game)?;
    }
    if args.method.is_some() {
        method::require_divisor_game("--method", args.sum, context)?;
    }
    if args.numbers.is_empty() && stdin().is_terminal() {
        return context.output.line(Cli::command().render_help());
    }
    if !args.json
        && let Some(meaning) = octal_meaning(&context.game)
    {
        note(meaning);
    }
    let (win, lose) = match &args.labels {
        Some(Labels { win, lose }) => (win.as_str(), lose.as_str()),
        None => ("true", "false"),
    };
    let mut answerer = Answerer {
        session: context.session().with_conjectures(args.conjecture),
        win_line: format!("{win}\n"),
        lose_line: format!("{lose}\n"),
        cases: args.cases.then(|| Cases::new(args.sum)),
        has_noted_conjecture: false,
        args,
        context,
    };
    if args.numbers.is_empty() {
        answerer.stream()?;
    } else {
        answerer.take(&mut numbers_in(&args.numbers)?, true)?;
    }
    answerer.cases.map_or(Ok(()), Cases::finish)
}

/// `solve` is the default command, so a misspelt command arrives here as its first argument.
fn numbers_in(arguments: &[String]) -> Result<Vec<Number>> {
    let is_word = |text: &String| text.len() > 2 && text.chars().all(char::is_alphabetic);
    input::numbers(arguments).map_err(|failure| {
        if arguments.first().is_some_and(is_word) {
            failure.hint("it is not a command either; `divisor-game --help` lists the commands")
        } else {
            failure
        }
    })
}

struct Answerer<'a, 'c> {
    args: &'a SolveArgs,
    context: &'a mut Context<'c>,
    session: Session<'c>,
    win_line: String,
    lose_line: String,
    cases: Option<Cases>,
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

impl Answerer<'_, '_> {
    fn goes_by_parity(&self) -> bool {
        let allows_parity = matches!(self.args.method, None | Some(MethodName::Parity));
        allows_parity && !self.args.wants_grundy() && self.context.game.is_divisor_game()
    }

    fn stream(&mut self) -> Result<()> {
        let mut blocks = Blocks::new(stdin().lock());
        let mut reader = Reader::default();
        let mut numbers = Vec::new();
        let has_plain_answers = self.goes_by_parity() && !self.args.json && !self.args.sum;
        while let Some(mut block) = blocks
            .next()
            .map_err(|failure| failure.prefixed(reader.place()))?
        {
            while !block.is_empty() {
                if has_plain_answers && reader.started && self.has_cases_for(block) {
                    block = self.answer_plain_lines(block, &mut reader);
                    if block.is_empty() {
                        break;
                    }
                }
                let (line, rest) = split_line(block);
                let line_ends = rest.is_some();
                reader.read(line, &mut numbers)?;
                self.take(&mut numbers, line_ends)
                    .map_err(|failure| failure.prefixed(reader.place()))?;
                reader.lines += u64::from(line_ends);
                block = rest.unwrap_or("");
            }
            self.context.output.flush()?;
        }
        if !reader.started && reader.lines <= 1 {
            note("the input has no number");
        }
        reader.finish()
    }

    /// Whether the cases cannot run out in this block. A line takes at least two bytes.
    fn has_cases_for(&self, block: &str) -> bool {
        let max_lines = block.len() as u64 / 2;
        self.cases
            .as_ref()
            .is_none_or(|cases| cases.left() >= max_lines)
    }

    /// Answers the lines of bare digits at the start of the block, and returns the rest of it.
    fn answer_plain_lines<'b>(&mut self, block: &'b str, reader: &mut Reader) -> &'b str {
        let Some(win) = PaddedLine::new(&self.win_line) else {
            return block;
        };
        let Some(lose) = PaddedLine::new(&self.lose_line) else {
            return block;
        };
        let buffer = &mut self.context.output.buffer;
        // Random numbers would mispredict a branch, so a fixed width is copied and then cut to the true one.
        let (bytes, lines) = plain::parities(block.as_bytes(), |is_even| {
            let line = std::hint::select_unpredictable(is_even, &win, &lose);
            let end = buffer.len() + line.length;
            buffer.extend_from_slice(&line.bytes);
            buffer.truncate(end);
        });
        if let Some(cases) = &mut self.cases {
            cases.skip(lines);
        }
        reader.lines += lines;
        &block[bytes..]
    }

    /// Answers what `numbers` complete, and leaves in it only the heaps of a sum whose line goes on.
    fn take(&mut self, numbers: &mut Vec<Number>, line_ends: bool) -> Result<()> {
        if let Some(cases) = &mut self.cases {
            let complete = cases.take(numbers.drain(..))?;
            return complete.iter().try_for_each(|heaps| self.answer(heaps));
        }
        if !self.args.sum {
            for heap in numbers.iter() {
                self.answer(std::slice::from_ref(heap))?;
            }
        } else if !line_ends {
            return require_few_heaps(numbers.len() as u64);
        } else if !numbers.is_empty() {
            self.answer(numbers)?;
        }
        numbers.clear();
        Ok(())
    }

    fn answer(&mut self, heaps: &[Number]) -> Result<()> {
        let inputs: Vec<Tuple> = heaps.chunks(1).map(Tuple::new).collect();
        if self.args.wants_grundy() {
            return self.answer_grundy(&inputs);
        }
        let (wins, basis) = match (heaps, self.args.method) {
            ([heap], _) if self.goes_by_parity() => (divisor::parity(heap), Basis::Proved),
            ([heap], Some(name)) => {
                let run = method::run(name, heap, self.context)?;
                (run.first_player_wins, Basis::Computed)
            }
            _ => {
                let answer = self.solve(&self.session.position(&inputs)?)?;
                (answer.first_player_wins, answer.basis)
            }
        };
        if self.args.json {
            return self
                .context
                .print_json(&answer_json(&self.context.game, &inputs, wins, basis));
        }
        let line = if wins {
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
