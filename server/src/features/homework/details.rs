//! A set's title, note and due date, as they are stored.

use catchme_protocol::HomeworkChange;
use jiff::Timestamp;
use serde_json::json;

use crate::base::error::{Code, Result};
use crate::base::time::now_ms;
use crate::base::{limits, names};

/// A due date further away than a year and a day is taken for a slip in the year.
const FURTHEST_DUE_MS: u64 = 367 * 24 * 60 * 60 * 1000;

/// A valid [`HomeworkChange`]. The outer `None` leaves a field as it is.
pub struct DetailsChange {
    pub title: Option<String>,
    pub note: Option<Option<String>>,
    pub due_at: Option<Option<i64>>,
}

impl DetailsChange {
    pub fn new(change: HomeworkChange) -> Result<DetailsChange> {
        Ok(DetailsChange {
            title: change.title.as_deref().map(clean_title).transpose()?,
            note: change.note.map(clean_note).transpose()?,
            due_at: change.due_at.map(check_due).transpose()?,
        })
    }
}

pub fn clean_title(title: &str) -> Result<String> {
    names::clean(title, limits::HOMEWORK_TITLE_CHARS)
}

/// A note keeps its lines, and each is cleaned as a name is. One that shows nothing is no note.
pub fn clean_note(note: Option<String>) -> Result<Option<String>> {
    let clean_line = |line: &str| {
        names::clean(&line.replace(char::is_control, " "), usize::MAX).unwrap_or_default()
    };
    let lines: Vec<_> = note.unwrap_or_default().lines().map(clean_line).collect();
    let note = lines.join("\n").trim().to_owned();
    let limit = limits::HOMEWORK_NOTE_CHARS;
    if note.chars().count() > limit {
        return Err(Code::BadHomework.with(json!({"why": "note", "limit": limit})));
    }
    Ok(if note.is_empty() { None } else { Some(note) })
}

/// A date in the past is allowed, so that a teacher can set it after the event.
pub fn check_due(due_at: Option<Timestamp>) -> Result<Option<i64>> {
    let due_ms = due_at.map(|due_at| due_at.as_millisecond());
    if due_ms.is_some_and(|due_ms| due_ms.abs_diff(now_ms()) > FURTHEST_DUE_MS) {
        return Err(Code::BadHomework.with(json!({"why": "due_at"})));
    }
    Ok(due_ms)
}
