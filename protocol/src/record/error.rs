//! Why a record is refused.

use catchme_rules::{IllegalLine, Refusal};
use serde_json::json;

use crate::Problem;

/// Why a file is not the record of a legal game. Lines count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", Problem::from(self.clone()).message)]
#[allow(missing_docs)]
pub enum RecordError {
    NotARecord,
    NewerVersion {
        version: u32,
    },
    BadLine {
        line: usize,
        text: String,
    },
    BadHouse(Refusal),
    IllegalMove(IllegalLine),
    /// The line's number, role or destination is not what the move gives.
    WrongMove {
        line: usize,
        expected: String,
    },
    /// The line does not hold the next move, whose number is `ply`.
    OutOfOrder {
        line: usize,
        ply: usize,
    },
    /// The move has no clock, and a later one has.
    MissingClock {
        line: usize,
    },
    /// The result is not what the moves give.
    WrongResult {
        line: usize,
    },
    /// The result, which comes last, is missing.
    CutShort,
}

impl From<RecordError> for Problem {
    fn from(error: RecordError) -> Self {
        let details = match error {
            RecordError::BadHouse(refusal) => return refusal.into(),
            RecordError::IllegalMove(line) => return line.into(),
            RecordError::NotARecord => json!({"why": "not_a_record"}),
            RecordError::NewerVersion { version } => json!({"why": "newer", "version": version}),
            RecordError::BadLine { line, text } => {
                json!({"why": "bad_line", "line": line, "text": text})
            }
            RecordError::WrongMove { line, expected } => {
                json!({"why": "wrong_move", "line": line, "expected": expected})
            }
            RecordError::OutOfOrder { line, ply } => {
                json!({"why": "out_of_order", "line": line, "ply": ply})
            }
            RecordError::MissingClock { line } => json!({"why": "missing_clock", "line": line}),
            RecordError::WrongResult { line } => json!({"why": "wrong_result", "line": line}),
            RecordError::CutShort => json!({"why": "cut_short"}),
        };
        Problem::new("bad_record", details)
    }
}
