//! How a replay looks.

use catchme_protocol::{Analysis, Review, Role, WallId};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use serde_json::json;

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
        keys.extend([
            ("←→", "step"),
            ("q", "leave"),
            ("m", "next-mistake"),
            ("r", "find-better"),
            ("b", "best"),
        ]);
        keys.extend([("0-9 ↑↓", "try-wall"), ("Enter", "cross"), ("Space", "autoplay")]);
        keys.extend([("s", "save"), ("Home End", "ends")]);
        keys.extend(self.play_on().map(|_| ("o", "play-on")));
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
        let known =
            self.analysis().and_then(|found| found.ok()).filter(|_| self.retrying.is_none());
        // An estimate gets no colour, since a closer look at that wall may well reverse it.
        let verdicts: Vec<_> =
            known.iter().flat_map(|it| &it.moves).filter(|it| it.exact).cloned().collect();
        let [plan, panel] = plan_view::split(area, 5);
        self.draw_panel(buffer, panel);
        let scene = Scene {
            moves: Some(&self.line[..self.ply]),
            legal: &legal,
            chosen: self.picker.chosen().filter(|wall| legal.contains(wall)),
            verdicts: &verdicts,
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
        if let Some(note) = self.retried() {
            return say!("retry-title", ply = note.ply, role = note.role).cyan().bold();
        }
        // A review opens at the game's end, so that is where its refusal must be read.
        if let Some(Err(failure)) = self.analysis().filter(|_| self.is_on_game()) {
            return failure.to_string().yellow();
        }
        let result = self.game.position.result.filter(|_| self.shown() == self.game.moves);
        if let Some(outcome) = result.or(self.position().ending(&self.board.house).map(Into::into))
        {
            let verdict = self
                .reviewed()
                .and_then(phrases::lesson::last_verdict)
                .filter(|_| result.is_some());
            return verdict
                .into_iter()
                .fold(catalog().outcome(outcome), |text, it| text + " " + &it)
                .bold();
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
        head.extend(review.iter().flat_map(|lesson| self.strip(lesson, area.width)));

        if area.height > 12 {
            head.extend(Role::BOTH.map(|role| {
                Line::from(vec![
                    "━━ ".fg(plan::colour(role)),
                    say!("wall-wins-for", role = role).dim(),
                ])
            }));
        }

        let mistakes = review.map_or(&[][..], |lesson| &lesson.mistakes);
        let remarks = self.remarks(review).into_iter();
        let foot = remarks.flat_map(|(text, style)| paragraph(&text, area.width, style)).collect();
        MoveList { house, moves: &self.line, shown: self.ply, mistakes }
            .draw(buffer, area, head, foot);
    }

    /// What there is to say of the position on the board. `lesson` is given on the game's own line.
    fn remarks(&self, lesson: Option<&Review>) -> Vec<(String, Style)> {
        let (house, plain, loud) = (&self.board.house, Style::new(), Style::new().yellow());
        if let Some(note) = self.retried() {
            let wall = self.game.moves.get(self.ply);
            return vec![(say!("retry-task", mark = note.mark, wall = wall), loud)];
        }
        let mut remarks = Vec::new();
        if let (Some(Ok(analysis)), Some(mover)) = (self.analysis(), self.position().turn(house)) {
            remarks.push((advice(analysis, mover), plain));
        }
        let Some(lesson) = lesson else { return remarks };
        let traps = lesson.tries.get(self.ply).into_iter().flatten().filter(|it| it.trap);
        remarks.extend(traps.take(1).map(|trap| (catalog().say("here-trap", &json!(trap)), plain)));
        // Told both before the move, where it can be mended, and after it.
        let near = [self.ply + 1, self.ply]
            .map(|ply| lesson.notes.iter().find(|it| it.ply as usize == ply));
        if let Some(note) = near[0].or(near[1]) {
            remarks.push((phrases::lesson::note(house, &self.line, lesson, note), loud));
        }
        if self.ply == self.line.len() {
            remarks.extend(Role::BOTH.map(|role| (phrases::lesson::summary(lesson, role), plain)));
        }
        remarks.extend(lesson.proving.then(|| (say!("proving"), plain.dim())));
        remarks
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
    if analysis.moves.iter().any(|verdict| !verdict.exact) {
        advice = say!("estimate", advice = advice);
    }
    match &analysis.line[..analysis.line.len().min(LINE_PLIES)] {
        [] => advice,
        line => advice + "\n" + &say!("best-line", walls = phrases::walls(line)),
    }
}
