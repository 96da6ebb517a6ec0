//! The frame around every page.

use std::sync::Arc;

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use catchme_protocol::{Catalog, Language, Player};
use serde_json::{Value, json};

use super::pictures::Preview;
use super::{assets, contact, links, messages};
use crate::app::App;
use crate::base::error::{Code, Error};
use crate::base::phrases::PHRASES;
use crate::base::workers::Share;
use crate::game::house::StoredHouse;
use crate::houses::PICTURE_SIZE;
use crate::web::http::{Device, Site, Visitor, as_refusal, cookie};

/// The sections in the header: each one's path, message, and the modules that belong to it.
const SECTIONS: &[(&str, &str, &[&str])] = &[
    ("/", "nav-play", &["home", "local", "invitation"]),
    (
        "/tournaments",
        "page-tournaments",
        &["tournaments", "organise", "join", "tournament", "projector", "wall", "results"],
    ),
    ("/watch", "page-watch", &["watch", "tv"]),
    ("/puzzles", "page-puzzles", &["puzzles", "homework", "assign", "set", "task", "worksheet"]),
    ("/learn", "nav-learn", &["learn", "classic", "course"]),
    ("/houses", "page-houses", &["houses", "house", "sheet", "editor"]),
    ("/games", "page-history", &["history", "record"]),
    ("/people", "page-people", &["people"]),
    ("/leaderboard", "page-leaderboard", &["leaderboard"]),
];

/// Words and a style sheet that only some modules load, and those modules.
const BUNDLES: &[(&str, &[&str])] = &[
    ("solving", &["puzzles", "homework", "assign", "set", "task", "worksheet", "course"]),
    ("puzzles", &["puzzles", "homework", "assign", "set", "task", "worksheet"]),
    ("course", &["learn", "classic", "course"]),
    ("entry", &["account", "door", "invite"]),
    ("moderation", &["moderation"]),
];

/// A request for a page. If the site is for members, anybody else is shown its door instead.
pub struct Visit {
    pub app: Arc<App>,
    pub site: Site,
    pub words: &'static Catalog,
    pub me: Option<Player>,
    pub is_moderator: bool,
    /// Whether the site is for members, and the reader is not known to be one.
    is_outside: bool,
    /// Whether nobody is signed in at a browser that others have used, so that it asks who is there.
    is_shared: bool,
    language: Language,
    theme: &'static str,
    path: String,
    preview: Preview,
    /// The headers that renew the token's cookie.
    renewal: HeaderMap,
    /// The reader's turn to read, which lasts until the page is made.
    _share: Option<Share>,
}

/// A request for a page that needs no invitation.
pub struct OpenVisit(pub Visit);

