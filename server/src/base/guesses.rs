//! Limits on guessing the digits that people type: codes, passes and cards.
//!
//! Only wrong codes cost anything, so a school behind one address can all come at once. Whoever has
//! guessed too often is refused a right code too, or the refusal would tell the two apart.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use catchme_protocol::PlayerId;

use super::allowance::Allowance;
use super::client::{Client, Network};
use super::error::Result;
use super::rates::slow_down;

/// So many wrong codes are allowed at once, and then one more after each pause.
const WRONG_CODES_PER_PLAYER: u32 = 10;
const WRONG_CODES_PER_NETWORK: u32 = 120;
const PAUSE_PER_WRONG_CODE: Duration = Duration::from_secs(10);
const CLASSROOM_LASTS: Duration = Duration::from_hours(12);

/// `Id` names what a right code leads to, such as a tournament or a class.
pub struct Guesses<Id> {
    is_limited: bool,
    by_player: Allowance<PlayerId>,
    by_network: Allowance<Network>,
    classrooms: HashMap<Id, Classroom>,
}

/// The address at which an organiser or a teacher last was. Their own codes always work there, so
/// that one guesser cannot lock a whole class out.
struct Classroom {
    network: Network,
    noted_at: Instant,
}

impl<Id: Hash + Eq> Guesses<Id> {
    pub fn new(is_limited: bool) -> Self {
        Guesses {
            is_limited,
            by_player: Allowance::new(WRONG_CODES_PER_PLAYER, PAUSE_PER_WRONG_CODE),
            by_network: Allowance::new(WRONG_CODES_PER_NETWORK, PAUSE_PER_WRONG_CODE),
            classrooms: HashMap::new(),
        }
    }

    pub fn note_classroom(&mut self, id: Id, network: Network) {
        self.classrooms.insert(id, Classroom { network, noted_at: Instant::now() });
    }

    /// Refuses a client who has guessed too often. `found` is what their code leads to, if it is right.
    pub fn check(&self, client: &Client, found: Option<&Id>) -> Result<()> {
        if let Some(player) = &client.player {
            self.by_player.check(player, 1).map_err(slow_down)?;
        }
        let classroom = found.and_then(|id| self.classrooms.get(id));
        let is_in_classroom = classroom.is_some_and(|room| room.network == client.network);
        if !is_in_classroom {
            self.by_network.check(&client.network, 1).map_err(slow_down)?;
        }
        Ok(())
    }

    pub fn count_wrong_code(&mut self, client: &Client) {
        if !self.is_limited {
            return;
        }
        if let Some(player) = &client.player {
            self.by_player.charge(player.clone(), 1);
        }
        self.by_network.charge(client.network, 1);
    }

    pub fn forget_idle(&mut self) {
        self.classrooms.retain(|_, room| room.noted_at.elapsed() < CLASSROOM_LASTS);
        self.by_player.forget_idle();
        self.by_network.forget_idle();
    }
}

/// What somebody has typed, without the spaces and dashes that group its digits.
pub fn without_padding(typed: &str) -> String {
    typed.replace(|letter: char| letter.is_whitespace() || "-‐‑–—".contains(letter), "")
}

/// That many digits, which nobody can predict.
pub fn random_digits(count: usize) -> String {
    (0..count).map(|_| rand::random_range('0'..='9')).collect()
}
