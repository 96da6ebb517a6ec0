//! The computer's moves.

use std::time::{Duration, Instant};

use catchme_engine::Level;
use catchme_protocol::{PlayerId, Role, WallId};
use tokio::time::timeout_at;

use super::jobs::ChooseMove;
use super::pools::{SearchPool, SearchPools, run_here};
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::pools::{AllowedThreads, Load, Pool, Turn};
use crate::game::computer::computer_id_prefix;
use crate::game::scoresheet::Scoresheet;

/// Leaves the rest of a second for the commit and the network.
const LONGEST_REPLY: Duration = Duration::from_millis(750);
/// The computer spends at most a twentieth of what is left on its clock on one move.
const CLOCK_SHARE: u64 = 20;
/// A reply that is allowed less time than this is not worth sending to a worker.
const SHORTEST_REPLY_FOR_WORKER: Duration = Duration::from_millis(100);

/// The id of the player that the computer is at that level.
pub fn computer_id(level: Level) -> PlayerId {
    format!("{}{}", computer_id_prefix!(), level.number()).into()
}

/// The computer as an opponent, in all its games and at all its levels.
pub struct Computer {
    pool: SearchPool,
}

impl Computer {
    pub fn new(pools: &SearchPools) -> Computer {
        Computer { pool: pools.moves.clone() }
    }

    /// How many replies are waiting or being searched.
    pub fn jobs(&self) -> usize {
        self.pool.jobs()
    }

    /// The computer's move in `sheet`, or `None` if the computer should be asked again.
    ///
    /// Under load, a search is shallower instead of late. The time is divided between the
    /// computer's opponents, and then between each one's games. A reply that a worker fails to give
    /// is searched for here, and takes half as long again at most.
    pub fn reply(
        &self,
        sheet: &Scoresheet,
        level: u8,
    ) -> impl Future<Output = Option<WallId>> + use<> {
        let mover = Role::to_move_after(sheet.plies.len());
        // The search counts against the opponent's share of the pool.
        let opponent = sheet.players[mover.other()].id.clone();
        let client = Client { player: Some(opponent), ..Client::SERVER };
        let time = match sheet.clocks_ms() {
            Some(left_ms) => Duration::from_millis(left_ms[mover] / CLOCK_SHARE).min(LONGEST_REPLY),
            None => LONGEST_REPLY,
        };
        let house = sheet.house.plan.clone();
        let job = ChooseMove { house, moves: sheet.walls(), level, seed: rand::random(), time };
        search_in_time(self.pool.clone(), client, job)
    }
}

/// Runs the job so that its `time` covers both the wait for a turn and the search.
async fn search_in_time(pool: SearchPool, client: Client, mut job: ChooseMove) -> Option<WallId> {
    let mut deadline = Instant::now() + job.time;
    let grace = job.time / 4;
    let allowed = if job.time < SHORTEST_REPLY_FOR_WORKER {
        AllowedThreads::Own
    } else {
        AllowedThreads::OwnOrBorrowed
    };
    let mut turn = turn_by(pool.queue(), &client, allowed, deadline).await.ok()?;
    job.time = share_of_time_left(pool.load(&client), deadline);
    if turn.is_away() {
        if let Ok(wall) = pool.ask_worker(&job, job.time + grace).await {
            return wall;
        }
        drop(turn);
        deadline = deadline.max(Instant::now() + grace);
        turn = turn_by(pool.queue(), &client, AllowedThreads::Own, deadline).await.ok()?;
        job.time = share_of_time_left(pool.load(&client), deadline);
    }
    run_here(turn, job).await.ok()?
}

/// How long one reply may search. With 2 threads, 3 other opponents and 2 games against this one,
/// it gets a quarter of the time that is left.
fn share_of_time_left(load: Load, deadline: Instant) -> Duration {
    let replies = (load.others + 1) * load.own_jobs.max(1);
    let replies_per_thread = replies.div_ceil(load.threads) as u32;
    deadline.saturating_duration_since(Instant::now()) / replies_per_thread
}

/// Waits for the client's turn until `deadline`, and after that takes a turn in the server's name.
///
/// After one long search, a client's next turn can be seconds away. A reply whose time is up gets
/// only the shallowest search, so letting it go ahead costs others next to nothing.
async fn turn_by(
    pool: &Pool,
    client: &Client,
    allowed: AllowedThreads,
    deadline: Instant,
) -> Result<Turn> {
    match timeout_at(deadline.into(), pool.turn_within(client, allowed)).await {
        Ok(turn) => turn,
        Err(_) => pool.turn_within(&Client::SERVER, allowed).await,
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;
    use crate::base::pools::QueueLimits;

    #[tokio::test]
    async fn a_reply_whose_time_is_up_waits_no_longer_for_those_who_have_used_less() {
        let pool = Pool::new(1, QueueLimits { per_client: 9, per_network: 9 });
        let client = |id: &str| Client { player: Some(id.into()), ..Client::SERVER };
        let heavy = client("heavy");
        pool.run(&heavy, || ()).await.unwrap();
        let first = pool.turn(&client("first")).await.unwrap();
        let _second = pool.turn(&client("second")).await.unwrap();

        let mut late = pin!(turn_by(&pool, &heavy, AllowedThreads::Own, Instant::now()));
        assert!(late.as_mut().now_or_never().is_none());
        // This timer is due after the reply's own.
        tokio::time::sleep(Duration::from_millis(2)).await;
        assert!(late.as_mut().now_or_never().is_none());
        let _light = pool.turn(&client("light"));
        drop(first);
        assert!(late.now_or_never().is_some());
    }
}
