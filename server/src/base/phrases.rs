//! What children can say to each other.

/// Each phrase in English and in Russian. The sentence for the refusal `phrases_only` lists them
/// too, so change both together.
pub const PHRASES: [[&str; 2]; 9] = [
    ["Hello!", "Привет!"],
    ["Good luck!", "Удачи!"],
    ["Good move!", "Хороший ход!"],
    ["Oops!", "Ой!"],
    ["Well played!", "Отличная игра!"],
    ["Thank you!", "Спасибо!"],
    ["Play again?", "Сыграем ещё?"],
    ["I have to go.", "Мне пора."],
    ["Bye!", "Пока!"],
];

/// The phrase that `typed` matches, whatever its letter case and punctuation. Pass on the phrase
/// and not what was typed, or capitals and punctuation could spell out a message.
pub fn find(typed: &str) -> Option<&'static str> {
    let letters = |text: &str| {
        text.to_lowercase().replace('ё', "е").replace(|letter: char| !letter.is_alphanumeric(), "")
    };
    let typed = letters(typed);
    PHRASES.into_iter().flatten().find(|phrase| letters(phrase) == typed)
}

/// Whether a stored line is exactly one of the phrases.
pub fn includes(line: &str) -> bool {
    PHRASES.as_flattened().contains(&line)
}

#[cfg(test)]
mod tests {
    use catchme_protocol::Language;

    #[test]
    fn the_refusal_lists_every_phrase() {
        for (index, language) in [Language::English, Language::Russian].into_iter().enumerate() {
            let list = super::PHRASES.map(|phrase| phrase[index]).join(" ");
            assert!(language.shared_messages().contains(&format!(": {list}\n")), "{list}");
        }
    }
}
