//! Reports, generated houses and the balance of the built-in ones.

use std::time::Duration;

use catchme_engine::{Limits, Size, generate, report, winner};
use catchme_rules::{House, Position, Role};

use crate::support::*;

/// Plays through `choose`, on seeds that neither the report nor the generator uses.
fn gangster_percent(house: &House) -> usize {
    let escaped = |&seed: &u64| {
        let end = Position::after(house, &game(house, [level(3); 2], seed)).unwrap();
        end.ending(house).unwrap().winner() == Role::Gangster
    };
    (5000..5600).filter(escaped).count() / 6
}

fn assert_easy_to_tap(house: &House) {
    let ends = house.walls().iter().flat_map(|wall| [wall.from, wall.to]);
    let span = ends.flatten().max().unwrap();
    for wall in house.walls() {
        let squared: i32 = (0..2).map(|axis| (wall.to[axis] - wall.from[axis]).pow(2)).sum();
        assert!(squared * 100 >= span * span, "wall {} of {}", wall.id, house.name());
    }
}

#[test]
fn a_report_on_five_rooms() {
    let house = built_in("five-rooms");
    let found = report(house, &Limits::default());
    assert_eq!(found, report(house, &Limits::default()));
    assert_eq!((found.winner, found.games, found.odd_spaces), (Some(Role::Sheriff), 1000, 4));
    assert!(found.gangster_can_win && (8..=16).contains(&found.typical_plies));
    assert!(gangster_percent(house).abs_diff(found.gangster_wins as usize / 10) < 8);
}

#[test]
fn a_house_of_even_rooms_is_hopeless_however_large() {
    let [grid, _] = largest_houses();
    let found = report(&grid, &nodes(500_000));
    assert_eq!((found.winner, found.odd_spaces, found.gangster_wins), (Some(Role::Sheriff), 0, 0));
    assert!(!found.gangster_can_win);
}

#[test]
fn the_warning_matches_a_search_of_every_game() {
    fn escapes(house: &House, position: &Position) -> bool {
        let onward = |wall| escapes(house, &position.play(house, wall).unwrap());
        match position.ending(house) {
            Some(ending) => ending.winner() == Role::Gangster,
            None => position.legal(house).into_iter().any(onward),
        }
    }
    let pentagon = r#"{"rooms": [{"id": "A", "outline": [[0,1],[1,0],[2,1],[2,2],[0,2]]}]}"#;
    let houses = (0..20).map(|seed| random_house(2, 2, &mut random(seed)));
    for house in houses.chain([read(pentagon), read("AAB\nACC")]) {
        let expected = escapes(&house, &Position::start());
        assert_eq!(report(&house, &Limits::default()).gangster_can_win, expected);
    }
}

#[test]
fn a_report_without_time_claims_nothing() {
    let found = report(built_in("castle"), &Limits::within(Duration::ZERO));
    assert_eq!((found.winner, found.games, found.gangster_can_win), (None, 0, true));
}

#[test]
fn generated_houses_repeat_and_are_balanced() {
    assert_eq!(generate(Size::Small, 0), generate(Size::Small, 0));
    for (size, walls) in [(Size::Small, 18..=27), (Size::Medium, 30..=40), (Size::Large, 46..=60)] {
        let houses = [0, 1].map(|seed| generate(size, seed));
        assert_ne!(houses[0].walls(), houses[1].walls());
        for house in &houses {
            assert!(walls.contains(&house.walls().len()));
            assert!(house.rooms().iter().all(|room| room.name.is_some()));
            assert_easy_to_tap(house);
            assert!((35..=65).contains(&gangster_percent(house)), "{}", house.source());
        }
    }
}

#[test]
fn built_in_houses_are_balanced() {
    for (id, house) in catchme_houses::all() {
        assert_easy_to_tap(house);
        if !["five-rooms", "first-lesson"].contains(&id) {
            assert!((30..=70).contains(&gangster_percent(house)), "{id}");
        }
    }
    let hideout = winner(built_in("hideout"), &Position::start(), &Limits::default());
    assert_eq!(hideout, Some(Role::Gangster));
}
