import { join } from 'node:path'
import { scratch, startModel, startRondo } from '@rondo/testkit'
import { RunStore } from '@rondo/runs/journal/store'
import { onTestFinished } from 'vitest'

/** Without the warning that a child gets when it runs for a second time. */
const task = ({ prompt }) => prompt.split('\n\n[An earlier attempt')[0]

/** Someone with a project, a home and a model, who types one command after another. */
export async function user(files, answer = ({ prompt }) => prompt) {
  const [cwd, home, model] = [
    scratch(files),
    scratch(),
    await startModel(request => answer({ ...request, prompt: task(request) })),
  ]
  const store = new RunStore(join(home, 'runs'))
  const start = (args, { env, ...options } = {}) =>
    startRondo(args, { cwd, model, env: { RONDO_HOME: home, ...env }, ...options })
  const rondo = (...args) => start(args).exit
  // A detached run is nobody's child.
  onTestFinished(() => Promise.all(store.list().map(({ runId }) => store.stop(runId))))
  return {
    cwd,
    home,
    model,
    store,
    start,
    rondo,
    json: async (...args) => JSON.parse((await rondo(...args, '--json')).stdout),
    asked: () => model.requests.map(task),
    /** Types the first command that an ending printed, in some other folder. */
    follow({ stderr }, ...more) {
      const words = /^ {2}rondo (resume .*)$/m.exec(stderr)[1].match(/'[^']*'|\S+/g)
      return start([...words.map(word => word.replaceAll("'", '')), ...more], { cwd: scratch() }).exit
    },
  }
}
