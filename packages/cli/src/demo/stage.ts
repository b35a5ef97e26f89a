import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import type { ModelFunction, ModelRequest, StartRequest } from '@rondo/host'
import { WorkflowError } from '@rondo/workflow'
import type { Status } from '../exit.ts'
import { withRondo } from '../rondo.ts'
import { note } from '../terminal.ts'
import { watch } from '../watch.ts'

const UNCONFINED = `- name: cordis:include
  config: { path: default, patches: [{ id: sandbox-policy, config: { mode: danger-full-access } }] }`

export interface Demo {
  name: string
  /** Tells a newcomer what is about to happen. */
  introduction: string
  /** The project to work on, by path. */
  files: Record<string, string>
  model: ModelFunction
  request: StartRequest
  /** What a person sends the run while the model is answering this request, if anything. */
  message?: (request: ModelRequest) => string | undefined
}

/** Plays a demo on the default preset, in a scratch folder and with a scratch home. None of the user's keys is read. */
export async function stageDemo({ files, request, ...demo }: Demo, signal: AbortSignal): Promise<Status> {
  const scratch = mkdtempSync(join(tmpdir(), 'rondo-demo-'))
  const clean = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
  // A second Ctrl-C ends the process without unwinding.
  process.once('exit', clean)
  try {
    const cwd = join(scratch, 'project')
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true })
      writeFileSync(join(cwd, path), text)
    }
    // The sample's commands need a Node, and this is one.
    const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter)
    const env = { ...process.env, PATH, TMPDIR: scratch, RONDO_HOME: join(scratch, 'home') }
    let say: ((text: string) => Promise<unknown>) | undefined
    const model: ModelFunction = async asked => {
      const text = demo.message?.(asked)
      if (text) await say?.(text)
      return demo.model(asked)
    }
    const play = (preset?: string) =>
      withRondo({ preset }, { cwd, env, model, signal }, async rondo => {
        const run = await rondo.start(request)
        say = text => {
          note(`\nIn another terminal, you type: rondo say ${run.id} "${text}"`)
          return rondo.send(run.id, { type: 'say', text })
        }
        return watch(run, { throwaway: true })
      })
    return await play().catch((error: unknown) => {
      if (!(error instanceof WorkflowError) || error.code !== 'SANDBOX_UNAVAILABLE') throw error
      // Every command of a demo is one of its own, so it need not wait for a sandbox.
      note(`  ! ${error.message}\n  ! The demo goes on without one. A run on a real model would not.`)
      writeFileSync(join(scratch, 'unconfined.yml'), UNCONFINED)
      return play(join(scratch, 'unconfined.yml'))
    })
  } finally {
    process.off('exit', clean)
    clean()
  }
}
