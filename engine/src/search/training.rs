//! Makes the [guide](super::guide)'s weights, from searches by the guide that is compiled in:
//!
//! `cargo test --release -p catchme-engine --lib training -- --ignored --nocapture`
//!
//! A run takes 20 minutes, and weights of zero need two runs. Every label is a node count of the
//! solver's own.

use catchme_rules::{House, Position, Role};
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Search;
use super::guide::{FEATURES, NEURONS, PARTS, ROWS, features, guess};
use crate::board::walls_along;
use crate::spaces::Spaces;
use crate::{Limits, Size, generator};

const GAMES: usize = 120_000;
/// A game's positions are solved from its end back, until one move costs more nodes than this.
/// About one game in `n` may spend `n` times as much, so that large positions are seen too.
const NODES: f64 = 3000.0;
const MOST_NODES: u64 = 1_000_000;
const EPOCHS: usize = 6;
const LEARNING_RATE: f32 = 0.03;
/// How much a wrong size counts beside a wrong order.
const SIZE_WEIGHT: f32 = 0.03;

/// A move, and what it cost to settle.
struct Trial {
    features: Vec<u16>,
    wins: bool,
    nodes: f32,
}

/// The moves of one position.
struct Choice(Vec<Trial>);

impl Choice {
    /// Each move's *regret*: how much more a proof costs if it tries that move first and not the
    /// best, as a binary logarithm. A losing move also pays for finding a winning one afterwards.
    fn regrets(&self) -> Vec<f32> {
        let winning = self.0.iter().filter(|trial| trial.wins).map(|trial| trial.nodes);
        let Some(best) = winning.reduce(f32::min) else { return vec![0.0; self.0.len()] };
        let total = |trial: &Trial| trial.nodes + if trial.wins { 0.0 } else { 2.0 * best };
        self.0.iter().map(|trial| (total(trial) / best).log2()).collect()
    }
}

/// The moves that a proof would search.
fn candidates(search: &Search<u32>) -> Spaces<u32> {
    search.board.moves() & search.board.with_exits(2)
}

/// A line such as proofs go down: one player, mostly the Gangster, tries anything, and the other
/// follows the guide.
fn line(house: &House, random: &mut Pcg64Mcg) -> Vec<u8> {
    let limits = Limits { memory_bytes: 0, ..Limits::default() };
    let (mut search, mut line) = (Search::<u32>::new(house, &Position::start(), &limits), vec![]);
    let guided = if random.random_bool(0.75) { Role::Sheriff } else { Role::Gangster };
    while let Some(mut to) = candidates(&search).choose(random) {
        if search.board.turn() == guided && random.random_bool(0.9) {
            let moves = candidates(&search);
            let promise = |&to: &u8| search.after(to, |next| guess(&next.board, guided).promise);
            to = moves.max_by_key(promise).unwrap();
        }
        search.board.play(to);
        line.push(to);
    }
    line
}

/// Settles each move by a search of its own, or gives up if one takes more than `nodes`.
fn choice(house: &House, position: &Position, nodes: u64) -> Option<Choice> {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let fresh = || Search::<u32>::new(house, position, &limits);
    let trial = |to| {
        let (mut search, mut found) = (fresh(), Vec::new());
        search.after(to, |next| {
            features(&next.board, |three| found.extend(three.map(|it| it as u16)))
        });
        let wins = search.wins_by(to).ok()?;
        Some(Trial { features: found, wins, nodes: search.budget.spent() as f32 + 2.0 })
    };
    candidates(&fresh()).map(trial).collect::<Option<_>>().map(Choice)
}

/// The Gangster's choices and the Sheriff's.
fn choices(random: &mut Pcg64Mcg) -> [Vec<Choice>; 2] {
    let (mut found, mut house) = ([vec![], vec![]], None);
    for game in 0..GAMES {
        if game % 20 == 0 {
            let size = [Size::Medium, Size::Medium, Size::Large][game % 3];
            house =
                std::iter::repeat_with(|| generator::draft(size, "Plot", random)).flatten().next();
        }
        let house = house.as_ref().unwrap();
        let walls = walls_along(house, &Position::start(), &line(house, random));
        let nodes = ((NODES / random.random::<f64>()) as u64).min(MOST_NODES);
        for plies in (0..walls.len()).rev() {
            let position = Position::after(house, &walls[..plies]).unwrap();
            let Some(choice) = choice(house, &position, nodes) else { break };
            if choice.0.len() > 1 && choice.0.iter().any(|trial| trial.nodes > 16.0) {
                found[plies % 2].push(choice);
            }
        }
    }
    found
}

type Row = [f32; NEURONS];

/// The guide in floating point, with AdaGrad's sums of squared slopes.
struct Network {
    rows: Vec<Row>,
    squares: Vec<Row>,
}

