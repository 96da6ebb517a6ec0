//! What the server does by the clock.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use crate::app::App;
use crate::base::error::Result;
use crate::lobby;
use crate::matches::{self, Command};
use crate::storage::Order;
use crate::web::socket::Farewell;

/// An operator's change takes effect within two seconds.
const ORDERS: Duration = Duration::from_millis(400);
/// The most downtime that a crash can charge to an untimed game's 14 days.
const HEARTBEAT_ROUNDS: u32 = 10;

/// Each chore has a task of its own, so that one that waits for storage holds up no other.
pub fn spawn(app: &Arc<App>) -> JoinSet<()> {
    let round = app.waits.round;
    let mut chores = JoinSet::new();
    chores.spawn(every(round, app.clone(), lobby::sweep));
    chores.spawn(every(round, app.clone(), lobby::pair_waiting));
    chores.spawn(every(round, app.clone(), lobby::publish));
    chores.spawn(every(round, app.clone(), wake_games));
    chores.spawn(every(round, app.clone(), probe_outage));
    chores.spawn(every(round * HEARTBEAT_ROUNDS, app.clone(), heartbeat));
    chores.spawn(every(ORDERS, app.clone(), obey_orders));
    let app = app.clone();
    chores.spawn(async move { app.bundler.run().await });
    chores
}

async fn every<F>(pause: Duration, app: Arc<App>, chore: impl Fn(Arc<App>) -> F)
where
    F: Future<Output = Result<()>> + Send + 'static,
{
    loop {
        tokio::time::sleep(pause).await;
        // A failure or a panic has been logged where it arose, and the next round tries again.
        let _ = tokio::spawn(chore(app.clone())).await;
    }
}

async fn wake_games(app: Arc<App>) -> Result<()> {
    for id in app.store.games_to_wake().await? {
        app.matches.get(&app, &id).send(Command::Wake).await;
    }
    Ok(())
}

async fn probe_outage(app: Arc<App>) -> Result<()> {
    if app.store.is_failing() { app.store.note_running().await } else { Ok(()) }
}

async fn heartbeat(app: Arc<App>) -> Result<()> {
    app.rates.forget_idle();
    app.store.note_running().await
}

/// Obeying an order twice does no harm, so it is cleared only afterwards.
async fn obey_orders(app: Arc<App>) -> Result<()> {
    let orders = app.store.orders().await?;
    let Some(&(last, _)) = orders.last() else { return Ok(()) };
    for (_, order) in orders {
        match order {
            Order::SignOut { player_id } => {
                app.passwords.forgive(&player_id);
                app.hub.sign_out(&player_id, None, Farewell::SIGNED_OUT);
            }
            Order::Ban { player_id } => {
                matches::remove_player(&app, &player_id, Farewell::BANNED).await?
            }
            Order::RefreshHouse { house_id } => {
                app.store.forget_house(&house_id);
                lobby::withdraw(&app, app.lobbies.in_house(&house_id)).await?;
                app.matches.tell_all(|| Command::HouseChanged(house_id.clone())).await;
            }
            Order::HideLine { game_id, line_id } => {
                app.matches.get(&app, &game_id).send(Command::HideLine(line_id)).await;
            }
        }
    }
    app.store.clear_orders_up_to(last).await
}
