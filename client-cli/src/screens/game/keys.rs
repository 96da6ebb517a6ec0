//! What keys do during a game.

use catchme_protocol::{Action, ClientMessage, Offers, WallId};
use crossterm::event::KeyCode;

use super::{Mode, Question, Sitting};
use crate::analyst::Analyst;
use crate::link::Link;
use crate::screens::input::{self, Input};
use crate::screens::page::Key;
use crate::screens::people::{self, People};
use crate::screens::places::Go;
use crate::screens::replay::Replay;
use crate::screens::{Hall, moves, picker, replay};

const CHAT_CHARS: usize = 300;

impl Sitting {
    /// The keys that work just now. A letter that is not listed does nothing.
    pub(super) fn keys(&self) -> Vec<Key> {
        match self.mode {
            Mode::Chatting(_) => return vec![("Enter", "send"), ("Esc", "cancel")],
            Mode::Asking(_) => return vec![("y", "yes"), ("n", "no")],
            Mode::Playing => {}
        }
        let (known, game) = (&self.known, &self.known.game);
        let over = game.position.result.is_some();
        let (playing, may) = (known.is_playing(), |action| known.may(action));
        let asked = known.is_asked() && may(Action::Decline);
        let offering = !asked && known.offers() != Offers::default() && may(Action::Decline);
        let keys = [
            (asked && (may(Action::AcceptTakeback) || may(Action::Rematch)), ("y", "accept")),
            (asked, ("n", "decline")),
            (offering, ("n", "withdraw")),
            (may(Action::Claim), ("w", "claim")),
            (playing, ("0-9 ↑↓", "wall")),
            (playing, ("Enter", "cross")),
            (!asked && may(Action::Rematch), ("m", "rematch")),
            (game.next_game_id.is_some(), ("g", "next-game")),
            (!playing && known.tournament_id.is_some(), ("t", "tournament")),
            (over, ("v", "review")),
            (true, ("q", "leave")),
            (may(Action::Abort), ("a", "abort")),
            (may(Action::Resign) && !may(Action::Abort), ("r", "resign")),
            (self.api.is_some(), ("c", "chat")),
            (may(Action::OfferTakeback), ("t", "takeback")),
            (self.api.is_some() && !people::others(game, &known.my_id).is_empty(), ("p", "player")),
            (true, ("←→", "step")),
            (true, ("s", "save")),
            (true, ("Home End", "ends")),
        ];
        keys.into_iter().filter_map(|(works, key)| works.then_some(key)).collect()
    }

    pub(super) fn take(&mut self, input: Input, link: &Link) -> Option<Go> {
        if let Some(review) = &mut self.review {
            match input.key() {
                KeyCode::Char('q') => self.review = None,
                // An offer is answered as it is at the board.
                KeyCode::Char(letter @ ('y' | 'n')) => return self.command(letter, link),
                // An offline game is not stored, so there is nothing to come back to.
                KeyCode::Char('o') if let Some(place) = review.play_on() => {
                    return Some(if self.api.is_some() {
                        Go::To(place)
                    } else {
                        Go::Instead(place)
                    });
                }
                _ => review.take(&input),
            }
            return None;
        }
        self.play_intro(input == Input::Tick);
        if input == Input::Tick {
            return None;
        }
        (self.notice, self.back_at) = (None, None);
        match (std::mem::replace(&mut self.mode, Mode::Playing), input) {
            (Mode::Chatting(text), input) => self.chat(text, input, link),
            (Mode::Asking(question), Input::Key(KeyCode::Char('y'))) => {
                return self.agree(question, link);
            }
            (Mode::Asking(_), _) => {}
            (_, Input::Key(KeyCode::Esc)) => {
                self.picker.clear();
                self.looking_at = None;
            }
            (_, Input::Key(KeyCode::Char(letter))) if letter.is_ascii_lowercase() => {
                return self.command(letter, link);
            }
            (_, input) => self.navigate(&input, link),
        }
        None
    }

    /// An untimed online game waits, outside a tournament. Any other is lost by leaving it, so the
    /// user is asked first.
    pub(super) fn leave(&mut self, go: Go) -> Option<Go> {
        let game = &self.known.game;
        let at_stake =
            game.time_control.is_some() || self.api.is_none() && self.known.own_plies() > 0;
        let at_stake = at_stake && !self.known.waits_for_absent();
        if self.known.is_playing() && (at_stake || self.known.tournament_id.is_some()) {
            self.mode = Mode::Asking(Question::Leave(go));
            return None;
        }
        Some(go)
    }

