//! Guests, accounts, signing in and out, and tokens.

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use catchme_protocol::{
    Credentials, Deletion, GuestName, Page, PasswordChange, Player, PlayerId, PlayerKind, Session,
    TokenInfo,
};
use utoipa_axum::routes;

use super::Routes;
use super::recovery::SessionWithCode;
use crate::app::App;
use crate::base::error::{Code, Result};
use crate::base::names::Name;
use crate::storage::Registration;
use crate::web::http::{Device, Input, Me, Shared, Visitor};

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

/// The headers for a browser that has signed in to an account. If it `brought` a guest, that guest's
/// seats and games have moved by the time that this returns.
pub async fn account_cookies(
    app: &App,
    device: &Device,
    token: &str,
    brought: Option<PlayerId>,
) -> Result<HeaderMap> {
    let Some(guest_id) = brought else { return device.sign_in(token).await };
    app.moderation.obey_orders().await;
    device.sign_in_instead_of(token, &guest_id).await
}

/// Become a guest
///
/// A browser remembers the guest who was there before. On a site for members, the new guest comes in by
/// the invitation of whoever asks, or by one that the browser holds.
#[utoipa::path(post, path = "/guests", request_body = GuestName, responses((status = OK, description = "The new guest", body = Session)))]
async fn become_guest(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Input(GuestName { name }): Input<GuestName>,
) -> Result<impl IntoResponse> {
    let is_member = visitor.identity.as_ref().is_some_and(|it| it.is_member);
    let invitation = if is_member { None } else { device.invitation().await? };
    let session = match invitation {
        Some(code) => {
            app.accounts.add_invited_guest(&visitor.client, name.as_deref(), code).await?
        }
        None => {
            visitor.check_member(&app)?;
            app.accounts.add_guest(&visitor.client, name.as_deref()).await?
        }
    };
    Ok((device.sign_in(&session.token).await?, Json(session)))
}

/// Register
///
/// Sent with a guest's token, it keeps that guest's id and all that is theirs, unless `bring_guest`
/// is false.
#[utoipa::path(post, path = "/accounts", request_body = Credentials, responses((status = OK, description = "The new account, and its recovery code", body = SessionWithCode)))]
async fn register(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Input(Credentials { name, password, bot, bring_guest }): Input<Credentials>,
) -> Result<impl IntoResponse> {
    if !app.config.registration {
        return Err(Code::RegistrationClosed.into());
    }
    let guest = visitor.client.player.clone().filter(|_| bring_guest != Some(false));
    // A browser keeps its token, so that signing out later also closes its older tabs' sockets.
    let kept_token = visitor.cookie.filter(|_| guest.is_some()).map(|cookie| cookie.token);
    let registration = Registration { guest, kept_token, name: Name::new(&name)?, bot };
    let (session, recovery_code) =
        app.accounts.register(&visitor.client, registration, password).await?;
    Ok((device.sign_in(&session.token).await?, Json(SessionWithCode { session, recovery_code })))
}

/// Sign in
///
/// Sent with a guest's token and `bring_guest`, it moves all that is that guest's to the account.
/// Otherwise nothing moves, and a browser remembers the guest.
#[utoipa::path(post, path = "/sessions", request_body = Credentials, responses((status = OK, description = "A new token", body = Session)))]
async fn sign_in(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Input(Credentials { name, password, bring_guest, .. }): Input<Credentials>,
) -> Result<impl IntoResponse> {
    let guest = visitor.guest_id().filter(|_| bring_guest == Some(true));
    let session = app.accounts.sign_in(&visitor.client, &name, password, guest.clone()).await?;
    Ok((account_cookies(&app, &device, &session.token, guest).await?, Json(session)))
}

/// Sign out
///
/// Revokes the token in use, and closes its sockets. A guest's that came in a cookie is set aside
/// instead, so that they can come back at that browser.
#[utoipa::path(delete, path = "/sessions", security(("token" = [])), responses((status = NO_CONTENT, description = "Signed out")))]
async fn sign_out(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    device: Device,
) -> Result<impl IntoResponse> {
    match &visitor.identity {
        Some(me) if me.player.kind == PlayerKind::Guest && visitor.cookie.is_some() => {}
        Some(me) => app.accounts.revoke_token(me, None).await?,
        // This is a second press, or the cookie is a banned player's.
        None if device.has_tokens() => {}
        None => return Err(Code::TokenRequired.into()),
    }
    Ok((StatusCode::NO_CONTENT, device.sign_out().await?))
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
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Me(me): Me,
    Input(deletion): Input<Deletion>,
) -> Result<impl IntoResponse> {
    app.accounts.delete(&visitor.client, &me, deletion.password).await?;
    app.moderation.obey_orders().await;
    // Unless a backup is reading, no copy is left by the time of the answer.
    app.store.empty_log().await?;
    Ok((StatusCode::NO_CONTENT, device.sign_out().await?))
}

/// Change my password
///
/// Revokes every token, and closes their sockets.
#[utoipa::path(post, path = "/me/password", security(("token" = [])), request_body = PasswordChange, responses((status = OK, description = "The only valid token", body = Session)))]
async fn change_password(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Me(me): Me,
    Input(PasswordChange { password, new_password }): Input<PasswordChange>,
) -> Result<impl IntoResponse> {
    let session = app.accounts.change_password(&visitor.client, me, password, new_password).await?;
    Ok((device.sign_in(&session.token).await?, Json(session)))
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
