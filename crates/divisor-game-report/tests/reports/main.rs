//! The reports, as a front end with no clock sees them.

mod charts;
mod explanations;
mod front_end;
mod laws;
mod matches;
mod methods;
