use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::playout::Cuts;
use super::*;
use crate::fmp4::Cut;
use crate::fmp4::tests::{cuts_of, lesson};
use crate::frame::{AudioFormat, Frame, SECOND};

fn wall(second: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs_f64(1000.0 + second)
}

/// At 25 frames a second, with a key frame every two.
fn cuts(seconds: i64) -> Vec<Cut> {
    let mut cuts = cuts_of(lesson(seconds, 2, |_| 25));
    cuts.retain(|cut| cut.start < seconds * SECOND);
    cuts
}

async fn record(folder: &Path, cuts: &[Cut], live_from: f64) -> Extent {
    let mut recorder = Recorder::open(folder.to_owned()).await.unwrap();
    for cut in cuts {
        let at = wall(live_from + span(cut.start).as_secs_f64());
        recorder.append(cut.clone(), at).await.unwrap();
    }
    recorder.sync().await.unwrap();
    recorder.extent()
}

fn frames_from(folder: &Path, seconds: u64) -> Vec<Frame> {
    let mut cuts = Cuts::from(Reel::open(folder).unwrap(), Duration::from_secs(seconds)).unwrap();
    std::iter::from_fn(|| cuts.read().unwrap()).flatten().collect()
}

fn pictures(frames: &[Frame]) -> Vec<(i64, bool)> {
    let picture = |frame: &Frame| match frame {
        Frame::Video(frame) => Some((frame.dts, frame.key)),
        Frame::Audio(_) => None,
    };
    frames.iter().filter_map(picture).collect()
}

fn mp4(folder: &Path) -> Vec<u8> {
    let header = Reel::open(folder).unwrap().build_header().unwrap();
    [header, fs::read(folder.join(MEDIA)).unwrap()].concat()
}

async fn import(file: &[u8]) -> Result<TempDir, ImportError> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("upload");
    fs::write(&path, file).unwrap();
    let mut import = Upload::inspect(path, None).await?.import(folder.path().to_owned()).await?;
    while import.extent().cuts < 50 && import.step().await? {}
    Ok(folder)
}

#[tokio::test]
async fn a_reel_starts_at_a_key_frame_and_at_zero() {
    let folder = TempDir::new().unwrap();
    let extent = record(folder.path(), &cuts(6)[1..], 0.0).await;

    assert_eq!((extent.cuts, extent.duration), (8, Duration::from_secs(4)));
    assert_eq!(Reel::open(folder.path()).unwrap().extent(), extent);
    let pictures = pictures(&frames_from(folder.path(), 0));
    assert_eq!((pictures[0], pictures.len()), ((0, true), 100));
}

#[tokio::test]
async fn whichever_file_is_torn_only_the_tail_is_lost() {
    for (name, lost) in [(MEDIA, 1), (TABLES, 1), (INDEX, 1), ("", 0)] {
        let folder = TempDir::new().unwrap();
        record(folder.path(), &cuts(2), 0.0).await;
        for file in [MEDIA, TABLES, INDEX] {
            let mut bytes = fs::read(folder.path().join(file)).unwrap();
            let length = if file == name { bytes.len() - 7 } else { bytes.len() + 250 };
            bytes.resize(length, 0);
            fs::write(folder.path().join(file), bytes).unwrap();
        }

        let extent = record(folder.path(), &cuts(2), 60.0).await;

        assert_eq!(extent.cuts, 8 - lost, "{name}");
        assert_eq!(extent.bytes, fs::metadata(folder.path().join(MEDIA)).unwrap().len());
        let recorded = pictures(&frames_from(folder.path(), 0));
        let imported = import(&mp4(folder.path())).await.unwrap();
        assert_eq!(pictures(&frames_from(imported.path(), 0)), recorded, "{name}");
    }
}

#[tokio::test]
async fn cuts_that_come_twice_are_written_once() {
    let (folder, cuts) = (TempDir::new().unwrap(), cuts(4));
    let extent = record(folder.path(), &[&cuts[..6], &cuts[4..]].concat(), 0.0).await;
    assert_eq!(extent.duration, Duration::from_secs(4));
}

#[tokio::test]
async fn other_sound_needs_another_reel() {
    let folder = TempDir::new().unwrap();
    let before = record(folder.path(), &cuts(2), 0.0).await;
    let mut opus = cuts(2).remove(0);
    opus.formats.audio = AudioFormat::Opus;

    let mut recorder = Recorder::open(folder.path().to_owned()).await.unwrap();
    assert_eq!(recorder.append(opus, wall(9.0)).await.unwrap(), Take::OtherSound);
    assert_eq!(recorder.extent(), before);
}

