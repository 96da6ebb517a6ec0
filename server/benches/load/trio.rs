//! Two players and a spectator, who check every event that they are sent.

use std::time::{Duration, Instant};

use catchme_protocol::{
    ClientMessage, Game, RoleChoice, ServerMessage, Session, Terms, TimeControl, WallId,
};
use rand::seq::IteratorRandom;

use crate::process::Server;
use crate::socket::{Gone, Socket};

pub struct Trio {
    /// The Gangster's and the Sheriff's.
    pub tokens: [String; 2],
    /// The same two, and the spectator.
    sockets: [Socket; 3],
    game: Game,
    pub finished: usize,
}

impl Trio {
    pub async fn guests(server: &Server) -> [String; 2] {
        let guest = async || {
            let response =
                server.http.post(format!("http://{}/api/v1/guests", server.address)).send().await;
            response.unwrap().json::<Session>().await.unwrap().token
        };
        [guest().await, guest().await]
    }

    /// A public timed game, by way of a lobby.
    pub async fn seat(address: &str, tokens: [String; 2], house: &str) -> Result<Trio, Gone> {
        let mut sockets = connect(address, &tokens).await;
        let clock = Some(TimeControl { initial_s: 600, increment_s: 5 });
        let terms = Terms {
            house_id: Some(house.to_owned()),
            role: RoleChoice::Gangster,
            clock,
            ..Terms::default()
        };
        sockets[0].send(ClientMessage::CreateLobby(terms)).await?;
        let ServerMessage::LobbyCreated { lobby_id } = sockets[0].next().await? else {
            panic!("no lobby")
        };
        sockets[1].send(ClientMessage::JoinLobby { lobby_id }).await?;
        let id = sockets[1].snapshot().await?.id;
        sockets[0].watch(&id).await?;
        Ok(Trio { game: sockets[2].watch(&id).await?, tokens, sockets, finished: 0 })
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

    async fn rematch(&mut self) -> Result<(), Gone> {
        for socket in &mut self.sockets[..2] {
            socket.send(ClientMessage::Rematch { game_id: self.game.id.clone() }).await?;
        }
        let [first, second, third] = &mut self.sockets;
        let next = [first.snapshot().await?, second.snapshot().await?, third.snapshot().await?];
        let [_, _, game] = next;
        self.enter(game);
        Ok(())
    }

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
        let sockets = connect(address, &self.tokens).await;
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

async fn connect(address: &str, [gangster, sheriff]: &[String; 2]) -> [Socket; 3] {
    let open = |token| Box::pin(Socket::open(address, token));
    tokio::join!(open(Some(gangster)), open(Some(sheriff)), open(None)).into()
}
