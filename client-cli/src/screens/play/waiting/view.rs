//! How the wait looks: the house if it is known, the terms, and the link to send.

use catchme_protocol::{Lobby, Player, QuickPair};
use ratatui::style::{Style, Stylize};

use super::state::Waiting;
use crate::failure::Result;
use crate::phrases;
use crate::ui::{GameRequest, Ui};
use crate::widgets::frame::ScreenFrame;
use crate::widgets::plan_view::draw_plan_and_paragraphs;

/// What there is to show, which depends on what is being waited for.
struct Content {
    frame: ScreenFrame,
    paragraphs: Vec<(String, Style)>,
}

pub fn draw(waiting: &mut Waiting, ui: &mut Ui) -> Result<()> {
    let seconds = waiting.started_at.elapsed().as_secs();
    let my_name = phrases::rated_name(&waiting.me.player);
    let frame = ScreenFrame {
        corner: format!("{my_name} · {}:{:02}", seconds / 60, seconds % 60),
        keys: vec![("Esc", "cancel")],
        is_animated: true,
        ..ScreenFrame::default()
    };
    let mut content = Content { frame, paragraphs: Vec::new() };
    if let Some(notice) = &waiting.me.notice {
        content.add(notice.clone(), Style::new().yellow());
    }

    if let Some(ahead) = waiting.ahead_in_house_queue {
        content.frame.title = say!("waiting-for-start");
        content.add(say!("waiting-for-house", ahead = ahead), Style::new());
    } else if let Some(lobby) = &waiting.own_lobby {
        let terms = phrases::lobby_terms(lobby, &waiting.me.player.id);
        content.add(format!("{}\n{terms}", phrases::lobby_house(lobby)), Style::new());
        match &lobby.opponent {
            Some(opponent) => content.describe_challenge(lobby, opponent),
            None => content.describe_open_lobby(lobby, waiting),
        }
    } else if let GameRequest::QuickPair(pairing) = &*waiting.request {
        content.describe_pairing(pairing, waiting.offered_computer_level);
    } else if waiting.retry_at.is_some() {
        content.frame.title = say!("waiting-for-start");
    } else {
        content.frame.title = say!("connecting");
    }
    ui.draw(content.frame, |buffer, area| {
        draw_plan_and_paragraphs(buffer, area, waiting.plan.as_mut(), &content.paragraphs);
    })
}

impl Content {
    fn add(&mut self, text: String, style: Style) {
        self.paragraphs.push((text, style));
    }

    fn describe_challenge(&mut self, lobby: &Lobby, opponent: &Player) {
        self.frame.title = say!("waiting-for-answer", name = phrases::rated_name(opponent));
        self.frame.keys = vec![("q", "leave-challenge"), ("Esc", "withdraw")];
        self.add(say!("about-challenge"), Style::new().dim());
        if let Some(expiry) = lobby.expires_at {
            self.add(
                say!("open-until", moment = phrases::date_and_time(expiry)),
                Style::new().dim(),
            );
        }
    }

    fn describe_open_lobby(&mut self, lobby: &Lobby, waiting: &Waiting) {
        self.frame.title = say!("waiting-for-guest");
        self.frame.prompt = say!("send-link", link = waiting.lobby_link(lobby)).cyan().bold();
        if lobby.terms.private {
            self.frame.keys.push(("q", "leave-open"));
        }
        self.add(say!("how-to-join"), Style::new().dim());
        if waiting.me.api.address.is_loopback() {
            self.add(say!("link-is-local"), Style::new().dim());
        }
    }

    fn describe_pairing(&mut self, pairing: &QuickPair, offered_computer_level: Option<u8>) {
        self.frame.title = say!("waiting-for-pair");
        let clock = phrases::time_control(pairing.clock);
        let about = if pairing.flexible {
            say!("about-flexible-pairing", clock = clock)
        } else {
            say!("about-pairing", clock = clock)
        };
        self.add(about, Style::new());
        self.add(say!("about-pastimes"), Style::new().dim());
        self.frame.keys.extend([("c", "play-computer"), ("z", "puzzles")]);
        if let Some(level) = offered_computer_level {
            self.add(
                say!("computer-offered", name = say!(format!("level-{level}"))),
                Style::new().cyan().bold(),
            );
        }
    }
}
