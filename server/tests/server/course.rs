//! The course in strategy: the solver checks each answer and line in `course.json`, and each claim
//! in its texts.

use std::collections::{BTreeMap, HashSet};

use catchme_engine::{Level, Limits, Solution, choose, classic_move, hint, solve};
use catchme_rules::{House, Position, Role, Space, WallId};
use serde::Deserialize;

const TEXTS: [&str; 2] = [
    include_str!("../../web/locales/course.en.ftl"),
    include_str!("../../web/locales/course.ru.ftl"),
];

#[derive(Deserialize)]
struct Chapter {
    name: String,
    exercises: Vec<Exercise>,
}

#[derive(Deserialize)]
struct Exercise {
    name: String,
    house: String,
    moves: Vec<u16>,
    right: Vec<u16>,
    choices: Option<Vec<u16>>,
    lines: Option<BTreeMap<u16, Vec<u16>>>,
}

fn chapters() -> Vec<Chapter> {
    serde_json::from_str(include_str!("../../web/assets/course.json")).unwrap()
}

fn exercises() -> impl Iterator<Item = Exercise> {
    chapters().into_iter().flat_map(|chapter| chapter.exercises)
}

/// A position, and the questions that the course asks of one.
#[derive(Clone, Copy)]
struct Board<'a>(&'a House, Position);

impl<'a> Board<'a> {
    fn of(exercise: &Exercise) -> Board<'static> {
        Board(catchme_houses::get(&exercise.house).unwrap(), Position::start())
            .after(&exercise.moves)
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
        solve(self.0, &self.1, &Limits::default()).unwrap()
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
fn each_chapter_and_exercise_has_its_words_in_both_languages() {
    assert!((6..=10).contains(&chapters().len()));
    let parts =
        |it: Exercise| ["text", "task", "done"].map(|part| format!("course-{}-{part}", it.name));
    let titles = chapters().into_iter().map(|chapter| format!("chapter-{}", chapter.name));
    for key in titles.chain(exercises().flat_map(parts)) {
        assert!(TEXTS.iter().all(|text| text.contains(&format!("\n{key} = "))), "{key}");
    }
}

#[test]
fn the_right_walls_are_those_that_win_and_every_line_is_best_play_to_the_end() {
    for exercise in exercises().filter(|exercise| exercise.choices.is_none()) {
        let (start, name, lines) = (Board::of(&exercise), &exercise.name, exercise.lines.unwrap());
        assert_eq!(exercise.right, start.winning(), "{name}");
        assert!(!exercise.right.is_empty() && exercise.right.len() < start.safe().len(), "{name}");
        assert_eq!(Vec::from_iter(lines.keys().copied()), start.legal(), "{name}");
        for (wall, line) in lines {
            let mut board = start.after(&[wall]);
            for wall in line {
                let Solution { winner, plies, moves } = board.solution();
                let value = moves.iter().find(|it| it.wall.0 == wall).unwrap();
                assert_eq!((value.winner, value.plies), (winner, plies), "{name}: {wall}");
                board = board.after(&[wall]);
            }
            assert_eq!(board.winner().unwrap() == start.mover(), exercise.right.contains(&wall));
        }
    }
}

#[test]
fn each_count_is_right() {
    for exercise in exercises().filter(|exercise| exercise.choices.is_some()) {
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
        assert_eq!(exercise.right, [count as u16], "{}", exercise.name);
        assert!(exercise.choices.unwrap().contains(&(count as u16)));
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
        let claims = match &*exercise.name {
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
