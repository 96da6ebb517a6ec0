//! `history`, `house list` and `leaderboard`, and printing a page of any list.

use catchme_protocol::{Game, House, Page, Player};
use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::args::{GlobalArgs, HistoryArgs, ListArgs};
use crate::failure::Result;
use crate::server::{Address, Api, Identity};
use crate::{output, phrases};

pub async fn history(global: &GlobalArgs, args: &HistoryArgs) -> Result<()> {
    let mut identity = Identity::load(global)?;
    let me = identity.saved_user().await?;
    let player_id = match (&args.player, &me) {
        _ if args.all => None,
        (Some(id_or_link), _) => {
            let (_, id) = Address::split_link(id_or_link, &global.server)?;
            Some(id)
        }
        (None, Some(me)) => Some(me.player.id.to_string()),
        (None, None) => return print_strangers_empty_list(&identity.api, &args.list).await,
    };
    let utc_offset = utc_offset_on(args.from.as_deref(), Time::MIN);
    let end_utc_offset = utc_offset_on(args.to.as_deref(), Time::MAX);
    let filters = [
        ("player", player_id.as_deref()),
        ("house", args.in_house.as_deref()),
        ("status", args.status.as_deref()),
        ("result", args.result.as_deref()),
        ("from", args.from.as_deref()),
        ("to", args.to.as_deref()),
        ("utc_offset", utc_offset.as_deref()),
        ("end_utc_offset", end_utc_offset.as_deref()),
    ];
    let row = |game: &Game| {
        vec![
            game.id.to_string(),
            phrases::date_and_time(game.started_at),
            phrases::both_players(game),
            phrases::house_name_by_id(&game.house_id, &game.house_name),
            phrases::game_status(game),
        ]
    };
    let api = me.map_or(identity.api, |me| me.api);
    fetch_and_print(&api, &["games"], &filters, &args.list, row).await
}

/// How many minutes this machine's clock is ahead of UTC at that time of `day`. `None` if it is no
/// date, which the server then says.
fn utc_offset_on(day: Option<&str>, time: Time) -> Option<String> {
    let moment = day?.parse::<Date>().ok()?.to_datetime(time);
    let instant = TimeZone::system().to_timestamp(moment).ok()?;
    Some((TimeZone::system().to_offset(instant).seconds() / 60).to_string())
}

pub async fn houses(
    global: &GlobalArgs,
    search: Option<&str>,
    only_builtin: bool,
    only_mine: bool,
    list: &ListArgs,
) -> Result<()> {
    let mut identity = Identity::load(global)?;
    let mut api = identity.api.clone();
    let mut author = None;
    if only_mine {
        let Some(me) = identity.saved_user().await? else {
            return print_strangers_empty_list(&identity.api, list).await;
        };
        api = me.api;
        author = Some(me.player.id);
    } else if search.is_some()
        // With a token, a search also finds one's own unlisted houses. Without, it still works.
        && let Ok(Some(me)) = identity.saved_user().await
    {
        api = me.api;
    }
    let filters =
        [("q", search), ("builtin", only_builtin.then_some("true")), ("author", author.as_deref())];
    let row = |house: &House| {
        vec![
            house.id.to_string(),
            phrases::listed_house_name(house),
            phrases::room_and_wall_count(house.rooms.len(), house.walls.len()),
            phrases::house_origin(house),
        ]
    };
    fetch_and_print(&api, &["houses"], &filters, list, row).await
}

pub async fn leaderboard(global: &GlobalArgs, of_bots: bool, list: &ListArgs) -> Result<()> {
    let api = Identity::api_for_reading(Address::parse(&global.server)?, global)?;
    let route: &[&str] = if of_bots { &["leaderboard", "bots"] } else { &["leaderboard"] };
    let row = |player: &Player| vec![phrases::rated_name(player), player.id.to_string()];
    fetch_and_print(&api, route, &[], list, row).await
}

/// Somebody who has never played on a server has no games or houses there. The server is asked for
/// something all the same, so that a wrong address is a failure and not an empty list.
async fn print_strangers_empty_list(api: &Api, list: &ListArgs) -> Result<()> {
    api.list::<Game>(&["games"], &[("limit", Some("1"))]).await?;
    print_page(&Page::<Game> { items: Vec::new(), next: None }, list.json, |_| Vec::new())
}

/// Prints the page of the list at `route` that `list` asks for.
pub async fn fetch_and_print<T: Serialize + DeserializeOwned>(
    api: &Api,
    route: &[&str],
    filters: &[(&str, Option<&str>)],
    list: &ListArgs,
    row: impl Fn(&T) -> Vec<String>,
) -> Result<()> {
    let limit = list.limit.map(|limit| limit.to_string());
    let paging = [("limit", limit.as_deref()), ("after", list.after.as_deref())];
    let page = api.list(route, &[filters, &paging].concat()).await?;
    print_page(&page, list.json, row)
}

/// Prints a table with a `row` for each item, and says on standard error how to get the next page.
pub fn print_page<T: Serialize>(
    page: &Page<T>,
    json: bool,
    row: impl Fn(&T) -> Vec<String>,
) -> Result<()> {
    if json {
        return output::print_json(page);
    }
    if page.items.is_empty() {
        output::print_to_stderr(&say!("list-empty"));
        return Ok(());
    }
    let rows: Vec<_> = page.items.iter().map(row).collect();
    output::print(&output::table(&rows))?;
    if let Some(next) = &page.next {
        output::print_to_stderr(&say!("list-more", next = next));
    }
    Ok(())
}
