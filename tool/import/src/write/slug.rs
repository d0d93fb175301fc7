//! Turning a title in any script into a name in Latin letters.

/// `text` in Latin letters, digits and hyphens, and at most `most` of those.
pub fn slug(text: &str, most: usize) -> String {
    let known: String = text.chars().take(500).filter(|&c| c != '\u{fffd}' && c != '\'').collect();
    let latin = deunicode::deunicode_with_tofu(&known, " ").to_lowercase().replace('\'', "");
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    if slug.len() > most {
        slug.truncate(slug[..=most].rfind('-').unwrap_or(most));
    }
    slug
}

/// A slug made fit to name a package.
pub fn from_slug(slug: &str) -> String {
    match slug.starts_with(char::is_alphabetic) {
        true => slug.into(),
        false => format!("problem-{slug}").trim_end_matches('-').into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_makes_a_plain_name() {
        for (title, name) in [
            ("토마토", "tomato"),
            ("Ёжик в тумане", "iozhik-v-tumane"),
            ("A - ソーシャル", "a-sosiyaru"),
            ("Sultan's Pearls", "sultans-pearls"),
            ("../../x\"; $(y)", "x-y"),
            ("1000. A+B", "problem-1000-a-b"),
            ("\u{fffd}\u{fffd}", "problem"),
            ("one two three four five six", "one-two-three-four"),
        ] {
            assert_eq!(from_slug(&slug(title, 20)), name);
        }
    }
}
