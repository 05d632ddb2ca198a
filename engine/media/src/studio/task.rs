//! One room's task: waits on its streams and its ffmpeg children, and keeps them to the plan.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};
use tokio::time::MissedTickBehavior;

use super::press::Press;
use super::switcher::{Input, Switched, Switcher};
use super::tap::Outlet;
use super::{Output, Plan, Shared};
use crate::ffmpeg::{Converter, Target};
use crate::frame::{AudioFormat, Frame, H264, VideoFormat, VideoFrame};
use crate::hls::Show;
use crate::mixer::Mixer;
use crate::{Feed, KeyFrames, SessionId};

const TICK: Duration = Duration::from_secs(1);
/// What VP8, which HLS cannot carry, is made into.
const FROM_VP8: Target = Target::H264 { width: 1280, height: 720, kilobits: 1500 };

pub enum Call {
    Feed(Feed),
    Direct(Plan, oneshot::Sender<()>),
    Tap(Outlet, oneshot::Sender<()>),
    /// The room is deleted, or runs elsewhere.
    Dismiss(oneshot::Sender<()>),
    Stop,
}

enum Arrival {
    Frame(Input, Frame),
    Ended(SessionId),
    /// Already on the timeline.
    Converted(Frame),
    LowerPicture,
}

type Child<T> = Option<(T, mpsc::Receiver<Frame>)>;

struct Studio {
    shared: Arc<Shared>,
    show: Arc<Show>,
    plan: Plan,
    dismissed: bool,
    feeds: VecDeque<Feed>,
    mixer: Child<Mixer>,
    to_aac: Child<Converter>,
    to_h264: Child<Converter>,
    switcher: Switcher,
    press: Press,
    /// Ticks since the programme last had a frame, and since it last had a source of video.
    silent_ticks: u32,
    blind_ticks: u32,
    reported: Output,
}

pub async fn run(
    shared: Arc<Shared>,
    room: u64,
    show: Arc<Show>,
    mut inbox: mpsc::UnboundedReceiver<Call>,
) {
    loop {
        let mut studio = Studio::open(shared.clone(), room, show.clone()).await;
        studio.follow_plan();
        let stopped = studio.serve(&mut inbox).await;
        studio.press.close().await;
        if studio.dismissed {
            _ = tokio::fs::remove_dir_all(&show.folder).await;
        }
        let mut rooms = shared.rooms.write();
        if stopped || inbox.is_empty() {
            rooms.remove(&room);
            return show.change(|window| *window = Default::default());
        }
    }
}

impl Studio {
    async fn open(shared: Arc<Shared>, room: u64, show: Arc<Show>) -> Self {
        let press = Press::open(&shared.config, show.clone()).await;
        let mut switcher = Switcher::default();
        switcher.restart(press.packager.reach());
        Self {
            shared,
            show,
            plan: Plan { broadcast: press.broadcast, ..Plan::default() },
            dismissed: false,
            feeds: VecDeque::new(),
            mixer: None,
            to_aac: None,
            to_h264: None,
            switcher,
            press,
            silent_ticks: 0,
            blind_ticks: 0,
            reported: Output { room, ..Output::default() },
        }
    }

