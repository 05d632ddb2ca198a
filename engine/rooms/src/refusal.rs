use std::borrow::Cow;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lang {
    #[default]
    Chinese,
    English,
}

/// One message in both languages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    chinese: Cow<'static, str>,
    english: Cow<'static, str>,
}

impl Phrase {
    pub fn new(
        chinese: impl Into<Cow<'static, str>>,
        english: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { chinese: chinese.into(), english: english.into() }
    }

    pub fn text(&self, lang: Lang) -> &str {
        match lang {
            Lang::Chinese => &self.chinese,
            Lang::English => &self.english,
        }
    }
}

/// Why a command had no effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    RoomNotFound,
    NotBroadcasting,
    NotStarted,
    Ended,
    PasswordRequired,
    WrongPassword,
    Kicked,
    Blacklisted,
    Muted {
        until: Time,
    },
    AllMuted,
    SlowMode {
        retry_after: Duration,
    },
    BlockedWord,
    HoldFull(Phrase),
    TooManyPins,
    TooManyReports,
    AwaitingStaff,
    ActNotFound,
    CannotUndo,
    TooFast {
        retry_after: Duration,
    },
    TooManyAttempts {
        retry_after: Duration,
    },
    RoomBusy {
        retry_after: Duration,
    },
    TooLong(Phrase),
    NotJoined,
    Forbidden,
    Outranked,
    UserNotFound,
    MessageNotFound,
    SignClosed,
    SignCodeRequired,
    WrongSignCode,
    SignLocked,
    SignNotPlanned,
    NotInClass,
    NotBought,
    NotEnrolled,
    NotInvited,
    CourseOffShelf,
    QuestionNotFound,
    QuestionClosed,
    QuestionsPaused,
    QuestionLimit(Phrase),
    JobNotFound,
    JobEmpty,
    JobClosed,
    JobRevealed,
    AlreadySubmitted,
    TooManyJobs(Phrase),
    NotApproved,
    Review(Phrase),
    LabClosed,
    LabFull(Phrase),
    ShelfFull(Phrase),
    BoardFull(Phrase),
    PageNotShown,
    DeviceNotFound,
    NotInteractive,
    TooManyHands,
    CannotInvite(Phrase),
    StageFull,
    NotOnStage,
    PseudoRoom,
    NotMixing,
    BadRequest(Phrase),
    IdConflict,
    Unavailable,
    /// The same to a client, with a cause that can be named.
    Outage(crate::Outage),
}

impl Refusal {
    pub fn bad_request(
        chinese: impl Into<Cow<'static, str>>,
        english: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self::BadRequest(Phrase::new(chinese, english))
    }

    /// For input that a parser rejected. The cause may quote the input, so it is cut short.
    pub fn unreadable(cause: impl ToString) -> Self {
        let cause: String = cause.to_string().chars().take(300).collect();
        let chinese = format!("参数错误,请刷新后重试！（{cause}）");
        Self::bad_request(chinese, format!("Bad request: {cause}"))
    }

