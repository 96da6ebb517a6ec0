//! A user of `catchme`, with a home folder and a locale of their own.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use portable_pty::CommandBuilder;
use serde_json::Value;
use tempfile::TempDir;

use super::Terminal;

const CATCHME: &str = env!("CARGO_BIN_EXE_catchme");

pub struct Person {
    home: TempDir,
    /// Starts as no address at all, so that no test strays to the default server.
    pub server: String,
    pub locale: &'static str,
    /// The `LANGUAGE` variable: a list, the best liked first.
    pub languages: &'static str,
}

impl Person {
    pub fn offline() -> Person {
        Person {
            home: TempDir::new().unwrap(),
            server: "none://".into(),
            locale: "en_US.UTF-8",
            languages: "",
        }
    }

    /// Their home folder, which is also where their commands run.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn writes(&self, name: &str, text: &str) {
        std::fs::write(self.home().join(name), text).unwrap();
    }

    fn environment(&self) -> [(&str, &str); 4] {
        let home = self.home().to_str().unwrap();
        [
            ("HOME", home),
            ("LANG", self.locale),
            ("LANGUAGE", self.languages),
            ("CATCHME_SERVER", &self.server),
        ]
    }

    /// Runs a command in a terminal of 80 by 24.
    pub fn opens(&self, args: &[&str]) -> Terminal {
        let mut command = CommandBuilder::new(CATCHME);
        command.args(args);
        command.cwd(self.home());
        command.env_clear();
        self.environment().into_iter().for_each(|(name, value)| command.env(name, value));
        Terminal::running(command)
    }

    /// Runs a command with no terminal, and with `input` on its standard input.
    pub fn pipes(&self, input: &str, args: &[&str]) -> Output {
        let mut command = Command::new(CATCHME);
        command.args(args).current_dir(self.home()).env_clear().envs(self.environment());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn runs(&self, args: &[&str]) -> String {
        let output = self.pipes("", args);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// What a command that must succeed prints with `--json`.
    #[track_caller]
    pub fn runs_json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.runs(&[args, &["--json"]].concat())).unwrap()
    }

    pub fn id(&self) -> String {
        self.runs_json(&["whoami"])["player"]["id"].as_str().unwrap().to_owned()
    }

    /// Opens the lobby, and waits until it is connected and has an inbox.
    #[track_caller]
    pub fn opens_lobby(&self) -> Terminal {
        let terminal = self.opens(&[]);
        terminal
            .sees("Host a game")
            .types("i")
            .sees("Waiting for you")
            .types("q")
            .sees("Host a game");
        terminal
    }

    /// What a command that must fail prints on standard error.
    #[track_caller]
    pub fn fails(&self, args: &[&str]) -> String {
        let output = self.pipes("", args);
        assert!(!output.status.success() && output.stdout.is_empty(), "{args:?}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    #[track_caller]
    pub fn registers(&self, name: &str) {
        let output = self.pipes("a long password\n", &["register", name]);
        assert!(output.status.success(), "{output:?}");
    }
}
