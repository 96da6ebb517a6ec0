//! The one place where a feature registers its routes and pages.

use std::sync::Arc;

use axum::handler::Handler;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get};
use axum::{Extension, Router};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{
    DefaultPredicate, NotForContentType, Predicate, SizeAbove,
};
use utoipa::openapi::OpenApi;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter, UtoipaMethodRouterExt};

use super::guard::{guard, moderators_only};
use super::pages::{PagePaths, serve_asset};
use super::shares::keep_to_share;
use super::{Access, Stores, Visit, WebPage};
use crate::base::error::{Code, Error};

pub const API_PREFIX: &str = "/api/v1";

/// How the guards treat a route of the API. The default is the strictest about who gets in.
#[derive(Clone, Copy, Default)]
pub struct RouteRules {
    pub(super) access: Access,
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

/// Routes of the API, pages and files, whose handlers take the state `S`.
///
/// A feature's handlers take the feature's own object as their state, so they can call nothing else.
pub struct Routes<S = ()> {
    api: OpenApiRouter<S>,
    /// Everything outside the API.
    site: Router<S>,
    page_paths: Vec<&'static str>,
}

impl<S: Clone + Send + Sync + 'static> Routes<S> {
    pub fn new() -> Routes<S> {
        Routes { api: OpenApiRouter::new(), site: Router::new(), page_paths: Vec::new() }
    }

    /// Adds routes to the API and to its OpenAPI document. `handlers` is `routes!(a, b)`, where the
    /// handlers have one path and different methods.
    pub fn api(self, handlers: UtoipaMethodRouter<S>) -> Self {
        self.api_with(RouteRules::default(), handlers)
    }

    /// Like [`Routes::api`], for routes that the guards must treat differently.
    pub fn api_with(mut self, rules: RouteRules, handlers: UtoipaMethodRouter<S>) -> Self {
        self.api = self.api.routes(handlers.map(|route| guarded(route, rules)));
        self
    }

    /// Like [`Routes::api`], for routes that refuse everybody but moderators.
    pub fn api_for_moderators(self, handlers: UtoipaMethodRouter<S>) -> Self {
        self.api(handlers.map(|route| route.route_layer(from_fn(moderators_only))))
    }

    /// Adds a route to the API, and leaves it out of the OpenAPI document.
    pub fn undocumented_api(mut self, path: &str, route: MethodRouter<S>) -> Self {
        self.api = self.api.route(path, guarded(route, RouteRules::default()));
        self
    }

    /// Adds a page that needs nothing looked up. Its title is the message `page-MODULE`.
    pub fn page(self, path: &'static str, page: WebPage) -> Self {
        let title_key = format!("page-{}", page.module);
        self.page_with(path, page, async move |visit: Visit| {
            visit.page(visit.say(&title_key), None)
        })
    }

    /// Adds a page whose `handler` takes a [`Visit`], and looks up the page's title.
    pub fn page_with<H, T>(mut self, path: &'static str, page: WebPage, handler: H) -> Self
    where
        H: Handler<T, S>,
        T: 'static,
    {
        self.site = self.site.route(path, get(handler).layer(Extension(page)));
        self.page_paths.push(path);
        self
    }

    /// Adds something that is neither a page nor in the API, such as a picture. No guard covers it, so
    /// `handler` must take a [`Visit`] or check membership itself, unless anybody may see its answer.
    pub fn file<H, T>(mut self, path: &str, handler: H) -> Self
    where
        H: Handler<T, S>,
        T: 'static,
    {
        self.site = self.site.route(path, get(handler));
        self
    }

    pub fn merge(mut self, other: Routes<S>) -> Self {
        self.api = self.api.merge(other.api);
        self.site = self.site.merge(other.site);
        self.page_paths.extend(other.page_paths);
        self
    }

    /// Gives the handlers their state, after which they can be merged with other features' routes.
    pub fn with_state(self, state: S) -> Routes {
        Routes {
            api: self.api.with_state(state.clone()),
            site: self.site.with_state(state),
            page_paths: self.page_paths,
        }
    }

    /// The description of the API's routes, which is generated from their handlers.
    pub fn open_api(&self) -> OpenApi {
        self.api.get_openapi().clone()
    }
}

impl Routes {
    /// The whole site. This adds the browser's assets, and the refusals of unknown addresses.
    pub fn into_router(self) -> Router {
        let unknown_route = async || Error::from(Code::NotFound);
        let unknown_route = unknown_route.layer(from_fn_with_state(RouteRules::default(), guard));
        let api = Router::from(self.api).fallback(unknown_route);

        let site = self
            .site
            .route("/assets/{version}/{*path}", get(serve_asset))
            .fallback(async |visit: Visit| visit.error(&Code::NotFound.into()))
            .layer(Extension(PagePaths(Arc::from(self.page_paths))));

        let is_no_zip = NotForContentType::const_new("application/zip");
        let is_worth_compressing = DefaultPredicate::new().and(SizeAbove::new(1024)).and(is_no_zip);
        let after_panic = |_| Error::internal("a request panicked").into_response();
        site.nest(API_PREFIX, api)
            .layer(CompressionLayer::new().compress_when(is_worth_compressing))
            .layer(CatchPanicLayer::custom(after_panic))
    }
}

/// Every route of the API is added through this, so none can miss the guards.
fn guarded<S>(route: MethodRouter<S>, rules: RouteRules) -> MethodRouter<S>
where
    S: Clone + Send + Sync + 'static,
{
    // A request meets the layers in this order.
    route.layer((from_fn_with_state(rules, guard), from_fn_with_state(rules, keep_to_share)))
}
