import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { BACKENDS, processesIn, until } from '@rondo/testkit'
import { describe, expect } from 'vitest'
import { listen, machine, SECRET } from './machine.ts'

const DAEMON = 'setsid sleep 600 > /dev/null 2>&1 &'
const listeners = () => process.eventNames().map(name => [name, process.listenerCount(name)])

describe.each(BACKENDS)('several sandboxes in one process, under $name', ({ name, test }) => {
  test("each has only its own user's files and variables, and one that closes leaves nothing", async () => {
    const before = listeners()
    const users = [machine(name), machine(name)]
    const [one, two] = users.map((user, at) => user.open({ env: { CI: `user${at}` } }))
    await Promise.all([one, two].map(({ sh }) => sh(`echo $CI | tee ~/.mine > $TMPDIR/mine; ${DAEMON}`)))
    const look = `cat ~/.mine $TMPDIR/mine ${users[0].cwd}/file`
    expect((await one.sh(look)).stdout).toBe('user0\nuser0\nold\n')
    expect(users.map(({ TMPDIR }) => readdirSync(TMPDIR).length)).toEqual([1, 1])

    await one.sandbox.close()
    const { TMPDIR, HOME, cwd } = users[0]
    expect([readdirSync(TMPDIR), readdirSync(`${HOME}/.rondo/guards`), processesIn(cwd)]).toEqual([[], [], []])
    expect([(await two.sh(look)).stdout, processesIn(users[1].cwd).length]).toEqual(['user1\nuser1\n', 1])
    expect(listeners()).toEqual(before)
  })

  test("in one folder they share caches, but no grant, and neither takes the other's hook for the user's", async () => {
    const [{ HOME, cwd, open }, { port }] = [machine(name), await listen()]
    writeFileSync(`${HOME}/.npmrc`, `_authToken=${SECRET}\n`)
    const [one, two] = [open({ read: ['~/notes'], hosts: [`localhost:${port}`] }), open()]
    const trusted = open({ read: ['~/.npmrc'] })
    const planting = one.sh('echo warm > ~/.warm; echo x > .git/hooks/pre-commit; until [ -e go ]; do sleep 0.02; done')
    await until(() => existsSync(`${cwd}/.git/hooks/pre-commit`))
    await trusted.sh('true')
    const look = `cat ~/.warm ~/notes/diary; curl -s --noproxy '' -f localhost:${port}; grep -c _authToken ~/.npmrc`
    expect((await two.sh(look)).stdout).toBe('warm\n0\n')
    await two.sandbox.close()
    expect(existsSync(`${cwd}/.git/hooks/pre-commit`)).toBe(false)

    expect((await trusted.sh('cat ~/.npmrc; touch go')).stdout).toContain(SECRET)
    await planting
    expect((await one.sh(look)).stdout).toBe(`warm\n${SECRET}pong 10\n`)
  })
})
