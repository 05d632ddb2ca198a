//! What each logged action is called. A `GET`, or a call under `/live`, is logged only if it is here.

use lectern_rooms::Lang;
use lectern_storage::Named;

pub struct Title {
    pub deeds: &'static [&'static str],
    pub chinese: &'static str,
    pub english: &'static str,
    /// What the request's `id`, or its list of ids, stands for.
    pub of: Option<Named>,
}

macro_rules! titles {
    ($($($deed:literal)|+ => $chinese:literal, $english:literal $(, $of:ident)?;)*) => {
        &[$(Title {
            deeds: &[$($deed),+],
            chinese: $chinese,
            english: $english,
            of: [$(Some(lectern_storage::Named::$of),)? None][0],
        }),*]
    };
}

pub(crate) use titles;

const TITLES: &[Title] = titles! {
    "POST /auth/login" => "登录后台", "Sign in to the back office";
    "DELETE /api/online" => "强制下线", "End logins", Login;

    "POST /api/users" => "新增用户", "Add a user";
    "PUT /api/users" => "修改用户", "Edit a user", User;
    "DELETE /api/users" => "删除用户", "Delete users", User;
    "POST /api/users/resetPassword" => "重置密码", "Reset a password";
    "POST /api/users/voucher" => "签发登录凭证", "Issue a login voucher";
    "POST /api/users/updateAvatar" => "更换头像", "Change own avatar";
    "GET /api/users/download" => "导出用户", "Export users";
    "POST /api/roster/preview" => "预览名单", "Preview a roster";
    "POST /api/roster/import" => "导入名单", "Import a roster";
    "POST /api/roles" => "新增角色", "Add a role";
    "PUT /api/roles" => "修改角色", "Edit a role", Role;
    "DELETE /api/roles" => "删除角色", "Delete roles", Role;
    "PUT /api/roles/menu" => "分配角色权限", "Set a role's permissions", Role;
    "POST /api/menus" => "新增菜单", "Add a menu";
    "PUT /api/menus" => "修改菜单", "Edit a menu", Menu;
    "PUT /api/menus/order" => "调整菜单顺序", "Reorder menus", Menu;
    "DELETE /api/menus" => "删除菜单", "Delete menus", Menu;
    "POST /api/dict" => "新增字典", "Add a dictionary";
    "PUT /api/dict" => "修改字典", "Edit a dictionary", Dictionary;
    "DELETE /api/dict" | "DELETE /api/dict/{id}" => "删除字典", "Delete dictionaries", Dictionary;
    "POST /api/dictDetail" => "新增字典项", "Add a dictionary entry";
    "PUT /api/dictDetail" => "修改字典项", "Edit a dictionary entry", DictionaryEntry;
    "DELETE /api/dictDetail/{id}" => "删除字典项", "Delete a dictionary entry", DictionaryEntry;
    "PUT /api/site" => "修改站点设置", "Change the site's settings";

    "POST /api/localStorage" | "POST /api/qiNiuContent" => "上传文件", "Upload a file";
    "POST /api/localStorage/pictures" => "上传图片", "Upload a picture";
    "PUT /api/localStorage" => "修改文件", "Edit a file", File;
    "DELETE /api/localStorage" => "删除文件", "Delete files", File;
    "POST /api/deploy/upload" => "部署静态页面", "Deploy static pages";
    "DELETE /api/deploy" => "移除静态页面", "Remove static pages";
    "POST /api/database/backup" => "创建备份", "Make a backup";
    "DELETE /api/database/backup" => "取消或删除备份", "Cancel or delete the backup";
    "POST /api/database/backup/link" => "下载备份", "Download the backup";
    "POST /api/database/upload" => "上传备份", "Upload a backup";
    "PUT /api/database/restore" => "确认恢复备份", "Confirm a restore";
    "DELETE /api/database/restore" => "撤回恢复", "Withdraw a restore";
    "DELETE /api/monitor/database" => "重置数据库监控", "Reset the database monitor";
    "POST /api/nodes/drain" => "排空或恢复节点", "Drain a node, or put it back to work";

    "POST /api/rooms/review" => "审核直播间", "Review a room";
    "GET /api/rooms/watch" => "巡课", "Inspect a class";
    "GET /api/rooms/recordings/view" => "播放或下载录像", "Play or download a recording", Recording;
    "POST /api/rooms/recordings/delete" | "POST /live/api/room_record/delete"
        => "删除录像", "Delete a recording", Recording;
    "POST /live/api/room_video/delete" => "删除视频", "Delete a video";
    "POST /live/api/room_file/insert" => "上传课件", "Add courseware";
    "POST /live/api/room_photo/insert" => "上传照片", "Add a photo";
    "POST /live/api/room_file/delete" => "删除课件或照片", "Delete courseware or a photo";
    "POST /live/api/room_photo/clear" => "清空相册", "Empty an album";
    "POST /live/api/room/create" => "创建直播间", "Create a room";
    "POST /live/api/room/start" => "开始直播", "Start a broadcast";
    "POST /api/rooms/stop" | "POST /live/api/room/stop" => "结束直播", "Stop a broadcast";
    "POST /live/api/room/update" => "修改直播间", "Edit a room";
    "POST /live/api/room/delete" => "删除直播间", "Delete a room";
    "POST /api/rooms/sanctions" | "POST /live/api/room_forbiddener/update"
        => "处罚成员", "Impose a sanction";
    "POST /api/rooms/sanctions/cancel" | "POST /live/api/room_forbiddener/delete"
        => "解除处罚", "Cancel a sanction";
    "POST /api/rooms/messages/delete" | "LIVE delete_message" => "删除消息", "Delete a message";
    "LIVE delete_messages" | "POST /live/api/room_message/deleteAll"
        => "删除某人的全部消息", "Delete all of a user's messages";
    "LIVE set_chat_rules" => "修改聊天规则", "Change the chat's rules";
    "POST /live/api/room_word/update" => "修改屏蔽词", "Change the word list";
    "LIVE held_approve" => "通过待审消息", "Approve held messages";
    "LIVE held_reject" => "拒绝待审消息", "Reject held messages";
    "LIVE pin" => "置顶", "Pin a notice";
    "LIVE unpin" => "取消置顶", "Take down a pin";
    "LIVE report_dismiss" => "忽略举报", "Dismiss a report";
    "LIVE undo" | "POST /live/api/room_log/undo" => "撤销管理操作", "Undo an act of moderation";
    "LIVE mute" => "禁言", "Mute";
    "LIVE unmute" => "解除禁言", "Unmute";
    "LIVE kick" | "POST /live/api/room/remove" => "踢出直播间", "Kick out";
    "LIVE unkick" | "POST /live/api/room/deleteBanned" => "允许返回直播间", "Let back in";
    "LIVE blacklist" => "加入黑名单", "Blacklist";
    "LIVE unblacklist" => "移出黑名单", "Take off the blacklist";
    "POST /live/api/room_joiner/manage" => "管理直播间成员", "Manage a room's people";
    "LIVE sign_start" => "发起签到", "Call the roll";
    "LIVE sign_stop" => "结束签到", "End a roll call";
    "LIVE sign_plan" => "安排签到", "Plan roll calls";
    "LIVE sign_cancel" => "取消安排的签到", "Cancel planned roll calls";
    "LIVE question_mark" => "更改问题状态", "Mark a question";
    "LIVE question_remove" => "删除问题", "Remove a question";
    "LIVE job_open" | "POST /live/api/room_job/open" => "发起答题", "Open a job";
    "LIVE job_close" | "POST /live/api/room_job/close" => "结束答题", "Close a job";
    "LIVE job_reveal" | "POST /live/api/room_job/reveal" => "公布答案", "Reveal a job's answers";
    "LIVE job_submit" => "提交答案", "Answer a job";
    "POST /live/api/room_job/insert" | "POST /live/api/room_job/copy" | "POST /live/api/room_job/import"
        => "新增测验或作业", "Add a job";
    "POST /live/api/room_job/update" | "POST /live/api/room_job_item/insert"
        | "POST /live/api/room_job_item/update" | "POST /live/api/room_job_item/delete"
        => "修改测验或作业", "Edit a job";
    "POST /live/api/room_job/delete" => "删除测验或作业", "Delete a job";
    "POST /live/api/room_user_jobs/mark" => "批改答案", "Mark an answer";
    "POST /live/api/room/export" => "导出课堂记录", "Export a class's records";
    "LIVE hand_lower" => "放下举手", "Lower a hand";
    "LIVE stage_invite" => "邀请上台", "Invite on stage";
    "LIVE stage_silence" => "关闭台上学员的声音", "Silence a guest";
    "LIVE stage_unsilence" => "恢复台上学员的声音", "Let a guest be heard";
    "LIVE stage_remove" => "请学员下台", "Send a guest back";
    "LIVE board_show" => "展示课件或白板", "Show a page on the board";
    "LIVE board_close" => "收起白板", "Close the board";
    "LIVE board_draw" => "在白板上书写", "Draw on the board";
    "LIVE board_erase" | "LIVE board_clear" => "擦除白板", "Erase on the board";
    "LIVE board_undo" => "撤销白板操作", "Undo on the board";
    "LIVE board_give_pen" => "把画笔交给学员", "Hand over the pen";
    "LIVE board_take_pen" => "收回画笔", "Take the pen back";
    "LIVE lab_open" => "开放实验室", "Open the lab";
    "LIVE lab_close" => "关闭实验室", "Close the lab";
    "POST /live/api/room_device/insert" => "添加设备", "Add a device";
    "POST /live/api/room_device/delete" => "移除设备", "Remove a device";
    "POST /live/api/room/app/setRecordCmd" => "开始或停止录制", "Start or stop recording";
    "POST /live/api/room/startMPUTask" => "开始混流", "Start mixing";
    "POST /live/api/room/updateMPULayout" => "更改混流布局", "Change the mix's layout";
    "POST /live/api/room/stopMPUTask" => "停止混流", "Stop mixing";
    "POST /live/api/room/renewKey" => "更换推流密钥", "Renew stream keys";
};

impl Title {
    pub fn text(&self, lang: Lang) -> &'static str {
        match lang {
            Lang::Chinese => self.chinese,
            Lang::English => self.english,
        }
    }
}

fn all() -> impl Iterator<Item = &'static Title> {
    TITLES
        .iter()
        .chain(crate::integrations::TITLES)
        .chain(crate::school::TITLES.iter().copied().flatten())
}

pub fn find(deed: &str) -> Option<&'static Title> {
    all().find(|title| title.deeds.contains(&deed))
}

/// The deeds whose title has `keyword` in either language.
pub fn matching(keyword: &str) -> Vec<&'static str> {
    let keyword = keyword.to_lowercase();
    let fits = |title: &&Title| {
        title.chinese.contains(&keyword) || title.english.to_lowercase().contains(&keyword)
    };
    all().filter(fits).flat_map(|title| title.deeds).copied().collect()
}
