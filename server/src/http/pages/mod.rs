//! The browser client's pages and files.
//!
//! The server sends each page as a shell, with a title, a link preview and the site's header. The
//! shell also holds the page's styles, its words and the answers to its first [`Read`]s, from which the
//! script fills it in. A feature describes a page with a [`WebPage`].

mod assets;
mod contact;
mod embed_shell;
mod first_reads;
mod inline;
mod links;
mod menu;
mod messages;
mod preview;
mod qr_code;
mod sending;
mod shell;
mod until_edited;
mod visit;
mod web_page;

pub use self::assets::{file as asset, serve as serve_asset};
pub use self::first_reads::{PageRequest, Read};
pub use self::links::PagePaths;
pub use self::messages::catalog;
pub use self::preview::{PICTURE_SIZE, Preview};
pub use self::qr_code::{qr_picture, qr_rows};
pub use self::sending::send_page;
pub use self::shell::{Chapter, Content};
pub use self::visit::{OpenVisit, Visit, language};
pub use self::web_page::WebPage;
