import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, scratch, startLeanHost } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { Transcripts } from '../src/transcript.ts'

test.for(['none', 'zstd'])(
  'a session is read in mid-answer and left as it was, with compression %s',
  async compression => {
    const home = scratch()
    const root = join(home, 'sessions')
    const { parent, say } = await startLeanHost({
      rows: { 'session-persistence-jsonl': { root, compression } },
      model: ({ exchanges }) =>
        exchanges.length === 0
          ? callTool('bash', { command: 'echo hello', description: 'Greet' })
          : { text: 'It said hel', ending: 'stall' },
    })
    void say('Greet')
    const transcripts = new Transcripts(createEnvironment(home, { RONDO_HOME: scratch(), DSH_HOME: home }))
    const read = async () => (await transcripts.read(parent.id))?.filter(({ kind }) => kind !== 'context')
    await expect.poll(read, { timeout: 30_000 }).toMatchObject([
      { kind: 'prompt', text: 'Greet' },
      {
        kind: 'tool',
        name: 'bash',
        input: expect.stringContaining('echo hello'),
        output: expect.stringContaining('hello'),
      },
      { kind: 'answer', text: 'It said hel' },
    ])

    const stored = () => readFileSync(join(root, globSync('*/*/session.*', { cwd: root })[0]))
    const before = stored()
    await read()
    expect(stored()).toEqual(before)
    expect(await transcripts.read('../unknown')).toBeUndefined()
  },
)
