// Only the last test runs Seatbelt. The others hold what can be known without a Mac.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { scratch } from '@rondo/testkit'
import { isInside } from '@rondo/workflow'
import { expect, onTestFinished, test } from 'vitest'
import { prove } from '../src/proof.ts'
import { accessOf, rulesFor } from '../src/rules.ts'
import { portsIn, scratchIn } from '../src/seatbelt/index.ts'
import { killMembers } from '../src/seatbelt/members.ts'
import { boxProfile, sealedProfile } from '../src/seatbelt/profile.ts'

const WORK = '/Users/me/a "b") (allow default) \\\n'
const rules = [
  ...rulesFor('none', [`${WORK}/deep/secret`, '/usr/closed']),
  ...rulesFor('write', [WORK, '/private/tmp/run/tmp']),
  ...rulesFor('read', ['/usr', `${WORK}/deep/secret/open`]),
]
const machine = {
  scratch: ['/private/tmp/'],
  taken: ['/private/tmp/run', '/private/tmp/users'],
  ports: [22, 5432],
  badge: '/records/box/badge',
}
const network = { gateway: '/private/tmp/run/1.sock', ports: [5432] }
const box = boxProfile({ rules, network }, machine)

/** What the last statement that names `operation` and matches `subject` says. */
function allows({ text, parameters }, operation, subject) {
  const fits = { literal: (a, b) => a === b, subpath: isInside, prefix: (a, b) => a.startsWith(b) }
  const matches = line =>
    [...line.matchAll(/\((literal|subpath|prefix) \(param "(\w+)"/g)].some(([, filter, name]) =>
      fits[filter](subject, parameters[name]),
    ) ||
    [...line.matchAll(/ ip "(.*?)"/g)].some(([, pattern]) =>
      new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(subject),
    )
  const decisive = text.split('\n').findLast(line => line.includes(` ${operation} `) && matches(line))
  return decisive?.startsWith('(allow') ?? false
}

test('each path has the access of its longest rule, for files, hard links and sockets alike', () => {
  const paths = [...rules.flatMap(({ path }) => [path, `${path}/x`, `${path}x`]), '/Users/me/.ssh/id']
  for (const path of paths) {
    const [reads, writes] = [accessOf(rules, path) !== 'none', accessOf(rules, path) === 'write']
    const operations = ['file-read*', 'file-write*', 'file-link', 'network-outbound']
    expect(
      operations.map(operation => allows(box, operation, path)),
      path,
    ).toEqual([reads, writes, writes, writes])
    expect(
      operations.map(operation => allows(sealedProfile(rules), operation, path)),
      path,
    ).toEqual([reads, false, false, false])
  }
})

test('a profile denies by default, is well formed, and holds no path of the user', () => {
  for (const { text, parameters } of [box, sealedProfile(rules)]) {
    expect(text).toMatch(/^\(version 1\)\n\(deny default\)\n/)
    expect(text).not.toMatch(/Users|allow default|SecurityServer|securityd|launchservices|appleevent|lsopen|procargs/)
    expect(Object.values(parameters)).toContain(WORK)
    for (const line of text.split('\n')) expect(line.split('(').length, line).toBe(line.split(')').length)
  }
  expect(sealedProfile(rules).text).not.toMatch(/allow (process-fork|signal|network|mach|system-socket)/)
})

test('a closed path cannot be moved out from under its rule, and other folders can be moved', () => {
  const pinned = [...box.text.matchAll(/deny file-write-unlink \(literal \(param "(\w+)"/g)]
  expect(pinned.map(([, name]) => box.parameters[name]).sort()).toEqual([WORK, `${WORK}/deep`, '/private/tmp/run/tmp'])
})

test('new names in /tmp can be used, and what was there cannot', () => {
  expect(['new', 'users/x', 'run/git-0'].map(name => allows(box, 'file-write*', `/private/tmp/${name}`))).toEqual([
    true,
    false,
    false,
  ])
  const folder = scratch({ 'tmp.a': '', other: '' })
  expect(scratchIn([[folder, 'tmp.']])).toEqual({ scratch: [`${folder}/tmp.`], taken: [`${folder}/tmp.a`] })
})

test.each([
  [network, [true, false, true, false, true, false]],
  [{ ...network, ports: 'all' }, [true, true, true, false, true, false]],
  ['open', [true, true, true, true, false, false]],
])('with the network %j a box reaches only what that allows', (network, expected) => {
  const targets = [
    'localhost:3000',
    'localhost:22',
    'localhost:5432',
    'example.com:443',
    '/private/tmp/run/1.sock',
    '/private/tmp/new.sock',
  ]
  expect(targets.map(target => allows(boxProfile({ rules, network }, machine), 'network-outbound', target))).toEqual(
    expected,
  )
})

test("the machine's ports are those that anything but a box listens on", () => {
  const netstat = `Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  192.168.1.2.50000      192.0.2.1.443          ESTABLISHED
tcp46      0      0  *.3000                 *.*                    LISTEN
tcp6       0      0  ::1.5432               *.*                    LISTEN
tcp4       0      0  *.22                   *.*                    LISTEN
udp4       0      0  127.0.0.1.53           *.*
udp4       0      0  *.*                    *.*`
  const lsof = 'p7\nf20\nn*:3000\np8\nf5\nn[::1]:5432\nf6\nn127.0.0.1:8080\n'
  expect(portsIn(netstat, lsof, pid => pid === 7)).toEqual([5432, 22, 53, 8080])
})

test('only a process that can read the badge, and not the file beside it, is killed', async () => {
  const reads = [['badge'], ['badge', 'control'], []]
  const children = reads.map(() => spawn('sleep', ['600']))
  onTestFinished(() => children.forEach(child => child.kill()))
  const ended = once(children[0], 'exit')
  const kernel = {
    pids: () => children.filter(child => !child.signalCode).map(child => child.pid),
    canRead: (pid, path) =>
      (reads[children.findIndex(child => child.pid === pid)] ?? reads[1]).includes(path.slice('/box/'.length)),
  }
  await killMembers({ ...kernel, canRead: (_, path) => path.endsWith('badge') }, '/box', 'all')
  await Promise.all([killMembers(kernel, '/box', 'all'), ended])
  expect(children.map(child => child.signalCode)).toEqual(['SIGKILL', null, null])
})

test.runIf(process.platform === 'darwin')('every row holds on this Mac', async () => {
  expect((await prove(process)).proofs.filter(({ holds }) => !holds)).toEqual([])
})
