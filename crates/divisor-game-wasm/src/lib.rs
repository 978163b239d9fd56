//! The engine of the web page: one function from a question in JSON to its reply in JSON.
//!
//! `web/src/engine/protocol.ts` describes both. All game logic and wording come from the library and
//! the report crate.

mod answers;
#[cfg(target_family = "wasm")]
mod browser;
mod engine;
mod host;
mod matches;
mod question;
mod remark;
mod tables;
#[cfg(test)]
mod tests;

pub use engine::Engine;
pub use host::Host;
