//! The list of what a compiler read, which it writes as a rule for `make`.

use std::path::PathBuf;

/// Only an ASCII space parts two paths. What else is escaped depends on who wrote the list.
#[derive(Clone, Copy, PartialEq)]
pub enum Writer {
    /// rustc and Cargo put a backslash before a space, and change nothing else.
    Rust,
    /// gcc and clang also escape a tab, `#` and `$`, double the backslashes before a blank, and wrap lines.
    Make,
}

/// The files that the first rule depends on.
pub fn prerequisites(list: &str, writer: Writer) -> Vec<PathBuf> {
    let mut list = list.replace("\r\n", "\n");
    if writer == Writer::Make {
        list = list.replace(" \\\n", " ").replace("\\#", "#").replace("$$", "$");
    }
    let rule = list.split('\n').next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    let (mut paths, mut path) = (Vec::new(), String::new());
    for next in rule.1.chars().chain([' ']) {
        let slashes = path.len() - path.trim_end_matches('\\').len();
        let is_blank = next == ' ' || next == '\t' && writer == Writer::Make;
        if is_blank && slashes > 0 {
            path.truncate(
                path.len() - if writer == Writer::Make { slashes.div_ceil(2) } else { 1 },
            );
        } else if is_blank {
            paths.extend((!path.is_empty()).then(|| std::mem::take(&mut path).into()));
            continue;
        }
        path.push(next);
    }
    paths
}

#[test]
fn each_writers_escapes_are_undone_and_no_others() {
    let paths = |list, writer| prerequisites(list, writer).into_iter().map(PathBuf::into_os_string);
    let rust = "/a\\ b/out: /a\\ b/x\u{3000}y.rs C:\\z.rs p$$\\#\t.rs\n\nother:";
    assert!(paths(rust, Writer::Rust).eq(["/a b/x\u{3000}y.rs", "C:\\z.rs", "p$$\\#\t.rs"]));
    let make = "out: \\\r\n a\\ b.c \\\n x\u{a0}$$\\#.h s\\\\\\ t\\\tu.h\n";
    assert!(paths(make, Writer::Make).eq(["a b.c", "x\u{a0}$#.h", "s\\ t\tu.h"]));
}
