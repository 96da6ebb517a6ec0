//! The HTML round every page, which is made from `templates/page.html`.

use askama::Template;
use axum::Extension;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use catchme_protocol::PlayerKind;
use serde_json::json;

use super::assets::Assets;
use super::embed_shell::EmbedShell;
use super::menu::{self, MenuLink};
use super::sending::Draft;
use super::{PICTURE_SIZE, PageRequest, Visit, WebPage, assets, contact};
use crate::base::error::Error;
use crate::base::phrases::PHRASES;

/// What a page shows before its script runs.
pub enum Content<'a> {
    Nothing,
    /// This sentence, and a way back to the home page.
    Refusal(&'a str),
    /// The host's welcome and this sentence, above the forms that the script draws.
    Door(&'a str),
    Article(&'a [Chapter]),
}

/// A part of an article.
pub struct Chapter {
    pub heading: String,
    pub points: Vec<String>,
}

#[derive(Template)]
#[template(path = "page.html")]
pub(super) struct Shell<'a> {
    pub visit: &'a Visit,
    page: WebPage,
    pub title: &'a str,
    description: &'a str,
    pub content: Content<'a>,
    files: &'static Assets,
    /// The path under which `files` are served.
    pub assets: String,
}

impl<'a> Shell<'a> {
    pub fn new(
        visit: &'a Visit,
        page: WebPage,
        title: &'a str,
        description: &'a str,
        content: Content<'a>,
    ) -> Shell<'a> {
        let files = assets::present();
        let assets = files.address(&visit.site);
        Shell { visit, page, title, description, content, files, assets }
    }

    fn style_sheets(&self) -> impl Iterator<Item = &'static str> {
        let base = if self.visit.is_embed() { "embed" } else { "site" };
        [base].into_iter().chain(self.page.styles.iter().copied())
    }

    fn draft(&self, html: String) -> Draft {
        let files = self.files;
        let in_head = self.style_sheets().filter_map(|name| files.style_sheet(name)).collect();
        let mut after_body = vec![&files.loading_script];
        for topic in [""].iter().chain(self.page.topics) {
            after_body.push(files.words(self.visit.language, topic));
        }
        Draft { html, in_head, after_body, reads: (self.page.reads)(&PageRequest(self.visit)) }
    }
}

impl IntoResponse for Shell<'_> {
    fn into_response(self) -> Response {
        let (html, framing) = match self.visit.is_embed() {
            true => (EmbedShell { shell: &self }.render(), ""),
            false => (self.render(), "; frame-ancestors 'none'"),
        };
        let draft = match html {
            Ok(html) => self.draft(html),
            Err(error) => return Error::internal(error).into_response(),
        };
        // Older Safari does not count a page's own WebSocket as 'self', so the policy names it. The
        // origin may come from the request, so it loses the characters that would end the rule.
        let socket = self.visit.site.origin.replacen("http", "ws", 1).replace([';', ',', '\''], "");
        let script = &self.files.loading_script.permit;
        let styles: String = draft.in_head.iter().map(|sheet| sheet.permit.as_str()).collect();
        let policy = format!(
            "default-src 'none'; script-src 'self'{script}; style-src 'self'{styles}; img-src 'self' blob:; \
            connect-src 'self' {socket}; \
            manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'self'{framing}"
        );
        let headers = [
            (header::CONTENT_TYPE, "text/html; charset=utf-8"),
            (header::CONTENT_SECURITY_POLICY, policy.as_str()),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        (headers, self.visit.renewal.clone(), Extension(draft)).into_response()
    }
}

// The templates call these.
impl Shell<'_> {
    /// The style sheets that the page does not hold, because they are not bundled.
    pub fn linked_style_sheets(&self) -> impl Iterator<Item = &'static str> {
        self.style_sheets().filter(|name| self.files.style_sheet(name).is_none())
    }

    pub fn site_name(&self) -> String {
        self.visit.site.name(self.visit.words)
    }

    /// The words on the header's button for signing out.
    fn not_me(&self) -> String {
        let words = self.visit.words;
        match &self.visit.me {
            Some(me) => words.say("not-me", &json!({"name": words.player(me)})),
            None => String::new(),
        }
    }

    /// A pupil's button for signing out is never folded into the menu, so a tablet changes hands in one tap.
    fn is_for_pupil(&self) -> bool {
        self.visit.me.as_ref().is_some_and(|me| me.kind == PlayerKind::Pupil)
    }

    /// What the page's script needs to know, as JSON. It reads this in `core/context.js`.
    pub fn script_context(&self) -> String {
        let visit = self.visit;
        let config = visit.site.config();
        // Finding the address takes a system call, so only the pages that show it ask.
        let for_others = if self.page.shows_links { visit.site.for_others() } else { None };
        let context = json!({
            "base": visit.site.base,
            "origin": visit.site.origin,
            "assets": self.assets,
            "page": self.page.module,
            "embedded": visit.is_embed(),
            "me": visit.me,
            "chat": config.chat,
            "registration": config.registration,
            "name": self.site_name(),
            "welcome": config.welcome,
            "children": config.children,
            "phrases": PHRASES,
            "membersOnly": config.members_only,
            "outside": visit.is_outside,
            "shared": visit.is_shared,
            "moderator": visit.is_moderator,
            "originForOthers": for_others.map(|site| site.origin),
        });
        context.to_string()
    }

    fn sections(&self) -> Vec<MenuLink> {
        menu::sections(self.visit)
    }

    fn tabs(&self) -> Vec<MenuLink> {
        if matches!(self.content, Content::Nothing) { menu::tabs(self.visit) } else { Vec::new() }
    }

    fn contact_link(&self) -> Option<String> {
        contact::link(self.visit.site.config().contact.as_ref()?)
    }

    /// Whether the host's welcome is in the page itself, so that the footer leaves it out.
    fn shows_welcome(&self) -> bool {
        self.page.has_own_welcome || self.is_door()
    }

    fn is_door(&self) -> bool {
        matches!(self.content, Content::Door(_))
    }

    /// Whether the page is the question of who is at a shared browser.
    fn asks_who_is_there(&self) -> bool {
        self.page.module == WebPage::DOOR.module && self.visit.is_shared
    }

    fn picture_size(&self) -> [u32; 2] {
        PICTURE_SIZE
    }
}
