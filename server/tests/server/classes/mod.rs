//! Classes.

mod deleting;
mod privacy;
mod roster;
mod signing_in;
mod term;
mod three_weeks;

use crate::puzzles::Known;
use crate::support::*;

/// A request that has no body.
async fn delete(person: &Person, path: &str) -> Answer {
    person.call("DELETE", path, json!({})).await
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

/// Makes an untimed Swiss in `five-rooms`, in a class or outside one, and returns its path.
async fn organise(teacher: &Person, class_id: Option<&str>) -> String {
    let terms = json!({
        "name": "Circle", "system": "swiss", "clock": null, "house_id": "five-rooms", "class_id": class_id
    });
    format!("/tournaments/{}", text(&teacher.post("/tournaments", terms).await.ok()["id"]))
}

/// Sets one puzzle as homework, and returns the paths of the set and of its task.
async fn set_homework(
    teacher: &Person,
    class_id: Option<&str>,
    puzzle: &Known,
) -> (String, String) {
    let new = json!({"title": "Week", "class_id": class_id, "task": {"puzzle_id": puzzle.id}});
    let set = teacher.post("/homework", new).await.ok();
    let path = format!("/homework/{}", text(&set["id"]));
    let task = format!("{path}/tasks/{}", set["tasks"][0]["id"]);
    (path, task)
}

/// Brings a pairing's two players, who are among `people`, to its first game.
async fn sit(people: &[Person], pairing: &Value) -> Game {
    let find = |side: usize| people.iter().find(|it| pairing["player_ids"][side] == it.id).unwrap();
    let (gangster, sheriff) = (find(0).open_page().await, find(1).open_page().await);
    let mut game =
        Game { id: text(&pairing["game_ids"][0]), version: 0, plies: 0, gangster, sheriff };
    game.gangster.watch(&game.id).await;
    game.sheriff.watch(&game.id).await;
    game
}

/// Plays the rest of a duel, so that its first game's Gangster wins both games.
async fn win_both(game: &mut Game) {
    game.play(&CLASSIC[game.plies..]).await;
    game.swap().await;
    game.play(&SURRENDER).await;
    game.both("ended").await;
}

/// Enters two people, plays one round and ends the tournament. Returns the id of whoever won 2–0, and of a game.
async fn hold_duel(teacher: &Person, tournament: &str, people: &[Person]) -> (String, String) {
    for person in people {
        person.post(&format!("{tournament}/players"), json!({})).await.ok();
    }
    let round = teacher.post(&format!("{tournament}/rounds"), json!({})).await.ok();
    let mut game = sit(people, &round["pairings"][0]).await;
    win_both(&mut game).await;
    eventually(async || teacher.get(tournament).await.ok()["playing"] == 0).await;
    teacher.post(&format!("{tournament}/end"), json!({})).await;
    (text(&round["pairings"][0]["player_ids"][0]), game.id)
}

/// Each pupil's row, like `Ann 2 1 3`: the name, the points, the tournaments and the tasks solved.
fn rows(class: &Value) -> Vec<String> {
    let row = |it: &Value| {
        format!(
            "{} {} {} {}",
            text(&it["name"]),
            it["points"],
            it["tournaments"],
            it["tasks_solved"]
        )
    };
    list(&class["table"]).iter().map(row).collect()
}
