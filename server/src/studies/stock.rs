//! Fresh houses, generated ahead in the background.

use std::collections::HashMap;
use std::sync::Arc;

use catchme_engine::Size;
use catchme_protocol::HouseSize;
use catchme_rules::House;

use crate::app::App;
use crate::base::error::Result;
use crate::base::lock::Lock;
use crate::storage::StoredHouse;

/// How many of each size are kept ready, from when that size is first asked for.
const STOCK: usize = 8;

/// A house here has no id yet, so nobody can study it.
#[derive(Default)]
pub struct HousePool(Lock<HashMap<HouseSize, Shelf>>);

#[derive(Default)]
struct Shelf {
    houses: Vec<House>,
    filling: bool,
}

pub fn stock_up(app: &Arc<App>, size: HouseSize) {
    if std::mem::replace(&mut app.pool.0.lock().entry(size).or_default().filling, true) {
        return;
    }
    let app = app.clone();
    tokio::spawn(async move {
        let is_short = || app.pool.0.lock().entry(size).or_default().houses.len() < STOCK;
        while is_short()
            && let Ok(house) = generate(&app, size).await
        {
            app.pool.0.lock().entry(size).or_default().houses.push(house);
        }
        app.pool.0.lock().entry(size).or_default().filling = false;
    });
}

/// Stores a house that nobody has seen.
pub async fn draw_house(app: &Arc<App>, size: HouseSize) -> Result<Arc<StoredHouse>> {
    let ready = app.pool.0.lock().entry(size).or_default().houses.pop();
    stock_up(app, size);
    let plan = match ready {
        Some(plan) => plan,
        None => generate(app, size).await?,
    };
    let id = app.store.add_house(&plan, None).await?;
    Ok(Arc::new(StoredHouse { id, plan, hidden: false }))
}

async fn generate(app: &App, size: HouseSize) -> Result<House> {
    let size = match size {
        HouseSize::Small => Size::Small,
        HouseSize::Medium => Size::Medium,
        HouseSize::Large => Size::Large,
    };
    app.crews.generators.run(move || catchme_engine::generate(size, rand::random())).await
}
