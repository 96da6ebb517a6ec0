//! The browser client's words. The browser gets them parsed, and so needs no Fluent library.

use catchme_protocol::{Catalog, Language};
use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use rust_embed::Embed;
use serde_json::{Map, Value, json};

use super::until_edited::UntilEdited;

/// Each topic has a file for each language, such as `wall.en.ftl`. The main file is `en.ftl`.
#[derive(Embed)]
#[folder = "web/locales"]
struct Locales;

/// The topics that every page loads, along with the main file.
const COMMON_TOPICS: &[&str] = &["lobby", "board", "game", "tournament", "solo", "device", "embed"];

/// The topics that only the server writes, and no browser loads.
const SERVER_TOPICS: &[&str] = &["privacy", "alerts"];

fn read_file(name: &str) -> String {
    let file = Locales::get(name).unwrap_or_else(|| panic!("web/locales/{name} is missing"));
    String::from_utf8(file.data.into_owned()).expect("locales are UTF-8")
}

/// The topics that a page loads only if it [asks for them](super::WebPage::with_words). That is every
/// topic which is in neither list above.
fn optional_topics() -> Vec<String> {
    let mut topics = Vec::new();
    for name in Locales::iter() {
        if let Some(topic) = name.strip_suffix(".en.ftl")
            && !COMMON_TOPICS.contains(&topic)
            && !SERVER_TOPICS.contains(&topic)
            // An editor's lock file, such as `.#course.en.ftl`, is no topic.
            && !topic.starts_with('.')
        {
            topics.push(topic.to_owned());
        }
    }
    topics
}

fn read_topics(topics: &[&str], language: Language) -> String {
    topics.iter().map(|topic| read_file(&format!("{topic}.{}.ftl", language.tag()))).collect()
}

fn common_messages(language: Language) -> String {
    read_file(&format!("{}.ftl", language.tag())) + &read_topics(COMMON_TOPICS, language)
}

/// Every message of the site, but for those that `protocol` shares with the terminal client.
fn all_messages(language: Language) -> String {
    let mut messages = common_messages(language) + &read_topics(SERVER_TOPICS, language);
    for topic in optional_topics() {
        messages += &read_topics(&[&topic], language);
    }
    messages
}

/// The words for what the server writes itself, such as a page's title.
pub fn catalog(language: Language) -> &'static Catalog {
    static CATALOGS: UntilEdited<Vec<Catalog>> = UntilEdited::new(|| {
        let catalog = |&language| Catalog::new(language, &all_messages(language));
        Language::ALL.iter().map(catalog).collect()
    });
    let index = Language::ALL.iter().position(|&known| known == language).unwrap_or(0);
    &CATALOGS.get()[index]
}

/// Each optional topic with its messages as JSON. The messages of every page have the topic "".
pub fn by_topic(language: Language) -> Vec<(String, String)> {
    let common = to_json(&[language.shared_messages(), &common_messages(language)]);
    let mut topics = vec![(String::new(), common)];
    for topic in optional_topics() {
        let json = to_json(&[&read_topics(&[&topic], language)]);
        topics.push((topic, json));
    }
    topics
}

/// Each message as a list of texts, `{name}`s and `{name, cases, otherwise}`s.
///
/// # Panics
/// If a message uses more of Fluent than variables and selections on them.
fn to_json(sources: &[&str]) -> String {
    let parse = |source| fluent_syntax::parser::parse(source).expect("valid Fluent").body;
    let messages = sources.iter().copied().flat_map(parse).filter_map(|entry| match entry {
        Entry::Message(message) => Some((message.id.name.to_owned(), pattern(&message.value?))),
        _ => None,
    });
    Value::Object(messages.collect()).to_string()
}

fn pattern(pattern: &Pattern<&str>) -> Value {
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => json!(value),
        PatternElement::Placeable { expression } => placeable(expression),
    };
    pattern.elements.iter().map(part).collect()
}

fn placeable(expression: &Expression<&str>) -> Value {
    match expression {
        Expression::Inline(InlineExpression::VariableReference { id }) => json!({"name": id.name}),
        Expression::Select { selector: InlineExpression::VariableReference { id }, variants } => {
            let key = |key: &VariantKey<&str>| match key {
                VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key } => {
                    key.to_string()
                }
            };
            let cases: Map<_, _> = variants
                .iter()
                .map(|variant| (key(&variant.key), pattern(&variant.value)))
                .collect();
            let otherwise =
                variants.iter().find(|variant| variant.default).map(|variant| key(&variant.key));
            json!({"name": id.name, "cases": cases, "otherwise": otherwise})
        }
        other => panic!("the browser cannot format {other:?}"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message's key, with the variables that it uses.
    fn outline(language: Language) -> BTreeMap<String, BTreeSet<String>> {
        let json = to_json(&[language.shared_messages(), &all_messages(language)]);
        let messages: Map<String, Value> = serde_json::from_str(&json).unwrap();
        let names = |parts: Value| {
            parts
                .to_string()
                .split("\"name\":\"")
                .skip(1)
                .map(|rest| rest.split('"').next().unwrap().to_owned())
                .collect()
        };
        messages.into_iter().map(|(key, parts)| (key, names(parts))).collect()
    }

    #[test]
    fn both_languages_have_the_same_messages_with_the_same_variables() {
        let english = outline(Language::English);
        let russian = outline(Language::Russian);
        for key in english.keys().chain(russian.keys()).filter(|key| !key.starts_with("place-")) {
            assert_eq!(english.get(key), russian.get(key), "{key}");
        }
    }
}
