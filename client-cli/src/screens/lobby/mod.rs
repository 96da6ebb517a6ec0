//! The first screen: ways to start a game, and games to join, resume, watch or replay.

mod form;
mod list;

use std::time::Duration;

use catchme_protocol::{ClientMessage, Game, ServerMessage};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;

use self::form::{Choice, Start};
use self::list::{Entry, List};
use super::input::Input;
use super::outing::{self, Outing};
use super::page::Page;
use super::{Screen, replay};
use crate::analyst::Analyst;
use crate::failure::Result;
use crate::link::{Link, News};
use crate::phrases;
use crate::referee::Referee;
use crate::server::Member;

/// The socket does not follow the player's own games from here, so their list is asked for anew.
const REFRESH: Duration = Duration::from_secs(10);

pub async fn lobby(screen: &mut Screen, mut me: Member) -> Result<()> {
    let mut notice = me.notice.take();
    loop {
        let mut link = me.api.link();
        let chosen = choose(screen, &me, &mut link, notice).await;
        link.close().await;
        let Some(entry) = chosen? else { return Ok(()) };
        notice =
            visit(screen, &me, entry).await.unwrap_or_else(|failure| Some(failure.to_string()));
        me.player = me.api.get(&["me"]).await.unwrap_or(me.player);
    }
}

/// `None` if the user quits.
async fn choose(
    screen: &mut Screen,
    me: &Member,
    link: &mut Link,

    mut notice: Option<String>,
) -> Result<Option<Entry>> {
    let mut list = List::new(&me.player.id);
    let mut refresh = tokio::time::interval(REFRESH);
    loop {
        let page = Page {
            title: say!("game-title"),
            corner: format!("{} · {}", phrases::player(&me.player), me.api.address),
            reconnecting: link.is_down(),
            prompt: notice.clone().unwrap_or_default().yellow(),
            keys: vec![("↑↓", "choose"), ("Enter", "open"), ("q", "exit")],
            ..Page::default()
        };
        screen.show(&page, |buffer, area| list.draw(buffer, area))?;
        tokio::select! {
            _ = refresh.tick(), if !link.is_down() => {
                let (live, finished) = tokio::join!(own_games(me, "live", "20"), own_games(me, "finished", "5"));
                if let (Ok(live), Ok(finished)) = (live, finished) {
                    (list.unfinished, list.finished) = (live, finished);
                }
            }
            news = link.next() => match news? {
                News::Up => link.send(ClientMessage::WatchLobbies),
                News::Down | News::Actions(_) | News::WaitingForHouse(_) => {}
                News::Message(message) => match *message {
                    ServerMessage::Lobbies { lobbies, live } => (list.lobbies, list.live) = (lobbies, live),
                    // Somebody has taken up an invitation, or is waiting at a rematch.
                    ServerMessage::Snapshot { game, .. } => {
                        screen.ring();
                        return Ok(Some(Entry::Game(game.id)));
                    }
                    _ => {}
                },
            },
            input = screen.next() => if let Input::Key(key) = input? {
                notice = None;
                match list.take(key) {
                    Some(entry) => return Ok(Some(entry)),
                    None if key == KeyCode::Char('q') => return Ok(None),
                    None => {}
                }
            },
        }
    }
}

async fn own_games(me: &Member, status: &str, limit: &str) -> Result<Vec<Game>> {
    let filters =
        [("player", Some(&*me.player.id)), ("status", Some(status)), ("limit", Some(limit))];
    Ok(me.api.list("games", &filters).await?.items)
}

/// Returns what to say back in the lobby.
async fn visit(screen: &mut Screen, me: &Member, entry: Entry) -> Result<Option<String>> {
    let outing = match entry {
        Entry::Lobby(id) => Outing::Join(id),
        Entry::Game(id) => Outing::Watch(id),
        Entry::Replay(id) => {
            let game: Game = me.api.get(&["games", &id]).await?;
            let analyst =
                Analyst { house: me.api.house(&game.house_id).await?, api: Some(me.api.clone()) };
            return replay::replay(screen, game, analyst, false, None).await.map(|()| None);
        }
        Entry::Start(start) => match (start, form::fill(screen, me, start).await?) {
            (_, None) => return Ok(None),
            (Start::Host, Some(Choice { proposal, .. })) => Outing::Host(proposal),
            (Start::Computer, Some(Choice { proposal, level, .. })) => {
                Outing::Computer { level, proposal }
            }
            (Start::Pair, Some(Choice { proposal, .. })) => {
                Outing::Pair { clock: proposal.terms.clock, rated: proposal.terms.rated }
            }
            (Start::Local, Some(Choice { house, .. })) => {
                let house = house.expect("this form offers stored houses alone");
                let referee = Referee::between_people(house.clone());
                return outing::offline(screen, house, referee).await.map(|()| None);
            }
        },
    };
    outing::online(screen, me, outing).await
}
