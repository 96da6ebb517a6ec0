//! `replay` and `export`.

use std::path::Path;
use std::sync::Arc;

use catchme_protocol::{Game, Record, Review, Role, ZippedRecord};
use catchme_rules::{House, Position};
use reqwest::Method;
use serde_json::json;

use crate::analyst::Analyst;
use crate::annotations::Annotations;
use crate::args::GlobalArgs;
use crate::failure::{Failure, Result};
use crate::server::{Address, Identity, User};
use crate::ui::Destination;
use crate::words::catalog;
use crate::{files, output, phrases, screens, tty};

/// `target` is a record file, or a game's id or link. At a terminal the replay is a screen, and
/// otherwise it is printed.
///
/// The file can also be a zip of records. Its games are then listed, and `number` chooses one.
pub async fn replay(
    global: &GlobalArgs,
    target: &str,
    number: Option<usize>,
    json: bool,
) -> Result<()> {
    let (mut notice, mut annotations) = (None, Annotations::default());
    let (game, analyst) = if files::is_file_argument(target) {
        let mut bytes = files::read_bytes(Path::new(target))?;
        if ZippedRecord::is_zip(&bytes) {
            let records = ZippedRecord::all_in(&bytes).map_err(Failure::refused)?;
            let Some(number) = number.or((records.len() == 1).then_some(1)) else {
                return list_zip(&records, json);
            };
            let chosen = number.checked_sub(1).and_then(|index| records.get(index));
            let no_such_game = || Failure::Other(say!("zip-no-such-game", count = records.len()));
            bytes = chosen.ok_or_else(no_such_game)?.text.clone().into_bytes();
        }
        let (record, notices) = Record::read_with_notices(&bytes).map_err(Failure::refused)?;
        notice = phrases::file_notices(&notices);
        let game = record.to_game();
        annotations = Annotations { title: record.title, positions: record.positions };
        (game, Analyst { house: Arc::new(record.house), api: None })
    } else {
        let (address, id) = Address::split_link(target, &global.server)?;
        let api = Identity::api_for_reading(address, global)?;
        let game: Game = api.get(&["games", &id]).await?;
        let house = api.house(&game.house_id).await?;
        (game, Analyst { house, api: Some(api) })
    };
    if !json && tty::is_interactive() {
        let me = saved_user_if_any(global, &analyst).await;
        let replay = Destination::Replay {
            game: game.into(),
            annotations: annotations.into(),
            analyst,
            notice,
        };
        screens::show(me, replay).await?;
        return Ok(());
    }

    if let Some(text) = notice {
        output::print_to_stderr(&say!("notice", text = text));
    }
    // The moves are printed even if the review is refused.
    let review = match complete_review(&analyst, &game).await {
        Ok(review) => Some(review),
        Err(failure) => {
            output::print_to_stderr(&failure.to_string());
            None
        }
    };
    if json {
        let Annotations { title, positions } = annotations;
        let all = json!({"game": game, "review": review, "title": title, "positions": positions});
        return output::print_json(&all);
    }
    let mut parts = Vec::from_iter(annotations.title.clone());
    parts.push(transcript(&game, &analyst.house, review.as_ref()));
    parts.extend(annotated_positions(&game, &analyst.house, &annotations));
    output::print(&parts.join("\n"))
}

/// A paragraph for each of a record's variations, and for each position with a comment or marks.
fn annotated_positions(game: &Game, house: &House, annotations: &Annotations) -> Vec<String> {
    let mut lines = Vec::new();
    for position in &annotations.positions {
        let notes = phrases::annotations::comment_and_marks(house, position);
        let walls = phrases::walls(&position.moves);
        let heading = match game.moves.starts_with(&position.moves) {
            true if notes.is_empty() => continue,
            true if position.moves.is_empty() => say!("at-the-start"),
            true => say!("after-moves", walls = walls),
            false => say!("after-variation", walls = walls),
        };
        lines.extend([String::new(), heading]);
        lines.extend(notes.lines().map(|line| format!("  {line}").trim_end().to_owned()));
    }
    lines
}

fn list_zip(records: &[ZippedRecord], json: bool) -> Result<()> {
    if json {
        return output::print_json(&json!({"items": records}));
    }
    let mut rows = Vec::new();
    for (number, record) in (1..).zip(records) {
        let mut row = vec![format!("{number}.")];
        match &record.players {
            Some(names) => row.extend([
                record
                    .title
                    .clone()
                    .unwrap_or_else(|| format!("{} – {}", names.gangster, names.sheriff)),
                record.result.map_or_else(|| say!("unfinished"), |result| catalog().result(result)),
                record.started_at.map(phrases::date_and_time).unwrap_or_default(),
            ]),
            None => row.push(record.file.clone()),
        }
        rows.push(row);
    }
    output::print(&output::table(&rows))?;
    output::print_to_stderr(&say!("zip-choose"));
    Ok(())
}

pub async fn export(global: &GlobalArgs, id_or_link: &str) -> Result<()> {
    let (address, id) = Address::split_link(id_or_link, &global.server)?;
    let api = Identity::api_for_reading(address, global)?;
    let record = api.fetch_text(api.request(Method::GET, &["games", &id, "record"])).await?;
    output::print(&record)
}

/// Somebody who has a player on the game's server still sees their inbox during the replay. Nobody is
/// made a guest just for that.
async fn saved_user_if_any(global: &GlobalArgs, analyst: &Analyst) -> Option<User> {
    let address = analyst.api.as_ref()?.address.clone();
    Identity::load_for(address, global).ok()?.saved_user().await.ok()?
}

async fn complete_review(analyst: &Analyst, game: &Game) -> Result<Review> {
    let mut review = analyst.clone().quick_review(game.clone()).await?;
    while review.proving {
        review = analyst.clone().fuller_review(game.clone()).await?;
    }
    Ok(review)
}

/// The game as text: its title, its moves, its result and then what the review says.
fn transcript(game: &Game, house: &House, review: Option<&Review>) -> String {
    let mut lines = vec![
        format!("{} · {}", phrases::house_name(house), phrases::both_players(game)),
        String::new(),
        output::table(&move_rows(game, house, review)),
        match game.position.result {
            Some(outcome) => catalog().outcome(outcome),
            None => say!("unfinished"),
        },
    ];
    if let Some(review) = review {
        lines.extend(phrases::review::last_position_verdict(review));
        lines.extend(Role::BOTH.map(|role| phrases::review::summary(review, role)));
        for note in &review.notes {
            let mut sentences = vec![phrases::review::note(house, &game.moves, review, note)];
            sentences.extend(phrases::review::better_walls(note));
            lines.push(sentences.join(" "));
        }
    }
    lines.join("\n")
}

/// For each move: its number, who made it, where it led, and who is winning after it.
fn move_rows(game: &Game, house: &House, review: Option<&Review>) -> Vec<Vec<String>> {
    let mut position = Position::start();
    let mut rows = Vec::new();
    for (index, &wall) in game.moves.iter().enumerate() {
        let ply = index + 1;
        let role = Role::to_move_after(index);
        position = position.play(house, wall).unwrap_or(position);
        let destination = phrases::space(house, position.at(role));
        let mut row =
            vec![format!("{ply}."), phrases::role(role), format!("{wall} → {destination}")];
        if let Some(analysis) = review.and_then(|review| review.positions.get(ply)) {
            let is_game_over = analysis.plies == Some(0);
            if !is_game_over {
                row.push(phrases::evaluation(analysis));
            }
        }
        rows.push(row);
    }
    rows
}
