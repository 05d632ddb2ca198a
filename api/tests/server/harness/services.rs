//! What a cluster needs beside PostgreSQL: a real NATS, and a real S3.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};

use lectern_storage::random_token;
use tempfile::TempDir;

use super::{Process, eventually};

/// Another test may take one before its user does.
pub fn unused_ports<const N: usize>(ip: &str) -> [u16; N] {
    let listeners = [(); N].map(|()| TcpListener::bind((ip, 0)).unwrap());
    listeners.map(|listener| listener.local_addr().unwrap().port())
}

/// `None` if the process ends before it is `ready`.
fn start(command: &mut Command, ready: impl Fn() -> bool) -> Option<Process> {
    let mut process = Process::spawn(command.stdout(Stdio::null()).stderr(Stdio::null()));
    let started = eventually("a service to start", || {
        process.0.try_wait().unwrap().map(|_| false).or(ready().then_some(true))
    });
    started.then_some(process)
}

pub struct Nats {
    process: Process,
    pub port: u16,
    folder: TempDir,
}

impl Nats {
    pub const PASSWORD: &str = "p@ss/word";

    pub fn start() -> Nats {
        Nats::with(&["-js"])
    }

    pub fn with(flags: &[&str]) -> Nats {
        let folder = TempDir::new().unwrap();
        let (process, port) = eventually("a port for NATS", || {
            let [port] = unused_ports("127.0.0.1");
            Some((Nats::run(folder.path(), port, flags)?, port))
        });
        Nats { process, port, folder }
    }

    fn run(folder: &Path, port: u16, flags: &[&str]) -> Option<Process> {
        let path = std::env::var("PATH").unwrap_or_default() + ":/usr/sbin";
        let mut command = Command::new("nats-server");
        command.env("PATH", path).args(["-a", "127.0.0.1", "-p", &port.to_string()]).args(flags);
        command.args(["--user", "lectern", "--pass", Nats::PASSWORD, "-sd"]).arg(folder);
        start(&mut command, || TcpStream::connect(("127.0.0.1", port)).is_ok())
    }

    /// Through a proxy on that port, or its own.
    pub fn url_at(port: u16) -> String {
        format!("nats://lectern:p%40ss%2Fword@127.0.0.1:{port}")
    }

    pub fn kill(&mut self) {
        self.process.kill();
    }

    pub fn restart(&mut self, with_its_data: bool) {
        if !with_its_data {
            self.folder = TempDir::new().unwrap();
        }
        self.process =
            eventually("NATS's port", || Nats::run(self.folder.path(), self.port, &["-js"]));
    }
}

/// SeaweedFS, which checks signatures.
pub struct S3 {
    _process: Process,
    _folder: TempDir,
    endpoint: String,
    secret: String,
}

impl S3 {
    pub fn start() -> S3 {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts/seaweedfs");
        assert!(Command::new(&script).status().unwrap().success(), "there is no SeaweedFS");
        let attempt = |_| {
            let (folder, ports, secret) =
                (TempDir::new().unwrap(), unused_ports::<8>("127.0.0.1"), random_token());
            let mut command = Command::new(&script);
            command
                .env("S3_SECRET", &secret)
                .arg(folder.path())
                .args(ports.map(|it| it.to_string()));
            let _process = start(&mut command, || folder.path().join("ready").exists())?;
            let endpoint = format!("http://127.0.0.1:{}", ports[0]);
            Some(S3 { _process, _folder: folder, endpoint, secret })
        };
        (0..3).find_map(attempt).expect("SeaweedFS does not start")
    }

    pub fn variables(&self) -> Vec<(String, String)> {
        let values = [&self.endpoint, "lectern", "lectern", &self.secret];
        let names = ["ENDPOINT", "BUCKET", "ACCESS_KEY", "SECRET_KEY"];
        names
            .into_iter()
            .zip(values)
            .map(|(name, it)| (format!("LECTERN_S3_{name}"), it.into()))
            .collect()
    }

    /// How many objects have a name that starts so.
    pub fn count(&self, prefix: &str) -> usize {
        let mut curl = Command::new("curl");
        curl.args(["-fs", "--noproxy", "*", "--aws-sigv4", "aws:amz:us-east-1:s3"]);
        curl.args(["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "-u"])
            .arg(format!("lectern:{}", self.secret));
        let listed = curl.arg(format!("{}/lectern?list-type=2", self.endpoint)).output().unwrap();
        assert!(listed.status.success(), "cannot list the bucket");
        String::from_utf8(listed.stdout).unwrap().matches(&format!("<Key>{prefix}")).count()
    }
}
