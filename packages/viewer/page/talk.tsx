// Talking to a run: its open questions, a reply to a blocked loop, and messages.
import { describeThrown } from '@rondo/workflow/portable'
import type { ComponentChildren, VNode } from 'preact'
import { useId, useState } from 'preact/hooks'
import type { RunActions, RunView } from '../src/api.ts'
import { Confirm } from './dialog.tsx'
import { dateTime, visible } from './format.ts'
import { Notice, Trouble } from './parts.tsx'
import type { TabProps } from './route.ts'
import { act, report, say } from './source.ts'

type Send = (said: RunActions['say']) => Promise<void>

/** Whether the page shows why a loop has stopped as a question. */
export const awaitsReply = ({ halt, steps }: RunView): boolean =>
  !report && halt !== undefined && steps.some(({ action }) => action === 'say')

/** What the run waits to hear. A run that had stopped for that is resumed. */
export function Questions({ view }: { view: RunView }): VNode {
  const { run, live, questions, halt = '' } = view
  const [problem, setProblem] = useState<string>()
  const send: Send = async said => {
    setProblem(undefined)
    if ((await say(run.runId, said)).state !== 'ready') return
    // The form is gone by now, so a refusal is shown here.
    await act(run.runId, 'resume', {}).catch((error: unknown) =>
      setProblem(`The run has your answer, but has not gone on. ${describeThrown(error)}`),
    )
  }
  return (
    <div class="questions">
      {questions.map(({ id, text, choices, schema, default: fallback, until }) => (
        <Form
          key={id}
          title={text}
          choices={choices ?? (schema?.type === 'boolean' ? ['Yes', 'No'] : undefined)}
          send={typed => send({ text: typed, question: id })}
        >
          {schema && schema.type !== 'boolean' && (
            <span>
              The answer must fit <code>{visible(JSON.stringify(schema))}</code>.{' '}
            </span>
          )}
          {live && until && `It waits until ${dateTime(until)}. `}
          {live && until && fallback !== undefined && `Then it takes ${visible(JSON.stringify(fallback))}. `}
          {run.errorCode === 'ANSWER_NEEDED' && !report && 'The run goes on when it has its answers.'}
        </Form>
      ))}
      {awaitsReply(view) && (
        <Form title={halt} send={text => send({ text, question: null })}>
          The loop has stopped for you. It goes on with your reply, and every later round is told.
        </Form>
      )}
      {problem && !live && <Trouble problem={problem} />}
    </div>
  )
}

interface FormProps {
  title: string
  choices?: string[]
  send: (text: string) => Promise<void>
  children: ComponentChildren
}

function Form({ title, choices, send, children }: FormProps): VNode {
  const heading = useId()
  const [{ busy, problem }, setState] = useState<{ busy?: true; problem?: string }>({})
  function submit(event: SubmitEvent): void {
    event.preventDefault()
    if (busy) return
    const text = new FormData(event.target as HTMLFormElement, event.submitter).get('text') as string
    setState({ busy: true })
    send(text).then(
      () => setState({}),
      (error: unknown) => setState({ problem: describeThrown(error) }),
    )
  }
  const controls = choices?.map(choice => (
    <button key={choice} name="text" value={choice} aria-disabled={busy}>
      {visible(choice)}
    </button>
  )) ?? [
    <textarea key="text" name="text" rows={1} aria-labelledby={heading} required />,
    <button key="send" class="primary" aria-disabled={busy}>
      Answer
    </button>,
  ]
  return (
    <form class="question" aria-labelledby={heading} onSubmit={submit}>
      <h2 id={heading}>{visible(title)}</h2>
      {!report && <div class="answer">{controls}</div>}
      <p class="muted">{children}</p>
      {problem && <Trouble problem={problem} />}
    </form>
  )
}

export function SendMessage({ view: { run, live } }: { view: RunView }): VNode {
  const perform = (form: FormData) => say(run.runId, { text: form.get('text') as string, question: null })
  return (
    <Confirm label="Send message" title="Send a message to the run's agents" quiet perform={perform}>
      <label>
        {live ? 'The agents at work read it, and so does every later one.' : 'They read it when the run is resumed.'}
        <textarea name="text" rows={4} required />
      </label>
    </Confirm>
  )
}

export function Unread({ view: { messages, live } }: { view: RunView }): VNode | undefined {
  const unread = messages.findLast(({ readBy }) => readBy === undefined)
  if (!unread) return undefined
  return <Notice state="waiting">{`No agent has read this${live ? ' yet' : ''}: ${visible(unread.text)}`}</Notice>
}

export function Messages({ view }: TabProps): VNode {
  return (
    <section class="messages" aria-label="Messages">
      {view.messages.map(({ id, at, from, text, readBy }) => (
        <article key={id}>
          <p class="muted">
            From a {from}, {dateTime(at)}. {readBy === undefined ? 'Unread.' : `First read by ${visible(readBy)}.`}
          </p>
          <p>{visible(text)}</p>
        </article>
      ))}
    </section>
  )
}
