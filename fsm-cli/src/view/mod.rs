//! `fsm view`: a page that shows and drives one agent of the real engine. `fsm attach` shows a game in it.

mod assets;
mod control;
mod describe;
mod folded;
mod live;
mod routes;
mod server;
mod simulator;
mod stage;
mod timeline;
mod tune;

use std::io::{self, Write};
use std::path::PathBuf;

use live::Live;
use routes::Subject;
use server::Server;
use simulator::Simulator;

use crate::attach::Link;
use crate::output::{self, Failure};

#[derive(clap::Args)]
pub(crate) struct View {
    /// The machine, which is reloaded whenever it is saved
    machine: PathBuf,
    #[command(flatten)]
    page: Page,
    /// Play this script into the timeline first; `-` reads standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

impl View {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        let mut simulator = Simulator::open(&self.machine)?;
        if let Some(path) = &self.script {
            simulator.play_script(output::read_script(path)?)?;
        }
        self.page.serve(&self.machine.display().to_string(), simulator)
    }
}

pub(crate) fn attach(link: Link, page: &Page) -> Result<(), Failure> {
    let name = link.game().name.clone();
    page.serve(&name, Live::open(link).map_err(Failure::Message)?)
}

#[derive(clap::Args)]
pub(crate) struct Page {
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Page {
    fn serve(&self, name: &str, mut subject: impl Subject) -> Result<(), Failure> {
        let mut server = Server::listen(self.port.unwrap_or(0))?;
        writeln!(io::stdout(), "{}", server.address()).map_err(Failure::Output)?;
        output::note(&format!("Showing {name}. Press Ctrl+C to stop."));
        if !self.no_open {
            server.open_browser();
        }
        server.serve(|call| routes::answer(call, &mut subject));
        Ok(())
    }
}
