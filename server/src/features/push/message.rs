//! A push's encryption (RFC 8291), and the signature that says which server sent it (RFC 8292).

use std::collections::HashMap;

use base64::Engine;
use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use catchme_protocol::PushKeys;
use jiff::{SignedDuration, Timestamp};
use p256::PublicKey;
use p256::ecdsa::signature::Signer;
use p256::ecdsa::{Signature, SigningKey};
use serde_json::json;
use sha2::{Digest, Sha256};
use url::Url;

use crate::base::lock::Lock;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    NO_PAD.with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
/// Push services refuse a signature that lasts more than a day.
const SIGNATURE_LASTS: SignedDuration = SignedDuration::from_hours(12);
/// Apple's service refuses a server that signs afresh more often than this.
const SIGNATURE_IS_REUSED: SignedDuration = SignedDuration::from_hours(1);
/// Where the record size is in the header, after the salt.
const RECORD_SIZE: std::ops::Range<usize> = 16..20;

/// A subscription's public key and its secret, if they are what they should be.
pub fn read_keys(keys: &PushKeys) -> Option<(Vec<u8>, Vec<u8>)> {
    let (public, secret) = (BASE64.decode(&keys.p256dh).ok()?, BASE64.decode(&keys.auth).ok()?);
    (PublicKey::from_sec1_bytes(&public).is_ok() && secret.len() == 16).then_some((public, secret))
}

pub fn encrypt(text: Vec<u8>, public: &[u8], secret: &[u8]) -> Option<Vec<u8>> {
    let (public, secret) =
        (PublicKey::from_sec1_bytes(public).ok()?, <[u8; 16]>::try_from(secret).ok()?);
    let mut body = web_push_native::encrypt(text, &public, &secret.into()).ok()?;
    // The library gives the one record's own size, and the RFC asks for a greater one.
    body[RECORD_SIZE].copy_from_slice(&4096_u32.to_be_bytes());
    Some(body)
}

/// A `Topic` header, by which the push service drops an older message that is still waiting. The tag
/// itself would give it the link to a private game.
pub fn topic(tag: &str, secret: &[u8]) -> String {
    BASE64.encode(&Sha256::new().chain_update(secret).chain_update(tag).finalize()[..24])
}

pub struct ServerKey {
    key: SigningKey,
    /// The headers in use and when each was made, by the service's origin and the site.
    headers: Lock<HashMap<(String, String), (String, Timestamp)>>,
}

impl ServerKey {
    pub fn new(secret: &[u8]) -> Option<ServerKey> {
        Some(ServerKey { key: SigningKey::from_slice(secret).ok()?, headers: Lock::default() })
    }

    /// As a browser subscribes with it.
    pub fn public(&self) -> String {
        BASE64.encode(self.key.verifying_key().to_encoded_point(false))
    }

    /// The `Authorization` header for a post to `endpoint`, from the server at `site`.
    pub fn authorization(&self, endpoint: &Url, site: &str, now: Timestamp) -> String {
        let mut headers = self.headers.lock();
        headers.retain(|_, (_, made)| now.duration_since(*made).abs() < SIGNATURE_IS_REUSED);
        let wanted = headers.entry((endpoint.origin().ascii_serialization(), site.to_owned()));
        let (header, _) =
            wanted.or_insert_with_key(|(service, site)| (self.sign(service, site, now), now));
        header.clone()
    }

    fn sign(&self, service: &str, site: &str, now: Timestamp) -> String {
        let claims =
            json!({"aud": service, "exp": (now + SIGNATURE_LASTS).as_second(), "sub": site});
        let parts = [json!({"typ": "JWT", "alg": "ES256"}), claims];
        let signed = parts.map(|part| BASE64.encode(part.to_string())).join(".");
        let signature: Signature = self.key.sign(signed.as_bytes());
        format!("vapid t={signed}.{}, k={}", BASE64.encode(signature.to_bytes()), self.public())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The example in section 5 of RFC 8291.
    const TEXT: &str = "When I grow up, I want to be a watermelon";
    const PUBLIC: &str =
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4";
    const PRIVATE: &str = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94";
    const SECRET: &str = "BTBZMqHH6r4Tts7J_aSIgg";
    const BODY: &str = "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY\
        WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN";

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

    #[test]
    fn the_receiver_of_the_rfc_reads_its_example_and_ours_alike() {
        let keys = serde_json::from_value(json!({"p256dh": PUBLIC, "auth": SECRET})).unwrap();
        let (public, secret) = read_keys(&keys).unwrap();
        let (example, ours) =
            (BASE64.decode(BODY).unwrap(), encrypt(TEXT.into(), &public, &secret).unwrap());
        // The salt and the sender's key are drawn afresh, and the rest of the layout is the same.
        assert_eq!((ours.len(), &ours[16..22]), (example.len(), &example[16..22]));
        assert_ne!(ours[..16], example[..16]);

        let private = p256::SecretKey::from_slice(&BASE64.decode(PRIVATE).unwrap()).unwrap();
        let secret = <[u8; 16]>::try_from(secret).unwrap().into();
        for body in [example, ours] {
            assert_eq!(web_push_native::decrypt(body, &private, &secret).unwrap(), TEXT.as_bytes());
        }
    }
}
