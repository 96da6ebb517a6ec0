//! A pairing's result, as its stored games give it, and which rounds count.

use catchme_protocol::{ByRole, Decision, GameId, Outcome, PlayerId, Reason, Role};

use super::Pairing;

/// As much of a game as its tournament needs.
#[derive(Clone, Debug)]
pub struct DuelGame {
    pub id: GameId,
    /// Whether it is the second game of its duel.
    pub is_second: bool,
    pub player_ids: ByRole<PlayerId>,
    pub result: Option<Outcome>,
    pub both_have_moved: bool,
    pub is_paused: bool,
    /// Whom the game is waiting for. This means nothing once it has a result.
    pub awaited: ByRole<bool>,
}

/// A duel's result. Both lists are by the places in its pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: [u32; 2],
    pub decided: Decision,
    /// Who did not show up for the last game. Nobody is absent from a game that was called off.
    pub absent: [bool; 2],
}

impl DuelGame {
    /// The place in the pairing of whoever has `role`.
    pub fn place_of(&self, role: Role) -> usize {
        let first_places_role = if self.is_second { Role::Sheriff } else { Role::Gangster };
        if role == first_places_role { 0 } else { 1 }
    }

    fn has_ended_by(&self, reason: Reason) -> bool {
        self.result.is_some_and(|result| result.reason == reason)
    }

    /// Whether it has ended because somebody was not there to begin it.
    fn is_no_show(&self) -> bool {
        !self.both_have_moved
            && (self.has_ended_by(Reason::Abandoned) || self.has_ended_by(Reason::Aborted))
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
        let decided = if called_off && result.winner.is_none() {
            Decision::CalledOff
        } else if games.iter().any(|game| game.has_ended_by(Reason::Ruling)) {
            Decision::Ruling
        } else if games.iter().all(DuelGame::is_no_show) {
            Decision::Forfeit
        } else {
            Decision::Played
        };
        let absent = [0, 1].map(|place| match result.winner {
            None => !called_off,
            Some(winner) => last.is_no_show() && last.place_of(winner) != place,
        });
        Some(Score { points, decided, absent })
    }
}

/// Whether a round with these pairings counts for nothing. That is so if it is over, and no duel in
/// it was finished. Otherwise its bye would lead the table for having sat out.
///
/// A round of nothing but forfeits does count, as long as somebody came to win one.
pub fn is_void_round<'a>(pairings: impl IntoIterator<Item = &'a Pairing>) -> bool {
    let mut was_cut_short = false;
    let mut has_winner = false;
    for pairing in pairings.into_iter().filter(|pairing| !pairing.taken_back) {
        match pairing.decided {
            Some(Decision::Bye) => {}
            Some(Decision::CalledOff) => was_cut_short = true,
            Some(Decision::Forfeit) => {
                has_winner |= pairing.points.iter().flatten().any(|&it| it > 0)
            }
            _ => return false,
        }
    }
    was_cut_short || !has_winner
}
