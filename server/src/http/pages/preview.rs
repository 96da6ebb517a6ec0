//! Which picture a chat app shows beside a link to a page.

/// The width and the height of every such picture, in pixels.
pub const PICTURE_SIZE: [u32; 2] = [1200, 630];

/// The picture in a page's link preview.
pub struct Preview {
    pub(super) path: String,
    /// The key of the message that describes the picture.
    pub(super) alt: &'static str,
}

impl Preview {
    /// A position of the classic game, for pages that have no picture of their own.
    pub fn classic() -> Preview {
        Preview::of_game("")
    }

    /// For the page at `path`, which shows a game or leads to one.
    pub fn of_game(path: &str) -> Preview {
        Preview { path: format!("{path}/picture.png"), alt: "preview-alt-game" }
    }

    pub fn of_house(id: &str) -> Preview {
        Preview { path: format!("/houses/{id}/picture.png"), alt: "preview-alt-house" }
    }
}
