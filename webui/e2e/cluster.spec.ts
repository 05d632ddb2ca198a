import { expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { openAdmin } from './admin';
import { button, chatLog, publishRtmp, say, test as single } from './fixtures';
import { LECTERN, run, Server } from './server';

/** Below the ports that the system hands out. */
const somePort = () => 20_000 + 25 * Math.floor(400 * Math.random());

/** `scripts/cluster`, which the tests use as one server, by its load balancer. */
class Cluster extends Server {
  async start() {
    const [port, clientDir] = [somePort(), process.env.LECTERN_CLIENT_DIR];
    const env = { LECTERN_BIN: LECTERN, LECTERN_CLIENT_DIR: clientDir && resolve(clientDir) };
    this.process = spawn('../scripts/cluster', [`${port}`], {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.url = `http://127.0.0.1:${port}`;
    for await (const line of createInterface(this.process.stdout)) {
      this.folder = /^The cluster is at .* deletes (.*)\.$/.exec(line)?.[1];
      if (this.folder) return void (this.data = join(this.folder, 'node-1'));
    }
    throw new Error('The cluster does not start');
  }

  async audience(...flags) {
    const config = await readFile(join(this.folder, 'node-1.toml'), 'utf8');
    const [, database] = /database-url = "(.*)"/.exec(config);
    const where = ['--data', this.data, '--database-url', database];
    return (await run(LECTERN, ['audience', ...where, ...flags])).stdout;
  }

  async dispose() {
    if (this.process.kill()) await once(this.process, 'exit');
  }
}

const test = single.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const cluster = new Cluster();
      await cluster.start();
      await cluster.signInDemoUsers();
      await use(cluster);
      await cluster.dispose();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

test('a class goes on while each node is drained, and a cache of its video keeps a ban', async ({
  server,
  visit,
}) => {
  const [ann, bob] = server.viewers;
  const room_no = await server.openRoom({ name: '跨节点的课堂' });
  const viewer = await visit(ann, `/lives?id=${room_no}`);
  const admin = await openAdmin(await visit(null, '/healthz'), server, '/dashboard');
  const running = admin.getByRole('article').filter({ hasText: '跨节点的课堂' });
  await expect(running).toContainText('1 人在线');

  for (const name of ['node-1', 'node-2', 'node-3']) {
    const node = admin.getByRole('article', { name });
    await button(node, '排空').click();
    await button(admin.getByRole('alertdialog'), '排空').click();
    await expect(node).toContainText('已排空');
    await say(viewer, `没有 ${name} 也能上课`);
    await expect(chatLog(viewer).getByText(`没有 ${name} 也能上课`)).toHaveCount(1);
    await expect(running).not.toHaveAccessibleName(name);
    await expect(running).toContainText('1 人在线');
    await button(node, '恢复服务').click();
    await expect(node).toContainText('服务中');
  }
  await Promise.all([viewer.close(), admin.close()]);

  publishRtmp(await server.rtmpAddress(room_no));
  const { hls } = await server.call(bob, '/live/api/room/getPlayUrl', { room_no });
  await expect.poll(async () => (await fetch(hls)).status).toBe(200);
  const piece = new URL(/[^"\n]*\.m4s/.exec(await (await fetch(hls)).text())[0], hls);
  const cached = async () => (await fetch(piece)).headers.get('x-cache');
  await expect.poll(cached).toBe('HIT');
  await server.asHost('room_forbiddener/update', {
    room_no,
    user_no: bob.userNo,
    kind: 'blacklist',
  });
  for (let node = 0; node < 3; node++)
    expect(await (await fetch(hls)).json()).toMatchObject({ error: 'blacklisted' });
});
