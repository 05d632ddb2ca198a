import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { openAdmin } from './admin';
import { button, test } from './fixtures';

test('an activity is published, filled through a voucher link, and taken down', async ({
  server,
  visit,
}) => {
  const [first, second] = server.viewers;
  const title = `观星夜 ${Date.now()}`;
  const organiser = await visit(server.lecturer, '/activity');
  await button(organiser, '发布活动').click();
  const form = organiser.getByRole('dialog');
  await form.getByLabel('活动名称').fill(title);
  await form.getByLabel('活动地点').fill('天文台');
  await form.getByLabel('开始时间').fill('2099-03-01T19:00');
  await form.getByLabel('结束时间').fill('2099-03-01T18:00');
  await form.getByLabel('名额').fill('1');
  await form.getByLabel('活动介绍').fill('**带上外套** <script>alert(1)</script>');
  await button(form, '发布活动').click();
  await expect(form.getByText('结束时间必须晚于开始时间')).toBeVisible();
  await form.getByLabel('结束时间').fill('2099-03-01T21:00');
  await button(form, '发布活动').click();
  await expect(organiser.getByRole('heading', { level: 1 })).toHaveText(title);
  await expect(organiser.getByText('2099-03-01 19:00 – 21:00')).toBeVisible();
  const id = Number(new URL(organiser.url()).searchParams.get('id'));
  const { activityNo } = await server.call(first, '/course/auth/activity/view', { id });

  const { url } = await server.call(first, '/user/auth/user/voucher');
  const trail = 't1=首页&c1=/home&t2=别处&c2=//elsewhere.example';
  const page = await visit(null, `${url}&airActivity=${activityNo}&${trail}`);
  await expect(page.locator('strong', { hasText: '带上外套' })).toBeVisible();
  const steps = page.getByRole('navigation', { name: '当前位置' });
  await expect(steps.getByRole('listitem')).toHaveText(['首页', '别处', '活动详情']);
  await expect(steps.getByRole('link')).toHaveText(['首页']);
  await button(page, '立即报名').click();
  await page.getByLabel('姓名').fill('李小星');
  await expect(page.getByLabel('手机号')).toHaveValue(first.mobile);
  await button(page, '确认报名').click();
  await expect(page.getByText('您已报名')).toBeVisible();
  const [event] = await Promise.all([
    page.waitForEvent('download'),
    button(page, '加入日历').click(),
  ]);
  expect(await readFile(await event.path(), 'utf8')).toContain('DTSTART:20990301T110000Z');

  const late = await visit(second, `/activityDetail?activityNo=${activityNo}`);
  await expect(button(late, '名额已满')).toBeDisabled();

  await organiser.reload();
  const list = organiser.getByRole('list', { name: '报名名单' });
  await expect(list.getByRole('listitem')).toContainText([first.mobile]);
  const [sheet] = await Promise.all([
    organiser.waitForEvent('download'),
    button(organiser, '导出名单').click(),
  ]);
  expect(sheet.suggestedFilename()).toMatch(/报名名单-\d{10}\.xlsx$/);

  const office = await openAdmin(organiser, server, '/school/activities');
  await button(office.getByRole('row', { name: title }), '下架').click();
  await office.getByLabel('下架原因').fill('场地未批准');
  await button(office.getByRole('dialog'), '下架').click();
  await expect(office.getByRole('row', { name: title })).toContainText('已下架');
  await late.reload();
  await expect(late.getByText('活动不存在或已下架')).toBeVisible();
});