/// What a page shows before its module runs.
pub enum Content<'a> {
    Nothing,
    Refusal(&'a str),
    /// The host's words and this sentence, above the module's forms.
    Door(&'a str),
    Article(&'a [Chapter]),
}

pub struct Chapter {
    pub heading: String,
    pub points: Vec<String>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    visit: &'a Visit,
    module: &'a str,
    title: &'a str,
    description: &'a str,
    content: Content<'a>,
    assets: &'a str,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Visit, Response> {
        let OpenVisit(visit) = OpenVisit::from_request_parts(parts, app).await?;
        if visit.is_outside { Err(visit.door()) } else { Ok(visit) }
    }
}

impl FromRequestParts<Arc<App>> for OpenVisit {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<OpenVisit, Response> {
        let headers = &parts.headers;
        let site = parts
            .extensions
            .get::<Site>()
            .ok_or_else(|| Error::from(Code::Internal).into_response())?;
        let language = language(headers);
        let theme = ["light", "dark"]
            .into_iter()
            .find(|&theme| cookie(headers, "catchme_theme") == Some(theme));
        let mut visit = Visit {
            app: app.clone(),
            site: site.clone(),
            words: messages::catalog(language),
            language,
            theme: theme.unwrap_or("auto"),
            path: parts.uri.path().to_owned(),
            me: None,
            is_moderator: false,
            is_outside: app.config.members_only,
            is_shared: false,
            preview: Preview::classic(),
            renewal: HeaderMap::new(),
            _share: None,
        };
        site.count_request(app).map_err(|error| visit.error(&error))?;
        if let Some(page) = links::mended(&parts.uri, &site.base) {
            return Err(Redirect::to(&format!("{}{page}", site.base)).into_response());
        }
        // If the token cannot be checked, the page fails. Shown as a stranger, the player would be
        // made a new guest, and lose their token.
        let visitor = Visitor::identify(app, site, headers, false)
            .await
            .map_err(|error| visit.error(&error))?;
        visit._share = Some(app.shares.read(&visitor.client).await);
        visit.is_outside = visitor.check_member(app).is_err();
        visit.is_moderator = visitor.identity.as_ref().is_some_and(|it| it.is_moderator);
        if visitor.identity.is_none() {
            let device = Device::new(app, site, &visitor, headers);
            visit.is_shared = device.is_shared().await.map_err(|error| visit.error(&error))?;
        }
        visit.me = visitor.identity.map(|identity| identity.player);
        if let Some(cookie) = &visitor.cookie {
            visit.renewal = site.renew_token(cookie);
        }
        Ok(OpenVisit(visit))
    }
}

/// The reader's choice, or else the language that their browser likes best.
pub fn language(headers: &HeaderMap) -> Language {
    let accepted = headers
        .get(header::ACCEPT_LANGUAGE)
        .and_then(|list| list.to_str().ok())
        .unwrap_or_default();
    let wanted = accept_language::parse_with_quality(accepted).into_iter().filter(|it| it.1 > 0.0);
    let liked = wanted.filter_map(|(tag, _)| Language::from_tag(&tag)).next();
    cookie(headers, "catchme_language").and_then(Language::from_tag).or(liked).unwrap_or_default()
}

impl Visit {
    pub fn say(&self, key: &str) -> String {
        self.words.say(key, &Value::Null)
    }

    /// The words of the header's button for signing out.
    fn not_me(&self) -> String {
        let name = self.me.as_ref().map(|me| self.words.player(me));
        name.map(|name| self.words.say("not-me", &json!({"name": name}))).unwrap_or_default()
    }

    /// The host's name for the site, or else the message `key`.
    fn site_name(&self, key: &str) -> String {
        self.app.config.site_name.clone().unwrap_or_else(|| self.say(key))
    }

    pub fn house_name(&self, house: &StoredHouse) -> String {
        let name = house.plan.name();
        match catchme_houses::get(&house.id) {
            Some(_) => self.words.place(name),
            None => self.words.house_name(name, house.authored),
        }
    }

    /// The same visit, with another picture than the classic game's.
    pub fn showing(self, preview: Preview) -> Visit {
        Visit { preview, ..self }
    }

    /// At a shared browser, each page first asks who is there. The account page asks that itself.
    pub fn page(&self, module: &str, title: String, description: Option<String>) -> Response {
        if self.is_shared && module != "account" {
            return self.who_is_there();
        }
        let description = description.or_else(|| self.app.config.welcome.clone());
        let description = description.unwrap_or_else(|| self.say("tagline"));
        self.render(module, &title, &description, Content::Nothing)
    }

    fn who_is_there(&self) -> Response {
        let sentence = self.say("who-note");
        self.render("door", &self.say("who-is-there"), &sentence, Content::Door(&sentence))
    }

    /// It is the same at every address, so it does not even tell which of them exist.
    fn door(&self) -> Response {
        let error = Error::from(Code::MembersOnly);
        if self.is_shared {
            return as_refusal(&error, self.who_is_there());
        }
        let sentence = self.words.problem(&error.problem);
        let page = self.render("door", &self.say("page-door"), &sentence, Content::Door(&sentence));
        as_refusal(&error, page)
    }

    pub fn error(&self, error: &Error) -> Response {
        let title = self.say(if error.status() == StatusCode::NOT_FOUND {
            "page-missing"
        } else {
            "page-failed"
        });
        let sentence = self.words.problem(&error.problem);
        as_refusal(error, self.render("written", &title, &sentence, Content::Refusal(&sentence)))
    }

    pub fn render(
        &self,
        module: &str,
        title: &str,
        description: &str,
        content: Content,
    ) -> Response {
        let assets = format!("{}/assets/{}", self.site.base, assets::version());
        let html =
            match (Page { visit: self, module, title, description, content, assets: &assets })
                .render()
            {
                Ok(html) => html,
                Err(error) => return Error::internal(error).into_response(),
            };
        // Older Safari does not count a page's own WebSocket as 'self'.
        let socket = self.site.origin.replacen("http", "ws", 1).replace([';', ',', '\''], "");
        let policy = format!(
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {socket}; \
            manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        );
        let headers = [
            (header::CONTENT_SECURITY_POLICY, policy.as_str()),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        (headers, self.renewal.clone(), Html(html)).into_response()
    }

    /// What the page's modules need to know.
    fn context(&self, assets: &str) -> String {
        let config = &self.app.config;
        let for_others = self.is_moderator.then(|| self.site.for_others(&self.app)).flatten();
        json!({
            "base": self.site.base,
            "origin": self.site.origin,
            "assets": assets,
            "me": self.me,
            "chat": config.chat,
            "registration": config.registration,
            "name": self.site_name("game-title"),
            "welcome": config.welcome,
            "phrases": config.children.then_some(PHRASES),
            "membersOnly": config.members_only,
            "outside": self.is_outside,
            "shared": self.is_shared,
            "moderator": self.is_moderator,
            "originForOthers": for_others.map(|site| site.origin),
        })
        .to_string()
    }
}

impl Page<'_> {
    /// Each section's path and name, and whether this page is in it.
    fn sections(&self) -> impl Iterator<Item = (&str, String, bool)> {
        SECTIONS.iter().map(|(path, key, modules)| {
            (*path, self.visit.say(key), modules.contains(&self.module))
        })
    }

    fn bundles(&self) -> impl Iterator<Item = &str> {
        BUNDLES.iter().filter(|(_, modules)| modules.contains(&self.module)).map(|bundle| bundle.0)
    }

    fn contact_link(&self) -> Option<String> {
        contact::link(self.visit.app.config.contact.as_ref()?)
    }

    /// Whether the page has the host's welcome in it, so that the footer need not.
    fn greets(&self) -> bool {
        self.module == "home" || self.is_door()
    }

    fn is_door(&self) -> bool {
        matches!(self.content, Content::Door(_))
    }

    fn picture_size(&self) -> [u32; 2] {
        PICTURE_SIZE
    }

    fn imports(&self) -> Vec<String> {
        assets::imports(&format!("js/pages/{}.js", self.module))
    }
}
