//! Words in the reader's language.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde_json::{Map, Value, json};

use crate::{Outcome, Player, PlayerKind, Problem, Remark};

/// A language that the product speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Russian.
    Russian,
}

impl Language {
    /// Every language.
    pub const ALL: &[Language] = &[Language::English, Language::Russian];

    /// The language of a tag or a locale, such as `ru-RU` or `ru_RU.UTF-8`, if the product has that
    /// language.
    pub fn from_tag(tag: &str) -> Option<Language> {
        let primary = tag.trim().split(['-', '_', '.']).next()?;
        Language::ALL.iter().copied().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }

    /// Its two-letter tag.
    pub fn tag(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Russian => "ru",
        }
    }

    /// The Fluent messages that all clients share: errors, faults, endings and the game's words.
    pub fn shared_messages(self) -> &'static str {
        match self {
            Language::English => include_str!("../locales/en.ftl"),
            Language::Russian => include_str!("../locales/ru.ftl"),
        }
    }
}

/// The sentences of one language: those that all clients share, and one client's own.
pub struct Catalog(FluentBundle<FluentResource>);

impl Catalog {
    /// The shared messages of `language`, together with the Fluent messages in `own`.
    ///
    /// # Panics
    ///
    /// If `own` is not valid Fluent, or repeats a shared message.
    pub fn new(language: Language, own: &str) -> Catalog {
        let mut bundle = FluentBundle::new_concurrent(vec![language.tag().parse().expect("a tag")]);
        // Isolation marks show as boxes in terminals, and would end up in logs and titles.
        bundle.set_use_isolating(false);
        for source in [language.shared_messages(), own] {
            let resource = FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| errors);
            bundle.add_resource(resource.expect("valid Fluent")).expect("each message once");
        }
        Catalog(bundle)
    }

    pub(crate) fn english() -> &'static Catalog {
        static ENGLISH: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(Language::English, ""));
        &ENGLISH
    }

    /// The message `key`, with the members of the object `values` filled in.
    /// An unknown key, or a missing value, gives the key itself.
    pub fn say(&self, key: &str, values: &Value) -> String {
        let none = Map::new();
        self.format(key, values.as_object().unwrap_or(&none)).unwrap_or_else(|| key.to_owned())
    }

    /// A refusal, with a line for each fault of a house. Unknown codes stay in English.
    pub fn problem(&self, problem: &Problem) -> String {
        let Some(sentence) = self.format(&format!("error-{}", problem.code), &problem.details)
        else {
            return problem.message.clone();
        };
        problem.faults().iter().fold(sentence, |text, fault| text + "\n" + &self.remark(fault))
    }

    /// A fault or a notice. Unknown codes stay in English.
    pub fn remark(&self, remark: &Remark) -> String {
        let worded = self.format(&format!("remark-{}", remark.code), &remark.details);
        worded.unwrap_or_else(|| remark.message.clone())
    }

    /// Why a game ended, in a sentence.
    pub fn outcome(&self, outcome: Outcome) -> String {
        let winner = outcome.winner.map_or("nobody", |role| role.as_str());
        self.say(&format!("ending-{}", outcome.reason.as_str()), &json!({"winner": winner}))
    }

    /// Who won and why, in the few words of a list.
    pub fn result(&self, outcome: Outcome) -> String {
        let winner = outcome.winner.map_or("nobody", |role| role.as_str());
        self.say(&format!("result-{}", outcome.reason.as_str()), &json!({"winner": winner}))
    }

    /// A player's name as a reader should see it. A bot is labelled as one, and a name that the
    /// server chose, such as "Guest 1234", is translated. "Computer 2" is called "Lookout".
    pub fn player(&self, player: &Player) -> String {
        // A record's players have names, but no ids or kinds, so only the name tells what they were.
        let is_recorded = player.id.is_empty();
        let computer_level = match (player.kind, player.level) {
            (PlayerKind::Computer, Some(level)) => Some(level),
            _ if is_recorded => {
                digits_after(&player.name, "Computer ", 1).and_then(|it| it.parse().ok())
            }
            _ => None,
        };
        if let Some(level @ 1..=6) = computer_level {
            self.say(&format!("level-{level}"), &Value::Null)
        } else if let Some(level) = computer_level {
            self.say("player-computer", &json!({"level": level}))
        } else if player.kind == PlayerKind::Bot {
            self.say("player-bot", &json!({"name": player.name}))
        } else if player.kind == PlayerKind::Guest
            && let Some(number) = digits_after(&player.name, "Guest ", 4)
        {
            self.say("player-guest", &json!({"number": number}))
        } else if player.kind == PlayerKind::Deleted
            || (is_recorded && player.name == "Deleted player")
        {
            self.say("player-deleted", &Value::Null)
        } else {
            player.name.clone()
        }
    }

    /// Translates the name of a built-in or generated house, or of a room in such a house. A name
    /// without a translation is returned as it is.
    pub fn place(&self, english: &str) -> String {
        let translated = self.word("place", english).or_else(|| self.generated_house(english));
        translated.unwrap_or_else(|| english.to_owned())
    }

    /// The name of a house that is not built in. A placeholder such as "Untitled" is translated. So
    /// is a generated name, unless the house is `authored`: a player who typed such a name keeps
    /// it.
    pub fn house_name(&self, name: &str, authored: bool) -> String {
        match name {
            "Untitled" | "Deleted house" | "Hidden house" => self.place(name),
            _ => {
                self.generated_house(name).filter(|_| !authored).unwrap_or_else(|| name.to_owned())
            }
        }
    }

    /// Translates a name that the generator gives, such as "Alderbrook Villa": a stem ("Alder"), a
    /// site ("brook") and a kind ("Villa"). `None` for any other name, and in a language that has
    /// no words for those parts.
    pub fn generated_house(&self, name: &str) -> Option<String> {
        let is_word = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_uppercase())
                && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        };
        let (place, kind) = name.split_once(' ').filter(|&(a, b)| is_word(a) && is_word(b))?;
        let kind = self.word("place-kind", kind)?;
        let (stem, site) =
            (1..place.len()).map(|at| place.split_at(at)).find_map(|(stem, site)| {
                self.word("place-stem", stem).zip(self.word("place-site", site))
            })?;
        let parts = json!({"kind": kind, "stem": stem, "site": site});
        self.format("place-generated", parts.as_object()?)
    }

    /// The translation of an English word, whose message is named after it: `place-dining-room` for
    /// "Dining room" in the family `place`.
    fn word(&self, family: &str, english: &str) -> Option<String> {
        self.format(&format!("{family}-{}", english.to_lowercase().replace(' ', "-")), &Map::new())
    }

    /// `None` if there is no such message, or if it needs a value that is missing.
    fn format(&self, key: &str, values: &Map<String, Value>) -> Option<String> {
        let args: FluentArgs =
            values.iter().map(|(name, value)| (name.as_str(), argument(value))).collect();
        let mut errors = Vec::new();
        let text =
            self.0.format_pattern(self.0.get_message(key)?.value()?, Some(&args), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}

/// The rest of `name` after `prefix`, if that is exactly `count` digits.
fn digits_after<'a>(name: &'a str, prefix: &str, count: usize) -> Option<&'a str> {
    let rest = name.strip_prefix(prefix)?;
    let is_number = rest.len() == count && rest.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(rest)
}

fn argument(value: &Value) -> FluentValue<'_> {
    match value {
        Value::String(text) => text.as_str().into(),
        Value::Number(number) => number.as_f64().unwrap_or_default().into(),
        Value::Array(items) => {
            items.iter().map(Value::to_string).collect::<Vec<_>>().join(", ").into()
        }
        other => other.to_string().into(),
    }
}
