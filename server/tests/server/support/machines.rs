//! The other processes of a site on several machines: its broker, gateways and workers.

use std::process::{ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::*;

/// A real `nats-server` on a free port.
pub struct Broker {
    pub port: u16,
    flags: Vec<String>,
    process: Child,
}

impl Broker {
    pub async fn start() -> Broker {
        Broker::with(&[]).await
    }

    pub async fn with(flags: &[&str]) -> Broker {
        Broker::on("-1", flags.iter().map(|flag| flag.to_string()).collect()).await
    }

    async fn on(port: &str, flags: Vec<String>) -> Broker {
        let mut command = Command::new("nats-server");
        command.args(["--addr", "127.0.0.1", "--port", port]).args(&flags).kill_on_drop(true);
        let mut process = command.stderr(Stdio::piped()).spawn().expect("nats-server on the PATH");
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines();
        let port = loop {
            let line = lines.next_line().await.unwrap().expect("the broker did not start");
            if line.contains("Listening for client connections") {
                break line.rsplit(':').next().unwrap().parse().unwrap();
            }
        };
        tokio::spawn(async move { while let Ok(Some(_)) = lines.next_line().await {} });
        Broker { port, flags, process }
    }

    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    pub async fn kill(&mut self) {
        self.process.kill().await.unwrap();
    }

    /// Starts a broker that was killed again, on the same port.
    pub async fn revive(&mut self) {
        *self = Broker::on(&self.port.to_string(), self.flags.clone()).await;
    }
}

/// A gateway or a worker.
pub struct Machine {
    /// Its ready line.
    pub ready: String,
    process: Child,
    log: NamedTempFile,
}

impl Machine {
    /// Runs the binary with these words until it is ready, or returns what it said when it failed.
    pub async fn try_start(words: &[&str]) -> Result<Machine, String> {
        let (mut command, log) = (command(), NamedTempFile::new().unwrap());
        command.args(words).env("RUST_LOG", "trace").stderr(log.reopen().unwrap());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line =
            BufReader::new(process.stdout.take().unwrap()).lines().next_line().await.unwrap();
        let machine = Machine { ready: line.clone().unwrap_or_default(), process, log };
        if line.is_some() { Ok(machine) } else { Err(machine.log()) }
    }

    pub async fn gateway(url: &str, flags: &[&str]) -> Machine {
        let words = [&["gateway", "--listen", "127.0.0.1:0", "--nats", url], flags].concat();
        Machine::try_start(&words).await.unwrap()
    }

    pub async fn worker(url: &str, flags: &[&str]) -> Machine {
        Machine::try_start(&[&["worker", "--nats", url], flags].concat()).await.unwrap()
    }

    /// Where a gateway listens.
    pub fn address(&self) -> String {
        self.ready.strip_prefix("listening on http://").unwrap().to_owned()
    }

    pub async fn metric(&self, name: &str) -> u64 {
        metric_at(&self.address(), name).await
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.process.id().unwrap() as i32).unwrap(), signal).unwrap();
    }

    pub async fn kill(&mut self) {
        self.process.kill().await.unwrap();
    }

    pub async fn exit(&mut self) -> ExitStatus {
        tokio::time::timeout(PATIENCE, self.process.wait()).await.unwrap().unwrap()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }
}
