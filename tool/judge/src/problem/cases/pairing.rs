//! Which files of a judge's test data are an input and its answer.

use std::collections::{BTreeMap, HashSet};

const INPUTS: [&str; 5] = ["in", "input", "inputs", "inp", "i"];
/// The most trusted first, for a case that has several.
const ANSWERS: [&str; 9] =
    ["out", "ans", "output", "outputs", "answer", "answers", "expected", "sol", "ok"];
/// Compilers use these endings too, so they count only beside an input that has no other answer.
const LETTERS: [&str; 2] = ["a", "o"];

/// A case's name, and the places of its files in the list of paths.
pub struct Pair {
    pub name: String,
    pub input: usize,
    /// The most trusted first. Empty if the input has none.
    pub answers: Vec<usize>,
}

#[derive(Default)]
pub struct Pairing {
    pub pairs: Vec<Pair>,
    /// Answers that have no input.
    pub orphans: Vec<usize>,
    /// Lone files, such as an `input.txt`, in a layout that no whole case here has.
    pub doubtful: Vec<usize>,
}

/// Pairs up `paths`, whose parts are joined by `/`.
pub fn pair(paths: &[String]) -> Pairing {
    let stems =
        |ends: &[&str]| -> HashSet<_> { paths.iter().filter_map(|p| stem(p, ends)).collect() };
    // `NAME.in` beside `NAME.out` is a case of that name, whatever its folders are called.
    let plain = &stems(&["in"]) & &stems(&["out", "ans"]);
    let mut groups = BTreeMap::<(String, bool), Vec<(String, usize)>>::new();
    for (at, path) in paths.iter().enumerate() {
        let (key, role) = match path.rsplit_once('.').filter(|(stem, _)| plain.contains(stem)) {
            Some((stem, end)) => ((stem.into(), true), end.to_lowercase()),
            None => {
                let (name, role) = split_role(path);
                ((name, false), role)
            }
        };
        groups.entry(key).or_default().push((role, at));
    }

    let (mut found, mut has_other_layout) = (Pairing::default(), false);
    for ((name, is_plain), files) in groups {
        let with = |roles: &[&str]| -> Vec<usize> {
            let of = |role| files.iter().filter(move |file| file.0 == role).map(|file| file.1);
            roles.iter().flat_map(|&role| of(role)).collect()
        };
        let answers = Some(with(&ANSWERS)).filter(|all| !all.is_empty());
        let mut answers = answers.unwrap_or_else(|| with(&LETTERS));
        let mut inputs = with(&INPUTS);
        // Polygon's inputs have no mark at all: `01` goes with `01.a`.
        if inputs.is_empty() && !answers.is_empty() {
            inputs = with(&[""]);
        }
        if inputs.is_empty() {
            found.orphans.extend(with(&ANSWERS));
        }
        has_other_layout |= !is_plain && !inputs.is_empty() && !answers.is_empty();
        for input in inputs {
            let name = if name.is_empty() { "1".into() } else { name.clone() };
            found.pairs.push(Pair { name, input, answers: std::mem::take(&mut answers) });
        }
    }
    if !has_other_layout {
        let is_doubtful = |at: usize| stem(&paths[at], &["in", "out", "ans"]).is_none();
        let inputs = found.pairs.extract_if(.., |p| p.answers.is_empty() && is_doubtful(p.input));
        found.doubtful.extend(inputs.map(|pair| pair.input));
        found.doubtful.extend(found.orphans.extract_if(.., |at| is_doubtful(*at)));
    }
    found
}

/// `path` without its extension, if that is one of `ends` in any case.
fn stem<'a>(path: &'a str, ends: &[&str]) -> Option<&'a str> {
    let (stem, end) = path.rsplit_once('.')?;
    ends.iter().any(|wanted| end.eq_ignore_ascii_case(wanted)).then_some(stem)
}

/// Takes the word that marks an input or an answer out of `path`. It is the extension (`1.in`), a
/// word of the file's name (`input01.txt`, `fire.in.1`, `I.1`), or a folder (`in/1.txt`).
fn split_role(path: &str) -> (String, String) {
    let is_role = |word: &str| {
        INPUTS.iter().chain(&ANSWERS).chain(&LETTERS).any(|role| word.eq_ignore_ascii_case(role))
    };
    let mut folders: Vec<_> = path.split('/').collect();
    let file = folders.pop().unwrap_or_default();
    let file = file.strip_suffix(".txt").or(file.strip_suffix(".TXT")).unwrap_or(file);
    // One letter is a mark only in the two forms above: `a/` and `1a` are just names.
    let is_word = |word: &str| word.len() > 1 && is_role(word);
    let folder_role = folders.iter().copied().rfind(|folder| is_word(folder));
    folders.retain(|folder| !is_word(folder));

    let words = file.split(|c: char| !c.is_ascii_alphabetic());
    let (rest, role) = match (file.rsplit_once('.'), folder_role) {
        (Some((stem, end)), _) if is_role(end) => (stem.to_string(), end),
        (Some((mark @ ("I" | "O"), number)), _) => (number.into(), mark),
        // Source code, a statement and the like.
        (Some((_, end)), _) if end.chars().all(char::is_alphabetic) && end != "dat" => {
            (file.into(), "-")
        }
        (_, Some(role)) if !words.clone().next().is_some_and(is_word) => (file.into(), role),
        _ => match words.rev().find(|word| is_word(word)) {
            Some(word) => {
                let at = word.as_ptr() as usize - file.as_ptr() as usize;
                (format!("{}{}", &file[..at], &file[at + word.len()..]), word)
            }
            None => (file.into(), ""),
        },
    };
    folders.push(&rest);
    (folders.join("/"), role.to_lowercase())
}

