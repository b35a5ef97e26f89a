import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, OUTSIDE_TEMP, runRondo, scratch, startModel } from '@rondo/testkit'

export const bash = command => callTool('bash', { command, description: 'Work' })
export const answer = value => callTool('structured_output', value)

export async function project(files, script) {
  const cwd = scratch(files, OUTSIDE_TEMP)
  const init = 'git init -q && git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm Start'
  execFileSync('sh', ['-c', init], { cwd })
  const model = await startModel(script)
  const options = { cwd, model, env: { RONDO_HOME: scratch(), PAYMENTS_TEST_KEY: 'withheld-value' } }
  async function json(...args) {
    const { code, stdout, stderr } = await runRondo([...args, '--json'], options)
    return { code, stderr, ...JSON.parse(stdout) }
  }
  const read = name => readFileSync(join(cwd, name), 'utf8')
  return { model, json, read, options, text: async (...args) => (await runRondo(args, options)).stdout }
}

/** It edits its file, and says that all is well. */
export function migrator({ prompt, exchanges }) {
  if (prompt.startsWith('Several')) return answer({ recipe: 'Say new.', files: ['a.js', 'b.js'] })
  const file = /Your files:\n(.*)/.exec(prompt)[1]
  if (exchanges.length === 0) return bash(`printf new > ${file}`)
  return answer({ files: [{ file, outcome: 'changed', note: 'The check passed.' }] })
}
export const migrate = check => ['run', 'migrate', '--args', JSON.stringify({ task: 'Renew', filesPerAgent: 1, check })]
