// Two loops in one folder would overwrite each other's work, and each could be verified on files that the other then
// changes. So a loop first publishes a claim, and only then looks at the others: of two, the later always sees the earlier.
import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { OWNER_ONLY, unwritable } from '@rondo/runs/journal/folder'
import { holderOf, Lock } from '@rondo/runs/journal/lock'
import { type Environment, isInside, realPath, WorkflowError } from '@rondo/workflow'
import { gitTopOf } from '@rondo/workspace'
import { z } from 'zod'

const CLAIM_FILE = 'claim.json'
const HEARTBEAT_MS = 5000
/** A claim with no live holder is deleted after this long. Until then it may be one that is just being made. */
const ABANDONED_MS = 60_000

const Claim = z.object({
  folder: z.string(),
  /** The top of its working tree. A worktree or a repository inside the folder is a place of its own. */
  top: z.string().optional(),
  /** The sessions whose loops are this loop's own work: its worker itself, or the parent of its workers. */
  worker: z.string().optional(),
  parentOfWorkers: z.string(),
  runId: z.string().optional(),
})
type Claim = z.infer<typeof Claim>

export interface Claimant extends Pick<Claim, 'folder' | 'worker' | 'parentOfWorkers'> {
  /** The sessions above the one that starts the loop, nearest first. */
  ancestors: string[]
}

/** A loop's hold on its folder, for every process that has the same `RONDO_HOME`. It lapses if its process dies. */
export class FolderClaim {
  readonly #path: string
  readonly #claim: Claim
  readonly #heartbeat: NodeJS.Timeout

  /** @throws WorkflowError `RUN_LOCKED` if another loop works on the same files, or `JOURNAL_FAILED`. */
  constructor({ rondoHome }: Environment, { ancestors, ...claimant }: Claimant) {
    const [claims, name, folder] = [join(rondoHome, 'loops'), randomUUID(), realPath(claimant.folder)]
    this.#path = join(claims, name)
    this.#claim = { ...claimant, folder, top: gitTopOf(folder) }
    try {
      mkdirSync(this.#path, { recursive: true, mode: OWNER_ONLY.folder })
      writeFileSync(join(this.#path, CLAIM_FILE), JSON.stringify(this.#claim))
      const lock = new Lock({ path: this.#path, runId: '' })
      for (const other of readdirSync(claims).filter(each => each !== name)) {
        const held = readLive(join(claims, other))
        if (held && overlap(held, this.#claim) && !isPartOf(held, claimant.parentOfWorkers, ancestors)) throw busy(held)
      }
      this.#heartbeat = setInterval(() => ignoringErrors(() => lock.touch()), HEARTBEAT_MS).unref()
    } catch (error) {
      this.#remove()
      throw unwritable(claims, error)
    }
  }

  /** Lets a loop that is refused name this one. */
  name(runId: string): void {
    ignoringErrors(() => writeFileSync(join(this.#path, 'run'), runId))
  }

  release(): void {
    clearInterval(this.#heartbeat)
    this.#remove()
  }

  #remove(): void {
    ignoringErrors(() => rmSync(this.#path, { recursive: true, force: true }))
  }
}

/** Undefined if the claim's holder has ended, or has not got as far as its lock. */
function readLive(path: string): Claim | undefined {
  return ignoringErrors(() => {
    if (!holderOf({ path, runId: '' })) {
      if (Date.now() - statSync(path).mtimeMs > ABANDONED_MS) rmSync(path, { recursive: true })
      return undefined
    }
    const runId = ignoringErrors(() => readFileSync(join(path, 'run'), 'utf8'))
    return { ...Claim.parse(JSON.parse(readFileSync(join(path, CLAIM_FILE), 'utf8'))), runId }
  })
}

const overlap = (a: Claim, b: Claim) =>
  a.top === b.top && (isInside(a.folder, b.folder) || isInside(b.folder, a.folder))

const isPartOf = ({ worker, parentOfWorkers }: Claim, starter: string, ancestors: string[]) =>
  worker === starter || ancestors.includes(parentOfWorkers)

function busy({ folder, runId }: Claim): WorkflowError {
  const message =
    `Another loop${runId ? `, run ${runId},` : ''} is at work in ${folder}, and two would overwrite each other. ` +
    `Wait for it, stop it${runId ? ` with \`rondo stop ${runId}\`` : ''}, or start this one in a worktree of its own ` +
    '(`git worktree add`).'
  return new WorkflowError(message, 'RUN_LOCKED')
}

/** Another process may delete a claim at any moment. */
function ignoringErrors<T>(step: () => T): T | undefined {
  try {
    return step()
  } catch {
    return undefined
  }
}
