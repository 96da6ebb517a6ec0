//! Stops that are games against the computer.

use super::*;

/// A stop's game, from the side of its player.
pub struct StopGame {
    socket: Connection,
    id: String,
}

impl StopGame {
    pub async fn start(player: &Person, stop: &str, changes: Value) -> StopGame {
        let stop = player.get(&format!("/journey/stops/{stop}")).await.ok()["stop"].take();
        let mut request = game_request(&stop);
        request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let mut socket = player.connect().await;
        let id = text(&socket.ask(request, "snapshot").await["game"]["id"]);
        StopGame { socket, id }
    }

    /// Makes the best move, or else a losing one, and waits for the reply. Returns the game.
    async fn play(&mut self, is_best: bool) -> Value {
        let game = self.socket.watch(&self.id).await;
        let (best, worst) = best_and_worst(&game["house_id"], &walls(&game["moves"]));
        let wall = if is_best { best.or(worst) } else { worst };
        let version = game["version"].as_u64().unwrap();
        self.socket.cross(&self.id, version, wall.unwrap()).await;
        let is_my_turn_or_over = |it: &Value| {
            it["type"] == "ended" || it["type"] == "moved" && it["version"] == version + 2
        };
        while !is_my_turn_or_over(&self.socket.read().await.unwrap()) {}
        self.socket.watch(&self.id).await
    }

    /// Plays best until there is a losing move, and makes that. Returns whether the game goes on.
    async fn throw_the_win_away(&mut self) -> bool {
        let mut game = self.socket.watch(&self.id).await;
        while game["result"].is_null() {
            if best_and_worst(&game["house_id"], &walls(&game["moves"])).1.is_some() {
                return self.play(false).await["result"].is_null();
            }
            game = self.play(true).await;
        }
        false
    }

    pub async fn play_best_to_the_end(&mut self) {
        while self.play(true).await["result"].is_null() {}
    }

    async fn result_for(&self, player: &Person) -> Value {
        player.get(&format!("/me/journey/games/{}", self.id)).await.ok()
    }
}

#[tokio::test]
async fn a_win_is_found_among_the_stored_games_after_a_restart() {
    let mut server = Server::start().await;
    let player = server.guest().await;
    let mut game = StopGame::start(&player, "five-rooms-gangster", json!({})).await;
    let visit = player.get("/journey/stops/five-rooms-gangster").await.ok();
    assert_eq!(visit["game_id"], game.id);
    game.play_best_to_the_end().await;
    assert_eq!(server.count("SELECT count(*) FROM journey_stars").await, 0);

    server.restart().await;
    let player = server.stranger().with_token(player.token.as_ref().unwrap());
    assert_eq!(player.get("/me/journey").await.ok()["stars"], 3);
    let result = game.result_for(&player).await;
    assert_eq!([&result["stop"]["id"], &result["next"]["id"]], ["five-rooms-gangster", "counting"]);
    assert_eq!(result["stars"], 3);
    assert_eq!(game.result_for(&server.guest().await).await["stop"], Value::Null);
}

#[tokio::test]
async fn each_takeback_is_a_mistake() {
    let server = Server::start().await;
    let player = server.guest().await;
    for (takebacks, stars) in [(2, 1), (1, 2)] {
        let mut game = StopGame::start(&player, "five-rooms-sheriff", json!({})).await;
        for _ in 0..takebacks {
            let version = game.play(true).await["version"].take();
            let takeback =
                json!({"type": "offer_takeback", "game_id": game.id, "version": version});
            game.socket.ask(takeback, "snapshot").await;
        }
        game.play_best_to_the_end().await;
        assert_eq!(game.result_for(&player).await["stars"], stars);
    }
}

#[tokio::test]
async fn a_win_that_was_thrown_away_and_given_back_costs_a_star() {
    let server = Server::start().await;
    let player = server.guest().await;
    // This level moves at random, so it takes a few games to see it give the win back.
    for _ in 0..100 {
        let mut game = StopGame::start(&player, "five-rooms-gangster", json!({})).await;
        if game.throw_the_win_away().await {
            game.play_best_to_the_end().await;
            if game.socket.watch(&game.id).await["result"]["winner"] == "gangster" {
                return assert_eq!(game.result_for(&player).await["stars"], 2);
            }
        }
    }
    panic!("the computer never gave a win back");
}

#[tokio::test]
async fn a_loss_earns_no_star() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut game = StopGame::start(&player, "five-rooms-sheriff", json!({})).await;
    game.play(true).await;
    game.socket.ask(json!({"type": "resign", "game_id": game.id}), "ended").await;
    let result = game.result_for(&player).await;
    assert_eq!([&result["stars"], &result["stop"]["stars"]], [0, 0]);
}

#[tokio::test]
async fn a_game_on_other_terms_is_no_stop() {
    let server = Server::start().await;
    let player = server.guest().await;
    for changes in [json!({"level": 2}), json!({"opening": [1, 8, 3]}), json!({"opening": []})] {
        let game = StopGame::start(&player, "first-lesson-sheriff", changes).await;
        assert_eq!(game.result_for(&player).await["stop"], Value::Null);
    }
    let mut game = StopGame::start(&player, "first-lesson-sheriff", json!({"level": 2})).await;
    game.play_best_to_the_end().await;
    assert_eq!(player.get("/me/journey").await.ok()["stars"], 0);
}
