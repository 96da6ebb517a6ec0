//! What the site says about itself: its privacy notice, and how it goes on a phone's home screen.

mod manifest;
mod privacy;
mod routes;

pub use self::routes::routes;
