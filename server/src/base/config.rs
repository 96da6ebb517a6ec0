//! How a server is set up.

use std::path::PathBuf;
use std::time::Duration;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use url::Url;

/// A server's settings. Start from [`Config::new`] and change what differs.
///
/// The database remembers the site's name, contact, welcome and [modes](Mode), and
/// [`Server::open`](crate::Server::open) fills in those that still have their defaults here. An
/// empty text removes the stored one. A stored mode ends only if it is in
/// [`lifted`](Config::lifted).
#[derive(Clone, Debug)]
pub struct Config {
    /// The SQLite file, which is created if need be.
    pub db: PathBuf,
    /// Sets the links, the base path and the allowed Origin. Otherwise they follow the request.
    pub public_url: Option<Url>,
    /// The proxies whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub trusted_proxies: Vec<IpNet>,
    /// What the site is called, in place of the game's title.
    pub site_name: Option<String>,
    /// How to reach whoever runs the site.
    pub contact: Option<String>,
    /// A few words for its visitors.
    pub welcome: Option<String>,
    /// Whether nothing can be seen or played without an invitation.
    pub members_only: bool,
    /// Whether chat is limited to ready-made phrases.
    pub children: bool,
    /// Whether requests and messages are limited in rate.
    pub rate_limits: bool,
    /// Whether people can chat.
    pub chat: bool,
    /// Whether people can register.
    pub registration: bool,
    /// Whether alerts are sent by Web Push.
    pub push: bool,
    /// The stored modes to switch off. One that the fields above switch on stays on.
    pub lifted: Vec<Mode>,
    /// Push services that the server may post to, besides those of the common browsers. Only the
    /// origin of each address counts.
    pub push_origins: Vec<Url>,
    /// The most WebSockets that may be open at once, those of gateways included.
    pub max_sockets: usize,
    /// How many fresh medium houses are kept ready, with an eighth as many of each other size.
    pub house_stock: usize,
    /// How long the server waits for each thing.
    pub waits: Waits,
    /// The broker through which gateways and workers are reached. Without one, there are none.
    pub nats: Option<Nats>,
    /// Where backups go, and how many and how often.
    pub backups: BackupPlan,
    /// How many sockets this process has open files for.
    pub(crate) room_for_sockets: usize,
}

impl Config {
    /// The defaults, with the database at `db`.
    pub fn new(db: impl Into<PathBuf>) -> Config {
        Config {
            db: db.into(),
            public_url: None,
            trusted_proxies: Vec::new(),
            site_name: None,
            contact: None,
            welcome: None,
            members_only: false,
            children: false,
            rate_limits: true,
            chat: true,
            registration: true,
            push: true,
            lifted: Vec::new(),
            push_origins: Vec::new(),
            max_sockets: 50_000,
            house_stock: 32,
            waits: Waits::default(),
            nats: None,
            backups: BackupPlan::default(),
            room_for_sockets: usize::MAX,
        }
    }

    /// The path that everything is served under, without a closing slash.
    pub(crate) fn base_path(&self) -> &str {
        self.public_url.as_ref().map_or("", |url| url.path().trim_end_matches('/'))
    }

    pub(crate) fn has(&self, mode: Mode) -> bool {
        match mode {
            Mode::MembersOnly => self.members_only,
            Mode::Children => self.children,
            Mode::NoChat => !self.chat,
            Mode::NoRegistration => !self.registration,
            Mode::NoPush => !self.push,
        }
    }

    pub(crate) fn set(&mut self, mode: Mode, is_on: bool) {
        match mode {
            Mode::MembersOnly => self.members_only = is_on,
            Mode::Children => self.children = is_on,
            Mode::NoChat => self.chat = !is_on,
            Mode::NoRegistration => self.registration = !is_on,
            Mode::NoPush => self.push = !is_on,
        }
    }
}

/// A restriction of a site, which a forgotten flag or a restore must not end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// [`Config::members_only`] is true.
    MembersOnly,
    /// [`Config::children`] is true.
    Children,
    /// [`Config::chat`] is false.
    NoChat,
    /// [`Config::registration`] is false.
    NoRegistration,
    /// [`Config::push`] is false.
    NoPush,
}

impl Mode {
    pub(crate) const ALL: [Mode; 5] =
        [Mode::MembersOnly, Mode::Children, Mode::NoChat, Mode::NoRegistration, Mode::NoPush];
}

