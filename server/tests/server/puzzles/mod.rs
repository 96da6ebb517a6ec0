//! Puzzles that count: refutations, solutions, ratings, streaks, and whose progress it is.

mod days;
mod runs;

use std::collections::HashSet;
use std::io::Cursor;

use crate::support::*;

/// A puzzle, and what a player who looks nothing up could not know of it.
pub struct Known {
    pub id: String,
    pub path: String,
    /// Best play.
    pub line: Vec<Value>,
    /// A first move that loses.
    pub wrong: Value,
}

impl Known {
    pub async fn of(server: &Server, puzzle: &Value) -> Known {
        let (id, stranger) = (text(&puzzle["id"]), server.stranger());
        let path = format!("/puzzles/{id}");
        let solution = stranger.post(&format!("{path}/solution"), json!({})).await.ok();
        let line = solution["line"].as_array().unwrap().clone();
        let position = json!({"house_id": puzzle["house_id"], "moves": puzzle["moves"]});
        let analysis = stranger.post("/analysis", position).await.ok();
        let mut moves = analysis["moves"].as_array().unwrap().iter();
        let wrong = moves.find(|it| it["winner"] != puzzle["role"]).unwrap()["wall"].clone();
        Known { id, path, line, wrong }
    }

    pub async fn easy<const N: usize>(server: &Server) -> [Known; N] {
        let (list, mut known) = (server.get("/puzzles?grade=easy&limit=100").await, Vec::new());
        for puzzle in list["items"].as_array().unwrap().iter().rev().take(N) {
            known.push(Known::of(server, puzzle).await);
        }
        known.try_into().ok().unwrap()
    }

    /// Plays best moves at `path` until the win, and returns the last answer.
    pub async fn win_at(&self, solver: &Person, path: &str) -> Value {
        let mut answer = Value::Null;
        for plies in (1..=self.line.len()).step_by(2) {
            let moves = json!({"moves": self.line[..plies]});
            answer = solver.post(&format!("{path}/moves"), moves).await.ok();
            assert_eq!(answer["correct"], true);
        }
        assert!(!answer["position"]["result"].is_null());
        answer
    }

    pub async fn slip_at(&self, solver: &Person, path: &str) -> Answer {
        solver.post(&format!("{path}/moves"), json!({"moves": [self.wrong]})).await
    }

    async fn win(&self, solver: &Person) -> Value {
        self.win_at(solver, &self.path).await["card"].take()
    }

    async fn slip(&self, solver: &Person) -> Value {
        self.slip_at(solver, &self.path).await.ok()
    }
}

/// A JSON file in a player's export.
pub async fn exported(player: &Person, name: &str) -> Value {
    let bytes = player.get("/me/games.zip").await.bytes;
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    serde_json::from_reader(zip.by_name(name).unwrap()).unwrap()
}

/// Puzzles solved, the streak, the best streak, and days in a row.
async fn figures(player: &Person) -> [u64; 4] {
    let progress = player.get("/me/puzzles").await.ok();
    ["solved", "streak", "best_streak", "days"].map(|name| progress[name].as_u64().unwrap())
}

async fn all(server: &Server, filter: &str) -> Vec<Value> {
    let (mut puzzles, mut after) = (Vec::new(), String::new());
    loop {
        let page = server.get(&format!("/puzzles?{filter}&limit=100{after}")).await;
        puzzles.extend_from_slice(page["items"].as_array().unwrap());
        let Some(next) = page["next"].as_str() else { return puzzles };
        after = format!("&after={next}");
    }
}

#[tokio::test]
async fn a_wrong_move_is_refuted_to_the_end_and_only_the_first_try_counts() {
    let server = Server::start().await;
    let (fox, [missed, shown, solved]) = (server.guest().await, Known::easy(&server).await);

    let refuted = missed.slip(&fox).await;
    let puzzle = &refuted["card"]["puzzle"];
    let moves = [&puzzle["moves"], &json!([missed.wrong]), &refuted["line"]];
    let moves: Vec<_> = moves.iter().flat_map(|it| it.as_array().unwrap()).collect();
    let end =
        fox.post("/positions", json!({"house_id": puzzle["house_id"], "moves": moves})).await.ok();
    assert_eq!((&refuted["correct"], &refuted["position"]), (&json!(false), &end));
    assert_ne!(text(&end["result"]["winner"]), puzzle["role"]);
    assert!(refuted["card"]["rating_change"].as_f64().unwrap() < 0.0);
    assert_eq!(missed.slip(&fox).await["card"], refuted["card"]);
    assert_eq!(missed.win(&fox).await, refuted["card"]);

    let solution = fox.post(&format!("{}/solution", shown.path), json!({})).await.ok();
    assert_eq!(solution["card"]["puzzle"]["depth"], shown.line.len());
    assert_eq!(shown.win(&fox).await["solved"], false);
    assert_eq!(figures(&fox).await, [0, 0, 0, 0]);

    let card = solved.win(&fox).await;
    assert!(card["solved"] == true && card["rating_change"].as_f64().unwrap() > 0.0);
    assert_eq!(solved.win(&fox).await, card);
    assert_eq!(solved.slip(&fox).await["card"], card);
    assert_eq!(figures(&fox).await, [1, 1, 1, 1]);
}

