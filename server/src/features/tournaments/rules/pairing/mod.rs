//! Who meets whom. Players are counted from 0, and the same input gives the same pairs.

pub mod arena;
pub mod berger;
pub mod swiss;
#[cfg(test)]
mod tests;

/// The pairs of `0..size` that cost least in all. `size` is even, and each pair is in order.
fn cheapest(size: usize, cost: impl Fn(usize, usize) -> i64) -> Vec<[usize; 2]> {
    let cell = |index: usize| match (index / size, index % size) {
        (one, other) if one == other => 0,
        (one, other) => cost(one.min(other), one.max(other)),
    };
    let costs: Vec<i64> = (0..size * size).map(cell).collect();
    let mates = integer_blossom::min_weight_perfect_matching(&costs, size).into_iter();
    mates.enumerate().filter(|(one, other)| one < other).map(Into::into).collect()
}
