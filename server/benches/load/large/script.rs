//! Runs the lines of `writes.txt`, which says how they are written.

use std::collections::HashMap;
use std::time::Duration;

use bytes::Bytes;
use reqwest::Method;
use reqwest::header::{COOKIE, ORIGIN, SET_COOKIE};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::cpu::{Cost, Meter};
use super::fill::token;
use crate::server::Server;
use crate::socket::Socket;

/// Longer than the gap between commits, so that the writes which follow an answer are counted with it.
const SETTLING: Duration = Duration::from_millis(15);
const PATIENCE: Duration = Duration::from_secs(30);

/// A line whose names in angle brackets have been replaced by their values.
pub struct Step {
    pub who: String,
    /// An HTTP method, or `SEND` for a message on the socket.
    pub verb: String,
    /// A path in the API, or a message's type.
    pub target: String,
    body: String,
}

/// One way through the script.
pub struct Run<'a> {
    server: &'a Server,
    values: HashMap<String, String>,
    sockets: HashMap<String, Socket>,
    /// Those of `browser`.
    cookies: HashMap<String, String>,
    messages_sent: u64,
    last_download: Bytes,
}

impl<'a> Run<'a> {
    pub fn new(server: &'a Server, values: &[(&str, &str)]) -> Run<'a> {
        let values = values.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Run {
            server,
            values,
            sockets: HashMap::new(),
            cookies: HashMap::new(),
            messages_sent: 0,
            last_download: Bytes::new(),
        }
    }

    /// The error says why the line was refused, or which value it lacks.
    pub async fn time(&mut self, line: &str) -> Result<(Step, Cost), String> {
        let (request, kept) = line.split_once(" => ").unwrap_or((line, ""));
        let step = self.read(request)?;
        if step.verb == "SEND" && !self.sockets.contains_key(&step.who) {
            let socket = Socket::open(&self.server.address, token_of(&step.who).as_ref()).await;
            self.sockets.insert(step.who.clone(), socket);
            self.send(&step.who, json!({"type": "watch_inbox"})).await?;
        }
        let meter = Meter::start(&self.server.process).await;
        let answer = if step.verb == "SEND" {
            let mut message = serde_json::from_str(&step.body).unwrap_or(json!({}));
            message["type"] = json!(step.target);
            self.send(&step.who, message).await?
        } else {
            self.call(&step).await?
        };
        tokio::time::sleep(SETTLING).await;
        let cost = meter.stop().await;
        for (name, pointer) in kept.split(' ').filter_map(|pair| pair.split_once('=')) {
            let value = part_of(&answer, pointer).ok_or(format!("no {pointer} in the answer"))?;
            self.values.insert(name.into(), value.as_str().map_or(value.to_string(), Into::into));
        }
        Ok((step, cost))
    }

    fn read(&self, request: &str) -> Result<Step, String> {
        let mut pieces = request.split(['<', '>']);
        let mut filled = pieces.next().unwrap().to_owned();
        while let (Some(name), Some(text)) = (pieces.next(), pieces.next()) {
            filled += self.values.get(name).ok_or(format!("no <{name}>"))?;
            filled += text;
        }
        let mut words = filled.splitn(4, ' ');
        let mut next = || words.next().unwrap_or_default().to_owned();
        Ok(Step { who: next(), verb: next(), target: next(), body: next() })
    }

    async fn call(&mut self, Step { who, verb, target, body }: &Step) -> Result<Value, String> {
        let origin = format!("http://{}", self.server.address);
        let method = Method::try_from(verb.as_str()).unwrap();
        let mut request = self.server.http.request(method, format!("{origin}/api/v1{target}"));
        if let Some(token) = token_of(who) {
            request = request.bearer_auth(token);
        } else if who == "browser" {
            let cookies = self.cookies.iter().map(|(name, value)| format!("{name}={value}"));
            request =
                request.header(COOKIE, Vec::from_iter(cookies).join("; ")).header(ORIGIN, origin);
        }
        let body =
            if body == "DOWNLOAD" { self.last_download.clone() } else { body.clone().into() };
        let response = request.body(body).send().await.unwrap();
        if who == "browser" {
            for cookie in response.headers().get_all(SET_COOKIE) {
                let mut parts = cookie.to_str().unwrap().split(['=', ';']).map(str::to_owned);
                self.cookies.insert(parts.next().unwrap(), parts.next().unwrap());
            }
        }
        let (status, bytes) = (response.status(), response.bytes().await.unwrap());
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if verb == "GET" {
            self.last_download = bytes;
        }
        assert!(!status.is_server_error(), "{verb} {target} as {who}: {text}");
        if !status.is_success() {
            return Err(text);
        }
        Ok(serde_json::from_str(&text).unwrap_or_default())
    }

    async fn send(&mut self, who: &str, message: Value) -> Result<Value, String> {
        let socket = self.sockets.get_mut(who).unwrap();
        let kind = message["type"].as_str().unwrap();
        let has_answer = !kind.starts_with("unwatch") && kind != "attention";
        let is_seek = kind == "quick_pair";
        self.messages_sent += 1;
        if has_answer {
            socket.send_as(self.messages_sent, message).await.unwrap();
        } else {
            socket.tell(message).await.unwrap();
            socket.send_as(self.messages_sent, json!({"type": "ping"})).await.unwrap();
        }
        loop {
            let text = timeout(PATIENCE, socket.text()).await.map_err(|_| "no answer")?;
            let answer: Value = serde_json::from_str(&text.expect("an open socket")).unwrap();
            // A seek's `ref` comes back only with its game.
            if answer["ref"] == self.messages_sent || is_seek && answer["type"] == "seeking" {
                return if answer["type"] == "error" {
                    Err(answer.to_string())
                } else {
                    Ok(answer)
                };
            }
        }
    }
}

fn part_of(answer: &Value, pointer: &str) -> Option<Value> {
    let Some((list, within)) = pointer.split_once("/*") else {
        return answer.pointer(pointer).cloned();
    };
    answer.pointer(list)?.as_array()?.iter().map(|item| part_of(item, within)).collect()
}

fn token_of(who: &str) -> Option<String> {
    match who {
        "-" | "browser" => None,
        _ if who.starts_with("catchme_") => Some(who.to_owned()),
        _ => Some(token(who)),
    }
}
