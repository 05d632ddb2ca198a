//! Measures Lectern beside its peers and the floor. It knows them only as programs, though it
//! fills Lectern's tables itself to time the back office's [`lists`].
//!
//! A [`rig`] starts a [`server`] and aims `lectern-load` at it, which gives a [`sample`].
//! [`measure`] gathers the samples of each row, [`goals`] judges them, and [`publish`] writes them up.
//! The rows for [`video`] have goals and a table of their own, and so has the host's [`browser`].
//! The [`soak`] watches one server for an hour, and [`cluster`] finds what nodes cost.

pub mod browser;
pub mod cluster;
pub mod goals;
pub mod lists;
pub mod machine;
pub mod measure;
pub mod options;
pub mod publish;
pub mod rig;
pub mod sample;
pub mod search;
pub mod server;
pub mod soak;
pub mod video;
