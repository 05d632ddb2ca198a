//! Tokens. Only their hashes are stored, so a copy of the database signs nobody in.

use std::collections::{HashMap, HashSet};

use lectern_rooms::{Actor, Time, UserNo};
use ring::digest::{SHA256, digest};
use sea_orm::sea_query::IntoCondition;
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, EntityTrait, IntoActiveModel, JoinType, QueryFilter,
    QuerySelect, RelationDef,
};
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

use crate::accounts::{ADMIN_ROLE, account_of, user_type};
use crate::connect::{Pool, Transaction, begin};
use crate::entity::logins::{voucher, wechat_link};
use crate::entity::{account, account_role, login};
use crate::online::copy_names;
use crate::padding::padded;
use crate::{ROWS_PER_STATEMENT, Result, Store, StoreError, UserType, random_token, survive};

const WAITING_LOOKUPS: usize = 4_096;

/// Names a login without giving its powers: the first bytes of its token's hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LoginId(pub i64);

#[derive(Clone, Debug)]
pub struct Login {
    pub id: LoginId,
    pub actor: Actor,
    pub user_type: UserType,
    pub expires_at: Time,
}

#[derive(Debug)]
pub struct IssuedLogin {
    pub user_no: UserNo,
    pub token: String,
}

type Found = (Login, Vec<u8>);
pub(crate) type Lookup = (LoginId, oneshot::Sender<Result<Option<Found>>>);

pub(crate) fn hash(token: &str) -> (LoginId, Vec<u8>) {
    let hash = digest(&SHA256, token.as_bytes()).as_ref().to_vec();
    let id = hash.iter().take(8).fold(0_u64, |id, byte| id << 8 | u64::from(*byte));
    (LoginId((id >> 1) as i64), hash)
}

impl Store {
    pub async fn sign_out(&self, id: LoginId) -> Result<()> {
        login::Entity::delete_by_id(id.0).exec(&self.writer).await?;
        Ok(())
    }

    /// Ends all of a user's logins but `keep`, and says which they were. Their voucher and their
    /// stream keys go too.
    pub async fn end_logins(&self, user_no: UserNo, keep: Option<LoginId>) -> Result<Vec<LoginId>> {
        let transaction = begin(&self.writer).await?;
        let ended = end(&transaction, user_no, keep).await?;
        transaction.commit().await?;
        Ok(ended)
    }

    /// The login may have expired: the caller compares `expires_at` with its clock.
    pub async fn login_by_token(&self, token: &str) -> Result<Option<Login>> {
        let (id, hash) = hash(token);
        Ok(self.find_login(id).await?.filter(|(_, stored)| *stored == hash).map(|(login, _)| login))
    }

    /// For tickets, whose signature vouches for the id. The login may have expired.
    pub async fn login_by_id(&self, id: LoginId) -> Result<Option<Login>> {
        Ok(self.find_login(id).await?.map(|(login, _)| login))
    }

    /// Those of `ids` that are still in force.
    pub async fn live_logins(&self, ids: &[LoginId], now: Time) -> Result<HashSet<LoginId>> {
        let mut live = HashSet::new();
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            let query = (login::Entity::find().select_only().column(login::Column::Id))
                .filter(login::Column::Id.is_in(padded(ids).map(|id| id.0)))
                .filter(login::Column::ExpiresAt.gt(now.0));
            live.extend(query.into_tuple().all(&self.reader).await?.into_iter().map(LoginId));
        }
        Ok(live)
    }

    pub async fn purge_logins(&self, expired_before: Time) -> Result<()> {
        let expired = login::Column::ExpiresAt.lt(expired_before.0);
        login::Entity::delete_many().filter(expired).exec(&self.writer).await?;
        Ok(())
    }

    async fn find_login(&self, id: LoginId) -> Result<Option<Found>> {
        let (reply, answer) = oneshot::channel();
        self.lookups.send((id, reply)).await.map_err(|_| StoreError::Closed)?;
        answer.await.map_err(|_| StoreError::Closed)?
    }
}

