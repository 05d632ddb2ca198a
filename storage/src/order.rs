//! The chat's rules, word list, pins and held messages.

use std::collections::BTreeMap;
use std::sync::Arc;

use lectern_rooms::{ChatOrder, HeldMessage, OnWord, OrderRecord, RoomNo, Time, UserNo, WordList};
use sea_orm::{
    ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, Select,
};
use serde_json::json;

use crate::connect::Transaction;
use crate::entity::order::{chat_setting, held_message};
use crate::insert::{Existing, insert};
use crate::padding::padded;
use crate::search::steady;
use crate::{Page, Paged, ROWS_PER_STATEMENT, Result, Store, StoreError, from_json};

const RULES: &str = "rules";
const WORDS: &str = "words";
const PINS: &str = "pins";
const LAST_HELD_ID: &str = "last_held_id";

fn held_in(no: RoomNo) -> Select<held_message::Entity> {
    held_message::Entity::find().filter(held_message::Column::RoomNo.eq(no.0))
}

fn from_row(row: held_message::Model) -> Result<HeldMessage> {
    let (nickname, text) = from_json(&row.json)?;
    let (held_id, user_no) = (row.held_id as u64, UserNo(row.user_no));
    Ok(HeldMessage { held_id, user_no, nickname, text, listed: row.listed, at: Time(row.at) })
}

impl Store {
    pub async fn word_list(&self, no: RoomNo) -> Result<(Vec<String>, OnWord)> {
        let row = chat_setting::Entity::find_by_id((no.0, WORDS.to_owned())).one(&self.reader);
        row.await?.map_or(Ok(Default::default()), |row| from_json(&row.json))
    }

    /// Oldest first.
    pub async fn held_messages(&self, no: RoomNo, page: Page) -> Result<Paged<HeldMessage>> {
        let total = held_in(no).count(&self.reader).await?;
        let in_order = held_in(no).order_by_asc(held_message::Column::HeldId);
        let rows = in_order.offset(page.offset).limit(page.size).all(&self.reader).await?;
        Ok(Paged { rows: rows.into_iter().map(from_row).collect::<Result<_>>()?, total })
    }

    pub(crate) async fn load_order(&self, no: RoomNo, order: &mut ChatOrder) -> Result<()> {
        let settings = chat_setting::Entity::find().filter(chat_setting::Column::RoomNo.eq(no.0));
        for row in settings.all(&self.reader).await? {
            match row.name.as_str() {
                RULES => order.rules = from_json(&row.json)?,
                PINS => order.pins = from_json(&row.json)?,
                LAST_HELD_ID => order.last_held_id = from_json(&row.json)?,
                WORDS => {
                    let (words, on_hit): (Vec<String>, _) = from_json(&row.json)?;
                    let unreadable = |why| StoreError::Unreadable(format!("{why:?}"));
                    order.words = Arc::new(WordList::new(&words, on_hit).map_err(unreadable)?);
                }
                _ => {}
            }
        }
        if order.last_held_id > 0 {
            for row in steady(held_in(no), &self.reader).all(&self.reader).await? {
                order.apply(&OrderRecord::Held(Arc::new(from_row(row)?)));
            }
        }
        Ok(())
    }
}

/// What one transaction changes.
#[derive(Default)]
pub(crate) struct OrderWrites {
    settings: BTreeMap<(i64, &'static str), String>,
    held: Vec<held_message::Model>,
    decided: BTreeMap<i64, Vec<i64>>,
}

impl OrderWrites {
    pub fn note(&mut self, RoomNo(room_no): RoomNo, record: &OrderRecord) {
        let (name, value) = match record {
            OrderRecord::Rules(rules) => (RULES, json!(rules)),
            OrderRecord::Words(list) => (WORDS, json!([list.words(), list.on_hit()])),
            OrderRecord::Pins(pins) => (PINS, json!(pins)),
            OrderRecord::Held(held) => {
                self.held.push(held_message::Model {
                    room_no,
                    held_id: held.held_id as i64,
                    user_no: held.user_no.0,
                    json: json!([held.nickname, held.text]).to_string(),
                    listed: held.listed,
                    at: held.at.0,
                });
                (LAST_HELD_ID, json!(held.held_id))
            }
            OrderRecord::Decided(held_id) => {
                return self.decided.entry(room_no).or_default().push(*held_id as i64);
            }
        };
        self.settings.insert((room_no, name), value.to_string());
    }

    pub async fn write(self, db: &Transaction) -> Result<()> {
        let mut settings = Vec::new();
        for ((room_no, name), json) in self.settings {
            settings.push(chat_setting::Model { room_no, name: name.to_owned(), json });
        }
        insert::<chat_setting::ActiveModel>(db, settings, Existing::Replace).await?;
        insert::<held_message::ActiveModel>(db, self.held, Existing::Conflict).await?;
        for (room_no, held_ids) in self.decided {
            for some in held_ids.chunks(ROWS_PER_STATEMENT) {
                held_message::Entity::delete_many()
                    .filter(held_message::Column::RoomNo.eq(room_no))
                    .filter(held_message::Column::HeldId.is_in(padded(some)))
                    .exec(db)
                    .await?;
            }
        }
        Ok(())
    }
}
