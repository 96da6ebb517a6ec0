//! Who the user is: signing in and out, registering, and the settings.

mod credentials;
mod guests;
mod switch_user;

use catchme_protocol::{Challengers, PlayerKind, Settings, SettingsChange};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;

use self::credentials::{CredentialsForm, Purpose};
use self::guests::ask_who_is_there;
use self::switch_user::switch_user;
use crate::args::GlobalArgs;
use crate::failure::Result;
use crate::job::Job;
use crate::phrases;
use crate::server::{Identity, User};
use crate::ui::{Destination, Navigation, Ui, UserEvent};
use crate::widgets::frame::{ScreenFrame, YES_OR_NO};
use crate::widgets::input::Input;
use crate::widgets::menu::{Menu, Row, Section};

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    SignIn,
    Register,
    SignOut,
    Results,
    ChallengesSetting,
    HiddenSetting,
}

pub struct AccountScreen {
    global: GlobalArgs,
    menu: Menu<Entry>,
    /// `None` until they have been fetched.
    settings: Option<Result<Settings>>,
    /// Fetches the settings, or changes one of them.
    settings_job: Job<Settings>,
    is_confirming_sign_out: bool,
}

impl AccountScreen {
    pub fn new(global: GlobalArgs) -> AccountScreen {
        AccountScreen {
            // `--name` was for the guest whom the program began with, and must not rename the next.
            global: GlobalArgs { name: None, ..global },
            menu: Menu::default(),
            settings: None,
            settings_job: Job::default(),
            is_confirming_sign_out: false,
        }
    }

    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        let api = ui.me().api.clone();
        self.settings_job = Job::start(async move { api.settings().await });
        loop {
            self.draw(ui)?;
            tokio::select! {
                answer = self.settings_job.result() => match (answer, &self.settings) {
                    // Settings that are on show stay there when a change fails.
                    (Err(failure), Some(Ok(_))) => ui.notify(failure),
                    (answer, _) => self.settings = Some(answer),
                },
                event = ui.next_user_event() => match event? {
                    UserEvent::Input(input) => {
                        if let Some(navigation) = self.handle_input(&input, ui).await? {
                            return Ok(navigation);
                        }
                    }
                    UserEvent::GoTo(destination) => return Ok(Navigation::Push(destination)),
                },
            }
        }
    }

    async fn handle_input(&mut self, input: &Input, ui: &mut Ui) -> Result<Option<Navigation>> {
        let Input::Key(key) = *input else { return Ok(None) };
        if self.is_confirming_sign_out {
            self.is_confirming_sign_out = false;
            return match key {
                KeyCode::Char('y') => self.sign_out(ui).await.map(Some),
                _ => Ok(None),
            };
        }
        if input.is_back() {
            return Ok(Some(Navigation::Back));
        }
        self.menu.move_cursor(key);
        match (key, self.menu.chosen()) {
            (KeyCode::Enter, Some(entry)) => return self.open_entry(entry, ui).await,
            (KeyCode::Left | KeyCode::Right | KeyCode::Char(' '), Some(entry)) => {
                self.toggle_setting(entry, ui.me());
            }
            _ => {}
        }
        Ok(None)
    }

    async fn open_entry(&mut self, entry: Entry, ui: &mut Ui) -> Result<Option<Navigation>> {
        let me = ui.me();
        match entry {
            Entry::SignIn => {
                CredentialsForm::new(Purpose::SignIn, &me.player).run(ui, &self.global).await
            }
            Entry::Register => {
                CredentialsForm::new(Purpose::Register, &me.player).run(ui, &self.global).await
            }
            Entry::SignOut => {
                let has_guests = Identity::load(&self.global)?.guests().next().is_some();
                if has_guests {
                    return ask_who_is_there(ui, &self.global).await;
                }
                // There is no guest to choose, so a new one will take over. A yes is enough.
                self.is_confirming_sign_out = true;
                Ok(None)
            }
            Entry::Results => Ok(Some(Navigation::Push(Destination::Profile(me.player.clone())))),
            Entry::ChallengesSetting | Entry::HiddenSetting => {
                self.toggle_setting(entry, me);
                Ok(None)
            }
        }
    }

    /// Does nothing if `entry` is no setting, or while the server has not answered the last change.
    fn toggle_setting(&mut self, entry: Entry, me: &User) {
        let Some(Ok(settings)) = &self.settings else { return };
        if self.settings_job.is_running() {
            return;
        }
        let mut change = SettingsChange::default();
        match entry {
            Entry::HiddenSetting => change.hidden = Some(!settings.hidden),
            Entry::ChallengesSetting => {
                change.challenges = Some(match settings.challenges {
                    Challengers::Anybody => Challengers::Followed,
                    Challengers::Followed => Challengers::Anybody,
                });
            }
            _ => return,
        }
        let api = me.api.clone();
        self.settings_job = Job::start(async move { api.change_settings(change).await });
    }

    async fn sign_out(&self, ui: &mut Ui) -> Result<Navigation> {
        let frame = ScreenFrame { prompt: say!("connecting").dim(), ..ScreenFrame::default() };
        ui.draw(frame, |_, _| {})?;
        let notice = say!("signed-off", name = ui.me().player.name);
        let mut identity = Identity::load(&self.global)?;
        identity.sign_out().await?;
        switch_user(ui, identity, notice).await
    }

    fn draw(&mut self, ui: &mut Ui) -> Result<()> {
        let me = &ui.me().player;
        let name = phrases::rated_name(me);
        let mut rows = Vec::new();
        if me.kind == PlayerKind::Guest {
            let not_me = [say!("account-not-me", name = name), say!("account-not-me-about")];
            rows.push(action_row(Entry::SignIn, "account-sign-in"));
            rows.push(action_row(Entry::Register, "account-register"));
            rows.push(Row::new(Entry::SignOut, not_me));
        } else {
            rows.push(action_row(Entry::SignOut, "account-sign-out"));
        }
        rows.push(action_row(Entry::Results, "account-results"));
        let settings = self.settings_section().heading(say!("section-settings"));
        self.menu.set_sections([Section::new(rows), settings]);

        let action_key = match self.menu.chosen() {
            Some(Entry::ChallengesSetting | Entry::HiddenSetting) => ("←→", "change"),
            _ => ("Enter", "open"),
        };
        let mut frame = ScreenFrame {
            title: say!("whoami", name = name, kind = me.kind),
            keys: vec![("↑↓", "choose"), action_key, ("q", "back")],
            ..ScreenFrame::default()
        };
        if self.is_confirming_sign_out {
            frame.prompt = say!("ask-sign-out").yellow().bold();
            frame.keys = YES_OR_NO.into();
        }
        ui.draw(frame, |buffer, area| self.menu.draw(buffer, area, Vec::new()))
    }

    fn settings_section(&self) -> Section<Entry> {
        match &self.settings {
            Some(Ok(settings)) => Section::new([
                setting_row(
                    Entry::ChallengesSetting,
                    phrases::people::challenges_setting(*settings),
                ),
                setting_row(Entry::HiddenSetting, phrases::people::hidden_setting(*settings)),
            ]),
            Some(Err(failure)) => Section::new([]).if_empty(failure.to_string()),
            None => Section::new([]).if_empty(say!("loading")),
        }
    }
}

/// The row's cells are the messages `KEY` and `KEY-about`.
fn action_row(entry: Entry, key: &str) -> Row<Entry> {
    Row::new(entry, [say!(key), say!(format!("{key}-about"))])
}

fn setting_row(entry: Entry, [name, value]: [String; 2]) -> Row<Entry> {
    Row::new(entry, [name, format!("‹ {value} ›")])
}
