//! The routes for becoming a guest, registering, signing in and out, and managing one's own account.

mod device;
mod members;
mod recovery;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use catchme_protocol::{
    Credentials, Deletion, GuestName, JoinCode, OpenClass, Page, PasswordChange, Player, PlayerId,
    PlayerKind, Session, SignIn, TokenId, TokenInfo,
};
use utoipa_axum::routes;

use super::device::Device;
use super::recovery::SessionWithCode;
use super::{Accounts, check_is_no_pupil};
use crate::base::error::{Code, Result};
use crate::base::names::Name;
use crate::features::players::NewAccount;
use crate::http::{
    Access, Input, Me, PageRequest, Read, RouteRules, Routes, Site, Stores, Visitor, WebPage,
    whole_list,
};

pub fn routes() -> Routes<Arc<Accounts>> {
    let open = RouteRules::open_to(Access::Anybody);
    let account_page =
        WebPage::for_entering("account").with_reads(account_reads).with_own_sign_in();
    Routes::new()
        .api_with(RouteRules::open_to(Access::KnownBrowsers), routes!(become_guest))
        .api(routes!(register))
        .api_with(open, routes!(sign_in, sign_out))
        .api_with(open, routes!(open_class))
        .api_with(open, routes!(me, delete_me))
        .api(routes!(rename))
        .api(routes!(change_password))
        .api(routes!(list_tokens))
        .api_with(RouteRules::storing(Stores::ROW), routes!(issue_token))
        .api(routes!(revoke_token))
        .page("/account", account_page)
        .merge(device::routes())
        .merge(members::routes())
        .merge(recovery::routes())
}

/// Become a guest
///
/// A browser remembers the guest who was there before. On a site for members, the new guest comes in by
/// the invitation of whoever asks, or by one that the browser holds.
#[utoipa::path(
    post,
    path = "/guests",
    request_body = GuestName,
    responses((status = OK, description = "The new guest", body = Session)),
)]
async fn become_guest(
    State(accounts): State<Arc<Accounts>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Input(GuestName { name }): Input<GuestName>,
) -> Result<impl IntoResponse> {
    let invitation = if visitor.is_member() { None } else { device.invitation().await? };
    if invitation.is_none() {
        visitor.check_member(site.config())?;
    }
    let session = accounts.add_guest(&visitor.client, name.as_deref(), invitation).await?;
    let cookies = device.sign_in(&session.token, None).await?;
    Ok((cookies, Json(session)))
}

/// Register
///
/// Sent with a guest's token, it keeps that guest's id and all that is theirs, unless `bring_guest`
/// is false.
#[utoipa::path(
    post,
    path = "/accounts",
    request_body = Credentials,
    responses((
        status = OK,
        description = "The new account, and its recovery code",
        body = SessionWithCode,
    )),
)]
async fn register(
    State(accounts): State<Arc<Accounts>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Input(Credentials { name, password, bot, bring_guest }): Input<Credentials>,
) -> Result<impl IntoResponse> {
    if !site.config().registration {
        return Err(Code::RegistrationClosed.into());
    }
    let guest = if bring_guest == Some(false) { None } else { visitor.client.player.clone() };
    if let (Some(_), Some(me)) = (&guest, &visitor.identity) {
        check_is_no_pupil(me)?;
    }
    // A guest's browser keeps its token, so that signing out later also closes its older tabs' sockets.
    let kept_token = match visitor.cookie {
        Some(cookie) if guest.is_some() => Some(cookie.token),
        _ => None,
    };
    let account = NewAccount { guest, name: Name::new(&name)?, is_bot: bot };
    let registered = accounts.register(&visitor.client, account, password, kept_token).await?;
    let cookies = device.sign_in(&registered.session.token, None).await?;
    Ok((cookies, Json(registered)))
}

/// Sign in
///
/// Sent with a guest's token and `bring_guest`, it moves all that is that guest's to the account.
/// Otherwise nothing moves, and a browser remembers the guest. A pupil signs in by their card, or by the
/// code of their class while it is open.
#[utoipa::path(
    post,
    path = "/sessions",
    request_body = SignIn,
    responses((status = OK, description = "A new token", body = Session)),
)]
async fn sign_in(
    State(accounts): State<Arc<Accounts>>,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Input(request): Input<SignIn>,
) -> Result<impl IntoResponse> {
    let client = &visitor.client;
    let mut guest = None;
    let session = match request {
        SignIn::Password(Credentials { name, password, bring_guest, .. }) => {
            guest = brought_guest(&visitor, bring_guest);
            accounts.sign_in(client, &name, password, guest.clone()).await?
        }
        SignIn::Card { card } => accounts.sign_in_by_card(client, &card).await?,
        SignIn::ClassCode { class_code, pupil_id } => {
            accounts.sign_in_by_class_code(client, &class_code, pupil_id).await?
        }
    };
    let cookies = device.sign_in(&session.token, guest.as_ref()).await?;
    Ok((cookies, Json(session)))
}

