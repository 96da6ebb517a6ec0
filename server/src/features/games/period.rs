//! The days that a search for games is confined to.

use jiff::civil::Date;
use serde_json::json;

use crate::base::error::{Code, Error, Result};

const MINUTE_MS: i64 = 60 * 1000;
const DAY_MS: i64 = 24 * 60 * MINUTE_MS;

/// When a game may have begun, in milliseconds since 1970.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub(super) from_ms: i64,
    /// The first moment after the period.
    pub(super) until_ms: i64,
    /// No game of the period has a lower `seq`. A search fills it in.
    pub(super) first_seq: i64,
}

/// A day as it was typed, and how many minutes the reader's clock is ahead of UTC on it.
pub struct LocalDay {
    pub text: Option<String>,
    pub utc_offset: i64,
}

impl Period {
    /// From the start of one day to the end of another. Either may be left open, and with neither
    /// there is no period.
    pub fn between(from: LocalDay, to: LocalDay) -> Result<Option<Period>> {
        let (first, last) = (from.days_since_1970()?, to.days_since_1970()?);
        match (first, last) {
            (None, None) => return Ok(None),
            (Some(first), Some(last)) if first > last => return Err(refusal("reversed")),
            _ => {}
        }
        Ok(Some(Period {
            from_ms: first.map_or(i64::MIN, |day| from.start_of(day)),
            until_ms: last.map_or(i64::MAX, |day| to.start_of(day + 1)),
            first_seq: 0,
        }))
    }
}

impl LocalDay {
    fn days_since_1970(&self) -> Result<Option<i64>> {
        if !(-12 * 60..=14 * 60).contains(&self.utc_offset) {
            return Err(refusal("offset"));
        }
        let Some(text) = &self.text else { return Ok(None) };
        // The parser also takes a time of day, which would be ignored without a word.
        let date = text.parse::<Date>().ok().filter(|date| date.to_string() == *text);
        let since = date.ok_or_else(|| refusal("day"))?.duration_since(Date::constant(1970, 1, 1));
        Ok(Some(since.as_hours() / 24))
    }

    fn start_of(&self, day: i64) -> i64 {
        day * DAY_MS - self.utc_offset * MINUTE_MS
    }
}

fn refusal(why: &str) -> Error {
    Code::BadDates.with(json!({"why": why}))
}
