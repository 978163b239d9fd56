//! What the commands that build a table share: a checkpoint, and a word on how far the table got.

use std::fs;
use std::path::Path;

use divisor_game::{Game, Quantity};

use crate::args::{CheckArgs, Command};
use crate::checkpoint::CheckpointFile;
use crate::failure::{Failure, Kind, Result};
use crate::watch::Watch;

pub(super) struct LongRun<'a> {
    quantity: Quantity,
    checkpoint: Option<&'a Path>,
    output: Option<&'a Path>,
    /// Why this run could keep no checkpoint.
    obstacle: Option<&'static str>,
}

impl<'a> LongRun<'a> {
    pub(super) fn of(command: &'a Command, game: &Game) -> Option<Self> {
        let mut obstacle = game
            .has_header()
            .then_some("--checkpoint works only for a game on one number, with no header");
        let (quantity, saving, output) = match command {
            Command::Table(args) => (args.heaps.measure().quantity(), &args.saving, &args.output),
            Command::Plot(args) => (args.heaps.measure().quantity(), &args.saving, &args.output),
            Command::Law(args) | Command::Check(CheckArgs { law: args, .. }) => {
                if !game.is_on_one_heap() {
                    obstacle.get_or_insert("a law under --start or --where keeps no checkpoint");
                }
                (args.quantity(), &args.saving, &None)
            }
            _ => return None,
        };
        Some(Self {
            quantity,
            checkpoint: saving.checkpoint.as_deref(),
            output: output.as_deref(),
            obstacle,
        })
    }

    pub(super) fn run<T>(
        &self,
        game: &Game,
        watch: &mut Watch,
        command: impl FnOnce(&Watch) -> Result<T>,
    ) -> Result<T> {
        watch.follow_table(self.obstacle.is_none());
        let Some(path) = self.checkpoint else {
            return command(watch).map_err(|failure| self.offering_checkpoint(failure));
        };
        if let Some(obstacle) = self.obstacle {
            return Err(Failure::input(obstacle));
        }
        let file = CheckpointFile::open(path, game, self.quantity)?;
        // This comes second, since only a file that exists can be told from another.
        self.refuse_as_output(path)?;
        watch.budget = file.added_to(watch.budget.clone());
        file.finish(command(watch))
    }

    fn refuse_as_output(&self, checkpoint: &Path) -> Result<()> {
        let real = |path| fs::canonicalize(path).ok();
        let output = self.output.and_then(real);
        if output.is_some() && output == real(checkpoint) {
            return Err(Failure::input("-o and --checkpoint name the same file"));
        }
        Ok(())
    }

    fn offering_checkpoint(&self, failure: Failure) -> Failure {
        if failure.kind != Kind::Stopped || self.obstacle.is_some() {
            return failure;
        }
        failure.hint("--checkpoint FILE saves the values, so that a later run goes on from there")
    }
}
