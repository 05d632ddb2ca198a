//! A user's own files, which nobody else is shown.

use axum::extract::State;
use lectern_rooms::{Time, UserNo};
use lectern_storage::{Page, Paged, Purpose, StoredFile};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Paging};
use crate::files::with_suffix;
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing, keyword};
use crate::school::attachments::Attachment;
use crate::text::Field;

const MOST_DOCUMENTS: usize = 500;
const MOST_BYTES: u64 = 1_000_000_000;
const NAME: Field = Field::new("name", "文件名", "The name", 100);

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_documents))
        .routes(routes!(document_usage))
        .routes(routes!(add_document))
        .routes(routes!(view_document))
        .routes(routes!(rename_document))
        .routes(routes!(delete_document))
        .routes(routes!(list_document_courses))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct OwnDocument {
    id: i64,
    name: String,
    bytes: u64,
    created_at: Time,
}

impl From<StoredFile> for OwnDocument {
    fn from(StoredFile { id, name, bytes, created_at, .. }: StoredFile) -> Self {
        Self { id, name, bytes, created_at }
    }
}

async fn own(app: &App, user_no: UserNo, id: i64) -> Result<StoredFile, ApiError> {
    let documents = app.store.records().documents_of(user_no).await?;
    let gone = || ApiError::missing("文档不存在或已被删除", "There is no such document.");
    documents.into_iter().find(|file| file.id == id).ok_or_else(gone)
}

#[derive(Deserialize, ToSchema)]
struct DocumentQuery {
    /// Part of the name.
    keyword: Option<String>,
    #[serde(flatten)]
    paging: Paging,
}

/// The caller's documents, the newest first.
#[utoipa::path(post, path = "/user/auth/document/list", tag = "centre", request_body = DocumentQuery, responses((status = 200, body = FrontList<OwnDocument>)))]
async fn list_documents(
    State(app): State<App>,
    Caller(login): Caller,
    Body(query): Body<DocumentQuery>,
) -> ListAnswer<OwnDocument> {
    let word = keyword(query.keyword)?.unwrap_or_default().to_lowercase();
    let mut documents = app.store.records().documents_of(login.actor.user_no).await?;
    documents.retain(|file| file.name.to_lowercase().contains(&word));
    FrontList::ok(Paged::of(documents, query.paging.into()), OwnDocument::from)
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct DocumentUsage {
    count: usize,
    most_count: usize,
    bytes: u64,
    most_bytes: u64,
}

/// How much of their quota the caller has used.
#[utoipa::path(post, path = "/user/auth/document/usage", tag = "centre", responses((status = 200, body = Front<DocumentUsage>)))]
async fn document_usage(State(app): State<App>, Caller(login): Caller) -> Answer<DocumentUsage> {
    let documents = app.store.records().documents_of(login.actor.user_no).await?;
    let (count, bytes) = (documents.len(), documents.iter().map(|file| file.bytes).sum());
    Front::ok(DocumentUsage { count, most_count: MOST_DOCUMENTS, bytes, most_bytes: MOST_BYTES })
}

#[derive(Deserialize, ToSchema)]
struct DocumentUpload {
    /// Of the caller's upload of the kind `attachment`.
    key: String,
}

/// Keeps an upload as a document. Safe to repeat.
#[utoipa::path(post, path = "/user/auth/document/add", tag = "centre", request_body = DocumentUpload, responses((status = 200, body = Front<OwnDocument>)))]
async fn add_document(
    State(app): State<App>,
    Caller(login): Caller,
    Body(DocumentUpload { key }): Body<DocumentUpload>,
) -> Answer<OwnDocument> {
    let (change, user_no) = (app.store.change().await?, login.actor.user_no);
    let file = (change.attachments(&[key]).await?.pop())
        .filter(|file| file.owner == Some(user_no) && file.purpose == Purpose::Attachment)
        .ok_or_else(|| {
            let english = "The file is missing or has expired. Upload it again.";
            ApiError::bad("文件不存在或已过期，请重新上传", english).field("key")
        })?;
    let documents = change.documents_of(user_no).await?;
    if documents.iter().all(|kept| kept.id != file.id) {
        let bytes: u64 = documents.iter().map(|kept| kept.bytes).sum();
        if documents.len() >= MOST_DOCUMENTS || bytes + file.bytes > MOST_BYTES {
            return Err(ApiError::conflict(
                "documents_full",
                "文档空间已满（最多 500 个文件，共 1 GB），请先删除一些文件",
                "Your documents are full, at 500 files or 1 GB. Delete some first.",
            ));
        }
        change.add_document(user_no, file.id).await?;
    }
    change.commit().await?;
    Front::ok(file.into())
}

#[derive(Deserialize, ToSchema)]
struct DocumentRef {
    id: i64,
}

/// A link to one of the caller's documents.
#[utoipa::path(post, path = "/user/auth/document/view", tag = "centre", request_body = DocumentRef, responses((status = 200, body = Front<Attachment>)))]
async fn view_document(
    State(app): State<App>,
    Caller(login): Caller,
    Body(DocumentRef { id }): Body<DocumentRef>,
) -> Answer<Attachment> {
    Front::ok(Attachment::of(&app, own(&app, login.actor.user_no, id).await?))
}

#[derive(Deserialize, ToSchema)]
struct DocumentName {
    id: i64,
    name: String,
}

/// Renames one of the caller's documents. It keeps its extension.
#[utoipa::path(post, path = "/user/auth/document/rename", tag = "centre", request_body = DocumentName, responses((status = 200, body = Front<OwnDocument>)))]
async fn rename_document(
    State(app): State<App>,
    Caller(login): Caller,
    Body(DocumentName { id, name }): Body<DocumentName>,
) -> Answer<OwnDocument> {
    app.school.pace(login.actor.user_no).await?;
    let file = own(&app, login.actor.user_no, id).await?;
    let name = with_suffix(&NAME.required(&name)?, &file.suffix);
    app.store.rename_file(id, &name).await?;
    Front::ok(StoredFile { name, ..file }.into())
}

/// Deletes one of the caller's documents.
#[utoipa::path(post, path = "/user/auth/document/delete", tag = "centre", request_body = DocumentRef, responses((status = 200, body = Front<Nothing>)))]
async fn delete_document(
    State(app): State<App>,
    Caller(login): Caller,
    Body(DocumentRef { id }): Body<DocumentRef>,
) -> Answer<Nothing> {
    own(&app, login.actor.user_no, id).await?;
    let change = app.store.change().await?;
    change.remove_document(id).await?;
    // The same upload may also have been sent with a form, which then keeps it.
    let mut loose = change.loose_attachments(login.actor.user_no).await?;
    loose.retain(|file| file.id == id);
    change.commit().await?;
    app.files.delete(loose).await?;
    Front::ok(Nothing {})
}

#[derive(Serialize, ToSchema)]
struct DocumentCourse {
    id: i64,
    name: String,
}

/// The caller's latest thousand courses, whose courseware they may list.
#[utoipa::path(post, path = "/user/auth/document/courses", tag = "centre", responses((status = 200, body = FrontList<DocumentCourse>)))]
async fn list_document_courses(
    State(app): State<App>,
    Caller(login): Caller,
) -> ListAnswer<DocumentCourse> {
    let page = Page { offset: 0, size: 1_000 };
    let courses = app.store.records().courses_taken(login.actor.user_no, page).await?;
    FrontList::ok(courses, |course| DocumentCourse { id: course.id, name: course.name })
}
