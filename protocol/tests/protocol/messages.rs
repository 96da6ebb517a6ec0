use catchme_protocol::{Catalog, ClientMessage, Language, Problem, Reason, ServerMessage};
use proptest::prelude::*;
use serde_json::json;

const LOBBY: &str = r#"{"type":"play_computer","level":3,"house_id":"bank","role":"random","clock":{"initial_s":60,"increment_s":1}}"#;

#[test]
fn unknown_messages_fields_and_reasons_are_put_up_with() {
    let read = |message| serde_json::from_value::<ServerMessage>(message).unwrap();
    assert_eq!(read(json!({"type": "fireworks", "colour": "red"})), ServerMessage::Unknown);
    let ended = json!({"type": "ended", "game_id": "x", "result": {"winner": null, "reason": "flood"}, "new": 1});
    assert!(
        matches!(read(ended), ServerMessage::Ended { result, .. } if result.reason == Reason::Unknown)
    );
}

#[test]
fn a_refusal_is_worded_afresh_unless_its_code_is_unknown() {
    let russian = Catalog::new(Language::Russian, "");
    let known = Problem::new("too_large", json!({"limit": 4096}));
    assert_eq!(known.message, "That is too large: the limit is 4096 bytes.");
    assert!(
        russian.problem(&known).starts_with("Слишком") && russian.problem(&known).contains("4096")
    );
    assert_eq!(russian.problem(&Problem { code: "later".into(), ..known.clone() }), known.message);
    let walls = [1, 2, 5, 21].map(|count| russian.say("count-walls", &json!({"count": count})));
    assert_eq!(walls, ["1 стенка", "2 стенки", "5 стенок", "21 стенка"]);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_damaged_message_is_refused_or_reads_back(bytes in crate::damaged(LOBBY)) {
        if let Ok(message) = serde_json::from_slice::<ClientMessage>(&bytes) {
            prop_assert_eq!(serde_json::from_value::<ClientMessage>(json!(message)).unwrap(), message);
        }
    }
}
