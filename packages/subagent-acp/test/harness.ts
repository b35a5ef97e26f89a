import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { NODE, OUTSIDE_TEMP, scratch, startLeanHost } from '@rondo/testkit'
import * as library from '@rondo/workflow-library'
import * as acp from '../src/index.ts'

/** A command gets the user's variables that it names. */
const NAMED = ['START', 'STATE', 'TURNS', 'UNMETERED', 'STUBBORN'].map(name => `FAKE_${name}="$FAKE_${name}"`).join(' ')
const PROGRAM = `'${NODE}' '${join(import.meta.dirname, 'fake-agent.mjs')}'`
export const FAKE = `${NAMED} ${PROGRAM}`

/** The prompt that makes the fake agent play these turns. */
export const play = (...turns) => `RUN ${JSON.stringify(turns)}`

/** A script's call of the fake agent. */
export const call = (turns, options = {}) => `agent(${JSON.stringify(play(...turns))}, ${JSON.stringify(options)})`

/** A real host whose children are the fake agent. They are in boxes only if `mode` says so, since each costs a Node. */
export async function startAcpHost({ env = '', mode = 'danger-full-access', config, journal, ...settings } = {}) {
  const [cwd, state] = [scratch({}, OUTSIDE_TEMP), scratch({ heard: '' }, OUTSIDE_TEMP)]
  const host = await startLeanHost({
    cwd,
    journal,
    model: () => ({ status: 400, message: "The host's model is not for children" }),
    config: { provider: 'acp', ...config },
    rows: { 'sandbox-policy': { mode, workspaceRoot: cwd } },
  })
  await host.ctx.plugin(library, {})
  await host.ctx.plugin(acp, { agent: `FAKE_STATE='${state}' ${env} ${PROGRAM}`, stateFolders: [state], ...settings })
  const heard = () =>
    readFileSync(join(state, 'heard'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map(line => JSON.parse(line))
  return { ...host, heard }
}
