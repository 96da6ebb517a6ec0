//! The solver checks that each stop in `stops.json` can be won, and each claim in the stops' texts.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use catchme_engine::{Level, Limits, Solution, choose, classic_move, hint, solve};
use catchme_rules::{Ending, House, Position, Role, Space, WallId};
use serde::Deserialize;

macro_rules! words {
    ($language:literal) => {
        concat!(
            include_str!(concat!("../../../web/locales/journey.", $language, ".ftl")),
            include_str!(concat!("../../../web/locales/lesson.", $language, ".ftl")),
            include_str!(concat!("../../../web/locales/course.", $language, ".ftl")),
        )
    };
}

const TEXTS: [&str; 2] = [words!("en"), words!("ru")];
/// The server solves positions of a stop while a player waits, so each must be cheap.
const MOST_NODES: u64 = 1_000_000;

#[derive(Deserialize)]
struct Stop {
    id: String,
    kind: String,
    house: String,
    game: Option<Game>,
    #[serde(default)]
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Game {
    level: u8,
    role: Role,
    opening: Vec<u16>,
}

#[derive(Deserialize)]
struct Step {
    #[serde(default)]
    name: String,
    house: String,
    moves: Vec<u16>,
    task: Option<Task>,
    cue: Option<u16>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Task {
    Cross(Vec<u16>),
    Count { choices: Vec<u16>, right: u16 },
}

fn stops() -> Vec<Stop> {
    serde_json::from_str(include_str!("../../../src/features/journey/stops.json")).unwrap()
}

/// The steps that have texts of their own.
fn exercises() -> impl Iterator<Item = Step> {
    stops().into_iter().flat_map(|stop| stop.steps).filter(|step| !step.name.is_empty())
}

/// A position, and the questions that the course asks of one.
#[derive(Clone, Copy)]
struct Board<'a>(&'a House, Position);

impl<'a> Board<'a> {
    fn of(step: &Step) -> Board<'static> {
        Board::start(&step.house).after(&step.moves)
    }

