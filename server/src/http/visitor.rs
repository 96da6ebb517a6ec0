//! Who is asking.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use catchme_protocol::{Player, PlayerId, PlayerKind};

use super::{Site, TokenCookie};
use crate::base::client::Client;
use crate::base::config::Config;
use crate::base::error::{Code, Error, Result};
use crate::base::ids::{self, TokenHash};

/// The player whom a valid token acts as.
#[derive(Clone, Debug)]
pub struct Identity {
    pub player: Player,
    pub token: TokenHash,
    pub is_moderator: bool,
    /// Whether the player gets into a site that is for members only.
    pub is_member: bool,
    /// Whether the browser that holds the token has passed to somebody else.
    pub is_set_aside: bool,
}

impl Identity {
    pub fn id(&self) -> PlayerId {
        self.player.id.clone()
    }
}

/// The sender of a request, signed in or not. The guard puts one into every request to the API.
#[derive(Clone)]
pub struct Visitor {
    pub identity: Option<Identity>,
    pub client: Client,
    /// The cookie that `identity` came from, unless it came from a bearer token. A cookie without an
    /// identity means that a banned player is trying to write.
    pub cookie: Option<TokenCookie>,
    /// [`Hub::sign_outs`](crate::delivery::Hub::sign_outs) from before the token was checked. If that
    /// count has grown by the time that a socket opens, the token is checked again.
    pub sign_outs: u64,
}

impl Visitor {
    /// Identifies the sender of a request that only reads.
    pub async fn identify(site: &Site, headers: &HeaderMap) -> Result<Visitor> {
        Visitor::identify_by(ids::hash_token, site, headers, false).await
    }

    /// A bad bearer token is refused. A cookie that is bad, set aside or a banned player's counts as
    /// no cookie, so that the next person at that browser can use the site. Only a write that needs a
    /// player is refused because of the ban.
    pub(super) async fn identify_by(
        hash: fn(&str) -> TokenHash,
        site: &Site,
        headers: &HeaderMap,
        is_write: bool,
    ) -> Result<Visitor> {
        let context = &site.context;
        let sign_outs = context.hub.sign_outs();
        let visitor = |identity: Option<Identity>, cookie| {
            let player = identity.as_ref().map(Identity::id);
            let client = Client { network: site.network, player };
            Visitor { identity, client, cookie, sign_outs }
        };
        let look_up = |token: TokenHash| async move {
            let _share = context.shares.lookups.take_as(token, site.network).await;
            context.sign_ins.identity(token).await
        };

        if let Some(token) = bearer(headers)? {
            let identity = look_up(hash(token)).await?;
            return Ok(visitor(Some(identity), None));
        }
        for cookie in site.token_cookies(headers) {
            match look_up(hash(&cookie.token)).await {
                Ok(identity) if identity.is_set_aside => {}
                Ok(identity) => return Ok(visitor(Some(identity), Some(cookie))),
                Err(error) if error.code == Code::BadToken => {}
                Err(error) if error.code == Code::Banned => {
                    return Ok(visitor(None, is_write.then_some(cookie)));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(visitor(None, None))
    }

    /// The visitor of a request that has passed the guard.
    pub fn of(request: &Parts) -> Result<&Visitor> {
        request.extensions.get().ok_or_else(|| Error::internal("a route has no guard"))
    }

    pub fn is_member(&self) -> bool {
        self.identity.as_ref().is_some_and(|identity| identity.is_member)
    }

    /// Refuses everybody but members, if the site is for them alone.
    pub fn check_member(&self, config: &Config) -> Result<()> {
        if config.members_only && !self.is_member() {
            return Err(Code::MembersOnly.into());
        }
        Ok(())
    }

    pub fn player_id(&self) -> Option<&str> {
        self.client.player.as_deref()
    }

    /// The player who is asking, if that is a guest.
    pub fn guest_id(&self) -> Option<PlayerId> {
        let identity = self.identity.as_ref()?;
        (identity.player.kind == PlayerKind::Guest).then(|| identity.id())
    }
}

/// The token in the `Authorization` header, if that header is meant for this server.
pub fn bearer(headers: &HeaderMap) -> Result<Option<&str>> {
    let Some(value) = headers.get(header::AUTHORIZATION) else {
        return Ok(None);
    };
    // A proxy that asks for a password makes browsers send `Basic` credentials.
    if value.as_bytes().starts_with(b"Basic ") {
        return Ok(None);
    }
    match value.to_str().ok().and_then(|value| value.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(Code::BadToken.into()),
    }
}

/// Extracts the player who is asking, and refuses a request that has none.
pub struct Me(pub Identity);

impl<S: Sync> FromRequestParts<S> for Me {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Me> {
        let visitor = Visitor::of(parts)?;
        match &visitor.identity {
            Some(identity) => Ok(Me(identity.clone())),
            None if visitor.cookie.is_some() => Err(Code::Banned.into()),
            None => Err(Code::TokenRequired.into()),
        }
    }
}

/// Extracts the client of a request that puts the engine to work, and refuses one who asks too often.
pub struct EngineUser(pub Client);

impl<S: Sync> FromRequestParts<S> for EngineUser {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<EngineUser> {
        let client = &Visitor::of(parts)?.client;
        Site::of(parts)?.context.rates.engine.check(client)?;
        Ok(EngineUser(client.clone()))
    }
}
