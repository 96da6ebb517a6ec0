//! The real `catchme` binary: in pipes, in a pseudo-terminal, and against a real server.

#![cfg(unix)]

mod accounts;
mod catalogs;
mod houses;
mod keyboard;
mod online;
mod searches;
mod support;
mod table;
