//! A match's two chats.

use catchme_protocol::{ChatLine, ChatRoom, ServerMessage};
use catchme_rules::text;
use serde_json::json;

use super::play::Match;
use crate::base::error::{Code, Result};
use crate::base::{ids, limits};
use crate::web::socket::{Asker, Frame, Socket, announce};

impl Match {
    pub(super) async fn say(&mut self, asker: &Asker, said: &str) -> Result<()> {
        let author_id = asker.player_id()?.to_owned();
        let text = text::one_line(said);
        if !self.app.config.chat {
            return Err(Code::ChatClosed.into());
        } else if !(1..=limits::CHAT_CHARS).contains(&text.chars().count()) {
            return Err(Code::BadChat.with(json!({"limit": limits::CHAT_CHARS})));
        }
        self.app.rates.chat.check(&author_id)?;
        let room = if self.role_of(&asker.socket).is_some() {
            ChatRoom::Players
        } else {
            ChatRoom::Spectators
        };
        let line = ChatLine {
            id: ids::fresh(),
            room,
            author: self.app.store.player(&author_id).await?,
            text,
        };
        self.app.store.add_chat(self.table.sheet.seq, &line).await?;
        announce(
            &self.spoken(&line),
            self.audience.all().filter(|socket| self.is_shown(&line, socket)),
            Some(asker),
        );
        self.chat.push(line);
        self.chat.drain(..self.chat.len().saturating_sub(limits::CHAT_LINES));
        Ok(())
    }

    pub(super) fn is_shown(&self, line: &ChatLine, reader: &Socket) -> bool {
        let is_player = self.role_of(reader).is_some();
        let in_earshot = match line.room {
            ChatRoom::Players => is_player,
            ChatRoom::Spectators => !is_player || self.table.sheet.result.is_some(),
        };
        self.app.config.chat
            && in_earshot
            && self.app.ignores.hears(reader.player_id(), &line.author.id)
    }

    /// Once the game is over, the players get what the spectators said.
    pub(super) fn reveal_spectators_chat(&self) {
        for line in self.chat.iter().filter(|line| line.room == ChatRoom::Spectators) {
            announce(
                &self.spoken(line),
                self.audience.players().filter(|socket| self.is_shown(line, socket)),
                None,
            );
        }
    }

    pub(super) fn hide_line(&mut self, line_id: String) {
        self.chat.retain(|line| line.id != line_id);
        self.tell_all(
            &ServerMessage::ChatHidden { game_id: self.own.id().to_owned(), line_id },
            None,
        );
    }

    fn spoken(&self, line: &ChatLine) -> Frame {
        Frame::new(&ServerMessage::Chat { game_id: self.own.id().to_owned(), line: line.clone() })
    }
}
