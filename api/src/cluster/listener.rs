//! The port that only other nodes use.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use lectern_broker::keep_running;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::peers::{PASS, PURPOSE};
use super::routing::{BASE, CALLER, HOPS, Hops};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Address, Forwarded};

const CONNECTIONS: usize = 8_192;
const IDLE: Duration = Duration::from_secs(30);
const RETRY_AFTER: Duration = Duration::from_millis(100);

pub fn serve(app: &App, listener: TcpListener) {
    let routes = crate::video::routes_for_nodes().with_state(app.clone());
    let routes = routes.fallback_service(crate::routes::all(app));
    let routes = routes.layer(middleware::from_fn_with_state(app.clone(), admit));
    let state = (Arc::new(listener), TowerToHyperService::new(routes));
    keep_running("node-listener", &state, |(listener, routes)| async move {
        let places = Arc::new(Semaphore::new(CONNECTIONS));
        while let Ok(place) = places.clone().acquire_owned().await {
            let Ok((tcp, _)) = listener.accept().await else {
                tokio::time::sleep(RETRY_AFTER).await;
                continue;
            };
            let mut builder = http1::Builder::new();
            builder.timer(TokioTimer::new()).header_read_timeout(IDLE);
            let connection = builder.serve_connection(TokioIo::new(tcp), routes.clone());
            tokio::spawn(async move { drop((connection.with_upgrades().await, place)) });
        }
    });
}

/// Takes the other node's word for who called, and at which address.
async fn admit(State(app): State<App>, mut request: Request, next: Next) -> Response {
    let headers = request.headers();
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let shown = text(header::HOST).zip(text(PASS));
    if !shown.is_some_and(|(host, pass)| app.broker.signer().is_short_tag(PURPOSE, host, pass)) {
        return ApiError::unauthorized().into_response();
    }
    let caller = text(CALLER).and_then(|ip| ip.parse().ok()).map(Address);
    let base = text(BASE).and_then(|base| base.parse::<Uri>().ok()).unwrap_or_default();
    let hops = Hops(text(HOPS).and_then(|hops| hops.parse().ok()).unwrap_or(0));
    let extensions = request.extensions_mut();
    if let Some(caller) = caller {
        extensions.insert(caller);
    }
    extensions.insert(hops);
    let secure = base.scheme_str() == Some("https");
    extensions.insert(Forwarded { secure, host: base.authority().cloned() });
    next.run(request).await
}
