//! Joins every feature's routes into one router, and puts the guards in front of them.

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
use utoipa_axum::router::OpenApiRouter;

use super::guard::{guard, moderators_only};
use super::pages::{PagePaths, send_page, serve_asset};
use super::routes::RouteKind;
use super::shares::keep_to_share;
use super::{RouteRules, Routes, Visit};
use crate::base::error::{Code, Error};

pub const API_PREFIX: &str = "/api/v1";

#[derive(Default)]
pub struct SiteRouter {
    api: OpenApiRouter,
    /// Everything outside the API.
    site: Router,
    page_paths: Vec<&'static str>,
}

impl SiteRouter {
    /// Adds a feature's routes, and gives their handlers `state`.
    pub fn with<S: Clone + Send + Sync + 'static>(mut self, routes: Routes<S>, state: S) -> Self {
        for (kind, route) in routes.0 {
            self = self.with_route(kind, route.with_state(state.clone()));
        }
        self
    }

    /// This is not generic, so that axum's layers are compiled once and not for each feature.
    fn with_route(mut self, kind: RouteKind, route: MethodRouter) -> Self {
        match kind {
            RouteKind::Api { rules, paths, schemas } => {
                self.api = self.api.routes((schemas, paths, guarded(route, rules)));
            }
            RouteKind::UndocumentedApi { path } => {
                self.api = self.api.route(path, guarded(route, RouteRules::default()));
            }
            RouteKind::Page { path, page } => {
                self.site = self.site.route(path, route.layer(Extension(page)));
                self.page_paths.push(path);
            }
            RouteKind::File { path } => self.site = self.site.route(path, route),
        }
        self
    }

    /// The description of the API's routes so far, which is generated from their handlers.
    pub fn open_api(&self) -> OpenApi {
        self.api.get_openapi().clone()
    }

    /// The whole site. This adds the browser's assets, and the refusals of unknown addresses.
    pub fn finish(self) -> Router {
        let unknown_route = async || Error::from(Code::NotFound);
        let unknown_route = unknown_route.layer(from_fn_with_state(RouteRules::default(), guard));
        let api = Router::from(self.api).fallback(unknown_route);

        let site = self
            .site
            .fallback(async |visit: Visit| visit.error(&Code::NotFound.into()))
            .layer(Extension(PagePaths(Arc::from(self.page_paths))))
            .layer(from_fn_with_state(api.clone().with_state(()), send_page))
            .route("/assets/{version}/{*path}", get(serve_asset));

        // Pages and assets come compressed, and this layer leaves them alone.
        let is_no_zip = NotForContentType::const_new("application/zip");
        let is_worth_compressing = DefaultPredicate::new().and(SizeAbove::new(1024)).and(is_no_zip);
        let after_panic = |_| Error::internal("a request panicked").into_response();
        site.nest(API_PREFIX, api)
            .layer(CompressionLayer::new().compress_when(is_worth_compressing))
            .layer(CatchPanicLayer::custom(after_panic))
    }
}

/// Every route of the API is added through this, so none can miss the guards.
fn guarded(mut route: MethodRouter, rules: RouteRules) -> MethodRouter {
    if rules.is_for_moderators {
        route = route.route_layer(from_fn(moderators_only));
    }
    // A request meets these two in this order, and the check for moderators after them.
    route.layer((from_fn_with_state(rules, guard), from_fn_with_state(rules, keep_to_share)))
}
