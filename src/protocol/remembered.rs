//! Building each suite once, however many programs are tested on it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use super::contract::Error;
use crate::scenario::Case;

pub(super) struct Suites<K>(Mutex<Option<HashMap<K, Arc<[Case]>>>>);

impl<K: Eq + Hash> Suites<K> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// No lock is held while building, which may wait for other threads that want the same.
    pub(super) fn get(&self, key: K, build: impl FnOnce() -> Result<Vec<Case>, Error>) -> Result<Arc<[Case]>, Error> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().as_ref().and_then(|known| known.get(&key)) {
            return Ok(Arc::clone(known));
        }
        let suite = build()?.into();
        Ok(Arc::clone(lock().get_or_insert_default().entry(key).or_insert(suite)))
    }
}
