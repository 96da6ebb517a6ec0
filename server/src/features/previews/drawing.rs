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

// These are the colours of the browser's board, in its light theme.
const GARDEN: u32 = 0xc3dea0;
const PAVEMENT: u32 = 0xece6d6;
const FLOORS: [u32; 5] = [0xf8e2b8, 0xe0f0f7, 0xfadfd0, 0xebdff5, 0xe6e4df];
const OPEN_WALL: u32 = 0x5b4a42;
const USED_WALL: u32 = 0x33262a;
const BRICK: u32 = 0x8c5f50;
const GANGSTER: u32 = 0x22b066;
const SHERIFF: u32 = 0xe5402f;
const OUTLINE: u32 = 0x252238;
const SKIN: u32 = 0xffd9b0;
const MOUSTACHE: u32 = 0x7a4526;
const GOLD: u32 = 0xffc933;
const WHITE: u32 = 0xffffff;

const PAVEMENT_WIDTH: f32 = 110.0;
/// A head is drawn in measures of its own, in which a token has this radius.
const HEAD_RADIUS: f32 = 11.0;

/// Draws the house alone, or with the players after `moves`. `None` if those moves are not legal.
pub fn png(house: &House, moves: Option<&[WallId]>) -> Option<Vec<u8>> {
    let layout = Layout::new(house);
    let used = moves.unwrap_or_default();
    let position = Position::after(house, used).ok()?;
    let mut canvas = Canvas(Pixmap::new(PICTURE_SIZE[0], PICTURE_SIZE[1])?);
    canvas.0.fill(colour(GARDEN));
    canvas.pavement(&layout)?;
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
    /// A band along every wall, of which the floors later cover all but the outside.
    fn pavement(&mut self, layout: &Layout) -> Option<()> {
        let mut walls = PathBuilder::new();
        for wall in layout.house.walls() {
            walls.push_path(&line(layout.ends(wall.id))?);
        }
        self.stroke(&walls.finish()?, PAVEMENT, PAVEMENT_WIDTH);
        Some(())
    }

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
            self.stroke(&line(layout.ends(wall))?, USED_WALL, 4.5 * width);
        }
        for &wall in used {
            self.stroke(&line(layout.ends(wall))?, BRICK, 2.5 * width);
        }
        Some(())
    }

    /// A head with a mask and a round cap.
    fn gangster(&mut self, token: Token) -> Option<()> {
        let mask = [(0.0, -1.5), (8.2, -1.5), (8.2, 3.0), (6.0, 4.6), (3.0, 4.8), (0.0, 3.6)];
        let mut parts = vec![
            (oval(0.0, 2.6, 8.2, 7.8)?, SKIN),
            (mirrored(&mask)?, OUTLINE),
            (oval(-0.4, -5.8, 9.6, 5.0)?, GANGSTER),
            (oval(4.4, -2.6, 7.0, 1.9)?, GANGSTER),
            (mirrored(&[(0.0, 6.2), (3.2, 6.2), (2.0, 8.2), (0.0, 8.8)])?, WHITE),
        ];
        for x in [-3.7, 3.7] {
            parts.push((oval(x, 1.9, 2.5, 2.0)?, WHITE));
            parts.push((oval(x + 0.6, 1.9, 0.6, 0.6)?, OUTLINE));
        }
        self.head(token, parts)
    }

    /// A head with a moustache, and a wide hat with a star.
    fn sheriff(&mut self, token: Token) -> Option<()> {
        let moustache = [(0.0, 4.9), (2.2, 4.3), (4.8, 5.6), (6.6, 4.8), (5.0, 7.4), (0.0, 6.8)];
        let crown = [(0.0, -10.6), (3.6, -11.6), (5.6, -10.4), (6.8, -3.0), (0.0, -3.0)];
        let brim = [(0.0, -3.4), (7.0, -3.4), (11.6, -5.6), (10.8, -2.2), (6.5, -0.4), (0.0, -0.3)];
        let star = polygon((0..10u8).map(|corner| {
            let reach = if corner % 2 == 0 { 4.2 } else { 2.1 };
            let (x, y) = (f32::from(corner) * PI / 5.0).sin_cos();
            Point::from_xy(x * reach, -6.2 - y * reach)
        }))?;
        let parts = vec![
            (oval(0.0, 2.8, 7.8, 7.8)?, SKIN),
            (oval(-3.3, 2.1, 0.6, 0.9)?, OUTLINE),
            (oval(3.3, 2.1, 0.6, 0.9)?, OUTLINE),
            (mirrored(&moustache)?, MOUSTACHE),
            (mirrored(&crown)?, SHERIFF),
            (mirrored(&brim)?, SHERIFF),
            (star, GOLD),
        ];
        self.head(token, parts)
    }

    /// Draws a head's parts in turn, each in its colour and with an outline.
    fn head(&mut self, Token { centre, radius }: Token, parts: Vec<(Path, u32)>) -> Option<()> {
        let scale = radius / HEAD_RADIUS;
        let placing = Transform::from_scale(scale, scale).post_translate(centre.x, centre.y);
        for (part, rgb) in parts {
            let part = part.transform(placing)?;
            self.fill(&part, rgb);
            self.stroke(&part, OUTLINE, 0.7 * scale);
        }
        Some(())
    }

    fn fill(&mut self, path: &Path, rgb: u32) {
        self.0.fill_path(path, &paint(rgb), FillRule::EvenOdd, Transform::identity(), None);
    }

    fn stroke(&mut self, path: &Path, rgb: u32, width: f32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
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

fn oval(x: f32, y: f32, across: f32, down: f32) -> Option<Path> {
    PathBuilder::from_oval(Rect::from_ltrb(x - across, y - down, x + across, y + down)?)
}

/// A polygon whose left half mirrors its right.
fn mirrored(right_half: &[(f32, f32)]) -> Option<Path> {
    let right = right_half.iter().map(|&(x, y)| Point::from_xy(x, y));
    let left = right_half.iter().rev().map(|&(x, y)| Point::from_xy(-x, y));
    polygon(right.chain(left))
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
