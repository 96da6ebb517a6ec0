//! The form for signing in or registering: a name, a password, and whether the present guest is the
//! same person.

use catchme_protocol::{Credentials, Player};
use crossterm::event::KeyCode;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::switch_user::switch_user;
use crate::args::GlobalArgs;
use crate::failure::{Failure, Result};
use crate::output::printable;
use crate::phrases;
use crate::server::Identity;
use crate::ui::{Navigation, Ui, UserEvent};
use crate::widgets::frame::{ScreenFrame, draw_paragraphs, paragraph};
use crate::widgets::input::{Input, edit_line};

/// More than the server allows, so that a text that is too long gets its explanation, and is not
/// silently cut.
const MAX_CHARS: usize = 256;

/// Indexes into [`CredentialsForm::texts`].
const NAME: usize = 0;
const PASSWORD: usize = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    SignIn,
    Register,
}

pub struct CredentialsForm {
    purpose: Purpose,
    /// The name, the password and, for registering, the password again.
    texts: Vec<String>,
    /// An index into `texts`. One past the last is the question about the guest.
    cursor: usize,
    guest_name: String,
    /// The answer to "I am the guest Ann". `None` until it is given.
    bring_guest: Option<bool>,
}

/// The result of a form that the server has accepted.
struct SignedIn {
    identity: Identity,
    player: Player,
    /// Only a new account has one to show.
    recovery_code: Option<String>,
}

impl CredentialsForm {
    pub fn new(purpose: Purpose, guest: &Player) -> CredentialsForm {
        let (text_count, bring_guest) = match purpose {
            Purpose::SignIn => (2, Some(false)),
            // There is no default, because neither answer can be taken back.
            Purpose::Register => (3, None),
        };
        CredentialsForm {
            purpose,
            texts: vec![String::new(); text_count],
            cursor: NAME,
            guest_name: phrases::rated_name(guest),
            bring_guest,
        }
    }

    /// `None` if the user backs out to the account screen.
    pub async fn run(mut self, ui: &mut Ui, global: &GlobalArgs) -> Result<Option<Navigation>> {
        loop {
            self.draw(ui, Span::default())?;
            let input = match ui.next_user_event().await? {
                UserEvent::Input(input) => input,
                UserEvent::GoTo(destination) => return Ok(Some(Navigation::Push(destination))),
            };
            match input.key() {
                KeyCode::Esc => return Ok(None),
                KeyCode::Enter if let Some(index) = self.first_unanswered() => self.cursor = index,
                KeyCode::Enter => {
                    self.draw(ui, say!("connecting").dim())?;
                    match self.submit(global).await {
                        Ok(signed_in) => return finish(ui, signed_in).await.map(Some),
                        Err(failure) => {
                            self.prepare_to_retry(&failure);
                            ui.notify(failure);
                        }
                    }
                }
                _ => self.edit(&input),
            }
        }
    }

    fn guest_question_index(&self) -> usize {
        self.texts.len()
    }

    fn first_unanswered(&self) -> Option<usize> {
        match self.texts.iter().position(String::is_empty) {
            None if self.bring_guest.is_none() => Some(self.guest_question_index()),
            empty => empty,
        }
    }

    fn edit(&mut self, input: &Input) {
        let count = self.texts.len() + 1;
        match input.key() {
            KeyCode::Down | KeyCode::Tab => self.cursor = (self.cursor + 1) % count,
            KeyCode::Up | KeyCode::BackTab => self.cursor = (self.cursor + count - 1) % count,
            _ if let Some(text) = self.texts.get_mut(self.cursor) => {
                edit_line(text, input, MAX_CHARS)
            }
            KeyCode::Left | KeyCode::Right | KeyCode::Char(' ') => {
                self.bring_guest = Some(self.bring_guest != Some(true));
            }
            _ => {}
        }
    }

