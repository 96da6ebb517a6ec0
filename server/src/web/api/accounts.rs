//! Guests, accounts, signing in and out, and tokens.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use catchme_protocol::{
    Credentials, Deletion, GuestName, Page, PasswordChange, Player, PlayerKind, Session, TokenInfo,
};
use utoipa_axum::routes;

use super::Routes;
use crate::accounts::passwords;
use crate::app::App;
use crate::base::error::{Code, Error, Result};
use crate::base::ids;
use crate::base::names::Name;
use crate::matches;
use crate::storage::Identity;
use crate::web::http::{Input, Me, Shared, Site, Visitor};
use crate::web::socket::Farewell;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(become_guest))
        .routes(routes!(register))
        .routes(routes!(sign_in, sign_out))
        .routes(routes!(me, rename, delete_me))
        .routes(routes!(change_password))
        .routes(routes!(list_tokens, issue_token))
        .routes(routes!(revoke_token))
}

fn signed_in(site: &Site, session: Session) -> impl IntoResponse + use<> {
    (site.token_cookie(Some(&session.token)), Json(session))
}

/// A client that hangs up must not leave a stored change without its effects.
async fn to_the_end<T: Send + 'static>(
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    tokio::spawn(work).await.map_err(Error::internal)?
}

/// Become a guest
#[utoipa::path(post, path = "/guests", request_body = GuestName, responses((status = OK, description = "The new guest", body = Session)))]
async fn become_guest(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Input(guest): Input<GuestName>,
) -> Result<impl IntoResponse> {
    let name = guest.name.as_deref().map(Name::new).transpose()?;
    app.rates.sign_ups.check(&site.client)?;
    Ok(signed_in(&site, app.store.add_guest(name).await?))
}

/// Register
///
/// Sent with a guest's token, it keeps that guest's id, games and houses.
#[utoipa::path(post, path = "/accounts", request_body = Credentials, responses((status = OK, description = "The new account", body = Session)))]
async fn register(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
    Input(credentials): Input<Credentials>,
) -> Result<impl IntoResponse> {
    if !app.config.registration {
        return Err(Code::RegistrationClosed.into());
    }
    let name = Name::new(&credentials.name)?;
    app.rates.sign_ups.check(&site.client)?;
    let hash = passwords::hash(&app, credentials.password).await?;
    let session = to_the_end(async move {
        // A browser keeps its token, so that signing out later also closes its older tabs' sockets.
        let is_in_use = |token: &&str| {
            visitor.identity.as_ref().is_some_and(|me| me.token == ids::hash_token(token))
        };
        let kept = Site::token_in_cookie(&headers).filter(is_in_use);
        let guest_id = visitor.identity.map(|identity| identity.player.id);
        let (session, renamed) =
            app.store.register(guest_id.as_deref(), kept, &name, &hash, credentials.bot).await?;
        for id in renamed.iter().chain(&guest_id) {
            let _ = matches::refresh_player(&app, id).await;
        }
        Ok(session)
    });
    Ok(signed_in(&site, session.await?))
}

/// Sign in
#[utoipa::path(post, path = "/sessions", request_body = Credentials, responses((status = OK, description = "A new token", body = Session)))]
async fn sign_in(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Input(credentials): Input<Credentials>,
) -> Result<impl IntoResponse> {
    let account = passwords::verify(&app, &credentials.name, credentials.password).await?;
    Ok(signed_in(&site, app.store.sign_in(&account.id, &account.hash).await?))
}

/// Sign out
///
/// Revokes the token in use, and closes its sockets.
#[utoipa::path(delete, path = "/sessions", security(("token" = [])), responses((status = NO_CONTENT, description = "Signed out")))]
async fn sign_out(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Me(me): Me,
) -> Result<impl IntoResponse> {
    Ok((to_the_end(revoke(app, me, None)).await?, site.token_cookie(None)))
}

