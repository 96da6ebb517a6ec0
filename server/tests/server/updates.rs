//! Watching answers of the API on a socket.

use std::collections::BTreeMap;

use futures_util::future::join_all;

use crate::moderation::moderator;
use crate::puzzles::Known;
use crate::support::*;

const TOURNAMENTS: &str = "/tournaments?status=current";

/// A client's copy of each answer that it watches.
#[derive(Default)]
pub struct Copies(pub BTreeMap<String, Value>);

impl Copies {
    /// Applies an update as the manual says. A refusal is kept in place of the answer, and so is a
    /// digest that calls for a read over HTTP.
    pub fn take(&mut self, update: &Value) {
        let copy = self.0.entry(text(&update["path"])).or_default();
        let Some(rows) = update["rows"].as_array() else {
            if update["digest"].is_null() || update["digest"] != copy["digest"] {
                *copy = update.get("body").or(update.get("problem")).unwrap_or(update).clone();
            }
            return;
        };
        for row in rows {
            let list = ["items", "pupils"].into_iter().find(|name| copy.get(name).is_some());
            let known = match list {
                Some(list) => {
                    let list = copy[list].as_array_mut().unwrap();
                    match list.iter().position(|it| it["player"]["id"] == row["player"]["id"]) {
                        Some(index) => &mut list[index],
                        None => list.push_mut(json!({})),
                    }
                }
                None => &mut *copy,
            };
            known.as_object_mut().unwrap().extend(row.as_object().unwrap().clone());
        }
    }
}

/// A socket like a page's, and what it has been told.
pub struct Page {
    socket: Connection,
    pub copies: Copies,
}

impl Page {
    /// Returns once each path has been answered.
    pub async fn open(reader: &Person, paths: &[&str]) -> Page {
        let mut page = Page { socket: reader.open_page().await, copies: Copies::default() };
        page.socket.send(json!({"type": "watch_paths", "paths": paths})).await;
        while page.copies.0.len() < paths.len() {
            page.next().await;
        }
        page
    }

    async fn next(&mut self) -> Value {
        let update = self.socket.next("update").await;
        self.copies.take(&update);
        update
    }

    /// Waits until the copy has that value at `pointer`. Null also stands for nothing.
    pub async fn shows(&mut self, path: &str, pointer: &str, value: impl Into<Value>) {
        let value = value.into();
        while *self.copies.0[path].pointer(pointer).unwrap_or(&Value::Null) != value {
            self.next().await;
        }
    }

    async fn updates_of(&mut self, path: &str) -> usize {
        self.socket.all("update").await.iter().filter(|update| update["path"] == path).count()
    }
}

async fn organise(organiser: &Person, private: bool) -> String {
    let terms = json!({
        "name": "Circle", "system": "swiss", "clock": null, "house_id": "five-rooms", "private": private
    });
    text(&organiser.post("/tournaments", terms).await.ok()["id"])
}

async fn set_homework(author: &Person, puzzle: &Known) -> (String, String) {
    let new = json!({"title": "Week one", "task": {"puzzle_id": puzzle.id}});
    let set = author.post("/homework", new).await.ok();
    let path = format!("/homework/{}", text(&set["id"]));
    let task = format!("{path}/tasks/{}", set["tasks"][0]["id"]);
    (path, task)
}

async fn enrol(server: &Server, set: &str, name: &str) -> Person {
    let pupil = server.guest().await;
    pupil.post(&format!("{set}/pupils"), json!({"name": name})).await.ok();
    pupil
}

#[tokio::test]
async fn each_reader_is_first_sent_just_what_the_api_answers_them() {
    let server = Server::start().await;
    let (fox, hare) = (server.account("Fox").await, server.account("Hare").await);
    let owl = moderator(&server, "Owl").await;
    let mut game = Game::between(&fox, &hare, json!({"private": true})).await;
    let lobby = game.gangster.host(json!({"private": true})).await;
    fox.follow(&hare).await;
    organise(&fox, true).await;
    organise(&hare, false).await;
    let paths = [
        format!("/games/{}", game.id),
        format!("/games?player={}&status=live", fox.id),
        format!("/lobbies/{lobby}"),
        format!("/lobbies/{}", game.id),
        format!("/tournaments?status=current&player={}", fox.id),
        format!("/players/{}/contact", hare.id),
    ];
    let fixed = [TOURNAMENTS, "/me/lobbies", "/me/following", "/bots", "/players?q=Ha+re"];
    let more = ["/players?q=har", "/moderation/open-reports", "/homework/none"];
    for reader in [&fox, &owl, &server.stranger()] {
        for path in paths.iter().map(String::as_str).chain(fixed).chain(more) {
            let page = Page::open(reader, &[path]).await;
            let answer: Value = serde_json::from_str(&reader.get(path).await.text).unwrap();
            assert_eq!(page.copies.0[path], answer, "{path}");
        }
    }
}