    fn start(house: &str) -> Board<'static> {
        Board(catchme_houses::get(house).unwrap(), Position::start())
    }

    fn after(self, walls: &[u16]) -> Board<'a> {
        let play = |position: Position, &wall| position.play(self.0, WallId(wall)).unwrap();
        Board(self.0, walls.iter().fold(self.1, play))
    }

    fn mover(self) -> Role {
        Role::to_move_after(self.1.plies())
    }

    fn legal(self) -> Vec<u16> {
        self.1.legal(self.0).into_iter().map(|wall| wall.0).collect()
    }

    /// The legal walls that do not lead the Gangster into the Sheriff.
    fn safe(self) -> Vec<u16> {
        let is_caught = |wall| self.mover() == Role::Gangster && self.after(&[wall]).is_shared();
        self.legal().into_iter().filter(|&wall| !is_caught(wall)).collect()
    }

    fn is_shared(self) -> bool {
        self.1.at(Role::Gangster) == self.1.at(Role::Sheriff)
    }

    fn solution(self) -> Solution {
        let limits = Limits { nodes: Some(MOST_NODES), memory_bytes: 1 << 20, ..Limits::default() };
        solve(self.0, &self.1, &limits).expect("the position is cheap to solve")
    }

    fn winning(self) -> Vec<u16> {
        let moves = self.solution().moves.into_iter();
        moves.filter(|it| it.winner == self.mover()).map(|it| it.wall.0).collect()
    }

    fn winner(self) -> Option<Role> {
        self.1.ending(self.0).map(|ending| ending.winner())
    }

    fn space(self, id: &str) -> Space {
        self.0.spaces().find(|&space| self.0.space_id(space) == id).unwrap()
    }

    fn is_odd(self, space: Space) -> bool {
        self.0.walls_of(space).len() % 2 == 1
    }

    fn exits(self, from: Space) -> Vec<(WallId, Space)> {
        let unused = self.0.walls_of(from).iter().filter(|&&wall| !self.1.is_used(wall));
        unused.map(|&wall| (wall, self.0.wall(wall).unwrap().beyond(from).unwrap())).collect()
    }

    fn unused(self, id: &str) -> Vec<u16> {
        self.exits(self.space(id)).into_iter().map(|exit| exit.0.0).collect()
    }

    fn has(self, role: Role, id: &str) -> bool {
        self.1.at(role) == self.space(id)
    }

    fn is_cut(self) -> bool {
        let mut open = vec![self.1.at(Role::Gangster)];
        let mut reached: HashSet<Space> = open.iter().copied().collect();
        while let Some(space) = open.pop() {
            open.extend(
                self.exits(space).into_iter().map(|it| it.1).filter(|&it| reached.insert(it)),
            );
        }
        !reached.contains(&self.1.at(Role::Sheriff))
    }

    /// The most moves that a player could make alone.
    fn walk(self, role: Role) -> usize {
        self.walk_on(self.1.at(role), &[])
    }

    fn walk_on(self, from: Space, walked: &[WallId]) -> usize {
        let exits = self.exits(from).into_iter().filter(|exit| !walked.contains(&exit.0));
        exits.map(|(wall, to)| 1 + self.walk_on(to, &[walked, &[wall]].concat())).max().unwrap_or(0)
    }

    /// The N-move strategy's wall, and each wall's score.
    fn scores(self, n: u32) -> (u16, BTreeMap<u16, u32>) {
        let found = hint(self.0, &self.1, n, &Limits::default()).unwrap();
        (found.wall.0, found.scores.into_iter().map(|(wall, score)| (wall.0, score)).collect())
    }

    /// Every position that can follow, and this one.
    fn all(self) -> impl Iterator<Item = Board<'a>> {
        let (mut open, mut seen) = (vec![self], HashSet::new());
        std::iter::from_fn(move || {
            let board = open.pop()?;
            let next = board.legal().into_iter().map(|wall| board.after(&[wall]));
            open.extend(next.filter(|it| seen.insert(it.1)));
            Some(board)
        })
    }
}

#[test]
fn each_stop_and_step_has_its_words_in_both_languages() {
    let parts = |it: Step| ["text", "task", "done"].map(|part| format!("step-{}-{part}", it.name));
    let named = stops().into_iter().filter(|stop| stop.game.is_none());
    for key in named.map(|stop| format!("stop-name-{}", stop.id)).chain(exercises().flat_map(parts))
    {
        assert!(TEXTS.iter().all(|text| text.contains(&format!("\n{key} = "))), "{key}");
    }
}

#[test]
fn every_game_can_be_won_against_best_play_in_every_house_and_against_each_level_in_each_role() {
    let (mut houses, mut opponents) = (BTreeSet::new(), HashSet::new());
    for Stop { id, house, game, .. } in stops() {
        let Some(Game { level, role, opening }) = game else { continue };
        let board = Board::start(&house).after(&opening);
        assert_eq!((board.mover(), board.solution().winner), (role, role), "{id}");
        // Otherwise an everyday game against the computer would be taken for this stop's.
        assert!(!opening.is_empty(), "{id}");
        houses.insert(house);
        opponents.insert((Level::new(level).unwrap(), role));
    }
    assert_eq!(houses.len(), catchme_houses::all().count());
    assert_eq!(opponents.len(), 2 * Level::all().count());
}

