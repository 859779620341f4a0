//! Changes a machine's own file, for `fsm fmt` and for tuning.

use std::path::Path;

use fsm_build::files::write_output;

/// Replaces the file's contents. The error is a message for the user.
pub(crate) fn rewrite(path: &Path, contents: &[u8]) -> Result<(), String> {
    let written = write_output(path, contents, &[]);
    written.map(drop).map_err(|error| format!("cannot write {}: {error}", path.display()))
}
