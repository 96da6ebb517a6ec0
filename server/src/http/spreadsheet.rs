//! Tables as files that a spreadsheet opens with a double click.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use catchme_protocol::Language;
use serde::Deserialize;
use utoipa::IntoParams;

use super::paging::given;
use crate::base::error::{Code, Error, Result};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Wording {
    /// `en`, or `ru` for Russian headings and semicolons.
    language: Option<String>,
}

impl Wording {
    pub fn language(self) -> Result<Language> {
        let language =
            given(self.language).map_or(Some(Language::English), |tag| Language::from_tag(&tag));
        language.ok_or_else(|| Code::BadRequest.because("`language` must be `en` or `ru`"))
    }
}

/// `rows` as a download. Users' words in them must have been through [`as_text`].
pub fn file(name: &'static str, language: Language, rows: Vec<Vec<String>>) -> Result<Response> {
    // Without the byte order mark, Excel would not read it as UTF-8.
    let mut writer = csv::WriterBuilder::new()
        .delimiter(if language == Language::Russian { b';' } else { b',' })
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(Error::internal)?;
    let attachment = format!("attachment; filename=\"{name}.csv\"");
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, &attachment),
    ];
    Ok((headers, writer.into_inner().map_err(Error::internal)?).into_response())
}

/// Puts an apostrophe before whatever a spreadsheet could take for a formula. One that expects the
/// other separator begins a cell in the middle of a name, so that counts too.
pub fn as_text(name: &str) -> String {
    let mut text = String::new();
    let mut may_begin_cell = true;
    for c in name.chars() {
        if may_begin_cell && "=+-@＝＋－＠".contains(c) {
            text.push('\'');
        }
        may_begin_cell = ",;".contains(c) || may_begin_cell && (c.is_whitespace() || c == '"');
        text.push(c);
    }
    text
}
