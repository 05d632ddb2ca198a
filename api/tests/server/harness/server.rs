use std::path::PathBuf;
use std::process::{Command, ExitStatus};

use sea_orm::sqlx::sqlite::{SqliteConnectOptions, SqliteConnection, SqliteRow};
use sea_orm::sqlx::{self, AssertSqlSafe, ConnectOptions, Row};
use serde::Deserialize;
use serde_json::json;

use super::launch::Launch;
use super::postgres::postgres_sql;
use super::{Listening, Process, Setup, block_on, eventually, text};

pub const ADMIN_PASSWORD: &str = "chalk-and-slate";

#[derive(Clone, Debug, Deserialize)]
pub struct User {
    #[serde(rename = "userNo")]
    pub no: String,
    pub token: String,
}

pub struct Server {
    process: Process,
    pub at: Listening,
    launch: Launch,
    may_panic: bool,
}

impl Server {
    /// A server whose rate limits are out of the way.
    pub fn start() -> Server {
        Server::with(Setup::unlimited())
    }

    pub fn with_flags(flags: &[&str]) -> Server {
        Server::with_variables(flags, &[("LECTERN_ADMIN_PASSWORD", ADMIN_PASSWORD)])
    }

    pub fn with_variables(flags: &[&str], variables: &[(&str, &str)]) -> Server {
        Server::with(Setup {
            flags: flags.iter().map(|&flag| flag.into()).collect(),
            variables: variables.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
            ..Setup::default()
        })
    }

    pub fn with(setup: Setup) -> Server {
        let launch = Launch::new(setup);
        let (process, at) = launch.on_free_ports();
        Server { process, at, launch, may_panic: false }
    }

    pub fn data(&self) -> PathBuf {
        self.launch.owner().map_or_else(|| self.launch.data(), Server::data)
    }

    /// `None` on SQLite.
    pub fn database_url(&self) -> Option<String> {
        self.launch.database_url()
    }

    /// A connection to the server's SQLite database, behind its back.
    pub async fn database(&self) -> SqliteConnection {
        let file = self.data().join("lectern.db");
        SqliteConnectOptions::new().filename(file).connect().await.unwrap()
    }

    /// Runs statements behind the server's back. Every value comes as text, and null as "".
    #[track_caller]
    pub fn sql(&self, statements: &str) -> Vec<Vec<String>> {
        if let Some(url) = self.database_url() {
            return postgres_sql(&url, statements).unwrap();
        }
        let rows = block_on(async || {
            sqlx::raw_sql(AssertSqlSafe(statements)).fetch_all(&mut self.database().await).await
        });
        let cells = |row: SqliteRow| {
            let cell = |at| row.get_unchecked::<Option<String>, _>(at).unwrap_or_default();
            (0..row.len()).map(cell).collect()
        };
        rows.unwrap().into_iter().map(cells).collect()
    }

    /// All that the server has printed, over all its starts.
    pub fn log(&self) -> String {
        self.launch.owner().map(Server::log).unwrap_or_default() + &self.launch.log()
    }

    /// A figure of `/proc/PID/status`, or 0 if there is none.
    pub fn memory_mib(&self, name: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.at.pid));
        let status = status.unwrap_or_default();
        let figure =
            status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().nth(1));
        figure.map_or(0, |kib| kib.parse::<u64>().unwrap() / 1024)
    }

    /// A panic in its log no longer fails the test.
    pub fn allow_panic(&mut self) {
        self.may_panic = true;
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill();
        self.launch.with_owner(Server::kill);
    }

    pub fn terminate(&mut self) -> ExitStatus {
        self.launch.with_owner(|owner| _ = owner.terminate());
        self.process.terminate()
    }

    pub fn signal(&self, name: &str) {
        self.process.signal(name);
    }

    /// For the starts and commands from now on.
    pub fn set_variable(&mut self, name: &str, value: &str) {
        self.launch.with_owner(|owner| owner.set_variable(name, value));
        self.launch.variables.push((name.into(), value.into()));
    }

    /// A new start on the same folder and new ports.
    pub fn restart(&mut self) {
        self.launch.with_owner(Server::restart);
        (self.process, self.at) = self.launch.on_free_ports();
    }

    /// The same on the old ports, for clients that come back by themselves. Another test's
    /// connection may borrow such a port for a moment, hence the retries.
    pub fn restart_in_place(&mut self) {
        self.launch.with_owner(Server::restart);
        let ports = [self.at.http.as_str(), &self.at.mqtt, "127.0.0.1:0", &self.at.rtmp];
        (self.process, self.at) = eventually("the old ports", || self.launch.run(ports));
    }

    pub fn crash_and_restart(&mut self) {
        self.kill();
        self.restart();
    }

    pub fn crash_and_restart_in_place(&mut self) {
        self.kill();
        self.restart_in_place();
    }

    /// `lectern VERB` on this server's folder and database.
    pub fn command(&self, verb: &str) -> Command {
        self.launch.command(verb)
    }

    /// Runs `lectern audience`, and returns what it printed.
    pub fn audience(&self, flags: &[&str]) -> String {
        let output = self.command("audience").args(flags).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn accounts(&self, count: usize, flags: &[&str]) -> Vec<User> {
        let printed = self.audience(&[&["--count", &count.to_string()], flags].concat());
        let users: Vec<User> =
            printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(users.len(), count);
        users
    }

    pub fn users<const N: usize>(&self) -> [User; N] {
        self.accounts(N, &[]).try_into().unwrap()
    }

    pub fn lecturer(&self) -> User {
        self.accounts(1, &["--lecturer"]).remove(0)
    }

    #[track_caller]
    pub fn log_in(&self, mobile: &str, password: &str) -> User {
        let body = json!({"mobile": mobile, "password": password});
        let data = self.post("/user/api/user/login/password", &[], body).data();
        User { no: text(&data["userNo"]), token: text(&data["token"]) }
    }

    pub fn admin(&self) -> User {
        self.log_in("admin", ADMIN_PASSWORD)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let log = self.log();
        if std::thread::panicking() {
            let lines: Vec<_> = log.lines().collect();
            eprintln!(
                "the server's log ends:\n{}",
                lines[lines.len().saturating_sub(15)..].join("\n")
            );
        } else if !self.may_panic {
            assert!(!log.contains("panicked"), "the server panicked:\n{log}");
        }
    }
}
