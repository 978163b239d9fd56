//! Run-time choice of vector instructions for plain loops.

pub(super) use fearless_simd::Level;
use fearless_simd::{Simd, SimdBase};

/// Compiles a block once for each instruction set, and runs the copy for `level`. Only code that is inlined into the
/// block gains, so what it calls is marked `#[inline(always)]`.
macro_rules! vectorised {
    ($level:expr, $body:expr) => {
        fearless_simd::dispatch!($level, _ => $body)
    };
}
pub(super) use vectorised;

/// Whether a vector holds at least 32 bytes.
pub(super) fn has_wide_vectors(level: Level) -> bool {
    fn bytes_in_a_vector<S: Simd>(_: S) -> usize {
        S::u8s::LEN
    }
    fearless_simd::dispatch!(level, simd => bytes_in_a_vector(simd)) >= 32
}

/// Every level that this processor can run.
#[cfg(test)]
pub(super) fn available_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let between: [Option<Level>; 0] = [];
    between
        .into_iter()
        .flatten()
        .chain([Level::baseline(), best])
        .collect()
}
