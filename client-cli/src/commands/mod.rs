//! What each command does.

mod account;
mod challenges;
mod house;
mod lists;
mod people;
mod play;
mod puzzle;
mod replay;
mod solve;
mod tournaments;

use crate::args::{Args, Command, Format, HouseCommand, Who};
use crate::failure::Result;
use crate::screens::{self, Outing};
use crate::server::{Identity, Member};
use crate::{help, output};

pub fn run(Args { command, who }: Args) -> Result<()> {
    match command {
        // The searches need no runtime, and should not wait for one to start.
        Some(Command::Solve { study, each }) => solve::solve(&study, each),
        Some(Command::Hint { study, lookahead }) => solve::hint(&study, lookahead),
        Some(Command::Completions { shell }) => help::completions(shell),
        Some(Command::Manual { folder }) => help::manual(&folder),
        Some(Command::Rules) => output::print(&screens::rules_text(80)),
        command => {
            // One worker keeps the socket and the signals served while the main thread blocks.
            let runtime = tokio::runtime::Builder::new_multi_thread()
                .worker_threads(1)
                .enable_all()
                .build()?;
            let result = runtime.block_on(run_async(command, &who));
            runtime.shutdown_background();
            result
        }
    }
}

/// The saved player or a new guest, for a command that prints.
async fn member(identity: Identity) -> Result<Member> {
    let mut me = identity.member().await?;
    me.notice.take().inspect(|notice| output::remark(notice));
    Ok(me)
}

async fn run_async(command: Option<Command>, who: &Who) -> Result<()> {
    let Some(command) = command else { return play::lobby(who).await };
    match command {
        Command::Host { place, seat, private, format } => {
            let (me, mut proposal) = play::proposal(who, &place, &seat, format, true).await?;
            proposal.private = private;
            play::online(me, Outing::Host(proposal)).await
        }
        Command::Challenge { person, place, seat, format, no_wait } => {
            challenges::challenge(who, &person, &place, &seat, format, !no_wait).await
        }
        Command::Inbox { json, clear } => challenges::inbox(who, json, clear).await,
        Command::Accept(it) => challenges::accept(who, it.offer.as_deref()).await,
        Command::Decline(it) => challenges::refuse(who, it.offer.as_deref(), false).await,
        Command::Withdraw(it) => challenges::refuse(who, it.offer.as_deref(), true).await,
        Command::Computer { place, seat, level, offline: false } => {
            let (me, proposal) =
                play::proposal(who, &place, &seat, Format::default(), true).await?;
            play::online(me, Outing::Computer { level, proposal }).await
        }
        Command::Computer { place, seat, level, .. } => {
            play::offline(&place, Some((level, seat.role))).await
        }
        Command::Local { place } => play::offline(&place, None).await,
        Command::Join { lobby } if lobby.contains("/invite/") => account::enter(who, &lobby).await,
        Command::Join { lobby } => tournaments::follow(who, lobby, Outing::Join).await,
        Command::Watch { game } => tournaments::follow(who, game, Outing::Watch).await,
        Command::Pair { clock, rated, head_start } => {
            play::pair(who, Outing::pair(clock, rated, head_start)).await
        }
        Command::Tournaments { finished, own_tournaments, listing } => {
            tournaments::list(who, finished, own_tournaments, &listing).await
        }
        Command::Tournament(wish) => tournaments::attend(who, wish).await,
        Command::Puzzle(choice) => puzzle::solve(who, choice).await,
        Command::History(filters) => lists::history(who, &filters).await,
        Command::Leaderboard { bots, listing } => lists::leaderboard(who, bots, &listing).await,
        Command::Players { search, online_bots, json } => {
            people::players(who, search.as_deref(), online_bots, json).await
        }
        Command::Player { person, json } => people::player(who, &person, json).await,
        Command::Follow { person } => people::follow(who, &person, true).await,
        Command::Unfollow { person } => people::follow(who, &person, false).await,
        Command::Report { reported, about, note } => {
            people::report(who, &reported, &about, note).await
        }
        Command::Settings { challenges, hidden, json } => {
            people::settings(who, challenges, hidden, json).await
        }
        Command::Replay { record, json } => replay::replay(who, &record, json).await,
        Command::Export { game } => replay::export(who, &game).await,
        Command::House(command) => match command {
            HouseCommand::Show { house, report, json } => {
                house::show(who, &house, report, json).await
            }
            HouseCommand::List { search, builtin, mine, listing } => {
                lists::houses(who, search.as_deref(), builtin, mine, &listing).await
            }
            HouseCommand::Upload { file, json } => house::upload(who, &file, json).await,
            HouseCommand::Publish { id } => house::publish(who, &id, true).await,
            HouseCommand::Withdraw { id } => house::publish(who, &id, false).await,
            HouseCommand::Rename { id, new_name } => house::rename(who, &id, new_name).await,
            HouseCommand::Delete { id } => house::delete(who, &id).await,
        },
        Command::Whoami { json } => account::whoami(who, json).await,
        Command::Register { account, not_guest } => {
            account::register(who, account, !not_guest).await
        }
        Command::SignIn { account, bring_guest } => {
            account::sign_in(who, account, bring_guest).await
        }
        Command::Recover { account, bring_guest } => {
            account::recover(who, &account, bring_guest).await
        }
        Command::Guests { guest: None, .. } => account::list_guests(who),
        Command::Guests { guest: Some(guest), forget } => {
            account::choose_guest(who, &guest, forget).await
        }
        Command::RecoveryCode => account::renew_recovery_code(who).await,
        Command::SignOut => account::sign_out(who).await,
        Command::Solve { .. }
        | Command::Hint { .. }
        | Command::Completions { .. }
        | Command::Manual { .. }
        | Command::Rules => unreachable!("run without a runtime"),
    }
}
