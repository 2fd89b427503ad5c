//! What a program has already replied, so that an experiment need not start it to hear the same again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use crate::process::{Ending, Reply};

/// No more replies are kept once they take so many bytes. A game in plain text needs a tenth of it.
const MOST_BYTES: usize = 64 << 20;

/// A digest of all that one start of the program has said and been told. A program that draws lots, or tells the
/// time, has another history at each start, so none of its replies is taken for that of another start.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct History(u64);

impl History {
    pub(super) fn and(self, next: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (self, next).hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Default)]
pub(super) struct Replies(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    replies: HashMap<History, Arc<Reply>>,
    bytes: usize,
}

impl Replies {
    /// `history` ends in the input that was replied to.
    pub(super) fn to(&self, history: History) -> Option<Arc<Reply>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).replies.get(&history).cloned()
    }

    pub(super) fn keep(&self, history: History, reply: &Arc<Reply>) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A timeout may be due to the load on the machine, so it has to be seen each time.
        if kept.bytes < MOST_BYTES
            && !matches!(reply.ending, Some(Ending::TimedOut(_)))
            && kept.replies.insert(history, Arc::clone(reply)).is_none()
        {
            kept.bytes += reply.text.len();
        }
    }
}
