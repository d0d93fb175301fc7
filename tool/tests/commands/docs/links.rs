//! Every link and anchor in the project's Markdown leads somewhere. Other sites are not visited.

use crate::common::{repository, Sandbox};
use comrak::nodes::NodeValue;
use comrak::options::BrokenLinkReference;
use comrak::{Anchorizer, Arena, Options, ResolvedReference};
use percent_encoding::percent_decode_str;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

#[derive(Default)]
struct Page {
    /// As GitHub makes them of the headings.
    anchors: BTreeSet<String>,
    /// Each with its line.
    links: Vec<(usize, String)>,
}

fn read(path: &Path) -> Page {
    let mut options = Options::default();
    options.extension.table = true;
    // A `[text][name]` whose name is not defined would be plain text. As a link, it is found broken.
    let undefined = |it: BrokenLinkReference<'_>| {
        Some(ResolvedReference::new(format!("[{}]", it.original), String::new()))
    };
    options.parse.broken_link_callback = Some(Arc::new(undefined));
    let (arena, mut anchorizer, mut page) = (Arena::new(), Anchorizer::new(), Page::default());
    let text = std::fs::read_to_string(path).unwrap();
    for node in comrak::parse_document(&arena, &text, &options).descendants() {
        let data = node.data();
        match &data.value {
            NodeValue::Heading(_) => {
                page.anchors.extend([anchorizer.anchorize(&node.collect_text())])
            }
            NodeValue::Link(link) | NodeValue::Image(link) => {
                page.links.push((data.sourcepos.start.line, link.url.clone()))
            }
            _ => {}
        }
    }
    page
}

/// Where a link of the page `from` leads, unless that is above the root.
fn follow(from: &Path, link: &str) -> Option<PathBuf> {
    let mut path = if link.is_empty() { from } else { from.parent()? }.to_path_buf();
    for part in Path::new(link).components() {
        match part {
            Component::Normal(name) => path.push(name),
            Component::ParentDir => path.pop().then_some(())?,
            Component::RootDir => path.clear(),
            _ => {}
        }
    }
    Some(path)
}

/// Links are held to the list of `files`, so a wrong case or an ignored file fails on every system.
fn broken_links(root: &Path, files: &[&str]) -> Vec<String> {
    let pages = files.iter().filter(|file| file.ends_with(".md"));
    let pages = BTreeMap::from_iter(pages.map(|file| (Path::new(file), read(&root.join(file)))));
    let is_whole = |from: &Path, link: &str| {
        let link = percent_decode_str(link).decode_utf8_lossy();
        let (path, anchor) = link.split_once('#').unwrap_or((&link, ""));
        follow(from, path).is_some_and(|path| match anchor {
            "" => files.iter().any(|file| Path::new(file).starts_with(&path)),
            _ => pages.get(&*path).is_some_and(|page| page.anchors.contains(anchor)),
        })
    };
    let mut broken = Vec::new();
    for (path, page) in &pages {
        for (line, link) in page.links.iter().filter(|(_, link)| !link.contains("://")) {
            if !is_whole(path, link) {
                broken.push(format!("{}:{line}: {link}", path.display()));
            }
        }
    }
    broken
}

#[test]
fn every_link_leads_somewhere() {
    let mut git = Command::new("git");
    git.args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
    let listed = String::from_utf8(git.current_dir(repository()).output().unwrap().stdout).unwrap();
    let files = Vec::from_iter(listed.split('\0').filter(|file| repository().join(file).is_file()));
    assert!(files.contains(&"README.md"));
    let broken = broken_links(repository(), &files);
    assert!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
}

#[test]
fn each_kind_of_broken_link_is_found() {
    let sandbox = Sandbox::new("");
    sandbox
        .write("a.md", "# The `run` step!\n## 반례 찾기\n## Twice\n## Twice\n```\n# code\n```\n");
    let whole =
        "[a](../a.md#the-run-step) [a](/a.md#%EB%B0%98%EB%A1%80-찾기) [a](../a.md#twice-1) \
        [a](#own) [a](../docs) [a](https://example.com/#x) `[a](none)`";
    let broken = ["a.md", "../A.md", "../a.md#code", "../a.md#twice-2", "#none", "../../a.md"];
    let rows: String = broken.iter().map(|link| format!("| ![a]({link}) |\n")).collect();
    sandbox.write("docs/b.md", format!("# Own\n{whole}\n\n| x |\n|---|\n{rows}\n[a][lost]\n"));
    let found = broken_links(&sandbox.path(""), &["a.md", "docs/b.md"]);
    let found = Vec::from_iter(found.iter().map(|told| told.split_once(' ').unwrap().1));
    assert_eq!(found[..broken.len()], broken);
    assert_eq!(found[broken.len()..], ["[lost]"]);
}
