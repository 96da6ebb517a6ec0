//! Quick pairing.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{Closure, HouseSize, Player, PlayerKind, ServerMessage, Terms, TimeControl};
use tokio::time::Instant;

use super::terms;
use crate::app::App;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::lock::Lock;
use crate::web::socket::{Asker, Socket};
use crate::{matches, studies};

/// What a guest is paired as.
const UNRATED: f64 = 1500.0;

/// Oldest first, and one for each player.
#[derive(Default)]
pub struct Pairing(Lock<Vec<Seek>>);

struct Seek {
    asker: Asker,
    player: Player,
    clock: Option<TimeControl>,
    rated: bool,
    since: Instant,
    offered_computer: bool,
}

/// How far apart two ratings may be once the earlier player has waited this long.
fn window(waited: Duration) -> f64 {
    200.0 + 50.0 * waited.as_secs_f64()
}

impl Seek {
    fn rating(&self) -> f64 {
        self.player.rating.map_or(UNRATED, |rating| rating.value)
    }

    /// The gap in rating to a `later` seek, if the two can be paired.
    fn gap(&self, later: &Seek, app: &App) -> Option<f64> {
        let wish = |seek: &Seek| (seek.clock, seek.rated, seek.player.kind == PlayerKind::Bot);
        let gap = (self.rating() - later.rating()).abs();
        let fits = wish(self) == wish(later) && gap <= window(self.since.elapsed());
        (fits && !app.ignores.keep_apart(&self.player.id, &later.player.id)).then_some(gap)
    }

    fn close(&self, reason: Closure) {
        self.asker.socket.send(&ServerMessage::SeekClosed { reason });
    }
}

impl Pairing {
    pub fn cancel(&self, asker: &Asker) -> Result<()> {
        let id = asker.player_id()?;
        let seeks = self.remove(|seek| seek.player.id == id);
        seeks
            .iter()
            .filter(|seek| seek.asker.socket.id != asker.socket.id)
            .for_each(|seek| seek.close(Closure::Cancelled));
        asker.reply(&ServerMessage::SeekClosed { reason: Closure::Cancelled });
        Ok(())
    }

    pub fn drop_socket(&self, socket: &Socket) {
        self.remove(|seek| seek.asker.socket.id == socket.id);
    }

    pub fn withdraw_timed(&self, player_id: &str) {
        let seeks = self.remove(|seek| seek.player.id == player_id && seek.clock.is_some());
        seeks.iter().for_each(|seek| seek.close(Closure::Withdrawn));
    }

    fn remove(&self, test: impl Fn(&Seek) -> bool) -> Vec<Seek> {
        self.0.lock().extract_if(.., |seek| test(seek)).collect()
    }
}

pub async fn seek(
    app: &Arc<App>,
    asker: &Asker,
    clock: Option<TimeControl>,
    rated: bool,
) -> Result<()> {
    let player = terms::proposer(app, asker).await?;
    terms::check_player(app, &player, clock, rated)?;
    studies::stock_up(app, HouseSize::Medium);
    let seek = Seek {
        asker: asker.clone(),
        player,
        clock,
        rated,
        since: Instant::now(),
        offered_computer: false,
    };
    let pair = {
        let mut seeks = app.pairing.0.lock();
        let replaced = seeks.extract_if(.., |earlier| earlier.player.id == seek.player.id);
        replaced
            .filter(|earlier| earlier.asker.socket.id != asker.socket.id)
            .for_each(|earlier| earlier.close(Closure::Cancelled));
        match closest(seeks.iter().map(|earlier| earlier.gap(&seek, app))) {
            Some(index) => [seeks.remove(index), seek],
            None => {
                asker.socket.send(&ServerMessage::Seeking { clock, rated });
                seeks.push(seek);
                return Ok(());
            }
        }
    };
    start_duel(app.clone(), pair).await;
    Ok(())
}

/// Pairs those whose windows have grown to meet, and offers the computer to those left waiting.
pub async fn pair_waiting(app: Arc<App>) -> Result<()> {
    let mut seeks = app.pairing.0.lock();
    let mut index = 0;
    while let Some((seek, later)) = seeks[index..].split_first_mut() {
        if let Some(offset) = closest(later.iter().map(|later| seek.gap(later, &app))) {
            let second = seeks.remove(index + 1 + offset);
            tokio::spawn(start_duel(app.clone(), [seeks.remove(index), second]));
            continue;
        }
        if seek.since.elapsed() >= app.waits.computer_offer
            && !std::mem::replace(&mut seek.offered_computer, true)
        {
            let level = (3.0 + (seek.rating() - UNRATED) / 200.0).round().clamp(1.0, 6.0) as u8;
            seek.asker.socket.send(&ServerMessage::ComputerOffered { level });
        }
        index += 1;
    }
    Ok(())
}

fn closest(gaps: impl Iterator<Item = Option<f64>>) -> Option<usize> {
    let fitting = gaps.enumerate().filter_map(|(index, gap)| Some((index, gap?)));
    fitting.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

async fn start_duel(app: Arc<App>, pair: [Seek; 2]) {
    let [first, second] = &pair;
    let terms = Terms { clock: first.clock, duel: true, rated: first.rated, ..Terms::default() };
    let start = async {
        let sheet = terms::scoresheet(
            &app,
            ids::fresh(),
            &terms,
            first.player.clone(),
            second.player.clone(),
        )
        .await?;
        matches::start(&app, sheet, vec![first.asker.clone(), second.asker.clone()]).await
    };
    let Err(error) = start.await else { return };
    let seat_taken = matches!(error.code, Code::AlreadyPlaying | Code::OpponentBusy);
    for seek in pair {
        let mut seeks = app.pairing.0.lock();
        if !seat_taken {
            seek.asker.refuse(&app, error.clone(), None);
        } else if app.seats.check_free(&seek.player.id).is_err() {
            seek.close(Closure::Withdrawn);
        } else if !seek.asker.socket.is_gone()
            && seeks.iter().all(|other| other.player.id != seek.player.id)
        {
            // Their opponent sat down elsewhere meanwhile, so they wait on.
            seek.asker
                .socket
                .send(&ServerMessage::Seeking { clock: seek.clock, rated: seek.rated });
            seeks.insert(0, seek);
        }
    }
}
