//! The page's files. They are compiled in, so no request ever names a file on disk.

macro_rules! embed {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),+] };
}

const FILES: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "theme.css",
    "layout.css",
    "panels.css",
    "game.css",
    "main.js",
    "camera.js",
    "chosen.js",
    "connection.js",
    "requests.js",
    "diagram.js",
    "dom.js",
    "fields.js",
    "folding.js",
    "game.js",
    "history.js",
    "inspector.js",
    "keyboard.js",
    "messages.js",
    "parameters.js",
    "player.js",
    "problems.js",
    "pulse.js",
    "rows.js",
    "scale.js",
    "search.js",
    "secret.js",
    "timeline.js",
    "tree.js",
    "tuning.js",
    "variants.js",
];

/// The media type and the text of the file at a request's path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    Some((media_type, text))
}
