//! Ending on SIGTERM or Ctrl-C, with the work that is under way finished.
//!
//! Each step has its own time, so that one which hangs costs the others nothing.

use std::pin::{Pin, pin};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::ensure;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::app::App;

const CALLS_WITHIN: Duration = Duration::from_secs(10);
const VIDEO_WITHIN: Duration = Duration::from_secs(5);
const ROOMS_WITHIN: Duration = Duration::from_secs(5);
const FAREWELLS_WITHIN: Duration = Duration::from_secs(2);
const DATABASE_WITHIN: Duration = Duration::from_secs(3);
/// For what no timer of the runtime can end, such as a thread that waits for a dead disk.
const ALL_WITHIN: Duration = Duration::from_secs(28);
const INTERRUPTED_STATUS: i32 = 130;

/// Whether the process has been asked to end. Each open HTTP connection holds a receiver.
static STOPPING: LazyLock<watch::Sender<bool>> = LazyLock::new(watch::Sender::default);

/// Runs an HTTP connection, and has the server wait for it when it stops. `wind_up` is to make
/// the connection end after the calls that it has begun.
pub async fn gracefully<C: Future>(connection: C, wind_up: impl FnOnce(Pin<&mut C>)) -> C::Output {
    let (mut connection, mut stopping) = (pin!(connection), STOPPING.subscribe());
    tokio::select! {
        biased;
        ended = connection.as_mut() => return ended,
        _ = stopping.wait_for(|stopping| *stopping) => {}
    }
    wind_up(connection.as_mut());
    connection.await
}

pub async fn finish(app: &App, mut accepting: JoinSet<()>) -> anyhow::Result<()> {
    tracing::info!("stopping; a second signal ends the server at once");
    _ = std::thread::Builder::new().spawn(|| {
        std::thread::sleep(ALL_WITHIN);
        std::process::exit(1);
    });
    accepting.shutdown().await;
    STOPPING.send_replace(true);
    // Calls come first, since they need all the rest. The classes go on meanwhile.
    if timeout(CALLS_WITHIN, STOPPING.closed()).await.is_err() {
        tracing::warn!(calls = STOPPING.receiver_count(), "cutting off calls that take too long");
    }

    let video = timeout(VIDEO_WITHIN, async {
        app.library.shut_down().await;
        app.video.shut_down().await;
    });
    let video = video.await;
    let rooms = timeout(ROOMS_WITHIN, app.broker.finish_commands()).await;
    _ = timeout(FAREWELLS_WITHIN, app.broker.send_everyone_off()).await;
    let database = timeout(DATABASE_WITHIN, async {
        app.broker.leave_cluster().await;
        app.store.close().await
    });
    let database = database.await;

    let steps =
        [("recordings", video.is_ok()), ("rooms", rooms.is_ok()), ("database", database.is_ok())];
    let late: Vec<_> = steps.iter().filter(|(_, done)| !done).map(|(step, _)| *step).collect();
    ensure!(
        late.is_empty(),
        "stopped without waiting any longer for the {}; all that was acknowledged is stored",
        late.join(" and the ")
    );
    Ok(database??)
}

/// Waits for the first signal, and lets the second end the process.
pub fn signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut signals = Signals::new()?;
    Ok(async move {
        signals.next().await;
        tokio::spawn(async move {
            signals.next().await;
            std::process::exit(INTERRUPTED_STATUS);
        });
    })
}

#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn new() -> std::io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(not(unix))]
struct Signals;

#[cfg(not(unix))]
impl Signals {
    fn new() -> std::io::Result<Self> {
        Ok(Self)
    }

    async fn next(&mut self) {
        _ = tokio::signal::ctrl_c().await;
    }
}
