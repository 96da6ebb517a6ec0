//! Why a record is refused.

use catchme_rules::{IllegalLine, Refusal};
use serde_json::json;

use crate::{Problem, STUDY_COMMENT_CHARS, STUDY_MARKS, STUDY_TITLE_CHARS, WallId};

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
    /// The rules do not allow this move of a variation.
    IllegalVariation {
        line: usize,
        wall: WallId,
    },
    /// The `{` on this line has no `}`.
    OpenBrace {
        line: usize,
    },
    /// The `(` on this line has no `)`.
    OpenVariation {
        line: usize,
    },
    /// A mark cannot be read, or is on something that the house lacks.
    BadMark {
        line: usize,
    },
    LongTitle {
        line: usize,
    },
    LongComment {
        line: usize,
    },
    TooManyMarks {
        line: usize,
    },
    /// It has more variations and comments than a study may.
    TooLarge,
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
            RecordError::IllegalVariation { line, wall } => {
                json!({"why": "illegal_variation", "line": line, "wall": wall})
            }
            RecordError::OpenBrace { line } => json!({"why": "open_brace", "line": line}),
            RecordError::OpenVariation { line } => json!({"why": "open_variation", "line": line}),
            RecordError::BadMark { line } => json!({"why": "bad_mark", "line": line}),
            RecordError::LongTitle { line } => {
                json!({"why": "long_title", "line": line, "limit": STUDY_TITLE_CHARS})
            }
            RecordError::LongComment { line } => {
                json!({"why": "long_comment", "line": line, "limit": STUDY_COMMENT_CHARS})
            }
            RecordError::TooManyMarks { line } => {
                json!({"why": "many_marks", "line": line, "limit": STUDY_MARKS})
            }
            RecordError::TooLarge => json!({"why": "too_large"}),
        };
        Problem::new("bad_record", details)
    }
}