#[tokio::test]
async fn moves_that_the_server_did_not_play_win_nothing() {
    let server = Server::start().await;
    let (fox, path) = (server.guest().await, |known: &Known| format!("{}/moves", known.path));
    let known = Known::of(&server, &server.get("/puzzles/next?grade=hard").await["puzzle"]).await;
    fox.post(&path(&known), json!({"moves": []})).await.refused(400, "bad_request");
    fox.post(&path(&known), json!({"moves": [999]})).await.refused(422, "illegal_move");
    let mut refused = 0;
    for wall in server.get(&known.path).await["position"]["legal"].as_array().unwrap() {
        let answer = server.stranger().post(&path(&known), json!({"moves": [wall]})).await.ok();
        if let (Some(false), [reply, next, ..]) =
            (answer["correct"].as_bool(), &answer["line"].as_array().unwrap()[..])
        {
            fox.post(&path(&known), json!({"moves": [wall, reply, next]}))
                .await
                .refused(400, "bad_request");
            refused += 1;
        }
    }
    assert!(refused > 0);
    assert_eq!(fox.get(&format!("{}/card", known.path)).await.ok()["solved"], Value::Null);
}

#[tokio::test]
async fn streaks_count_puzzles_and_days_and_survive_a_restart() {
    let mut server = Server::start().await;
    let (fox, [one, two, three, four]) = (server.guest().await, Known::easy(&server).await);
    let age = "UPDATE puzzle_tries SET tried_at = tried_at - 86400000; DELETE FROM daily_tries";
    one.win(&fox).await;
    server.sql(age).await;
    assert_eq!(figures(&fox).await, [1, 1, 1, 1]);
    two.win(&fox).await;
    assert_eq!(figures(&fox).await, [2, 2, 2, 2]);
    three.slip(&fox).await;
    four.win(&fox).await;
    server.restart().await;
    assert_eq!(figures(&fox).await, [3, 1, 2, 2]);
    server.sql(&format!("{age}; {age}")).await;
    assert_eq!(figures(&fox).await, [3, 1, 2, 0]);
}

#[tokio::test]
async fn everybody_has_the_same_daily_puzzle_and_one_try_at_it() {
    let mut server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    let daily = fox.get("/puzzles/daily").await.ok();
    assert_eq!((&daily["daily"], &daily["progress"]["daily_solved"]), (&json!(true), &Value::Null));
    server.restart().await;
    assert_eq!(hare.get("/puzzles/daily").await.ok(), daily);
    let known = Known::of(&server, &daily["puzzle"]).await;
    assert_eq!(known.win(&fox).await["progress"]["daily_solved"], true);
    known.slip(&hare).await;
    assert_eq!(known.win(&hare).await["progress"]["daily_solved"], false);
}

#[tokio::test]
async fn every_puzzle_is_offered_before_any_comes_again() {
    let server = Server::start().await;
    let (fox, everything) = (server.guest().await, ids(&json!(all(&server, "x=").await)));
    // Every twentieth puzzle is left to be offered.
    let most = everything.iter().enumerate().filter(|(index, _)| index % 20 > 0);
    let most: Vec<_> = most.map(|(_, id)| id.clone()).collect();
    for batch in most.chunks(400) {
        fox.post("/me/puzzles", json!({"solved": batch})).await.ok();
    }
    let mut offered: HashSet<_> = most.into_iter().collect();
    for filter in ["grade=medium", "role=gangster", "x="] {
        let fitting: HashSet<_> = ids(&json!(all(&server, filter).await)).into_iter().collect();
        for _ in 0..fitting.difference(&offered).count() {
            let id = text(&fox.get(&format!("/puzzles/next?{filter}")).await.ok()["puzzle"]["id"]);
            assert!(fitting.contains(&id) && offered.insert(id.clone()));
            fox.post("/me/puzzles", json!({"solved": [id]})).await.ok();
        }
    }
    let again = fox.get("/puzzles/next").await.ok();
    assert_eq!(
        (&again["progress"]["total"], &again["solved"]),
        (&json!(offered.len()), &json!(true))
    );
}

#[tokio::test]
async fn each_theme_has_puzzles_and_a_wish_that_none_fits_is_explained() {
    let server = Server::start().await;
    for theme in catchme_protocol::Theme::ALL.iter().map(|theme| text(&json!(theme))) {
        let count = all(&server, &format!("theme={theme}")).await.len();
        println!("{theme}: {count}");
        assert!(count >= 5, "{theme}: {count}");
        let card = server.get(&format!("/puzzles/next?theme={theme}")).await;
        assert!(card["themes"].as_array().unwrap().contains(&json!(theme)));
    }
    let get = async |path| server.stranger().get(path).await;
    get("/puzzles/next?theme=chase&role=gangster").await.refused(404, "no_puzzle_fits");
    let problem = get("/puzzles/next?theme=forks").await.refused(400, "bad_request");
    assert!(text(&problem["message"]).contains("tight_room"), "{problem}");
}

