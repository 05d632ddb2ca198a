//! A client on any transport whose connection may break at any point.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use bytes::BytesMut;
use rumqttc::mqttbytes::{Error, QoS, v4};
use serde_json::Value;
use tungstenite::{Message, WebSocket};

use crate::harness::packets::V3;
use crate::harness::{Listening, User, text};

const HANDSHAKE_WITHIN: Duration = Duration::from_secs(2);
const QUIET: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    WebSocket,
    Mqtt,
    MqttOverWebSocket,
}

pub struct Broken;

enum Pipe {
    Tcp(TcpStream),
    WebSocket(Box<WebSocket<TcpStream>>),
}

pub struct Tab {
    pipe: Pipe,
    /// Over MQTT.
    topics: Option<Value>,
    received: BytesMut,
}

impl Tab {
    /// `credentials` are from `room/mqtt/token`.
    pub fn open(at: &Listening, way: Way, user: &User, credentials: &Value) -> Option<Tab> {
        let tcp = TcpStream::connect(if way == Way::Mqtt { &at.mqtt } else { &at.http }).ok()?;
        tcp.set_nodelay(true).ok()?;
        tcp.set_read_timeout(Some(HANDSHAKE_WITHIN)).ok()?;
        let (timing, hub) = (tcp.try_clone().ok()?, format!("websocket?token={}", user.token));
        let path = if way == Way::WebSocket { &hub } else { "mqtt" };
        let pipe = match way {
            Way::Mqtt => Pipe::Tcp(tcp),
            _ => Pipe::WebSocket(
                tungstenite::client(format!("ws://{}/{path}", at.http), tcp).ok()?.0.into(),
            ),
        };
        timing.set_read_timeout(Some(QUIET)).ok()?;
        let topics = (way != Way::WebSocket).then(|| credentials["topics"].clone());
        let mut tab = Tab { pipe, topics, received: BytesMut::new() };
        if way != Way::WebSocket {
            tab.write(V3.packet(credentials));
        }
        tab.subscribe("user");
        Some(tab)
    }

    pub fn subscribe(&mut self, topic: &str) {
        if let Some(topics) = &self.topics {
            let subscribe = v4::Subscribe::new(text(&topics[topic]), QoS::AtMostOnce);
            self.send_packet(v4::Packet::Subscribe(v4::Subscribe { pkid: 1, ..subscribe }));
        }
    }

    /// A break shows in the next read.
    pub fn send(&mut self, command: &Value) {
        match (&self.topics, &mut self.pipe) {
            (None, Pipe::WebSocket(socket)) => _ = socket.send(Message::text(command.to_string())),
            (topics, _) => {
                let topic = text(&topics.as_ref().unwrap()["commands"]);
                let publish = v4::Publish::new(topic, QoS::AtMostOnce, command.to_string());
                self.send_packet(v4::Packet::Publish(publish));
            }
        }
    }

    fn send_packet(&mut self, packet: v4::Packet) {
        let mut bytes = BytesMut::new();
        packet.write(&mut bytes, usize::MAX).unwrap();
        self.write(bytes.into());
    }

    fn write(&mut self, bytes: Vec<u8>) {
        match &mut self.pipe {
            Pipe::Tcp(tcp) => _ = tcp.write_all(&bytes),
            Pipe::WebSocket(socket) => _ = socket.send(Message::binary(bytes)),
        }
    }

    /// `None` if nothing comes for a moment.
    pub fn next(&mut self) -> Result<Option<Value>, Broken> {
        let json = |bytes: &[u8]| Ok(Some(serde_json::from_slice(bytes).unwrap()));
        loop {
            match v4::Packet::read(&mut self.received, usize::MAX) {
                Ok(v4::Packet::Publish(publish)) => return json(&publish.payload),
                Ok(v4::Packet::SubAck(granted))
                    if granted.return_codes == [v4::SubscribeReasonCode::Failure] =>
                {
                    return Err(Broken);
                }
                Ok(_) => continue,
                Err(error) => assert!(matches!(error, Error::InsufficientBytes(_)), "{error}"),
            }
            let mut buffer = [0; 4096];
            let read = match &mut self.pipe {
                Pipe::Tcp(tcp) => tcp.read(&mut buffer).map(|count| buffer[..count].to_vec()),
                Pipe::WebSocket(socket) => match socket.read() {
                    Ok(Message::Text(text)) => return json(text.as_bytes()),
                    Ok(Message::Binary(bytes)) => Ok(bytes.into()),
                    Ok(Message::Ping(_)) => continue,
                    Err(tungstenite::Error::Io(error)) => Err(error),
                    _ => return Err(Broken),
                },
            };
            match read {
                Ok(bytes) if !bytes.is_empty() => self.received.extend(bytes),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    return Ok(None);
                }
                _ => return Err(Broken),
            }
        }
    }
}
