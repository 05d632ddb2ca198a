//! Several nodes on one NATS and one PostgreSQL, all of them real.

mod audience;
mod cable;
mod faults;
mod rooms;
mod school;
mod starting;
mod tab;
mod video;

use cable::Cable;
use serde_json::{Value, json};

use crate::harness::{Class, Nats, Postgres, Server, Setup, User, eventually, text};

/// One room on air, as each node has it. Node `n` is named `node-n`.
struct Cluster {
    nodes: Vec<Class>,
    admin: User,
    /// Each node's, to NATS and to PostgreSQL.
    cables: Vec<[Cable; 2]>,
    nats: Nats,
    database: Postgres,
}

impl Cluster {
    fn of_three() -> Cluster {
        Cluster::on(Postgres::migrated(), 3, |_| Setup::unlimited())
    }

    fn on(database: Postgres, count: usize, setup: impl Fn(usize) -> Setup) -> Cluster {
        let nats = Nats::start();
        let cables =
            Vec::from_iter((0..count).map(|_| [nats.port, database.port()].map(Cable::to)));
        let start = |(number, [to_nats, to_database]): (usize, &[Cable; 2])| {
            let mut setup = setup(number);
            setup.flags.extend(["--node-name".into(), format!("node-{number}")]);
            setup.flags.extend(["--nats-url".into(), Nats::url_at(to_nats.port)]);
            setup
                .variables
                .push(("LECTERN_DATABASE_URL".into(), database.url_at(to_database.port)));
            move || Server::with(setup)
        };
        // All at once, as after a power cut.
        let starting = Vec::from_iter(cables.iter().enumerate().map(start).map(std::thread::spawn));
        let mut servers = starting.into_iter().map(|server| server.join().unwrap());
        let first = servers.next().unwrap();
        let others = Vec::from_iter(servers);
        let mut nodes = vec![Class::broadcasting_on(first)];
        let (host, room) = (nodes[0].host.clone(), nodes[0].room.clone());
        nodes.extend(others.into_iter().map(|server| Class {
            server,
            host: host.clone(),
            room: room.clone(),
        }));
        let cluster = Cluster { admin: nodes[0].server.admin(), nodes, cables, nats, database };
        cluster.wait_until_whole();
        cluster
    }

    /// As one node sees them, or none if it cannot say.
    fn listed_by(&self, node: usize) -> Vec<Value> {
        let listed = self.nodes[node].server.api(&self.admin, "GET", "/api/nodes", Value::Null);
        listed.body.as_array().cloned().unwrap_or_default()
    }

    fn is_healthy(&self, node: usize) -> bool {
        self.nodes[node].server.get("/healthz").status == 200
    }

    #[track_caller]
    fn wait_until_whole(&self) {
        let count = self.nodes.len();
        let knows_all = |node| {
            let listed = self.listed_by(node);
            listed.len() == count && listed.iter().all(|row| row["state"] == "serving")
        };
        eventually("every node to know the others", || {
            (0..count).all(|node| self.is_healthy(node) && knows_all(node)).then_some(())
        });
    }

    /// The only node of which this holds, as `asked` sees them.
    #[track_caller]
    fn the_node(&self, asked: usize, holds: impl Fn(&Value) -> bool) -> usize {
        eventually("one such node", || {
            match &Vec::from_iter(self.listed_by(asked).into_iter().filter(&holds))[..] {
                [row] => text(&row["name"]).strip_prefix("node-")?.parse().ok(),
                _ => None,
            }
        })
    }

    #[track_caller]
    fn owner_by(&self, asked: usize) -> usize {
        let room = json!(self.nodes[0].room);
        self.the_node(asked, |row| {
            row["rooms"].as_array().unwrap().iter().any(|it| it["roomNo"] == room)
        })
    }

    /// The room's owner, and then the two others.
    #[track_caller]
    fn roles(&self) -> [usize; 3] {
        let owner = self.owner_by(0);
        [0, 1, 2].map(|step| (owner + step) % 3)
    }

    #[track_caller]
    fn drain(&self, node: usize, drain: bool) {
        let body = json!({"id": format!("node-{node}"), "drain": drain});
        let other = &self.nodes[(node + 1) % self.nodes.len()];
        other.server.api(&self.admin, "POST", "/api/nodes/drain", body).with(204);
    }

    fn metric(&self, node: usize, name: &str) -> f64 {
        let page = text(&self.nodes[node].server.get_with("/metrics", &self.admin.token).body);
        let value = page.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {page}")).parse().unwrap()
    }

    /// An address that one node gave out, on another.
    fn moved(&self, url: &str, node: usize) -> String {
        let path = url.splitn(4, '/').nth(3).unwrap();
        format!("{}/{path}", self.nodes[node].server.at.url)
    }
}
