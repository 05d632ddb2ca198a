//! What an open player sees when the publisher or the server goes away and comes back.

use std::collections::{BTreeMap, HashMap};

use serde_json::json;

use super::{burst, stream_when, streams};
use crate::harness::{Class, Playlist, Probe, Segment, Server, Signal, eventually};

/// Remembers all that it was ever told, and asserts that none of it is taken back.
struct Player {
    address: String,
    last: Playlist,
    segments: BTreeMap<u64, Segment>,
    files: HashMap<String, Vec<u8>>,
}

impl Player {
    fn new(address: String) -> Player {
        Player {
            address,
            last: Playlist::default(),
            segments: BTreeMap::new(),
            files: HashMap::new(),
        }
    }

    fn reload(&mut self, server: &Server) {
        let list = server.playlist_when(&self.address, "a playlist", |_| true);
        let both = format!("{}\n{}", self.last.text, list.text);
        assert!(list.sequence >= self.last.sequence, "{both}");
        let edge = |list: &Playlist| (list.next_number(), list.parts.len());
        assert!(edge(&list) >= edge(&self.last), "{both}");
        assert_eq!(list.tag("TARGETDURATION"), Some("3"));
        assert!(!list.text.contains("ENDLIST"));
        for segment in &list.segments {
            let segment = Segment { parts: Vec::new(), ..segment.clone() };
            let known = self.segments.entry(segment.number).or_insert_with(|| segment.clone());
            assert_eq!(*known, segment, "{both}");
        }
        for url in files_of(&list) {
            self.files.entry(url.clone()).or_insert_with(|| server.download(url));
        }
        self.last = list;
    }

    /// Until there are so many new segments.
    fn watch(&mut self, server: &Server, segments: u64) {
        self.reload(server);
        let wanted = self.last.next_number() + segments;
        eventually("new segments", || {
            self.reload(server);
            (self.last.next_number() >= wanted).then_some(())
        });
        for url in files_of(&self.last) {
            assert!(self.files[url] == server.download(url), "{url} has changed");
        }
    }
}

fn files_of(list: &Playlist) -> impl Iterator<Item = &String> {
    let whole = list.segments.iter().flat_map(|segment| [&segment.url, &segment.map]);
    whole.chain(list.parts.iter().map(|part| &part.url))
}

fn decoded(server: &Server, segments: &[Segment]) -> Vec<Probe> {
    let stretches = segments.chunk_by(|one, next| one.discontinuities == next.discontinuities);
    stretches.map(|stretch| Probe::of(&server.join_segments(stretch))).collect()
}

#[test]
fn the_playlist_goes_on_when_the_publisher_returns() {
    let class = Class::broadcasting();
    let (server, address) = (&class.server, class.rtmp(&class.host));
    let mut player = Player::new(class.play_url(&class.host, "hls"));
    for size in [(160, 90), (160, 90), (128, 72)] {
        let encoder = Signal { size, b_frames: 2, ..Signal::default() }.publish(&address);
        stream_when(&class, "the stream", |_| true);
        player.watch(server, 2);
        drop(encoder);
        eventually("the stream to end", || streams(&class).is_empty().then_some(()));
        player.reload(server);
    }
    let stretches = decoded(server, &player.segments.into_values().collect::<Vec<_>>());
    let sizes: Vec<_> = stretches.iter().map(|probe| probe.video.size).collect();
    assert_eq!(sizes, [(160, 90), (128, 72)], "only a new size is a discontinuity");
    let steps = stretches[0].video.steps();
    assert!(steps.iter().all(|step| (0.001..0.6).contains(step)), "{steps:?}");
}

#[test]
fn the_playlist_and_the_rewind_window_outlast_a_crash() {
    let mut class = Class::broadcasting();
    let address = class.rtmp(&class.host);
    let rewind = class.play_url(&class.host, "hls_rewind");
    let mut player = Player::new(class.play_url(&class.host, "hls"));
    let beginning = burst(&class, Signal::burst(10)).segments;
    eventually("the stream to end", || streams(&class).is_empty().then_some(()));
    player.reload(&class.server);
    class.server.crash_and_restart_in_place();

    let _cut_off = Signal::default().publish(&address);
    player.watch(&class.server, 1);
    eventually("a segment under way", || {
        player.reload(&class.server);
        (!player.last.parts.is_empty()).then_some(())
    });
    class.server.crash_and_restart_in_place();
    player.reload(&class.server);
    let _encoder = Signal::default().publish(&address);
    player.watch(&class.server, 2);

    let after = class.server.playlist(&rewind).segments;
    assert_eq!(after[..beginning.len()], beginning);
    let heard: f64 = decoded(&class.server, &after).iter().map(Probe::audible_seconds).sum();
    assert!(heard > 12.0, "{heard} s");
}

#[test]
fn a_deleted_room_leaves_nothing_to_rewind() {
    let class = Class::broadcasting();
    burst(&class, Signal::burst(3));
    eventually("the shelf", || class.shelf().exists().then_some(()));
    class.host_calls("room/stop", json!({}));
    class.host_calls("room/delete", json!({}));
    eventually("the shelf to go", || (!class.shelf().exists()).then_some(()));
}
