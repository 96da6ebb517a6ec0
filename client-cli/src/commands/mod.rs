//! What each command does.

mod account;
mod house;
mod lists;
mod play;
mod replay;
mod solve;

use crate::args::{Args, Command, HouseCommand, Who};
use crate::failure::Result;
use crate::screens::outing::Outing;

pub fn run(Args { command, who }: Args) -> Result<()> {
    match command {
        // The searches need no runtime, and should not wait for one to start.
        Some(Command::Solve { study, each }) => solve::solve(&study, each),
        Some(Command::Hint { study, lookahead }) => solve::hint(&study, lookahead),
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

async fn run_async(command: Option<Command>, who: &Who) -> Result<()> {
    let Some(command) = command else { return play::lobby(who).await };
    match command {
        Command::Host { place, seat, private, duel, rated } => {
            let (me, mut proposal) = play::proposal(who, (!rated).then_some(&place), &seat).await?;
            let terms = &mut proposal.terms;
            (terms.private, terms.duel, terms.rated) = (private, duel || rated, rated);
            play::online(me, Outing::Host(proposal)).await
        }
        Command::Computer { place, seat, level, offline: false } => {
            let (me, proposal) = play::proposal(who, Some(&place), &seat).await?;
            play::online(me, Outing::Computer { level, proposal }).await
        }
        Command::Computer { place, seat, level, .. } => {
            play::offline(&place, Some((level, seat.role))).await
        }
        Command::Local { place } => play::offline(&place, None).await,
        Command::Join { lobby } => play::by_link(who, &lobby, Outing::Join).await,
        Command::Watch { game } => play::by_link(who, &game, Outing::Watch).await,
        Command::Pair { clock, rated } => play::pair(who, Outing::Pair { clock, rated }).await,
        Command::History(filters) => lists::history(who, &filters).await,
        Command::Leaderboard(listing) => lists::leaderboard(who, &listing).await,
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
        Command::Register { account } => account::register(who, account).await,
        Command::SignIn { account } => account::sign_in(who, account).await,
        Command::SignOut => account::sign_out(who).await,
        Command::Solve { .. } | Command::Hint { .. } => unreachable!("run without a runtime"),
    }
}
