//! Why a command or a screen has failed.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::Path;

use catchme_protocol::Problem;

use crate::words::catalog;

/// The program's only error type. `Display` words it in the user's language.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The server or the rules said no.
    Refused(Problem),
    /// The server at this address did not answer. Trying again may help.
    Unreachable(String),
    /// Any other failure, as a sentence in the user's language.
    Other(String),
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn refused(problem: impl Into<Problem>) -> Failure {
        Failure::Refused(problem.into())
    }

    pub fn cannot_read(path: &Path, cause: &io::Error) -> Failure {
        Failure::Other(say!("cannot-read", path = path.to_string_lossy(), cause = describe(cause)))
    }

    pub fn cannot_write(path: &Path, cause: &io::Error) -> Failure {
        Failure::Other(say!("cannot-write", path = path.to_string_lossy(), cause = describe(cause)))
    }

    /// Whether this is a refusal with that error code, such as `bad_token`.
    pub fn has_code(&self, code: &str) -> bool {
        matches!(self, Failure::Refused(problem) if problem.code == code)
    }
}

/// The commonest errors about files are translated. The rest keep the system's own words.
fn describe(cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::NotFound => say!("file-missing"),
        ErrorKind::IsADirectory => say!("file-is-folder"),
        _ => cause.to_string(),
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Failure::Other(say!("io-failed", cause = cause.to_string()))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Refused(problem) => f.write_str(&catalog().problem(problem)),
            Failure::Unreachable(server) => f.write_str(&say!("unreachable", server = server)),
            Failure::Other(sentence) => f.write_str(sentence),
        }
    }
}
