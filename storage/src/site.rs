//! What an admin sets about the site, kept as one document.

use sea_orm::{ActiveModelTrait, ConnectionTrait, EntityTrait, IntoActiveModel};
use serde::{Deserialize, Serialize};

use crate::connect::begin;
use crate::entity::site::site;
use crate::{Result, Store, StoreError, from_json};

const ONLY_ROW: i32 = 1;

/// A field that the stored document lacks has its default, so a new one needs no migration.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default)]
pub struct SiteSettings {
    pub name: Option<String>,
    pub logo: Option<String>,
    pub footer_text: Option<String>,
    pub show_footer: bool,
    pub support_phone: Option<String>,
    pub opening_hours: Option<String>,
    pub case_number: Option<String>,
    pub programming_url: Option<String>,
    pub docs_url: Option<String>,
    pub exam_url: Option<String>,
    pub meet_url: Option<String>,
    pub review_rooms: bool,
    pub open_registration: bool,
    pub user_agreement: Option<String>,
}

impl Default for SiteSettings {
    fn default() -> Self {
        Self {
            name: None,
            logo: None,
            footer_text: None,
            show_footer: true,
            support_phone: None,
            opening_hours: None,
            case_number: None,
            programming_url: None,
            docs_url: None,
            exam_url: None,
            meet_url: None,
            review_rooms: false,
            open_registration: true,
            user_agreement: None,
        }
    }
}

impl Store {
    pub async fn site(&self) -> Result<SiteSettings> {
        read(&self.reader).await
    }

    /// Nothing is kept if `change` fails.
    pub async fn change_site<E: From<StoreError>>(
        &self,
        change: impl FnOnce(&mut SiteSettings) -> std::result::Result<(), E>,
    ) -> std::result::Result<SiteSettings, E> {
        let transaction = begin(&self.writer).await?;
        let mut settings = read(&transaction).await?;
        change(&mut settings)?;
        let row = site::Model { id: ONLY_ROW, json: serde_json::json!(settings).to_string() };
        row.into_active_model().reset_all().update(&transaction).await.map_err(StoreError::from)?;
        transaction.commit().await.map_err(StoreError::from)?;
        Ok(settings)
    }
}

async fn read(database: &impl ConnectionTrait) -> Result<SiteSettings> {
    let row = site::Entity::find_by_id(ONLY_ROW).one(database).await?;
    from_json(row.as_ref().map_or("{}", |row| &row.json))
}
