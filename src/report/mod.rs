//! Results in words, for people and for other tools.
