//! How to reach whoever runs the site.

use url::Url;

/// Where `contact` leads, if all of it is an e-mail address or a web address.
pub fn link(contact: &str) -> Option<String> {
    if contact.contains(char::is_whitespace) {
        return None;
    }
    if let Ok(url) = Url::parse(contact) {
        return ["http", "https"].contains(&url.scheme()).then(|| url.into());
    }
    let (name, domain) = contact.split_once('@')?;
    let is_plain = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || ".-_+".contains(c))
    };
    (is_plain(name) && is_plain(domain) && domain.contains('.'))
        .then(|| format!("mailto:{contact}"))
}

#[cfg(test)]
mod tests {
    use super::link;

    #[test]
    fn only_an_address_becomes_a_link() {
        assert_eq!(link("club+go@example.org").unwrap(), "mailto:club+go@example.org");
        assert_eq!(link("https://example.org/club").unwrap(), "https://example.org/club");
        for text in
            ["Room 12", "@club", "javascript:alert(1)", "a@b.org?bcc=c", "https://a.org or call"]
        {
            assert_eq!(link(text), None, "{text}");
        }
    }
}
