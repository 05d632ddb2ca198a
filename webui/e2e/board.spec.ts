import { expect } from '@playwright/test';
import { actOn, button, say, test } from './fixtures';
import { slidesFile } from './slidesFile';

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const paper = (page) => page.getByRole('figure');
const marks = (page) => page.locator('[data-layer=marks] > *');
const trails = (page) => page.locator('[data-layer=trails] > *');

async function spot(page, across, down) {
  const { x, y, width, height } = await paper(page).boundingBox();
  return { x: x + across * width, y: y + down * height };
}

async function moveTo(page, across, down) {
  const { x, y } = await spot(page, across, down);
  await page.mouse.move(x, y, { steps: 3 });
}

test('a host writes on slides, a late joiner sees it and takes the pen on a phone', async ({
  server,
  visit,
}) => {
  const room_no = await server.openRoom();
  const host = await visit(server.lecturer, `/lives?id=${room_no}&sub=chat`);
  await button(host, '课件白板').click();
  await host
    .getByRole('dialog')
    .locator('input[type=file]')
    .setInputFiles(slidesFile('第一课.pdf', ['牛顿第一定律', '课堂练习']));
  await expect(paper(host)).toContainText('牛顿第一定律');
  await expect(host.getByRole('dialog')).toBeHidden();
  await button(host, '文字').click();
  await button(host, '在这一页上写文字').click();
  await host.keyboard.type('<b>fm</b> 惯性');
  await host.keyboard.press('Enter');
  await expect(marks(host)).toHaveText(['<b>fm</b> 惯性']);

  const pupil = await visit(server.viewers[0], `/lives?id=${room_no}`, PHONE);
  await expect(paper(pupil)).toContainText('牛顿第一定律');
  await expect(marks(pupil)).toHaveText(['<b>fm</b> 惯性']);
  await expect(button(pupil, '画笔')).toBeHidden();

  await button(host, '画笔').click();
  await moveTo(host, 0.1, 0.8);
  await host.mouse.down();
  await moveTo(host, 0.9, 0.8);
  await expect(trails(pupil)).toHaveCount(1);
  await host.mouse.up();
  await expect(marks(pupil)).toHaveCount(2);
  await expect(trails(pupil)).toHaveCount(0);

  await button(host, '橡皮').click();
  await moveTo(host, 0.3, 0.7);
  await host.mouse.down();
  await moveTo(host, 0.3, 0.95);
  await host.mouse.up();
  await expect(marks(pupil)).toHaveCount(1);
  await button(host, '撤销').click();
  await expect(marks(pupil)).toHaveCount(2);

  await host.keyboard.press('PageDown');
  await expect(paper(pupil)).toContainText('课堂练习');
  await expect(marks(pupil)).toHaveCount(0);
  await say(pupil, '我来做');
  await actOn(host, '我来做', '把画笔交给 TA');
  await expect(pupil.getByText('老师把画笔交给了您')).toBeVisible();
  const screen = await pupil.context().newCDPSession(pupil);
  for (const [type, touchPoints] of [
    ['touchStart', [await spot(pupil, 0.2, 0.4)]],
    ['touchMove', [await spot(pupil, 0.6, 0.8)]],
    ['touchEnd', []],
  ])
    await screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await expect(marks(host)).toHaveAttribute('d', /^M(19|20)\d\d \d+.*L(59|60)\d\d \d+$/);
  await button(host, '收回画笔').click();
  await expect(button(pupil, '画笔')).toBeHidden();

  await button(host, '上一页').click();
  await expect(marks(pupil)).toHaveCount(2);
  await button(host, '收起白板').click();
  await expect(paper(pupil)).toBeHidden();
});
