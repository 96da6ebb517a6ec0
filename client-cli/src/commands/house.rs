//! `house show`, `upload`, `publish`, `withdraw`, `rename` and `delete`.

use std::io::IsTerminal;
use std::path::Path;

use catchme_engine::Limits;
use catchme_protocol::{House, HouseChange, HouseId, Report};
use reqwest::Method;
use serde_json::json;

use super::user;
use crate::args::GlobalArgs;
use crate::failure::Result;
use crate::server::{Address, Api, Identity, parse_house};
use crate::words::catalog;
use crate::{files, output, phrases, plan};

/// The width of a plan that is printed into a pipe or a file.
const DEFAULT_COLUMNS: u16 = 80;
const MAX_COLUMNS: u16 = 160;

/// `target` is a file or a built-in id, which need no server, or else an id or a link on a server.
pub async fn show(global: &GlobalArgs, target: &str, with_report: bool, json: bool) -> Result<()> {
    let house;
    let mut report: Option<Report> = None;
    if let Some(local) = local_house(target)? {
        house = local;
        if with_report {
            report = Some(catchme_engine::report(&parse_house(&house)?, &Limits::default()).into());
        }
    } else {
        let (address, id) = Address::split_link(target, &global.server)?;
        let api = Identity::api_for_reading(address, global)?;
        house = api.get(&["houses", &id]).await?;
        if with_report {
            report = Some(api.get(&["houses", &id, "report"]).await?);
        }
    }
    if json {
        let mut answer = json!(house);
        if let Some(report) = report {
            answer["report"] = json!(report);
        }
        return output::print_json(&answer);
    }
    let mut parts = vec![describe_house(&house)?];
    parts.extend(report.as_ref().map(describe_report));
    output::print(&parts.join("\n\n"))
}

/// The house in a file, or a built-in one, in the form that a server would give it.
fn local_house(target: &str) -> Result<Option<House>> {
    if files::is_file_argument(target) {
        return Ok(Some(House::from_reading("", &files::read_house(Path::new(target))?)));
    }
    let Some(builtin) = catchme_houses::get(target) else { return Ok(None) };
    Ok(Some(House { builtin: true, published: true, ..House::new(target, builtin) }))
}

pub async fn upload(global: &GlobalArgs, file: &Path, json: bool) -> Result<()> {
    let me = user::for_printing(Identity::load(global)?).await?;
    let house = upload_file(&me.api, file).await?;
    if json {
        return output::print_json(&house);
    }
    output::print(&format!("{}\n\n{}", describe_house(&house)?, say!("uploaded", id = house.id)))
}

/// Sends the file's bytes as they are, so that the server's reading is the only one.
pub async fn upload_file(api: &Api, file: &Path) -> Result<House> {
    let request = api
        .request(Method::POST, &["houses"])
        .query(&[("name", files::default_house_name(file))])
        .body(files::read_bytes(file)?);
    api.fetch_json(request).await
}

pub async fn delete(global: &GlobalArgs, id_or_link: &str) -> Result<()> {
    let (api, id) = api_and_id(global, id_or_link).await?;
    let house: House = api.get(&["houses", &id]).await?;
    api.delete(&["houses", &id]).await?;
    output::print(&say!("house-deleted", name = house.name))
}

pub async fn set_published(global: &GlobalArgs, id_or_link: &str, published: bool) -> Result<()> {
    let (api, id) = api_and_id(global, id_or_link).await?;
    let change = HouseChange { published: Some(published), name: None };
    let house: House = api.patch(&["houses", &id], &change).await?;
    let key = if house.published { "published" } else { "withdrawn" };
    output::print(&say!(key, name = house.name))
}

pub async fn rename(global: &GlobalArgs, id_or_link: &str, name: String) -> Result<()> {
    let (api, id) = api_and_id(global, id_or_link).await?;
    let change = HouseChange { name: Some(name), published: None };
    let house: House = api.patch(&["houses", &id], &change).await?;
    output::print(&say!("house-renamed", name = house.name))
}

/// A client for the house's server, and the house's id. The client acts as the user if they have a
/// player there. No new guest is made, since a new guest could not be the house's author.
async fn api_and_id(global: &GlobalArgs, id_or_link: &str) -> Result<(Api, HouseId)> {
    let (address, id) = Address::split_link(id_or_link, &global.server)?;
    let mut identity = Identity::load_for(address, global)?;
    let api = match identity.saved_user().await? {
        Some(me) => me.api,
        None => identity.api,
    };
    Ok((api, id.into()))
}

/// The house's name and size, its plan, and any notices about how its file was read.
fn describe_house(house: &House) -> Result<String> {
    let size = phrases::room_and_wall_count(house.rooms.len(), house.walls.len());
    let mut parts = vec![
        format!("{}: {size}", phrases::listed_house_name(house)),
        plan::to_text(&parse_house(house)?, plan_columns()),
    ];
    for notice in &house.notices {
        parts.push(say!("notice", text = catalog().remark(notice)));
    }
    Ok(parts.join("\n\n"))
}

fn plan_columns() -> u16 {
    if std::io::stdout().is_terminal()
        && let Ok((columns @ 1.., _)) = crossterm::terminal::size()
    {
        return columns.min(MAX_COLUMNS);
    }
    DEFAULT_COLUMNS
}

fn describe_report(report: &Report) -> String {
    let percent = (report.gangster_share * 100.0).round();
    let mut lines = vec![
        say!("report-winner", winner = report.winner.map_or("unknown", |role| role.as_str())),
        say!("report-share", percent = percent, games = report.games),
        say!("report-length", count = report.typical_plies),
    ];
    if !report.gangster_can_win {
        lines.push(say!("report-hopeless"));
    }
    lines.join("\n")
}
