//! The lesson, the course, and two players on one device.
//!
//! The browser does all their work through other features' routes, so the server has only their pages.

mod routes;

pub use self::routes::routes;
