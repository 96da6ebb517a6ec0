//! Whether somebody is at the keyboard.
//!
//! The server pushes no alerts to the user's phone about what they are looking at here. So it must
//! be told when they have walked away from the terminal.

use std::time::Duration;

use tokio::time::Instant;

/// After this long without a key, the terminal counts as unattended.
const IDLE_TIME: Duration = Duration::from_secs(120);

pub struct Attention {
    last_key_at: Instant,
    server_thinks_attended: bool,
}

impl Attention {
    pub fn new(now: Instant) -> Attention {
        Attention { last_key_at: now, server_thinks_attended: true }
    }

    pub fn key_pressed(&mut self, now: Instant) {
        self.last_key_at = now;
    }

    /// The server takes every new socket to be attended.
    pub fn reconnected(&mut self) {
        self.server_thinks_attended = true;
    }

    pub fn is_attended(&self, now: Instant) -> bool {
        now < self.last_key_at + IDLE_TIME
    }

    /// Whether the terminal is attended, if the server thinks otherwise. The caller must tell it.
    pub fn take_change(&mut self, now: Instant) -> Option<bool> {
        let is_attended = self.is_attended(now);
        if is_attended == self.server_thinks_attended {
            return None;
        }
        self.server_thinks_attended = is_attended;
        Some(is_attended)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_socket_is_told_once_of_two_idle_minutes_and_once_of_their_end() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut attention = Attention::new(start);
        assert_eq!(attention.take_change(at(119)), None);
        assert_eq!(attention.take_change(at(120)), Some(false));
        assert_eq!(attention.take_change(at(121)), None);

        attention.reconnected();
        assert_eq!(attention.take_change(at(130)), Some(false));

        attention.key_pressed(at(140));
        assert_eq!(attention.take_change(at(140)), Some(true));
        assert_eq!(attention.take_change(at(259)), None);
        assert_eq!(attention.take_change(at(260)), Some(false));
    }
}
