//! What every HTTP request goes through, and what handlers are built from.
//!
//! This folder knows no feature. Each feature lists its routes and pages in a [`Routes`], and the
//! wiring joins those in a [`SiteRouter`]. A request's way is:
//!
//! 1. [`serve`] accepts the connection, and [`locate`] gives the request its [`Site`].
//! 2. A route of the API passes [`guard`], which finds out who is asking. A page takes a [`Visit`],
//!    which does the same.
//! 3. The feature's handler reads its input through extractors such as [`Input`] and [`Me`].

mod archive;
mod body;
mod context;
mod cookies;
mod download;
mod guard;
mod gzip;
mod hidden;
mod lan;
mod metrics;
mod nobody;
mod pages;
mod paging;
mod refusal;
mod router;
mod routes;
mod serving;
mod shares;
mod site;
pub mod socket;
pub mod spreadsheet;
mod visitor;

pub use self::archive::{Archive, start_file};
pub use self::body::{File, HouseFile, Input, Params, RecordFile};
pub use self::context::{Context, SignIns};
pub use self::cookies::{CookieKind, FIRST_TOKEN_COOKIE, TokenCookie, all_cookies};
pub use self::download::Download;
pub use self::guard::{Access, admit_request, uncached};
pub use self::hidden::{HiddenThings, check_path};
pub use self::metrics::open_metrics;
pub use self::nobody::drop_unwanted_credentials;
pub use self::pages::{
    Chapter, Content, OpenVisit, PICTURE_SIZE, PageRequest, Preview, Read, Visit, WebPage, asset,
    catalog, language, qr_picture, qr_rows,
};
pub use self::paging::{Paging, given, whole_list};
pub use self::router::{API_PREFIX, SiteRouter};
pub use self::routes::{RouteRules, Routes};
pub use self::serving::serve;
pub use self::shares::Stores;
pub use self::site::{Site, locate};
pub use self::visitor::{EngineUser, Identity, Me, Visitor, bearer};
