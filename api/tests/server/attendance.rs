use chrono::Utc;
use serde_json::{Value, json};

use crate::harness::{Class, Transport, User, column, eventually, time};

fn people(class: &Class) -> Vec<Value> {
    column(&class.host_calls("room_joiner/list", json!({})), "user_no")
}

/// The user's row of the join history, once it shows this many visits.
pub fn visited(class: &Class, user: &User, visits: u64, body: &Value) -> Value {
    eventually("the visit to be stored", || {
        let rows = class.host_calls("room_join_history/list", body.clone());
        let mut own = rows.as_array()?.iter().filter(|row| row["user_no"] == user.no);
        let row = own.next().filter(|row| row["visits"] == visits).cloned();
        assert_eq!(own.next(), None);
        row
    })
}

#[test]
fn one_user_with_many_tabs_is_one_joiner_and_every_tab_stays() {
    let class = Class::broadcasting();
    let [viewer] = class.server.users();
    let mut tabs = Vec::new();
    for transport in [Transport::ALL, Transport::ALL].concat() {
        tabs.push(class.join_over(&viewer, transport));
    }
    let mut host = class.connect(&class.host, Transport::WebSocket);
    assert_eq!(host.snapshot()["count"], 2);
    assert_eq!(people(&class), [json!(class.host.no), json!(viewer.no)]);

    let seq = host.chat("大家好");
    tabs.iter_mut().for_each(|tab| assert_eq!(tab.event()["seq"], seq));

    tabs.truncate(1);
    tabs[0].chat("还有一个");
    assert_eq!(people(&class).len(), 2);
    drop(tabs);
    host.take(|message| message["type"] == "presence" && message["count"] == 1);
    visited(&class, &viewer, 1, &json!({}));
}

#[test]
fn joins_are_announced_as_a_merged_count() {
    let class = Class::broadcasting();
    let mut host = class.join(&class.host);
    let mut crowd: Vec<_> = (class.server.accounts(60, &[]).iter())
        .map(|user| class.connect(user, Transport::WebSocket))
        .collect();
    crowd.iter_mut().for_each(|viewer| drop(viewer.send(json!({"type": "join"}))));

    let mut announcements = 1;
    loop {
        let presence = host.expect("presence");
        assert!(presence.get("seq").is_none() && presence["room"] == class.room);
        if presence["count"] == 61 {
            break;
        }
        announcements += 1;
    }
    assert!(announcements < 30, "{announcements}");
    let listed = class.host_calls("room/list", json!({}));
    assert_eq!(listed[0]["online"], 61);
}

#[test]
fn the_join_history_counts_visits_for_each_broadcast() {
    let class = Class::broadcasting();
    let [viewer] = class.server.users();
    let mut tab = class.join(&viewer);
    tab.ack(json!({"type": "leave"}));
    let first = visited(&class, &viewer, 1, &json!({}));
    tab.join(json!({}));
    let row = visited(&class, &viewer, 2, &json!({}));
    assert_eq!(time(&row["first_at"]), time(&first["first_at"]));
    assert!(row["seconds"].is_u64() && row["nickname"].is_string());

    let old = class.host_calls("room/stop", json!({}))["broadcast_id"].clone();
    class.host_calls("room/start", json!({}));
    visited(&class, &viewer, 1, &json!({}));
    visited(&class, &viewer, 2, &json!({"broadcast_id": old}));
}

#[test]
fn the_list_of_people_can_be_searched_and_shows_mutes_to_staff_only() {
    let class = Class::broadcasting();
    let [muted, other] = class.server.users();
    let mut tabs = [class.join(&muted), class.join(&other)];
    class.sanction(&muted, "mute");
    let search = json!({"keyword": tabs[0].expect("muted")["nickname"]});

    let rows = class.host_calls("room_joiner/list", search.clone());
    assert!(rows[0]["user_no"] == muted.no && rows[0]["muted_until"].is_string(), "{rows}");
    let rows = class.call(&other, "room_joiner/list", search).data();
    assert!(rows[0]["role"] == "viewer" && rows[0]["muted_until"].is_null(), "{rows}");
    assert_eq!(class.host_calls("room_joiner/list", json!({"keyword": "无此人"})), json!([]));
}

