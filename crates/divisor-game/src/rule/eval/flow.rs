//! How a visitor steers a walk.

/// What a visitor returns: true to go on, false to stop the whole walk. A walk returns true if it
/// reached its end.
pub(crate) type Flow = crate::error::Result<bool>;