    pub(super) fn way_to_tournament(&self) -> Option<Go> {
        Some(Go::Instead(Hall::place(self.known.tournament_id.as_ref()?, false)))
    }

    fn command(&mut self, letter: char, link: &Link) -> Option<Go> {
        self.keys().iter().find(|key| key.0.chars().eq([letter]))?;
        let game = &self.known.game;
        let (game_id, version, offers) = (game.id.clone(), game.version, self.known.offers());
        match letter {
            'q' => return self.leave(Go::Back),
            'p' => return self.leave(Go::To(People::of(game, &self.known.my_id)?)),
            'v' => {
                let analyst = Analyst { house: self.board.house.clone(), api: self.api.clone() };
                self.review = Some(Replay::new(game.clone(), analyst, true));
            }
            'a' => self.mode = Mode::Asking(Question::Abort),
            'r' => self.mode = Mode::Asking(Question::Resign),
            'c' => self.mode = Mode::Chatting(String::new()),
            'g' => self.move_on_to(game.next_game_id.clone()?, link),
            's' => self.notice = Some(replay::save(game, &self.board.house)),
            'y' if offers.takeback.is_some() => {
                self.request(ClientMessage::AcceptTakeback { game_id, version }, link);
            }
            'y' | 'm' => self.request(ClientMessage::Rematch { game_id }, link),
            'n' => self.request(ClientMessage::Decline { game_id }, link),
            't' if self.known.tournament_id.is_some() => return self.way_to_tournament(),
            't' => self.request(ClientMessage::OfferTakeback { game_id, version }, link),
            'w' => self.request(ClientMessage::Claim { game_id }, link),
            _ => {}
        }
        None
    }

    fn agree(&mut self, question: Question, link: &Link) -> Option<Go> {
        let game_id = self.known.game.id.clone();
        match question {
            Question::Surrender(wall) => self.cross(wall, link),
            Question::Resign => self.request(ClientMessage::Resign { game_id }, link),
            Question::Abort => self.request(ClientMessage::Abort { game_id }, link),
            Question::Leave(go) => return Some(go),
        }
        None
    }

    fn chat(&mut self, mut text: String, input: Input, link: &Link) {
        match input {
            Input::Key(KeyCode::Esc) => return,
            Input::Key(KeyCode::Enter) if text.trim().is_empty() => return,
            Input::Key(KeyCode::Enter) if link.trouble().is_none() => {
                return link
                    .send(ClientMessage::Chat { game_id: self.known.game.id.clone(), text });
            }
            _ => input::edit(&mut text, &input, CHAT_CHARS),
        }
        self.mode = Mode::Chatting(text);
    }

    /// Steps through the game, or picks a wall.
    fn navigate(&mut self, input: &Input, link: &Link) {
        let last = self.known.game.moves.len();
        if let Input::Key(key) = *input
            && let Some(ply) = moves::step(key, self.looking_at.unwrap_or(last), last)
        {
            self.looking_at = (ply < last).then_some(ply);
        } else if let Input::Slide(by) = *input {
            self.board.slide(by);
        } else if self.known.is_my_turn() && self.pending.is_none() {
            self.looking_at = None;
            let position = &self.known.game.position;
            match self.picker.take(input, &position.legal, &mut self.board) {
                Some(wall) if position.surrenders.contains(&wall) => {
                    self.mode = Mode::Asking(Question::Surrender(wall));
                }
                Some(wall) if position.legal.contains(&wall) => self.cross(wall, link),
                Some(wall) => self.notice = Some(picker::refusal(wall, &position.legal)),
                None => {}
            }
        }
    }

    /// A move made while the line is down or paused stays pending, and is sent once it is back.
    fn cross(&mut self, wall: WallId, link: &Link) {
        (self.pending, self.resent) = (Some(wall), false);
        link.send(self.known.crossing(wall));
    }

    fn request(&mut self, request: ClientMessage, link: &Link) {
        if link.is_down() {
            self.say(say!("not-sent"));
        } else {
            link.send(request);
        }
    }
}
