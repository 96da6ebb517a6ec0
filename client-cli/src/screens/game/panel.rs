//! The panel beside a game's plan: the seats, the moves, the chat and what is in the air.

use catchme_protocol::{ChatRoom, Role};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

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
        if let Some(last_game) = self.last_game.as_ref().filter(|_| game.moves.len() < 4) {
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
        if self.known.is_away(role) {
            line.push_span(format!("{} ", say!("away")).yellow());
        }
        if let Some(duel) = &game.duel {
            line.push_span(format!("{} ", say!("duel-score", score = duel.score[role])));
            line.extend(
                duel.rating_changes.map(|changes| format!("{:+.0} ", changes[role]).bold()),
            );
        }
        line.extend(game.duel.as_ref().map(|_| "· ".dim()));
        line.extend(space.map(|space| phrases::space(house, space).dim()));
        line
    }

    fn alerts(&self) -> Vec<String> {
        let (known, offers) = (&self.known, self.known.offers());
        let mut alerts = Vec::new();
        alerts.extend(known.abort_in_s().map(|s| say!("first-move-within", seconds = s)));
        alerts.extend(known.claim_in_s().map(|s| match s {
            0 => say!("claim-now"),
            _ => say!("claim-in", seconds = s),
        }));
        let side = if known.is_asked() { "theirs" } else { "mine" };
        alerts.extend(offers.takeback.map(|_| say!("offer-takeback", side = side)));
        alerts.extend(offers.rematch.map(|_| say!("offer-rematch", side = side)));
        alerts
    }
}
