//! Reads the manual's Markdown.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// A fenced block of code.
pub struct Block {
    pub language: String,
    pub text: String,
}

impl Block {
    /// The file that the first line names, as in `-- machines/wolf.fsm`.
    pub fn file(&self) -> Option<&str> {
        let (mark, name) = self.text.lines().next()?.split_once(' ')?;
        let is_path = name.contains('.') && !name.contains(' ');
        (is_path && ["--", "//", "#", "---"].contains(&mark)).then_some(name)
    }
}

#[derive(Default)]
pub struct Page {
    /// From the root of the repository.
    pub name: String,
    pub blocks: Vec<Block>,
    pub headings: Vec<String>,
    /// Where its links and pictures point.
    pub links: Vec<String>,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

impl Page {
    pub fn all() -> Vec<Self> {
        let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
        let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
        let names = docs.map(|path| format!("docs/{}", path.file_name().unwrap().display()));
        names.chain(["README.md".into()]).map(|name| Self::read(&name)).collect()
    }

    pub fn read(name: &str) -> Self {
        let markdown = fs::read_to_string(root().join(name)).unwrap();
        let mut page = Self { name: name.into(), ..Self::default() };
        let (mut language, mut text) = (String::new(), String::new());
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    language = info.split(',').next().unwrap().into();
                    text.clear();
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Text(part) | Event::Code(part) => text.push_str(&part),
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.push(Block { language: language.clone(), text: text.clone() });
                }
                Event::End(TagEnd::Heading(_)) => page.headings.push(text.clone()),
                _ => {}
            }
        }
        page
    }

    pub fn blocks_in(&self, language: &str) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.language == language)
    }
}
