//! Tables as files that a spreadsheet opens with a double click.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use catchme_protocol::Language;
use serde::Deserialize;
use utoipa::IntoParams;

use super::paging::given;
use crate::base::error::{Code, Error, Result};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Wording {
    /// `en`, or `ru` for Russian headings and semicolons.
    language: Option<String>,
}

impl Wording {
    pub fn language(self) -> Result<Language> {
        let language =
            given(self.language).map_or(Some(Language::English), |tag| Language::from_tag(&tag));
        language.ok_or_else(|| Code::BadRequest.because("`language` must be `en` or `ru`"))
    }
}

/// `rows` as a download. Users' words in them must have been through [`as_text`].
pub fn file(name: &'static str, language: Language, rows: Vec<Vec<String>>) -> Result<Response> {
    // Without the byte order mark, Excel would not read it as UTF-8.
    let mut writer = csv::WriterBuilder::new()
        .delimiter(if language == Language::Russian { b';' } else { b',' })
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(Error::internal)?;
    let attachment = format!("attachment; filename=\"{name}.csv\"");
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, &attachment),
    ];
    Ok((headers, writer.into_inner().map_err(Error::internal)?).into_response())
}

/// Puts an apostrophe before whatever a spreadsheet could take for a formula, a number, a date or
/// another value. Other text is left as it is.
pub fn as_text(name: &str) -> String {
    let mut text = String::new();
    let mut may_begin_cell = true;
    for c in name.chars() {
        if may_begin_cell && "=+-@＝＋－＠".contains(c) {
            text.push('\'');
        }
        // A spreadsheet that expects the other separator begins a cell in the middle of a name.
        may_begin_cell = ",;".contains(c) || may_begin_cell && (c.is_whitespace() || c == '"');
        text.push(c);
    }
    if could_be_value(name) && !text.starts_with('\'') {
        text.insert(0, '\'');
    }
    text
}

/// What a spreadsheet in English or Russian reads as a truth value or an error.
const CONSTANTS: &str = "true false #n/a #name? #null! #num! #ref! #value! #div/0! \
    истина ложь #н/д #имя? #пусто! #число! #ссылка! #знач! #дел/0!";

/// The letters that can stand in a number, a sum, a time or a date, as in `1e5`, `5 руб.` and `7 pm`.
const SHORT_FORMS: &str = "e a p am pm t z е г р руб пн вт ср чт пт сб вс";

/// Three letters of any of these are enough for a date, as in `Mar 3`.
const MONTHS_AND_DAYS: &str = "january february march april may june july august september \
    october november december monday tuesday wednesday thursday friday saturday sunday \
    январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь \
    января февраля марта апреля мая июня июля августа сентября октября ноября декабря \
    понедельник вторник среда четверг пятница суббота воскресенье";

/// True of `007`, `7-1` and `May 2`, but not of `May`, `7B` or `Mark 2`. Spreadsheets differ in the
/// punctuation that they accept, so only the digits and the words are looked at.
fn could_be_value(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let is_part_of_value = |word: &str| {
        let begins_name = MONTHS_AND_DAYS.split(' ').any(|name| name.starts_with(word));
        is_in(SHORT_FORMS, word) || (word.chars().count() >= 3 && begins_name)
    };
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    is_in(CONSTANTS, &text) || (text.contains(char::is_numeric) && words.all(is_part_of_value))
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn a_name_that_could_be_a_value_gets_one_apostrophe() {
        let names = "007|7-1|1/2|1e5|1E+5|1,5|1 000|(5)|5%|$5|5 руб.|12:30|7 PM|００７|2027-01-02T10:00|\
            TRUE|false|Истина|#N/A|March 3|3-mar|Sept1|May 2|3 марта|=1+1|-5|+7 999|@Ann";
        for name in names.split('|') {
            assert_eq!(as_text(name), format!("'{name}"));
        }
    }

    #[test]
    fn an_ordinary_name_stays_as_it_is() {
        let names = "|Ann|Ann 2|May|Марта|Mark 2|Маша 2|7B|R2-D2|Guest 1234|Anne-Marie|True North|\
            Bob, Jr|O'Neil|李 2|🦊";
        for name in names.split('|') {
            assert_eq!(as_text(name), name);
        }
    }

    #[test]
    fn no_formula_begins_after_a_separator() {
        assert_eq!(as_text("Ann;=1+1, @x"), "Ann;'=1+1, '@x");
    }
}
