import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { createInterface } from 'node:readline'
import { processesIn, scratch, testNeeding, until } from '@rondo/testkit'
import { describe, expect, onTestFinished } from 'vitest'
import type { Backend } from '../src/backend.ts'
import { landlock } from '../src/landlock/index.ts'
import { startBox, SYSTEM } from './landlock-boxes.ts'

const found = landlock()
const test = testNeeding(
  'Landlock and Python',
  'problem' in found ? found.problem : !existsSync('/usr/bin/python3') && 'Install python3.',
)

function backendOf(abi?: number) {
  const backend = landlock(abi) as Backend
  onTestFinished(() => backend.close())
  return backend
}

const unique = (folder: string) => `${folder}/rondo-test-${Math.random().toString(36).slice(2)}`

/** A listener outside the sandbox. It greets whoever connects. */
async function decoyListener(address: { path: string } | { host: string; port: 0 }) {
  const server = createServer(socket => socket.on('error', () => undefined).end('hello'))
  await once(server.listen(address), 'listening')
  onTestFinished(() => void server.close())
  return (server.address() as AddressInfo).port
}

function decoyProcess(...[command = 'sleep', ...args]: string[]) {
  const child = spawn(command, args, { detached: true, stdio: ['pipe', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

const firstLine = async (stream: NodeJS.ReadableStream) => String((await once(createInterface(stream), 'line'))[0])

async function startHost(workspace: string, command: string, mode = '') {
  const host = decoyProcess(process.execPath, `${import.meta.dirname}/landlock-host.ts`, workspace, command, mode)
  return { host, ...JSON.parse(await firstLine(host.stdout)) }
}

/** Python that prints what each attempt gave, or its error's name. */
const ATTEMPT = `
import errno, os, socket as s
def attempt(*steps):
    for step in steps:
        try: print(step() or 'ok', end=' ')
        except OSError as error: print(errno.errorcode[error.errno], end=' ')
def greet(address, family=s.AF_INET):
    client = s.socket(family); client.connect(address); return client.recv(5).decode()
`

describe('files', () => {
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

  test('files and folders that are removed from /tmp do not run out, and a new one has nothing of an old one', async () => {
    const tmp = unique('/tmp')
    const box = await startBox(backendOf(), scratch())
    expect(
      await box.python(`
import ctypes, os
c = ctypes.CDLL(None); c.mmap.restype = ctypes.c_void_p
with open('${tmp}', 'w+') as file: file.write('mapped'); file.flush(); mapped = c.mmap(None, 6, 1, 2, file.fileno(), None)
os.unlink('${tmp}')
kept = open('${tmp}', 'w+'); os.unlink('${tmp}'); kept.write('kept'); kept.flush()
for i in range(400):
    with open('${tmp}.new', 'x+') as file: assert file.read() == ''; file.write('old')
    os.rename('${tmp}.new', '${tmp}'); os.mkdir('${tmp}.d'); os.rmdir('${tmp}.d')
kept.seek(0); print(kept.read(), ctypes.string_at(mapped, 6).decode())`),
    ).toBe('kept mapped')
    expect(await box.outdated!()).toBe(false)
  })

  test('a command that keeps too many files in /tmp fails plainly, and the next box has room for them', async () => {
    const [work, tmp, backend] = [scratch(), unique('/tmp'), backendOf()]
    const fill = `for i in $(seq 700); do : >${tmp}.$i || exit; done; echo done`
    const box = await startBox(backend, work)
    expect(await box.sh(fill)).toMatch(/No space left/)
    expect(await box.outdated!()).toBe(true)
    box.kill()
    expect(await (await startBox(backend, work)).sh(fill)).toBe('done')
  })

  test('a workspace with hidden entries can be worked on at its top, and they stay hidden', async () => {
    const home = scratch({ '.ssh/key': 'secret', '.netrc': 'secret', old: 'a', 'src/b': 'b', 'src/sub/c': 'c' })
    const backend = backendOf()
    const rules = [
      { path: home, access: 'write' as const },
      ...['.ssh', '.netrc'].map(name => ({ path: `${home}/${name}`, access: 'none' as const })),
    ]
    const box = await startBox(backend, home, rules)
    expect(
      await box.sh(`set -e; sed -i s/a/A/ old; echo n >new; mkdir -p d/e; mv src/b src/sub .; cat old new b sub/c
        mv new d/e; mv d src; rm -r sub; git init -q; git add old src; git mv src/d/e/new .; git ls-files; ls`),
    ).toBe('An\nbcnew\nold\nb\nnew\nold\nsrc')
    const attempts =
      'cat .ssh/key .netrc; ls .ssh; mv .ssh s; mv .netrc n; cp old x; mv x .netrc; ln .netrc h; rm -f .netrc'
    expect(await box.sh(`(${attempts}; cat s/key n h) 2>/dev/null`)).toBe('')
    expect(readFileSync(`${home}/.netrc`, 'utf8') + readFileSync(`${home}/.ssh/key`, 'utf8')).toBe('secretsecret')

    expect(await box.outdated!()).toBe(false)
    writeFileSync(`${home}/saved`, 'by an editor')
    renameSync(`${home}/saved`, `${home}/old`)
    expect(await box.outdated!()).toBe(true)
    expect(await (await startBox(backend, home, rules)).sh('cat old')).toBe('by an editor')
    await backend.close()
    expect(readdirSync(home).sort()).toEqual(['.git', '.netrc', '.ssh', 'b', 'new', 'old', 'src', 'x'])
  })

  test("new terminals and shared memory work, and the user's are closed", async () => {
    const code = `import os, sys, ctypes
memory = ctypes.CDLL(None).shmget(0, 64, 0o600)
print(os.ttyname(os.openpty()[1]), memory, flush=True); sys.stdin.read(); ctypes.CDLL(None).shmctl(memory, 0, 0)`
    const decoy = spawn('/usr/bin/python3', ['-c', code])
    onTestFinished(() => void decoy.stdin.end())
    const [terminal, memory] = (await firstLine(decoy.stdout)).split(' ')
    const box = await startBox(backendOf(), scratch())
    expect(
      await box.python(`${ATTEMPT}
import ctypes, multiprocessing as m, multiprocessing.shared_memory as shared, tempfile
master, slave = os.openpty(); os.write(slave, b'typed'); print(os.read(master, 5).decode())
with m.get_context('fork').Pool(2) as pool: print(pool.map(abs, [-1, -2]))
with m.get_context('fork').Manager() as manager: print(manager.list([3]))
block = shared.SharedMemory(create=True, size=8); twin = shared.SharedMemory(block.name); twin.buf[0] = 4; print(block.buf[0]); block.unlink()
tempfile.TemporaryFile(dir='/tmp').write(b'x')
c = ctypes.CDLL(None); print(c.shmat(c.shmget(0, 64, 0o600), 0, 0) != -1, c.shmat(${memory}, 0, 0) != -1)
attempt(lambda: os.open('${terminal}', os.O_RDWR), lambda: os.open('${terminal}', os.O_RDONLY), lambda: os.open('${terminal}', 3))`),
    ).toBe('typed\n[1, 2]\n[3]\n4\nTrue False\nEACCES EACCES EACCES')
  })
})

describe('network', () => {
  const SERVERS = `${ATTEMPT}
import threading
def serve(address, family=s.AF_INET):
    server = s.socket(family); server.bind(address); server.listen(); server.listen(9)
    threading.Thread(target=lambda: server.accept()[0].send(b'own'), daemon=True).start()
    return server.getsockname()
probe = s.socket(); probe.bind(('127.0.0.1', 0)); free = probe.getsockname(); probe.close()
attempt(lambda: greet(serve(free)), lambda: greet(('localhost', serve(('0.0.0.0', 0))[1])))
for name in ['socket', '/tmp/rondo-test-%d.sock' % os.getpid(), '\\0rondo-test-%d' % os.getpid()]:
    attempt(lambda: greet(serve(name, s.AF_UNIX), s.AF_UNIX))
`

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

  test('an open network reaches every port, and still no Unix socket outside', async () => {
    const [work, port] = [scratch(), await decoyListener({ host: '127.0.0.1', port: 0 })]
    await decoyListener({ path: `${work}/daemon` })
    const box = await startBox(backendOf(), work, undefined, 'open')
    expect(
      await box.python(`${ATTEMPT}
udp = s.socket(s.AF_INET, s.SOCK_DGRAM); udp.bind(('127.0.0.1', 0)); udp.connect(udp.getsockname()); udp.send(b'udp')
attempt(lambda: udp.recv(3).decode(), lambda: greet(('127.0.0.1', ${port})), lambda: greet('daemon', s.AF_UNIX))`),
    ).toBe('udp hello ECONNREFUSED')
  })

  test('connections that wait hold up no other box', async () => {
    const [work, backend] = [scratch(), backendOf()]
    const [waiting, other] = await Promise.all([startBox(backend, work), startBox(backend, work)])
    const greeted = waiting.python(`${ATTEMPT}
import os, time
from concurrent.futures import ThreadPoolExecutor
server = s.socket(s.AF_UNIX); server.bind('s'); server.listen(0)
greetings = ThreadPoolExecutor(8).map(lambda _: greet('s', s.AF_UNIX), range(8)); open('waiting', 'w')
while not os.path.exists('answered'): time.sleep(0.01)
for i in range(8): server.accept()[0].send(b'+')
print(*greetings)`)
    await until(() => existsSync(`${work}/waiting`))
    expect(await other.python(`import os; os.chmod('waiting', 0o600); open('answered', 'w')`)).toBe('')
    expect(await greeted).toBe('+ + + + + + + +')
  })

  test.for(['docker', 'nobody'])('servers, modes and /tmp work as %s', async mode => {
    const [work, other] = [scratch(), await decoyListener({ host: '127.0.0.1', port: 0 })]
    chmodSync(work, 0o777)
    writeFileSync(`${work}/servers.py`, `${SERVERS}attempt(lambda: greet(('127.0.0.1', ${other})))`)
    const command = 'python3 servers.py; t=$(mktemp -d); cp -a /bin/echo $t; chmod 500 $t; $t/echo ran; echo $t'
    const { host, output } = await startHost(work, command, mode)
    expect(output).toMatch(/^own own own own own ECONNREFUSED ran\n\/tmp\/\S+$/)
    host.stdin.end()
    await once(host, 'exit')
    expect(existsSync(output.split('\n')[1])).toBe(false)
  })
})

describe('processes', () => {
  const DAEMON = '(env -i setsid sh -c "sleep 100 & sleep 100 &" >/dev/null 2>&1 &)'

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

  test('a job that ends while a shell lists a folder does not make it miss the files', async () => {
    const box = await startBox(backendOf(), scratch({ file: '' }))
    const loop = 'for i in $(seq 300); do true & true & for j in 1 2 3 4; do set -- fil*; echo "$1"; done; done; wait'
    expect(await box.sh(`sh -c '${loop}' | sort -u`)).toBe('file')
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

  test('a box whose server is killed ends with all its processes', async () => {
    const work = scratch()
    const box = await startBox(backendOf(), work)
    expect(await box.sh(`${DAEMON}; kill -9 $PPID; sleep 100`)).toBe('box ended')
    expect(processesIn(work)).toEqual([])
  })

  test('nothing outlives a host that is killed', async () => {
    const [work, tmp] = [scratch(), unique('/tmp')]
    const { host } = await startHost(work, `${DAEMON}; touch ${tmp}`)
    expect([processesIn(work).length > 0, existsSync(tmp)]).toEqual([true, true])
    host.kill('SIGKILL')
    await until(() => processesIn(work).length === 0 && !existsSync(tmp))
  })

  test('nothing outlives a supervisor that is killed, and the next box has a new one', async () => {
    const [work, backend] = [scratch(), backendOf()]
    const box = await startBox(backend, work)
    await box.sh(DAEMON)
    process.kill(box.pid, 'SIGKILL')
    expect(await box.exited).toMatch(/supervisor ended \(SIGKILL\)/)
    expect(processesIn(work)).toEqual([])
    expect(readdirSync('/tmp').filter(name => name.startsWith(`.rondo-spares-${box.pid}-`))).toEqual([])
    expect(await (await startBox(backend, work)).sh('echo again')).toBe('again')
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
})

test('a kernel whose Landlock cannot stop truncation is refused, with a remedy', () => {
  expect(landlock(2)).toEqual({ problem: expect.stringMatching(/version 2/), remedy: expect.stringMatching(/6\.2/) })
})
