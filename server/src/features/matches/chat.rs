//! A match's two chats. A line is stored beside the match and announced afterwards, so that no
//! move waits for it.

use std::collections::VecDeque;
use std::task::{Context, Poll, ready};

use catchme_protocol::{ChatLine, ChatLineId, ChatRoom, ServerMessage};
use catchme_rules::text;
use futures_util::FutureExt;
use serde_json::json;

use super::live::Match;
use super::{Parts, sql};
use crate::base::error::{Code, Result};
use crate::base::{limits, phrases, rates};
use crate::db::Pending;
use crate::delivery::{Caller, Event, Frame, Reach};

#[derive(Default)]
pub struct Chat {
    /// The latest lines of each room, oldest first.
    pub lines: Vec<ChatLine>,
    /// Whether this game is over but its duel is not. Spectators could then coach the players.
    pub duel_goes_on: bool,
    /// Lines on their way to the disk, oldest first, with who said them.
    storing: VecDeque<(Caller, Pending<ChatLine>)>,
}

impl Chat {
    pub fn is_storing(&self) -> bool {
        !self.storing.is_empty()
    }

    pub fn poll_stored(&mut self, cx: &mut Context) -> Poll<(Caller, Result<ChatLine>)> {
        let Some((_, line)) = self.storing.front_mut() else { return Poll::Pending };
        let line = ready!(line.poll_unpin(cx));
        self.storing.pop_front().map_or(Poll::Pending, |(caller, _)| Poll::Ready((caller, line)))
    }

    fn keep(&mut self, line: ChatLine) {
        let mut in_room =
            (0..self.lines.len()).filter(|&index| self.lines[index].room == line.room);
        if let Some(oldest) = in_room.next().filter(|_| 1 + in_room.count() >= limits::CHAT_LINES) {
            self.lines.remove(oldest);
        }
        self.lines.push(line);
    }
}

impl Match {
    pub fn say(&mut self, caller: &Caller, said: &str) -> Result<()> {
        let Parts { db, rates, waits, chat_is_on, phrases_only, .. } = self.parts();
        let (author, mut text) = (caller.player()?, text::one_line(said));
        if !chat_is_on {
            return Err(Code::ChatClosed.into());
        } else if !(1..=limits::CHAT_CHARS).contains(&text.chars().count()) {
            return Err(Code::BadChat.with(json!({"limit": limits::CHAT_CHARS})));
        } else if *phrases_only {
            phrases::find(&text).ok_or(Code::PhrasesOnly)?.clone_into(&mut text);
        }
        let sheet = &self.state.sheet;
        let room =
            if sheet.role_of(author).is_some() { ChatRoom::Players } else { ChatRoom::Spectators };
        if self.chat.storing.len() >= limits::UNSTORED_LINES {
            return Err(rates::slow_down(waits.tick));
        }
        rates.chat.check(author)?;
        rates.disk.spend(&caller.client, text.len() + limits::ROW_BYTES)?;
        let line = sql::chat::add_chat(&db, sheet.seq, room, author.clone(), text);
        self.chat.storing.push_back((caller.clone(), line));
        Ok(())
    }

    /// Announces a line that has been stored, or tells its author why it has not.
    pub fn tell_line(&mut self, caller: &Caller, line: Result<ChatLine>) {
        let line = match line {
            Ok(line) => line,
            Err(error) => return self.refuse_if_failed(caller, Err(error)),
        };
        let reach = match line.room {
            ChatRoom::Players => Reach::Members,
            ChatRoom::Spectators if self.players_hear_spectators() => Reach::All,
            ChatRoom::Spectators => Reach::Audience,
        };
        self.publish_line(&line, reach, Some(caller));
        self.chat.keep(line);
    }

    /// Waits for the lines that are being stored, and announces them.
    pub async fn flush_chat(&mut self) {
        while let Some((caller, line)) = self.chat.storing.pop_front() {
            self.tell_line(&caller, line.await);
        }
    }

    /// The indexes of the lines that `reader` may see.
    pub fn lines_shown_to(&self, reader: Option<&str>, is_player: bool) -> Vec<usize> {
        let hub = &self.parts().hub;
        let is_shown = |&index: &usize| {
            let line = &self.chat.lines[index];
            let may_see_room = match line.room {
                ChatRoom::Players => is_player,
                ChatRoom::Spectators => !is_player || self.players_hear_spectators(),
            };
            self.may_show(line) && may_see_room && hub.ignores.hears(reader, &line.author.id)
        };
        (0..self.chat.lines.len()).filter(is_shown).collect()
    }

    /// Sends the players what the spectators said while they could not hear it.
    pub fn reveal_spectators_chat(&self) {
        let lines = self.chat.lines.iter().filter(|line| self.may_show(line));
        for line in lines.filter(|line| line.room == ChatRoom::Spectators) {
            self.publish_line(line, Reach::Members, None);
        }
    }

    pub async fn hide_line(&mut self, line_id: ChatLineId) {
        self.flush_chat().await;
        self.chat.lines.retain(|line| line.id != line_id);
        let game_id = self.state.sheet.id.clone();
        self.tell(Reach::All, &ServerMessage::ChatHidden { game_id, line_id }, None);
    }

    /// A line may be from before chat was switched off, or limited to phrases.
    fn may_show(&self, line: &ChatLine) -> bool {
        let Parts { chat_is_on, phrases_only, .. } = self.parts();
        *chat_is_on && (!phrases_only || phrases::includes(&line.text))
    }

    fn players_hear_spectators(&self) -> bool {
        self.state.sheet.result.is_some() && !self.chat.duel_goes_on
    }

    fn publish_line(&self, line: &ChatLine, reach: Reach, caller: Option<&Caller>) {
        let (game_id, author) = (self.state.sheet.id.clone(), Some(line.author.id.as_str()));
        let frame = Frame::new(&ServerMessage::Chat { game_id, line: line.clone() });
        self.parts().hub.publish(&self.topic, Event { frame, reach, caller, author });
    }
}
