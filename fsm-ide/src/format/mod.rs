//! The one style of `.fsm` files. `docs/editors.md` describes it.

mod atoms;
mod measure;
mod print;

use fsm_lang::Report;
use fsm_lang::editor::check_syntax;

use crate::syntax::Tree;

const MARK: char = '\u{FEFF}';

/// The text in that style.
///
/// # Errors
///
/// Its syntax errors.
pub fn format_text(path: &str, text: &str) -> Result<String, Report> {
    check_syntax(path, text.as_bytes())?;
    Ok(laid_out(text))
}

/// The same for a file as it is saved, which keeps its encoding and any byte order mark.
///
/// # Errors
///
/// Its syntax errors.
pub fn format_file(path: &str, bytes: &[u8]) -> Result<Vec<u8>, Report> {
    check_syntax(path, bytes)?;
    let (text, encoding, _) = encoding_rs::UTF_8.decode(bytes);
    let mark = &bytes[..encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length)];
    let formatted = laid_out(&text);
    let mut saved = mark.to_vec();
    if encoding == encoding_rs::UTF_8 {
        // A comment may be in an older encoding. Its bytes come back in the order that they went.
        let mut replaced = bytes.utf8_chunks().flat_map(|chunk| {
            let real = chunk.valid().matches(char::REPLACEMENT_CHARACTER).map(str::as_bytes);
            real.chain(Some(chunk.invalid()).filter(|invalid| !invalid.is_empty()))
        });
        for piece in formatted.split(char::REPLACEMENT_CHARACTER) {
            saved.extend(piece.bytes().chain(replaced.next().unwrap_or_default().iter().copied()));
        }
    } else {
        let write =
            if encoding == encoding_rs::UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        saved.extend(formatted.encode_utf16().flat_map(write));
    }
    Ok(saved)
}

fn laid_out(text: &str) -> String {
    let unmarked = text.strip_prefix(MARK).unwrap_or(text);
    let line_end = Tree::line_end_of(unmarked);
    let tree = Tree::parse(unmarked.replace("\r\n", "\n").replace('\r', "\n").into());
    text[..text.len() - unmarked.len()].to_owned() + &print::file(&tree).replace('\n', line_end)
}
