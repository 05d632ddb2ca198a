//! Raised hands, guests and the generations of stream keys.

use std::collections::BTreeMap;

use lectern_rooms::{Guest, Ledger, RoomNo, Seq, Time, UserNo};
use sea_orm::sea_query::{ExprTrait, OnConflict};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, IntoActiveModel, JoinType, QueryFilter, QueryOrder,
    QuerySelect,
};

use crate::accounts::account_of;
use crate::connect::Transaction;
use crate::entity::logins::account_key;
use crate::entity::{account, guest, hand, stream_key};
use crate::insert::{Existing, insert};
use crate::padding::padded;
use crate::{ROWS_PER_STATEMENT, Result, Store};

#[derive(FromQueryResult)]
struct GuestRow {
    #[sea_orm(nested)]
    guest: guest::Model,
    nickname: String,
}

impl Store {
    /// How often this user's stream keys for this room have been renewed or voided.
    pub async fn key_generation(&self, no: RoomNo, user_no: UserNo) -> Result<i64> {
        let row = stream_key::Entity::find_by_id((no.0, user_no.0)).one(&self.reader).await?;
        let everywhere = account_key::Entity::find_by_id(user_no.0).one(&self.reader).await?;
        Ok(row.map_or(0, |row| row.generation) + everywhere.map_or(0, |row| row.generation))
    }

    pub async fn renew_keys(&self, no: RoomNo, user_no: UserNo) -> Result<()> {
        use stream_key::Column::{Generation, RoomNo, UserNo};
        let first = stream_key::Model { room_no: no.0, user_no: user_no.0, generation: 1 };
        let mut next = OnConflict::columns([RoomNo, UserNo]);
        next.value(Generation, Generation.into_expr().add(1));
        (stream_key::Entity::insert(first.into_active_model()).on_conflict(next))
            .exec_without_returning(&self.writer)
            .await?;
        Ok(())
    }

    pub(crate) async fn load_stage(&self, no: RoomNo, ledger: &mut Ledger) -> Result<()> {
        let hands = hand::Entity::find().filter(hand::Column::RoomNo.eq(no.0));
        let rows = hands.all(&self.reader).await?.into_iter();
        ledger.hands = rows.map(|row| (UserNo(row.user_no), Time(row.at))).collect();

        let guests = guest::Entity::find()
            .column(account::Column::Nickname)
            .join(JoinType::InnerJoin, account_of::<guest::Entity>(guest::Column::UserNo))
            .filter(guest::Column::RoomNo.eq(no.0))
            .order_by_asc(guest::Column::Since);
        for GuestRow { guest: row, nickname } in guests.into_model().all(&self.reader).await? {
            ledger.guests.push(Guest {
                user_no: UserNo(row.user_no),
                nickname: nickname.into(),
                silenced: row.silenced,
                since: row.since as Seq,
            });
        }
        Ok(())
    }
}

pub(crate) fn guest_row(no: RoomNo, guest: &Guest) -> guest::Model {
    let Guest { user_no, silenced, since, .. } = *guest;
    guest::Model { room_no: no.0, user_no: user_no.0, silenced, since: since as i64 }
}

/// Where each hand that moved in one transaction has ended up: raised at a time, or down.
#[derive(Default)]
pub(crate) struct MovedHands(BTreeMap<RoomNo, BTreeMap<UserNo, Option<Time>>>);

impl MovedHands {
    pub fn note(&mut self, no: RoomNo, user_no: UserNo, raised: Option<Time>) {
        self.0.entry(no).or_default().insert(user_no, raised);
    }

    pub async fn clear(&mut self, db: &Transaction, no: RoomNo) -> Result<()> {
        self.0.remove(&no);
        hand::Entity::delete_many().filter(hand::Column::RoomNo.eq(no.0)).exec(db).await?;
        Ok(())
    }

    pub async fn write(self, db: &Transaction) -> Result<()> {
        let mut raised = Vec::new();
        for (RoomNo(room_no), hands) in self.0 {
            let mut lowered = Vec::new();
            for (UserNo(user_no), at) in hands {
                match at {
                    Some(Time(at)) => raised.push(hand::Model { room_no, user_no, at }),
                    None => lowered.push(user_no),
                }
            }
            for users in lowered.chunks(ROWS_PER_STATEMENT) {
                (hand::Entity::delete_many().filter(hand::Column::RoomNo.eq(room_no)))
                    .filter(hand::Column::UserNo.is_in(padded(users)))
                    .exec(db)
                    .await?;
            }
        }
        insert::<hand::ActiveModel>(db, raised, Existing::Replace).await
    }
}

/// Voids the user's stream keys in every room.
pub(crate) async fn void_keys(db: &Transaction, user_no: UserNo) -> Result<()> {
    use account_key::Column::{Generation, UserNo};
    if account::Entity::find_by_id(user_no.0).one(db).await?.is_none() {
        return Ok(());
    }
    let first = account_key::Model { user_no: user_no.0, generation: 1 };
    let mut next = OnConflict::column(UserNo);
    next.value(Generation, Generation.into_expr().add(1));
    (account_key::Entity::insert(first.into_active_model()).on_conflict(next))
        .exec_without_returning(db)
        .await?;
    Ok(())
}
