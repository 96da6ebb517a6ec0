//! Nobody fills the disk.

use reqwest::Method;

use crate::support::*;

/// One room of about 40 KB, which differs by its name. Reading takes time for each square, so each
/// is a letter of four bytes.
fn large_house(name: usize) -> String {
    let row = "\u{10400}".repeat(100) + "\n";
    format!("# {name}\n{}", row.repeat(100))
}

/// Uploads large houses until one is refused. Returns their ids, and the refusal.
async fn fill(author: &Person, address: &str) -> (Vec<String>, Value) {
    let mut ids = Vec::new();
    loop {
        let request =
            author.request(Method::POST, "/api/v1/houses", &[("x-forwarded-for", address)]);
        let answer = Person::send(request.body(large_house(ids.len()))).await;
        if answer.status != 200 {
            return (ids, answer.text.parse().unwrap());
        }
        ids.push(text(&answer.ok()["id"]));
    }
}

#[tokio::test]
async fn a_player_and_an_address_each_have_an_allowance() {
    let server = Server::with(|config| {
        (config.rate_limits, config.trusted_proxies) = (true, vec!["127.0.0.1/32".parse().unwrap()])
    })
    .await;
    let author = server.guest().await;
    let (ids, refusal) = fill(&author, "192.0.2.1").await;
    assert_eq!(refusal["details"], json!({"what": "house_kib", "limit": 2048}));
    author.call("DELETE", &format!("/houses/{}", ids[0]), json!({})).await.ok();
    author.upload("/houses", large_house(1000)).await.ok();

    let mut refusals = Vec::new();
    for address in ["192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"] {
        refusals.push(text(&fill(&server.guest().await, address).await.1["code"]));
    }
    assert_eq!(refusals, ["too_many", "too_many", "allowance_spent", "too_many"]);
    let stored = server.count("SELECT sum(length(source)) FROM houses").await;
    assert!(stored < (8 + 2) << 20, "{stored}");
}

#[tokio::test]
async fn a_huge_review_is_given_and_not_stored() {
    let server = Server::start().await;
    let author = server.guest().await;
    let room = |x: i32| json!({"id": x, "outline": [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1]]});
    let street = json!({"rooms": (0..80).map(room).collect::<Vec<_>>()}).to_string();
    let house = author.upload("/houses", street).await.ok();
    let mut game =
        Game::between(&author, &server.guest().await, json!({"house_id": house["id"]})).await;
    let mut state = server.get(&format!("/games/{}", game.id)).await;
    while game.plies < 60 && state["turn"].is_string() {
        let is_safe =
            |wall: &&Value| !state["surrenders"].as_array().is_some_and(|all| all.contains(wall));
        let wall =
            state["legal"].as_array().unwrap().iter().rfind(is_safe).unwrap().as_u64().unwrap();
        state = game.play(&[wall as u16]).await;
    }
    game.gangster.send(game.message("resign")).await;
    game.both("ended").await;
    let review = author.get(&format!("/games/{}/review", game.id)).await;
    assert!(review.status == 200 && review.bytes.len() > 64 * 1024, "{}", review.bytes.len());
    assert_eq!(server.count("SELECT count(*) FROM reviews").await, 0);
}
