//! What a post must wait for, and whether it is still wanted after the wait.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use tokio::time::Instant;

use crate::base::lock::Lock;

/// No alert lasts longer, so a longer pause need not be kept.
const LONGEST_PAUSE: Duration = Duration::from_hours(24);

#[derive(Default)]
pub struct Pacing {
    /// Until when each endpoint has asked to be left alone. Pauses are kept for each endpoint and not
    /// for each service, so that one busy browser holds up nobody else's alerts.
    pauses: Lock<HashMap<String, Instant>>,
    /// The newest post under way, by its endpoint and its tag.
    newest: Lock<HashMap<(String, String), Weak<()>>>,
}

/// Held for as long as a post is under way.
pub struct Ticket {
    key: (String, String),
    /// `Pacing::newest` points to this while no newer post has begun.
    mark: Arc<()>,
}

impl Pacing {
    /// Begins a post, which outdates any earlier one with the same endpoint and tag.
    pub fn begin(&self, endpoint: &str, tag: &str) -> Ticket {
        let ticket = Ticket { key: (endpoint.to_owned(), tag.to_owned()), mark: Arc::new(()) };
        let mut newest = self.newest.lock();
        newest.retain(|_, mark| mark.strong_count() > 0);
        newest.insert(ticket.key.clone(), Arc::downgrade(&ticket.mark));
        ticket
    }

    /// An outdated post must not be sent, since it would replace the newer one on the screen.
    pub fn is_outdated(&self, ticket: &Ticket) -> bool {
        let own = Arc::downgrade(&ticket.mark);
        !self.newest.lock().get(&ticket.key).is_some_and(|newest| newest.ptr_eq(&own))
    }

    /// Obeys the `Retry-After` header of an answer from `endpoint`. One that cannot be read is ignored.
    pub fn pause(&self, endpoint: &str, retry_after: &str) {
        let Some(wait) = read_wait(retry_after, Timestamp::now()) else { return };
        let now = Instant::now();
        let mut pauses = self.pauses.lock();
        pauses.retain(|_, until| *until > now);
        let until = pauses.entry(endpoint.to_owned()).or_insert(now);
        *until = (now + wait.min(LONGEST_PAUSE)).max(*until);
    }

    /// How much longer `endpoint` must be left alone.
    pub fn pause_left(&self, endpoint: &str) -> Duration {
        self.pauses.lock().get(endpoint).map_or(Duration::ZERO, |&until| until - Instant::now())
    }
}

/// The header has either a number of seconds or a date.
fn read_wait(retry_after: &str, now: Timestamp) -> Option<Duration> {
    if let Ok(seconds) = retry_after.trim().parse() {
        return Some(Duration::from_secs(seconds));
    }
    let until = DateTimeParser::new().parse_timestamp(retry_after).ok()?;
    until.duration_since(now).try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_is_given_in_seconds_or_as_a_date() {
        let now = "2026-05-04T10:00:00Z".parse().unwrap();
        for (header, seconds) in [
            ("120", Some(120)),
            ("Mon, 04 May 2026 10:01:30 GMT", Some(90)),
            ("Mon, 04 May 2026 09:00:00 GMT", None),
            ("soon", None),
        ] {
            assert_eq!(read_wait(header, now), seconds.map(Duration::from_secs), "{header}");
        }
    }
}
