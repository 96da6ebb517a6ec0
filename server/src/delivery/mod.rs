//! Getting messages to sockets.

pub mod ignores;
