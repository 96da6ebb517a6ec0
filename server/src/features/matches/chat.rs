//! A match's two chat rooms: the players' and the spectators'.
//!
//! The match goes on while a line is being stored, and announces the line afterwards. So no move
//! waits for chat.

use std::collections::VecDeque;
use std::task::{Context, Poll, ready};

use catchme_protocol::{ChatLine, ChatLineId, ChatRoom, PlayerId, ServerMessage};
use catchme_rules::text;
use futures_util::FutureExt;
use serde_json::json;

use super::live::Match;
use super::sql;
use crate::base::error::{Code, Result};
use crate::base::{limits, phrases, rates};
use crate::db::Pending;
use crate::delivery::{Caller, Event, Frame, Reach};

#[derive(Default)]
pub struct Chat {
    /// The latest lines of each room, oldest first.
    pub lines: Vec<ChatLine>,
    /// Whether this game is over but its duel is not. The players must not hear the spectators yet,
    /// who could coach them for the second game.
    pub duel_goes_on: bool,
    /// Lines on their way to the disk, oldest first, with who said them.
    storing: VecDeque<(Caller, Pending<ChatLine>)>,
}

impl Chat {
    pub fn is_storing(&self) -> bool {
        !self.storing.is_empty()
    }

    /// Ready with the oldest line on its way to the disk, once that has been stored or refused.
    pub fn poll_stored(&mut self, cx: &mut Context) -> Poll<(Caller, Result<ChatLine>)> {
        let Some((_, write)) = self.storing.front_mut() else { return Poll::Pending };
        let line = ready!(write.poll_unpin(cx));
        let (caller, _) = self.storing.pop_front().expect("the write that was just polled");
        Poll::Ready((caller, line))
    }

    /// Adds a line. If its room is full, that room's oldest line goes.
    fn keep(&mut self, line: ChatLine) {
        let is_in_room = |other: &ChatLine| other.room == line.room;
        if self.lines.iter().filter(|other| is_in_room(other)).count() >= limits::CHAT_LINES
            && let Some(oldest) = self.lines.iter().position(is_in_room)
        {
            self.lines.remove(oldest);
        }
        self.lines.push(line);
    }
}

impl Match {
    /// Checks a line, and sends it on its way to the disk.
    pub fn say(&mut self, caller: &Caller, said: &str) -> Result<()> {
        let matches = &self.matches;
        let author = caller.player()?;
        let mut text = text::one_line(said);
        if !matches.chat_is_on {
            return Err(Code::ChatClosed.into());
        }
        if !(1..=limits::CHAT_CHARS).contains(&text.chars().count()) {
            return Err(Code::BadChat.with(json!({"limit": limits::CHAT_CHARS})));
        }
        if matches.is_for_children || self.state.sheet.class_id.is_some() {
            text = phrases::find(&text).ok_or(Code::PhrasesOnly)?.to_owned();
        }
        if self.chat.storing.len() >= limits::UNSTORED_LINES {
            return Err(rates::slow_down(matches.waits.tick));
        }
        matches.rates.chat.check(author)?;
        matches.rates.disk.spend(&caller.client, text.len() + limits::ROW_BYTES)?;

        let sheet = &self.state.sheet;
        let room = match sheet.role_of(author) {
            Some(_) => ChatRoom::Players,
            None => ChatRoom::Spectators,
        };
        let write = sql::chat::add_line(&matches.db, sheet.seq, room, author.clone(), text);
        self.chat.storing.push_back((caller.clone(), write));
        Ok(())
    }

    /// Announces a line that has been stored, or tells its author why it has not.
    pub fn tell_line(&mut self, caller: &Caller, line: Result<ChatLine>) {
        let line = match line {
            Ok(line) => line,
            Err(error) => return self.refuse(caller, error),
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
        while let Some((caller, write)) = self.chat.storing.pop_front() {
            self.tell_line(&caller, write.await);
        }
    }

    /// The indexes of the lines that `reader` may see.
    pub fn lines_shown_to(&self, reader: Option<&PlayerId>, is_player: bool) -> Vec<usize> {
        let ignores = &self.matches.hub.ignores;
        let mut shown = Vec::new();
        for (index, line) in self.chat.lines.iter().enumerate() {
            let may_see_room = match line.room {
                ChatRoom::Players => is_player,
                ChatRoom::Spectators => !is_player || self.players_hear_spectators(),
            };
            if may_see_room
                && self.site_allows(line)
                && ignores.hears(reader.map(PlayerId::as_str), &line.author.id)
            {
                shown.push(index);
            }
        }
        shown
    }

    /// Sends the players what the spectators said while the players could not hear them.
    pub fn reveal_spectators_chat(&self) {
        for line in &self.chat.lines {
            if line.room == ChatRoom::Spectators && self.site_allows(line) {
                self.publish_line(line, Reach::Members, None);
            }
        }
    }

    pub async fn hide_line(&mut self, line_id: ChatLineId) {
        self.flush_chat().await;
        self.chat.lines.retain(|line| line.id != line_id);
        let game_id = self.state.sheet.id.clone();
        self.tell(Reach::All, &ServerMessage::ChatHidden { game_id, line_id }, None);
    }

    /// A stored line may be from before chat was switched off, or limited to set phrases.
    fn site_allows(&self, line: &ChatLine) -> bool {
        self.matches.chat_is_on && (!self.matches.is_for_children || phrases::includes(&line.text))
    }

    fn players_hear_spectators(&self) -> bool {
        self.state.sheet.result.is_some() && !self.chat.duel_goes_on
    }

    fn publish_line(&self, line: &ChatLine, reach: Reach, caller: Option<&Caller>) {
        let game_id = self.state.sheet.id.clone();
        let frame = Frame::new(&ServerMessage::Chat { game_id, line: line.clone() });
        let author = Some(line.author.id.as_str());
        self.matches.hub.publish(&self.topic, Event { frame, reach, caller, author });
    }
}
