//! Style sheets, scripts and JSON as elements inside a page.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use crate::http::gzip::Part;

/// An element that is the same in every page that has it.
pub struct Inline {
    pub element: Part,
    /// The words by which a page's security policy allows the element. JSON needs none.
    pub permit: String,
}

impl Inline {
    /// A `style` or a `script` with this code, which must be the site's own.
    pub fn code(tag: &str, code: &[u8]) -> Inline {
        // A browser hashes the code as it has parsed it, which is without carriage returns.
        let code = String::from_utf8_lossy(code).replace("\r\n", "\n");
        let permit = format!(" 'sha256-{}'", STANDARD.encode(Sha256::digest(&code)));
        Inline { element: Part::kept(format!("<{tag}>{code}</{tag}>\n")), permit }
    }

    pub fn words(json: &str) -> Inline {
        Inline { element: Part::kept(json_element("data-words", json)), permit: String::new() }
    }
}

/// An element that holds `json`, whatever text is in it. Only a `<` could end the element, and JSON has
/// that character only inside strings, where it can be written as an escape.
pub fn json_element(attribute: &str, json: &str) -> String {
    let json = json.replace('<', "\\u003c");
    format!("<script type=\"application/json\" {attribute}>{json}</script>\n")
}
