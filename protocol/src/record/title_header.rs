//! The header `Title` of version 2, whose text may be in braces.

use catchme_rules::text;

use super::RecordError;
use super::braces::Braced;
use super::layout::{self, Entry};
use super::lines::Line;
use crate::STUDY_TITLE_CHARS;

pub enum TitleHeader<'a> {
    Bare(Entry<'a>),
    Braced(Braced<'a>),
}

impl<'a> TitleHeader<'a> {
    /// Takes the title out of a record's `lines`, so that no part of it is read as something else.
    pub fn take_from(lines: &mut Vec<Line<'a>>) -> Result<Option<TitleHeader<'a>>, RecordError> {
        let mut headers = lines.iter().take_while(|line| line.barred().is_none());
        let Some(first) = headers.position(|line| layout::key(line).as_deref() == Some("title"))
        else {
            return Ok(None);
        };
        let mut value = lines[first].text.split_once(':').map_or("", |(_, value)| value);
        let mut value_at = first;
        // The header may have been wrapped straight after its colon.
        if value.trim().is_empty()
            && let Some(next) = lines.get(first + 1)
        {
            (value, value_at) = (next.text, first + 1);
        }

        let Some(after_brace) = value.trim_start().strip_prefix('{') else {
            let is_its_rest = |line: &&Line| {
                layout::key(line).is_none() && !line.is_comment() && line.barred().is_none()
            };
            let last = first + lines[first + 1..].iter().take_while(is_its_rest).count();
            return Ok(Some(TitleHeader::Bare(lines.drain(first..=last).collect())));
        };
        let (braced, rest) = Braced::read(&lines[value_at..], after_brace)?;
        let last = value_at + braced.lines().len() - 1;
        if !rest.trim().is_empty() {
            return Err(lines[last].unreadable());
        }
        lines.drain(first..=last);
        Ok(Some(TitleHeader::Braced(braced)))
    }

    /// `None` for a blank title. See [`Braced::text`] for `cut_at`.
    pub fn text(&self, cut_at: Option<usize>) -> Result<Option<String>, RecordError> {
        let (line, title) = match self {
            TitleHeader::Bare(entry) => {
                let header = layout::join(entry, cut_at.is_some());
                (entry[0].number, header.split_once(':').map_or("", |(_, value)| value).to_owned())
            }
            TitleHeader::Braced(braced) => (braced.first_line(), braced.text(cut_at)),
        };
        let title = text::one_line(&title);
        if title.chars().count() > STUDY_TITLE_CHARS {
            return Err(RecordError::LongTitle { line });
        }
        Ok(Some(title).filter(|title| !title.is_empty()))
    }
}
