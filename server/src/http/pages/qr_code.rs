//! QR codes, by which a phone opens a link that is shown on another screen.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use qrcode::QrCode;
use qrcode::render::svg;

use crate::base::error::{Error, Result};

/// The QR code of `link`, as an SVG.
pub fn qr_picture(link: &str) -> Result<Response> {
    let picture = QrCode::new(link).map_err(Error::internal)?.render::<svg::Color>().build();
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "no-store")];
    Ok((headers, picture).into_response())
}

/// The QR code of a secret `link`, for a page to draw. Each row has a `1` for each dark square.
pub fn qr_rows(link: &str) -> Result<Vec<String>> {
    let code = QrCode::new(link).map_err(Error::internal)?;
    let squares = code.render().quiet_zone(false).dark_color('1').light_color('0').build();
    Ok(squares.lines().map(str::to_owned).collect())
}
