//! Each fault strikes while a class talks on all three nodes.

use sea_orm::sqlx::{Connection, Executor, PgConnection};
use serde_json::json;

use super::Cluster;
use super::audience::Audience;
use super::cable::Cut;
use crate::harness::{Postgres, Setup, Transport, eventually};

const EVENTS: &str = "lectern_events_total";

fn fence(cluster: &Cluster) -> u64 {
    let query = format!("SELECT fence FROM room_fence WHERE room_no = {}", cluster.nodes[0].room);
    cluster.database.sql(&query)[0][0].parse().unwrap()
}

#[test]
fn when_the_owner_is_killed_chat_goes_on_and_the_others_viewers_stay_connected() {
    let mut cluster = Cluster::of_three();
    let (audience, [owner, second, third]) = (Audience::of(&cluster), cluster.roles());
    cluster.nodes[owner].server.kill();
    audience.wait_for_talk(None);

    assert_ne!(cluster.owner_by(second), owner);
    assert_eq!([owner, second, third].map(|node| audience.resumed_of(node)), [6, 0, 0]);
    eventually("the count", || {
        let room = cluster.nodes[third].host_calls("room/list", json!({}));
        (room[0]["online"] == 18).then_some(())
    });
    audience.check(&cluster);
}

#[test]
fn an_owner_that_was_frozen_past_its_lease_commits_nothing_more() {
    let cluster = Cluster::of_three();
    let (audience, [owner, second, _]) = (Audience::of(&cluster), cluster.roles());
    cluster.nodes[owner].server.signal("STOP");
    audience.wait_for_talk(Some(owner));
    let (successor, fenced) = (cluster.owner_by(second), fence(&cluster));
    assert_ne!(successor, owner);

    cluster.nodes[owner].server.signal("CONT");
    cluster.wait_until_whole();
    let committed = cluster.metric(owner, EVENTS);
    audience.wait_for_talk(None);
    assert_eq!(cluster.metric(owner, EVENTS), committed);
    assert_eq!((cluster.owner_by(owner), fence(&cluster)), (successor, fenced));
    audience.check(&cluster);
}

#[test]
fn the_fence_stops_an_owner_that_still_trusts_its_lease() {
    let cluster = Cluster::on(Postgres::migrated(), 1, |_| Setup::unlimited());
    let class = &cluster.nodes[0];
    let mut tab = class.join(&class.host);
    let seq = tab.chat("之前");
    // Its visit is stored, so the next commit is the message's.
    class.host_calls("room_join_history/list", json!({}));
    cluster.database.sql("UPDATE room_fence SET fence = fence + 1");
    assert_eq!(tab.chat_refusal(), "unavailable");
    assert_eq!(tab.chat("之后"), seq + 1);
}

#[test]
fn a_node_that_dies_holding_the_write_lock_does_not_stop_the_others() {
    let mut cluster = Cluster::of_three();
    let [owner, second, _] = cluster.roles();
    let class = &cluster.nodes[second];
    let mut tab = class.join(&class.host);
    // As a machine would leave it that has lost its power.
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let _holder = runtime.block_on(async {
        let mut holder = PgConnection::connect(&cluster.database.url()).await.unwrap();
        holder.execute("BEGIN; SELECT pg_advisory_xact_lock(1281713012, 1)").await.unwrap();
        holder
    });
    cluster.nodes[owner].server.kill();
    eventually("a commit", || tab.request(json!({"type": "chat", "text": "还在"}))["seq"].as_u64());
}

fn cut_off(cable: usize, cut: Cut) {
    let cluster = Cluster::of_three();
    let (audience, [owner, second, _]) = (Audience::of(&cluster), cluster.roles());
    cluster.cables[owner][cable].set(cut);
    audience.wait("its viewers to leave", || audience.count_on(owner) == 0);
    cluster.nodes[owner].server.get("/healthz").refused(503, "unavailable");
    cluster.nodes[owner].server.get("/readyz").refused(503, "unavailable");
    audience.wait_for_talk(None);
    assert_eq!(audience.count_on(owner), 0);
    assert_ne!(cluster.owner_by(second), owner);

    cluster.cables[owner][cable].set(Cut::No);
    cluster.wait_until_whole();
    let class = &cluster.nodes[owner];
    eventually("it to take viewers", || {
        let path = format!("/websocket?token={}", class.host.token);
        crate::harness::open_websocket(&class.server, &path, &[]).ok()
    });
    class.join(&class.host);
    audience.check(&cluster);
}

