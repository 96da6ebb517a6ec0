//! How a replay looks.

use catchme_protocol::{Analysis, Outcome, Review, Role, WallId};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use serde_json::json;

use super::state::Replay;
use crate::phrases;
use crate::plan::{Scene, role_colour};
use crate::widgets::frame::{ScreenFrame, enabled_keys, paragraph};
use crate::widgets::move_list::{MoveList, is_tall, player_line};
use crate::widgets::plan_view::split_plan_and_panel;
use crate::words::catalog;

/// No more of the best line than this is shown.
const MAX_BEST_LINE_PLIES: usize = 6;

impl Replay {
    pub fn frame(&self) -> ScreenFrame {
        let is_trying = self.is_trying_variation();
        let is_annotated = !self.annotations.positions.is_empty();
        let activity = match is_trying {
            false => say!("replay-title"),
            true if self.annotations.has_line(&self.line) => say!("replay-variation"),
            true => say!("replay-trying"),
        };
        let title = self.annotations.title.clone();
        let title = title.unwrap_or_else(|| phrases::house_name(&self.plan.house));
        ScreenFrame {
            title: format!("{title} · {activity}"),
            corner: say!("replay-ply", ply = self.ply, last = self.line.len()),
            prompt: self.prompt(),
            keys: enabled_keys([
                (is_trying && !is_annotated, ("Esc", "back-to-game")),
                (is_trying && is_annotated, ("Esc", "leave-variation")),
                (true, ("←→", "step")),
                (is_annotated, ("v", "variations")),
                (true, ("q", "leave")),
                (true, ("m", "next-mistake")),
                (true, ("r", "find-better")),
                (true, ("b", "best")),
                (true, ("0-9 ↑↓", "try-wall")),
                (true, ("Enter", "cross")),
                (true, ("Space", "autoplay")),
                (true, ("s", "save")),
                (true, ("Home End", "ends")),
                (self.mover().is_some(), ("o", "play-on")),
                (is_annotated, ("c", "read-on")),
            ]),
            legend: Some(say!("legend-review")),
            is_animated: self.autoplay_at.is_some(),
            takes_clicks: true,
            ..ScreenFrame::default()
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, area: Rect) {
        let above_comment = self.draw_comment(buffer, area);
        // In a narrow window, the comment takes the rows of the review's own remarks.
        let panel_rows = if above_comment == area { 5 } else { 2 };
        let [plan_area, panel_area] = split_plan_and_panel(above_comment, panel_rows);
        self.draw_panel(buffer, panel_area);

        let mut verdicts = Vec::new();
        if self.retried_ply.is_none()
            && let Some(Ok(analysis)) = self.analysis()
        {
            // An estimate gets no colour, since a closer look at that wall may well reverse it.
            verdicts.extend(analysis.moves.iter().filter(|verdict| verdict.exact).cloned());
        }
        let legal = self.legal_walls();
        let scene = Scene {
            moves: Some(&self.line[..self.ply]),
            legal: &legal,
            chosen: self.picker.chosen().filter(|wall| legal.contains(wall)),
            verdicts: &verdicts,
        };
        self.plan.draw(buffer, plan_area, &scene);
    }

    fn prompt(&self) -> Span<'static> {
        if let Some(notice) = &self.notice {
            return notice.clone().yellow().bold();
        }
        if self.picker.chosen().is_some() {
            let choice =
                self.picker.describe(&self.plan.house, self.shown_moves(), &self.legal_walls());
            return say!("try-move", choice = choice).bold();
        }
        if let Some(note) = self.retried_note() {
            return say!("retry-title", ply = note.ply, role = note.role).cyan().bold();
        }
        match (self.analysis(), self.ending()) {
            // A review opens at the game's end, so its refusal must take the ending's place.
            (Some(Err(failure)), _) if self.is_game_position() => failure.to_string().yellow(),
            (_, Some(ending)) => ending.bold(),
            (Some(Err(failure)), None) => failure.to_string().yellow(),
            (Some(Ok(analysis)), None) => {
                phrases::evaluation(analysis).fg(role_colour(analysis.winner))
            }
            (None, None) => say!("analysing").dim(),
        }
    }

    /// How the game or the variation ended, if the board shows its last position.
    fn ending(&self) -> Option<String> {
        if self.shown_moves() == self.game.moves
            && let Some(outcome) = self.game.position.result
        {
            let mut sentences = vec![catalog().outcome(outcome)];
            sentences.extend(self.review().and_then(phrases::review::last_position_verdict));
            return Some(sentences.join(" "));
        }
        let ending = self.position().ending(&self.plan.house)?;
        Some(catalog().outcome(Outcome::from(ending)))
    }

