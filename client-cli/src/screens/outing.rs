//! From a wish for a game to leaving its table.

use std::sync::Arc;

use catchme_protocol::{Terms, TimeControl};
use catchme_rules::House;

use super::Screen;
use super::game::{self, Table};
use super::waiting::wait;
use crate::analyst::Analyst;
use crate::failure::Result;
use crate::referee::{KEYBOARD, Referee};
use crate::server::Member;

/// A way into an online game.
#[derive(Clone, Debug)]
pub enum Outing {
    Host(Terms),
    /// A lobby's id. Its host waits in it instead.
    Join(String),
    /// A game's id. Its players take their seats.
    Watch(String),
    Pair {
        clock: Option<TimeControl>,
        rated: bool,
    },
    Computer {
        level: u8,
        terms: Terms,
    },
}

pub async fn online(screen: &mut Screen, me: &Member, outing: Outing) -> Result<()> {
    let mut link = me.api.link();
    let visit = async {
        let Some((game, house)) = wait(screen, me, &mut link, outing).await? else { return Ok(()) };
        let analyst = Analyst { house, api: Some(me.api.clone()) };
        game::play(screen, &mut link, Table::new(game, &me.player.id), analyst).await
    };
    let result = visit.await;
    link.close().await;
    result
}

pub async fn offline(screen: &mut Screen, house: Arc<House>, referee: Referee) -> Result<()> {
    let (game, mut link) = referee.start();
    game::play(screen, &mut link, Table::new(game, KEYBOARD), Analyst { house, api: None }).await
}
