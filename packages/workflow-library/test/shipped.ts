import { execFileSync } from 'node:child_process'
import { callTool, OUTSIDE_TEMP, scratch } from '@rondo/testkit'
import Worktrees from '@rondo/workspace'
import { start } from './harness.ts'

export const FAIL = { text: 'half an ans', ending: 'length' }
export const answer = value => callTool('structured_output', value)

export async function inRepository(files, model) {
  const host = await start({ cwd: scratch(files, OUTSIDE_TEMP), model })
  const git = (...words) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...words], {
      cwd: host.cwd,
      encoding: 'utf8',
    })
  git('init', '-qb', 'main')
  git('add', '.')
  git('commit', '-qm', 'Start')
  return { ...host, git, call: (name, args) => host.run(`return workflow('${name}', args)`, { args }) }
}

/** Each of `work` is a file, the command that its agent runs, and what the agent then claims. */
export async function migration(files, work) {
  const host = await inRepository(files, ({ prompt, exchanges }) => {
    if (prompt.startsWith('Several'))
      return answer({ recipe: 'Say new.', files: Object.keys(work).map(file => `./${file}`) })
    const file = /Your files:\n(.*)/.exec(prompt)[1]
    const [command, outcome = 'changed'] = work[file]
    if (!command) return FAIL
    if (exchanges.length === 0) return callTool('bash', { command, description: 'Edit' })
    return answer({ files: [{ file, outcome, note: 'The check passed.' }] })
  })
  await host.ctx.plugin(Worktrees)
  const migrate = (args, request) =>
    host.run(`return workflow('migrate', args)`, { args: { task: 'Renew', filesPerAgent: 1, ...args }, ...request })
  return { ...host, migrate }
}
