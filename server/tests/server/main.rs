//! The server as its clients see it: real sockets, a real SQLite file, and JSON as it is sent.

mod accounts;
mod chat;
mod clocks;
mod computer;
mod contract;
mod crashes;
mod duels;
mod faults;
mod history;
mod houses;
mod limits;
mod lobbies;
mod operating;
mod pages;
mod pairing;
mod playing;
mod releases;
mod soak;
mod studies;
mod support;
mod watching;
