//! Webhooks, API keys and the embedded room.

mod delivery;
mod embed;
mod keys;
pub mod receiver;
mod webhooks;

use receiver::Receiver;
use serde_json::{Value, json};

use crate::harness::{Answer, Class, Server, User, eventually, text};

const HOOKS: &str = "/api/webhooks";

/// A room that has not started, on a server whose webhooks may go to this machine.
struct School {
    class: Class,
    admin: User,
}

struct Hook {
    form: Value,
    secret: String,
}

impl School {
    fn new() -> Self {
        Self::on(Server::with_flags(&["--webhook-network", "127.0.0.1"]))
    }

    fn on(server: Server) -> Self {
        Self { admin: server.admin(), class: Class::not_started(server) }
    }

    fn api(&self, method: &str, path: &str, body: Value) -> Answer {
        self.class.server.api(&self.admin, method, path, body)
    }

    fn hook(&self, url: &str, events: &[&str]) -> Hook {
        let mut form = json!({"name": "教务系统", "url": url, "events": events});
        let made = self.api("POST", HOOKS, form.clone()).with(201);
        form["id"] = made["id"].clone();
        Hook { form, secret: text(&made["secret"]) }
    }

    fn pause(&self, hook: &Hook, paused: bool) {
        let mut form = hook.form.clone();
        form["paused"] = json!(paused);
        self.api("PUT", HOOKS, form).with(204);
    }

    fn act(&self, hook: &Hook, verb: &str, body: Value) -> Answer {
        self.api("POST", &format!("{HOOKS}/{}/{verb}", hook.form["id"]), body)
    }

    fn deliveries(&self, hook: &Hook, query: &str) -> Value {
        let path = format!("{HOOKS}/{}/deliveries?{query}", hook.form["id"]);
        self.api("GET", &path, Value::Null).with(200)
    }

    /// The newest delivery, once it has been tried so often.
    fn tried(&self, hook: &Hook, attempts: u32) -> Value {
        eventually("an attempt to be noted", || {
            let newest = self.deliveries(hook, "")["content"][0].take();
            (newest["attempts"] == attempts).then_some(newest)
        })
    }

    fn room(&self, verb: &str) {
        self.class.host_calls(&format!("room/{verb}"), json!({}));
    }
}
