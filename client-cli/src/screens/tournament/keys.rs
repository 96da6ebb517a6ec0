//! What keys do on a tournament's screen.

use catchme_protocol::{EntrantState, TournamentStatus};
use crossterm::event::KeyCode;

use super::state::{Mode, TournamentScreen};
use crate::job::Job;
use crate::server::User;
use crate::tournament_entry::{needs_to_choose_name, self_chosen_name};
use crate::ui::{Destination, Navigation, Ui};
use crate::widgets::frame::{KeyHint, YES_OR_NO, enabled_keys, offers_key};
use crate::widgets::input::{Input, edit_line};
use crate::widgets::tabs;

/// More than the server allows, so that a name that is too long gets its explanation, and is not
/// silently cut.
const MAX_NAME_CHARS: usize = 64;

impl TournamentScreen {
    /// The keys that work just now. Pausing and resuming have a key each, so that a double press
    /// undoes nothing.
    pub(super) fn keys(&self) -> Vec<KeyHint> {
        use EntrantState::{Active, Held, Paused, Withdrawn};

        match self.mode {
            Mode::TypingName(_) => return vec![("Enter", "join"), ("Esc", "cancel")],
            Mode::ConfirmingLeave => return YES_OR_NO.into(),
            Mode::Reading => {}
        }
        let (can_enter, state) = match &self.entrant {
            Some(me) if me.tournament.status != TournamentStatus::Finished => {
                (me.tournament.can_enter, me.standing.as_ref().map(|standing| standing.state))
            }
            _ => (false, None),
        };
        enabled_keys([
            (self.my_current_game().is_some(), ("g", "your-game")),
            (can_enter && matches!(state, None | Some(Withdrawn)), ("j", "join")),
            (state == Some(Paused), ("r", "resume")),
            (state == Some(Active), ("p", "pause")),
            (self.chosen_game().is_some(), ("Enter", "watch")),
            (self.page_count() > 1, ("←→", "page")),
            (true, ("q", "back")),
            (matches!(state, Some(Active | Paused | Held)), ("x", "leave-tournament")),
            (true, ("↑↓", "choose")),
        ])
    }

    pub(super) fn handle_input(&mut self, input: &Input, ui: &mut Ui) -> Option<Navigation> {
        if *input == Input::Tick {
            return None;
        }
        match self.mode {
            Mode::Reading => return self.handle_input_while_reading(input, ui),
            Mode::TypingName(_) => self.type_name(input, ui),
            Mode::ConfirmingLeave => {
                self.mode = Mode::Reading;
                if input.key() == KeyCode::Char('y') {
                    self.withdraw(ui.me());
                }
            }
        }
        None
    }

    fn handle_input_while_reading(&mut self, input: &Input, ui: &Ui) -> Option<Navigation> {
        match input.key() {
            _ if input.is_back() => Some(Navigation::Back),
            KeyCode::Enter => Some(Navigation::Push(Destination::board(self.chosen_game()?))),
            KeyCode::Char(letter) if offers_key(&self.keys(), letter) => {
                self.run_command(letter, ui.me())
            }
            key => {
                self.menu.move_cursor(key);
                let page =
                    tabs::after_key(key, self.page_index as usize, self.page_count() as usize)?;
                self.page_index = page as u32;
                self.watch(ui.connection());
                None
            }
        }
    }

    fn run_command(&mut self, letter: char, me: &User) -> Option<Navigation> {
        match letter {
            'g' => return Some(Navigation::Push(Destination::board(self.my_current_game()?))),
            _ if self.changing_entry.is_running() => {}
            'j' if needs_to_choose_name(&me.player, self.entrant.as_ref()?) => {
                let suggestion = self_chosen_name(&me.player).unwrap_or_default();
                self.mode = Mode::TypingName(suggestion.to_owned());
            }
            'j' => self.enter(me, None),
            'p' => self.set_state(me, EntrantState::Paused),
            'r' => self.set_state(me, EntrantState::Active),
            'x' => self.mode = Mode::ConfirmingLeave,
            _ => {}
        }
        None
    }

    fn type_name(&mut self, input: &Input, ui: &mut Ui) {
        let Mode::TypingName(name) = &mut self.mode else { return };
        match input.key() {
            KeyCode::Esc => self.mode = Mode::Reading,
            KeyCode::Enter if self.changing_entry.is_running() => {}
            KeyCode::Enter if name.trim().is_empty() => ui.notify(say!("name-is-required")),
            KeyCode::Enter => {
                let name = name.clone();
                self.enter(ui.me(), Some(name));
            }
            _ => edit_line(name, input, MAX_NAME_CHARS),
        }
    }

    fn enter(&mut self, me: &User, name: Option<String>) {
        let (api, id) = (me.api.clone(), self.id.clone());
        self.changing_entry = Job::start(async move {
            api.enter_tournament(&id, name).await?;
            Ok(())
        });
    }

    fn set_state(&mut self, me: &User, state: EntrantState) {
        let (me, id) = (me.clone(), self.id.clone());
        self.changing_entry =
            Job::start(async move { me.api.set_entrant_state(&id, &me.player.id, state).await });
    }

    fn withdraw(&mut self, me: &User) {
        let (me, id) = (me.clone(), self.id.clone());
        self.changing_entry =
            Job::start(async move { me.api.withdraw_entrant(&id, &me.player.id).await });
    }
}
