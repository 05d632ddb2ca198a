//! What an operator watches, in Prometheus's terms.

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::{Broker, process};

/// Clones count together.
#[derive(Clone)]
pub(crate) struct Metrics {
    pub events: Counter,
    pub messages: Counter,
    pub deliveries: Counter,
    pub flush_writes: Counter,
    pub flush_delay: Histogram,
    pub slow_viewers_dropped: Counter,
    pub commit_time: Histogram,
    pub commit_failures: Counter,
    pub cluster_bytes: Counter,
    pub mirrored_bytes: Counter,
    pub events_from_storage: Counter,
}

impl Default for Metrics {
    fn default() -> Self {
        // From half a millisecond to four seconds.
        let seconds = || Histogram::new(exponential_buckets(0.0005, 2.0, 14));
        Self {
            events: Counter::default(),
            messages: Counter::default(),
            deliveries: Counter::default(),
            flush_writes: Counter::default(),
            flush_delay: seconds(),
            slow_viewers_dropped: Counter::default(),
            commit_time: seconds(),
            commit_failures: Counter::default(),
            cluster_bytes: Counter::default(),
            mirrored_bytes: Counter::default(),
            events_from_storage: Counter::default(),
        }
    }
}

impl Broker {
    /// HLS that came from another node.
    pub fn count_mirrored(&self, bytes: u64) {
        self.0.metrics.mirrored_bytes.inc_by(bytes);
    }

    /// In the OpenMetrics text format.
    pub fn metrics(&self) -> String {
        let mut registry = Registry::default();
        register_process(&mut registry);

        let connections = Family::<[(&str, &str); 1], Gauge>::default();
        for (transport, count) in self.0.roster.count_by_transport() {
            connections.get_or_create(&[("transport", transport)]).set(count);
        }
        let (rooms, joiners) = self.0.directory.totals();
        let counted = self.0.metrics.clone();
        let ours = registry.sub_registry_with_prefix("lectern");
        ours.register("connections", "Users' connections", connections);
        ours.register("rooms", "Rooms in memory", ConstGauge::new(rooms as i64));
        ours.register("joiners", "Users in rooms", ConstGauge::new(joiners as i64));
        let tasks = tokio::runtime::Handle::current().metrics().num_alive_tasks();
        ours.register("tasks", "Tasks alive in the runtime", ConstGauge::new(tasks as i64));
        ours.register("events", "Numbered events committed", counted.events);
        ours.register("messages", "Chat messages among them", counted.messages);
        ours.register("deliveries", "Live messages written to viewers", counted.deliveries);
        ours.register("flush_writes", "Writes that carried them", counted.flush_writes);
        ours.register(
            "flush_delay_seconds",
            "From a commit to its write, the longest in each group of viewers",
            counted.flush_delay,
        );
        ours.register(
            "slow_viewers_dropped",
            "Viewers who fell too far behind and were told to resume",
            counted.slow_viewers_dropped,
        );
        ours.register(
            "commit_seconds",
            "From handing a room's batch to storage until it is on disk",
            counted.commit_time,
        );
        ours.register("commit_failures", "Batches that were not stored", counted.commit_failures);
        if self.is_clustered() {
            let nodes = ConstGauge::new(self.nodes().len() as i64);
            ours.register("cluster_nodes", "Nodes with a lease, as this one sees them", nodes);
            ours.register("cluster_sent_bytes", "Sent to NATS for them", counted.cluster_bytes);
            ours.register("cluster_hls_bytes", "Fetched from them", counted.mirrored_bytes);
            ours.register(
                "cluster_events_from_storage",
                "Events that did not come through NATS, and were read from storage",
                counted.events_from_storage,
            );
        }

        let mut text = String::new();
        encode(&mut text, &registry).expect("writing to a string cannot fail");
        text
    }
}

fn register_process(registry: &mut Registry) {
    if let Some(seconds) = process::cpu_seconds() {
        let cpu = ConstCounter::new(seconds);
        registry.register("process_cpu_seconds", "CPU time in user and kernel mode", cpu);
    }
    for (name, help, figure) in [
        ("process_resident_memory_bytes", "Resident memory", process::resident_bytes()),
        ("process_open_fds", "Open file descriptors", process::open_files()),
        ("process_max_fds", "The limit on them", process::most_files()),
    ] {
        if let Some(figure) = figure {
            registry.register(name, help, ConstGauge::new(figure.cast_signed()));
        }
    }
}
