//! Each row's goals, and whether its runs met them.

mod figure;
mod verdict;

use figure::{CPU, Field, P99, figure, fixed};
pub use figure::{Figure, highest};
pub use verdict::{Cell, Verdict};
use verdict::{Goal, Judge};

use crate::measure::{AUDIENCE, EXAMS, FLOOR, STEADY_RATES};
use crate::options::Row;
use crate::sample::{Measured, P99_LIMIT_MS};
use crate::server::Peer;

/// Two timings of the same work differ by about this much.
const NOISE: f64 = 1.1;
/// Four times the 4 MiB that a room keeps for those who lag.
const SLOW_ALLOWANCE_MIB: f64 = 16.0;

pub fn judge(row: Row, found: &Measured) -> Vec<Verdict> {
    use Goal::{AtLeast, AtMost, AtMostPlus, Under};
    let mut judge = Judge { found, work: String::new(), verdicts: Vec::new() };
    match row {
        Row::Highest => {
            judge.work = "5,000 viewers, highest rate".into();
            let peers = Peer::ALL.iter().filter_map(|peer| highest(found, peer.name()));
            let best = peers.max_by(|a, b| a.value.total_cmp(&b.value));
            let goal = ("20× the best peer's deliveries", "/s", AtLeast(20.0));
            judge.compare(goal, |transport| (highest(found, transport), best.clone()));
            let goal = ("Half the floor's deliveries", "/s", AtLeast(0.5));
            judge.compare(goal, |transport| (highest(found, transport), highest(found, FLOOR)));
        }
        Row::Steady => {
            for rate in STEADY_RATES {
                let (work, floor) = (rate.to_string(), format!("{FLOOR} {rate}"));
                judge.work = format!("5,000 viewers, {rate} messages a second");
                judge.against_peers(("p99 below the best peer's", " ms", Under(1.0)), &work, P99);
                judge.against_peers(
                    ("At most 0.7× the best peer's CPU", "%", AtMost(0.7)),
                    &work,
                    CPU,
                );
                judge.against_work(
                    ("At most 1.25× the floor's CPU", "%", AtMost(1.25)),
                    [&work, &floor],
                    CPU,
                );
            }
        }
        Row::Class => {
            judge.work = "50 viewers, 5 messages a second".into();
            if let Some(Figure { value: sync, .. }) = figure(found, "sync", "disk", P99) {
                let words =
                    format!("p99 at most one sync ({sync:.2} ms) plus 2 ms above the best peer's");
                judge.against_peers((&words, " ms", AtMostPlus(sync + 2.0)), "class", P99);
            }
        }
        Row::Rooms => {
            judge.work = "300 rooms of 30, 2 messages a second each".into();
            judge.against_peers(("No more CPU than the best peer", "%", AtMost(1.0)), "rooms", CPU);
        }
        Row::Idle => {
            judge.work = "15,000 idle viewers".into();
            let goal = ("At most 4 KiB resident each", " KiB", AtMost(1.0));
            judge.against(goal, "idle", |run| run.kib_per_viewer, fixed(4.0));
        }
        Row::Join => {
            for (work, verb) in [("join", "join"), ("reconnect", "resume")] {
                judge.work = format!("10,000 viewers {verb} at once");
                let goal = ("All in within 3× the best peer's time", " s", AtMost(3.0));
                judge.against_peers(goal, work, |run| run.join_seconds);
                let goal = ("Chat keeps flowing: p99 under 250 ms", " ms", Under(1.0));
                judge.against(goal, work, P99, fixed(P99_LIMIT_MS));
            }
        }
        Row::Slow => {
            judge.work = "500 of 5,000 stop reading, 1,000 messages a second".into();
            let works = ["slow", "all read"];
            judge.against_work(
                ("The others' p99 rises by under 20%", " ms", Under(1.2)),
                works,
                P99,
            );
            let words =
                format!("Memory stays bounded: its peak rises by at most {SLOW_ALLOWANCE_MIB} MiB");
            judge.against_work((&words, " MiB", AtMostPlus(SLOW_ALLOWANCE_MIB)), works, |run| {
                run.peak_mib
            });
        }
        Row::Mute => {
            judge.work = "Mutes among 5,000, 200 messages a second".into();
            // Every run counts here, not the median: one accepted message is a miss.
            judge.compare(
                ("Of the tries after a mute's ack, none is accepted", "", AtMost(0.0)),
                |transport| {
                    let runs = found.runs("mute", transport);
                    let sum = |field: Field| {
                        runs.iter().filter_map(field).reduce(|a, b| a + b).and_then(fixed)
                    };
                    let incomplete = runs.iter().any(|run| !run.complete);
                    let accepted = sum(|run| run.accepted_while_muted);
                    (
                        accepted.map(|sum| Figure { incomplete, ..sum }),
                        sum(|run| run.tries_while_muted),
                    )
                },
            );
        }
        Row::Viewers => {
            judge.work = "5,000 against 500 viewers, 40 messages a second".into();
            judge.against_work(("At most 11× the CPU", "%", AtMost(11.0)), ["many", "few"], CPU);
        }
        Row::History => {
            judge.work = "200,000 against 20,000 stored messages".into();
            let timings: [(&str, Field); 4] = [
                ("The first entry after a restart", |run| run.first_entry_ms),
                ("Joining", |run| run.join_ms),
                ("The newest page", |run| run.newest_page_ms),
                ("A deep page", |run| run.deep_page_ms),
            ];
            for (what, field) in timings {
                let words = format!("{what} is no slower ({NOISE}× allowed for noise)");
                judge.against_work((&words, " ms", AtMost(NOISE)), ["long", "short"], field);
            }
        }
        Row::Answers => {
            for (work, small) in EXAMS {
                judge.work = format!("5,000 answer in 2 s (`{work}`), 40 messages a second");
                let goal = ("Every answer is stored", "", AtLeast(1.0));
                judge.against(goal, work, |run| run.answers_stored, fixed(AUDIENCE.into()));
                let goal = ("p99 to the ack under 500 ms", " ms", Under(1.0));
                judge.against(goal, work, |run| run.answer_p99_ms, fixed(500.0));
                let goal = ("Chat's p99 at most doubles", " ms", AtMost(2.0));
                judge.against_work(goal, [work, "chat alone"], P99);
                let goal = ("A viewer reads no more than among 500", " B", AtMost(NOISE));
                judge.against_work(goal, [work, small], |run| run.bytes_per_viewer);
            }
        }
        Row::Hls | Row::Webrtc | Row::Camera | Row::Sync | Row::SyncBrowser | Row::Memory => {}
    }
    judge.verdicts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample::Sample;

    fn rooms(runs: &[(&str, f64, bool)]) -> Cell {
        let mut found = Measured::default();
        for &(subject, cpu, complete) in runs {
            found.add(
                "rooms",
                subject,
                Sample { cpu_percent: Some(cpu), complete, ..Sample::default() },
            );
        }
        judge(Row::Rooms, &found).remove(0).cells.remove(0)
    }

    #[test]
    fn a_peer_that_lost_messages_counts_only_if_all_did() {
        let cell = rooms(&[("ws", 30.0, true), ("NATS", 10.0, false), ("rumqttd", 40.0, true)]);
        assert_eq!((cell.against.unwrap().whose.as_str(), cell.met), ("rumqttd", Some(true)));
        let cell = rooms(&[("ws", 30.0, true), ("NATS", 10.0, false), ("rumqttd", 40.0, false)]);
        assert_eq!((cell.against.unwrap().whose.as_str(), cell.met), ("NATS", Some(false)));
    }

    #[test]
    fn losing_messages_is_a_miss_however_cheap() {
        assert_eq!(rooms(&[("ws", 1.0, false), ("NATS", 50.0, true)]).met, Some(false));
    }

    #[test]
    fn without_a_peer_there_is_no_verdict() {
        assert_eq!(rooms(&[("ws", 1.0, true)]).met, None);
    }

    #[test]
    fn one_message_past_a_mute_in_any_run_is_a_miss() {
        let mut found = Measured::default();
        for (transport, accepted) in [("ws", 0.0), ("ws", 1.0), ("ws", 0.0), ("mqtt", 0.0)] {
            let run = Sample { complete: true, tries_while_muted: Some(9.0), ..Sample::default() };
            found.add("mute", transport, Sample { accepted_while_muted: Some(accepted), ..run });
        }
        let met: Vec<_> = judge(Row::Mute, &found)[0].cells.iter().map(|cell| cell.met).collect();
        assert_eq!(met, [Some(false), Some(true), None]);
    }
}
