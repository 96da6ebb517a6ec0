//! `catchme`: the terminal client and offline tools of *Catch Me If You Can*.
//!
//! The main parts, each of which uses only those below it:
//!
//! - [`commands`] does what the command line in [`args`] asks for. It prints, or opens a screen.
//! - [`screens`] has each full-screen page, and the loop that goes from one to the next.
//! - [`ui`] is the terminal that screens draw on and take events from.
//! - [`widgets`] are the parts that screens are built from, and [`plan`] draws a house.
//! - [`session`] keeps a user's socket and inbox up to date under every screen.
//! - [`server`] has the routes, the socket and the user's identity. For games without a server,
//!   [`offline_server`] takes its place at the other end of a [`connection`].
//! - [`phrases`] puts the protocol's values into [`words`] of the user's language.
//!
//! No modules import each other in a circle. `tests/cli/layout.rs` checks that.

#[macro_use]
mod words;

mod analyst;
mod annotations;
mod args;
mod commands;
mod connection;
mod failure;
mod files;
mod help;
mod job;
mod offline_server;
mod output;
mod phrases;
mod plan;
mod screens;
mod server;
mod session;
mod tournament_entry;
mod tty;
mod ui;
mod widgets;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // Translating the help takes time, so it is done only once the command line has failed to parse.
    let args = args::Args::try_parse().unwrap_or_else(|_| help::print_help_or_error());
    match commands::run(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            output::print_to_stderr(&failure.to_string());
            ExitCode::FAILURE
        }
    }
}
