//! The journey: one path of stops that teach the game, with each player's stars.
//!
//! A stop has either steps (`steps.rs`) or a game against the computer (`games.rs`). The stops are the
//! same on every server (`stops.rs`), and none is locked. Only the best stars at each stop are kept.
//!
//! A sealed house does not withhold its steps: like puzzles, they are public, few and fixed.

mod games;
mod progress;
mod routes;
mod sql;
mod steps;
mod stops;

use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::{Journey, PlayerId, StopVisit};
use serde_json::{Value, json};

use self::progress::Progress;
pub use self::routes::{read_progress, routes};
pub use self::sql::player_data::player_tables;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::time::timestamp;
use crate::db::{Db, parse};
use crate::features::puzzles::Puzzles;

pub struct Journeys {
    db: Arc<Db>,
    /// Its judge says which moves keep a win.
    puzzles: Arc<Puzzles>,
}

impl Journeys {
    pub fn new(db: Arc<Db>, puzzles: Arc<Puzzles>) -> Journeys {
        Journeys { db, puzzles }
    }

    /// Every stop with the player's stars. `client` is who asks, and waits for any search.
    pub async fn journey(&self, client: &Client, player: Option<&PlayerId>) -> Result<Journey> {
        let progress = self.progress(client, player).await?;
        let stops = stops::all().iter().map(|plan| progress.stop(plan)).collect();
        Ok(Journey { stops, progress: progress.sums() })
    }

    /// The stars of each of these players who has any.
    pub async fn star_totals(&self, players: &[PlayerId]) -> Result<HashMap<PlayerId, u32>> {
        self.count_new_wins(&Client::SERVER, players).await;
        sql::star_totals(&self.db, players).await
    }

    /// A stop as the client finds it. The id `next` means their next stop, or the first once they
    /// have finished all.
    async fn visit(&self, client: &Client, id: &str) -> Result<StopVisit> {
        let player = client.player.as_ref();
        let progress = self.progress(client, player).await?;
        let plan = match id {
            "next" => progress.next().unwrap_or(&stops::all()[0]),
            id => stops::find(id)?,
        };
        let (latest_try, game_id) = match player {
            Some(player) => tokio::try_join!(
                sql::read_try(&self.db, player, plan),
                sql::games::find_unfinished(&self.db, player, plan),
            )?,
            None => Default::default(),
        };
        Ok(StopVisit {
            stop: progress.stop(plan),
            steps: plan.steps.iter().map(|step| step.to_wire()).collect(),
            latest_try: latest_try.to_wire(plan.steps.len()),
            game_id,
            next: progress.next_after(plan).map(|next| progress.stop(next)),
        })
    }

    /// A visitor without a player has a newcomer's progress.
    async fn progress(&self, client: &Client, player: Option<&PlayerId>) -> Result<Progress> {
        let Some(player) = player else { return Ok(Progress::default()) };
        self.count_new_wins(client, std::slice::from_ref(player)).await;
        Ok(Progress { finished: sql::read_finished(&self.db, player).await? })
    }

    /// For the download of a player's data. `None` if they have tried no stop.
    async fn export(&self, player: &PlayerId) -> Result<Option<Value>> {
        let mut finished = Vec::new();
        for it in self.progress(&Client::SERVER, Some(player)).await?.finished {
            finished
                .push(json!({"stop": it.stop, "stars": it.stars, "at": timestamp(it.finished_at)}));
        }
        let mut tries = Vec::new();
        for (id, tried) in sql::read_tries(&self.db, player).await? {
            let steps = stops::find(&id).map_or(0, |plan| plan.steps.len());
            let solved = tried.to_wire(steps).solved;
            let last_mistake = tried.last_mistake.as_deref().map(parse::<Value>).transpose()?;
            tries.push(json!({
                "stop": id, "solved": solved, "mistakes": tried.mistakes, "last_mistake": last_mistake,
            }));
        }
        let has_any = !finished.is_empty() || !tries.is_empty();
        Ok(has_any.then(|| json!({"finished": finished, "tries": tries})))
    }
}
