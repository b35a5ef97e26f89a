import { symlinkSync } from 'node:fs'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { checkGrants } from '../src/grants.ts'

function place() {
  const home = scratch({ 'data/a': '', '.rondo/runs/x': '', 'project/b': '' })
  symlinkSync('../data', `${home}/project/link`)
  symlinkSync('../.rondo', `${home}/project/records`)
  return createEnvironment(`${home}/project`, { HOME: home, DB: 'hunter2', EMPTY: '' })
}

test('paths become real, and each grant is given once', () => {
  const options = place()
  const given = { read: ['~/data', 'link', '~'], write: ['.'], hosts: ['a.example:8443', '*'], env: ['DB', 'EMPTY'] }
  const { HOME } = options.env
  expect(checkGrants(given, options)).toEqual({ ...given, read: [`${HOME}/data`, HOME], write: [options.cwd] })
})

test.each([
  [{ read: ['nothing'] }, /^--allow-read: .*nothing does not exist/],
  [{ read: [''] }, /empty/],
  [{ read: ['records/runs'] }, /keeps its records there/],
  [{ read: ['/proc/self/cwd'] }, /way out of the sandbox/],
  [{ write: ['/'] }, /Writing to \/ cannot/],
  [{ write: [import.meta.dirname] }, /change Rondo itself/],
  [{ hosts: ['https://a.example/x'] }, /^--allow-host: .*a\.example/],
  [{ env: ['DB=hunter2'] }, /^(?!.*hunter2).*no value/],
  [{ env: ['hunter2'] }, /^(?!.*hunter2).*Leave out the \$/],
  [{ env: ['a b'] }, /name of a variable/],
  [{ env: ['OPENAI_API_KEY'] }, /model's key/],
  [{ env: ['UNSET'] }, /UNSET is not set/],
])('what cannot be allowed is refused: %j', (given, message) => {
  expect(() => checkGrants(given, place())).toThrow(
    expect.objectContaining({ code: 'INVALID_ARGUMENT', message: expect.stringMatching(message) }),
  )
})

test('a file may name a variable that is not set, and its mistakes name it', () => {
  const options = { ...place(), source: 'rondo.yml' }
  expect(checkGrants({ env: ['UNSET'] }, options).env).toEqual(['UNSET'])
  expect(() => checkGrants({ write: ['nothing'] }, options)).toThrow(/^rondo\.yml: allow-write: /)
})
