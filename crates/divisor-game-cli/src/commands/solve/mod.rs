//! `solve`: one line for each position, as soon as it has been read.

mod cases;

use std::io::{IsTerminal, stdin};

use cases::Cases;
use clap::CommandFactory;
use divisor_game::{Answer, Basis, Number, Position, Solver, divisor};
use serde_json::{Value, json};

use super::method::{self, Choice};
use super::{Context, admit_conjecture, offering_conjecture};
use crate::args::Cli;
use crate::failure::{Failure, Result, note};
use crate::input::{self, Blocks, Reader, plain, split_line};
use crate::words;

/// The heaps of one sum are all held at once.
const MOST_HEAPS: usize = 10_000_000;

#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct Args {
    /// Heap sizes, such as 12, 1e18 or 10^18+3. With none, they are read from standard input
    #[arg(value_name = "N", allow_negative_numbers = true)]
    numbers: Vec<String>,
    /// The arguments, or each input line, are the heaps of one position
    #[arg(long)]
    sum: bool,
    /// Contest input: the first number counts the cases. With --sum, a case is a count and then its heaps
    #[arg(long)]
    cases: bool,
    /// Words to print in place of true and false
    #[arg(long, value_name = "WIN,LOSE", value_parser = labels, allow_hyphen_values = true)]
    labels: Option<[String; 2]>,
    /// Divisor Game only: which method answers
    #[arg(long, value_enum, ignore_case = true)]
    method: Option<Choice>,
    /// Answer from a law that is not proved, where no exact way is quick
    #[arg(long)]
    conjecture: bool,
    /// One JSON object a line, with the basis of the answer
    #[arg(long)]
    json: bool,
}

fn labels(text: &str) -> std::result::Result<[String; 2], String> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [win, lose] if !win.is_empty() && !lose.is_empty() => Ok([win.into(), lose.into()]),
        _ => Err("write two words with a comma between them, such as Alice,Bob".into()),
    }
}

pub(super) fn json_fields(heaps: &[Number], first_player_wins: bool, basis: Basis) -> Value {
    let heaps: Vec<String> = heaps.iter().map(Number::to_string).collect();
    json!({"heaps": heaps, "first_player_wins": first_player_wins, "basis": basis.to_string()})
}

pub(super) fn run(args: &Args, context: &mut Context) -> Result<()> {
    if args.method.is_some() {
        method::require_divisor_game("--method", args.sum, context)?;
    }
    if args.numbers.is_empty() && stdin().is_terminal() {
        return context.output.line(Cli::command().render_help());
    }
    if let Some(meaning) = words::octal_code(&context.game).filter(|_| !args.json) {
        note(meaning);
    }
    let [win, lose] = args
        .labels
        .clone()
        .unwrap_or(["true".into(), "false".into()]);
    let mut answerer = Answerer {
        solver: context.solver(args.conjecture),
        lines: [lose + "\n", win + "\n"],
        cases: args.cases.then(|| Cases::new(args.sum)),
        admitted: false,
        args,
        context,
    };
    if args.numbers.is_empty() {
        answerer.stream()?;
    } else {
        let is_word = |text: &String| text.len() > 2 && text.chars().all(char::is_alphabetic);
        let mut numbers =
            input::numbers(&args.numbers).map_err(|failure| match args.numbers.first() {
                Some(first) if is_word(first) => {
                    failure.hint("it is no command either; `divisor-game --help` lists those")
                }
                _ => failure,
            })?;
        answerer.take(&mut numbers, true)?;
    }
    answerer.cases.map_or(Ok(()), Cases::finish)
}

struct Answerer<'a, 'c> {
    args: &'a Args,
    context: &'a mut Context<'c>,
    solver: Solver,
    /// For a loss and for a win.
    lines: [String; 2],
    cases: Option<Cases>,
    /// Whether the use of a conjecture has been noted.
    admitted: bool,
}

impl Answerer<'_, '_> {
    fn is_parity(&self) -> bool {
        self.context.game.is_divisor_game()
            && self
                .args
                .method
                .is_none_or(|method| method == Choice::Parity)
    }

