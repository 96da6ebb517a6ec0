//! A server's WebSocket, which is reopened for as long as its [`Connection`] is kept.

use std::time::Duration;

use catchme_protocol::{ClientMessage, Problem, ServerMessage};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::http::header::AUTHORIZATION;
use tokio_tungstenite::tungstenite::http::{Response, StatusCode};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::api::{ANSWER_TIMEOUT, Api, CONNECT_TIMEOUT};
use crate::connection::{Connection, ConnectionEvent, Incoming, ServerEnd};
use crate::failure::{Failure, Result};

/// The server pings every 15 seconds, so a socket that is silent for this long is dead.
const MAX_SILENCE: Duration = Duration::from_secs(35);
/// The wait before reconnecting doubles after each failure, from the first of these to the second.
const FIRST_RETRY_DELAY: Duration = Duration::from_millis(250);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(4);
/// The close code for a socket whose player has been signed out or banned.
const TOKEN_REVOKED: u16 = 4401;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Why a socket has ended.
enum SocketEnd {
    /// The network or the server dropped it, so another should be opened.
    Dropped,
    /// The program has closed its [`Connection`].
    ClosedByUs,
}

impl Api {
    /// Starts connecting in the background, as this client's player.
    pub fn open_connection(&self) -> Connection {
        let api = self.clone();
        Connection::spawn(|mut end| async move {
            if let Err(failure) = api.stay_connected(&mut end).await {
                end.deliver(Err(failure)).await;
            }
        })
    }

    /// Opens a socket to send one `request`, and closes it once `pick_answer` has made something of
    /// a message. It does not reconnect, since the request might then be done twice.
    pub async fn ask_on_socket<T>(
        &self,
        request: ClientMessage,
        pick_answer: impl Fn(ServerMessage) -> Option<T>,
    ) -> Result<T> {
        let mut connection = self.open_connection();
        let exchange = async {
            loop {
                match connection.receive().await?.event {
                    ConnectionEvent::Connected => connection.send(request.clone()),
                    ConnectionEvent::Disconnected => return Err(self.unreachable()),
                    ConnectionEvent::Message(ServerMessage::Error { problem, .. }) => {
                        return Err(Failure::Refused(problem));
                    }
                    ConnectionEvent::Message(message) => {
                        if let Some(answer) = pick_answer(message) {
                            return Ok(answer);
                        }
                    }
                }
            }
        };
        let result = timeout(ANSWER_TIMEOUT, exchange).await;
        connection.close().await;
        result.unwrap_or_else(|_| Err(self.unreachable()))
    }

    /// Returns once the connection is closed, or fails once the server has refused it for good.
    async fn stay_connected(&self, end: &mut ServerEnd) -> Result<()> {
        let mut retry_delay = FIRST_RETRY_DELAY;
        loop {
            if let Some(socket) = self.try_to_connect().await? {
                let opened_at = Instant::now();
                // What was queued meanwhile is dropped: a resignation must not land minutes late.
                while end.outgoing.try_recv().is_ok() {}
                end.announce(ConnectionEvent::Connected).await;
                if let SocketEnd::ClosedByUs = relay(socket, end).await? {
                    return Ok(());
                }
                // A socket that is dropped at once counts as one more failure.
                if opened_at.elapsed() > MAX_RETRY_DELAY {
                    retry_delay = FIRST_RETRY_DELAY;
                }
            }
            end.announce(ConnectionEvent::Disconnected).await;
            // The delay is random, so that a restarted server is not met by everybody at once.
            let delay = retry_delay.mul_f64(rand::random_range(0.5..1.0));
            tokio::select! {
                () = sleep(delay) => {}
                () = discard_until_closed(end) => return Ok(()),
            }
            retry_delay = MAX_RETRY_DELAY.min(retry_delay * 2);
        }
    }

    /// `None` if it has failed in a way that is worth another try.
    async fn try_to_connect(&self) -> Result<Option<Socket>> {
        let mut url = self.address.socket_url();
        // By default a socket watches all its player's games, which makes the player present at each.
        // A terminal shows one game at a time, so it watches only what it asks for.
        url.set_query(Some("follow=asked"));
        let mut request = url.as_str().into_client_request().map_err(|_| self.unreachable())?;
        if let Some(token) = &self.token {
            let bearer = format!("Bearer {token}").parse().map_err(|_| self.unreachable())?;
            request.headers_mut().insert(AUTHORIZATION, bearer);
        }
        let disable_nagle = true;
        match timeout(CONNECT_TIMEOUT, connect_async_with_config(request, None, disable_nagle))
            .await
        {
            Ok(Ok((socket, _))) => Ok(Some(socket)),
            Ok(Err(Error::Http(response))) if is_final_refusal(response.status()) => {
                Err(self.handshake_failure(&response))
            }
            _ => Ok(None),
        }
    }

    fn handshake_failure(&self, response: &Response<Option<Vec<u8>>>) -> Failure {
        if response.status() == StatusCode::UNAUTHORIZED {
            return Failure::Other(say!("token-revoked"));
        }
        match serde_json::from_slice::<Problem>(response.body().as_deref().unwrap_or_default()) {
            Ok(problem) => Failure::Refused(problem),
            Err(_) => Failure::Other(say!("no-socket", server = self.address.to_string())),
        }
    }
}

fn is_final_refusal(status: StatusCode) -> bool {
    let may_pass = matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS);
    status.is_client_error() && !may_pass
}

async fn discard_until_closed(end: &mut ServerEnd) {
    while end.outgoing.recv().await.is_some() {}
}

/// Passes messages both ways until the socket ends.
async fn relay(mut socket: Socket, end: &mut ServerEnd) -> Result<SocketEnd> {
    let mut last_heard_at = Instant::now();
    loop {
        tokio::select! {
            biased;
            outgoing = end.outgoing.recv() => {
                let Some(outgoing) = outgoing else {
                    close_gracefully(socket).await;
                    return Ok(SocketEnd::ClosedByUs);
                };
                let text = serde_json::to_string(&outgoing).expect("a message serialises");
                let sent = timeout(MAX_SILENCE, socket.send(Message::text(text))).await;
                if !matches!(sent, Ok(Ok(()))) {
                    return Ok(SocketEnd::Dropped);
                }
            }
            frame = socket.next() => {
                match frame {
                    Some(Ok(Message::Text(text))) => {
                        if let Some(incoming) = Incoming::from_frame(&text) {
                            end.deliver(Ok(incoming)).await;
                        }
                    }
                    Some(Ok(Message::Close(close))) => return closed_by_server(close),
                    Some(Ok(_)) => {}
                    Some(Err(_)) | None => return Ok(SocketEnd::Dropped),
                }
                last_heard_at = Instant::now();
            }
            () = sleep_until(last_heard_at + MAX_SILENCE) => return Ok(SocketEnd::Dropped),
        }
    }
}

/// Waits for the server to close its side too, which it does after reading all that was sent.
async fn close_gracefully(mut socket: Socket) {
    socket.close(None).await.ok();
    let read_to_end = async { while socket.next().await.is_some() {} };
    timeout(CONNECT_TIMEOUT, read_to_end).await.ok();
}

fn closed_by_server(close: Option<CloseFrame>) -> Result<SocketEnd> {
    match close {
        Some(close) if close.code == TOKEN_REVOKED.into() => {
            let is_banned = close.reason == "banned";
            Err(Failure::Other(if is_banned { say!("just-banned") } else { say!("token-revoked") }))
        }
        _ => Ok(SocketEnd::Dropped),
    }
}
