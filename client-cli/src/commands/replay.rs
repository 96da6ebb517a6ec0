//! `replay` and `export`.

use std::path::Path;
use std::sync::Arc;

use catchme_protocol::{Game, Review, Role};
use catchme_rules::{House, Position};
use reqwest::Method;
use serde_json::json;

use crate::analyst::Analyst;
use crate::args::Who;
use crate::failure::Result;
use crate::screens::{Place, Replay, Screen, tour};
use crate::server::{Address, Identity};
use crate::words::catalog;
use crate::{files, output, phrases, tty};

/// On screen at a terminal, and otherwise as text.
pub async fn replay(who: &Who, target: &str, json: bool) -> Result<()> {
    let mut notice = None;
    let (game, analyst) = if files::is_meant(target) {
        let (record, notices) = files::record(Path::new(target))?;
        notice = notices.iter().map(|it| catalog().remark(it)).reduce(|all, it| all + " " + &it);
        (record.to_game(), Analyst { house: Arc::new(record.house), api: None })
    } else {
        let (address, id) = Address::locate(target, &who.server)?;
        let api = Identity::reader(address, who)?;
        let game: Game = api.get(&["games", &id]).await?;
        let house = api.house(&game.house_id).await?;
        (game, Analyst { house, api: Some(api) })
    };
    if !json && tty::is_interactive() {
        // Somebody who is known there still sees their inbox.
        let identity =
            analyst.api.as_ref().and_then(|api| Identity::on(api.address.clone(), who).ok());
        let me = match identity {
            Some(mut identity) => identity.known().await.unwrap_or(None),
            None => None,
        };
        let mut replay = Replay::new(game, analyst, false);
        replay.notice = notice;
        return tour(Screen::open(me)?, Place::Replay(replay.into())).await.map(drop);
    }
    notice.inspect(|text| output::remark(&say!("notice", text = text)));
    let mut review = analyst.clone().review(game.clone(), false).await;
    while review.as_ref().is_ok_and(|lesson| lesson.proving) {
        review = analyst.clone().review(game.clone(), true).await;
    }
    let review = review.inspect_err(|failure| output::remark(&failure.to_string())).ok();
    match json {
        true => output::json(&json!({"game": game, "review": review})),
        false => output::print(&transcript(&game, &analyst.house, review.as_ref())),
    }
}

pub async fn export(who: &Who, target: &str) -> Result<()> {
    let (address, id) = Address::locate(target, &who.server)?;
    let api = Identity::reader(address, who)?;
    output::print(&api.text(api.request(Method::GET, &["games", &id, "record"])).await?)
}

fn transcript(game: &Game, house: &House, review: Option<&Review>) -> String {
    let mut position = Position::start();
    let mut rows = Vec::new();
    for (index, &wall) in game.moves.iter().enumerate() {
        let role = Role::to_move_after(index);
        position = position.play(house, wall).unwrap_or(position);
        let to = phrases::space(house, position.at(role));
        let mut row =
            vec![format!("{}.", index + 1), phrases::role(role), format!("{wall} → {to}")];
        let analysis = review.and_then(|lesson| lesson.positions.get(index + 1));
        row.extend(analysis.filter(|analysis| analysis.plies != Some(0)).map(phrases::prospect));
        rows.push(row);
    }
    let mut text =
        format!("{} · {}\n\n", phrases::place(house, house.name()), phrases::pairing(game));
    text += &output::columns(&rows);
    text += "\n";
    text += &game
        .position
        .result
        .map_or_else(|| say!("unfinished"), |outcome| catalog().outcome(outcome));
    let Some(lesson) = review else { return text };
    let notes = lesson.notes.iter().map(|note| {
        let words = phrases::lesson::note(house, &game.moves, lesson, note);
        phrases::lesson::better(note).into_iter().fold(words, |words, better| words + " " + &better)
    });
    let summaries = Role::BOTH.map(|role| phrases::lesson::summary(lesson, role));
    let lines = phrases::lesson::last_verdict(lesson).into_iter().chain(summaries).chain(notes);
    lines.fold(text, |text, line| text + "\n" + &line)
}
