//! The signals that ask the program to stop: Ctrl-C, `kill`, and a closed terminal.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::{fs, process};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The number of the signal that has arrived, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Catches the signals, but for those that the caller ignores, as `nohup` does.
pub(super) fn catch() {
    let ignored = ignored_signals();
    let mut signals = vec![SIGINT, SIGTERM];
    // Where the system does not tell what is ignored, catching a hangup would defeat `nohup`.
    #[cfg(unix)]
    if ignored.is_some() {
        signals.push(signal_hook::consts::SIGHUP);
    }
    for signal in signals {
        if ignored.is_none_or(|mask| mask & (1 << (signal - 1)) == 0) {
            // A signal that cannot be caught still ends the program.
            let _ = signal_hook::flag::register_usize(signal, RECEIVED.clone(), signal as usize);
        }
    }
}

/// A mask in which the lowest bit stands for signal 1. Only Linux tells it without unsafe code.
fn ignored_signals() -> Option<u128> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

pub(super) fn received() -> Option<c_int> {
    match RECEIVED.load(Ordering::Relaxed) {
        0 => None,
        signal => Some(signal as c_int),
    }
}

/// Records a Ctrl-C that came as a key and not as a signal.
pub(super) fn receive_interrupt() {
    RECEIVED.store(SIGINT as usize, Ordering::Relaxed);
}

/// Ends the program by the signal itself, since a shell stops its loop only for a child that died so.
pub(super) fn die_by(signal: c_int) -> ! {
    // The first process of a container cannot be killed by its own signal.
    if cfg!(unix) && process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(128 + signal)
}
