//! Finding a problem's judge and its usual name from its URL.

use super::known::{Known, KNOWN};

/// The host in lower case and without its port, and the parts of the path.
fn split(url: &str) -> (String, Vec<&str>) {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let mut parts = rest.split(['?', '#']).next().unwrap_or_default().split('/');
    let host = parts.next().unwrap_or_default().rsplit('@').next().unwrap_or_default();
    let host = host.split(':').next().unwrap_or_default().to_lowercase();
    (host, parts.filter(|part| !part.is_empty()).collect())
}

/// The address before its `#`, and what follows that.
fn split_fragment(url: &str) -> (&str, &str) {
    url.split_once('#').unwrap_or((url, ""))
}

/// Whether what follows a `#` may choose a problem, as `problem/A`, `B` and `p2` do. A word such as
/// `input` is a place on the page.
pub fn is_route(fragment: &str) -> bool {
    let is_word =
        fragment.len() > 2 && fragment.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
    !fragment.is_empty() && !is_word
}

fn known(url: &str) -> Option<&'static Known> {
    let host = format!(".{}", split(url).0);
    let has_host = |domain: &&str| host.strip_suffix(domain).is_some_and(|up| up.ends_with('.'));
    KNOWN.iter().find(|known| known.domains.iter().any(has_host))
}

/// The profile for this site.
pub fn judge_by_url(url: &str) -> Option<&'static str> {
    known(url).filter(|known| known.profile.is_some()).map(|known| known.name)
}

/// The profile for a name such as [`known_name`] gives.
pub fn judge_by_name(name: &str) -> Option<&'static str> {
    let prefix = name.split_once('-')?.0.trim_end_matches(|c: char| c.is_ascii_digit());
    KNOWN.iter().find(|known| known.prefixes.contains(&prefix)).map(|known| known.name)
}

/// `abc042` or `cf-118`: the contest in the address, as the names of its problems start.
pub fn contest(url: &str) -> Option<String> {
    let (host, path) = split(url);
    let name = match (known(url)?.name, &path[..]) {
        ("atcoder", ["contests", contest, "tasks", ..]) => contest.to_string(),
        ("atcoder", _) => host.strip_suffix(".contest.atcoder.jp")?.into(),
        ("codeforces", _) => id(url, "")?.rsplit_once('-')?.0.into(),
        _ => return None,
    };
    tidy(&if name.starts_with(char::is_alphabetic) { name } else { format!("atcoder-{name}") })
}

/// The problem's own id on a known site. Every URL of one problem gives the same.
fn id(url: &str, title: &str) -> Option<String> {
    tidy(&raw_id(url, title)?)
}

/// The same as the address spells it, which may be unfit for a name. Some sites have it after the `#`.
pub fn raw_id(url: &str, title: &str) -> Option<String> {
    let (problem, path) = (known(url)?.problem, split(url).1);
    let route = split_fragment(url).1.split('/').filter(|part| !part.is_empty());
    problem(&path, title).or_else(|| problem(&Vec::from_iter(path.into_iter().chain(route)), title))
}

fn tidy(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(['-', '_', '.']).filter(|word| !word.is_empty()).collect();
    // A name that had to be cut short, or that lost its id, no longer tells problems apart.
    let plain = words.iter().all(|word| word.chars().all(|c| c.is_ascii_alphanumeric()));
    (plain && name.len() <= 60 && name.ends_with(char::is_alphanumeric)).then(|| words.join("-"))
}

/// A problem's name on a known site: its id, unless it was lent to the contest in its address. Then it
/// takes that contest's name, and the letter that its title has there.
pub fn known_name(url: &str, title: &str) -> Option<String> {
    let id = id(url, title)?;
    let Some(contest) = contest(url).filter(|contest| !id.starts_with(&format!("{contest}-")))
    else {
        return Some(id);
    };
    let letter =
        title.split_once(" - ").map(|(letter, _)| letter).filter(|letter| letter.len() <= 3);
    let with = |end: &str| tidy(&format!("{contest}-{end}"));
    letter.and_then(with).or_else(|| with(&id)).or(Some(id))
}

/// Whether the two are addresses of one problem, in one contest if they name any.
pub fn are_the_same(one: &str, other: &str) -> bool {
    if let Some(name) = known_name(one, "") {
        return Some(name) == known_name(other, "");
    }
    let is_same_part = match [one, other].map(|url| split_fragment(url).1.trim_end_matches('/')) {
        ["", fragment] | [fragment, ""] => !is_route(fragment),
        [one, other] => one == other,
    };
    !one.is_empty() && page(one) == page(other) && is_same_part
}

/// The host, the path and the query: what tells one page from another.
fn page(url: &str) -> (String, Vec<&str>, &str) {
    let (host, path) = split(url);
    let query = split_fragment(url).0.split_once('?').map_or("", |(_, query)| query);
    (host.trim_start_matches("www.").into(), path, query)
}

