//! How fast code hands a case back to plainer code.

use crate::error::{Error, ErrorKind, Result, Topic};

/// Why fast code leaves a case alone. This says nothing against the rule: fast code evaluates it at
/// more points than its meaning does, and in another order, so only the plain engine can blame it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declined {
    /// A result is undefined, or past 64 bits.
    NotAMachineInteger,
    /// The clause or list is not of the form that the technique needs.
    NoFastForm,
    /// Too many moves lead to heaps that have no value yet.
    TooManyWaitingMoves,
    /// A move leaves a heap that is no smaller than its own.
    MoveDoesNotShrink,
    /// The plain evaluator failed on a part of the rule.
    EvaluationFails,
}

/// Why fast code has no result.
#[derive(Debug)]
pub(super) enum Halt {
    /// Plainer code should try.
    Declined(Declined),
    /// The work ends. Plainer code would only take far longer to meet the same limit.
    Stopped(Error),
}

/// The result of fast code.
pub(super) type Fast<T> = std::result::Result<T, Halt>;

impl From<Declined> for Halt {
    fn from(reason: Declined) -> Self {
        Self::Declined(reason)
    }
}

impl From<Error> for Halt {
    #[cold]
    fn from(error: Error) -> Self {
        let ends_the_work = error.is_interruption()
            || error.topic() == Some(&Topic::Memory)
            || error.kind() == ErrorKind::Internal;
        if ends_the_work {
            Self::Stopped(error)
        } else {
            Self::Declined(Declined::EvaluationFails)
        }
    }
}

/// The value, or `None` if the fast code declined.
pub(super) fn unless_declined<T>(result: Fast<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Declined(_)) => Ok(None),
        Err(Halt::Stopped(error)) => Err(error),
    }
}
