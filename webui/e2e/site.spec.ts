import { expect } from '@playwright/test';
import { publishCourse, uploadVideo } from './courses';
import { button, signIn, test } from './fixtures';
import { PHONE } from './walk';

test('the guard leads through the login page to the target, and no further', async ({
  server,
  visit,
}) => {
  const page = await visit(null, '/lives?sub=chat#top');
  await expect(page).toHaveURL('/login?redirect=%2Flives%3Fsub%3Dchat%23top');
  await signIn(page, { ...server.viewers[0], password: 'not-this-one' });
  await expect(page.getByText('请输入正确的账号或密码')).toBeVisible();
  await page.getByLabel('记住我').check();
  await signIn(page, server.viewers[0]);
  await expect(page.getByRole('heading', { name: '直播列表' })).toBeVisible();
  await expect(page).toHaveURL('/lives?sub=chat#top');
  const cookie = (await page.context().cookies()).find(({ name }) => name === server.tokenName);
  expect(cookie.expires).toBeGreaterThan(Date.now() / 1000 + 86_400);

  for (const [path, landing] of [
    ['/createRoom', '/401'],
    ['/nowhere', '/404'],
    ['/login?redirect=https://elsewhere.example', '/home'],
  ]) {
    await page.goto(path);
    await expect(page).toHaveURL(landing);
  }

  await page.getByRole('button', { name: '的菜单' }).click();
  await page.getByRole('menuitem', { name: '退出登录' }).click();
  await button(page, '确定').click();
  await expect(page.getByRole('link', { name: '登录' })).toBeVisible();
});

test('the menus offer a learner the application, and a lecturer their rooms', async ({
  server,
  visit,
}) => {
  for (const [account, teaches] of [
    [server.viewers[0], false],
    [server.lecturer, true],
  ]) {
    const page = await visit(account, '/businessAccount', { viewport: PHONE });
    await page.getByRole('heading', { name: '申请企业账号' }).waitFor();
    const applying = page.locator('a[href="/networkTeacher"]');
    await expect(applying).toHaveCount(teaches ? 0 : 1);
    await page.getByRole('button', { name: '的菜单' }).click();
    await expect(page.getByRole('menuitem', { name: '退出登录' })).toBeVisible();
    await expect(applying).toHaveCount(teaches ? 0 : 2);
    for (const name of ['直播管理', '课程管理'])
      await expect(page.getByRole('menuitem', { name })).toHaveCount(teaches ? 1 : 0);
  }
});

test('a login that ends is reported once, and the form keeps what was typed', async ({
  server,
  visit,
}) => {
  const { mobile, password } = server.lecturer;
  const login = await server.call(null, '/user/api/user/login/password', { mobile, password });
  const page = await visit(login, '/createRoom');
  await page.getByLabel('直播间名称').fill('写到一半');
  await server.call(login, '/user/auth/user/logout');
  await button(page, '创建直播间').click();
  await expect(page.getByRole('alertdialog')).toContainText('登录状态已过期');
  await button(page, '取消').click();
  await expect(page.getByLabel('直播间名称')).toHaveValue('写到一半');
});

test('a lecturer edits a room in the time zone of the site, and deletes it', async ({
  server,
  visit,
}) => {
  const { room_no } = await server.asHost('room/create', {
    name: '待修改',
    kind: 'ordinary',
    password: 'secret',
  });
  const page = await visit(server.lecturer, `/createRoom?id=${room_no}`, {
    timezoneId: 'America/New_York',
  });
  await page.getByLabel('开始时间').fill('2099-03-01T09:00');
  await page.getByLabel('结束时间').fill('2099-03-01T08:00');
  await button(page, '保存').click();
  await expect(page.getByText('结束时间必须晚于开始时间')).toBeVisible();
  await page.getByLabel('结束时间').fill('');
  await button(page, '保存').click();

  const row = page.getByRole('listitem').filter({ hasText: room_no });
  await expect(row).toContainText('2099-03-01 09:00');
  const [room] = await server.asHost('room/list', { room_no });
  expect([Date.parse(room.play_start), room.has_password]).toEqual([
    Date.parse('2099-03-01T01:00Z'),
    true,
  ]);
  await button(row, '删除直播间').click();
  await button(page, '确定').click();
  await expect(page.getByText('已删除')).toBeVisible();
  await expect(row).toBeHidden();
});

