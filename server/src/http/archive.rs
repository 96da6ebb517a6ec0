//! A zip file that is written while it is read, a part at a time and in fair turns.

use std::io::{self, Write};
use std::sync::Arc;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use tokio::sync::mpsc;
use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{CompressionMethod, ZipWriter};

use super::download::Download;
use crate::base::error::{Code, Error, Result};
use crate::base::lock::Lock;

/// A reader has this many times `Waits::slow_client` to take one part, which makes a minute. After
/// that the download is cut off, since others at the same address may be waiting for their turn.
const PATIENCE: u32 = 6;

pub type Zip = ZipWriter<StreamWriter<Spool>>;

/// What the zip writer has produced since it was last emptied.
#[derive(Clone, Default)]
pub struct Spool(Arc<Lock<Vec<u8>>>);

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A zip file that is being sent. Each [`Archive::add`] waits until the reader has taken the part
/// before.
pub struct Archive {
    download: Download,
    /// `None` while a part is being written on another thread.
    zip: Option<Zip>,
    spool: Spool,
    chunks: mpsc::Sender<Vec<u8>>,
}

impl Archive {
    /// Answers with all that `fill` adds. If that fails, the connection is broken off, so that nobody
    /// takes half a file for the whole.
    pub fn respond<F>(download: Download, name: &str, fill: impl FnOnce(Archive) -> F) -> Response
    where
        F: Future<Output = Result<Archive>> + Send + 'static,
    {
        let spool = Spool::default();
        let (chunks, written) = mpsc::channel(1);
        let zip = Some(ZipWriter::new_stream(spool.clone()));
        let filling = fill(Archive { download, zip, spool, chunks });
        let writing = tokio::spawn(async { filling.await?.finish().await });
        let body = stream::try_unfold((written, writing), |(mut written, writing)| async {
            match written.recv().await {
                Some(chunk) => Ok(Some((chunk, (written, writing)))),
                None => writing.await.map_err(Error::internal)?.map(|()| None),
            }
        });
        let attachment = format!("attachment; filename=\"{name}.zip\"");
        let headers =
            [(header::CONTENT_TYPE, "application/zip"), (header::CONTENT_DISPOSITION, &attachment)];
        (headers, Body::from_stream(body)).into_response()
    }

    /// Runs `write` on one of the threads that write files, and sends what it has added.
    pub async fn add(
        &mut self,
        write: impl FnOnce(&mut Zip) -> io::Result<()> + Send + 'static,
    ) -> Result<()> {
        let mut zip = self.zip.take().ok_or(Code::Internal)?;
        let job = move || write(&mut zip).map(|()| zip);
        self.zip = Some(self.download.run(job).await?.map_err(Error::internal)?);
        self.send().await
    }

    async fn finish(mut self) -> Result<()> {
        let zip = self.zip.take().ok_or(Code::Internal)?;
        self.download.run(move || zip.finish().map(drop)).await?.map_err(Error::internal)?;
        self.send().await
    }

    async fn send(&mut self) -> Result<()> {
        let chunk = std::mem::take(&mut *self.spool.0.lock());
        let patience = self.download.slow_client() * PATIENCE;
        let sent = self.chunks.send_timeout(chunk, patience).await;
        sent.map_err(|_| Code::BadRequest.because("its answer was not read"))
    }
}

/// Begins the next file.
///
/// In a stream, an entry's size comes after its data. Java reads such an entry only if it is
/// compressed, since only then can it tell where the data ends.
pub fn start_file(zip: &mut Zip, name: &str, made_at: Timestamp) -> io::Result<()> {
    let date = TimeZone::UTC.to_datetime(made_at).try_into().unwrap_or_default();
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(date);
    Ok(zip.start_file(name, options)?)
}
