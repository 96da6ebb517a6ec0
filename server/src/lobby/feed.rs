//! The live lists of lobbies and games.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use catchme_protocol::ServerMessage;

use crate::app::App;
use crate::base::error::Result;
use crate::base::lock::Lock;
use crate::matches;
use crate::storage::{GameFilter, Window};
use crate::web::socket::{Asker, Frame, Socket};

const LOBBIES: usize = 50;
const GAMES: usize = 12;

/// Each subscriber, with a digest of the lists it was last sent.
#[derive(Default)]
pub struct Feed(Lock<HashMap<u64, (Arc<Socket>, u64)>>);

impl Feed {
    pub fn unsubscribe(&self, socket: &Socket) {
        self.0.lock().remove(&socket.id);
    }
}

pub async fn subscribe(app: &Arc<App>, asker: &Asker) -> Result<()> {
    let (frame, digest) = lists(app).await?;
    asker.answer(frame);
    app.feed.0.lock().insert(asker.socket.id, (asker.socket.clone(), digest));
    Ok(())
}

/// Sends the lists to those for whom they have changed.
pub async fn publish(app: Arc<App>) -> Result<()> {
    if app.feed.0.lock().is_empty() {
        return Ok(());
    }
    let (frame, digest) = lists(&app).await?;
    for (socket, sent) in app.feed.0.lock().values_mut() {
        if std::mem::replace(sent, digest) != digest {
            socket.push(frame.clone());
        }
    }
    Ok(())
}

/// The digest leaves the clocks out, since they change without anything happening.
async fn lists(app: &Arc<App>) -> Result<(Frame, u64)> {
    let filter = GameFilter { live: Some(true), ..GameFilter::default() };
    let mut live = Vec::new();
    for sheet in app.store.games(&filter, Window::first(GAMES)).await?.items {
        live.push(matches::look(app, &sheet).await?);
    }
    live.retain(|game| game.position.result.is_none());
    let lobbies = app.lobbies.page(None, Window::first(LOBBIES)).items;
    let mut digest = DefaultHasher::new();
    for lobby in &lobbies {
        (&lobby.id, &lobby.host.name).hash(&mut digest);
    }
    for game in &live {
        let names = (&game.house_name, &game.players.gangster.name, &game.players.sheriff.name);
        (&game.id, game.version, game.watchers, names).hash(&mut digest);
    }
    Ok((Frame::new(&ServerMessage::Lobbies { lobbies, live }), digest.finish()))
}
