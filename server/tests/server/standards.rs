//! What browsers, proxies and other people's libraries expect.

use std::io::Cursor;

use futures_util::SinkExt;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::support::*;

#[tokio::test]
async fn the_zip_of_games_is_compressed_and_dated() {
    let server = Server::start().await;
    let game = Game::start(&server, json!({})).await;
    let bytes = game.gangster.person.get("/me/games.zip").await.bytes;
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let entry = zip.by_index(0).unwrap();
    assert_eq!(entry.compression(), zip::CompressionMethod::Deflated);
    let started_at = text(&server.get(&format!("/games/{}", game.id)).await["started_at"]);
    assert_eq!(
        entry.last_modified().unwrap().to_string()[..16],
        started_at[..16].replace('T', " ")
    );
}

#[tokio::test]
async fn the_documents_give_the_address_optional_tokens_and_every_ref() {
    let server =
        Server::with(|config| config.public_url = "https://example.org/play".parse().ok()).await;
    let api = server.get("/openapi.json").await;
    assert_eq!(api["servers"], json!([{"url": "/play/api/v1"}]));
    assert_eq!(api["paths"]["/games"]["get"]["security"], json!([{}, {"token": []}]));
    assert_eq!(api["paths"]["/me"]["get"]["security"], json!([{"token": []}]));
    let types = server.get("/socket.schema.json").await["$defs"].take();
    for name in ["ClientMessage", "ServerMessage"] {
        for message in types[name]["oneOf"].as_array().unwrap() {
            assert!(message.to_string().contains("\"ref\":"), "{message}");
        }
    }
    for kind in ["[\"actions\"]", "[\"waiting_for_house\"]"] {
        assert!(types["ServerMessage"].to_string().contains(kind));
    }
}

#[tokio::test]
async fn every_401_says_how_to_authenticate() {
    let server = Server::start().await;
    let (stranger, impostor) = (server.stranger(), server.stranger().with_token("guess"));
    let invalid = "Bearer realm=\"catchme\", error=\"invalid_token\"";
    for (answer, challenge) in [
        (stranger.get("/me").await, "Bearer realm=\"catchme\""),
        (
            stranger.post("/sessions", json!({"name": "Fox", "password": PASSWORD})).await,
            "Bearer realm=\"catchme\"",
        ),
        (impostor.get("/me").await, invalid),
        (impostor.fetch("/", &[]).await, invalid),
    ] {
        assert_eq!((answer.status, answer.header("www-authenticate")), (401, challenge));
    }
}

#[tokio::test]
async fn text_that_is_not_utf_8_closes_the_socket_with_1007() {
    let server = Server::start().await;
    let mut socket = server.stranger().connect().await;
    let frame = Frame::message(vec![0xff, 0xfe], OpCode::Data(Data::Text), true);
    socket.socket.send(Message::Frame(frame)).await.unwrap();
    assert_eq!(socket.close_code().await, 1007);
}

#[tokio::test]
async fn weights_of_languages_are_read_however_they_are_spaced() {
    let server = Server::start().await;
    for (accepted, language) in [
        ("en-US; q=0.1, ru", "ru"),
        ("en ; Q=0.1 , ru ; q=0.2", "ru"),
        ("uk, ru;q=0.9, en;q=0.8", "ru"),
        ("ru; q=0, de", "en"),
        ("en, ru", "en"),
        ("ru;q=NaN, ;;, en;q=x", "en"),
    ] {
        let page = server.stranger().fetch("/", &[("accept-language", accepted)]).await;
        assert!(page.text.contains(&format!("<html lang=\"{language}\"")), "{accepted}");
    }
}
