//! Letters from one node to another, each once and in order. NATS keeps the order, but drops what
//! it cannot pass on just then, so letters are numbered and kept until they are acknowledged.
//!
//! It does no input or output: frames go in and come out as bytes.

use std::collections::VecDeque;

use bytes::{Buf, BufMut, Bytes};

/// Far below what NATS takes in one message. A longer letter travels in pieces.
const PIECE_BYTES: usize = 128 * 1024;
/// Sent and not yet acknowledged. It keeps NATS from taking a busy node for a slow consumer.
const WINDOW_BYTES: usize = 2 << 20;
const WAITING_BYTES: usize = 256 << 20;
const PATIENCE_TICKS: u32 = 150;
const MORE: u32 = 1 << 31;

struct Piece {
    bytes: Bytes,
    more: bool,
    /// Sent in its place, if it has to be sent again.
    stand_in: Option<Bytes>,
}

#[derive(Default)]
pub(super) struct Channel {
    pieces: VecDeque<Piece>,
    /// The number of the first of them.
    acknowledged: u64,
    sent: u64,
    waiting_bytes: usize,
    flying_bytes: usize,
    /// How often the sending has gone back.
    round: u64,
    ticks_waited: u32,

    expected: u64,
    /// The other side's round, plus one, in which a number was skipped.
    missed: u64,
    begun: Vec<u8>,
    owes_answer: bool,
    unanswered_bytes: usize,
    /// A frame is due, even an empty one.
    must_speak: bool,
}

impl Channel {
    pub fn push(&mut self, mut letter: Bytes, stand_in: Option<Bytes>) {
        self.waiting_bytes += letter.len();
        let stand_in = stand_in.filter(|_| letter.len() <= PIECE_BYTES);
        while letter.len() > PIECE_BYTES {
            let bytes = letter.split_to(PIECE_BYTES);
            self.pieces.push_back(Piece { bytes, more: true, stand_in: None });
        }
        self.pieces.push_back(Piece { bytes: letter, more: false, stand_in });
    }

    /// Call it ten times a second. An empty frame shows the other side whether the last were lost.
    pub fn tick(&mut self) {
        self.ticks_waited = if self.pieces.is_empty() { 0 } else { self.ticks_waited + 1 };
        self.must_speak |= self.owes_answer || self.ticks_waited > 1;
    }

    /// The other side takes nothing, or far less than it is sent.
    pub fn is_stuck(&self) -> bool {
        self.ticks_waited > PATIENCE_TICKS || self.waiting_bytes > WAITING_BYTES
    }

    /// Appends the next frame, if one is due.
    pub fn write_frame(&mut self, frame: &mut Vec<u8>) -> bool {
        let mut unsent = self.pieces.range((self.sent - self.acknowledged) as usize..);
        if !self.must_speak && (unsent.len() == 0 || self.flying_bytes >= WINDOW_BYTES) {
            return false;
        }
        for number in [self.sent, self.acknowledged, self.round, self.expected, self.missed] {
            frame.put_u64(number);
        }
        while frame.len() < PIECE_BYTES
            && self.flying_bytes < WINDOW_BYTES
            && let Some(Piece { bytes, more, .. }) = unsent.next()
        {
            frame.put_u32(bytes.len() as u32 | if *more { MORE } else { 0 });
            frame.put_slice(bytes);
            self.flying_bytes += bytes.len();
            self.sent += 1;
        }
        (self.must_speak, self.owes_answer, self.unanswered_bytes) = (false, false, 0);
        true
    }

    /// Adds the letters that the frame completes. `None` if it is no frame.
    pub fn read_frame(&mut self, mut frame: Bytes, letters: &mut Vec<Bytes>) -> Option<()> {
        let mut number = || frame.try_get_u64().ok();
        let [mut next, known, round, expected, missed] =
            [number()?, number()?, number()?, number()?, number()?];
        self.acknowledge(expected);
        if missed == self.round + 1 {
            self.go_back();
        }
        if next > self.expected {
            (self.missed, self.must_speak) = (round.saturating_add(1), true);
            return Some(());
        }
        while frame.has_remaining() {
            let head = frame.try_get_u32().ok()?;
            let length = Some((head & !MORE) as usize).filter(|length| *length <= frame.len())?;
            let piece = frame.split_to(length);
            if next == self.expected {
                self.expected += 1;
                self.unanswered_bytes += length;
                if head & MORE == 0 && self.begun.is_empty() {
                    letters.push(piece);
                } else {
                    self.begun.extend_from_slice(&piece);
                    letters
                        .extend((head & MORE == 0).then(|| std::mem::take(&mut self.begun).into()));
                }
            }
            next += 1;
        }
        self.owes_answer |= known < self.expected;
        self.must_speak |= self.unanswered_bytes > WINDOW_BYTES / 4;
        Some(())
    }

