//! "Did you mean" for unknown names.

/// Lower case without underscores: the form in which keys and keywords are compared.
fn folded(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|&c| c != '_').map(|c| c.to_ascii_lowercase())
}

/// Whether `word` is `keyword`, in any letter case and with any underscores.
pub fn is_spelling_of(word: &str, keyword: &str) -> bool {
    word == keyword || folded(word).eq(folded(keyword))
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest_of(word, &mut candidates.into_iter())
}

/// Not generic, since every game waits for this crate to compile.
fn nearest_of<'a>(word: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance costs the product of the lengths, so a huge file gets a partial search.
    let mut budget = 200_000_usize;
    let word: String = folded(word).take(300).collect();
    let allowed = word.chars().count().max(3) / 3;
    let scored = candidates.map_while(|candidate| {
        budget = budget.checked_sub(1)?;
        if candidate.len().abs_diff(word.len()) > allowed * 4 + 2 {
            return Some((usize::MAX, candidate));
        }
        budget = budget.saturating_sub(word.len() * candidate.len());
        Some((strsim::osa_distance(&word, &folded(candidate).collect::<String>()), candidate))
    });
    let close = scored.filter(|&(distance, _)| distance <= allowed);
    close.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// Help for an unknown `word`: the nearest candidate, or else a list of them.
pub fn suggestion<'a>(word: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> String {
    guess(word, candidates).1
}

/// The same, after that candidate.
pub(crate) fn guess<'a>(
    word: &str,
    mut candidates: impl Iterator<Item = &'a str> + Clone,
) -> (Option<&'a str>, String) {
    match nearest(word, candidates.clone()) {
        Some(nearest) => (Some(nearest), format!("did you mean `{nearest}`?")),
        None => (None, choices(&mut candidates)),
    }
}

fn choices(candidates: &mut dyn Iterator<Item = &str>) -> String {
    const LISTED: usize = 12;
    let mut names: Vec<_> = candidates.take(LISTED + 1).map(|name| format!("`{name}`")).collect();
    if let Some(last) = names.get_mut(LISTED) {
        *last = "...".into();
    }
    if names.is_empty() {
        "none is declared, so declare it first".into()
    } else {
        format!("expected one of {}", names.join(", "))
    }
}
