use serde_json::{Value, json};

use super::Probe;
use super::bench::{Bench, Room};
use super::page::Row;
use super::raw::{self, Call, TERABYTE};
use crate::harness::eventually;

pub const ROOMS: &str = "/live/api/room/listNoToken";
const COURSE: &str = "/course/teach/course/save";

pub const QUICK: &[Probe] = &[
    ("Headers, with the address and its query", |bench, row| {
        let query = "a".repeat(row.most() - 100);
        let within = raw::get(&format!("/healthz?{query}"));
        assert_eq!(Call::open(bench).send(within.as_bytes()).status(), 200);
        let endless = format!("GET /healthz?{query} HTTP/1.1\r\nx: {}", "a".repeat(100));
        assert_eq!(Call::open(bench).send(endless.as_bytes()).status(), row.status());
    }),
    ("A JSON body", |bench, row| {
        bench.post(ROOMS, &[], " ".repeat(row.most() - 2) + "{}").data();
        endless(bench, row, ROOMS);
    }),
    ("A course's form", |bench, row| {
        let mut call = Call::json(bench, &bench.teacher(), COURSE, TERABYTE);
        let answer = call.send(&vec![b' '; row.most() + 1]).answer();
        row.refuses(&answer);
        assert!(answer.body["message"].to_string().contains(&(row.most() >> 10).to_string()));
    }),
    ("A payment notice", |bench, row| endless(bench, row, "/course/api/pay/alipay/notice")),
    ("Nesting of JSON", |bench, row| {
        let nested =
            |depth| format!("{{\"a\":{}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
        row.bounds(0, |depth| bench.post(ROOMS, &[], nested(depth)));
        row.refuses(&bench.post(ROOMS, &[], nested(30_000)));
    }),
    ("Bodies of over 8 KiB that are still arriving", |bench, row| {
        let (teacher, piece) = (bench.teacher(), vec![b' '; 4 << 20]);
        let stalled = |_| {
            let mut call = Call::json(bench, &teacher, COURSE, piece.len() + 1);
            call.send(&piece);
            call
        };
        let mut calls = Vec::from_iter((0..=row.most() / piece.len()).map(stalled));
        let refused = eventually("a refusal", || calls.iter().position(Call::is_answered));
        row.refuses(&calls[refused].answer());
        bench.post(ROOMS, &[], "{}").data();
        drop(calls);
        let large = || bench.post(ROOMS, &[], " ".repeat(60_000) + "{}").status;
        eventually("the memory to be free again", || (large() == 200).then_some(()));
    }),
    ("Rows in a page of a list", |bench, row| {
        let room = with_messages(bench, "短", row.most() + 1);
        let page = room.call("room_message/list", json!({"size": u32::MAX})).data();
        assert_eq!(page.as_array().unwrap().len(), row.most());
        let far = json!({"page": u32::MAX, "size": u32::MAX});
        assert_eq!(bench.post(ROOMS, &[], far).data(), json!([]));
    }),
    ("Ids in one call", |bench, row| {
        let ids = vec![json!("1"); row.most() + 1];
        row.refuses_naming(0, &bench.office("DELETE", "/api/users", ids.into()));
    }),
    ("A keyword for rooms or replays", |bench, row| {
        row.bounds(0, |bytes| bench.post(ROOMS, &[], json!({"keyword": "a".repeat(bytes)})));
    }),
];

pub const HEAVY: &[Probe] =
    &[("Lists and exports of over 64 KiB that are still being read", |bench, row| {
        let room = with_messages(bench, &longest_message(), 1_000);
        let body = json!({"room_no": room.no, "size": 1_000});
        let list = raw::post("/live/api/room_message/list", &room.host.token, body);
        let ask = || raw::volley(bench, [(1, list.clone())]).remove(0);
        let fitting = row.most() / ask().answer().bytes.len();
        let unread = Vec::from_iter((0..fitting).map(|_| ask()).inspect(|call| {
            assert_eq!(call.status(), 200);
        }));
        row.refuses(&ask().answer());
        bench.post(ROOMS, &[], "{}").data();
        drop(unread);
        eventually("the memory to be free again", || (ask().status() == 200).then_some(()));
    })];

fn endless(bench: &Bench, row: &Row, path: &str) {
    let mut call = Call::json(bench, &bench.user(), path, TERABYTE);
    let answer = call.send(&vec![b' '; row.most() + 1]).answer();
    row.refuses_naming(0, &answer);
}

/// Nearly 8 KiB, in 400 characters.
pub fn longest_message() -> String {
    format!("e{}", "\u{301}".repeat(9)).repeat(400)
}

pub fn with_messages<'a>(bench: &'a Bench, message: &str, count: usize) -> Room<'a> {
    let room = bench.room();
    let seq = room.hosted().chat(message);
    let (twin, model) = (bench.twin(&room), format!("{} AND seq = {seq}", room.filter()));
    bench.copy("room_event", &model, count, &[("room_no", &twin.no), ("seq", "i")]);
    twin
}

pub fn repeated(value: Value, count: usize) -> Value {
    vec![value; count].into()
}
