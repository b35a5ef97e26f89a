import type Jsonl from '@deepseek-ai/dsh-session-persistence-jsonl'
import { need } from './needs.ts'

/**
 * Before its first read or write, dsh's store visits every session ever stored, to see that all have its encoding.
 * This spares it that. It still checks each session that it reads.
 */
export function skipSurvey(store: Jsonl): Jsonl {
  need('rootEncodingCheck' in store, "the session store's rootEncodingCheck")
  return Object.assign(store, { rootEncodingCheck: Promise.resolve() } as object)
}
