//! In a cluster the pages are in the bucket, and a node fetches each file when it is first asked for.

use std::io;

use lectern_storage::DeployedPage;
use tokio::fs::{self, File};
use tokio::io::AsyncWriteExt;

use crate::app::{App, Services};
use crate::data_folder::PAGES;
use crate::files::{SHARE_AGAIN_AFTER, failed};

const READ_BYTES: u64 = 1 << 20;

/// As much of them as this node has and the bucket lacks.
pub async fn send(app: &Services, pages: &[DeployedPage]) -> io::Result<()> {
    let Some(vault) = app.shared_vault() else { return Ok(()) };
    for DeployedPage { version, .. } in pages {
        let folder = fs::read_dir(app.settings.data.path(PAGES).join(version)).await;
        let Ok(mut folder) = folder else { continue };
        while let Some(file) = folder.next_entry().await? {
            let path = format!("{PAGES}/{version}/{}", file.file_name().display());
            if vault.size(&path).await?.is_none() {
                vault.put_file(&path, File::open(file.path()).await?).await?;
            }
        }
    }
    Ok(())
}

/// For a server that has become a node.
pub async fn send_shown(app: App) {
    let attempt =
        async || send(&app, &app.store.deployed_pages().await.ok()?).await.map_err(failed).ok();
    while attempt().await.is_none() {
        tokio::time::sleep(SHARE_AGAIN_AFTER).await;
    }
}

/// `name` is a file's path below the pages' folder, where it then is unless there is no such file.
pub async fn fetch(app: &Services, name: &str) -> io::Result<()> {
    let (place, path) = (app.settings.data.path(PAGES).join(name), format!("{PAGES}/{name}"));
    let Some(vault) = &app.files.vault else { return Ok(()) };
    if fs::try_exists(&place).await? {
        return Ok(());
    }
    let Some(size) = vault.size(&path).await? else { return Ok(()) };
    let draft = app.files.disk.file()?;
    app.files.disk.check(size)?;
    let mut file = File::from_std(draft.reopen()?);
    for start in (0..size).step_by(READ_BYTES as usize) {
        file.write_all(&vault.read(&path, start..size.min(start + READ_BYTES)).await?).await?;
    }
    file.flush().await?;
    file.sync_all().await?;
    fs::create_dir_all(place.parent().unwrap_or(&place)).await?;
    Ok(draft.persist(place).map(drop)?)
}

/// Only the node that deploys may call it, while it does not.
pub async fn tidy(app: &Services) {
    let (Some(vault), Ok(shown)) = (app.shared_vault(), app.store.deployed_pages().await) else {
        return;
    };
    let tidied = async {
        for version in vault.folders(PAGES).await? {
            if shown.iter().all(|page| page.version != version) {
                vault.remove_folder(&format!("{PAGES}/{version}")).await?;
            }
        }
        io::Result::Ok(())
    };
    if let Err(error) = tidied.await {
        tracing::warn!(%error, "cannot delete replaced pages from the bucket");
    }
}
