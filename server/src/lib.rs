//! The multiplayer server of *Catch Me If You Can*: one binary, one SQLite file.
//!
//! ```no_run
//! # async fn serve() -> Result<(), Box<dyn std::error::Error>> {
//! use catchme_server::{Config, Server};
//!
//! let server = Server::open(Config::new("catchme.db")).await?;
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
//! server.run(listener, async { tokio::signal::ctrl_c().await.unwrap() }).await;
//! # Ok(())
//! # }
//! ```

mod api;
mod app;
mod chores;
mod command_line;
mod config;
mod engine;
mod error;
mod http;
mod ids;
mod ignores;
mod json;
mod limits;
mod lobby;
mod matches;
mod metrics;
mod names;
mod pages;
mod passwords;
mod rates;
mod scoresheet;
mod server;
mod shape;
mod socket;
mod storage;
mod sync;
mod table;
#[cfg(test)]
mod tests;
mod workers;

#[doc(hidden)]
pub use command_line::main;
pub use config::{Config, Waits};
pub use server::Server;
pub use storage::OpenError;
