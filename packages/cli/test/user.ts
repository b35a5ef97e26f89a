import { runRondo, scratch, startModel, startRondo } from '@rondo/testkit'
import { RunStore } from '@rondo/runs/journal/store'
import { createEnvironment } from '@rondo/workflow'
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
  const store = new RunStore(createEnvironment(cwd, { RONDO_HOME: home }))
  const given = ({ env, ...options } = {}) => ({ cwd, model, env: { RONDO_HOME: home, ...env }, ...options })
  const start = (args, options) => startRondo(args, given(options))
  const run = (args, options) => runRondo(args, given(options))
  const rondo = (...args) => run(args)
  // A detached run is nobody's child.
  onTestFinished(() => Promise.all(store.list().map(({ runId }) => store.stop(runId))))
  return {
    cwd,
    home,
    model,
    store,
    start,
    run,
    rondo,
    json: async (...args) => JSON.parse((await rondo(...args, '--json')).stdout),
    asked: () => model.requests.map(task),
    /** Types the first command that an ending printed, in some other folder. */
    follow({ stderr }, ...more) {
      const words = /^ {2}rondo (resume .*)$/m.exec(stderr)[1].match(/'[^']*'|\S+/g)
      return run([...words.map(word => word.replaceAll("'", '')), ...more], { cwd: scratch() })
    },
  }
}