    fn acknowledge(&mut self, expected: u64) {
        while self.acknowledged < expected
            && let Some(piece) = self.pieces.pop_front()
        {
            self.waiting_bytes -= piece.bytes.len();
            if self.acknowledged < self.sent {
                self.flying_bytes -= piece.bytes.len();
            }
            self.acknowledged += 1;
            self.ticks_waited = 0;
        }
        self.sent = self.sent.max(self.acknowledged);
    }

    fn go_back(&mut self) {
        for piece in self.pieces.range_mut(..(self.sent - self.acknowledged) as usize) {
            if let Some(stand_in) = piece.stand_in.take() {
                self.waiting_bytes = self.waiting_bytes - piece.bytes.len() + stand_in.len();
                piece.bytes = stand_in;
            }
        }
        (self.sent, self.flying_bytes) = (self.acknowledged, 0);
        self.round += 1;
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn carry(from: &mut Channel, to: &mut Channel, mut lost: impl FnMut() -> bool) -> Vec<Bytes> {
        let (mut frame, mut letters) = (Vec::new(), Vec::new());
        while from.write_frame(&mut frame) {
            let frame = Bytes::from(std::mem::take(&mut frame));
            if !lost() {
                to.read_frame(frame, &mut letters).unwrap();
            }
        }
        letters
    }

    #[test]
    fn letters_arrive_once_and_in_order_whatever_is_lost() {
        for seed in 0..20 {
            let mut random = StdRng::seed_from_u64(seed);
            let (mut ours, mut theirs) = (Channel::default(), Channel::default());
            let (mut sent, mut arrived) = (Vec::new(), Vec::new());
            for step in 0..400 {
                if step < 60 {
                    let most = if step % 10 == 0 { 5 * PIECE_BYTES } else { 300 };
                    sent.push(Bytes::from(vec![step as u8; random.random_range(1..most)]));
                    ours.push(sent[step].clone(), None);
                }
                arrived.extend(carry(&mut ours, &mut theirs, || random.random_bool(0.3)));
                carry(&mut theirs, &mut ours, || random.random_bool(0.3));
                ours.tick();
                theirs.tick();
            }
            assert!(arrived == sent, "seed {seed}");
            assert_eq!((ours.waiting_bytes, ours.flying_bytes), (0, 0), "seed {seed}");
        }
    }

    #[test]
    fn a_lost_last_letter_is_noticed_and_its_stand_in_sent() {
        let (mut ours, mut theirs) = (Channel::default(), Channel::default());
        ours.push("events".into(), Some("up to 7".into()));
        carry(&mut ours, &mut theirs, || true);
        ours.tick();
        ours.tick();
        assert!(carry(&mut ours, &mut theirs, || false).is_empty());
        carry(&mut theirs, &mut ours, || false);
        assert_eq!(carry(&mut ours, &mut theirs, || false), ["up to 7"]);
    }

    #[test]
    fn a_node_that_takes_nothing_is_given_up() {
        let mut ours = Channel::default();
        (0..2 * PATIENCE_TICKS).for_each(|_| ours.tick());
        assert!(!ours.is_stuck());
        ours.push("hello".into(), None);
        (0..=PATIENCE_TICKS).for_each(|_| ours.tick());
        assert!(ours.is_stuck());

        let (mut ours, mib) = (Channel::default(), Bytes::from(vec![0; 1 << 20]));
        (0..=256).for_each(|_| ours.push(mib.clone(), None));
        assert!(ours.is_stuck());
    }

    #[test]
    fn bytes_that_are_no_frame_do_no_harm() {
        let mut random = StdRng::seed_from_u64(7);
        let mut ours = Channel::default();
        for length in 0..2_000 {
            ours.push("hello".into(), None);
            let byte = |_| [0, 0, 0, 1, 255][random.random_range(0..5)];
            ours.read_frame(Vec::from_iter((0..length % 80).map(byte)).into(), &mut Vec::new());
            ours.write_frame(&mut Vec::new());
            assert!(ours.acknowledged <= ours.sent && ours.flying_bytes <= ours.waiting_bytes);
        }
    }
}
