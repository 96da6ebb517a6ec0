//! Messages in the user's language. Their texts are in `locales/`.

use std::sync::LazyLock;

use catchme_protocol::{Catalog, Language};
use serde::Serialize;

const ENGLISH: &str = concat!(
    include_str!("../locales/en.ftl"),
    include_str!("../locales/help.en.ftl"),
    include_str!("../locales/tournament.en.ftl"),
    include_str!("../locales/puzzles.en.ftl"),
    include_str!("../locales/device.en.ftl"),
);
const RUSSIAN: &str = concat!(
    include_str!("../locales/ru.ftl"),
    include_str!("../locales/help.ru.ftl"),
    include_str!("../locales/tournament.ru.ftl"),
    include_str!("../locales/puzzles.ru.ftl"),
    include_str!("../locales/device.ru.ftl"),
);

/// The message of that key as a `String`, with the named values filled in:
/// `say!("signed-in", name = player.name)`.
macro_rules! say {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::catalog().say(&$key, &serde_json::json!({$((stringify!($name)): $value),*}))
    };
}

/// The messages in the first of the user's languages that has a translation, or else in English.
pub fn catalog() -> &'static Catalog {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
        let language = sys_locale::get_locales().find_map(|tag| Language::from_tag(&tag));
        let messages = match language {
            Some(Language::Russian) => RUSSIAN,
            _ => ENGLISH,
        };
        Catalog::new(language.unwrap_or_default(), messages)
    });
    &CATALOG
}

/// The key of the message that is named after a variant, as the protocol spells it. For example,
/// `variant_key("theme", Theme::KeepAway)` is `theme-keep_away`.
pub fn variant_key(prefix: &str, variant: impl Serialize) -> String {
    format!("{prefix}-{}", serde_json::json!(variant).as_str().unwrap_or_default())
}
