//! Finding games by player, opponent, role, house and result.

use std::sync::LazyLock;

use catchme_protocol::{ByRole, HouseId, Outcome, PlayedHouse, Player, Reason, Role};
use sqlx::{QueryBuilder, Sqlite};
use utoipa::PartialSchema;

use crate::base::error::Result;
use crate::base::limits;
use crate::db::{Db, Window, parse};
use crate::features::houses;
use crate::features::players::player_json;

/// How many of a player's games their houses and opponents are taken from.
const RECENT_GAMES: usize = 1000;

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
    /// Only with `player`.
    pub opponent: Option<String>,
    /// The role of `player`.
    pub role: Option<Role>,
    /// Who is asking. With `player`, the private games that they played in are found too.
    pub viewer: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum ResultFilter {
    WonBy(Role),
    /// Whether the filter's player won or lost.
    PlayerWon(bool),
    Reason(Reason),
}

/// The houses of the player's recent games that `viewer` may see, the latest first.
pub async fn played_houses(
    db: &Db,
    player: &str,
    viewer: Option<&str>,
) -> Result<Vec<PlayedHouse>> {
    let mut query = QueryBuilder::new("SELECT house_id AS id");
    push_recent(&mut query, player, viewer);
    let mut houses = Vec::new();
    for id in query.build_query_scalar::<HouseId>().fetch_all(&db.reader).await? {
        let name = houses::find_house(db, &id).await?.plan.name().to_owned();
        houses.push(PlayedHouse { id, name });
    }
    Ok(houses)
}

/// The opponents in the player's recent games that `viewer` may see, the latest first.
pub async fn opponents(db: &Db, player: &str, viewer: Option<&str>) -> Result<Vec<Player>> {
    let mut query = QueryBuilder::new(concat!("SELECT ", player_json!("met.id"), " FROM ("));
    query.push("SELECT max(seq) AS latest, iif(gangster_id = ").push_bind(player);
    push_recent(query.push(", sheriff_id, gangster_id) AS id"), player, viewer);
    let rows = query.push(") met ORDER BY latest DESC").build_query_scalar::<String>();
    rows.fetch_all(&db.reader).await?.iter().map(|row| parse(row)).collect()
}

/// Completes a selection from recent games, whose column `id` is what must not repeat.
fn push_recent(query: &mut QueryBuilder<Sqlite>, player: &str, viewer: Option<&str>) {
    let (player, viewer) = (Some(player.to_owned()), viewer.map(str::to_owned));
    query.push(" FROM (SELECT seq, house_id, gangster_id, sheriff_id FROM games WHERE seq IN (");
    GameFilter { player, viewer, ..GameFilter::default() }
        .push_search(query, Window::first(RECENT_GAMES));
    query
        .push(")) GROUP BY id ORDER BY max(seq) DESC LIMIT ")
        .push_bind(limits::LARGEST_PAGE as i64);
}

impl GameFilter {
    /// Selects the `seq` of the newest matches, by merging index scans that are each in order.
    pub fn push_search(&self, query: &mut QueryBuilder<Sqlite>, window: Window) {
        query.push("SELECT 0 AS seq WHERE 0");
        if let Some(player) = &self.player {
            for seat in Role::BOTH.into_iter().filter(|&it| self.role.is_none_or(|role| role == it))
            {
                self.push_seat(query, player, seat, window);
            }
        } else {
            for result in self.results(None) {
                self.push_public_scan(query, result);
                query.push(" AND seq < ").push_bind(window.before);
            }
        }
        query.push(" ORDER BY seq DESC LIMIT ").push_bind(window.fetch());
    }

    fn push_seat(
        &self,
        query: &mut QueryBuilder<Sqlite>,
        player: &str,
        seat: Role,
        window: Window,
    ) {
        // With no result to look for, SQLite would drop a scan's conditions and its index with them.
        if self.results(Some(seat)).next().is_none() {
            return;
        }
        let viewer = self.viewer.as_deref();
        // Each is an opponent, and whether it is the private games against them that are meant.
        let pairs = match self.opponent.as_deref() {
            Some(other) if viewer == Some(player) || viewer == Some(other) => {
                vec![(other, false), (other, true)]
            }
            Some(other) => vec![(other, false)],
            None => {
                for result in self.results(Some(seat)) {
                    self.push_own_scan(query, player, seat, result);
                    query.push(" AND seq < ").push_bind(window.before);
                }
                Vec::from_iter(viewer.filter(|&viewer| viewer != player).map(|it| (it, true)))
            }
        };
        for (other, private) in pairs {
            self.push_pair_scan(query, ByRole::seat(seat, player, other), seat, private);
            query.push(" AND seq < ").push_bind(window.before);
        }
    }

    fn results(&self, seat: Option<Role>) -> impl Iterator<Item = Option<Outcome>> {
        RESULTS.iter().copied().filter(move |&result| self.admits(seat, result))
    }

    /// Reads no more than the games between the two.
    fn push_pair_scan(
        &self,
        query: &mut QueryBuilder<Sqlite>,
        players: ByRole<&str>,
        seat: Role,
        private: bool,
    ) {
        let words = |result: Option<Outcome>| {
            let winner = result.and_then(|result| result.winner).map_or("", Role::as_str);
            format!("'{}{winner}'", result.map_or("", |result| result.reason.as_str()))
        };
        let results: Vec<_> = self.results(Some(seat)).map(words).collect();
        let (results, private) = (results.join(", "), u8::from(private));
        query.push(format!(
            " UNION ALL SELECT seq FROM games INDEXED BY games_by_pair
            WHERE private = {private} AND concat(reason, winner) IN ({results}) AND gangster_id = "
        ));
        query.push_bind(players.gangster).push(" AND sheriff_id = ").push_bind(players.sheriff);
        if let Some(house) = &self.house {
            query.push(" AND house_id = ").push_bind(house);
        }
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
        if self.viewer.as_deref() != Some(player) {
            query.push(" AND NOT private");
        }
    }
}
