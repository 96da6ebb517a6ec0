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
        ),
        _ => concat!(
            include_str!("../../../web/locales/en.ftl"),
            include_str!("../../../web/locales/tournament.en.ftl"),
            include_str!("../../../web/locales/wall.en.ftl"),
            include_str!("../../../web/locales/solo.en.ftl"),
        ),
    }
}

pub fn catalog(language: Language) -> &'static Catalog {
    static CATALOGS: LazyLock<Vec<Catalog>> = LazyLock::new(|| {
        Language::ALL.iter().map(|&language| Catalog::new(language, own(language))).collect()
    });
    &CATALOGS[Language::ALL.iter().position(|&known| known == language).unwrap_or(0)]
}

/// Each message as a list of texts, `{name}`s and `{name, cases, otherwise}`s.
///
/// # Panics
/// If a message uses more of Fluent than variables and selections on them.
pub fn to_json(language: Language) -> String {
    let parse = |source| fluent_syntax::parser::parse(source).expect("valid Fluent").body;
    let messages = [language.shared_messages(), own(language)]
        .into_iter()
        .flat_map(parse)
        .filter_map(|entry| match entry {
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
        let messages: Map<String, Value> = serde_json::from_str(&to_json(language)).unwrap();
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
