//! A request for a page, and the ways to answer it.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use catchme_protocol::{Catalog, Language, Player};
use serde_json::Value;

use super::shell::{Content, Shell};
use super::{PagePaths, Preview, WebPage, messages};
use crate::base::error::{Code, Error};
use crate::base::pools::Share;
use crate::game::house::StoredHouse;
use crate::http::cookies::cookie;
use crate::http::nobody::is_embed;
use crate::http::refusal::as_refusal;
use crate::http::{Site, Visitor, check_path};

/// A request for a page. If the site is for members, anybody else is shown its door, and the handler
/// is not called.
pub struct Visit {
    pub site: Site,
    /// The messages in the reader's language.
    pub words: &'static Catalog,
    pub me: Option<Player>,
    pub is_moderator: bool,
    /// Whether the site is for members, and the reader is not known to be one.
    pub(super) is_outside: bool,
    /// Whether nobody is signed in, at a browser that others have used.
    pub(super) is_shared: bool,
    pub(super) language: Language,
    pub(super) theme: &'static str,
    pub(super) path: String,
    pub(super) query: String,
    pub(super) preview: Preview,
    /// The headers that renew the token's cookie.
    pub(super) renewal: HeaderMap,
    /// The page that was registered for this path.
    page: WebPage,
    /// The reader's turn to read, which lasts until the page has been made.
    _share: Option<Share>,
}

/// A request for a page that anybody may see, even on a site for members.
pub struct OpenVisit(pub Visit);

impl<S: Sync> FromRequestParts<S> for Visit {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Visit, Response> {
        let OpenVisit(visit) = OpenVisit::from_request_parts(parts, state).await?;
        if visit.is_outside {
            return Err(visit.door());
        }
        match check_path(parts, visit.me.as_ref().map(|me| &me.id)).await {
            Ok(()) => Ok(visit),
            Err(error) => Err(visit.error(&error)),
        }
    }
}

impl<S: Sync> FromRequestParts<S> for OpenVisit {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<OpenVisit, Response> {
        let site = Site::of(parts).map_err(IntoResponse::into_response)?;
        let mut visit = Visit::by_stranger(site, parts);
        site.count_request().map_err(|error| visit.error(&error))?;
        if let Some(pages) = parts.extensions.get::<PagePaths>()
            && let Some(meant) = pages.mend_link(&parts.uri, &site.base)
        {
            return Err(Redirect::to(&format!("{}{meant}", site.base)).into_response());
        }
        // If the token cannot be checked, the page must fail. Shown as a stranger, the player would be
        // made a new guest, and would lose their token.
        visit.identify(&parts.headers).await.map_err(|error| visit.error(&error))?;
        Ok(OpenVisit(visit))
    }
}

/// The language that the reader has chosen, or else the one that their browser likes best.
pub fn language(headers: &HeaderMap) -> Language {
    if let Some(chosen) = cookie(headers, "catchme_language").and_then(Language::from_tag) {
        return chosen;
    }
    let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|list| list.to_str().ok());
    accept_language::parse_with_quality(accepted.unwrap_or_default())
        .into_iter()
        .filter(|(_, quality)| *quality > 0.0)
        .find_map(|(tag, _)| Language::from_tag(&tag))
        .unwrap_or_default()
}

impl Visit {
    /// The visit before its token has been looked up. That is enough to show a refusal.
    fn by_stranger(site: &Site, request: &Parts) -> Visit {
        // An embed has no cookies, so the site that frames it chooses in its address.
        let query = request.uri.query().unwrap_or_default();
        let chosen = |prefix: &str| {
            let mut parameters = query.split('&').filter(|_| is_embed(request.uri.path()));
            parameters.find_map(|parameter| parameter.strip_prefix(prefix))
        };
        let language = chosen("lang=").and_then(Language::from_tag);
        let language = language.unwrap_or_else(|| self::language(&request.headers));
        let theme = match chosen("theme=").or(cookie(&request.headers, "catchme_theme")) {
            Some("light") => "light",
            Some("dark") => "dark",
            _ => "auto",
        };
        Visit {
            site: site.clone(),
            words: messages::catalog(language),
            me: None,
            is_moderator: false,
            is_outside: site.config().members_only,
            is_shared: false,
            language,
            theme,
            path: request.uri.path().to_owned(),
            query: query.to_owned(),
            preview: Preview::classic(),
            renewal: HeaderMap::new(),
            page: request.extensions.get().copied().unwrap_or(WebPage::WRITTEN),
            _share: None,
        }
    }

