//! The signature that tells a push service which server is posting (VAPID, RFC 8292).

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use jiff::{SignedDuration, Timestamp};
use p256::ecdsa::signature::Signer;
use p256::ecdsa::{Signature, SigningKey};
use serde_json::json;
use url::Url;

use crate::base::lock::Lock;

/// Push services refuse a signature that lasts more than a day.
const SIGNATURE_LASTS: SignedDuration = SignedDuration::from_hours(12);
/// Apple's service refuses a server that signs afresh more often than this.
const SIGNATURE_IS_REUSED: SignedDuration = SignedDuration::from_hours(1);

pub struct ServerKey {
    key: SigningKey,
    /// The headers in use, by the service's origin and the site's.
    headers: Lock<HashMap<(String, String), SignedHeader>>,
}

struct SignedHeader {
    value: String,
    signed_at: Timestamp,
}

impl ServerKey {
    pub fn new(secret: &[u8]) -> Option<ServerKey> {
        Some(ServerKey { key: SigningKey::from_slice(secret).ok()?, headers: Lock::default() })
    }

    /// The public key, in the form in which a browser subscribes with it.
    pub fn public(&self) -> String {
        BASE64.encode(self.key.verifying_key().to_encoded_point(false))
    }

    /// The `Authorization` header for a post to `endpoint`, from the server at `site`.
    pub fn authorization(&self, endpoint: &Url, site: &str, now: Timestamp) -> String {
        let service = endpoint.origin().ascii_serialization();
        let mut headers = self.headers.lock();
        // The time of day may also have been set back.
        headers
            .retain(|_, header| now.duration_since(header.signed_at).abs() < SIGNATURE_IS_REUSED);
        let sign = || SignedHeader { value: self.sign(&service, site, now), signed_at: now };
        headers.entry((service.clone(), site.to_owned())).or_insert_with(sign).value.clone()
    }

    /// Makes a JSON Web Token, and puts it in a header with the public key.
    fn sign(&self, service: &str, site: &str, now: Timestamp) -> String {
        let algorithm = json!({"typ": "JWT", "alg": "ES256"});
        let claims =
            json!({"aud": service, "exp": (now + SIGNATURE_LASTS).as_second(), "sub": site});
        let signed = [algorithm, claims].map(|part| BASE64.encode(part.to_string())).join(".");
        let signature: Signature = self.key.sign(signed.as_bytes());
        format!("vapid t={signed}.{}, k={}", BASE64.encode(signature.to_bytes()), self.public())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_service_gets_one_signature_for_an_hour() {
        let key = ServerKey::new(&[7; 32]).unwrap();
        let header = |endpoint: &str, minute| {
            let now = Timestamp::UNIX_EPOCH + SignedDuration::from_mins(minute);
            key.authorization(&endpoint.parse().unwrap(), "https://example.org", now)
        };
        let first = header("https://web.push.apple.com/a", 30);
        assert_eq!(header("https://web.push.apple.com/b", 89), first);
        assert_ne!(header("https://fcm.googleapis.com/a", 89), first);
        assert_ne!(header("https://web.push.apple.com/a", 90), first);
    }
}
