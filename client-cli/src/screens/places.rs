//! The way from page to page. Each keeps its state while others are open above it.

use std::sync::Arc;

use catchme_protocol::{self as protocol, Game};
use catchme_rules::House;
use ratatui::style::Stylize;

use super::account::Account;
use super::form::{self, Wish};
use super::history::History;
use super::houses::Houses;
use super::lobby::Lobby;
use super::menu::Menu;
use super::outing::{self, Outing};
use super::page::Page;
use super::people::{People, Profile};
use super::puzzles::{Puzzles, WhichPuzzle};
use super::replay::{self, Replay};
use super::screen::Event;
use super::tournament::{Hall, Tournaments};
use super::{Screen, challenge, inbox, rules};
use crate::analyst::Analyst;
use crate::failure::Result;
use crate::referee::Referee;
use crate::server::PuzzleWish;

pub enum Place {
    Lobby(Box<Lobby>),
    Inbox(Menu<inbox::Entry>),
    Challenge(Box<protocol::Lobby>),
    People(Box<People>),
    Profile(Box<Profile>),
    History(Box<History>),
    Houses(Box<Houses>),
    Tournaments(Box<Tournaments>),
    Hall(Box<Hall>),
    Account(Box<Account>),
    Rules,
    /// The puzzles' page, whose first puzzle is still to be fetched.
    FirstPuzzle(WhichPuzzle, PuzzleWish),
    Puzzles(Box<Puzzles>),
    Form(Box<Wish>),
    Outing(Outing),
    Offline(Arc<House>, Box<Referee>),
    /// A finished game, whose house is still to be fetched.
    Finished(Box<Game>),
    Replay(Box<Replay>),
}

/// How a page is left.
pub(super) enum Go {
    Back,
    /// Somewhere from which going back returns to this page.
    To(Place),
    Instead(Place),
}

/// Shows `first` and all that it leads to, until the user leaves it. Returns the last page's
/// parting words, such as a game's link.
pub async fn tour(mut screen: Screen, first: Place) -> Result<Option<String>> {
    let (mut trail, mut result) = (vec![first], Ok(()));
    while let Some(mut place) = trail.pop() {
        screen.session.iter_mut().for_each(|session| session.link.asker += 1);
        let go = place.visit(&mut screen).await;
        screen.session.iter_mut().for_each(|session| session.show(None));
        let next = match go {
            Ok(Go::Back) => continue,
            Ok(Go::Instead(next)) => next,
            // Working through one's games should not pile them up.
            Ok(Go::To(next @ Place::Outing(_))) if matches!(place, Place::Outing(_)) => next,
            Ok(Go::To(next)) => {
                trail.push(place);
                next
            }
            Err(failure) => {
                screen.say(&failure);
                result = if trail.is_empty() { Err(failure) } else { Ok(()) };
                continue;
            }
        };
        screen.notice = None;
        let open = trail.iter().position(|place| place.is_same_as(&next));
        let earlier = open.and_then(|open| trail.drain(open..).next());
        // A table stays at the page that was being read.
        trail.push(earlier.filter(|it| matches!(it, Place::Hall(_))).unwrap_or(next));
    }
    if let Some(session) = screen.session.take() {
        session.link.close().await;
    }
    result.map(|()| screen.notice.take())
}

impl Place {
    /// Whether both are one page, of those that the trail holds only once.
    fn is_same_as(&self, other: &Place) -> bool {
        match (self, other) {
            (Place::Inbox(_), Place::Inbox(_)) => true,
            (Place::Hall(one), Place::Hall(other)) => one.id == other.id,
            _ => false,
        }
    }

    async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        match self {
            Place::Lobby(lobby) => lobby.visit(screen).await,
            Place::Inbox(menu) => inbox::visit(screen, menu).await,
            Place::Challenge(lobby) => challenge::visit(screen, lobby).await,
            Place::People(people) => people.visit(screen).await,
            Place::Profile(profile) => profile.visit(screen).await,
            Place::History(history) => history.visit(screen).await,
            Place::Houses(houses) => houses.visit(screen).await,
            Place::Tournaments(list) => list.visit(screen).await,
            Place::Hall(hall) => hall.visit(screen).await,
            Place::Account(account) => account.visit(screen).await,
            Place::Rules => rules::visit(screen).await,
            Place::FirstPuzzle(first, wish) => Puzzles::open(screen, first.clone(), *wish).await,
            Place::Puzzles(puzzles) => puzzles.visit(screen).await,
            Place::Form(wish) => form::visit(screen, wish).await,
            Place::Outing(outing) => outing::online(screen, outing).await,
            Place::Offline(house, referee) => {
                outing::offline(screen, house.clone(), Referee::clone(referee)).await
            }
            Place::Finished(game) => {
                let api = screen.me().api.clone();
                let route = ["games", game.id.as_str()];
                let both = async { tokio::try_join!(api.get(&route), api.house(&game.house_id)) };
                let (game, house) = match load(screen, both).await? {
                    Ok(both) => both,
                    Err(go) => return Ok(go),
                };
                let replay = Replay::new(game, Analyst { house, api: Some(api) }, false);
                Ok(Go::Instead(Place::Replay(replay.into())))
            }
            Place::Replay(shown) => replay::visit(screen, shown).await,
        }
    }
}

/// Waits for what a page cannot be drawn without, unless the user goes elsewhere first.
pub(super) async fn load<T>(
    screen: &mut Screen,
    work: impl Future<Output = Result<T>>,
) -> Result<Result<T, Go>> {
    let mut work = std::pin::pin!(work);
    loop {
        let page = Page {
            prompt: say!("loading").dim(),
            keys: vec![("Esc", "cancel")],
            ..Page::default()
        };
        screen.show(page, |_, _| {})?;
        tokio::select! {
            loaded = &mut work => return loaded.map(Ok),
            event = screen.next() => match event? {
                Event::Input(input) if input.is_back() => return Ok(Err(Go::Back)),
                Event::Input(_) => {}
                Event::News(news) => screen.overhear(news),
                Event::Go(place) => return Ok(Err(Go::Instead(place))),
            },
        }
    }
}
