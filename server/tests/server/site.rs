//! The site's name and modes, which the database keeps.
