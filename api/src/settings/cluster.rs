//! Whether the server is one node of several.

use std::net::SocketAddr;

use anyhow::{anyhow, ensure};
use clap::builder::BoolishValueParser;
use lectern_broker::NatsUrl;
use lectern_storage::is_postgres_url;

use super::Tls;
use super::file::flags;

const NAME_CHARACTERS: usize = 64;

flags! {
    ClusterFlags, "Cluster";
    /// Join the nodes that share this NATS, which needs JetStream, and the PostgreSQL database
    #[arg(long, env = "LECTERN_NATS_URL", value_name = "URL", hide_env_values = true)]
    nats_url: String,
    /// This node's name on the dashboard and in logs [default: its address in the cluster]
    #[arg(long, env = "LECTERN_NODE_NAME", value_name = "NAME")]
    node_name: String,
    /// Where the other nodes reach this one [default: any port, on the network that NATS is on]
    #[arg(long, env = "LECTERN_CLUSTER_LISTEN", value_name = "ADDR")]
    cluster_listen: SocketAddr,
    /// Serve viewers only, and leave rooms and scheduled work to other nodes
    #[arg(long, env = "LECTERN_EDGE", num_args = 0..=1, default_missing_value = "true", value_parser = BoolishValueParser::new())]
    edge: bool,
}

#[derive(Debug)]
pub struct Membership {
    pub nats: NatsUrl,
    pub name: Option<String>,
    pub listen: Option<SocketAddr>,
    pub edge: bool,
}

impl ClusterFlags {
    pub fn settle(
        self,
        database_url: Option<&str>,
        tls: &Tls,
    ) -> anyhow::Result<Option<Membership>> {
        let Self { nats_url, node_name: name, cluster_listen: listen, edge } = self;
        let edge = edge.unwrap_or(false);
        let Some(url) = nats_url.filter(|url| !url.is_empty()) else {
            ensure!(
                name.is_none() && listen.is_none() && !edge,
                "--node-name, --cluster-listen and --edge need --nats-url"
            );
            return Ok(None);
        };
        ensure!(
            database_url.is_some_and(is_postgres_url),
            "--nats-url needs --database-url postgres://…, which all nodes share"
        );
        ensure!(
            !matches!(tls, Tls::Acme(_)),
            "a node cannot get a certificate by ACME, since any other may be asked for the proof; \
            end TLS at the load balancer, or use --tls-cert"
        );
        let fits = |name: &String| {
            (1..=NAME_CHARACTERS).contains(&name.chars().count())
                && !name.contains(char::is_control)
        };
        ensure!(
            name.as_ref().is_none_or(fits),
            "--node-name must have 1 to {NAME_CHARACTERS} characters, and no control characters"
        );
        let nats = url.parse().map_err(|cause| anyhow!("--nats-url {cause}"))?;
        Ok(Some(Membership { nats, name, listen, edge }))
    }
}
