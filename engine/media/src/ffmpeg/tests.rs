use tokio::sync::mpsc;

use super::specimens::{self, decode, ffmpeg, frames, samples, until};
use super::*;
use crate::frame::{Frame, MILLISECOND, SECOND, Ticks, VideoFormat, VideoFrame};

/// Far from zero, as a source's clock may be.
const START: Ticks = 20_000 * SECOND;
/// A click at each half past a second.
const CLICKS: &str = "aevalsrc='0.8*sin(6000*t)*between(mod(t,1),0.5,0.52)':s=44100";
const SMALL: Target = Target::H264 { width: 64, height: 36, kilobits: 100 };

async fn clicks(ffmpeg: &Ffmpeg, frames: &[Frame], end: Ticks) -> Vec<Ticks> {
    let mut clicks: Vec<Ticks> = Vec::new();
    for (at, sample) in samples(&decode(ffmpeg, Job::Samples, frames, end).await) {
        if sample > 8000 && clicks.last().is_none_or(|last| at - last > SECOND / 10) {
            clicks.push(at);
        }
    }
    clicks
}

fn assert_near(found: &[Ticks], expected: &[Ticks], millis: i64) {
    let near = |(a, b): (&Ticks, &Ticks)| (a - b).abs() <= millis * MILLISECOND;
    let same = found.len() == expected.len() && found.iter().zip(expected).all(near);
    assert!(same, "found {found:?}, expected {expected:?}");
}

async fn convert(ffmpeg: &Ffmpeg, target: Target, frames: &[Frame], end: Ticks) -> Vec<Frame> {
    let (mut converter, mut output) = Converter::start(ffmpeg, target);
    frames.iter().for_each(|frame| converter.push(frame.clone()));
    let converted = until(&mut output, |frame| frame.at() >= end).await;
    assert!(converted.is_sorted_by(|a, b| a.at() < b.at()));
    converted
}

fn picture(frame: &Frame) -> &VideoFrame {
    let Frame::Video(picture) = frame else { panic!("not a picture") };
    picture
}

#[tokio::test]
async fn a_program_that_is_missing_or_is_something_else_is_not_found() {
    for program in ["/nowhere/ffmpeg", "true", "false"] {
        assert!(Ffmpeg::find(Path::new(program)).await.is_none(), "{program}");
    }
}

#[tokio::test]
async fn a_picture_with_too_many_pixels_is_not_decoded() {
    let ffmpeg = ffmpeg().await;
    let large = frames(&ffmpeg, "color=size=4096x2320", "-frames:v 1").await;
    let small = frames(&ffmpeg, "color=size=64x36", "-frames:v 1").await;
    let (to, mut products) = mpsc::channel(1);
    let worker = Worker::start(&ffmpeg, Job::Pixels { width: 64, height: 36, from: 0 }, to, Some);
    worker.push(large[0].clone().into());
    let going_on = async {
        for second in 1.. {
            // The pause comes first: a picture that waits alone is never skipped for lateness.
            tokio::time::sleep(Duration::from_millis(100)).await;
            worker.push(small[0].clone().shifted(second * SECOND).into());
        }
    };
    tokio::select! {
        first = until(&mut products, |_| true) => assert!(first[0].at >= SECOND),
        () = going_on => unreachable!(),
    }
}

#[tokio::test]
async fn sound_keeps_its_time_there_and_back_over_a_gap_and_a_jump() {
    let ffmpeg = ffmpeg().await;
    let source = frames(&ffmpeg, CLICKS, "-t 4").await;
    let first = clicks(&ffmpeg, &source, SECOND).await[0];
    let delay =
        |at: Ticks| START + [0, 700 * MILLISECOND, 60 * SECOND][(at / SECOND).min(2) as usize];
    let source: Vec<_> =
        source.iter().map(|frame| frame.clone().shifted(delay(frame.at()))).collect();
    let expected = [first, first + SECOND, first + 2 * SECOND].map(|at| at + delay(at));
    let end = expected[2];

    let opus = convert(&ffmpeg, Target::Opus, &source, end + SECOND * 3 / 4).await;
    assert_near(&clicks(&ffmpeg, &opus, end + SECOND / 4).await, &expected, 4);
    let aac = convert(&ffmpeg, Target::Aac, &opus, end + SECOND / 2).await;
    assert_near(&clicks(&ffmpeg, &aac, end + SECOND / 4).await, &expected, 4);
}

#[tokio::test]
async fn sound_follows_a_clock_that_gains_half_a_second_on_its_samples() {
    let ffmpeg = ffmpeg().await;
    let source = frames(&ffmpeg, CLICKS, "-t 21").await;
    let first = clicks(&ffmpeg, &source, SECOND).await[0];
    let fast = |frame: &Frame| frame.clone().shifted(frame.at() / 40);
    let source: Vec<_> = source.iter().map(fast).collect();
    let last = (first + 19 * SECOND) * 41 / 40;

    let aac = convert(&ffmpeg, Target::Aac, &source, last + SECOND / 2).await;
    assert!(aac.windows(2).all(|two| two[1].at() - two[0].at() == 1920), "no holes");
    let tail = &aac[aac.len() - 47..];
    assert_near(&clicks(&ffmpeg, tail, last + SECOND / 4).await, &[last], 35);
}

