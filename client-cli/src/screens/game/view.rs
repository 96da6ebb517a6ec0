//! How a game looks: its title, its plan and its prompt.

use catchme_protocol::Role;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{Mode, Question, Sitting};
use crate::failure::Result;
use crate::phrases;
use crate::plan::Scene;
use crate::screens::page::Page;
use crate::screens::{Screen, plan_view};
use crate::words::catalog;

impl Sitting {
    pub(super) fn show(&mut self, screen: &mut Screen) -> Result<()> {
        let offer = self.rematch_offer();
        let answers: Vec<_> =
            self.keys().into_iter().filter(|key| ["y", "n"].contains(&key.0)).collect();
        let between_duels = self.known.tournament_id.is_some() && !self.known.is_playing();
        if let Some(review) = &mut self.review {
            let mut page = Page { between_duels, ..review.page() };
            page.keys.splice(..0, answers);
            if let Some(offer) = offer {
                page.prompt = format!("{}\n{offer}", page.prompt.content).yellow().bold();
            }
            return screen.show(page, |buffer, area| review.draw(buffer, area));
        }
        let game = &self.known.game;
        let page = Page {
            title: self.title(),
            corner: match game.watchers {
                0 => String::new(),
                count => say!("count-watchers", count = count),
            },
            prompt: self.prompt(),
            keys: self.keys(),
            typing: matches!(self.mode, Mode::Chatting(_)),
            ticking: game.time_control.is_some() && game.position.result.is_none()
                || self.intro_step.is_some(),
            between_duels,
            mouse: true,
            legend: Some(say!("legend")),
            ..Page::default()
        };
        screen.show(page, |buffer, area| {
            let [plan, panel] = plan_view::split(area, 4);
            self.draw_panel(buffer, panel);
            let game = &self.known.game;
            let choosing = self.known.is_my_turn() && self.looking_at.is_none();
            let chosen = match self.mode {
                Mode::Asking(Question::Surrender(wall)) => Some(wall),
                _ => self.pending.or(self.picker.chosen()),
            };
            let scene = Scene {
                moves: Some(&game.moves[..self.looking_at.unwrap_or(game.moves.len())]),
                legal: if choosing { &game.position.legal } else { &[] },
                chosen: chosen.filter(|wall| choosing && game.position.legal.contains(wall)),
                verdicts: &[],
            };
            self.board.draw(buffer, plan, &scene);
        })
    }

    fn title(&self) -> String {
        let game = &self.known.game;
        let mut parts = vec![phrases::place(&self.board.house, self.board.house.name())];
        parts.extend(game.time_control.map(|control| phrases::time_control(Some(control))));
        parts.extend(game.days_per_move.map(|days| phrases::pace(None, Some(days))));
        parts.extend(
            (!game.opening.is_empty()).then(|| say!("from-move", ply = game.opening.len() + 1)),
        );
        if let Some(duel) = &game.duel {
            let kind = match (&self.known.tournament_id, duel.rated) {
                (Some(_), _) => say!("kind-tournament"),
                (_, true) => say!("kind-rated"),
                _ => say!("kind-duel"),
            };
            parts.push(say!("duel-game", kind = kind, game = duel.game));
        }
        match (self.known.is_mine(Role::Gangster), self.known.is_mine(Role::Sheriff)) {
            (true, true) => {}
            (false, false) => parts.push(say!("you-watch")),
            (gangster, _) => {
                let role = if gangster { Role::Gangster } else { Role::Sheriff };
                parts.push(say!("you-are", role = phrases::role(role)));
            }
        }
        parts.join(" · ")
    }

    fn prompt(&self) -> Span<'static> {
        let (known, game) = (&self.known, &self.known.game);
        let question = match &self.mode {
            Mode::Chatting(text) => return format!("{} {text}_", say!("chat-prompt")).into(),
            Mode::Asking(Question::Surrender(wall)) => Some(say!("ask-surrender", wall = wall)),
            Mode::Asking(Question::Resign) => Some(say!("ask-resign")),
            Mode::Asking(Question::Abort) => Some(say!("ask-abort")),
            Mode::Asking(Question::Leave(_)) if known.tournament_id.is_some() => {
                Some(say!("ask-leave-duel"))
            }
            Mode::Asking(Question::Leave(_)) if self.api.is_some() => Some(say!("ask-leave-timed")),
            Mode::Asking(Question::Leave(_)) => Some(say!("ask-leave-offline")),
            Mode::Playing => None,
        };
        if let Some(urgent) = question.or(self.notice.clone()) {
            return urgent.yellow().bold();
        }
        if self.intro_step.is_some() {
            return say!("intro-title").cyan();
        } else if let Some(ply) = self.looking_at {
            return say!("looking-back", ply = ply, last = game.moves.len()).cyan();
        }
        match (game.position.result, game.position.turn, self.pending) {
            (Some(outcome), ..) => catalog().outcome(outcome).bold(),
            (_, _, Some(wall)) => say!("move-pending", wall = wall).dim(),
            (_, Some(mover), _) if known.is_mine(mover) => {
                let choice =
                    self.picker.describe(&self.board.house, &game.moves, &game.position.legal);
                say!("your-move", role = phrases::role(mover), choice = choice).bold()
            }
            (_, Some(mover), _) => say!("their-move", role = mover).into(),
            _ => Span::default(),
        }
    }
}
