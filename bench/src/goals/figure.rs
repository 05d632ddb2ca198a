//! One figure from the runs of a piece of work.

use crate::measure::{AUDIENCE, GRACE_SECONDS};
use crate::sample::{Measured, Sample, median, most};
use crate::server::Peer;

pub type Field = fn(&Sample) -> Option<f64>;
/// A server so far behind that no timed message arrived gets the least that its delay can have been.
pub const P99: Field = |run| {
    let lost = run.failures.iter().any(|failure| failure == "lost");
    run.p99_ms.or(lost.then_some(1000.0 * f64::from(GRACE_SECONDS)))
};
pub const CPU: Field = |run| run.cpu_percent;

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub value: f64,
    pub whose: String,
    pub incomplete: bool,
    pub tester_limited: bool,
}

pub fn figure(found: &Measured, work: &str, subject: &str, field: Field) -> Option<Figure> {
    let runs = found.runs(work, subject);
    Some(Figure {
        value: median(runs.iter().filter_map(field))?,
        whose: subject.into(),
        incomplete: !most(runs, |run| run.complete),
        tester_limited: most(runs, |run| run.tester_limited),
    })
}

/// The lowest among the peers that delivered everything or, if none did, among all.
pub fn best_peer(found: &Measured, work: &str, field: Field) -> Option<Figure> {
    let figures = Peer::ALL.iter().filter_map(|peer| figure(found, work, peer.name(), field));
    figures.min_by(|a, b| a.incomplete.cmp(&b.incomplete).then(a.value.total_cmp(&b.value)))
}

/// Deliveries a second at the confirmed rate: zero if no rate held.
pub fn highest(found: &Measured, subject: &str) -> Option<Figure> {
    let tried = found.runs("search", subject);
    let rate = found.runs("confirmed", subject).first().map_or(0.0, |run| run.rate);
    let above = tried.iter().chain(found.runs("confirming", subject)).filter(|run| run.rate > rate);
    let next_above = above.min_by(|a, b| a.rate.total_cmp(&b.rate));
    (!tried.is_empty()).then(|| Figure {
        value: rate * f64::from(AUDIENCE),
        whose: subject.into(),
        incomplete: false,
        tester_limited: next_above.is_some_and(|run| run.tester_limited),
    })
}

pub fn fixed(value: f64) -> Option<Figure> {
    Some(Figure { value, ..Figure::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_that_delivered_nothing_in_time_is_still_compared() {
        let mut found = Measured::default();
        found.add("200", "NATS", Sample { failures: vec!["lost".into()], ..Sample::default() });
        let peer = best_peer(&found, "200", P99).unwrap();
        assert_eq!((peer.value, peer.incomplete), (2000.0, true));
    }

    #[test]
    fn a_highest_rate_is_marked_if_the_tester_stopped_the_next() {
        let mut found = Measured::default();
        found.add(
            "search",
            "ws",
            Sample { rate: 110.0, tester_limited: true, ..Sample::default() },
        );
        found.add("confirmed", "ws", Sample { rate: 100.0, ..Sample::default() });
        let figure = highest(&found, "ws").unwrap();
        assert_eq!((figure.value, figure.tester_limited), (500_000.0, true));
    }
}