#[tokio::test]
async fn a_list_replaces_the_last_and_a_bad_one_is_refused() {
    let server = Server::start().await;
    let fox = server.guest().await;
    let mut page = Page::open(&fox, &["/me/lobbies"]).await;
    for (paths, cause) in [
        (json!(["/me/tokens"]), "`/me/tokens` cannot be watched"),
        (json!([""]), "cannot be watched"),
        (json!(["/games?status=live"]), "cannot be watched"),
        (json!(vec!["/bots"; 9]), "at most 8"),
    ] {
        let error = page.socket.ask(json!({"type": "watch_paths", "paths": paths}), "error").await;
        assert!(text(&error["message"]).contains(cause), "{error}");
    }
    page.socket.send(json!({"type": "watch_paths", "paths": [TOURNAMENTS], "ref": 1})).await;
    assert_eq!(page.socket.answer_to(1).await["path"], TOURNAMENTS);
    let mut resting = Page::open(&fox, &["/me/lobbies", TOURNAMENTS]).await;
    resting.socket.send(json!({"type": "watch_paths", "paths": []})).await;
    resting.socket.host(json!({})).await;

    organise(&fox, false).await;
    assert_eq!(page.next().await["body"]["items"][0]["name"], "Circle");
    assert_eq!(page.updates_of("/me/lobbies").await, 1);
    assert_eq!(resting.socket.all("update").await.len(), 2);
}

#[tokio::test]
async fn own_games_and_lobbies_stay_fresh_without_making_the_reader_present() {
    let server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    let games = format!("/games?player={}&status=live", fox.id);
    let mut home = Page::open(&fox, &[&games, "/me/lobbies"]).await;
    let id = home.socket.host(json!({"private": true, "role": "sheriff"})).await;
    home.shows("/me/lobbies", "/items/0/id", &*id).await;
    let (lobby, game) = (format!("/lobbies/{id}"), format!("/games/{id}"));
    let mut bystander = Page::open(&server.stranger(), &[&lobby]).await;

    let mut opponent = hare.connect().await;
    opponent.join(&id).await;
    bystander.shows(&lobby, "/code", "lobby_taken").await;
    home.shows("/me/lobbies", "/items", json!([])).await;
    let mut wall = Page::open(&fox, &[&game]).await;
    opponent.cross(&id, 0, CLASSIC[0]).await;
    home.shows(&games, "/items/0/turn", "sheriff").await;
    wall.shows(&game, "/version", 1).await;
    let present = json!({"gangster": true, "sheriff": false});
    assert_eq!(fox.get(&game).await.ok()["presence"]["present"], present);

    opponent.send(json!({"type": "resign", "game_id": id})).await;
    home.shows(&games, "/items", json!([])).await;
    wall.shows(&game, "/turn", Value::Null).await;
}

