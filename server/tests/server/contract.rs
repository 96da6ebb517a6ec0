//! The wire format, which programs are written against. A snapshot may gain fields, and lose none.

use crate::support::*;

/// Replaces what differs from run to run by its type.
fn steady(value: &mut Value, name: &str) {
    let is_random =
        |text: &str| text.len() == 22 || text.starts_with("Guest ") || text.ends_with('Z');
    match value {
        Value::Object(members) => {
            members.iter_mut().for_each(|(name, member)| steady(member, name))
        }
        Value::Array(items) => items.iter_mut().for_each(|item| steady(item, name)),
        Value::Number(_) if name.ends_with("_ms") => *value = json!("[number]"),
        Value::String(text) if is_random(text) => *value = json!("[string]"),
        _ => {}
    }
}

#[tokio::test]
async fn a_game_as_its_sheriff_hears_it() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&SURRENDER).await;
    game.sheriff.refusal(game.message("resign")).await;
    game.sheriff.heard.iter_mut().for_each(|message| steady(message, ""));
    let lines: Vec<_> = game.sheriff.heard.iter().map(Value::to_string).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[tokio::test]
async fn both_generated_documents_hold_every_type_they_name() {
    let server = Server::start().await;
    let (api, socket) =
        (server.get("/openapi.json").await, server.get("/socket.schema.json").await);
    for document in [&api, &socket] {
        let whole = document.to_string();
        let targets: Vec<_> = whole
            .split("\"$ref\":\"#")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap())
            .collect();
        assert!(targets.len() > 20);
        for target in targets {
            assert!(document.pointer(target).is_some(), "{target}");
        }
    }
    let paths = api["paths"].as_object().unwrap().iter();
    let routes = paths.flat_map(|(path, methods)| {
        methods.as_object().unwrap().keys().map(move |method| format!("{method} {path}"))
    });
    insta::assert_snapshot!(routes.collect::<Vec<_>>().join("\n"));
}
