//! What a game begins with: a house that nobody has seen, and an opening.

mod deals;
mod routes;
mod sql;
mod stock;

pub use self::routes::routes;
pub use self::sql::stock::remove;
pub use self::stock::{FreshHouse, Stock};
