import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { resolve } from 'node:path';

const SCRIPT = resolve('../scripts/postgres');

/** A PostgreSQL of one server's own. It ends with this process, if it is not stopped before. */
export class Postgres {
  static async start(port) {
    const [postgres, password] = [new Postgres(), randomUUID()];
    postgres.url = `postgres://lectern:${password}@127.0.0.1:${port}/lectern`;
    postgres.keeper = spawn('sh', [SCRIPT, `${port}`], {
      env: { ...process.env, PGPASSWORD: password },
      stdio: ['pipe', 'pipe', 'inherit'],
      detached: true,
    });
    postgres.ended = once(postgres.keeper, 'exit');
    await Promise.race([once(postgres.keeper.stdout, 'data'), postgres.ended]);
    if (postgres.keeper.exitCode !== null) throw new Error('PostgreSQL does not start');
    return postgres;
  }

  async stop() {
    this.keeper.stdin.end();
    await this.ended;
  }
}
