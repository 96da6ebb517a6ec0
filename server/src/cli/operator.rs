//! An operator's commands. They work beside a running server, which obeys within two seconds.

use std::io::{self, Write};
use std::path::Path;

use catchme_protocol::{GameId, HouseId, Player, PlayerKind, StudyId, TournamentId};
use clap::Subcommand;
use url::Url;

use super::arenas;
use crate::base::config::BackupPlan;
use crate::base::error::{Code, Result};
use crate::base::names::Name;
use crate::db::{Access, Backups, Db};
use crate::features::moderation::{ActRequest, ActResult};
use crate::features::moderation_log::{ActKind, Actor};
use crate::features::players::NewAccount;
use crate::features::{
    accounts, games, houses, matches, members, moderation, players, studies, tournaments,
};

const SHOWN_LINES: usize = 1000;

/// What a command prints, or why it failed.
type Printed = Result<String, Box<dyn std::error::Error>>;

#[derive(Subcommand)]
pub enum Command {
    /// Let an account keep order in the browser, at /moderation
    AddModerator {
        /// The account's name or id
        player: String,
        /// Make an account of that name, and print its password
        #[arg(long)]
        create: bool,
    },
    /// Make a moderator an ordinary account again
    RemoveModerator {
        /// The account's name or id
        player: String,
    },
    /// Print the moderators, each with their id
    ListModerators,
    /// Print a new link that lets people into a site for members only
    Invite {
        /// Whom it is for. Only moderators see this
        label: String,
        /// The address that people open
        #[arg(long, env = "CATCHME_PUBLIC_URL", value_name = "URL")]
        public_url: Option<Url>,
    },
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
        house_id: HouseId,
        /// Show it again
        #[arg(long)]
        undo: bool,
    },
    /// Hide a study from everybody but its author and the moderators
    HideStudy {
        study_id: StudyId,
        /// Show it again
        #[arg(long)]
        undo: bool,
    },
    /// Print a game's chat, with each message's id and its author's
    ShowChat { game_id: GameId },
    /// Hide a chat message from everybody
    HideMessage { message_id: String },
    /// Schedule a public arena, daily or weekly
    AddArena(Box<arenas::NewArena>),
    /// Print the scheduled arenas, each with its number
    ListArenas,
    /// Stop a scheduled arena from recurring. One that is being played goes on
    RemoveArena { number: i64 },
    /// End a tournament now, as its organiser could
    EndTournament { tournament_id: TournamentId },
}

pub async fn run(db: &Path, plan: &BackupPlan, command: Command) -> Result<(), String> {
    let opened = Db::open(db, Access::Operator, &Backups::new(db, plan)).await;
    let (db, _) = opened.map_err(|error| error.to_string())?;
    let done = carry_out(&db, command).await;
    db.close().await;
    let _ = writeln!(io::stdout(), "{}", done.map_err(|error| error.to_string())?);
    Ok(())
}