test('a page that may not use the camera says why', async ({ server, visit }) => {
  const page = await visit(server.lecturer, '/home');
  await page.addInitScript(() => delete Navigator.prototype.mediaDevices);
  await page.goto('/liveEntrance');
  await expect(page.getByText('浏览器只允许安全页面使用摄像头')).toBeVisible();
});

test('English lasts, and every page fits a phone', async ({ server, visit }) => {
  const roomNo = await server.openRoom();
  const page = await visit(server.lecturer, '/', { viewport: { width: 390, height: 844 } });
  await button(page, 'English').click();
  expect(await page.evaluate(() => localStorage.lang)).toBe('en');

  const titles = {
    '/home': 'Home',
    '/liveIndex': 'Live classes',
    '/createRoom': 'Create a room',
    '/myLiveRoomList': 'My rooms',
    '/liveEntrance': 'Device check',
    '/404': 'Not found',
    [`/lives?id=${roomNo}`]: 'Live room',
  };
  for (const [path, title] of Object.entries(titles)) {
    await page.goto(path);
    await expect(page).toHaveTitle(new RegExp(`^${title} - .`));
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expect(page.getByRole('status', { name: 'Loading…' })).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(390);
  }
  await expect(page.getByRole('button', { name: 'End class' })).toBeInViewport();
});

const resources = (page) =>
  page.evaluate(() => performance.getEntriesByType('resource').map((entry) => entry.toJSON()));

/** Known by words of their own protocols, whichever file the bundler has put them in. */
async function librariesOf(page) {
  const scripts = (await resources(page)).filter(({ name }) => name.endsWith('.js'));
  const sources = await Promise.all(scripts.map(async ({ name }) => (await fetch(name)).text()));
  const marks = { 'hls.js': 'hlsManifestParsed', 'mqtt.js': 'MQIsdp' };
  return Object.keys(marks).filter((name) => sources.some((text) => text.includes(marks[name])));
}

test('the first page loads under 250 KB of script, and nothing from elsewhere', async ({
  server,
  visit,
}) => {
  for (const account of [null, server.viewers[0]]) {
    const page = await visit(account, '/home');
    for (const shelf of ['即将开始', '热门课程', '近期活动'])
      await expect(page.getByRole('region', { name: shelf })).toContainText('【演示】');
    await expect(page.getByRole('heading', { name: '正在直播' })).toBeVisible();
    const loaded = await resources(page);
    expect(loaded.filter(({ name }) => !name.startsWith(server.url))).toEqual([]);
    const scripts = loaded.filter(({ name }) => name.endsWith('.js'));
    expect(scripts.length).toBeGreaterThan(0);
    const bytes = scripts.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
    console.log(`The first page loads ${bytes} bytes of script, signed ${account ? 'in' : 'out'}.`);
    expect(bytes).toBeLessThan(250_000);
  }
});

test('hls.js and mqtt.js load only where they are used', async ({ server, visit }) => {
  const page = await visit(server.lecturer, '/home');
  await page.evaluate(() => performance.setResourceTimingBufferSize(2000));
  for (const [link, title] of [
    ['热门课程', '学习专区'],
    ['学习中心', '学习中心'],
    ['科普活动', '科普活动'],
    ['直播互动', '直播互动'],
    ['直播回放', '直播回放'],
    ['课程管理', '课程货架'],
  ]) {
    await page.getByRole('link', { name: link }).first().click();
    await expect(page).toHaveTitle(new RegExp(`^${title}`));
  }
  expect(await librariesOf(page)).toEqual([]);

  const course = await publishCourse(server, {
    sellMode: 'free',
    price: 0,
    originalPrice: 0,
    lessons: [{ name: '短片', videoId: (await uploadVideo(server)).video_id }],
  });
  await page.goto(`/classOfMine?id=${course.id}`);
  await expect.poll(() => librariesOf(page)).toEqual(['hls.js']);
  await page.goto(`/lives?id=${await server.openRoom()}`);
  await expect.poll(() => librariesOf(page)).toContain('mqtt.js');
});
