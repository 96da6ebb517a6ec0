//! All the clients, at their tables, and waiting for something to be true of each.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use catchme_protocol::ClientMessage;
use futures_util::{StreamExt, stream};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use super::Size;
use super::client::{self, Client, Hall};
use super::player::{CLOCK, Player};
use crate::site::{PATIENCE, Site};
use crate::socket::Socket;
use crate::trio::{start_game, terms};

pub struct Crowd {
    pub hall: Rc<Hall>,
    /// The clients of each game: its players first, and then a spectator on each gateway.
    pub tables: Vec<Vec<Rc<RefCell<Client>>>>,
    tasks: RefCell<JoinSet<()>>,
}

impl Crowd {
    pub async fn seat(site: &Site, size: Size) -> Crowd {
        let gateways = site.gateways.each_ref().map(|gateway| gateway.address.clone());
        let hall = Hall { gateways, killed_gateway: Cell::new(None), is_closing: Cell::new(false) };
        let mut crowd =
            Crowd { hall: Rc::new(hall), tables: Vec::new(), tasks: RefCell::default() };
        let seating = stream::iter(0..size.games + size.computer_games)
            .map(|number| crowd.table(site, number, number >= size.games));
        crowd.tables = seating.buffered(16).collect().await;
        crowd
    }

    /// Tables take turns at the four ways of putting two players on two gateways.
    async fn table(
        &self,
        site: &Site,
        number: usize,
        has_computer: bool,
    ) -> Vec<Rc<RefCell<Client>>> {
        let player = async |gateway: usize| {
            let session = site.core.guest().await;
            let socket = Socket::open(&self.hall.gateways[gateway], Some(&session.token)).await;
            (Client::new(gateway, Some(Player::new(session))), socket)
        };
        let mut seats = vec![player(number % 2).await];
        let game_id = if has_computer {
            // The top level in the largest house keeps the workers busy.
            let request = ClientMessage::PlayComputer { level: 6, terms: terms("castle", CLOCK) };
            seats[0].1.send(request).await.unwrap();
            seats[0].1.snapshot().await.unwrap().id
        } else {
            let mut guest = player(number / 2 % 2).await;
            let started = start_game(&mut seats[0].1, &mut guest.1, terms("cottage", CLOCK)).await;
            seats.push(guest);
            started.unwrap()
        };
        for (gateway, address) in self.hall.gateways.iter().enumerate() {
            seats.push((Client::new(gateway, None), Socket::open(address, None).await));
        }
        let start = |(client, socket)| {
            let client = Rc::new(RefCell::new(client));
            let run = client::run(client.clone(), socket, game_id.clone(), self.hall.clone());
            self.tasks.borrow_mut().spawn_local(run);
            client
        };
        seats.into_iter().map(start).collect()
    }

    pub fn clients(&self) -> impl Iterator<Item = Ref<'_, Client>> {
        self.tables.iter().flatten().map(|client| client.borrow())
    }

    /// Waits until `is_so` holds for every client, which it is given with its number. Panics as
    /// soon as any client has found something wrong.
    pub async fn until_each(&self, what: &str, is_so: impl Fn(usize, &Client) -> bool) {
        let began = Instant::now();
        loop {
            assert!(
                self.tasks.borrow_mut().try_join_next().is_none(),
                "a client failed before {what}"
            );
            match self.clients().enumerate().find(|(number, client)| !is_so(*number, client)) {
                None => return,
                Some((_, client)) => assert!(
                    began.elapsed() < PATIENCE,
                    "no {what} for a client of gateway {}, paused since {:?}, at {:?}",
                    client.gateway,
                    client.paused_at.map(|at| at.elapsed()),
                    client.views.last()
                ),
            }
            sleep(Duration::from_millis(10)).await;
        }
    }

    /// Waits until each of the `chosen` clients has heard two more moves, which shows that both
    /// sides can play.
    pub async fn until_playing(&self, chosen: impl Fn(usize) -> bool) {
        let before: Vec<_> = self.clients().map(|client| client.moves_heard).collect();
        let is_playing = |number, client: &Client| {
            !chosen(number)
                || client.paused_at.is_none() && client.moves_heard >= before[number] + 2
        };
        self.until_each("play", is_playing).await;
    }

    /// Has every game played out, and closes the sockets once each table agrees on its last game.
    pub async fn finish(&self) {
        self.hall.is_closing.set(true);
        let tables: Vec<_> =
            self.tables.iter().flat_map(|table| vec![table; table.len()]).collect();
        let is_done = |number: usize, client: &Client| {
            let last = client.views.last().unwrap();
            let is_there =
                |other: &Rc<RefCell<Client>>| other.borrow().views.last().unwrap().id == last.id;
            last.is_over() && tables[number].iter().all(is_there)
        };
        self.until_each("last game's end", is_done).await;
        self.tasks.borrow_mut().abort_all();
    }
}
