//! The real `catchme` binary: in pipes, in a pseudo-terminal, and against a real server.

#![cfg(unix)]

mod accounts;
mod board;
mod catalogs;
mod challenges;
mod halts;
mod houses;
mod inbox;
mod keyboard;
mod layout;
mod lobby;
mod online;
mod pauses;
mod people;
mod puzzles;
mod records;
mod searches;
mod support;

mod tournaments;
