//! `fsm lsp`: the Language Server Protocol, over [`fsm_ide`].

mod capabilities;
mod documents;
mod inbox;
mod lines;
mod offers;
mod queries;
mod rename;
mod server;

use std::io;

use crate::output::Failure;

#[derive(clap::Args)]
pub(crate) struct Lsp {
    /// Some editors pass this, and there is no other transport
    #[arg(long = "stdio", hide = true)]
    _stdio: bool,
}

pub(crate) fn serve() -> Result<(), Failure> {
    let inbox = inbox::Inbox::of(|| io::stdin().lock());
    server::Server::new(inbox, Box::new(io::stdout())).run()
}