#[tokio::test]
async fn a_contact_comes_plays_and_goes_a_row_at_a_time_unless_hidden_or_blocked() {
    let server = Server::start().await;
    let (fox, hare, shy) = (server.guest().await, server.guest().await, server.guest().await);
    let (foe, contact) = (server.guest().await, format!("/players/{}/contact", hare.id));
    let shy_contact = format!("/players/{}/contact", shy.id);
    shy.call("PATCH", "/me/settings", json!({"hidden": true})).await.ok();
    hare.ignore(&foe, "blocked").await;
    let mut page = Page::open(&fox, &["/me/following", &shy_contact, "/bots"]).await;
    let mut foes_page = Page::open(&foe, &[&contact, "/bots"]).await;
    fox.follow(&hare).await;
    page.shows("/me/following", "/items/0/online", false).await;

    let mut game = Game::between(&hare, &shy, json!({})).await;
    page.shows("/me/following", "/items/0/game_id", &*game.id).await;
    assert_eq!(page.socket.heard.last().unwrap()["rows"][0]["playing"], true);
    assert_eq!(page.copies.0["/me/following"], fox.get("/me/following").await.ok());
    game.play(&CLASSIC).await;
    page.shows("/me/following", "/items/0/playing", false).await;
    drop(game);
    page.shows("/me/following", "/items/0/online", false).await;

    let account = json!({"name": "Robot", "password": PASSWORD, "bot": true});
    let _bot = server.stranger().sign("/accounts", account).await.connect().await;
    for page in [&mut page, &mut foes_page] {
        page.shows("/bots", "/items/0/player/name", "Robot").await;
    }
    assert_eq!((page.updates_of(&shy_contact).await, foes_page.updates_of(&contact).await), (1, 1));
    hare.call("PATCH", "/me", json!({"name": "Leveret"})).await.ok();
    page.shows("/me/following", "/items/0/player/name", "Leveret").await;
}

#[tokio::test]
async fn a_private_tournament_comes_only_into_its_own_players_lists() {
    let server = Server::start().await;
    let (teacher, ann) = (server.guest().await, server.guest().await);
    let own = format!("/tournaments?status=current&player={}", ann.id);
    let mut anns = Page::open(&ann, &[&own]).await;
    let mut strangers = Page::open(&server.stranger(), &[&own, TOURNAMENTS]).await;
    let id = organise(&teacher, true).await;
    for (count, player) in [(1, &ann), (2, &server.guest().await)] {
        player.post(&format!("/tournaments/{id}/players"), json!({})).await.ok();
        anns.shows(&own, "/items/0/players", count).await;
    }
    let public = organise(&teacher, false).await;
    strangers.shows(TOURNAMENTS, "/items/0/id", &*public).await;
    assert!(!json!(strangers.socket.all("update").await).to_string().contains(&id));

    server.operate(&["end-tournament", &id]).await.unwrap();
    anns.shows(&own, "/items", json!([])).await;
    server.operate(&["ban", &teacher.id]).await.unwrap();
    strangers.shows(TOURNAMENTS, "/items", json!([])).await;
}

#[tokio::test]
async fn a_pupils_answer_costs_its_author_one_row_and_reaches_no_other_pupil() {
    let server = Server::start().await;
    let (teacher, [puzzle]) = (server.guest().await, Known::easy(&server).await);
    let (set, task) = set_homework(&teacher, &puzzle).await;
    let class = join_all((0..50).map(|_| enrol(&server, &set, "Pupil"))).await;
    let read = teacher.get(&set).await.ok();
    let mut page = Page::open(&teacher, &[&set]).await;
    assert_eq!(
        page.copies.0[&set],
        json!({"type": "update", "path": set, "digest": read["digest"]})
    );
    page.copies.0.insert(set.clone(), read);
    let mut classmates = Page::open(&class[1], &[&set]).await;

    puzzle.slip_at(&class[0], &task).await.ok();
    assert_eq!(column(&page.next().await["rows"], "/player/id"), json!([class[0].id]));
    let late = enrol(&server, &set, "Late").await;
    page.shows(&set, "/pupils/50/name", "Late").await;
    join_all(class.iter().skip(2).map(|pupil| puzzle.slip_at(pupil, &task))).await;
    let pupils = teacher.get(&set).await.ok()["pupils"].take();
    page.shows(&set, "/pupils", pupils).await;
    let rows = |update: &Value| update["rows"].as_array().map_or(0, Vec::len);
    assert_eq!(page.socket.all("update").await.iter().map(rows).sum::<usize>(), 50);

    // Only a new digest can tell of a row that has gone, or of a new title.
    server.operate(&["ban", &late.id]).await.unwrap();
    assert_eq!(page.next().await["digest"], teacher.get(&set).await.ok()["digest"]);
    server.operate(&["ban", &late.id, "--undo"]).await.unwrap();
    assert_eq!(page.next().await["rows"][0]["name"], "Late");
    let renamed = teacher.call("PATCH", &set, json!({"title": "Week two"})).await.ok();
    assert_eq!(page.next().await["digest"], renamed["digest"]);
    teacher.call("DELETE", &set, json!({})).await.ok();
    classmates.shows(&set, "/code", "homework_not_found").await;
    assert!(classmates.socket.heard.iter().all(|update| update["rows"].is_null()));
}

