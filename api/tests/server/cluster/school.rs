//! What lies around the rooms, with each step on another node.

use serde_json::{Value, json};

use super::Cluster;
use crate::files::pages::zip;
use crate::harness::{Postgres, Setup, eventually, text};
use crate::integrations::receiver::Receiver;
use crate::school::courses::publish;
use crate::school::orders::{buy, order};

#[test]
fn sign_ins_limits_purchases_and_files_hold_across_nodes() {
    let cluster = Cluster::of_three();
    let [owner, second, third] = cluster.roles().map(|node| &cluster.nodes[node]);
    let servers = [&owner.server, &second.server, &third.server];
    let [pupil] = owner.server.users();

    let (uuid, code) = servers[0].captcha();
    let login = json!({"username": "admin", "password": crate::harness::ADMIN_PASSWORD, "uuid": uuid, "code": code});
    servers[1].post("/auth/login", &[], &login).with(200);
    servers[2].post("/auth/login", &[], &login).refused(409, "captcha_expired");

    for turn in 0..3 {
        let at = |step: usize| servers[(turn + step) % 3];
        let code = at(0).post("/user/api/sCode/download", &[], "{}").data();
        assert!(text(&code["url"]).starts_with(&at(0).at.url));
        let named = json!({"scanId": code["scanId"], "approve": true});
        assert_eq!(
            at(1).post_as(&pupil, "/user/auth/user/scan/view", named.clone()).data()["address"],
            "127.0.0.1"
        );
        at(1).post_as(&pupil, "/user/auth/user/scan/answer", named).data();
        let collected =
            at(2).post("/user/api/user/wx/scan/login", &[], json!({"secret": code["secret"]}));
        assert_eq!(collected.data()["userNo"], pupil.no);
    }

    let guess = |turn: usize| {
        servers[turn % 3].post(
            "/user/api/user/login/password",
            &[],
            json!({"mobile": "nobody", "password": "guess"}),
        )
    };
    (0..10).for_each(|turn| guess(turn).refused(409, "wrong_credentials"));
    (0..3).for_each(|turn| guess(turn).refused(429, "too_fast"));

    let course = publish(
        servers[1],
        &owner.host,
        json!({"lessons": [{"name": "直播课", "roomNo": owner.room}]}),
    );
    assert_eq!(third.join_refusal(&pupil), "not_bought");
    buy(servers[2], &pupil, &course["id"]);
    second.join(&pupil).chat("我买了");

    // There is no bucket, so the others fetch these from the node that has them.
    let file = second.server.upload(
        &second.host,
        "/live/api/room_file/insert",
        &[("room_no", "", owner.room.as_bytes()), ("file", "讲义.txt", b"notes")],
    );
    let site = zip(&[("index.html", b"<h1>about</h1>")]);
    servers[2]
        .upload(&cluster.admin, "/api/deploy/upload", &[("file", "about.zip", &site)])
        .with(201);
    let page =
        text(&servers[0].post("/user/api/page/view", &[], json!({"page": "about"})).data()["url"]);
    let file =
        url::Url::parse(&servers[0].at.url).unwrap().join(&text(&file.data()["url"])).unwrap();
    for (node, class) in cluster.nodes.iter().enumerate() {
        assert_eq!(class.server.download(&cluster.moved(file.as_str(), node)), b"notes");
        assert_eq!(class.server.get(&page).bytes, b"<h1>about</h1>");
    }
}

#[test]
fn scheduled_work_is_done_once_and_goes_on_without_the_node_that_did_it() {
    let mut cluster = Cluster::on(Postgres::migrated(), 3, |_| {
        let mut setup = Setup::unlimited();
        setup
            .flags
            .extend(["--webhook-network", "127.0.0.1", "--order-seconds", "1"].map(Into::into));
        setup
    });
    let on_duty = cluster.the_node(0, |row| row["onDuty"] == true);
    let (other, receiver) = ((on_duty + 1) % 3, Receiver::start());
    let class = &cluster.nodes[other];
    let hook = json!({"name": "教务系统", "url": receiver.url(), "events": ["class.started", "class.ended"]});
    let hook = class.server.api(&cluster.admin, "POST", "/api/webhooks", hook).with(201);
    let course = publish(&class.server, &class.host, json!({}));
    let [buyer] = class.server.users();

    let mut delivered = 0;
    let mut round = |cluster: &Cluster, verb: &str| {
        let class = &cluster.nodes[other];
        eventually("the room", || {
            (class.call(&class.host, verb, json!({})).status == 200).then_some(())
        });
        // Unanswered it stays due, so any other node that sent webhooks would send it now.
        let request = receiver.request();
        let placed =
            order(&class.server, &buyer, "create", json!({"courseId": course["id"]})).data();
        eventually("the order to close", || {
            let now = order(&class.server, &buyer, "view", json!({"orderNo": placed["orderNo"]}));
            (now.data()["status"] == "closed").then_some(())
        });
        assert!(receiver.is_undisturbed());
        request.answer("204 No Content");
        delivered += 1;
        eventually("the delivery to be noted", || {
            let path = format!("/api/webhooks/{}/deliveries", hook["id"]);
            let rows = class.server.api(&cluster.admin, "GET", &path, Value::Null).with(200);
            (rows["totalElements"] == delivered && rows["content"][0]["attempts"] == 1)
                .then_some(())
        });
    };
    round(&cluster, "room/stop");
    cluster.nodes[on_duty].server.kill();
    round(&cluster, "room/start");
    assert_ne!(cluster.the_node(other, |row| row["onDuty"] == true), on_duty);
}
