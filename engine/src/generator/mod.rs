//! Fresh houses that give both roles a chance.

mod layout;
mod names;

use std::ops::RangeInclusive;

use catchme_rules::{House, Role};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::Limits;
use crate::report::odd_spaces;
use crate::self_play::SelfPlay;

/// The rounds that a house must pass. Each has a total of games, and how far the Gangster's share
/// of them may be from a half: after 24 games it must be from 29% to 71%. Most plans fail the
/// first, cheap rounds. A house that passes the last is four standard errors away from 35% and from
/// 65%.
const TRIALS: [(u32, f64); 4] = [(24, 0.21), (80, 0.13), (250, 0.09), (800, 0.07)];

/// How large a house to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    /// 18 to 27 walls.
    Small,
    /// 30 to 40 walls.
    Medium,
    /// 46 to 60 walls.
    Large,
}

impl Size {
    /// How many walls a house of this size has.
    pub fn walls(self) -> RangeInclusive<usize> {
        match self {
            Size::Small => 18..=27,
            Size::Medium => 30..=40,
            Size::Large => 46..=60,
        }
    }
}

/// A named house in which the Gangster wins about half of level 3's games against itself.
/// The same size and seed always give the same house.
pub fn generate(size: Size, seed: u64) -> House {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let name = names::house(size, &mut random);
    loop {
        if let Some(house) = draft(size, &name, &mut random)
            && odd_spaces(&house) as usize * 2 >= house.spaces().count()
            && is_balanced(&house, random.random())
        {
            return house;
        }
    }
}

/// A random house, if it comes out at the right size. It may be hopeless for either role.
pub(crate) fn draft(size: Size, name: &str, random: &mut Pcg64Mcg) -> Option<House> {
    let outlines = layout::draw(size, random);
    let rooms = outlines.iter().zip(names::rooms(&outlines, random)).zip('A'..).map(
        |((outline, name), id)| serde_json::json!({"id": id, "name": name, "outline": outline}),
    );
    let file = serde_json::json!({"name": name, "rooms": rooms.collect::<Vec<_>>()});
    let house = House::read(file.to_string().as_bytes(), None).ok()?.house;
    size.walls().contains(&house.walls().len()).then_some(house)
}

fn is_balanced(house: &House, seed: u64) -> bool {
    let mut games = SelfPlay::new(house, seed, &Limits::default());
    let (mut played, mut escapes) = (0, 0);
    TRIALS.into_iter().all(|(total, tolerance)| {
        let round = games.by_ref().take((total - played) as usize);
        escapes += round.filter(|game| game.winner == Role::Gangster).count();
        played = total;
        (escapes as f64 / f64::from(total) - 0.5).abs() <= tolerance
    })
}
