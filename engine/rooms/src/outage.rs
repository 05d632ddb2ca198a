//! What keeps storage from working, in words for whoever is waiting on it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outage {
    DiskFull,
    DiskFailed,
    Locked,
    /// Cut off, or too slow to tell from that.
    Unreachable,
}

impl Outage {
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::DiskFull => (
                "服务器磁盘已满，暂时无法保存，请通知管理员",
                "The server's disk is full, so nothing can be saved. Tell an admin.",
            ),
            Self::DiskFailed => (
                "服务器磁盘读写失败，请稍后再试",
                "The server's disk failed to read or write. Try again in a moment.",
            ),
            Self::Locked => (
                "数据库正被其他程序锁定，请稍后再试",
                "The database is locked by another program. Try again in a moment.",
            ),
            Self::Unreachable => (
                "数据库没有响应，请稍后再试",
                "The database does not answer. Try again in a moment.",
            ),
        }
    }
}
