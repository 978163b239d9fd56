//! The languages that a program can be written in.

/// A language for a [`Program`](crate::Program).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.8.
    Python,
    /// C++17.
    Cpp,
    /// Java 11, with the class `Main`.
    Java,
    /// Go 1.19.
    Go,
    /// JavaScript, for Node 18.
    JavaScript,
    /// Rust 2021.
    Rust,
}

impl Language {
    /// All of them, Python first.
    pub const ALL: [Self; 6] = [
        Self::Python,
        Self::Cpp,
        Self::Java,
        Self::Go,
        Self::JavaScript,
        Self::Rust,
    ];

    /// The name as people write it, such as "C++".
    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Go => "Go",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
        }
    }

    /// Whether it has integers of any size that its operators work on.
    pub(super) fn has_unbounded_integers(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript)
    }
}
