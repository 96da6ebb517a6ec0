//! A tournament and its table, in words.

use std::time::Duration;

use catchme_protocol::{
    EntrantState, HouseSize, Pairing, PairingSystem, PlayerId, Standing, Tournament,
    TournamentStatus, TournamentSummary,
};
use jiff::Timestamp;
use serde::Serialize;

use super::{fresh_house, moment, span, time_control};
use crate::words::catalog;

/// The message that is named after `value`, as the wire spells it.
fn named(family: &str, value: impl Serialize) -> String {
    say!(format!("{family}-{}", serde_json::json!(value).as_str().unwrap_or_default()))
}

/// A row of a list: the name, the system, how many have entered, and how far it has come.
pub fn row(it: &TournamentSummary) -> [String; 4] {
    let stage = match (it.rank, it.terms.starts_at) {
        (Some(rank @ 1..), _) => say!("final-place", rank = rank),
        (_, Some(at)) if it.status == TournamentStatus::Open => moment(at),
        _ => stage(it),
    };
    let players = say!("count-entrants", count = it.players);
    [it.terms.name.clone(), named("system", it.terms.system), players, stage]
}

fn stage(it: &TournamentSummary) -> String {
    match (it.status, it.terms.rounds) {
        (TournamentStatus::Running, Some(rounds)) => {
            say!("round-of", round = it.round, rounds = rounds)
        }
        (TournamentStatus::Unknown, _) => String::new(),
        (status, _) => named("tournament", status),
    }
}

/// What the organiser chose.
pub fn terms(it: &TournamentSummary) -> String {
    let terms = &it.terms;
    let mut parts = vec![named("system", terms.system)];
    parts.extend(terms.minutes.map(|minutes| span(u64::from(minutes) * 60_000)));
    parts.push(time_control(terms.clock));
    parts.extend(match &terms.house_id {
        Some(id) => catchme_houses::get(id).map(|house| catalog().place(house.name())),
        None => Some(fresh_house(terms.fresh_house.unwrap_or(HouseSize::Medium))),
    });
    parts.extend(terms.rated.then(|| say!("is-rated")));
    let organiser = it.organiser.as_ref().map(|player| catalog().player(player));
    parts.extend(organiser.map(|name| say!("organised-by", name = name)));
    parts.join(" · ")
}

/// How far it has come, `age` after the server said so. This machine's date does not matter.
pub fn progress(it: &Tournament, age: Duration) -> String {
    let summary = &it.summary;
    let mut parts = vec![stage(summary), say!("count-entrants", count = summary.players)];
    parts.extend((it.playing > 0).then(|| say!("duels-in-play", count = it.playing)));
    let (key, at) = match summary.status {
        TournamentStatus::Open => ("starts-in", it.next_round_at.or(summary.terms.starts_at)),
        TournamentStatus::Running if summary.ends_at.is_some() => ("ends-in", summary.ends_at),
        TournamentStatus::Running => ("next-round-in", it.next_round_at),
        _ => return parts.join(" · "),
    };
    let left = |at: Timestamp| Duration::try_from(at.duration_since(it.now)).ok()?.checked_sub(age);
    parts.extend(at.and_then(left).map(|left| say!(key, left = countdown(left))));
    parts.join(" · ")
}

fn countdown(left: Duration) -> String {
    match left.as_millis() as u64 {
        ms @ ..60_000 => say!("span-seconds", seconds = ms.div_ceil(1000)),
        ms => span(ms),
    }
}

/// Its title's key, and how to read it from a row.
type Column = (&'static str, fn(&Standing) -> u32);

/// The columns of numbers that matter in this system.
fn numbers(it: &TournamentSummary) -> Vec<Column> {
    let mut numbers: Vec<Column> = vec![
        ("column-points", |row| row.points),
        ("column-buchholz", |row| row.buchholz),
        ("column-sonneborn_berger", |row| row.sonneborn_berger),
        ("column-duels", |row| row.duels),
    ];
    numbers.retain(|number| match (number.0, it.terms.system) {
        _ if it.status == TournamentStatus::Open => false,
        ("column-buchholz", system) => system == PairingSystem::Swiss,
        ("column-sonneborn_berger", system) => system != PairingSystem::Arena,
        ("column-duels", system) => system == PairingSystem::Arena,
        _ => true,
    });
    numbers
}

/// The titles over [`standing`]'s cells. Before the start, nobody has a place.
pub fn titles(it: &TournamentSummary) -> Vec<String> {
    let place = (it.status != TournamentStatus::Open).then_some("column-rank");
    let numbers = numbers(it).into_iter().map(|number| number.0);
    place.into_iter().chain(["column-name"]).chain(numbers).map(|key| say!(key)).collect()
}

/// A row of the table, which ends with what the player is doing.
pub fn standing(it: &Tournament, row: &Standing) -> Vec<String> {
    let is_playing = latest_pairing(it, &row.player.id).is_some_and(|it| it.points.is_none());
    let doing = match row.state {
        _ if is_playing => say!("entrant-active"),
        EntrantState::Withdrawn | EntrantState::Removed => named("entrant", row.state),
        _ if it.summary.status == TournamentStatus::Finished => String::new(),
        EntrantState::Paused | EntrantState::Held => say!("entrant-paused"),
        _ => String::new(),
    };
    let place = (it.summary.status != TournamentStatus::Open).then(|| row.rank.to_string());
    let numbers = numbers(&it.summary).into_iter().map(|number| number.1(row).to_string());
    place.into_iter().chain([catalog().player(&row.player)]).chain(numbers).chain([doing]).collect()
}

pub fn latest_pairing<'a>(it: &'a Tournament, player_id: &PlayerId) -> Option<&'a Pairing> {
    it.pairings.iter().rfind(|pairing| pairing.player_ids.iter().any(|id| id == player_id))
}

/// Who met, and the score once there is one.
pub fn duel(pairing: &Pairing) -> String {
    let names: Vec<_> = pairing.players.iter().map(|player| catalog().player(player)).collect();
    match (&names[..], pairing.points.as_deref()) {
        ([name], _) => say!("duel-bye", name = name),
        (_, Some([one, other])) => {
            say!("duel-result", players = names.join(" – "), one = one, other = other)
        }
        _ => names.join(" – "),
    }
}
