//! Finding games by player, house and result.

use std::sync::LazyLock;

use catchme_protocol::{Outcome, Reason, Role};
use sqlx::{QueryBuilder, Sqlite};
use utoipa::PartialSchema;

use super::Window;

/// Every result that a game might have, with `None` for a live game's. The reasons are read from
/// the type's schema, so that games with a new reason are listed without a change here.
static RESULTS: LazyLock<Vec<Option<Outcome>>> = LazyLock::new(|| {
    let names = serde_json::json!(Reason::schema())["enum"].take();
    let reasons: Vec<Reason> = serde_json::from_value(names).expect("an enum of names");
    let decided = reasons.into_iter().filter(|it| ![Reason::Aborted, Reason::Unknown].contains(it));
    let losses = decided.flat_map(|reason| Role::BOTH.map(|role| Outcome::lost_by(role, reason)));
    losses.chain([Outcome::ABORTED]).map(Some).chain([None]).collect()
});

#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub player: Option<String>,
    pub house: Option<String>,
    pub live: Option<bool>,
    pub result: Option<ResultFilter>,
    /// Only with `player`, when they ask themselves.
    pub with_private: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum ResultFilter {
    WonBy(Role),
    /// Whether the filter's player won or lost.
    PlayerWon(bool),
    Reason(Reason),
}

impl GameFilter {
    /// Selects the `seq` of the newest matches, by merging one index scan for each seat and result.
    pub(super) fn push_search(&self, query: &mut QueryBuilder<Sqlite>, window: Window) {
        let seats = if self.player.is_some() { &Role::BOTH.map(Some)[..] } else { &[None] };
        query.push("SELECT 0 AS seq WHERE 0");
        for &seat in seats {
            for result in RESULTS.iter().copied().filter(|&result| self.admits(seat, result)) {
                match self.player.as_deref().zip(seat) {
                    Some((player, seat)) => self.push_own_scan(query, player, seat, result),
                    None => self.push_public_scan(query, result),
                }
                query.push(" AND seq < ").push_bind(window.before);
            }
        }
        query.push(" ORDER BY seq DESC LIMIT ").push_bind(window.fetch());
    }

    fn admits(&self, seat: Option<Role>, result: Option<Outcome>) -> bool {
        let fits = |filter| match (filter, result) {
            (ResultFilter::Reason(reason), Some(result)) => result.reason == reason,
            (ResultFilter::WonBy(role), Some(result)) => result.winner == Some(role),
            (ResultFilter::PlayerWon(won), Some(Outcome { winner: Some(winner), .. })) => {
                (seat == Some(winner)) == won
            }
            _ => false,
        };
        self.live.is_none_or(|live| live == result.is_none()) && self.result.is_none_or(fits)
    }

    /// The index is named because the planner has no statistics, and a wrong guess reads every game.
    fn push_public_scan(&self, query: &mut QueryBuilder<Sqlite>, result: Option<Outcome>) {
        let index = if self.house.is_some() { "public_in_house" } else { "public_games" };
        let is =
            |name: Option<&str>| name.map_or("IS NULL".to_owned(), |name| format!("= '{name}'"));
        let reason = is(result.map(|result| result.reason.as_str()));
        let winner = is(result.and_then(|result| result.winner).map(Role::as_str));
        query.push(format!(
            " UNION ALL SELECT seq FROM games INDEXED BY {index}
            WHERE NOT private AND reason {reason} AND winner {winner}"
        ));
        if let Some(house) = &self.house {
            query.push(" AND house_id = ").push_bind(house);
        }
    }

    fn push_own_scan(
        &self,
        query: &mut QueryBuilder<Sqlite>,
        player: &str,
        seat: Role,
        result: Option<Outcome>,
    ) {
        let reason = result.map_or("", |result| result.reason.as_str());
        let won = u8::from(result.is_some_and(|result| result.winner == Some(seat)));
        let as_sheriff = u8::from(seat == Role::Sheriff);
        query.push(format!(
            " UNION ALL SELECT seq FROM player_games own
            WHERE reason = '{reason}' AND won = {won} AND as_sheriff = {as_sheriff} AND player_id = "
        ));
        query.push_bind(player).push(" AND house_id = ");
        match (&self.house, result) {
            (Some(house), Some(_)) => query.push_bind(house),
            (Some(house), None) => query
                .push("'' AND (SELECT house_id FROM games WHERE seq = own.seq) = ")
                .push_bind(house),
            (None, _) => query.push("''"),
        };
        if !self.with_private {
            query.push(" AND NOT private");
        }
    }
}
