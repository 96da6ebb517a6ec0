//! What keys do in a replay.

use std::time::Duration;

use catchme_protocol::{Game, Mark, Note, Record, Role, WallId};
use catchme_rules::House;
use crossterm::event::KeyCode;
use tokio::time::Instant;

use super::state::Replay;
use crate::annotations::Annotations;
use crate::widgets::input::Input;
use crate::widgets::move_list::ply_after_key;
use crate::widgets::wall_picker::illegal_wall_notice;
use crate::{files, phrases};

const AUTOPLAY_STEP: Duration = Duration::from_millis(900);

/// Saves a game's record in the working folder, and returns a sentence on how that went.
pub fn save_record(game: &Game, house: &House) -> String {
    save_annotated(game, house, Annotations::default())
}

fn save_annotated(game: &Game, house: &House, annotations: Annotations) -> String {
    let Annotations { title, positions } = annotations;
    let mut record = Record { title, positions, ..Record::of(game, house) };
    // A record that came from no game has no date.
    record.started_at.take_if(|at| *at == jiff::Timestamp::default());
    // An offline game has no id.
    record.game_id.take_if(|id| id.is_empty());
    match files::save_record(&record) {
        Ok(path) => say!("saved", path = path.to_string_lossy()),
        Err(failure) => failure.to_string(),
    }
}

impl Replay {
    /// Takes every input but `q` and `o`, which lead elsewhere and so are left to the screen.
    pub fn handle_input(&mut self, input: &Input) {
        let shown = self.shown_moves().to_vec();
        self.act_on(input);
        if self.shown_moves() != shown {
            self.comment_page = 0;
        }
    }

    fn act_on(&mut self, input: &Input) {
        if *input == Input::Tick {
            self.advance_autoplay();
            return;
        }
        // Any key stops autoplay.
        let was_autoplaying = self.autoplay_at.take().is_some();
        self.notice = None;
        if let Some(ply) = ply_after_key(input.key(), self.ply, self.line.len()) {
            self.ply = ply;
            self.retried_ply = None;
            self.picker.clear();
            return;
        }
        match input.key() {
            KeyCode::Char(' ') if !was_autoplaying => self.start_autoplay(),
            KeyCode::Char('m') => self.go_to_next_mistake(),
            KeyCode::Char('r') => self.retry_next_bad_move(),
            KeyCode::Char('b') => self.show_best_move(),
            KeyCode::Char('s') => {
                let annotations = self.annotations.clone();
                self.notice = Some(save_annotated(&self.game, &self.plan.house, annotations));
            }
            KeyCode::Char('v') if !self.annotations.positions.is_empty() => self.choose_variation(),
            KeyCode::Char('c') | KeyCode::PageDown => self.comment_page += 1,
            KeyCode::PageUp => self.comment_page = self.comment_page.saturating_sub(1),
            KeyCode::Esc if self.picker.chosen().is_some() => self.picker.clear(),
            KeyCode::Esc => self.leave_variation(),
            _ => self.pick_wall(input),
        }
    }

    /// From the last move, it starts again at the beginning.
    fn start_autoplay(&mut self) {
        if self.ply == self.line.len() {
            self.ply = 0;
        }
        self.retried_ply = None;
        self.autoplay_at = Some(Instant::now() + AUTOPLAY_STEP / 2);
    }

    fn advance_autoplay(&mut self) {
        let now = Instant::now();
        if self.autoplay_at.is_some_and(|due| due <= now) {
            self.ply = self.line.len().min(self.ply + 1);
            self.autoplay_at = (self.ply < self.line.len()).then(|| now + AUTOPLAY_STEP);
        }
    }

    fn pick_wall(&mut self, input: &Input) {
        let legal = self.legal_walls();
        let Some(wall) = self.picker.handle_input(input, &legal, &mut self.plan) else { return };
        if legal.contains(&wall) {
            self.try_wall(wall);
        } else if !legal.is_empty() {
            self.notice = Some(illegal_wall_notice(wall, &legal));
        }
    }

    /// During a retry, only one of the better walls is played. Any other is refused.
    fn try_wall(&mut self, wall: WallId) {
        self.picker.clear();
        if let Some(note) = self.retried_note() {
            if !note.better.contains(&wall) {
                self.notice = Some(say!("retry-wrong", mark = note.mark, wall = wall));
                return;
            }
            self.notice = Some(say!("retry-right", mark = note.mark, wall = wall));
            self.retried_ply = None;
        }
        self.play(wall);
    }

    /// During a retry, this gives the answer away. Otherwise it plays the best move.
    fn show_best_move(&mut self) {
        if let Some(note) = self.retried_note() {
            self.notice = phrases::review::better_walls(note);
            self.retried_ply = None;
        } else if let Some(Ok(analysis)) = self.analysis()
            && let Some(&best) = analysis.line.first()
            && self.legal_walls().contains(&best)
        {
            self.try_wall(best);
        }
    }

    /// In a game without mistakes, any move that had a better one serves instead.
    fn go_to_next_mistake(&mut self) {
        let has_no_mistakes = self.review().is_some_and(|review| review.mistakes.is_empty());
        self.return_to_game();
        self.go_to_note_after(self.ply + 1, |note| {
            note.mark == Mark::Mistake || (has_no_mistakes && !note.better.is_empty())
        });
    }

    fn retry_next_bad_move(&mut self) {
        // The move from the position on the board counts as the next, unless it is being retried.
        let is_retrying = self.retried_ply.is_some();
        self.return_to_game();
        let last_skipped = if is_retrying { self.ply + 1 } else { self.ply };
        self.retried_ply = self.go_to_note_after(last_skipped, |note| !note.better.is_empty());
    }

    /// Finds the first wanted note on a move after number `last_skipped`, wrapping round to the
    /// game's start. Shows the position just before that move, and returns the move's number.
    fn go_to_note_after(
        &mut self,
        last_skipped: usize,
        is_wanted: impl Fn(&Note) -> bool,
    ) -> Option<u32> {
        let review = self.review()?;
        let plies: Vec<u32> =
            review.notes.iter().filter(|note| is_wanted(note)).map(|note| note.ply).collect();
        let Some(&ply) = plies.iter().find(|&&ply| ply as usize > last_skipped).or(plies.first())
        else {
            let is_proved = Role::BOTH.into_iter().all(|role| review.estimated_moves(role) == 0);
            let notice = if is_proved { say!("no-mistakes") } else { say!("no-mistakes-estimate") };
            self.notice = Some(notice);
            return None;
        };
        self.ply = (ply as usize).saturating_sub(1).min(self.line.len());
        Some(ply)
    }
}
