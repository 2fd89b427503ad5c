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
