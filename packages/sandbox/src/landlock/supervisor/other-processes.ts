// Calls that reach other processes by a number: signals, limits, scheduling, and System V's memory, semaphores and
// queues. The number is in a register, where the caller cannot change it, so a call that passes can simply go on.
import { readProc, withDescendants } from '../../processes.ts'
import { AT, E, type Syscall } from '../constants.ts'
import { SCHEDULING, SIGNALS } from '../filter.ts'
import { status, sys } from '../kernel.ts'
import { rootsOf, tagOf } from '../protocol.ts'
import { type Answer, type Call, type Caller, CONTINUE, type Handlers } from './call.ts'

/** The supervisor has a box's tag while it starts that box. */
const isIn = (tag: number, pid: number) => tagOf(pid) === tag && !status(AT.FDCWD, `/proc/self/task/${pid}`)
const groupOf = (pid: number) => Number(/.*\) \S \d+ (\d+)/s.exec(readProc(`${pid}/stat`))?.[1])

/** @param target a process, a process group negated, or 0 for the caller or its group. */
function aimedAt(target: number, { tag }: Caller): Answer {
  if (target === 0) return CONTINUE
  if (target === -1) return -E.EPERM
  if (isIn(tag, Math.abs(target))) return CONTINUE
  if (sys('kill', target, 0) === -E.ESRCH) return -E.ESRCH
  // A group lies within a session, and a box shares no session, so one member speaks for all.
  const member = target < 0 && withDescendants(rootsOf(process.pid, tag)).some(pid => groupOf(pid) === -target)
  return member ? CONTINUE : -E.EPERM
}

const aimed = (names: Syscall[], index: number): Handlers =>
  Object.fromEntries(names.map(name => [name, (call: Call, box: Caller) => aimedAt(call.int(index), box)]))

const [IPC_CREAT, IPC_EXCL] = [0o1000, 0o2000]

/** The ids of the System V objects that boxes have made, by the call that controls their kind. They can use no others. */
const made = { shmctl: new Set<number>(), semctl: new Set<number>(), msgctl: new Set<number>() }

function systemV(get: Syscall, control: keyof typeof made, ...uses: Syscall[]): Handlers {
  const ids = made[control]
  const use = (call: Call) => (ids.has(call.int(0)) ? CONTINUE : -E.EINVAL)
  function find(call: Call): number {
    const size = get === 'msgget' ? [] : [call.long(1)]
    const [key, flags] = [call.int(0), call.int(1 + size.length)]
    if (key === 0 || flags & IPC_CREAT) {
      const id = sys(get, key, ...size, flags | IPC_EXCL)
      if (id >= 0) ids.add(id)
      if (id !== -E.EEXIST || flags & IPC_EXCL) return id
    }
    const id = sys(get, key, ...size, flags & ~IPC_CREAT)
    return id < 0 || ids.has(id) ? id : -E.EACCES
  }
  return { ...Object.fromEntries([control, ...uses].map(name => [name, use])), [get]: find }
}

export function removeSystemV(): void {
  for (const [control, ids] of Object.entries(made)) for (const id of ids) sys(control as Syscall, id, 0, 0)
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

export const PROCESS_HANDLERS: Handlers = {
  rt_sigaction: restartAfterChild,
  ...aimed([...SIGNALS, ...SCHEDULING, 'prlimit64'], 0),
  ...aimed(['setpriority', 'ioprio_set'], 1),
  ...aimed(['fcntl'], 2),
  ...systemV('shmget', 'shmctl', 'shmat'),
  ...systemV('semget', 'semctl', 'semop', 'semtimedop'),
  ...systemV('msgget', 'msgctl', 'msgsnd', 'msgrcv'),
}
