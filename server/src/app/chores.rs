//! What the server does in the background.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use super::App;
use super::keep_running::{every, for_each_news, restarting};
use crate::base::pools::request_threads;
use crate::db::Backups;
use crate::features::{accounts, moderation, players};

/// The pause between looks for stored orders. It lets an operator's command take effect within two
/// seconds.
const ORDERS: Duration = Duration::from_millis(400);
/// How often the server records that it is running. After a crash, the time since the last record
/// counts as downtime.
const HEARTBEAT_TICKS: u32 = 10;
/// How often old rows are removed. That reads whole tables, so it is done only once an hour.
const TIDYING_TICKS: u32 = 3600;
/// How often the server checks whether a backup is due.
const BACKUP_TICKS: u32 = 60;
/// The pause after a backup has failed. It is long, since the attempt may have read the whole
/// database.
const FAILED_BACKUP_TICKS: u32 = 900;
/// A tick is *quiet* if the server sends fewer messages than this in it.
const QUIET_MESSAGES: u64 = 1000;
/// After this many quiet ticks in a row, the server has CPU to spare. One is not enough: the first
/// tick after a restart is quiet, and then everybody comes back.
const QUIET_TICKS: u64 = 10;

/// Starts every chore. Each has a task of its own, so that a chore which waits for storage holds up
/// no other.
pub fn spawn(app: &Arc<App>) -> JoinSet<()> {
    let tick = app.config.waits.tick;
    let slowly = tick * HEARTBEAT_TICKS;
    let hourly = tick * TIDYING_TICKS;
    let mut chores = JoinSet::new();
    // The listeners start first, so that they miss no news that the other chores cause.
    let news = app.lobbies.listen_to_games();
    chores.spawn(for_each_news(news, app, |app, news| app.lobbies.update_seeks(news)));
    let news = app.inboxes.listen_to_games();
    chores.spawn(for_each_news(news, app, |app, news| app.inboxes.hear_of_game(news)));
    let news = app.lobbies.listen();
    chores.spawn(for_each_news(news, app, |app, news| app.inboxes.hear_of_lobby(news)));

    chores.spawn(every(tick, app, async |app| app.lobbies.close_expired().await));
    chores.spawn(every(tick, app, async |app| app.lobbies.pair_waiting()));
    chores.spawn(every(tick, app, async |app| app.lobbies.publish().await));
    let publish_changes = every(tick, app, async |app| app.publish_changes().await);
    chores.spawn_on(publish_changes, request_threads());
    chores.spawn(every(tick, app, async |app| app.matches.wake_due().await));
    chores.spawn(restarting(tick, app, |app| app.tournaments.clone().run_directors()));
    chores.spawn(every(tick, app, async |app| app.tournaments.make_scheduled_arenas().await));
    chores.spawn(every(slowly, app, async |app| app.tournaments.forget_idle()));
    chores.spawn(every(slowly, app, async |app| app.accounts.forget_idle()));
    chores.spawn(restarting(tick, app, |app| app.workers.clone().keep_roster()));
    let count_games = restarting(tick, app, async |app| app.insights.count_queued_games().await);
    chores.spawn_on(count_games, request_threads());
    chores.spawn(every(slowly, app, async |app| app.insights.recheck_unsettled()));
    chores.spawn(refill_stock(app.clone()));
    chores.spawn(every(ORDERS, app, async |app| app.orders.obey_all().await));
    chores.spawn(every(tick, app, async |app| app.db.empty_log().await));
    // Sorting every name takes too long for the threads that serve moves.
    let read_names = every(slowly, app, async |app| app.people.read_names().await);
    chores.spawn_on(read_names, request_threads());
    chores.spawn(every(slowly, app, async |app| app.rates.forget_idle()));
    chores.spawn(every(slowly, app, async |app| app.matches.forget_abandoned()));
    chores.spawn(every(slowly, app, async |app| players::widen_idle_ratings(&app.db).await));
    chores.spawn(every(slowly, app, async |app| app.db.note_running().await));
    chores.spawn(every(hourly, app, async |app| app.inboxes.forget_old().await));
    chores.spawn(every(hourly, app, async |app| moderation::forget_closed_reports(&app.db).await));
    chores.spawn(every(hourly, app, async |app| {
        accounts::remove_idle_guests(&app.db, |guest| app.hub.is_online(guest)).await
    }));
    chores.spawn(every(hourly, app, async |app| app.setups.forget_deleted_houses().await));
    chores.spawn(every(hourly, app, expire_backups));
    chores.spawn(every(tick * BACKUP_TICKS, app, back_up_if_due));
    // During an outage, only a write can show that it is over.
    chores.spawn(every(tick, app, async |app| {
        if app.db.is_failing() { app.db.note_running().await } else { Ok(()) }
    }));
    chores
}

/// Whether a backup is due depends on the newest one in the folder, so a restart neither skips a
/// backup nor adds one.
async fn back_up_if_due(app: Arc<App>) {
    let Some(pause) = app.config.backups.every else { return };
    let backups = Backups::new(&app.config.db, &app.config.backups);
    if !backups.is_due(pause).await {
        return tracing::debug!("no backup is due");
    }
    match backups.add(&app.db).await {
        Ok(made) => made.log(),
        Err(sentence) => {
            tracing::error!("{sentence}");
            tokio::time::sleep(app.config.waits.tick * (FAILED_BACKUP_TICKS - BACKUP_TICKS)).await;
        }
    }
}

async fn expire_backups(app: Arc<App>) {
    if let Err(sentence) = Backups::new(&app.config.db, &app.config.backups).expire().await {
        tracing::warn!("{sentence}");
    }
}

/// Keeps fresh houses ready. The feature is told whether the server has CPU to spare for that.
fn refill_stock(app: Arc<App>) -> impl Future<Output = ()> {
    let mut sent_before = 0;
    let mut quiet_ticks = 0;
    every(app.config.waits.tick, &app, move |app| {
        let sent = app.metrics.messages_sent.get();
        let is_quiet = sent - sent_before < QUIET_MESSAGES;
        sent_before = sent;
        quiet_ticks = if is_quiet { quiet_ticks + 1 } else { 0 };
        async move { app.setups.refill(quiet_ticks >= QUIET_TICKS).await }
    })
}
