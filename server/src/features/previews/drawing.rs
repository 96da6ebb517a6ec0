//! Draws a house and a game in it. A picture has no words, so it needs no font and no language.

use std::f32::consts::PI;

use catchme_protocol::WallId;
use catchme_rules::{House, Position};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Point, Rect, Stroke,
    Transform,
};

use super::placing::{Layout, Token};
use crate::http::PICTURE_SIZE;

const GROUND: u32 = 0xe4ead9;
const FLOORS: [u32; 5] = [0xfff6dc, 0xe3eefb, 0xfbe7e2, 0xe9e4f7, 0xe0f2ec];
const OPEN_WALL: u32 = 0x8793a5;
const USED_WALL: u32 = 0x1b2c44;
const GANGSTER: u32 = 0x0b7340;
const MASK: u32 = 0x101a29;
const SHERIFF: u32 = 0xbf2a1f;
const WHITE: u32 = 0xffffff;

/// Draws the house alone, or with the players after `moves`. `None` if those moves are not legal.
pub fn png(house: &House, moves: Option<&[WallId]>) -> Option<Vec<u8>> {
    let layout = Layout::new(house);
    let used = moves.unwrap_or_default();
    let position = Position::after(house, used).ok()?;
    let mut canvas = Canvas(Pixmap::new(PICTURE_SIZE[0], PICTURE_SIZE[1])?);
    canvas.0.fill(colour(GROUND));
    canvas.floors(&layout)?;
    canvas.walls(&layout, used)?;
    if moves.is_some() {
        let tokens = layout.tokens(&position, used);
        canvas.gangster(tokens.gangster)?;
        canvas.sheriff(tokens.sheriff)?;
    }
    canvas.0.encode_png().ok()
}

/// A method returns `None` if a shape cannot be built, as when it has no points.
struct Canvas(Pixmap);

impl Canvas {
    fn floors(&mut self, layout: &Layout) -> Option<()> {
        let house = layout.house;
        // Each room prefers a tint by its number. If a neighbour has that one, it takes the next.
        let mut tints = vec![None; house.spaces().count()];
        for (space, room) in house.spaces().filter_map(|space| Some((space, house.room(space)?))) {
            let walls = house.walls_of(space).iter();
            let beyond = walls.filter_map(|&wall| house.wall(wall)?.beyond(space));
            let taken: Vec<u32> = beyond.filter_map(|other| tints[other.index()]).collect();
            let mut choices = FLOORS.into_iter().cycle().skip(space.index() - 1).take(FLOORS.len());
            let tint = choices.find(|tint| !taken.contains(tint)).unwrap_or(FLOORS[0]);
            tints[space.index()] = Some(tint);

            let mut floor = PathBuilder::new();
            for ring in [&room.outline].into_iter().chain(&room.holes) {
                floor.push_path(&polygon(ring.iter().map(|&corner| layout.point(corner)))?);
            }
            self.fill(&floor.finish()?, tint);
        }
        Some(())
    }

    fn walls(&mut self, layout: &Layout, used: &[WallId]) -> Option<()> {
        let walls = layout.house.walls();
        // The more walls there are, the finer they are drawn.
        let width = (20.0 / (walls.len() as f32).sqrt()).clamp(1.5, 4.0);
        for wall in walls {
            let ends = layout.ends(wall.id);
            self.stroke(&line(ends)?, OPEN_WALL, width);
            for Point { x, y } in ends {
                let half = 1.75 * width;
                let post = Rect::from_ltrb(x - half, y - half, x + half, y + half)?;
                self.fill(&PathBuilder::from_rect(post), OPEN_WALL);
            }
        }
        for &wall in used {
            self.stroke(&line(layout.ends(wall))?, USED_WALL, 4.0 * width);
        }
        Some(())
    }

    /// A disc with a mask. Its measures are in radii, from the centre.
    fn gangster(&mut self, Token { centre, radius }: Token) -> Option<()> {
        let at = |x: f32, y: f32| centre + Point::from_xy(x * radius, y * radius);
        let disc = |at: Point, size: f32| PathBuilder::from_circle(at.x, at.y, size * radius);
        self.fill(&disc(centre, 1.0)?, WHITE);
        self.fill(&disc(centre, 0.92)?, GANGSTER);
        let right_half =
            [(0.0, -0.36), (0.45, -0.48), (0.86, -0.32), (0.8, 0.08), (0.4, 0.22), (0.0, 0.02)];
        let mirrored = right_half.into_iter().rev().map(|(x, y)| at(-x, y));
        self.fill(&polygon(right_half.into_iter().map(|(x, y)| at(x, y)).chain(mirrored))?, MASK);
        for side in [-0.4, 0.4] {
            self.fill(&disc(at(side, -0.13), 0.15)?, WHITE);
        }
        Some(())
    }

    /// A star with five points.
    fn sheriff(&mut self, Token { centre, radius }: Token) -> Option<()> {
        let star = polygon((0..10u8).map(|corner| {
            let reach = radius * if corner % 2 == 0 { 1.1 } else { 0.52 };
            let (x, y) = (f32::from(corner) * PI / 5.0).sin_cos();
            centre + Point::from_xy(x * reach, 0.08 * radius - y * reach)
        }))?;
        self.stroke(&star, WHITE, 0.16 * radius);
        self.fill(&star, SHERIFF);
        Some(())
    }

    fn fill(&mut self, path: &Path, rgb: u32) {
        self.0.fill_path(path, &paint(rgb), FillRule::EvenOdd, Transform::identity(), None);
    }

    fn stroke(&mut self, path: &Path, rgb: u32, width: f32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Square,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.0.stroke_path(path, &paint(rgb), &stroke, Transform::identity(), None);
    }
}

fn line([from, to]: [Point; 2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(from.x, from.y);
    path.line_to(to.x, to.y);
    path.finish()
}

fn polygon(mut corners: impl Iterator<Item = Point>) -> Option<Path> {
    let first = corners.next()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    for corner in corners {
        path.line_to(corner.x, corner.y);
    }
    path.close();
    path.finish()
}

fn colour(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn paint(rgb: u32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(rgb));
    paint
}
