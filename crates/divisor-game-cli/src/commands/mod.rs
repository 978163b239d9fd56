//! One module for each command.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod explain;
pub(crate) mod games;
pub(crate) mod law;
mod method;
pub(crate) mod play;
pub(crate) mod plot;
pub(crate) mod solve;
pub(crate) mod table;

use std::process::ExitCode;

use divisor_game::{Basis, Game, Law, Position, Quantity, Solver};

use crate::args::{Cli, Command};
use crate::failure::{Failure, Result, note};
use crate::output::Output;
use crate::watch::Watch;
use crate::{input, words};

/// What every command works with.
pub(crate) struct Context<'c> {
    game: Game,
    watch: &'c Watch,
    output: &'c mut Output,
}

pub(crate) fn run(cli: Cli, watch: &Watch, output: &mut Output) -> Result<ExitCode> {
    if cli.command.is_some() && cli.solve != solve::Args::default() {
        return Err(Failure::input("a command's own flags go after its name"));
    }
    let command = cli.command.unwrap_or(Command::Solve(cli.solve));
    let game = cli.game.game(if let Command::Check(args) = &command {
        &args.claim
    } else {
        ""
    })?;
    let context = &mut Context {
        game,
        watch,
        output,
    };
    let done = match &command {
        Command::Law(args) => return law::run(args, context),
        Command::Check(args) => return check::run(args, context),
        Command::Solve(args) => solve::run(args, context),
        Command::Explain(args) => explain::run(args, context),
        Command::Compare(args) => compare::run(args, context),
        Command::Table(args) => table::run(args, context),
        Command::Play(args) => play::run(args, context),
        Command::Plot(args) => plot::run(args, context),
        Command::Games(args) => games::run(args, context),
        Command::Completions(args) => completions::run(args, context),
    };
    done.map(|()| ExitCode::SUCCESS)
}

impl Context<'_> {
    fn solver(&self, conjectures: bool) -> Solver {
        Solver::new(&self.game, &self.watch.budget).with_conjectures(conjectures)
    }

    fn paragraph(&mut self, text: impl AsRef<str>) -> Result<()> {
        self.output.line(words::wrapped(text.as_ref()))
    }

    /// Text for people opens with what an octal code means.
    fn introduce_code(&mut self) -> Result<()> {
        words::octal_code(&self.game).map_or(Ok(()), |meaning| self.paragraph(meaning + "\n"))
    }
}

/// The heaps in a command's arguments, as they were given and as one position.
fn position(arguments: &[String]) -> Result<(Vec<divisor_game::Number>, Position)> {
    let heaps = input::numbers(arguments)?;
    if heaps.is_empty() {
        return Err(Failure::input("there is no number among the arguments"));
    }
    Ok((heaps.clone(), Position::new(heaps)))
}

/// The law that would answer this position, with its quantity.
fn law_for(solver: &Solver, position: &Position, basis: Basis) -> Option<(Quantity, Law)> {
    let quantities = [Quantity::Outcome, Quantity::Grundy]
        .into_iter()
        .skip(usize::from(position.single().is_none()));
    quantities
        .filter_map(|quantity| Some((quantity, solver.law(quantity)?)))
        .find(|(_, law)| law.basis == basis)
}

fn conjecture(solver: &Solver, position: &Position) -> Option<String> {
    let (quantity, law) = law_for(solver, position, Basis::Conjectured)?;
    Some(format!(
        "the conjecture that {}. {}",
        law::statement(quantity, &law),
        law::evidence(&law)
    ))
}

/// A position that is out of reach may still have a conjecture to offer.
fn offering_conjecture(failure: Failure, solver: &Solver, position: &Position) -> Failure {
    match conjecture(solver, position).filter(|_| failure.is_past_limit()) {
        Some(conjecture) => failure.hint(format!("--conjecture answers from {conjecture}")),
        None => failure,
    }
}

fn admit_conjecture(solver: &Solver, position: &Position) {
    note(format_args!(
        "not proved: this rests on {}",
        conjecture(solver, position).unwrap_or("a conjecture.".into())
    ));
}
