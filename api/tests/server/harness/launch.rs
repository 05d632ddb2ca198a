//! How a server is started, and started again.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::Deserialize;
use tempfile::TempDir;

use super::{ADMIN_PASSWORD, Nats, Postgres, Process, Server, eventually, on_postgres};

const BINARY: &str = env!("CARGO_BIN_EXE_lectern");
const DATABASE_URL: &str = "LECTERN_DATABASE_URL";

/// Flags for tests that are not about the rate limits.
const NO_LIMITS: &[&str] =
    &["--chat-burst", "100000", "--chat-per-second", "100000", "--room-chat-per-second", "100000"];

/// The binary, with none of the developer's own settings.
pub fn lectern() -> Command {
    without_settings(BINARY)
}

fn without_settings(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("LECTERN_") {
            command.env_remove(name);
        }
    }
    command.env("NO_PROXY", "127.0.0.1");
    command.stdin(Stdio::null());
    command
}

/// The cap is on the heap, the stacks and every other private mapping that can be written. Each
/// ffmpeg inherits one of its own. A machine with more cores has more stacks, and gets more.
#[cfg(target_os = "linux")]
fn cap_memory(process: &Process, mib: Option<u64>) {
    let cores = std::thread::available_parallelism().map_or(2, |cores| cores.get() as u64);
    let bytes = mib.unwrap_or(512 + 64 * cores.saturating_sub(2)) << 20;
    for (resource, most) in [(rlimit::Resource::DATA, bytes), (rlimit::Resource::CORE, 0)] {
        // It fails if the process has ended already.
        _ = rlimit::prlimit(process.0.id().cast_signed(), resource, Some((most, most)), None);
    }
}

#[cfg(not(target_os = "linux"))]
fn cap_memory(_: &Process, _: Option<u64>) {}

/// What the server writes to `listening.json` when it is ready.
#[derive(Clone, Debug, Deserialize)]
pub struct Listening {
    pub pid: u32,
    pub url: String,
    pub http: String,
    pub mqtt: String,
    pub rtc: String,
    pub rtmp: String,
}

#[derive(Default)]
pub struct Setup {
    pub flags: Vec<String>,
    /// `LECTERN_DATABASE_URL` here overrides the suite's choice.
    pub variables: Vec<(String, String)>,
    /// A command that is given the binary and its arguments, and must `exec` them.
    pub wrapper: Vec<String>,
    /// An existing folder, whose `data` is served.
    pub folder: Option<TempDir>,
    /// SQLite, whatever the suite runs on.
    pub sqlite: bool,
    /// In place of the usual cap.
    pub memory_mib: Option<u64>,
}

impl Setup {
    /// With the rate limits out of the way, and the admin's password known.
    pub fn unlimited() -> Setup {
        Setup {
            flags: NO_LIMITS.iter().map(|&flag| flag.into()).collect(),
            variables: vec![("LECTERN_ADMIN_PASSWORD".into(), ADMIN_PASSWORD.into())],
            ..Setup::default()
        }
    }
}

pub(super) struct Launch {
    folder: TempDir,
    flags: Vec<String>,
    pub variables: Vec<(String, String)>,
    wrapper: Vec<String>,
    /// Under `TEST_DATABASE=cluster`: the node that runs the rooms, while this one is an edge.
    behind: Option<(Box<Server>, Nats)>,
    _database: Option<Postgres>,
    memory_mib: Option<u64>,
}

impl Launch {
    pub fn new(
        Setup { flags, mut variables, wrapper, folder, sqlite, memory_mib }: Setup,
    ) -> Launch {
        let chosen = sqlite || variables.iter().any(|(name, _)| name == DATABASE_URL);
        let database = (on_postgres() && !chosen).then(Postgres::migrated);
        variables.extend(database.iter().map(|database| (DATABASE_URL.into(), database.url())));
        let folder = folder.unwrap_or_else(|| TempDir::new().unwrap());
        let clustered = std::env::var("TEST_DATABASE").is_ok_and(|it| it == "cluster") && !chosen;
        let behind = clustered.then(|| {
            let nats = Nats::start();
            variables.push(("LECTERN_NATS_URL".into(), Nats::url_at(nats.port)));
            let (flags, same) = (flags.clone(), variables.clone());
            let owner = Server::with(Setup { flags, variables: same, ..Setup::default() });
            variables.push(("LECTERN_EDGE".into(), "true".into()));
            (Box::new(owner), nats)
        });
        Launch { folder, flags, variables, wrapper, behind, _database: database, memory_mib }
    }

    pub fn owner(&self) -> Option<&Server> {
        self.behind.as_ref().map(|(owner, _)| &**owner)
    }

    /// The two nodes stop and start together, as one server would.
    pub fn with_owner(&mut self, act: impl FnOnce(&mut Server)) {
        if let Some((owner, _)) = &mut self.behind {
            act(owner);
        }
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn database_url(&self) -> Option<String> {
        self.variables.iter().rfind(|(name, _)| name == DATABASE_URL).map(|(_, url)| url.clone())
    }

    pub fn command(&self, verb: &str) -> Command {
        let mut command = lectern();
        command.args([verb, "--data"]).arg(self.data());
        command.envs(self.database_url().map(|url| (DATABASE_URL, url)));
        command
    }

    /// `None` if the server ends before it is ready.
    pub fn run(&self, [http, mqtt, rtc, rtmp]: [&str; 4]) -> Option<(Process, Listening)> {
        let data = self.data();
        let log = self.folder.path().join("log");
        let log = File::options().create(true).append(true).open(log).unwrap();
        let mut words = self.wrapper.iter().map(String::as_str).chain([BINARY]);
        let mut process = Process::spawn(
            without_settings(words.next().unwrap())
                .args(words)
                .args(["serve", "--listen", http, "--mqtt-listen", mqtt, "--rtc-listen", rtc])
                .args(["--rtmp-listen", rtmp, "--data"])
                .arg(&data)
                .args(&self.flags)
                .envs(self.variables.clone())
                .stdout(log.try_clone().unwrap())
                .stderr(log),
        );
        cap_memory(&process, self.memory_mib);
        // A wrapper may have mounted a disk there that only the server sees.
        let mut seen = PathBuf::from(format!("/proc/{}/root", process.0.id())).into_os_string();
        seen.push(&data);
        let folders = [data, seen.into()];
        let mut at = eventually("the server to listen", || {
            if process.0.try_wait().unwrap().is_some() {
                return Some(None);
            }
            (folders.iter().filter_map(|data| fs::read(data.join("listening.json")).ok()))
                .filter_map(|written| serde_json::from_slice::<Listening>(&written).ok())
                .find(|at| at.pid == process.0.id())
                .map(Some)
        })?;
        at.rtc = self.owner().map_or(at.rtc, |owner| owner.at.rtc.clone());
        Some((process, at))
    }

    pub fn on_free_ports(&self) -> (Process, Listening) {
        self.run(["127.0.0.1:0"; 4]).unwrap_or_else(|| panic!("no start:\n{}", self.log()))
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join("log")).unwrap()).into_owned()
    }
}
