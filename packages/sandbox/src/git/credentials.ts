// A repository's own config can hold a token, in a remote's URL or as the header that a CI checkout leaves there.
import { writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { isInside, WorkflowError } from '@rondo/workflow'
import type { Rule } from '../backend.ts'
import { read, toBytes } from '../raw-files.ts'
import type { Site } from '../project.ts'

const LOGIN_IN_URL = /(?<=\bhttps?:\/\/)(?:[^\s/@:]*:[^\s/@]+|[^\s/@:]{20,})@/gi
const SECRET_LINE = /^[ \t]*(?:extraheader|password|smtppass|[\w-]*token)[ \t]*=.*$/gim

/** A config file with credentials, and a copy without them. */
export interface CleanConfig {
  path: string
  copy: string
}

/**
 * Makes the copies, but not of a file that the user has allowed by name.
 * @throws WorkflowError `SANDBOX_UNAVAILABLE` if there is one and it could not be shown in the file's place.
 */
export function cleanConfigs({ project, grants, mounts, control }: Site): CleanConfig[] {
  const paths = project.gitDirs.map(folder => join(folder, 'config')).filter(path => !grants.read.includes(path))
  return paths.flatMap((path, at) => {
    const text = read(toBytes(path)) ?? ''
    const clean = text.replace(LOGIN_IN_URL, '').replace(SECRET_LINE, '')
    if (clean === text) return []
    if (!mounts) {
      const message =
        `${path} holds a credential, and only bubblewrap can keep that from agents while git reads the rest. Take it ` +
        `out (in GitHub Actions, with persist-credentials: false), or let them read it with --allow-read ${path}`
      throw new WorkflowError(message, 'SANDBOX_UNAVAILABLE')
    }
    const copy = join(control, `config-${at}`)
    writeFileSync(copy, clean, 'latin1')
    return { path, copy }
  })
}

/** Mounts each copy wherever `rules` show its original. */
export function coverConfigs(configs: readonly CleanConfig[], rules: readonly Rule[]): Rule[] {
  return configs.flatMap(({ path, copy }) =>
    rules
      .filter(rule => rule.access !== 'none' && isInside(path, rule.source ?? rule.path))
      .map(rule => join(rule.path, relative(rule.source ?? rule.path, path)))
      .map((shown): Rule => ({ path: shown, source: copy, access: 'read' })),
  )
}
