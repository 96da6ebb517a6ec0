//! Asking who takes over this profile, when its user signs out.

use crossterm::event::KeyCode;
use ratatui::style::Stylize;

use super::switch_user::switch_user;
use crate::args::GlobalArgs;
use crate::failure::Result;
use crate::phrases;
use crate::server::Identity;
use crate::ui::{Navigation, Ui, UserEvent};
use crate::widgets::frame::ScreenFrame;
use crate::widgets::menu::{Menu, Row, Section};

/// Signs out, and carries on as the earlier guest or the new one whom the user chooses. `None` if
/// they back out to the account screen.
pub async fn ask_who_is_there(ui: &mut Ui, global: &GlobalArgs) -> Result<Option<Navigation>> {
    let mut identity = Identity::load(global)?;
    let me = &ui.me().player;
    let my_name = phrases::rated_name(me);

    // An entry is a guest's id, or `None` for a new guest.
    let other_guests = identity.guests().filter(|guest| guest.id != me.id);
    let rows =
        other_guests.map(|guest| Row::new(Some(guest.id.clone()), [phrases::rated_name(guest)]));
    let mut menu = Menu::default();
    menu.set_sections([
        Section::new([Row::new(None, [say!("somebody-new")])]),
        Section::new(rows).heading(say!("earlier-guests")),
    ]);
    loop {
        let frame = ScreenFrame {
            title: say!("who-is-there"),
            prompt: say!("choice-signs-out", name = my_name).dim(),
            keys: vec![("↑↓", "choose"), ("Enter", "go-on"), ("q", "back")],
            ..ScreenFrame::default()
        };
        ui.draw(frame, |buffer, area| menu.draw(buffer, area, Vec::new()))?;
        let key = match ui.next_user_event().await? {
            UserEvent::Input(input) if input.is_back() => return Ok(None),
            UserEvent::Input(input) => input.key(),
            UserEvent::GoTo(destination) => return Ok(Some(Navigation::Push(destination))),
        };
        menu.move_cursor(key);
        if let (KeyCode::Enter, Some(guest_id)) = (key, menu.chosen()) {
            identity.switch_to_guest(guest_id.as_ref()).await?;
            return switch_user(ui, identity, say!("signed-off", name = my_name)).await.map(Some);
        }
    }
}