/// Makes each name a plain file name of its own, without the folders that all share.
pub fn tidy_names(pairs: &mut [Pair]) {
    while let Some((top, _)) = pairs.first().and_then(|pair| pair.name.split_once('/')) {
        let top = format!("{top}/");
        if !pairs.iter().all(|pair| pair.name.starts_with(&top)) {
            break;
        }
        pairs.iter_mut().for_each(|pair| pair.name.replace_range(..top.len(), ""));
    }
    let mut used = HashSet::new();
    for pair in pairs {
        let words = pair.name.split(|c: char| !c.is_alphanumeric() && c != '_');
        let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let name = name.trim_matches('_');
        let base = if name.is_empty() { "1" } else { &name[..name.floor_char_boundary(150)] };
        let mut names =
            [base.into()].into_iter().chain((2..).map(|number| format!("{base}-{number}")));
        let free = names.find(|name: &String| used.insert(name.to_lowercase()));
        pair.name = free.expect("the numbers never run out");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `name=input+answer` for each pair, then `!input` for each input left alone, `>answer` for
    /// each answer left alone, and `?file` for each doubtful one.
    fn paired(paths: &str) -> String {
        let paths: Vec<_> = paths.split(' ').map(String::from).collect();
        let Pairing { pairs, orphans, doubtful } = pair(&paths);
        let (alone, mut pairs): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|pair| pair.answers.is_empty());
        tidy_names(&mut pairs);
        let answers =
            |p: &Pair| p.answers.iter().map(|&at| &*paths[at]).collect::<Vec<_>>().join("+");
        let pairs = pairs.iter().map(|p| format!("{}={}+{}", p.name, paths[p.input], answers(p)));
        let alone = alone.iter().map(|pair| format!("!{}", paths[pair.input]));
        let orphans = orphans.iter().map(|&at| format!(">{}", paths[at]));
        let doubtful = doubtful.iter().map(|&at| format!("?{}", paths[at]));
        pairs.chain(alone).chain(orphans).chain(doubtful).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_judges_layout_is_paired() {
        for (paths, expected) in [
            ("1.in 1.out 2.IN 2.ANS README.md", "1=1.in+1.out 2=2.IN+2.ANS"),
            (
                "x/a/1.in x/a/1.ans x/b/1.in x/b/1.ans",
                "a-1=x/a/1.in+x/a/1.ans b-1=x/b/1.in+x/b/1.ans",
            ),
            ("in/1.txt out/1.txt", "1=in/1.txt+out/1.txt"),
            ("in/no_answer.txt out/no_answer.txt", "no_answer=in/no_answer.txt+out/no_answer.txt"),
            ("in/a.in out/a.out", "a=in/a.in+out/a.out"),
            ("input/input00.txt output/output00.txt", "00=input/input00.txt+output/output00.txt"),
            ("input.txt output.txt", "1=input.txt+output.txt"),
            ("fire.in.1a fire.out.1a", "fire-1a=fire.in.1a+fire.out.1a"),
            ("tests/01 tests/01.a check.cpp", "01=tests/01+tests/01.a"),
            ("I.1 O.1", "1=I.1+O.1"),
            ("way-out.in way-out.out input.py", "way-out=way-out.in+way-out.out"),
            ("A.in A.out a.in a.out", "A=A.in+A.out a-2=a.in+a.out"),
            ("1.in 1.out 2.in 3.out", "1=1.in+1.out !2.in >3.out"),
            ("4.in.txt 4.out.txt 5.in.txt", "4=4.in.txt+4.out.txt !5.in.txt"),
            ("1.ans 1.in 1.out 1.o", "1=1.in+1.out+1.ans"),
            ("1.in 1.out input.txt lib.a", "1=1.in+1.out ?input.txt"),
            ("1.in 1.out ok/1.in ok/1.out", "1=1.in+1.out ok-1=ok/1.in+ok/1.out"),
        ] {
            assert_eq!(paired(paths), expected);
        }
    }
}
