//! The routes by which a teacher keeps the list of pupils.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use catchme_protocol::{
    CardRequest, Class, ClassId, GivenAccount, NameList, NewPupils, PastedNames, PlayerId,
    PupilAccount, PupilChange,
};
use utoipa_axum::routes;

use super::join_link;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::features::classes::Classes;
use crate::features::classes::pupils::NewCards;
use crate::http::{Input, Me, Routes, Site, Visitor, qr_rows};

/// A body with a whole class's names in it.
pub type NamesInput<T> = Input<T, { limits::NAME_LIST_BYTES }>;

pub fn routes() -> Routes<Arc<Classes>> {
    Routes::new()
        .api(routes!(read_names))
        .api(routes!(add_pupils))
        .api(routes!(rename_pupil, remove_from_class))
        .api(routes!(give_account))
        .api(routes!(replace_cards))
        .api(routes!(sign_out_class))
}

/// The class, with the cards that have just been made.
pub fn with_cards(mut class: Class, cards: NewCards, site: &Site) -> Result<Json<Class>> {
    for (id, card) in cards {
        if let Some(pupil) = class.pupils.iter_mut().find(|pupil| pupil.player.id == id) {
            pupil.card_picture = Some(qr_rows(&join_link(site, &card))?);
            pupil.card = Some(card);
        }
    }
    Ok(Json(class))
}

/// Read a pasted list of names
///
/// Nothing is stored.
#[utoipa::path(
    post,
    path = "/name-lists",
    security(("token" = [])),
    request_body = PastedNames,
    responses((status = OK, description = "How it was read", body = NameList)),
)]
async fn read_names(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Input(pasted): NamesInput<PastedNames>,
) -> Result<Json<NameList>> {
    classes.read_names(&me.player.id, pasted).await.map(Json)
}

/// Add pupils to a class
#[utoipa::path(
    post,
    path = "/classes/{id}/pupils",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = NewPupils,
    responses((status = OK, description = "The class, with the new pupils' cards", body = Class)),
)]
async fn add_pupils(
    State(classes): State<Arc<Classes>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Path(id): Path<ClassId>,
    Input(new): NamesInput<NewPupils>,
) -> Result<Json<Class>> {
    let cards = classes.add_pupils(&visitor.client, &id, &new.pupils).await?;
    with_cards(classes.view(&id, &me.player.id).await?, cards, &site)
}

/// Rename a pupil
#[utoipa::path(
    patch,
    path = "/classes/{id}/pupils/{player}",
    params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    request_body = PupilChange,
    responses((status = OK, description = "The class", body = Class)),
)]
async fn rename_pupil(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path((id, player)): Path<(ClassId, PlayerId)>,
    Input(change): Input<PupilChange>,
) -> Result<Json<Class>> {
    classes.rename_pupil(&id, &me.player.id, player, &change.name).await?;
    classes.view(&id, &me.player.id).await.map(Json)
}

/// Remove a pupil
///
/// They are deleted, unless they have an account. The class gets a new code.
#[utoipa::path(
    delete,
    path = "/classes/{id}/pupils/{player}",
    params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Removed")),
)]
async fn remove_from_class(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path((id, player)): Path<(ClassId, PlayerId)>,
) -> Result<StatusCode> {
    classes.remove_pupil(&id, &me.player.id, player).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Give a pupil an account of their own
///
/// They stay in the class, and sign in by the password in place of a card.
#[utoipa::path(
    post,
    path = "/classes/{id}/pupils/{player}/account",
    params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    request_body = PupilAccount,
    responses((status = OK, description = "The account", body = GivenAccount)),
)]
async fn give_account(
    State(classes): State<Arc<Classes>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Path((id, player)): Path<(ClassId, PlayerId)>,
    Input(account): Input<PupilAccount>,
) -> Result<Json<GivenAccount>> {
    if !site.config().registration {
        return Err(Code::RegistrationClosed.into());
    }
    classes.give_account(&visitor.client, &id, player, account).await.map(Json)
}

/// Replace cards
///
/// The old cards stop working, and their pupils are signed out.
#[utoipa::path(
    post,
    path = "/classes/{id}/cards",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = CardRequest,
    responses((status = OK, description = "The class, with the new cards", body = Class)),
)]
async fn replace_cards(
    State(classes): State<Arc<Classes>>,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Path(id): Path<ClassId>,
    Input(request): Input<CardRequest>,
) -> Result<Json<Class>> {
    let cards = classes.replace_cards(&id, &me.player.id, request.player_id).await?;
    with_cards(classes.view(&id, &me.player.id).await?, cards, &site)
}

/// Sign the whole class out
///
/// That also closes the class. A pupil who has an account stays signed in.
#[utoipa::path(
    delete,
    path = "/classes/{id}/sessions",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Signed out")),
)]
async fn sign_out_class(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path(id): Path<ClassId>,
) -> Result<StatusCode> {
    classes.sign_out_all(&id, &me.player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