#[tokio::test]
async fn progress_comes_from_a_device_follows_a_guest_into_an_account_and_goes_with_it() {
    let server = Server::start().await;
    let [old, missed, fresh] = Known::easy(&server).await;
    let (account, guest) = (server.account("Fox").await, server.guest().await);
    missed.slip(&account).await;
    let carried = json!({"solved": [old.id, old.id, missed.id, "unknown"]});
    let progress = guest.post("/me/puzzles", carried).await.ok();
    assert_eq!((&progress["solved"], &progress["rating"]["value"]), (&json!(2), &json!(1500.0)));
    fresh.win(&guest).await;

    guest
        .post("/sessions", json!({"name": "Fox", "password": "not this one", "bring_guest": true}))
        .await
        .refused(401, "wrong_password");
    assert_eq!(figures(&guest).await[0], 3);
    let laptop = guest
        .sign("/sessions", json!({"name": "Fox", "password": PASSWORD, "bring_guest": true}))
        .await;
    assert_eq!((figures(&laptop).await, figures(&guest).await), ([2, 1, 1, 1], [0; 4]));
    assert_eq!(exported(&account, "puzzles.json").await["tries"].as_array().unwrap().len(), 3);

    account.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    assert_eq!(server.count("SELECT count(*) FROM puzzle_tries").await, 0);
}

#[tokio::test]
async fn a_site_keeps_a_puzzle_that_only_an_earlier_release_mined() {
    let server = Server::start().await;
    let old = "INSERT INTO puzzles VALUES (1, 'old', 'five-rooms', '[1,4,8,5,13,10,11,14,6]', 5)";
    server.sql(old).await;
    assert!(ids(&json!(all(&server, "theme=keep_away").await)).contains(&"old".to_owned()));
}

#[tokio::test]
async fn a_released_site_keeps_its_puzzles_ids_and_gains_the_new_ones_once() {
    let mut server = Server::stopped();
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/0.2.0/catchme.sqlite");
    std::fs::write(server.db(), std::fs::read(released).unwrap()).unwrap();
    let sql = "SELECT json_group_array(json_array(id, house_id, json(moves), depth)) FROM puzzles";
    let db = rusqlite::Connection::open(server.db()).unwrap();
    let before: String = db.query_row(sql, (), |row| row.get(0)).unwrap();
    db.close().unwrap();
    let before: Vec<Value> = serde_json::from_str(&before).unwrap();
    assert_eq!(before.len(), 243);

    let mut config = catchme_server::Config::new(server.db());
    (config.house_stock, config.backups.every) = (0, None);
    server.run_here(config).await;
    let after = all(&server, "x=").await;
    let row = |it: &Value| json!([it["id"], it["house_id"], it["moves"], it["depth"]]);
    let rows: HashSet<_> = after.iter().map(row).collect();
    assert!(before.iter().all(|puzzle| rows.contains(puzzle)));
    assert_eq!(after.len(), all(&Server::start().await, "x=").await.len());
    server.restart().await;
    assert_eq!(all(&server, "x=").await, after);
}

#[tokio::test]
async fn a_newcomer_and_the_easy_list_begin_with_wins_in_one_in_small_houses() {
    let server = Server::start().await;
    let is_gentle = |puzzle: &Value| {
        let house = catchme_houses::get(&text(&puzzle["house_id"])).unwrap();
        house.walls().len() <= 22 && puzzle["position"]["legal"].as_array().unwrap().len() >= 3
    };
    let easy = all(&server, "grade=easy").await;
    assert!(easy[0]["depth"] == 1 && easy[..300].iter().all(is_gentle));

    let (fox, mut depths) = (server.guest().await, Vec::new());
    for _ in 0..10 {
        let puzzle = fox.get("/puzzles/next").await.ok()["puzzle"].take();
        assert!(is_gentle(&puzzle), "{puzzle}");
        Known::of(&server, &puzzle).await.win(&fox).await;
        depths.push(puzzle["depth"].as_u64().unwrap());
    }
    assert_eq!(depths, [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);
    let next = fox.get("/puzzles/next").await.ok()["puzzle"].take();
    assert!(is_gentle(&next) && next["depth"].as_u64() <= Some(6), "{next}");
    let offers = fox.get("/homework/puzzles?limit=100").await.ok();
    let offers = offers["items"].as_array().unwrap();
    assert!(
        offers
            .iter()
            .all(|it| catchme_houses::get(&text(&it["house_id"])).unwrap().walls().len() <= 22)
    );
}
