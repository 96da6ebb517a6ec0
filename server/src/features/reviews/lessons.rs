//! Reviews of games. The first answer takes under a second. Where that is too little to prove a game
//! in a house of up to 40 walls, a thread of its own does the rest, and readers ask again.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use catchme_protocol::{GameId, PlayerId, Record, Review};
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::sync::watch;

use super::{Reviews, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::features::engine::{ProveGame, ReviewGame};
use crate::features::{games, houses};

/// Below the time for which proxies keep a silent request open.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// How much a reader wants of a review that is not yet proved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// What is known now, and no more work.
    None,
    /// What is known now. The rest is worked out for later.
    Later,
    /// The whole, if it comes soon.
    Waits,
}

/// A game to review.
struct Subject {
    /// The id of a stored game, or else a digest.
    key: String,
    is_stored: bool,
    job: ReviewGame,
}

/// The proofs that are waiting or running, by their subjects' keys.
pub type Proofs = HashMap<String, Proof>;

/// Dropping it stops the search, and wakes those who wait for it.
pub struct Proof {
    ended: watch::Sender<()>,
}

impl Reviews {
    pub async fn review(
        self: &Arc<Self>,
        client: &Client,
        game_id: &GameId,
        patience: Patience,
    ) -> Result<Arc<Review>> {
        let sheet = games::find(&self.db, game_id).await?;
        sheet.result.ok_or(Code::GameNotOver)?;
        let player = client.player.as_ref().filter(|id| sheet.role_of(id).is_some());
        houses::check_unsealed(&self.db, &sheet.house.plan, player).await?;
        // The second game of a duel starts from the same position as the first.
        if let Some(second) = sheet.next_game_id.as_ref().filter(|_| sheet.leads_to_second_game())
            && games::is_live(&self.db, second).await?
        {
            return Err(Code::HouseSealed.into());
        }
        let (house, opening) = (sheet.house.plan.clone(), sheet.opening_plies);
        let job = ReviewGame { house, moves: sheet.walls(), opening };
        let subject = Subject { key: game_id.to_string(), is_stored: true, job };
        self.lesson(client, player, subject, patience).await
    }

    pub async fn review_record(
        self: &Arc<Self>,
        client: &Client,
        record: Record,
        patience: Patience,
    ) -> Result<Arc<Review>> {
        record.result.ok_or(Code::GameNotOver)?;
        houses::check_unsealed(&self.db, &record.house, None).await?;
        let moves: Vec<_> = record.moves.iter().map(|made| made.wall).collect();
        let digest =
            Sha256::digest(json!([record.house.source(), moves, record.opening]).to_string());
        let job = ReviewGame { house: record.house, moves, opening: record.opening };
        let subject = Subject { key: format!("{digest:?}"), is_stored: false, job };
        self.lesson(client, None, subject, patience).await
    }

    async fn lesson(
        self: &Arc<Self>,
        client: &Client,
        player: Option<&PlayerId>,
        subject: Subject,
        patience: Patience,
    ) -> Result<Arc<Review>> {
        let first = self.first_lesson(client, player, &subject).await?;
        if !first.proving || patience == Patience::None {
            return Ok(first);
        }
        let (key, house) = (subject.key.clone(), subject.job.house.clone());
        let mut ended = self.prove(client, subject);
        if patience == Patience::Waits {
            let _ = tokio::time::timeout(LONGEST_WAIT, ended.changed()).await;
            houses::check_unsealed(&self.db, &house, player).await?;
        }
        Ok(self.lessons.get(&key).unwrap_or(first))
    }

    /// The best that is known, or else what a short search finds.
    async fn first_lesson(
        &self,
        client: &Client,
        player: Option<&PlayerId>,
        subject: &Subject,
    ) -> Result<Arc<Review>> {
        if let Some(lesson) = self.lessons.get(&subject.key) {
            return Ok(lesson);
        } else if let Some(lesson) = sql::review(&self.db, &subject.key).await? {
            return Ok(Arc::new(lesson));
        }
        // Those who ask for the same review share one search. They meet only once their turn has
        // come, or one of them could be stuck behind the other's long queue.
        let turn = self.turn(client, &subject.job.house, player).await?;
        let search = async {
            let lesson = turn.run(subject.job.clone()).await?;
            self.keep(client, subject, &lesson).await;
            Ok::<_, Error>(Arc::new(lesson))
        };
        self.lessons.get_or_insert_async(&subject.key, search).await
    }

    /// Queues the proof, unless that has been done. The receiver closes when the proof has ended.
    fn prove(self: &Arc<Self>, client: &Client, subject: Subject) -> watch::Receiver<()> {
        let mut proofs = self.proofs.lock();
        if let Some(proof) = proofs.get(&subject.key) {
            return proof.ended.subscribe();
        }
        let (ended, receiver) = watch::channel(());
        let (job, mut dropped) = (ProveGame(subject.job.clone()), receiver.clone());
        proofs.insert(subject.key.clone(), Proof { ended });
        // The task must not keep a stopped server's database open.
        let (reviews, client, pool) = (Arc::downgrade(self), client.clone(), self.prover.clone());
        tokio::spawn(async move {
            let proved = tokio::select! {
                proved = pool.run(&client, job) => proved,
                _ = dropped.changed() => return,
            };
            if proved.is_err() {
                // The queue is full. A reader who asks again at once would find it so still.
                tokio::time::sleep(LONGEST_WAIT).await;
            }
            let Some(reviews) = Weak::upgrade(&reviews) else { return };
            if let Ok(mut lesson) = proved {
                reviews.keep(&client, &subject, &lesson).await;
                lesson.proving = false;
                reviews.lessons.insert(subject.key.clone(), Arc::new(lesson));
            }
            reviews.proofs.lock().remove(&subject.key);
        });
        receiver
    }

    /// Stores a review that more time would not improve. One that is not stored is worked out again
    /// next time, so nothing here is an error.
    async fn keep(&self, client: &Client, subject: &Subject, lesson: &Review) {
        let json = serde_json::to_string(lesson).expect("plain data");
        if subject.is_stored
            && !lesson.proving
            && json.len() <= limits::STORED_REVIEW_BYTES
            && self.rates.disk_for_reviews.spend(client, json.len()).is_ok()
        {
            let _ = sql::add_review(&self.db, subject.key.as_str().into(), json).await;
        }
    }
}
