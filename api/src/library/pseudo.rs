//! Runs a pseudo live room by its schedule, in its host's name.

use std::time::Duration;

use lectern_broker::{now, unavailable};
use lectern_media::{Grant, Protocol, Source, reel};
use lectern_rooms::{Command, Kind, Refusal, RoomNo, RoomView, Status, Time, UserNo, VideoId};
use lectern_storage::{StoreError, VideoState};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::crew::{Dismissed, Pokes};
use super::schedule::{Cue, Schedule};
use crate::app::App;

const HOSTS_RANK: u8 = 2;
const FEED_AGAIN_AFTER: Duration = Duration::from_millis(500);
const READ_AGAIN_AFTER: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
struct Showing {
    room: RoomNo,
    host: UserNo,
    video: VideoId,
    length: Duration,
    origin: Time,
}

enum Next {
    Done,
    Until(Time, Option<Showing>),
}

pub async fn run(app: App, no: RoomNo, mut pokes: Pokes) -> Result<(), Dismissed> {
    let (mut shown, mut playout) = (None, JoinSet::new());
    loop {
        match take_cue(&app, no).await {
            Ok(Next::Until(time, showing)) => {
                if std::mem::replace(&mut shown, showing) != showing {
                    playout.shutdown().await;
                    playout.extend(showing.map(|showing| show(app.clone(), showing)));
                }
                pokes.next_or(time).await?;
            }
            // The video plays on while the database is away.
            Err(Refusal::Unavailable | Refusal::Outage(_)) => pokes.next_or_retry().await?,
            Ok(Next::Done) | Err(_) => return Ok(()),
        }
    }
}

async fn take_cue(app: &App, no: RoomNo) -> Result<Next, Refusal> {
    while app.broker.owns(no) {
        let (room, host) = app.broker.room(no).await?;
        let Some(video) = room.video_id.filter(|_| room.kind == Kind::Pseudo) else {
            return Ok(Next::Done);
        };
        let schedule = schedule(app, &room, video).await.map_err(unavailable)?;
        let command = match schedule.cue(now()) {
            Cue::Rest => return Ok(Next::Done),
            Cue::Wait(time) => return Ok(Next::Until(time, None)),
            Cue::Play { origin, until } => {
                let (room, host) = (no, host.user_no);
                let showing = |length| Showing { room, host, video, length, origin };
                return Ok(Next::Until(until, schedule.length.map(showing)));
            }
            Cue::Start => Command::Start,
            Cue::Stop => Command::Stop,
        };
        app.broker.command(no, &host, command).await?;
    }
    Ok(Next::Done)
}

async fn schedule(app: &App, room: &RoomView, video: VideoId) -> Result<Schedule, StoreError> {
    let video = app.store.video(video).await?.filter(|video| video.state == VideoState::Ready);
    let ended_at = match room.broadcast_id {
        Some(broadcast) => app.store.broadcast_end(room.room_no, broadcast).await?,
        None => None,
    };
    Ok(Schedule {
        play_start: room.play_start,
        play_end: room.play_end,
        length: video.map(|video| video.duration),
        on_air_since: room.started_at.filter(|_| room.status == Status::Broadcasting),
        ended_at,
    })
}

/// The stream can be ended under it, as by a renewed stream key. It comes back.
async fn show(app: App, Showing { room, host, video, length, origin }: Showing) {
    let grant = Grant { room: room.0.cast_unsigned(), holder: host.0.cast_unsigned(), login: 0 };
    while now().since(origin) < length {
        let feeder = app.video.media.feed(grant, Source::Camera, HOSTS_RANK, Protocol::File).await;
        let play = async |feeder| {
            let reel = app.library.open_reel(video).await?;
            reel::play(reel, now().since(origin), feeder).await
        };
        if let Ok(feeder) = feeder
            && let Err(error) = play(feeder).await
        {
            tracing::error!(%room, %video, %error, "cannot play a pseudo live room's video");
            sleep(READ_AGAIN_AFTER).await;
        }
        sleep(FEED_AGAIN_AFTER).await;
    }
}