#[test]
fn a_node_that_hears_nothing_from_nats_sends_its_viewers_elsewhere() {
    cut_off(0, Cut::Silent);
}

#[test]
fn a_node_that_is_refused_by_postgresql_sends_its_viewers_elsewhere() {
    cut_off(1, Cut::Reset);
}

#[test]
#[ignore = "soak"]
fn so_do_nodes_that_are_cut_off_in_the_other_ways() {
    cut_off(0, Cut::Reset);
    cut_off(1, Cut::Silent);
}

#[test]
fn nats_and_postgresql_restart_and_nobody_is_disconnected() {
    let mut cluster = Cluster::on(Postgres::apart(), 3, |_| Setup::unlimited());
    let audience = Audience::of(&cluster);
    let outage = |cluster: &Cluster| {
        let refused = audience.refusals();
        audience.wait("refusals", || audience.refusals() > refused + 30);
        audience.wait("failing checks", || (0..3).all(|node| !cluster.is_healthy(node)));
    };
    for with_its_data in [true, false] {
        cluster.nats.kill();
        outage(&cluster);
        cluster.nats.restart(with_its_data);
        cluster.wait_until_whole();
        audience.wait_for_talk(None);
    }
    cluster.database.set_running(false);
    outage(&cluster);
    cluster.database.set_running(true);
    cluster.wait_until_whole();
    audience.check(&cluster);
}

#[test]
fn all_nodes_are_drained_and_restarted_in_turn() {
    let mut cluster = Cluster::of_three();
    let (audience, [owner, second, third]) = (Audience::of(&cluster), cluster.roles());
    cluster.drain(owner, true);
    audience.wait("its viewers to leave", || audience.count_on(owner) == 0);
    audience.wait_for_talk(None);
    cluster.nodes[owner].server.get("/healthz").refused(503, "unavailable");
    assert_eq!(cluster.the_node(second, |row| row["state"] == "drained"), owner);
    assert_ne!(cluster.owner_by(second), owner);
    assert_eq!((audience.resumed_of(second), audience.resumed_of(third)), (0, 0));
    cluster.drain(owner, false);
    cluster.wait_until_whole();

    for node in 0..3 {
        assert_eq!(cluster.nodes[node].server.terminate().code(), Some(0));
        cluster.nodes[node].server.restart_in_place();
        cluster.wait_until_whole();
        audience.wait_for_talk(None);
    }
    audience.check(&cluster);
}

#[test]
fn events_that_nats_drops_come_from_storage_and_the_rest_comes_again() {
    let cluster = Cluster::of_three();
    let [owner, second, _] = cluster.roles();
    let (there, here, cable) =
        (&cluster.nodes[owner], &cluster.nodes[second], &cluster.cables[second][0]);
    let [viewer] = here.server.users();
    let (mut host, mut tab) = (there.join(&there.host), here.join_over(&viewer, Transport::Mqtt5));

    cable.drop_messages("丢失", 1);
    let said = ["之前", "丢失", "之后"].map(|text| (host.chat(text), text));
    for (seq, text) in said {
        let event = tab.event();
        assert!(event["seq"] == seq && event["text"] == text, "{event}");
    }
    // Nothing follows this one to show that it is missing.
    cable.drop_messages("最后", 1);
    assert_eq!(host.chat("最后"), tab.event()["seq"]);
    assert!(cable.has_dropped_them());
    assert!(cluster.metric(second, "lectern_cluster_events_from_storage_total") >= 2.0);

    cable.drop_messages(r#""type":"muted""#, 2);
    there.sanction(&viewer, "mute");
    assert_eq!(tab.expect("muted")["user_no"], viewer.no);
    assert!(cable.has_dropped_them());
}
