//! How many at once, and in how much memory.

pub mod memory;
mod seats;

pub use seats::{Seat, Seats};
