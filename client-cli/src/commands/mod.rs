//! What each command does. This file only picks the function for the command line.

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
mod user;

use catchme_protocol::QuickPair;

use crate::args::{Args, Command, GlobalArgs, HouseCommand};
use crate::failure::Result;
use crate::{help, output, screens};

/// The width of the printed rules.
const RULES_COLUMNS: u16 = 80;

pub fn run(Args { command, global }: Args) -> Result<()> {
    match command {
        // These need no async runtime, and should not wait for one to start.
        Some(Command::Solve { search, each }) => solve::solve(&search, each),
        Some(Command::Hint { search, lookahead }) => solve::hint(&search, lookahead),
        Some(Command::Completions { shell }) => help::print_completions(shell),
        Some(Command::Manual { folder }) => help::write_manual(&folder),
        Some(Command::Rules) => output::print(&screens::rules_text(RULES_COLUMNS)),
        Some(command) => block_on(run_async(command, &global)),
        None => block_on(play::open_lobby(&global)),
    }
}

fn block_on(command: impl Future<Output = Result<()>>) -> Result<()> {
    // The worker thread serves the socket and the signals while the main thread is blocked, as it is
    // at a password prompt.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let result = runtime.block_on(command);
    // A search may still be running, and is not waited for.
    runtime.shutdown_background();
    result
}

async fn run_async(command: Command, global: &GlobalArgs) -> Result<()> {
    match command {
        Command::Host { start, terms, private, duel } => {
            play::host(global, &start, &terms, duel, private).await
        }
        Command::Computer { start, terms, level, offline: false } => {
            play::computer_online(global, &start, &terms, level).await
        }
        Command::Computer { start, terms, level, offline: true } => {
            play::computer_offline(&start, level, terms.role).await
        }
        Command::Local { start } => play::local(&start).await,
        Command::Pair { clock, rated, head_start } => {
            // `--rated` insists on a rated duel.
            let pairing =
                QuickPair { clock, rated, head_start, flexible: !rated, ..QuickPair::default() };
            play::pair(global, pairing).await
        }
        Command::Join { lobby } => join(global, lobby).await,
        Command::Watch { game } => watch(global, game).await,

        Command::Challenge { person, start, terms, duel, no_wait } => {
            challenges::challenge(global, &person, &start, &terms, duel, !no_wait).await
        }
        Command::Inbox { json, clear } => challenges::inbox(global, json, clear).await,
        Command::Accept(args) => challenges::accept(global, args.offer.as_deref()).await,
        Command::Decline(args) => challenges::decline(global, args.offer.as_deref()).await,
        Command::Withdraw(args) => challenges::withdraw(global, args.offer.as_deref()).await,

        Command::Tournaments { finished, own_tournaments, list } => {
            tournaments::list(global, finished, own_tournaments, &list).await
        }
        Command::Tournament(args) => tournaments::open(global, args).await,
        Command::Puzzle(args) => puzzle::open(global, args).await,
        Command::History(args) => lists::history(global, &args).await,
        Command::Replay { record, number, json } => {
            replay::replay(global, &record, number, json).await
        }
        Command::Export { game } => replay::export(global, &game).await,
        Command::House(command) => run_house_command(command, global).await,

        Command::Leaderboard { bots, list } => lists::leaderboard(global, bots, &list).await,
        Command::Players { search, online_bots, json } => {
            people::players(global, search.as_deref(), online_bots, json).await
        }
        Command::Player { person, json } => people::player(global, &person, json).await,
        Command::Follow { person } => people::set_following(global, &person, true).await,
        Command::Unfollow { person } => people::set_following(global, &person, false).await,
        Command::Report { reported, about, note } => {
            people::report(global, &reported, &about, note).await
        }
        Command::Settings { challenges, hidden, json } => {
            people::settings(global, challenges, hidden, json).await
        }

        Command::Whoami { json } => account::whoami(global, json).await,
        Command::Register { account, not_guest } => {
            account::register(global, account, !not_guest).await
        }
        Command::SignIn { account, bring_guest } => {
            account::sign_in(global, account, bring_guest).await
        }
        Command::SignOut => account::sign_out(global).await,
        Command::Recover { account, bring_guest } => {
            account::recover(global, &account, bring_guest).await
        }
        Command::RecoveryCode => account::renew_recovery_code(global).await,
        Command::Guests { guest: None, .. } => account::list_guests(global),
        Command::Guests { guest: Some(guest), forget: false } => {
            account::return_as_guest(global, &guest).await
        }
        Command::Guests { guest: Some(guest), forget: true } => {
            account::forget_guest(global, &guest).await
        }

        Command::Solve { .. }
        | Command::Hint { .. }
        | Command::Completions { .. }
        | Command::Manual { .. }
        | Command::Rules => unreachable!("`run` handles these without a runtime"),
    }
}

async fn run_house_command(command: HouseCommand, global: &GlobalArgs) -> Result<()> {
    match command {
        HouseCommand::Show { house, report, json } => {
            house::show(global, &house, report, json).await
        }
        HouseCommand::List { search, builtin, mine, list } => {
            lists::houses(global, search.as_deref(), builtin, mine, &list).await
        }
        HouseCommand::Upload { file, json } => house::upload(global, &file, json).await,
        HouseCommand::Publish { id } => house::set_published(global, &id, true).await,
        HouseCommand::Withdraw { id } => house::set_published(global, &id, false).await,
        HouseCommand::Rename { id, new_name } => house::rename(global, &id, new_name).await,
        HouseCommand::Delete { id } => house::delete(global, &id).await,
    }
}

/// `target` may be an invitation to a site, a tournament or a lobby.
async fn join(global: &GlobalArgs, target: String) -> Result<()> {
    if target.contains("/invite/") {
        account::accept_invitation(global, &target).await
    } else if tournaments::is_tournament(global, &target).await? {
        tournaments::join(global, target).await
    } else {
        play::join_lobby(global, &target).await
    }
}

/// `target` may be a tournament or a game.
async fn watch(global: &GlobalArgs, target: String) -> Result<()> {
    if tournaments::is_tournament(global, &target).await? {
        tournaments::watch(global, target).await
    } else {
        play::watch_game(global, &target).await
    }
}
