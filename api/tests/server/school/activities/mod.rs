//! Activities, as participants, organisers and admins use them.

use std::sync::Barrier;

use serde_json::{Value, json};

use crate::harness::{Answer, Server, User, column, text};
use crate::school::applications::{approve, picture};
use crate::school::centre::{calendar, notices};

fn call(server: &Server, user: &User, verb: &str, body: Value) -> Answer {
    server.post_as(user, &format!("/course/auth/activity/{verb}"), body)
}

fn form(overrides: Value) -> Value {
    let mut form = json!({
        "title": "机器人工坊", "description": "动手做。", "venue": "科技楼, 204", "places": 2,
        "startsAt": "2099-03-01T14:00", "endsAt": "2099-03-01T16:00",
    });
    form.as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
    form
}

fn sign_up(server: &Server, user: &User, id: &Value, name: &str) -> Answer {
    call(server, user, "signUp", json!({"id": id, "name": name, "mobile": "138 0013 8000"}))
}

fn listed(server: &Server, query: Value) -> Vec<Value> {
    column(&server.post("/course/api/activity/list", &[], query).data(), "title")
}

#[test]
fn one_of_fifty_gets_the_last_place() {
    let server = Server::start();
    let (organiser, users) = (server.lecturer(), server.accounts(51, &[]));
    let id = &call(&server, &organiser, "save", form(json!({}))).data()["id"];
    sign_up(&server, &users[50], id, "早到的").data();
    let start = Barrier::new(50);
    let answers: Vec<Answer> = std::thread::scope(|scope| {
        let race = |user| {
            start.wait();
            sign_up(&server, user, id, "抢位的")
        };
        let racers: Vec<_> =
            users[..50].iter().map(|user| scope.spawn(move || race(user))).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    });
    let (won, lost): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status == 200);
    assert_eq!(won.len(), 1);
    lost.iter().for_each(|answer| answer.refused(409, "activity_full"));

    let again = sign_up(&server, &users[50], id, "改了名").data();
    assert_eq!((&again["taken"], &again["phase"]), (&json!(2), &json!("full")));
    let people = call(&server, &organiser, "participants", json!({"id": id})).data();
    assert_eq!(column(&people, "name"), ["改了名", "抢位的"]);
    call(&server, &users[50], "withdraw", json!({"id": id})).data();
    assert_eq!(sign_up(&server, &organiser, id, "候补").data()["taken"], 2);
}

#[test]
fn an_organiser_runs_their_own_activity() {
    let server = Server::start();
    let (organiser, rival, [user, other]) = (server.lecturer(), server.lecturer(), server.users());
    let save = |user, overrides| call(&server, user, "save", form(overrides));
    save(&user, json!({})).refused(403, "forbidden");
    for (field, value) in [
        ("title", json!(" ")),
        ("venue", json!("地".repeat(121))),
        ("description", json!("")),
        ("startsAt", json!("")),
        ("startsAt", json!("明天")),
        ("endsAt", json!("2099-03-01T14:00")),
        ("signUpUntil", json!("2099-03-01T16:01")),
        ("places", json!(0)),
        ("places", json!(10_001)),
        ("cover", picture(&server, &rival, "cover")),
    ] {
        assert_eq!(save(&organiser, json!({field: value})).with(400)["field"], field);
    }
    save(&organiser, json!({"startsAt": 1, "endsAt": 2})).refused(400, "bad_request");
    assert!(listed(&server, json!({})).is_empty());

    let cover = picture(&server, &organiser, "cover");
    let made = save(&organiser, json!({"cover": cover})).data();
    let (id, this) = (&made["id"], json!({"id": made["id"]}));
    assert_eq!(made["startsAt"], "2099-03-01T06:00:00.000Z");
    assert_eq!(server.get(&text(&made["coverUrl"])).status, 200);
    assert_eq!(listed(&server, json!({"when": "coming", "keyword": "科技楼"})), ["机器人工坊"]);
    assert!(listed(&server, json!({"keyword": "%"})).is_empty());
    let by_number = call(&server, &user, "view", json!({"activityNo": made["activityNo"]})).data();
    assert_eq!((&by_number["id"], &by_number["own"]), (id, &json!(false)));
    call(&server, &user, "view", json!({"activityNo": "x"})).refused(404, "not_found");
    let event = calendar::lines(call(&server, &user, "calendar", this.clone()));
    assert!(event.contains(&"LOCATION:科技楼\\, 204".to_owned()), "{event:?}");

    let wrong = json!({"id": id, "name": "小明", "mobile": "12345"});
    assert_eq!(call(&server, &user, "signUp", wrong).with(400)["field"], "mobile");
    assert_eq!(sign_up(&server, &user, id, "=1+1").data()["signUp"]["mobile"], "13800138000");
    sign_up(&server, &other, id, "小红").data();
    assert!(!call(&server, &rival, "view", this.clone()).data().to_string().contains("1380013"));
    for verb in ["save", "cancel", "delete", "participants", "export", "remove"] {
        let body = form(json!({"id": id, "userNo": user.no}));
        call(&server, &rival, verb, body.clone()).refused(403, "forbidden");
        call(&server, &user, verb, body).refused(403, "forbidden");
    }
    let sheet = call(&server, &organiser, "export", json!({"id": id, "format": "csv"})).bytes;
    let sheet = String::from_utf8(sheet).unwrap();
    assert!(
        sheet.contains("小红") && sheet.contains("1+1") && !sheet.contains("\"=1+1"),
        "{sheet}"
    );

    save(&organiser, json!({"id": id, "places": 1})).refused(409, "places_taken");
    save(&organiser, json!({"id": id, "description": "改个错字"})).data();
    assert!(notices(&server, &user).is_empty());
    save(&organiser, json!({"id": id, "venue": "操场"})).data();
    call(&server, &organiser, "remove", json!({"id": id, "userNo": other.no})).data();
    assert!(notices(&server, &other)[0].contains("取消了您"));
    call(&server, &organiser, "delete", this.clone()).refused(409, "has_participants");
    for _ in 0..2 {
        call(&server, &organiser, "cancel", this.clone()).data();
    }
    let told = ["您报名的活动“机器人工坊”已取消", "您报名的活动“机器人工坊”更改了时间或地点"];
    assert_eq!(notices(&server, &user), told);
    sign_up(&server, &other, id, "小红").refused(409, "activity_cancelled");
    assert!(listed(&server, json!({})).is_empty());
    assert_eq!(column(&call(&server, &user, "joined", json!({})).data(), "phase"), ["cancelled"]);
    call(&server, &organiser, "delete", this.clone()).data();
    call(&server, &user, "view", this).refused(404, "not_found");
}

