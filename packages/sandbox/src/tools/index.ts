// What the user's tools need in order to work in a box: variables, toolchains, settings and registries, with no
// credential among them.
import { join } from 'node:path'
import { additionsFor } from './additions.ts'
import { CREDENTIAL_FILES, SYSTEM_CREDENTIAL_FILES } from './credentials.ts'
import { isWithin, realOf } from './disk.ts'
import { surveyGit } from './git.ts'
import { surveyReadOnly } from './read-only.ts'
import { registryHosts } from './registries.ts'
import { prefixesOf, registriesIn, surveySettings } from './settings.ts'
import { isGiven, userPath } from './survey.ts'
import type { Survey, SurveyInput } from './survey.ts'
import { foldersOf, isSystem, surveyToolchains } from './toolchains.ts'
import { surveyVariables } from './variables.ts'

export type { HomeFile, Survey, SurveyInput } from './survey.ts'

/** Looks at the user's machine, and changes nothing. No file of the project widens what it gives. */
export function surveyTools(input: SurveyInput): Survey {
  const { home, root } = input
  const { given, withheld } = surveyVariables(input)
  const prefixes = prefixesOf(foldersOf(input.env.PATH)).filter(prefix => !isWithin(prefix, root))
  const additions = additionsFor(input, given)
  const settings = surveySettings(
    input,
    prefixes,
    additions.map(part => part.settings ?? {}),
  )
  const git = surveyGit(input)
  const named = [...settings.paths, ...git.paths, ...additions.flatMap(part => part.readable ?? [])]
  const { readable, inHome } = surveyToolchains(input, named)

  const env = { ...given }
  for (const part of additions) Object.assign(env, part.env)
  for (const name of input.named) if (given[name] !== undefined) env[name] = given[name]
  env.PATH = [
    additions.map(part => part.first),
    given.PATH ?? '/usr/local/bin:/usr/bin:/bin',
    additions.map(part => part.last),
  ]
    .flat()
    .filter(Boolean)
    .join(':')

  const links = [...inHome].flatMap(([path, link]) => (join(home, path) === link ? [] : [{ path, link }]))
  const credentials = [...CREDENTIAL_FILES.map(path => userPath(input, path)), ...SYSTEM_CREDENTIAL_FILES]
  const hidden = [...credentials, ...settings.secret, ...git.secret]
    .flatMap(path => (isGiven(input, path) ? [] : (realOf(path) ?? [])))
    .filter(path => isSystem(path) || [root, ...readable].some(top => isWithin(path, top)))

  return {
    env,
    withheld: withheld.filter(name => !(name in env)),
    readable,
    hidden: [...new Set(hidden)],
    files: [...settings.files, ...git.files, ...additions.flatMap(part => part.files ?? []), ...links],
    hosts: registryHosts([...settings.registries, ...registriesIn(given)]),
    readOnly: surveyReadOnly(input, env),
  }
}
