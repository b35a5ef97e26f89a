import { WorkflowError } from '@rondo/workflow'
import type { Backend, Unusable } from './backend.ts'
import { bubblewrap } from './bubblewrap.ts'
import { landlock } from './landlock/index.ts'
import { seatbelt } from './seatbelt/index.ts'
import { findPrograms } from './tools/disk.ts'

export const WITHOUT_SANDBOX =
  'In a container that you can throw away, a preset may instead set the mode of the row sandbox-policy to ' +
  'danger-full-access, which confines nothing.'

type Choice = { backend: Backend; passedOver: Unusable[] }

/**
 * The best backend that works here, or the one that `RONDO_SANDBOX` names, and why each better one cannot be used.
 * @param store where Rondo keeps worktrees.
 * @param isWritable says whether agents can write a path, and so could have put a program there.
 * @throws WorkflowError `SANDBOX_UNAVAILABLE` with the remedy for each.
 */
export function chooseBackend(env: NodeJS.ProcessEnv, store: string, isWritable: (path: string) => boolean): Choice {
  const findBwrap = () => findPrograms('bwrap', env).find(path => !isWritable(path))
  const bySystem: Partial<Record<NodeJS.Platform, Record<string, () => Backend | Unusable>>> = {
    linux: { bubblewrap: () => bubblewrap(findBwrap(), store), landlock },
    darwin: { seatbelt: () => seatbelt(store) },
  }
  const known = Object.entries(bySystem[process.platform] ?? {})
  const wanted = env.RONDO_SANDBOX
  const candidates = known.filter(([name]) => !wanted || name === wanted)
  if (wanted && candidates.length === 0) {
    const names = known.map(([name]) => name).join(' or ')
    throw new WorkflowError(`RONDO_SANDBOX must be ${names || 'unset'} here, not "${wanted}".`, 'SANDBOX_UNAVAILABLE')
  }
  const passedOver: Unusable[] = []
  for (const [, open] of candidates) {
    const backend = open()
    if ('launch' in backend) return { backend, passedOver }
    passedOver.push(backend)
  }
  const reasons = passedOver.map(({ problem, remedy }) => `- ${problem}. ${remedy}`)
  const headline = 'This machine has no sandbox that Rondo can use, so it cannot limit files, network or processes.'
  throw new WorkflowError([headline, ...reasons, WITHOUT_SANDBOX].join('\n'), 'SANDBOX_UNAVAILABLE')
}
