//! `lectern serve`: starts everything, says where it is, and stops it again.

use std::fmt::Write as _;
use std::io::Write as _;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use lectern_broker::{Broker, keep_running};
use lectern_storage::Sharing;

use crate::accounts::Codes;
use crate::app::Services;
use crate::demo::{self, Demo};
use crate::library::Library;
use crate::listeners::Listeners;
use crate::settings::{Settings, Tls};
use crate::sign_in::{ADMIN, Attempts};
use crate::video::Video;
use crate::{listeners, stopping};

/// Says where a running server listens, for programs that asked it to pick its own ports.
const LISTENING: &str = "listening.json";

pub async fn serve(settings: Settings) -> anyhow::Result<()> {
    let _lock = settings.data.lock()?;
    crate::backup::at_start(&settings).await?;
    _ = std::fs::remove_file(settings.data.path(LISTENING));
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files, and each viewer needs one");
    }
    let listeners = Listeners::bind(&settings)?;
    let [http_address, mqtt_address, rtmp_address] = listeners.addresses()?;

    let sharing = if settings.cluster.is_some() { Sharing::Shared } else { Sharing::Alone };
    let mut claim = crate::claim::take(settings.database_url.as_deref(), sharing).await?;
    let (cluster, node_listener) = crate::cluster::prepare(&settings, &claim).await?.unzip();
    let cluster_address = cluster.as_ref().map(|cluster| cluster.address);
    let store = settings.data.open_store(settings.database_url.as_deref()).await?;
    crate::moving::pair(&settings.data, &store).await?;
    let broker = Broker::start(store.clone(), settings.chat, cluster).await?;
    let video = Video::start(&settings, &broker, &store).await?;
    let codes = Codes::new(store.clone(), settings.outside.sms.clone());
    let files = crate::files::Files::open(&settings, &store, &broker)?;
    let library = Library::open(&settings, &store, files.vault.clone()).await?;
    let app = Arc::new(Services {
        peers: crate::cluster::Peers::new(&broker),
        school: crate::school::School::new(&broker),
        attempts: Attempts::new(Some(&broker)),
        settings,
        store,
        broker,
        video,
        library,
        files,
        pages: Default::default(),
        backups: Default::default(),
        codes,
        captchas: Default::default(),
        scans: Default::default(),
        wechat_visits: Default::default(),
        actions: Default::default(),
        series: Default::default(),
        integrations: Default::default(),
        mqtt_address,
        rtmp_address,
    });
    Library::start(&app);
    crate::files::Files::start(&app);
    crate::school::centre::start(&app);
    crate::pages::start(&app).await;
    crate::admin::actions::start(&app);
    crate::backup::schedule::start(&app);
    crate::integrations::start(&app);
    keep_running("sampler", &app, crate::admin::dashboard::keep_sampling);
    keep_running("closer", &app, crate::school::orders::keep_closing);
    keep_running("refunds", &app, crate::school::refunds::keep_asking);
    if let Some(listener) = node_listener {
        crate::cluster::join(&app, listener).await?;
    }
    if let Some(password) = app.ensure_admin().await? {
        say(&format!(
            "The user {ADMIN} has the password {password}\nNote it down: it is not shown again.\n"
        ));
    }
    let demo = if app.settings.demo { demo::prepare(&app).await? } else { None };

    let stop = stopping::signal()?;
    let accepting = listeners.serve(&app);
    let urls = urls(&app.settings, http_address);
    let listening = serde_json::json!({
        "pid": std::process::id(),
        "url": urls[0],
        "http": http_address,
        "mqtt": mqtt_address,
        "rtmp": rtmp_address,
        "rtc": app.video.address(),
        "cluster": cluster_address,
    });
    app.settings.data.write(LISTENING, &listening.to_string())?;
    say(&banner(&app.settings, &urls, demo.as_ref())?);

    let lost = tokio::select! {
        () = stop => None,
        error = claim.lost() => Some(error),
    };
    if let Some(error) = &lost {
        tracing::error!("{error}");
    }
    _ = std::fs::remove_file(app.settings.data.path(LISTENING));
    stopping::finish(&app, accepting).await.and(lost.map_or(Ok(()), Err))
}

/// Unlike `println!`, it does not panic when nobody reads our output any more.
fn say(text: &str) {
    _ = writeln!(std::io::stdout(), "{text}");
}

/// The addresses to open, the best first. There is always one.
fn urls(settings: &Settings, bound: SocketAddr) -> Vec<String> {
    if let Some(url) = &settings.network.public_url {
        return vec![url.origin().ascii_serialization()];
    }
    let mut hosts = listeners::network_addresses(bound.ip());
    if hosts.is_empty() {
        hosts.push(if bound.ip().is_unspecified() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            bound.ip()
        });
    }
    hosts
        .iter()
        .map(|ip| format!("{}://{}", settings.scheme(), SocketAddr::new(*ip, bound.port())))
        .collect()
}

fn banner(
    settings: &Settings,
    urls: &[String],
    demo: Option<&Demo>,
) -> Result<String, std::fmt::Error> {
    let mut text = format!("Lectern is at {}", urls.join("\n           or "));
    if matches!(settings.network.tls, Tls::Generated) {
        text.push_str(
            "\nIts certificate is self-signed, so each browser asks once whether to go on.",
        );
    }
    if let Some(Demo { password, accounts, room_no }) = demo {
        writeln!(text, "\n\nDemo logins, all with the password {password}")?;
        for account in accounts {
            writeln!(text, "  {:<10} {}  {}", account.role, account.mobile, account.nickname)?;
        }
        if let Some(room_no) = room_no {
            let (url, data) = (&urls[0], settings.data.0.display());
            let trust =
                if matches!(settings.network.tls, Tls::Generated) { " --insecure" } else { "" };
            writeln!(text, "\nThe lecturer goes live at {url}/liveEntrance?id={room_no}")?;
            writeln!(text, "Then add an audience:")?;
            write!(text, "  cargo run --release --bin lectern-load -- ")?;
            write!(text, "--url {url}{trust} --data {data} --room {room_no} --viewers 2000")?;
        }
    }
    Ok(text)
}
