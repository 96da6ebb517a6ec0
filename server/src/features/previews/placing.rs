//! Where a house and its players go in a picture.

use catchme_protocol::{ByRole, Role, WallId};
use catchme_rules::{House, Position, Space};
use tiny_skia::Point;

use crate::http::PICTURE_SIZE;

/// Leaves room for a player who is outside.
const MARGIN: f32 = 84.0;
const LARGEST_TOKEN: f32 = 44.0;
const SMALLEST_TOKEN: f32 = 14.0;
/// Between a token and a wall.
const GAP: f32 = 10.0;
/// How many pixels apart the places are that a token is tried at.
const STEP: usize = 6;

/// A house, scaled to fill the picture.
pub struct Frame<'a> {
    pub house: &'a House,
    scale: f32,
    origin: Point,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub centre: Point,
    pub radius: f32,
}

impl Frame<'_> {
    pub fn new(house: &House) -> Frame<'_> {
        let [x, y] = [0, 1].map(|axis| {
            let ends = || house.walls().iter().flat_map(move |it| [it.from[axis], it.to[axis]]);
            let (low, high) = (ends().min().unwrap_or(0) as f32, ends().max().unwrap_or(1) as f32);
            let side = PICTURE_SIZE[axis] as f32;
            ((side - 2.0 * MARGIN) / (high - low), side / 2.0, (low + high) / 2.0)
        });
        let scale = x.0.min(y.0);
        Frame { house, scale, origin: Point::from_xy(x.1 - x.2 * scale, y.1 - y.2 * scale) }
    }

    pub fn point(&self, [x, y]: [i32; 2]) -> Point {
        self.origin + Point::from_xy(x as f32 * self.scale, y as f32 * self.scale)
    }

    pub fn ends(&self, wall: WallId) -> [Point; 2] {
        let wall = &self.house.walls()[wall.index()];
        [self.point(wall.from), self.point(wall.to)]
    }

    /// Both players after `moves`, which lead to `position`.
    pub fn tokens(&self, position: &Position, moves: &[WallId]) -> ByRole<Token> {
        let spaces = ByRole::from_fn(|role| position.at(role));
        if spaces.gangster == spaces.sheriff && spaces.gangster != Space::OUTSIDE {
            let (centre, room) = self.roomiest(spaces.gangster);
            let radius = ((room - GAP) / 2.0).clamp(SMALLEST_TOKEN, LARGEST_TOKEN);
            let beside =
                |side: f32| Token { centre: centre + Point::from_xy(side * radius, 0.0), radius };
            return ByRole { gangster: beside(-1.05), sheriff: beside(1.05) };
        }
        let token = |role: Role, other: Option<Token>| {
            if spaces[role] == Space::OUTSIDE {
                let last = (0..moves.len()).rfind(|&ply| Role::to_move_after(ply) == role);
                return self.outside(last.map(|ply| moves[ply]), other);
            }
            let (centre, room) = self.roomiest(spaces[role]);
            Token { centre, radius: (room - GAP).clamp(SMALLEST_TOKEN, LARGEST_TOKEN) }
        };
        let gangster = token(Role::Gangster, None);
        ByRole { gangster, sheriff: token(Role::Sheriff, Some(gangster)) }
    }

    /// The most open point of a room, the nearer its middle the better, and how far its walls are.
    fn roomiest(&self, room: Space) -> (Point, f32) {
        let walls = self.walls_of(room);
        let centre = middle(walls.as_flattened());
        let score = |&(at, room): &(Point, f32)| room - at.distance(centre) / 20.0;
        let best = open_points(&walls, true).max_by(|a, b| score(a).total_cmp(&score(b)));
        best.unwrap_or((centre, 0.0))
    }

    /// Just beyond the wall that the player left by, or else to the left of the house.
    fn outside(&self, crossed: Option<WallId>, other: Option<Token>) -> Token {
        let radius = (MARGIN - 2.0 * GAP) / 2.0;
        let [width, height] = PICTURE_SIZE.map(|side| side as f32);
        let walls = self.walls_of(Space::OUTSIDE);
        let left = walls.as_flattened().iter().map(|end| end.x).fold(width, f32::min);
        let door = crossed.map_or(Point::from_xy(left, height / 2.0), |it| middle(&self.ends(it)));
        let fits = |&(at, room): &(Point, f32)| {
            let edge = at.x.min(at.y).min(width - at.x).min(height - at.y);
            let is_free = other.is_none_or(|it| it.centre.distance(at) > it.radius + radius + GAP);
            room >= radius + GAP && edge >= radius && is_free
        };
        let points = open_points(&walls, false).filter(fits).map(|(at, _)| at);
        let nearest = points.min_by(|a, b| a.distance(door).total_cmp(&b.distance(door)));
        Token { centre: nearest.unwrap_or(door), radius }
    }

    fn walls_of(&self, space: Space) -> Vec<[Point; 2]> {
        self.house.walls_of(space).iter().map(|&wall| self.ends(wall)).collect()
    }
}

/// Points on one side of `walls`, which enclose something, each with its distance from them.
fn open_points(walls: &[[Point; 2]], enclosed: bool) -> impl Iterator<Item = (Point, f32)> {
    let [columns, rows] = PICTURE_SIZE.map(|side| (0..side).step_by(STEP));
    let points =
        columns.flat_map(move |x| rows.clone().map(move |y| Point::from_xy(x as f32, y as f32)));
    let is_enclosed = |at: Point| {
        let is_to_the_right = |&&[a, b]: &&[Point; 2]| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        walls.iter().filter(is_to_the_right).count() % 2 == 1
    };
    let room = |at: Point| walls.iter().map(|&wall| distance(at, wall)).fold(f32::MAX, f32::min);
    points.filter(move |&at| is_enclosed(at) == enclosed).map(move |at| (at, room(at)))
}

fn distance(at: Point, [from, to]: [Point; 2]) -> f32 {
    let (along, towards) = (to - from, at - from);
    let part = (towards.dot(along) / along.dot(along)).clamp(0.0, 1.0);
    at.distance(from + Point::from_xy(along.x * part, along.y * part))
}

fn middle(points: &[Point]) -> Point {
    let sum = points.iter().fold(Point::zero(), |sum, &point| sum + point);
    Point::from_xy(sum.x / points.len() as f32, sum.y / points.len() as f32)
}
