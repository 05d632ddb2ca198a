import { expect } from '@playwright/test';
import { execFile, spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Postgres } from './postgres';

export const LECTERN = resolve(process.env.LECTERN_BIN ?? '../target/debug/lectern');
export const run = promisify(execFile);

const READ_SQLITE = `import sqlite3, sys
print(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchone()[0])`;

async function freePort(socket) {
  await once(socket, 'listening');
  const { port } = socket.address();
  await once(socket.close(), 'close');
  return port;
}

async function freeUdpAndTcpPort() {
  const port = await freePort(createSocket('udp4').bind(0, '127.0.0.1'));
  return freePort(createServer().listen(port, '127.0.0.1')).catch(freeUdpAndTcpPort);
}

/** The real server, on free ports and in a temporary folder. */
export class Server {
  opened = [];

  static async create() {
    const server = new Server();
    server.folder = await mkdtemp(join(tmpdir(), 'lectern-e2e-'));
    server.data = join(server.folder, 'data');
    server.port = await freePort(createServer().listen(0, '127.0.0.1'));
    server.mqttPort = await freePort(createServer().listen(0, '127.0.0.1'));
    server.rtmpPort = await freePort(createServer().listen(0, '127.0.0.1'));
    server.rtcPort = await freeUdpAndTcpPort();
    server.url = `http://127.0.0.1:${server.port}`;
    if (process.env.TEST_DATABASE === 'postgres')
      server.postgres = await Postgres.start(await freePort(createServer().listen(0, '127.0.0.1')));
    await server.start();
    await server.signInDemoUsers();
    return server;
  }

  async signInDemoUsers() {
    const { password, accounts } = JSON.parse(
      await readFile(join(this.data, 'demo-logins.json'), 'utf8'),
    );
    const logins = accounts.map((account) => ({ ...account, password }));
    this.lecturer = logins.find(({ role }) => role === 'lecturer');
    this.viewers = logins.filter(({ role }) => role === 'viewer');
    this.tokenName = (await this.call(null, '/user/api/site/view')).tokenName;
    for (const login of logins) {
      login.token = (
        await this.call(null, '/user/api/user/login/password', { mobile: login.mobile, password })
      ).token;
    }
  }

  async start() {
    const clientDir = process.env.LECTERN_CLIENT_DIR;
    const flags = {
      '--data': this.data,
      '--listen': `127.0.0.1:${this.port}`,
      '--mqtt-listen': `127.0.0.1:${this.mqttPort}`,
      '--rtc-listen': `127.0.0.1:${this.rtcPort}`,
      '--rtmp-listen': `127.0.0.1:${this.rtmpPort}`,
      ...this.databaseFlags(),
      ...this.flags,
      ...(clientDir && { '--client-dir': resolve(clientDir) }),
    };
    this.process = spawn(LECTERN, ['serve', '--demo', ...Object.entries(flags).flat()], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let log = '';
    this.process.stderr.on('data', (chunk) => (log += chunk));
    await once(this.process, 'spawn');
    const health = () =>
      fetch(`${this.url}/healthz`).then(
        ({ status }) => status,
        () => log,
      );
    await expect.poll(health, { timeout: 60_000, intervals: [100] }).toBe(200);
  }

  databaseFlags() {
    return this.postgres ? { '--database-url': this.postgres.url } : {};
  }

  /** What `lectern audience` prints. */
  async audience(...flags) {
    const database = Object.entries(this.databaseFlags()).flat();
    return (await run(LECTERN, ['audience', '--data', this.data, ...database, ...flags])).stdout;
  }

  /** The first value that a query finds, read behind the server's back. */
  async sql(query) {
    const { stdout } = await (this.postgres
      ? run('psql', ['-XAtc', query, this.postgres.url])
      : run('python3', ['-c', READ_SQLITE, join(this.data, 'lectern.db'), query]));
    return stdout.trim();
  }

  async kill() {
    if (this.process.kill('SIGKILL')) await once(this.process, 'exit');
  }

  /** Starts again with these flags added, unless they are the ones that it has. */
  async useFlags(flags = {}) {
    if (JSON.stringify(flags) === JSON.stringify(this.flags ?? {})) return;
    this.flags = flags;
    await this.kill();
    await this.start();
  }

  async dispose() {
    await this.kill();
    await this.postgres?.stop();
    await rm(this.folder, { recursive: true, force: true });
  }

  async call(account, path, body = {}) {
    const response = await fetch(this.url + path, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...(account && { token: account.token }) },
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    expect(answer, path).toMatchObject({ code: 200 });
    return answer.data;
  }

  asHost(path, body) {
    return this.call(this.lecturer, `/live/api/${path}`, body);
  }

  /** A new room of the lecturer's, on air. */
  async openRoom(fields = {}) {
    const { room_no } = await this.asHost('room/create', {
      name: '测试课堂',
      kind: 'ordinary',
      ...fields,
    });
    await this.asHost('room/start', { room_no });
    this.opened.push(room_no);
    return room_no;
  }

  /** Rooms that stayed on air would push a later test's room off the first page of a list. */
  async closeRooms() {
    const left = await this.asHost('room/list', { mine: true, size: 1000 });
    const opened = this.opened.splice(0);
    for (const { room_no } of left.filter((room) => opened.includes(room.room_no)))
      await this.asHost('room/delete', { room_no });
  }

  /** Where the lecturer's OBS sends to. */
  async rtmpAddress(room_no) {
    return (await this.asHost('room/appToken', { room_no })).rtmp;
  }

  /** Fills a room with new accounts that chat. Fails if any of them misses a message. */
  async load(roomNo, { viewers, rate, seconds }) {
    const tokens = join(this.folder, 'tokens.jsonl');
    await writeFile(tokens, await this.audience('--count', `${viewers}`));
    const flags = { url: this.url, tokens, room: roomNo, viewers, rate, seconds };
    await run(
      join(dirname(LECTERN), 'lectern-load'),
      Object.entries(flags).flatMap(([name, value]) => [`--${name}`, `${value}`]),
    );
  }
}
