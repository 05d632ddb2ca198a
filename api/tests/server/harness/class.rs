use serde_json::{Value, json};

use super::{Answer, Client, Server, Transport, User, text};

/// A server with one room and its host.
pub struct Class {
    pub server: Server,
    pub host: User,
    pub room: String,
}

impl Class {
    pub fn broadcasting() -> Class {
        Class::broadcasting_on(Server::start())
    }

    pub fn broadcasting_on(server: Server) -> Class {
        let class = Class::not_started(server);
        class.host_calls("room/start", json!({}));
        class
    }

    pub fn not_started(server: Server) -> Class {
        let host = server.lecturer();
        let room = create_room(&server, &host);
        Class { server, host, room }
    }

    /// A second room of the same host, on air.
    pub fn another_room(&self) -> String {
        let room = create_room(&self.server, &self.host);
        self.server.call(&self.host, "room/start", json!({"room_no": room})).data();
        room
    }

    /// The folder with what its viewers can rewind to.
    pub fn shelf(&self) -> std::path::PathBuf {
        self.server.data().join("rewind").join(&self.room)
    }

    /// A call under `/live/api/` about this room.
    pub fn call(&self, user: &User, path: &str, mut body: Value) -> Answer {
        body["room_no"] = json!(self.room);
        self.server.call(user, path, body)
    }

    /// The `data` of such a call by the host, which must succeed.
    #[track_caller]
    pub fn host_calls(&self, path: &str, body: Value) -> Value {
        self.call(&self.host, path, body).data()
    }

    #[track_caller]
    pub fn appoint(&self, user: &User, role: &str) {
        let body = json!({"action": "set_role", "user_no": user.no, "role": role});
        self.host_calls("room_joiner/manage", body);
    }

    /// Mutes for an hour, kicks or blacklists, over HTTP.
    #[track_caller]
    pub fn sanction(&self, user: &User, kind: &str) {
        let mut body = json!({"user_no": user.no, "kind": kind});
        if kind == "mute" {
            body["duration"] = json!("1h");
        }
        self.host_calls("room_forbiddener/update", body);
    }

    /// The RTMP address of a user's camera, with its key.
    #[track_caller]
    pub fn rtmp(&self, user: &User) -> String {
        text(&self.call(user, "room/appToken", json!({})).data()["rtmp"])
    }

    /// One of the addresses of `room/getPlayUrl`: `hls`, `hls_rewind` or `whep`.
    #[track_caller]
    pub fn play_url(&self, user: &User, kind: &str) -> String {
        text(&self.call(user, "room/getPlayUrl", json!({})).data()[kind])
    }

    /// The answer of `room/mqtt/token`.
    #[track_caller]
    pub fn credentials(&self, user: &User) -> Value {
        self.call(user, "room/mqtt/token", json!({})).data()
    }

    /// A connection that has not joined yet.
    #[track_caller]
    pub fn connect(&self, user: &User, transport: Transport) -> Client {
        Client::connect(&self.server, user, &self.room, transport)
    }

    #[track_caller]
    pub fn join_over(&self, user: &User, transport: Transport) -> Client {
        let mut client = self.connect(user, transport);
        client.join(json!({}));
        client
    }

    #[track_caller]
    pub fn join(&self, user: &User) -> Client {
        self.join_over(user, Transport::WebSocket)
    }

    /// The error word that a new `join` by this user gets.
    #[track_caller]
    pub fn join_refusal(&self, user: &User) -> String {
        self.connect(user, Transport::WebSocket).refusal(json!({"type": "join"}))
    }
}

fn create_room(server: &Server, host: &User) -> String {
    let body = json!({"name": "机器人入门", "kind": "interactive"});
    text(&server.call(host, "room/create", body).data()["room_no"])
}
