//! Video that comes in on one node, is run on a second and is watched on a third.

use image::ImageFormat;
use serde_json::json;

use super::Cluster;
use crate::files::pages::zip;
use crate::files::picture;
use crate::harness::{Class, Postgres, Probe, S3, Server, Setup, Signal, eventually, text};
use crate::video::library::{
    file_of, folders, near, of, ready, record, recorded, recording_of, recordings, room, seconds,
};
use crate::video::peer::Caller;
use crate::video::{camera, offer, with_peers};

fn with_bucket(s3: &S3) -> Setup {
    let mut setup = Setup::unlimited();
    setup.variables.extend(s3.variables());
    setup
}

#[test]
fn any_node_takes_a_stream_and_serves_it_fetching_each_part_once() {
    let cluster = Cluster::of_three();
    let roles = cluster.roles();
    let [owner, second, third] = roles.map(|node| &cluster.nodes[node]);
    let [ann, bob] = owner.server.users();
    let encoder = Signal::default().publish(&second.rtmp(&second.host));
    let (anns, bobs) = (third.play_url(&ann, "hls"), third.play_url(&bob, "hls"));
    let list = third.server.playlist_when(&anns, "a segment", |list| !list.segments.is_empty());
    assert!(!Probe::of(&third.server.join_segments(&list.segments[..1])).video.packets.is_empty());

    // The part does not exist yet, so all of them wait for one fetch.
    let fetched = || cluster.metric(roles[2], "lectern_cluster_hls_bytes_total");
    let (hint, before) = (third.server.playlist(&anns).hint.unwrap(), fetched());
    let parts = std::thread::scope(|scope| {
        let viewers = [(); 20].map(|()| scope.spawn(|| third.server.download(&hint)));
        viewers.map(|viewer| viewer.join().unwrap())
    });
    let original = owner.server.download(&cluster.moved(&hint, roles[0]));
    assert!(parts.iter().chain([&third.server.download(&hint)]).all(|part| *part == original));
    assert_eq!(fetched() - before, original.len() as f64);

    let next = third.server.playlist(&bobs).next_number() + 1;
    assert!(third.server.playlist(&format!("{bobs}?_HLS_msn={next}")).next_number() > next);
    third.server.fetch(&format!("{bobs}?_HLS_msn={}", next + 50)).refused(400, "bad_request");
    second.sanction(&bob, "blacklist");
    third.server.fetch(&bobs).refused(409, "blacklisted");
    third.server.playlist(&anns);
    second.server.post_as(&ann, "/user/auth/user/logout", json!({})).data();
    third.server.fetch(&anns).refused(401, "unauthorized");
    third.host_calls("room/renewKey", json!({}));
    encoder.failure();

    with_peers(async {
        let connect = |at: &Class, address: String, caller: Caller| {
            let answer = offer(at, &address, &caller.offer);
            let sdp = text(&answer.with(201));
            assert!(sdp.contains(&format!("{} typ host", owner.server.at.rtc.replace(':', " "))));
            assert!(answer.headers["location"].to_str().unwrap().starts_with(&at.server.at.url));
            caller.connect(&sdp)
        };
        let whip = text(&second.host_calls("room/appToken", json!({}))["whip"]);
        let mut publisher = connect(second, whip, camera());
        let whep = eventually("the stage", || {
            third.host_calls("room/getPlayUrl", json!({}))["streams"][0]["whep"]
                .as_str()
                .map(String::from)
        });
        let mut viewer = connect(third, whep, Caller::viewer());
        viewer.sees(1).await;

        let mut tab = third.join(&third.host);
        cluster.drain(roles[0], true);
        publisher.is_hung_up_on().await;
        viewer.is_hung_up_on().await;
        tab.take(|notice| notice["type"] == "stage" && notice["streams"] == json!([]));
    });
    eventually("its shelf to go", || (!owner.shelf().exists()).then_some(()));
}

