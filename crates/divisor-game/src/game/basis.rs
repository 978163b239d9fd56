//! What an answer rests on.

/// How far an answer can be trusted. The variants are ordered from the strongest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// Found by exhaustive play from the rule.
    Computed,
    /// Given by a law that is proved for every n.
    Proved,
    /// Given by a law that fits every heap up to a bound, but is not proved.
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
