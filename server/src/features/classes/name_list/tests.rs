use super::read;

fn names(text: &str) -> Vec<String> {
    read(text, None, &[]).unwrap().names.into_iter().map(|read| read.name).collect()
}

#[test]
fn a_list_as_people_have_it_reads_like_a_clean_one() {
    for text in [
        "Ann Lee\nBob Ray\nVera Kim",
        "\u{feff}Ann Lee\r\n\r\n  Bob\u{a0}Ray \r\n\t\r\nVera Kim\r\n\r\n",
        "Ann Lee\rBob Ray\rVera Kim",
        "1. Ann Lee\n2) Bob Ray\n3.Vera Kim\n4.\n",
        "1 Ann Lee\n2 - Bob Ray\n3 Vera Kim",
        "• Ann Lee\n- Bob Ray\n\u{f0b7}\tVera Kim",
        "1.\tAnn Lee\n2.\tBob Ray\n3.\tVera Kim",
        "Class 4B\nAnn Lee\nBob Ray\nVera Kim",
        "Chess club:\nAnn Lee,\nBob Ray,\nVera Kim",
        "Girls:\nAnn Lee\n\nBoys:\nBob Ray\nVera Kim",
        "Ann Lee, Bob Ray, Vera Kim",
        "Ann Lee; Bob Ray; Vera Kim;",
        "Ann\tLee\nBob\tRay\n\t\nVera\tKim",
        "First name\tLast name\nAnn\tLee\nBob\tRay\nVera\tKim",
        "Autumn term\t\t\nNo.\tName\tBorn\n1\tAnn Lee\t3.4.2016\n2\tBob Ray\t5.6.2016\n3\tVera Kim\t1.1.2017\n4\t\t",
        "Student ID,Student name,Parent's name\n71,Ann Lee,Sue Lee\n72,Bob Ray,Tim Ray\n73,Vera Kim,Min Kim",
        "\"Ann Lee\";ann@example.org;4B\n\"Bob Ray\";bob@example.org;4B\n\"Vera Kim\";v@example.org;4B",
        "Ann Lee\tYear 4\nBob Ray\tYear 4\nVera Kim\tYear 4\n\tYear 4",
        "Ann Lee\tVera Kim\nBob Ray\t",
        "Список 4Б класса\n№\tФ.И.О.\n1\tAnn Lee\n2\tBob Ray\n3\tVera Kim",
    ] {
        assert_eq!(names(text), ["Ann Lee", "Bob Ray", "Vera Kim"], "{text:?}");
    }
}

#[test]
fn odd_names_stay_as_they_are() {
    let odd = ["Tom Child", "Pupil 1", "007", "7-1", "7.1", "50 Cent", "Jo \"Ace", "=1+1", "Аня"];
    assert_eq!(names(&odd.join("\n")), odd);
    assert_eq!(names("007\n7-1"), ["007", "7-1"]);
    assert_eq!(names("Lee, Ann\nRay, B."), ["Lee Ann", "Ray B."]);
}

#[test]
fn the_teacher_is_told_what_was_left_out_and_can_choose_how_columns_are_read() {
    let text = "Names\nAnn\tBob\nVera\tGleb";
    let joined = read(text, None, &[]).unwrap();
    assert_eq!((joined.skipped, joined.side_by_side), (vec!["Names".to_owned()], Some(false)));
    let apart = read(text, Some(true), &[]).unwrap().names.into_iter().map(|read| read.name);
    assert_eq!(Vec::from_iter(apart), ["Ann", "Vera", "Bob", "Gleb"]);
    assert_eq!(read("Ann\nBob", None, &[]).unwrap().side_by_side, None);
}

#[test]
fn namesakes_are_numbered_and_long_names_are_shortened() {
    let text = "Ann\nBob\nann\nVera\nКонстантинопольская Александра Владимировна";
    let list = read(text, None, &["Vera".to_owned()]).unwrap();
    let read: Vec<_> =
        list.names.iter().map(|it| (&*it.name, it.has_namesake, it.is_shortened)).collect();
    let expected = [
        ("Ann", true, false),
        ("Bob", false, false),
        ("ann 2", true, false),
        ("Vera 2", true, false),
        ("Константинопольская А. В.", false, true),
    ];
    assert_eq!(read, expected);
}

#[test]
fn more_than_a_class_is_refused() {
    let text = "Ann\n".repeat(100);
    assert_eq!(names(&text)[99], "Ann 100");
    assert_eq!(read(&text, None, &["Bob".to_owned()]).unwrap_err().problem.code, "too_many");
}
