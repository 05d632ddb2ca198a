//! The `lectern` program: its command line and settings, its listeners, and the HTTP routes.
//!
//! A handler extracts, calls one function and answers. Rules belong to the room, SQL to storage.

mod accounts;
mod admin;
mod app;
mod audience;
mod backup;
mod board;
mod browsers;
mod cases;
mod claim;
mod cli;
mod client;
mod cluster;
mod data_folder;
mod demo;
mod doctor;
mod error;
mod extract;
mod files;
#[doc(hidden)]
pub mod fuzz;
mod integrations;
mod jobs;
mod library;
mod limiter;
mod listeners;
mod logging;
mod moving;
mod order;
mod pages;
mod report;
mod requests;
mod reset_password;
mod routes;
mod school;
mod serve;
mod settings;
mod sheets;
mod shelf;
mod sign_in;
mod sms;
mod stopping;
mod text;
mod tls;
mod vendor;
mod video;

pub use cli::run;