#[test]
fn every_step_can_be_solved_against_best_play_and_every_puzzle_can_be_failed() {
    let mut ids = HashSet::from(["next", "course", "classic"].map(String::from));
    for Stop { id, kind, house, game, steps } in stops() {
        assert!(ids.insert(id.clone()), "{id} is taken");
        assert_eq!(kind == "game", game.is_some(), "{id}");
        // With a single step, its repeated answer would be taken for the start of a new try.
        assert!(if game.is_some() { steps.is_empty() } else { steps.len() >= 2 }, "{id}");
        assert!(steps.first().is_none_or(|first| first.house == house), "{id}");
        for step in steps {
            let board = Board::of(&step);
            let right = match step.task {
                Some(Task::Count { .. }) => continue,
                Some(Task::Cross(walls)) => walls,
                None => board.winning(),
            };
            assert!(!right.is_empty() && right.iter().all(|it| board.legal().contains(it)), "{id}");
            match step.cue {
                Some(cue) => assert!(right.contains(&cue), "{id}"),
                None => assert!(right.len() < board.safe().len(), "{id}: {:?}", step.moves),
            }
            // A tap on a room picks any of the walls that lead there.
            let exits = board.exits(board.1.at(board.mover()));
            let is_right = |exit: &(WallId, Space)| right.contains(&exit.0.0);
            for one in &exits {
                let mut alike = exits.iter().filter(|other| other.1 == one.1);
                assert!(alike.all(|other| is_right(other) == is_right(one)), "{id}");
            }
        }
    }
}

#[test]
fn a_newcomer_wins_as_each_side_in_two_moves_and_cannot_lose_the_first_game() {
    let stops = stops();
    let win = |step: &Step| Board::of(step).after(&[step.cue.unwrap()]).winner();
    let winners: Vec<_> = stops[0].steps.iter().map(win).collect();
    assert_eq!(winners, [Some(Role::Gangster), Some(Role::Sheriff)]);

    let first_game = stops.iter().position(|stop| stop.game.is_some()).unwrap();
    assert!(stops[..first_game].iter().flat_map(|stop| &stop.steps).all(|step| step.cue.is_some()));
    let Stop { house, game: Some(game), .. } = &stops[first_game] else { unreachable!() };
    let mut positions = Board::start(house).after(&game.opening).all();
    assert!(positions.all(|it| it.winner() != Some(game.role.other())));
}

#[test]
fn each_count_is_right() {
    for exercise in exercises() {
        let Some(Task::Count { choices, right }) = &exercise.task else { continue };
        let it = Board::of(&exercise);
        let count = match &*exercise.name {
            "posts" => it.unused("B").len(),
            "unused" => it.unused("E").len(),
            "odd-rooms" => it.0.rooms().iter().filter(|room| it.is_odd(it.space(&room.id))).count(),
            "outer-walls" => it.unused("outside").len(),
            "one-way" => it.safe().len(),
            "walk" => it.walk(Role::Sheriff),
            "score" => it.scores(1).1[&1] as usize,
            name => panic!("{name} has no check"),
        };
        assert_eq!(*right, count as u16, "{}", exercise.name);
        assert!(choices.contains(right));
    }
}

