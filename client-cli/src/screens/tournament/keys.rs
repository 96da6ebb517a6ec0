//! What keys do on a tournament's page.

use catchme_protocol::{EntrantState, GameId, Pairing, TournamentStatus};
use crossterm::event::KeyCode;

use super::{Hall, Mode, PAGE_ROWS};
use crate::entry;
use crate::job::Job;
use crate::phrases::tournament::latest_pairing;
use crate::screens::input::{self, Input};
use crate::screens::outing::Outing;
use crate::screens::page::Key;
use crate::screens::places::{Go, Place};
use crate::screens::{Screen, menu};
use crate::server::Member;

/// Past the server's limit, so that it can say what is wrong with a name that is too long.
const NAME_CHARS: usize = 64;

impl Hall {
    /// The keys that work just now. Pausing and resuming have one each, so a double press undoes
    /// nothing.
    pub(super) fn keys(&self) -> Vec<Key> {
        use EntrantState::{Active, Held, Paused, Withdrawn};
        match self.mode {
            Mode::Naming(_) => return vec![("Enter", "join"), ("Esc", "cancel")],
            Mode::Leaving => return vec![("y", "yes"), ("n", "no")],
            Mode::Reading => {}
        }
        let me = self.me.as_ref().filter(|me| me.tournament.status != TournamentStatus::Finished);
        let state = me.and_then(|me| me.standing.as_ref()).map(|row| row.state);
        let can_enter = me.is_some_and(|me| me.tournament.can_enter);
        let keys = [
            (self.my_game().is_some(), ("g", "your-game")),
            (can_enter && matches!(state, None | Some(Withdrawn)), ("j", "join")),
            (state == Some(Paused), ("r", "resume")),
            (state == Some(Active), ("p", "pause")),
            (self.chosen_game().is_some(), ("Enter", "watch")),
            (self.pages() > 1, ("←→", "page")),
            (true, ("q", "back")),
            (matches!(state, Some(Active | Paused | Held)), ("x", "leave-tournament")),
            (true, ("↑↓", "choose")),
        ];
        keys.into_iter().filter_map(|(works, key)| works.then_some(key)).collect()
    }

    pub(super) fn pages(&self) -> u32 {
        let players = self.table().map_or(0, |table| table.summary.players);
        // A page that its last players have left can still be turned back from.
        players.max(self.offset + 1).div_ceil(PAGE_ROWS)
    }

    /// The latest duel of the player under the cursor.
    pub(super) fn chosen_pairing(&self) -> Option<&Pairing> {
        latest_pairing(self.table()?, &self.menu.chosen()?)
    }

    fn chosen_game(&self) -> Option<&GameId> {
        self.chosen_pairing()?.game_ids.last()
    }

    pub(super) fn take(&mut self, input: &Input, screen: &mut Screen) -> Option<Go> {
        match (&mut self.mode, input.key()) {
            _ if *input == Input::Tick => {}
            (Mode::Naming(_), KeyCode::Enter) if self.change.is_running() => {}
            (Mode::Naming(_), KeyCode::Esc) => self.mode = Mode::Reading,
            (Mode::Naming(name), KeyCode::Enter) if name.trim().is_empty() => {
                screen.say(say!("name-is-required"));
            }
            (Mode::Naming(name), KeyCode::Enter) => {
                let name = name.clone();
                self.enter(screen.me(), Some(name));
            }
            (Mode::Naming(name), _) => input::edit(name, input, NAME_CHARS),
            (Mode::Leaving, key) => {
                self.mode = Mode::Reading;
                if key == KeyCode::Char('y') {
                    let (me, id) = (screen.me().clone(), self.id.clone());
                    self.change =
                        Job::start(
                            async move { me.api.withdraw_entrant(&id, &me.player.id).await },
                        );
                }
            }
            _ if input.is_back() => return Some(Go::Back),
            (_, KeyCode::Enter) => return self.chosen_game().map(to_board),
            (_, KeyCode::Char(letter)) => return self.command(letter, screen.me()),
            (_, key) => {
                self.menu.steer(key);
                let page =
                    menu::turn(key, (self.offset / PAGE_ROWS) as usize, self.pages() as usize);
                self.offset = page? as u32 * PAGE_ROWS;
                self.watch(&screen.session().link);
            }
        }
        None
    }

    fn command(&mut self, letter: char, me: &Member) -> Option<Go> {
        self.keys().iter().find(|key| key.0.chars().eq([letter]))?;
        match letter {
            'g' => return self.my_game().map(to_board),
            _ if self.change.is_running() => {}
            'j' if entry::chooses_name(&me.player, self.me.as_ref()?) => {
                self.mode = Mode::Naming(entry::own_name(&me.player).unwrap_or_default().into());
            }
            'j' => self.enter(me, None),
            'p' => self.set_state(me, EntrantState::Paused),
            'r' => self.set_state(me, EntrantState::Active),
            'x' => self.mode = Mode::Leaving,
            _ => {}
        }
        None
    }

    /// A name that is refused stays in the prompt, to be corrected.
    fn enter(&mut self, me: &Member, name: Option<String>) {
        let (api, id) = (me.api.clone(), self.id.clone());
        self.change = Job::start(async move { api.enter(&id, name).await.map(drop) });
    }

    fn set_state(&mut self, me: &Member, state: EntrantState) {
        let (me, id) = (me.clone(), self.id.clone());
        self.change =
            Job::start(async move { me.api.set_entrant(&id, &me.player.id, state).await });
    }
}

fn to_board(game_id: &GameId) -> Go {
    Go::To(Place::Outing(Outing::Watch(game_id.clone())))
}