#[test]
fn sign_up_follows_the_clock_and_admins_take_activities_down() {
    let server = Server::start();
    let (admin, [business, user, stranger]) = (server.admin(), server.users());
    approve(&server, &admin, &business, "business");
    let id = &call(&server, &business, "save", form(json!({}))).data()["id"];
    sign_up(&server, &user, id, "小明").data();
    let (reader, editor) = (server.staff(&["activity:list"]), server.staff(&["activity:edit"]));
    let shelve = |by, reason: Value| {
        server.api(by, "PUT", "/api/activities/shelf", json!({"id": id, "reason": reason}))
    };
    shelve(&reader, json!("不合适")).refused(403, "forbidden");
    assert_eq!(shelve(&editor, json!("")).with(400)["field"], "reason");
    shelve(&editor, json!("不合适")).with(204);
    assert_eq!(notices(&server, &business)[0], "活动“机器人工坊”已被下架：不合适");
    assert!(listed(&server, json!({})).is_empty());
    for verb in ["view", "calendar"] {
        call(&server, &stranger, verb, json!({"id": id})).refused(404, "not_found");
    }
    sign_up(&server, &stranger, id, "路人").refused(404, "not_found");
    assert_eq!(call(&server, &business, "save", form(json!({"id": id}))).data()["phase"], "hidden");
    let read = |path: &str| server.api(&reader, "GET", path, Value::Null);
    assert_eq!(column(&read("/api/activities").with(200)["content"], "hiddenFor"), ["不合适"]);
    let people = read(&format!("/api/activities/participants?id={id}&blurry=0013")).with(200);
    assert_eq!(column(&people["content"], "name"), ["小明"]);
    assert!(
        read(&format!("/api/activities/participants/download?id={id}")).bytes.starts_with(b"PK")
    );
    shelve(&editor, Value::Null).with(204);

    for (changes, phase, word) in [
        (json!({"signUpUntil": 1}), "closed", "sign_up_closed"),
        (json!({"startsAt": 1}), "running", "sign_up_closed"),
        (json!({"startsAt": 1, "endsAt": 2}), "ended", "activity_over"),
    ] {
        let mut changed = form(changes);
        changed["id"] = id.clone();
        server.api(&editor, "PUT", "/api/activities", changed).with(204);
        let seen = call(&server, &stranger, "view", json!({"id": id})).data();
        assert_eq!(
            (&seen["phase"], &seen["organiser"]["userNo"]),
            (&json!(phase), &json!(business.no))
        );
        sign_up(&server, &stranger, id, "路人").refused(409, word);
    }
    call(&server, &user, "withdraw", json!({"id": id})).refused(409, "activity_over");
    server.api(&editor, "POST", "/api/activities", form(json!({"title": "新的"}))).with(201);
    assert_eq!(listed(&server, json!({"when": "past"})), ["机器人工坊"]);
    assert_eq!(listed(&server, json!({"when": "coming"})), ["新的"]);
    server.api(&editor, "DELETE", "/api/activities", json!([id])).with(200);
    assert_eq!(listed(&server, json!({})), ["新的"]);
}
