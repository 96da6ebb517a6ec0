//! How a replay looks.

use catchme_protocol::{Analysis, Review, Role, WallId};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::Replay;
use crate::phrases;
use crate::plan::{self, Scene};
use crate::screens::moves::{MoveList, seat};
use crate::screens::page::{Page, paragraph};
use crate::screens::plan_view;
use crate::words::catalog;

impl Replay {
    pub(in crate::screens) fn page(&self) -> Page {
        let legal = self.position().legal(&self.board.house);
        let trying = self.line != self.game.moves;
        let mut keys = Vec::from_iter(trying.then_some(("Esc", "back-to-game")));
        keys.extend([("←→", "step"), ("q", "leave"), ("m", "next-mistake"), ("b", "best")]);
        keys.extend([("0-9 ↑↓", "try-wall"), ("Enter", "cross"), ("Space", "autoplay")]);
        keys.extend([("s", "save"), ("Home End", "ends")]);
        let stage = if trying { say!("replay-trying") } else { say!("replay-title") };
        Page {
            title: format!(
                "{} · {stage}",
                phrases::place(&self.board.house, self.board.house.name())
            ),
            corner: say!("replay-ply", ply = self.ply, last = self.line.len()),
            prompt: self.prompt(&legal),
            keys,
            ticking: self.autoplay.is_some(),
            mouse: true,
            legend: Some(say!("legend-review")),
            ..Page::default()
        }
    }

    pub(in crate::screens) fn draw(&mut self, buffer: &mut Buffer, area: Rect) {
        let legal = self.position().legal(&self.board.house);
        let verdicts = self.analysis().and_then(|found| Some(found.ok()?.moves.clone()));
        let [plan, panel] = plan_view::split(area, 5);
        self.draw_panel(buffer, panel);
        let scene = Scene {
            moves: Some(&self.line[..self.ply]),
            legal: &legal,
            chosen: self.picker.chosen().filter(|wall| legal.contains(wall)),
            verdicts: &verdicts.unwrap_or_default(),
        };
        self.board.draw(buffer, plan, &scene);
    }

    fn prompt(&self, legal: &[WallId]) -> Span<'static> {
        if let Some(notice) = &self.notice {
            return notice.clone().yellow().bold();
        }
        if self.picker.chosen().is_some() {
            let choice = self.picker.describe(&self.board.house, self.shown(), legal);
            return say!("try-move", choice = choice).bold();
        }
        // A review opens at the game's end, so that is where its refusal must be read.
        if let Some(Err(failure)) = self.analysis().filter(|_| self.is_on_game()) {
            return failure.to_string().yellow();
        }
        let result = self.game.position.result.filter(|_| self.shown() == self.game.moves);
        if let Some(outcome) = result.or(self.position().ending(&self.board.house).map(Into::into))
        {
            return catalog().outcome(outcome).bold();
        }
        match self.analysis() {
            Some(Ok(analysis)) => phrases::prospect(analysis).fg(plan::colour(analysis.winner)),
            Some(Err(failure)) => failure.to_string().yellow(),
            None => say!("analysing").dim(),
        }
    }

    fn draw_panel(&self, buffer: &mut Buffer, area: Rect) {
        let (house, mover) = (&self.board.house, self.position().turn(&self.board.house));
        let seat =
            |role| seat(&self.game, role, self.ms_left(role), mover == Some(role), area.width);
        let mut head = Vec::from(Role::BOTH.map(seat));
        let review = self.reviewed().filter(|_| self.line == self.game.moves);
        head.extend(review.iter().flat_map(|review| self.strip(review, area.width)));

        if area.height > 12 {
            head.extend(Role::BOTH.map(|role| {
                Line::from(vec![
                    "━━ ".fg(plan::colour(role)),
                    say!("wall-wins-for", role = role).dim(),
                ])
            }));
        }

        let mistakes = review.map_or(&[][..], |review| &review.mistakes);
        let mut foot = Vec::new();
        if let (Some(Ok(analysis)), Some(mover)) = (self.analysis(), mover) {
            foot.extend(paragraph(&advice(analysis, mover), area.width, Style::new()));
        }
        // Told both before the move, where it can be mended, and after it.
        let near =
            [self.ply + 1, self.ply].map(|ply| mistakes.iter().find(|m| m.ply as usize == ply));
        if let Some(mistake) = near[0].or(near[1]) {
            foot.extend(paragraph(&phrases::mistake(mistake), area.width, Style::new().yellow()));
        }
        MoveList { house, moves: &self.line, shown: self.ply, mistakes }
            .draw(buffer, area, head, foot);
    }

    /// Who was winning at each ply: a capital where it is proved, a small letter where estimated.
    fn strip(&self, review: &Review, columns: u16) -> Vec<Line<'static>> {
        let mark = |(ply, analysis): (usize, &Analysis)| {
            let letter = phrases::letter(analysis.winner);
            let letter = if analysis.exact { letter } else { letter.to_lowercase() };
            let mark = letter.fg(plan::colour(analysis.winner));
            if ply == self.ply { mark.reversed() } else { mark }
        };
        let marks: Vec<Span> = review.positions.iter().enumerate().map(mark).collect();
        marks.chunks(usize::from(columns).max(1)).map(|row| Line::from(row.to_vec())).collect()
    }

    /// The clock as it stood after the player's last move on the board.
    fn ms_left(&self, role: Role) -> Option<u64> {
        let control = self.game.time_control.filter(|_| self.is_on_game())?;
        match (0..self.ply).rfind(|&ply| Role::to_move_after(ply) == role) {
            Some(ply) => self.game.clocks_ms.get(ply).copied(),
            None => Some(u64::from(control.initial_s) * 1000),
        }
    }
}

/// Which walls keep the win and how few they are, and the best line.
fn advice(analysis: &Analysis, mover: Role) -> String {
    const LINE_PLIES: usize = 6;
    let keeping = analysis.moves.iter().filter(|verdict| verdict.winner == mover);
    let keeping: Vec<WallId> = keeping.map(|verdict| verdict.wall).collect();
    let of = analysis.moves.len();
    let mut advice = match keeping.len() {
        0 => say!("every-wall-loses"),
        count if count == of => say!("every-wall-wins"),
        count => say!("walls-that-win", count = count, of = of, walls = phrases::walls(&keeping)),
    };
    if !analysis.exact {
        advice = say!("estimate", advice = advice);
    }
    match &analysis.line[..analysis.line.len().min(LINE_PLIES)] {
        [] => advice,
        line => advice + "\n" + &say!("best-line", walls = phrases::walls(line)),
    }
}
