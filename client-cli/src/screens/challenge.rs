//! A challenge to the user: its house and its terms, to accept or decline.

use catchme_protocol::{ClientMessage, HouseId, Lobby};
use crossterm::event::KeyCode;
use ratatui::style::{Style, Stylize};

use super::input::Input;
use super::outing::Outing;
use super::page::Page;
use super::places::{Go, Place};
use super::plan_view::{self, PlanView};
use super::screen::Event;
use super::{Screen, inbox};
use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::phrases;

pub(super) async fn visit(screen: &mut Screen, open: &Lobby) -> Result<Go> {
    let (lobby, api) = (open, screen.me().api.clone());
    let fetch = |id: HouseId| Job::start(async move { api.house(&id).await });
    let (mut house, mut board) =
        (lobby.terms.house_id.clone().map(fetch).unwrap_or_default(), None);
    loop {
        let mut items = screen.session().inbox.iter().flat_map(|inbox| &inbox.items);
        if !items.any(|item| item.id() == Some(&lobby.id)) {
            return Err(Failure::Said(say!("challenge-gone")));
        }
        let mut parts =
            vec![(phrases::offer(open, &screen.me().player.id).join("\n"), Style::new())];
        let expiry = open.expires_at.map(|at| say!("open-until", moment = phrases::moment(at)));
        parts.extend(expiry.map(|text| (text, Style::new().dim())));
        let page = Page {
            title: say!("challenge-from", name = phrases::player(&lobby.host)),
            prompt: say!("ask-accept").bold(),
            keys: vec![("y", "accept"), ("n", "decline"), ("q", "back")],
            ..Page::default()
        };
        screen.show(page, |buffer, area| {
            plan_view::with_words(buffer, area, board.as_mut(), parts)
        })?;
        tokio::select! {
            found = house.done() => match found {
                Ok(house) => board = Some(PlanView::new(house)),
                Err(failure) => screen.say(failure),
            },
            event = screen.next() => match event? {
                Event::Input(input) if input.is_back() => return Ok(Go::Back),
                Event::Input(Input::Key(KeyCode::Char('y'))) => {
                    return Ok(Go::Instead(Place::Outing(Outing::Join(lobby.id.clone()))));
                }
                Event::Input(Input::Key(KeyCode::Char('n'))) => {
                    if inbox::request(screen, ClientMessage::CancelLobby { lobby_id: lobby.id.clone() }) {
                        return Ok(Go::Back);
                    }
                }
                Event::Input(Input::Slide(by)) => board.iter_mut().for_each(|board| board.slide(by)),
                Event::Input(_) => {}
                Event::News(news) => screen.overhear(news),
                Event::Go(place) => return Ok(Go::Instead(place)),
            },
        }
    }
}
