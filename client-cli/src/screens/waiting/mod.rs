//! Waiting for a game to begin.

mod view;

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{
    ClientMessage, Game, GameId, HouseSize, Lobby, LobbyEnd, Problem, ServerMessage, Terms,
};
use catchme_rules::House;
use crossterm::event::KeyCode;
use tokio::time::Instant;

use super::Screen;
use super::input::Input;
use super::outing::Outing;
use super::places::Go;
use super::plan_view::PlanView;
use super::screen::Event;
use crate::failure::{Failure, Result};
use crate::link::{Link, News};
use crate::phrases;
use crate::server::Member;
use crate::session::Session;
use crate::words::catalog;

/// After this long the user may be in another window.
const ATTENTION: Duration = Duration::from_secs(3);
/// Nobody tells a spectator that a lobby has become a game.
const LOOK_AGAIN: Duration = Duration::from_secs(1);
/// After a pause, an answer that has not come in this time was lost in it.
const LAST_ANSWERS: Duration = Duration::from_secs(3);

/// How a wait ends.
pub enum Waited {
    Begun(Box<Game>, Arc<House>),
    Left(Go),
}

struct Waiting<'a> {
    me: Member,
    outing: &'a mut Outing,
    /// The lobby that this player is hosting, and its house.
    lobby: Option<Lobby>,
    board: Option<PlanView>,
    /// Their games from before, by which to tell one that began while the line was down.
    earlier_games: Option<Vec<GameId>>,
    computer_offer: Option<u8>,
    /// Set while the game is agreed and its house is being generated.
    house_queue: Option<u32>,
    /// When to ask again: for a spectator who came early, or after a request went unanswered.
    look_again: Option<Instant>,
    /// Whether this socket has asked for a lobby, a seek or a game, which asking again might double.
    proposed: bool,
    /// When to take that request for lost in a pause.
    give_up: Option<Instant>,
    since: Instant,
}

/// Keeps `outing` up to date: once a lobby is open, for one, it is to wait in that lobby.
pub async fn wait(screen: &mut Screen, outing: &mut Outing) -> Result<Waited> {
    // Only a new socket is told which games the player already has.
    if screen.session().greeted && matches!(outing, Outing::Pair(_) | Outing::Computer { .. }) {
        screen.session().reopen().await;
    }
    let now = Instant::now();
    let mut waiting = Waiting {
        me: screen.me().clone(),
        outing,
        lobby: None,
        board: None,
        earlier_games: None,
        computer_offer: None,
        house_queue: None,
        look_again: None,
        proposed: false,
        give_up: None,
        since: now,
    };
    waiting.show(screen)?;
    let mut step = match screen.session().greeted {
        true => waiting.ask(&screen.session().link).await.map(|()| None),
        false => Ok(None),
    };
    loop {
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
        waiting.enter_if_taken(screen.session());
        waiting.show(screen)?;
        step = match screen.next().await? {
            Event::News(news) => waiting.learn(news, screen.session()).await,
            Event::Input(input) => waiting.take(input, screen).await,
            Event::Go(place) => {
                if waiting.lobby.is_none() {
                    waiting.call_off(screen.session()).await;
                }
                Ok(Some(Waited::Left(Go::To(place))))
            }
        };
    }
}

