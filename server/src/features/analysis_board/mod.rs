//! The pages that open the analysis board from a game, a house, a record or the classic game. The board
//! lives in the browser, and the server stores nothing of it until it is saved as a study.

mod routes;

pub use self::routes::routes;
