//! The binary, from outside. The tests drive it through `sh`, as its users do.
#![cfg(unix)]

mod checkpoints;
mod contract;
mod files;
mod manual;
mod pictures;
mod shell;
mod snapshots;
mod stopping;
mod terminal;
mod transcript;
