//! A server's WebSocket, reopened for as long as a screen wants it.

use std::time::Duration;

use catchme_protocol::{Problem, ServerMessage};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::http::header::AUTHORIZATION;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::Api;
use super::api::{ANSWERING, CONNECTING};
use crate::failure::{Failure, Result};
use crate::link::{FarEnd, Link, News, read_frame};

/// The server pings every 15 seconds, so this much silence means a dead line.
const SILENCE: Duration = Duration::from_secs(35);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const SLOWEST_RETRY: Duration = Duration::from_secs(4);
const TOKEN_REVOKED: u16 = 4401;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

enum Parting {
    Dropped,
    /// The screen has closed its link.
    Unwanted,
}

impl Api {
    pub fn link(&self) -> Link {
        let api = self.clone();
        Link::to(|mut end| async move {
            if let Err(failure) = api.stay_connected(&mut end).await {
                end.pass_on(Err(failure)).await;
            }
        })
    }

    /// Opens a socket for one request, and waits for the message that `answer` makes something of.
    pub async fn exchange<T>(
        &self,
        ask: impl Fn(&Link),
        answer: impl Fn(ServerMessage) -> Option<T>,
    ) -> Result<T> {
        let unreachable = || Failure::Unreachable(self.address.to_string());
        let mut link = self.link();
        let listen = async {
            loop {
                match link.next().await?.0 {
                    News::Up => ask(&link),
                    News::Down => return Err(unreachable()),
                    News::Message(ServerMessage::Error { problem, .. }) => {
                        return Err(Failure::Refused(problem));
                    }
                    News::Message(message) => {
                        if let Some(found) = answer(message) {
                            return Ok(found);
                        }
                    }
                }
            }
        };
        let result = timeout(ANSWERING, listen).await.unwrap_or_else(|_| Err(unreachable()));
        link.close().await;
        result
    }

    async fn stay_connected(&self, end: &mut FarEnd) -> Result<()> {
        let mut retry = FIRST_RETRY;
        loop {
            if let Some(socket) = self.connect().await? {
                let opened = Instant::now();
                // A resignation typed during an outage must not land minutes later.
                while end.requests.try_recv().is_ok() {}
                end.tell(News::Up).await;
                if let Parting::Unwanted = relay(socket, end).await? {
                    return Ok(());
                }
                if opened.elapsed() > SLOWEST_RETRY {
                    retry = FIRST_RETRY;
                }
            }
            end.tell(News::Down).await;
            tokio::select! {
                // Spread out, so that a restarted server is not met by everybody at once.
                () = sleep(retry.mul_f64(rand::random_range(0.5..1.0))) => {}
                () = async { while end.requests.recv().await.is_some() {} } => return Ok(()),
            }
            retry = SLOWEST_RETRY.min(retry * 2);
        }
    }

    /// `None` if it is worth trying again.
    async fn connect(&self) -> Result<Option<Socket>> {
        let unusable = || Failure::Unreachable(self.address.to_string());
        let mut url = self.address.socket();
        // Following a game makes its player present, and a terminal shows one at a time.
        url.set_query(Some("follow=asked"));
        let mut request = url.as_str().into_client_request().map_err(|_| unusable())?;
        if let Some(token) = &self.token {
            let bearer = format!("Bearer {token}").parse().map_err(|_| unusable())?;
            request.headers_mut().insert(AUTHORIZATION, bearer);
        }
        match timeout(CONNECTING, connect_async_with_config(request, None, true)).await {
            Ok(Ok((socket, _))) => Ok(Some(socket)),
            Ok(Err(Error::Http(response))) => match response.status().as_u16() {
                401 => Err(revoked()),
                400..=499 if ![408, 429].contains(&response.status().as_u16()) => {
                    let body = response.body().as_deref().unwrap_or_default();
                    Err(serde_json::from_slice::<Problem>(body).map_or_else(
                        |_| Failure::Said(say!("no-socket", server = self.address.to_string())),
                        Failure::Refused,
                    ))
                }
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }
}

async fn relay(mut socket: Socket, end: &mut FarEnd) -> Result<Parting> {
    let mut heard = Instant::now();
    loop {
        tokio::select! {
            biased;
            request = end.requests.recv() => {
                let Some(request) = request else {
                    socket.close(None).await.ok();
                    // The server's own close comes after it has read all that was sent.
                    timeout(CONNECTING, socket.count()).await.ok();
                    return Ok(Parting::Unwanted);
                };
                let text = serde_json::to_string(&request).expect("plain data");
                if !matches!(timeout(SILENCE, socket.send(Message::text(text))).await, Ok(Ok(()))) {
                    return Ok(Parting::Dropped);
                }
            }
            frame = socket.next() => {
                match frame {
                    Some(Ok(Message::Text(text))) => {
                        if let Some(news) = read_frame(&text) {
                            end.pass_on(Ok(news)).await;
                        }
                    }
                    Some(Ok(Message::Close(Some(close)))) if close.code == TOKEN_REVOKED.into() => {
                        let is_banned = close.reason == "banned";
                        return Err(if is_banned { Failure::Said(say!("just-banned")) } else { revoked() });
                    }
                    Some(Ok(Message::Close(_)) | Err(_)) | None => return Ok(Parting::Dropped),
                    Some(Ok(_)) => {}
                }
                heard = Instant::now();
            }
            () = sleep_until(heard + SILENCE) => return Ok(Parting::Dropped),
        }
    }
}

fn revoked() -> Failure {
    Failure::Said(say!("token-revoked"))
}
