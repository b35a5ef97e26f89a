// Calls that reach other processes by a number: signals, limits, scheduling, and System V's memory, semaphores and
// queues. The number is in a register, where the caller cannot change it, so a call that passes can simply go on.
import { SCHEDULING, SIGNALS } from '../filter.ts'
import { AT, E, readProc, status, sys } from '../kernel.ts'
import { rootsOf, tagOf, withDescendants } from '../processes.ts'
import type { Syscall } from '../syscalls.ts'
import { type Answer, type Call, CONTINUE, type Handlers } from './call.ts'

interface Box {
  tag: number
}

/** The supervisor has a box's tag while it starts that box. */
const isIn = (tag: number, pid: number) => tagOf(pid) === tag && !status(AT.FDCWD, `/proc/self/task/${pid}`)
const groupOf = (pid: number) => Number(/.*\) \S \d+ (\d+)/s.exec(readProc(`${pid}/stat`))?.[1])

/** @param target a process, a process group negated, or 0 for the caller or its group. */
function aimedAt(target: number, { tag }: Box): Answer {
  if (target === 0) return CONTINUE
  if (target === -1) return -E.EPERM
  if (isIn(tag, Math.abs(target))) return CONTINUE
  if (sys('kill', target, 0) === -E.ESRCH) return -E.ESRCH
  // A group lies within a session, and a box shares no session, so one member speaks for all.
  const member = target < 0 && withDescendants(rootsOf(process.pid, tag)).some(pid => groupOf(pid) === -target)
  return member ? CONTINUE : -E.EPERM
}

const aimed = (names: Syscall[], index: number): Handlers<Box> =>
  Object.fromEntries(names.map(name => [name, (call: Call, box: Box) => aimedAt(call.int(index), box)]))

const [IPC_CREAT, IPC_EXCL] = [0o1000, 0o2000]

/** One kind of System V object. Boxes can use only those that they have made. */
class SystemV {
  readonly #made = new Set<number>()
  readonly #get: Syscall
  readonly #control: Syscall
  readonly handlers: Handlers<Box>

  constructor(get: Syscall, control: Syscall, ...uses: Syscall[]) {
    this.#get = get
    this.#control = control
    const use = (call: Call) => (this.#made.has(call.int(0)) ? CONTINUE : -E.EINVAL)
    this.handlers = {
      ...Object.fromEntries([control, ...uses].map(name => [name, use])),
      [get]: (call: Call) => this.#find(call),
    }
  }

  removeAll(): void {
    for (const id of this.#made) sys(this.#control, id, 0, 0)
  }

  #find(call: Call): number {
    const size = this.#get === 'msgget' ? [] : [call.long(1)]
    const [key, flags] = [call.int(0), call.int(1 + size.length)]
    if (key === 0 || flags & IPC_CREAT) {
      const id = sys(this.#get, key, ...size, flags | IPC_EXCL)
      if (id >= 0) this.#made.add(id)
      if (id !== -E.EEXIST || flags & IPC_EXCL) return id
    }
    const id = sys(this.#get, key, ...size, flags & ~IPC_CREAT)
    return id < 0 || this.#made.has(id) ? id : -E.EACCES
  }
}

const SYSTEM_V = [
  new SystemV('shmget', 'shmctl', 'shmat'),
  new SystemV('semget', 'semctl', 'semop', 'semtimedop'),
  new SystemV('msgget', 'msgctl', 'msgsnd', 'msgrcv'),
]

export function removeSystemV(): void {
  for (const kind of SYSTEM_V) kind.removeAll()
}

/**
 * A signal can interrupt a call that waits for the supervisor, and programs do not expect that of `mkdir` or `opendir`.
 * When a job ended just then, dash would find no files for a pattern. So handlers of SIGCHLD are made to restart calls.
 */
function restartAfterChild(call: Call): Answer {
  const SA_RESTART = 0x10000000
  const action = call.read(1, 16)
  const flags = action.readInt32LE(8)
  const hasHandler = action.readBigUInt64LE() > 1n
  action.writeInt32LE(flags | SA_RESTART, 8)
  if (hasHandler && !(flags & SA_RESTART)) call.write(1, action)
  return CONTINUE
}

export const PROCESS_HANDLERS: Handlers<Box> = {
  rt_sigaction: restartAfterChild,
  ...aimed([...SIGNALS, ...SCHEDULING, 'prlimit64'], 0),
  ...aimed(['setpriority', 'ioprio_set'], 1),
  ...aimed(['fcntl'], 2),
  ...Object.fromEntries(SYSTEM_V.flatMap(kind => Object.entries(kind.handlers))),
}
