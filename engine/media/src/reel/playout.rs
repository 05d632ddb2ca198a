//! Plays a reel as a live stream.

use std::io;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::{Media, Reel, damaged, formats_of, on_disk};
use crate::Feeder;
use crate::fmp4::{self, Cut, Formats};
use crate::frame::{Frame, span, ticks};

/// Feeds the reel so that `position` is live now. What lies between the key frame before it and
/// now is sent at once. Returns at the reel's end, or when the stream is ended.
pub async fn play(reel: Reel, position: Duration, mut feeder: Feeder) -> io::Result<()> {
    let began = Instant::now();
    // Each cut is read while the one before it plays.
    let read = |mut cuts: Cuts| tokio::task::spawn_blocking(move || (cuts.read(), cuts));
    let mut next = read(on_disk(move || Cuts::from(reel, position)).await?);
    loop {
        let (frames, cuts) = next.await?;
        let Some(frames) = frames? else { return Ok(()) };
        next = read(cuts);
        for frame in frames {
            let due = began + span(frame.at()).saturating_sub(position);
            if due > Instant::now() {
                sleep_until(due).await;
            }
            if feeder.send(frame).await.is_err() {
                return Ok(());
            }
        }
    }
}

pub(super) struct Cuts {
    reel: Reel,
    media: Media,
    next: u64,
    /// With the place of their init segment.
    formats: Option<(u64, Formats)>,
}

impl Cuts {
    pub fn from(reel: Reel, position: Duration) -> io::Result<Self> {
        let mut next = reel.index.last_that(|line| line.start <= ticks(position))?;
        while next > 0 && !reel.index.line(next)?.independent {
            next -= 1;
        }
        Ok(Self { media: reel.media()?, reel, next, formats: None })
    }

    pub fn read(&mut self) -> io::Result<Option<Vec<Frame>>> {
        if self.next >= self.reel.index.lines {
            return Ok(None);
        }
        let line = self.reel.index.line(self.next)?;
        self.next += 1;
        let formats = match self.formats.take() {
            Some((at, formats)) if at == line.init.start => formats,
            _ => formats_of(&self.media.read(&line.init)?)?,
        };
        self.formats = Some((line.init.start, formats.clone()));
        let fragment = fmp4::read_fragments(self.media.read(&line.media)?.into()).pop();
        let fragment = fragment.ok_or_else(|| damaged("a fragment"))?;
        let cut = Cut {
            formats,
            start: line.start,
            duration: line.duration,
            starts_segment: line.independent,
            video: fragment.video,
            audio: fragment.audio,
        };
        Ok(Some(cut.frames()))
    }
}