impl Network {
    fn new(random: &mut Pcg64Mcg) -> Network {
        let row = |index| {
            let spread = if index < FEATURES { 0.03 } else { 0.4 };
            std::array::from_fn(|_| random.random_range(-spread..spread))
        };
        Network { rows: (0..ROWS).map(row).collect(), squares: vec![[0.01; NEURONS]; ROWS] }
    }

    /// The neurons, the promise and the size.
    fn guess(&self, trial: &Trial) -> (Row, [f32; 2]) {
        let mut sums = [0.0f32; NEURONS];
        for &feature in &trial.features {
            sums = std::array::from_fn(|n| sums[n] + self.rows[usize::from(feature)][n]);
        }
        let neurons = sums.map(|sum| sum.max(0.0));
        let output = |row: usize| neurons.iter().zip(self.rows[row]).map(|(n, w)| n * w).sum();
        (neurons, [FEATURES, FEATURES + 1].map(output))
    }

    /// Lowers the regret that is expected if moves are picked by the softmax of their promise.
    fn learn(&mut self, choice: &Choice) {
        let guesses: Vec<_> = choice.0.iter().map(|trial| self.guess(trial)).collect();
        let highest = guesses.iter().map(|guess| guess.1[0]).fold(f32::MIN, f32::max);
        let odds: Vec<f32> = guesses.iter().map(|guess| (guess.1[0] - highest).exp()).collect();
        let (total, regrets) = (odds.iter().sum::<f32>(), choice.regrets());
        let expected = odds.iter().zip(&regrets).map(|(o, regret)| o * regret).sum::<f32>() / total;
        // A small extra pull towards the cheap moves lets the network recover a good move that it
        // has wrongly given almost no chance.
        let merits: Vec<f32> = regrets.iter().map(|regret| (-2.0 * regret).exp()).collect();
        let (merit, matters) = (merits.iter().sum::<f32>(), regrets.iter().any(|&it| it > 0.0));
        for (index, (trial, (neurons, [_, size]))) in choice.0.iter().zip(guesses).enumerate() {
            let chance = odds[index] / total;
            let pull = if matters { 0.3 * (chance - merits[index] / merit) } else { 0.0 };
            let slopes = [
                chance * (regrets[index] - expected) + pull,
                SIZE_WEIGHT * (size - trial.nodes.log2()),
            ];
            let back =
                |n| slopes[0] * self.rows[FEATURES][n] + slopes[1] * self.rows[FEATURES + 1][n];
            let inner: Row = std::array::from_fn(|n| if neurons[n] > 0.0 { back(n) } else { 0.0 });
            trial.features.iter().for_each(|&feature| self.step(feature.into(), inner));
            for (row, slope) in (FEATURES..).zip(slopes) {
                self.step(row, neurons.map(|neuron| neuron * slope));
            }
        }
    }

    fn step(&mut self, row: usize, slopes: Row) {
        let most = f32::from(i8::MAX) / PARTS as f32;
        for ((weight, square), slope) in
            self.rows[row].iter_mut().zip(&mut self.squares[row]).zip(slopes)
        {
            *square += slope * slope;
            *weight = (*weight - LEARNING_RATE * slope / square.sqrt()).clamp(-most, most);
        }
    }

    /// The mean regret of the most promising moves.
    fn regret(&self, choices: &[Choice]) -> f32 {
        let regret = |choice: &Choice| {
            let promises = choice.0.iter().map(|trial| self.guess(trial).1[0]);
            promises.zip(choice.regrets()).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
        };
        choices.iter().map(regret).sum::<f32>() / choices.len() as f32
    }
}

#[test]
#[ignore = "takes minutes, and rewrites guide.weights"]
fn the_guide_learns_what_holds_in_other_houses() {
    let (mut random, mut bytes) = (Pcg64Mcg::seed_from_u64(1), Vec::new());
    for mut choices in choices(&mut random) {
        let held_out = choices.split_off(choices.len() / 20 * 19);
        let mut network = Network::new(&mut random);
        let untrained = network.regret(&held_out);
        for _ in 0..EPOCHS {
            choices.shuffle(&mut random);
            choices.iter().for_each(|choice| network.learn(choice));
        }
        let [seen, unseen] = [&choices, &held_out].map(|choices| network.regret(choices));
        println!(
            "{} choices: regret {untrained} before, {seen} after, {unseen} held out",
            choices.len()
        );
        assert!(unseen < untrained / 2.0);
        let weights = network.rows.as_flattened().iter();
        bytes.extend(weights.map(|weight| (weight * PARTS as f32).round() as i8 as u8));
    }
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/search/guide.weights"), bytes)
        .unwrap();
}
