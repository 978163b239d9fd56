//! `solve`: one line for each position, as soon as it has been read.

mod answers;
mod cases;
mod grundy;

use std::io::{IsTerminal, stdin};

use clap::CommandFactory;
use divisor_game::tuples::Layout;
use divisor_game::{Game, Number};
use divisor_game_report::{Splitter, into_groups, octal_meaning};

use super::context::Context;
use super::method;
use crate::args::{Cli, SolveArgs};
use crate::failure::{Failure, Result, note};
use crate::input::{self, Blocks, Reader, split_line};
use answers::Answerer;
use cases::{Cases, Shape, require_few_heaps};

pub(super) fn run(args: &SolveArgs, context: &mut Context) -> Result<()> {
    let game = context.game.clone();
    let layout = read_layout(args, &game)?;
    let is_sum = layout.as_ref().map_or(args.sum, Layout::makes_sums);
    if args.wants_grundy() {
        grundy::require_sense(args, is_sum, &game)?;
    }
    if args.method.is_some() {
        method::require_divisor_game("--method", is_sum, context)?;
    }
    if args.numbers.is_empty() && stdin().is_terminal() {
        return context.output.line(Cli::command().render_help());
    }
    if !args.json
        && let Some(meaning) = octal_meaning(&game)
    {
        note(meaning);
    }
    let names = game.input_names();
    let groups = Splitter::for_groups(names.len());
    let (shape, splitter) = match &layout {
        Some(layout) => (Some(Shape::layout(layout)), Splitter::default()),
        None if args.cases => (Some(Shape::groups(&names, is_sum)), groups.with_counts()),
        None => (None, groups),
    };
    let answerer = Answerer::new(args, context);
    let mut solving = Solving {
        has_plain_lines: answerer.has_plain_answers() && !is_sum && layout.is_none(),
        cases: shape.map(|shape| Cases::new(shape, args.cases)),
        names: &names,
        is_sum,
        answerer,
    };
    if args.numbers.is_empty() {
        let columns = if layout.is_some() { &[] } else { &names[..] };
        solving.stream(Reader::new(splitter, columns))?;
    } else {
        solving.take(&mut numbers_in(&args.numbers, splitter)?, true)?;
    }
    solving.cases.map_or(Ok(()), Cases::finish)
}

fn read_layout(args: &SolveArgs, game: &Game) -> Result<Option<Layout>> {
    let Some(text) = &args.layout else {
        return Ok(None);
    };
    let layout =
        Layout::new(text, game).map_err(|error| Failure::from(error).prefixed("--layout"))?;
    if args.sum && !layout.makes_sums() {
        return Err(Failure::input(
            "--sum asks for sums, but this layout has one input in each case",
        )
        .hint("a repeated group makes a sum, as in --layout 'N N*n'"));
    }
    Ok(Some(layout))
}

/// `solve` is the default command, so a misspelt command arrives here as its first argument.
fn numbers_in(arguments: &[String], splitter: Splitter) -> Result<Vec<Number>> {
    let is_word = |text: &String| text.len() > 2 && text.chars().all(char::is_alphabetic);
    input::numbers(arguments, splitter).map_err(|failure| {
        if arguments.first().is_some_and(is_word) {
            failure.hint("it is not a command either; `divisor-game --help` lists the commands")
        } else {
            failure
        }
    })
}

/// Gathers numbers into positions, and has each of them answered.
struct Solving<'a, 'c> {
    answerer: Answerer<'a, 'c>,
    /// The names of an input's numbers.
    names: &'a [&'a str],
    is_sum: bool,
    /// Without cases, it is the lines that end groups and sums.
    cases: Option<Cases<'a>>,
    /// Whether a line of bare digits is a position that its last digit answers.
    has_plain_lines: bool,
}

impl Solving<'_, '_> {
    fn stream(&mut self, mut reader: Reader) -> Result<()> {
        let mut blocks = Blocks::new(stdin().lock());
        let mut numbers = Vec::new();
        while let Some(mut block) = blocks
            .next()
            .map_err(|failure| failure.prefixed(reader.place()))?
        {
            while !block.is_empty() {
                if self.has_plain_lines && reader.started && self.has_cases_for(block) {
                    block = self.answer_plain_lines(block, &mut reader);
                    if block.is_empty() {
                        break;
                    }
                }
                let (line, rest) = split_line(block);
                let line_ends = rest.is_some();
                reader.read(line, &mut numbers)?;
                let group_goes_on =
                    reader.is_in_brackets() && !self.short_group(&numbers).is_empty();
                self.take(&mut numbers, line_ends && !group_goes_on)
                    .map_err(|failure| failure.prefixed(reader.place()))?;
                reader.lines += u64::from(line_ends);
                block = rest.unwrap_or("");
            }
            self.answerer.flush()?;
        }
        // A bracket that is never closed leaves a group waiting for its other numbers.
        self.take(&mut numbers, true)?;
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
        let (bytes, lines) = self.answerer.answer_plain_lines(block);
        if let Some(cases) = &mut self.cases {
            cases.skip(lines);
        }
        reader.lines += lines;
        &block[bytes..]
    }

    /// The numbers after the last whole group.
    fn short_group<'n>(&self, numbers: &'n [Number]) -> &'n [Number] {
        numbers.chunks_exact(self.names.len()).remainder()
    }

    /// Answers what `numbers` complete, and leaves in it only the start of a group or sum whose line goes on.
    fn take(&mut self, numbers: &mut Vec<Number>, line_ends: bool) -> Result<()> {
        if let Some(cases) = &mut self.cases {
            let complete = cases.take(numbers.drain(..))?;
            return complete
                .iter()
                .try_for_each(|inputs| self.answerer.answer(inputs));
        }
        let short_group = self.short_group(numbers);
        let answered = numbers.len() - short_group.len();
        // One number too few may have shifted every group of the line, so none is answered.
        if line_ends && !short_group.is_empty() {
            into_groups(short_group, self.names).map_err(|unreadable| {
                Failure::from(unreadable).hint("for a judge's input, with counts or with a group on several lines, use --cases or --layout")
            })?;
        }
        if !self.is_sum {
            for input in numbers.chunks_exact(self.names.len()) {
                self.answerer.answer_numbers(input, self.names)?;
            }
        } else if !line_ends {
            return require_few_heaps(numbers.len() as u64);
        } else if !numbers.is_empty() {
            self.answerer.answer_numbers(numbers, self.names)?;
        }
        numbers.drain(..answered);
        Ok(())
    }
}
