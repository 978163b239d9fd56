//! What an answer rests on.

/// How far an answer can be trusted. Of several, the greatest is the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// Found by exhaustive play from the rule.
    Computed,
    /// From a law that holds for every n.
    Proved,
    /// From a law that fits every heap up to a bound.
    Conjectured,
}

impl std::fmt::Display for Basis {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Computed => "computed",
            Self::Proved => "proved",
            Self::Conjectured => "conjectured",
        })
    }
}
