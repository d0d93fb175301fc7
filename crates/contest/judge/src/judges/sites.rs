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

/// The last two labels of the host: `kattis.com` for `open.kattis.com`.
fn domain(host: &str) -> &str {
    host.rmatch_indices('.').nth(1).map_or(host, |(dot, _)| &host[dot + 1..])
}

fn known(url: &str) -> Option<&'static Known> {
    let (host, _) = split(url);
    KNOWN.iter().find(|known| known.domains.contains(&domain(&host)))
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

/// The problem's own id on a known site. Every URL of one problem gives the same name.
pub fn known_name(url: &str, title: &str) -> Option<String> {
    let name = (known(url)?.problem)(&split(url).1, title)?.to_lowercase();
    let words: Vec<_> = name.split(['-', '_', '.']).filter(|word| !word.is_empty()).collect();
    // A name that had to be cut short, or that lost its id, no longer tells problems apart.
    let plain = words.iter().all(|word| word.chars().all(|c| c.is_ascii_alphanumeric()));
    (plain && name.len() <= 60 && name.ends_with(char::is_alphanumeric)).then(|| words.join("-"))
}

pub fn are_different_problems(one: &str, other: &str) -> bool {
    known_name(one, "").zip(known_name(other, "")).is_some_and(|(one, other)| one != other)
}

/// The word that a site goes by: `timus` for `acm.timus.ru`, `hdu` for `acm.hdu.edu.cn`.
pub fn site(url: &str) -> String {
    let (host, _) = split(url);
    let general = ["com", "co", "edu", "ac", "org", "net", "github"];
    let mut labels = host.rsplit('.').skip(1);
    let word = labels.find(|label| !general.contains(label) && label.contains(char::is_alphabetic));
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
            ("https://cses.fi/problemset/task/1194/", "cses-1194"),
            ("https://open.kattis.com/contests/x/problems/fire2", "kattis-fire2"),
        ] {
            assert_eq!(known_name(url, "B. Title").as_deref(), Some(name), "{url}");
            assert_eq!(judge_by_name(name), judge_by_url(url), "{url}");
        }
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
