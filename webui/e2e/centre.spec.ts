import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { publishCourse } from './courses';
import { button, test } from './fixtures';

async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFile(await download.path(), 'utf8');
}

test('a follower collects a course, notes the next class and is told when one starts', async ({
  server,
  visit,
}) => {
  const user = server.viewers[2];
  const name = `收藏的课 ${Date.now()}`;
  const course = await publishCourse(server, { name });
  const page = await visit(user, `/video?id=${course.id}`);
  await button(page, '收藏').click();
  await button(page, '关注').click();
  await expect(button(page, '已收藏')).toBeVisible();
  await expect(button(page, '已关注')).toBeVisible();

  await page.goto('/personnelCenter');
  await page.getByRole('link', { name: '1 收藏课程' }).click();
  await button(page, `取消收藏 ${name}`).click();
  await expect(page.getByText('还没有收藏课程')).toBeVisible();
  await button(page, '撤销').click();
  await expect(page.getByRole('heading', { name })).toBeVisible();

  await page.goto('/myFollow');
  expect(await saved(page, button(page, '加入日历'))).toMatch(/^BEGIN:VCALENDAR[^]*\/lives\?id=/);

  const roomNo = await server.openRoom({ name: '临时加的一课' });
  const newest = async () => (await server.call(user, '/user/auth/notice/list'))[0];
  await expect.poll(newest).toMatchObject({ link: `/lives?id=${roomNo}`, seen: false });
  await page.reload();
  await expect(page.getByRole('link', { name: '进入直播间' })).toBeVisible();
  await page.getByRole('link', { name: /消息通知，\d+ 条未读/ }).click();
  await page.getByRole('link', { name: /未读.*开播了：临时加的一课/ }).click();
  await expect(page).toHaveURL(`/lives?id=${roomNo}`);
  await expect.poll(newest).toMatchObject({ link: `/lives?id=${roomNo}`, seen: true });
  await server.call(user, '/user/auth/follow/set', { userNo: server.lecturer.userNo, on: false });
});

test('a user keeps, renames, fetches and deletes a document', async ({ server, visit }) => {
  const page = await visit(server.viewers[2], '/myDocuments');
  const file = { name: '草稿.txt', mimeType: 'text/plain', buffer: Buffer.from('电机接线图') };
  await page.locator('input[type=file]').setInputFiles(file);
  await button(page, '重命名 草稿.txt').click();
  await page.getByRole('dialog').getByLabel('文件名').fill('笔记');
  await button(page, '保存').click();
  await expect(page.getByText('已用 15 B / 1 GB，1 / 500 个文件')).toBeVisible();
  expect(await saved(page, button(page, '下载 笔记.txt'))).toBe('电机接线图');
  await button(page, '删除 笔记.txt').click();
  await button(page, '确定').click();
  await expect(page.getByText('还没有文件')).toBeVisible();
});