/// How to reach a NATS broker. Start from [`Nats::new`] and change what differs.
#[derive(Clone)]
pub struct Nats {
    /// `nats://` or `tls://`, perhaps with a user and a password, or with a token.
    pub url: Url,
    /// Up to 40 Latin letters, digits, `-` and `_`, which keep the sites on one broker apart.
    pub site: String,
    /// How long a message may take through the broker and back.
    pub timeout: Duration,
    pub(crate) credentials: Option<PathBuf>,
    pub(crate) authority: Option<PathBuf>,
    /// The certificate to show to the broker, and its private key.
    pub(crate) certificate: Option<(PathBuf, PathBuf)>,
}

impl Nats {
    pub(crate) const DEFAULT_SITE: &str = "main";
    pub(crate) const DEFAULT_TIMEOUT_MS: i64 = 1500;

    /// The defaults, with the broker at `url`.
    pub fn new(url: Url) -> Nats {
        Nats {
            url,
            site: Nats::DEFAULT_SITE.to_owned(),
            timeout: Duration::from_millis(Nats::DEFAULT_TIMEOUT_MS.unsigned_abs()),
            credentials: None,
            authority: None,
            certificate: None,
        }
    }

    /// The URL without its secrets.
    pub(crate) fn address(&self) -> String {
        let host = &self.url[url::Position::BeforeHost..url::Position::AfterPort];
        format!("{}://{host}", self.url.scheme())
    }

    pub(crate) fn is_site(word: &str) -> bool {
        (1..=40).contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    }
}

impl std::fmt::Debug for Nats {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut shown = out.debug_struct("Nats");
        shown.field("address", &self.address()).field("site", &self.site).finish_non_exhaustive()
    }
}

/// Where backups go, and how many and how often.
#[derive(Clone, Debug)]
pub struct BackupPlan {
    /// Without one, the folder is `backups`, beside the database.
    pub folder: Option<PathBuf>,
    /// How many backups stay in the folder.
    pub keep: usize,
    /// The server makes a backup whenever the newest is this old. With `None` it makes none.
    pub every: Option<Duration>,
}

impl BackupPlan {
    pub(crate) const DEFAULT_HOURS: u32 = 24;
}

impl Default for BackupPlan {
    fn default() -> Self {
        let every = Duration::from_hours(BackupPlan::DEFAULT_HOURS.into());
        BackupPlan { folder: None, keep: 14, every: Some(every) }
    }
}

/// How long the server waits for each thing. Tests shorten these.
#[derive(Clone, Copy, Debug)]
pub struct Waits {
    /// The time for each player's first move in a timed game.
    pub first_move: Duration,
    /// How long the player to move must be away before their opponent can claim the win.
    pub claim: Duration,
    /// The time for a move in the slowest kind of game, which has 14 days a move. Other slow games
    /// get their share of it. An offer of a rematch without a clock lasts this long too.
    pub untimed_move: Duration,
    /// How long the clock waits after an outage for the player to move to come back.
    pub outage: Duration,
    /// How long a public lobby, or an offer of a timed rematch, lasts after its maker has gone.
    pub host: Duration,
    /// How long a private lobby waits to be taken, and then its game for both players to come. A
    /// challenge without a clock lasts seven times as long.
    pub invitation: Duration,
    /// How long somebody waits for an opponent before they are offered the computer.
    pub computer_offer: Duration,
    /// The pause between pings. A socket that is silent for three of these is closed.
    pub ping: Duration,
    /// How long the other end may take: to send a request's headers or its body, to take a write to
    /// its socket, or to accept a push.
    pub slow_client: Duration,
    /// How long after its last move a game with neither player present is still listed as live.
    pub recent_move: Duration,
    /// The pause between the server's chores: sending lists and counts, and looking at deadlines.
    pub tick: Duration,
}

impl Default for Waits {
    fn default() -> Self {
        Waits {
            first_move: Duration::from_secs(30),
            claim: Duration::from_secs(30),
            untimed_move: Duration::from_hours(14 * 24),
            outage: Duration::from_secs(30),
            host: Duration::from_secs(5),
            invitation: Duration::from_hours(24),
            computer_offer: Duration::from_secs(15),
            ping: Duration::from_secs(15),
            slow_client: Duration::from_secs(10),
            recent_move: Duration::from_secs(60),
            tick: Duration::from_secs(1),
        }
    }
}
