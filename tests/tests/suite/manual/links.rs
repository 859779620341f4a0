//! Links lead somewhere, and every page has one that leads to it.

use std::path::Path;

use super::page::{Page, root};

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

fn resolves(page: &Page, link: &str) -> bool {
    let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
    let here = Path::new(&page.name);
    let target = if file.is_empty() { here.into() } else { here.with_file_name(file) };
    let headings = || Page::read(target.to_str().unwrap()).headings;
    root().join(&target).exists()
        && (wanted.is_empty() || headings().iter().any(|heading| anchor(heading) == wanted))
}

#[test]
fn relative_links_resolve() {
    let mut broken = Vec::new();
    for page in Page::all() {
        let relative = page.links.iter().filter(|link| !link.contains("://"));
        let dead = relative.filter(|link| !resolves(&page, link));
        broken.extend(dead.map(|link| format!("{}: {link}", page.name)));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = Page::read("README.md");
    for Page { name, .. } in Page::all() {
        assert!(name == readme.name || readme.links.contains(&name), "no link to {name}");
    }
}
