//! Waiting for a game to begin.

mod view;

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{
    ClientMessage, ComputerGame, Game, HouseQueue, HouseSize, Lobby, LobbyRequest, Problem,
    Proposal, ServerMessage, Terms,
};
use catchme_rules::House;
use crossterm::event::KeyCode;
use tokio::time::Instant;

use super::Screen;
use super::input::Input;
use super::outing::Outing;
use super::plan_view::PlanView;
use crate::failure::{Failure, Result};
use crate::link::{Link, News};
use crate::server::Member;

/// After this long the user may be in another window.
const ATTENTION: Duration = Duration::from_secs(3);
/// Nobody tells a spectator that a lobby has become a game.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

/// How a wait ends.
pub enum Waited {
    Begun(Box<Game>, Arc<House>),
    /// The host has gone, and this link still works.
    LeftOpen(String),
    GaveUp,
}

struct Waiting<'a> {
    me: &'a Member,
    outing: Outing,
    /// The lobby that this player is hosting, and its house.
    lobby: Option<Lobby>,
    board: Option<PlanView>,
    /// What they asked for, if they opened that lobby here.
    proposal: Option<Proposal>,
    /// Their games from before, by which to tell one that began while the line was down.
    earlier_games: Option<Vec<String>>,
    computer_offer: Option<u8>,
    /// Set while the game is agreed and its house is being generated.
    house_queue: Option<HouseQueue>,
    /// When to ask again: for a spectator who came early, or after a request went unanswered.
    look_again: Option<Instant>,
    since: Instant,
}

pub async fn wait(
    screen: &mut Screen,
    me: &Member,
    link: &mut Link,
    outing: Outing,
) -> Result<Waited> {
    let mut waiting = Waiting {
        me,
        outing,
        lobby: None,
        board: None,
        proposal: None,
        earlier_games: None,
        computer_offer: None,
        house_queue: None,
        look_again: None,
        since: Instant::now(),
    };
    loop {
        waiting.show(screen, link.is_down())?;
        let step = tokio::select! {
            news = link.next() => match news? {
                News::Message(message) => waiting.hear(*message, link).await,
                News::WaitingForHouse(queue) => {
                    waiting.house_queue = Some(queue);
                    continue;
                }
                News::Up | News::Down | News::Actions(_) => continue,
            },
            input = screen.next() => waiting.take(input?, link).await,
        };
        match step {
            Ok(Some(waited)) => {
                if matches!(waited, Waited::Begun(..)) && waiting.since.elapsed() > ATTENTION {
                    screen.ring();
                }
                return Ok(waited);
            }
            Ok(None) => {}
            Err(Failure::Unreachable(_)) => waiting.look_again = Some(Instant::now() + LOOK_AGAIN),
            Err(failure) => return Err(failure),
        }
    }
}

