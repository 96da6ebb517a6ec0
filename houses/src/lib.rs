//! The built-in houses. A released one keeps its id and its shape for good, because stored games
//! refer to it.

use std::sync::LazyLock;

use catchme_rules::House;

macro_rules! plans {
    ($($id:literal $extension:literal),* $(,)?) => {
        [$(($id, include_str!(concat!("../plans/", $id, $extension)))),*]
    };
}

static HOUSES: LazyLock<Vec<(&str, House)>> = LazyLock::new(|| {
    let read = |(id, file): (&'static str, &str)| {
        (id, House::read(file.as_bytes(), Some(id)).expect("built-in houses are valid").house)
    };
    let plans = plans![
        "first-lesson" ".json",
        "five-rooms" ".txt",
        "hideout" ".json",
        "lighthouse" ".json",
        "cottage" ".json",
        "chapel" ".json",
        "farm" ".json",
        "bank" ".json",
        "manor" ".json",
        "museum" ".json",
        "castle" ".json",
    ];
    plans.map(read).into()
});

/// Every built-in house with its id, from the fewest walls to the most.
pub fn all() -> impl Iterator<Item = (&'static str, &'static House)> {
    HOUSES.iter().map(|(id, house)| (*id, house))
}

/// The built-in house of that id.
pub fn get(id: &str) -> Option<&'static House> {
    all().find_map(|(known, house)| (known == id).then_some(house))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_plan_is_listed_by_size_and_reads_without_a_notice() {
        assert!(all().is_sorted_by_key(|(_, house)| house.walls().len()));
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/plans")).unwrap() {
            let path = file.unwrap().path();
            let reading = House::read(&std::fs::read(&path).unwrap(), None).unwrap();
            assert!(reading.notices.is_empty(), "{path:?}");
            assert_eq!(get(path.file_stem().unwrap().to_str().unwrap()), Some(&reading.house));
        }
    }
}
