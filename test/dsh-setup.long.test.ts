import { appendFileSync, cpSync, existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { scratch } from '../packages/testkit/src/index.ts'
import { installRealDsh } from './support/real-dsh.ts'

const SLOW = { timeout: 180_000 }
const MINE = `\uFEFF# Only a shell.\r
- id: tool-bash\r
  name: '@deepseek-ai/dsh-tool-bash'\r
  disabled: !!js process.platform === 'win32'\r
`

async function setUp() {
  const dsh = await installRealDsh({ model: () => 'Hello.', bare: true })
  const read = path => readFileSync(join(dsh.home, path), 'utf8')
  function write(path, text) {
    mkdirSync(dirname(join(dsh.home, path)), { recursive: true })
    writeFileSync(join(dsh.home, path), text)
  }
  const say = async (...args) => {
    const { code, stdout, stderr } = await dsh.rondo(args)
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
    return stdout.replaceAll(`${dsh.home}/`, '').trimEnd().split('\n')
  }
  const doctor = async () => JSON.parse((await dsh.rondo(['doctor', '--json'])).stdout).checks.at(-1)
  const bundles = profile => JSON.parse(read(`profiles/${profile}/package.json`)).dsh.profile.bundles
  return { dsh, read, write, say, doctor, bundles }
}

test("install derives a preset from the user's own, can be repeated, and never loses an edit", SLOW, async () => {
  const { dsh, read, write, say, doctor, bundles } = await setUp()
  const [source, ours] = ['.agent-presets/mine/agent.cordis.yml', '.agent-presets/rondo/agent.cordis.yml']
  write(source, MINE)
  write('.agent-presets/mine/skills/a b/SKILL.md', 'A skill')
  write('settings.yaml', 'agent-presets:\n  default: mine\n')

  expect(await say('install')).toEqual([
    'web: Added the bundle in profiles/web.',
    'web: Wrote .agent-presets/rondo, from the preset mine.',
    'web: Restart dsh, and choose the preset Rondo for a new session.',
    'headless: Added the bundle in profiles/headless.',
  ])
  expect(read(source)).toBe(MINE)
  expect(read(ours)).toMatch(/# Only a shell.*disabled: !!js process.platform === 'win32'/s)
  expect(read('.agent-presets/rondo/skills/a b/SKILL.md')).toBe('A skill')
  expect(await doctor()).toMatchObject({ status: 'ok', detail: expect.stringContaining('in web, headless') })
  expect(await say('install')).toEqual([
    'web: The bundle is up to date in profiles/web.',
    'web: .agent-presets/rondo is up to date.',
    'headless: The bundle is up to date in profiles/headless.',
  ])

  // It goes on following its source when it is itself the default.
  write('settings.yaml', '# Mine\nagent-presets:\n  default: rondo\n')
  appendFileSync(join(dsh.home, source), '# Changed at the source\r\n')
  expect(await say('install', '--profile', 'web')).toContain('web: Updated .agent-presets/rondo, from the preset mine.')
  appendFileSync(join(dsh.home, ours), '# My edit\n')
  const edited = read(ours)
  expect(edited).toContain('# Changed at the source')
  expect(await say('install', '--profile', 'web')).toContain(
    'web: Kept your edits to agent.cordis.yml in .agent-presets/rondo.',
  )

  expect(await say('uninstall', '--profile', 'headless')).toEqual([
    'headless: Removed the bundle from profiles/headless.',
  ])
  expect(await say('uninstall')).toEqual([
    'web: Made mine the default preset again, in settings.yaml.',
    'web: Removed the bundle from profiles/web.',
    expect.stringContaining('Left .agent-presets/rondo, which has your edits to agent.cordis.yml.'),
  ])
  expect([read(ours), read('settings.yaml')]).toEqual([edited, '# Mine\nagent-presets:\n  default: mine\n'])
  expect([...bundles('web'), ...bundles('headless')]).not.toContain('dsh-rondo')
  expect(globSync('profiles/*/*.tgz', { cwd: dsh.home })).toEqual([])
})

test('a preset with no workflow rows gets them all, and uninstall takes an unedited one away', SLOW, async () => {
  const dsh = await installRealDsh({ model: () => 'Hello.', bare: true, profile: 'web' })
  writeFileSync(join(dsh.home, 'settings.yaml'), 'agent-presets: { default: minimal }')
  const shipped = () =>
    globSync(join(inject('artifacts').dsh, 'config/agent-presets/*/*.yml')).map(file => readFileSync(file, 'utf8'))
  const before = shipped()
  await dsh.rondo(['install', '--profile', 'web'])
  await dsh.askPreset('rondo', 'Hello.')
  expect(dsh.model.requests[0].tools.toSorted()).toEqual(['bash', 'ralph', 'str_replace_editor', 'workflow'])

  await dsh.rondo(['uninstall'])
  expect(existsSync(join(dsh.home, '.agent-presets/rondo'))).toBe(false)
  expect(shipped()).toEqual(before)
  expect((await dsh.rondo(['uninstall'])).stdout).toBe('Rondo is not installed in any profile.\n')
})

test('an install that is refused or fails says why, and dsh still boots', SLOW, async () => {
  const { dsh, write, say, doctor, bundles } = await setUp()
  const refusal = async (...args) => {
    const { code, stderr } = await dsh.rondo(['install', ...args])
    expect(code).toBe(2)
    return stderr
  }
  const programs = scratch()
  const program = (name, body) => writeFileSync(join(programs, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 })
  program('pnpm', 'echo "The registry is down" >&2; exit 1')

  expect(await refusal('--dsh', join(programs, 'none'))).toContain('There is no program')
  expect(await refusal('--profile', '../wbe')).toMatch(/no profile "..\/wbe".* It has web, headless/)
  write('.agent-presets/mine/agent.cordis.yml', '- name: [')
  write('settings.yaml', 'agent-presets: { default: mine }')
  expect(await refusal()).toMatch(/mine\/agent.cordis.yml, your default: it is not valid YAML.* line 1/)

  const PATH = [programs, join(inject('artifacts').dsh, '../../.bin'), process.env.PATH].join(delimiter)
  const failed = await dsh.rondo(['install', '--profile', 'headless'], { PATH })
  expect(failed).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('The registry is down') })
  expect([...bundles('web'), ...bundles('headless')]).not.toContain('dsh-rondo')
  expect(globSync('profiles/*/*.tgz', { cwd: dsh.home })).toEqual([])
  expect(await dsh.ask('Hello.')).toMatchObject({ code: 0 })

  // A bundle whose files were lost is noticed, and put back.
  await say('install', '--profile', 'headless')
  rmSync(join(dsh.home, 'profiles/headless/node_modules'), { recursive: true })
  expect(await doctor()).toMatchObject({ status: 'warning', remedy: 'Run `rondo install --profile headless`.' })
  await say('install', '--profile', 'headless')
  expect(await dsh.ask('Hello.')).toMatchObject({ code: 0 })
})

