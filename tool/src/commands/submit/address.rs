//! A problem's address, and what follows from it: where to submit, and whether CPH Submit can.

use contest_judge::problem::judges::sites;

/// An `http` or `https` address. No other kind is passed to any program.
pub struct Address {
    url: String,
    /// `https://codeforces.com`, in lower case.
    origin: String,
    path: Vec<String>,
    site: &'static str,
}

impl Address {
    /// The `title` has the letter of a problem that came from the one page of a whole contest.
    pub fn read(url: &str, title: &str) -> Option<Self> {
        let (scheme, rest) = url.trim().split_once("://")?;
        let scheme = scheme.to_lowercase();
        let mut parts = rest.split(['?', '#']).next()?.split('/');
        let host = parts.next().filter(|host| !host.is_empty())?.to_lowercase();
        let is_odd = |c: char| c.is_whitespace() || c.is_control() || "\\\"".contains(c);
        if !["http", "https"].contains(&&*scheme) || rest.contains(is_odd) {
            return None;
        }
        let site = sites::judge_by_url(url).unwrap_or_default();
        let mut path: Vec<_> = parts.filter(|part| !part.is_empty()).map(String::from).collect();
        let letter = title.split_once(". ").map(|(letter, _)| letter).filter(|it| is_letter(it));
        if let ("codeforces", Some(letter), [.., contest, _, last]) = (site, letter, &path[..]) {
            if (contest == "contest" || contest == "gym") && last == "problems" {
                path.splice(path.len() - 1.., ["problem".into(), letter.into()]);
            }
        }
        // The form knows a letter only as a capital.
        if let ("codeforces", Some(last)) = (site, path.last_mut().filter(|it| is_letter(it))) {
            last.make_ascii_uppercase();
        }
        let (url, origin) = (format!("{scheme}://{rest}"), format!("{scheme}://{host}"));
        Some(Address { url, origin, path, site })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// The last part of its path, which is Kattis's name for the problem.
    pub fn id(&self) -> &str {
        self.path.last().map_or("", |last| last.trim_start_matches('-'))
    }

    /// The judge's page for submitting; or where none is known, the problem's own.
    pub fn submit_page(&self) -> String {
        let path = match (self.site, &self.parts()[..]) {
            ("atcoder", ["contests", contest, "tasks", task]) => {
                format!("contests/{contest}/submit?taskScreenName={task}")
            }
            ("codeforces", ["problemset", "problem", contest, letter]) => {
                format!("contest/{contest}/submit/{letter}")
            }
            ("codeforces", ["problemset", "gymProblem", gym, letter]) => {
                format!("gym/{gym}/submit/{letter}")
            }
            ("codeforces", [contest @ .., "problem", letter]) if is_contest(contest) => {
                format!("{}/submit/{letter}", contest.join("/"))
            }
            ("boj", ["problem", id]) => format!("submit/{id}"),
            ("cses", [course, "task", id]) => format!("{course}/submit/{id}/"),
            ("kattis", [.., "problems", _]) | ("dmoj", ["problem", _]) => {
                self.path.join("/") + "/submit"
            }
            _ => return self.url.clone(),
        };
        format!("{}/{path}", self.origin)
    }

    /// The address as CPH Submit must be given it, if it knows the kind. It would send any other to
    /// Codeforces's general form and press the button there. It may fill in no page of a mirror.
    pub fn for_extension(&self) -> Option<String> {
        let host = self.origin.split_once("://")?.1.trim_start_matches("www.");
        let is_known = match (host, &self.parts()[..]) {
            ("codeforces.com", ["problemset", "problem" | "gymProblem", contest, letter]) => {
                is_number(contest) && is_letter(letter)
            }
            ("codeforces.com", ["problemsets", "acmsguru", "problem", contest, id]) => {
                is_number(contest) && is_number(id)
            }
            ("codeforces.com", [contest @ .., "problem", letter]) => {
                is_contest(contest) && is_letter(letter)
            }
            ("cses.fi", [_, "task", _]) => true,
            _ => false,
        };
        let is_plain = self.path.concat().chars().all(|c| c.is_ascii_alphanumeric());
        let end = if self.url.ends_with('/') { "/" } else { "" };
        (is_known && is_plain).then(|| format!("https://{host}/{}{end}", self.path.join("/")))
    }

    /// `4A`, as Codeforces names a problem; or on another site, its id.
    pub fn short_name(&self) -> String {
        match (self.site, &self.parts()[..]) {
            ("codeforces", [.., contest, "problem", id] | [.., contest, id]) => {
                format!("{contest}{id}")
            }
            _ => self.id().into(),
        }
    }

    fn parts(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }
}

/// Whether it is the path of a contest on Codeforces.
fn is_contest(path: &[&str]) -> bool {
    match path {
        ["contest" | "gym", number]
        | ["group", _, "contest", number]
        | ["edu", "course", _, "lesson", _, _, "practice", "contest", number] => is_number(number),
        _ => false,
    }
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `A` or `E2`.
fn is_letter(text: &str) -> bool {
    text.len() <= 3
        && text.starts_with(char::is_alphabetic)
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(url: &str) -> Address {
        Address::read(&format!("https://{url}"), "B. Title").unwrap()
    }

    #[test]
    fn each_judge_has_its_page_for_submitting() {
        for (url, page) in [
            (
                "atcoder.jp/contests/abc042/tasks/arc058_a?lang=en",
                "atcoder.jp/contests/abc042/submit?taskScreenName=arc058_a",
            ),
            ("codeforces.com/contest/4/problem/a", "codeforces.com/contest/4/submit/A"),
            ("codeforces.com/problemset/problem/4/E2/", "codeforces.com/contest/4/submit/E2"),
            ("codeforces.com/gym/100/problems", "codeforces.com/gym/100/submit/B"),
            ("m1.codeforces.com/contest/4/problem/A", "m1.codeforces.com/contest/4/submit/A"),
            (
                "codeforces.com/group/x/contest/4/problem/A",
                "codeforces.com/group/x/contest/4/submit/A",
            ),
            ("www.acmicpc.net/problem/4179", "www.acmicpc.net/submit/4179"),
            ("cses.fi/problemset/task/1194", "cses.fi/problemset/submit/1194/"),
            (
                "open.kattis.com/contests/x/problems/fire2",
                "open.kattis.com/contests/x/problems/fire2/submit",
            ),
            ("dmoj.ca/problem/aplusb#top", "dmoj.ca/problem/aplusb/submit"),
            ("example.org/problem/1?a=b#c", "example.org/problem/1?a=b#c"),
        ] {
            assert_eq!(read(url).submit_page(), format!("https://{page}"));
        }
    }

    #[test]
    fn the_extension_gets_only_addresses_that_it_knows() {
        for url in [
            "codeforces.com/contest/4/problem/A",
            "codeforces.com/gym/100/problem/E2/",
            "codeforces.com/group/Ab1/contest/4/problem/A",
            "codeforces.com/edu/course/2/lesson/4/1/practice/contest/273169/problem/A",
            "codeforces.com/problemset/problem/4/A",
            "codeforces.com/problemset/gymProblem/100/A",
            "codeforces.com/problemsets/acmsguru/problem/99999/100",
            "cses.fi/problemset/task/1194/",
        ] {
            assert_eq!(read(url).for_extension(), Some(format!("https://{url}")));
        }
        for url in [
            "www.Codeforces.com/contest/4/problem/b?locale=ru",
            "codeforces.com/contest/4/problems",
        ] {
            assert_eq!(
                read(url).for_extension().unwrap(),
                "https://codeforces.com/contest/4/problem/B"
            );
            assert_eq!(read(url).short_name(), "4B");
        }
        for url in [
            "codeforces.com/contest/4",
            "codeforces.com/contest/4/problem/0",
            "codeforces.com/contest/x/problem/A",
            "codeforces.com/group/../contest/4/problem/A",
            "codeforces.com/blog/entry/8790",
            "m1.codeforces.com/contest/4/problem/A",
            "codeforces.com.example.org/contest/4/problem/A",
            "codeforces.com@example.org/contest/4/problem/A",
            "cses.fi/problemset/list",
            "atcoder.jp/contests/abc042/tasks/arc058_a",
        ] {
            assert_eq!(read(url).for_extension(), None, "{url}");
        }
    }

    #[test]
    fn only_the_web_has_addresses() {
        for url in
            ["", "file:///a", "javascript://a/b", "--help", "cses.fi/a", "https://", "http://a/b c"]
        {
            assert!(Address::read(url, "").is_none(), "{url}");
        }
    }
}
