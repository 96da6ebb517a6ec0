//! The query parameters of lists.

use axum::Json;
use catchme_protocol::Page;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::base::error::Result;
use crate::base::limits;
use crate::db::Window;

/// Which page of a list is asked for.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The `next` of the page before.
    pub after: Option<String>,
    /// From 1 to 100; 30 if left out.
    limit: Option<usize>,
}

impl Paging {
    pub fn limit(&self) -> usize {
        self.limit.unwrap_or(limits::DEFAULT_PAGE).clamp(1, limits::LARGEST_PAGE)
    }

    /// The page, for a list whose cursors are the `seq` numbers of its rows.
    pub fn window(&self) -> Result<Window> {
        match given(self.after.as_deref()) {
            Some(cursor) => Window::after(cursor, self.limit()),
            None => Ok(Window::first(self.limit())),
        }
    }
}

/// Treats an empty parameter as one that was left out, since a form sends its empty fields too.
pub fn given<T: std::ops::Deref<Target = str>>(param: Option<T>) -> Option<T> {
    param.filter(|value| !value.is_empty())
}

/// The answer for a list that always fits on one page.
pub fn whole_list<T>(items: Vec<T>) -> Json<Page<T>> {
    Json(Page { items, next: None })
}
