//! Whether somebody is at the keyboard. The server sends no alerts about what is being looked at.

use std::time::Duration;

use tokio::time::Instant;

const FORGOTTEN_AFTER: Duration = Duration::from_secs(120);

pub struct Attention {
    last_key: Instant,
    /// What the server believes.
    told: bool,
}

impl Attention {
    pub fn new(now: Instant) -> Attention {
        Attention { last_key: now, told: true }
    }

    pub fn key(&mut self, now: Instant) {
        self.last_key = now;
    }

    /// A new socket counts as looked at.
    pub fn reconnected(&mut self) {
        self.told = true;
    }

    pub fn is_looking(&self, now: Instant) -> bool {
        now < self.last_key + FORGOTTEN_AFTER
    }

    /// What the server must now be told, if anything.
    pub fn change(&mut self, now: Instant) -> Option<bool> {
        let looking = self.is_looking(now);
        (std::mem::replace(&mut self.told, looking) != looking).then_some(looking)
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
        assert_eq!([119, 120, 121].map(|s| attention.change(at(s))), [None, Some(false), None]);
        attention.reconnected();
        assert_eq!(attention.change(at(130)), Some(false));
        attention.key(at(140));
        assert_eq!(
            [140, 259, 260].map(|s| attention.change(at(s))),
            [Some(true), None, Some(false)]
        );
    }
}
