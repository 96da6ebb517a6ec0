//! Where a house and its players go in a picture.

use catchme_protocol::{ByRole, Role, WallId};
use catchme_rules::{House, Position, Space};
use tiny_skia::Point;

use crate::http::PICTURE_SIZE;

/// Around the house, for a player who is outside. All measures are in pixels.
const MARGIN: f32 = 84.0;
/// The radii of tokens.
const LARGEST_TOKEN: f32 = 44.0;
const SMALLEST_TOKEN: f32 = 20.0;
/// Between a token and a wall.
const GAP: f32 = 10.0;
/// A token is tried at the points of a grid with this spacing.
const STEP: usize = 6;

/// A house, scaled to fill the picture.
pub struct Layout<'a> {
    pub house: &'a House,
    scale: f32,
    origin: Point,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub centre: Point,
    pub radius: f32,
}

/// A point at which a token might stand.
#[derive(Clone, Copy)]
struct Spot {
    at: Point,
    /// How far the nearest wall is.
    clearance: f32,
}

impl Layout<'_> {
    pub fn new(house: &House) -> Layout<'_> {
        let (left, right) = extent(house, 0);
        let (top, bottom) = extent(house, 1);
        let [width, height] = PICTURE_SIZE.map(|side| side as f32);
        let scale_to_fit_width = (width - 2.0 * MARGIN) / (right - left);
        let scale_to_fit_height = (height - 2.0 * MARGIN) / (bottom - top);
        let scale = scale_to_fit_width.min(scale_to_fit_height);
        // The middle of the house goes to the middle of the picture.
        let origin = Point::from_xy(
            width / 2.0 - (left + right) / 2.0 * scale,
            height / 2.0 - (top + bottom) / 2.0 * scale,
        );
        Layout { house, scale, origin }
    }

    /// Where a point of the house's plan is in the picture.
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
            let spot = self.most_open_spot(spaces.gangster);
            let radius = ((spot.clearance - GAP) / 2.0).clamp(SMALLEST_TOKEN, LARGEST_TOKEN);
            let beside = |radii: f32| Token {
                centre: spot.at + Point::from_xy(radii * radius, 0.0),
                radius,
            };
            return ByRole { gangster: beside(-1.05), sheriff: beside(1.05) };
        }
        let token = |role: Role, other: Option<Token>| {
            if spaces[role] == Space::OUTSIDE {
                let last_ply = (0..moves.len()).rfind(|&ply| Role::to_move_after(ply) == role);
                return self.token_outside(last_ply.map(|ply| moves[ply]), other);
            }
            let spot = self.most_open_spot(spaces[role]);
            let radius = (spot.clearance - GAP).clamp(SMALLEST_TOKEN, LARGEST_TOKEN);
            Token { centre: spot.at, radius }
        };
        let gangster = token(Role::Gangster, None);
        ByRole { gangster, sheriff: token(Role::Sheriff, Some(gangster)) }
    }

    /// The spot of a room that is furthest from its walls, with a slight preference for its middle.
    fn most_open_spot(&self, room: Space) -> Spot {
        let walls = self.walls_of(room);
        let centre = middle(walls.as_flattened());
        let score = |spot: &Spot| spot.clearance - spot.at.distance(centre) / 20.0;
        let inside = grid_points().filter(|&at| is_enclosed(at, &walls));
        let spots = inside.map(|at| Spot { at, clearance: clearance(at, &walls) });
        let best = spots.max_by(|one, other| score(one).total_cmp(&score(other)));
        best.unwrap_or(Spot { at: centre, clearance: 0.0 })
    }

    /// A token just beyond the wall that the player has `crossed`, or to the left of the house if
    /// they have not moved yet. It keeps clear of the `other` player's token.
    fn token_outside(&self, crossed: Option<WallId>, other: Option<Token>) -> Token {
        let radius = (MARGIN - 2.0 * GAP) / 2.0;
        let [width, height] = PICTURE_SIZE.map(|side| side as f32);
        let walls = self.walls_of(Space::OUTSIDE);
        let door = match crossed {
            Some(wall) => middle(&self.ends(wall)),
            None => {
                let left = walls.as_flattened().iter().map(|end| end.x).fold(width, f32::min);
                Point::from_xy(left, height / 2.0)
            }
        };
        let fits = |at: &Point| {
            let to_edge = at.x.min(at.y).min(width - at.x).min(height - at.y);
            to_edge >= radius
                && !is_enclosed(*at, &walls)
                && clearance(*at, &walls) >= radius + GAP
                && other
                    .is_none_or(|other| other.centre.distance(*at) > other.radius + radius + GAP)
        };
        let nearest =
            grid_points().filter(fits).min_by(|a, b| a.distance(door).total_cmp(&b.distance(door)));
        Token { centre: nearest.unwrap_or(door), radius }
    }

    fn walls_of(&self, space: Space) -> Vec<[Point; 2]> {
        self.house.walls_of(space).iter().map(|&wall| self.ends(wall)).collect()
    }
}

/// The house's lowest and highest coordinate on an axis, which is 0 for x and 1 for y.
fn extent(house: &House, axis: usize) -> (f32, f32) {
    let ends = || house.walls().iter().flat_map(|wall| [wall.from[axis], wall.to[axis]]);
    (ends().min().unwrap_or(0) as f32, ends().max().unwrap_or(1) as f32)
}

fn grid_points() -> impl Iterator<Item = Point> {
    let [columns, rows] = PICTURE_SIZE.map(|side| (0..side).step_by(STEP));
    columns.flat_map(move |x| rows.clone().map(move |y| Point::from_xy(x as f32, y as f32)))
}

/// A point is enclosed if a ray from it to the right crosses an odd number of the walls.
fn is_enclosed(at: Point, walls: &[[Point; 2]]) -> bool {
    let crosses_ray = |&&[a, b]: &&[Point; 2]| {
        let spans_its_height = (a.y > at.y) != (b.y > at.y);
        spans_its_height && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    walls.iter().filter(crosses_ray).count() % 2 == 1
}

/// How far the nearest of the walls is.
fn clearance(at: Point, walls: &[[Point; 2]]) -> f32 {
    walls.iter().map(|&wall| distance_to_wall(at, wall)).fold(f32::MAX, f32::min)
}

fn distance_to_wall(at: Point, [from, to]: [Point; 2]) -> f32 {
    let along = to - from;
    // How far along the wall its nearest point is, from 0 to 1.
    let part = ((at - from).dot(along) / along.dot(along)).clamp(0.0, 1.0);
    at.distance(from + Point::from_xy(along.x * part, along.y * part))
}

fn middle(points: &[Point]) -> Point {
    let sum = points.iter().fold(Point::zero(), |sum, &point| sum + point);
    Point::from_xy(sum.x / points.len() as f32, sum.y / points.len() as f32)
}
