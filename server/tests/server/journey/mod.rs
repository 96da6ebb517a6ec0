//! The journey: its steps, its games, and whose stars they are.

mod games;
mod owners;
mod steps;
mod stops;

use catchme_engine::{Limits, solve};
use catchme_rules::{Position, Role, WallId};

use crate::support::*;

pub async fn answer(player: &Person, stop: &str, body: Value) -> Answer {
    player.post(&format!("/journey/stops/{stop}/answers"), body).await
}

/// Finishes the first stop, after that many different wrong moves. Returns the stop as it then stands.
async fn finish_first_stop(player: &Person, mistakes: usize) -> Value {
    answer(player, "two-ways", json!({"step": 0, "moves": [3]})).await.ok();
    for wall in &[12, 15, 16][..mistakes] {
        answer(player, "two-ways", json!({"step": 1, "moves": [wall]})).await.ok();
    }
    answer(player, "two-ways", json!({"step": 1, "moves": [7]})).await.ok()["visit"].take()
}

async fn stars_at(player: &Person, stop: &str) -> Value {
    player.get(&format!("/journey/stops/{stop}")).await.ok()["stop"]["stars"].take()
}

/// The quickest winning wall after `moves`, and the wall that loses slowest, where there are such.
fn best_and_worst(house_id: &Value, moves: &[WallId]) -> (Option<u16>, Option<u16>) {
    let house = catchme_houses::get(house_id.as_str().unwrap()).unwrap();
    let position = Position::after(house, moves).unwrap();
    let limits = Limits { memory_bytes: 1 << 20, ..Limits::default() };
    let values = solve(house, &position, &limits).unwrap().moves;
    let mover = Role::to_move_after(moves.len());
    let best = values.iter().filter(|it| it.winner == mover).min_by_key(|it| it.plies);
    let worst = values.iter().filter(|it| it.winner != mover).max_by_key(|it| it.plies);
    (best.map(|it| it.wall.0), worst.map(|it| it.wall.0))
}

fn walls(list: &Value) -> Vec<WallId> {
    serde_json::from_value(list.clone()).unwrap()
}

/// The message that starts a stop's game.
pub fn game_request(stop: &Value) -> Value {
    let game = &stop["game"];
    json!({
        "type": "play_computer", "house_id": stop["house_id"], "clock": null, "private": true,
        "level": game["level"], "role": game["role"], "opening": game["opening"],
    })
}
