//! Asking who takes over at this profile.

use crossterm::event::KeyCode;
use ratatui::style::Stylize;

use super::change_player;
use crate::args::Who;
use crate::failure::Result;
use crate::phrases;
use crate::screens::Screen;
use crate::screens::menu::{Menu, Row, Section};
use crate::screens::page::Page;
use crate::screens::places::Go;
use crate::screens::screen::Event;
use crate::server::Identity;

/// Signs out in favour of a remembered guest or a new one. `None` if the user backs out.
pub async fn ask_who_is_there(screen: &mut Screen, who: &Who) -> Result<Option<Go>> {
    let (mut identity, me) = (Identity::of(who)?, screen.me().player.clone());
    let others = identity.guests().filter(|guest| guest.id != me.id);
    let rows = others.map(|guest| Row::new(Some(guest.id.clone()), [phrases::player(guest)]));
    let mut menu = Menu::default();
    menu.fill([
        Section::new(None, [Row::new(None, [say!("somebody-new")])]),
        Section::new(Some(say!("earlier-guests")), rows),
    ]);
    let name = phrases::player(&me);
    loop {
        let page = Page {
            title: say!("who-is-there"),
            prompt: say!("choice-signs-out", name = name).dim(),
            keys: vec![("↑↓", "choose"), ("Enter", "go-on"), ("q", "back")],
            ..Page::default()
        };
        screen.show(page, |buffer, area| menu.draw(buffer, area, Vec::new()))?;
        let input = match screen.next().await? {
            Event::Input(input) => input,
            Event::Go(place) => return Ok(Some(Go::To(place))),
            Event::News(news) => {
                screen.overhear(news);
                continue;
            }
        };
        menu.steer(input.key());
        if input.is_back() {
            return Ok(None);
        } else if let (KeyCode::Enter, Some(guest_id)) = (input.key(), menu.chosen()) {
            identity.pass_to(guest_id.as_ref()).await?;
            return change_player(screen, identity, say!("signed-off", name = name))
                .await
                .map(Some);
        }
    }
}