#[test]
fn what_each_text_says_of_its_position_is_so() {
    use Role::{Gangster, Sheriff};
    for exercise in exercises() {
        let it = Board::of(&exercise);
        let escapes = |walls: &[u16]| it.after(walls).winner() == Some(Gangster);
        let leaves = |walls: &[u16], safe: &[u16]| it.after(walls).safe() == safe;
        let wins = |role, walls: &[u16]| it.mover() == role && it.winning() == walls;
        let ends = |walls: &[u16], ending| it.after(walls).1.ending(it.0) == Some(ending);
        let claims = match &*exercise.name {
            "escaped" => vec![it.has(Gangster, "A"), it.legal() == [3], escapes(&[3])],
            "cornered" => vec![it.unused("C") == [7], ends(&[7], Ending::Cornered)],
            "walls" => vec![it.mover() == Gangster, it.legal() == [1, 2, 4, 6, 7, 8]],
            "junctions" => vec![
                it.has(Gangster, "B"),
                it.after(&[10]).has(Gangster, "E") && it.after(&[9]).has(Gangster, "D"),
            ],
            "following" => vec![it.after(&[2]).is_shared(), it.after(&[2]).winner().is_none()],
            "trapped" => it.legal().iter().map(|&wall| ends(&[wall], Ending::Trapped)).collect(),
            "caught" => vec![leaves(&[2], &[]), ends(&[2, 6], Ending::Caught)],
            "posts" => vec![it.unused("B") == [2, 5, 6, 9, 10]],
            "unused" => vec![it.is_shared(), it.has(Sheriff, "E"), it.unused("E") == [11, 14, 16]],
            "dead-end" => {
                vec![
                    wins(Sheriff, &[8]),
                    it.after(&[8]).unused("A").len() == 3,
                    it.unused("E") == [13],
                ]
            }
            "odd-rooms" => ["B", "D", "E"].map(|room| it.unused(room).len() == 5).into(),
            "even-room" => vec![
                wins(Sheriff, &[6]),
                it.after(&[6]).has(Sheriff, "C"),
                ["C", "D"].map(|room| it.0.walls_of(it.space(room)).len()) == [4, 5],
                it.unused("D") == [9],
            ],
            "lure" => vec![
                wins(Gangster, &[10]),
                it.exits(it.1.at(Sheriff)) == [(WallId(5), it.space("B"))],
                escapes(&[10, 5, 6]),
            ],
            "outer-walls" => {
                vec![it.all().any(|it| it.winner() == Some(Gangster) && it.has(Sheriff, "outside"))]
            }
            "locked-out" => vec![
                wins(Gangster, &[7]),
                it.unused("outside") == [2, 4, 7],
                leaves(&[7], &[4]),
                escapes(&[7, 4, 2]),
            ],
            "stay-in" => vec![
                wins(Sheriff, &[8]),
                it.has(Gangster, "outside"),
                it.unused("outside") == [15, 16],
                escapes(&[15, 16]),
            ],
            "one-way" => {
                vec![it.legal() == [3, 6, 7], it.safe() == [6], it.has(Sheriff, "outside")]
            }
            "herd" => vec![
                wins(Sheriff, &[16]),
                it.after(&[16]).legal() == [1, 4, 5],
                leaves(&[16], &[5]),
                leaves(&[16, 5, 3], &[9]),
                it.after(&[16, 5, 3, 9]).has(Gangster, "D"),
                leaves(&[16, 5, 3, 9, 7], &[]),
            ],
            "lead" => vec![
                wins(Gangster, &[15]),
                leaves(&[15], &[16]),
                it.after(&[15, 16]).has(Sheriff, "P"),
                leaves(&[15, 16, 19], &[11]),
                it.unused("N") == [11],
            ],
            "walk" => vec![it.is_cut(), it.unused("K") == [17], it.unused("W") == [12, 20]],
            "longer-walk" => vec![
                wins(Gangster, &[15]),
                [it.walk(Gangster), it.walk(Sheriff)] == [4, 3],
                escapes(&[15, 17, 11, 12, 4, 20, 3]),
                it.after(&[10]).walk(Gangster) == 2,
            ],
            "cut" => vec![
                wins(Gangster, &[13]),
                !it.is_cut() && it.after(&[13]).is_cut(),
                Role::BOTH.map(|role| it.after(&[13]).walk(role)) == [4, 4],
            ],
            "last-wall" => vec![
                exercise.moves == crate::support::CLASSIC[..9],
                wins(Sheriff, &[12, 15]),
                leaves(&[12], &[2]) && leaves(&[15], &[2]),
                it.after(&[2]).is_shared() && escapes(&[2, 9]),
            ],
            "leftovers" => vec![
                wins(Sheriff, &[12]),
                it.after(&[3]).is_shared() && it.has(Gangster, "C"),
                leaves(&[3, 6], &[11]),
                it.unused("E") == [11],
            ],
            "good-chase" => {
                let followed = it.after(&[10]);
                vec![wins(Sheriff, &[10]), followed.is_shared(), followed.unused("E").len() == 3]
            }
            "score" => vec![wins(Sheriff, &[1, 4]), it.scores(1).0 == 1, it.scores(1).1[&8] == 1],
            "deeper" => vec![
                wins(Sheriff, &[2]),
                [it.scores(1).0, it.scores(2).0] == [2, 9],
                it.after(&[9]).unused("D") == [15],
                escapes(&[9, 15]),
            ],
            "watch" => vec![
                wins(Gangster, &[9]),
                it.solution().plies == 3,
                it.scores(1).0 == 15,
                classic_move(it.0, &it.1, 2, &Limits::default()) == Some(WallId(9)),
            ],
            name => panic!("{name} has no check"),
        };
        assert!(claims.iter().all(|&claim| claim), "{}: {claims:?}", exercise.name);
    }
}

