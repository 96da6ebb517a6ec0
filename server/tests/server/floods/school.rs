//! 120 pupils behind one address, who do each thing at the same moment.

use futures_util::future::join_all;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::*;
use crate::puzzles::Known;

const PUPILS: usize = 120;

async fn school(server: &Server) -> Vec<Person> {
    join_all((0..PUPILS).map(|_| server.guest())).await
}

#[tokio::test]
async fn a_school_registers_signs_in_searches_and_joins_by_code() {
    let server = limited_server().await;
    let tournament = swiss(&server.guest().await).await;
    let path = format!("/tournaments/{}", text(&tournament["id"]));
    join_all(school(&server).await.into_iter().zip(1000..).map(async |(guest, number)| {
        // These digits look like no letter, so no two names look alike.
        let name = format!("Pupil {}", format!("{number}").replace('0', "x").replace('1', "y"));
        let credentials = json!({"name": name, "password": PASSWORD});
        guest.sign("/accounts", credentials.clone()).await;
        let pupil = server.stranger().sign("/sessions", credentials).await;
        for typed in ["p", "pu", "pup", "pupi", "upil"] {
            pupil.get(&format!("/players?q={typed}")).await.ok();
        }
        pupil.post("/codes", json!({"code": tournament["code"]})).await.ok();
        pupil.post(&format!("{path}/players"), json!({})).await.ok();
        let watch = json!({"type": "watch_tournament", "tournament_id": tournament["id"]});
        pupil.open_page().await.ask(watch, "tournament").await;
        assert_eq!(server.stranger().get(&format!("{path}/standings.csv")).await.status, 200);
    }))
    .await;
    assert_eq!(server.count("SELECT count(*) FROM entrants").await, PUPILS as i64);
}

#[tokio::test]
async fn a_school_does_homework_and_puzzles_beside_a_pupil_who_floods() {
    let server = limited_server().await;
    let (teacher, [puzzle]) = (server.guest().await, Known::easy(&server).await);
    let new = json!({"title": "Week one", "task": {"puzzle_id": puzzle.id}});
    let set = teacher.post("/homework", new).await.ok();
    let path = format!("/homework/{}", text(&set["id"]));
    let task = format!("{path}/tasks/{}", set["tasks"][0]["id"]);
    let game = Game::start(&server, json!({})).await.play(&CLASSIC).await;

    let flooder = server.guest().await;
    let flood = async || join_all((0..50).map(|_| puzzle.slip_at(&flooder, &puzzle.path))).await;
    while flood().await.iter().all(|answer| answer.status != 429) {}
    join_all(school(&server).await.into_iter().map(async |pupil| {
        pupil.post(&format!("{path}/pupils"), json!({"name": "Pupil"})).await.ok();
        // Half a minute's moves, without the pauses.
        for _ in 0..5 {
            puzzle.slip_at(&pupil, &task).await.ok();
            puzzle.slip_at(&pupil, &puzzle.path).await.ok();
            puzzle.slip_at(&server.stranger(), &puzzle.path).await.ok();
        }
        pupil.get(&format!("/games/{}/review", text(&game["game_id"]))).await.ok();
    }))
    .await;
    assert_eq!(server.count("SELECT count(*) FROM task_work").await, PUPILS as i64);
}

#[tokio::test]
async fn a_device_that_floods_with_requests_is_refused_and_its_neighbours_are_not() {
    let server = limited_server().await;
    // One connection that asks without waiting, so that even a slow machine outruns the rate.
    let request =
        "GET /api/v1/me HTTP/1.1\r\nHost: x\r\nAuthorization: Basic x\r\n\r\n".repeat(500);
    let (answers, mut requests) = TcpStream::connect(server.address()).await.unwrap().into_split();
    let flood = async {
        loop {
            requests.write_all(request.as_bytes()).await.unwrap();
        }
    };
    let neighbours = async {
        let (mut lines, mut refusals) = (BufReader::new(answers).lines(), 0);
        while refusals < 500 {
            let line = lines.next_line().await.unwrap().unwrap();
            refusals += usize::from(line.contains("HTTP/1.1 429"));
        }
        school(&server).await
    };
    tokio::select! {
        () = flood => {}
        pupils = neighbours => assert_eq!(pupils.len(), PUPILS),
    }
}

#[tokio::test]
async fn a_school_without_tokens_has_room_in_the_engines_queue() {
    let server = limited_server().await;
    let ask = async |_| server.stranger().get("/houses/five-rooms/report").await.ok();
    let reports = join_all((0..PUPILS).map(ask)).await;
    assert!(reports.iter().all(|report| *report == reports[0]));
}
