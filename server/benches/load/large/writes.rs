//! The server's CPU for each route that is not a `GET`, and for each message on the socket.

use std::collections::HashMap;

use catchme_protocol::ClientMessage;
use serde_json::{Value, json};
use utoipa::PartialSchema;

use super::cpu::Cost;
use super::fill::PASSWORD;
use super::reads::TARGET_MS;
use super::script::{Run, Step};
use super::{read_beside, shown};
use crate::server::Server;

/// The script is run once with each of these as `<me>`.
const PLAYERS: [&str; 5] = ["busy", "hoarder", "organiser", "secretive", "idle"];

#[derive(Clone)]
struct Timing {
    cost: Cost,
    route: String,
    what: String,
}

/// Prints the slowest routes, and those that are not timed. A line may be refused to some players, who are
/// at a limit. Unless the site `is_new`, a line that is refused to all of them fails the run.
pub async fn time_all(server: &Server, push_origin: &str, is_new: bool) {
    let routes = routes(server).await;
    let script = read_beside("writes.txt");
    let lines = script.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut refusals: Vec<(&str, Vec<String>)> = lines.map(|line| (line, Vec::new())).collect();
    let house_file = catchme_houses::get("castle").unwrap().source();
    let names = Vec::from_iter((1..=100).map(|number| format!("Pupil number {number}")));
    let (name_list, pasted_names) = (json!(names).to_string(), json!(names.join("\n")).to_string());
    let mut timings = Vec::new();
    for me in PLAYERS {
        let values = [
            ("me", me),
            ("password", PASSWORD),
            ("push", push_origin),
            ("house_file", house_file),
            ("name_list", &name_list),
            ("pasted_names", &pasted_names),
        ];
        let mut run = Run::new(server, &values);
        for (line, refused) in &mut refusals {
            match run.time(line).await {
                Ok((step, _)) if step.verb == "GET" => {}
                Ok((step, cost)) => {
                    let route =
                        routes.iter().find(|route| is_of(route, &step)).expect(line).clone();
                    let who = line.split(' ').next().unwrap();
                    let what = format!("{} {} as {who}, with {me}", step.verb, step.target);
                    timings.push(Timing { cost, route, what });
                }
                Err(why) => refused.push(why),
            }
        }
    }
    report(timings, &routes);
    refusals.retain(|(_, refused)| !is_new && refused.len() == PLAYERS.len());
    for (line, refused) in &refusals {
        println!("  always refused: {line}\n    {}", refused[0]);
    }
    assert!(refusals.is_empty(), "`writes.txt` has lines that do not work");
}

fn report(mut timings: Vec<Timing>, routes: &[String]) {
    timings.sort_by(|one, other| other.cost.ms.total_cmp(&one.cost.ms));
    let over = timings.partition_point(|timing| timing.cost.ms > TARGET_MS);
    let mut slowest = HashMap::new();
    for timing in &timings {
        slowest.entry(&timing.route).or_insert(timing);
    }
    println!(
        "  {} writes to {} routes and messages: median {:.1} ms, p99 {:.1} ms, {over} over {TARGET_MS} ms",
        timings.len(),
        slowest.len(),
        timings[timings.len() / 2].cost.ms,
        timings[timings.len() / 100].cost.ms,
    );
    let untimed = routes.iter().filter(|route| !slowest.contains_key(route));
    println!("  not timed: {:?}", Vec::from_iter(untimed));

    println!(
        "  each route's slowest write: its CPU, the writer's part of that, and its jobs' besides:"
    );
    let print = |Timing { cost, what, .. }: &Timing| {
        println!("  {:7.1} {:7.1} {:7.1} ms  {what}", cost.ms, cost.writer_ms, cost.jobs_ms);
    };
    let mut slowest = Vec::from_iter(slowest.into_values());
    slowest.sort_by(|one, other| other.cost.ms.total_cmp(&one.cost.ms));
    slowest.into_iter().take(shown().max(over)).for_each(print);
    println!("  the longest jobs:");
    timings.sort_by(|one, other| other.cost.jobs_ms.total_cmp(&one.cost.jobs_ms));
    timings.iter().take(4).for_each(print);
}

/// Each is like `DELETE /houses/{id}` or `SEND chat`. Fixed words come before parameters.
async fn routes(server: &Server) -> Vec<String> {
    let document: Value = serde_json::from_str(&server.get("/api/v1/openapi.json").await).unwrap();
    let mut routes = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        let writing = methods.as_object().unwrap().keys().filter(|method| *method != "get");
        routes.extend(writing.map(|method| format!("{} {path}", method.to_uppercase())));
    }
    for message in json!(ClientMessage::schema())["oneOf"].as_array().unwrap() {
        let mut parts = message["allOf"].as_array().into_iter().flatten().chain([message]);
        let kind = parts.find_map(|part| part["properties"]["type"]["enum"][0].as_str());
        routes.push(format!("SEND {}", kind.expect("a message's type")));
    }
    routes.sort();
    routes
}

fn is_of(route: &str, Step { verb, target, .. }: &Step) -> bool {
    let asked = format!("{verb} {}", target.split('?').next().unwrap());
    let mut pairs = route.split('/').zip(asked.split('/'));
    route.split('/').count() == asked.split('/').count()
        && pairs.all(|(part, given)| part == given || part.starts_with('{'))
}
