//! A node's way to NATS or PostgreSQL, which a test can cut.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, Weak};
use std::thread;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cut {
    #[default]
    No,
    /// Connections are closed, and new ones too.
    Reset,
    /// Nothing passes, and neither end is told, even later.
    Silent,
}

#[derive(Default)]
struct State {
    cut: Cut,
    /// Connections from before the last cut stay dead.
    cuts: u32,
    sockets: Vec<TcpStream>,
    /// NATS's messages to the node that hold this text are dropped, so many more times.
    dropping: (String, u32),
}

pub struct Cable {
    pub port: u16,
    state: Arc<Mutex<State>>,
}

impl Cable {
    pub fn to(target: u16) -> Cable {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, state) = (listener.local_addr().unwrap().port(), Arc::<Mutex<State>>::default());
        let alive = Arc::downgrade(&state);
        thread::spawn(move || {
            for node in listener.incoming().flatten() {
                let Some(state) = alive.upgrade() else { return };
                connect(node, target, &mut state.lock().unwrap(), &alive);
            }
        });
        Cable { port, state }
    }

    pub fn set(&self, cut: Cut) {
        let mut state = self.state.lock().unwrap();
        state.cut = cut;
        state.cuts += u32::from(cut != Cut::No);
        if cut == Cut::Reset {
            state.sockets.drain(..).for_each(|socket| _ = socket.shutdown(Shutdown::Both));
        }
    }

    pub fn drop_messages(&self, holding: &str, count: u32) {
        self.state.lock().unwrap().dropping = (holding.into(), count);
    }

    pub fn has_dropped_them(&self) -> bool {
        self.state.lock().unwrap().dropping.1 == 0
    }
}

impl Drop for Cable {
    fn drop(&mut self) {
        self.set(Cut::Reset);
    }
}

fn connect(node: TcpStream, target: u16, state: &mut State, alive: &Weak<Mutex<State>>) {
    match (state.cut, TcpStream::connect(("127.0.0.1", target))) {
        (Cut::Silent, _) => state.sockets.push(node),
        (Cut::No, Ok(service)) => {
            for (from, to) in [(&node, &service), (&service, &node)] {
                from.set_nodelay(true).unwrap();
                let [from, to, kept] = [from, to, from].map(|socket| socket.try_clone().unwrap());
                state.sockets.push(kept);
                let (alive, cuts) = (alive.clone(), state.cuts);
                thread::spawn(move || carry(from, to, &alive, cuts));
            }
        }
        _ => {}
    }
}

fn carry(from: TcpStream, mut to: TcpStream, state: &Weak<Mutex<State>>, cuts: u32) {
    let mut from = BufReader::with_capacity(1 << 16, from);
    let is_nats = from.fill_buf().is_ok_and(|first| first.starts_with(b"INFO "));
    loop {
        let piece = if is_nats { nats_message(&mut from) } else { any_bytes(&mut from) };
        let Some(state) = state.upgrade() else { return };
        let mut state = state.lock().unwrap();
        if state.cuts != cuts {
            return;
        }
        let Some(piece) = piece else { break };
        let (text, left) = &mut state.dropping;
        if is_nats && *left > 0 && piece.windows(text.len()).any(|some| some == text.as_bytes()) {
            *left -= 1;
            continue;
        }
        drop(state);
        if to.write_all(&piece).is_err() {
            break;
        }
    }
    _ = to.shutdown(Shutdown::Both);
}

fn any_bytes(from: &mut BufReader<TcpStream>) -> Option<Vec<u8>> {
    let bytes = from.fill_buf().ok().filter(|bytes| !bytes.is_empty())?.to_vec();
    from.consume(bytes.len());
    Some(bytes)
}

/// A line, with the payload whose length a `MSG` or `HMSG` gives last.
fn nats_message(from: &mut BufReader<TcpStream>) -> Option<Vec<u8>> {
    let mut line = String::new();
    from.read_line(&mut line).ok().filter(|length| *length > 0)?;
    let has_payload = line.starts_with("MSG ") || line.starts_with("HMSG ");
    let length = line.split_whitespace().last().filter(|_| has_payload);
    let mut payload = vec![0; length.map_or(0, |length| length.parse::<usize>().unwrap() + 2)];
    from.read_exact(&mut payload).ok()?;
    Some([line.into_bytes(), payload].concat())
}
