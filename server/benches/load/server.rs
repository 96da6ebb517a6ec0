//! A process that answers HTTP: the whole server, a core or a gateway.

use std::path::PathBuf;

use catchme_protocol::Session;
use reqwest::Client;
use tempfile::TempDir;

use crate::process::{CATCHME, Process};

pub struct Server {
    pub address: String,
    pub http: Client,
    pub process: Process,
    /// Where the database is. A gateway has none.
    folder: Option<TempDir>,
}

impl Server {
    pub async fn new() -> Server {
        Server::with(&["--no-rate-limits"]).await
    }

    pub async fn with(flags: &[&str]) -> Server {
        Server::with_database(Process::new(&[&[CATCHME], flags].concat()), "127.0.0.1").await
    }

    /// The database is in the build folder, since the temporary one may be in memory.
    pub async fn with_database(process: Process, ip: &str) -> Server {
        Server::of(process, ip, Some(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())).await
    }

    pub async fn of(process: Process, ip: &str, folder: Option<TempDir>) -> Server {
        let http = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let mut server = Server { address: format!("{ip}:0"), http, process, folder };
        server.start().await;
        server
    }

    /// Starts the process, on the same port as before if this is a restart. Returns once it is
    /// listening.
    pub async fn start(&mut self) {
        let db = self.folder.is_some().then(|| self.db());
        let mut flags = vec!["--listen", &self.address];
        flags.extend(db.iter().flat_map(|db| ["--db", db.to_str().unwrap()]));
        self.address = self.process.start(&flags).await.replace("listening on http://", "");
    }

    pub fn db(&self) -> PathBuf {
        self.folder.as_ref().expect("a database").path().join("catchme.db")
    }

    pub async fn get(&self, path: &str) -> String {
        let response =
            self.http.get(format!("http://{}{path}", self.address)).send().await.unwrap();
        response.error_for_status().unwrap().text().await.unwrap()
    }

    pub async fn guest(&self) -> Session {
        let response = self.http.post(format!("http://{}/api/v1/guests", self.address)).send();
        response.await.unwrap().json().await.unwrap()
    }

    pub async fn is_healthy(&self) -> bool {
        let response = self.http.get(format!("http://{}/healthz", self.address)).send().await;
        response.unwrap().status().is_success()
    }

    /// Returns once the default stock of fresh houses is whole, and so costs no more CPU.
    pub async fn stocked(&self) {
        while !self.get("/metrics").await.contains("catchme_fresh_houses 40\n") {
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        }
    }
}
