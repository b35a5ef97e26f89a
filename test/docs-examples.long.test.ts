// Follows each page as its reader does, with the built command, in a small repository. Only the model is scripted.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { callTool, META, NODE, scratch, startModel } from '../packages/testkit/src/index.ts'
import { StoredRuns } from '../packages/runs/src/stored.ts'
import { createEnvironment } from '../packages/workflow/src/index.ts'
import { ROOT, run, succeed } from './support/command.ts'
import { linesOf, readPage, readPages } from './support/markdown.ts'
import { installRealDsh } from './support/real-dsh.ts'

const { clone, tarball } = inject('artifacts')

/** Commands that are tested where they have what they need, as npm's are. docs.test.ts checks their flags. */
const RUN_ELSEWHERE = [
  /^rondo (install|uninstall)/, // dsh-setup.long.test.ts
  /^rondo worker| --temporal/, // packages/subagent-temporal
  / --agent /, // packages/subagent-acp
  /NPM_TOKEN|\.npmrc/, // packages/sandbox
  /^rondo say|^rondo ralph .* --detach| --on-end /, // packages/cli/test/talk.long.test.ts
  /^rondo view/, // packages/viewer
  / --base-url \S+:11434/, // test/live
  / --model openai/, // packages/host, which has a stand-in for the Responses API
]
const isRunHere = line => /^(rondo|npx tsc) /.test(line) && !RUN_ELSEWHERE.some(pattern => pattern.test(line))
/** A block that lists commands in general form is no sequence to type. */
const isSynopsis = ({ text }) => /<file\|name>/.test(text)
const isDshPatch = ({ language, text }) => language === 'yaml' && !text.includes('cordis:include')

/** How the docs write the id of the reader's run. */
const ID = /<id>|\b3f9c\b/

const PROJECT = {
  'package.json': '{ "type": "module", "scripts": { "test": "test -f done" } }',
  'src/a.js': '// TODO: a\n',
  'src/b.js': '// TODO: b\n',
  'generate.sh': 'true',
  'task.md': 'Make the parser accept comments',
  'my-plugin.mjs': 'export function apply() {}',
  'review.js': `return agent('Review src')`,
  'audit.js': `return agent('Audit src')`,
}
const SET_UP = `git init -q -b main; git add .; git -c user.name=test -c user.email=test@example.invalid commit -qm First
  echo '// edited' >> src/a.js`

function fill({ type, properties = {}, enum: values }) {
  if (type === 'object') return Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, fill(each)]))
  return values?.[0] ?? { boolean: true, array: [], string: 'Seen' }[type] ?? 1
}

/** It does the work of a loop or a port, claims completion, and otherwise agrees. */
function model({ prompt, userMessages, exchanges, body }) {
  const bash = command => callTool('bash', { command, description: 'Work' })
  const goal = userMessages.some(text => text.startsWith('<goal_round>'))
  const ralph = prompt.includes('You are the worker for round')
  const ported = /^Port (\S+)/.exec(prompt)?.[1]
  if (exchanges.length === 0 && (goal || ralph || ported)) return bash(ported ? `echo >> ${ported}` : 'touch done')
  if (goal && exchanges.length === 1) return callTool('get_goal', {})
  if (goal && exchanges.length === 2) {
    const { id, revision } = JSON.parse(exchanges[1].result).goal
    return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
  }
  const schema = body.tools?.find(tool => tool.function.name === 'structured_output')?.function.parameters
  const claim = ralph && { status: 'complete', evidence: ['It is done'], blocker: '' }
  return schema ? callTool('structured_output', { ...fill(schema), ...claim }) : 'Done.'
}

