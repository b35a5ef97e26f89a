// Where the page's data comes from: the report that it is part of, or else the server.
import type { Problem, Receipt, Report, RunActions } from '../src/api.ts'
import { currentRoute, hrefOf } from './route.ts'

const TOKEN = 'rondo-token'

const embedded = document.getElementById('report')?.textContent
export const report = embedded ? (JSON.parse(embedded) as Report) : undefined

export const now = (): number => report?.writtenAt ?? Date.now()

/** Moves the token from the address to this origin's storage, so that a copied link does not carry it. */
export function keepToken(): void {
  const route = currentRoute()
  if (!route.token || report) return
  localStorage.setItem(TOKEN, route.token)
  history.replaceState(null, '', hrefOf(route))
}

/** Rejects with a message for the reader. */
export async function get<T>(path: string): Promise<T> {
  return unwrap(report ? report.answers[path] : await ask(path)) as T
}

/**
 * Gives the id of the run that is left to watch. Rejects with a message for the reader, caused by the
 * `steps` of a {@link Problem} that has any.
 */
export async function act<Name extends keyof RunActions>(
  runId: string,
  name: Name,
  request: RunActions[Name],
): Promise<string> {
  return ((await post(runId, name, request)) as { runId: string }).runId
}

/** Rejects with a message for the reader, and then nothing was recorded. */
export const say = (runId: string, said: RunActions['say']): Promise<Receipt> =>
  post(runId, 'say', said) as Promise<Receipt>

async function post(runId: string, name: keyof RunActions, request: object): Promise<unknown> {
  return unwrap(await ask(`runs/${runId}/${name}`, { method: 'POST', body: JSON.stringify(request) }))
}

async function ask(path: string, init?: RequestInit): Promise<unknown> {
  try {
    const headers = { authorization: `Bearer ${localStorage.getItem(TOKEN) ?? ''}` }
    return await (await fetch(`/api/${path}`, { ...init, headers })).json()
  } catch {
    return { problem: 'The viewer does not answer. Runs go on without it. Start `rondo view` again for a new link.' }
  }
}

function unwrap(answer: unknown): unknown {
  if (answer === undefined) throw new Error('This is not in the report.')
  const { problem, steps } = (answer ?? {}) as Partial<Problem>
  if (problem !== undefined) throw new Error(problem, { cause: steps })
  return answer
}
