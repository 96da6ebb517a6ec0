//! A pairing's result, as its stored games give it.

use catchme_protocol::{ByRole, GameId, Outcome, PlayerId, Reason, Role};

/// As much of a game as a result depends on.
#[derive(Clone, Debug)]
pub struct DuelGame {
    pub id: GameId,
    /// Whether it is its duel's second.
    pub is_second: bool,
    pub player_ids: ByRole<PlayerId>,
    pub result: Option<Outcome>,
    pub both_have_moved: bool,
}

/// By the places in a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: [u32; 2],
    /// Who did not show up for the last game, unless an organiser called that off.
    pub absent: [bool; 2],
}

impl DuelGame {
    /// The place in the pairing of whoever has `role`.
    pub fn place_of(&self, role: Role) -> usize {
        usize::from(self.is_second != (role == Role::Sheriff))
    }
}

impl Score {
    /// `None` while the duel goes on. A second game is stored with the ending of the first, so a
    /// first game that has a winner and no successor has forfeited both.
    pub fn of(games: &[DuelGame], called_off: bool) -> Option<Score> {
        let last = games.last()?;
        let result = last.result?;
        let mut points = [0, 0];
        for game in games {
            if let Some(winner) = game.result.and_then(|result| result.winner) {
                points[game.place_of(winner)] += if last.is_second { 1 } else { 2 };
            }
        }
        let absent = [0, 1].map(|place| match result.winner {
            None => !called_off,
            Some(winner) => {
                let is_no_show = result.reason == Reason::Abandoned && !last.both_have_moved;
                is_no_show && last.place_of(winner) != place
            }
        });
        Some(Score { points, absent })
    }
}
