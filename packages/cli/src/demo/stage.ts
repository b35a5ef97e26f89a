import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { type ModelScript, serveModel } from '@rondo/host/scripted-model'
import { WorkflowError } from '@rondo/workflow'
import type { Status } from '../exit.ts'
import { type Host, withHost } from '@rondo/host/host'
import { planHost } from '@rondo/host/plan'
import { note } from '../terminal.ts'

export interface Demo {
  name: string
  /** Tells a newcomer what is about to happen. */
  introduction: string
  /** The project to work on, by path. */
  files: Record<string, string>
  model: ModelScript
  play(host: Host): Promise<Status>
}

/** Plays a demo on the default preset, in a scratch folder and with a scratch home. None of the user's keys is read. */
export async function stageDemo(demo: Demo, signal: AbortSignal): Promise<Status> {
  const server = await serveModel(demo.model)
  const before = { cwd: process.cwd(), temp: tmpdir() }
  const scratch = mkdtempSync(join(before.temp, 'rondo-demo-'))
  const clean = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
  // A second Ctrl-C ends the process without unwinding.
  process.once('exit', clean)
  try {
    const project = join(scratch, 'project')
    for (const [path, text] of Object.entries(demo.files)) {
      mkdirSync(dirname(join(project, path)), { recursive: true })
      writeFileSync(join(project, path), text)
    }
    process.chdir(project)
    // dsh leaves a folder of its own in the temp folder.
    process.env.TMPDIR = scratch
    // The sample's commands need a Node, and this is one.
    process.env.PATH = [dirname(process.execPath), process.env.PATH].join(delimiter)
    // The lightest adapter. Its address and key are the stand-in's.
    const env = { DEEPSEEK_API_KEY: 'none', DEEPSEEK_BASE_URL: server.url }
    const plan = await planHost({ preset: 'default' }, env)
    const model = { ...plan.model, label: 'a scripted model', env }
    const play = () =>
      withHost({ ...plan, model, home: join(scratch, 'home'), throwaway: true }, signal, host => demo.play(host))
    return await play().catch((error: unknown) => {
      if (!(error instanceof WorkflowError) || error.code !== 'SANDBOX_UNAVAILABLE') throw error
      // Every command of a demo is one of its own, so it need not wait for a sandbox.
      note(`  ! ${error.message}\n  ! The demo goes on without one. A run on a real model would not.`)
      for (const row of plan.rows) if (row.id === 'sandbox-policy') row.config = { mode: 'danger-full-access' }
      return play()
    })
  } finally {
    process.chdir(before.cwd)
    process.env.TMPDIR = before.temp
    clean()
    await server.close()
  }
}
