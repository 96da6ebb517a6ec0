//! Asking for a name and a password, and whether the present guest is the same person.

use catchme_protocol::{Credentials, Player};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::change_player;
use crate::args::Who;
use crate::failure::{Failure, Result};
use crate::output::{printable, wrap};
use crate::phrases;
use crate::screens::Screen;
use crate::screens::input;
use crate::screens::page::Page;
use crate::screens::places::Go;
use crate::screens::screen::Event;
use crate::server::Identity;

/// Past the server's limits, so that it can say what is wrong with a text that is too long.
const MOST_CHARS: usize = 256;

pub struct Form {
    registering: bool,
    /// The name, the password, and when registering the password again.
    fields: Vec<String>,
    /// Past the fields, it is on the question about the guest.
    cursor: usize,
    guest_name: String,
    /// Signing in starts at no. Registering must be answered, since either answer is for good.
    bring_guest: Option<bool>,
}

impl Form {
    pub fn new(registering: bool, guest: &Player) -> Form {
        let fields = vec![String::new(); 2 + usize::from(registering)];
        let guest_name = phrases::player(guest);
        Form {
            registering,
            fields,
            cursor: 0,
            guest_name,
            bring_guest: (!registering).then_some(false),
        }
    }

    /// `None` if the user backs out.
    pub async fn fill(mut self, screen: &mut Screen, who: &Who) -> Result<Option<Go>> {
        loop {
            self.show(screen, Span::default())?;
            let input = match screen.next().await? {
                Event::Input(input) => input,
                Event::Go(place) => return Ok(Some(Go::To(place))),
                Event::News(news) => {
                    screen.overhear(news);
                    continue;
                }
            };
            let count = self.fields.len() + 1;
            match input.key() {
                KeyCode::Esc => return Ok(None),
                KeyCode::Down | KeyCode::Tab => self.cursor = (self.cursor + 1) % count,
                KeyCode::Up | KeyCode::BackTab => self.cursor = (self.cursor + count - 1) % count,
                KeyCode::Enter
                    if let Some(empty) = self.fields.iter().position(String::is_empty) =>
                {
                    self.cursor = empty;
                }
                KeyCode::Enter if self.bring_guest.is_none() => self.cursor = self.fields.len(),
                KeyCode::Enter => {
                    self.show(screen, say!("connecting").dim())?;
                    match self.submit(who).await {
                        Ok((identity, news, code)) => {
                            if let Some(code) = code {
                                show_code(screen, &code).await?;
                            }
                            return change_player(screen, identity, news).await.map(Some);
                        }
                        Err(failure) => {
                            self.fields[1..].fill(String::new());
                            self.cursor =
                                usize::from(!failure.is("name_taken") && !failure.is("bad_name"));
                            screen.say(failure);
                        }
                    }
                }
                _ if self.cursor < self.fields.len() => {
                    input::edit(&mut self.fields[self.cursor], &input, MOST_CHARS);
                }
                KeyCode::Left | KeyCode::Right | KeyCode::Char(' ') => {
                    self.bring_guest = Some(self.bring_guest != Some(true));
                }
                _ => {}
            }
        }
    }

    /// Returns who the user now is, what to tell them, and a new account's recovery code.
    async fn submit(&self, who: &Who) -> Result<(Identity, String, Option<String>)> {
        let (name, password) = (self.fields[0].clone(), self.fields[1].clone());
        // It is not shown, so a slip would go unseen.
        if self.fields.last() != Some(&password) {
            return Err(Failure::Said(say!("passwords-differ")));
        }
        let (mut identity, bring_guest) = (Identity::of(who)?, self.bring_guest);
        let credentials = Credentials { name, password, bot: false, bring_guest };
        let (player, code) = match self.registering {
            true => {
                let (player, code) = identity.register(&credentials).await?;
                (player, Some(code))
            }
            false => (identity.sign_in(&credentials).await?, None),
        };
        Ok((identity, say!("signed-in", name = player.name), code))
    }

    fn show(&self, screen: &mut Screen, prompt: Span<'static>) -> Result<()> {
        let (title, password) = match self.registering {
            true => (say!("account-register"), say!("password-new")),
            false => (say!("account-sign-in"), say!("password")),
        };
        let labels = [say!("name-prompt"), password, say!("password-again")];
        let value = |index, shown: &str, caret| match index == self.cursor {
            true => Line::from(format!(" ▸ {shown}{caret}").cyan().bold()),
            false => Line::from(format!("   {shown}")),
        };
        let mut lines = Vec::new();
        for (index, (text, label)) in self.fields.iter().zip(labels).enumerate() {
            let shown =
                if index == 0 { printable(text) } else { "•".repeat(text.chars().count()) };
            lines.extend([Line::default(), label.dim().into(), value(index, &shown, "_")]);
        }
        let mut keys = vec![("Enter", "go-on"), ("↑↓", "choose"), ("Esc", "cancel")];
        if self.cursor == self.fields.len() {
            keys.insert(1, ("←→", "change"));
        }
        let page = Page { title, prompt, keys, typing: true, ..Page::default() };
        screen.show(page, |buffer, area| {
            let question = printable(&say!("guest-was-me", name = self.guest_name));
            let answer = match self.bring_guest {
                Some(true) => say!("answer-yes"),
                Some(false) => say!("answer-no"),
                None => say!("answer-open"),
            };
            lines.push(Line::default());
            lines.extend(wrap(&question, area.width.into()).into_iter().map(|it| it.dim().into()));
            lines.push(value(self.fields.len(), &format!("‹ {answer} ›"), ""));
            Text::from(lines).render(area, buffer);
        })
    }
}

/// It is shown this once, so only Esc leaves it: an Enter may be left over from the form.
async fn show_code(screen: &mut Screen, code: &str) -> Result<()> {
    loop {
        let keys = vec![("Esc", "go-on")];
        let page = Page { title: say!("account-register"), keys, typing: true, ..Page::default() };
        screen.show(page, |buffer, area| {
            let text = printable(&phrases::people::recovery_code(code));
            Text::from_iter(wrap(&format!("\n{text}"), area.width.into())).render(area, buffer);
        })?;
        match screen.next().await? {
            Event::Input(input) if input.key() == KeyCode::Esc => return Ok(()),
            Event::News(news) => screen.overhear(news),
            Event::Input(_) | Event::Go(_) => {}
        }
    }
}
