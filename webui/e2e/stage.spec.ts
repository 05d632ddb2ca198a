import { expect } from '@playwright/test';
import {
  button,
  CAMERA,
  expectFrames,
  expectSound,
  HLS,
  openPanel,
  publishRtmp,
  test,
} from './fixtures';

const tile = (page, name) =>
  page.getByRole('region', { name: '课堂画面' }).getByRole('group', { name, exact: true });

function countDevices(page) {
  return page.addInitScript(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.tracks = [];
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await open(wanted);
      window.tracks.push(...stream.getTracks());
      return stream;
    };
  });
}
const openDevices = (page) =>
  page.evaluate(() =>
    window.tracks.filter((track) => track.readyState === 'live').map(({ kind }) => kind),
  );

test('a hand goes up, and its owner is invited, silenced and sent back', async ({
  server,
  visit,
}) => {
  const roomNo = await server.openRoom({ kind: 'interactive' });
  const path = `/lives?id=${roomNo}`;
  const { nickname } = server.viewers[0];
  publishRtmp(await server.rtmpAddress(roomNo));
  const host = await visit(server.lecturer, path);
  const guest = await visit(server.viewers[0], path, { prepare: countDevices });
  const seen = tile(host, nickname);

  await test.step('the guest is asked before any device opens', async () => {
    await button(guest, '举手发言').click();
    await expect(host.getByRole('tab', { name: '连麦' })).toContainText('1');
    await openPanel(host, 'guests');
    await button(host, `邀请上台：${nickname}`).click();
    await expect(guest.getByRole('alertdialog')).toContainText('老师邀请您上台');
    expect(await openDevices(guest)).toEqual([]);
    await button(guest, '只开麦克风').click();
  });

  await test.step('the guest hears the host’s OBS at once, and not the mix with themselves in it', async () => {
    await expect(button(host, '停止合流')).toBeVisible();
    await expectSound(guest, '老师的声音');
    for (const label of [HLS, CAMERA])
      await expect(guest.getByLabel(label, { exact: true })).toHaveJSProperty('muted', true);
    await expect.poll(() => guest.getByLabel(HLS).evaluate((video) => video.videoHeight)).toBe(720);
    await button(host, '发言人').click();
    await expect(button(host, '发言人')).toHaveAttribute('aria-pressed', 'true');
    await button(host, '停止合流').click();
    await expect(host.getByText('合流未开启')).toBeVisible();
  });

  await test.step('the guest is heard, marked as the speaker, and then seen', async () => {
    await expectSound(seen, CAMERA);
    expect(await openDevices(guest)).toEqual(['audio']);
    await expect(seen.getByRole('img', { name: '正在发言' })).toBeVisible();
    await button(guest, '打开画面').click();
    await expectFrames(seen, CAMERA);
  });

  await test.step('a reload leaves the guest on stage, unasked', async () => {
    await guest.reload();
    await expect(button(guest, '关闭麦克风')).toBeVisible();
    await expect(guest.getByRole('alertdialog')).toBeHidden();
    await expectFrames(seen, CAMERA);
  });

  await test.step('silenced, then sent back from the list of people', async () => {
    await button(host, `静音：${nickname}`).click();
    await expect(guest.getByText('老师已将您静音')).toBeVisible();
    await expect(seen.getByRole('img', { name: '已被静音' })).toBeVisible();
    await openPanel(host, 'people');
    await button(host, `管理 ${nickname}`).click();
    await host.getByRole('menuitem', { name: '请下台' }).click();
    await expect(seen).toBeHidden();
    await expect(button(guest, '举手发言')).toBeVisible();
    expect(await openDevices(guest)).toEqual([]);
    await expectSound(guest, HLS);
  });
});
