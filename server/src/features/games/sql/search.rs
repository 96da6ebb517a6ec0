//! Finding games by player, opponent, role, house, result and date.
//!
//! An index gives games in the order of their `seq` only for one result at a time. So a search is a
//! `UNION ALL` of *scans*, one for each result that fits, which SQLite merges. It then reads about as
//! many rows as it returns, however rare the games that are wanted.
//!
//! The games between two players are the exception, since their index has neither house nor result. See
//! [`PairWalk`].
//!
//! Games are numbered in about the order of their starts, so dates become a range of `seq` for every scan.

use std::sync::LazyLock;

use catchme_protocol::{ByRole, HouseId, Outcome, PlayedHouse, Player, PlayerId, Reason, Role};
use sqlx::{QueryBuilder, Sqlite};
use utoipa::PartialSchema;

use crate::base::error::Result;
use crate::base::limits;
use crate::db::{Db, Window, parse};
use crate::features::games::Period;
use crate::features::houses;
use crate::features::players::player_json;

/// How many of a player's games their houses and opponents are taken from.
const RECENT_GAMES: usize = 1000;
/// Two players who have met in fewer games than this are searched without looking for a quicker way.
const FEW_GAMES: i64 = 200;
/// A pair's games are counted no further than this, so that choosing a walk stays cheap.
const MOST_COUNTED: i64 = 5_000;
/// Reading a game's row costs about as much as this many entries of a player's list.
const ENTRIES_PER_ROW: i64 = 2;
/// How many games are looked at, at each end of a period, for its lowest and highest `seq`. Games that
/// start together can be numbered in any order, and a server's clock can be set back.
const EDGE_GAMES: i64 = 5_000;
/// SQL for when the game of an entry in a player's list began.
const OWN_STARTED_AT: &str = "(SELECT started_at FROM games WHERE seq = own.seq)";

/// Every result that a game might have, with `None` for a live game. The reasons are read from the
/// type's schema, so that games with a new reason are listed without a change here.
static ALL_RESULTS: LazyLock<Vec<Option<Outcome>>> = LazyLock::new(|| {
    let names = serde_json::json!(Reason::schema())["enum"].take();
    let reasons: Vec<Reason> = serde_json::from_value(names).expect("an enum of names");
    let mut results = Vec::new();
    for reason in reasons {
        if !matches!(reason, Reason::Aborted | Reason::Unknown) {
            results.extend(Role::BOTH.map(|loser| Some(Outcome::lost_by(loser, reason))));
        }
    }
    results.extend([Some(Outcome::ABORTED), Some(Outcome::ruling(None)), None]);
    results
});

type Query = QueryBuilder<Sqlite>;

/// Which games to find. The default finds every public game.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub player: Option<PlayerId>,
    pub house: Option<HouseId>,
    pub live: Option<bool>,
    pub result: Option<ResultFilter>,
    /// Counts only with `player`.
    pub opponent: Option<PlayerId>,
    /// The role of `player`.
    pub role: Option<Role>,
    /// When the game began.
    pub period: Option<Period>,
    /// Who is asking. With `player`, the private games that the viewer played in are found too.
    pub viewer: Option<PlayerId>,
}

#[derive(Clone, Copy, Debug)]
pub enum ResultFilter {
    WonBy(Role),
    /// Whether the filter's player won or lost.
    PlayerWon(bool),
    Reason(Reason),
}

/// The way through the games between two players. Both ways find the same games.
#[derive(Clone, Copy, Debug, PartialEq)]
enum PairWalk<'a> {
    /// Reads each of their games, to see whether it fits. The rows are scattered over the whole file.
    TheirGames,
    /// Goes through the games that fit in the list of one of the two, and keeps those against the other.
    ListOf(&'a PlayerId),
}

/// The houses of the player's recent games that `viewer` may see, the latest first.
pub async fn played_houses(
    db: &Db,
    player: &PlayerId,
    viewer: Option<&PlayerId>,
) -> Result<Vec<PlayedHouse>> {
    let mut query = Query::new("SELECT house_id AS id");
    push_from_recent_games(&mut query, player, viewer);
    let mut played = Vec::new();
    for id in query.build_query_scalar::<HouseId>().fetch_all(&db.reader).await? {
        let name = houses::find_house(db, &id).await?.plan.name().to_owned();
        played.push(PlayedHouse { id, name });
    }
    Ok(played)
}

