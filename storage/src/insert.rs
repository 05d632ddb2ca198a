//! Many rows in few statements.

use sea_orm::sea_query::OnConflict;
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DbBackend, EntityTrait, IntoActiveModel, Iterable,
    PrimaryKeyToColumn,
};

use crate::connect::Transaction;
use crate::{ROWS_PER_STATEMENT, Result};

/// What becomes of a row that is already there.
#[derive(Clone, Copy)]
pub(crate) enum Existing {
    Conflict,
    Replace,
}

type Row<A> = <<A as ActiveModelTrait>::Entity as EntityTrait>::Model;

pub(crate) async fn replace<A>(db: &Transaction, row: Row<A>) -> Result<()>
where
    A: ActiveModelTrait + Send,
    Row<A>: IntoActiveModel<A>,
{
    insert::<A>(db, vec![row], Existing::Replace).await
}

pub(crate) async fn insert<A>(
    db: &Transaction,
    mut rows: Vec<Row<A>>,
    existing: Existing,
) -> Result<()>
where
    A: ActiveModelTrait + Send,
    Row<A>: IntoActiveModel<A>,
{
    if matches!(existing, Existing::Replace) && db.get_database_backend() == DbBackend::Postgres {
        // PostgreSQL refuses a statement that would write one row twice. The last one counts.
        let mut seen = std::collections::HashSet::new();
        rows.reverse();
        rows.retain(|row| seen.insert(sea_orm::ModelTrait::get_primary_key_value(row)));
    }
    while !rows.is_empty() {
        let some = rows.drain(..Ord::min(rows.len(), ROWS_PER_STATEMENT));
        let mut statement = A::Entity::insert_many(some.map(IntoActiveModel::into_active_model));
        if let Existing::Replace = existing {
            let key = <A::Entity as EntityTrait>::PrimaryKey::iter().map(|key| key.into_column());
            let rest = <A::Entity as EntityTrait>::Column::iter().filter(|column| {
                <A::Entity as EntityTrait>::PrimaryKey::from_column(*column).is_none()
            });
            statement =
                statement.on_conflict(OnConflict::columns(key).update_columns(rest).to_owned());
        }
        statement.exec_without_returning(db).await?;
    }
    Ok(())
}
