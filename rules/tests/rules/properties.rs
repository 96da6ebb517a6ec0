use catchme_rules::{Ending, House, Point, Position, Role};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

/// Rectangles painted over each other. About half of these grids are valid houses.
fn grids() -> impl Strategy<Value = String> {
    prop::collection::vec((0..6usize, 0..5usize, 1..5usize, 1..4usize), 1..8).prop_map(|boxes| {
        let mut cells = [['.'; 10]; 8];
        for (letter, (x, y, width, height)) in ('A'..).zip(boxes) {
            cells[y..y + height].iter_mut().for_each(|row| row[x..x + width].fill(letter));
        }
        cells.map(String::from_iter).join("\n")
    })
}

fn houses() -> impl Strategy<Value = House> {
    grids()
        .prop_filter_map("not a house", |grid| Some(House::read(grid.as_bytes(), None).ok()?.house))
}

fn double_area(ring: &[Point]) -> i32 {
    let next = ring.iter().cycle().skip(1);
    ring.iter().zip(next).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_source_reads_back_as_the_same_house(house in houses()) {
        prop_assert_eq!(&House::read(house.source().as_bytes(), None).unwrap().house, &house);
    }

    #[test]
    fn rooms_cover_exactly_their_cells(house in houses()) {
        let grid = house.source().split_once('\n').unwrap().1;
        for room in house.rooms() {
            let area = double_area(&room.outline) + room.holes.iter().map(|hole| double_area(hole)).sum::<i32>();
            prop_assert_eq!(area as usize, 2 * grid.matches(&room.id).count());
        }
    }

    /// Shearing slants the walls, and must keep every one of them.
    #[test]
    fn outlines_give_the_walls_of_their_grid(house in houses(), shear in 0..3i32) {
        prop_assume!(house.rooms().iter().all(|room| room.holes.is_empty()));
        let slant = |[x, y]: Point| [x + shear * y, y];
        let rooms = house.rooms().iter().map(|room| {
            json!({"id": room.id, "outline": room.outline.iter().rev().map(|&p| slant(p)).collect::<Vec<_>>()})
        });
        let file = json!({"rooms": rooms.collect::<Vec<_>>()}).to_string();
        let drawn = House::read(file.as_bytes(), None).unwrap().house;
        let expected: Vec<_> = house.walls().iter().map(|w| (slant(w.from), slant(w.to), w.between)).collect();
        prop_assert_eq!(drawn.walls().iter().map(|w| (w.from, w.to, w.between)).collect::<Vec<_>>(), expected);
        prop_assert_eq!(&House::read(drawn.source().as_bytes(), None).unwrap().house, &drawn);
    }

    #[test]
    fn games_end_and_escapes_need_an_odd_space(house in houses(), picks in any::<[u8; 32]>()) {
        let mut position = Position::start();
        while position.turn(&house).is_some() {
            let legal = position.legal(&house);
            let pick = usize::from(picks[position.plies() % 32]) % legal.len();
            position = position.play(&house, legal[pick]).unwrap();
        }
        prop_assert!(position.plies() <= house.walls().len());
        if position.ending(&house) == Some(Ending::Escaped) {
            prop_assert_eq!(house.walls_of(position.at(Role::Sheriff)).len() % 2, 1);
        }
    }

    /// Small coordinates make sides touch, overlap and cross in every way.
    #[test]
    fn random_outlines_are_refused_or_whole(rooms in prop::collection::vec(prop::collection::vec([0..5i32, 0..5i32], 3..5), 1..4)) {
        let rooms: Vec<_> = (1..).zip(rooms).map(|(id, outline)| json!({"id": id, "outline": outline})).collect();
        match House::read(json!({"rooms": rooms}).to_string().as_bytes(), None) {
            Ok(reading) => prop_assert!(reading.house.spaces().all(|space| reading.house.walls_of(space).len() >= 3)),
            Err(refusal) => prop_assert!(!refusal.faults.is_empty()),
        }
    }
}
