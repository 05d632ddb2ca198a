//! Static pages that an admin deploys at the site's information and challenge routes. Each
//! deployment is a folder of its own that never changes, and a row says which one a route shows.

pub mod archive;
pub mod names;
mod serving;
mod sharing;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use archive::{UNPACKED_BYTES, Unpacking, refusal};
use lectern_broker::now;
use lectern_media::reel::on_disk;
use lectern_storage::DeployedPage;
pub use names::ROUTES;
use names::Unplaced;
pub use serving::{address, routes};
use tokio::sync::Mutex;

use crate::app::{App, Services};
use crate::data_folder::{PAGES, sync_folder};
use crate::error::ApiError;
use crate::files::{Disk, Received, failed};

/// Held while folders and rows disagree.
#[derive(Default)]
pub struct Pages(Mutex<()>);

pub struct Deployment {
    pub pages: Vec<DeployedPage>,
    /// Files that lay outside the pages' folders.
    pub left_out: Vec<String>,
}

fn route_names() -> String {
    ROUTES.map(|(route, _)| route).join(", ")
}

pub fn route_named(name: &str) -> Result<&'static str, ApiError> {
    names::route_named(name).ok_or_else(|| {
        let routes = route_names();
        ApiError::bad(format!("page 应为以下之一：{routes}"), format!("page is one of: {routes}."))
            .field("page")
    })
}

impl From<Unplaced> for ApiError {
    fn from(unplaced: Unplaced) -> Self {
        match unplaced {
            Unplaced::NoIndex => {
                refusal("压缩包中没有 index.html", "The archive has no index.html.")
            }
            Unplaced::SeveralIndexes => refusal(
                "压缩包中有多个并列的 index.html，无法确定哪个是首页",
                "Several folders of the archive have an index.html, and none is plainly the page.",
            ),
            Unplaced::NoRoute => {
                let routes = route_names();
                refusal(
                    format!("请用 page 字段、文件夹名或压缩包名指明页面：{routes}"),
                    format!("Name the page in `page`, or by the folder or the archive: {routes}."),
                )
                .field("page")
            }
        }
    }
}

/// Visitors see the old pages or the new, never a mix.
pub async fn deploy(
    app: &App,
    received: Received,
    route: Option<&'static str>,
) -> Result<Deployment, ApiError> {
    let app = app.clone();
    // On a task of its own, which goes on if the caller hangs up.
    let deployed = tokio::spawn(async move {
        let _alone = app.pages.0.lock().await;
        let (disk, pages) = (app.files.disk.clone(), app.settings.data.path(PAGES));
        let deployed = async {
            let built = on_disk(move || Ok(build(&received, route, &disk, &pages))).await;
            let deployment = built.map_err(failed)??;
            sharing::send(&app, &deployment.pages).await.map_err(failed)?;
            app.store.deploy_pages(&deployment.pages).await?;
            Ok(deployment)
        };
        let deployed = deployed.await;
        tidy(&app).await;
        sharing::tidy(&app).await;
        deployed
    });
    deployed.await.map_err(|error| failed(error.into()))?
}

pub async fn remove(app: &App, route: &str) -> Result<(), ApiError> {
    let _alone = app.pages.0.lock().await;
    let found = app.store.remove_page(route).await?;
    tidy(app).await;
    sharing::tidy(app).await;
    found.then_some(()).ok_or_else(serving::not_deployed)
}

pub async fn start(app: &App) {
    tidy(app).await;
    if app.shared_vault().is_some() {
        lectern_broker::keep_running("page-sharing", app, sharing::send_shown);
    }
}

/// Deletes the folders that no route shows.
async fn tidy(app: &Services) {
    let Ok(shown) = app.store.deployed_pages().await else { return };
    let Ok(folders) = fs::read_dir(app.settings.data.path(PAGES)) else { return };
    let tidied = on_disk(move || {
        let is_shown = |name| shown.iter().any(|page| name == *page.version);
        let mut unused = folders.flatten().filter(|folder| !is_shown(folder.file_name()));
        unused.try_for_each(|folder| fs::remove_dir_all(folder.path()))
    });
    if let Err(error) = tidied.await {
        tracing::warn!(%error, "cannot delete pages that were replaced");
    }
}

fn build(
    received: &Received,
    route: Option<&'static str>,
    disk: &Disk,
    all: &Path,
) -> Result<Deployment, ApiError> {
    let scratch = disk.folder().map_err(failed)?;
    let mut unpacking = Unpacking::new(scratch.path(), disk, UNPACKED_BYTES);
    unpacking.unpack(File::open(&received.path).map_err(failed)?)?;
    let mut files = unpacking.files;
    let places = names::place(files.keys().map(String::as_str), route, &received.name)?;

    let mut install = |(route, root): (&str, String)| {
        let version = format!("{:032x}", rand::random::<u128>());
        let folder = all.join(&version);
        fs::create_dir_all(&folder)?;
        let (route, archive, created_at) = (route.to_owned(), received.name.clone(), now().0);
        let mut page = DeployedPage { route, version, archive, files: 0, bytes: 0, created_at };
        for (path, (file, bytes)) in files.extract_if(.., |path, _| path.starts_with(&root)) {
            File::options().write(true).open(&file)?.sync_all()?;
            fs::rename(file, folder.join(names::on_our_disk(&path[root.len()..])))?;
            (page.files, page.bytes) = (page.files + 1, page.bytes + bytes as i64);
        }
        folder.ancestors().take(3).try_for_each(sync_folder)?;
        Ok(page)
    };
    let pages = places.into_iter().rev().map(&mut install).collect::<io::Result<_>>();
    Ok(Deployment { pages: pages.map_err(failed)?, left_out: files.into_keys().collect() })
}
