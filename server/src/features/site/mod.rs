//! The site as a whole: its home page and the like, its privacy notice, and how it goes on a phone's
//! home screen.

mod manifest;
mod pages;
mod privacy;
mod routes;

pub use self::routes::routes;
