import type { Rondo } from '@rondo/host'
import type { StaleRefusal } from '@rondo/runs/next-steps'
import { ControlShape, describeIssues, describeThrown, SayShape, WorkflowError } from '@rondo/workflow'
import { type Context, Hono } from 'hono'
import { HTTPException } from 'hono/http-exception'
import { secureHeaders } from 'hono/secure-headers'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { z } from 'zod'
import type { Problem, RunActions } from './api.ts'
import { pageDocument, PAGE_POLICY } from './document.ts'
import { ownPageOnly, requireToken } from './guard.ts'
import { OpenRun } from './open-run.ts'
import { runRow } from './views.ts'

/** An open run holds all its calls in memory. */
const OPEN_RUNS = 4

/** The page changes nothing else of a run, such as its script or its sandbox. */
const Resume: z.ZodType<RunActions['resume']> = z
  .strictObject({
    retryFailed: z.literal(true),
    recheck: z.literal(true),
    keep: z.literal(true),
    maxRounds: z.int(),
    budget: z.string(),
  })
  .partial()

export function routes(rondo: Rondo, token: string): Hono {
  const { runs } = rondo
  const opened = new Map<string, OpenRun>()
  function open({ req }: Context): OpenRun {
    const { runId } = runs.locate(req.param('id') ?? '')
    const run = opened.get(runId) ?? new OpenRun(runs, runId)
    opened.delete(runId)
    opened.set(runId, run)
    for (const oldest of [...opened.keys()].slice(0, -OPEN_RUNS)) opened.delete(oldest)
    return run
  }
  const answer = (c: Context, value: unknown, status: ContentfulStatusCode = 200) =>
    c.body(runs.serialize(value), status, { 'content-type': 'application/json', 'cache-control': 'no-store' })

  const app = new Hono()
  app
    .use(secureHeaders({ xFrameOptions: 'DENY', strictTransportSecurity: false }), ownPageOnly)
    .get('/', c => c.html(pageDocument(), 200, { 'content-security-policy': PAGE_POLICY }))
    .use(requireToken(token))
    .get('/api/runs', c => answer(c, runs.list().map(runRow)))
    .get('/api/runs/:id', c => answer(c, open(c).view(Number(c.req.query('since')) || 0)))
    .get('/api/runs/:id/:part', async c => answer(c, await member(open(c).parts, c.req.param('part'))()))
    .get('/api/runs/:id/:item/:index{\\d+}', async c =>
      answer(c, await member(open(c).items, c.req.param('item'))(Number(c.req.param('index')))),
    )
    .post('/api/runs/:id/send', async c => {
      const { runId } = open(c)
      if (await runs.send(runId, await body(c, ControlShape))) return answer(c, { runId })
      throw new HTTPException(409, { message: 'The run has already ended.' })
    })
    .post('/api/runs/:id/say', async c => answer(c, await runs.say(open(c).runId, await body(c, SayShape))))
    .post('/api/runs/:id/resume', async c => {
      const { id } = await rondo.resume(open(c).runId, { ...(await body(c, Resume)), detach: true })
      return answer(c, { runId: id })
    })
    .notFound(() => {
      throw nothingThere()
    })
    .onError((error, c) => answer(c, problemOf(error), statusOf(error)))
  return app
}

const nothingThere = () => new HTTPException(404, { message: 'There is nothing at this address.' })

function member<Table extends object>(table: Table, name: string): Table[keyof Table] {
  if (!Object.hasOwn(table, name)) throw nothingThere()
  return table[name as keyof Table]
}

async function body<T>({ req }: Context, schema: z.ZodType<T>): Promise<T> {
  const parsed = schema.safeParse(await req.json().catch(() => undefined))
  if (!parsed.success) throw new HTTPException(400, { message: describeIssues(parsed.error, 'request') })
  return parsed.data
}

function problemOf(error: Error): Problem {
  if (!(error instanceof WorkflowError) || error.code !== 'STALE_FILES') return { problem: describeThrown(error) }
  const { question, steps } = error.data as StaleRefusal
  return { problem: question, steps }
}

function statusOf(error: Error): ContentfulStatusCode {
  if (error instanceof HTTPException) return error.status
  if (error instanceof WorkflowError) return error.code === 'RUN_NOT_FOUND' ? 404 : 409
  return 500
}
