//! Scratch workspaces, and running the tool in them.

// Each test program uses a different part.
#![allow(dead_code)]

use contest_judge::build::{Builder, Messages, Mode};
use contest_judge::problem::{workspace::Workspace, Flags, Problem, Sources};
use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

pub const TOOL: &str = env!("CARGO_BIN_EXE_contest-under-test");
pub const BUILDER: Builder = Builder { mode: Mode::Judge, messages: Messages::Kept };

/// A folder, which goes with this value if it is a temporary one.
pub struct Sandbox(PathBuf, Option<tempfile::TempDir>);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// One of this workspace's problems.
pub fn load(name: &str, flags: Flags) -> (Workspace, Problem) {
    let workspace = Workspace::around(repository()).unwrap();
    let sources = Sources { flags, ..Sources::of(&workspace.problem(Some(name)).unwrap()) };
    (workspace, Problem::load(sources).unwrap())
}

impl Sandbox {
    /// Makes the files of `listing`, each of which follows a line `//- path`.
    ///
    /// A manifest with no `[package]` or `[workspace]` gets a package named for its folder.
    pub fn new(listing: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self::fill(
            Sandbox(contest_judge::files::canonical(folder.path()).unwrap(), Some(folder)),
            listing,
        )
    }

    /// As [`new`](Self::new), but it stays until the next run makes it afresh.
    pub fn kept(name: &str, listing: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = fs::remove_dir_all(&folder);
        Self::fill(Sandbox(folder, None), listing)
    }

    fn fill(sandbox: Self, listing: &str) -> Self {
        for file in format!("\n{listing}").split("\n//- ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap_or((file, ""));
            let folder = path.strip_suffix("/Cargo.toml").filter(|_| !text.contains("[package]"));
            let head = folder.map(|folder| {
                let edition = if text.contains("edition") { "" } else { "edition = \"2021\"\n" };
                format!(
                    "[package]\nname = \"{}\"\nversion = \"0.1.0\"\n{edition}",
                    folder.rsplit('/').next().unwrap()
                )
            });
            let text = if text.is_empty() {
                String::new()
            } else {
                format!("{}\n", text.trim_end_matches('\n'))
            };
            sandbox.write(path, head.unwrap_or_default() + &text);
        }
        if sandbox.path("Cargo.toml").exists() {
            sandbox.pin_versions();
        }
        sandbox
    }

    /// The tool's lock file also has the crates that the tests' problems use.
    pub fn pin_versions(&self) {
        fs::copy(repository().join("tool/Cargo.lock"), self.path("Cargo.lock")).unwrap();
    }

    /// This workspace as a new user has it, without the tool's own source.
    pub fn clone_of_repository() -> Self {
        Sandbox::new("").with_repository()
    }

    /// The same, as [`kept`](Self::kept).
    pub fn kept_clone(name: &str) -> Self {
        Sandbox::kept(name, "").with_repository()
    }

    fn with_repository(self) -> Self {
        let sandbox = self;
        // Named one by one, since the user's own problems may be beside them.
        let problems = ["bfs-basic", "boj-4179", "game-map"];
        let crates =
            problems.iter().chain(&["grid-queue", "judge-function", "judge-input", "stress-gen"]);
        let mut tops = ["templates", "tests/problem"].map(String::from).to_vec();
        tops.extend(crates.map(|name| format!("crates/{name}")));
        tops.extend(problems.map(|name| format!("samples/{name}")));
        tops.iter().for_each(|top| sandbox.copy_from_repository(top));
        let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
        let mut manifest: toml_edit::DocumentMut = manifest.parse().unwrap();
        manifest.retain(|key, _| key == "workspace");
        manifest["workspace"]["members"] =
            toml_edit::value(toml_edit::Array::from_iter(["crates/*"]));
        manifest["workspace"].as_table_mut().unwrap().remove("default-members");
        sandbox.pin_versions();
        sandbox.write("Cargo.toml", manifest.to_string());
        sandbox
    }

