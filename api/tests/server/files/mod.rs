//! Stored files, static pages, and backups by the button.

mod backups;
mod bucket;
pub mod pages;
mod shelf;
mod stored;

use std::io::Cursor;

use image::{ImageFormat, RgbImage};

use crate::harness::{Answer, Server, agent};

pub fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(width, height, [24, 144, 255].into())
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

/// How many entries a folder of the data folder has.
fn count_in(server: &Server, folder: &str) -> usize {
    std::fs::read_dir(server.data().join(folder)).map_or(0, Iterator::count)
}

fn get_range(server: &Server, path: &str, range: &str) -> Answer {
    let request = agent(server).get(format!("{}{path}", server.at.url));
    request.header("range", range).call().unwrap().into()
}

#[track_caller]
fn refused_for(answer: Answer, status: u16, error: &str, cause: &str) {
    answer.refused(status, error);
    assert!(answer.body["message"].as_str().unwrap().contains(cause), "{}", answer.body);
}
