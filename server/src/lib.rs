//! The multiplayer server of *Catch Me If You Can*: one binary, one SQLite file.
//!
//! ```no_run
//! # async fn serve() -> Result<(), Box<dyn std::error::Error>> {
//! use catchme_server::{Config, Server};
//!
//! let server = Server::open(Config::new("catchme.db")).await?;
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
//! server.run(listener, async { tokio::signal::ctrl_c().await.unwrap() }).await?;
//! # Ok(())
//! # }
//! ```

mod accounts;
mod app;
mod base;
mod broker;
mod chores;
mod cli;
mod delivery;
mod game;
mod gateways;
mod homework;
mod houses;
mod inbox;
mod lobby;
mod matches;
mod moderation;
mod people;
mod push;
mod puzzles;
mod server;
mod storage;
mod studies;
#[cfg(test)]
mod tests;
mod tournaments;
mod web;

pub use base::config::{BackupPlan, Config, Mode, Nats, Waits};
#[doc(hidden)]
pub use cli::main;
pub use server::Server;
pub use storage::OpenError;