test('a dsh of another version is accepted with one note, until it lacks something', SLOW, async () => {
  const { dsh, read, write, doctor } = await setUp()
  /** A copy of one of dsh's packages, which is found before the real one from `folder`. */
  function replace(folder, name, change) {
    const copy = `profiles/headless/${folder}/@deepseek-ai/dsh-${name}`
    cpSync(join(inject('artifacts').dsh, `../dsh-${name}`), join(dsh.home, copy), { recursive: true })
    write(`${copy}/package.json`, JSON.stringify({ ...JSON.parse(read(`${copy}/package.json`)), version: '0.9.0' }))
    write(`${copy}/lib/index.js`, change(read(`${copy}/lib/index.js`)))
  }
  const install = () => dsh.rondo(['install', '--profile', 'headless'])
  async function expectRefusedAtBoot(lack) {
    const { code, stderr } = await dsh.ask('Hello.')
    expect(stderr.split('\n')[0]).toMatch(/^Rondo cannot work with dsh 0.9.0, which lacks .* remove dsh-rondo/)
    expect([code, stderr.split('\n')[0], dsh.model.requests.length]).toEqual([1, expect.stringContaining(lack), 1])
  }
  await install()

  replace('node_modules', 'subagent', source => source)
  const stderr =
    'Rondo is tested with dsh 0.1.0-rc.8, and not with this 0.9.0. It has found nothing missing, so it goes on.\n'
  expect(await install()).toMatchObject({ code: 0, stderr })
  expect(await dsh.ask('Hello.')).toMatchObject({ code: 0, stderr })
  expect(await doctor()).toMatchObject({ status: 'warning', remedy: stderr.trim() })

  replace('node_modules', 'sandbox-policy', source => source.replace('session?.header.cwd', 'session?.cwd'))
  await expectRefusedAtBoot("a sandbox policy that takes an agent's folder")
  replace('node_modules/dsh-rondo/node_modules', 'scope', source => source.replace(' bindScopeParent,', ''))
  await expectRefusedAtBoot('bindScopeParent')
  replace('node_modules', 'subagent', source => source.replaceAll('subagent/end', 'subagent/over'))
  const lack = 'subagent/end in @deepseek-ai/dsh-subagent'
  await expectRefusedAtBoot(lack)
  expect(await install()).toMatchObject({ code: 2, stderr: expect.stringContaining(lack) })
  expect(await doctor()).toMatchObject({ status: 'warning', detail: expect.stringContaining(lack) })
})
