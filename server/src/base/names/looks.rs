//! When two names look alike.

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::cleaning::is_invisible;

/// Three simplified forms of a name, in which letters that look alike are the same letter. Two
/// names look alike if any of the three forms is the same for both.
///
/// One form would not be enough. Capital I looks like small l, so a form that also ignored letter
/// case would treat I and L as one letter, and "Ilya" and "Liya" as one name.
///
/// The forms are stored, so after a change here, raise `FOLDING_VERSION` in
/// `features/players/sql/refolding.rs`.
#[derive(Clone, Debug)]
pub struct Looks {
    pub as_typed: String,
    pub in_capitals: String,
    pub in_small: String,
}

impl Looks {
    pub fn of(name: &str) -> Looks {
        let seen = |c: &char| !c.is_whitespace() && !is_invisible(*c);
        let visible: String = name.chars().filter(seen).nfkc().filter(seen).collect();
        let look = |text: &str| skeleton(text).collect::<String>();
        // Unicode's skeleton writes I, l and 1 all as l. Capital L looks like none of them, so it
        // must not be made small.
        let small = |c: char| if c == 'L' { c.to_string() } else { c.to_lowercase().to_string() };
        Looks {
            as_typed: look(&look(&visible).chars().map(small).collect::<String>()),
            in_capitals: look(&capitals(&visible)),
            in_small: look(&visible.to_lowercase()),
        }
    }

    pub fn is_like(&self, other: &Looks) -> bool {
        self.all().into_iter().zip(other.all()).any(|(own, others)| own == others)
    }

    pub fn all(&self) -> [&str; 3] {
        [&self.as_typed, &self.in_capitals, &self.in_small]
    }
}

/// The name in capitals. In a name such as "ALlCE", the small l stands for I, so that name is left
/// as it is.
fn capitals(name: &str) -> String {
    let is_shouted = name.matches(char::is_uppercase).count() > 1
        && !name.contains(|c: char| c.is_lowercase() && c != 'l');
    if is_shouted { name.to_owned() } else { name.to_uppercase() }
}

#[cfg(test)]
mod tests {
    use super::Looks;

    fn alike(a: &str, b: &str) -> bool {
        Looks::of(a).is_like(&Looks::of(b))
    }

    #[test]
    fn case_script_width_and_hidden_characters_do_not_make_a_new_name() {
        let twins = ["mario", "MARIO", "Маrio", "Mar1o", "MARlO", "rnario", "Ｍario", "M ario"];
        for twin in twins.into_iter().chain(["Ma\u{200d}rio", "МАRIО"]) {
            assert!(alike("Mario", twin), "{twin}");
        }
        for (a, b) in [
            ("Ilya", "llya"),
            ("Ilya", "IIya"),
            ("Ilya", "ILYA"),
            ("Alice", "aIice"),
            ("Lucy", "1ucy"),
            ("Bill", "Bi11"),
            ("ALl", "all"),
            ("Вера", "Bepa"),
        ] {
            assert!(alike(a, b), "{a} {b}");
        }
    }

    #[test]
    fn different_names_are_not_alike() {
        for (a, b) in [
            ("Ilya", "Liya"),
            ("ILYA", "LIYA"),
            ("ilya", "liya"),
            ("Ian", "Lan"),
            ("Ilia", "Lila"),
            ("Ali", "Ail"),
            ("Al", "Ai"),
            ("Mario", "Marlo"),
            ("Mario", "Maria"),
            ("Шериф", "Шеф"),
            ("Майя", "Мая"),
        ] {
            assert!(!alike(a, b), "{a} {b}");
        }
    }
}
