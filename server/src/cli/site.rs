//! The flags that make a site its host's own. The database remembers them.

use std::path::PathBuf;
use std::str::FromStr;

use catchme_rules::text;
use clap::{Arg, Args};

use crate::{Config, Mode};

#[derive(Args)]
#[group(id = "site")]
#[command(next_help_heading = "The site, which remembers these until they are given otherwise")]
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
    #[arg(long, env = "CATCHME_MEMBERS_ONLY", switch())]
    members_only: Option<Switch>,
    /// Have ready-made phrases in place of free chat
    #[arg(long, env = "CATCHME_CHILDREN", switch())]
    children: Option<Switch>,
    /// Switch chat off
    #[arg(long, env = "CATCHME_NO_CHAT", switch())]
    no_chat: Option<Switch>,
    /// Take no new accounts
    #[arg(long, env = "CATCHME_NO_REGISTRATION", switch())]
    no_registration: Option<Switch>,
    /// Send no alerts by Web Push
    #[arg(long, env = "CATCHME_NO_PUSH", switch())]
    no_push: Option<Switch>,
}

/// What was said about a mode.
#[derive(Clone, Copy)]
enum Switch {
    On,
    Off,
    /// An empty variable, such as a template leaves when it has no value to fill in.
    Unsaid,
}

impl FromStr for Switch {
    type Err = &'static str;

    fn from_str(given: &str) -> Result<Switch, Self::Err> {
        match given.to_lowercase().as_str() {
            "true" | "t" | "yes" | "y" | "on" | "1" => Ok(Switch::On),
            "false" | "f" | "no" | "n" | "off" | "0" => Ok(Switch::Off),
            "" => Ok(Switch::Unsaid),
            _ => Err("it must be true or false"),
        }
    }
}

trait SwitchArg {
    /// Makes it a flag that is given as `--flag`, or as `--flag=false`.
    fn switch(self) -> Arg;
}

impl SwitchArg for Arg {
    fn switch(self) -> Arg {
        self.num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("true|false")
    }
}

impl Flags {
    /// The default settings, changed by these flags.
    pub fn config(self, db: PathBuf) -> Config {
        let mut config = Config::new(db);
        config.site_name = self.site_name;
        config.contact = self.contact;
        config.welcome = self.welcome;
        for (mode, switch) in [
            (Mode::MembersOnly, self.members_only),
            (Mode::Children, self.children),
            (Mode::NoChat, self.no_chat),
            (Mode::NoRegistration, self.no_registration),
            (Mode::NoPush, self.no_push),
        ] {
            match switch {
                Some(Switch::On) => config.set(mode, true),
                Some(Switch::Off) => config.lifted.push(mode),
                Some(Switch::Unsaid) | None => {}
            }
        }
        config
    }
}

/// A line for each mode that is on, since a mode may be on without its flag.
pub fn describe_modes(config: &Config) -> String {
    let describe = |mode| {
        let (state, flag) = match mode {
            Mode::MembersOnly => ("The site is for members only", "members-only"),
            Mode::Children => ("The site is for children", "children"),
            Mode::NoChat => ("Chat is off", "no-chat"),
            Mode::NoRegistration => ("No new accounts are taken", "no-registration"),
            Mode::NoPush => ("Alerts are off", "no-push"),
        };
        format!("{state}, until the server is started with --{flag}=false\n")
    };
    Mode::ALL.into_iter().filter(|&mode| config.has(mode)).map(describe).collect()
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
