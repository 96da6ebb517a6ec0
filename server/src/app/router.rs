//! Every route and page of the site. A new feature adds one line here.

use std::sync::Arc;

use axum::Router;

use super::{App, contract, monitoring, socket};
use crate::features::{
    accounts, export, game_setup, history, homework, houses, inbox, learning, lobby, members,
    moderation, people, previews, profiles, push, puzzles, reviews, site, tournaments,
};
use crate::http::Routes;

pub fn router(app: &Arc<App>) -> Router {
    let routes = Routes::new()
        .merge(accounts::routes().with_state(app.accounts.clone()))
        .merge(export::routes().with_state(app.exports.clone()))
        .merge(game_setup::routes().with_state(app.setups.clone()))
        .merge(history::routes().with_state(app.history.clone()))
        .merge(homework::routes().with_state(app.homework.clone()))
        .merge(houses::routes().with_state(app.houses.clone()))
        .merge(inbox::routes().with_state(app.inboxes.clone()))
        .merge(learning::routes())
        .merge(lobby::routes().with_state(app.lobbies.clone()))
        .merge(members::routes().with_state(app.members.clone()))
        .merge(moderation::routes().with_state(app.moderation.clone()))
        .merge(people::routes().with_state(app.people.clone()))
        .merge(previews::routes().with_state(app.previews.clone()))
        .merge(profiles::routes().with_state(app.profiles.clone()))
        .merge(push::routes().with_state(app.push.clone()))
        .merge(puzzles::routes().with_state(app.puzzles.clone()))
        .merge(reviews::routes().with_state(app.reviews.clone()))
        .merge(site::routes())
        .merge(tournaments::routes().with_state(app.tournaments.clone()))
        .merge(monitoring::routes().with_state(app.clone()))
        .merge(socket::routes().with_state(app.clone()));
    let documents = contract::routes(routes.open_api());
    routes.merge(documents).into_router()
}
