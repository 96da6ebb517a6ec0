//! The rules, with a house to look at.

use crossterm::event::KeyCode;
use ratatui::text::Text;
use ratatui::widgets::Widget;

use crate::args::DEFAULT_HOUSE;
use crate::failure::Result;
use crate::output::wrap;
use crate::plan;
use crate::ui::{Navigation, Ui, UserEvent};
use crate::widgets::frame::ScreenFrame;

const MAX_TEXT_COLUMNS: u16 = 78;
const MAX_PLAN_COLUMNS: u16 = 51;

/// The rules as plain text, in at most `columns`.
pub fn rules_text(columns: u16) -> String {
    let wrapped = |text: String| wrap(&text, columns.min(MAX_TEXT_COLUMNS).into()).join("\n");
    let house = catchme_houses::get(DEFAULT_HOUSE).expect("a built-in house");
    let parts = [
        wrapped(say!("rules-play")),
        wrapped(say!("rules-endings")),
        plan::to_text(house, columns.min(MAX_PLAN_COLUMNS)),
        wrapped(say!("rules-example")),
        wrapped(say!("rules-online")),
    ];
    parts.join("\n\n")
}

pub async fn run(ui: &mut Ui) -> Result<Navigation> {
    // Drawing brings `scrolled` back within the text, and measures `visible_rows`.
    let mut scrolled = 0;
    let mut visible_rows = 0;
    loop {
        let frame = ScreenFrame {
            title: say!("rules-title"),
            keys: vec![("↑↓ Space", "scroll"), ("q", "back")],
            ..ScreenFrame::default()
        };
        ui.draw(frame, |buffer, area| {
            let text = format!("\n{}", rules_text(area.width));
            visible_rows = usize::from(area.height);
            let max_scroll = text.lines().count().saturating_sub(visible_rows);
            scrolled = max_scroll.min(scrolled);
            Text::from_iter(text.lines().skip(scrolled)).render(area, buffer);
        })?;
        let key = match ui.next_user_event().await? {
            UserEvent::Input(input) if input.is_back() => return Ok(Navigation::Back),
            UserEvent::Input(input) => input.key(),
            UserEvent::GoTo(destination) => return Ok(Navigation::Push(destination)),
        };
        scrolled = match key {
            KeyCode::Down => scrolled.saturating_add(1),
            KeyCode::Up => scrolled.saturating_sub(1),
            KeyCode::PageDown | KeyCode::Char(' ') => scrolled.saturating_add(visible_rows),
            KeyCode::PageUp => scrolled.saturating_sub(visible_rows),
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            _ => scrolled,
        };
    }
}