#[tokio::test]
async fn pictures_keep_their_times_and_key_frames_through_changes_of_size_and_codec() {
    let ffmpeg = ffmpeg().await;
    let parts = [
        frames(&ffmpeg, "testsrc2=s=160x90:r=25:d=1", "-bf 2 -g 10").await,
        frames(&ffmpeg, "testsrc2=s=90x160:r=25:d=1", "-bf 2 -g 10").await,
        specimens::vp8(&ffmpeg, "testsrc2=s=162x90:r=1:d=3", 1).await,
    ];
    let placed = parts.into_iter().zip(0..).flat_map(|(frames, index)| {
        frames.into_iter().map(move |frame| frame.shifted(START + index * 2 * SECOND))
    });
    let source: Vec<_> = placed.collect();
    let times = |frames: &[Frame]| {
        let mut times: Vec<_> = frames.iter().map(picture).map(|p| (p.pts, p.key)).collect();
        times.sort_unstable();
        times
    };

    // The last picture comes out with nothing behind it, as a still screen needs.
    let small = convert(&ffmpeg, SMALL, &source, START + 6 * SECOND).await;
    assert_eq!(times(&small), times(&source));
    let VideoFormat::H264(format) = &picture(&small[0]).format else { panic!("not H.264") };
    assert_eq!((format.width, format.height), (64, 36));
}

#[tokio::test]
async fn sixty_pictures_a_second_become_thirty() {
    let ffmpeg = ffmpeg().await;
    let source = frames(&ffmpeg, "testsrc2=s=64x36:r=60:d=2.2", "").await;
    let count = convert(&ffmpeg, SMALL, &source, 2 * SECOND).await.len();
    assert!((60..=63).contains(&count), "{count}");
}

/// Feeds the source round and round until a second of it has come out after the signal.
async fn outlives(signal: &str, target: Target, source: &str) -> Vec<Frame> {
    let ffmpeg = ffmpeg().await;
    let source = frames(&ffmpeg, source, "-t 1 -g 10").await;
    let (mut converter, mut output) = Converter::start(&ffmpeg, target);
    source.iter().for_each(|frame| converter.push(frame.clone()));
    let mut all = until(&mut output, |frame| frame.at() > SECOND / 2).await;

    converter.worker.signal(signal);
    let feeding = async {
        for round in 1.. {
            let later = |frame: &Frame| frame.clone().shifted(round * SECOND * 11 / 10);
            source.iter().for_each(|frame| converter.push(later(frame)));
            tokio::time::sleep(Duration::from_millis(250)).await;
        }
    };
    tokio::select! {
        () = feeding => {}
        more = until(&mut output, |frame| frame.at() > 2 * SECOND) => all.extend(more),
    }
    assert!(all.is_sorted_by(|a, b| a.at() < b.at()));
    all
}

#[tokio::test]
async fn a_killed_child_is_replaced_and_pictures_resume_at_a_key_frame() {
    let all = outlives("KILL", SMALL, "testsrc2=s=64x36").await;
    assert!(picture(all.iter().find(|frame| frame.at() > SECOND).unwrap()).key);
}

#[tokio::test]
async fn a_hung_child_is_replaced() {
    let all = outlives("STOP", Target::Opus, "sine").await;
    assert!(all.iter().all(|frame| matches!(frame, Frame::Audio(_))));
}

#[tokio::test]
async fn rubbish_is_passed_over() {
    let ffmpeg = ffmpeg().await;
    let mut source = frames(&ffmpeg, "testsrc2=s=64x36:d=1", "-g 10").await;
    for (index, data) in [(3, vec![]), (4, vec![0xff; 99]), (5, vec![0, 0, 0, 2, 0x65, 7])] {
        source[index] =
            Frame::Video(VideoFrame { data: data.into(), ..picture(&source[index]).clone() });
    }
    let small = convert(&ffmpeg, SMALL, &source, source[24].at()).await;
    assert!(small.len() >= 18, "{}", small.len());
}

#[tokio::test]
async fn dropping_a_worker_ends_its_output() {
    let (to, mut products) = mpsc::channel(1);
    let worker = Worker::start(&ffmpeg().await, Job::Aac, to, Some);
    worker.push(Packet::whole(Track::Samples, 0, vec![0; 192_000].into()));
    until(&mut products, |_| true).await;
    drop(worker);
    let mut left = 0;
    while products.recv().await.is_some() {
        left += 1;
    }
    assert!(left <= 1);
}
