//! The nodes of a cluster, and draining one.

use std::collections::HashMap;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use lectern_broker::Report;
use lectern_rooms::{RoomNo, Time};
use lectern_storage::Named;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::may::{Everything, ViewDashboard};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Admin, Body};

const ROOMS_SHOWN: usize = 20;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_nodes)).routes(routes!(drain_node))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum NodeState {
    Serving,
    /// It runs no room and takes no viewer.
    Drained,
    NoDatabase,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NodeRoom {
    room_no: RoomNo,
    name: String,
    /// On all nodes.
    online: usize,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NodeRow {
    /// New each time that it joins the cluster.
    id: String,
    name: String,
    version: String,
    #[schema(required)]
    started_at: Option<Time>,
    state: NodeState,
    /// It was started with `--edge`.
    edge: bool,
    /// It does the school's scheduled work.
    on_duty: bool,
    connections: u64,
    /// How many cores it keeps busy.
    cores_used: f64,
    memory_bytes: u64,
    room_count: usize,
    /// The 20 fullest that it runs.
    rooms: Vec<NodeRoom>,
}

impl NodeRow {
    fn new(node: Report, names: &HashMap<i64, String>) -> Self {
        let room = |&(room_no, online): &(RoomNo, usize)| NodeRoom {
            room_no,
            name: names.get(&room_no.0).cloned().unwrap_or_default(),
            online,
        };
        Self {
            id: node.id.to_string(),
            state: match node {
                Report { draining: true, .. } => NodeState::Drained,
                Report { no_database: true, .. } => NodeState::NoDatabase,
                _ => NodeState::Serving,
            },
            room_count: node.rooms.len(),
            rooms: node.rooms.iter().take(ROOMS_SHOWN).map(room).collect(),
            name: node.name,
            version: node.version,
            started_at: node.started_at,
            edge: node.edge,
            on_duty: node.on_duty,
            connections: node.connections,
            cores_used: (node.cores_used * 100.0).round() / 100.0,
            memory_bytes: node.memory_bytes,
        }
    }
}

/// The cluster's nodes by name, as of half a second ago. A single server has none.
#[utoipa::path(get, path = "/api/nodes", tag = "dashboard", responses((status = 200, body = Vec<NodeRow>)))]
async fn list_nodes(
    State(app): State<App>,
    _: Admin<ViewDashboard>,
) -> Result<Json<Vec<NodeRow>>, ApiError> {
    let nodes = known_nodes(&app)?;
    let shown = nodes.iter().flat_map(|node| node.rooms.iter().take(ROOMS_SHOWN));
    let names = app.store.names(Named::Room, &Vec::from_iter(shown.map(|room| room.0.0))).await?;
    Ok(Json(nodes.into_iter().map(|node| NodeRow::new(node, &names)).collect()))
}

fn known_nodes(app: &App) -> Result<Vec<Report>, ApiError> {
    let nodes = app.broker.nodes();
    if nodes.is_empty() {
        crate::cluster::check_fitness(app)?;
    }
    Ok(nodes)
}

#[derive(Deserialize, ToSchema)]
struct DrainForm {
    /// Or the name.
    id: String,
    /// True unless given. False puts the node back to work.
    drain: Option<bool>,
}

/// Moves a node's rooms to the others, and has its viewers resume there. It answers once the rooms are free to move.
#[utoipa::path(post, path = "/api/nodes/drain", tag = "dashboard", request_body = DrainForm, responses((status = 204)))]
async fn drain_node(
    State(app): State<App>,
    _: Admin<Everything>,
    Body(DrainForm { id, drain }): Body<DrainForm>,
) -> Result<StatusCode, ApiError> {
    let (nodes, drain) = (known_nodes(&app)?, drain.unwrap_or(true));
    let node = nodes.iter().find(|node| node.id.to_string() == id || node.name == id);
    let node =
        node.ok_or_else(|| ApiError::missing("集群中没有此节点", "The cluster has no such node."))?;
    if drain && !nodes.iter().any(|other| other.id != node.id && other.takes_rooms()) {
        return Err(ApiError::conflict(
            "last_node",
            "没有其他节点可以接管直播间",
            "No other node could take the rooms.",
        ));
    }
    app.broker.drain(node.id, drain).await?;
    Ok(StatusCode::NO_CONTENT)
}
