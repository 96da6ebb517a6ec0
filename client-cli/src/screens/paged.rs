//! A server's list, fetched a page at a time as the user reads on.

use catchme_protocol::Page;
use serde::de::DeserializeOwned;

use crate::failure::Result;
use crate::job::Job;
use crate::server::Api;

pub struct Paged<T> {
    pub items: Vec<T>,
    api: Api,
    route: &'static str,
    filters: Vec<(&'static str, String)>,
    next: Option<String>,
    job: Job<Page<T>>,
    failed: bool,
    /// How many pages have come.
    pages: usize,
    /// Fetches a first page to take the place of the only one.
    renewal: Job<Page<T>>,
}

impl<T: DeserializeOwned + Send + 'static> Paged<T> {
    pub fn new(api: &Api, route: &'static str, filters: Vec<(&'static str, String)>) -> Paged<T> {
        let (api, (items, next, job, failed, pages, renewal)) = (api.clone(), Default::default());
        let mut paged = Paged { items, api, route, filters, next, job, failed, pages, renewal };
        paged.job = paged.fetch(None);
        paged
    }

    pub fn fetch_more(&mut self) {
        if self.next.is_some() && !self.job.is_running() {
            (self.job, self.renewal) = (self.fetch(self.next.clone()), Job::default());
        }
    }

    /// Fetches the list again unseen, unless the user has read past its first page.
    pub fn refresh(&mut self) {
        if self.pages <= 1 && !self.job.is_running() && !self.renewal.is_running() {
            self.renewal = self.fetch(None);
        }
    }

    fn fetch(&self, after: Option<String>) -> Job<Page<T>> {
        let (api, route, filters) = (self.api.clone(), self.route, self.filters.clone());
        Job::start(async move {
            let filters = filters.iter().map(|(name, value)| (*name, Some(&**value)));
            api.list(&[route], &filters.chain([("after", after.as_deref())]).collect::<Vec<_>>())
                .await
        })
    }

    /// Waits for the page that is being fetched, if any, and adds it. Safe to cancel.
    pub async fn arrival(&mut self) -> Result<()> {
        let page = tokio::select! {
            page = self.job.done() => page.inspect_err(|_| self.failed = true)?,
            renewed = self.renewal.done() => {
                let Ok(page) = renewed else { return Ok(()) };
                (self.items, self.pages, self.failed) = Default::default();
                page
            }
        };
        self.items.extend(page.items);
        (self.next, self.pages) = (page.next, self.pages + 1);
        Ok(())
    }

    /// Why there are no items.
    pub fn emptiness(&self) -> String {
        match (self.job.is_running(), self.failed) {
            (true, _) => say!("loading"),
            (_, true) => say!("not-loaded"),
            _ => say!("list-empty"),
        }
    }
}
