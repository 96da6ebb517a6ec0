//! All that the shell needs to know about a kind of page.

use catchme_protocol::PlayerKind;

use super::{PageRequest, Read};

/// A kind of page. A feature registers one with [`Routes::page`](crate::http::Routes::page):
///
/// ```text
/// .page("/editor", WebPage::new("editor").with_styles(&["editor"]))
/// ```
#[derive(Clone, Copy)]
pub struct WebPage {
    pub(in crate::http) module: &'static str,
    pub(super) topics: &'static [&'static str],
    pub(super) styles: &'static [&'static str],
    pub(super) reads: fn(&PageRequest) -> Vec<Read>,
    pub(super) has_footer: bool,
    pub(super) has_own_welcome: bool,
    pub(super) has_own_sign_in: bool,
    pub(super) shows_links: bool,
}

impl WebPage {
    /// A page that the server writes whole, such as a refusal.
    pub const WRITTEN: WebPage = WebPage::new("written");
    /// The page that stands in for any other until the reader has signed in.
    pub(super) const DOOR: WebPage = WebPage::for_entering("door");

    /// A page that is filled by the script `MODULE.js`, in `web/assets/js/pages` or `rare-pages`.
    /// For a path under `/embed/`, it is in `web/assets/js/embed`.
    pub const fn new(module: &'static str) -> WebPage {
        WebPage {
            module,
            topics: &[],
            styles: &[],
            reads: |_| Vec::new(),
            has_footer: true,
            has_own_welcome: false,
            has_own_sign_in: false,
            shows_links: false,
        }
    }

    /// A page on which people sign in, or come back as one of the browser's guests.
    pub const fn for_entering(module: &'static str) -> WebPage {
        let page = WebPage::new(module).with_words(&["entry"]).with_styles(&["entry"]);
        page.with_reads(WebPage::entering_reads)
    }

    /// The reads of a page [for entering](WebPage::for_entering).
    pub fn entering_reads(page: &PageRequest) -> Vec<Read> {
        let is_guest = page.reader().is_some_and(|reader| reader.kind == PlayerKind::Guest);
        if is_guest || page.is_shared_browser() { vec![Read::get("/device")] } else { Vec::new() }
    }

    /// Puts the answers to these reads into the page. They are the reads without which its script
    /// cannot draw it.
    pub const fn with_reads(self, reads: fn(&PageRequest) -> Vec<Read>) -> WebPage {
        WebPage { reads, ..self }
    }

    /// Adds the messages of these topics, which most pages do without. The topic `NAME` is in
    /// the files `web/locales/NAME.en.ftl` and `NAME.ru.ftl`.
    pub const fn with_words(self, topics: &'static [&'static str]) -> WebPage {
        WebPage { topics, ..self }
    }

    /// Adds these style sheets from `web/assets/css`, which most pages do without.
    pub const fn with_styles(self, styles: &'static [&'static str]) -> WebPage {
        WebPage { styles, ..self }
    }

    /// For a page that fills a whole screen.
    pub const fn without_footer(self) -> WebPage {
        WebPage { has_footer: false, ..self }
    }

    /// For a page that shows the host's welcome, so that the footer does not repeat it.
    pub const fn with_own_welcome(self) -> WebPage {
        WebPage { has_own_welcome: true, ..self }
    }

    /// For a page that asks who is at a shared browser. Other pages are replaced by that question.
    pub const fn with_own_sign_in(self) -> WebPage {
        WebPage { has_own_sign_in: true, ..self }
    }

    /// For a page whose script makes links for other people. It is told the origin by which other
    /// machines reach this server, which need not be the one in the reader's own address bar.
    pub const fn with_links_for_others(self) -> WebPage {
        WebPage { shows_links: true, ..self }
    }
}
