// Reads the sessions that dsh has stored, from any process and without a host. It never repairs or writes one.
import { join, resolve } from 'node:path'
import { Context } from '@deepseek-ai/cordis'
import { DSH_HOME_DIR_NAME, expandHomePath } from '@deepseek-ai/dsh-home-paths'
import Sessions, { type SessionEvent, SessionId } from '@deepseek-ai/dsh-session'
import Persistence, { type JsonlCompression } from '@deepseek-ai/dsh-session-persistence-jsonl'
import type { Environment } from '@rondo/workflow'
import { failureOf, textOf } from './standalone/activity.ts'
import { skipSurvey } from './stored-sessions.ts'

const ENCODINGS: JsonlCompression[] = ['none', 'zstd']

/** One thing that an agent was told, said or did. */
export type TranscriptEntry = { at: number } &
  /** `context` is what the host added, and `failure` why a turn ended badly. */
  (
    | { kind: 'prompt' | 'context' | 'reasoning' | 'answer' | 'failure'; text: string }
    /** `input` is JSON as the model wrote it, so it may be malformed. There is no `output` until the tool has ended. */
    | { kind: 'tool'; name: string; input: string; output?: string; failed?: boolean }
  )

/** The stored sessions of the `rondo` command and of dsh. */
export class Transcripts {
  readonly #roots: string[]

  constructor({ cwd, env, userHome, rondoHome }: Environment) {
    const dshHome = resolve(cwd, expandHomePath(env.DSH_HOME?.trim() || join(userHome, DSH_HOME_DIR_NAME)))
    this.#roots = [rondoHome, dshHome].map(home => join(home, 'sessions'))
  }

  /**
   * All that has been stored of a session so far, an answer that is still being written included. Undefined if there is
   * none by that id. Rejects if a folder of sessions cannot be read.
   */
  async read(sessionId: string): Promise<TranscriptEntry[] | undefined> {
    for (const root of this.#roots) {
      // A folder has one encoding, and a reader of the other refuses it.
      const attempts = ENCODINGS.map(async how => (await mount(root, how)).loadStored(SessionId(sessionId)))
      const stored = await Promise.any(attempts).catch((error: unknown) => {
        throw new Error((error as AggregateError).errors.join('\n'), { cause: error })
      })
      if (stored) return entriesOf(stored.events)
    }
  }
}

/** With no live session in it, the context holds nothing that needs disposal. */
async function mount(root: string, compression: JsonlCompression): Promise<Persistence> {
  const ctx = new Context()
  await ctx.plugin(Sessions)
  return skipSurvey(new Persistence(ctx, { root, compression }))
}

function entriesOf(events: readonly SessionEvent[]): TranscriptEntry[] {
  const entries: TranscriptEntry[] = []
  const tools = new Map<string, Extract<TranscriptEntry, { kind: 'tool' }>>()
  let draft = ''
  for (const { type, data, time: at } of events) {
    if (type === 'user/message') {
      entries.push({ at, kind: data.source.kind === 'user' ? 'prompt' : 'context', text: textOf(data.content) })
    } else if (type === 'assistant/chunk') {
      if (data.chunk.type === 'text-delta') draft += data.chunk.text
    } else if (type === 'assistant/message') {
      draft = ''
      for (const block of data.message.content) {
        if (block.type !== 'text' && block.type !== 'reasoning') continue
        if (block.text.trim())
          entries.push({ at, kind: block.type === 'text' ? 'answer' : 'reasoning', text: block.text })
      }
    } else if (type === 'tool/call') {
      const tool = { at, kind: 'tool' as const, name: data.name, input: data.arguments }
      tools.set(data.callId, tool)
      entries.push(tool)
    } else if (type === 'tool/result') {
      const [{ isError, content }] = data.message.content
      Object.assign(tools.get(data.message.source.callId) ?? {}, { output: textOf(content), failed: isError })
    } else if (type === 'turn/end') {
      const text = failureOf(data.reason)
      if (text) entries.push({ at, kind: 'failure', text })
    }
  }
  return draft ? [...entries, { at: events.at(-1)?.time ?? 0, kind: 'answer', text: draft }] : entries
}
