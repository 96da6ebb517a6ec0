//! The browser client's words. It gets them parsed, and so needs no Fluent library.

use std::sync::LazyLock;

use catchme_protocol::{Catalog, Language};
use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use serde_json::{Map, Value, json};

fn own(language: Language) -> &'static str {
    match language {
        Language::Russian => concat!(
            include_str!("../../../web/locales/ru.ftl"),
            include_str!("../../../web/locales/tournament.ru.ftl"),
            include_str!("../../../web/locales/wall.ru.ftl"),
            include_str!("../../../web/locales/solo.ru.ftl"),
            include_str!("../../../web/locales/device.ru.ftl"),
        ),
        _ => concat!(
            include_str!("../../../web/locales/en.ftl"),
            include_str!("../../../web/locales/tournament.en.ftl"),
            include_str!("../../../web/locales/wall.en.ftl"),
            include_str!("../../../web/locales/solo.en.ftl"),
            include_str!("../../../web/locales/device.en.ftl"),
        ),
    }
}

/// The words that only some pages load, by the name of their bundle.
fn bundles(language: Language) -> [(&'static str, &'static str); 5] {
    macro_rules! words {
        ($($name:literal),+) => {
            match language {
                Language::Russian => concat!($(include_str!(concat!("../../../web/locales/", $name, ".ru.ftl"))),+),
                _ => concat!($(include_str!(concat!("../../../web/locales/", $name, ".en.ftl"))),+),
            }
        };
    }
    [
        ("solving", words!("solving")),
        ("puzzles", words!("puzzles", "homework")),
        ("course", words!("lesson", "course")),
        ("entry", words!("entry")),
        ("moderation", words!("moderation")),
    ]
}

/// The words that only the server writes.
fn unsent(language: Language) -> &'static str {
    match language {
        Language::Russian => include_str!("../../../web/locales/privacy.ru.ftl"),
        _ => include_str!("../../../web/locales/privacy.en.ftl"),
    }
}

/// All but the shared messages.
fn whole(language: Language) -> String {
    let start = [own(language), unsent(language)].concat();
    bundles(language).into_iter().fold(start, |all, (_, bundle)| all + bundle)
}

pub fn catalog(language: Language) -> &'static Catalog {
    static CATALOGS: LazyLock<Vec<Catalog>> = LazyLock::new(|| {
        Language::ALL.iter().map(|&language| Catalog::new(language, &whole(language))).collect()
    });
    &CATALOGS[Language::ALL.iter().position(|&known| known == language).unwrap_or(0)]
}

/// Each file of messages that browsers load, with its path.
pub fn files(language: Language) -> impl Iterator<Item = (String, String)> {
    let tag = language.tag();
    let bundles = bundles(language)
        .map(|(name, source)| (format!("messages/{name}.{tag}.json"), to_json(&[source])));
    let common = to_json(&[language.shared_messages(), own(language)]);
    bundles.into_iter().chain([(format!("messages/{tag}.json"), common)])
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
        let json = to_json(&[language.shared_messages(), &whole(language)]);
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
        let (english, russian) = (outline(Language::English), outline(Language::Russian));
        for key in english.keys().chain(russian.keys()).filter(|key| !key.starts_with("place-")) {
            assert_eq!(english.get(key), russian.get(key), "{key}");
        }
    }
}
