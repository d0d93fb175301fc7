//! A workspace whose commands reach no real extension, browser or site.

use crate::common::{payload, Run, Sandbox};
use serde_json::Value;
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

pub const RIGHT: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", text.split_whitespace().skip(1).map(|it| it.parse::<i64>().unwrap()).sum::<i64>());
}\n";
pub const WRONG: &str = "fn main() { println!(\"7\") }\n";
pub const POLL: &str = "GET /getSubmit HTTP/1.1\r\nHost: localhost\r\ncph-submit: true\r\n\r\n";

/// Under each name it adds its arguments to the log of that name. As `pbcopy` it keeps its input.
const RECORDER: &str = r#"use std::{env, fs, io, io::Write, path::Path};
fn main() {
    let (me, args) = (env::current_exe().unwrap(), Vec::from_iter(env::args().skip(1)));
    let log = Path::new(&env::var_os("LOGS").unwrap()).join(me.file_stem().unwrap());
    if log.ends_with("pbcopy") {
        return fs::write(log, io::read_to_string(io::stdin()).unwrap()).unwrap();
    }
    let mut log = fs::File::options().create(true).append(true).open(log).unwrap();
    log.write_all((args.join("|") + "\n").as_bytes()).unwrap();
    std::process::exit(args.contains(&"--fail".into()).into());
}"#;

static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Sandbox::kept("stand-ins", &format!("//- recorder.rs\n{RECORDER}"));
    Run::of(folder.command("rustc", &["--edition=2021", "recorder.rs"]), "").expect(0, "");
    let path = |name: &str| folder.path(name).with_extension(env::consts::EXE_EXTENSION);
    for name in ["pbcopy", "browser", "editor", "client"] {
        fs::hard_link(path("recorder"), path(name)).unwrap();
    }
    folder.path("")
});

pub struct Desk {
    pub sandbox: Sandbox,
    /// Where the tool waits for CPH Submit.
    pub port: u16,
}

impl Desk {
    /// `settings` go under `[workspace.metadata.contest]`.
    pub fn new(settings: &str) -> Self {
        let sandbox = Sandbox::with_app("fn main() {}\n//- logs/pbcopy\nearlier");
        sandbox.append("Cargo.toml", &format!("[workspace.metadata.contest]\n{settings}\n"));
        // Below the real extension's port, and below those that the system hands out.
        static NEXT: AtomicU16 = AtomicU16::new(0);
        let next = || 20_000 + (std::process::id() % 200) as u16 * 32 + NEXT.fetch_add(1, Relaxed);
        let is_free = |port: &u16| TcpListener::bind(("127.0.0.1", *port)).is_ok();
        Desk { sandbox, port: std::iter::repeat_with(next).find(is_free).unwrap() }
    }

    pub fn tool(&self, line: &str) -> Command {
        let mut tool = self.sandbox.tool(&Vec::from_iter(line.split(' ')));
        let path = env::var_os("PATH").unwrap();
        let path = [PROGRAMS.clone()].into_iter().chain(env::split_paths(&path));
        tool.env("PATH", env::join_paths(path).unwrap()).env("LOGS", self.sandbox.path("logs"));
        tool.env("BROWSER", "browser --new-tab").env("CONTEST_CPH_PORT", self.port.to_string());
        tool.env_remove("SSH_CONNECTION").env_remove("SSH_TTY");
        tool
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(self.tool(line), "")
    }

    /// A problem whose samples ask for a sum.
    pub fn add(&self, name: &str, url: &str, source: &str) {
        self.sandbox.write("problem.json", problem("A. Sum", url));
        self.run(&format!("new {name} --from problem.json")).expect(0, "");
        self.save(name, source);
    }

    pub fn save(&self, name: &str, source: &str) {
        let path = self.sandbox.path(format!("crates/{name}/src/main.rs"));
        contest_judge::files::replace(&path, source.as_bytes()).unwrap();
    }

    /// The calls of a stand-in so far.
    pub fn calls(&self, program: &str) -> Vec<String> {
        let log = fs::read_to_string(self.sandbox.path("logs").join(program));
        log.unwrap_or_default().lines().map(String::from).collect()
    }

    /// The same, for one that the tool does not wait for.
    pub fn await_calls(&self, program: &str, count: usize) -> Vec<String> {
        until(|| Some(self.calls(program)).filter(|calls| calls.len() >= count))
    }

    pub fn clipboard(&self) -> String {
        #[cfg(windows)]
        return until(|| clipboard_win::get_clipboard_string().ok());
        #[cfg(not(windows))]
        self.sandbox.read("logs/pbcopy")
    }

    /// What CPH Submit would be given now.
    fn poll(&self) -> Option<Value> {
        let reply = exchange(self.port, POLL).ok()?;
        let reply: Value = serde_json::from_str(reply.split_once("\r\n\r\n")?.1).unwrap();
        Some(reply).filter(|reply| reply["empty"] == false)
    }

    /// Runs `job` while CPH Submit asks, and returns all that it was given.
    pub fn with_extension(&self, job: impl FnOnce()) -> Vec<Value> {
        let (running, has_ended) = mpsc::channel::<()>();
        let mut given = Vec::from_iter(self.poll());
        thread::scope(|scope| {
            let given = &mut given;
            scope.spawn(move || {
                while has_ended.recv_timeout(Duration::from_millis(20)) == Err(Timeout) {
                    given.extend(self.poll());
                }
            });
            let _running = running;
            job();
        });
        given
    }
}

/// On Windows the clipboard is the real one, which the tests must take in turns.
pub fn clipboard_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What Competitive Companion sends.
pub fn problem(title: &str, url: &str) -> String {
    let mut problem = payload(title, url);
    problem["timeLimit"] = 600_000.into();
    problem.to_string()
}

pub fn exchange(port: u16, request: &str) -> io::Result<String> {
    let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", port))?, String::new());
    stream.write_all(request.as_bytes())?;
    stream.read_to_string(&mut reply).map(|_| reply)
}

/// The time limit only keeps a failure from hanging.
#[track_caller]
pub fn until<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(600), "it never came");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Starts a command whose stdin is a terminal, and returns the keyboard too.
#[cfg(unix)]
pub fn at_terminal(mut command: Command) -> (crate::common::Daemon, fs::File) {
    use rustix::pty::{grantpt, openpt, ptsname, unlockpt, OpenptFlags};
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let name = ptsname(&keyboard, Vec::new()).unwrap();
    command.stdin(fs::File::open(name.to_str().unwrap()).unwrap());
    (crate::common::Daemon::start(command), keyboard.into())
}