impl Waiting<'_> {
    async fn learn(&mut self, news: News, session: &mut Session) -> Result<Option<Waited>> {
        match news {
            News::Message(ServerMessage::Snapshot { game, .. }) => {
                return self.see(game, session).await;
            }
            News::Message(ServerMessage::Error { problem, .. }) => {
                self.mend(problem, &session.link).await?
            }
            News::Down => self.settle(),
            News::Message(ServerMessage::WaitingForHouse { ahead }) => {
                (self.house_queue, self.give_up) = (Some(ahead), None)
            }
            News::Message(ServerMessage::LobbyCreated { lobby_id: id, already_open }) => {
                if already_open {
                    self.me.notice = Some(say!("challenge-already-open"));
                }
                self.settle();
                *self.outing = Outing::Join(id);
                self.ask(&session.link).await?;
            }
            News::Message(ServerMessage::LobbyClosed { lobby_id, reason })
                if self.lobby_id() == Some(&lobby_id) =>
            {
                return Err(Failure::Said(self.closure(reason)));
            }
            News::Message(message) => return self.hear(message, session).await,
            News::Up => {}
        }
        Ok(None)
    }

    /// Sends the request, unless the server may have it already.
    fn propose(&mut self, request: ClientMessage, link: &Link) {
        if !std::mem::replace(&mut self.proposed, true) {
            link.send(request);
        }
    }

    /// Notes that nothing more can come of the last request.
    fn settle(&mut self) {
        (self.proposed, self.give_up) = (false, None);
    }

    fn lobby_id(&self) -> Option<&GameId> {
        if let Outing::Join(id) = &*self.outing { Some(id) } else { None }
    }

    fn closure(&self, reason: LobbyEnd) -> String {
        match (self.lobby.as_ref().and_then(|lobby| lobby.opponent.as_ref()), reason) {
            (Some(opponent), LobbyEnd::Declined | LobbyEnd::Expired) => {
                say!("challenge-closed", name = catalog().player(opponent), reason = reason)
            }
            _ => say!("lobby-closed", reason = reason),
        }
    }

    /// A timed challenge can be taken hours later, and going to its board would start a clock. So a
    /// host who has left the keys is only called.
    fn holds_back(&self, session: &Session) -> bool {
        let is_timed_challenge =
            |open: &Lobby| open.terms.opponent_id.is_some() && open.terms.clock.is_some();
        self.lobby.as_ref().is_some_and(is_timed_challenge) && !session.is_attended()
    }

    /// Goes to the board once the lobby has become a game.
    fn enter_if_taken(&mut self, session: &mut Session) {
        let Some(open) = self.lobby.as_ref().filter(|open| self.lobby_id() == Some(&open.id))
        else {
            return;
        };
        if session.has_begun(&open.id) && !self.holds_back(session) {
            session.show(Some(&open.id));
            session.link.send(ClientMessage::Watch { game_id: open.id.clone() });
            *self.outing = Outing::Watch(open.id.clone());
        }
    }

    async fn see(&mut self, game: Box<Game>, session: &mut Session) -> Result<Option<Waited>> {
        if !self.is_awaited(&game) {
            session.stray(&game);
            return Ok(None);
        }
        session.show(Some(&game.id));
        *self.outing = Outing::Watch(game.id.clone());
        let house = self.me.api.house(&game.house_id).await?;
        Ok(Some(Waited::Begun(game, house)))
    }

    async fn hear(
        &mut self,
        message: ServerMessage,
        session: &mut Session,
    ) -> Result<Option<Waited>> {
        match message {
            // The first message on every connection, and after a pause.
            ServerMessage::YourGames { game_ids } => {
                (self.look_again, self.house_queue) = (None, None);
                if self.holds_back(session) && game_ids.iter().any(|id| Some(id) == self.lobby_id())
                {
                    return Ok(None);
                }
                let earlier = self.earlier_games.get_or_insert_with(|| game_ids.clone());
                let begun = game_ids.into_iter().find(|id| !earlier.contains(id));
                if let (Some(id), Outing::Pair(_) | Outing::Computer { .. }) = (begun, &self.outing)
                {
                    *self.outing = Outing::Watch(id);
                }
                // A restarted server is given a seek again, but forgets any other request.
                let is_owed = matches!(self.outing, Outing::Host(_) | Outing::Computer { .. });
                self.give_up = (self.proposed && is_owed).then(|| Instant::now() + LAST_ANSWERS);
                self.ask(&session.link).await?;
            }
            ServerMessage::Seeking { .. } => self.house_queue = None,
            ServerMessage::ComputerOffered { level } => self.computer_offer = Some(level),
            ServerMessage::SeekClosed { reason } if matches!(self.outing, Outing::Pair(_)) => {
                return Err(Failure::Said(say!("seek-closed", reason = reason)));
            }
            _ => {}
        }
        Ok(None)
    }

    /// Gets round the refusals that only mean too early or too late.
    async fn mend(&mut self, problem: Problem, link: &Link) -> Result<()> {
        match (problem.code.as_str(), &*self.outing) {
            // The cancellation came too late, and the snapshot is on its way.
            ("already_paired", _) => {}
            // Either it was not done, or asking again first finds out whether it was.
            ("server_paused", _)
            | ("interrupted", Outing::Join(_) | Outing::Watch(_) | Outing::Rematch(_)) => {
                self.settle();
                self.look_again = Some(Instant::now() + LOOK_AGAIN);
            }
            ("interrupted", Outing::Pair(_)) => {}
            ("lobby_taken", Outing::Join(_)) => return self.ask(link).await,
            ("game_not_found", Outing::Watch(id)) => {
                let lobby = self.me.api.lobby(id).await;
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
                self.propose(ClientMessage::CreateLobby(proposal), link);
                return Ok(());
            }
            Outing::Watch(game_id) | Outing::Rematch(game_id) => ClientMessage::Watch { game_id },
            Outing::Pair(wish) => {
                self.propose(ClientMessage::QuickPair(wish), link);
                return Ok(());
            }
            Outing::Computer { level, proposal } => {
                self.propose(ClientMessage::PlayComputer { level, terms: proposal }, link);
                return Ok(());
            }
            Outing::Join(id) => match self.me.api.lobby(&id).await {
                Ok(open) if open.host.id == self.me.player.id => {
                    if let Some(house_id) = &open.terms.house_id {
                        self.board = Some(PlanView::new(self.me.api.house(house_id).await?));
                    }
                    self.lobby = Some(open);
                    return Ok(());
                }
                Ok(_) => ClientMessage::JoinLobby { lobby_id: id },
                Err(failure) if failure.is("lobby_taken") => ClientMessage::Watch { game_id: id },
                // A public lobby does not outlive an outage, so it is opened afresh.
                Err(failure) if failure.is("lobby_not_found") => {
                    let open = self.lobby.take().filter(|open| !open.terms.private);
                    let Some(proposal) = open.map(|open| open.terms) else {
                        return Err(self.answer_to(&id).await.unwrap_or(failure));
                    };
                    *self.outing = Outing::Host(proposal.clone());
                    self.propose(ClientMessage::CreateLobby(proposal), link);
                    return Ok(());
                }
                Err(failure) => return Err(failure),
            },
        });
        Ok(())
    }

    /// What became of a challenge that was closed while this page could not hear of it.
    async fn answer_to(&self, id: &GameId) -> Option<Failure> {
        let inbox = self.me.api.inbox().await.ok()?;
        let (_, text) = phrases::inbox::answers(&inbox).find(|(other, _)| *other == id)?;
        Some(Failure::Said(text))
    }

    /// Any game of the player's may be announced here, such as one from another terminal.
    fn is_awaited(&self, game: &Game) -> bool {
        match &*self.outing {
            Outing::Host(_) => false,
            Outing::Join(id) | Outing::Watch(id) | Outing::Rematch(id) => *id == game.id,
            Outing::Pair(_) => game.duel.is_some(),
            Outing::Computer { .. } => {
                game.duel.is_some() || game.players.find(|player| player.level.is_some()).is_some()
            }
        }
    }

    async fn take(&mut self, input: Input, screen: &mut Screen) -> Result<Option<Waited>> {
        let link = &screen.session().link;
        match input {
            _ if input.is_back() => {
                match &self.lobby {
                    Some(open)
                        if open.terms.private
                            && (input.key() != KeyCode::Esc || link.trouble().is_some()) =>
                    {
                        let key = if open.opponent.is_some() {
                            "challenge-left-open"
                        } else {
                            "left-open"
                        };
                        screen.say(say!(key, link = self.invitation(open)));
                    }
                    _ => self.call_off(screen.session()).await,
                }
                return Ok(Some(Waited::Left(Go::Back)));
            }
            Input::Key(KeyCode::Char('c')) => {
                if let (&Outing::Pair(wish), Some(level)) = (&*self.outing, self.computer_offer) {
                    let fresh_house = Some(HouseSize::Medium);
                    let proposal = Terms {
                        head_start: wish.head_start,
                        clock: wish.clock,
                        fresh_house,
                        ..Terms::default()
                    };
                    *self.outing = Outing::Computer { level, proposal };
                    link.send(ClientMessage::CancelPairing);
                    self.settle();
                    self.ask(link).await?;
                }
            }
            Input::Slide(by) => self.board.iter_mut().for_each(|board| board.slide(by)),
            Input::Tick if link.paused_at().is_some() => {}
            Input::Tick if self.give_up.is_some_and(|at| at <= Instant::now()) => {
                self.call_off(screen.session()).await;
                return Err(Failure::Said(say!("error-interrupted")));
            }
            Input::Tick if self.look_again.is_some_and(|at| at <= Instant::now()) => {
                self.look_again =
                    matches!(self.outing, Outing::Watch(_)).then(|| Instant::now() + LOOK_AGAIN);
                self.ask(link).await?;
            }
            _ => {}
        }
        Ok(None)
    }

    async fn call_off(&self, session: &mut Session) {
        match (&self.lobby, &*self.outing) {
            (Some(open), _) => {
                session.link.send(ClientMessage::CancelLobby { lobby_id: open.id.clone() });
            }
            // Only closing its socket ends a wait for a fresh house.
            (_, Outing::Pair(_) | Outing::Computer { .. } | Outing::Join(_)) => {
                if let Outing::Pair(_) = self.outing {
                    session.link.send(ClientMessage::CancelPairing);
                }
                session.reopen().await;
            }
            // The game may already be followed, and is let go of as the page is left.
            (_, Outing::Watch(id) | Outing::Rematch(id)) => session.show(Some(id)),
            (_, Outing::Host(_)) => {}
        }
    }

    fn invitation(&self, open: &Lobby) -> String {
        self.me.api.address.page(&["lobbies", &open.id]).into()
    }
}
