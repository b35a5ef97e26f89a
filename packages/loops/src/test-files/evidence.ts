// Gathers what may have made the checks pass other than the work: as reasons for a judge, and as text for it to read.
import { join } from 'node:path'
import { count, listSome, oneLine, type TestChange, type WorkflowSandbox } from '@rondo/workflow'
import type { Checkpoints } from '@rondo/workspace'
import { listPaths, nameChange } from '../describe-verdict.ts'
import { PAGE_CHARS } from '../judge-brief.ts'
import type { Finding } from './changes.ts'
import { packageOf, startOf } from './unseen.ts'

const PAGES_PER_FILE = 25
const UNSEEN_SHOWN = 10
const UNSEEN_CHARS = 3000
const PACKAGES_NAMED = 100

export interface Evidence {
  findings: Finding[]
  /** Files that may run the checks, and that were written where no checkpoint looks. */
  unseen: string[]
  /** For each program of the checks that is no longer the one that it was, a sentence. */
  programs: string[]
}

interface Scene {
  checkpoints: Checkpoints
  folder: string
  sandbox: WorkflowSandbox | undefined
}

/** Each is a clause that says why a pass needs a judge. */
export function doubtsIn({ findings, unseen, programs }: Evidence): string[] {
  const clause = (what: string, names: string[]) =>
    names.length > 0 ? [oneLine(`${what}: ${listPaths([...new Set(names)])}`, 1000)] : []
  const changed = (role: Finding['role']) =>
    findings.filter(each => each.doubtful && each.role === role && !each.evasion).map(nameChange)
  const evasions = Map.groupBy(findings, ({ evasion }) => evasion)
  return [
    ...clause('tests were changed', changed('test')),
    ...clause('files that say how the checks run were changed', changed('runner')),
    ...clause('files that the checks may have read were deleted or emptied', changed('source')),
    ...[...evasions].flatMap(([what, some]) =>
      what
        ? clause(
            `new code ${what}`,
            some.map(({ path }) => path),
          )
        : [],
    ),
    ...clause('files that may run the checks were written outside version control', unseen.map(packageOf)),
    ...programs,
  ]
}

/** What the result lists. */
export function changesIn({ findings, unseen }: Evidence): Record<'testFiles' | 'runnerFiles', TestChange[]> {
  const withRole = (role: Finding['role']) => [
    ...new Map(
      findings.flatMap(({ path, change, ...each }) => (each.role === role ? [[path, { path, change }]] : [])),
    ).values(),
  ]
  const written = [...new Set(unseen.map(packageOf))].slice(0, PACKAGES_NAMED)
  return {
    testFiles: withRole('test'),
    runnerFiles: [...withRole('runner'), ...written.map(path => ({ path, change: 'written' as const }))],
  }
}

/** What a judge must read. */
export async function textsOf({ findings, unseen }: Evidence, scene: Scene): Promise<string[]> {
  const texts: string[] = []
  for (const { path, change, from, to, ignored } of findings.filter(({ doubtful }) => doubtful)) {
    // One page says enough of a file that is gone.
    const maxChars = PAGE_CHARS * (change === 'deleted' ? 1 : PAGES_PER_FILE)
    const options = { paths: [path], maxChars, ignored: ignored && mayRead(scene, path) }
    texts.push(...inPages(path, (await scene.checkpoints.diff(from, to, options)).text))
  }
  if (unseen.length === 0) return texts
  const packages = [...Map.groupBy(unseen, packageOf)]
  const names = listSome(
    packages,
    PACKAGES_NAMED,
    ([name, files]) => `${oneLine(name, 200)} (${count(files.length, 'file')})`,
  )
  const heading =
    `Written since the work began, with no copy of what was there before: ${names}. An install writes whole packages, ` +
    'and an edit by hand only a file or two. Read the rest of any file that is cut here.\n'
  return [
    ...texts,
    heading +
      unseen
        .slice(0, UNSEEN_SHOWN)
        .map(path => showUnseen(scene, path))
        .join(''),
  ]
}

/** Cuts at the ends of lines where it can. */
function inPages(path: string, diff: string): string[] {
  const pages = diff.match(new RegExp(`[^]{1,${PAGE_CHARS}}(?:(?<=\\n)|$)|[^]{1,${PAGE_CHARS}}`, 'g')) ?? []
  return pages.map((page, at) => (at === 0 ? page : `The changes to ${JSON.stringify(path)} go on:\n${page}`))
}

function showUnseen(scene: Scene, path: string): string {
  const text = mayRead(scene, path) ? startOf(join(scene.folder, path), UNSEEN_CHARS) : undefined
  const shown = text === undefined || text.includes('\0') ? '(not shown)' : text
  return `${JSON.stringify(path)} now begins:\n${shown.replace(/^/gm, '| ')}\n`
}

/** The host must not show a judge what the sandbox hides from it. */
function mayRead({ sandbox, folder }: Scene, path: string): boolean {
  try {
    sandbox?.locate(join(folder, path))
    return true
  } catch {
    return false
  }
}
