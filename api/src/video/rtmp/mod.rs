//! Lets RTMP publishers in. In a cluster, one who has reached another node than the room's is
//! put through to it.

mod overheard;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper_util::rt::TokioIo;
use lectern_broker::Seat;
use lectern_media::{Feeder, Protocol};
use lectern_rooms::Lang;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::oneshot;

use self::overheard::Overheard;
use super::keys::Publisher;
use super::stage::media_source;
use crate::app::App;
use crate::cluster::{Peers, Target, reach};
use crate::error::ApiError;

pub const FOR_NODES: &str = "/node/rtmp";
/// Of all that a publisher sends up to its key. Encoders need a quarter of it.
const OPENING_BYTES: usize = 16 * 1024;

/// RTMP has no way to ask for a language.
fn cause(error: ApiError) -> String {
    format!("{} {}", error.phrase().text(Lang::English), error.phrase().text(Lang::Chinese))
}

/// The connection keeps its seat until its key has been taken. If the server is `full`, none is.
pub async fn serve(
    app: App,
    stream: impl AsyncRead + AsyncWrite + Unpin,
    peer: SocketAddr,
    seat: &Arc<Seat>,
    full: bool,
) {
    let mut stream =
        Overheard::new(stream, if app.broker.is_clustered() { OPENING_BYTES } else { 0 });
    let ((elsewhere, owner), own, admitting) = (oneshot::channel(), seat.clone(), app.clone());
    let admit = async move |key: String| {
        if full {
            return Err(
                "The server has no room for another connection. 服务器连接数已满".to_owned()
            );
        }
        let publisher = Publisher::showing(&admitting, key.trim()).await.map_err(cause)?;
        let room = Target::Room(publisher.key.room);
        if let Some(reached) = Box::pin(reach(&admitting, room, 0, opening)).await.map_err(cause)? {
            _ = elsewhere.send(reached);
            return std::future::pending().await;
        }
        let feeder = feed(&admitting, publisher).await.map_err(cause)?;
        own.leave();
        Ok(feeder)
    };
    let (node, answer) = tokio::select! {
        _ = seat.unless_lost(Box::pin(lectern_media::rtmp::serve(&mut stream, peer, admit))) => return,
        Ok(reached) = owner => reached,
    };
    seat.leave();
    tokio::select! {
        ended = Box::pin(put_through(stream, answer)) => if let Err(error) = ended {
            tracing::info!(%peer, %error, "RTMP to the room's node has ended");
        },
        () = node.gone() => {}
    }
}

async fn feed(app: &App, publisher: Publisher) -> Result<Feeder, ApiError> {
    let (key, rank) = (publisher.key, publisher.admit(app).await?);
    let source = media_source(key.source);
    let feeder = app.video.media.feed(key.grant(), source, rank, Protocol::Rtmp).await?;
    publisher.confirm(app).await?;
    Ok(feeder)
}

/// The other node is told all that the publisher has said. It answers as this one did, so as many
/// bytes of its answers are dropped, and from there on the two talk to each other.
async fn put_through<S>(stream: Overheard<S>, answer: Response) -> io::Result<()>
where
    S: AsyncRead + AsyncWrite + Unpin,
{
    let (mut publisher, said, answered) = stream.finish().ok_or(io::ErrorKind::FileTooLarge)?;
    let mut owner = TokioIo::new(hyper::upgrade::on(answer).await.map_err(io::Error::other)?);
    owner.write_all(&said).await?;
    owner.read_exact(&mut vec![0; answered]).await?;
    tokio::io::copy_bidirectional(&mut publisher, &mut owner).await.map(drop)
}

fn opening() -> Request {
    let mut request = Peers::get(FOR_NODES);
    request.headers_mut().extend(switch());
    request
}

fn switch() -> [(header::HeaderName, HeaderValue); 2] {
    [(header::CONNECTION, "upgrade"), (header::UPGRADE, "rtmp")]
        .map(|(name, value)| (name, HeaderValue::from_static(value)))
}

/// The other end of [`put_through`].
pub async fn take_over(State(app): State<App>, request: Request) -> impl IntoResponse {
    tokio::spawn(async move {
        let Ok(stream) = hyper::upgrade::on(request).await else { return };
        let admit = async move |key: String| {
            let publisher = Publisher::showing(&app, key.trim()).await.map_err(cause)?;
            feed(&app, publisher).await.map_err(cause)
        };
        let unknown = (Ipv4Addr::UNSPECIFIED, 0).into();
        lectern_media::rtmp::serve(TokioIo::new(stream), unknown, admit).await;
    });
    (StatusCode::SWITCHING_PROTOCOLS, switch())
}