    fn draw_panel(&self, buffer: &mut Buffer, area: Rect) {
        // The review is about the game's own moves, so none of it is shown beside a variation.
        let review = if self.is_trying_variation() { None } else { self.review() };

        let mut header = Vec::new();
        for role in Role::BOTH {
            let is_to_move = self.mover() == Some(role);
            header.push(player_line(&self.game, role, self.ms_left(role), is_to_move, area.width));
        }
        if let Some(review) = review {
            header.extend(self.winner_strip(review, area.width));
        }
        if is_tall(area) {
            for role in Role::BOTH {
                let meaning = say!("wall-wins-for", role = role).dim();
                header.push(Line::from(vec!["━━ ".fg(role_colour(role)), meaning]));
            }
        }

        let mut footer = Vec::new();
        for (text, style) in self.comments(review) {
            footer.extend(paragraph(&text, area.width, style));
        }
        let list = MoveList {
            house: &self.plan.house,
            moves: &self.line,
            shown_plies: self.ply,
            mistakes: review.map_or(&[], |review| &review.mistakes),
        };
        list.draw(buffer, area, header, footer);
    }

    /// All that there is to say about the position on the board.
    fn comments(&self, review: Option<&Review>) -> Vec<(String, Style)> {
        let plain = Style::new();
        if let Some(note) = self.retried_note() {
            let played = self.game.moves.get(self.ply);
            return vec![(say!("retry-task", mark = note.mark, wall = played), plain.yellow())];
        }
        let mut comments = Vec::new();
        if let (Some(Ok(analysis)), Some(mover)) = (self.analysis(), self.mover()) {
            comments.push((advice(analysis, mover), plain));
        }
        let Some(review) = review else { return comments };

        let mut tries = review.tries.get(self.ply).into_iter().flatten();
        if let Some(trap) = tries.find(|tried| tried.trap) {
            comments.push((catalog().say("here-trap", &json!(trap)), plain));
        }
        // A note is shown both before its move, where a better wall can be tried, and after it.
        let note_on = |ply: usize| review.notes.iter().find(|note| note.ply as usize == ply);
        if let Some(note) = note_on(self.ply + 1).or(note_on(self.ply)) {
            let text = phrases::review::note(&self.plan.house, &self.line, review, note);
            comments.push((text, plain.yellow()));
        }
        if self.ply == self.line.len() {
            comments.extend(Role::BOTH.map(|role| (phrases::review::summary(review, role), plain)));
        }
        if review.proving {
            comments.push((say!("proving"), plain.dim()));
        }
        comments
    }

    /// The initial of whoever was winning at each ply, such as `sssSSGG`. A capital is proved, and a
    /// small letter is an estimate.
    fn winner_strip(&self, review: &Review, columns: u16) -> Vec<Line<'static>> {
        let mut letters = Vec::new();
        for (ply, analysis) in review.positions.iter().enumerate() {
            let initial = phrases::role_initial(analysis.winner);
            let initial = if analysis.exact { initial } else { initial.to_lowercase() };
            let letter = initial.fg(role_colour(analysis.winner));
            letters.push(if ply == self.ply { letter.reversed() } else { letter });
        }
        letters.chunks(usize::from(columns).max(1)).map(|row| Line::from(row.to_vec())).collect()
    }

    /// A player's clock as it stood after their last move on the board. A variation has no clocks.
    fn ms_left(&self, role: Role) -> Option<u64> {
        let control = self.game.time_control?;
        if !self.is_game_position() {
            return None;
        }
        match (0..self.ply).rfind(|&ply| Role::to_move_after(ply) == role) {
            Some(last_move) => self.game.clocks_ms.get(last_move).copied(),
            None => Some(u64::from(control.initial_s) * 1000),
        }
    }
}

/// Which of the mover's walls win, and on a second line the best play from here.
fn advice(analysis: &Analysis, mover: Role) -> String {
    let winning = analysis.moves.iter().filter(|verdict| verdict.winner == mover);
    let winning: Vec<WallId> = winning.map(|verdict| verdict.wall).collect();
    let legal_count = analysis.moves.len();
    let mut advice = match winning.len() {
        0 => say!("every-wall-loses"),
        count if count == legal_count => say!("every-wall-wins"),
        count => say!(
            "walls-that-win",
            count = count,
            of = legal_count,
            walls = phrases::walls(&winning)
        ),
    };
    if analysis.moves.iter().any(|verdict| !verdict.exact) {
        advice = say!("estimate", advice = advice);
    }
    let best_line = &analysis.line[..analysis.line.len().min(MAX_BEST_LINE_PLIES)];
    if !best_line.is_empty() {
        advice += &format!("\n{}", say!("best-line", walls = phrases::walls(best_line)));
    }
    advice
}
