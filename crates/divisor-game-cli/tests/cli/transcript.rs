//! Console transcripts, which the snapshots and the docs' examples both are.
//!
//! A line that starts with `$ ` is a command. The lines up to the next command are what it prints.

use snapbox::Assert;

pub(crate) struct Example<'t> {
    pub(crate) command: &'t str,
    pub(crate) output: String,
}

pub(crate) fn examples(transcript: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    for line in transcript.lines() {
        if let Some(command) = line.strip_prefix("$ ") {
            let output = String::new();
            examples.push(Example { command, output });
        } else if let Some(example) = examples.last_mut() {
            example.output += line;
            example.output += "\n";
        }
    }
    examples
}

/// A comparison that leaves backslashes alone, since they are not paths here.
pub(crate) fn comparison() -> Assert {
    Assert::new().normalize_paths(false)
}
