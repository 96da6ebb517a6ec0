//! One player: whether they are here, their results, and the user's score against them.

use catchme_protocol::{Contact, Player, PlayerStats, Tally};
use crossterm::event::KeyCode;
use ratatui::style::Style;

use super::{REFRESH, act, bare_contact, is_other, keys};
use crate::failure::Result;
use crate::job::Job;
use crate::phrases;
use crate::screens::history::History;
use crate::screens::page::Page;
use crate::screens::places::{Go, Place};
use crate::screens::screen::Event;
use crate::screens::{Screen, plan_view};
use crate::server::Member;

pub struct Profile {
    player: Player,
    facts: Option<Facts>,
}

struct Facts {
    stats: PlayerStats,
    contact: Contact,
    /// `None` on the user's own page.
    score: Option<Tally>,
}

impl Profile {
    pub fn place(player: &Player) -> Place {
        Place::Profile(Profile { player: player.clone(), facts: None }.into())
    }

    pub(in crate::screens) async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        let mut refresh = tokio::time::interval(REFRESH);
        let (mut fetch, mut change) = (Job::default(), Job::default());
        loop {
            self.show(screen)?;
            tokio::select! {
                _ = refresh.tick(), if !fetch.is_running() => {
                    fetch = Job::start(facts(screen.me().clone(), self.player.clone()));
                }
                fetched = fetch.done() => match fetched {
                    Ok(facts) => self.facts = Some(facts),
                    Err(failure) if self.facts.is_none() => return Err(failure),
                    Err(_) => {}
                },
                changed = change.done() => match changed {
                    Ok(()) => fetch = Job::start(facts(screen.me().clone(), self.player.clone())),
                    Err(failure) => screen.say(failure),
                },
                event = screen.next() => match event? {
                    Event::Input(input) if input.is_back() => return Ok(Go::Back),
                    Event::Input(input) if input.key() == KeyCode::Char('v') => {
                        return Ok(Go::To(History::place(screen.me(), &self.player)));
                    }
                    Event::Input(input) => if let Some(place) = act(input.key(), &self.contact(), screen, &mut change) {
                        return Ok(Go::To(place));
                    },
                    Event::News(news) => screen.overhear(news),
                    Event::Go(place) => return Ok(Go::To(place)),
                },
            }
        }
    }

    fn contact(&self) -> Contact {
        let known = self.facts.as_ref().map(|facts| facts.contact.clone());
        known.unwrap_or_else(|| bare_contact(self.player.clone()))
    }

    fn show(&self, screen: &mut Screen) -> Result<()> {
        let (contact, my_id, plain) = (self.contact(), &screen.me().player.id, Style::new());
        let mut parts = Vec::new();
        if let Some(facts) = &self.facts {
            let [_, mut presence, followed] = phrases::people::contact(&contact);
            presence.extend(contact.followed.then(|| format!(" · {followed}")));
            parts.push((presence, if contact.online { plain.green() } else { plain }));
            let closed = !contact.challengeable && is_other(&contact.player, my_id);
            parts.extend(closed.then(|| (say!("not-challengeable"), plain.yellow())));
            parts.extend(facts.score.iter().map(|it| (phrases::people::score(it), plain.bold())));
            parts.push((phrases::people::tallies(&facts.stats).join("\n"), plain));
        } else {
            parts.push((say!("loading"), plain.dim()));
        }
        let page = Page {
            title: phrases::player(&contact.player),
            keys: [keys(&contact, my_id), vec![("v", "history"), ("q", "back")]].concat(),
            ..Page::default()
        };
        screen.show(page, |buffer, area| plan_view::with_words(buffer, area, None, parts))
    }
}

async fn facts(me: Member, player: Player) -> Result<Facts> {
    let (api, id) = (&me.api, &player.id);
    let score = async {
        if *id == me.player.id {
            return Ok(None);
        }
        api.score(&me.player.id, id).await.map(Some)
    };
    let (stats, contact, score) = tokio::try_join!(api.stats(id), api.contact(id), score)?;
    Ok(Facts { stats, contact, score })
}