    async fn submit(&self, global: &GlobalArgs) -> Result<SignedIn> {
        let password = self.texts[PASSWORD].clone();
        if self.texts[PASSWORD..].iter().any(|typed| *typed != password) {
            return Err(Failure::Other(say!("passwords-differ")));
        }
        let name = self.texts[NAME].clone();
        let credentials = Credentials { name, password, bot: false, bring_guest: self.bring_guest };
        let mut identity = Identity::load(global)?;
        let (player, recovery_code) = match self.purpose {
            Purpose::SignIn => (identity.sign_in(&credentials).await?, None),
            Purpose::Register => {
                let account = identity.register(&credentials).await?;
                (account.player, Some(account.recovery_code))
            }
        };
        Ok(SignedIn { identity, player, recovery_code })
    }

    /// Clears the passwords, and puts the cursor where the fault most likely is.
    fn prepare_to_retry(&mut self, failure: &Failure) {
        self.texts[PASSWORD..].fill(String::new());
        let is_about_name = failure.has_code("name_taken") || failure.has_code("bad_name");
        self.cursor = if is_about_name { NAME } else { PASSWORD };
    }

    fn draw(&self, ui: &mut Ui, prompt: Span<'static>) -> Result<()> {
        let title = match self.purpose {
            Purpose::SignIn => say!("account-sign-in"),
            Purpose::Register => say!("account-register"),
        };
        let mut keys = vec![("Enter", "go-on"), ("↑↓", "choose"), ("Esc", "cancel")];
        if self.cursor == self.guest_question_index() {
            keys.insert(1, ("←→", "change"));
        }
        let frame = ScreenFrame { title, prompt, keys, is_typing: true, ..ScreenFrame::default() };
        ui.draw(frame, |buffer, area| Text::from(self.lines(area.width)).render(area, buffer))
    }

    fn lines(&self, columns: u16) -> Vec<Line<'static>> {
        let password_label = match self.purpose {
            Purpose::SignIn => say!("password"),
            Purpose::Register => say!("password-new"),
        };
        let labels = [say!("name-prompt"), password_label, say!("password-again")];
        let mut lines = Vec::new();
        for (index, (text, label)) in self.texts.iter().zip(labels).enumerate() {
            let mut shown =
                if index == NAME { printable(text) } else { "•".repeat(text.chars().count()) };
            if index == self.cursor {
                shown.push('_');
            }
            lines.extend([Line::default(), label.dim().into(), self.answer_line(index, &shown)]);
        }

        let question = say!("guest-was-me", name = self.guest_name);
        let answer = match self.bring_guest {
            Some(true) => say!("answer-yes"),
            Some(false) => say!("answer-no"),
            None => say!("answer-open"),
        };
        lines.push(Line::default());
        lines.extend(paragraph(&question, columns, Style::new().dim()));
        lines.push(self.answer_line(self.guest_question_index(), &format!("‹ {answer} ›")));
        lines
    }

    fn answer_line(&self, index: usize, answer: &str) -> Line<'static> {
        if index == self.cursor {
            format!(" ▸ {answer}").cyan().bold().into()
        } else {
            format!("   {answer}").into()
        }
    }
}

async fn finish(ui: &mut Ui, signed_in: SignedIn) -> Result<Navigation> {
    if let Some(code) = &signed_in.recovery_code {
        show_recovery_code(ui, code).await?;
    }
    switch_user(ui, signed_in.identity, say!("signed-in", name = signed_in.player.name)).await
}

/// The code is shown only this once, so nothing but Esc leaves it. An Enter could be left over from
/// the form, and `is_typing` turns off `i` and `g`.
async fn show_recovery_code(ui: &mut Ui, code: &str) -> Result<()> {
    let paragraphs = [(phrases::people::recovery_code(code), Style::new())];
    loop {
        let frame = ScreenFrame {
            title: say!("account-register"),
            keys: vec![("Esc", "go-on")],
            is_typing: true,
            ..ScreenFrame::default()
        };
        ui.draw(frame, |buffer, area| draw_paragraphs(buffer, area, &paragraphs))?;
        if let UserEvent::Input(Input::Key(KeyCode::Esc)) = ui.next_user_event().await? {
            return Ok(());
        }
    }
}
