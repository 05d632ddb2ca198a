//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum, value_parser};

pub const TRANSPORTS: [&str; 3] = ["ws", "mqtt", "mqtt-ws"];

/// Measures Lectern beside its peers and the floor. Run it from the checkout's root.
#[derive(Parser)]
pub struct Options {
    /// Measure only these rows; the others keep their saved results
    #[arg(long, value_name = "ROW", value_enum, value_delimiter = ',')]
    pub only: Vec<Row>,

    /// Without --only, measure just the rows for video
    #[arg(long)]
    pub video: bool,

    /// Time the lists of the back office and of the courses, and nothing else
    #[arg(long, conflicts_with_all = ["only", "video"])]
    pub lists: bool,

    /// Time the tasks of the host's browser in a crowded room, and nothing else
    #[arg(long, conflicts_with_all = ["only", "video", "lists"])]
    pub browser: bool,

    /// Hold one long lesson whose viewers come and go, check that nothing grows, and nothing else
    #[arg(long, conflicts_with_all = ["only", "video", "lists", "browser"])]
    pub soak: bool,

    /// Measure what the nodes of a cluster cost, and nothing else
    #[arg(long, conflicts_with_all = ["only", "video", "lists", "browser", "soak"])]
    pub cluster: bool,

    /// The length of --soak
    #[arg(long, value_name = "S", default_value_t = 3600, value_parser = value_parser!(u32).range(3..=86_400))]
    pub soak_seconds: u32,

    /// How many are in its room at any moment
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(20..=15_000))]
    pub soak_viewers: u32,

    /// Messages that are stored before it, to fill the database's caches
    #[arg(long, value_name = "N", default_value_t = 60_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub soak_history: u32,

    /// The audience around the host's browser
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(1..=15_000))]
    pub browser_viewers: u32,

    /// The messages that they send in a second
    #[arg(long, value_name = "R", default_value_t = 200, value_parser = value_parser!(u32).range(1..=5000))]
    pub browser_rate: u32,

    /// The school's size for --lists
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(100..=1_000_000))]
    pub list_users: u32,

    /// How often --lists makes each call
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1000))]
    pub list_calls: u32,

    /// Runs for each figure, of which the median counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=99))]
    pub runs: u32,

    /// Measured seconds in each run
    #[arg(long, value_name = "S", default_value_t = 3, value_parser = value_parser!(u32).range(1..=600))]
    pub seconds: u32,

    /// Measured seconds in each run of hls, webrtc and the host's browser; camera takes twice as many
    #[arg(long, value_name = "S", default_value_t = 8, value_parser = value_parser!(u32).range(2..=600))]
    pub watch_seconds: u32,

    /// The audience in hls
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..=25_000))]
    pub hls_viewers: u32,

    /// The audience in webrtc
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..=15_000))]
    pub webrtc_viewers: u32,

    /// The stream's length in sync and sync-browser
    #[arg(long, value_name = "M", default_value_t = 30, value_parser = value_parser!(u32).range(1..=600))]
    pub sync_minutes: u32,

    /// The stream's length in memory
    #[arg(long, value_name = "M", default_value_t = 120, value_parser = value_parser!(u32).range(1..=1440))]
    pub memory_minutes: u32,

    /// How many times faster than real time sync and memory are fed, at most
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = value_parser!(u32).range(1..=1000))]
    pub speed: u32,

    /// Lectern's transports
    #[arg(long, value_delimiter = ',', value_parser = TRANSPORTS, default_values = TRANSPORTS)]
    pub transports: Vec<String>,

    /// Leave out the peers, and so the goals that name them
    #[arg(long)]
    pub no_peers: bool,

    /// Measure nothing: write the table and the chart from saved results
    #[arg(long, conflicts_with = "only")]
    pub saved: bool,

    /// Also write the table into docs/performance.md and the chart into docs/images
    #[arg(long)]
    pub publish: bool,

    /// For results, logs and the servers' data. It must be on a real disk
    #[arg(long, value_name = "DIR", default_value = "target/bench")]
    pub out: PathBuf,

    /// The rumqttd program
    #[arg(long, value_name = "FILE", default_value = "target/bench/tools/bin/rumqttd")]
    pub rumqttd: PathBuf,

    /// The nginx program; the one on PATH if there is no such file
    #[arg(long, value_name = "FILE", default_value = "target/bench/tools/nginx/usr/sbin/nginx")]
    pub nginx: PathBuf,

    /// The MediaMTX program; likewise
    #[arg(long, value_name = "FILE", default_value = "target/bench/tools/mediamtx/bin/mediamtx")]
    pub mediamtx: PathBuf,

    /// Where lectern and lectern-load are [default: beside this program]
    #[arg(long, value_name = "DIR")]
    pub programs: Option<PathBuf>,

    /// A built client, for a lectern that has none in it
    #[arg(long, value_name = "DIR")]
    pub client_dir: Option<PathBuf>,
}

impl Options {
    pub fn programs(&self) -> std::io::Result<PathBuf> {
        Ok(self.programs.clone().unwrap_or(std::env::current_exe()?.with_file_name("")))
    }

    /// Those to measure. The one that takes half an hour must be asked for.
    pub fn rows(&self) -> Vec<Row> {
        if !self.only.is_empty() {
            return self.only.clone();
        }
        let is_usual = |row: &Row| *row != Row::SyncBrowser && (row.is_video() || !self.video);
        Row::value_variants().iter().copied().filter(is_usual).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Row {
    Highest,
    Steady,
    Class,
    Rooms,
    Idle,
    Join,
    Slow,
    Mute,
    Viewers,
    History,
    Answers,
    Hls,
    Webrtc,
    Camera,
    Sync,
    SyncBrowser,
    Memory,
}

impl Row {
    pub fn name(self) -> String {
        lectern_load::options::name(self)
    }

    pub fn is_video(self) -> bool {
        self >= Row::Hls
    }
}
