//! Finding games by player, house and result.

use catchme_protocol::{Outcome, Reason, Role};
use catchme_rules::Ending;
use sqlx::{QueryBuilder, Sqlite};

use super::Window;

/// Every result that a game can have, with `None` for a live game's.
fn results() -> impl Iterator<Item = Option<Outcome>> {
    let on_the_board =
        [Ending::Caught, Ending::Escaped, Ending::Trapped, Ending::Cornered].map(Outcome::from);
    let lost = |reason| Role::BOTH.map(|role| Outcome::lost_by(role, reason));
    let off_it = [Reason::Resigned, Reason::Timeout, Reason::Abandoned].into_iter().flat_map(lost);
    on_the_board.into_iter().chain(off_it).chain([Outcome::ABORTED]).map(Some).chain([None])
}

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
            for result in results().filter(|&result| self.admits(seat, result)) {
                self.push_scan(query, seat, result);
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
    fn push_scan(
        &self,
        query: &mut QueryBuilder<Sqlite>,
        seat: Option<Role>,
        result: Option<Outcome>,
    ) {
        let owner = seat.map_or("public", Role::as_str);
        let index = match (seat, result, &self.house) {
            (Some(_), None, _) => format!("live_by_{owner}"),
            (_, _, Some(_)) => format!("{owner}_in_house"),
            _ => format!("{owner}_games"),
        };
        let is =
            |name: Option<&str>| name.map_or("IS NULL".to_owned(), |name| format!("= '{name}'"));
        let reason = is(result.map(|result| result.reason.as_str()));
        let winner = is(result.and_then(|result| result.winner).map(Role::as_str));
        query.push(format!(" UNION ALL SELECT seq FROM games INDEXED BY {index} WHERE reason {reason} AND winner {winner}"));
        if let (Some(_), Some(player)) = (seat, &self.player) {
            query.push(format!(" AND {owner}_id = ")).push_bind(player.clone());
        }
        if let Some(house) = &self.house {
            query.push(" AND house_id = ").push_bind(house.clone());
        }
        if !self.with_private {
            query.push(" AND NOT private");
        }
    }
}
