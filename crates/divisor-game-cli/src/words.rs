//! The user's own text, made safe to show in a message.

pub(crate) use divisor_game_report::{clipped, quoted};
