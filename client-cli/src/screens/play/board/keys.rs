//! What keys do at the board.

use catchme_protocol::{Action, ClientMessage, Offers, WallId};
use crossterm::event::KeyCode;

use super::state::{Board, Mode, Question};
use crate::analyst::Analyst;
use crate::connection::Connection;
use crate::ui::{Destination, Navigation};
use crate::widgets::frame::{KeyHint, YES_OR_NO, enabled_keys, offers_key};
use crate::widgets::input::{Input, edit_line};
use crate::widgets::move_list::ply_after_key;
use crate::widgets::replay::{Replay, save_record};
use crate::widgets::wall_picker::illegal_wall_notice;

const MAX_CHAT_CHARS: usize = 300;

impl Board {
    /// The keys that work just now. A letter that is not listed does nothing.
    pub(super) fn keys(&self) -> Vec<KeyHint> {
        match self.mode {
            Mode::Chatting(_) => return vec![("Enter", "send"), ("Esc", "cancel")],
            Mode::Confirming(_) => return YES_OR_NO.into(),
            Mode::Playing => {}
        }
        let live = &self.live;
        let may = |action| live.is_allowed(action);
        let has_open_offer = live.offers() != Offers::default() && may(Action::Decline);
        let is_asked = has_open_offer && live.opponent_has_offer();
        enabled_keys([
            (is_asked && (may(Action::AcceptTakeback) || may(Action::Rematch)), ("y", "accept")),
            (is_asked, ("n", "decline")),
            (has_open_offer && !is_asked, ("n", "withdraw")),
            (may(Action::Claim), ("w", "claim")),
            (live.is_playing(), ("0-9 ↑↓", "wall")),
            (live.is_playing(), ("Enter", "cross")),
            (!is_asked && may(Action::Rematch), ("m", "rematch")),
            (live.game.next_game_id.is_some(), ("g", "next-game")),
            (!live.is_playing() && live.tournament_id.is_some(), ("t", "tournament")),
            (live.is_over(), ("v", "review")),
            (true, ("q", "leave")),
            (may(Action::Abort), ("a", "abort")),
            (may(Action::Resign) && !may(Action::Abort), ("r", "resign")),
            (self.is_online() && (live.is_spectator() || !live.game.has_computer()), ("c", "chat")),
            (may(Action::OfferTakeback), ("t", "takeback")),
            (self.is_online() && self.other_players().is_some(), ("p", "player")),
            (true, ("←→", "step")),
            (true, ("s", "save")),
            (true, ("Home End", "ends")),
        ])
    }

    pub(super) fn handle_input(
        &mut self,
        input: Input,
        connection: &Connection,
    ) -> Option<Navigation> {
        if self.review.is_some() {
            return self.handle_input_in_review(&input, connection);
        }
        if input == Input::Tick {
            self.advance_opening();
            return None;
        }
        // Any key skips the rest of the opening, and keeps the user from being taken away.
        if self.is_showing_opening() {
            self.show_latest_position();
        }
        self.return_to_tournament_at = None;
        self.notice = None;

        match (std::mem::replace(&mut self.mode, Mode::Playing), input.key()) {
            (Mode::Chatting(text), _) => self.type_chat(text, &input, connection),
            (Mode::Confirming(question), KeyCode::Char('y')) => {
                return self.confirm(question, connection);
            }
            // Any other key is a no.
            (Mode::Confirming(_), _) => {}
            (Mode::Playing, KeyCode::Esc) => {
                self.picker.clear();
                self.show_latest_position();
            }
            (Mode::Playing, KeyCode::Char(letter @ 'a'..='z')) => {
                return self.run_command(letter, connection);
            }
            (Mode::Playing, _) => self.step_or_pick_wall(&input, connection),
        }
        None
    }

    fn handle_input_in_review(
        &mut self,
        input: &Input,
        connection: &Connection,
    ) -> Option<Navigation> {
        let review = self.review.as_mut()?;
        match input.key() {
            KeyCode::Char('q') => self.review = None,
            // An offer of a rematch can be answered without leaving the review.
            KeyCode::Char(letter @ ('y' | 'n')) => return self.run_command(letter, connection),
            KeyCode::Char('o') if let Some(server) = review.game_from_here() => {
                return Some(Navigation::Push(Destination::OfflineGame(server.into())));
            }
            _ => review.handle_input(input),
        }
        None
    }

