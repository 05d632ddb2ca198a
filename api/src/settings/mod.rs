//! Each setting is a flag, a `LECTERN_*` variable or a key in the TOML file, in that order of
//! strength.

pub mod backups;
pub mod cluster;
mod file;
pub mod integrations;
pub mod network;
mod site;
mod storage;
mod vendors;
mod video;

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use bytesize::ByteSize;
use chrono_tz::Tz;
use lectern_rooms::ChatLimits;
pub use network::Tls;
use url::Url;

use crate::data_folder::DataFolder;
use crate::logging::LogFormat;
use crate::video::Turn;

const MOST_REWIND_MINUTES: u32 = 24 * 60;

#[derive(Debug, Default, clap::Args)]
pub struct Given {
    /// A TOML file of settings, named as these flags are
    #[arg(long, env = "LECTERN_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    site: site::SiteFlags,
    #[command(flatten)]
    network: network::NetworkFlags,
    #[command(flatten)]
    storage: storage::StorageFlags,
    #[command(flatten)]
    cluster: cluster::ClusterFlags,
    #[command(flatten)]
    backups: backups::BackupFlags,
    #[command(flatten)]
    video: video::VideoFlags,
    #[command(flatten)]
    integrations: integrations::IntegrationFlags,
    #[command(flatten)]
    vendors: vendors::VendorFlags,
}

#[derive(Debug)]
pub struct Settings {
    pub demo: bool,
    pub data: DataFolder,
    pub database_url: Option<String>,
    pub network: network::Network,
    pub cluster: Option<cluster::Membership>,
    pub rtc_public_ip: Vec<IpAddr>,
    pub turn: Turn,
    pub webrtc_viewers: u32,
    pub ffmpeg: Option<PathBuf>,
    pub rewind: Duration,
    pub recording_quota: u64,
    pub recording_days: Option<u32>,
    pub disk_reserve: u64,
    pub bucket: Option<lectern_storage::Bucket>,
    pub backups: backups::BackupSettings,
    pub chat: ChatLimits,
    pub outside: vendors::Outside,
    pub integrations: integrations::IntegrationSettings,
    pub allowed_origins: Vec<url::Origin>,
    pub metrics_token: Option<String>,
    pub log_format: LogFormat,
    pub site_name: String,
    pub time_zone: Tz,
    pub client_dir: Option<PathBuf>,
}

impl Settings {
    /// Of our own listener. The public address may differ, behind a proxy.
    pub fn scheme(&self) -> &'static str {
        if matches!(self.network.tls, Tls::Off) { "http" } else { "https" }
    }
}

impl Given {
    fn fill(&mut self, path: &Path) -> anyhow::Result<()> {
        let mut file = file::File::read(path)?;
        self.site.fill(&mut file)?;
        self.network.fill(&mut file)?;
        self.storage.fill(&mut file)?;
        self.cluster.fill(&mut file)?;
        self.backups.fill(&mut file)?;
        self.video.fill(&mut file)?;
        self.integrations.fill(&mut file)?;
        self.vendors.fill(&mut file)?;
        file.finish()
    }

    pub fn settle(mut self) -> anyhow::Result<Settings> {
        if let Some(path) = self.config.take() {
            self.fill(&path).with_context(|| format!("in {}", path.display()))?;
        }
        let Self { site, network, storage, cluster, backups, video, integrations, vendors, .. } =
            self;
        let network = network.settle()?;

        let burst = site.chat_burst.unwrap_or(5);
        ensure!(burst > 0, "--chat-burst must be at least 1");
        let rewind = video.rewind_minutes.unwrap_or(120);
        ensure!(
            rewind <= MOST_REWIND_MINUTES,
            "--rewind-minutes may be at most {MOST_REWIND_MINUTES}"
        );
        let ffmpeg = video.ffmpeg.unwrap_or_else(|| "ffmpeg".into());
        let zone = site.time_zone.as_deref().unwrap_or("Asia/Shanghai");
        Ok(Settings {
            demo: site.demo.unwrap_or(false),
            data: storage.data.map_or_else(DataFolder::default, DataFolder),
            cluster: cluster.settle(storage.database_url.as_deref(), &network.tls)?,
            database_url: storage.database_url,
            network,
            rtc_public_ip: video.rtc_public_ip.unwrap_or_default(),
            turn: Turn::new(
                video.turn_url.unwrap_or_default(),
                video.turn_secret,
                video.turn_username,
                video.turn_password,
            )?,
            webrtc_viewers: video.webrtc_viewers.unwrap_or(50),
            ffmpeg: (ffmpeg != Path::new("off")).then_some(ffmpeg),
            rewind: Duration::from_mins(rewind.into()),
            recording_quota: size(
                "--recording-quota",
                video.recording_quota.as_deref().unwrap_or("100GB"),
            )?,
            recording_days: video.recording_days.filter(|days| *days > 0),
            disk_reserve: size(
                "--disk-reserve",
                storage.disk_reserve.as_deref().unwrap_or("500MB"),
            )?,
            bucket: crate::files::bucket(
                [
                    storage.s3_endpoint,
                    storage.s3_bucket,
                    storage.s3_access_key,
                    storage.s3_secret_key,
                ],
                storage.s3_region,
            )?,
            backups: backups.settle()?,
            chat: ChatLimits::new(
                burst,
                rate("--chat-per-second", site.chat_per_second.unwrap_or(1.0))?,
                rate("--room-chat-per-second", site.room_chat_per_second.unwrap_or(40.0))?,
            ),
            outside: vendors.settle()?,
            integrations: integrations.settle()?,
            allowed_origins: (site.allow_origin.iter().flatten())
                .map(|text| Ok(site_address("--allow-origin", text)?.origin()))
                .collect::<anyhow::Result<_>>()?,
            metrics_token: site.metrics_token.filter(|token| !token.is_empty()),
            log_format: site.log_format.unwrap_or_default(),
            site_name: site.site_name.unwrap_or_else(|| "Lectern".to_owned()),
            time_zone: (zone.parse().ok()).with_context(|| {
                format!("--time-zone {zone} is not a zone such as Asia/Shanghai")
            })?,
            client_dir: site.client_dir,
        })
    }
}

fn rate(flag: &str, value: f64) -> anyhow::Result<f64> {
    ensure!(value.is_finite() && value > 0.0, "{flag} must be a number above 0");
    Ok(value)
}

fn size(flag: &str, text: &str) -> anyhow::Result<u64> {
    let size = text.parse::<ByteSize>().ok().map(|size| size.as_u64());
    size.with_context(|| format!("{flag} {text} is not a size such as 500MB or 2GiB"))
}

fn site_address(flag: &str, text: &str) -> anyhow::Result<Url> {
    let plain = |url: &Url| matches!(url.scheme(), "http" | "https") && url.path() == "/";
    Url::parse(text).ok().filter(plain).with_context(|| {
        format!("{flag} {text} is not an address such as https://class.example, without a path")
    })
}
