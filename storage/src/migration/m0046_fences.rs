use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::big_integer;

use super::table;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, schema: &SchemaManager) -> Result<(), DbErr> {
        let mut fences = table("room_fence", &["room_no"]);
        fences.col(big_integer("room_no")).col(big_integer("fence"));
        schema.create_table(fences).await
    }
}