    /// The stable word that programs match on.
    pub fn word(&self) -> &'static str {
        match self {
            Self::RoomNotFound => "room_not_found",
            Self::NotBroadcasting => "not_broadcasting",
            Self::NotStarted => "not_started",
            Self::Ended => "ended",
            Self::PasswordRequired => "password_required",
            Self::WrongPassword => "wrong_password",
            Self::Kicked => "kicked",
            Self::Blacklisted => "blacklisted",
            Self::Muted { .. } => "muted",
            Self::AllMuted => "all_muted",
            Self::SlowMode { .. } => "slow_mode",
            Self::BlockedWord => "blocked_word",
            Self::HoldFull(_) => "hold_full",
            Self::TooManyPins => "too_many_pins",
            Self::TooManyReports => "too_many_reports",
            Self::AwaitingStaff => "awaiting_staff",
            Self::ActNotFound => "act_not_found",
            Self::CannotUndo => "cannot_undo",
            Self::TooFast { .. } | Self::TooManyAttempts { .. } => "too_fast",
            Self::RoomBusy { .. } => "room_busy",
            Self::TooLong(_) => "too_long",
            Self::NotJoined => "not_joined",
            Self::Forbidden | Self::Outranked => "forbidden",
            Self::UserNotFound => "user_not_found",
            Self::MessageNotFound => "message_not_found",
            Self::SignClosed => "sign_closed",
            Self::SignCodeRequired => "sign_code_required",
            Self::WrongSignCode => "wrong_sign_code",
            Self::SignLocked => "sign_locked",
            Self::SignNotPlanned => "sign_not_planned",
            Self::NotInClass => "not_in_class",
            Self::NotBought => "not_bought",
            Self::NotEnrolled => "not_enrolled",
            Self::NotInvited => "not_invited",
            Self::CourseOffShelf => "off_shelf",
            Self::QuestionNotFound => "question_not_found",
            Self::QuestionClosed => "question_closed",
            Self::QuestionsPaused => "questions_paused",
            Self::QuestionLimit(_) => "question_limit",
            Self::JobNotFound => "job_not_found",
            Self::JobEmpty => "job_empty",
            Self::JobClosed => "job_closed",
            Self::JobRevealed => "job_revealed",
            Self::AlreadySubmitted => "already_submitted",
            Self::TooManyJobs(_) => "too_many_jobs",
            Self::NotApproved => "not_approved",
            Self::Review(_) => "review_conflict",
            Self::LabClosed => "lab_closed",
            Self::LabFull(_) => "lab_full",
            Self::BoardFull(_) => "board_full",
            Self::PageNotShown => "page_not_shown",
            Self::ShelfFull(_) => "shelf_full",
            Self::DeviceNotFound => "device_not_found",
            Self::NotInteractive => "not_interactive",
            Self::TooManyHands => "too_many_hands",
            Self::CannotInvite(_) => "cannot_invite",
            Self::StageFull => "stage_full",
            Self::NotOnStage => "not_on_stage",
            Self::PseudoRoom => "pseudo_room",
            Self::NotMixing => "not_mixing",
            Self::BadRequest(_) => "bad_request",
            Self::IdConflict => "id_conflict",
            Self::Unavailable | Self::Outage(_) => "unavailable",
        }
    }

    pub fn phrase(&self) -> Phrase {
        let (chinese, english) = match self {
            Self::TooLong(phrase)
            | Self::QuestionLimit(phrase)
            | Self::Review(phrase)
            | Self::TooManyJobs(phrase)
            | Self::HoldFull(phrase)
            | Self::LabFull(phrase)
            | Self::ShelfFull(phrase)
            | Self::BoardFull(phrase)
            | Self::CannotInvite(phrase)
            | Self::BadRequest(phrase) => {
                return phrase.clone();
            }
            Self::RoomNotFound => ("未找到此房间！", "This room was not found."),
            Self::NotBroadcasting => ("主播暂未开播！", "The host is not broadcasting."),
            Self::NotStarted => ("直播暂未开始！", "The broadcast has not started yet."),
            Self::Ended => ("直播已结束！", "The broadcast has ended."),
            Self::PasswordRequired => ("请输入房间密码", "This room needs a password."),
            Self::WrongPassword => ("房间密码不正确", "That is not the room's password."),
            Self::Kicked => ("您已被移出本场直播", "You were removed from this broadcast."),
            Self::Blacklisted => {
                ("您已被列入本直播间的黑名单", "You are on this room's blacklist.")
            }
            Self::Muted { .. } => ("您已被禁言", "You are muted."),
            Self::AllMuted => ("全员禁言中", "Everyone is muted for now."),
            Self::SlowMode { .. } => {
                ("慢速模式已开启，请稍后再发言", "Slow mode is on. Wait before you speak again.")
            }
            Self::BlockedWord => {
                ("内容含有本直播间不允许的词语", "That has a word that this room does not allow.")
            }
            Self::TooManyPins => {
                ("最多置顶 3 条，请先取消一条", "A room has at most 3 pins. Take one down first.")
            }
            Self::TooManyReports => {
                ("待处理的举报太多了，请稍后再试", "Too many reports are waiting. Try again later.")
            }
            Self::AwaitingStaff => (
                "老师还没有看您之前的私信，请稍候",
                "Staff have not read your earlier private messages yet.",
            ),
            Self::ActNotFound => ("未找到这条操作记录", "The log has no such action."),
            Self::CannotUndo => (
                "此操作无法撤销：它已被撤销、已被之后的操作取代、已过期，或本就不可撤销",
                "This cannot be undone: it is final, was undone or replaced, or has run out.",
            ),
            Self::TooFast { .. } => {
                ("发言过快,休息一下吧！", "You are speaking too fast. Take a break.")
            }
            Self::TooManyAttempts { .. } => {
                ("尝试次数过多，请稍后再试", "Too many attempts. Try again later.")
            }
            Self::RoomBusy { .. } => {
                ("发言的人太多了，请稍后再试", "The room is busy. Try again in a moment.")
            }
            Self::NotJoined => ("请先进入直播间", "Join the room first."),
            Self::Forbidden => ("您没有权限进行此操作", "You may not do this."),
            Self::Outranked => (
                "不能对同级或更高身份的成员进行此操作",
                "That person's role is equal to yours or higher.",
            ),
            Self::UserNotFound => ("未找到此用户", "This user was not found."),
            Self::MessageNotFound => {
                ("这条消息不存在或已被删除", "That message does not exist or was deleted.")
            }
            Self::SignCodeRequired => {
                ("请输入老师说出的签到码", "Enter the code that the host said.")
            }
            Self::WrongSignCode => ("签到码不正确", "That is not the code."),
            Self::SignLocked => (
                "签到码输错次数过多，本次无法签到，请告诉老师",
                "Too many wrong codes, so you cannot answer this roll call. Tell the host.",
            ),
            Self::SignNotPlanned => (
                "这次签到已经开始或已被取消",
                "That roll call has opened or been cancelled already.",
            ),
            Self::NotBought => (
                "该课程为付费课程,您还没有购买！",
                "This is a paid course, and you have not bought it.",
            ),
            Self::NotEnrolled => ("请先加入该课程", "Join this course first."),
            Self::NotInvited => {
                ("该课程仅对受邀学员开放", "This course is only for invited learners.")
            }
            Self::CourseOffShelf => {
                ("该课程已下架,换个课程看看吧！", "This course is off the shelf. Try another one.")
            }
            Self::NotInClass => (
                "此直播间仅对指定班级开放，您不在其中",
                "This room is only for certain classes, and you are in none of them.",
            ),
            Self::SignClosed => ("签到已结束", "The roll call is over."),
            Self::QuestionNotFound => {
                ("这个问题不存在或已被删除", "That question does not exist or was removed.")
            }
            Self::QuestionClosed => {
                ("老师已经在回答或答完了这个问题", "That question has already been taken up.")
            }
            Self::QuestionsPaused => {
                ("发言审核期间不能提问", "Questions are paused while messages need approval.")
            }
            Self::JobNotFound => {
                ("未找到这份测验、题目或答卷", "That job, item or submission was not found.")
            }
            Self::JobEmpty => ("请先添加至少一道题", "Add at least one question first."),
            Self::JobClosed => ("答题已结束", "Answers are no longer taken."),
            Self::JobRevealed => (
                "答案已公布，本场不能再次发起。可以复制一份再发起",
                "Its answers are out, so it cannot open again in this broadcast. Open a copy.",
            ),
            Self::AlreadySubmitted => {
                ("您已提交过，不能更改答案", "You have submitted already, and cannot change it.")
            }
            Self::NotApproved => ("直播间尚未通过审核", "The room has not been approved."),
            Self::LabClosed => ("实验室未开放", "The lab is closed."),
            Self::DeviceNotFound => ("未找到此设备", "This device was not found."),
            Self::NotInteractive => {
                ("只有互动直播间可以举手和上台", "Only an interactive room has hands and guests.")
            }
            Self::TooManyHands => ("举手的人太多了，请稍后再试", "Too many hands are up already."),
            Self::StageFull => ("台上最多 8 位学员", "The stage takes at most 8 guests."),
            Self::NotOnStage => ("此学员不在台上", "That person is not a guest on the stage."),
            Self::PseudoRoom => (
                "伪直播间只播放选定的视频，不能推流",
                "A pseudo-live room plays its video, so nobody may publish in it.",
            ),
            Self::PageNotShown => ("这一页没有在展示", "That page is not being shown."),
            Self::NotMixing => ("混流任务尚未开始", "The stage is not being mixed."),
            Self::IdConflict => {
                ("此命令编号已用于另一条命令", "This id was already used for another command.")
            }
            Self::Outage(outage) => outage.words(),
            Self::Unavailable => {
                ("服务器繁忙,请稍后再试！", "The server is busy. Try again in a moment.")
            }
        };
        Phrase::new(chinese, english)
    }

    pub fn until(&self) -> Option<Time> {
        match self {
            Self::Muted { until } => Some(*until),
            _ => None,
        }
    }

    pub fn retry_after_ms(&self) -> Option<u64> {
        match self {
            Self::TooFast { retry_after }
            | Self::TooManyAttempts { retry_after }
            | Self::SlowMode { retry_after }
            | Self::RoomBusy { retry_after } => retry_after.as_millis().try_into().ok(),
            _ => None,
        }
    }
}
