//! The panel beside a game's plan: the seats, the moves, the chat and what is in the air.

use std::time::Duration;

use catchme_protocol::{ChatRoom, Role, Tally};
use jiff::Timestamp;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use tokio::time::Instant;

use super::Sitting;
use crate::phrases;
use crate::screens::moves::{MoveList, seat};
use crate::screens::page::paragraph;
use crate::words::catalog;

impl Sitting {
    pub(super) fn draw_panel(&self, buffer: &mut Buffer, area: Rect) {
        let (known, game) = (&self.known, &self.known.game);
        let mut head = Vec::new();
        for role in Role::BOTH {
            let to_move = game.position.turn == Some(role);
            head.push(seat(game, role, known.ms_left(role), to_move, area.width));
            head.extend((area.height > 12).then(|| self.whereabouts(role)));
        }

        let mut foot = Vec::new();
        if let Some(last_game) = self.last_game.as_ref().filter(|_| self.known.own_plies() < 4) {
            foot.extend(paragraph(last_game, area.width, Style::new()));
        }
        for line in &game.chat {
            let said = format!("{}: {}", catalog().player(&line.author), line.text);
            let aside = line.room == ChatRoom::Spectators && known.seat().is_some();
            foot.extend(paragraph(
                &said,
                area.width,
                if aside { Style::new().dim() } else { Style::new() },
            ));
        }
        if let Some(score) = &self.score {
            foot.extend(paragraph(&self.head_to_head(score), area.width, Style::new()));
        }
        if let Some((left, urgent)) = known.time_to_move() {
            let (text, style) = match urgent && known.is_my_turn() {
                true => {
                    (say!("deadline-near", left = phrases::span(left)), Style::new().red().bold())
                }
                false => (say!("deadline-left", left = phrases::span(left)), Style::new()),
            };
            foot.extend(paragraph(&text, area.width, style));
            let at = Timestamp::now().checked_add(Duration::from_millis(left)).ok();
            foot.extend(
                at.map(|at| say!("deadline-at", moment = phrases::moment(at)).dim().into()),
            );
        }
        for alert in self.alerts() {
            foot.extend(paragraph(&alert, area.width, Style::new().yellow()));
        }
        let shown = self.looking_at.unwrap_or(game.moves.len());
        MoveList { house: &self.board.house, moves: &game.moves, shown, mistakes: &[] }
            .draw(buffer, area, head, foot);
    }

    /// Where a player stands in the house and in the duel, and whether they are at the table.
    fn whereabouts(&self, role: Role) -> Line<'static> {
        let (house, game) = (&self.board.house, &self.known.game);
        let space = house.spaces().find(|&space| house.space_id(space) == game.position.at[role]);
        let mut line = Line::from("     ");
        let away = self.known.is_away(role);
        line.extend(away.then(|| say!("away").yellow()));
        if let Some(duel) = &game.duel {
            line.extend(away.then(|| " · ".dim()));
            line.push_span(say!("duel-score", score = duel.score[role]));
            line.extend(
                duel.rating_changes.map(|changes| format!(" {:+.0}", changes[role]).bold()),
            );
        }
        // There is no room for all three.
        if let Some(space) = space.filter(|_| !away || game.duel.is_none()) {
            line.extend((away || game.duel.is_some()).then(|| " · ".dim()));
            line.push_span(phrases::space(house, space).dim());
        }
        line
    }

    fn alerts(&self) -> Vec<String> {
        let (known, offers) = (&self.known, self.known.offers());
        let mut alerts = Vec::new();
        let absent =
            Role::BOTH.into_iter().filter(|&role| known.waits_for_absent() && known.is_away(role));
        alerts.extend(absent.take(1).map(|role| {
            say!("waits-for-absent", name = catalog().player(&known.game.players[role]))
        }));
        alerts.extend(known.abort_in_s().map(|s| say!("first-move-within", seconds = s)));
        alerts.extend(known.claim_in_s().map(|s| match s {
            0 => say!("claim-now"),
            _ => say!("claim-in", seconds = s),
        }));
        let side = if known.is_asked() { "theirs" } else { "mine" };
        alerts.extend(offers.takeback.map(|_| say!("offer-takeback", side = side)));
        alerts.extend(self.rematch_offer());
        let left = self.back_at.map(|at| at.saturating_duration_since(Instant::now()));
        alerts.extend(left.map(|it| say!("back-to-tournament", seconds = it.as_secs() + 1)));
        alerts
    }

    pub(super) fn rematch_offer(&self) -> Option<String> {
        let side = if self.known.is_asked() { "theirs" } else { "mine" };
        self.known.offers().rematch.map(|_| say!("offer-rematch", side = side))
    }

    /// `score` is the Gangster's.
    fn head_to_head(&self, score: &Tally) -> String {
        match self.known.seat() {
            Some(Role::Gangster) => phrases::people::score(score),
            Some(Role::Sheriff) => {
                phrases::people::score(&Tally { won: score.lost, lost: score.won })
            }
            None => {
                let players = phrases::pairing(&self.known.game);
                say!("their-score", players = players, won = score.won, lost = score.lost)
            }
        }
    }
}
