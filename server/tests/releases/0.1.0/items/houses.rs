//! `catchme-houses`.

use catchme_houses::{all, get};
use catchme_rules::House;

const _: fn() -> Box<dyn Iterator<Item = (&'static str, &'static House)> + Send + Sync> =
    || Box::new(all());
const _: fn(&str) -> Option<&'static House> = get;
