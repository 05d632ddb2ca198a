//! Settings that cannot work, and what keeps strangers out.

use serde_json::json;

use super::Cluster;
use crate::harness::{Nats, Postgres, Server, Setup, lectern};

#[track_caller]
fn assert_refused(verb: &str, flags: &[&str], cause: &str) {
    let (folder, mut command) = (tempfile::tempdir().unwrap(), lectern());
    command.args([verb, "--data"]).arg(folder.path()).args(flags);
    for port in ["--listen", "--mqtt-listen", "--rtc-listen", "--rtmp-listen"] {
        command.args([port, "127.0.0.1:0"]);
    }
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!output.status.success() && printed.contains(cause), "{printed}");
    assert!(!printed.contains("%2Fword") && !printed.contains(Nats::PASSWORD), "{printed}");
}

#[test]
fn a_node_that_cannot_join_says_why() {
    let (database, mut plain) = (Postgres::migrated(), Nats::with(&[]));
    let (nats, url) = (Nats::url_at(plain.port), database.url());
    let both = ["--nats-url", &nats, "--database-url", &url];
    assert_refused("serve", &both[..2], "needs --database-url");
    assert_refused("serve", &["--edge"], "need --nats-url");
    assert_refused(
        "serve",
        &["--nats-url", "http://u:p%40ss%2Fword@x", "--database-url", &url],
        "not of the form",
    );
    assert_refused("serve", &[&both[..], &["--node-name", &"长".repeat(65)]].concat(), "1 to 64");
    assert_refused("serve", &both, "started with -js");
    assert_refused("doctor", &both, "started with -js");
    plain.kill();
    assert_refused("serve", &both, "cannot reach NATS");

    let mut setup = Setup::unlimited();
    setup.variables.push(("LECTERN_DATABASE_URL".into(), url.clone()));
    let single = Server::with(setup);
    assert_refused("serve", &both, "another server is running");
    assert_eq!(single.api(&single.admin(), "GET", "/api/nodes", json!(null)).with(200), json!([]));
}

#[test]
fn an_edge_runs_no_room_and_the_nodes_port_is_not_for_strangers() {
    let cluster = Cluster::on(Postgres::migrated(), 2, |node| {
        let mut setup = Setup::unlimited();
        setup.flags.extend((node == 0).then(|| "--edge".into()));
        setup
    });
    let edge = &cluster.nodes[0];
    for _ in 0..5 {
        edge.another_room();
    }
    assert_eq!(cluster.the_node(0, |row| row["roomCount"] == 6 && row["onDuty"] == true), 1);
    let drain = |id| edge.server.api(&cluster.admin, "POST", "/api/nodes/drain", json!({"id": id}));
    drain("node-1").refused(409, "last_node");
    drain("node-2").refused(404, "not_found");
    assert_refused(
        "serve",
        &["--database-url", &cluster.database.url()],
        "another server is running",
    );

    let listening = std::fs::read(cluster.nodes[1].server.data().join("listening.json")).unwrap();
    let port = serde_json::from_slice::<serde_json::Value>(&listening).unwrap()["cluster"].take();
    let playlist = format!("/node/hls/{}/live.m3u8", edge.room);
    for path in ["/healthz", &playlist] {
        edge.server
            .fetch(&format!("http://{}{path}", port.as_str().unwrap()))
            .refused(401, "unauthorized");
    }
    assert_ne!(cluster.nodes[1].server.get(&playlist).status, 409);
}
