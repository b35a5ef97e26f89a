// The user's git settings, without what signs, logs in or leads out of the box.
import { spawnSync } from 'node:child_process'
import { trustedPath } from '@rondo/workflow'
import { printSetting } from '../git/config.ts'
import { isSecretName, withoutCredentials } from './credentials.ts'
import { textOf } from './disk.ts'
import type { SettingsSurvey } from './settings.ts'
import { isGiven, type SurveyInput, userPath } from './survey.ts'

const KEPT =
  /^(user\.(name|email|useconfigonly)|init\.defaultbranch|core\.(autocrlf|eol|safecrlf|whitespace|quotepath|ignorecase|precomposeunicode|filemode|symlinks|abbrev|commentchar)|commit\.cleanup|http\.(.+\.)?ssl(cainfo|capath|verify)|url\..+\.insteadof|(author|committer|alias|advice|apply|am|blame|branch|checkout|diff|fetch|filter|format|grep|i18n|log|merge|pretty|protocol|pull|push|rebase|rerere|stash|status|submodule)\..+)$/
const LISTED = /(\w+)\0(?:file:)?([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g
/** The files that git reads by default, and the settings that name others in their place. */
const LISTS = { '.config/git/ignore': 'core.excludesfile', '.config/git/attributes': 'core.attributesfile' }

/** Only git can say which conditional includes hold for a repository, so it is asked. That runs nothing of the project's. */
export function surveyGit(input: SurveyInput): Omit<SettingsSurvey, 'registries'> {
  const { env, userHome, root } = input
  const { stdout } = spawnSync('git', ['config', '--list', '--null', '--show-scope', '--show-origin'], {
    cwd: root,
    env: { ...env, HOME: userHome, PATH: trustedPath({ cwd: root, env, userHome }) },
    encoding: 'utf8',
    timeout: 10_000,
  })
  const expandHome = (path: string) => path.replace(/^~(?=\/)/, userHome)
  const settings = new Map<string, string>()
  const secret = new Set<string>()
  // Every repository in a box is the user's or an agent's, but its owner may look like another user from inside.
  const lines = [print('safe.directory', '*')]
  const listed = ((stdout as string | null) ?? '').matchAll(LISTED)
  for (const [, scope, origin = '', key = '', value = 'true'] of listed) {
    if (scope !== 'system' && scope !== 'global') continue
    settings.set(key, value)
    const [cleanKey, cleanValue] = [withoutCredentials(key), withoutCredentials(value)]
    if (isGiven(input, origin)) {
      if (!key.startsWith('include')) lines.push(print(key, value))
      continue
    }
    const isLogin = isSecretName(key.replace(/.*\./, '')) || key.endsWith('extraheader')
    if (isLogin || cleanKey !== key || cleanValue !== value) secret.add(origin)
    // A box has no SSH key, so a URL must not be rewritten to one that needs it.
    const needsKey = /^url\.(ssh:|[^/]*@)/.test(key)
    if (cleanKey && cleanValue !== undefined && KEPT.test(key) && !needsKey) lines.push(print(cleanKey, cleanValue))
  }
  const lists = Object.entries(LISTS).map(([path, key]) => ({
    path,
    content: textOf(expandHome(settings.get(key) ?? userPath(input, path))),
  }))
  return {
    files: [{ path: '.gitconfig', content: lines.join('') }, ...lists],
    secret: [...secret],
    paths: [...settings].flatMap(([key, value]) => (/\.sslca(info|path)$/.test(key) ? [expandHome(value)] : [])),
  }
}

function print(key: string, value: string): string {
  const [, section = '', subsection, name = ''] = /^([^.]*)\.(?:(.*)\.)?([^.]*)$/s.exec(key) ?? []
  return printSetting({ section, subsection, name, value })
}