/// The opponents in the player's recent games that `viewer` may see, the latest first.
pub async fn opponents(
    db: &Db,
    player: &PlayerId,
    viewer: Option<&PlayerId>,
) -> Result<Vec<Player>> {
    let mut query = Query::new(concat!("SELECT ", player_json!("met.id"), " FROM ("));
    query.push("SELECT max(seq) AS latest, iif(gangster_id = ").push_bind(player);
    query.push(", sheriff_id, gangster_id) AS id");
    push_from_recent_games(&mut query, player, viewer);
    query.push(") met ORDER BY latest DESC");
    let rows = query.build_query_scalar::<String>().fetch_all(&db.reader).await?;
    rows.iter().map(|row| parse(row)).collect()
}

/// The numbers of the player's latest `count` finished games, private or not.
pub async fn latest_finished_seqs(db: &Db, player: &PlayerId, count: usize) -> Result<Vec<i64>> {
    let own = Some(player.clone());
    let filter =
        GameFilter { player: own.clone(), viewer: own, live: Some(false), ..GameFilter::default() };
    let mut query = Query::new("SELECT json_group_array(seq ORDER BY seq DESC) FROM (");
    filter.push_merged_scans(&mut query, PairWalk::TheirGames, Window::first(count));
    query.push(")");
    let mut seqs: Vec<i64> = db.parsed_list(query.build_query_scalar()).await?;
    seqs.truncate(count);
    Ok(seqs)
}

/// The lowest and the highest `seq` of the games that began in the period, or zeros if none did.
async fn seqs_in(db: &Db, period: Period) -> Result<(i64, i64)> {
    let sql = "WITH during AS NOT MATERIALIZED (SELECT seq, started_at FROM games INDEXED BY games_by_start
            WHERE started_at >= ?1 AND started_at < ?2)
        SELECT coalesce(min(seq), 0), coalesce(max(seq), 0) FROM (
            SELECT seq FROM (SELECT seq FROM during ORDER BY started_at LIMIT ?3) UNION ALL
            SELECT seq FROM (SELECT seq FROM during ORDER BY started_at DESC LIMIT ?3))";
    let query = sqlx::query_as(sql).bind(period.from_ms).bind(period.until_ms).bind(EDGE_GAMES);
    Ok(query.fetch_one(&db.reader).await?)
}

/// Completes a `SELECT` that has a column `id`. It gives one row for each `id` in the player's recent
/// games, the latest first.
fn push_from_recent_games(query: &mut Query, player: &PlayerId, viewer: Option<&PlayerId>) {
    let filter = GameFilter {
        player: Some(player.clone()),
        viewer: viewer.cloned(),
        ..GameFilter::default()
    };
    query.push(" FROM (SELECT seq, house_id, gangster_id, sheriff_id FROM games WHERE seq IN (");
    filter.push_merged_scans(query, PairWalk::TheirGames, Window::first(RECENT_GAMES));
    query.push(")) GROUP BY id ORDER BY max(seq) DESC LIMIT ");
    query.push_bind(limits::LARGEST_PAGE as i64);
}

impl GameFilter {
    /// Adds SQL that selects the `seq` of the newest games that fit.
    pub(super) async fn push_search(
        &self,
        db: &Db,
        query: &mut Query,
        mut window: Window,
    ) -> Result<()> {
        let mut filter = self.clone();
        if let Some(period) = &mut filter.period {
            let (first, last) = seqs_in(db, *period).await?;
            period.first_seq = first;
            window.before = window.before.min(last + 1);
        }
        let walk = filter.choose_walk(db, window).await?;
        filter.push_merged_scans(query, walk, window);
        Ok(())
    }

    /// Confines a scan to the numbers of the window and of the period.
    fn push_range(&self, query: &mut Query, window: Window) {
        query.push(" AND seq < ").push_bind(window.before);
        if let Some(period) = self.period {
            query.push(" AND seq >= ").push_bind(period.first_seq);
        }
    }

    /// Leaves out the games among those numbers that began outside the period. `started_at` is SQL for
    /// when a scan's game began. It costs a row of `games` for each entry.
    fn push_exact_period(&self, query: &mut Query, started_at: &str) {
        if let Some(period) = self.period {
            query.push(format!(" AND {started_at} BETWEEN ")).push_bind(period.from_ms);
            query.push(" AND ").push_bind(period.until_ms - 1);
        }
    }

