//! A WebSocket's bytes on its TCP connection.
//!
//! tungstenite reads, and makes the control frames. Text frames are written past it, because it would
//! copy each into a buffer that every socket has, and that stays as large as its largest message.

use std::cell::RefCell;
use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::base::limits;
use crate::delivery::Frame;

/// The size of each socket's buffer for reading. Nearly every message is far smaller than this.
const READ_BYTES: usize = 512;
/// Waiting frames go to the kernel together, until there is this much.
const WRITE_BYTES: usize = 16 * 1024;

thread_local! {
    /// The bytes of one write. All sockets on a thread share it, so it stays in the processor's cache.
    static BATCH: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub struct Wire {
    stream: TcpStream,
    /// What must go out before any further frame: control frames, and whatever the kernel had no
    /// room for. It is nearly always empty.
    unsent: Vec<u8>,
    protocol: WebSocketContext,
    /// After an error, there is no telling where the next frame begins.
    has_failed: bool,
}

impl Wire {
    /// `early` is what the client has sent behind its request for the socket.
    pub fn new(stream: TcpStream, early: &[u8]) -> Wire {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .max_message_size(Some(limits::FRAME_BYTES))
            .max_frame_size(Some(limits::FRAME_BYTES));
        let protocol =
            WebSocketContext::from_partially_read(early.to_vec(), Role::Server, Some(config));
        Wire { stream, unsent: Vec::new(), protocol, has_failed: false }
    }

    /// The next message. The answer to a ping or a close frame waits for [`Wire::write`], so call
    /// that before reading on, or such answers could pile up.
    pub fn poll_read(&mut self, cx: &mut Context) -> Poll<Result<Message, Error>> {
        if self.has_failed {
            return Poll::Ready(Err(Error::AlreadyClosed));
        }
        let mut ends = Ends { stream: &mut self.stream, unsent: &mut self.unsent, cx };
        match self.protocol.read(&mut ends) {
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => Poll::Pending,
            read => {
                self.has_failed = read.is_err();
                if matches!(read, Ok(Message::Ping(_) | Message::Close(_))) {
                    // The only error says that a close frame has been answered.
                    let _ = self.protocol.flush(&mut ends);
                }
                Poll::Ready(read)
            }
        }
    }

    /// Adds a ping or a close frame to what [`Wire::write`] sends, unless the socket has closed.
    pub fn queue(&mut self, control: Message) {
        let cx = &mut Context::from_waker(Waker::noop());
        let mut ends = Ends { stream: &mut self.stream, unsent: &mut self.unsent, cx };
        let _ = self.protocol.write(&mut ends, control);
        let _ = self.protocol.flush(&mut ends);
    }

    /// Sends whatever is unsent, and then `frames`. If this is cancelled, the rest of `frames` is
    /// lost, but no frame is cut short.
    pub async fn write(&mut self, frames: &mut Vec<Frame>) -> io::Result<()> {
        let mut frames = frames.drain(..);
        loop {
            if !self.unsent.is_empty() {
                self.write_unsent().await?;
            }
            if frames.len() == 0 {
                return Ok(());
            }
            poll_fn(|cx| Poll::Ready(self.write_batch(cx, &mut frames))).await?;
        }
    }

    async fn write_unsent(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match self.stream.write(&self.unsent).await? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => _ = self.unsent.drain(..written),
            }
        }
        self.unsent = Vec::new();
        Ok(())
    }

    /// Offers the kernel some of `frames`, and keeps what it does not take.
    fn write_batch(
        &mut self,
        cx: &mut Context,
        frames: &mut impl Iterator<Item = Frame>,
    ) -> io::Result<()> {
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        BATCH.with_borrow_mut(|batch| {
            batch.clear();
            while batch.len() < WRITE_BYTES
                && let Some(frame) = frames.next()
            {
                let json = frame.as_bytes();
                header.format(json.len() as u64, batch).map_err(io::Error::other)?;
                batch.extend_from_slice(json);
            }
            let written = match Pin::new(&mut self.stream).poll_write(cx, batch) {
                Poll::Ready(written) => written?,
                Poll::Pending => 0,
            };
            self.unsent.extend_from_slice(&batch[written..]);
            Ok(())
        })
    }
}

/// The connection as tungstenite sees it: it reads from the stream, and writes to the unsent bytes.
struct Ends<'a, 'b> {
    stream: &'a mut TcpStream,
    unsent: &'a mut Vec<u8>,
    cx: &'a mut Context<'b>,
}

impl io::Read for Ends<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(buffer);
        match Pin::new(&mut *self.stream).poll_read(self.cx, &mut buffer) {
            Poll::Ready(read) => read.map(|()| buffer.filled().len()),
            Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
        }
    }
}

impl io::Write for Ends<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::poll_immediate;
    use futures_util::{SinkExt, StreamExt};
    use tokio::net::TcpListener;
    use tokio_tungstenite::WebSocketStream;

    use super::*;

    #[tokio::test]
    async fn a_pong_waits_for_the_end_of_a_frame_that_the_kernel_took_only_part_of() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let stream = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let mut client = WebSocketStream::from_raw_socket(stream, Role::Client, None).await;
        let mut wire = Wire::new(listener.accept().await.unwrap().0, &[]);

        wire.write(&mut vec![Frame::new(&1)]).await.unwrap();
        let large = Frame::new(&"a".repeat(100_000));
        let mut large_frames = 1;
        while poll_immediate(wire.write(&mut vec![large.clone()])).await.is_some() {
            large_frames += 1;
        }
        client.send(Message::Ping("hello".into())).await.unwrap();
        assert!(poll_fn(|cx| wire.poll_read(cx)).await.unwrap().is_ping());

        let mut expected = vec![Message::text("1")];
        expected
            .extend(vec![Message::text(str::from_utf8(large.as_bytes()).unwrap()); large_frames]);
        expected.extend([Message::Pong("hello".into()), Message::text("2")]);
        let mut last = vec![Frame::new(&2)];
        let reading = client.take(expected.len()).map(Result::unwrap).collect::<Vec<_>>();
        let (written, read) = tokio::join!(wire.write(&mut last), reading);
        assert!(written.is_ok() && read == expected);
    }
}
