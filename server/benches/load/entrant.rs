//! A player in a tournament, who asks for what a page would.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use catchme_protocol::{
    ClientMessage, GameId, PlayerId, Role, ServerMessage, Session, TournamentId, WallId,
};
use serde_json::json;
use tokio::sync::mpsc::UnboundedSender;
use tokio::time::{Instant, sleep_until};

use crate::socket::{Gone, Socket};
use crate::trio::safe_wall;

/// What all of a tournament's entrants share: its settings, and where they report their timings.
pub struct Hall {
    pub tournament_id: TournamentId,
    /// The mean time that a player thinks. Each move takes from half of this to one and a half
    /// times this.
    pub thinking: Duration,
    /// When each game's latest move was sent.
    pub sent: Mutex<HashMap<GameId, Instant>>,
    /// Gets the time at which each player received the first snapshot of a new duel.
    pub seated: UnboundedSender<Instant>,
    /// How long a move took to reach the opponent.
    pub waits: UnboundedSender<Duration>,
}

pub struct Entrant {
    id: PlayerId,
    socket: Socket,
    hall: Arc<Hall>,
    game_id: GameId,
    version: u32,
    role: Role,
    next_move: Option<(Instant, WallId)>,
}

impl Entrant {
    pub async fn connect(address: &str, session: Session, hall: Arc<Hall>) -> Entrant {
        let (id, socket) = (session.player.id, Socket::open(address, Some(&session.token)).await);
        let (game_id, role) = (GameId::default(), Role::Gangster);
        let mut entrant = Entrant { id, socket, hall, game_id, version: 0, role, next_move: None };
        entrant.watch(&["watch_entrant", "watch_tournament"]).await.unwrap();
        entrant
    }

    /// Plays every game that comes, and watches the table between duels.
    pub async fn play(mut self) -> Result<(), Gone> {
        loop {
            let (at, wall) = self.next_move.unwrap_or((Instant::now(), WallId(0)));
            tokio::select! {
                text = self.socket.text() => self.hear(&text?).await?,
                () = sleep_until(at), if self.next_move.is_some() => self.cross(wall).await?,
            }
        }
    }

    async fn watch(&mut self, kinds: &[&str]) -> Result<(), Gone> {
        for kind in kinds {
            self.socket
                .send(json!({"type": kind, "tournament_id": self.hall.tournament_id}))
                .await?;
        }
        Ok(())
    }

    async fn cross(&mut self, wall: WallId) -> Result<(), Gone> {
        let (game_id, version) = (self.game_id.clone(), self.version);
        self.next_move = None;
        self.hall.sent.lock().unwrap().insert(game_id.clone(), Instant::now());
        self.socket.send(ClientMessage::Move { game_id, version, wall }).await
    }

    async fn hear(&mut self, text: &str) -> Result<(), Gone> {
        // Tables are skipped unparsed, or the benchmark's own work would be counted in the moves'
        // times.
        if text.starts_with(r#"{"type":"tournament""#) {
            return Ok(());
        }
        match serde_json::from_str(text).unwrap() {
            ServerMessage::Snapshot { game, previous_game_id, .. } => {
                if previous_game_id.is_none() {
                    let _ = self.hall.seated.send(Instant::now());
                }
                let is_mine = |&role: &Role| game.players[role].id == self.id;
                self.role = Role::BOTH.into_iter().find(is_mine).unwrap();
                self.socket.is_urgent = true;
                (self.game_id, self.version) = (game.id, game.version);
                self.think(game.position.turn, &game.position.legal, &game.position.surrenders);
            }
            ServerMessage::Moved(moved) => {
                assert_eq!((&moved.game_id, moved.version), (&self.game_id, self.version + 1));
                if moved.role != self.role {
                    let sent_at = self.hall.sent.lock().unwrap()[&self.game_id];
                    let _ = self.hall.waits.send(sent_at.elapsed());
                }
                self.version = moved.version;
                self.think(moved.turn, &moved.legal, &moved.surrenders);
            }
            ServerMessage::Ended { game_id, duel, .. } if duel.as_ref().unwrap().game == 2 => {
                self.socket.is_urgent = false;
                self.socket.tell(ClientMessage::Unwatch { game_id }).await?;
                self.watch(&["watch_tournament"]).await?;
            }
            ServerMessage::Error { .. } => panic!("{text}"),
            ServerMessage::GameReady { game_id, .. } => {
                self.socket.send(ClientMessage::Watch { game_id }).await?;
                self.watch(&["unwatch_tournament", "watch_entrant"]).await?;
            }
            _ => {}
        }
        Ok(())
    }

    fn think(&mut self, turn: Option<Role>, legal: &[WallId], surrenders: &[WallId]) {
        let at = Instant::now() + self.hall.thinking.mul_f64(rand::random_range(0.5..1.5));
        self.next_move = (turn == Some(self.role)).then(|| (at, safe_wall(legal, surrenders)));
    }
}
