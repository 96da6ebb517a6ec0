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

mod app;
mod base;
mod cli;
mod cluster;
mod db;
mod delivery;
mod features;
mod game;
mod http;

pub use app::Server;
pub use base::config::{BackupPlan, Config, Mode, Nats, Waits};
#[doc(hidden)]
pub use cli::main;
pub use db::OpenError;
