//! `house show`, `upload`, `publish`, `withdraw`, `rename` and `delete`.

use std::io::IsTerminal;
use std::path::Path;

use catchme_protocol::{House, HouseChange, Report};
use reqwest::Method;
use serde_json::json;

use crate::args::Who;
use crate::failure::Result;
use crate::server::{self, Address, Api, Identity};
use crate::words::catalog;
use crate::{analyst, files, output, phrases, plan};

const PRINTED_COLUMNS: u16 = 80;

/// Files and built-in houses need no server.
pub async fn show(who: &Who, target: &str, report: bool, json: bool) -> Result<()> {
    let local = match catchme_houses::get(target) {
        _ if files::is_meant(target) => {
            Some(House::from_reading("", &files::reading(Path::new(target))?))
        }
        builtin => {
            builtin.map(|plan| House { builtin: true, published: true, ..House::new(target, plan) })
        }
    };
    let (house, report) = match local {
        Some(house) if report => {
            let report = analyst::report(&server::plan(&house)?);
            (house, Some(report))
        }
        Some(house) => (house, None),
        None => {
            let (address, id) = Address::locate(target, &who.server)?;
            let api = Identity::reader(address, who)?;
            let house = api.get(&["houses", &id]).await?;
            (house, if report { Some(api.get(&["houses", &id, "report"]).await?) } else { None })
        }
    };
    if json {
        let mut answer = json!(house);
        report.inspect(|report| answer["report"] = json!(report));
        return output::json(&answer);
    }
    let parts = [describe(&house)?].into_iter().chain(report.as_ref().map(describe_report));
    output::print(&parts.collect::<Vec<_>>().join("\n\n"))
}

pub async fn upload(who: &Who, file: &Path, json: bool) -> Result<()> {
    let me = super::member(Identity::of(who)?).await?;
    let house = store(&me.api, file).await?;
    if json {
        return output::json(&house);
    }
    output::print(&format!("{}\n\n{}", describe(&house)?, say!("uploaded", id = house.id)))
}

/// Uploads a house file as it is, for the server to read.
pub async fn store(api: &Api, file: &Path) -> Result<House> {
    let request = api.request(Method::POST, &["houses"]).query(&[("name", files::stem(file))]);
    api.answer(request.body(files::read(file)?)).await
}

/// The house's server, with the user's token if they have one there, and the house's id.
async fn as_author(who: &Who, target: &str) -> Result<(Api, String)> {
    let (address, id) = Address::locate(target, &who.server)?;
    let mut identity = Identity::on(address, who)?;
    Ok((identity.known().await?.map_or(identity.api, |me| me.api), id))
}

pub async fn delete(who: &Who, target: &str) -> Result<()> {
    let (api, id) = as_author(who, target).await?;
    let house: House = api.get(&["houses", &id]).await?;
    api.text(api.request(Method::DELETE, &["houses", &id])).await?;
    output::print(&say!("house-deleted", name = house.name))
}

pub async fn publish(who: &Who, target: &str, published: bool) -> Result<()> {
    let (api, id) = as_author(who, target).await?;
    let house: House = api
        .patch(&["houses", &id], &HouseChange { published: Some(published), name: None })
        .await?;
    output::print(&say!(if house.published { "published" } else { "withdrawn" }, name = house.name))
}

pub async fn rename(who: &Who, target: &str, name: String) -> Result<()> {
    let (api, id) = as_author(who, target).await?;
    let change = HouseChange { name: Some(name), published: None };
    let house: House = api.patch(&["houses", &id], &change).await?;
    output::print(&say!("house-renamed", name = house.name))
}

/// The plan as it was read, and any notices about that reading.
fn describe(house: &House) -> Result<String> {
    let terminal = std::io::stdout().is_terminal().then(crossterm::terminal::size);
    let columns = terminal.and_then(Result::ok).map(|size| size.0).filter(|&columns| columns > 0);
    let columns = columns.map_or(PRINTED_COLUMNS, |columns| columns.min(2 * PRINTED_COLUMNS));
    let mut parts = vec![
        format!(
            "{}: {}",
            phrases::listed_house(house),
            phrases::extent(house.rooms.len(), house.walls.len())
        ),
        plan::text(&server::plan(house)?, columns),
    ];
    parts
        .extend(house.notices.iter().map(|notice| say!("notice", text = catalog().remark(notice))));
    Ok(parts.join("\n\n"))
}

fn describe_report(report: &Report) -> String {
    let percent = (report.gangster_share * 100.0).round();
    let mut lines = vec![
        say!("report-winner", winner = report.winner.map_or("unknown", |role| role.as_str())),
        say!("report-share", percent = percent, games = report.games),
        say!("report-length", count = report.typical_plies),
    ];
    lines.extend((!report.gangster_can_win).then(|| say!("report-hopeless")));
    lines.join("\n")
}