pub fn is_known(url: &str) -> bool {
    known(url).is_some()
}

pub fn are_different_problems(one: &str, other: &str) -> bool {
    let id = |url| id(url, "").or_else(|| raw_id(url, ""));
    match id(one).zip(id(other)) {
        Some((one, other)) => one != other,
        None => page(one) == page(other) && !are_the_same(one, other),
    }
}

/// The word that a site goes by: `timus` for `acm.timus.ru`, `koi` for `koi.or.kr`.
pub fn site(url: &str) -> String {
    let (host, _) = split(url);
    let general =
        "com co edu ac org net github or ne go re pe gov gob gr ed lg hs ms es sc sch mil";
    let labels = || host.rsplit('.').skip(1).filter(|label| label.contains(char::is_alphabetic));
    let is_own = |label: &&str| *label != "www" && !general.split(' ').any(|word| word == *label);
    let word = labels().find(is_own).or(labels().next());
    word.unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_urls_give_the_problems_own_id() {
        for (url, name) in [
            ("https://www.acmicpc.net/problem/7576", "boj-7576"),
            ("http://acmicpc.net/problem/7576/#input", "boj-7576"),
            ("https://atcoder.jp/contests/abc176/tasks/abc176_d?lang=en", "abc176-d"),
            ("https://codeforces.com/problemset/problem/118/A", "cf-118-a"),
            ("https://m1.codeforces.com/contest/118/problem/A?locale=ru", "cf-118-a"),
            ("https://codeforces.com/group/x/contest/9/problem/E2", "cf-9-e2"),
            ("https://codeforces.com/contest/5/problems", "cf-5-b"),
            ("https://codeforc.es/contest/118/problem/A", "cf-118-a"),
            ("https://atcoder.jp/contests/abc042/tasks/arc058_a", "abc042-arc058-a"),
            ("https://cses.fi/problemset/task/1194/", "cses-1194"),
            ("https://stack.acmicpc.net/problem/preview/1000", "boj-preview-1000"),
            ("https://open.kattis.com/challenge/hello", "kattis-hello"),
            ("https://www.codechef.com/AUG21B/submit/CHARGE", "codechef-charge"),
            ("https://vjudge.net/contest/7#problem/A", "vjudge-7-a"),
            ("https://vjudge.net.cn/contest/7#problem/B", "vjudge-7-b"),
            ("https://vjudge.net.cn/problem/Gym-1A#author=me", "vjudge-gym-1a"),
            ("https://open.kattis.com/contests/x/problems/fire2", "kattis-fire2"),
        ] {
            assert_eq!(known_name(url, "B. Title").as_deref(), Some(name), "{url}");
            assert_eq!(judge_by_name(name), judge_by_url(url), "{url}");
        }
    }

    #[test]
    fn a_problem_belongs_to_the_contest_in_its_address() {
        for url in [
            "https://atcoder.jp/contests/abc042/tasks/arc058_a",
            "abc042.contest.atcoder.jp/tasks/arc058_a",
        ] {
            assert_eq!(known_name(url, "C - A title").as_deref(), Some("abc042-c"));
            assert_eq!(contest(url).as_deref(), Some("abc042"));
        }
    }

    #[test]
    fn what_follows_a_hash_tells_problems_apart_unless_it_is_a_place_on_the_page() {
        for (one, other, is_same) in [
            ("#Camp/problems/A", "#Camp/problems/B", false),
            ("#A", "#B", false),
            ("#apples", "#pears", false),
            ("", "#B", false),
            ("", "#/problem/7", false),
            ("", "#input", true),
            ("#", "", true),
            ("#Camp/problems/A/", "#Camp/problems/A", true),
        ] {
            let [one, other] = [one, other].map(|end| format!("https://example.org/room{end}"));
            assert_eq!(are_the_same(&one, &other), is_same, "{one} {other}");
            assert_eq!(are_different_problems(&other, &one), !is_same, "{one} {other}");
        }
    }

    #[test]
    fn a_site_is_not_named_for_a_kind_of_domain() {
        let hosts =
            ["koi.or.kr", "www.ioi-jp.org", "acm.hdu.edu.cn", "judge.nii.go.jp", "www.go.dev"];
        assert_eq!(hosts.map(site), ["koi", "ioi-jp", "hdu", "nii", "go"]);
    }

    #[test]
    fn a_lookalike_or_a_mangled_id_is_not_known() {
        for url in [
            "https://acmicpc.net.example.org/problem/1",
            "https://notacmicpc.net/problem/1",
            "https://www.acmicpc.net/problem/..",
            "https://www.acmicpc.net/problem/%2e%2e",
            "",
        ] {
            assert_eq!(known_name(url, ""), None, "{url}");
        }
    }
}
