//! `contest submit`: each way to hand over, and each guard against an accident.

use super::stand_ins::{clipboard_turn, exchange, Desk, POLL, RIGHT, WRONG};
use crate::common::{Daemon, Run};
use serde_json::json;
use std::net::TcpListener;

const A: &str = "https://codeforces.com/contest/7/problem/A";
const CLIENT: &str = "judges.codeforces.submit = 'client {url} {file}'";

#[test]
fn the_profiles_command_gets_the_address_and_the_file_and_no_shell_does() {
    let desk = Desk::new("judges.default.submit = 'client \"a b\" --to={url} {file} {id}'");
    let url = "https://example.org/p/1?a={file}&b=$(x);'y'%PATH%";
    desk.add("p", url, RIGHT);
    desk.run("submit crates/p/src/main.rs").expect(0, "handed over p to `client`");
    let file = desk.sandbox.path("bundles").join("p.rs");
    assert_eq!(desk.calls("client"), [format!("a b|--to={url}|{}|1", file.display())]);
    assert!(desk.sandbox.read("bundles/p.rs").starts_with(RIGHT));

    let manifest = desk.sandbox.read("Cargo.toml");
    desk.sandbox.write("Cargo.toml", manifest.replace("{id}", "--fail"));
    let failed = desk.run("submit p").expect(2, "`client` failed");
    assert!(!failed.out.contains("handed over"), "{}", failed.out);

    let manifest = desk.sandbox.read("crates/p/Cargo.toml");
    desk.sandbox.write("crates/p/Cargo.toml", manifest.replace("https://", "file://"));
    desk.run("submit p").expect(2, "has no `url` that starts with http");
    assert_eq!((desk.calls("client").len(), desk.calls("browser").len()), (2, 0));
}

#[test]
fn the_extension_gets_a_bundle_once_with_the_language_of_its_edition() {
    let desk = Desk::new("");
    for (name, url, short, language) in
        [("a", A, "7A", 98), ("b", "https://cses.fi/problemset/task/1068", "1068", 75)]
    {
        desk.add(name, url, RIGHT);
        let submit = || drop(desk.run(&format!("submit {name}")).expect(0, "to CPH Submit;"));
        let given = desk.with_extension(submit);
        let source = desk.sandbox.read(&format!("bundles/{name}.rs"));
        let wanted = json!({"empty": false, "problemName": short, "url": url, "sourceCode": source, "languageId": language});
        assert_eq!(given, [wanted]);
    }
    assert!(desk.calls("browser").is_empty());
}

#[test]
#[cfg_attr(windows, ignore = "it replaces what is on the clipboard; .ci/run runs it")]
fn without_the_extension_the_clipboard_gets_it_and_no_page_can_read_it() {
    let (desk, _turn) = (Desk::new(""), clipboard_turn());
    desk.add("a", A, RIGHT);
    let submit = Daemon::start(desk.tool("submit a"));
    submit.wait_for("waiting for CPH Submit");
    for request in [
        POLL.replace("cph-submit: true\r\n", ""),
        POLL.replace("Host:", "Origin: https://example.org\r\nHost:"),
        POLL.replace("localhost", "example.org"),
        POLL.replace("GET", "OPTIONS"),
    ] {
        // On a busy machine the wait may be over already.
        let reply = exchange(desk.port, &request).unwrap_or_default();
        assert!(reply.is_empty() || reply.starts_with("HTTP/1.1 403"), "{request}{reply}");
        assert!(!reply.contains("fn main") && !reply.contains("Access-Control"), "{reply}");
    }
    submit.wait_for("handed over a to you");
    submit.wait_for("choose Rust 2024");
    let page = "--new-tab|https://codeforces.com/contest/7/submit/A";
    assert_eq!(desk.await_calls("browser", 1), [page]);
    assert_eq!(desk.clipboard(), desk.sandbox.read("bundles/a.rs"));
    drop(submit);

    // An address that the extension would take to the wrong form.
    desk.add("b", "https://codeforces.com/blog/entry/1", RIGHT);
    assert!(desk.with_extension(|| drop(desk.run("submit b").expect(0, "to you"))).is_empty());
    assert_eq!(desk.await_calls("browser", 2)[1], "--new-tab|https://codeforces.com/blog/entry/1");

    let _other = TcpListener::bind(("127.0.0.1", desk.port));
    desk.run("submit a").expect(0, "copied to the clipboard");
    assert_eq!(desk.await_calls("browser", 3)[2], page);

    desk.save("a", WRONG);
    desk.run("bundle a --copy").expect(1, "the clipboard still holds what it held");
    assert!(desk.clipboard().starts_with(RIGHT));
}

#[test]
fn nothing_goes_without_the_users_word() {
    let desk = Desk::new(CLIENT);
    desk.add("a", A, WRONG);
    Run::of(desk.tool("submit a"), "y\n").expect(1, "nothing was submitted");
    desk.run("new cf-7-b").expect(0, "");
    desk.run("submit cf-7-b").expect(1, "cf-7-b is an untouched starter");
    Run::of(desk.tool("submit --force"), "y\n").expect(2, "give the name: `contest submit a`");
    desk.run("bundle --force").expect(0, "taking a,");
    desk.sandbox.within("crates/cf-7-b", "bundle").expect(2, "cf-7-b is an untouched starter");
    assert!(desk.calls("client").is_empty());
    desk.run("submit a --force").expect(0, "the bundle gets WA");
    assert_eq!(desk.calls("client").len(), 1);
}

#[cfg(unix)]
#[test]
fn at_a_terminal_it_asks_which_problem_and_whether_a_failed_sample_may_go() {
    use std::io::Write;
    let desk = Desk::new(CLIENT);
    desk.add("a", A, WRONG);
    let answer = |replies: [&str; 2], meanwhile: &dyn Fn(), end: &str| {
        let (submit, mut keyboard) = super::stand_ins::at_terminal(desk.tool("submit"));
        submit.wait_for("Submit a (A. Sum)?");
        writeln!(keyboard, "{}", replies[0]).unwrap();
        if replies[0] == "y" {
            submit.wait_for("Submit a anyway?");
            meanwhile();
            writeln!(keyboard, "{}", replies[1]).unwrap();
        }
        submit.wait_for(end);
        desk.calls("client").len()
    };
    assert_eq!(answer(["", ""], &|| (), "nothing was submitted"), 0);
    assert_eq!(answer(["y", "n"], &|| (), "nothing was submitted"), 0);
    let edit = || desk.save("a", &WRONG.replace('7', "8"));
    assert_eq!(answer(["y", "y"], &edit, "a was saved after you asked"), 0);
    assert_eq!(answer(["y", "Yes"], &|| (), "handed over a"), 1);
}