/// List the names in an open class
///
/// A closed class's code is refused like a wrong one.
#[utoipa::path(
    post,
    path = "/class-codes",
    request_body = JoinCode,
    responses((status = OK, description = "The names to sign in under", body = OpenClass)),
)]
async fn open_class(
    State(accounts): State<Arc<Accounts>>,
    Extension(visitor): Extension<Visitor>,
    Input(JoinCode { code }): Input<JoinCode>,
) -> Result<Json<OpenClass>> {
    accounts.open_class(&visitor.client, &code).await.map(Json)
}

/// The guest who is to move to the account. Somebody else may have used the device last, so a guest moves
/// only if the request says so.
fn brought_guest(visitor: &Visitor, bring_guest: Option<bool>) -> Option<PlayerId> {
    if bring_guest == Some(true) { visitor.guest_id() } else { None }
}

/// Sign out
///
/// Revokes the token in use, and closes its sockets. A guest's that came in a cookie is set aside
/// instead, so that they can come back at that browser.
#[utoipa::path(
    delete,
    path = "/sessions",
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Signed out")),
)]
async fn sign_out(
    State(accounts): State<Arc<Accounts>>,
    Extension(visitor): Extension<Visitor>,
    device: Device,
) -> Result<impl IntoResponse> {
    match &visitor.identity {
        // The device sets this guest's token aside.
        Some(me) if me.player.kind == PlayerKind::Guest && visitor.cookie.is_some() => {}
        Some(me) => accounts.revoke_token(me, None).await?,
        // This is a second press, or the cookie is a banned player's.
        None if device.has_tokens() => {}
        None => return Err(Code::TokenRequired.into()),
    }
    Ok((StatusCode::NO_CONTENT, device.sign_out().await?))
}

/// Who am I
#[utoipa::path(
    get,
    path = "/me",
    security(("token" = [])),
    responses((status = OK, description = "The token's player", body = Player)),
)]
async fn me(Me(me): Me) -> Json<Player> {
    Json(me.player)
}

/// Change a guest's name
#[utoipa::path(
    patch,
    path = "/me",
    security(("token" = [])),
    request_body = GuestName,
    responses((status = OK, description = "The guest", body = Player)),
)]
async fn rename(
    State(accounts): State<Arc<Accounts>>,
    Me(me): Me,
    Input(guest): Input<GuestName>,
) -> Result<Json<Player>> {
    accounts.rename(me, &guest.name.unwrap_or_default()).await.map(Json)
}

/// Delete my account
///
/// Unfinished games are forfeited. Finished ones stay, under a placeholder.
#[utoipa::path(
    delete,
    path = "/me",
    security(("token" = [])),
    request_body = Deletion,
    responses((status = NO_CONTENT, description = "Deleted")),
)]
async fn delete_me(
    State(accounts): State<Arc<Accounts>>,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Me(me): Me,
    Input(deletion): Input<Deletion>,
) -> Result<impl IntoResponse> {
    accounts.delete(&visitor.client, &me, deletion.password).await?;
    Ok((StatusCode::NO_CONTENT, device.sign_out().await?))
}

/// Change my password
///
/// Revokes every token, and closes their sockets.
#[utoipa::path(
    post,
    path = "/me/password",
    security(("token" = [])),
    request_body = PasswordChange,
    responses((status = OK, description = "The only valid token", body = Session)),
)]
async fn change_password(
    State(accounts): State<Arc<Accounts>>,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Me(me): Me,
    Input(PasswordChange { password, new_password }): Input<PasswordChange>,
) -> Result<impl IntoResponse> {
    let session = accounts.change_password(&visitor.client, me, password, new_password).await?;
    let cookies = device.sign_in(&session.token, None).await?;
    Ok((cookies, Json(session)))
}

/// List my tokens
#[utoipa::path(
    get,
    path = "/me/tokens",
    security(("token" = [])),
    responses((status = OK, description = "Every valid token", body = Page<TokenInfo>)),
)]
async fn list_tokens(
    State(accounts): State<Arc<Accounts>>,
    Me(me): Me,
) -> Result<Json<Page<TokenInfo>>> {
    accounts.list_tokens(&me).await.map(whole_list)
}

/// Issue a token for a program
#[utoipa::path(
    post,
    path = "/me/tokens",
    security(("token" = [])),
    responses((status = OK, description = "The new token", body = Session)),
)]
async fn issue_token(State(accounts): State<Arc<Accounts>>, Me(me): Me) -> Result<Json<Session>> {
    accounts.add_token(me).await.map(Json)
}

/// Revoke a token
#[utoipa::path(
    delete,
    path = "/me/tokens/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Revoked")),
)]
async fn revoke_token(
    State(accounts): State<Arc<Accounts>>,
    Me(me): Me,
    Path(id): Path<TokenId>,
) -> Result<StatusCode> {
    accounts.revoke_token(&me, Some(id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

fn account_reads(page: &PageRequest) -> Vec<Read> {
    let mut reads = WebPage::entering_reads(page);
    let Some(me) = page.reader() else { return reads };
    reads.extend(["/me/ignored", "/me/settings"].map(Read::get));
    if matches!(me.kind, PlayerKind::Account | PlayerKind::Bot) {
        reads.extend(["/me/tokens", "/me/recovery"].map(Read::get));
    }
    reads
}
