import type { Reader } from '@rondo/dsh-host/messages'
import { describeMessage, describeMessages, HOW_TO_READ_MESSAGES, type RunJournal } from '@rondo/workflow'

const AGAIN = 'Take that into account, and then give your whole answer again, since only the last one is used.'
const UNREAD = `Not yet: a message has arrived that you have not read. It follows. ${AGAIN}`

/** The part of a child's spec that says what it is told first. */
interface Opening {
  prompt: string
  news?: string
  resume?: unknown
  remote?: unknown
  interrupted?: unknown
}

/** How far one agent has read its run's messages. The journal hears of the first to read each. */
export class MessageReader implements Reader {
  readonly #journal: Pick<RunJournal, 'talk' | 'append'>
  readonly #label: string
  #read = 0

  constructor(journal: Pick<RunJournal, 'talk' | 'append'>, label: string) {
    this.#journal = journal
    this.#label = label
  }

  get hasAny(): boolean {
    return this.#journal.talk.messages.length > 0
  }

  /** For an agent whose conversation cannot be seen, leave out `isInConversation`: it is given each message once. */
  take(isInConversation?: (text: string) => boolean): string | undefined {
    const { messages } = this.#journal.talk
    const lacking = messages
      .map(describeMessage)
      .filter((text, index) => (isInConversation ? !isInConversation(text) : index >= this.#read))
    this.#read = messages.length
    if (messages.some(({ readBy }) => readBy === undefined)) {
      try {
        this.#journal.append({ type: 'read', messages: messages.length, by: this.#label })
      } catch {
        // The run ends at its next record, and says why.
      }
    }
    return lacking.length > 0 ? [...lacking, HOW_TO_READ_MESSAGES].join('\n\n') : undefined
  }

  /** `spec`, with the messages so far in what the child is told first. One that goes on in this host is told later. */
  brief<Spec extends Opening>(spec: Spec, { local }: { local: boolean }): Spec {
    if (!this.hasAny || (local && spec.resume)) return spec
    // A child on another machine may still be at work, and then it never sees this prompt.
    const said = spec.remote && spec.interrupted ? describeMessages(this.#journal.talk.messages) : this.take()
    const withSaid = (text?: string) => [text, said].filter(Boolean).join('\n\n')
    return { ...spec, prompt: withSaid(spec.prompt), news: withSaid(spec.news) }
  }

  /** For an agent outside this host, which can be told something only between its turns. */
  followUp(): string | undefined {
    const said = this.take()
    return said && `${said}\n\n${AGAIN}`
  }

  objection(): string | undefined {
    return this.#read < this.#journal.talk.messages.length ? UNREAD : undefined
  }
}