    async fn identify(&mut self, headers: &HeaderMap) -> Result<(), Error> {
        let site = &self.site;
        let visitor = Visitor::identify(site, headers).await?;
        self._share = Some(site.context.shares.read(&visitor.client).await);
        self.is_outside = visitor.check_member(site.config()).is_err();
        if let Some(cookie) = &visitor.cookie {
            self.renewal = site.renew_token(cookie);
        }
        match visitor.identity {
            Some(identity) => {
                self.is_moderator = identity.is_moderator;
                self.me = Some(identity.player);
            }
            None => {
                let sign_ins = site.context.sign_ins.clone();
                self.is_shared = sign_ins.is_shared_browser(site, &visitor, headers).await?;
            }
        }
        Ok(())
    }

    /// Whether the page is one that another site may frame. Such a visit is always nobody's.
    pub(super) fn is_embed(&self) -> bool {
        is_embed(&self.path)
    }

    /// The message `key`, which has no variables, in the reader's language.
    pub fn say(&self, key: &str) -> String {
        self.words.say(key, &Value::Null)
    }

    /// A house's name. Names that the server gave are translated, and an author's is not.
    pub fn house_name(&self, house: &StoredHouse) -> String {
        let name = house.plan.name();
        match catchme_houses::get(&house.id) {
            Some(_) => self.words.place(name),
            None => self.words.house_name(name, house.authored),
        }
    }

    /// Gives the page's link preview another picture than the classic game's.
    pub fn with_preview(self, preview: Preview) -> Visit {
        Visit { preview, ..self }
    }

    /// The page, for its script to fill. Without a `description`, its preview has the site's own.
    pub fn page(&self, title: String, description: Option<String>) -> Response {
        if self.is_shared && !self.page.has_own_sign_in {
            return self.who_is_there();
        }
        let description = description.unwrap_or_else(|| self.site.description(self.words));
        self.written_page(&title, &description, Content::Nothing)
    }

    /// The page, with `content` that shows before its script has run.
    pub fn written_page(&self, title: &str, description: &str, content: Content) -> Response {
        Shell::new(self, self.page, title, description, content).into_response()
    }

    /// A page that explains a refusal, with the refusal's status.
    pub fn error(&self, error: &Error) -> Response {
        let is_missing = error.status() == StatusCode::NOT_FOUND;
        let title = self.say(if is_missing { "page-missing" } else { "page-failed" });
        let sentence = self.words.problem(&error.problem);
        let content = Content::Refusal(&sentence);
        let page = Shell::new(self, WebPage::WRITTEN, &title, &sentence, content);
        as_refusal(error, page.into_response())
    }

    /// What an outsider sees of a site for members. It is the same at every address, so it does not
    /// even tell which addresses exist.
    fn door(&self) -> Response {
        let error = Error::from(Code::MembersOnly);
        if self.is_embed() {
            let (title, sentence) = (self.say("page-door"), self.say("embed-members-only"));
            let content = Content::Refusal(&sentence);
            let page = Shell::new(self, WebPage::WRITTEN, &title, &sentence, content);
            return as_refusal(&error, page.into_response());
        }
        if self.is_shared {
            return as_refusal(&error, self.who_is_there());
        }
        let title = self.say("page-door");
        let sentence = self.words.problem(&error.problem);
        let page = Shell::new(self, WebPage::DOOR, &title, &sentence, Content::Door(&sentence));
        as_refusal(&error, page.into_response())
    }

    fn who_is_there(&self) -> Response {
        let title = self.say("who-is-there");
        let sentence = self.say("who-note");
        Shell::new(self, WebPage::DOOR, &title, &sentence, Content::Door(&sentence)).into_response()
    }
}
