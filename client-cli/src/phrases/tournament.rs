//! A tournament and its table, in words.

use std::time::Duration;

use catchme_protocol::{
    Decision, EntrantState, HouseSize, Pairing, PairingSystem, PlayerId, Standing, TieBreak,
    Tournament, TournamentStatus, TournamentSummary,
};
use jiff::Timestamp;

use super::{date_and_time, duration, fresh_house, name, time_control};
use crate::words::{catalog, variant_key};

/// A tournament in a list: its name, its system, how many have entered, and how far it has come.
pub fn list_row(summary: &TournamentSummary) -> [String; 4] {
    let stage = match (summary.rank, summary.terms.starts_at) {
        (Some(rank @ 1..), _) => say!("final-place", rank = rank),
        (_, Some(start)) if summary.status == TournamentStatus::Open => date_and_time(start),
        _ => stage(summary),
    };
    let players = say!("count-entrants", count = summary.players);
    [summary.terms.name.clone(), system(summary), players, stage]
}

fn system(summary: &TournamentSummary) -> String {
    say!(variant_key("system", summary.terms.system))
}

/// For example, "Round 2 of 5" or "Finished".
fn stage(summary: &TournamentSummary) -> String {
    match (summary.status, summary.terms.rounds) {
        (TournamentStatus::Running, Some(rounds)) => {
            say!("round-of", round = summary.round, rounds = rounds)
        }
        (TournamentStatus::Unknown, _) => String::new(),
        (status, _) => say!(variant_key("tournament", status)),
    }
}

/// What the organiser chose, on one line.
pub fn terms(summary: &TournamentSummary) -> String {
    let terms = &summary.terms;
    let mut parts = vec![system(summary)];
    if let Some(minutes) = terms.minutes {
        parts.push(duration(u64::from(minutes) * 60_000));
    }
    parts.push(if terms.on_paper { say!("decided-on_paper") } else { time_control(terms.clock) });
    match &terms.house_id {
        // The terms have only the house's id, so only a built-in house can be named.
        Some(id) => {
            parts.extend(catchme_houses::get(id).map(|house| catalog().place(house.name())))
        }
        None => parts.push(fresh_house(terms.fresh_house.unwrap_or(HouseSize::Medium))),
    }
    if terms.rated {
        parts.push(say!("is-rated"));
    }
    if let Some(organiser) = &summary.organiser {
        parts.push(say!("organised-by", name = name(organiser)));
    }
    parts.join(" · ")
}

/// How far the tournament has come, and a countdown to what happens next.
///
/// `age` is the time since the server sent `tournament`. Counting from the server's own time keeps
/// the countdown right on a machine whose date is wrong.
pub fn progress(tournament: &Tournament, age: Duration) -> String {
    let summary = &tournament.summary;
    let mut parts = vec![stage(summary), say!("count-entrants", count = summary.players)];
    if tournament.playing > 0 {
        parts.push(say!("duels-in-play", count = tournament.playing));
    }
    if summary.paused_at.is_some() {
        parts.push(say!("clocks-are-paused"));
    } else if summary.status == TournamentStatus::Running
        && summary.ends_at.is_some_and(|end| end <= tournament.now + age)
    {
        parts.push(say!("time-is-up"));
    } else if let Some((key, at)) = next_event(tournament)
        && let Ok(left_when_sent) = Duration::try_from(at.duration_since(tournament.now))
        && let Some(left) = left_when_sent.checked_sub(age)
    {
        parts.push(say!(key, left = countdown(left)));
    }
    parts.join(" · ")
}

/// The key of the message for the start, the end or the next round, and when that is due.
fn next_event(tournament: &Tournament) -> Option<(&'static str, Timestamp)> {
    let summary = &tournament.summary;
    match (summary.status, summary.ends_at) {
        (TournamentStatus::Open, _) => {
            Some(("starts-in", tournament.next_round_at.or(summary.terms.starts_at)?))
        }
        (TournamentStatus::Running, Some(end)) => Some(("ends-in", end)),
        (TournamentStatus::Running, None) => Some(("next-round-in", tournament.next_round_at?)),
        _ => None,
    }
}

