//! The commands that lead to a game. All that can fail early does so before the screen opens.

use std::path::Path;
use std::sync::Arc;

use catchme_engine::Size;
use catchme_protocol::{GameId, HouseSize, RoleChoice, Terms, WallId};
use catchme_rules::Position;

use crate::args::{Format, Place, Seat, Who};
use crate::failure::{Failure, Result};
use crate::referee::Referee;
use crate::screens::{self, Lobby, Outing, Screen, tour};
use crate::server::{Address, Identity, Member};
use crate::words::catalog;
use crate::{files, output, tty};

pub async fn lobby(who: &Who) -> Result<()> {
    let me = arrive(Identity::of(who)?).await?;
    tour(Screen::open(Some(me))?, Lobby::place(who)).await.map(drop)
}

pub async fn online(me: Member, outing: Outing) -> Result<()> {
    visit(me, screens::Place::Outing(outing)).await
}

/// Shows `place`, and prints its parting words once the screen is given back.
pub async fn visit(me: Member, place: screens::Place) -> Result<()> {
    let parting = tour(Screen::open(Some(me.clone()))?, place).await?;
    me.notice.inspect(|notice| output::remark(notice));
    parting.map_or(Ok(()), |parting| output::print(&parting))
}

pub async fn pair(who: &Who, outing: Outing) -> Result<()> {
    online(arrive(Identity::of(who)?).await?, outing).await
}

/// Goes to the lobby or the game that an id or a link names.
pub async fn by_link(who: &Who, target: &str, outing: fn(GameId) -> Outing) -> Result<()> {
    let (address, id) = Address::locate(target, &who.server)?;
    online(arrive(Identity::on(address, who)?).await?, outing(id.into())).await
}

/// The proposal of a game at `place`, whose house is uploaded first if it is a file.
pub async fn proposal(
    who: &Who,
    place: &Place,
    seat: &Seat,
    format: Format,
    needs_terminal: bool,
) -> Result<(Member, Terms)> {
    let (head_start, opening) = (place.head_start, opening(place));
    let place = (!format.rated).then_some(place);
    let fresh_house = place.and_then(|place| place.fresh);
    let mut terms = Terms { role: seat.role, clock: seat.clock, fresh_house, ..Terms::default() };
    (terms.duel, terms.rated) = (format.duel || format.rated, format.rated);
    let house = place.filter(|_| fresh_house.is_none()).map(|place| place.house.as_str());
    let mut address = Address::parse(&who.server)?;
    if let Some(target) = house.filter(|house| !files::is_meant(house)) {
        let (server, id) = Address::locate(target, &who.server)?;
        (address, terms.house_id) = (server, Some(id.into()));
    }
    let mut me = Identity::on(address, who)?.member().await?;
    if needs_terminal {
        tty::require()?;
    }

    if let Some(path) = house.filter(|house| files::is_meant(house)) {
        let house = super::house::store(&me.api, Path::new(path)).await?;
        let notices = house.notices.iter().map(|notice| catalog().remark(notice));
        me.notice = me.notice.into_iter().chain(notices).reduce(|all, next| all + " " + &next);
        terms.house_id = Some(house.id);
    }
    let mut proposal = terms;
    proposal.private_game = seat.watchers.as_deref().map(|who| who == "link");
    proposal.days_per_move = seat.days;
    (proposal.head_start, proposal.opening) = (head_start, opening);
    Ok((me, proposal))
}

fn opening(place: &Place) -> Vec<WallId> {
    place.opening.iter().copied().map(WallId).collect()
}

/// Against the computer at a level, or else between two people.
pub async fn offline(place: &Place, computer: Option<(u8, RoleChoice)>) -> Result<()> {
    let house = Arc::new(match place.fresh {
        Some(HouseSize::Small) => catchme_engine::generate(Size::Small, rand::random()),
        Some(HouseSize::Medium) => catchme_engine::generate(Size::Medium, rand::random()),
        Some(HouseSize::Large) => catchme_engine::generate(Size::Large, rand::random()),
        None => files::house(Path::new(&place.house))?,
    });
    let opening = opening(place);
    if Position::after(&house, &opening).map_err(Failure::refused)?.ending(&house).is_some() {
        return Err(Failure::Said(say!("error-bad_terms", why = "opening_over")));
    }
    let referee = match computer {
        Some((level, role)) => Referee::against_computer(house.clone(), level, role),
        None => Referee::between_people(house.clone()),
    };
    let referee = referee.after(opening).with_head_starts(place.head_start);
    tour(Screen::open(None)?, screens::Place::Offline(house, referee.into())).await.map(drop)
}

/// An unreachable server is the more useful thing to hear of, so the terminal is checked second.
async fn arrive(identity: Identity) -> Result<Member> {
    let me = identity.member().await?;
    tty::require().map(|()| me)
}
