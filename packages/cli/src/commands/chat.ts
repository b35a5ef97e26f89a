import { createInterface, type Interface } from 'node:readline/promises'
import { isatty } from 'node:tty'
import { answerApprovals, answerQuestions, type Approval } from '@rondo/dsh-host/standalone'
import type { Host } from '@rondo/host'
import { listSandboxNotes } from '@rondo/workflow'
import { Conversation } from '../conversation.ts'
import { badInput, type Status } from '../exit.ts'
import { Interrupt } from '../interrupt.ts'
import { type HostFlags, withRondo } from '../rondo.ts'
import { note, printable, printJson } from '../terminal.ts'

/** `rondo chat`. */
export async function chat(message: string | undefined, flags: HostFlags): Promise<Status> {
  if (message?.trim() === '') throw badInput('The message is empty. Leave it out to get a prompt.')
  if (flags.json && message === undefined) throw badInput('--json needs a message, since it prints one outcome.')
  return withRondo(flags, { signal: Interrupt.fromSignals().signal }, async rondo => {
    const host = await rondo.host({ chat: true })
    note(`Chatting with ${host.model}${message === undefined ? '. /help lists the commands.' : ''}`)
    const conversation = new Conversation(host, { quiet: flags.json })
    // While the chat watches, the end of a run in it leaves the agent's servers running.
    const watch = host.ctx.get('workflowSandbox')?.watch(() => undefined)
    const reply =
      message === undefined
        ? { status: await converse(host, conversation) }
        : await conversation.send(message, host.signal)
    const sandbox = (await watch?.end()) ?? []
    for (const line of listSandboxNotes(sandbox)) note(line)
    if (flags.json) printJson({ sessionId: host.agent.id, ...reply, ...(sandbox.length > 0 && { sandbox }) })
    return reply.status
  })
}

/** Answers lines until the input ends. A person has seen any failure; a pipe gets the last one as its exit code. */
async function converse({ ctx, agent, signal, settings }: Host, conversation: Conversation): Promise<Status> {
  const terminal = isatty(0) && isatty(2)
  const lines = createInterface({ input: process.stdin, ...(terminal && { output: process.stderr }), terminal, signal })
  let status: Status = 'completed'
  let turn: Interrupt | undefined
  // The input may end during a turn, and a closed interface refuses to prompt.
  let prompt = () => lines.prompt()
  lines.once('close', () => (prompt = () => undefined))

  // At a terminal, readline takes Ctrl-C as a key, and the process gets no signal.
  lines.on('SIGINT', () => {
    if (turn) turn.raise('Ctrl-C')
    else if (lines.line) clearLine(lines)
    else process.kill(process.pid, 'SIGINT')
  })
  if (terminal) {
    // Tools may ask together, and readline takes one question at a time.
    let asking: Promise<unknown> = Promise.resolve()
    const inTurn = <T>(ask: () => Promise<T>, silence: T) => (asking = asking.then(ask).catch(() => silence))
    answerApprovals(agent, approval => inTurn(() => askApproval(lines, approval), false))
    answerQuestions(ctx, {
      confirm: settings.yes ? undefined : (question, until) => inTurn(() => askYes(lines, question, until), false),
      ask: (question, until) => inTurn(() => askLine(lines, `? ${question.join('\n')}\nYour answer: `, until), ''),
    })
  }

  prompt()
  for await (const line of lines) {
    if (signal.aborted || line.trim() === '/exit') break
    if (line.trim()) {
      turn = new Interrupt()
      const reply = await conversation.send(line, AbortSignal.any([signal, turn.signal]), { attended: terminal })
      turn = undefined
      if (!terminal && reply.status !== 'completed') status = reply.status
    }
    prompt()
  }
  lines.close()
  return signal.aborted ? 'cancelled' : status
}

function clearLine(lines: Interface): void {
  lines.write(null, { ctrl: true, name: 'e' })
  lines.write(null, { ctrl: true, name: 'u' })
}

function askApproval(lines: Interface, { tool, input, reason, signal }: Approval): Promise<boolean> {
  note(`The agent needs your approval: ${reason}\n  ${tool} ${input}`)
  return askYes(lines, 'Allow this once?', signal)
}

async function askYes(lines: Interface, question: string, signal: AbortSignal | undefined): Promise<boolean> {
  return /^y(es)?$/i.test(await askLine(lines, `${question} [y/N] `, signal))
}

async function askLine(lines: Interface, question: string, signal: AbortSignal | undefined): Promise<string> {
  // What was typed before the question is no answer to it.
  clearLine(lines)
  return (await lines.question(printable(question), { signal })).trim()
}
