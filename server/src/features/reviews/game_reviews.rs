//! Reviews of finished games.
//!
//! The first answer takes under a second. Where that is too little to prove every verdict, and the
//! house has up to [`Review::PROVED_WALLS`] walls, the review is marked as `proving`. A *proof*
//! then finishes it in the background, and readers ask again.
//!
//! A review is stored only once more time would not improve it. Until then it is only in memory, so
//! a restart loses nothing but work.

use std::sync::Arc;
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

/// How long a reader waits for a proof. It is below the time for which proxies keep a silent
/// request open.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// What a reader wants done about a review that is not yet proved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfUnproved {
    /// Answer with what is known, and do no more.
    Leave,
    /// Answer with what is known, and queue the proof.
    ProveLater,
    /// Queue the proof, and wait a while for it.
    Wait,
}

/// What a review is cached under.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ReviewKey {
    StoredGame(GameId),
    /// The hash of a record that somebody has sent. Its review is never stored.
    Record([u8; 32]),
}

struct GameToReview {
    key: ReviewKey,
    job: ReviewGame,
    /// The reader, if they played in the game. See [`houses::check_unsealed`].
    own_player: Option<PlayerId>,
}

impl Reviews {
    /// The review of a stored game.
    pub async fn review_game(
        self: &Arc<Self>,
        client: &Client,
        game_id: &GameId,
        if_unproved: IfUnproved,
    ) -> Result<Arc<Review>> {
        let sheet = games::find(&self.db, game_id).await?;
        if sheet.result.is_none() {
            return Err(Code::GameNotOver.into());
        }
        let own_player = client.player.clone().filter(|id| sheet.role_of(id).is_some());
        houses::check_unsealed(&self.db, &sheet.house.plan, own_player.as_ref()).await?;
        // A duel's second game starts from the same position, so this review would help in it.
        if sheet.leads_to_second_game()
            && let Some(second) = &sheet.next_game_id
            && games::is_live(&self.db, second).await?
        {
            return Err(Code::HouseSealed.into());
        }
        let job = ReviewGame {
            house: sheet.house.plan.clone(),
            moves: sheet.walls(),
            opening: sheet.opening_plies,
        };
        let key = ReviewKey::StoredGame(game_id.clone());
        self.review(client, GameToReview { key, job, own_player }, if_unproved).await
    }

    /// The review of a game that somebody has sent as a record.
    pub(super) async fn review_record(
        self: &Arc<Self>,
        client: &Client,
        record: Record,
        if_unproved: IfUnproved,
    ) -> Result<Arc<Review>> {
        if record.result.is_none() {
            return Err(Code::GameNotOver.into());
        }
        houses::check_unsealed(&self.db, &record.house, None).await?;
        let moves: Vec<_> = record.moves.iter().map(|made| made.wall).collect();
        let all_that_matters = json!([record.house.source(), moves, record.opening]);
        let key = ReviewKey::Record(Sha256::digest(all_that_matters.to_string()).into());
        let job = ReviewGame { house: record.house, moves, opening: record.opening };
        self.review(client, GameToReview { key, job, own_player: None }, if_unproved).await
    }

    async fn review(
        self: &Arc<Self>,
        client: &Client,
        game: GameToReview,
        if_unproved: IfUnproved,
    ) -> Result<Arc<Review>> {
        let first = self.known_or_quick_review(client, &game).await?;
        if !first.proving || if_unproved == IfUnproved::Leave {
            return Ok(first);
        }
        let mut proof_ended = self.queue_proof(client, &game);
        if if_unproved == IfUnproved::Wait {
            let _ = tokio::time::timeout(LONGEST_WAIT, proof_ended.changed()).await;
            houses::check_unsealed(&self.db, &game.job.house, game.own_player.as_ref()).await?;
        }
        Ok(self.reviews.get(&game.key).unwrap_or(first))
    }

    async fn known_or_quick_review(
        &self,
        client: &Client,
        game: &GameToReview,
    ) -> Result<Arc<Review>> {
        if let Some(review) = self.reviews.get(&game.key) {
            return Ok(review);
        }
        if let ReviewKey::StoredGame(id) = &game.key
            && let Some(mut review) = sql::find_review(&self.db, id).await?
        {
            // An earlier release proved only smaller houses, and stored its estimates as final.
            review.proving =
                !review.is_exact() && game.job.house.walls().len() <= Review::PROVED_WALLS;
            return Ok(Arc::new(review));
        }
        // Clients who ask for the same review share one search. Each takes its own turn first, so
        // that none is stuck behind another client's long queue.
        let turn = self.turn_if_unsealed(client, &game.job.house, game.own_player.as_ref()).await?;
        let search = async {
            let review = turn.run(game.job.clone()).await?;
            self.store_if_final(client, &game.key, &review).await;
            Ok::<_, Error>(Arc::new(review))
        };
        self.reviews.get_or_insert_async(&game.key, search).await
    }

    /// Queues the game's proof, unless it is queued already. The receiver closes when the proof
    /// ends.
    fn queue_proof(self: &Arc<Self>, client: &Client, game: &GameToReview) -> watch::Receiver<()> {
        let mut proofs = self.proofs.lock();
        if let Some(sender) = proofs.get(&game.key) {
            return sender.subscribe();
        }
        let (sender, receiver) = watch::channel(());
        proofs.insert(game.key.clone(), sender);

        // The task holds `Reviews` weakly, so that it cannot keep a stopped server's database open.
        let reviews = Arc::downgrade(self);
        let mut server_stopped = receiver.clone();
        let client = client.clone();
        let key = game.key.clone();
        let job = ProveGame(game.job.clone());
        let pool = if job.is_long() { &self.long_proof_pool } else { &self.proof_pool }.clone();
        tokio::spawn(async move {
            let proved = tokio::select! {
                proved = pool.run(&client, job) => proved,
                _ = server_stopped.changed() => return,
            };
            if proved.is_err() {
                // The queue is full. A waiting reader who was woken now would ask again at once.
                tokio::time::sleep(LONGEST_WAIT).await;
            }
            if let Some(reviews) = reviews.upgrade() {
                reviews.end_proof(&client, key, proved.ok()).await;
            }
        });
        receiver
    }

    async fn end_proof(&self, client: &Client, key: ReviewKey, proved: Option<Review>) {
        if let Some(mut review) = proved {
            self.store_if_final(client, &key, &review).await;
            // Even if the proof ran out of time, readers must stop asking for it.
            review.proving = false;
            self.reviews.insert(key.clone(), Arc::new(review));
        }
        self.proofs.lock().remove(&key);
    }

    /// Stores a stored game's review, if more time would not improve it and there is room. A review
    /// that is not stored is worked out again next time, so nothing here is an error.
    async fn store_if_final(&self, client: &Client, key: &ReviewKey, review: &Review) {
        let ReviewKey::StoredGame(game_id) = key else { return };
        if review.proving {
            return;
        }
        let json = serde_json::to_string(review).expect("plain data");
        if json.len() <= limits::STORED_REVIEW_BYTES
            && self.rates.disk_for_reviews.spend(client, json.len()).is_ok()
        {
            let _ = sql::add_review(&self.db, game_id.clone(), json).await;
        }
    }
}
