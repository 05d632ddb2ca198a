import { expect } from '@playwright/test';
import { button, CAMERA, expectFrames, expectSound, HLS, test } from './fixtures';

test('a host with no camera is heard, and a second window must wait for the first', async ({
  server,
  visit,
}) => {
  const path = `/lives?id=${await server.openRoom()}`;
  const first = await visit(server.lecturer, path);
  await first.evaluate(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = (wanted) =>
      wanted.video ? Promise.reject(new DOMException('', 'NotFoundError')) : open(wanted);
  });
  await button(first, '打开摄像头和麦克风').click();

  const viewer = await visit(server.viewers[0], path);
  await expect(viewer.getByText('只有声音')).toBeVisible();
  await expectSound(viewer, CAMERA);

  const second = await visit(server.lecturer, path);
  await button(second, '打开摄像头和麦克风').click();
  await expect(second.getByText('OBS 或另一个窗口正在推流')).toBeVisible();
  await expectSound(viewer, CAMERA);

  await button(first, '停止出镜').click();
  await button(second, '打开摄像头和麦克风').click();
  await expectFrames(viewer, CAMERA);
});

test('where sound is blocked, the picture plays and a tap brings the sound', async ({
  server,
  visit,
}) => {
  const path = `/lives?id=${await server.openRoom()}`;
  const viewer = await visit(server.viewers[0], path);
  // Whatever Playwright does counts as a gesture, so the browser's rule is restated for real taps.
  await viewer.evaluate(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      return this.muted ? play.call(this) : Promise.reject(new DOMException('', 'NotAllowedError'));
    };
    addEventListener('pointerdown', () => (HTMLMediaElement.prototype.play = play));
  });
  await button(await visit(server.lecturer, path), '打开摄像头和麦克风').click();

  await expectFrames(viewer, CAMERA);
  await button(viewer, '点击开启声音').click();
  await expectSound(viewer, CAMERA);
  await button(viewer, '静音').click();
  await expect(viewer.locator('video')).toHaveJSProperty('muted', true);
});

/** Hides the server's candidates that match, as a firewall would. */
const without = (pattern) => ({
  prepare: (page) =>
    page.addInitScript((source) => {
      const { setRemoteDescription } = RTCPeerConnection.prototype;
      RTCPeerConnection.prototype.setRemoteDescription = function ({ type, sdp }) {
        window.peer = this;
        return setRemoteDescription.call(this, {
          type,
          sdp: sdp.replace(new RegExp(source, 'gim'), ''),
        });
      };
    }, `^a=candidate:${pattern}.*\r\n`),
});

test('without UDP a viewer gets WebRTC over TCP, and without either, HLS', async ({
  server,
  visit,
}) => {
  const path = `/lives?id=${await server.openRoom()}`;
  await button(await visit(server.lecturer, path), '打开摄像头和麦克风').click();

  const byTcp = await visit(server.viewers[0], path, without('.* udp '));
  await expectFrames(byTcp, CAMERA);
  const protocol = await byTcp.evaluate(async () => {
    const stats = await window.peer.getStats();
    const { selectedCandidatePairId } = [...stats.values()].find((one) => one.type === 'transport');
    return stats.get(stats.get(selectedCandidatePairId).remoteCandidateId).protocol;
  });
  expect(protocol).toBe('tcp');
  await byTcp.close();

  const walledIn = await visit(server.viewers[1], path, without(''));
  await expectFrames(walledIn, HLS);
  await expectSound(walledIn, HLS);
});

test('a browser’s rare key frames bring no warning meant for OBS', async ({ server, visit }) => {
  const room_no = await server.openRoom();
  const host = await visit(server.lecturer, `/lives?id=${room_no}&sub=obs`);
  await button(host, '打开摄像头和麦克风').click();
  await expectFrames(await visit(server.viewers[0], `/lives?id=${room_no}`), CAMERA);
  await expect
    .poll(
      async () =>
        (await server.asHost('room/videoStats', { room_no })).streams[0].key_frame_seconds,
    )
    .not.toBeNull();
  // The server asks for regular key frames only of the picture that goes into the playlist.
  await button(host, '共享屏幕').click();
  await host.waitForResponse(async (response) => {
    if (!response.url().endsWith('/videoStats')) return false;
    return (await response.json()).data.streams.some((one) => one.key_frame_seconds > 4);
  });
  await host.waitForResponse('**/videoStats');
  expect(await host.getByRole('tabpanel').innerText()).not.toContain('关键帧');
});
