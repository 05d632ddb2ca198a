//! Starts and stops the servers that are measured.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

const READY_WITHIN: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Peer {
    Mosquitto,
    MosquittoNoDelay,
    Nats,
    Rumqttd,
}

impl Peer {
    pub const ALL: [Peer; 4] = [Peer::Mosquitto, Peer::MosquittoNoDelay, Peer::Nats, Peer::Rumqttd];

    pub fn name(self) -> &'static str {
        match self {
            Peer::Mosquitto => "mosquitto",
            Peer::MosquittoNoDelay => "mosquitto, no Nagle",
            Peer::Nats => "NATS",
            Peer::Rumqttd => "rumqttd",
        }
    }

    /// The tester's `--target`, and the scheme of its `--url`.
    pub fn protocol(self) -> &'static str {
        if self == Peer::Nats { "nats" } else { "mqtt" }
    }
}

/// A command that is `tied`, and runs on one core.
pub fn pinned(program: impl AsRef<OsStr>, core: usize) -> Command {
    let mut command = tied("taskset");
    command.args(["-c", &core.to_string()]).arg(program);
    command
}

/// A command that the kernel ends if the bench dies, however it dies.
pub fn tied(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("setpriv");
    command.args(["--pdeathsig", "KILL"]).arg(program);
    command.stdin(Stdio::null());
    // Lectern is measured as shipped, whatever the caller's shell has set.
    let names = std::env::vars_os().map(|(name, _)| name);
    for name in names.filter(|name| name.as_encoded_bytes().starts_with(b"LECTERN_")) {
        command.env_remove(name);
    }
    command
}

/// Dropping it ends the process.
pub struct Server {
    child: Child,
    pub url: String,
}

impl Server {
    pub fn peer(peer: Peer, rumqttd: &Path, scratch: &Path, core: usize) -> Result<Server> {
        let (program, file, settings) = match peer {
            Peer::Mosquitto | Peer::MosquittoNoDelay => {
                (Path::new("mosquitto"), "mosquitto.conf", include_str!("../peers/mosquitto.conf"))
            }
            Peer::Nats => {
                (Path::new("nats-server"), "nats.conf", include_str!("../peers/nats.conf"))
            }
            Peer::Rumqttd => (rumqttd, "rumqttd.toml", include_str!("../peers/rumqttd.toml")),
        };
        let address = free_address()?;
        let settings = settings
            .replace("{{port}}", &address.port().to_string())
            .replace("{{nodelay}}", &(peer == Peer::MosquittoNoDelay).to_string());
        fs::write(scratch.join(file), settings)?;
        let mut command = pinned(program, core);
        command.arg("-c").arg(scratch.join(file));
        if peer == Peer::Nats {
            // Trades memory, which no goal compares with a peer's, for less time collecting it.
            command.env("GOGC", "400");
        }
        Server::start(command, scratch, || {
            TcpStream::connect(address).ok().map(|_| format!("{}://{address}", peer.protocol()))
        })
    }

    /// As a cluster needs it, and otherwise as it comes.
    pub fn jetstream(folder: &Path, core: usize) -> Result<Server> {
        let address = free_address()?;
        let mut command = pinned("nats-server", core);
        command
            .args(["-js", "-a", "127.0.0.1", "-p", &address.port().to_string(), "-sd"])
            .arg(folder);
        Server::start(command, folder, || {
            TcpStream::connect(address).ok().map(|_| format!("nats://{address}"))
        })
    }

    /// Serves the folder `mirror` in `scratch`.
    pub fn nginx(program: &Path, scratch: &Path, core: usize) -> Result<Server> {
        let (address, settings) = (free_address()?, include_str!("../peers/nginx.conf"));
        let settings = settings.replace("{{port}}", &address.port().to_string());
        fs::write(scratch.join("nginx.conf"), settings)?;
        let mut command = pinned(program, core);
        command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(scratch.canonicalize()?);
        Server::start(command, scratch, || http_once_open(address))
    }

    /// Also gives the address at which it takes RTSP.
    pub fn mediamtx(program: &Path, scratch: &Path, core: usize) -> Result<(Server, SocketAddr)> {
        let (address, rtsp) = (free_address()?, free_address()?);
        let udp = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let settings = include_str!("../peers/mediamtx.yml")
            .replace("{{port}}", &address.port().to_string())
            .replace("{{rtsp}}", &rtsp.port().to_string())
            .replace("{{udp}}", &udp.port().to_string());
        fs::write(scratch.join("mediamtx.yml"), settings)?;
        let mut command = pinned(program, core);
        // As for NATS.
        command.arg(scratch.join("mediamtx.yml")).env("GOGC", "400");
        Ok((
            Server::start(command, scratch, || http_once_open(rtsp).and(http_once_open(address)))?,
            rtsp,
        ))
    }

    /// `command` is the program, `pinned` or `tied`.
    pub fn lectern(
        mut command: Command,
        data: &Path,
        metrics_token: &str,
        flags: &[&OsStr],
    ) -> Result<Server> {
        let listening = data.join("listening.json");
        _ = fs::remove_file(&listening);
        command.args(["serve", "--metrics-token", metrics_token, "--data"]).arg(data).args(flags);
        for flag in ["--listen", "--mqtt-listen", "--rtc-listen", "--rtmp-listen"] {
            command.args([flag, "127.0.0.1:0"]);
        }
        for flag in ["--chat-burst", "--chat-per-second", "--room-chat-per-second"] {
            command.args([flag, "100000"]);
        }
        Server::start(command, data, || {
            let said: serde_json::Value =
                serde_json::from_slice(&fs::read(&listening).ok()?).ok()?;
            Some(format!("http://{}", said["http"].as_str()?))
        })
    }

    fn start(
        mut command: Command,
        folder: &Path,
        url: impl Fn() -> Option<String>,
    ) -> Result<Server> {
        let log_path = folder.join("server.log");
        let log = File::create(&log_path)?;
        let child = command.stdout(log.try_clone()?).stderr(log).spawn();
        let child = child.context("cannot run setpriv, which is part of util-linux")?;
        let mut server = Server { child, url: String::new() };
        let began = Instant::now();
        while server.child.try_wait()?.is_none() && began.elapsed() < READY_WITHIN {
            if let Some(url) = url() {
                server.url = url;
                return Ok(server);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        bail!("a server did not start: {}", fs::read_to_string(log_path)?.trim())
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn stop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

pub fn free_address() -> Result<SocketAddr> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?)
}

fn http_once_open(address: SocketAddr) -> Option<String> {
    TcpStream::connect(address).ok().map(|_| format!("http://{address}"))
}
