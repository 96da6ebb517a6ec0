//! `catchme`: the terminal client and offline tools of *Catch Me If You Can*.

#[macro_use]
mod words;

mod analyst;
mod args;
mod commands;
mod entry;
mod failure;
mod files;
mod help;
mod job;
mod link;
mod output;
mod phrases;
mod plan;
mod referee;
mod screens;
mod server;
mod session;
mod tty;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // Wording the help means parsing a catalog, which a valid command line need not wait for.
    let args = args::Args::try_parse().unwrap_or_else(|_| help::explain());
    match commands::run(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            output::remark(&failure.to_string());
            ExitCode::FAILURE
        }
    }
}
