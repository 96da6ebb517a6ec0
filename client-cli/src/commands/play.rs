//! The commands that lead to a game. Whatever can fail early does so before the screen opens.

use std::path::Path;
use std::sync::Arc;

use catchme_engine::Size;
use catchme_protocol::{HouseSize, QuickPair, RoleChoice, Terms, WallId};
use catchme_rules::{House, Position};

use super::{house, user};
use crate::args::{DuelArgs, GlobalArgs, StartArgs, TermsArgs};
use crate::failure::{Failure, Result};
use crate::offline_server::OfflineServer;
use crate::server::{Address, Identity, User};
use crate::ui::{Destination, GameRequest};
use crate::{files, phrases, screens};

/// `catchme` with no command.
pub async fn open_lobby(global: &GlobalArgs) -> Result<()> {
    let me = user::for_screen(Identity::load(global)?).await?;
    screens::show(Some(me), Destination::Lobby(global.clone())).await?;
    Ok(())
}

pub async fn host(
    global: &GlobalArgs,
    start: &StartArgs,
    terms: &TermsArgs,
    duel: DuelArgs,
    private: bool,
) -> Result<()> {
    let mut me = user_on_houses_server(global, start).await?;
    let terms =
        Terms { private, or_join: !private, ..build_terms(&mut me, start, terms, duel).await? };
    play_online(me, GameRequest::Host(terms)).await
}

pub async fn computer_online(
    global: &GlobalArgs,
    start: &StartArgs,
    terms: &TermsArgs,
    level: u8,
) -> Result<()> {
    let mut me = user_on_houses_server(global, start).await?;
    let terms = build_terms(&mut me, start, terms, DuelArgs::default()).await?;
    play_online(me, GameRequest::Computer { level, terms }).await
}

pub async fn pair(global: &GlobalArgs, pairing: QuickPair) -> Result<()> {
    let me = user::for_screen(Identity::load(global)?).await?;
    play_online(me, GameRequest::QuickPair(pairing)).await
}

pub async fn join_lobby(global: &GlobalArgs, id_or_link: &str) -> Result<()> {
    let (address, id) = Address::split_link(id_or_link, &global.server)?;
    let me = user::for_screen(Identity::load_for(address, global)?).await?;
    play_online(me, GameRequest::Join(id.into())).await
}

pub async fn watch_game(global: &GlobalArgs, id_or_link: &str) -> Result<()> {
    let (address, id) = Address::split_link(id_or_link, &global.server)?;
    let me = user::for_screen(Identity::load_for(address, global)?).await?;
    play_online(me, GameRequest::Watch(id.into())).await
}

async fn play_online(me: User, request: GameRequest) -> Result<()> {
    user::show_screen(me, Destination::OnlineGame(request)).await
}

/// A link to a house names the server to play on. For an id or a file, `--server` does.
async fn user_on_houses_server(global: &GlobalArgs, start: &StartArgs) -> Result<User> {
    let mut address = Address::parse(&global.server)?;
    if !files::is_file_argument(&start.house) {
        (address, _) = Address::split_link(&start.house, &global.server)?;
    }
    user::for_screen(Identity::load_for(address, global)?).await
}

/// The terms that the arguments ask for. A house that is a file is uploaded first, and any notices
/// about how it was read are added to the user's notice.
pub async fn build_terms(
    me: &mut User,
    start: &StartArgs,
    args: &TermsArgs,
    duel: DuelArgs,
) -> Result<Terms> {
    let mut terms = Terms {
        role: args.role,
        clock: args.clock,
        days_per_move: args.days,
        private_game: args.watchers.as_deref().map(|watchers| watchers == "link"),
        duel: duel.duel || duel.rated,
        rated: duel.rated,
        fresh_house: start.fresh,
        head_start: start.head_start,
        opening: opening(start),
        ..Terms::default()
    };
    // For these the server makes the house, and `start.house` is only the default.
    if terms.rated || terms.fresh_house.is_some() {
        return Ok(terms);
    }
    if files::is_file_argument(&start.house) {
        let uploaded = house::upload_file(&me.api, Path::new(&start.house)).await?;
        if let Some(notices) = phrases::file_notices(&uploaded.notices) {
            me.notice = Some(match &me.notice {
                Some(earlier) => format!("{earlier} {notices}"),
                None => notices,
            });
        }
        terms.house_id = Some(uploaded.id);
    } else {
        let (_, id) = Address::split_link(&start.house, &me.api.address.to_string())?;
        terms.house_id = Some(id.into());
    }
    Ok(terms)
}

fn opening(start: &StartArgs) -> Vec<WallId> {
    start.opening.iter().copied().map(WallId).collect()
}

pub async fn computer_offline(start: &StartArgs, level: u8, role: RoleChoice) -> Result<()> {
    play_offline(OfflineServer::against_computer(offline_house(start)?, level, role), start).await
}

pub async fn local(start: &StartArgs) -> Result<()> {
    play_offline(OfflineServer::between_people(offline_house(start)?), start).await
}

fn offline_house(start: &StartArgs) -> Result<Arc<House>> {
    let size = match start.fresh {
        Some(HouseSize::Small) => Size::Small,
        Some(HouseSize::Medium) => Size::Medium,
        Some(HouseSize::Large) => Size::Large,
        None => return files::builtin_or_file_house(Path::new(&start.house)).map(Arc::new),
    };
    Ok(Arc::new(catchme_engine::generate(size, rand::random())))
}

async fn play_offline(server: OfflineServer, start: &StartArgs) -> Result<()> {
    let house = server.house();
    let opening = opening(start);
    let position = Position::after(&house, &opening).map_err(Failure::refused)?;
    if position.ending(&house).is_some() {
        return Err(Failure::Other(say!("error-bad_terms", why = "opening_over")));
    }
    let server = server.with_opening(opening).with_head_starts(start.head_start);
    screens::show(None, Destination::OfflineGame(server.into())).await?;
    Ok(())
}
