//! A tournament's game that is paused, waits for a player or is ruled on, and the zip of its games.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::support::*;

fn download(server: &Server, route: &str) -> Vec<u8> {
    let mut stream = TcpStream::connect(server.url().trim_start_matches("http://")).unwrap();
    write!(stream, "GET /api/v1/{route} HTTP/1.0\r\n\r\n").unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    let headers_end = answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap();
    answer.split_off(headers_end + 4)
}

#[test]
fn the_board_tells_of_a_wait_a_pause_and_a_ruling_and_the_games_zip_replays() {
    let server = Server::start();
    let cup = Organiser::of(&server, json!({"clock": {"initial_s": 300, "increment_s": 3}}));
    let ann = server.guest("Ann");
    let terminal = ann.opens(&["join", &cup.code]);
    terminal.sees("You have joined as Ann");
    cup.seats("Bob");
    cup.starts_round();
    terminal.sees("Waiting for Bob.");

    cup.asks("PATCH", "", json!({"paused": true}));
    terminal.sees("Paused by the organiser");
    cup.asks("PATCH", "", json!({"paused": false}));
    terminal.stops_seeing("Paused by the organiser");

    cup.asks("POST", "/rulings", json!({"pairing": 1, "winner_id": ann.id()}));
    terminal.sees("game 2 of 2").sees("Waiting for Bob.");
    cup.asks("POST", "/rulings", json!({"pairing": 1}));
    terminal.sees("The organiser called the game off.");

    let zip = download(&server, &format!("tournaments/{}/games.zip", cup.id));
    let path = ann.home().join("games.zip");
    std::fs::write(&path, zip).unwrap();
    let path = path.to_str().unwrap();
    let listed = ann.runs(&["replay", path]);
    let rows: Vec<&str> = listed.lines().collect();
    assert!(rows[0].contains("won by the organiser's ruling"), "{listed}");
    assert!(
        rows[1].starts_with("2.") && rows[1].contains("Called off by the organiser"),
        "{listed}"
    );
    assert!(
        ann.runs(&["replay", path, "--number", "1"]).contains("wins by the organiser's ruling")
    );
    assert!(ann.fails(&["replay", path, "--number", "3"]).contains("from 1 to 2"));
}
