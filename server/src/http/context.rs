//! The parts of the server that guards, extractors and the page shell need.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use axum::http::HeaderMap;
use futures_util::future::BoxFuture;

use super::shares::{ClientShares, DOWNLOADS};
use super::{HiddenThings, Identity, Site, Visitor};
use crate::base::config::Config;
use crate::base::error::Result;
use crate::base::ids::TokenHash;
use crate::base::metrics::Metrics;
use crate::base::pools::{Pool, cores};
use crate::base::rates::Rates;
use crate::delivery::Hub;

/// What this folder must ask of the feature that keeps the tokens.
pub trait SignIns: Send + Sync {
    /// Whom the token acts as. An unknown token gets `bad_token`, and a banned player's `banned`.
    fn identity(&self, token: TokenHash) -> BoxFuture<'_, Result<Identity>>;

    /// Whether other people have used this browser, at which nobody is signed in now. Its pages then
    /// begin by asking who is there.
    fn is_shared_browser(
        self: Arc<Self>,
        site: &Site,
        visitor: &Visitor,
        headers: &HeaderMap,
    ) -> BoxFuture<'static, Result<bool>>;
}

/// There is one for the whole server. A request reaches it through its [`Site`].
pub struct Context {
    pub config: Arc<Config>,
    /// The server's own address. It is set once the server listens.
    pub listening: OnceLock<SocketAddr>,
    pub shares: ClientShares,
    /// The name of the cookie that holds a browser's token.
    pub(super) token_cookie: String,
    pub(super) metrics: Arc<Metrics>,
    pub(super) rates: Arc<Rates>,
    pub(super) hub: Arc<Hub>,
    pub(super) sign_ins: Arc<dyn SignIns>,
    pub(super) hidden_things: Arc<dyn HiddenThings>,
    /// The threads that write spreadsheets and zip files.
    pub(super) file_writers: Pool,
}

impl Context {
    /// `server_id` goes into the names of cookies, to tell them from another server's on the same host.
    pub fn new(
        config: Arc<Config>,
        server_id: &str,
        metrics: Arc<Metrics>,
        rates: Arc<Rates>,
        hub: Arc<Hub>,
        sign_ins: Arc<dyn SignIns>,
        hidden_things: Arc<dyn HiddenThings>,
    ) -> Context {
        Context {
            config,
            listening: OnceLock::new(),
            shares: ClientShares::new(),
            token_cookie: format!("catchme_token_{server_id}"),
            metrics,
            rates,
            hub,
            sign_ins,
            hidden_things,
            file_writers: Pool::new(cores().div_ceil(2), DOWNLOADS),
        }
    }
}
