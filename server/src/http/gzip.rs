//! Answers that are made of parts, each of which is compressed by itself.
//!
//! Most of a page is the same for every reader. Those parts are compressed once and kept, and only the
//! rest is compressed for each request. Deflate streams that end in a flush can follow one another, so
//! a client gets one ordinary gzip file.

use std::io::Write;
use std::sync::OnceLock;

use axum::http::{HeaderMap, HeaderValue, header};
use bytes::Bytes;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

/// A gzip header that names no file, date or system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
/// An empty deflate block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [3, 0];

/// Some bytes of an answer. They are compressed when a client first wants that.
pub struct Part {
    plain: Bytes,
    level: Compression,
    deflated: OnceLock<(Vec<u8>, Crc)>,
}

impl Part {
    /// A part that is sent many times, and so is worth compressing well.
    pub fn kept(plain: impl Into<Bytes>) -> Part {
        Part { plain: plain.into(), level: Compression::best(), deflated: OnceLock::new() }
    }

    /// A part that is sent once.
    pub fn single_use(plain: impl Into<Bytes>) -> Part {
        Part { level: Compression::new(3), ..Part::kept(plain) }
    }

    pub fn plain(&self) -> &Bytes {
        &self.plain
    }

    fn deflated(&self) -> &(Vec<u8>, Crc) {
        self.deflated.get_or_init(|| {
            let mut encoder = DeflateEncoder::new(Vec::new(), self.level);
            encoder.write_all(&self.plain).expect("memory can be written to");
            let mut checksum = Crc::new();
            checksum.update(&self.plain);
            (encoder.flush_finish().expect("memory can be written to"), checksum)
        })
    }
}

/// Joins parts into the body of one answer, with gzip if the client accepts it.
pub struct Joiner {
    /// The checksum of all parts so far, or nothing if the body is not compressed.
    checksum: Option<Crc>,
    unsent: Vec<u8>,
}

impl Joiner {
    pub fn for_request(request: &HeaderMap) -> Joiner {
        let accepted = request.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok());
        // A list of encodings has the same form as a list of languages.
        let accepts_gzip = accept_language::parse_with_quality(accepted.unwrap_or_default())
            .iter()
            .any(|(name, quality)| name.eq_ignore_ascii_case("gzip") && *quality > 0.0);
        if accepts_gzip {
            Joiner { checksum: Some(Crc::new()), unsent: HEADER.to_vec() }
        } else {
            Joiner { checksum: None, unsent: Vec::new() }
        }
    }

    /// Adds the headers that say how the body is encoded.
    pub fn describe(&self, response: &mut HeaderMap) {
        response.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
        if self.checksum.is_some() {
            response.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        }
    }

    pub fn add(&mut self, part: &Part) {
        match &mut self.checksum {
            Some(checksum) => {
                let (deflated, part_checksum) = part.deflated();
                self.unsent.extend_from_slice(deflated);
                checksum.combine(part_checksum);
            }
            None => self.unsent.extend_from_slice(&part.plain),
        }
    }

    /// Takes the body so far, which a browser can show before the rest has come.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.unsent)
    }

    /// The rest of the body.
    pub fn finish(mut self) -> Vec<u8> {
        if let Some(checksum) = self.checksum {
            self.unsent.extend(LAST_BLOCK);
            self.unsent.extend(checksum.sum().to_le_bytes());
            self.unsent.extend(checksum.amount().to_le_bytes());
        }
        self.unsent
    }
}
