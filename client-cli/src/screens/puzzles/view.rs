//! How a puzzle looks.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::attempt::{Attempt, Playback, PlaybackKind};
use crate::phrases;
use crate::plan::{Scene, role_colour};
use crate::server::PuzzleFilter;
use crate::widgets::frame::{KeyHint, ScreenFrame, YES_OR_NO, paragraph};
use crate::widgets::move_list::MoveList;
use crate::widgets::plan_view::split_plan_and_panel;
use crate::words::catalog;

pub fn frame(attempt: &Attempt, is_waiting_for_server: bool) -> ScreenFrame {
    let mut corner = phrases::house_name(&attempt.plan.house);
    if attempt.card.daily {
        corner = format!("{} · {corner}", say!("puzzle-daily"));
    }
    let prompt = match (attempt.unconfirmed_surrender, &attempt.playback) {
        (Some(wall), _) => say!("ask-surrender", wall = wall).yellow().bold(),
        _ if is_waiting_for_server => say!("loading").dim(),
        (None, Some(playback)) => playback_prompt(attempt, playback),
        (None, None) => move_prompt(attempt),
    };
    ScreenFrame {
        title: phrases::puzzle::task(&attempt.card),
        corner,
        prompt,
        keys: keys(attempt),
        more_keys: vec![
            ("e", "puzzle-grade"),
            ("o", "puzzle-role"),
            ("t", "puzzle-theme"),
            ("Home End", "ends"),
        ],
        legend: Some(say!("legend-puzzle")),
        is_animated: attempt
            .playback
            .as_ref()
            .is_some_and(|playback| playback.next_step_at.is_some()),
        takes_clicks: true,
        ..ScreenFrame::default()
    }
}

fn keys(attempt: &Attempt) -> Vec<KeyHint> {
    if attempt.unconfirmed_surrender.is_some() {
        return YES_OR_NO.into();
    }
    let mut keys = match attempt.playback {
        Some(_) => vec![("←→", "step"), ("r", "retry")],
        None => vec![("0-9 ↑↓", "wall"), ("Enter", "cross")],
    };
    keys.extend([("n", "next-puzzle"), ("s", "solution"), ("q", "back"), ("d", "daily-puzzle")]);
    keys
}

fn move_prompt(attempt: &Attempt) -> Span<'static> {
    let (moves, _) = attempt.whole_game();
    let choice = attempt.picker.describe(&attempt.plan.house, &moves, attempt.legal_walls());
    let text = if !attempt.moves.is_empty() {
        say!("puzzle-right", choice = choice)
    } else if attempt.first_try_solved().is_none() {
        say!("puzzle-find", choice = choice)
    } else {
        say!("puzzle-practice", choice = choice)
    };
    text.fg(role_colour(attempt.card.puzzle.role)).bold()
}

fn playback_prompt(attempt: &Attempt, playback: &Playback) -> Span<'static> {
    let progress = match playback.result {
        Some(outcome) if playback.ply == playback.moves.len() => catalog().outcome(outcome),
        _ => say!("replay-ply", ply = playback.ply, last = playback.moves.len()),
    };
    match playback.kind {
        PlaybackKind::Won if attempt.first_try_solved() == Some(true) => {
            say!("puzzle-won", progress = progress).bold()
        }
        PlaybackKind::Won => say!("puzzle-won-late", progress = progress).bold(),
        PlaybackKind::Refutation(wall) => {
            say!("puzzle-refuted", wall = wall, progress = progress).yellow().bold()
        }
        PlaybackKind::Solution => say!("puzzle-solution", progress = progress).bold(),
    }
}

pub fn draw(attempt: &mut Attempt, filter: PuzzleFilter, buffer: &mut Buffer, area: Rect) {
    let [plan_area, panel_area] = split_plan_and_panel(area, 4);
    let (moves, shown_plies) = attempt.whole_game();

    let header = phrases::puzzle::progress(&attempt.card).map(Line::from).into();
    let description = phrases::puzzle::description(&attempt.card);
    let mut footer = paragraph(&description, panel_area.width, Style::new().dim());
    footer.extend(filter_lines(filter, attempt.card.progress.daily_solved));
    let list = MoveList { house: &attempt.plan.house, moves: &moves, shown_plies, mistakes: &[] };
    list.draw(buffer, panel_area, header, footer);

    let legal = attempt.legal_walls().to_vec();
    let scene = Scene {
        moves: Some(&moves[..shown_plies]),
        legal: &legal,
        chosen: attempt.picker.chosen().filter(|wall| legal.contains(wall)),
        verdicts: &[],
    };
    attempt.plan.draw(buffer, plan_area, &scene);
}

/// The state of today's puzzle, and each part of the filter, after the key that goes with it.
fn filter_lines(filter: PuzzleFilter, daily_solved: Option<bool>) -> [Line<'static>; 4] {
    let daily_state = match daily_solved {
        Some(true) => "solved",
        Some(false) => "missed",
        None => "open",
    };
    let lines = [
        ("d ", say!("daily-puzzle-state", state = daily_state)),
        ("e ", filter.grade.map_or(say!("filter-any-grade"), phrases::puzzle::grade)),
        ("o ", filter.role.map_or(say!("filter-any-role"), phrases::role)),
        ("t ", filter.theme.map_or(say!("filter-any-theme"), phrases::puzzle::theme)),
    ];
    lines.map(|(key, text)| Line::from(vec![key.cyan().bold(), text.into()]))
}
