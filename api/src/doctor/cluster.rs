//! Whether this node could join its cluster.

use super::Report;
use crate::settings::Settings;

pub async fn check(settings: &Settings, report: &mut Report) {
    let Some(cluster) = &settings.cluster else { return };
    crate::vendor::choose_crypto();
    match cluster.nats.probe().await {
        Ok(()) => report.ok("NATS answers, and has JetStream"),
        Err(cause) => report.fail(cause, "Start `nats-server -js`, and name it in --nats-url."),
    }
    if settings.bucket.is_none() {
        report.warn(
            "there is no bucket, so files and videos stay on the node that took them",
            "Give every node the same --s3-endpoint, --s3-bucket and keys.",
        );
    }
}
