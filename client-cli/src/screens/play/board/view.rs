//! How the board looks: its title, its plan and its prompt.

use catchme_protocol::Role;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::panel;
use super::state::{Board, Mode, Question};
use crate::failure::Result;
use crate::phrases;
use crate::plan::Scene;
use crate::ui::Ui;
use crate::widgets::frame::{OpensNewGames, ScreenFrame, typing_prompt};
use crate::widgets::plan_view::split_plan_and_panel;
use crate::words::catalog;

impl Board {
    pub(super) fn draw(&mut self, ui: &mut Ui) -> Result<()> {
        let mut frame = match &self.review {
            Some(review) => self.with_rematch_offer(review.frame()),
            None => self.frame(),
        };
        // A finished game of a tournament, or somebody else's, is where players wait for their next.
        if self.live.tournament_id.is_some() && !self.live.is_playing() {
            frame.opens_new_games = OpensNewGames::Always;
        }
        ui.draw(frame, |buffer, area| match &mut self.review {
            Some(review) => review.draw(buffer, area),
            None => self.draw_plan_and_panel(buffer, area),
        })
    }

    /// Adds an open offer of a rematch, and the keys that answer it, to the review's frame.
    fn with_rematch_offer(&self, mut frame: ScreenFrame) -> ScreenFrame {
        let mut keys = self.keys();
        keys.retain(|&(key, _)| key == "y" || key == "n");
        frame.keys = [keys, frame.keys].concat();
        if let Some(offer) = panel::rematch_offer(&self.live) {
            frame.prompt = format!("{}\n{offer}", frame.prompt.content).yellow().bold();
        }
        frame
    }

    fn frame(&self) -> ScreenFrame {
        let game = &self.live.game;
        let has_running_clocks = game.time_control.is_some() && !self.live.is_over();
        ScreenFrame {
            title: self.title(),
            corner: match game.watchers {
                0 => String::new(),
                count => say!("count-watchers", count = count),
            },
            prompt: self.prompt(),
            keys: self.keys(),
            legend: Some(say!("legend")),
            is_typing: matches!(self.mode, Mode::Chatting(_)),
            is_animated: has_running_clocks || self.is_showing_opening(),
            takes_clicks: true,
            ..ScreenFrame::default()
        }
    }

    fn draw_plan_and_panel(&mut self, buffer: &mut Buffer, area: Rect) {
        let [plan_area, panel_area] = split_plan_and_panel(area, 4);
        panel::draw(self, buffer, panel_area);

        let game = &self.live.game;
        let mut scene =
            Scene { moves: Some(&game.moves[..self.shown_plies()]), ..Scene::default() };
        if self.live.may_move() && self.earlier_ply.is_none() {
            let chosen = match self.mode {
                Mode::Confirming(Question::Surrender(wall)) => Some(wall),
                _ => self.pending_move.or(self.picker.chosen()),
            };
            scene.legal = &game.position.legal;
            scene.chosen = chosen.filter(|wall| game.position.legal.contains(wall));
        }
        self.plan.draw(buffer, plan_area, &scene);
    }

    /// For example, "Five rooms · 5+3 · Duel, game 1 of 2 · You are the Sheriff".
    fn title(&self) -> String {
        let game = &self.live.game;
        let mut parts = vec![phrases::house_name(&self.plan.house)];
        if game.time_control.is_some() || game.days_per_move.is_some() && !game.has_computer() {
            parts.push(phrases::clock_or_days(game.time_control, game.days_per_move));
        }
        if !game.opening.is_empty() {
            parts.push(say!("from-move", ply = game.opening.len() + 1));
        }
        if let Some(duel) = &game.duel {
            let kind = if self.live.tournament_id.is_some() {
                say!("kind-tournament")
            } else if duel.rated {
                say!("kind-rated")
            } else {
                say!("kind-duel")
            };
            parts.push(say!("duel-game", kind = kind, game = duel.game));
        }
        let plays_both_roles = Role::BOTH.iter().all(|&role| self.live.is_mine(role));
        match self.live.my_role() {
            Some(_) if plays_both_roles => {}
            Some(role) => parts.push(say!("you-are", role = phrases::role(role))),
            None => parts.push(say!("you-watch")),
        }
        parts.join(" · ")
    }

    fn prompt(&self) -> Span<'static> {
        match &self.mode {
            Mode::Chatting(text) => return typing_prompt(&say!("chat-prompt"), text),
            Mode::Confirming(question) => return self.question_text(question).yellow().bold(),
            Mode::Playing => {}
        }
        let game = &self.live.game;
        if let Some(notice) = &self.notice {
            notice.clone().yellow().bold()
        } else if self.is_showing_opening() {
            say!("intro-title").cyan()
        } else if let Some(ply) = self.earlier_ply {
            say!("looking-back", ply = ply, last = game.moves.len()).cyan()
        } else if let Some(outcome) = game.position.result {
            catalog().outcome(outcome).bold()
        } else if let Some(wall) = self.pending_move {
            say!("move-pending", wall = wall).dim()
        } else if self.live.is_paused_by_organiser() {
            say!("game-paused").yellow().bold()
        } else {
            self.turn_prompt()
        }
    }

    fn turn_prompt(&self) -> Span<'static> {
        let game = &self.live.game;
        match game.position.turn {
            Some(mover) if self.live.is_mine(mover) => {
                let choice =
                    self.picker.describe(&self.plan.house, &game.moves, &game.position.legal);
                say!("your-move", role = phrases::role(mover), choice = choice).bold()
            }
            Some(mover) => say!("their-move", role = mover).into(),
            // The last move has come, and `ended` is about to.
            None => Span::default(),
        }
    }

    fn question_text(&self, question: &Question) -> String {
        match question {
            Question::Surrender(wall) => say!("ask-surrender", wall = wall),
            Question::Resign => say!("ask-resign"),
            Question::Abort => say!("ask-abort"),
            Question::Leave(_) if self.live.tournament_id.is_some() => say!("ask-leave-duel"),
            Question::Leave(_) if self.is_online() => say!("ask-leave-timed"),
            Question::Leave(_) => say!("ask-leave-offline"),
        }
    }
}
