//! The panel beside a game's plan: the players, the moves, the chat, the deadline and any offers.

use std::time::Duration;

use catchme_protocol::{ChatRoom, Role, Tally};
use jiff::Timestamp;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use tokio::time::Instant;

use super::live_game::LiveGame;
use super::state::Board;
use crate::phrases;
use crate::widgets::frame::paragraph;
use crate::widgets::move_list::{MoveList, is_tall, player_line};

/// The ending of the game before is shown until this many moves have been made.
const PLIES_WITH_PREVIOUS_ENDING: usize = 4;

pub fn draw(board: &Board, buffer: &mut Buffer, area: Rect) {
    let live = &board.live;
    let mut header = Vec::new();
    for role in Role::BOTH {
        let is_to_move = live.game.position.turn == Some(role);
        header.push(player_line(&live.game, role, live.ms_left(role), is_to_move, area.width));
        if is_tall(area) {
            header.push(player_details(board, role));
        }
    }
    let list = MoveList {
        house: &board.plan.house,
        moves: &live.game.moves,
        shown_plies: board.shown_plies(),
        mistakes: &[],
    };
    list.draw(buffer, area, header, footer(board, area.width));
}

/// Under a player's name: whether they are away, their points in the duel, and the room they are in.
fn player_details(board: &Board, role: Role) -> Line<'static> {
    let game = &board.live.game;
    let mut parts = Vec::new();
    if board.live.is_away(role) {
        parts.push(vec![say!("away").yellow()]);
    }
    if let Some(duel) = &game.duel {
        let mut score = vec![say!("duel-score", score = duel.score[role]).into()];
        if let Some(changes) = duel.rating_changes {
            score.push(format!(" {:+.0}", changes[role]).bold());
        }
        parts.push(score);
    }
    // The line is too short for all three.
    let house = &board.plan.house;
    if parts.len() < 2
        && let Some(space) =
            house.spaces().find(|&space| house.space_id(space) == game.position.at[role])
    {
        parts.push(vec![phrases::space(house, space).dim()]);
    }
    let mut line = Line::from("     ");
    line.extend(parts.join(&" · ".dim()));
    line
}

/// The most important lines come last, because a footer that is too long loses its first lines.
fn footer(board: &Board, columns: u16) -> Vec<Line<'static>> {
    let live = &board.live;
    let plain = Style::new();
    let mut footer = Vec::new();
    if live.plies_after_opening() < PLIES_WITH_PREVIOUS_ENDING
        && let Some(ending) = &board.previous_ending
    {
        footer.extend(paragraph(ending, columns, plain));
    }
    for line in &live.game.chat {
        let text = format!("{}: {}", phrases::name(&line.author), line.text);
        let is_from_other_room = line.room == ChatRoom::Spectators && !live.is_spectator();
        footer.extend(paragraph(
            &text,
            columns,
            if is_from_other_room { plain.dim() } else { plain },
        ));
    }
    if let Some(score) = &board.score {
        footer.extend(paragraph(&head_to_head(live, score), columns, plain));
    }
    footer.extend(deadline_lines(live, columns));
    for warning in warnings(board) {
        footer.extend(paragraph(&warning, columns, plain.yellow()));
    }
    footer
}

/// The score between the two players, from the user's side if they are one of them.
fn head_to_head(live: &LiveGame, gangster_score: &Tally) -> String {
    let Tally { won, lost } = *gangster_score;
    match live.my_role() {
        Some(Role::Gangster) => phrases::people::my_score(gangster_score),
        Some(Role::Sheriff) => phrases::people::my_score(&Tally { won: lost, lost: won }),
        None => {
            say!("their-score", players = phrases::both_players(&live.game), won = won, lost = lost)
        }
    }
}

/// In a slow game: how long the mover has, and until when that is.
fn deadline_lines(live: &LiveGame, columns: u16) -> Vec<Line<'static>> {
    let Some(time) = live.time_to_move() else { return Vec::new() };
    let left = phrases::duration(time.left_ms);
    let mut lines = if time.is_short && live.is_my_turn() {
        paragraph(&say!("deadline-near", left = left), columns, Style::new().red().bold())
    } else {
        paragraph(&say!("deadline-left", left = left), columns, Style::new())
    };
    if let Ok(deadline) = Timestamp::now().checked_add(Duration::from_millis(time.left_ms)) {
        lines.push(say!("deadline-at", moment = phrases::date_and_time(deadline)).dim().into());
    }
    lines
}

/// Countdowns and open offers.
fn warnings(board: &Board) -> Vec<String> {
    let live = &board.live;
    let mut warnings = Vec::new();
    if live.waits_for_absent_player()
        && let Some(absent) = Role::BOTH.into_iter().find(|&role| live.is_away(role))
    {
        warnings.push(say!("waits-for-absent", name = phrases::name(&live.game.players[absent])));
    }
    warnings.extend(whom_game_awaits(live));
    if let Some(seconds) = live.seconds_for_first_move() {
        warnings.push(say!("first-move-within", seconds = seconds));
    }
    match live.seconds_until_claim() {
        Some(0) => warnings.push(say!("claim-now")),
        Some(seconds) => warnings.push(say!("claim-in", seconds = seconds)),
        None => {}
    }
    if live.offers().takeback.is_some() {
        warnings.push(say!("offer-takeback", side = whose_offer(live)));
    }
    warnings.extend(rematch_offer(live));
    if let Some(due) = board.return_to_tournament_at {
        let seconds = due.saturating_duration_since(Instant::now()).as_secs() + 1;
        warnings.push(say!("back-to-tournament", seconds = seconds));
    }
    warnings
}

/// Says whom a tournament's game waits for, if it waits for anybody but the user.
fn whom_game_awaits(live: &LiveGame) -> Option<String> {
    let whom = match live.awaited_others()[..] {
        [] => return None,
        [role] => say!("game-awaits", name = phrases::name(&live.game.players[role])),
        _ => say!("game-awaits-both"),
    };
    Some(format!("{whom}. {}", say!("game-awaits-why")))
}

/// Says who has offered a rematch, if anybody has.
pub fn rematch_offer(live: &LiveGame) -> Option<String> {
    live.offers().rematch?;
    Some(say!("offer-rematch", side = whose_offer(live)))
}

fn whose_offer(live: &LiveGame) -> &'static str {
    if live.opponent_has_offer() { "theirs" } else { "mine" }
}
