//! The two console games, over any reader and writer.