    fn stream(&mut self) -> Result<()> {
        let (mut blocks, mut reader, mut numbers) =
            (Blocks::new(stdin().lock()), Reader::default(), Vec::new());
        let plain_answers = self.is_parity() && !self.args.json && !self.args.sum;
        while let Some(mut block) = blocks
            .next()
            .map_err(|failure| failure.prefixed(reader.place()))?
        {
            while !block.is_empty() {
                // A line takes at least two bytes, so the cases cannot run out in here.
                let roomy = self
                    .cases
                    .as_ref()
                    .is_none_or(|cases| cases.left() >= block.len() as u64 / 2);
                if plain_answers && reader.started && roomy {
                    let (bytes, lines) = self.answer_plainly(block);
                    self.cases.iter_mut().for_each(|cases| cases.skip(lines));
                    (block, reader.lines) = (&block[bytes..], reader.lines + lines);
                    if block.is_empty() {
                        break;
                    }
                }
                let (line, rest) = split_line(block);
                reader.read(line, &mut numbers)?;
                self.take(&mut numbers, rest.is_some())
                    .map_err(|failure| failure.prefixed(reader.place()))?;
                (block, reader.lines) =
                    (rest.unwrap_or(""), reader.lines + u64::from(rest.is_some()));
            }
            self.context.output.flush()?;
        }
        if !reader.started && reader.lines <= 1 {
            note("the input has no number");
        }
        reader.finish()
    }

    /// Copying a fixed width and moving on by the true one avoids a branch that random numbers would mispredict.
    fn answer_plainly(&mut self, block: &str) -> (usize, u64) {
        const WIDTH: usize = 16;
        if self.lines.iter().any(|line| line.len() > WIDTH) {
            return (0, 0);
        }
        let padded = self.lines.each_ref().map(|line| {
            std::array::from_fn::<_, WIDTH, _>(|at| *line.as_bytes().get(at).unwrap_or(&0))
        });
        let (lengths, buffer) = (
            self.lines.each_ref().map(String::len),
            &mut self.context.output.buffer,
        );
        plain::parities(block.as_bytes(), |even| {
            let end = buffer.len() + lengths[usize::from(even)];
            buffer.extend_from_slice(&padded[usize::from(even)]);
            buffer.truncate(end);
        })
    }

    /// Answers what `numbers` complete, and leaves in it only the heaps of a sum whose line goes on.
    fn take(&mut self, numbers: &mut Vec<Number>, line_ends: bool) -> Result<()> {
        if let Some(cases) = &mut self.cases {
            let complete = cases.take(numbers.drain(..))?;
            return complete.iter().try_for_each(|heaps| self.answer(heaps));
        }
        if !self.args.sum {
            numbers
                .iter()
                .try_for_each(|heap| self.answer(std::slice::from_ref(heap)))?;
        } else if !line_ends {
            return require_few_heaps(numbers.len() as u64);
        } else if !numbers.is_empty() {
            self.answer(numbers)?;
        }
        numbers.clear();
        Ok(())
    }

    fn answer(&mut self, heaps: &[Number]) -> Result<()> {
        let (wins, basis) = match (heaps, self.args.method) {
            ([heap], _) if self.is_parity() => (divisor::parity(heap), Basis::Proved),
            ([heap], Some(method)) => (
                method.run(heap, self.context)?.first_player_wins,
                Basis::Computed,
            ),
            _ => self
                .solve(&Position::new(heaps))
                .map(|answer| (answer.first_player_wins, answer.basis))?,
        };
        if self.args.json {
            return self.context.output.line(json_fields(heaps, wins, basis));
        }
        self.context
            .output
            .buffer
            .extend_from_slice(self.lines[usize::from(wins)].as_bytes());
        self.context.output.flush_if_full()
    }

    fn solve(&mut self, position: &Position) -> Result<Answer> {
        let answer = self.context.watch.timed(|| self.solver.solve(position));
        let answer =
            answer.map_err(|failure| offering_conjecture(failure, &self.solver, position))?;
        if answer.basis == Basis::Conjectured && !std::mem::replace(&mut self.admitted, true) {
            admit_conjecture(&self.solver, position);
        }
        Ok(answer)
    }
}

fn require_few_heaps(count: u64) -> Result<()> {
    if count <= MOST_HEAPS as u64 {
        Ok(())
    } else {
        Err(Failure::limit("a sum may have at most 10 million heaps"))
    }
}