impl Waiting<'_> {
    async fn hear(&mut self, message: ServerMessage, link: &Link) -> Result<Option<Waited>> {
        match message {
            // The first message on every connection.
            ServerMessage::YourGames { game_ids } => {
                (self.look_again, self.house_queue) = (None, None);
                let earlier = self.earlier_games.get_or_insert_with(|| game_ids.clone());
                let begun = game_ids.into_iter().find(|id| !earlier.contains(id));
                if let (Some(id), Outing::Pair { .. } | Outing::Computer { .. }) =
                    (begun, &self.outing)
                {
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
                return Ok(Some(Waited::Begun(game, house)));
            }
            ServerMessage::Snapshot { game, .. } => {
                link.send(ClientMessage::Unwatch { game_id: game.id })
            }
            ServerMessage::Seeking { .. } => self.house_queue = None,
            ServerMessage::ComputerOffered { level } => self.computer_offer = Some(level),
            ServerMessage::LobbyClosed { lobby_id, reason }
                if self.lobby.as_ref().is_some_and(|lobby| lobby.id == lobby_id) =>
            {
                return Err(Failure::Said(say!("lobby-closed", reason = reason)));
            }
            ServerMessage::SeekClosed { reason } if matches!(self.outing, Outing::Pair { .. }) => {
                return Err(Failure::Said(say!("seek-closed", reason = reason)));
            }
            ServerMessage::Error { problem, .. } => self.mend(problem, link).await?,
            _ => {}
        }
        Ok(None)
    }

    /// Gets round the refusals that only mean too early or too late.
    async fn mend(&mut self, problem: Problem, link: &Link) -> Result<()> {
        match (problem.code.as_str(), &self.outing) {
            // The cancellation came too late, and the snapshot is on its way.
            ("already_paired", _) => {}
            ("lobby_taken", Outing::Join(_)) => return self.ask(link).await,
            ("game_not_found", Outing::Watch(id)) => {
                let lobby = self.me.api.get::<Lobby>(&["lobbies", id]).await;
                if lobby.is_err_and(|failure| failure.is("lobby_not_found")) {
                    return Err(Failure::Refused(problem));
                }
                self.look_again = Some(Instant::now() + LOOK_AGAIN);
            }
            _ => return Err(Failure::Refused(problem)),
        }
        Ok(())
    }

    /// Asks for the outing, or finds out what has become of it.
    async fn ask(&mut self, link: &Link) -> Result<()> {
        link.send(match self.outing.clone() {
            Outing::Host(proposal) => {
                self.host(proposal, link);
                return Ok(());
            }
            Outing::Watch(game_id) => ClientMessage::Watch { game_id },
            Outing::Pair { clock, rated } => ClientMessage::QuickPair { clock, rated },
            Outing::Computer { level, proposal } => {
                link.propose(LobbyRequest::PlayComputer(ComputerGame::new(level, proposal)));
                return Ok(());
            }
            Outing::Join(id) => match self.me.api.get::<Lobby>(&["lobbies", &id]).await {
                Ok(lobby) if lobby.host.id == self.me.player.id => {
                    if let Some(house_id) = &lobby.terms.house_id {
                        self.board = Some(PlanView::new(self.me.api.house(house_id).await?));
                    }
                    self.lobby = Some(lobby);
                    return Ok(());
                }
                Ok(_) => ClientMessage::JoinLobby { lobby_id: id },
                Err(failure) if failure.is("lobby_taken") => ClientMessage::Watch { game_id: id },
                // A public lobby does not outlive an outage, so it is opened afresh.
                Err(failure) if failure.is("lobby_not_found") => {
                    let lobby = self.lobby.take().filter(|lobby| !lobby.terms.private);
                    let terms = lobby.ok_or(failure)?.terms;
                    let proposal = self.proposal.take().unwrap_or_else(|| terms.into());
                    self.host(proposal, link);
                    return Ok(());
                }
                Err(failure) => return Err(failure),
            },
        });
        Ok(())
    }

    fn host(&mut self, proposal: Proposal, link: &Link) {
        (self.outing, self.proposal) = (Outing::Host(proposal.clone()), Some(proposal.clone()));
        link.propose(LobbyRequest::CreateLobby(proposal));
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

    async fn take(&mut self, input: Input, link: &Link) -> Result<Option<Waited>> {
        match input {
            Input::Key(key @ (KeyCode::Char('q') | KeyCode::Esc)) => {
                return Ok(Some(self.leave(key != KeyCode::Esc, link)));
            }
            Input::Key(KeyCode::Char('c')) => {
                if let (&Outing::Pair { clock, .. }, Some(level)) =
                    (&self.outing, self.computer_offer)
                {
                    let fresh_house = Some(HouseSize::Medium);
                    let terms = Terms { clock, fresh_house, ..Terms::default() };
                    self.outing = Outing::Computer { level, proposal: terms.into() };
                    link.send(ClientMessage::CancelPairing);
                    self.ask(link).await?;
                }
            }
            Input::Slide(by) => self.board.iter_mut().for_each(|board| board.slide(by)),
            Input::Tick if self.look_again.is_some_and(|at| at <= Instant::now()) => {
                self.look_again =
                    matches!(self.outing, Outing::Watch(_)).then(|| Instant::now() + LOOK_AGAIN);
                self.ask(link).await?;
            }
            _ => {}
        }
        Ok(None)
    }

    fn leave(&self, keep_invitation: bool, link: &Link) -> Waited {
        match (&self.lobby, &self.outing) {
            (Some(lobby), _) if lobby.terms.private && keep_invitation => {
                return Waited::LeftOpen(self.invitation(lobby));
            }
            (Some(lobby), _) => {
                link.send(ClientMessage::CancelLobby { lobby_id: lobby.id.clone() })
            }
            (_, Outing::Pair { .. }) => link.send(ClientMessage::CancelPairing),
            _ => {}
        }
        Waited::GaveUp
    }

    fn invitation(&self, lobby: &Lobby) -> String {
        self.me.api.address.page(&["lobbies", &lobby.id]).into()
    }
}
