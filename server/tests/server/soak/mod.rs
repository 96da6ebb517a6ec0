//! A crowd does everything at random, while the server is frozen and killed now and then.
//!
//! `SOAK_SEED` sets their choices, though not how they interleave. `SOAK_ROUNDS` is the number
//! of kills.

mod classes;
mod client;
mod deeds;
mod invariants;
mod moderating;
mod studies;
mod studying;
mod tablet;
mod tournaments;
mod travelling;
mod watching;
mod world;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use self::client::{Client, accepted};
use self::world::World;
use crate::moderation::moderator;
use crate::puzzles::Known;
use crate::support::*;
use crate::updates::Copies;

const CLIENTS: usize = 20;
/// About how many deeds a round has.
const ROUND: usize = 500;
/// Only a run that is failing needs this many more rounds to have done everything.
const SPARE_ROUNDS: u64 = 100;

/// Long enough to count as an outage.
const FREEZE_MS: u64 = 2100;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

/// Bans somebody and hides a house, at random moments of a round.
async fn keep_order(server: &Server, world: &World, random: &mut StdRng) {
    for (command, subjects) in [("ban", &world.players), ("hide-house", &world.houses)] {
        world.after(random.random_range(1..ROUND * 2 / 3)).await;
        let Some(id) = subjects.recent(random) else { continue };
        match server.operate(&[command, &id]).await {
            Ok(_) => world.note(command),
            Err(complaint) => assert!(complaint.contains("no such"), "{complaint}"),
        }
    }
    world.after(random.random_range(1..ROUND * 2 / 3)).await;
}

/// Freezes the server in the middle of a round. Returns a time of day at which it stood still, with
/// all but a moment of the freeze still to come.
async fn freeze(server: &Server, world: &World) -> i64 {
    let mut began = 0;
    server.freeze(ms(FREEZE_MS), async { began = jiff::Timestamp::now().as_millisecond() }).await;
    world.after(ROUND / 5).await;
    began
}

#[tokio::test]
async fn a_crowd_at_random_and_several_kills_break_no_invariant() {
    let (seed, rounds) = (setting("SOAK_SEED", 1), setting("SOAK_ROUNDS", 3));
    println!("SOAK_SEED={seed} SOAK_ROUNDS={rounds}");
    let mut server = Server::process().await;
    let (world, mut random) = (World::default(), StdRng::seed_from_u64(seed));
    let mut clients: Vec<_> =
        (0..CLIENTS).map(|_| Client::new(&world, server.stranger(), random.random())).collect();

    world.moderator.set(moderator(&server, "Owl").await).ok();
    world.teacher_id.set(server.account(tablet::TEACHER).await.id).ok();
    world.head_teacher.set(server.account("Head").await).ok();
    world.puzzles.set(Known::easy(&server).await).ok();
    for round in 0.. {
        assert!(round < rounds + SPARE_ROUNDS, "nobody managed these: {:?}", world.undone());
        // The run ends without kills, which would cut slow things short and tidy the memory.
        let is_killed = round < rounds;
        world.is_open.set(true);
        let operator = async {
            keep_order(&server, &world, &mut random).await;
            if is_killed || world.undone().contains(&"move across a freeze") {
                let began = freeze(&server, &world).await;
                invariants::no_move_is_charged_for_the_freeze(&server, &world, began).await;
            }
            assert_eq!(server.metric("match_panics_total").await, 0);
            world.is_open.set(false);
            if is_killed {
                server.stop().await;
            }
        };
        tokio::join!(operator, join_all(clients.iter_mut().map(Client::live)));
        if is_killed {
            clients.iter_mut().for_each(Client::hang_up);
            server.spawn(&[]).await;
            invariants::hold_at_any_moment(&server).await;
        } else if world.undone().is_empty() {
            break;
        }
        println!("Not yet done after round {round}: {:?}", world.undone());
    }

    join_all(clients.iter_mut().map(Client::check_copies)).await;
    join_all(clients.iter_mut().map(Client::leave)).await;
    println!("{:?}", world.done.borrow());
    invariants::all_that_was_told_is_stored(&server, &world).await;
    studies::no_save_is_lost(&server, &world).await;
    invariants::hold_at_any_moment(&server).await;
    invariants::hold_once_settled(&server).await;
    assert_eq!(server.metric("match_panics_total").await, 0);
}
