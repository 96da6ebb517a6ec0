//! The computer's moves.

use std::sync::Arc;
use std::time::{Duration, Instant};

use catchme_engine::Level;
use catchme_protocol::{Role, WallId};

use crate::app::App;
use crate::game::scoresheet::Scoresheet;

/// Leaves the rest of a second for the commit and the network.
const LONGEST_REPLY: Duration = Duration::from_millis(750);
/// The computer spends at most this part of its clock on one move.
const CLOCK_SHARE: u64 = 20;

pub fn computer_id(level: Level) -> String {
    format!("computer-{}", level.number())
}

/// The computer's move in `sheet`, or `None` if it should be asked again.
///
/// Waiting games share the time, so under load each gets a shallower search rather than a late one.
pub fn reply(
    app: Arc<App>,
    sheet: &Scoresheet,
    level: u8,
) -> impl Future<Output = Option<WallId>> + use<> {
    let (house, position) = (sheet.house.clone(), sheet.position);
    let left_ms = sheet.clocks_ms().map(|left| left[Role::to_move_after(sheet.plies.len())]);
    let allowed = left_ms
        .map_or(LONGEST_REPLY, |ms| Duration::from_millis(ms / CLOCK_SHARE).min(LONGEST_REPLY));
    async move {
        if app.store.is_failing() {
            tokio::time::sleep(app.waits.round).await;
        }
        let (shared, deadline) = (app.clone(), Instant::now() + allowed);
        let search = move || {
            let crew = &shared.crews.replies;
            let rounds = crew.jobs().div_ceil(crew.size).max(1) as u32;
            let limits = super::within(deadline.saturating_duration_since(Instant::now()) / rounds);
            catchme_engine::choose(
                &house.plan,
                &position,
                Level::new(level)?,
                rand::random(),
                &limits,
            )
        };
        let wall = app.crews.replies.run(search).await.ok().flatten();
        if wall.is_none() {
            tokio::time::sleep(app.waits.round).await;
        }
        wall
    }
}
