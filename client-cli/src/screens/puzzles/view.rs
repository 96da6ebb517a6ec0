//! How a puzzle looks.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::Puzzles;
use super::solving::LineKind;
use crate::phrases::{self, puzzle as words};
use crate::plan::{self, Scene};
use crate::screens::moves::MoveList;
use crate::screens::page::{Page, paragraph};
use crate::screens::plan_view;
use crate::words::catalog;

impl Puzzles {
    pub(super) fn page(&self) -> Page {
        let (card, house, line) =
            (&self.solving.card, &self.solving.board.house, &self.solving.line);
        let mut keys = match line {
            Some(_) => vec![("←→", "step"), ("r", "retry")],
            None => vec![("0-9 ↑↓", "wall"), ("Enter", "cross")],
        };
        keys.extend([
            ("n", "next-puzzle"),
            ("s", "solution"),
            ("q", "back"),
            ("d", "daily-puzzle"),
        ]);
        let place = phrases::place(house, house.name());
        Page {
            title: words::task(card),
            corner: if card.daily { format!("{} · {place}", say!("puzzle-daily")) } else { place },
            prompt: self.prompt(),
            keys: if self.surrender.is_some() { vec![("y", "yes"), ("n", "no")] } else { keys },
            more_keys: vec![
                ("e", "puzzle-grade"),
                ("o", "puzzle-role"),
                ("t", "puzzle-theme"),
                ("Home End", "ends"),
            ],
            ticking: line.as_ref().is_some_and(|line| line.due.is_some()),
            mouse: true,
            legend: Some(say!("legend-puzzle")),
            ..Page::default()
        }
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer, area: Rect) {
        let [plan, panel] = plan_view::split(area, 4);
        let ((moves, shown), legal) = (self.solving.game(), self.solving.legal().to_vec());
        let card = &self.solving.card;
        let head = words::progress(card).map(Line::from).into();
        let mut foot = paragraph(&words::facts(card), panel.width, Style::new().dim());
        foot.extend(self.wishes());
        let list =
            MoveList { house: &self.solving.board.house, moves: &moves, shown, mistakes: &[] };
        list.draw(buffer, panel, head, foot);
        let chosen = self.picker.chosen().filter(|wall| legal.contains(wall));
        let scene = Scene { moves: Some(&moves[..shown]), legal: &legal, chosen, verdicts: &[] };
        self.solving.board.draw(buffer, plan, &scene);
    }

    /// Each part of the wish, after the key that changes it.
    fn wishes(&self) -> [Line<'static>; 4] {
        let daily = match self.solving.card.progress.daily_solved {
            Some(true) => "solved",
            Some(false) => "missed",
            None => "open",
        };
        let wish = self.wish;
        [
            ("d ", say!("wish-daily", state = daily)),
            (
                "e ",
                wish.grade
                    .map_or_else(|| say!("wish-any-grade"), |it| say!("puzzle-grade", grade = it)),
            ),
            ("o ", wish.role.map_or_else(|| say!("wish-any-role"), phrases::role)),
            ("t ", wish.theme.map_or_else(|| say!("wish-any-theme"), words::theme)),
        ]
        .map(|(key, words)| Line::from(vec![key.cyan().bold(), words.into()]))
    }

    fn prompt(&self) -> Span<'static> {
        let solving = &self.solving;
        if let Some(wall) = self.surrender {
            return say!("ask-surrender", wall = wall).yellow().bold();
        } else if self.fetching.is_running() || self.judging.is_running() {
            return say!("loading").dim();
        }
        let Some(line) = &solving.line else {
            let choice =
                self.picker.describe(&solving.board.house, &solving.game().0, solving.legal());
            let words = match (solving.moves.is_empty(), solving.first_try()) {
                (false, _) => say!("puzzle-right", choice = choice),
                (true, None) => say!("puzzle-find", choice = choice),
                (true, Some(_)) => say!("puzzle-practice", choice = choice),
            };
            return words.fg(plan::colour(solving.card.puzzle.role)).bold();
        };
        let progress = match line.result.filter(|_| line.ply == line.moves.len()) {
            Some(outcome) => catalog().outcome(outcome),
            None => say!("replay-ply", ply = line.ply, last = line.moves.len()),
        };
        match line.kind {
            LineKind::Won if solving.first_try() == Some(true) => {
                say!("puzzle-won", progress = progress).bold()
            }
            LineKind::Won => say!("puzzle-won-late", progress = progress).bold(),
            LineKind::Refutation(wall) => {
                say!("puzzle-refuted", wall = wall, progress = progress).yellow().bold()
            }
            LineKind::Solution => say!("puzzle-solution", progress = progress).bold(),
        }
    }
}
