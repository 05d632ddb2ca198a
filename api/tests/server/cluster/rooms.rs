//! One room, with its people on three nodes.

use serde_json::{Value, json};

use super::Cluster;
use crate::harness::mqtt::Mqtt;
use crate::harness::packets::{Hello, LASTING, QOS_1, RETAIN, V5};
use crate::harness::{ADMIN_PASSWORD, Postgres, Setup, Transport, column, eventually, text};

#[test]
fn people_on_all_nodes_share_one_order_one_count_and_one_set_of_rules() {
    let cluster = Cluster::on(Postgres::migrated(), 3, |_| Setup {
        flags: ["--chat-per-second", "0.001"].map(Into::into).into(),
        variables: vec![("LECTERN_ADMIN_PASSWORD".into(), ADMIN_PASSWORD.into())],
        ..Setup::default()
    });
    let [owner, second, third] = cluster.roles().map(|node| &cluster.nodes[node]);
    let [ann, bob, cai] = owner.server.users();
    let mut host = third.join(&third.host);
    let mut anns = [(owner, 0), (second, 1), (third, 4)]
        .map(|(at, way)| at.join_over(&ann, Transport::ALL[way]));
    let (mut bobs, mut cais) = (second.join(&bob), owner.join_over(&cai, Transport::Mqtt5));
    bobs.take(|notice| notice["type"] == "presence" && notice["count"] == 4);
    assert_eq!(second.host_calls("room_joiner/list", json!({})).as_array().unwrap().len(), 4);
    let online = third.server.api(&cluster.admin, "GET", "/api/online?seated=true", Value::Null);
    assert_eq!(online.with(200)["totalElements"], 4);

    // Her five are five, whichever nodes she uses.
    let said = Vec::from_iter((0..5).map(|turn| anns[turn % 3].chat("你好")));
    anns.iter_mut().for_each(|tab| assert_eq!(tab.chat_refusal(), "too_fast"));
    for tab in anns.iter_mut().chain([&mut host, &mut bobs, &mut cais]) {
        assert_eq!(tab.numbers(5), said);
    }
    let once = json!({"id": "once", "type": "chat", "text": "一次"});
    assert_eq!(bobs.ack(once.clone()), third.join(&bob).ack(once));

    host.ack(json!({"type": "delete_message", "target": said[0]}));
    let mut late = second.connect(&cai, Transport::WebSocket);
    late.join(json!({"since": said[0] - 1}));
    assert_eq!(late.event()["type"], "redacted");

    let job = second.host_calls("room_job/insert", json!({"title": "测验"}))["job_id"].take();
    let item = json!({"job_id": job, "kind": "single", "question": "？", "options": ["甲", "乙"], "answer": [1], "points": 2});
    let item = owner.host_calls("room_job_item/insert", item)["item_id"].take();
    host.ack(json!({"type": "job_open", "job_id": job}));
    let mut answer = json!({"type": "job_submit", "job_id": job, "answers": [{"item_id": item, "choices": [1]}]});
    anns[1].ack(answer.clone());
    answer["answers"][0]["choices"] = json!([0]);
    assert_eq!(anns[2].refusal(answer), "already_submitted");
    assert_eq!(
        column(&third.host_calls("room_user_jobs/list", json!({"job_id": job})), "score"),
        [2]
    );

    second.sanction(&cai, "mute");
    assert_eq!((cais.chat_refusal(), late.chat_refusal()), ("muted".into(), "muted".into()));
    third.appoint(&bob, "assistant");
    bobs.ack(json!({"type": "kick", "user_no": ann.no}));
    let [mut hub, phone, browser] = anns;
    hub.expect("kicked");
    [phone, browser].into_iter().for_each(|tab| tab.closed_for("kicked", false));
    assert_eq!(third.join_refusal(&ann), "kicked");

    third.server.post_as(&cai, "/user/auth/user/logout", json!({})).data();
    [cais, late].into_iter().for_each(|tab| tab.closed_for("signed_out", false));

    let credentials = owner.credentials(&bob);
    let mut first = Mqtt::connect(&second.server, &credentials, Transport::Mqtt311).unwrap();
    let _again = Mqtt::connect(&third.server, &credentials, Transport::Mqtt311).unwrap();
    assert_eq!(first.next(), None);
}

#[test]
fn a_lab_spans_the_nodes_and_starts_afresh_when_its_room_moves() {
    let cluster = Cluster::of_three();
    let roles = cluster.roles();
    let [owner, second, third] = roles.map(|node| &cluster.nodes[node]);
    let mut host = second.join(&second.host);
    host.ack(json!({"type": "lab_open"}));
    let topic = format!("rooms/{}/lab/speed", owner.room);

    let (robot, sensor) = (third.device(None), owner.device(None));
    let mut away = LASTING.connect(second, &robot);
    assert_eq!(away.subscribe(&topic, 1), 1);
    away.disconnect(&[]);
    let mut listener = third.lab_listener();
    let mut sender = Hello { will: Some((&topic, &[])), ..V5 }.connect(second, &sensor);
    assert_eq!(sender.publish(QOS_1 | RETAIN, &topic, "12"), 0);
    assert_eq!(listener.message().payload, "12");
    let (mut back, connack) = LASTING.send(third, &robot);
    assert_eq!((connack[0], &*back.message().payload), (1, "12"));
    assert_eq!(second.host_calls("room_lab/list", json!({}))[0]["payload"], "12");
    drop(sender);
    assert_eq!(listener.message().payload, "gone");

    cluster.drain(roles[0], true);
    listener.closed_with(0x89);
    let mut listener = third.lab_listener();
    V5.connect(second, &sensor).publish(QOS_1, &topic, "13");
    assert_eq!(listener.message().payload, "13");
    host.chat("我还在");
}

#[test]
fn traffic_between_nodes_follows_events_and_nodes_and_not_viewers() {
    let cluster = Cluster::of_three();
    let [owner, second, third] = cluster.roles();
    let mut host = cluster.nodes[owner].join(&cluster.nodes[owner].host);
    let mut users = cluster.nodes[0].server.accounts(42, &[]).into_iter();
    let (mut tabs, long) = (Vec::new(), "字".repeat(500));
    let mut cost_with = |node: usize, more: usize| {
        tabs.extend(users.by_ref().take(more).map(|user| cluster.nodes[node].join(&user)));
        let sent = || cluster.metric(owner, "lectern_cluster_sent_bytes_total");
        let (before, last) = (sent(), host.chat_many(100, &long).pop().unwrap());
        tabs.iter_mut().for_each(|tab| drop(tab.skip_to(last)));
        (sent() - before) / 100.0 / long.len() as f64
    };
    let copies = [cost_with(second, 1), cost_with(second, 40), cost_with(third, 1)];
    assert_eq!(copies.map(f64::floor), [1.0, 1.0, 2.0], "{copies:?}");

    let connections = |row: &Value| (text(&row["name"]), row["connections"].as_u64().unwrap());
    let wanted =
        [(owner, 1), (second, 41), (third, 1)].map(|(node, count)| (format!("node-{node}"), count));
    eventually("the dashboard", || {
        let listed = Vec::from_iter(cluster.listed_by(third).iter().map(connections));
        let totals = cluster.nodes[third]
            .server
            .api(&cluster.admin, "GET", "/api/dashboard", Value::Null)
            .with(200);
        let right = totals["viewers"] == 43 && totals["messages"] == 300;
        (right && wanted.iter().all(|node| listed.contains(node))).then_some(())
    });
}