#[test]
fn a_crash_ends_open_visits_at_the_last_sign_of_life_and_not_at_the_restart() {
    let mut class = Class::broadcasting();
    let [early, late] = class.server.users();
    let _early = class.join(&early);
    assert!(visited(&class, &early, 1, &json!({}))["last_at"].is_null());
    let _late = class.join(&late);
    let still_running = time(&visited(&class, &late, 1, &json!({}))["first_at"]);

    class.server.crash_and_restart();

    // Nothing has loaded the room yet, so an end that was stamped on loading would lie after this.
    let restarted = Utc::now();
    let ended = time(&visited(&class, &early, 1, &json!({}))["last_at"]);
    let alive = class.server.sql("SELECT alive_at FROM broadcast");
    assert!(still_running <= ended && ended < restarted, "{still_running} {ended} {restarted}");
    assert_eq!(alive, [[ended.timestamp_millis().to_string()]]);
}

/// Puts a user in a class, as the back office would.
pub fn enrol(class: &Class, user: &User, class_name: &str, real_name: &str) {
    class.server.sql(&format!(
        "UPDATE account SET class_name = '{class_name}', real_name = '{real_name}',
         student_no = '{class_name}{real_name}' WHERE user_no = {}",
        user.no
    ));
}

fn real_names(rows: &Value) -> Vec<Value> {
    column(&json!(column(rows, "enrolment")), "real_name")
}

#[test]
fn a_room_that_is_limited_to_classes_is_shut_to_others_on_every_way_in() {
    let mut class = Class::broadcasting();
    let [member, outsider, stranger] = class.server.users();
    enrol(&class, &member, "1班", "林小雨");
    enrol(&class, &outsider, "2班", "周舟");
    let offered = class.host_calls("room/classes", json!({}));
    assert_eq!(offered, json!([{"name": "1班", "users": 1}, {"name": "2班", "users": 1}]));
    for classes in [json!(["一班"]), json!([""]), json!(["1\u{0}班"])] {
        let answer = class.call(&class.host, "room/update", json!({"classes": classes}));
        answer.refused(400, "bad_request");
        assert_eq!(answer.body["field"], "classes");
    }
    class.host_calls("room/update", json!({"classes": ["1班"]}));

    class.server.crash_and_restart();

    let paths = ["room/enter", "room/getPlayUrl", "room_record/list", "room_message/list"];
    for path in paths.into_iter().chain(["room_joiner/list", "room_file/list"]) {
        class.call(&member, path, json!({})).data();
        class.call(&outsider, path, json!({})).refused(409, "not_in_class");
    }
    assert_eq!(class.join_refusal(&stranger), "not_in_class");
    let mut over_mqtt = class.connect(&outsider, Transport::Mqtt5);
    assert_eq!(over_mqtt.refusal(json!({"type": "join"})), "not_in_class");
    class.join_over(&member, Transport::Mqtt5).chat("到");
}

#[test]
fn staff_see_real_names_and_absentees_and_a_later_roster_changes_no_past_list() {
    let class = Class::broadcasting();
    let [present, absent, other] = class.server.users();
    enrol(&class, &present, "1班", "林小雨");
    enrol(&class, &absent, "1班", "陈默");
    enrol(&class, &class.host, "1班", "王老师");
    enrol(&class, &other, "2班", "周舟");
    let list = |path: &str| real_names(&class.host_calls(path, json!({})));
    let mut tab = class.join(&present);
    assert_eq!(list("room_join_history/list"), [Value::Null]);
    assert!(list("room_join_history/absent").is_empty());

    class.host_calls("room/update", json!({"classes": ["1班"]}));
    let mut host = class.connect(&class.host, Transport::WebSocket);
    let sign_id = host.ack(json!({"type": "sign_start", "seconds": 600}))["sign_id"].clone();
    tab.ack(json!({"type": "sign", "sign_id": sign_id}));
    let found = class.host_calls("room_joiner/list", json!({"keyword": "小雨"}));
    assert_eq!(real_names(&found), ["林小雨"]);
    let asked = json!({"user_nos": [present.no, other.no]});
    assert_eq!(real_names(&class.host_calls("room_joiner/names", asked.clone())), ["林小雨"]);
    class.call(&present, "room_joiner/names", asked).refused(403, "forbidden");
    let seen = class.call(&present, "room_joiner/list", json!({})).data();
    assert_eq!(real_names(&seen), [Value::Null]);

    let check = || {
        assert_eq!(list("room_join_history/list"), ["林小雨"]);
        assert_eq!(list("room_sign/list"), ["林小雨"]);
        assert_eq!(list("room_join_history/absent"), ["陈默"]);
        assert_eq!(list("room_sign/unanswered"), ["陈默"]);
    };
    check();
    class.host_calls("room/stop", json!({}));
    enrol(&class, &other, "1班", "周舟");
    enrol(&class, &absent, "3班", "陈默");
    check();
    class.host_calls("room/start", json!({}));
    assert_eq!(list("room_join_history/absent"), ["周舟"]);
}
