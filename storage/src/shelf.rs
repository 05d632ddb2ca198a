//! Which stored files each room holds.

use lectern_rooms::{
    Actor, FileId, Photo, RoomFile, RoomNo, SanctionKind, Shelf, ShelfRecord, Time,
};
use sea_orm::sea_query::{Expr, ExprTrait, SelectStatement};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait,
};

use crate::connect::Transaction;
use crate::entity::files::stored_file;
use crate::entity::shelf::room_file::{self, Column, Entity};
use crate::entity::{admission, room, sanction, word};
use crate::insert::{Existing, insert};
use crate::rooms::{approved_or_staffed_by, staffed_by};
use crate::search::contains;
use crate::{Page, Paged, Purpose, Result, Store};

pub(crate) async fn write(db: &Transaction, no: RoomNo, record: &ShelfRecord) -> Result<()> {
    match record {
        ShelfRecord::Put(file) => {
            let row = room_file::Model {
                file_id: file.file_id,
                room_no: no.0,
                name: file.name.clone(),
                bytes: file.size as i64,
                at: file.at.0,
                thumbnail_id: file.photo.map(|photo| photo.thumbnail),
                width: file.photo.map_or(0, |photo| photo.width as i32),
                height: file.photo.map_or(0, |photo| photo.height as i32),
                shown: file.shown,
            };
            insert::<room_file::ActiveModel>(db, vec![row], Existing::Replace).await
        }
        ShelfRecord::Dropped(ids) => forget(db, ids).await,
    }
}

pub(crate) async fn forget(db: &impl ConnectionTrait, ids: &[FileId]) -> Result<()> {
    Entity::delete_many().filter(Column::FileId.is_in(ids.to_vec())).exec(db).await?;
    Ok(())
}

fn from_row(row: room_file::Model) -> RoomFile {
    let (width, height) = (row.width as u32, row.height as u32);
    RoomFile {
        photo: row.thumbnail_id.map(|thumbnail| Photo { width, height, thumbnail }),
        shown: row.shown,
        ..RoomFile::new(row.file_id, row.name, row.bytes as u64, Time(row.at))
    }
}

fn rooms_where(condition: Expr) -> SelectStatement {
    room::Entity::find().select_only().column(room::Column::RoomNo).filter(condition).into_query()
}

/// The stored files that these rooms hold.
fn held_by(rooms: Expr) -> Expr {
    let held = |column: Column| {
        let held = (Entity::find().select_only().column(column))
            .filter(column.is_not_null())
            .filter(Column::RoomNo.in_subquery(rooms_where(rooms.clone())));
        stored_file::Column::Id.in_subquery(held.into_query())
    };
    held(Column::FileId).or(held(Column::ThumbnailId))
}

fn made_for_rooms() -> Expr {
    stored_file::Column::Purpose.is_in(Purpose::OF_ROOMS.map(word))
}

/// The stored files that were made for a room, and that no room holds.
pub(crate) fn let_go() -> Expr {
    made_for_rooms().and(held_by(room::Column::DeletedAt.is_null()).not())
}

pub(crate) fn of_deleted_rooms() -> Expr {
    held_by(room::Column::DeletedAt.is_not_null())
}

/// The rooms that a user is not shut out of, as far as the tables tell.
fn open_to(actor: &Actor) -> Expr {
    let admitted = (admission::Entity::find().select_only().column(admission::Column::RoomNo))
        .filter(admission::Column::UserNo.eq(actor.user_no.0));
    let put_out = (sanction::Entity::find().select_only().column(sanction::Column::RoomNo))
        .filter(sanction::Column::UserNo.eq(actor.user_no.0))
        .filter(sanction::Column::Kind.ne(word(SanctionKind::Mute)));
    let own_class = actor.enrolment.as_ref().map(|enrolment| {
        contains(room::Column::Classes, &serde_json::json!(enrolment.class_name).to_string())
    });
    (room::Column::PasswordHash.is_null())
        .or(room::Column::RoomNo.in_subquery(admitted.into_query()))
        .and(own_class.into_iter().fold(room::Column::Classes.eq("[]"), ExprTrait::or))
        .and(crate::school::gate::not_kept_from(actor.user_no))
        .or(staffed_by(actor.user_no))
        .and(room::Column::RoomNo.not_in_subquery(put_out.into_query()))
        .and(approved_or_staffed_by(Some(actor.user_no)))
}

impl Store {
    pub(crate) async fn load_shelf(&self, no: RoomNo) -> Result<Shelf> {
        let rows = Entity::find().filter(Column::RoomNo.eq(no.0)).all(&self.reader).await?;
        Ok(rows.into_iter().map(from_row).collect())
    }

    /// The rooms that have photos, the one with the newest first.
    pub async fn albums(&self, actor: &Actor, page: Page) -> Result<Paged<RoomNo>> {
        let existing = room::Column::DeletedAt.is_null();
        let rooms = if actor.site_admin { existing } else { existing.and(open_to(actor)) };
        let albums = (Entity::find().select_only().column(Column::RoomNo))
            .filter(Column::ThumbnailId.is_not_null())
            .filter(Column::RoomNo.in_subquery(rooms_where(rooms)))
            .group_by(Column::RoomNo);
        let total = albums.clone().count(&self.reader).await?;
        let albums = (albums.order_by_desc(ColumnTrait::max(&Column::ThumbnailId)))
            .offset(page.offset)
            .limit(page.size);
        let rows = albums.into_tuple::<i64>().all(&self.reader).await?;
        Ok(Paged { rows: rows.into_iter().map(RoomNo).collect(), total })
    }
}
