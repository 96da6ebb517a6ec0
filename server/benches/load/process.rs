//! The server's process.

use std::path::PathBuf;
use std::process::Stdio;

use reqwest::Client;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, setrlimit};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub fn prepare() {
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit })
        .expect("a higher file limit");
    #[allow(deprecated, reason = "nothing here uses TLS, but reqwest needs a provider")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

pub struct Server {
    pub address: String,
    pub http: Client,
    flags: &'static [&'static str],
    folder: TempDir,
    child: Option<Child>,
}

impl Server {
    /// The database is in the build folder, since the temporary one may be in memory.
    pub async fn new() -> Server {
        Server::with(&["--no-rate-limits"]).await
    }

    pub async fn with(flags: &'static [&'static str]) -> Server {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let http = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let mut server =
            Server { address: "127.0.0.1:0".to_owned(), http, flags, folder, child: None };
        server.start().await;
        server
    }

    /// On the same port as before. Returns once it is listening.
    pub async fn start(&mut self) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_catchme-server"));
        command.env_clear().env("RUST_LOG", "warn").kill_on_drop(true).stdout(Stdio::piped());
        command.args(self.flags).args(["--listen", &self.address, "--db"]).arg(self.db());
        let child = self.child.insert(command.spawn().unwrap());
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next_line().await;
        self.address = line.unwrap().expect("a server").replace("listening on http://", "");
    }

    pub async fn kill(&mut self) {
        self.child.take().unwrap().kill().await.unwrap();
    }

    /// Returns once SIGTERM has ended it cleanly.
    pub async fn terminate(&mut self) {
        let mut child = self.child.take().unwrap();
        kill_process(Pid::from_raw(child.id().unwrap() as i32).unwrap(), Signal::TERM).unwrap();
        assert!(child.wait().await.unwrap().success());
    }

    pub fn db(&self) -> PathBuf {
        self.folder.path().join("catchme.db")
    }

    pub async fn get(&self, path: &str) -> String {
        let response =
            self.http.get(format!("http://{}{path}", self.address)).send().await.unwrap();
        response.error_for_status().unwrap().text().await.unwrap()
    }

    /// Returns once the default stock of fresh houses is whole, and so costs no more CPU.
    pub async fn stocked(&self) {
        while !self.get("/metrics").await.contains("catchme_fresh_houses 40\n") {
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        }
    }

    pub fn resident_mib(&self) -> f64 {
        let status = self.proc_file("status");
        let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        kib.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
    }

    /// User and system time together. `/proc` counts in hundredths.
    pub fn cpu_seconds(&self) -> f64 {
        let stat = self.proc_file("stat");
        let fields = stat.rsplit(") ").next().unwrap().split(' ');
        fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
    }

    fn proc_file(&self, name: &str) -> String {
        std::fs::read_to_string(format!(
            "/proc/{}/{name}",
            self.child.as_ref().unwrap().id().unwrap()
        ))
        .unwrap()
    }
}
