//! Two players and a spectator, who check every event that they are sent.

use std::time::{Duration, Instant};

use catchme_protocol::{
    ClientMessage, Game, GameId, RoleChoice, ServerMessage, Terms, TimeControl, WallId,
};
use rand::seq::IteratorRandom;

use crate::server::Server;
use crate::socket::{Gone, Socket};

pub struct Trio {
    /// The Gangster's token, and the Sheriff's.
    pub tokens: [String; 2],
    /// The Gangster's socket, the Sheriff's and the spectator's.
    sockets: [Socket; 3],
    game: Game,
    pub finished: usize,
}

impl Trio {
    pub async fn guests(server: &Server) -> [String; 2] {
        [server.guest().await.token, server.guest().await.token]
    }

    pub async fn seat(address: &str, tokens: [String; 2], house: &str) -> Result<Trio, Gone> {
        Trio::seat_apart([address; 3], tokens, house).await
    }

    /// Each of the three connects to an address of their own.
    pub async fn seat_apart(
        addresses: [&str; 3],
        tokens: [String; 2],
        house: &str,
    ) -> Result<Trio, Gone> {
        let mut sockets = connect(addresses, &tokens).await;
        let [gangster, sheriff, spectator] = &mut sockets;
        let clock = TimeControl { initial_s: 600, increment_s: 5 };
        let id = start_game(gangster, sheriff, terms(house, clock)).await?;
        gangster.watch(&id).await?;
        Ok(Trio { game: spectator.watch(&id).await?, tokens, sockets, finished: 0 })
    }

    pub fn game_id(&self) -> &str {
        &self.game.id
    }

    pub fn is_over(&self) -> bool {
        self.game.position.result.is_some()
    }

    /// Makes one move, after a rematch if need be, and returns how long the opponent waited for it.
    pub async fn advance(&mut self) -> Result<Duration, Gone> {
        if self.is_over() {
            self.rematch().await?;
        }
        self.set_urgent(true);
        let Game { id, version, position, moves, .. } = &mut self.game;
        let (wall, mover) = (safe_wall(&position.legal, &position.surrenders), moves.len() % 2);
        let (sent, mut waited) = (Instant::now(), None);
        self.sockets[mover]
            .send(ClientMessage::Move { game_id: id.clone(), version: *version, wall })
            .await?;
        let (expected, plies) = ((*version + 1, wall), moves.len());
        for reader in [1 - mover, mover, 2] {
            let moved = match self.sockets[reader].next().await? {
                ServerMessage::Moved(moved)
                    if (moved.version, moved.wall) == expected && moved.game_id == *id =>
                {
                    moved
                }
                other => panic!("{other:?} instead of {expected:?}"),
            };
            waited.get_or_insert(sent.elapsed());
            moves.resize(plies + 1, wall);
            (*version, position.legal, position.surrenders) =
                (moved.version, moved.legal, moved.surrenders);
            if moved.turn.is_none() {
                let ServerMessage::Ended { result, .. } = self.sockets[reader].next().await? else {
                    panic!("no ending")
                };
                position.result = Some(result);
            }
        }
        self.finished += usize::from(self.is_over());
        Ok(waited.unwrap())
    }

    fn set_urgent(&mut self, is_urgent: bool) {
        for socket in &mut self.sockets[..2] {
            socket.is_urgent = is_urgent;
        }
    }

    async fn rematch(&mut self) -> Result<(), Gone> {
        self.set_urgent(false);
        for socket in &mut self.sockets[..2] {
            socket.send(ClientMessage::Rematch { game_id: self.game.id.clone() }).await?;
        }
        let [first, second, third] = &mut self.sockets;
        let next = [first.snapshot().await?, second.snapshot().await?, third.snapshot().await?];
        let [_, _, game] = next;
        self.enter(game);
        Ok(())
    }

    /// Goes on to a rematch, in which the players have swapped roles.
    fn enter(&mut self, next: Game) {
        self.game = next;
        self.tokens.swap(0, 1);
        self.sockets.swap(0, 1);
    }

    /// Closes the sockets now, and opens new ones once `restarted`. Every move that was announced
    /// must still be there.
    pub async fn reconnect(self, address: &str, restarted: impl Future) -> Result<Trio, Gone> {
        drop(self.sockets);
        restarted.await;
        let sockets = connect([address; 3], &self.tokens).await;
        let mut trio = Trio { sockets, ..self };
        trio.catch_up().await.map(|()| trio)
    }

    async fn catch_up(&mut self) -> Result<(), Gone> {
        loop {
            let [first, second, third] = &mut self.sockets;
            let id = &self.game.id;
            let (game, ..) = tokio::try_join!(first.watch(id), second.watch(id), third.watch(id))?;
            assert!(game.moves.starts_with(&self.game.moves), "a move of {id} was lost");
            // The kill may have come between a rematch's commit and its announcement.
            let Some(id) = game.next_game_id.clone() else {
                self.game = game;
                return Ok(());
            };
            self.enter(Game { id, moves: Vec::new(), ..game });
        }
    }
}

/// A random legal wall that is no needless surrender.
pub fn safe_wall(legal: &[WallId], surrenders: &[WallId]) -> WallId {
    let safe = legal.iter().filter(|wall| !surrenders.contains(wall));
    *safe.choose(&mut rand::rng()).expect("a move")
}

/// A public timed game, for a host who plays the Gangster.
pub fn terms(house: &str, clock: TimeControl) -> Terms {
    let (house_id, role) = (Some(house.into()), RoleChoice::Gangster);
    Terms { house_id, role, clock: Some(clock), ..Terms::default() }
}

/// Starts a game by way of a lobby, and returns its id. Only the guest follows it.
pub async fn start_game(
    host: &mut Socket,
    guest: &mut Socket,
    terms: Terms,
) -> Result<GameId, Gone> {
    host.send(ClientMessage::CreateLobby(terms)).await?;
    let lobby_id = match host.next().await? {
        ServerMessage::LobbyCreated { lobby_id, .. } => lobby_id,
        other => panic!("{other:?} instead of a lobby"),
    };
    guest.send(ClientMessage::JoinLobby { lobby_id }).await?;
    Ok(guest.snapshot().await?.id)
}

async fn connect(addresses: [&str; 3], [gangster, sheriff]: &[String; 2]) -> [Socket; 3] {
    let open = |seat: usize, token| Box::pin(Socket::open(addresses[seat], token));
    tokio::join!(open(0, Some(gangster)), open(1, Some(sheriff)), open(2, None)).into()
}
