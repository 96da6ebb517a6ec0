//! Running as a gateway.

use clap::Args;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    logs: super::process::Logs,
    #[command(flatten)]
    nats: super::nats::Flags,
}

pub async fn run(flags: Flags) -> Result<(), String> {
    flags.logs.start();
    flags.nats.required("gateway")?;
    Err("This version has no gateways.".to_owned())
}
