//! A list on the server, fetched a page at a time as the user reads on.

use catchme_protocol::Page;
use serde::de::DeserializeOwned;

use crate::failure::Result;
use crate::job::Job;
use crate::server::Api;

/// The names and values of a request's query.
type Filters = Vec<(&'static str, String)>;

pub struct PagedList<T> {
    /// The items of all the pages that have come.
    pub items: Vec<T>,
    api: Api,
    route: &'static str,
    filters: Filters,
    /// What the server needs to find the next page. `None` if no further page is known of.
    next_cursor: Option<String>,
    pages_fetched: usize,
    has_failed: bool,
    /// Fetches a page to add to the items.
    fetching: Job<Page<T>>,
    /// Fetches the first page again, to replace the items.
    refreshing: Job<Page<T>>,
}

impl<T: DeserializeOwned + Send + 'static> PagedList<T> {
    /// Starts fetching the first page.
    pub fn new(api: &Api, route: &'static str, filters: Filters) -> PagedList<T> {
        let mut list = PagedList {
            items: Vec::new(),
            api: api.clone(),
            route,
            filters,
            next_cursor: None,
            pages_fetched: 0,
            has_failed: false,
            fetching: Job::default(),
            refreshing: Job::default(),
        };
        list.fetching = list.fetch_page(None);
        list
    }

    /// Starts fetching the next page, if there is one.
    pub fn fetch_more(&mut self) {
        if self.next_cursor.is_some() && !self.fetching.is_running() {
            self.fetching = self.fetch_page(self.next_cursor.clone());
            self.refreshing = Job::default();
        }
    }

    /// Starts fetching the list again, while the old items stay on show. It does nothing once the
    /// user has read past the first page, since they would lose their place.
    pub fn refresh(&mut self) {
        if self.pages_fetched <= 1 && !self.fetching.is_running() && !self.refreshing.is_running() {
            self.refreshing = self.fetch_page(None);
        }
    }

    /// Waits for a page that is being fetched, and takes its items. If none is, it waits for ever.
    /// A refresh that fails is passed over in silence. Safe to cancel.
    pub async fn receive_page(&mut self) -> Result<()> {
        let page = tokio::select! {
            fetched = self.fetching.result() => fetched.inspect_err(|_| self.has_failed = true)?,
            refreshed = self.refreshing.result() => {
                let Ok(page) = refreshed else { return Ok(()) };
                self.items.clear();
                self.pages_fetched = 0;
                self.has_failed = false;
                page
            }
        };
        self.items.extend(page.items);
        self.next_cursor = page.next;
        self.pages_fetched += 1;
        Ok(())
    }

    /// What to show while there are no items.
    pub fn empty_text(&self) -> String {
        if self.fetching.is_running() {
            say!("loading")
        } else if self.has_failed {
            say!("not-loaded")
        } else {
            say!("list-empty")
        }
    }

    fn fetch_page(&self, cursor: Option<String>) -> Job<Page<T>> {
        let api = self.api.clone();
        let route = self.route;
        let filters = self.filters.clone();
        Job::start(async move {
            let mut query: Vec<_> =
                filters.iter().map(|(name, value)| (*name, Some(value.as_str()))).collect();
            query.push(("after", cursor.as_deref()));
            api.list(&[route], &query).await
        })
    }
}
