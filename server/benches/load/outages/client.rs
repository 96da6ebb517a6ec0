//! A player's or a spectator's socket, which checks all that it is told and lives through outages.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use catchme_protocol::{ClientMessage, Clock, Game, GameId, ServerMessage};
use serde::Deserialize;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::Error;

use super::player::Player;
use super::view::View;
use crate::socket::{Gone, Socket};

/// What all clients know of the scenario.
pub struct Hall {
    pub gateways: [String; 2],
    pub killed_gateway: Cell<Option<usize>>,
    /// Set at the end of the run. Players then move without thinking, and offer no more rematches.
    pub is_closing: Cell<bool>,
}

#[derive(Default)]
pub struct Client {
    pub gateway: usize,
    pub player: Option<Player>,
    /// Each game that it has followed. The last is the present one.
    pub views: Vec<View>,
    /// When the present pause began, or the socket died.
    pub paused_at: Option<Instant>,
    /// The beginning and the end of each earlier one.
    pub pauses: Vec<(Instant, Instant)>,
    /// How many moves came as `moved` events. Unlike a snapshot, these prove that live events are
    /// arriving.
    pub moves_heard: usize,
    pub refusals: usize,
    is_reconnecting: bool,
}

/// The `ref` that an answer carries beside its message.
#[derive(Deserialize)]
struct Envelope {
    r#ref: Option<u64>,
}

/// Follows `game_id` and its rematches for ever.
pub async fn run(
    client: Rc<RefCell<Client>>,
    mut socket: Socket,
    mut game_id: GameId,
    hall: Rc<Hall>,
) {
    loop {
        let Err(Gone) = follow(&client, &mut socket, game_id, &hall).await;
        let (gateway, token);
        (gateway, token, game_id) = client.borrow_mut().change_gateway(&hall);
        socket = loop {
            match Socket::try_open(&hall.gateways[gateway], token.as_ref()).await {
                Err(Error::Http(response)) if response.status() == 503 => {
                    sleep(Duration::from_millis(200)).await;
                }
                opened => break opened.expect("a socket on the other gateway"),
            }
        };
    }
}

async fn follow(
    client: &RefCell<Client>,
    socket: &mut Socket,
    game_id: GameId,
    hall: &Hall,
) -> Result<std::convert::Infallible, Gone> {
    socket.send(ClientMessage::Watch { game_id }).await?;
    loop {
        let due = client.borrow().due(hall);
        socket.is_urgent = client.borrow().is_playing();
        tokio::select! {
            biased;
            text = socket.text() => {
                let next = client.borrow_mut().hear(&text?);
                if let Some(game_id) = next {
                    socket.send(ClientMessage::Watch { game_id }).await?;
                }
            }
            () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                let (reference, message) = client.borrow_mut().act();
                socket.send_as(reference, message).await?;
            }
        }
    }
}

impl Client {
    pub fn new(gateway: usize, player: Option<Player>) -> Client {
        Client { gateway, player, ..Client::default() }
    }

    fn due(&self, hall: &Hall) -> Option<Instant> {
        let due = self.player.as_ref()?.due?;
        if !hall.is_closing.get() {
            return Some(due);
        }
        (!self.views.last()?.is_over()).then(Instant::now)
    }

    fn is_playing(&self) -> bool {
        self.player.is_some() && self.views.last().is_some_and(|view| !view.is_over())
    }

    fn act(&mut self) -> (u64, ClientMessage) {
        self.player.as_mut().unwrap().act(self.views.last().unwrap())
    }

    /// Takes in a message. Returns the id of a game to watch, if a rematch began and this socket
    /// was not taken along to it.
    fn hear(&mut self, text: &str) -> Option<GameId> {
        match serde_json::from_str(text).unwrap() {
            ServerMessage::Snapshot { game, .. } => return self.take_snapshot(*game),
            ServerMessage::Moved(moved) => {
                self.view(&moved.game_id).apply(&moved);
                self.moves_heard += 1;
                self.show(&moved.game_id, moved.clock);
            }
            ServerMessage::Ended { game_id, result, clock, .. } => {
                self.view(&game_id).end(result);
                self.show(&game_id, clock);
            }
            ServerMessage::Error { problem, .. } => {
                let player =
                    self.player.as_mut().unwrap_or_else(|| panic!("a spectator got {text}"));
                let envelope: Envelope = serde_json::from_str(text).unwrap();
                player.refused(envelope.r#ref, &problem.code);
                self.refusals += usize::from(problem.code == "server_paused");
            }
            ServerMessage::Paused => {
                self.paused_at.get_or_insert_with(Instant::now);
            }
            ServerMessage::Resumed => self.resume(),
            _ => {}
        }
        None
    }

    fn take_snapshot(&mut self, game: Game) -> Option<GameId> {
        if std::mem::take(&mut self.is_reconnecting) {
            self.resume();
        }
        match self.views.iter_mut().find(|view| view.id == game.id) {
            Some(view) => view.replace(&game),
            None => {
                let last = self.views.last();
                assert!(last.is_none_or(View::is_over), "{} began during {last:?}", game.id);
                self.views.push(View::of(&game));
            }
        }
        self.show(&game.id, game.clock);
        game.next_game_id.filter(|next| self.views.iter().all(|view| view.id != *next))
    }

    fn view(&mut self, game_id: &str) -> &mut View {
        let view = self.views.iter_mut().rfind(|view| view.id == game_id);
        view.unwrap_or_else(|| panic!("an event of {game_id} came before its snapshot"))
    }

    /// Shows the player the position, unless they have gone on to another game.
    fn show(&mut self, game_id: &str, clock: Option<Clock>) {
        let view = self.views.last().filter(|view| view.id == game_id);
        if let Some((player, view)) = self.player.as_mut().zip(view) {
            player.see(view, clock);
        }
    }

    fn resume(&mut self) {
        self.pauses.extend(self.paused_at.take().map(|began| (began, Instant::now())));
    }

    /// Gives the other gateway, the token for it, and the game to watch there.
    fn change_gateway(&mut self, hall: &Hall) -> (usize, Option<String>, GameId) {
        assert_eq!(
            hall.killed_gateway.get(),
            Some(self.gateway),
            "a living gateway closed a socket"
        );
        self.gateway = 1 - self.gateway;
        self.is_reconnecting = true;
        self.paused_at.get_or_insert_with(Instant::now);
        self.player.iter_mut().for_each(Player::lose_socket);
        let token = self.player.as_ref().map(|player| player.session.token.clone());
        (self.gateway, token, self.views.last().unwrap().id.clone())
    }
}
