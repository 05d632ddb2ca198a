//! Roll calls that are yet to open. Settled ones keep their rows, so no id is used twice.

use lectern_rooms::{PlanRecord, PlanView, PlannedCall, RoomNo, SignPlans, Time};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};

use crate::connect::Transaction;
use crate::entity::register::sign_plan::{ActiveModel, Column, Entity, Model};
use crate::insert::{Existing, insert};
use crate::{Result, Store};

pub(crate) async fn write(db: &Transaction, no: RoomNo, record: &PlanRecord) -> Result<()> {
    match *record {
        PlanRecord::Planned(PlannedCall { view, at, code }) => {
            let row = Model {
                room_no: no.0,
                plan_id: view.plan_id as i32,
                at: at.0,
                earliest: view.earliest.0,
                latest: view.latest.0,
                seconds: view.seconds as i32,
                code: code.map(i32::from),
                settled: false,
            };
            insert::<ActiveModel>(db, vec![row], Existing::Conflict).await
        }
        PlanRecord::Settled(plan_id) => {
            (Entity::update_many().col_expr(Column::Settled, true.into()))
                .filter(Column::RoomNo.eq(no.0))
                .filter(Column::PlanId.eq(plan_id))
                .exec(db)
                .await?;
            Ok(())
        }
    }
}

impl Store {
    pub(crate) async fn load_sign_plans(&self, no: RoomNo) -> Result<SignPlans> {
        let of_room = || Entity::find().filter(Column::RoomNo.eq(no.0));
        let Some(last) = of_room().order_by_desc(Column::PlanId).one(&self.reader).await? else {
            return Ok(SignPlans::default());
        };
        let waiting = of_room().filter(Column::Settled.eq(false)).order_by_asc(Column::PlanId);
        let waiting = waiting.all(&self.reader).await?.into_iter().map(|row| PlannedCall {
            view: PlanView {
                plan_id: row.plan_id as u32,
                earliest: Time(row.earliest),
                latest: Time(row.latest),
                seconds: row.seconds as u32,
                with_code: row.code.is_some(),
            },
            at: Time(row.at),
            code: row.code.map(|code| code as u16),
        });
        Ok(SignPlans { last_id: last.plan_id as u32, waiting: waiting.collect() })
    }
}
