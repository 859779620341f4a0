//! Opens a browser without putting the address on a command line, where other users can read it.

use std::io::{self, Write};

use tempfile::TempPath;

/// A page that leads to the address. Only this user can read it, and it is deleted on drop.
pub(super) struct Launcher {
    _page: TempPath,
}

impl Launcher {
    pub(super) fn open(address: &str) -> io::Result<Self> {
        let mut page = tempfile::Builder::new().prefix("fsm-view-").suffix(".html").tempfile()?;
        writeln!(
            page,
            "<!doctype html><title>fsm view</title>\
             <meta http-equiv=\"refresh\" content=\"0;url={address}\">\
             <a href=\"{address}\">Open the viewer</a>"
        )?;
        let page = page.into_temp_path();
        open::that_detached(&page)?;
        Ok(Self { _page: page })
    }
}
