//! Telling the Rust in a paste from the page around it.

use super::code::tokens;
use super::pattern;
use anyhow::{bail, Result};
use contest_judge::text;
use regex_lite::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// How an item starts, and no sentence does. The first group is of those that only a `;` ends.
static ITEM: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"[^\d\s:;=<({][^\s:;=<({]*";
    let to_semicolon = [
        r"use\s+(\S*::|\{|\S+(\s+as\s+\S+)?\s*;)".into(),
        format!(r"(const|static)\s+(mut\s+)?{name}\s*:"),
        format!(r"type\s+{name}\s*[=<]"),
        r"extern\s+crate\s".into(),
    ];
    let others = [
        format!(r#"((unsafe|const|async|extern|"\w+")\s+)*fn\s+{name}\s*[(<]"#),
        r"(unsafe\s+)?impl(\s*<|\s+[^.;{]+\{)".into(),
        format!(r"(unsafe\s+)?(struct|enum|union|trait|mod)\s+{name}\s*([{{;(<:]|where\b)"),
        r#"(unsafe\s+)?extern\s*("\w+"\s*)?\{"#.into(),
        format!(r"macro_rules\s*!\s*{name}\s*[{{(\[]"),
        r"[a-z_:][\w:]+!(\s*\{|[(\[]|\s*[(\[]\s*(pub|static)\b)".into(),
    ];
    let [to_semicolon, others] = [to_semicolon.join("|"), others.join("|")];
    pattern(&format!(r"\A(?:pub\s*\([^)]*\)\s*|pub\s+)?(?:({to_semicolon})|{others})"))
});

/// The length of the item or the attribute that `text` starts with, if it is whole.
fn item(text: &str) -> Option<usize> {
    let head = &text[..text.char_indices().nth(300).map_or(text.len(), |(at, _)| at)];
    let ends: &[&str] = match ITEM.captures(head) {
        Some(found) if found.get(1).is_some() => &[";"],
        Some(_) => &[";", "}"],
        None if text.starts_with("#[") || text.starts_with("#![") => &["]"],
        None => return None,
    };
    // Prose that starts as an item does may run on into an example.
    let is_example = |at: usize| {
        text[..at].ends_with('\n') && ["Input:", "输入"].iter().any(|it| text[at..].starts_with(it))
    };
    let mut within = tokens(text).take_while(|token| !is_example(token.start));
    within.find(|token| token.depth == 0 && ends.contains(&token.text)).map(|last| last.start + 1)
}

/// The length of the items and comments that `text` starts with, and whether there is an item.
fn run(text: &str) -> (usize, bool) {
    let (mut end, mut has_item) = (0, false);
    while let Some(first) = tokens(&text[end..]).next() {
        let start = end + first.start;
        if first.is_comment || has_item && first.text == ";" {
            end = start + first.text.len();
        } else if let Some(length) = item(&text[start..]) {
            (end, has_item) = (start + length, true);
        } else {
            break;
        }
    }
    (end, has_item)
}

/// All the code, and the page around it. It is an error if some code belongs to no whole item.
pub fn separate(paste: &str) -> Result<(String, String)> {
    let (mut at, mut runs) = (0, Vec::new());
    let mut gaps = Vec::from([0..paste.len(); 1]);
    while let Some(line) = paste[at..].split_inclusive('\n').next() {
        let (length, has_item) =
            if line.trim().is_empty() { (0, false) } else { run(&paste[at..]) };
        if has_item {
            runs.push(&paste[at..at + length]);
            gaps.last_mut().expect("a gap follows each run").end = at;
            gaps.push(at + length..paste.len());
        } else if length == 0 {
            refuse_if(looks_like_item(line), paste, at)?;
        }
        at += if length > 0 { length } else { line.len() };
    }
    gaps.iter().try_for_each(|gap| refuse_loose_ends(paste, gap))?;
    let page = Vec::from_iter(gaps.into_iter().map(|gap| &paste[gap])).join("\n");
    Ok((runs.join("\n\n"), page))
}

fn looks_like_item(line: &str) -> bool {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        let starts =
            r"\A\s*(impl\b.*\{|pub |use \w+::|macro_rules|(struct|enum|trait|mod) \w+ *\{)";
        pattern(&format!(
            r"{starts}|\bfn \w+[(<]|\A\s*(const|static|type) (mut )?[A-Za-z_]\w* *[:=]"
        ))
    });
    SIGN.is_match(line)
}

/// A line of the page that touches the code, and is a piece of a block or a statement, is code too.
fn refuse_loose_ends(paste: &str, gap: &Range<usize>) -> Result<()> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\A[})]|\{\z|\)\s*(->.*)?\{.*\}\z|\A(let|use|using|typedef|#define)\b.*;\z|\A#(include|define)",
        )
    });
    let text = &paste[gap.clone()];
    let first = gap.end - text.trim_start().len();
    let last = gap.start + text.trim_end().rfind('\n').map_or(0, |at| at + 1);
    for (start, touches) in [(first, gap.start > 0), (last, gap.end < paste.len())] {
        let line = paste[start..gap.end].lines().next().unwrap_or_default();
        refuse_if(touches && PIECE.is_match(line.trim()), paste, start)?;
    }
    Ok(())
}

fn refuse_if(is_stray: bool, paste: &str, at: usize) -> Result<()> {
    if is_stray {
        let line = paste[at..].lines().next().unwrap_or_default().trim();
        bail!(
            "line {} looks like code, but is cut short or is no whole Rust item: {}",
            paste[..at].matches('\n').count() + 1,
            text::window(line.as_bytes(), 0, 80)
        );
    }
    Ok(())
}
