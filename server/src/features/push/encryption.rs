//! Encrypting a push so that only its browser can read it (RFC 8291).

use base64::Engine;
use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use catchme_protocol::PushKeys;
use p256::PublicKey;
use sha2::{Digest, Sha256};

/// Browsers send their keys with or without padding.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    NO_PAD.with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
const SECRET_BYTES: usize = 16;
/// Where the record size is in an encrypted body's header, after the salt.
const RECORD_SIZE: std::ops::Range<usize> = 16..20;

/// A subscription's public key and its secret, if both are well formed.
pub fn read_keys(keys: &PushKeys) -> Option<(Vec<u8>, Vec<u8>)> {
    let public = BASE64.decode(&keys.p256dh).ok()?;
    let secret = BASE64.decode(&keys.auth).ok()?;
    let are_valid = PublicKey::from_sec1_bytes(&public).is_ok() && secret.len() == SECRET_BYTES;
    are_valid.then_some((public, secret))
}

pub fn encrypt(text: Vec<u8>, public: &[u8], secret: &[u8]) -> Option<Vec<u8>> {
    let public = PublicKey::from_sec1_bytes(public).ok()?;
    let secret = <[u8; SECRET_BYTES]>::try_from(secret).ok()?;
    let mut body = web_push_native::encrypt(text, &public, &secret.into()).ok()?;
    // The library writes the size of the body's one record, but the RFC asks for a greater number.
    body[RECORD_SIZE].copy_from_slice(&4096_u32.to_be_bytes());
    Some(body)
}

/// A `Topic` header, by which the push service drops an older message that is still waiting. The tag
/// is hashed, because it is a game's id, and would give the service the link to a private game.
pub fn topic(tag: &str, secret: &[u8]) -> String {
    BASE64.encode(&Sha256::new().chain_update(secret).chain_update(tag).finalize()[..24])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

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
    fn the_receiver_of_the_rfc_reads_its_example_and_ours_alike() {
        let keys = serde_json::from_value(json!({"p256dh": PUBLIC, "auth": SECRET})).unwrap();
        let (public, secret) = read_keys(&keys).unwrap();
        let example = BASE64.decode(BODY).unwrap();
        let ours = encrypt(TEXT.into(), &public, &secret).unwrap();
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
