//! Waiting for a game to begin.

use std::sync::Arc;

use catchme_protocol::{ClientMessage, Game, HouseSize, Lobby, ServerMessage, Terms};
use catchme_rules::House;
use crossterm::event::KeyCode;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;
use tokio::time::Instant;

use super::Screen;
use super::input::Input;
use super::outing::Outing;
use super::page::{Page, paragraph};
use crate::failure::{Failure, Result};
use crate::link::{Link, News};
use crate::phrases;
use crate::server::Member;

struct Waiting<'a> {
    me: &'a Member,
    outing: Outing,
    /// The lobby that this player is hosting.
    lobby: Option<Lobby>,
    /// Their games from before, by which to tell one that began while the line was down.
    earlier_games: Option<Vec<String>>,
    computer_offer: Option<u8>,
    since: Instant,
}

/// The game that `outing` leads to, and its house. `None` if the user gives up.
pub async fn wait(
    screen: &mut Screen,
    me: &Member,
    link: &mut Link,
    outing: Outing,
) -> Result<Option<(Game, Arc<House>)>> {
    let since = Instant::now();
    let mut waiting =
        Waiting { me, outing, lobby: None, earlier_games: None, computer_offer: None, since };
    loop {
        waiting.show(screen, link)?;
        let news = tokio::select! {
            news = link.next() => news?,
            input = screen.next() => match input? {
                Input::Key(key) if waiting.leaves_on(key, link) => return Ok(None),
                _ => continue,
            },
        };
        let News::Message(message) = news else { continue };
        match waiting.hear(*message, link).await {
            Ok(Some(found)) => {
                if since.elapsed().as_secs() > 2 {
                    screen.ring();
                }
                return Ok(Some(found));
            }
            // The link is down too, and all is asked again when it comes back.
            Ok(None) | Err(Failure::Unreachable(_)) => {}
            Err(failure) => return Err(failure),
        }
    }
}

