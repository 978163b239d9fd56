//! The answer as a program. A rule or its law is [lowered](lower) once to a small typed [tree], and each
//! language has one printer for that.

mod cost;
mod helpers;
mod language;
mod lower;
mod print;
mod request;
mod tree;
mod trial;
mod write;

pub use language::Language;
pub use request::{Approach, Program, ProgramRequest};
