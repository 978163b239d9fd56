//! What people see of [`divisor_game`], as values: explanations, laws, tables, matches and charts.
//!
//! The crate has no terminal, clock, files or flags. A [`FrontEnd`] brings those, and opens a [`Session`] on a game.
//! A report gives its text as a [`Document`], which renders for a terminal or serialises for a page, and its JSON as
//! a value that `serde` writes.
//!
//! | Question | Type |
//! | --- | --- |
//! | Who wins, and why? | [`Explanation`] |
//! | What do the four methods cost? | [`Trial`] |
//! | What are the values? | [`TableWriter`], [`SummaryReport`], [`Chart`] |
//! | Is a published b-file right? | [`BfileComparison`] |
//! | Is there a formula, and is mine right? | [`LawReport`] |
//! | Can I win? | [`Match`] |

mod brackets;
mod catalog;
mod chart;
mod conjecture;
mod document;
mod error;
mod explain;
mod groups;
mod grundy;
mod json;
mod law;
mod measure;
mod methods;
mod notation;
mod play;
mod player;
mod ranges;
mod session;
mod splitter;
mod summary;
mod table;
mod terms;
mod words;

pub use catalog::{games_json, games_text};
pub use chart::{Chart, ChartKind, Medium};
pub use conjecture::{conjecture_note, conjecture_used};
pub use document::{Block, Call, Cell, Document, Style};
pub use error::{Error, Result};
pub use explain::{Explanation, Length};
pub use groups::{into_groups, read_groups};
pub use grundy::GrundyAnswer;
pub use json::answer_json;
pub use law::LawReport;
pub use measure::Measure;
pub use methods::{Trial, Working, WorkingStep};
pub use notation::ShownMove;
pub use play::{Event, Happening, Match, Need, Opponent, TYPING_HELP};
pub use player::Player;
pub use ranges::{input_ranges, read_bounds};
pub use session::{Control, FrontEnd, Session};
pub use splitter::{Flaw, Splitter, Unreadable};
pub use summary::SummaryReport;
pub use table::{Alignment, Bfile, BfileComparison, TableFormat, TableWriter};
pub use words::{clipped, grouped, octal_meaning, quoted, without_comment};
