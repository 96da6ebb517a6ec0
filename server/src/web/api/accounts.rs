//! Guests, accounts, signing in and out, and tokens.

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use catchme_protocol::{
    Credentials, Deletion, GuestName, Page, PasswordChange, Player, Session, TokenInfo,
};
use utoipa_axum::routes;

use super::Routes;
use super::recovery::SessionWithCode;
use crate::base::error::{Code, Result};
use crate::base::names::Name;
use crate::storage::Registration;
use crate::web::http::{Input, Me, Shared, Site, Visitor};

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

fn signed_in(site: &Site, visitor: &Visitor, session: Session) -> impl IntoResponse + use<> {
    (site.set_token(Some(&session.token), visitor.cookie.as_ref()), Json(session))
}

/// For a browser that signs in to an account. Its guest is set aside.
pub fn account_cookies(site: &Site, visitor: &Visitor, token: &str) -> HeaderMap {
    match visitor.guest_cookie() {
        Some(guest) => site.set_token_over(token, guest),
        None => site.set_token(Some(token), visitor.cookie.as_ref()),
    }
}

fn signed_out(site: &Site, visitor: &Visitor) -> impl IntoResponse + use<> {
    (StatusCode::NO_CONTENT, site.set_token(None, visitor.cookie.as_ref()))
}

/// Become a guest
#[utoipa::path(post, path = "/guests", request_body = GuestName, responses((status = OK, description = "The new guest", body = Session)))]
async fn become_guest(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Input(guest): Input<GuestName>,
) -> Result<impl IntoResponse> {
    Ok(signed_in(
        &site,
        &visitor,
        app.accounts.add_guest(&visitor.client, guest.name.as_deref()).await?,
    ))
}

/// Register
///
/// Sent with a guest's token, it keeps that guest's id, games and houses.
#[utoipa::path(post, path = "/accounts", request_body = Credentials, responses((status = OK, description = "The new account, and its recovery code", body = SessionWithCode)))]
async fn register(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Input(Credentials { name, password, bot }): Input<Credentials>,
) -> Result<impl IntoResponse> {
    if !app.config.registration {
        return Err(Code::RegistrationClosed.into());
    }
    let registration = Registration {
        guest: visitor.client.player.clone(),
        // A browser keeps its token, so that signing out later also closes its older tabs' sockets.
        kept_token: visitor.cookie.as_ref().map(|cookie| cookie.token.clone()),
        name: Name::new(&name)?,
        bot,
    };
    let (session, recovery_code) =
        app.accounts.register(&visitor.client, registration, password).await?;
    let cookies = site.set_token(Some(&session.token), visitor.cookie.as_ref());
    Ok((cookies, Json(SessionWithCode { session, recovery_code })))
}

/// Sign in
///
/// A browser's guest is set aside, and comes back when the account's token ends. Sent with a
/// guest's token, it moves that guest's puzzles, homework and invitation to the account.
#[utoipa::path(post, path = "/sessions", request_body = Credentials, responses((status = OK, description = "A new token", body = Session)))]
async fn sign_in(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Input(Credentials { name, password, .. }): Input<Credentials>,
) -> Result<impl IntoResponse> {
    let session = app.accounts.sign_in(&visitor.client, &name, password).await?;
    Ok((account_cookies(&site, &visitor, &session.token), Json(session)))
}

/// Sign out
///
/// Revokes the token in use, and closes its sockets.
#[utoipa::path(delete, path = "/sessions", security(("token" = [])), responses((status = NO_CONTENT, description = "Signed out")))]
async fn sign_out(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
) -> Result<impl IntoResponse> {
    // A second press was meant for the account, and a guest could never sign in again.
    if visitor.has_just_returned() {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    app.accounts.revoke_token(&me, None).await?;
    Ok(signed_out(&site, &visitor).into_response())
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
    app.accounts.rename(me, &guest.name.unwrap_or_default()).await.map(Json)
}

/// Delete my account
///
/// Unfinished games are forfeited. Finished ones stay, under a placeholder.
#[utoipa::path(delete, path = "/me", security(("token" = [])), request_body = Deletion, responses((status = NO_CONTENT, description = "Deleted")))]
async fn delete_me(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Input(deletion): Input<Deletion>,
) -> Result<impl IntoResponse> {
    if visitor.has_just_returned() {
        return Err(Code::BadToken.into());
    }
    app.accounts.delete(&visitor.client, &me, deletion.password).await?;
    app.moderation.obey_orders().await;
    Ok(signed_out(&site, &visitor))
}

/// Change my password
///
/// Revokes every token, and closes their sockets.
#[utoipa::path(post, path = "/me/password", security(("token" = [])), request_body = PasswordChange, responses((status = OK, description = "The only valid token", body = Session)))]
async fn change_password(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Input(PasswordChange { password, new_password }): Input<PasswordChange>,
) -> Result<impl IntoResponse> {
    let session = app.accounts.change_password(&visitor.client, me, password, new_password).await?;
    Ok(signed_in(&site, &visitor, session))
}

/// List my tokens
#[utoipa::path(get, path = "/me/tokens", security(("token" = [])), responses((status = OK, description = "Every valid token", body = Page<TokenInfo>)))]
async fn list_tokens(State(app): Shared, Me(me): Me) -> Result<Json<Page<TokenInfo>>> {
    Ok(Json(Page { items: app.store.tokens(&me).await?, next: None }))
}

/// Issue a token for a program
#[utoipa::path(post, path = "/me/tokens", security(("token" = [])), responses((status = OK, description = "The new token", body = Session)))]
async fn issue_token(State(app): Shared, Me(me): Me) -> Result<Json<Session>> {
    app.accounts.add_token(me).await.map(Json)
}

/// Revoke a token
#[utoipa::path(delete, path = "/me/tokens/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "Revoked")))]
async fn revoke_token(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    app.accounts.revoke_token(&me, Some(id)).await.map(|()| StatusCode::NO_CONTENT)
}
