//! Web Push: what a browser subscribes with, and what it is then sent.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Whether this server can push.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct PushOffer {
    /// The `applicationServerKey`, in base64url. Null if alerts should not be offered.
    #[schema(required)]
    pub key: Option<String>,
}

/// A browser's `PushSubscription`, as its `toJSON` gives it, and the language of the alerts.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct PushSubscription {
    /// Where the browser's push service takes messages for it.
    pub endpoint: String,
    /// The keys that messages to this browser are encrypted with.
    pub keys: PushKeys,
    /// The language of the alerts, as a tag such as `ru`. An unknown language gives English. If
    /// left out, it is the language in which the site shows its pages to this browser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

/// A subscription's keys, in base64url.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct PushKeys {
    /// The browser's public key.
    pub p256dh: String,
    /// A secret of 16 bytes.
    pub auth: String,
}
