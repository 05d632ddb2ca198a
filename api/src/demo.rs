//! `--demo`: a small school, plainly marked as a sample and made through the ordinary code.

use std::time::Duration;

use anyhow::{Context, anyhow};
use lectern_broker::{now, random_password};
use lectern_rooms::{Command, Kind, Lang, Refusal, Role, RoomChanges, RoomNo, UserNo};
use lectern_storage::{Account, NewAccount, UserType};
use serde::{Deserialize, Serialize};

use crate::app::{App, Services};
use crate::data_folder::DEMO_LOGINS;
use crate::school::{self, Cast};

const PEOPLE: [(&str, &str, &str); 5] = [
    ("lecturer", "13800000001", "演示讲师"),
    ("assistant", "13800000002", "演示助教"),
    ("viewer", "13800000003", "演示学员甲"),
    ("viewer", "13800000004", "演示学员乙"),
    ("viewer", "13800000005", "演示学员丙"),
];

/// Name, description, kind, and in how many hours it starts.
const ROOMS: [(&str, &str, Kind, Option<u64>); 4] = [
    (
        "【演示】让小车自己走：巡线机器人入门",
        "从红外传感器讲到 PID 控制，现场调出一台会巡线的小车。",
        Kind::Ordinary,
        None,
    ),
    (
        "【演示】答疑课：举手上台讲讲你的作品",
        "举手后由讲师邀请上台，打开摄像头或共享屏幕。",
        Kind::Interactive,
        None,
    ),
    (
        "【演示】教电脑认手写数字",
        "用最简单的神经网络，看懂机器是怎样学习的。",
        Kind::Ordinary,
        Some(26),
    ),
    (
        "【演示】机械臂与逆运动学",
        "两节连杆、一点三角函数，让机械臂指到想去的地方。",
        Kind::Ordinary,
        Some(74),
    ),
];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Demo {
    pub password: String,
    pub accounts: Vec<DemoAccount>,
    /// The room that can go live at once.
    pub room_no: Option<RoomNo>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DemoAccount {
    pub role: String,
    pub mobile: String,
    pub nickname: String,
    pub user_no: UserNo,
}

/// In a cluster the first node makes it, and only that one knows the logins.
pub async fn prepare(app: &App) -> anyhow::Result<Option<Demo>> {
    let earlier = std::fs::read(app.settings.data.path(DEMO_LOGINS)).ok();
    if earlier.is_none() && app.broker.is_clustered() {
        let made = app.store.account_named(PEOPLE[0].1).await?.is_some();
        if made || !app.broker.is_on_duty() {
            return Ok(None);
        }
    }
    make(app, earlier).await.map(Some)
}

async fn make(app: &App, earlier: Option<Vec<u8>>) -> anyhow::Result<Demo> {
    let mut demo =
        earlier.and_then(|file| serde_json::from_slice(&file).ok()).unwrap_or_else(|| Demo {
            password: random_password(8),
            accounts: Vec::new(),
            room_no: None,
        });
    if demo.room_no.is_some() && app.store.account_named(PEOPLE[0].1).await?.is_some() {
        return Ok(demo);
    }
    // Saved before any account has it, so that a crash half way cannot lose it.
    let save =
        |demo: &Demo| app.settings.data.write(DEMO_LOGINS, &serde_json::to_string_pretty(demo)?);
    demo.room_no = None;
    save(&demo)?;

    let password_hash = app.hash_at_start(&demo.password).await?;
    let mut accounts = Vec::new();
    demo.accounts.clear();
    for (role, mobile, nickname) in PEOPLE {
        if app.store.account_named(mobile).await?.is_none() {
            let account = NewAccount {
                mobile: Some(mobile.to_owned()),
                nickname: Some(nickname.to_owned()),
                password_hash: Some(password_hash.clone()),
                user_type: if role == "lecturer" { UserType::Lecturer } else { UserType::Ordinary },
                ..NewAccount::default()
            };
            app.store.create_account(&account, now()).await?;
        }
        let account = (app.store.account_named(mobile).await?)
            .filter(|account| account.nickname == nickname)
            .with_context(|| {
                format!("--demo needs the mobile {mobile}, and a real account has it")
            })?;
        let (role, mobile, nickname) = (role.to_owned(), mobile.to_owned(), nickname.to_owned());
        demo.accounts.push(DemoAccount { role, mobile, nickname, user_no: account.user_no });
        accounts.push(account);
    }
    let rooms = open_rooms(app, &accounts[0], &accounts[1]).await;
    let rooms =
        rooms.map_err(|refusal| anyhow!("--demo: {}", refusal.phrase().text(Lang::English)))?;
    demo.room_no = rooms.first().copied();
    save(&demo)?;
    let (lecturer, assistant) = (accounts.remove(0), accounts.remove(0));
    let cast = Cast { lecturer, assistant, viewers: accounts, rooms };
    let filled = school::demo(app, &cast).await;
    filled.map_err(|error| anyhow!("--demo: {}", error.phrase().text(Lang::English)))?;
    Ok(demo)
}

async fn open_rooms(
    app: &Services,
    lecturer: &Account,
    assistant: &Account,
) -> Result<Vec<RoomNo>, Refusal> {
    let mut rooms = Vec::new();
    for (name, description, kind, starts_in) in ROOMS {
        let play_start = starts_in.map(|hours| now() + Duration::from_hours(hours));
        let settings = RoomChanges {
            name: Some(name.to_owned()),
            description: Some(description.to_owned()),
            kind: Some(kind),
            play_start: Some(play_start),
            play_end: Some(play_start.map(|start| start + Duration::from_mins(90))),
            ..RoomChanges::default()
        };
        let no = app.create_room(&lecturer.actor(), settings).await?.room_no;
        let appoint = Command::SetRole { user_no: assistant.user_no, role: Role::Assistant };
        app.broker.command(no, &lecturer.actor(), appoint).await?;
        rooms.push(no);
    }
    Ok(rooms)
}
