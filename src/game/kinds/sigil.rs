//! A sigil: a mirrored figure of strokes and terminals inside the octagon of Chaos, as an SVG path in a square of 100.

use std::fmt::Write;

use crate::dice::Rng;

const OCTAGON: &str = "M50 2 84 16 98 50 84 84 50 98 16 84 2 50 16 16Z";
/// The heights at which an arm may leave the stem, and how far out it may reach there and stay inside.
const LEVELS: [(i32, i32); 5] = [(26, 18), (38, 28), (50, 32), (62, 28), (74, 18)];

pub fn draw(rng: &mut Rng) -> String {
    let mut path = format!("{OCTAGON}M50 20V80");
    terminal(&mut path, rng.die(5), 50, 20, -1);
    terminal(&mut path, rng.die(5), 50, 80, 1);
    let count = 2 + rng.die(2) as usize;
    let ends = rng.shuffled(0..LEVELS.len());
    for end in ends.into_iter().take(count) {
        let (end_y, reach) = LEVELS[end];
        let start_y = LEVELS[(end as i32 + rng.die(5) - 3).clamp(0, LEVELS.len() as i32 - 1) as usize].0;
        let (reach, stroke, ending) = (reach - 3 * (rng.die(3) - 1), rng.die(3), rng.die(5));
        for x in [50 - reach, 50 + reach] {
            let _ = match stroke {
                1 => write!(path, "M50 {start_y}L{x} {end_y}"),
                2 => write!(path, "M50 {start_y}H{x}V{end_y}"),
                _ => write!(path, "M50 {start_y}Q{x} {start_y} {x} {end_y}"),
            };
            terminal(
                &mut path,
                ending,
                x,
                end_y,
                if end_y > start_y || (end_y == start_y && end_y > 50) { 1 } else { -1 },
            );
        }
    }
    path
}

/// `down` is 1 for a stroke that ends going down, and −1 for one going up.
fn terminal(path: &mut String, kind: i32, x: i32, y: i32, down: i32) {
    let _ = match kind {
        1 => write!(path, "M{x} {y}a3 3 0 0 0 0 {}a3 3 0 0 0 0 {}", 6 * down, -6 * down),
        2 => write!(path, "M{} {y}h8", x - 4),
        3 => write!(path, "M{} {}l4 {}l4 {}", x - 4, y - 4 * down, 4 * down, -4 * down),
        4 => write!(path, "M{} {}a4 4 0 0 {} 8 0", x - 4, y + 4 * down, i32::from(down > 0)),
        _ => write!(path, "M{x} {y}l3 {0}l-3 {0}l-3 {1}Z", 3 * down, -3 * down),
    };
}
