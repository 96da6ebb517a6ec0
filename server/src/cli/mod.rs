//! The binary's flags and commands.

mod arenas;
mod backups;
mod gateway;
mod greeting;
mod health;
mod manual;
mod nats;
mod operator;
mod process;
mod serve;
mod site;
mod worker;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use clap_complete::Shell;

use crate::base::pools::cores;

/// The server of Catch Me If You Can. Without a command, it serves.
#[derive(Parser)]
#[command(name = "catchme-server", version)]
struct CommandLine {
    /// The SQLite file, which is created if need be
    #[arg(
        long,
        env = "CATCHME_DB",
        default_value = "catchme.db",
        value_name = "FILE",
        global = true
    )]
    db: PathBuf,
    #[command(flatten)]
    backups: backups::Flags,
    #[command(flatten)]
    serve: serve::Flags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Operator(operator::Command),
    #[command(flatten)]
    Backups(backups::Command),
    /// Hold WebSockets for a core on another machine
    Gateway(gateway::Flags),
    /// Do the engine's work for a core on another machine
    Worker(worker::Flags),
    /// Ask the running server whether it is well, and exit with 0 if it is
    Health {
        /// Where it listens [default: as for serving]
        #[arg(long, value_name = "HOST:PORT")]
        listen: Option<String>,
    },
    /// Print a shell's completion script
    Completions { shell: Shell },
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Manual { folder: PathBuf },
}

/// Runs the `catchme-server` binary. Not part of the library's interface.
pub fn main() -> ExitCode {
    let CommandLine { db, serve, backups, command } = CommandLine::parse();
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    // One core is left to the thread that commits. Sharing it would cost more CPU for each move,
    // and serve no more of them. A gateway has no such thread.
    let is_gateway = matches!(command, Some(Command::Gateway(_)));
    runtime.worker_threads(if is_gateway { cores() } else { (cores() - 1).max(1) });
    let runtime = runtime.enable_all().build().expect("threads for the runtime");
    let done = runtime.block_on(async {
        match command {
            Some(Command::Operator(command)) => operator::run(&db, &backups.plan(), command).await,
            Some(Command::Backups(command)) => backups::run(&db, &backups.plan(), command).await,
            Some(Command::Gateway(flags)) => gateway::run(flags).await,
            Some(Command::Worker(flags)) => worker::run(flags).await,
            Some(Command::Health { listen }) => {
                health::check(&listen.unwrap_or(serve.listen)).await
            }
            Some(Command::Completions { shell }) => manual::print_completions(shell),
            Some(Command::Manual { folder }) => manual::write_pages(&folder),
            None => serve::run(db, serve, backups.plan()).await,
        }
    });
    runtime.shutdown_background();
    done.map_or_else(
        |sentence| {
            eprintln!("{sentence}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
