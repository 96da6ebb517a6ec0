//! An operator's commands. They work beside a running server, which obeys within two seconds.

use std::io::{self, Write};
use std::path::Path;

use catchme_protocol::{Player, PlayerKind};
use clap::Subcommand;

use super::arenas;
use crate::accounts::passwords;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::storage::{Access, Store};

const SHOWN_LINES: usize = 1000;

#[derive(Subcommand)]
pub enum Command {
    /// Give an account a new random password, and sign it out everywhere
    ResetPassword {
        /// The account's name or id
        player: String,
    },
    /// Ban a player: their sockets close, and their unfinished games are forfeited
    Ban {
        /// An account's name, or any player's id
        player: String,
        /// Lift the ban
        #[arg(long)]
        undo: bool,
    },
    /// Take a house out of every list, and its names out of its games
    HideHouse {
        house_id: String,
        /// Show it again
        #[arg(long)]
        undo: bool,
    },
    /// Print a game's chat, with each message's id and its author's
    ShowChat { game_id: String },
    /// Hide a chat message from everybody
    HideMessage { message_id: String },
    /// Schedule a public arena, daily or weekly
    AddArena(Box<arenas::NewArena>),
    /// Print the scheduled arenas, each with its number
    ListArenas,
    /// Stop a scheduled arena from recurring. One that is being played goes on
    RemoveArena { number: i64 },
    /// End a tournament now, as its organiser could
    EndTournament { tournament_id: String },
}

pub async fn run(db: &Path, command: Command) -> Result<(), String> {
    let (store, _) = Store::open(db, Access::Operator).await.map_err(|error| error.to_string())?;
    let done = carry_out(&store, command).await;
    store.close().await;
    let _ = writeln!(io::stdout(), "{}", done.map_err(|error| error.to_string())?);
    Ok(())
}

async fn carry_out(store: &Store, command: Command) -> Result<String, Box<dyn std::error::Error>> {
    Ok(match command {
        Command::ResetPassword { player } => {
            let player = find(store, &player).await?;
            if !matches!(player.kind, PlayerKind::Account | PlayerKind::Bot) {
                return Err(format!("{} has no account, and so no password.", player.name).into());
            }
            let password = ids::secret();
            store
                .reset_password(player.id.as_str().into(), passwords::hash_now(&password)?)
                .await?;
            format!("The new password of {} is {password}", player.name)
        }
        Command::Ban { player, undo } => {
            let player = find(store, &player).await?;
            if player.kind == PlayerKind::Computer {
                return Err("The computer cannot be banned.".into());
            }
            store.set_banned(player.id.as_str().into(), !undo).await?;
            format!("{} is {}.", player.name, if undo { "no longer banned" } else { "banned" })
        }
        Command::HideHouse { house_id, undo } => {
            store.set_house_hidden(house_id.as_str().into(), !undo).await?;
            format!("The house is {}.", if undo { "no longer hidden" } else { "hidden" })
        }
        Command::ShowChat { game_id } => {
            let lines = store.chat(store.game(&game_id).await?.seq, SHOWN_LINES).await?;
            let rows = lines.iter().map(|line| {
                format!(
                    "\n{:22}  {:22}  {}: {}",
                    line.id, line.author.id, line.author.name, line.text
                )
            });
            format!("{:22}  {:22}  TEXT{}", "MESSAGE", "AUTHOR", rows.collect::<String>())
        }
        Command::HideMessage { message_id } => store
            .hide_line(message_id)
            .await?
            .then_some("The message is hidden.")
            .ok_or("There is no such message.")?
            .to_owned(),
        Command::AddArena(arena) => arenas::add(store, *arena).await?,
        Command::ListArenas => arenas::list(store).await?,
        Command::RemoveArena { number } => store
            .remove_schedule(number)
            .await?
            .then_some("The arena is no longer scheduled.")
            .ok_or("No scheduled arena has that number.")?
            .to_owned(),
        Command::EndTournament { tournament_id } => {
            let header = store.tournament_header(&tournament_id).await?;
            store.order_end_of(header.id).await?;
            format!("{} is ended.", header.terms.name)
        }
    })
}

async fn find(store: &Store, name_or_id: &str) -> Result<Player> {
    match store.player(name_or_id).await {
        Err(error) if error.code == Code::PlayerNotFound => {
            let account = store.account(name_or_id).await?;
            store.player(&account.ok_or(error)?.id).await
        }
        found => found,
    }
}