async fn carry_out(db: &Db, command: Command) -> Printed {
    Ok(match command {
        Command::AddModerator { player, create } => add_moderator(db, &player, create).await?,
        Command::RemoveModerator { player } => {
            let player = find(db, &player).await?;
            act(db, ActKind::RemoveModerator, &player.id).await?;
            format!("{} is no longer a moderator.", player.name)
        }
        Command::ListModerators => {
            let rows = moderation::list_moderators(db).await?.into_iter().map(|entry| entry.player);
            let rows = rows.map(|player| format!("\n{:22}  {}", player.id, player.name));
            format!("{:22}  NAME{}", "ID", rows.collect::<String>())
        }
        Command::Invite { label, public_url } => {
            let code = members::invite(db, Actor::Operator, &label).await?.code;
            let site = public_url.as_ref().map_or("", |url| url.as_str().trim_end_matches('/'));
            format!("{site}/invite/{code}")
        }
        Command::ResetPassword { player } => {
            let player = find(db, &player).await?;
            if !matches!(player.kind, PlayerKind::Account | PlayerKind::Bot) {
                return Err(format!("{} has no account, and so no password.", player.name).into());
            }
            let password = act(db, ActKind::ResetPassword, &player.id).await?.password;
            format!("The new password of {} is {}", player.name, password.unwrap_or_default())
        }
        Command::Ban { player, undo } => {
            let player = find(db, &player).await?;
            if player.kind == PlayerKind::Computer {
                return Err("The computer cannot be banned.".into());
            }
            act_or_lift(db, ActKind::Ban, &player.id, undo).await?;
            format!("{} is {}.", player.name, if undo { "no longer banned" } else { "banned" })
        }
        Command::HideHouse { house_id, undo } => {
            houses::true_house_name(db, &house_id).await?;
            act_or_lift(db, ActKind::HideHouse, &house_id, undo).await?;
            format!("The house is {}.", if undo { "no longer hidden" } else { "hidden" })
        }
        Command::HideStudy { study_id, undo } => {
            studies::check_exists(db, &study_id).await?;
            act_or_lift(db, ActKind::HideStudy, &study_id, undo).await?;
            format!("The study is {}.", if undo { "no longer hidden" } else { "hidden" })
        }
        Command::ShowChat { game_id } => {
            let lines =
                matches::latest_chat(db, games::find(db, &game_id).await?.seq, SHOWN_LINES).await?;
            let rows = lines.iter().map(|line| {
                format!(
                    "\n{:22}  {:22}  {}: {}",
                    line.id, line.author.id, line.author.name, line.text
                )
            });
            format!("{:22}  {:22}  TEXT{}", "MESSAGE", "AUTHOR", rows.collect::<String>())
        }
        Command::HideMessage { message_id } => {
            act(db, ActKind::HideMessage, &message_id).await?;
            "The message is hidden.".to_owned()
        }
        Command::AddArena(arena) => arenas::add(db, *arena).await?,
        Command::ListArenas => arenas::list(db).await?,
        Command::RemoveArena { number } => tournaments::remove_schedule(db, number)
            .await?
            .then_some("The arena is no longer scheduled.")
            .ok_or("No scheduled arena has that number.")?
            .to_owned(),
        Command::EndTournament { tournament_id } => {
            let header = tournaments::find_header(db, &tournament_id).await?;
            act(db, ActKind::EndTournament, &header.id).await?;
            format!("{} is ended.", header.terms.name)
        }
    })
}

async fn act(db: &Db, kind: ActKind, target_id: &str) -> Result<ActResult> {
    ActRequest::new(kind, target_id).carry_out(db, Actor::Operator).await
}

async fn act_or_lift(db: &Db, kind: ActKind, target_id: &str, undo: bool) -> Result<()> {
    match undo {
        true => {
            moderation::undo_act_in_force(db, Actor::Operator, kind, target_id.to_owned()).await
        }
        false => act(db, kind, target_id).await.map(drop),
    }
}

async fn add_moderator(db: &Db, name: &str, create: bool) -> Printed {
    let (player, password) = if create {
        let password = accounts::random_password().await?;
        let account = NewAccount { guest: None, name: Name::new(name)?, is_bot: false };
        (
            accounts::register_for_operator(db, account, password.hash).await?,
            format!(" The password is {}", password.text),
        )
    } else {
        let player = find(db, name).await.map_err(|error| match error.code {
            Code::PlayerNotFound => {
                "There is no such account. To make it, add --create.".to_owned()
            }
            _ => error.to_string(),
        });
        (player?, String::new())
    };
    act(db, ActKind::AddModerator, &player.id).await?;
    Ok(format!("{} is a moderator.{password}", player.name))
}

async fn find(db: &Db, name_or_id: &str) -> Result<Player> {
    match players::find(db, &name_or_id.into()).await {
        Err(error) if error.code == Code::PlayerNotFound => {
            let account = accounts::find_account(db, name_or_id).await?;
            players::find(db, &account.ok_or(error)?.id).await
        }
        found => found,
    }
}
