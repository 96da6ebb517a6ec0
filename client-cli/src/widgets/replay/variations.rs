//! Walking into and out of a record's variations, and the strip under the plan that shows the record's
//! comment on the position.

use catchme_protocol::WallId;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Borders, Widget};

use super::state::Replay;
use crate::phrases;
use crate::widgets::frame::paragraph;

/// The limits of the strip's height, with the rule above it.
const MIN_STRIP_ROWS: u16 = 3;
const MAX_STRIP_ROWS: u16 = 9;

impl Replay {
    /// The move after `moves` that is taken unless the user chooses: the game's own, or in a variation
    /// its main one.
    fn usual_move(&self, moves: &[WallId]) -> Option<WallId> {
        match self.game.moves.strip_prefix(moves) {
            Some(rest) => rest.first().copied(),
            None => self.annotations.next_walls(moves).first().copied(),
        }
    }

    /// Lengthens the list by the usual moves, as far as they go.
    pub(super) fn follow_line(&mut self) {
        while let Some(wall) = self.usual_move(&self.line) {
            self.line.push(wall);
        }
    }

    /// The record's moves from the position on the board, if the list could show another of them.
    pub(super) fn choices(&self) -> Vec<WallId> {
        let walls = self.annotations.next_walls(self.shown_moves());
        let has_another = walls.iter().any(|wall| Some(wall) != self.line.get(self.ply));
        if has_another && self.retried_ply.is_none() { walls } else { Vec::new() }
    }

    /// At a fork, lists its next line, and the board stays. Elsewhere, goes on to the next fork.
    pub(super) fn choose_variation(&mut self) {
        let choices = self.choices();
        if choices.is_empty() {
            return self.go_to_next_fork();
        }
        let chosen = choices.iter().position(|wall| Some(wall) == self.line.get(self.ply));
        self.line.truncate(self.ply);
        self.line.push(choices[chosen.map_or(0, |index| (index + 1) % choices.len())]);
        self.follow_line();
    }

    /// After the list's last fork, this starts again from its first.
    fn go_to_next_fork(&mut self) {
        let start = self.ply;
        self.retried_ply = None;
        for ply in (start..=self.line.len()).chain(0..start) {
            self.ply = ply;
            if !self.choices().is_empty() {
                return;
            }
        }
        self.ply = start;
        self.notice = Some(say!("no-variations"));
    }

    /// Goes back to the fork at which the innermost variation began, and lists the usual line again.
    pub(super) fn leave_variation(&mut self) {
        let is_turning = |&ply: &usize| {
            let usual = self.usual_move(&self.line[..ply]);
            usual.is_some_and(|usual| self.line.get(ply).is_some_and(|&wall| wall != usual))
        };
        let Some(fork) = (0..=self.ply).rfind(is_turning) else { return self.return_to_game() };
        self.ply = fork;
        self.line.truncate(fork);
        self.follow_line();
        self.retried_ply = None;
    }

    /// Draws the strip at the bottom of `area`, and returns what is left. The strip has one height for
    /// all positions, so that the plan stands still.
    pub(super) fn draw_comment(&mut self, buffer: &mut Buffer, area: Rect) -> Rect {
        if self.annotations.positions.is_empty() {
            return area;
        }
        let rows = (area.height / 4).clamp(MIN_STRIP_ROWS, MAX_STRIP_ROWS);
        let [rest, strip] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(area);

        // A comment could give away the move that the user is trying to find.
        let position =
            self.annotations.at(self.shown_moves()).filter(|_| self.retried_ply.is_none());
        let text = position.map(|it| phrases::annotations::comment_and_marks(&self.plan.house, it));
        let lines = paragraph(&text.unwrap_or_default(), strip.width, Style::new());
        let pages: Vec<&[Line]> = lines.chunks(usize::from(rows) - 1).collect();
        self.comment_page %= pages.len().max(1);

        let mut rule = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
        if pages.len() > 1 {
            let count = format!(" {}/{} ", self.comment_page + 1, pages.len());
            let hint = Line::from(vec![" c".cyan().bold().not_dim(), count.not_dim()]);
            rule = rule.title(hint.right_aligned());
        }
        let rule = rule.title(self.choice_line());
        let page = pages.get(self.comment_page).copied().unwrap_or_default();
        Text::from(page.to_vec()).render(rule.inner(strip), buffer);
        rule.render(strip, buffer);
        rest
    }

    /// Such as `v Next: [8] 5`, where the brackets show which wall → crosses.
    fn choice_line(&self) -> Line<'static> {
        let choices = self.choices();
        if choices.is_empty() {
            return Line::default();
        }
        let mut spans = vec!["v ".cyan().bold(), say!("next-moves").into(), " ".into()];
        for wall in choices {
            let is_chosen = Some(&wall) == self.line.get(self.ply);
            spans.push(if is_chosen {
                format!("[{wall}]").bold()
            } else {
                wall.to_string().into()
            });
            spans.push(Span::raw(" "));
        }
        Line::from(spans).not_dim()
    }
}
