//! Why a command stops.

use std::fmt;
use std::path::Path;

use catchme_protocol::Problem;

use crate::words::catalog;

/// `Display` words it in the user's language.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The server or the rules said no.
    Refused(Problem),
    /// The server at this address did not answer. Trying again may help.
    Unreachable(String),
    /// Anything else, already worded.
    Said(String),
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn refused(problem: impl Into<Problem>) -> Failure {
        Failure::Refused(problem.into())
    }

    /// A file could not be read or written; `key` says which.
    pub fn file(key: &str, path: &Path, cause: &std::io::Error) -> Failure {
        let cause = match cause.kind() {
            std::io::ErrorKind::NotFound => say!("file-missing"),
            std::io::ErrorKind::IsADirectory => say!("file-is-folder"),
            _ => cause.to_string(),
        };
        Failure::Said(say!(key, path = path.to_string_lossy(), cause = cause))
    }

    /// Whether this is a refusal with that code.
    pub fn is(&self, code: &str) -> bool {
        matches!(self, Failure::Refused(problem) if problem.code == code)
    }
}

impl From<std::io::Error> for Failure {
    fn from(cause: std::io::Error) -> Self {
        Failure::Said(say!("io-failed", cause = cause.to_string()))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Refused(problem) => f.write_str(&catalog().problem(problem)),
            Failure::Unreachable(server) => f.write_str(&say!("unreachable", server = server)),
            Failure::Said(sentence) => f.write_str(sentence),
        }
    }
}
