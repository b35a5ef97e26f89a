// What the user's tools need in order to work in a box: variables, toolchains, settings and registries, with no
// credential among them.
import { delimiter, join } from 'node:path'
import { isInside } from '@rondo/workflow/portable'
import { additionsFor } from './additions.ts'
import { CREDENTIAL_FILES, SYSTEM_CREDENTIAL_FILES, TOOLCHAIN_CREDENTIAL_FILES } from './credentials.ts'
import { expand, realOf, statOf } from './disk.ts'
import { surveyGit } from './git.ts'
import { surveyReadOnly } from './read-only.ts'
import { registryHosts } from './registries.ts'
import { prefixesOf, registriesIn, surveySettings } from './settings.ts'
import { isGiven, userPath } from './survey.ts'
import type { Survey, SurveyInput } from './survey.ts'
import { foldersOf, isSystem, surveyToolchains } from './toolchains.ts'
import { isHarmless, surveyVariables } from './variables.ts'

export type { HomeFile, Survey, SurveyInput } from './survey.ts'

/** Looks at the user's machine, and changes nothing. No file of the project widens what it gives. */
export function surveyTools(input: SurveyInput): Survey {
  const { home, userHome, root } = input
  const { given, withheld } = surveyVariables(input)
  const prefixes = prefixesOf(foldersOf(input.env.PATH)).filter(prefix => !isInside(prefix, root))
  const additions = additionsFor(input, given)
  const settings = surveySettings(
    input,
    prefixes,
    additions.map(part => part.settings ?? {}),
  )
  const git = surveyGit(input)
  const isMounted = home === userHome
  const lent = additions
    .flatMap(part => part.lent ?? [])
    .flatMap(({ path, source }) => (statOf(source) ? [{ path, source: realOf(source) ?? source }] : []))
  const linked = isMounted ? [] : lent
  const { readable, inHome } = surveyToolchains(input, [
    ...settings.paths,
    ...git.paths,
    ...additions.flatMap(part => part.readable ?? []),
    ...linked.map(({ source }) => source),
  ])
  const links = [...inHome, ...linked].flatMap(({ path, source }) =>
    join(home, path) === source ? [] : [{ path, link: source }],
  )

  const env = { ...given }
  for (const part of additions) Object.assign(env, part.env)
  for (const name of input.named) if (given[name] !== undefined) env[name] = given[name]
  const ends = (end: 'first' | 'last') => new Set(additions.flatMap(part => part[end] ?? []))
  env.PATH = [...ends('first'), given.PATH ?? '/usr/local/bin:/usr/bin:/bin', ...ends('last')].join(delimiter)

  const credentials = [
    ...CREDENTIAL_FILES.map(path => userPath(input, path)),
    ...SYSTEM_CREDENTIAL_FILES,
    ...[...readable, ...prefixes.filter(isSystem)].flatMap(top =>
      TOOLCHAIN_CREDENTIAL_FILES.flatMap(path => expand(top, path)),
    ),
  ]
  const hidden = [...credentials, ...settings.secret, ...git.secret]
    .flatMap(path => (isGiven(input, path) ? [] : (realOf(path) ?? [])))
    .filter(path => isSystem(path) || [root, ...readable].some(top => isInside(path, top)))

  const ofTools = Object.fromEntries(Object.entries(given).filter(([name]) => isHarmless(name)))

  return {
    env,
    withheld: withheld.filter(name => !(name in env)),
    readable,
    hidden: [...new Set(hidden)],
    files: [...settings.files, ...git.files, ...additions.flatMap(part => part.files ?? []), ...links],
    mounts: isMounted ? lent.map(({ path, source }) => ({ path: join(home, path), source })) : [],
    hosts: registryHosts([...settings.registries, ...registriesIn(ofTools)]),
    readOnly: surveyReadOnly(input, env),
  }
}
