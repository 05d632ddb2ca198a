//! Panics inside the server, set off by the tripwires that only a debug build has.

use serde_json::json;
use tempfile::TempDir;

use super::{assert_chat, await_log, insist, line};
use crate::attendance::visited;
use crate::harness::{Class, Client, Server, Setup, Signal, Transport, User, eventually};
use crate::school::courses::publish;
use crate::school::orders::order;
use crate::video::library::recording_of;

struct Tripwires(TempDir);

impl Tripwires {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn set(&self, name: &str) {
        std::fs::write(self.0.path().join(name), "").unwrap();
    }

    fn server(&self, flags: &[&str]) -> Server {
        let mut setup = Setup::unlimited();
        setup.flags.extend(flags.iter().map(|&flag| flag.into()));
        let folder = self.0.path().display().to_string();
        setup.variables.push(("LECTERN_TEST_TRIPWIRES".into(), folder));
        let mut server = Server::with(setup);
        server.allow_panic();
        server
    }
}

fn resume(class: &Class, user: &User, since: u64) -> Client {
    let mut tab = class.connect(user, Transport::WebSocket);
    tab.join(json!({"since": since}));
    tab
}

#[test]
fn a_room_that_panics_is_loaded_again_and_no_other_notices() {
    let tripwires = Tripwires::new();
    let class = Class::broadcasting_on(tripwires.server(&[]));
    let [viewer] = class.server.users();
    let mut next_door =
        Client::connect(&class.server, &viewer, &class.another_room(), Transport::WebSocket);
    next_door.join(json!({}));
    let _encoder = Signal::default().publish(&class.rtmp(&class.host));
    let live =
        |notice: &serde_json::Value| notice["streams"].as_array().is_some_and(|it| it.len() == 1);
    eventually("the picture", || {
        class.connect(&viewer, Transport::WebSocket).snapshot()["stage"].get(0).cloned()
    });
    let first = class.join(&class.host).chat("之前");
    visited(&class, &class.host, 1, &json!({}));

    for (seq, place) in (first + 1..).zip(["before-commit", "after-commit"]) {
        let (mut tab, listener) =
            (class.join(&class.host), class.join_over(&viewer, Transport::Mqtt5));
        let chat = line(place);
        tripwires.set(&format!("{place}-{}", class.room));
        assert_eq!(tab.refusal(chat.clone()), "unavailable");
        tab.closed_for("resume", true);
        listener.closed_for("resume", true);
        next_door.chat("隔壁照常");

        let mut tab = class.connect(&class.host, Transport::WebSocket);
        let snapshot = tab.join(json!({"since": seq - 1}))["snapshot"].take();
        assert_eq!((insist(&mut tab, &chat), &tab.event()["seq"]), (seq, &json!(seq)));
        if snapshot["stage"] == json!([]) {
            tab.take(live);
        }
    }

    // A browser would send it for ever.
    let (mut tab, poison) = (class.join(&class.host), line("毒"));
    tripwires.set(&format!("command-{}", class.room));
    assert_eq!(tab.refusal(poison.clone()), "unavailable");
    tab.closed_for("resume", true);
    let mut tab = resume(&class, &class.host, first - 1);
    assert_eq!(tab.refusal(poison), "bad_request");
    tab.chat("之后");
    assert_chat(&class, &mut tab, first, &["之前", "before-commit", "after-commit", "之后"]);

    assert!(!next_door.has_unread("closing"));
    await_log(&class.server, "a room's task panicked", 3);
    let gauges = ["lectern_rooms", "lectern_joiners", "lectern_connections{transport=\"ws\"}"];
    eventually("the gauges", || {
        (gauges.map(|name| class.server.metric(name)) == [2.0; 3]).then_some(())
    });
}

#[test]
fn the_writer_the_finder_and_the_sweepers_outlive_a_panic() {
    let tripwires = Tripwires::new();
    let class = Class::broadcasting_on(tripwires.server(&[]));
    let mut tab = class.connect(&class.host, Transport::WebSocket);
    tab.join(json!({}));
    visited(&class, &class.host, 1, &json!({}));
    let (first, chat) = (tab.chat("一"), line("二"));

    tripwires.set("writer");
    assert_eq!(insist(&mut tab, &chat), first + 1);
    await_log(&class.server, "tripped: writer", 1);

    tripwires.set("finder");
    class.call(&class.host, "room/list", json!({})).refused(503, "unavailable");
    class.host_calls("room/list", json!({}));

    tripwires.set("sweeper");
    let chat = line("三");
    tab.send(chat.clone());
    tab.closed_for("resume", true);
    let mut tab = resume(&class, &class.host, first - 1);
    insist(&mut tab, &chat);
    tab.chat("四");
    assert_chat(&class, &mut tab, first, &["一", "二", "三", "四"]);
}

#[test]
fn background_tasks_start_again_after_a_panic() {
    let tripwires = Tripwires::new();
    let tasks = [
        "certificates",
        "closer",
        "director",
        "herald",
        "pseudo-live",
        "recorders",
        "timekeeping",
        "upkeep",
    ];
    tasks.into_iter().for_each(|task| tripwires.set(task));
    let class =
        Class::broadcasting_on(tripwires.server(&["--order-seconds", "1", "--tls-generate"]));
    let Class { server, host, .. } = &class;
    await_log(server, "a background task panicked, and starts again", tasks.len());

    let ([buyer], course) = (server.users(), publish(server, host, json!({})));
    let placed = order(server, &buyer, "create", json!({"courseId": course["id"]})).data();
    recording_of(&class, Signal::burst(1));
    let view = || order(server, &buyer, "view", json!({"orderNo": placed["orderNo"]})).data();
    eventually("the order to close", || (view()["status"] == "closed").then_some(()));
}

#[test]
fn a_port_is_listened_to_again_after_a_panic() {
    let tripwires = Tripwires::new();
    let class = Class::broadcasting_on(tripwires.server(&[]));
    for (turn, transport) in [Transport::WebSocket, Transport::Mqtt5].into_iter().enumerate() {
        tripwires.set("door");
        class.join_over(&class.host, transport);
        await_log(&class.server, "a background task panicked, and starts again", turn + 1);
        class.join_over(&class.host, transport).chat("还在");
    }
}