#[test]
fn the_laws_of_odd_rooms_and_cut_houses_hold_in_every_position() {
    let plain_grid = House::read(b"AB\nCD", None).unwrap().house;
    let houses = ["first-lesson", "five-rooms"].map(|id| catchme_houses::get(id).unwrap());
    let (mut locked, mut cut) = (0, 0);
    for it in houses.into_iter().flat_map(|house| Board(house, Position::start()).all()) {
        if let Some(winner) = it.winner().filter(|_| !it.is_shared()) {
            assert!(it.is_odd(it.1.at(winner.other())));
            locked += 1;
        } else if it.winner().is_none() && it.is_cut() {
            let is_longer = it.walk(it.mover()) > it.walk(it.mover().other());
            assert_eq!(!it.winning().is_empty(), is_longer);
            cut += 1;
        }
    }
    assert!(locked > 1000 && cut > 1000, "{locked} and {cut}");
    let grid = Board(&plain_grid, Position::start());
    assert!(plain_grid.spaces().all(|space| !grid.is_odd(space)));
    assert!(grid.all().all(|it| it.winner() != Some(Role::Gangster)));
}

/// The percentage that N = `deep` wins against N = `shallow`, in the games of the engine's `ladder`.
fn ladder(strategy: fn(&House, &Position, u32) -> Option<WallId>, deep: u32, shallow: u32) -> f64 {
    let houses: Vec<_> = catchme_houses::all().map(|(_, house)| house).collect();
    let games = (0..100 * houses.len()).flat_map(|seed| Role::BOTH.map(|role| (seed, role)));
    let is_won = |&(seed, role): &(usize, Role)| {
        let (house, mut at) = (houses[seed % houses.len()], Position::start());
        while let Some(turn) = at.turn(house) {
            let wall = match at.plies() < 4 {
                true => choose(house, &at, Level::new(1).unwrap(), seed as u64, &Limits::default()),
                false => strategy(house, &at, if turn == role { deep } else { shallow }),
            };
            at = at.play(house, wall.unwrap()).unwrap();
        }
        Board(house, at).winner() == Some(role)
    };
    100.0 * games.clone().filter(is_won).count() as f64 / games.count() as f64
}

fn alone(house: &House, at: &Position, n: u32) -> Option<WallId> {
    Some(hint(house, at, n, &Limits::default())?.wall)
}

fn with_the_watch(house: &House, at: &Position, n: u32) -> Option<WallId> {
    classic_move(house, at, n, &Limits::default())
}

#[test]
fn the_percentages_that_the_texts_quote_are_the_ladders() {
    let (alone, with_the_watch) = (ladder(alone, 6, 1), ladder(with_the_watch, 6, 1));
    assert!(alone < 50.0 && with_the_watch > 50.0, "{alone} and {with_the_watch}");
    for percent in [alone, with_the_watch] {
        assert!(TEXTS.iter().all(|text| text.contains(&format!(" {percent:.0}%"))), "{percent}");
    }
}

#[test]
#[ignore = "plays 22,000 games"]
fn each_deeper_n_plays_worse_alone_and_better_with_the_watch() {
    for n in 2..=6 {
        assert!(ladder(alone, n, n - 1) < 50.0, "{n}");
        assert!(ladder(with_the_watch, n, n - 1) > 50.0, "{n}");
    }
}
