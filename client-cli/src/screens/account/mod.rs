//! Who the user is: signing in and out, registering, and the settings.

mod credentials;
mod guests;

use catchme_protocol::{Challengers, PlayerKind, Settings, SettingsChange};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;

use self::credentials::Form;
use self::guests::ask_who_is_there;
use super::Screen;
use super::menu::{Menu, Row, Section};
use super::page::Page;
use super::people::Profile;
use super::places::{Go, Place};
use super::screen::Event;
use crate::args::Who;
use crate::failure::Result;
use crate::job::Job;
use crate::phrases;
use crate::server::Identity;
use crate::session::Session;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Results,
    SignIn,
    Register,
    SignOut,
    Challenges,
    Hidden,
}

pub struct Account {
    who: Who,
    menu: Menu<Entry>,
    /// `None` until they have been fetched.
    settings: Option<Result<Settings>>,
    /// Whether the user is being asked if they mean to sign out.
    asking: bool,
}

impl Account {
    pub fn place(who: &Who) -> Place {
        // `--name` was for the guest that the program began with.
        let who = Who { name: None, ..who.clone() };
        Place::Account(Account { who, menu: Menu::default(), settings: None, asking: false }.into())
    }

    pub(super) async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        let api = screen.me().api.clone();
        let mut job = Job::start(async move { api.settings().await });
        loop {
            self.show(screen)?;
            let input = tokio::select! {
                settings = job.done() => {
                    match (settings, &self.settings) {
                        (Err(failure), Some(Ok(_))) => screen.say(failure),
                        (settings, _) => self.settings = Some(settings),
                    }
                    continue;
                }
                event = screen.next() => match event? {
                    Event::Input(input) if input.key() != KeyCode::Null => input,
                    Event::Input(_) => continue,
                    Event::Go(place) => return Ok(Go::To(place)),
                    Event::News(news) => {
                        screen.overhear(news);
                        continue;
                    }
                },
            };
            let key = input.key();
            if std::mem::take(&mut self.asking) {
                if key == KeyCode::Char('y') {
                    return self.sign_out(screen).await;
                }
                continue;
            }
            self.menu.steer(key);
            match (key, self.menu.chosen()) {
                _ if input.is_back() => return Ok(Go::Back),
                (KeyCode::Enter, Some(Entry::Results)) => {
                    return Ok(Go::To(Profile::place(&screen.me().player)));
                }
                // With no guest to choose from, an account gives way to a new one.
                (KeyCode::Enter, Some(Entry::SignOut))
                    if Identity::of(&self.who)?.guests().next().is_none() =>
                {
                    self.asking = true;
                }
                (KeyCode::Enter, Some(Entry::SignOut)) => {
                    if let Some(go) = ask_who_is_there(screen, &self.who).await? {
                        return Ok(go);
                    }
                }
                (KeyCode::Enter, Some(entry @ (Entry::SignIn | Entry::Register))) => {
                    let form = Form::new(entry == Entry::Register, &screen.me().player);
                    if let Some(go) = form.fill(screen, &self.who).await? {
                        return Ok(go);
                    }
                }
                (
                    KeyCode::Enter | KeyCode::Left | KeyCode::Right | KeyCode::Char(' '),
                    Some(entry),
                ) if !job.is_running()
                    && let Some(change) = self.flipped(entry) =>
                {
                    let api = screen.me().api.clone();
                    job = Job::start(async move { api.change_settings(change).await });
                }
                _ => {}
            }
        }
    }

    fn flipped(&self, entry: Entry) -> Option<SettingsChange> {
        let (now, mut change) = (self.settings.as_ref()?.as_ref().ok()?, SettingsChange::default());
        match (entry, now.challenges) {
            (Entry::Hidden, _) => change.hidden = Some(!now.hidden),
            (Entry::Challenges, Challengers::Anybody) => {
                change.challenges = Some(Challengers::Followed)
            }
            (Entry::Challenges, _) => change.challenges = Some(Challengers::Anybody),
            _ => return None,
        }
        Some(change)
    }

    async fn sign_out(&self, screen: &mut Screen) -> Result<Go> {
        screen.show(Page { prompt: say!("connecting").dim(), ..Page::default() }, |_, _| {})?;
        let (mut identity, name) = (Identity::of(&self.who)?, screen.me().player.name.clone());
        identity.sign_out().await?;
        change_player(screen, identity, say!("signed-off", name = name)).await
    }

    fn show(&mut self, screen: &mut Screen) -> Result<()> {
        let me = &screen.me().player;
        let row = |entry, name| {
            Row::new(
                entry,
                [say!(format!("account-{name}")), say!(format!("account-{name}-about"))],
            )
        };
        let mut rows = match me.kind {
            PlayerKind::Guest => {
                let not_me = say!("account-not-me", name = phrases::player(me));
                vec![
                    row(Entry::SignIn, "sign-in"),
                    row(Entry::Register, "register"),
                    Row::new(Entry::SignOut, [not_me, say!("account-not-me-about")]),
                ]
            }
            _ => vec![row(Entry::SignOut, "sign-out")],
        };
        rows.push(row(Entry::Results, "results"));
        let heading = Some(say!("section-settings"));
        let settings = match &self.settings {
            Some(Ok(settings)) => {
                let rows = [Entry::Challenges, Entry::Hidden]
                    .into_iter()
                    .zip(phrases::people::settings(*settings));
                Section::new(
                    heading,
                    rows.map(|(entry, [name, value])| {
                        Row::new(entry, [name, format!("‹ {value} ›")])
                    }),
                )
            }
            Some(Err(failure)) => Section::new(heading, []).or(failure.to_string()),
            None => Section::new(heading, []).or(say!("loading")),
        };
        self.menu.fill([Section::new(None, rows), settings]);
        let is_setting = matches!(self.menu.chosen(), Some(Entry::Challenges | Entry::Hidden));
        let mut page = Page {
            title: say!("whoami", name = phrases::player(me), kind = me.kind),
            keys: vec![
                ("↑↓", "choose"),
                if is_setting { ("←→", "change") } else { ("Enter", "open") },
                ("q", "back"),
            ],
            ..Page::default()
        };
        if self.asking {
            (page.prompt, page.keys) =
                (say!("ask-sign-out").yellow().bold(), vec![("y", "yes"), ("n", "no")]);
        }
        screen.show(page, |buffer, area| self.menu.draw(buffer, area, Vec::new()))
    }
}

/// Carries on in the lobby as whoever `identity` now is.
async fn change_player(screen: &mut Screen, identity: Identity, news: String) -> Result<Go> {
    let session = Session::open(identity.member().await?);
    std::mem::replace(screen.session(), session).link.close().await;
    screen.say(news);
    Ok(Go::Back)
}
