//! `history`, `house list` and `leaderboard`.

use catchme_protocol::{Game, House, Page, Player};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::args::{History, Listing, Who};
use crate::failure::Result;
use crate::server::{Address, Api, Identity};
use crate::{output, phrases};

pub async fn history(who: &Who, history: &History) -> Result<()> {
    let mut identity = Identity::of(who)?;
    let me = identity.known().await?;
    let player = match (&history.player, &me) {
        _ if history.all => None,
        (Some(player), _) => Some(Address::locate(player, &who.server)?.1),
        (None, Some(me)) => Some(me.player.id.to_string()),
        (None, None) => return nothing_of_ones_own(&identity.api, &history.listing).await,
    };
    let filters = [
        ("player", player.as_deref()),
        ("house", history.in_house.as_deref()),
        ("status", history.status.as_deref()),
        ("result", history.result.as_deref()),
    ];
    let row = |game: &Game| {
        vec![
            game.id.to_string(),
            phrases::moment(game.started_at),
            phrases::pairing(game),
            phrases::house_name(&game.house_id, &game.house_name),
            phrases::standing(game),
        ]
    };
    print(&me.map_or(identity.api, |me| me.api), &["games"], &filters, &history.listing, row).await
}

pub async fn houses(
    who: &Who,
    search: Option<&str>,
    builtin: bool,
    mine: bool,
    listing: &Listing,
) -> Result<()> {
    let mut identity = Identity::of(who)?;
    let me = match search {
        _ if mine => identity.known().await?,
        // A search finds one's own unlisted houses too, but also works for somebody signed out.
        Some(_) => identity.known().await.unwrap_or(None),
        None => None,
    };
    if mine && me.is_none() {
        return nothing_of_ones_own(&identity.api, listing).await;
    }
    let author = me.as_ref().filter(|_| mine).map(|me| me.player.id.as_str());
    let filters = [("q", search), ("builtin", builtin.then_some("true")), ("author", author)];
    let row = |house: &House| {
        vec![
            house.id.to_string(),
            phrases::listed_house(house),
            phrases::extent(house.rooms.len(), house.walls.len()),
            phrases::origin(house),
        ]
    };
    print(me.as_ref().map_or(&identity.api, |me| &me.api), &["houses"], &filters, listing, row)
        .await
}

pub async fn leaderboard(who: &Who, bots: bool, listing: &Listing) -> Result<()> {
    let route: &[&str] = if bots { &["leaderboard", "bots"] } else { &["leaderboard"] };
    let row = |player: &Player| vec![phrases::player(player), player.id.to_string()];
    print(&Identity::reader(Address::parse(&who.server)?, who)?, route, &[], listing, row).await
}

/// For somebody who has never been on the server, which must still be there to say so.
async fn nothing_of_ones_own(api: &Api, listing: &Listing) -> Result<()> {
    api.list::<Game>(&["games"], &[("limit", Some("1"))]).await?;
    print_page(&Page::<Game> { items: Vec::new(), next: None }, listing.json, |_| Vec::new())
}

pub async fn print<T: Serialize + DeserializeOwned>(
    api: &Api,
    route: &[&str],
    filters: &[(&str, Option<&str>)],
    listing: &Listing,
    row: impl Fn(&T) -> Vec<String>,
) -> Result<()> {
    let limit = listing.limit.map(|limit| limit.to_string());
    let paging = [("limit", limit.as_deref()), ("after", listing.after.as_deref())];
    print_page(&api.list(route, &[filters, &paging].concat()).await?, listing.json, row)
}

pub fn print_page<T: Serialize>(
    page: &Page<T>,
    json: bool,
    row: impl Fn(&T) -> Vec<String>,
) -> Result<()> {
    if json {
        return output::json(page);
    }
    if page.items.is_empty() {
        output::remark(&say!("list-empty"));
        return Ok(());
    }
    output::print(&output::columns(&page.items.iter().map(row).collect::<Vec<_>>()))?;
    page.next.iter().for_each(|next| output::remark(&say!("list-more", next = next)));
    Ok(())
}
