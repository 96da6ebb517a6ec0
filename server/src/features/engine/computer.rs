//! The computer's moves.

use std::sync::Arc;
use std::time::{Duration, Instant};

use catchme_engine::Level;
use catchme_protocol::{PlayerId, Role, WallId};
use tokio::time::timeout_at;

use super::jobs::ChooseMove;
use super::pool::{SearchPool, run_here};
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::pools::{Load, Pool, Reach, Room, Turn, cores};
use crate::cluster::job_wire::Kind;
use crate::cluster::workers::Workers;
use crate::game::scoresheet::Scoresheet;

/// Leaves the rest of a second for the commit and the network.
const LONGEST_REPLY: Duration = Duration::from_millis(750);
/// The computer spends at most this part of its clock on one move.
const CLOCK_SHARE: u64 = 20;
/// A reply that may take less than this is not worth the way to a worker.
const SHORTEST_TRIP: Duration = Duration::from_millis(100);

pub fn computer_id(level: Level) -> PlayerId {
    format!("computer-{}", level.number()).as_str().into()
}

pub struct Computer(SearchPool);

impl Computer {
    /// The queue needs no limit, since each live match has one reply in it at most.
    pub fn new(workers: &Arc<Workers>) -> Computer {
        let room = Room { per_client: usize::MAX, per_network: usize::MAX };
        Computer(SearchPool::new(Kind::Moves, cores(), room, workers))
    }

    /// How many replies are waiting or being searched.
    pub fn jobs(&self) -> usize {
        self.0.turns.jobs()
    }

    /// The computer's move in `sheet`, or `None` if it should be asked again.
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
        let opponent = Some(sheet.players[mover.other()].id.as_str().into());
        let (pool, client) = (self.0.clone(), Client { player: opponent, ..Client::SERVER });
        let (house, moves) = (sheet.house.plan.clone(), sheet.walls());
        let share = sheet.clocks_ms().map(|left| Duration::from_millis(left[mover] / CLOCK_SHARE));
        let allowed = share.map_or(LONGEST_REPLY, |share| share.min(LONGEST_REPLY));
        async move {
            let (mut deadline, grace) = (Instant::now() + allowed, allowed / 4);
            let reach = if allowed < SHORTEST_TRIP { Reach::Here } else { Reach::Anywhere };
            let mut turn = turn_by(&pool.turns, &client, reach, deadline).await.ok()?;
            let time = time_for(pool.load(&client), deadline);
            let mut job = ChooseMove { house, moves, level, seed: rand::random(), time };
            if turn.is_away() {
                if let Ok(wall) = pool.ask_worker(&job, time + grace).await {
                    return wall;
                }
                drop(turn);
                deadline = deadline.max(Instant::now() + grace);
                turn = turn_by(&pool.turns, &client, Reach::Here, deadline).await.ok()?;
                job.time = time_for(pool.load(&client), deadline);
            }
            run_here(turn, job).await.ok()?
        }
    }
}

/// One reply's part of the time that is left.
fn time_for(Load { threads, own_jobs, others }: Load, deadline: Instant) -> Duration {
    let rounds = ((others + 1) * own_jobs.max(1)).div_ceil(threads) as u32;
    deadline.saturating_duration_since(Instant::now()) / rounds
}

/// After one long search, a client's next turn can be seconds away. A reply whose time is up gets
/// only the shallowest search, which costs others next to nothing, so it goes in the server's name.
async fn turn_by(pool: &Pool, client: &Client, reach: Reach, deadline: Instant) -> Result<Turn> {
    match timeout_at(deadline.into(), pool.turn_within(client, reach)).await {
        Ok(turn) => turn,
        Err(_) => pool.turn_within(&Client::SERVER, reach).await,
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_reply_whose_time_is_up_waits_no_longer_for_those_who_have_used_less() {
        let pool = Pool::new(1, Room { per_client: 9, per_network: 9 });
        let client = |id: &str| Client { player: Some(id.into()), ..Client::SERVER };
        let heavy = client("heavy");
        pool.run(&heavy, || ()).await.unwrap();
        let first = pool.turn(&client("first")).await.unwrap();
        let _second = pool.turn(&client("second")).await.unwrap();

        let mut late = pin!(turn_by(&pool, &heavy, Reach::Here, Instant::now()));
        assert!(late.as_mut().now_or_never().is_none());
        // This timer is due after the reply's own.
        tokio::time::sleep(Duration::from_millis(2)).await;
        assert!(late.as_mut().now_or_never().is_none());
        let _light = pool.turn(&client("light"));
        drop(first);
        assert!(late.now_or_never().is_some());
    }
}
