//! Waiting less for a program that keeps hanging, so that hundreds of cases do not take an hour.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::process::Ending;

const FULL_WAITS: usize = 2;
const SHORTEST_WAIT: Duration = Duration::from_millis(250);
const TIMES_SLOWEST: u32 = 5;
/// A longer script may rightly take longer than any so far.
const SHORT_SCRIPT: usize = 256 * 1024;

pub(super) struct Patience {
    limit: Duration,
    seen: Mutex<Seen>,
}

#[derive(Clone, Copy, Default)]
struct Seen {
    timeouts: usize,
    is_lost: bool,
    slowest_finish: Option<Duration>,
}

impl Patience {
    pub(super) fn new(limit: Duration) -> Self {
        Self { limit, seen: Mutex::default() }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn limit_for(&self, script: &[u8]) -> Duration {
        match *self.seen() {
            Seen { timeouts, is_lost, slowest_finish: Some(slowest) }
                if (is_lost || timeouts >= FULL_WAITS) && script.len() <= SHORT_SCRIPT =>
            {
                slowest.saturating_mul(TIMES_SLOWEST).max(SHORTEST_WAIT).min(self.limit)
            }
            _ => self.limit,
        }
    }

    pub(super) fn note(&self, ending: Ending, elapsed: Duration) {
        let mut seen = self.seen();
        match ending {
            Ending::TimedOut(_) => seen.timeouts += 1,
            _ => seen.slowest_finish = seen.slowest_finish.max(Some(elapsed)),
        }
    }

    /// Shortens the wait from now on, as repeated timeouts would.
    pub(super) fn lose(&self) {
        self.seen().is_lost = true;
    }

    /// How many runs there were, if there were any and all of them timed out.
    pub(super) fn unbroken_timeouts(&self) -> Option<usize> {
        let Seen { timeouts, slowest_finish, .. } = *self.seen();
        (timeouts > 0 && slowest_finish.is_none()).then_some(timeouts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_repeated_timeouts_shorten_the_wait_and_only_for_short_scripts() {
        let limit = Duration::from_secs(5);
        let patience = Patience::new(limit);
        patience.note(Ending::TimedOut(limit), limit);
        assert_eq!(patience.unbroken_timeouts(), Some(1));
        patience.note(Ending::Exited(std::process::ExitStatus::default()), Duration::from_millis(100));
        assert_eq!((patience.unbroken_timeouts(), patience.limit_for(b"quit")), (None, limit));
        patience.note(Ending::TimedOut(limit), limit);
        assert_eq!(patience.limit_for(b"quit"), Duration::from_millis(500));
        assert_eq!(patience.limit_for(&vec![b'\n'; SHORT_SCRIPT + 1]), limit);
    }
}