#[tokio::test]
async fn a_change_between_a_read_and_the_watch_is_not_lost() {
    let mut server = Server::start().await;
    let (teacher, [puzzle]) = (server.guest().await, Known::easy(&server).await);
    let (set, _) = set_homework(&teacher, &puzzle).await;
    let read = teacher.get(&set).await.ok();
    server.restart().await;
    assert_eq!(Page::open(&teacher, &[&set]).await.copies.0[&set]["digest"], read["digest"]);
    enrol(&server, &set, "Ann").await;
    assert_ne!(Page::open(&teacher, &[&set]).await.copies.0[&set]["digest"], read["digest"]);
}

#[tokio::test]
async fn rights_that_an_operator_takes_away_end_the_updates() {
    let server = Server::with(|config| config.members_only = true).await;
    let (owl, lark) = (moderator(&server, "Owl").await, moderator(&server, "Lark").await);
    let invitation = owl.post("/moderation/invitations", json!({"label": "Class"})).await.ok();
    let joining = |name| json!({"code": invitation["code"], "name": name});
    let ann = server.stranger().sign("/members", joining("Ann")).await;
    let bob = server.stranger().sign("/members", joining("Bob")).await;
    bob.sign("/accounts", json!({"name": "Bob", "password": PASSWORD})).await;
    server.operate(&["add-moderator", "Bob"]).await.unwrap();
    let bob =
        server.stranger().sign("/sessions", json!({"name": "Bob", "password": PASSWORD})).await;
    let paths @ [count, status] = ["/moderation/open-reports", "/moderation/status"];
    let (mut owls, mut bobs) = (Page::open(&owl, &paths).await, Page::open(&bob, &paths).await);
    let mut larks = Page::open(&lark, &paths).await;

    server.operate(&["remove-moderator", "Bob"]).await.unwrap();
    for path in paths {
        bobs.shows(path, "/code", "not_moderator").await;
    }
    lark.call("DELETE", "/sessions", json!({})).await.ok();
    assert_eq!(larks.socket.close_code().await, 4401);
    ann.post("/reports", json!({"subject": "name", "id": owl.id})).await.ok();
    owls.shows(count, "/count", 1).await;
    owls.shows(status, "/open_reports", 1).await;
    assert_eq!(bobs.updates_of(count).await, 2);
}

#[tokio::test]
async fn many_home_pages_share_their_readings_and_hear_nothing_of_others_games() {
    const PAGES: usize = 40;
    let server = Server::start().await;
    let star = server.guest().await;
    let mut pages = Vec::new();
    for _ in 0..PAGES {
        let fan = server.guest().await;
        fan.follow(&star).await;
        let games = format!("/games?player={}&status=live", fan.id);
        let own = format!("{TOURNAMENTS}&player={}", fan.id);
        pages.push(
            Page::open(&fan, &[&games, &own, "/me/lobbies", "/me/following", TOURNAMENTS]).await,
        );
    }
    // Once a later change has arrived, the pages have heard of their own `follow`.
    let organiser = server.guest().await;
    organise(&organiser, false).await;
    for page in &mut pages {
        page.shows(TOURNAMENTS, "/items/0/name", "Circle").await;
    }
    let before = server.metric("update_readings_total").await;

    Game::start(&server, json!({})).await.play(&CLASSIC).await;
    let game = Game::between(&star, &server.guest().await, json!({})).await;
    organise(&organiser, false).await;
    for page in &mut pages {
        page.shows("/me/following", "/items/0/game_id", &*game.id).await;
        page.shows(TOURNAMENTS, "/items/1/name", "Circle").await;
        assert_eq!(page.updates_of("/me/lobbies").await, 1);
    }
    let readings = server.metric("update_readings_total").await - before;
    assert!((2..PAGES as u64 / 2).contains(&readings), "{readings}");
}
