//! A class of 14 for three weeks, behind one address and under the default limits. The tablets are swapped
//! and wiped between lessons, and the server is killed in the middle of each.

use std::collections::BTreeMap;

use futures_util::future::join_all;

use super::*;
use crate::cookies::Jar;

const NAMES: &str =
    "Name\n1. Ann\n2. Bob\n3. Vera\n\n4. Gleb\n5. Dasha\n6. Egor\n7. Ann\n8. Zoya\n9. Ilya
10. Kira\n11. Lev\n12. Mila\n13. Nina\n14. Oleg";
const WEEKS: usize = 3;
const ROUNDS: usize = 2;

/// Whoever was at the tablet before is signed out by this.
async fn sign_in(server: &Server, tablet: &mut Jar, request: Value) -> Person {
    let session = tablet.api(server, "POST /sessions", request).await.ok();
    let mut pupil = server.stranger().with_token(&text(&session["token"]));
    pupil.id = text(&session["player"]["id"]);
    assert_eq!(tablet.api(server, "GET /me", json!({})).await.ok()["id"], pupil.id);
    pupil
}

#[tokio::test]
async fn the_table_has_one_row_for_each_child() {
    let mut server = Server::stopped();
    server.spawn_with_limits().await;
    let teacher = server.account("Teacher").await;
    let puzzles: [Known; WEEKS] = Known::easy(&server).await;
    let read = teacher.post("/name-lists", json!({"text": NAMES})).await.ok();
    let new = json!({"name": "4B", "pupils": column(&read["names"], "/name")});
    let made = teacher.post("/classes", new).await.ok();
    let (class_id, children) = (text(&made["id"]), list(&made["pupils"]));
    let path = format!("/classes/{class_id}");
    let mut tablets = vec![Jar::default(); children.len()];
    // Each child's points and solved tasks, as this test has counted them.
    let mut due: BTreeMap<String, (u32, u32)> = BTreeMap::new();

    for (week, puzzle) in puzzles.iter().enumerate() {
        tablets.rotate_left(5);
        for tablet in tablets.iter_mut().step_by(2) {
            *tablet = Jar::default();
        }
        let code = teacher.call("PATCH", &path, json!({"open": true})).await.ok()["code"].take();
        let mut pupils = Vec::new();
        for (number, (child, tablet)) in children.iter().zip(&mut tablets).enumerate() {
            let request = if (number + week) % 3 == 0 {
                json!({"card": child["card"]})
            } else {
                let offered =
                    tablet.api(&server, "POST /class-codes", json!({"code": code})).await.ok();
                let own = list(&offered["pupils"]).iter().find(|it| it["name"] == child["name"]);
                json!({"class_code": code, "pupil_id": own.unwrap()["id"]})
            };
            pupils.push(sign_in(&server, tablet, request).await);
        }
        assert_eq!(
            column(&teacher.get(&path).await.ok()["pupils"], "/has_come"),
            json!(vec![true; 14])
        );

        let tournament = organise(&teacher, Some(&class_id)).await;
        for pupil in &pupils {
            let home = pupil.get("/classes").await.ok();
            let id = text(&home["items"][0]["tournaments"][0]["id"]);
            pupil.post(&format!("/tournaments/{id}/players"), json!({})).await.ok();
        }
        for round in 1..=ROUNDS {
            let begun =
                teacher.post(&format!("{tournament}/rounds"), json!({"round": round})).await.ok();
            let pairings = list(&begun["pairings"]).iter().filter(|it| it["round"] == round);
            let mut games = join_all(pairings.map(|pairing| sit(&pupils, pairing))).await;
            join_all(games.iter_mut().map(|game| game.play(&CLASSIC[..4]))).await;
            if round == 1 {
                server.stop().await;
                server.spawn_with_limits().await;
                for game in &mut games {
                    assert_eq!(game.reconnect().await["moves"], json!(CLASSIC[..4]));
                }
            }
            for game in &games {
                due.entry(game.gangster.person.id.clone()).or_default().0 += 2;
            }
            join_all(games.iter_mut().map(win_both)).await;
            eventually(async || teacher.get(&tournament).await.ok()["playing"] == 0).await;
        }
        teacher.post(&format!("{tournament}/end"), json!({})).await.ok();
        delete(&teacher, &format!("{path}/sessions")).await.ok();

        // They do the homework in turn at one computer. The last child never does any.
        let (_, task) = set_homework(&teacher, Some(&class_id), puzzle).await;
        let mut library = Jar::default();
        for child in &children[week..children.len() - 1] {
            let pupil = sign_in(&server, &mut library, json!({"card": child["card"]})).await;
            puzzle.win_at(&pupil, &task).await;
            due.entry(pupil.id).or_default().1 += 1;
        }
    }

    let class = teacher.get(&path).await.ok();
    let due_row = |child: &Value| {
        let (points, tasks) = due.get(&text(&child["player"]["id"])).copied().unwrap_or_default();
        format!("{} {points} {WEEKS} {tasks}", text(&child["name"]))
    };
    let (mut expected, mut table) = (Vec::from_iter(children.iter().map(due_row)), rows(&class));
    expected.sort();
    table.sort();
    assert_eq!((table.len(), table), (14, expected));
    assert_eq!(server.count("SELECT count(*) FROM players WHERE kind <> 'computer'").await, 15);
    for set in list(&class["homework"]) {
        let set = teacher.get(&format!("/homework/{}", text(&set["id"]))).await.ok();
        assert_eq!(list(&set["pupils"]).len(), 14);
    }
    let log = server.log();
    assert!(children.iter().all(|child| !log.contains(&text(&child["card"]))));
}