    /// Runs until there is nothing to do, or, which it says, until it is told to stop.
    async fn serve(&mut self, inbox: &mut mpsc::UnboundedReceiver<Call>) -> bool {
        let mut tick = tokio::time::interval(TICK);
        tick.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let ticking =
                !self.feeds.is_empty() || self.reported.hls || self.plan.broadcast.is_none();
            tokio::select! {
                biased;
                call = inbox.recv() => match call {
                    Some(Call::Feed(feed)) => self.add(feed).await,
                    Some(Call::Direct(plan, _done)) => self.direct(plan).await,
                    Some(Call::Dismiss(_done)) => {
                        self.direct(Plan::default()).await;
                        self.dismissed = true;
                    }
                    Some(Call::Tap(tap, _done)) => self.press.tap(tap),
                    Some(Call::Stop) | None => return true,
                },
                _ = tick.tick(), if ticking => {
                    self.tick().await;
                    if self.plan.broadcast.is_none() && self.feeds.is_empty() && !self.press.is_tapped() {
                        // The preview that was left is nobody's business.
                        self.press.begin(None).await;
                        self.report().await;
                        return false;
                    }
                }
                arrival = poll_fn(|cx| self.poll_arrival(cx)) => match arrival {
                    Arrival::Frame(input, frame) => self.take(input, frame).await,
                    Arrival::Ended(id) => self.remove(id).await,
                    Arrival::Converted(frame) => self.press.push(frame).await,
                    Arrival::LowerPicture => self.press.hand_out_lower_cuts(false),
                },
            }
            self.report().await;
        }
    }

    fn poll_arrival(&mut self, cx: &mut Context<'_>) -> Poll<Arrival> {
        for (_, frames) in [&mut self.to_aac, &mut self.to_h264].into_iter().flatten() {
            if let Poll::Ready(Some(frame)) = frames.poll_recv(cx) {
                return Poll::Ready(Arrival::Converted(frame));
            }
        }
        if self.press.poll_lower_pictures(cx).is_ready() {
            return Poll::Ready(Arrival::LowerPicture);
        }
        if let Some((_, frames)) = &mut self.mixer
            && let Poll::Ready(Some(frame)) = frames.poll_recv(cx)
        {
            return Poll::Ready(Arrival::Frame(Input::Mix, frame));
        }
        // In turn, so that a stream that is fed faster than real time starves no other.
        for _ in 0..self.feeds.len() {
            self.feeds.rotate_left(1);
            let feed = &mut self.feeds[0];
            match feed.frames.poll_recv(cx) {
                Poll::Ready(Some(frame)) => {
                    return Poll::Ready(Arrival::Frame(Input::Feed(feed.id), frame));
                }
                Poll::Ready(None) => return Poll::Ready(Arrival::Ended(feed.id)),
                Poll::Pending => {}
            }
        }
        Poll::Pending
    }

    async fn add(&mut self, feed: Feed) {
        if let Some(replaced) = self.feeds.iter().find(|old| old.name == feed.name) {
            self.remove(replaced.id).await;
        }
        self.switcher.add(
            Input::Feed(feed.id),
            Some(feed.name),
            feed.rank,
            feed.key_frames.clone(),
        );
        if let Some((mixer, _)) = &mut self.mixer {
            mixer.add(feed.id, feed.name, feed.rank, feed.key_frames.clone());
        }
        self.feeds.push_back(feed);
        self.follow_plan();
    }

    async fn remove(&mut self, id: SessionId) {
        self.feeds.retain(|feed| feed.id != id);
        self.switcher.remove(Input::Feed(id));
        if let Some((mixer, _)) = &mut self.mixer {
            mixer.remove(id);
        }
        if self.feeds.is_empty() {
            self.press.flush().await;
            self.restart();
        }
        self.follow_plan();
    }

    async fn direct(&mut self, plan: Plan) {
        (self.plan, self.dismissed) = (plan, false);
        if plan.broadcast != self.press.broadcast {
            self.press.begin(plan.broadcast).await;
            self.restart();
        }
        self.follow_plan();
    }

    fn restart(&mut self) {
        (self.to_aac, self.to_h264, self.blind_ticks) = (None, None, 0);
        self.switcher.restart(self.press.packager.reach());
    }

    /// No ffmpeg starts for a room in which nobody sends.
    fn follow_plan(&mut self) {
        let live = !self.feeds.is_empty();
        let ffmpeg = self.shared.config.ffmpeg.as_ref().filter(|_| live);
        match (ffmpeg.zip(self.plan.mix), &mut self.mixer) {
            (Some((_, layout)), Some((mixer, _))) => mixer.set_layout(layout),
            (Some((ffmpeg, layout)), None) => {
                let (mixer, _) = self.mixer.insert(Mixer::start(ffmpeg, layout));
                for feed in &self.feeds {
                    mixer.add(feed.id, feed.name, feed.rank, feed.key_frames.clone());
                }
                self.switcher.add(Input::Mix, None, 0, KeyFrames::default());
            }
            (None, _) => {
                self.mixer = None;
                self.switcher.remove(Input::Mix);
            }
        }
        // While the host is away they stay, or their numbers would have a hole.
        if live || !self.plan.lower_qualities {
            self.press.offer_lower_qualities(ffmpeg.filter(|_| self.plan.lower_qualities));
        }
        self.show.change(|window| window.coming[0] = live);
    }

    async fn take(&mut self, input: Input, frame: Frame) {
        if let (Input::Feed(id), Some((mixer, _))) = (input, &mut self.mixer) {
            mixer.push(id, frame.clone());
        }
        let Some(Switched { frame, joined }) = self.switcher.take(Instant::now(), input, frame)
        else {
            return;
        };
        self.silent_ticks = 0;
        if joined {
            self.press.date(frame.at(), (self.shared.config.clock)());
        }
        let is_video = matches!(frame, Frame::Video(_));
        let (converter, target) = match &frame {
            Frame::Audio(sound) => {
                (&mut self.to_aac, (sound.format == AudioFormat::Opus).then_some(Target::Aac))
            }
            Frame::Video(picture) => {
                (&mut self.to_h264, (picture.format == VideoFormat::Vp8).then_some(FROM_VP8))
            }
        };
        match self.shared.config.ffmpeg.as_ref().zip(target) {
            Some((ffmpeg, target)) => {
                converter.get_or_insert_with(|| Converter::start(ffmpeg, target)).0.push(frame);
            }
            None => {
                *converter = None;
                self.press.push(frame).await;
            }
        }
        if is_video && self.press.packager.wants_key_frame() {
            self.switcher.ask_for_key_frame();
        }
    }

    async fn tick(&mut self) {
        self.silent_ticks = self.silent_ticks.saturating_add(1);
        let sending = self.silent_ticks == 1;
        if sending && self.switcher.picture().is_none() {
            self.blind_ticks = self.blind_ticks.saturating_add(1);
        } else {
            self.blind_ticks = 0;
        }
        if self.blind_ticks == 2 {
            // A screen that is no longer shared must not stay in view.
            let ((format, data), at) = (H264::black(), self.press.packager.reach());
            let format = VideoFormat::H264(format);
            self.press
                .push(Frame::Video(VideoFrame { format, dts: at, pts: at, key: true, data }))
                .await;
        }
        if !sending {
            self.press.hand_out_lower_cuts(true);
        }
        self.show.tick();
    }

    async fn report(&mut self) {
        let hls = self.show.is_playable();
        let audio =
            self.press.formats.as_ref().filter(|_| hls).map(|formats| match formats.audio {
                AudioFormat::Aac(_) => "aac",
                AudioFormat::Opus => "opus",
            });
        let mixing = self.switcher.picture() == Some(Input::Mix);
        let output = Output { hls, audio, mixing, ..self.reported };
        if std::mem::replace(&mut self.reported, output) != output {
            _ = self.shared.outputs.send(output).await;
        }
    }
}
