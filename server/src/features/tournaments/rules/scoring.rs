//! A pairing's result, as its stored games give it.

use catchme_protocol::{ByRole, GameId, Outcome, PlayerId, Reason, Role};

/// As much of a game as a result depends on.
#[derive(Clone, Debug)]
pub struct DuelGame {
    pub id: GameId,
    /// Whether it is the second game of its duel.
    pub is_second: bool,
    pub player_ids: ByRole<PlayerId>,
    pub result: Option<Outcome>,
    pub both_have_moved: bool,
}

/// A duel's result. Both lists are by the places in its pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: [u32; 2],
    /// Who did not show up for the last game. Nobody is absent from a game that was called off.
    pub absent: [bool; 2],
}

impl DuelGame {
    /// The place in the pairing of whoever has `role`.
    pub fn place_of(&self, role: Role) -> usize {
        let first_places_role = if self.is_second { Role::Sheriff } else { Role::Gangster };
        if role == first_places_role { 0 } else { 1 }
    }
}

impl Score {
    /// `None` while the duel goes on.
    ///
    /// A second game is stored together with the ending of the first. So if a first game has a
    /// winner and no second game, its loser has forfeited both games.
    pub fn of(games: &[DuelGame], called_off: bool) -> Option<Score> {
        let last = games.last()?;
        let result = last.result?;
        let points_for_win = if last.is_second { 1 } else { 2 };
        let mut points = [0, 0];
        for game in games {
            if let Some(winner) = game.result.and_then(|result| result.winner) {
                points[game.place_of(winner)] += points_for_win;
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
