//! Two players on one device.
//!
//! The browser does all the work through other features' routes, so the server has only the page.

mod routes;

pub use self::routes::routes;
