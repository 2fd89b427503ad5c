//! Game records in Portable Draughts Notation: reading them, replaying them and writing them as scripts.
