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
}

impl<T: DeserializeOwned + Send + 'static> Paged<T> {
    pub fn new(api: &Api, route: &'static str, filters: Vec<(&'static str, String)>) -> Paged<T> {
        let (items, next, job, failed) = Default::default();
        let mut paged = Paged { items, api: api.clone(), route, filters, next, job, failed };
        paged.fetch();
        paged
    }

    pub fn fetch_more(&mut self) {
        if self.next.is_some() && !self.job.is_running() {
            self.fetch();
        }
    }

    fn fetch(&mut self) {
        let (api, route) = (self.api.clone(), self.route);
        let (filters, after) = (self.filters.clone(), self.next.clone());
        self.job = Job::start(async move {
            let filters = filters.iter().map(|(name, value)| (*name, Some(&**value)));
            api.list(&[route], &filters.chain([("after", after.as_deref())]).collect::<Vec<_>>())
                .await
        });
    }

    /// Waits for the page that is being fetched, if any, and adds it. Safe to cancel.
    pub async fn arrival(&mut self) -> Result<()> {
        let page = self.job.done().await.inspect_err(|_| self.failed = true)?;
        self.items.extend(page.items);
        self.next = page.next;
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
