import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { OUTSIDE_TEMP, scratch } from '@rondo/testkit'
import { createEnvironment, trustedPath } from '@rondo/workflow'
import { beforeEach, expect, test, vi } from 'vitest'
import { apply, ignoring, sh, useNewHome, worktreesOf } from './repository.ts'

beforeEach(useNewHome)

test('the host runs no program that an agent can have put on the user’s PATH', async () => {
  const [marks, other] = [scratch(), scratch({ 'env/pyvenv.cfg': '' }, OUTSIDE_TEMP)]
  const cwd = ignoring(['bin/'], `ln -s "$PWD" ${other}/alias`)
  const folders = [`${cwd}/bin`, `${other}/alias/bin`, `${other}/env/bin`, `${other}/node_modules/.bin`, 'bin']
  sh(
    cwd,
    `for folder in ${folders.join(' ')}; do for name in git cp find rm chmod; do mkdir -p $folder
      printf '#!/bin/sh\\n: > ${marks}/%s\\n' $name > $folder/$name; chmod +x $folder/$name
    done; done`,
  )
  const PATH = [...folders, process.env.PATH].join(':')
  vi.stubEnv('PATH', PATH)
  const worktree = await worktreesOf(join(cwd, 'src')).reserve('child')()
  sh(worktree.cwd, 'echo last >> ../a.txt; mkdir -m 500 locked')
  const branch = { ...(await worktree.keep()), finished: true }
  await worktree.remove()
  sh(cwd, 'sed -i 1s/1/first/ a.txt')
  await apply(cwd, [branch])
  expect(sh(cwd, 'cat a.txt')).toMatch(/^first\n.*last\n$/s)
  expect([readdirSync(marks), process.env.PATH]).toEqual([[], PATH])
})

test('programs installed elsewhere are still found, even from the home folder or the root', () => {
  const home = scratch({}, OUTSIDE_TEMP)
  const hostPath = (places, PATH) => trustedPath(createEnvironment(scratch(), { HOME: home, PATH }), places)
  const installed = `/opt/git/bin:${home}/.nix-profile/bin`
  for (const place of [home, '/'])
    expect(hostPath([place], `${home}/bin:${installed}`)).toBe(`${installed}:/usr/bin:/bin`)
  expect(hostPath([`${home}/app`], `${home}/bin`)).toBe(`${home}/bin:/usr/bin:/bin`)
})
