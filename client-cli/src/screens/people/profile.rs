//! One player: whether they are online, their results, and the user's score against them.

use catchme_protocol::{Contact, Player, PlayerId, PlayerStats, Tally};
use crossterm::event::KeyCode;
use ratatui::style::Style;

use super::actions::{self, REFRESH_INTERVAL, bare_contact};
use crate::failure::Result;
use crate::job::Job;
use crate::phrases;
use crate::server::{User, is_other_person};
use crate::ui::{Destination, Navigation, Ui, UserEvent};
use crate::widgets::frame::{ScreenFrame, draw_paragraphs};
use crate::widgets::input::Input;

pub struct ProfileScreen {
    /// It has only the player until `results` have come.
    contact: Contact,
    /// `None` until they have been fetched.
    results: Option<Results>,
    fetching: Job<(Contact, Results)>,
    following: Job<()>,
}

struct Results {
    stats: PlayerStats,
    /// The user's games against this player. `None` on the user's own profile.
    my_score: Option<Tally>,
}

impl ProfileScreen {
    pub fn new(player: Player) -> ProfileScreen {
        ProfileScreen {
            contact: bare_contact(player),
            results: None,
            fetching: Job::default(),
            following: Job::default(),
        }
    }

    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        // Its first tick comes at once.
        let mut refresh = tokio::time::interval(REFRESH_INTERVAL);
        loop {
            self.draw(ui)?;
            tokio::select! {
                _ = refresh.tick(), if !self.fetching.is_running() => self.refresh(ui.me()),
                fetched = self.fetching.result() => match fetched {
                    Ok((contact, results)) => {
                        self.contact = contact;
                        self.results = Some(results);
                    }
                    Err(failure) if self.results.is_none() => return Err(failure),
                    // A profile that is on show stays there through an outage.
                    Err(_) => {}
                },
                followed = self.following.result() => match followed {
                    Ok(()) => self.refresh(ui.me()),
                    Err(failure) => ui.notify(failure),
                },
                event = ui.next_user_event() => match event? {
                    UserEvent::Input(input) => {
                        if let Some(navigation) = self.handle_input(&input, ui.me()) {
                            return Ok(navigation);
                        }
                    }
                    UserEvent::GoTo(destination) => return Ok(Navigation::Push(destination)),
                },
            }
        }
    }

    fn refresh(&mut self, me: &User) {
        self.fetching = Job::start(fetch(me.clone(), self.contact.player.id.clone()));
    }

    fn handle_input(&mut self, input: &Input, me: &User) -> Option<Navigation> {
        let destination = match input.key() {
            _ if input.is_back() => return Some(Navigation::Back),
            KeyCode::Char('v') => Destination::History(self.contact.player.clone()),
            key => actions::handle_key(key, &self.contact, me, &mut self.following)?,
        };
        Some(Navigation::Push(destination))
    }

    fn draw(&self, ui: &mut Ui) -> Result<()> {
        let my_id = &ui.me().player.id;
        let paragraphs = self.paragraphs(my_id);
        let mut keys = actions::keys(&self.contact, my_id);
        keys.extend([("v", "history"), ("q", "back")]);
        let title = phrases::rated_name(&self.contact.player);
        let frame = ScreenFrame { title, keys, ..ScreenFrame::default() };
        ui.draw(frame, |buffer, area| draw_paragraphs(buffer, area, &paragraphs))
    }

    fn paragraphs(&self, my_id: &PlayerId) -> Vec<(String, Style)> {
        let plain = Style::new();
        let Some(results) = &self.results else { return vec![(say!("loading"), plain.dim())] };
        let contact = &self.contact;

        let mut presence = phrases::people::presence(contact);
        if contact.followed {
            presence += &format!(" · {}", say!("is-followed"));
        }
        let mut paragraphs = vec![(presence, if contact.online { plain.green() } else { plain })];
        if !contact.challengeable && is_other_person(&contact.player, my_id) {
            paragraphs.push((say!("not-challengeable"), plain.yellow()));
        }
        if let Some(score) = &results.my_score {
            paragraphs.push((phrases::people::my_score(score), plain.bold()));
        }
        paragraphs.push((phrases::people::results_by_role(&results.stats).join("\n"), plain));
        paragraphs
    }
}

async fn fetch(me: User, id: PlayerId) -> Result<(Contact, Results)> {
    let (contact, stats, my_score) =
        tokio::try_join!(me.api.contact(&id), me.api.stats(&id), me.score_against(&id))?;
    Ok((contact, Results { stats, my_score }))
}
