//! Keeping our own load from being the cause of a timeout.

use std::sync::{PoisonError, RwLock};

/// Every build and run shares this, but for the one that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

pub(crate) fn shared<T>(run: impl FnOnce() -> T) -> T {
    let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
    run()
}

pub(crate) fn undisturbed<T>(run: impl FnOnce() -> T) -> T {
    let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
    run()
}

/// Runs it beside the others, and after a timeout once more alone.
pub(crate) fn with_second_try<T, E>(run: impl Fn() -> Result<T, E>, is_timeout: impl Fn(&T) -> bool) -> Result<T, E> {
    let first = shared(&run)?;
    if is_timeout(&first) { undisturbed(run) } else { Ok(first) }
}
