//! One account of memory for everything that runs under a budget.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result, Topic};

#[derive(Debug)]
pub(super) struct Account {
    limit: u64,
    held: AtomicU64,
}

impl Account {
    pub(super) fn new(limit: u64) -> Arc<Self> {
        Arc::new(Self {
            // No allocation can be larger than this, whatever the caller allows.
            limit: limit.min(isize::MAX as u64),
            held: AtomicU64::new(0),
        })
    }

    pub(super) fn limit(&self) -> u64 {
        self.limit
    }

    #[inline]
    pub(super) fn free(&self) -> u64 {
        self.limit.saturating_sub(self.held.load(Ordering::Relaxed))
    }

    /// The error for a request of `bytes`, when only `available` can be had.
    #[cold]
    pub(super) fn refusal(&self, bytes: u128, available: u64, what: impl Display) -> Error {
        // Rounding to the nearest could make a need read the same as the room that it exceeds.
        let needed = readable_bytes(bytes, f64::ceil);
        let limit = readable_bytes(self.limit.into(), f64::floor);
        let message = if bytes > self.limit.into() {
            format!("{what} needs {needed} of memory, but the memory limit is {limit}")
        } else {
            let left = readable_bytes(available.into(), f64::floor);
            format!(
                "{what} needs {needed} of memory, but only {left} of the {limit} memory limit is left"
            )
        };
        Error::limit(message).about(Topic::Memory)
    }
}

/// Memory that is charged to a budget until this is dropped. Keep it beside the data that it pays for.
#[derive(Debug)]
pub(crate) struct Reservation {
    account: Arc<Account>,
    bytes: u64,
}

impl Reservation {
    pub(super) fn empty(account: &Arc<Account>) -> Self {
        Self {
            account: account.clone(),
            bytes: 0,
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Charges `bytes` in all, in place of what was charged before. A refusal changes nothing.
    pub(crate) fn resize(&mut self, bytes: u128, what: impl Display) -> Result<()> {
        let account = &self.account;
        let wanted = u64::try_from(bytes).unwrap_or(u64::MAX);
        let with_new_size = |held: u64| {
            let total = (held - self.bytes).checked_add(wanted)?;
            (total <= account.limit).then_some(total)
        };
        if account
            .held
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, with_new_size)
            .is_err()
        {
            return Err(account.refusal(bytes, account.free() + self.bytes, what));
        }
        self.bytes = wanted;
        Ok(())
    }

    /// Charges at least `bytes` in all. This is for data that grows in small steps: it charges a
    /// little ahead, so that most calls are one comparison.
    #[inline]
    pub(crate) fn cover(&mut self, bytes: u128, what: impl Display) -> Result<()> {
        if bytes <= self.bytes.into() {
            return Ok(());
        }
        let available = u128::from(self.account.free() + self.bytes);
        let ahead = bytes.saturating_add(bytes / 16).min(available);
        self.resize(ahead.max(bytes), what)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.account.held.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// `round` is applied to the tenths of the unit.
fn readable_bytes(bytes: u128, round: fn(f64) -> f64) -> String {
    const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let unit = bytes.max(1).ilog(1024) as usize;
    match UNITS.get(unit) {
        Some(name) => format!(
            "{} {name}",
            round(bytes as f64 / 1024f64.powi(unit as i32) * 10.0) / 10.0
        ),
        None => "over 1024 EiB".into(),
    }
}

#[cfg(test)]
mod tests {
    use crate::{Budget, Topic};

    #[test]
    fn reservations_share_one_account_and_give_it_back() {
        let budget = Budget::default().with_memory(1000);
        let mut table = budget.reserve(600, "a table").unwrap();
        let refused = budget.clone().reserve(600, "a sieve").unwrap_err();
        assert_eq!(refused.topic(), Some(&Topic::Memory));
        assert!(budget.require_memory(401, "a list").is_err());

        assert!(table.resize(1001, "a table").is_err());
        assert_eq!(budget.free_memory(), 400);
        table.cover(990, "a table").unwrap();
        assert_eq!(budget.free_memory(), 0);

        drop(table);
        assert_eq!(budget.free_memory(), 1000);
    }

    #[test]
    fn a_need_never_reads_the_same_as_the_room_that_it_exceeds() {
        let limit = 256 << 20;
        let budget = Budget::default().with_memory(limit);
        let refusal = |bytes: u64| budget.reserve(bytes.into(), "a table").unwrap_err();
        assert_eq!(
            refusal(limit + 1).to_string(),
            "a table needs 256.1 MiB of memory, but the memory limit is 256 MiB"
        );
        let _sieve = budget.reserve(10, "a sieve").unwrap();
        assert_eq!(
            refusal(limit).to_string(),
            "a table needs 256 MiB of memory, but only 255.9 MiB of the 256 MiB memory limit is left"
        );
    }
}
