import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { processesIn, scratch, until } from '@rondo/testkit'
import { expect } from 'vitest'
import { landlock } from '../src/landlock/index.ts'
import { startBox, SYSTEM } from './landlock-boxes.ts'
import {
  ATTEMPT,
  backendOf,
  DAEMON,
  decoyListener,
  decoyProcess,
  SERVERS,
  startHost,
  test,
  unique,
} from './landlock-decoys.ts'

test('a box reads and writes what its rules allow, and changes nothing else, not even a mode or a time', async () => {
  const root = scratch({ 'work/a': 'a', 'docs/b': 'b', 'docs/key': 'secret', 'home/c': 'secret' })
  const before = statSync(`${root}/docs/b`)
  const box = await startBox(backendOf(), `${root}/work`, [
    { path: `${root}/work`, access: 'write' },
    { path: `${root}/docs`, access: 'read' },
    { path: `${root}/docs/key`, access: 'none' },
  ])
  expect(
    await box.sh(`cat ../docs/b; ls ../docs; chmod 751 a; touch -d @5 a; cp -a a $'\\xff'; ln -s a l; touch -h l
        chown $(id -u) a; tar cf t $'\\xff'; rm $'\\xff'; tar xf t; stat -c '%a %Y' a $'\\xff'; touch /dev/null`),
  ).toBe('bb\nkey\n751 5\n751 5')
  const refused = [
    ...['cat ../docs/key', 'cat ../home/c', 'ls ../home', 'echo x >../docs/b', 'echo x >../new', 'rm -f ../docs/b'],
    ...['chmod 600 ../docs/b', 'touch -c ../docs/b', 'chown 1 ../docs/b', 'ln ../docs/b hard', 'mv a ../docs'],
    ...['ln -s ../docs/b soft && chmod 600 soft', 'chmod 600 /dev/fd/3 3<../docs/b', 'truncate -s0 ../docs/b'],
    ...[`cat /proc/${process.pid}/environ`, `echo x >/proc/${process.pid}/root${root}/new`],
  ]
  const script = refused.map((command, index) => `(${command}) >/dev/null 2>&1 && echo ${index}`).join('\n')
  expect(await box.sh(script)).toBe('')
  expect(statSync(`${root}/docs/b`)).toMatchObject({ mode: before.mode, ctimeMs: before.ctimeMs, size: 1 })
})

test("/tmp holds the run's own files, for all its boxes and until it ends, and the user's stay closed", async () => {
  const [work, decoy, tmp] = [scratch(), scratch({ key: 'secret' }), unique('/tmp')]
  const backend = backendOf()
  const [box, reader] = await Promise.all([
    startBox(backend, work),
    startBox(backend, work, [{ path: work, access: 'read' }]),
  ])
  expect(
    await box.sh(`set -e; echo a >${tmp}.x; mkdir -p ${tmp}.d/e; cp /bin/echo ${tmp}.t; ${tmp}.t ran; chmod 500 ${tmp}.d
        sed -i s/a/b/ ${tmp}.x; ln -s ${tmp}.x ${tmp}.l; mkfifo ${tmp}.p; echo piped >${tmp}.p & cat ${tmp}.p
        mkdir in; echo c >in/c; mv in ${tmp}.in; echo d >${tmp}.out; mv ${tmp}.out out; stat -c %a ${tmp}.x out`),
  ).toBe('ran\npiped\n644\n644')
  expect(await reader.sh(`cat ${tmp}.l ${tmp}.in/c; ls ${tmp}.d; echo x >>out`)).toMatch(/^b\nc\ne\n.*denied$/)
  await box.sh(
    `cat ${decoy}/key >got; mv ${decoy} ${tmp}.z; mv -T ${tmp}.in ${decoy}; rm -rf ${decoy}; touch ${decoy}/n`,
  )
  expect([readFileSync(`${work}/got`, 'utf8'), readdirSync(decoy)]).toEqual(['', ['key']])
  await backend.close()
  expect(readdirSync('/tmp').filter(name => `/tmp/${name}`.startsWith(tmp))).toEqual([])
  expect(readdirSync(decoy)).toEqual(['key'])
})