    /// The walk that is the shortest if it has to go to the end, as it does when few games fit.
    async fn choose_walk(&self, db: &Db, window: Window) -> Result<PairWalk<'_>> {
        let mut walk = PairWalk::TheirGames;
        let is_selective = self.house.is_some() || self.result.is_some() || self.live == Some(true);
        let other = self.opponent.as_ref().or(self.other_viewer());
        let (Some(player), Some(other), true) = (&self.player, other, is_selective) else {
            return Ok(walk);
        };
        let sql = "SELECT count(*) FROM (SELECT 1 FROM games INDEXED BY games_by_pair
            WHERE gangster_id IN (?1, ?2) AND sheriff_id IN (?1, ?2) LIMIT ?3)";
        let query = sqlx::query_scalar(sql).bind(player).bind(other).bind(MOST_COUNTED);
        let games: i64 = query.fetch_one(&db.reader).await?;
        if games < FEW_GAMES {
            return Ok(walk);
        }
        let mut shortest = games * ENTRIES_PER_ROW;
        for owner in [player, other] {
            let mut query = Query::new("SELECT count(*) FROM (SELECT 0 WHERE 0");
            for role in self.fitting_roles() {
                let owners_role = if owner == player { role } else { role.other() };
                for result in self.fitting_results(Some(role)) {
                    self.push_own_scan(&mut query, owner, owners_role, result, window);
                }
            }
            query.push(" LIMIT ").push_bind(shortest).push(")");
            let entries: i64 = query.build_query_scalar().fetch_one(&db.reader).await?;
            if entries < shortest {
                shortest = entries;
                walk = PairWalk::ListOf(owner);
            }
        }
        Ok(walk)
    }

    fn push_merged_scans(&self, query: &mut Query, walk: PairWalk, window: Window) {
        // This selects nothing. It lets every scan begin with `UNION ALL`.
        query.push("SELECT 0 AS seq WHERE 0");
        if let Some(player) = &self.player {
            for role in self.fitting_roles() {
                self.push_scans_in_role(query, player, role, walk, window);
            }
        } else {
            for result in self.fitting_results(None) {
                self.push_public_scan(query, result, window);
            }
        }
        query.push(" ORDER BY seq DESC LIMIT ").push_bind(window.fetch());
    }

    /// Adds the scans for the games that `player` played as `role`.
    fn push_scans_in_role(
        &self,
        query: &mut Query,
        player: &PlayerId,
        role: Role,
        walk: PairWalk,
        window: Window,
    ) {
        let results = self.fitting_results(Some(role));
        // With no result to look for, SQLite would drop a scan's conditions, and its index with them.
        if results.is_empty() {
            return;
        }
        let viewer = self.viewer.as_ref();
        if let Some(opponent) = &self.opponent {
            let players = ByRole::seat(role, player, opponent);
            let sees_private = viewer == Some(player) || viewer == Some(opponent);
            let privacies: &[bool] = if sees_private { &[false, true] } else { &[false] };
            return self.push_pair_scans(query, players, &results, privacies, walk, window);
        }
        for &result in &results {
            self.push_own_scan(query, player, role, result, window);
            if viewer != Some(player) {
                query.push(" AND NOT private");
            }
            self.push_exact_period(query, OWN_STARTED_AT);
        }
        // Somebody else also sees the private games that they played against this player.
        if let Some(viewer) = self.other_viewer() {
            let players = ByRole::seat(role, player, viewer);
            self.push_pair_scans(query, players, &results, &[true], walk, window);
        }
    }

    /// The viewer, unless they are the filter's player.
    fn other_viewer(&self) -> Option<&PlayerId> {
        self.viewer.as_ref().filter(|&viewer| Some(viewer) != self.player.as_ref())
    }

    fn fitting_roles(&self) -> impl Iterator<Item = Role> {
        Role::BOTH.into_iter().filter(|&role| self.role.is_none_or(|wanted| wanted == role))
    }

    /// `own_role` is the role of the filter's player, if it has a player.
    fn fitting_results(&self, own_role: Option<Role>) -> Vec<Option<Outcome>> {
        ALL_RESULTS.iter().copied().filter(|&result| self.fits(own_role, result)).collect()
    }

    fn fits(&self, own_role: Option<Role>, result: Option<Outcome>) -> bool {
        if self.live.is_some_and(|live| live != result.is_none()) {
            return false;
        }
        let Some(wanted) = self.result else { return true };
        let Some(Outcome { winner, reason }) = result else { return false };
        match wanted {
            ResultFilter::Reason(wanted_reason) => reason == wanted_reason,
            ResultFilter::WonBy(role) => winner == Some(role),
            ResultFilter::PlayerWon(won) => winner.is_some() && (winner == own_role) == won,
        }
    }

    /// Scans the public games with one result.
    ///
    /// The index is named because the planner has no statistics, and a wrong guess reads every game.
    fn push_public_scan(&self, query: &mut Query, result: Option<Outcome>, window: Window) {
        let index = if self.house.is_some() { "public_in_house" } else { "public_games" };
        let is = |word: Option<&str>| match word {
            Some(word) => format!("= '{word}'"),
            None => "IS NULL".to_owned(),
        };
        let reason_test = is(result.map(|result| result.reason.as_str()));
        let winner_test = is(result.and_then(|result| result.winner).map(Role::as_str));
        query.push(format!(
            " UNION ALL SELECT seq FROM games INDEXED BY {index}
            WHERE NOT private AND reason {reason_test} AND winner {winner_test}"
        ));
        if let Some(house) = &self.house {
            query.push(" AND house_id = ").push_bind(house);
        }
        self.push_range(query, window);
        self.push_exact_period(query, "started_at");
    }

    /// Scans the games between two players, each in their role. `privacies` has the values that a game's
    /// `private` may have.
    fn push_pair_scans(
        &self,
        query: &mut Query,
        players: ByRole<&PlayerId>,
        results: &[Option<Outcome>],
        privacies: &[bool],
        walk: PairWalk,
        window: Window,
    ) {
        let PairWalk::ListOf(owner) = walk else {
            for &private in privacies {
                self.push_scan_of_rows(query, players, results, private, window);
            }
            return;
        };
        let role = if players.gangster == owner { Role::Gangster } else { Role::Sheriff };
        for &result in results {
            self.push_own_scan(query, owner, role, result, window);
            if let [only] = privacies {
                query.push(" AND private = ").push_bind(only);
            }
            query.push(
                " AND EXISTS (SELECT 1 FROM games INDEXED BY games_by_pair
                WHERE private = own.private AND seq = own.seq",
            );
            query.push(" AND gangster_id = ").push_bind(players.gangster);
            query.push(" AND sheriff_id = ").push_bind(players.sheriff).push(")");
            self.push_exact_period(query, OWN_STARTED_AT);
        }
    }

    /// Reads either the private or the public games between two players, for any of `results`.
    fn push_scan_of_rows(
        &self,
        query: &mut Query,
        players: ByRole<&PlayerId>,
        results: &[Option<Outcome>],
        private: bool,
        window: Window,
    ) {
        let reason_and_winner = |result: &Option<Outcome>| {
            let reason = result.map_or("", |result| result.reason.as_str());
            let winner = result.and_then(|result| result.winner).map_or("", Role::as_str);
            format!("'{reason}{winner}'")
        };
        let results = results.iter().map(reason_and_winner).collect::<Vec<_>>().join(", ");
        let private = u8::from(private);
        query.push(format!(
            " UNION ALL SELECT seq FROM games INDEXED BY games_by_pair
            WHERE private = {private} AND concat(reason, winner) IN ({results})"
        ));
        query.push(" AND gangster_id = ").push_bind(players.gangster);
        query.push(" AND sheriff_id = ").push_bind(players.sheriff);
        if let Some(house) = &self.house {
            query.push(" AND house_id = ").push_bind(house);
        }
        self.push_range(query, window);
        self.push_exact_period(query, "started_at");
    }

    /// Scans a player's own list for the games with one role and one result, private or not.
    /// More conditions on the list `own` may follow, and the exact period is one of them.
    fn push_own_scan(
        &self,
        query: &mut Query,
        player: &PlayerId,
        role: Role,
        result: Option<Outcome>,
        window: Window,
    ) {
        let reason = result.map_or("", |result| result.reason.as_str());
        let won = u8::from(result.is_some_and(|result| result.winner == Some(role)));
        let as_sheriff = u8::from(role == Role::Sheriff);
        query.push(format!(
            " UNION ALL SELECT seq FROM player_games own
            WHERE reason = '{reason}' AND won = {won} AND as_sheriff = {as_sheriff}"
        ));
        query.push(" AND player_id = ").push_bind(player);
        // The list does not tell a ruling against the player from one that called the game off.
        if let Some(Outcome { reason: Reason::Ruling, winner }) = result
            && winner != Some(role)
        {
            query.push(" AND (SELECT winner IS NULL FROM games WHERE seq = own.seq) = ");
            query.push_bind(winner.is_none());
        }
        match &self.house {
            None => query.push(" AND house_id = ''"),
            Some(house) if result.is_some() => query.push(" AND house_id = ").push_bind(house),
            // A live game is only in the list for all houses.
            Some(house) => query
                .push(" AND house_id = '' AND (SELECT house_id FROM games WHERE seq = own.seq) = ")
                .push_bind(house),
        };
        self.push_range(query, window);
    }
}
