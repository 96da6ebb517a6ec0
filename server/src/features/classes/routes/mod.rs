//! The routes for a class itself, and for its teachers.

mod pages;
mod pupils;
mod term;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use catchme_protocol::{
    Class, ClassChange, ClassId, ClassSummary, NewClass, Page, PlayerId, TeacherInvitation,
    TournamentAddress,
};
use utoipa_axum::routes;

use self::pupils::{NamesInput, with_cards};
use super::Classes;
use crate::base::error::Result;
use crate::features::accounts::check_has_account;
use crate::http::{Input, Me, Routes, Site, Visitor, whole_list};

pub fn routes() -> Routes<Arc<Classes>> {
    Routes::new()
        .api(routes!(list_classes, create_class))
        .api(routes!(class, change_class, delete_class))
        .api(routes!(class_address))
        .api(routes!(invite_teacher))
        .api(routes!(become_teacher))
        .api(routes!(remove_teacher))
        .merge(pupils::routes())
        .merge(term::routes())
        .merge(pages::routes())
}

/// The page at which a pupil types a code or a card. What follows its `#` reaches no log.
fn join_link(site: &Site, digits: &str) -> String {
    site.link_for_others(&format!("/join#{digits}"))
}

/// List my classes
#[utoipa::path(
    get,
    path = "/classes",
    security(("token" = [])),
    responses((status = OK, description = "The newest first", body = Page<ClassSummary>)),
)]
async fn list_classes(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
) -> Result<Json<Page<ClassSummary>>> {
    classes.list(&me.player.id).await.map(whole_list)
}

/// Make a class
///
/// For an account. Each pupil's `card` is in this answer, and cannot be read again.
#[utoipa::path(
    post,
    path = "/classes",
    security(("token" = [])),
    request_body = NewClass,
    responses((status = OK, description = "The class", body = Class)),
)]
async fn create_class(
    State(classes): State<Arc<Classes>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Input(new): NamesInput<NewClass>,
) -> Result<Json<Class>> {
    check_has_account(&me)?;
    let (class, cards) = classes.create(&visitor.client, new).await?;
    with_cards(class, cards, &site)
}

/// A class
///
/// For its teachers and pupils. A pupil is not shown how the others did in homework.
#[utoipa::path(
    get,
    path = "/classes/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The class", body = Class)),
)]
async fn class(
    State(classes): State<Arc<Classes>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Path(id): Path<ClassId>,
) -> Result<Json<Class>> {
    let class = classes.view(&id, &me.player.id).await?;
    // A restart forgets where lessons are, and the teacher's open page then says so again.
    if class.is_teacher && class.open_until.is_some() {
        classes.accounts.note_classroom(&id, &visitor.client);
    }
    Ok(Json(class))
}

/// Rename a class, or open or close it
#[utoipa::path(
    patch,
    path = "/classes/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = ClassChange,
    responses((status = OK, description = "The class", body = Class)),
)]
async fn change_class(
    State(classes): State<Arc<Classes>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Path(id): Path<ClassId>,
    Input(change): Input<ClassChange>,
) -> Result<Json<Class>> {
    classes.change(&visitor.client, &id, change).await?;
    classes.view(&id, &me.player.id).await.map(Json)
}

/// Delete a class
///
/// Its pupils, tournaments, homework and games go too. A pupil who has been given an account keeps that,
/// and their games.
#[utoipa::path(
    delete,
    path = "/classes/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Deleted")),
)]
async fn delete_class(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path(id): Path<ClassId>,
) -> Result<StatusCode> {
    classes.delete(&id, &me.player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Where pupils come in
#[utoipa::path(
    get,
    path = "/classes/{id}/address",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The addresses", body = TournamentAddress)),
)]
async fn class_address(
    State(classes): State<Arc<Classes>>,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Path(id): Path<ClassId>,
) -> Result<Json<TournamentAddress>> {
    let code = classes.code(&id, &me.player.id).await?;
    Ok(Json(TournamentAddress {
        join: site.link_for_others("/join"),
        link: join_link(&site, &code),
        local_only: site.for_others().is_none(),
    }))
}

/// Invite another teacher
///
/// The class's earlier invitation stops working.
#[utoipa::path(
    post,
    path = "/classes/{id}/invitations",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The invitation", body = TeacherInvitation)),
)]
async fn invite_teacher(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path(id): Path<ClassId>,
) -> Result<Json<TeacherInvitation>> {
    classes.invite_teacher(&id, &me.player.id).await.map(Json)
}

/// Become a teacher of a class
///
/// For an account.
#[utoipa::path(
    post,
    path = "/class-invitations",
    security(("token" = [])),
    request_body = TeacherInvitation,
    responses((status = OK, description = "The class", body = Class)),
)]
async fn become_teacher(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Input(invitation): Input<TeacherInvitation>,
) -> Result<Json<Class>> {
    check_has_account(&me)?;
    let id = classes.accept_invitation(&me.player.id, &invitation.secret).await?;
    classes.view(&id, &me.player.id).await.map(Json)
}

/// Remove a teacher, or leave a class
///
/// The class gets a new code.
#[utoipa::path(
    delete,
    path = "/classes/{id}/teachers/{player}",
    params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Removed")),
)]
async fn remove_teacher(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path((id, player)): Path<(ClassId, PlayerId)>,
) -> Result<StatusCode> {
    classes.remove_teacher(&id, &me.player.id, player).await?;
    Ok(StatusCode::NO_CONTENT)
}