impl Waiting<'_> {
    async fn hear(
        &mut self,
        message: ServerMessage,
        link: &Link,
    ) -> Result<Option<(Game, Arc<House>)>> {
        match message {
            // The first message on every connection.
            ServerMessage::YourGames { game_ids } => {
                let earlier = self.earlier_games.get_or_insert_with(|| game_ids.clone());
                let begun = game_ids.into_iter().find(|id| !earlier.contains(id));
                if let (Some(id), false) = (begun, matches!(self.outing, Outing::Watch(_))) {
                    self.outing = Outing::Watch(id);
                }
                self.ask(link).await?;
            }
            ServerMessage::LobbyCreated { lobby_id } => {
                self.outing = Outing::Join(lobby_id);
                self.ask(link).await?;
            }
            ServerMessage::Snapshot { game, .. } if self.is_awaited(&game) => {
                self.outing = Outing::Watch(game.id.clone());
                let house = self.me.api.house(&game.house_id).await?;
                return Ok(Some((*game, house)));
            }
            ServerMessage::Snapshot { game, .. } => {
                link.send(ClientMessage::Unwatch { game_id: game.id })
            }
            ServerMessage::ComputerOffered { level } => self.computer_offer = Some(level),
            ServerMessage::LobbyClosed { lobby_id, reason }
                if self.lobby.as_ref().is_some_and(|lobby| lobby.id == lobby_id) =>
            {
                return Err(Failure::Said(say!("lobby-closed", reason = reason)));
            }
            ServerMessage::SeekClosed { reason } if matches!(self.outing, Outing::Pair { .. }) => {
                return Err(Failure::Said(say!("seek-closed", reason = reason)));
            }
            ServerMessage::Error { problem, .. } => return Err(Failure::Refused(problem)),
            _ => {}
        }
        Ok(None)
    }

    /// Asks for the outing, or finds out what has become of it.
    async fn ask(&mut self, link: &Link) -> Result<()> {
        link.send(match self.outing.clone() {
            Outing::Host(terms) => ClientMessage::CreateLobby(terms),
            Outing::Watch(game_id) => ClientMessage::Watch { game_id },
            Outing::Pair { clock, rated } => ClientMessage::QuickPair { clock, rated },
            Outing::Computer { level, terms } => ClientMessage::PlayComputer { level, terms },
            Outing::Join(id) => match self.me.api.get::<Lobby>(&["lobbies", &id]).await {
                Ok(lobby) if lobby.host.id == self.me.player.id => {
                    self.lobby = Some(lobby);
                    return Ok(());
                }
                Ok(_) => ClientMessage::JoinLobby { lobby_id: id },
                Err(failure) if failure.is("lobby_taken") => ClientMessage::Watch { game_id: id },
                // A public lobby does not outlive an outage, so it is opened afresh.
                Err(failure) if failure.is("lobby_not_found") => {
                    let lobby = self.lobby.take().filter(|lobby| !lobby.terms.private);
                    let terms = lobby.ok_or(failure)?.terms;
                    self.outing = Outing::Host(terms.clone());
                    ClientMessage::CreateLobby(terms)
                }
                Err(failure) => return Err(failure),
            },
        });
        Ok(())
    }

    /// Any game of the player's may be announced here, such as one from another terminal.
    fn is_awaited(&self, game: &Game) -> bool {
        match &self.outing {
            Outing::Host(_) => false,
            Outing::Join(id) | Outing::Watch(id) => *id == game.id,
            Outing::Pair { .. } => game.duel.is_some(),
            Outing::Computer { .. } => {
                game.duel.is_some() || game.players.find(|player| player.level.is_some()).is_some()
            }
        }
    }

    fn leaves_on(&mut self, key: KeyCode, link: &Link) -> bool {
        match (key, &self.lobby, &self.outing, self.computer_offer) {
            (KeyCode::Char('q'), Some(lobby), ..) if lobby.terms.private => {}
            (KeyCode::Char('q') | KeyCode::Esc, Some(lobby), ..) => {
                link.send(ClientMessage::CancelLobby { lobby_id: lobby.id.clone() });
            }
            (KeyCode::Char('q') | KeyCode::Esc, _, Outing::Pair { .. }, _) => {
                link.send(ClientMessage::CancelPairing);
            }
            (KeyCode::Char('q') | KeyCode::Esc, ..) => {}
            (KeyCode::Char('c'), _, &Outing::Pair { clock, .. }, Some(level)) => {
                let terms =
                    Terms { clock, fresh_house: Some(HouseSize::Medium), ..Terms::default() };
                link.send(ClientMessage::CancelPairing);
                link.send(ClientMessage::PlayComputer { level, terms: terms.clone() });
                (self.outing, self.computer_offer) = (Outing::Computer { level, terms }, None);
                return false;
            }
            _ => return false,
        }
        true
    }

    fn show(&self, screen: &mut Screen, link: &Link) -> Result<()> {
        let mut keys = vec![("Esc", "cancel")];
        let (plain, dim, bright) = (Style::new(), Style::new().dim(), Style::new().cyan().bold());
        let mut parts = Vec::new();
        match (&self.lobby, &self.outing) {
            (Some(lobby), _) => {
                let address = &self.me.api.address;
                parts.push((say!("waiting-for-guest"), plain.bold()));
                parts.push((phrases::offer(lobby).join(" · "), plain));
                parts.push((say!("send-link"), plain));
                parts.push((address.page(&["lobbies", &lobby.id]).into(), bright));
                parts.push((say!("how-to-join"), dim));
                parts.extend(address.is_loopback().then(|| (say!("link-is-local"), dim)));
                keys.extend(lobby.terms.private.then_some(("q", "leave-open")));
            }
            (_, Outing::Pair { clock, .. }) => {
                parts.push((
                    say!("waiting-for-pair", clock = phrases::time_control(*clock)),
                    plain.bold(),
                ));
                if let Some(level) = self.computer_offer {
                    parts.push((say!("computer-offered", level = level), bright));
                    keys.push(("c", "play-computer"));
                }
            }
            _ => parts.push((say!("connecting"), plain)),
        }
        let waited = self.since.elapsed().as_secs();
        let page = Page {
            title: say!("game-title"),
            corner: format!(
                "{} · {}:{:02}",
                phrases::player(&self.me.player),
                waited / 60,
                waited % 60
            ),
            reconnecting: link.is_down(),
            prompt: self.me.notice.clone().unwrap_or_default().yellow(),
            keys,
            ticking: true,
            ..Page::default()
        };
        screen.show(&page, |buffer, area| {
            let gap = (area.height > 14).then(Line::default);
            let part = |(text, style): (String, Style)| {
                gap.clone().into_iter().chain(paragraph(&text, area.width, style))
            };
            Text::from_iter(parts.into_iter().flat_map(part)).render(area, buffer);
        })
    }
}