#[test]
fn recordings_and_uploads_are_in_the_bucket_and_outlive_their_node() {
    let s3 = S3::start();
    let mut cluster = Cluster::on(Postgres::migrated(), 3, |_| with_bucket(&s3));
    let [owner, second, third] = cluster.roles();
    let (here, there) = (&cluster.nodes[second], &cluster.nodes[third]);

    // Large enough for several blocks.
    let whole = recording_of(here, Signal { size: (960, 540), ..Signal::burst(4) });
    let download = text(&recordings(there)[0]["download"]);
    let file = there.server.download(&download);
    assert!(file.len() > 1 << 20, "{}", file.len());
    assert_eq!(Probe::of(&file).video.packets.len(), 100);
    let list = there.server.playlist(&text(&recordings(there)[0]["hls"]));
    assert_eq!(Probe::of(&there.server.join_segments(&list.segments)).video.packets.len(), 100);
    let upload = ready(here, &file_of(Signal { fps: 2, audio: None, ..Signal::burst(120) }));
    eventually("the disks to be empty", || {
        cluster.nodes.iter().all(|node| folders(&node.server) == 0).then_some(())
    });
    there.host_calls("room_record/delete", of(&whole));
    assert_eq!(s3.count(&format!("videos/{}/", text(&whole["video_id"]))), 0);

    record(here, "start");
    let _encoder = Signal::default().publish(&here.rtmp(&here.host));
    recorded(there, 1.0);
    // This list is not the owner's, so it tells how much is in the bucket.
    let running = eventually("a second in the bucket", || {
        let listed = there.host_calls("room_record/history", json!({}));
        Some(listed[0].clone()).filter(|row| seconds(row) >= 1.0)
    });
    assert_eq!(running["running"], true);
    let body = json!({"name": "重播", "kind": "pseudo", "video_id": upload["video_id"], "play_start": chrono::Utc::now().timestamp_millis()});
    let pseudo = text(&here.server.call(&here.host, "room/create", body).data()["room_no"]);

    cluster.nodes[owner].server.kill();
    let there = &cluster.nodes[third];
    let saved = eventually("the recording to be closed", || {
        let listed = there.call(&there.host, "room_record/list", json!({}));
        Some(listed.body["data"][0].clone()).filter(|row| row["running"] == false)
    });
    assert!(saved["video_id"] == running["video_id"] && seconds(&saved) >= seconds(&running));
    near(
        Probe::of(&there.server.download(&text(&saved["download"]))).video.seconds(),
        seconds(&saved),
        0.2,
    );
    assert_eq!(room(there)["recording"], true);

    cluster.nodes[third].room = pseudo;
    let there = &cluster.nodes[third];
    there.server.playlist_when(&there.play_url(&there.host, "hls"), "the video", |list| {
        !list.segments.is_empty()
    });
    assert_eq!(room(there)["broadcast_id"], 1);

    let dead = &mut cluster.nodes[owner];
    assert!(dead.shelf().exists());
    dead.server.restart();
    assert!(!dead.shelf().exists());
}

#[test]
fn a_single_server_becomes_a_node_with_all_that_it_had_and_back() {
    let (s3, database, nats) = (S3::start(), Postgres::migrated(), crate::harness::Nats::start());
    let on_database = |mut setup: Setup| {
        setup.variables.push(("LECTERN_DATABASE_URL".into(), database.url()));
        Server::with(setup)
    };
    let mut first = Class::broadcasting_on(on_database(Setup::unlimited()));
    let (admin, face) = (first.server.admin(), picture(64, 64, ImageFormat::Png));
    recording_of(&first, Signal::burst(2));
    let avatar =
        first.server.upload(&admin, "/api/users/updateAvatar", &[("avatar", "a.png", &face)]);
    let avatar = format!("/avatar/{}", text(&avatar.with(200)["avatar"]));
    let site = zip(&[("index.html", b"<h1>about</h1>")]);
    first.server.upload(&admin, "/api/deploy/upload", &[("file", "about.zip", &site)]).with(201);
    let page = text(
        &first.server.post("/user/api/page/view", &[], json!({"page": "about"})).data()["url"],
    );
    let all_of = |class: &Class| {
        let video = class.server.download(&text(&recordings(class)[0]["download"]));
        [class.server.get(&avatar).bytes, class.server.get(&page).bytes, video]
    };
    let before = all_of(&first);

    first.server.terminate();
    let nats_url = ("LECTERN_NATS_URL".into(), crate::harness::Nats::url_at(nats.port));
    for (name, value) in s3.variables().into_iter().chain([nats_url]) {
        first.server.set_variable(&name, &value);
    }
    first.server.restart();
    eventually("all to be in the bucket", || {
        (folders(&first.server) == 0 && s3.count("files/") == 1 && s3.count("pages/") == 1)
            .then_some(())
    });
    first.server.terminate();

    let elsewhere = Class {
        server: on_database(with_bucket(&s3)),
        host: first.host.clone(),
        room: first.room.clone(),
    };
    assert!(all_of(&elsewhere) == before);
}
