//! A challenge to the user: its house and its terms, to accept or decline.

use catchme_protocol::{ClientMessage, Lobby};
use crossterm::event::KeyCode;
use ratatui::style::{Style, Stylize};

use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::phrases;
use crate::ui::{Destination, GameRequest, Navigation, Ui, UserEvent};
use crate::widgets::frame::ScreenFrame;
use crate::widgets::input::Input;
use crate::widgets::plan_view::{PlanView, draw_plan_and_paragraphs};

pub async fn run(ui: &mut Ui, lobby: &Lobby) -> Result<Navigation> {
    // A challenge in a fresh house has no plan to show.
    let mut plan = None;
    let mut fetching_house = Job::default();
    if let Some(house_id) = lobby.terms.house_id.clone() {
        let api = ui.me().api.clone();
        fetching_house = Job::start(async move { api.house(&house_id).await });
    }
    loop {
        if !is_in_inbox(ui, lobby) {
            return Err(Failure::Other(say!("challenge-gone")));
        }
        draw(ui, lobby, plan.as_mut())?;
        tokio::select! {
            house = fetching_house.result() => match house {
                Ok(house) => plan = Some(PlanView::new(house)),
                Err(failure) => ui.notify(failure),
            },
            event = ui.next_user_event() => match event? {
                UserEvent::Input(input) => {
                    if let Some(navigation) = handle_input(input, ui, lobby, plan.as_mut()) {
                        return Ok(navigation);
                    }
                }
                UserEvent::GoTo(destination) => return Ok(Navigation::Replace(destination)),
            },
        }
    }
}

fn is_in_inbox(ui: &mut Ui, lobby: &Lobby) -> bool {
    let Some(inbox) = &ui.online().inbox else { return false };
    inbox.items.iter().any(|item| item.id() == Some(&lobby.id))
}

fn handle_input(
    input: Input,
    ui: &mut Ui,
    lobby: &Lobby,
    plan: Option<&mut PlanView>,
) -> Option<Navigation> {
    match input {
        _ if input.is_back() => Some(Navigation::Back),
        Input::Key(KeyCode::Char('y')) => {
            Some(Navigation::Replace(Destination::OnlineGame(GameRequest::Join(lobby.id.clone()))))
        }
        Input::Key(KeyCode::Char('n')) => {
            let decline = ClientMessage::CancelLobby { lobby_id: lobby.id.clone() };
            ui.send_if_connected(decline).then_some(Navigation::Back)
        }
        Input::Slide(by) => {
            plan?.slide(by);
            None
        }
        _ => None,
    }
}

fn draw(ui: &mut Ui, lobby: &Lobby, plan: Option<&mut PlanView>) -> Result<()> {
    let terms = phrases::lobby_terms(lobby, &ui.me().player.id);
    let mut paragraphs = vec![(format!("{}\n{terms}", phrases::lobby_house(lobby)), Style::new())];
    if let Some(expiry) = lobby.expires_at {
        let text = say!("open-until", moment = phrases::date_and_time(expiry));
        paragraphs.push((text, Style::new().dim()));
    }
    let frame = ScreenFrame {
        title: say!("challenge-from", name = phrases::rated_name(&lobby.host)),
        prompt: say!("ask-accept").bold(),
        keys: vec![("y", "accept"), ("n", "decline"), ("q", "back")],
        ..ScreenFrame::default()
    };
    ui.draw(frame, |buffer, area| draw_plan_and_paragraphs(buffer, area, plan, &paragraphs))
}
