//! `perft`.
