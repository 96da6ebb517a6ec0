//! The flags that make a site its host's own.

use std::path::PathBuf;

use catchme_rules::text;
use clap::Args;
use clap::builder::BoolishValueParser;

use crate::Config;

#[derive(Args)]
#[group(id = "site")]
pub struct Flags {
    /// What the site is called, in up to 60 characters
    #[arg(long, env = "CATCHME_SITE_NAME", value_name = "TEXT", value_parser = line::<60>)]
    site_name: Option<String>,
    /// How to reach you, such as an e-mail address or a link, in up to 200 characters
    #[arg(long, env = "CATCHME_CONTACT", value_name = "TEXT", value_parser = line::<200>)]
    contact: Option<String>,
    /// A few words for visitors, in up to 300 characters
    #[arg(long, env = "CATCHME_WELCOME", value_name = "TEXT", value_parser = line::<300>)]
    welcome: Option<String>,
    /// Show nothing to anybody who has no invitation
    #[arg(long, env = "CATCHME_MEMBERS_ONLY", value_parser = BoolishValueParser::new())]
    members_only: bool,
    /// Have ready-made phrases in place of free chat
    #[arg(long, env = "CATCHME_CHILDREN", value_parser = BoolishValueParser::new())]
    children: bool,
}

impl Flags {
    /// The defaults, but for these flags. An empty text counts as none.
    pub fn config(self, db: PathBuf) -> Config {
        let given = |text: Option<String>| text.filter(|text| !text.is_empty());
        Config {
            site_name: given(self.site_name),
            contact: given(self.contact),
            welcome: given(self.welcome),
            members_only: self.members_only,
            children: self.children,
            ..Config::new(db)
        }
    }
}

fn line<const LIMIT: usize>(given: &str) -> Result<String, String> {
    let line = text::one_line(given);
    match line.chars().count() {
        length if length > LIMIT => {
            Err(format!("it has {length} characters, and may have {LIMIT}"))
        }
        _ => Ok(line),
    }
}
