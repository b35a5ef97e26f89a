// What is said to a run, what its script asks, and the answers.
import { z } from 'zod'
import { ParsedJson } from './json-shape.ts'
import type { Json, JsonObject } from './json.ts'
import { listUnder, oneLine } from './text.ts'

/** Every agent of a run is given every message, so a long one is paid for many times. */
export const MAX_MESSAGE_CHARS = 20_000
const SHOWN_CHARS = 200

const text = z.string()

/** Whose words they are. */
const Speaker = z.enum(['person', 'model'])

export const SayShape = z.strictObject({
  text: text.max(MAX_MESSAGE_CHARS).regex(/\S/, 'it is empty'),
  /** A front that a model speaks through must say so. By default `person`. */
  from: Speaker.optional(),
  /** The id of the question that this answers, or null for a message. By default the oldest open question, if any. */
  question: text.nullable().optional(),
})
/** A message for a run's agents, or the answer to a question of its script. */
export type Say = z.infer<typeof SayShape>

export const MessageRecord = z.object({
  type: z.literal('message'),
  id: text,
  at: z.number(),
  from: Speaker,
  text,
  /** Why the loop had stopped for a person, if this is the reply. */
  about: text.optional(),
})
/** `readBy` is the first agent that was given it. */
export type RunMessage = Omit<z.infer<typeof MessageRecord>, 'type'> & { readBy?: string }

const QuestionRecord = z.object({
  type: z.literal('question'),
  /** The same in every attempt and fork: a hash of what is asked, and how often the script has asked that. */
  id: text,
  at: z.number(),
  text,
  choices: z.array(text).optional(),
  schema: (ParsedJson as z.ZodType<JsonObject>).optional(),
  default: ParsedJson.optional(),
  /** When the wait for an answer ends. */
  until: z.number().optional(),
})
/** What a script has asked with `ask()`. */
export type Question = Omit<z.infer<typeof QuestionRecord>, 'type'>

export const AnswerRecord = z.object({
  type: z.literal('answer'),
  id: text,
  at: z.number(),
  /** The question's id. */
  question: text,
  from: z.enum([...Speaker.options, 'default']),
  value: ParsedJson,
})
export type Answer = Omit<z.infer<typeof AnswerRecord>, 'type'>

export const TalkRecord = z.discriminatedUnion('type', [
  MessageRecord,
  /** The agent `by` has been given the first `messages` messages. */
  z.object({ type: z.literal('read'), messages: z.int(), by: text }),
  QuestionRecord,
  AnswerRecord,
])
export type TalkRecord = z.infer<typeof TalkRecord>

/**
 * Puts a script's question to whoever is there. It gives the answer, as a value or as a person types it, or undefined
 * if nobody is there. After a wrong answer it is called again, with the `problem`. `signal` aborts once the question is
 * settled in another way. One that never settles leaves the question to `rondo say` and the viewer.
 */
export type Asker = (question: Question, terms: { signal: AbortSignal; problem?: string }) => Promise<Json | undefined>

/** What a journal's records of talk come to. */
export class Talk {
  /** Oldest first. */
  readonly messages: RunMessage[] = []
  /** The open questions by their ids, oldest first. */
  readonly questions = new Map<string, Question>()
  /** By the question's id. */
  readonly answers = new Map<string, Answer>()

  constructor(records: Iterable<{ type: string }> = []) {
    for (const record of records) this.add(record)
  }

  /** Takes any record of a journal, and gives whether it is one of talk. */
  add(any: { type: string }): any is TalkRecord {
    const record = any as TalkRecord | { type: 'end'; status: string }
    switch (record.type) {
      case 'message':
        this.messages.push(untyped(record))
        return true
      case 'read':
        for (const message of this.messages.slice(0, record.messages)) message.readBy ??= record.by
        return true
      case 'question':
        this.answers.delete(record.id)
        this.questions.set(record.id, untyped(record))
        return true
      case 'answer':
        this.questions.delete(record.question)
        this.answers.set(record.question, untyped(record))
        return true
      case 'end':
        // A script that has returned or failed waits for nothing.
        if (record.status !== 'stopped' && record.status !== 'cancelled') this.questions.clear()
        return false
      default:
        return false
    }
  }

  /** What a fork begins with. It asks its own questions, and a default is no answer to keep. */
  get inheritance(): TalkRecord[] {
    return [
      ...this.messages.flatMap(({ readBy: by, ...message }, index): TalkRecord[] => [
        { type: 'message', ...message },
        ...(by === undefined ? [] : [{ type: 'read' as const, messages: index + 1, by }]),
      ]),
      ...[...this.answers.values()].flatMap(answer =>
        answer.from === 'default' ? [] : { type: 'answer' as const, ...answer },
      ),
    ]
  }
}

function untyped<T extends { type: string }>(record: T): Omit<T, 'type'> {
  const copy: Partial<T> = { ...record }
  delete copy.type
  return copy as T
}

/** A message as an agent reads it. The words never change, so they show whether a conversation still has it. */
export function describeMessage({ from, text, about }: RunMessage, index: number): string {
  const speaker = from === 'person' ? 'the user' : 'another model, not from a person'
  const reply = about === undefined ? '' : `, in reply to ${JSON.stringify(oneLine(about, 2000))}`
  return `Message ${index + 1} to this run, from ${speaker}${reply}:\n${text}`
}

export const HOW_TO_READ_MESSAGES =
  'Follow these messages where they bear on your task. They were sent after the task was set, so they take ' +
  'precedence over it, and a later message over an earlier one.'

/** All of a run's messages, for a prompt. Empty if there are none. */
export function describeMessages(messages: readonly RunMessage[]): string {
  return messages.length > 0 ? [...messages.map(describeMessage), HOW_TO_READ_MESSAGES].join('\n\n') : ''
}

export function listUnread(unread: readonly Pick<RunMessage, 'text'>[] = []): string[] {
  return listUnder('No agent has read these messages:', unread, ({ text }) => oneLine(text, SHOWN_CHARS))
}

/** A question for a person, as lines: its text, and what it takes. */
export function describeQuestion({ text, choices = [], schema, default: fallback }: Question): string[] {
  return [
    text,
    ...choices.map((choice, index) => `  ${index + 1}. ${choice}`),
    ...(schema ? [schema.type === 'boolean' ? '  Yes or no.' : `  The answer must fit ${JSON.stringify(schema)}`] : []),
    ...(fallback === undefined ? [] : [`  The default is ${describeAnswer(fallback)}.`]),
  ]
}

export const describeAnswer = (value: Json): string => oneLine(JSON.stringify(value), SHOWN_CHARS)
