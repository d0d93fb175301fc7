//! The real rust-analyzer, driven as an editor drives it.

use anyhow::{bail, Context, Result};
use serde_json::{json, Value};
use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// It is idle once it has had nothing to say for so long, with no work begun.
const QUIET: Duration = Duration::from_secs(3);

pub struct Editor {
    server: Child,
    messages: Receiver<Value>,
}

impl Editor {
    /// Opens a folder and a file in it, and waits until the server is idle.
    pub fn open(folder: &Path, file: &Path) -> Result<Self> {
        let mut server = Command::new("rust-analyzer");
        server.current_dir(folder).env_remove("CARGO_TARGET_DIR");
        server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = server.spawn().context("cannot start rust-analyzer")?;
        let mut output = BufReader::new(server.stdout.take().context("it has a stdout")?);
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| receive(&mut output)).try_for_each(|it| sender.send(it))
        });

        let mut editor = Editor { server, messages };
        let capabilities = json!({
            "window": { "workDoneProgress": true },
            "experimental": { "serverStatusNotification": true },
        });
        editor
            .ask("initialize", json!({ "rootUri": uri(folder), "capabilities": capabilities }))?;
        editor.send(json!({ "method": "initialized", "params": {} }))?;
        editor.show(file)?;
        editor.wait_until_idle().map(|()| editor)
    }

    pub fn show(&mut self, file: &Path) -> Result<()> {
        let text = fs::read_to_string(file)?;
        let document =
            json!({ "uri": uri(file), "languageId": "rust", "version": 1, "text": text });
        self.send(
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        )
    }

    /// The errors that it finds in a file that is shown.
    pub fn errors(&mut self, file: &Path) -> Result<Vec<Value>> {
        let report =
            self.ask("textDocument/diagnostic", json!({ "textDocument": { "uri": uri(file) } }))?;
        let all = report["items"].as_array().context("it gave no report")?;
        Ok(all.iter().filter(|one| one["severity"] == 1).cloned().collect())
    }

    /// What it says of the last place in a file where `name` stands.
    pub fn hover(&mut self, file: &Path, name: &str) -> Result<String> {
        let text = fs::read_to_string(file)?;
        let (before, _) = text.rsplit_once(name).context("the file lacks that name")?;
        let column = before.rsplit('\n').next().unwrap_or_default().len();
        let position = json!({ "line": before.matches('\n').count(), "character": column });
        let place = json!({ "textDocument": { "uri": uri(file) }, "position": position });
        Ok(self.ask("textDocument/hover", place)?["contents"].to_string())
    }

    /// Ends the server. Returns its CPU seconds, with those of the builds that it ran.
    pub fn close(mut self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/stat", self.server.id()))?;
        // Its own time and its children's, as user and as system, in hundredths of a second.
        let ticks: f64 = status.split(' ').skip(13).take(4).flat_map(str::parse::<f64>).sum();
        self.ask("shutdown", Value::Null)?;
        self.send(json!({ "method": "exit" }))?;
        self.server.wait()?;
        Ok(ticks / 100.0)
    }

    fn wait_until_idle(&mut self) -> Result<()> {
        let mut work = BTreeSet::from(["loading".to_string()]);
        loop {
            let message = match self.messages.recv_timeout(QUIET) {
                Ok(message) => message,
                Err(mpsc::RecvTimeoutError::Disconnected) => bail!("rust-analyzer has ended"),
                Err(_) if work.is_empty() => return Ok(()),
                Err(_) => continue,
            };
            let said = &message["params"];
            if said["health"].as_str().is_some_and(|health| health != "ok") {
                bail!("rust-analyzer says: {}", said["message"]);
            } else if said["quiescent"] == true {
                work.remove("loading");
            } else if said["value"]["kind"] == "begin" {
                work.insert(said["token"].to_string());
            } else if said["value"]["kind"] == "end" {
                work.remove(&said["token"].to_string());
            }
        }
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        self.send(json!({ "id": method, "method": method, "params": params }))?;
        let reply = self.messages.iter().find(|message| message["id"] == method);
        Ok(reply.context("rust-analyzer has ended")?["result"].take())
    }

    fn send(&mut self, mut message: Value) -> Result<()> {
        message["jsonrpc"] = "2.0".into();
        let (text, input) = (message.to_string(), self.server.stdin.as_mut());
        Ok(write!(
            input.context("it has a stdin")?,
            "Content-Length: {}\r\n\r\n{text}",
            text.len()
        )?)
    }
}

fn receive(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let headers =
        Vec::from_iter(output.lines().map_while(Result::ok).take_while(|it| !it.is_empty()));
    let length = headers.iter().find_map(|it| it.strip_prefix("Content-Length: ")?.parse().ok())?;
    serde_json::from_reader(output.take(length)).ok()
}

fn uri(path: &Path) -> String {
    format!("file://{}", path.display())
}
