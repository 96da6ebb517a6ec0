//! Finding games by player, house and result.

use catchme_protocol::{Reason, Role};
use sqlx::{QueryBuilder, Sqlite};

use super::Window;

/// Every value of `games.reason`, with the one role that wins by it where there is only one.
const REASONS: [(Option<Reason>, Option<Role>); 9] = [
    (None, None),
    (Some(Reason::Caught), Some(Role::Sheriff)),
    (Some(Reason::Escaped), Some(Role::Gangster)),
    (Some(Reason::Trapped), Some(Role::Sheriff)),
    (Some(Reason::Cornered), Some(Role::Sheriff)),
    (Some(Reason::Resigned), None),
    (Some(Reason::Timeout), None),
    (Some(Reason::Abandoned), None),
    (Some(Reason::Aborted), None),
];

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
    /// Selects the `seq` of the newest matches, by merging one index scan for each seat and reason.
    pub(super) fn push_search(&self, query: &mut QueryBuilder<Sqlite>, window: Window) {
        let seats = if self.player.is_some() { &Role::BOTH.map(Some)[..] } else { &[None] };
        query.push("SELECT 0 AS seq WHERE 0");
        for &seat in seats {
            let winner = match (self.result, seat) {
                (Some(ResultFilter::WonBy(role)), _) => Some(role),
                (Some(ResultFilter::PlayerWon(won)), Some(seat)) => {
                    Some(if won { seat } else { seat.other() })
                }
                _ => None,
            };
            for (reason, only_winner) in REASONS {
                let is_won = !matches!(reason, None | Some(Reason::Aborted));
                let can_match = self.live.is_none_or(|live| live == reason.is_none())
                    && winner.is_none_or(|winner| {
                        is_won && only_winner.is_none_or(|only| only == winner)
                    })
                    && !matches!(self.result, Some(ResultFilter::Reason(asked)) if Some(asked) != reason);
                if can_match {
                    self.push_scan(query, seat, reason, winner);
                    query.push(" AND seq < ").push_bind(window.before);
                }
            }
        }
        query.push(" ORDER BY seq DESC LIMIT ").push_bind(window.fetch());
    }

    /// The index is named because the planner has no statistics, and a wrong guess reads every game.
    fn push_scan(
        &self,
        query: &mut QueryBuilder<Sqlite>,
        seat: Option<Role>,
        reason: Option<Reason>,
        winner: Option<Role>,
    ) {
        let index = match (seat, &self.house) {
            (Some(seat), _) => {
                format!("{}_by_{}", if reason.is_some() { "games" } else { "live" }, seat.as_str())
            }
            (None, Some(_)) => "public_by_house".to_owned(),
            (None, None) => "public_by_reason".to_owned(),
        };
        let test = reason.map_or("IS NULL".to_owned(), |reason| format!("= '{}'", reason.as_str()));
        query.push(format!(
            " UNION ALL SELECT seq FROM games INDEXED BY {index} WHERE reason {test}"
        ));
        if let (Some(seat), Some(player)) = (seat, &self.player) {
            query.push(format!(" AND {}_id = ", seat.as_str())).push_bind(player.clone());
        }
        if let Some(house) = &self.house {
            query.push(" AND house_id = ").push_bind(house.clone());
        }
        if let Some(winner) = winner {
            query.push(" AND winner = ").push_bind(winner.as_str());
        }
        if !self.with_private {
            query.push(" AND NOT private");
        }
    }
}
