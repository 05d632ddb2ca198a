//! A released migration is never edited: a change to the schema is a new file here.

mod collation;
mod m0001_accounts;
mod m0002_rooms;
mod m0003_lab;
mod m0004_stage;
mod m0005_videos;
mod m0006_rights;
mod m0007_codes;
mod m0008_logins;
mod m0009_users;
mod m0010_menus;
mod m0011_site;
mod m0012_files;
mod m0013_actions;
mod m0014_review;
mod m0015_roles;
mod m0016_lists;
mod m0020_jobs;
mod m0021_board;
mod m0022_order;
mod m0023_cases;
mod m0024_questions;
mod m0025_register;
mod m0026_room_files;
mod m0030_school;
mod m0031_school_menus;
mod m0032_content;
mod m0033_applications;
mod m0034_studios;
mod m0035_courses;
mod m0036_catalogue;
mod m0037_insights;
mod m0038_study;
mod m0039_orders;
mod m0040_coupons;
mod m0041_invoices;
mod m0042_refunds;
mod m0043_activities;
mod m0044_centre;
mod m0045_integrations;
mod m0046_fences;
mod menu_seed;

use sea_orm_migration::prelude::*;

use crate::StoreError;
use crate::connect::{Pool, begin_long};

struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        let all: Vec<Box<dyn MigrationTrait>> = vec![
            Box::new(m0001_accounts::Migration),
            Box::new(m0002_rooms::Migration),
            Box::new(m0003_lab::Migration),
            Box::new(m0004_stage::Migration),
            Box::new(m0005_videos::Migration),
            Box::new(m0006_rights::Migration),
            Box::new(m0007_codes::Migration),
            Box::new(m0008_logins::Migration),
            Box::new(m0009_users::Migration),
            Box::new(m0010_menus::Migration),
            Box::new(m0011_site::Migration),
            Box::new(m0012_files::Migration),
            Box::new(m0013_actions::Migration),
            Box::new(m0014_review::Migration),
            Box::new(m0015_roles::Migration),
            Box::new(m0016_lists::Migration),
            Box::new(m0020_jobs::Migration),
            Box::new(m0021_board::Migration),
            Box::new(m0022_order::Migration),
            Box::new(m0023_cases::Migration),
            Box::new(m0024_questions::Migration),
            Box::new(m0025_register::Migration),
            Box::new(m0026_room_files::Migration),
            Box::new(m0030_school::Migration),
            Box::new(m0031_school_menus::Migration),
            Box::new(m0032_content::Migration),
            Box::new(m0033_applications::Migration),
            Box::new(m0034_studios::Migration),
            Box::new(m0035_courses::Migration),
            Box::new(m0036_catalogue::Migration),
            Box::new(m0037_insights::Migration),
            Box::new(m0038_study::Migration),
            Box::new(m0039_orders::Migration),
            Box::new(m0040_coupons::Migration),
            Box::new(m0041_invoices::Migration),
            Box::new(m0042_refunds::Migration),
            Box::new(m0043_activities::Migration),
            Box::new(m0044_centre::Migration),
            Box::new(m0045_integrations::Migration),
            Box::new(m0046_fences::Migration),
        ];
        all.into_iter().map(|one| Box::new(collation::Collated(one)) as _).collect()
    }
}

pub(crate) fn names() -> Vec<String> {
    Migrator::migrations().iter().map(|migration| migration.name().to_owned()).collect()
}

/// One transaction holds it all, so a crash or a second process never meets half a schema.
pub(crate) async fn run(writer: &Pool) -> crate::Result<()> {
    let transaction = begin_long(writer).await?;
    Migrator::install(transaction.unwatched()).await?;
    let known = Migrator::migrations();
    for applied in Migrator::get_migration_models(transaction.unwatched()).await? {
        if known.iter().all(|migration| migration.name() != applied.version) {
            return Err(StoreError::Newer(applied.version));
        }
    }
    Migrator::up(transaction.unwatched(), None).await?;
    Ok(transaction.commit().await?)
}

/// A table with a primary key over the given columns.
fn table(name: &'static str, key: &[&'static str]) -> TableCreateStatement {
    let mut index = Index::create();
    for column in key {
        index.col(*column);
    }
    Table::create().table(name).primary_key(&mut index).to_owned()
}

/// A table whose `id` counts up, and is never used again.
fn numbered(name: &'static str) -> TableCreateStatement {
    Table::create().table(name).col(sea_orm_migration::schema::big_pk_auto("id")).to_owned()
}

/// A row of `table` goes with the row of `owner` that its `column` names.
fn belongs(
    table: &'static str,
    column: &'static str,
    owner: &'static str,
    key: &'static str,
) -> ForeignKeyCreateStatement {
    let mut foreign = ForeignKey::create();
    foreign.from(table, column).to(owner, key).on_delete(ForeignKeyAction::Cascade).to_owned()
}

fn index(table: &'static str, columns: &[&'static str]) -> IndexCreateStatement {
    let mut index = Index::create();
    index.name(format!("{table}_by_{}", columns.join("_"))).table(table);
    for column in columns {
        index.col(*column);
    }
    index
}
