//! The catalog of the user's language.

use std::sync::LazyLock;

use catchme_protocol::{Catalog, Language};

/// The message of that key, with the named values filled in.
macro_rules! say {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::catalog().say(&$key, &serde_json::json!({$((stringify!($name)): $value),*}))
    };
}

/// The messages of the first of the user's languages that is spoken here, or of English.
pub fn catalog() -> &'static Catalog {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
        let language = sys_locale::get_locales().find_map(|tag| Language::from_tag(&tag));
        let own = match language {
            Some(Language::Russian) => {
                concat!(
                    include_str!("../locales/ru.ftl"),
                    include_str!("../locales/help.ru.ftl"),
                    include_str!("../locales/tournament.ru.ftl"),
                    include_str!("../locales/puzzles.ru.ftl"),
                    include_str!("../locales/device.ru.ftl"),
                )
            }
            _ => concat!(
                include_str!("../locales/en.ftl"),
                include_str!("../locales/help.en.ftl"),
                include_str!("../locales/tournament.en.ftl"),
                include_str!("../locales/puzzles.en.ftl"),
                include_str!("../locales/device.en.ftl"),
            ),
        };
        Catalog::new(language.unwrap_or_default(), own)
    });
    &CATALOG
}
