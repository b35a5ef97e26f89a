import { realpathSync } from 'node:fs'
import { findProject, readProjectFile } from '@rondo/host/settings/file'
import { flagName, KEYS, keysOf } from '@rondo/host/settings/keys'
import { grantTrust, requestOf, revokeTrust } from '@rondo/host/settings/trust'
import { createEnvironment } from '@rondo/workflow'
import { askOnTerminal } from '../ask.ts'
import { badInput, type Status } from '../exit.ts'
import { print, printJson } from '../terminal.ts'

export interface TrustFlags {
  revoke?: boolean
  yes?: boolean
  json?: boolean
}

/** `rondo trust`. */
export async function trust({ revoke, yes, json }: TrustFlags): Promise<Status> {
  const environment = createEnvironment()
  if (revoke) {
    const project = findProject(environment.cwd) ?? realpathSync('.')
    const revoked = revokeTrust(project, environment)
    if (json) printJson({ status: 'completed', project, trusted: false, revoked })
    else print(`${show(project)} ${revoked ? 'is no longer' : 'was not'} trusted.\n`)
    return 'completed'
  }
  const file = readProjectFile(environment)
  if (!file) throw badInput('There is no .agents/rondo.yml in this project, so there is nothing to trust.')
  const request = await requestOf(file, environment)
  const keys = keysOf(request.settings)
  const valueOf = (key: (typeof keys)[number]) => (request.settings[key] === Infinity ? 'none' : request.settings[key])
  if (!json) {
    print(
      keys.length > 0 ? `With your trust, ${show(file.path)} sets:\n` : `Nothing in ${show(file.path)} needs trust.\n`,
    )
    for (const key of keys) {
      for (const value of [valueOf(key)].flat()) print(`  ${flagName(key)} ${show(value)} ${KEYS[key].effect ?? ''}\n`)
    }
  }
  const ask = yes || json || keys.length === 0 ? undefined : askOnTerminal().confirm
  if (ask && !(await ask('Trust it?', new AbortController().signal))) {
    print('Nothing was changed.\n')
    return 'cancelled'
  }
  grantTrust(file.folder, request, environment)
  if (json) {
    const settings = Object.fromEntries(keys.map(key => [flagName(key), valueOf(key)]))
    printJson({ status: 'completed', project: file.folder, file: file.path, trusted: true, settings })
  } else if (keys.length > 0) print('It is trusted until that changes. `rondo trust --revoke` takes this back.\n')
  return 'completed'
}

/** Whole, on one line, and with nothing that could hide or reorder the text around it. */
function show(value: unknown): string {
  return JSON.stringify(value).replace(/(?! )[\p{C}\p{Z}]/gu, char => `\\u{${char.codePointAt(0)?.toString(16) ?? ''}}`)
}
