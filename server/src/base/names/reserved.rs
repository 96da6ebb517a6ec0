//! The names and labels that the server gives. A player who chose such a name could pose as the
//! computer, for example.

use std::sync::LazyLock;

use catchme_protocol::{Catalog, Language, PlayerKind};
use serde_json::json;

use super::{Looks, Name, searchable};
use crate::base::error::{Code, Result};

/// The server's words for players, in every language.
struct Words {
    /// "Deleted player".
    deleted: Looks,
    /// "Computer" and "Guest", without the numbers that follow them.
    computer: Looks,
    guest: Looks,
    /// "bot", without its brackets.
    bot: Looks,
}

static WORDS: LazyLock<Vec<Words>> = LazyLock::new(|| {
    let in_language = |&language: &Language| {
        let catalog = Catalog::new(language, "");
        let blanks = json!({"level": "", "number": "", "name": ""});
        let word = |key| looks(&catalog.say(key, &blanks));
        Words {
            deleted: word("player-deleted"),
            computer: word("player-computer"),
            guest: word("player-guest"),
            bot: word("player-bot"),
        }
    };
    Language::ALL.iter().map(in_language).collect()
});

/// The looks of the text's letters and digits alone, without their accents. So "Deleted_player."
/// counts as "Deleted player".
fn looks(text: &str) -> Looks {
    let letters = text.chars().filter(|c| c.is_alphanumeric());
    let plain = |c: char| match c.is_uppercase() {
        true => searchable(&c.to_string()).to_uppercase(),
        false => searchable(&c.to_string()),
    };
    Looks::of(&letters.map(plain).collect::<String>())
}

impl Name {
    /// Refuses a name by which a player of that `kind` would pass for a deleted player, a computer
    /// opponent, a guest or a bot, unless they are one.
    pub fn check_unreserved(&self, kind: PlayerKind) -> Result<()> {
        let whole = looks(&self.text);
        let stem = self.text.trim_end_matches(|c: char| !c.is_alphabetic());
        let is_numbered = self.text[stem.len()..].contains(char::is_numeric);
        let stem = looks(stem);
        let labels: Vec<_> = bracketed(&self.text).map(looks).collect();
        let is_reserved = |words: &Words| {
            whole.is_like(&words.deleted)
                || is_numbered && stem.is_like(&words.computer)
                || is_numbered && stem.is_like(&words.guest) && kind != PlayerKind::Guest
                || labels.iter().any(|label| label.is_like(&words.bot)) && kind != PlayerKind::Bot
        };
        if WORDS.iter().any(is_reserved) {
            return Err(Code::NameReserved.into());
        }
        Ok(())
    }
}

/// What follows each opening bracket, up to a closing one.
fn bracketed(text: &str) -> impl Iterator<Item = &str> {
    let after_opening = text.split(|c| "[({<［（【〔⟦⁅".contains(c)).skip(1);
    after_opening.filter_map(|rest| rest.split(|c| "])}>］）】〕⟧⁆".contains(c)).next())
}

#[cfg(test)]
mod tests {
    use catchme_protocol::PlayerKind::{self, Account, Bot, Guest};

    fn allowed_for(name: &str) -> Vec<PlayerKind> {
        let name = super::Name::new(name).unwrap();
        [Guest, Account, Bot]
            .into_iter()
            .filter(|&kind| name.check_unreserved(kind).is_ok())
            .collect()
    }

    #[test]
    fn nobody_passes_for_what_they_are_not_in_any_language_or_spelling() {
        let nobodys = [
            "Deleted player",
            "DeIeted_player.",
            "DELETED PLAYER",
            "Удаленный игрок",
            "Computer 9",
            "Компьютер 2",
        ];
        for name in nobodys {
            assert_eq!(allowed_for(name), [], "{name}");
        }
        for name in ["Guest 1234", "GUEST-77", "Гость 1234", "Guеst １２３４"] {
            assert_eq!(allowed_for(name), [Guest], "{name}");
        }
        for name in ["Olga [bot]", "Olga[BOT]", "Olga (b0t)", "Оля [бот]", "［bot］ Olga"] {
            assert_eq!(allowed_for(name), [Bot], "{name}");
        }
        for name in
            ["Abbot", "Robot 7", "Bot", "Guest", "Best guest 1", "Computer Club", "Olga (5B)"]
        {
            assert_eq!(allowed_for(name), [Guest, Account, Bot], "{name}");
        }
    }
}
