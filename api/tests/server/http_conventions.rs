use serde_json::{Value, json};

use crate::harness::{Class, Server, lectern, open_websocket, text};

const LIST: &str = "/live/api/room/list";

#[test]
fn the_token_is_read_from_either_header_and_from_nowhere_else() {
    let server = Server::start();
    let [user] = server.users();
    let bearer = format!("Bearer {}", user.token);
    for header in
        [("authorization", &*user.token), ("authorization", &bearer), ("token", &user.token)]
    {
        assert_eq!(server.post(LIST, &[header], "{}").data(), json!([]));
    }
    let body = json!({"userNo": user.no, "token": user.token});
    let path = format!("{LIST}?userNo={}&token={}", user.no, user.token);
    server.post(&path, &[], body).refused(401, "unauthorized");
    server.post(LIST, &[("authorization", "Bearer guess")], "{}").refused(401, "unauthorized");
    for path in ["/websocket", "/websocket?token=guess"] {
        assert_eq!(open_websocket(&server, path, &[]).err(), Some(401));
    }
}

#[test]
fn bad_input_has_its_true_status_and_names_the_cause() {
    let class = Class::broadcasting();
    let post = |path: &str, body: &str| {
        class.server.post(&format!("/live/api/{path}"), &[("token", &class.host.token)], body)
    };
    post("room/list", "{\"size\":").refused(400, "bad_request");
    post("room/list", r#"{"page":-1}"#).refused(400, "bad_request");
    let missing = post("room/start", "{}");
    missing.refused(400, "bad_request");
    assert!(text(&missing.body["message"]).contains("room_no"));
    assert_eq!(post("room/list", &json!({"keyword": "x".repeat(66_000)}).to_string()).status, 413);
    assert_eq!(post("room/no_such_call", "{}").body["status"], 404);
    assert_eq!(
        post("room/enter", &json!({"roomNo": class.room}).to_string()).data()["role"],
        "host"
    );
    for extreme in
        [json!({"page": u64::MAX}), json!({"page": u32::MAX, "size": 1000}), json!({"size": 0})]
    {
        assert!(matches!(post("room/list", &extreme.to_string()).status, 200 | 400));
    }
}

#[test]
fn messages_are_chinese_unless_english_is_asked_for() {
    let server = Server::start();
    let message =
        |language| text(&server.post(LIST, &[("accept-language", language)], "{}").body["msg"]);
    assert!(message("en-US,en;q=0.9,zh;q=0.8").is_ascii());
    assert!(!message("zh-CN,zh;q=0.9,en;q=0.8").is_ascii());
    assert!(!message("").is_ascii());
}

#[test]
fn health_site_and_openapi_need_no_token() {
    let server = Server::start();
    assert_eq!(server.get("/healthz").status, 200);
    let site = server.post("/user/api/site/view", &[], "{}").data();
    assert!(site["name"].is_string() && site["tokenName"].is_string(), "{site}");
    assert!(site["id"] == 1 && site["no"] == "1" && site["domain"] == "127.0.0.1", "{site}");
    assert!(site["mainUrl"].as_str().unwrap().starts_with("http://127.0.0.1:"), "{site}");
    assert!(site["timeZone"] == "Asia/Shanghai" && site["demo"] == false, "{site}");

    let served = server.get("/v3/api-docs").body;
    let printed = lectern().arg("openapi").output().unwrap().stdout;
    assert!(served == serde_json::from_slice::<Value>(&printed).unwrap());
    for schema in ["ClientMessage", "ServerMessage"] {
        assert!(served["components"]["schemas"][schema].is_object(), "{schema}");
    }
}

#[test]
fn a_websocket_is_failed_on_text_that_is_not_utf8() {
    use tungstenite::Message;
    use tungstenite::protocol::frame::Frame;
    use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};

    let server = Server::start();
    let [user] = server.users();
    let path = format!("/websocket?token={}", user.token);
    let mut socket = open_websocket(&server, &path, &[]).unwrap();
    let mut send = |bytes: &[u8], kind, last| {
        let frame = Frame::message(bytes.to_vec(), OpCode::Data(kind), last);
        socket.send(Message::Frame(frame)).unwrap();
    };
    // A character may lie across two fragments.
    let command = r#"{"id":"课"}"#.as_bytes();
    send(&command[..8], Data::Text, false);
    send(&command[8..], Data::Continue, true);
    send(b"\xff", Data::Text, true);
    assert!(socket.read().unwrap().to_text().unwrap().contains("课"));
    assert!(socket.read().unwrap().to_text().unwrap().contains("protocol_error"));
    let closed = socket.read().unwrap();
    assert!(matches!(closed, Message::Close(Some(frame)) if frame.code == CloseCode::Protocol));
}

#[test]
fn a_refused_upgrade_names_the_websocket_version() {
    let answer = Server::start().get("/mqtt");
    answer.refused(400, "bad_request");
    assert_eq!(answer.headers["sec-websocket-version"], "13");
}