    pub fn copy_from_repository(&self, top: &str) {
        let entries = walkdir::WalkDir::new(repository().join(top)).into_iter();
        for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
            let path = entry.path();
            self.write(path.strip_prefix(repository()).unwrap(), fs::read(path).unwrap());
        }
    }

    /// A workspace with one problem, `app`, that has this source and no dependency.
    pub fn with_app(source: &str) -> Self {
        let root = "//- Cargo.toml\n[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"";
        Self::new(&format!(
            "{root}\n//- crates/app/Cargo.toml\n//- crates/app/src/main.rs\n{source}"
        ))
    }

    /// Every file but Cargo's output, to tell whether anything has changed.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let walk = walkdir::WalkDir::new(self.path("")).into_iter();
        let entries = walk.filter_entry(|entry| entry.file_name() != "target").flatten();
        let paths = entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    /// A package's `[package.metadata.contest]` as Cargo reads it, with the lock file held fixed.
    pub fn settings(&self, name: &str) -> serde_json::Value {
        self.cargo(&["update", "--workspace", "--locked", "--offline"]).expect(0, "");
        let metadata = self.cargo(&["metadata", "--format-version=1", "--no-deps"]).json();
        let mut packages = metadata["packages"].as_array().unwrap().iter();
        let package = packages.find(|package| package["name"] == name).expect(name);
        let mut settings = package["metadata"]["contest"].clone();
        // It is a checksum of the template.
        settings.as_object_mut().map(|all| all.remove("starter"));
        settings
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// As `mv` or `unzip` may leave a file.
    pub fn write_with_old_time(&self, path: &str, text: &str) {
        self.write(path, text);
        let file = fs::File::options().write(true).open(self.path(path)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1 << 30)).unwrap();
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    /// Adds the files of another `listing`.
    pub fn with(self, listing: &str) -> Self {
        Self::fill(self, listing)
    }

    /// Runs the tool in a folder, with arguments that hold no space.
    pub fn within(&self, folder: &str, line: &str) -> Run {
        let mut tool = self.tool(&line.split(' ').collect::<Vec<_>>());
        tool.current_dir(self.path(folder));
        Run::of(tool, "")
    }

    /// As [`within`](Self::within), at the root.
    pub fn run(&self, line: &str) -> Run {
        self.within("", line)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.path("")).stdin(Stdio::null());
        command.env("CARGO_TARGET_DIR", self.path("target")).env_remove("CLICOLOR_FORCE");
        command.env("XDG_CACHE_HOME", self.path("target/cache"));
        command
    }

    pub fn tool(&self, args: &[&str]) -> Command {
        self.command(TOOL, args)
    }

    pub fn contest(&self, args: &[&str]) -> Run {
        Run::of(self.tool(args), "")
    }

    pub fn cargo(&self, args: &[&str]) -> Run {
        Run::of(self.command(env!("CARGO"), args), "")
    }
}

impl Run {
    pub fn of(mut command: Command, input: &str) -> Run {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Checks the exit status, and that stdout or stderr has `words`. A `/` stands for any separator.
    #[track_caller]
    pub fn expect(self, status: i32, words: &str) -> Run {
        let has = |text: &str| {
            text.contains(words) || text.replace(std::path::MAIN_SEPARATOR, "/").contains(words)
        };
        let has_words = has(&self.out) || has(&self.err);
        assert!(
            self.status == status && has_words,
            "wanted {status} and {words:?}, got {}:\n{}\n{}",
            self.status,
            self.out,
            self.err
        );
        self
    }

    /// Of `judge --json`, each case as `NAME=VERDICT`, with spaces between.
    pub fn verdicts(&self) -> String {
        let cases = self.json()["cases"].as_array().unwrap().clone();
        let told = cases.iter().map(|case| {
            format!("{}={}", case["name"].as_str().unwrap(), case["verdict"].as_str().unwrap())
        });
        told.collect::<Vec<_>>().join(" ")
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.out, self.err))
    }
}

/// A command that runs until it is stopped, with its stdout and stderr as one stream of lines.
pub struct Daemon {
    pub child: Child,
    lines: mpsc::Receiver<String>,
}

impl Daemon {
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let mut incoming = BufReader::new(reader).lines().map_while(Result::ok);
        std::thread::spawn(move || incoming.try_for_each(|line| sender.send(line)));
        Daemon { child, lines }
    }

    /// The next line that has `words`. The time limit only keeps a failure from hanging.
    #[track_caller]
    pub fn wait_for(&self, words: &str) -> String {
        let mut passed = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(Duration::from_secs(1800)) {
            if line.contains(words) {
                return line;
            }
            passed.push(line);
        }
        panic!("{words:?} never came, only:\n{}", passed.join("\n"));
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A problem as Competitive Companion sends it.
pub fn payload(title: &str, url: &str) -> serde_json::Value {
    serde_json::json!({
        "name": title, "group": "A contest", "url": url, "timeLimit": 1500, "memoryLimit": 128,
        "tests": [{"input": "2\r\n3 4 \n", "output": "7"}, {"input": "1\n-5\n", "output": "-5\n"}],
        "testType": "single", "input": {"type": "stdin"}, "output": {"type": "stdout"},
    })
}