/// Who am I
#[utoipa::path(get, path = "/me", security(("token" = [])), responses((status = OK, description = "The token's player", body = Player)))]
async fn me(Me(me): Me) -> Json<Player> {
    Json(me.player)
}

/// Change a guest's name
#[utoipa::path(patch, path = "/me", security(("token" = [])), request_body = GuestName, responses((status = OK, description = "The guest", body = Player)))]
async fn rename(
    State(app): Shared,
    Me(me): Me,
    Input(guest): Input<GuestName>,
) -> Result<Json<Player>> {
    let name = Name::new(&guest.name.unwrap_or_default())?;
    if me.player.kind != PlayerKind::Guest {
        return Err(Code::AlreadyRegistered.into());
    }
    app.rates.games.check(&me.player.id)?;
    app.store.rename_guest(&me.player.id, &name).await?;
    let _ = matches::refresh_player(&app, &me.player.id).await;
    Ok(Json(Player { name: name.text, ..me.player }))
}

/// Delete my account
///
/// Unfinished games are forfeited. Finished ones stay, under a placeholder.
#[utoipa::path(delete, path = "/me", security(("token" = [])), request_body = Deletion, responses((status = NO_CONTENT, description = "Deleted")))]
async fn delete_me(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Input(deletion): Input<Deletion>,
) -> Result<impl IntoResponse> {
    if me.player.kind != PlayerKind::Guest {
        passwords::verify(&app, &me.player.name, deletion.password).await?;
    }
    let deleting = to_the_end(async move {
        app.store.delete_player(&me.player.id).await?;
        matches::remove_player(&app, &me.player.id, Farewell::SIGNED_OUT).await
    });
    deleting.await.map(|()| (StatusCode::NO_CONTENT, site.token_cookie(None)))
}

/// Change my password
///
/// Revokes every token, and closes their sockets.
#[utoipa::path(post, path = "/me/password", security(("token" = [])), request_body = PasswordChange, responses((status = OK, description = "The only valid token", body = Session)))]
async fn change_password(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Input(change): Input<PasswordChange>,
) -> Result<impl IntoResponse> {
    check_account(&me)?;
    passwords::verify(&app, &me.player.name, change.password).await?;
    let hash = passwords::hash(&app, change.new_password).await?;
    let session = to_the_end(async move {
        let token = app.store.change_password(&me.player.id, &hash).await?;
        app.hub.sign_out(&me.player.id, None, Farewell::SIGNED_OUT);
        Ok(Session { player: me.player, token })
    });
    Ok(signed_in(&site, session.await?))
}

/// List my tokens
#[utoipa::path(get, path = "/me/tokens", security(("token" = [])), responses((status = OK, description = "Every valid token", body = Page<TokenInfo>)))]
async fn list_tokens(State(app): Shared, Me(me): Me) -> Result<Json<Page<TokenInfo>>> {
    Ok(Json(Page { items: app.store.tokens(&me).await?, next: None }))
}

/// Issue a token for a program
#[utoipa::path(post, path = "/me/tokens", security(("token" = [])), responses((status = OK, description = "The new token", body = Session)))]
async fn issue_token(State(app): Shared, Me(me): Me) -> Result<Json<Session>> {
    check_account(&me)?;
    Ok(Json(Session { token: app.store.add_token(&me).await?, player: me.player }))
}

/// Revoke a token
#[utoipa::path(delete, path = "/me/tokens/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "Revoked")))]
async fn revoke_token(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    to_the_end(revoke(app, me, Some(id))).await
}

async fn revoke(app: Arc<App>, me: Identity, token_id: Option<String>) -> Result<StatusCode> {
    let hash = app.store.revoke_token(&me, token_id.as_deref()).await?;
    app.hub.sign_out(&me.player.id, Some(&hash), Farewell::SIGNED_OUT);
    Ok(StatusCode::NO_CONTENT)
}

fn check_account(me: &Identity) -> Result<()> {
    if me.player.kind == PlayerKind::Guest { Err(Code::AccountRequired.into()) } else { Ok(()) }
}
