//! A running server, a client for it, and the command line.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request, Response};

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn mekuri() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mekuri"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("MEKURI_")) {
        command.env_remove(name);
    }
    command.current_dir(repository(""));
    command
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    run_with(&[], arguments, input)
}

pub fn run_with(variables: &[(&str, &str)], arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut child = mekuri()
        .envs(variables.iter().copied())
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its arguments reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

impl Ran {
    #[track_caller]
    pub fn assert_refused(&self, code: i32, cause: &str) {
        assert!(
            self.code == code && self.err.contains(cause) && self.err.lines().count() == 1,
            "exit {}: {}",
            self.code,
            self.err
        );
    }
}

pub struct Server {
    child: Child,
    pub address: String,
    pub folder: TempDir,
    options: Vec<String>,
    agent: ureq::Agent,
}

impl Server {
    pub fn start(options: &[&str]) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), options)
    }

    /// Its games are in `folder/data`.
    pub fn start_in(folder: TempDir, options: &[&str]) -> Self {
        let options: Vec<_> = options.iter().map(|&option| option.to_owned()).collect();
        let (child, address) = spawn(folder.path(), &options);
        let timeout = Some(std::time::Duration::from_secs(90));
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .timeout_global(timeout)
            .build()
            .into();
        Self { child, address, folder, options, agent }
    }

    pub fn data(&self) -> String {
        data_in(&self.folder)
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Another thread of the server writes the log.
    #[track_caller]
    pub fn wait_for_log(&self, text: &str) {
        let has_come = |_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.log().contains(text)
        };
        assert!((0..1500).any(has_come), "{}", self.log());
    }

    #[cfg(target_os = "linux")]
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }

    #[cfg(unix)]
    pub fn terminate(&mut self) -> std::process::ExitStatus {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
        self.child.wait().unwrap()
    }

    /// After a `kill -9`.
    pub fn restart(&mut self) {
        self.kill();
        (self.child, self.address) = spawn(self.folder.path(), &self.options);
    }

    pub fn open(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Response<ureq::Body> {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        if body.is_empty() {
            self.agent.run(request.body(()).unwrap())
        } else {
            self.agent.run(request.body(body).unwrap())
        }
        .unwrap()
    }

    pub fn call(&self, method: &str, path: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Reply {
        let (head, mut body) = self.open(method, path, headers, body.as_ref()).into_parts();
        let text = body.read_to_string().unwrap();
        Reply {
            status: head.status.as_u16(),
            headers: head.headers,
            json: serde_json::from_str(&text).unwrap_or_default(),
            text,
        }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.call("GET", path, &[], "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.call("POST", path, &[], body.to_string())
    }

    pub fn create(&self, setup: Value) -> Player {
        Player::of(&self.post("/v1/games", setup))
    }

    /// Posts to one of the player's game's routes.
    pub fn act(&self, player: &Player, action: &str, body: Value) -> Reply {
        self.call("POST", &player.path(action), &[("authorization", &player.bearer)], body.to_string())
    }

    pub fn act_with_key(&self, player: &Player, action: &str, key: &str, body: Value) -> Reply {
        self.call(
            "POST",
            &player.path(action),
            &[("authorization", &player.bearer), ("idempotency-key", key)],
            body.to_string(),
        )
    }

    pub fn join(&self, host: &Player, body: Value) -> Player {
        Player::of(&self.post(&host.path("/join"), body))
    }

    pub fn read(&self, player: &Player, route: &str) -> Value {
        self.call("GET", &player.path(route), &[("authorization", &player.bearer)], "").ok()
    }

    /// Draws for whichever player may, until the game is finished, and gives the game.
    pub fn play_out(&self, players: &[&Player]) -> Value {
        loop {
            let mut replies = players.iter().map(|player| self.act(player, "/draws", json!({})));
            let game = replies.find(|reply| reply.status == 200).expect("someone may draw").json["game"].take();
            if game["status"] == "finished" {
                return game;
            }
        }
    }
}

pub fn data_in(folder: &TempDir) -> String {
    folder.path().join("data").to_str().unwrap().into()
}

fn spawn(folder: &Path, options: &[String]) -> (Child, String) {
    let log = std::fs::File::options().create(true).append(true).open(folder.join("log")).unwrap();
    let mut command = mekuri();
    command.args(["--listen", "127.0.0.1:0", "--data"]).arg(folder.join("data")).args(options);
    let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let address = line.trim().strip_prefix("listening on http://").map(String::from);
    (child, address.unwrap_or_else(|| panic!("{}", std::fs::read_to_string(folder.join("log")).unwrap())))
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Someone with a token for a game.
#[derive(Clone)]
pub struct Player {
    pub id: String,
    pub bearer: String,
}

impl Player {
    #[track_caller]
    pub fn of(reply: &Reply) -> Self {
        let granted = reply.ok();
        Self::new(&granted["game"]["id"], &granted["token"])
    }

    pub fn new(id: &Value, token: &Value) -> Self {
        Self { id: id.as_str().unwrap().into(), bearer: format!("Bearer {}", token.as_str().unwrap()) }
    }

    pub fn path(&self, route: &str) -> String {
        format!("/v1/games/{}{route}", self.id)
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    pub json: Value,
}

impl Reply {
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "{} {}", self.status, self.text);
        self.json.clone()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn assert_problem(&self, status: u16, code: &str, in_detail: &str) {
        assert_eq!((self.status, self.json["code"].as_str()), (status, Some(code)), "{}", self.text);
        assert_eq!((self.header("content-type"), &self.json["status"]), ("application/problem+json", &json!(status)));
        assert!(self.json["detail"].as_str().unwrap().contains(in_detail), "{}", self.text);
    }
}

/// Runs `count` callers that all set off at once.
pub fn race<T: Send>(count: usize, caller: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (start, caller) = (&std::sync::Barrier::new(count), &caller);
    std::thread::scope(|scope| {
        let run = |number| {
            scope.spawn(move || {
                start.wait();
                caller(number)
            })
        };
        (0..count).map(run).collect::<Vec<_>>().into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// One member of each item of a list.
pub fn each(list: &Value, member: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[member].clone()).collect()
}

/// Compares with a committed file, which `UPDATE_GOLDEN=1 cargo test` writes again.
#[track_caller]
pub fn assert_golden(path: &Path, found: &str) {
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        std::fs::write(path, found).unwrap();
    }
    let expected = std::fs::read_to_string(path).unwrap_or_default();
    let difference = expected.lines().zip(found.lines()).find(|(expected, found)| expected != found);
    assert!(
        expected == found,
        "{} has drifted, first at {difference:?}; run UPDATE_GOLDEN=1 cargo test",
        path.display()
    );
}

pub fn costly_rules() -> Value {
    let moves = vec![json!({"do": "move", "from": "others", "to": "pot", "count": 1}); 8];
    json!({"effects": {"gentleman": moves, "lady": moves, "priest": moves}})
}
