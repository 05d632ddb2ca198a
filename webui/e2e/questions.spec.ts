import { expect } from '@playwright/test';
import { button, openPanel, test } from './fixtures';

const queue = (page) => page.getByRole('list', { name: '问答' });
const row = (page, text) => queue(page).getByRole('listitem').filter({ hasText: text });

test('questions are asked, voted up, answered and taken down, and the class applauds', async ({
  server,
  visit,
}) => {
  const path = `/lives?id=${await server.openRoom()}`;
  const viewer = await visit(server.viewers[0], `${path}&sub=questions`);
  const texts = ['<b>第一问</b>', '第二问', '问错了'];
  for (const text of texts) {
    await viewer.getByLabel('您的问题').fill(text);
    await viewer.getByLabel('您的问题').press('Enter');
    await expect(viewer.getByLabel('您的问题')).toHaveValue('');
  }
  await viewer.getByLabel('您的问题').fill('第四问');
  await button(viewer, '提问').click();
  await expect(viewer.getByRole('alert')).toContainText('已有 3 个问题');
  await expect(viewer.getByLabel('您的问题')).toHaveValue('第四问');

  const host = await visit(server.lecturer, path);
  await expect(host.getByRole('tab', { name: '问答' })).toContainText('3');
  await openPanel(host, 'questions');
  await expect(queue(host).locator('p')).toHaveText(texts);

  await button(row(viewer, '问错了'), '撤回').click();
  await button(viewer, '确定').click();
  await expect(row(viewer, '问错了')).toHaveCount(0);
  await button(row(viewer, '第二问'), '我也想问（0 票）').click();
  await expect(button(viewer, '我也想问（1 票）')).toHaveAttribute('aria-pressed', 'true');
  await expect(queue(host).locator('p')).toHaveText([texts[1], texts[0]]);

  await openPanel(viewer, 'chat');
  await button(row(host, '第二问'), '开始回答').click();
  const answering = viewer.getByRole('status').filter({ hasText: '正在回答' });
  await expect(answering).toContainText('第二问');
  await button(row(host, '第二问'), '回答完毕').click();
  await expect(answering).toHaveCount(0);
  await expect(button(host, '已回答 1')).toBeVisible();
  await button(row(host, '第一问'), '删除这个问题').click();
  await button(host, '确定').click();
  await expect(host.getByText('没有待回答的问题')).toBeVisible();

  await button(viewer, '发送表情').click();
  // Applause shows for three seconds, which a starved machine can sleep through.
  await expect(async () => {
    await button(viewer, '鼓掌').click();
    await expect(host.getByRole('listitem', { name: /^鼓掌 \d+$/ })).toBeVisible({
      timeout: 3_000,
    });
  }).toPass();
  await expect(host.locator('.float:visible')).toHaveCount(0);
});
