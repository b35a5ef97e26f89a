// The supervisor: one unconfined process for each host. It starts the boxes, inherits their orphans, does for them what
// Landlock cannot judge, and kills them all when the host has gone.
import type { Socket } from 'node:net'
import { ownDescendants } from '../../processes.ts'
import { PR } from '../constants.ts'
import { dropCapabilities, loadKoffi, must } from '../kernel.ts'
import type { Report, Request, Settings } from '../protocol.ts'
import { Box, killChildren, reap } from './box.ts'
import { removeSystemV } from './other-processes.ts'
import { removeShared } from './view.ts'

const boxes = new Map<number, Box>()
let launching: Promise<unknown> = Promise.resolve()

/** Sending fails only when the host has gone, which `disconnect` deals with. */
const report = (message: Report, channel?: Socket) => process.send?.(message, channel, {}, () => undefined)

function collect(): void {
  reap()
  for (const box of boxes.values()) box.checkServer()
}

async function perform(settings: Settings, id: number, request: Request): Promise<void> {
  const { tag } = request
  if (request.type === 'launch') {
    const launched = launching.then(() => Box.launch(settings, tag, request.limits, request.args))
    launching = launched.catch(() => undefined)
    const [box, channel] = await launched
    boxes.set(tag, box)
    report({ type: 'reply', id, value: box.server }, channel)
    void box.exited.then(stderr => {
      boxes.delete(tag)
      report({ type: 'exited', tag, stderr })
    })
    collect()
    return
  }
  const box = boxes.get(tag)
  if (request.type === 'kill') box?.end()
  if (request.type === 'endStrays') await box?.endStrays()
  report({ type: 'reply', id, value: request.type === 'outdated' && box?.view.outdated })
}

async function stop(): Promise<void> {
  await killChildren(ownDescendants)
  await launching
  await killChildren(ownDescendants)
  await Promise.all([...boxes.values()].map(box => (box.end(), box.exited)))
  removeShared()
  removeSystemV()
  process.exit()
}

export function main(): void {
  process.title = 'rondo-sandbox'
  process.once('message', (settings: Settings) => {
    loadKoffi(settings.koffi)
    // What it does for a box, it does with no more privilege than the box has.
    dropCapabilities()
    must('prctl', PR.SET_CHILD_SUBREAPER, 1)
    process.on('message', ({ id, request }: { id: number; request: Request }) => {
      perform(settings, id, request).catch((error: unknown) => {
        report({ type: 'reply', id, error: (error as Error).message })
      })
    })
    process.on('SIGCHLD', collect)
    // It comes if a file is opened during the instant for which the supervisor has a lease on it.
    process.on('SIGIO', () => undefined)
    for (const event of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP']) process.on(event, () => void stop())
  })
}
