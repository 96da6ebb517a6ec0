//! Every route and page of the site. A new feature adds one line here.

use std::sync::Arc;

use axum::Router;

use super::{App, contract, monitoring, socket};
use crate::features::{
    accounts, analysis_board, classes, embeds, export, game_setup, history, homework, houses,
    inbox, insights, journey, lobby, local_game, members, moderation, people, previews, profiles,
    push, puzzles, reviews, site, studies, tournaments,
};
use crate::http::SiteRouter;

pub fn router(app: &Arc<App>) -> Router {
    let routes = SiteRouter::default()
        .with(accounts::routes(), app.accounts.clone())
        .with(analysis_board::routes(), ())
        .with(classes::routes(), app.classes.clone())
        .with(embeds::routes(), app.embeds.clone())
        .with(export::routes(), app.exports.clone())
        .with(game_setup::routes(), app.setups.clone())
        .with(history::routes(), app.history.clone())
        .with(homework::routes(), app.homework.clone())
        .with(houses::routes(), app.houses.clone())
        .with(inbox::routes(), app.inboxes.clone())
        .with(insights::routes(), app.insights.clone())
        .with(journey::routes(), app.journeys.clone())
        .with(lobby::routes(), app.lobbies.clone())
        .with(local_game::routes(), ())
        .with(members::routes(), app.members.clone())
        .with(moderation::routes(), app.moderation.clone())
        .with(people::routes(), app.people.clone())
        .with(previews::routes(), app.previews.clone())
        .with(profiles::routes(), app.profiles.clone())
        .with(push::routes(), app.push.clone())
        .with(puzzles::routes(), app.puzzles.clone())
        .with(reviews::routes(), app.reviews.clone())
        .with(site::routes(), ())
        .with(studies::routes(), app.studies.clone())
        .with(tournaments::routes(), app.tournaments.clone())
        .with(monitoring::routes(), app.clone())
        .with(socket::routes(), app.clone());
    let documents = contract::routes(routes.open_api());
    routes.with(documents, ()).finish()
}
