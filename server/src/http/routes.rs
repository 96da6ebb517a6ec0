//! The one place where a feature registers its routes and pages.

use axum::handler::Handler;
use axum::routing::{MethodRouter, get};
use utoipa::openapi::path::Paths;
use utoipa::openapi::{RefOr, Schema};
use utoipa_axum::router::UtoipaMethodRouter;

use super::{Access, Stores, Visit, WebPage};

/// How the guards treat a route of the API. The default is the strictest about who gets in.
#[derive(Clone, Copy, Default)]
pub struct RouteRules {
    pub(super) access: Access,
    pub(super) is_for_moderators: bool,
    pub(super) is_slow_read: bool,
    pub(super) stores: Option<Stores>,
}

impl RouteRules {
    /// A route that lets these people in, on a site for members.
    pub fn open_to(access: Access) -> RouteRules {
        RouteRules { access, ..RouteRules::default() }
    }

    /// A read that waits in a queue of its own, as downloads and the engine's answers do. It takes none
    /// of the client's shares of reads, or the client's other reads would wait behind it.
    pub fn slow_read() -> RouteRules {
        RouteRules { is_slow_read: true, ..RouteRules::default() }
    }

    /// A write that its feature does not charge to the disk allowance itself.
    pub fn storing(stores: Stores) -> RouteRules {
        RouteRules { stores: Some(stores), ..RouteRules::default() }
    }
}

/// A feature's routes of the API, pages and files, whose handlers take the state `S`.
///
/// That state is the feature's own object, so a handler can call nothing else.
pub struct Routes<S = ()>(pub(super) Vec<(RouteKind, MethodRouter<S>)>);

/// Where a handler is served, and what stands in front of it.
pub(super) enum RouteKind {
    /// `paths` and `schemas` are its part of the OpenAPI document.
    Api {
        rules: RouteRules,
        paths: Paths,
        schemas: Vec<(String, RefOr<Schema>)>,
    },
    UndocumentedApi {
        path: &'static str,
    },
    Page {
        path: &'static str,
        page: WebPage,
    },
    File {
        path: &'static str,
    },
}

impl<S: Clone + Send + Sync + 'static> Routes<S> {
    pub fn new() -> Routes<S> {
        Routes(Vec::new())
    }

    /// Adds routes to the API and to its OpenAPI document. `handlers` is `routes!(a, b)`, where the
    /// handlers have one path and different methods.
    pub fn api(self, handlers: UtoipaMethodRouter<S>) -> Self {
        self.api_with(RouteRules::default(), handlers)
    }

    /// Like [`Routes::api`], for routes that the guards must treat differently.
    pub fn api_with(self, rules: RouteRules, handlers: UtoipaMethodRouter<S>) -> Self {
        let (schemas, paths, route) = handlers;
        self.with(RouteKind::Api { rules, paths, schemas }, route)
    }

    /// Like [`Routes::api`], for routes that refuse everybody but moderators.
    pub fn api_for_moderators(self, handlers: UtoipaMethodRouter<S>) -> Self {
        self.api_with(RouteRules { is_for_moderators: true, ..RouteRules::default() }, handlers)
    }

    /// Adds a route to the API, and leaves it out of the OpenAPI document.
    pub fn undocumented_api(self, path: &'static str, route: MethodRouter<S>) -> Self {
        self.with(RouteKind::UndocumentedApi { path }, route)
    }

    /// Adds a page that needs nothing looked up. Its title is the message `page-MODULE`.
    pub fn page(self, path: &'static str, page: WebPage) -> Self {
        let title_key = format!("page-{}", page.module);
        let handler = async move |visit: Visit| visit.page(visit.say(&title_key), None);
        self.page_with(path, page, handler)
    }

    /// Adds a page whose `handler` takes a [`Visit`], and looks up the page's title.
    pub fn page_with<H, T>(self, path: &'static str, page: WebPage, handler: H) -> Self
    where
        H: Handler<T, S>,
        T: 'static,
    {
        self.with(RouteKind::Page { path, page }, get(handler))
    }

    /// Adds something that is neither a page nor in the API, such as a picture. No guard covers it, so
    /// `handler` must take a [`Visit`] or check membership itself, unless anybody may see its answer.
    pub fn file<H, T>(self, path: &'static str, handler: H) -> Self
    where
        H: Handler<T, S>,
        T: 'static,
    {
        self.with(RouteKind::File { path }, get(handler))
    }

    pub fn merge(mut self, other: Routes<S>) -> Self {
        self.0.extend(other.0);
        self
    }

    fn with(mut self, kind: RouteKind, route: MethodRouter<S>) -> Self {
        self.0.push((kind, route));
        self
    }
}