fn countdown(left: Duration) -> String {
    let ms = left.as_millis() as u64;
    if ms < 60_000 { say!("span-seconds", seconds = ms.div_ceil(1000)) } else { duration(ms) }
}

#[derive(Clone, Copy)]
enum Column {
    Rank,
    Name,
    Points,
    TieBreak(TieBreak),
    Duels,
}

/// Before the start there are only names. After it, each system shows its own tie-breaks.
fn columns(summary: &TournamentSummary) -> Vec<Column> {
    if summary.status == TournamentStatus::Open {
        return vec![Column::Name];
    }
    let mut columns = vec![Column::Rank, Column::Name, Column::Points];
    columns.extend(summary.terms.system.tie_breaks().iter().copied().map(Column::TieBreak));
    if summary.terms.system == PairingSystem::Arena {
        columns.push(Column::Duels);
    }
    columns
}

/// The titles over the cells of [`table_row`].
pub fn table_titles(summary: &TournamentSummary) -> Vec<String> {
    let title = |column: &Column| match column {
        Column::Rank => say!("column-rank"),
        Column::Name => say!("column-name"),
        Column::Points => say!("column-points"),
        Column::TieBreak(tie_break) => say!(variant_key("column", *tie_break)),
        Column::Duels => say!("column-duels"),
    };
    columns(summary).iter().map(title).collect()
}

/// One player's row of the table. Its last cell has no title, and says what the player is doing.
pub fn table_row(tournament: &Tournament, standing: &Standing) -> Vec<String> {
    let cell = |column: &Column| match column {
        Column::Rank => standing.rank.to_string(),
        Column::Name => name(&standing.player),
        Column::Points => standing.points.to_string(),
        Column::TieBreak(tie_break) => standing.tie_break(*tie_break).to_string(),
        Column::Duels => standing.duels.to_string(),
    };
    let mut row: Vec<_> = columns(&tournament.summary).iter().map(cell).collect();
    row.push(activity(tournament, standing));
    row
}

fn activity(tournament: &Tournament, standing: &Standing) -> String {
    let latest = latest_pairing(tournament, &standing.player.id);
    if standing.banned {
        return say!("entrant-banned");
    }
    if let Some(duel) = latest.filter(|pairing| pairing.points.is_none()) {
        let is_missing = duel.missing.contains(&standing.player.id);
        return if is_missing { say!("entrant-missing") } else { say!("entrant-active") };
    }
    let is_over = tournament.summary.status == TournamentStatus::Finished;
    match standing.state {
        EntrantState::Withdrawn => say!("entrant-withdrawn"),
        EntrantState::Removed => say!("entrant-removed"),
        EntrantState::Paused | EntrantState::Held if !is_over => say!("entrant-paused"),
        _ => String::new(),
    }
}

pub fn latest_pairing<'a>(tournament: &'a Tournament, player_id: &PlayerId) -> Option<&'a Pairing> {
    tournament.pairings.iter().rfind(|pairing| pairing.player_ids.contains(player_id))
}

/// Who met, and the score once there is one. A pairing of one player is a bye. A result that did not
/// come of playing says so.
pub fn pairing(pairing: &Pairing) -> String {
    let names: Vec<_> = pairing.players.iter().map(name).collect();
    let result = match (&names[..], pairing.points.as_deref()) {
        ([name], _) => say!("duel-bye", name = name),
        (_, Some([one, other])) => {
            say!("duel-result", players = names.join(" – "), one = one, other = other)
        }
        _ => names.join(" – "),
    };
    match pairing.decided {
        _ if pairing.void => format!("{result} ({})", say!("pairing-void")),
        Some(decided @ (Decision::Forfeit | Decision::Ruling | Decision::CalledOff)) => {
            format!("{result} ({})", say!(variant_key("decided", decided)))
        }
        _ => result,
    }
}
