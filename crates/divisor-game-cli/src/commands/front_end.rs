//! The command line as a front end of the reports: its clock, the names of its flags, and its failures.

use divisor_game_report::{Control, Error, FrontEnd};

use crate::failure::{Failure, Kind};
use crate::watch::Watch;

impl FrontEnd for Watch {
    fn timed(&self, work: &mut dyn FnMut()) -> Result<(), Error> {
        let ended = Watch::timed(self, || {
            work();
            Ok(())
        });
        ended.map_err(|_| Error::Interrupted)
    }

    fn is_time_up(&self) -> bool {
        self.check().is_err()
    }

    fn name_of(&self, control: Control) -> &str {
        match control {
            Control::AllMoves => "--all-moves",
            Control::LastHeap => "--to",
            Control::Json => "--json",
            Control::Explain => "`divisor-game explain`",
            Control::Law => "`divisor-game law`",
            Control::Plot => "`divisor-game plot`",
            Control::ValuesChart => "--kind values",
            Control::GridChart => "--kind grid",
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Library(error) => error.into(),
            Error::Input(message) => Self::input(message),
            Error::Limit { message, hint } => match hint {
                Some(hint) => Self::limit(message).hint(hint),
                None => Self::limit(message),
            },
            Error::Interrupted => Self::new(Kind::Interrupted, ""),
        }
    }
}