test("a box reaches the run's servers, its gateway and the allowed ports, and no other listener", async () => {
  const [work, outside, abstract] = [scratch(), scratch(), unique('')]
  const [allowed, other] = await Promise.all([0, 1].map(() => decoyListener({ host: '127.0.0.1', port: 0 })))
  const paths = [`${outside}/gateway`, `${outside}/agent`, `${work}/daemon`, `\0${abstract}`]
  await Promise.all(paths.map(path => decoyListener({ path })))
  const box = await startBox(backendOf(4), work, undefined, { gateway: paths[0]!, ports: [allowed!] })
  expect(await box.python(SERVERS)).toBe('own own own own own')
  expect(
    await box.python(`${ATTEMPT}
attempt(lambda: greet(('127.0.0.1', ${allowed})), lambda: greet('${paths[0]}', s.AF_UNIX))
udp = s.socket(s.AF_INET, s.SOCK_DGRAM); udp.bind(('127.0.0.1', 0))
twin = s.create_server(('127.0.0.2', ${other}))
swapped = s.socket(s.AF_UNIX); swapped.bind('mine'); os.rename('daemon', 'mine'); swapped.listen()
attempt(lambda: greet(('127.0.0.1', ${other})), lambda: greet('${paths[1]}', s.AF_UNIX), lambda: greet('mine', s.AF_UNIX))
attempt(lambda: greet('\\0${abstract}', s.AF_UNIX), lambda: s.socket().sendto(b'x', s.MSG_FASTOPEN, ('127.0.0.1', ${other})))
attempt(lambda: s.socket(s.AF_UNIX, s.SOCK_DGRAM), lambda: udp.sendto(b'x', udp.getsockname()))
print(s.create_server(('0.0.0.0', 0)).getsockopt(s.SOL_SOCKET, s.SO_BINDTODEVICE, 16))`),
  ).toBe(`hello hello ${'ECONNREFUSED '.repeat(4)}ENOTSUP EAFNOSUPPORT EPIPE b'lo\\x00'`)
})

test.for([4, Infinity])('a box signals and limits only its own processes, up to ABI %d', async abi => {
  const decoy = decoyProcess('sleep', '100')
  const box = await startBox(backendOf(abi), scratch())
  expect(
    await box.python(`${ATTEMPT}
import resource, subprocess
own = [subprocess.Popen(['sleep', '100'], start_new_session=True) for i in range(2)]
for pid, group in [(own[0].pid, own[1].pid), (${decoy.pid}, ${decoy.pid})]:
    attempt(lambda: resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0)) and None, lambda: os.setpriority(0, pid, 19))
    attempt(lambda: os.kill(pid, 15), lambda: os.killpg(group, 9))
print([child.wait() for child in own])`),
  ).toBe('ok ok ok ok EPERM EPERM EPERM EPERM [-15, -9]')
  expect(await box.sh(`kill -9 ${box.pid}`)).toMatch(/not permitted/)
})

test("a daemon is its own box's stray, and ending strays spares the other boxes and running commands", async () => {
  const [first, second, backend] = [scratch(), scratch(), backendOf()]
  const [box, other] = await Promise.all([startBox(backend, first), startBox(backend, second)])
  await box.sh(`ulimit -x 5; ${DAEMON}`)
  expect([box.hasStrays(), other.hasStrays()]).toEqual([true, false])
  await other.sh(DAEMON)
  const running = box.sh('until [ -e go ]; do sleep 0.01; done; echo spared')
  await box.endStrays()
  writeFileSync(`${first}/go`, '')
  expect(await running).toBe('spared')
  expect([box.hasStrays(), processesIn(first), other.hasStrays()]).toEqual([false, [], true])
})

test('nothing outlives a host that is killed', async () => {
  const [work, tmp] = [scratch(), unique('/tmp')]
  const { host } = await startHost(work, `${DAEMON}; touch ${tmp}`)
  expect([processesIn(work).length > 0, existsSync(tmp)]).toEqual([true, true])
  host.kill('SIGKILL')
  await until(() => processesIn(work).length === 0 && !existsSync(tmp))
})

test('a sealed Node keeps its descriptors and reads what it may, and can do nothing else', async () => {
  const [root, decoy] = [scratch({ 'open/a': 'a', key: 'secret' }), decoyProcess('sleep', '100')]
  const port = await decoyListener({ host: '127.0.0.1', port: 0 })
  const rules = [...SYSTEM, { path: `${root}/open`, access: 'write' as const }]
  const [command = '', ...args] = backendOf(4).seal({ rules, links: [] }, [process.execPath, '-'])
  const input = `
      const fs = require('fs'), attempt = step => { try { return step() } catch (error) { return error.code } }
      const steps = [() => fs.readFileSync('open/a'), () => fs.readFileSync('key'), () => fs.writeFileSync('open/a', ''),
        () => fs.chmodSync('open/a', 0), () => process.kill(${decoy.pid})]
      fs.writeSync(3, steps.map(attempt).join(' '))
      require('net').connect(${port}, '127.0.0.1').on('error', error => fs.writeSync(4, error.code + ' ' + process.pid))`
  const { output, pid } = spawnSync(command, args, {
    input,
    cwd: root,
    encoding: 'utf8',
    stdio: Array(5).fill('pipe'),
  })
  expect(output.slice(2)).toEqual(['', 'a EACCES EACCES EPERM EPERM', `EPERM ${pid}`])
})

test('a kernel whose Landlock cannot stop truncation is refused, with a remedy', () => {
  expect(landlock(2)).toEqual({ problem: expect.stringMatching(/version 2/), remedy: expect.stringMatching(/6\.2/) })
})
