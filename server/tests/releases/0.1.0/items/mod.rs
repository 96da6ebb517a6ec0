//! Every public item of 0.1.0, as a program written against it may use them. Compiling is the test.

#![allow(clippy::type_complexity, reason = "signatures are spelt out")]

mod engine;
mod houses;
mod migrations;
mod protocol;
mod rules;
mod server;
