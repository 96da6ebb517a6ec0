//! A program that can be started, killed and measured.

use std::process::Stdio;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, setrlimit};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub const CATCHME: &str = env!("CARGO_BIN_EXE_catchme-server");

pub fn prepare() {
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit })
        .expect("a higher file limit");
    #[allow(deprecated, reason = "nothing here uses TLS, but reqwest needs a provider")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

pub struct Process {
    words: Vec<String>,
    child: Option<Child>,
}

impl Process {
    /// The program and its arguments. It is not started yet.
    pub fn new(words: &[&str]) -> Process {
        Process { words: words.iter().map(|&word| word.to_owned()).collect(), child: None }
    }

    /// Starts it with `more` arguments, and returns the first line that it prints.
    pub async fn start(&mut self, more: &[&str]) -> String {
        let child = self.spawn(more, Stdio::inherit());
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next_line().await;
        line.unwrap().unwrap_or_else(|| panic!("{:?} did not start", self.words))
    }

    pub fn spawn(&mut self, more: &[&str], logs: Stdio) -> &mut Child {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).args(more).env_clear().env("RUST_LOG", "warn");
        // The daily backup would begin at a start, and be counted as the cost of something else.
        command.env("CATCHME_BACKUP_EVERY", "0");
        command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.kill_on_drop(true).stdout(Stdio::piped()).stderr(logs);
        self.child.insert(command.spawn().unwrap())
    }

    pub fn is_running(&mut self) -> bool {
        self.child.as_mut().is_some_and(|child| child.try_wait().unwrap().is_none())
    }

    pub async fn kill(&mut self) {
        assert!(self.is_running(), "{:?} had ended by itself", self.words);
        self.child.take().unwrap().kill().await.unwrap();
    }

    /// Returns once SIGTERM has ended it cleanly.
    pub async fn terminate(&mut self) {
        let mut child = self.child.take().unwrap();
        kill_process(Pid::from_raw(child.id().unwrap() as i32).unwrap(), Signal::TERM).unwrap();
        assert!(child.wait().await.unwrap().success());
    }

    pub fn resident_mib(&self) -> f64 {
        self.status_mib("VmRSS:")
    }

    /// The part of what is resident that is read from files, nearly all of it the program's own code.
    pub fn code_mib(&self) -> f64 {
        self.status_mib("RssFile:")
    }

    /// The most that has been resident since it started.
    pub fn peak_mib(&self) -> f64 {
        self.status_mib("VmHWM:")
    }

    fn status_mib(&self, label: &str) -> f64 {
        let status = self.proc_file("status");
        let kib = status.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        kib.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
    }

    /// User and system time together. `/proc` counts in hundredths.
    pub fn cpu_seconds(&self) -> f64 {
        let stat = self.proc_file("stat");
        let fields = stat.rsplit(") ").next().unwrap().split(' ');
        fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
    }

    pub fn proc_file(&self, name: &str) -> String {
        std::fs::read_to_string(format!(
            "/proc/{}/{name}",
            self.child.as_ref().unwrap().id().unwrap()
        ))
        .unwrap()
    }
}
