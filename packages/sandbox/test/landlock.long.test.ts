import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { processesIn, scratch, until } from '@rondo/testkit'
import { expect, onTestFinished } from 'vitest'
import { startBox } from './landlock-boxes.ts'
import {
  ATTEMPT,
  backendOf,
  DAEMON,
  decoyListener,
  firstLine,
  SERVERS,
  startHost,
  test,
  unique,
} from './landlock-decoys.ts'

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

test('a job that ends while a shell lists a folder does not make it miss the files', async () => {
  const box = await startBox(backendOf(), scratch({ file: '' }))
  const loop = 'for i in $(seq 300); do true & true & for j in 1 2 3 4; do set -- fil*; echo "$1"; done; done; wait'
  expect(await box.sh(`sh -c '${loop}' | sort -u`)).toBe('file')
})

test('a box whose server is killed ends with all its processes', async () => {
  const work = scratch()
  const box = await startBox(backendOf(), work)
  expect(await box.sh(`${DAEMON}; kill -9 $PPID; sleep 100`)).toBe('box ended')
  expect(processesIn(work)).toEqual([])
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
