//! Putting a problem's title and the like into a template, so that they stay text.

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Toml,
}

/// Where in a source file a placeholder stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Code,
    Comment,
    Quotes,
}

/// Replaces each `{{key}}`. A line that is only a comment is left out if none of its values is known.
pub fn fill(template: &str, language: Language, values: &[(&str, Option<&str>)]) -> String {
    let values: Vec<_> =
        values.iter().map(|(key, value)| (format!("{{{{{key}}}}}"), value)).collect();
    let says_nothing = |line: &str| {
        let mut used = values.iter().filter(|(key, _)| line.contains(key)).peekable();
        line.trim_start().starts_with(language.comment())
            && used.peek().is_some()
            && used.all(|(_, value)| value.is_none())
    };
    let template: String =
        template.split_inclusive('\n').filter(|line| !says_nothing(line)).collect();
    let (mut filled, mut rest) = (String::new(), template.trim_start_matches(['\r', '\n']));
    while let Some((at, key, value)) =
        values.iter().filter_map(|(key, value)| Some((rest.find(key)?, key, value))).min()
    {
        filled += &rest[..at];
        filled += &language.as_text(value.unwrap_or_default(), language.place_after(&filled));
        rest = &rest[at + key.len()..];
    }
    filled + rest
}

impl Language {
    fn comment(self) -> &'static str {
        if self == Language::Rust {
            "//"
        } else {
            "#"
        }
    }

    fn place_after(self, source: &str) -> Place {
        let (mut rest, is_rust) = (source, self == Language::Rust);
        // What ends each comment or string that is open. Only Rust's block comments nest.
        let mut open = Vec::<String>::new();
        let mut is_raw = false;
        while let Some(next) = rest.chars().next() {
            let mut length = next.len_utf8();
            let hashes = rest
                .strip_prefix('r')
                .filter(|_| is_rust)
                .and_then(|after| after.split_once('"'))
                .map(|split| split.0);
            match open.last().map(String::as_str) {
                Some(end) if rest.starts_with(end) => {
                    length = open.pop().map_or(0, |end| end.len())
                }
                None | Some("*/") if is_rust && rest.starts_with("/*") => {
                    open.push("*/".into());
                    length = 2;
                }
                Some("\"") if next == '\\' && !is_raw => {
                    length += rest[1..].chars().next().map_or(0, char::len_utf8)
                }
                Some(_) => {}
                None if rest.starts_with(self.comment()) => open.push("\n".into()),
                None if is_rust && (rest.starts_with("'\"'") || rest.starts_with("\\\"'")) => {
                    length = 3
                }
                None if next == '"' || next == '\'' && !is_rust => {
                    open.push(next.into());
                    is_raw = false;
                }
                None => {
                    if let Some(hashes) = hashes.filter(|hashes| hashes.chars().all(|c| c == '#')) {
                        open.push(format!("\"{hashes}"));
                        (length, is_raw) = (hashes.len() + 2, true);
                    }
                }
            }
            rest = &rest[length..];
        }
        match open.last().map(String::as_str) {
            None => Place::Code,
            Some("\n" | "*/") => Place::Comment,
            Some(_) => Place::Quotes,
        }
    }

    fn as_text(self, value: &str, place: Place) -> String {
        // rustc refuses the characters that change the direction of text, even in a comment.
        let is_space = |c: char| {
            c.is_control()
                || c.is_whitespace()
                || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let line =
            value.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let escape = |c: char| match (c, self) {
            ('"' | '\\', Language::Rust) => format!("\\x{:02x}", c as u32),
            ('"' | '\\' | '\'', Language::Toml) => format!("\\u{:04x}", c as u32),
            _ => c.into(),
        };
        match place {
            Place::Comment => {
                // The spaces also keep an end of the text from joining the template's own `/` or `*`.
                let gap = |is_needed| if is_needed { " " } else { "" };
                let (before, after) =
                    (gap(line.starts_with(['/', '*', '!'])), gap(line.ends_with(['/', '*'])));
                format!("{before}{}{after}", line.replace("*/", "* /").replace("/*", "/ *"))
            }
            Place::Quotes => line.chars().map(escape).collect(),
            Place::Code => format!("\"{}\"", self.as_text(value, Place::Quotes)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{fill, Language::*};

    #[test]
    fn a_title_stays_text_wherever_it_stands() {
        let title = [("title", Some("/a\n\"#b */ \\ /*\u{202e}"))];
        for (language, template, expected) in [
            (Rust, "//{{title}}", r##"// /a "#b * / \ / * "##),
            (Rust, "/* /**/ *{{title}}/", r##"/* /**/ * /a "#b * / \ / * /"##),
            (Rust, r#"'"'; "\"{{title}}""#, r#"'"'; "\"/a \x22#b */ \x5c /*""#),
            (Rust, r##"r#"" // {{title}}"#"##, r##"r#"" // /a \x22#b */ \x5c /*"#"##),
            (Rust, "// \"\nf({{title}})", "// \"\nf(\"/a \\x22#b */ \\x5c /*\")"),
            (Toml, "a = \"#{{title}}\"", r##"a = "#/a \u0022#b */ \u005c /*""##),
        ] {
            assert_eq!(fill(template, language, &title), expected);
        }
    }

    #[test]
    fn a_comment_with_nothing_known_is_left_out() {
        let template = "// {{title}}\n// {{url}}\n\nfn main() {}\n";
        assert_eq!(fill(template, Rust, &[("title", None), ("url", None)]), "fn main() {}\n");
        assert_eq!(
            fill(template, Rust, &[("title", Some("{{url}}")), ("url", None)]),
            "// {{url}}\n\nfn main() {}\n"
        );
    }
}
