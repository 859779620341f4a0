//! The editor's features, on files in a folder. `§` marks the cursor.

mod any_text;
mod complete;
mod fix;
mod format;
mod format_properties;
mod look;
mod project;
mod rename;
mod rename_across_files;