    /// Returns `navigation`, unless leaving could lose the game. Then the user is asked first.
    pub(super) fn leave_or_ask(&mut self, navigation: Navigation) -> Option<Navigation> {
        let live = &self.live;
        let has_running_clocks =
            live.game.time_control.is_some() && !live.waits_for_absent_player();
        let has_unstored_moves = !self.is_online() && live.plies_after_opening() > 0;
        let could_be_lost =
            has_running_clocks || has_unstored_moves || live.tournament_id.is_some();
        if live.is_playing() && could_be_lost {
            self.mode = Mode::Confirming(Question::Leave(navigation.into()));
            return None;
        }
        Some(navigation)
    }

    fn other_players(&self) -> Option<Destination> {
        Destination::other_players(&self.live.game, &self.live.my_id)
    }

    fn run_command(&mut self, letter: char, connection: &Connection) -> Option<Navigation> {
        if !offers_key(&self.keys(), letter) {
            return None;
        }
        let game = &self.live.game;
        let game_id = game.id.clone();
        let version = game.version;
        match letter {
            'q' => return self.leave_or_ask(Navigation::Back),
            'p' => return self.leave_or_ask(Navigation::Push(self.other_players()?)),
            'v' => {
                let analyst = Analyst { house: self.plan.house.clone(), api: self.api.clone() };
                self.review = Some(Replay::from_end(game.clone(), analyst));
            }
            'a' => self.mode = Mode::Confirming(Question::Abort),
            'r' => self.mode = Mode::Confirming(Question::Resign),
            'c' => self.mode = Mode::Chatting(String::new()),
            'g' => self.go_on_to_game(game.next_game_id.clone()?, connection),
            's' => self.notice = Some(save_record(game, &self.plan.house)),
            'y' if self.live.offers().takeback.is_some() => {
                self.send(ClientMessage::AcceptTakeback { game_id, version }, connection);
            }
            'y' | 'm' => self.send(ClientMessage::Rematch { game_id }, connection),
            'n' => self.send(ClientMessage::Decline { game_id }, connection),
            // A tournament's game has no takebacks, so there `t` is free for the tournament.
            't' if self.live.tournament_id.is_some() => return self.way_to_tournament(),
            't' => self.send(ClientMessage::OfferTakeback { game_id, version }, connection),
            'w' => self.send(ClientMessage::Claim { game_id }, connection),
            _ => {}
        }
        None
    }

    fn confirm(&mut self, question: Question, connection: &Connection) -> Option<Navigation> {
        let game_id = self.live.game.id.clone();
        match question {
            Question::Surrender(wall) => self.make_move(wall, connection),
            Question::Resign => self.send(ClientMessage::Resign { game_id }, connection),
            Question::Abort => self.send(ClientMessage::Abort { game_id }, connection),
            Question::Leave(navigation) => return Some(*navigation),
        }
        None
    }

    /// While the connection is down or paused, Enter does nothing, so that the line is not lost.
    fn type_chat(&mut self, mut text: String, input: &Input, connection: &Connection) {
        match input.key() {
            KeyCode::Esc => {}
            KeyCode::Enter if text.trim().is_empty() => {}
            KeyCode::Enter if connection.trouble().is_none() => {
                connection.send(ClientMessage::Chat { game_id: self.live.game.id.clone(), text });
            }
            _ => {
                edit_line(&mut text, input, MAX_CHAT_CHARS);
                self.mode = Mode::Chatting(text);
            }
        }
    }

    fn step_or_pick_wall(&mut self, input: &Input, connection: &Connection) {
        let last_ply = self.live.game.moves.len();
        if let Some(ply) = ply_after_key(input.key(), self.shown_plies(), last_ply) {
            self.earlier_ply = (ply < last_ply).then_some(ply);
        } else if let Input::Slide(by) = *input {
            self.plan.slide(by);
        } else if self.live.may_move() && self.pending_move.is_none() {
            self.show_latest_position();
            let position = &self.live.game.position;
            match self.picker.handle_input(input, &position.legal, &mut self.plan) {
                Some(wall) if position.surrenders.contains(&wall) => {
                    self.mode = Mode::Confirming(Question::Surrender(wall));
                }
                Some(wall) if position.legal.contains(&wall) => self.make_move(wall, connection),
                Some(wall) => self.notice = Some(illegal_wall_notice(wall, &position.legal)),
                None => {}
            }
        }
    }

    /// A move that is made while the connection is down or paused stays pending. It is sent again
    /// when the next snapshot shows that it has not landed.
    fn make_move(&mut self, wall: WallId, connection: &Connection) {
        self.pending_move = Some(wall);
        self.move_was_resent = false;
        self.send_move(wall, connection);
    }

    /// Unlike a move, any other request is not kept for later. The user is told that it was not sent.
    fn send(&mut self, request: ClientMessage, connection: &Connection) {
        if connection.is_disconnected() {
            self.notify(say!("not-sent"));
        } else {
            connection.send(request);
        }
    }
}
