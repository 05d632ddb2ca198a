//! Connections to NATS, and the cluster's buckets there.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use async_nats::jetstream::{self, kv, stream};
use async_nats::{Client, ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;
use serde::de::IgnoredAny;

const CONNECT_WITHIN: Duration = Duration::from_secs(2);
const ANSWER_WITHIN: Duration = Duration::from_secs(1);
/// Making a bucket takes an election, where NATS is itself a cluster.
const BUCKET_WITHIN: Duration = Duration::from_secs(5);
const RECONNECT_EVERY: Duration = Duration::from_millis(100);

/// One or more servers of one NATS cluster, with commas between them.
#[derive(Clone)]
pub struct NatsUrl(Vec<ServerAddr>);

impl FromStr for NatsUrl {
    type Err = &'static str;

    /// No error quotes any part of it.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let server = |text: &str| {
            let server = text.trim().parse::<ServerAddr>().ok();
            server.filter(|server| !server.is_websocket() && !server.host().is_empty())
        };
        let servers = text.split(',').map(server).collect::<Option<_>>();
        servers.map(Self).ok_or("is not of the form nats://USER:PASSWORD@HOST:PORT, or tls://…")
    }
}

impl fmt::Debug for NatsUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.hosts()).finish()
    }
}

impl NatsUrl {
    pub fn hosts(&self) -> impl Iterator<Item = (&str, u16)> {
        self.0.iter().map(|server| (server.host(), server.port()))
    }

    /// For a check of the settings: whether NATS answers, and has JetStream.
    pub async fn probe(&self) -> Result<(), String> {
        Nats::connect(self, "lectern doctor").await?.check_jetstream().await
    }
}

#[derive(Clone)]
pub(super) struct Nats {
    pub client: Client,
    jetstream: jetstream::Context,
}

impl Nats {
    pub async fn connect(url: &NatsUrl, name: &str) -> Result<Self, String> {
        let options = (ConnectOptions::new().name(name).connection_timeout(CONNECT_WITHIN))
            .request_timeout(Some(ANSWER_WITHIN))
            .reconnect_delay_callback(|tries| RECONNECT_EVERY * u32::from(tries > 1));
        let plain = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let login = url.0.iter().find_map(|server| Some((server.username()?, server.password())));
        let options = match login {
            Some((user, Some(password))) => options.user_and_password(plain(user), plain(password)),
            Some((token, None)) => options.token(plain(token)),
            None => options,
        };
        let client = options.connect(&url.0[..]).await;
        let client = client.map_err(|error| format!("cannot reach NATS: {error}"))?;
        let mut jetstream = jetstream::new(client.clone());
        jetstream.set_timeout(ANSWER_WITHIN);
        Ok(Self { client, jetstream })
    }

    async fn check_jetstream(&self) -> Result<(), String> {
        self.jetstream.request("INFO", &()).await.map(|IgnoredAny| ()).map_err(|error| {
            format!("NATS's JetStream does not answer; is nats-server started with -js? ({error})")
        })
    }

    /// A key ends `max_age` after its last write, or never if that is zero.
    pub async fn bucket(&self, name: &str, max_age: Duration) -> Result<kv::Store, String> {
        if let Ok(bucket) = self.jetstream.get_key_value(name).await {
            return Ok(bucket);
        }
        self.check_jetstream().await?;
        let mut patient = self.jetstream.clone();
        patient.set_timeout(BUCKET_WITHIN);
        // Spelled out, since the library's `create_key_value` needs NATS 2.10, and Debian 12 has 2.9.
        let config = |num_replicas| stream::Config {
            name: format!("KV_{name}"),
            subjects: vec![format!("$KV.{name}.>")],
            max_messages_per_subject: 1,
            max_age,
            num_replicas,
            allow_rollup: true,
            deny_delete: true,
            discard: stream::DiscardPolicy::New,
            ..stream::Config::default()
        };
        // A lone server refuses three copies.
        let mut made = patient.create_stream(config(3)).await;
        if made.is_err() {
            made = patient.create_stream(config(1)).await;
        }
        self.jetstream.get_key_value(name).await.map_err(|error| {
            let cause = made.map_or_else(|error| error.to_string(), |_| error.to_string());
            format!("cannot make the bucket {name} in NATS: {cause}")
        })
    }
}
