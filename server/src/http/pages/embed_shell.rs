//! The HTML round an embed, which is made from `templates/embed.html`. It has no header and no footer.

use askama::Template;

use super::shell::{Content, Shell};

#[derive(Template)]
#[template(path = "embed.html")]
pub(super) struct EmbedShell<'a> {
    pub shell: &'a Shell<'a>,
}

// The template calls these.
impl EmbedShell<'_> {
    fn refusal(&self) -> Option<&str> {
        if let Content::Refusal(sentence) = self.shell.content { Some(sentence) } else { None }
    }

    /// The page that shows the same on the site itself, where a reader may be able to sign in.
    fn path_on_site(&self) -> String {
        // A path that began with two slashes would lead to another host.
        let rest = self.shell.visit.path.trim_start_matches("/embed/");
        format!("/{}", rest.trim_start_matches(|c: char| !c.is_ascii_alphabetic()))
    }
}