/** What a reader does with a page: files to save and lines to type. A file that no command names gets a dry run. */
function stepsOf({ blocks }) {
  return blocks.flatMap((block, index) => {
    const { language, text, lead } = block
    const save = (file, unnamed, line) => (file ? { file, text } : [{ file: unnamed, text }, { line }])
    if (language === 'sh' && !isSynopsis(block))
      return linesOf(block).flatMap(line => (isRunHere(line) ? { line } : []))
    if (language === 'js') {
      const next = blocks[index + 1]?.text.split('\n').filter(isRunHere) ?? []
      const file = /^rondo run (\S+\.js)/m.exec(next.join('\n'))?.[1]
      return save(file, 'example.js', `rondo run example.js --dry-run --args '["src/a.js"]'`)
    }
    if (!['ts', 'yaml'].includes(language) || isDshPatch(block)) return []
    const file = /`(\w+\.(?:ts|yml))`[^`]*$/.exec(lead)?.[1]
    return save(file, 'example.yml', 'rondo run audit.js --dry-run --preset example.yml')
  })
}

/** Every command must exit with 0. Gives what they printed. */
async function follow(page, cwd = scratch(PROJECT)) {
  const [home, { url }] = [scratch(), await startModel(model)]
  symlinkSync(join(clone, 'bin/rondo.js'), join(home, 'rondo'))
  const env = {
    PATH: [home, dirname(NODE), join(ROOT, 'node_modules/.bin'), process.env.PATH].join(delimiter),
    HOME: home,
    RONDO_HOME: home,
    DEEPSEEK_API_KEY: 'scripted-secret',
    DEEPSEEK_BASE_URL: url,
    ANTHROPIC_API_KEY: 'scripted-secret',
    ANTHROPIC_BASE_URL: new URL(url).origin,
    OPENAI_API_KEY: 'scripted-secret',
    OPENAI_BASE_URL: url,
    npm_config_update_notifier: 'false',
  }
  let printed = ''
  const latest = () => new StoredRuns(createEnvironment(home, { RONDO_HOME: home })).list()[0]?.runId
  async function type(line) {
    if (ID.test(line) && !latest()) await type('rondo run audit.js')
    const command = line
      .replace(ID, latest)
      .replace(/ \[[\w -]+\]/g, '')
      .replace(/https?:\S+/g, url)
      .replace(/^npx /, '')
    const { code, stdout, stderr } = await run('bash', ['-ec', command], { cwd, env })
    expect(code, `${command}\n${stdout}${stderr}`).toBe(0)
    printed += stdout
  }

  await type(SET_UP)
  for (const { file, text, line } of stepsOf(page)) {
    if (file) writeFileSync(join(cwd, file), text)
    else await type(line)
  }
  return printed
}

/** What a page's commands print, beyond exiting with 0. */
const PRINTS = {
  'README.md': /verified by the check `npm test`/,
  'docs/loops.md': /Ralph is complete.*verified by[^]*goal is complete.*the judge/,
  'docs/scripts.md': /"urgent": \[\s+"src\/a.js",\s+"src\/b.js"/,
  'docs/worktrees.md': /applied/,
  'docs/runs.md': /Done\./,
}

/** Their examples are programs, which the test below and tarball.long.test.ts run. */
const PROGRAMS = ['docs/plugins.md', 'docs/library.md']
const SHOWING = readPages('README.md', 'docs/*.md', '.agents/**/*.md').filter(
  page => stepsOf(page).length > 0 && !PROGRAMS.includes(page.file),
)

test.for(SHOWING.map(({ file }) => file))('the examples of %s work', async file => {
  const printed = await follow(readPage(file))
  expect(printed).toMatch(PRINTS[file] ?? /\S/)
})

test('the plugin of docs/plugins.md fits the published types, and works outside the checkout', async () => {
  const outer = scratch(Object.fromEntries(Object.entries(PROJECT).map(([name, text]) => [`vote/${name}`, text])))
  const cwd = join(outer, 'vote')
  // The package as it is packed. Its dependencies are borrowed, since install.test.ts has npm install them.
  symlinkSync(join(clone, 'node_modules'), join(outer, 'node_modules'))
  mkdirSync(join(cwd, 'node_modules/rondo'), { recursive: true })
  writeFileSync(join(cwd, '.gitignore'), 'node_modules')
  await succeed('tar', ['-xzf', tarball, '--strip-components=1'], { cwd: join(cwd, 'node_modules/rondo') })
  expect(await follow(readPage('docs/plugins.md'), cwd)).toBe('3 of 3 said yes.\n')
  expect(readFileSync(join(cwd, 'runs.log'), 'utf8')).toBe('vote: completed\n')
})

test('dsh takes the patches that the docs show, that plugin’s among them', async () => {
  const blocks = readPages('docs/*.md').flatMap(page => page.blocks)
  const folder = scratch({ ...PROJECT, 'vote.ts': readPage('docs/plugins.md').blocks[0].text })
  const dsh = await installRealDsh({
    model: ({ prompt, exchanges }) =>
      exchanges[0]?.result ??
      (prompt === 'Go' ? callTool('workflow', { meta: META, script: `return agent('Hi')` }) : 'Hello'),
  })
  const patch = blocks.filter(isDshPatch).map(({ text }) => text.replace('/path/to', folder))
  writeFileSync(join(dsh.home, 'profiles/headless/cordis.patch.yml'), patch.join(''))
  expect(await dsh.ask('Go')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/completed[^]*Hello/),
    stderr: '',
  })
  expect(readFileSync(join(dsh.cwd, 'runs.log'), 'utf8')).toBe('case: completed\n')
})