pub(crate) async fn end(
    transaction: &Transaction,
    user_no: UserNo,
    keep: Option<LoginId>,
) -> Result<Vec<LoginId>> {
    let theirs = Condition::all()
        .add(login::Column::UserNo.eq(user_no.0))
        .add_option(keep.map(|keep| login::Column::Id.ne(keep.0)));
    let ended = login::Entity::find().filter(theirs.clone()).all(transaction).await?;
    login::Entity::delete_many().filter(theirs).exec(transaction).await?;
    voucher::Entity::delete_by_id(user_no.0).exec(transaction).await?;
    if keep.is_none() {
        // Whoever had the account for a minute may have bound their own WeChat to it.
        wechat_link::Entity::delete_by_id(user_no.0).exec(transaction).await?;
    }
    crate::stage::void_keys(transaction, user_no).await?;
    Ok(ended.into_iter().map(|row| LoginId(row.id)).collect())
}

pub(crate) fn row(issued: &IssuedLogin, now: Time, expires_at: Time) -> login::Model {
    let (LoginId(id), token_hash) = hash(&issued.token);
    let (user_no, created_at, expires_at) = (issued.user_no.0, now.0, expires_at.0);
    let (address, agent, via) = (None, None, None);
    login::Model { id, token_hash, user_no, created_at, expires_at, address, agent, via }
}

pub(crate) async fn insert(
    database: &impl ConnectionTrait,
    users: &[UserNo],
    now: Time,
    expires_at: Time,
) -> Result<Vec<IssuedLogin>> {
    let issued: Vec<_> =
        users.iter().map(|&user_no| IssuedLogin { user_no, token: random_token() }).collect();
    let rows = issued.iter().map(|issued| row(issued, now, expires_at).into_active_model());
    login::Entity::insert_many(rows).exec_without_returning(database).await?;
    copy_names(database, users).await?;
    Ok(issued)
}

/// Answers all waiting lookups with one query. A crowd that arrives at once then costs a few
/// queries, and there is no cache to go stale when another process ends a login.
pub(crate) fn spawn_finder(reader: Pool) -> mpsc::Sender<Lookup> {
    let (lookups, mut queue) = mpsc::channel::<Lookup>(WAITING_LOOKUPS);
    tokio::spawn(async move {
        let mut batch = Vec::new();
        while queue.recv_many(&mut batch, ROWS_PER_STATEMENT).await > 0 {
            let found = survive(find(&reader, batch.iter().map(|(id, _)| id.0).collect())).await;
            let found = found.unwrap_or(Err(StoreError::Closed));
            for (id, reply) in batch.drain(..) {
                let found = found.as_ref().map(|found| found.get(&id).cloned());
                _ = reply.send(found.map_err(StoreError::clone));
            }
        }
    });
    lookups
}

async fn find(reader: &Pool, ids: Vec<i64>) -> Result<HashMap<LoginId, Found>> {
    crate::tripwire("finder");
    let admin_role: RelationDef = login::Entity::belongs_to(account_role::Entity)
        .from(login::Column::UserNo)
        .to(account_role::Column::UserNo)
        .on_condition(|_, _| account_role::Column::Role.eq(ADMIN_ROLE).into_condition())
        .into();
    use login::Column::{ExpiresAt, Id, TokenHash};
    type Text = Option<String>;
    type Row = (i64, Vec<u8>, i64, i64, String, i32, Text, Text, Text, Option<i64>);
    let rows: Vec<Row> = login::Entity::find()
        .select_only()
        .columns([Id, TokenHash, ExpiresAt, login::Column::UserNo])
        .columns([account::Column::Nickname, account::Column::UserType])
        .columns([
            account::Column::ClassName,
            account::Column::RealName,
            account::Column::StudentNo,
        ])
        .column_as(account_role::Column::UserNo, "admin")
        .join(JoinType::InnerJoin, account_of::<login::Entity>(login::Column::UserNo))
        .join(JoinType::LeftJoin, admin_role)
        .filter(Id.is_in(padded(&ids)))
        .filter(account::Column::Enabled.eq(true))
        .into_tuple()
        .all(reader)
        .await?;
    let found = rows.into_iter().map(|row| {
        let (id, hash, expires_at, user_no, nickname, kind, class, name, number, admin) = row;
        let enrolment = crate::register::enrolment(class, name, number).map(Into::into);
        let (user_no, nickname) = (UserNo(user_no), nickname.into());
        let actor = Actor { user_no, nickname, site_admin: admin.is_some(), enrolment };
        let (id, expires_at) = (LoginId(id), Time(expires_at));
        (id, (Login { id, actor, user_type: user_type(kind), expires_at }, hash))
    });
    Ok(found.collect())
}
