//! Files that forms send: uploaded first, and then named in the form by their keys.

use axum::extract::State;
use axum::middleware;
use lectern_broker::now;
use lectern_rooms::{Phrase, UserNo};
use lectern_storage::school::{Change, Records};
use lectern_storage::{Purpose, StoredFile};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Caller, Query};
use crate::files::{self, FileForm, Form, MB, hear_out};
use crate::routes::{Answer, Front};

const LARGEST_PORTRAIT: u64 = 2 * MB;
const LARGEST_PICTURE: u64 = 10 * MB;
const LARGEST: u64 = 100 * MB;
/// Of one user's uploads that no form has claimed yet.
const MOST_LOOSE: usize = 200;
const MOST_LOOSE_BYTES: u64 = 2048 * MB;
/// Held by one row.
const MOST_HELD: usize = 500;

pub fn routes() -> OpenApiRouter<App> {
    let routes = OpenApiRouter::new().routes(routes!(upload_attachment));
    routes.layer(middleware::map_request(hear_out))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AttachmentKind)]
pub enum Kind {
    /// A picture that anybody may see.
    Cover,
    /// A cover of up to 2 MB, as an avatar is.
    Portrait,
    /// A private picture, such as an ID card.
    Scan,
    /// A private download.
    Attachment,
}

impl Kind {
    pub fn purpose(self) -> Purpose {
        match self {
            Self::Cover => Purpose::Cover,
            Self::Portrait => Purpose::Portrait,
            Self::Scan => Purpose::Scan,
            Self::Attachment => Purpose::Attachment,
        }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Attachment {
    pub key: String,
    pub name: String,
    pub bytes: u64,
    /// A private file's is good for an hour.
    pub url: String,
}

impl Attachment {
    pub fn of(app: &App, file: StoredFile) -> Self {
        Self { url: files::address(app, &file), key: file.key, name: file.name, bytes: file.bytes }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    #[param(inline)]
    kind: Kind,
}

/// Stores a file for a form to name by its key: a PNG or JPG up to 10 MB, or an attachment up to
/// 100 MB. One that no form claims is deleted after a day.
#[utoipa::path(post, path = "/user/auth/file/upload", tag = "files", params(Wanted),
    request_body(content = FileForm, content_type = "multipart/form-data"),
    responses((status = 200, body = Front<Attachment>)))]
async fn upload_attachment(
    State(app): State<App>,
    Caller(login): Caller,
    Query(Wanted { kind }): Query<Wanted>,
    form: Form,
) -> Answer<Attachment> {
    let (files, owner) = (&app.files, login.actor.user_no);
    files.room_uploads.take(owner, now()).await?;
    check_allowance(&app.store.records(), owner).await?;
    let limit = match kind {
        Kind::Portrait => LARGEST_PORTRAIT,
        Kind::Cover | Kind::Scan => LARGEST_PICTURE,
        Kind::Attachment => LARGEST,
    };
    let received = files.receive(form, "file", limit).await.map_err(|error| match kind {
        Kind::Attachment if error.is_too_large() => {
            error.saying(Phrase::new("课件大小不能超过100MB！", "A file may have at most 100 MB."))
        }
        _ => error,
    })?;
    check_allowance(&app.store.records(), owner).await?;
    let file = files.keep(received, (kind.purpose(), files.preferred()), owner).await?;
    Front::ok(Attachment::of(&app, file))
}

async fn check_allowance(records: &Records<'_>, owner: UserNo) -> Result<(), ApiError> {
    let loose = records.loose_attachments(owner).await?;
    let bytes: u64 = loose.iter().map(|file| file.bytes).sum();
    if loose.len() >= MOST_LOOSE || bytes >= MOST_LOOSE_BYTES {
        return Err(ApiError::conflict(
            "too_many_uploads",
            "已上传但未使用的文件过多，请先保存表单，或明天再试",
            "Too many of your uploads are unused. Save their form, or try again tomorrow.",
        ));
    }
    Ok(())
}

/// Makes these files, and no others, the holder's, which is a row's name such as `application:12`.
/// Each is of one of the `kinds`, and is the sender's upload or the holder's already.
pub async fn hold(
    change: &Change,
    holder: &str,
    sender: UserNo,
    kinds: &[Kind],
    keys: &[String],
    field: &'static str,
) -> Result<Vec<StoredFile>, ApiError> {
    if keys.len() > MOST_HELD {
        let chinese = format!("文件不能超过 {MOST_HELD} 个");
        return Err(ApiError::bad(chinese, format!("At most {MOST_HELD} files fit.")).field(field));
    }
    let (files, held) = (change.attachments(keys).await?, change.held_by(holder).await?);
    let fits = |file: &StoredFile| {
        kinds.iter().any(|kind| kind.purpose() == file.purpose)
            && (file.owner == Some(sender) || held.iter().any(|held| held.id == file.id))
    };
    if !keys.iter().all(|key| files.iter().any(|file| file.key == *key && fits(file))) {
        return Err(ApiError::bad(
            "文件不存在或已过期，请重新上传",
            "A file is missing or has expired. Upload it again.",
        )
        .field(field));
    }
    change.hold_files(holder, &files).await?;
    Ok(files)
}

/// Whoever gets these gets the files, so check first that they may.
pub async fn view(
    app: &App,
    records: &Records<'_>,
    keys: &[String],
) -> Result<Vec<Attachment>, ApiError> {
    Ok(records.attachments(keys).await?.into_iter().map(|file| Attachment::of(app, file)).collect())
}
