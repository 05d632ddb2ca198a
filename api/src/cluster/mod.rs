//! The HTTP side of a cluster. Rooms travel over NATS, in the broker. Video, and calls that need one
//! node's memory or disk, go straight from node to node.

mod fitness;
mod listener;
mod peers;
mod routing;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use anyhow::anyhow;
pub use fitness::check as check_fitness;
use lectern_broker::{ClusterSettings, keep_running};
pub use peers::Peers;
pub use routing::{Target, reach, route};
use tokio::net::TcpListener;

use crate::app::App;
use crate::claim::Claim;
use crate::listeners::{bind, network_addresses};
use crate::settings::Settings;
use crate::settings::cluster::Membership;

/// Opens the port for the other nodes, if there are to be any.
pub async fn prepare(
    settings: &Settings,
    claim: &Claim,
) -> anyhow::Result<Option<(ClusterSettings, TcpListener)>> {
    let Some(membership) = &settings.cluster else { return Ok(None) };
    let own_ip = own_ip(membership, settings.network.listen.ip()).await;
    let listener = bind(membership.listen.unwrap_or((own_ip, 0).into()), "--cluster-listen")?;
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(own_ip);
    }
    let cluster = ClusterSettings {
        nats: membership.nats.clone(),
        name: membership.name.clone().unwrap_or_else(|| address.to_string()),
        address,
        edge: membership.edge,
        database_reachable: claim.reachable(),
    };
    Ok(Some((cluster, listener)))
}

/// The address from which NATS is reached. If that is this machine, one that viewers reach.
async fn own_ip(membership: &Membership, listen: IpAddr) -> IpAddr {
    let route_to = |server: SocketAddr| {
        let any = if server.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" };
        let socket = UdpSocket::bind(any).ok()?;
        // It only chooses a route, and sends nothing.
        socket.connect(server).ok()?;
        Some(socket.local_addr().ok()?.ip()).filter(|ip| !ip.is_loopback())
    };
    for host in membership.nats.hosts() {
        let servers = tokio::net::lookup_host(host).await.into_iter().flatten();
        if let Some(ip) = servers.filter_map(route_to).next() {
            return ip;
        }
    }
    network_addresses(listen).first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into())
}

pub async fn join(app: &App, listener: TcpListener) -> anyhow::Result<()> {
    if app.settings.bucket.is_none() {
        tracing::warn!(
            "without --s3-bucket, files and videos stay on the node that took them, and are away \
             while it is"
        );
    }
    listener::serve(app, listener);
    app.broker.join_cluster().await.map_err(|cause| anyhow!("cannot join the cluster: {cause}"))?;
    keep_running("fitness", app, fitness::watch);
    Ok(())
}
