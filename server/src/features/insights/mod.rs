//! What a player keeps getting wrong: the reviews of their latest games, added up.
//!
//! Each game's review is boiled down to a few small rows once (`counting.rs`). A read adds up the
//! rows of the player's latest games (`figures.rs`), and queues the games that have none yet
//! (`backlog.rs`). So nothing is done for a player whom nobody asks about, and after a crash the
//! next read queues whatever is left. `missed_wins.rs` poses the mistakes as puzzles.
//!
//! The rows belong to a game and not to a player, so they follow a game that moves to an account.

mod backlog;
mod counting;
mod figures;
mod missed_wins;
mod routes;
mod sql;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use catchme_protocol::{
    ByRole, ClassId, CountedGames, Fault, GameId, HouseId, Insights, MistakeExample, PlayerId,
};
use quick_cache::sync::Cache;

use self::backlog::Backlog;
pub use self::routes::{read_own_insights, routes};
pub use self::sql::player_data::player_tables;
use self::sql::{Proof, RecentGame};
use crate::base::changes::Subject;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::lock::Lock;
use crate::base::time::{now_ms, timestamp};
use crate::db::Db;
use crate::features::puzzles::Puzzles;
use crate::features::reviews::Reviews;
use crate::features::{games, houses};

/// How many of a player's latest finished games are looked at.
const RECENT_GAMES: usize = 200;
/// A proof can take minutes, so one read asks for only this many. A page that stays open reads
/// again after each.
const PROOFS_PER_READ: usize = 10;
const EXAMPLES_PER_FAULT: usize = 3;
const REMEMBERED_SEALED_GAMES: usize = 10_000;

pub struct PlayerInsights {
    db: Arc<Db>,
    reviews: Arc<Reviews>,
    puzzles: Arc<Puzzles>,
    /// The games that wait for a quick review.
    uncounted: Backlog,
    /// The games that wait for a proof. They have their own queue, so that they delay no quick review.
    unproved: Backlog,
    /// The games whose review was last refused because of a seal.
    sealed_games: Cache<GameId, ()>,
    /// The players whose last answer can change without any news: when a seal ends, or a failed
    /// puzzle comes back.
    unsettled: Lock<HashSet<PlayerId>>,
}

impl PlayerInsights {
    pub fn new(db: Arc<Db>, reviews: Arc<Reviews>, puzzles: Arc<Puzzles>) -> PlayerInsights {
        PlayerInsights {
            db,
            reviews,
            puzzles,
            uncounted: Backlog::default(),
            unproved: Backlog::default(),
            sealed_games: Cache::new(REMEMBERED_SEALED_GAMES),
            unsettled: Lock::default(),
        }
    }

    /// The player's figures so far. With a `class`, only that class's games count. The caller must
    /// have checked that `reader` may see them.
    pub async fn read(
        &self,
        reader: &Client,
        player: &PlayerId,
        class: Option<&ClassId>,
    ) -> Result<Insights> {
        let games = self.recent_games(player, class).await?;
        self.queue_unfinished(reader, player, &games);
        let mut seals = Seals::new(&self.db, reader, player);
        let faults = self.faults(&games, &mut seals).await?;
        let insights = Insights {
            games: self.count_games(&games),
            roles: ByRole::from_fn(|role| {
                figures::rate(games.iter().filter(|game| game.role == role))
            }),
            faults,
            trend: figures::trend(&games),
            puzzles: missed_wins::progress(&games, now_ms()),
        };
        let is_waiting = insights.games.to_come + insights.games.proving > 0;
        if is_waiting || seals.has_found_any() || insights.puzzles.failed > 0 {
            self.unsettled.lock().insert(player.clone());
        }
        Ok(insights)
    }

    /// Has the answers that may have changed by themselves read again, if anybody still watches them.
    pub fn recheck_unsettled(&self) {
        let players = std::mem::take(&mut *self.unsettled.lock());
        self.db.changes().note(players.into_iter().map(Subject::InsightsOf));
    }

    /// The newest comes first.
    async fn recent_games(
        &self,
        player: &PlayerId,
        class: Option<&ClassId>,
    ) -> Result<Vec<RecentGame>> {
        let seqs = games::latest_finished_seqs(&self.db, player, RECENT_GAMES).await?;
        sql::recent_games(&self.db, player, &seqs, class).await
    }

    fn queue_unfinished(&self, reader: &Client, player: &PlayerId, games: &[RecentGame]) {
        let ids_with = |proof| {
            let fitting = games.iter().filter(|game| game.proof == proof);
            let mut ids: Vec<_> = fitting.map(|game| game.id.clone()).collect();
            // Sealed games are tried last, or each read would put them before the others again.
            ids.sort_by_cached_key(|id| self.sealed_games.contains_key(id));
            ids
        };
        self.uncounted.set(reader.network, player, ids_with(None));
        let mut unproved = ids_with(Some(Proof::Due));
        unproved.truncate(PROOFS_PER_READ);
        self.unproved.set(reader.network, player, unproved);
    }

    fn count_games(&self, games: &[RecentGame]) -> CountedGames {
        let mut counts = CountedGames::default();
        for game in games {
            let Some(proof) = game.proof else {
                counts.to_come += 1;
                counts.sealed += u32::from(self.sealed_games.contains_key(&game.id));
                continue;
            };
            counts.counted += 1;
            counts.proving += u32::from(proof == Proof::Due);
            counts.partial += u32::from(proof == Proof::Partial);
        }
        counts
    }

    async fn faults(&self, games: &[RecentGame], seals: &mut Seals<'_>) -> Result<Vec<Fault>> {
        let mut faults = figures::faults(games);
        for fault in &mut faults {
            for game in games {
                if let Some(mistake) = game.mistakes.iter().find(|it| it.cause == fault.cause)
                    && fault.examples.len() < EXAMPLES_PER_FAULT
                    && !seals.is_sealed(&game.house_id).await?
                {
                    fault.examples.push(self.example(game, mistake.ply).await?);
                }
            }
        }
        Ok(faults)
    }

    async fn example(&self, game: &RecentGame, ply: u32) -> Result<MistakeExample> {
        let house = houses::find_house(&self.db, &game.house_id).await?;
        Ok(MistakeExample {
            game_id: game.id.clone(),
            ply,
            role: game.role,
            house_id: game.house_id.clone(),
            house_name: house.plan.name().to_owned(),
            started_at: timestamp(game.started_at),
        })
    }
}

/// Which houses are sealed for one reader of a player's games. Each house is looked up once.
struct Seals<'a> {
    db: &'a Db,
    /// The reader, if the games are their own. See [`houses::check_unsealed`].
    own_player: Option<&'a PlayerId>,
    known: HashMap<HouseId, bool>,
}

impl<'a> Seals<'a> {
    fn new(db: &'a Db, reader: &'a Client, player: &PlayerId) -> Seals<'a> {
        let own_player = reader.player.as_ref().filter(|&id| id == player);
        Seals { db, own_player, known: HashMap::new() }
    }

    async fn is_sealed(&mut self, id: &HouseId) -> Result<bool> {
        if let Some(&is_sealed) = self.known.get(id) {
            return Ok(is_sealed);
        }
        let house = houses::find_house(self.db, id).await?;
        let is_sealed = match houses::check_unsealed(self.db, &house.plan, self.own_player).await {
            Ok(()) => false,
            Err(error) if error.code == Code::HouseSealed => true,
            Err(error) => return Err(error),
        };
        self.known.insert(id.clone(), is_sealed);
        Ok(is_sealed)
    }

    fn has_found_any(&self) -> bool {
        self.known.values().any(|&is_sealed| is_sealed)
    }
}
