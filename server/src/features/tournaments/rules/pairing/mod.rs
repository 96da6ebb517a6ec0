//! Who meets whom. Players are counted from 0, and the same input gives the same pairs.

pub mod arena;
pub mod berger;
pub mod swiss;
#[cfg(test)]
mod tests;

/// The two players who meet, or the one who has a bye.
pub type Board = Vec<usize>;

/// Pairs all of `0..size` so that the pairs cost least in all. `size` must be even. `cost` is given
/// the lower player first, and each pair that is returned has the lower player first too.
fn cheapest_matching(size: usize, cost: impl Fn(usize, usize) -> i64) -> Vec<[usize; 2]> {
    let mut costs = vec![0; size * size];
    for one in 0..size {
        for other in one + 1..size {
            let cost = cost(one, other);
            costs[one * size + other] = cost;
            costs[other * size + one] = cost;
        }
    }
    let partners = integer_blossom::min_weight_perfect_matching(&costs, size);
    let pairs = partners.into_iter().enumerate().map(|(player, partner)| [player, partner]);
    pairs.filter(|[player, partner]| player < partner).collect()
}
