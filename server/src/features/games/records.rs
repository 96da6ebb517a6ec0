//! Games as records in a zip file.

use std::io::Write;

use catchme_protocol::Record;

use crate::base::error::Result;
use crate::game::scoresheet::Scoresheet;
use crate::http::{Archive, start_file};

/// Adds each game to the archive as a file of its own, named after its date and its id.
pub async fn add_records(archive: &mut Archive, sheets: Vec<Scoresheet>) -> Result<()> {
    let adding = archive.add(move |zip| {
        for sheet in sheets {
            let name = format!("{}-{}.txt", sheet.started_at.strftime("%F"), sheet.id);
            start_file(zip, &name, sheet.started_at)?;
            // The compressor is far quicker with one piece than with a record's many small ones.
            let record = Record::of(&sheet.to_game(), &sheet.house.plan).to_string();
            zip.write_all(record.as_bytes())?;
        }
        Ok(())
    });
    adding.await
}
