import {
  appendFileSync,
  closeSync,
  existsSync,
  fstatSync,
  fsync,
  ftruncateSync,
  mkdirSync,
  openSync,
  rmSync,
} from 'node:fs'
import { dirname, resolve } from 'node:path'
import { promisify } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type { SessionEvent, SessionHeader, SessionId } from '@deepseek-ai/dsh-session'
import Jsonl, { type Config } from '@deepseek-ai/dsh-session-persistence-jsonl'
import Schema from '@deepseek-ai/schemastery'
import { environmentOf } from '@rondo/workflow'
import { need } from '../needs.ts'
import { skipSurvey } from '../stored-sessions.ts'

const WORTH_A_SYNC = new Set(['assistant/message', 'tool/call', 'tool/result'])

/** What dsh's store keeps private. */
interface Internals {
  encodeMaterialization(meta: SessionHeader, events: readonly SessionEvent[]): Promise<string>
  encodeEventBatch(events: readonly SessionEvent[]): Promise<string>
}

/**
 * dsh's JSONL store, with the same files, made for many children. A child's events are in its file at every checkpoint,
 * so they outlive a killed process, and a resume goes on from them. The file is synced only when it has something that
 * a power cut must not lose: an answer of the model's, a tool call or its result, or an earlier conversation. Every other session is synced at each checkpoint, as in dsh.
 */
export default class Sessions extends Jsonl {
  static override Config: Schema<Config> = Schema.object({
    root: Schema.string().required().description("The folder of every agent's transcript."),
  })

  constructor(ctx: Context, { root }: Config) {
    // Compressing each small append would be the largest single cost of starting an agent.
    super(ctx, { root: resolve(environmentOf(ctx).cwd, root), compression: 'none' })
    const members = ['encodeMaterialization', 'encodeEventBatch'] satisfies (keyof Internals)[]
    for (const member of members) need(member in this, `the session store's ${member}()`)
    skipSurvey(this)
  }

  /** dsh searches the store of every folder for each new session, and each worktree is one more folder. */
  override loadStored(id: SessionId, signal?: AbortSignal): ReturnType<Jsonl['loadStored']> {
    const live = this.ctx.sessions.get(id)
    return live && !existsSync(this.locate(live.header).path)
      ? Promise.resolve(undefined)
      : super.loadStored(id, signal)
  }

  override async appendBatch(meta: SessionHeader, events: readonly SessionEvent[], exists: boolean): Promise<void> {
    if (meta.origin !== 'subagent') return super.appendBatch(meta, events, exists)
    const { path } = this.locate(meta)
    if (exists) append(path, await internals(this).encodeEventBatch(events))
    else create(path, await internals(this).encodeMaterialization(meta, events))
    // A rejection would have the batch written a second time.
    if (events.some(({ type }) => WORTH_A_SYNC.has(type))) await sync(path).catch(this.ctx.logger.warn)
  }
}

const internals = (store: Jsonl) => store as unknown as Internals

function create(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const file = openSync(path, 'wx', 0o600)
  try {
    appendFileSync(file, content)
  } catch (error) {
    rmSync(path)
    throw error
  } finally {
    closeSync(file)
  }
}

/** Leaves nothing of a write that fails, since it will be tried again. */
function append(path: string, content: string): void {
  const file = openSync(path, 'a', 0o600)
  const { size } = fstatSync(file)
  try {
    appendFileSync(file, content)
  } catch (error) {
    ftruncateSync(file, size)
    throw error
  } finally {
    closeSync(file)
  }
}

async function sync(path: string): Promise<void> {
  const file = openSync(path, 'r+')
  await promisify(fsync)(file).finally(() => closeSync(file))
}
