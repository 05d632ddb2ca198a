//! HTTP to the other nodes.

use std::net::SocketAddr;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, Version, header};
use axum::response::Response;
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use lectern_broker::{Broker, Node};

/// Shows that the caller has the school's signing key.
pub(super) const PASS: HeaderName = HeaderName::from_static("x-lectern-pass");
pub(super) const PURPOSE: &str = "node";
const CONNECT_WITHIN: Duration = Duration::from_secs(2);
/// Less than the other side keeps an idle connection.
const KEPT_IDLE: Duration = Duration::from_secs(20);
const IDLE_PER_NODE: usize = 64;

#[derive(Debug, PartialEq)]
pub enum Failure {
    /// Nothing listens there, so the request has not arrived.
    Refused,
    /// It may have.
    Broken,
}

pub struct Peers {
    broker: Broker,
    client: Client<HttpConnector, Body>,
}

impl Peers {
    pub fn new(broker: &Broker) -> Self {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        connector.set_connect_timeout(Some(CONNECT_WITHIN));
        connector.set_keepalive(Some(KEPT_IDLE));
        let mut client = Client::builder(TokioExecutor::new());
        client.pool_timer(TokioTimer::new()).pool_idle_timeout(KEPT_IDLE);
        client.pool_max_idle_per_host(IDLE_PER_NODE);
        Self { broker: broker.clone(), client: client.build(connector) }
    }

    /// It fails when the node's lease ends, if the answer has not begun by then.
    pub async fn send(&self, node: &Node, request: Request) -> Result<Response, Failure> {
        let address = node.address().ok_or(Failure::Refused)?;
        tokio::select! {
            answer = self.send_to(address, request) => answer,
            () = node.gone() => Err(Failure::Broken),
        }
    }

    pub(super) async fn send_to(
        &self,
        address: SocketAddr,
        mut request: Request,
    ) -> Result<Response, Failure> {
        let path = request.uri().path_and_query().map_or("/", |path| path.as_str());
        *request.uri_mut() =
            format!("http://{address}{path}").parse().map_err(|_| Failure::Refused)?;
        *request.version_mut() = Version::HTTP_11;
        let pass = self.broker.signer().short_tag(PURPOSE, &address.to_string());
        let headers = request.headers_mut();
        headers.insert(PASS, HeaderValue::try_from(pass).map_err(|_| Failure::Refused)?);
        headers.remove(header::HOST);
        match self.client.request(request).await {
            Ok(answer) => Ok(answer.map(Body::new)),
            Err(error) if error.is_connect() => Err(Failure::Refused),
            Err(_) => Err(Failure::Broken),
        }
    }

    /// A GET with nothing of any user's.
    pub fn get(path: &str) -> Request {
        let mut request = Request::default();
        *request.uri_mut() = path.parse().unwrap_or_default();
        request
    }
}