#[tokio::test]
async fn playout_begins_at_the_key_frame_before_its_position() {
    let folder = TempDir::new().unwrap();
    record(folder.path(), &cuts(6), 0.0).await;
    let first = |seconds| pictures(&frames_from(folder.path(), seconds))[0];
    assert_eq!([1, 2, 3, 99].map(first), [0, 2, 2, 4].map(|second| (second * SECOND, true)));
}

#[tokio::test]
async fn time_without_a_publisher_is_one_moment_of_the_replay() {
    let folder = TempDir::new().unwrap();
    record(folder.path(), &cuts(2), 0.0).await;
    record(folder.path(), &cuts(2), 60.0).await;
    let timeline = Reel::open(folder.path()).unwrap().timeline();

    let position = |second| timeline.position_at(millis(wall(second))).unwrap().as_secs_f64();
    assert_eq!([-5.0, 1.25, 30.0, 60.75, 99.0].map(position), [0.0, 1.25, 2.0, 2.75, 4.0]);
    let time = |seconds| timeline.wall_at(Duration::from_secs(seconds)).unwrap();
    assert_eq!([0, 2, 3].map(time), [0.0, 2.0, 61.0].map(|second| millis(wall(second))));
}

#[tokio::test]
async fn a_kept_header_serves_only_the_reel_that_it_was_made_for() {
    let folder = TempDir::new().unwrap();
    record(folder.path(), &cuts(2), 0.0).await;
    let mut reel = Reel::open(folder.path()).unwrap();
    let header = reel.build_header().unwrap();
    reel.keep_header(&header).unwrap();
    assert!(reel.kept_header().is_some());

    record(folder.path(), &cuts(2), 60.0).await;
    let longer = Reel::open(folder.path()).unwrap();
    assert!(longer.kept_header().is_none());
    assert_eq!(longer.first_cuts(4).unwrap().build_header().unwrap(), header);
}

#[test]
fn the_index_of_version_1_opens_and_a_later_one_is_left_alone() {
    let folder = TempDir::new().unwrap();
    let line = "          1200      40000              0  1200          500             0   45000 1  \
                1772326800000\n";
    fs::write(folder.path().join(INDEX), format!("lectern-reel 1\n{line}")).unwrap();
    let mut reel = Reel::open(folder.path()).unwrap();
    assert!(reel.playlist().unwrap().ends_with(
        "#EXT-X-MAP:URI=\"0-1200.mp4\"\n#EXTINF:0.50000,\n1200-41200.m4s\n#EXT-X-ENDLIST\n"
    ));
    assert_eq!(reel.last.unwrap().text().unwrap(), line);

    fs::write(folder.path().join(INDEX), format!("lectern-reel 2\n{line}")).unwrap();
    assert!(Reel::open(folder.path()).is_err());
}

#[tokio::test]
async fn an_mp4_that_is_cut_short_or_nests_without_end_is_no_video() {
    let folder = TempDir::new().unwrap();
    record(folder.path(), &cuts(2), 0.0).await;
    let whole = mp4(folder.path());
    let nested = b"\0\0\0\0moov".repeat(100_000);

    for file in [&whole[..whole.len() - 1], &whole[..100], b"Get free notes here"] {
        assert!(matches!(import(file).await, Err(ImportError::NotVideo)));
    }
    assert!(matches!(import(&nested).await, Err(ImportError::NeedsFfmpeg)));
}

#[test]
fn no_damage_to_an_mp4s_tables_causes_a_panic() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let folder = TempDir::new().unwrap();
    let media_bytes = runtime.block_on(record(folder.path(), &cuts(1), 0.0)).bytes;
    let whole = mp4(folder.path());
    let byte = prop_oneof![Just(0), Just(0x7f), Just(0xff), any::<u8>()];
    let damage = prop::collection::vec((0..whole.len() - media_bytes as usize, byte), 1..6);
    let config = ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(4), ..Default::default() };
    proptest!(config, |(damage in damage)| {
        let mut file = whole.clone();
        damage.into_iter().for_each(|(at, byte)| file[at] = byte);
        // A panic on another thread would come back as an I/O error.
        let failed = runtime.block_on(import(&file)).err();
        prop_assert!(!matches!(failed, Some(ImportError::Io(_))), "{failed:?}");
    });
}
