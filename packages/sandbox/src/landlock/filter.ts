// The seccomp filters: which system calls fail at once, and which wait for the supervisor.
import { AF, AUDIT_ARCH, E, F, FIRST_UNKNOWN, numberOf, O, PR, SOCK, type Syscall } from './constants.ts'
import { koffi, longs, must } from './kernel.ts'
import { RLIMIT_LOCKS } from './protocol.ts'

const ALLOW = 0x7fff0000
const SIGCHLD = 17
const ASK = 0x7fc00000
const refuse = (errno: number) => 0x50000 | errno

/** Holds if the 32 bits at `offset` of `seccomp_data`, masked, are `value`. */
interface Test {
  offset: number
  value: number
  mask: number
}
/** An action, and the tests that must all hold for it. */
type Case = [action: number, ...tests: Test[]]
/** For each call, the first case that holds decides. If none does, the call is allowed. */
export type Policy = Partial<Record<Syscall, Case[]>>

const is = (argument: number, value: number, mask = -1): Test => ({ offset: 16 + 8 * argument, value, mask })
const isNull = (argument: number): Test[] => [is(argument, 0), { offset: 20 + 8 * argument, value: 0, mask: -1 }]
const has = (argument: number, flag: number) => is(argument, flag, flag)
const each = (names: Syscall[], ...cases: Case[]): Policy => Object.fromEntries(names.map(name => [name, cases]))
const requests = (action: number, ...values: number[]) => values.map((value): Case => [action, is(1, value)])

const ATTRIBUTES: Syscall[] = [
  'chmod', 'fchmod', 'fchmodat', 'fchmodat2', 'chown', 'lchown', 'fchown', 'fchownat',
  'utime', 'utimes', 'futimesat', 'utimensat',
] // prettier-ignore
const ENTRIES: Syscall[] = [
  'creat', 'mkdir', 'mkdirat', 'mknod', 'mknodat', 'symlink', 'symlinkat', 'link', 'linkat',
  'unlink', 'unlinkat', 'rmdir', 'rename', 'renameat', 'renameat2',
] // prettier-ignore
const SYSTEM_V: Syscall[] = [
  'shmget', 'shmat', 'shmctl', 'semget', 'semop', 'semtimedop', 'semctl', 'msgget', 'msgsnd', 'msgrcv', 'msgctl',
] // prettier-ignore
const ABSENT: Syscall[] = [
  'io_uring_setup', 'keyctl', 'add_key', 'request_key', 'mq_open', 'mq_unlink', 'bpf', 'userfaultfd', 'syslog',
  'fanotify_init', 'open_tree', 'fsopen', 'openat2',
] // prettier-ignore
export const SIGNALS: Syscall[] = ['kill', 'tkill', 'tgkill', 'rt_sigqueueinfo', 'rt_tgsigqueueinfo']
export const SCHEDULING: Syscall[] = ['sched_setaffinity', 'sched_setattr', 'sched_setparam', 'sched_setscheduler']

/** FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR, FS_IOC_ENABLE_VERITY and FS_IOC_SET_ENCRYPTION_POLICY need no write access. */
const FILE_FLAGS = [0x40086602, 0x401c5820, 0x40806685, 0x800c6613]
/** TIOCSTI types into a terminal. Where TIOCGPTPEER fails, programs open the new terminal by its name. */
const TERMINAL = [0x5412, 0x5441]
/** FIOSETOWN and SIOCSPGRP choose a process to be signalled. */
const OWNER = [0x8901, 0x8902]

/** With both write flags, a file is opened for `ioctl` alone, and Landlock allows that for any file or device. */
const forControlOnly = (flags: number): Case => [refuse(E.EACCES), has(flags, O.O_WRONLY | O.O_RDWR)]

/** What boxes and sealed processes have in common. `others` is the action for a call aimed at another process. */
function common(others: number, guardsSignals: boolean): Policy {
  const ioctl = requests(refuse(E.EPERM), ...FILE_FLAGS, ...TERMINAL, ...(guardsSignals ? OWNER : []))
  const byKind = (process: number): Case[] => [
    [ALLOW, is(0, process), is(1, 0)],
    [others, is(0, process)],
    [refuse(E.EPERM)],
  ]
  return {
    ...each(ABSENT, [refuse(E.ENOSYS)]),
    ...each(['setxattr', 'lsetxattr', 'fsetxattr'], [refuse(E.EOPNOTSUPP)]),
    ...each(['removexattr', 'lremovexattr', 'fremovexattr'], [refuse(E.EOPNOTSUPP)]),
    ...each(SCHEDULING, [ALLOW, is(0, 0)], [others]),
    setpriority: byKind(0),
    ioprio_set: byKind(1),
    setrlimit: [[refuse(E.EPERM), is(0, RLIMIT_LOCKS)]],
    prlimit64: [[ALLOW, ...isNull(2)], [refuse(E.EPERM), is(1, RLIMIT_LOCKS)], [ALLOW, is(0, 0)], [others]],
    ioctl,
    ...(guardsSignals && {
      ...each(SIGNALS, [others]),
      pidfd_send_signal: [[refuse(E.ENOSYS)]],
      fcntl: [...requests(others, F.SETOWN), ...requests(refuse(E.EPERM), F.SETOWN_EX)],
    }),
  }
}

export function sealPolicy(): Policy {
  return {
    ...common(refuse(E.EPERM), true),
    open: [forControlOnly(1)],
    openat: [forControlOnly(2)],
    ...each(SIGNALS, [ALLOW, is(0, process.pid)], [refuse(E.EPERM)]),
    ...each([...ATTRIBUTES, ...SYSTEM_V, 'socket', 'socketpair', 'connect', 'bind', 'listen'], [refuse(E.EPERM)]),
  }
}

export interface BoxTraits {
  openNetwork: boolean
  /** Whether Landlock is too old to keep signals inside. */
  guardsSignals: boolean
  /** Whether the supervisor has to make sockets, because it cannot borrow them. */
  makesSockets: boolean
}

export function boxPolicy({ openNetwork, guardsSignals, makesSockets }: BoxTraits): Policy {
  const made = makesSockets ? ASK : ALLOW
  const type = (value: number) => is(1, value, 0xf)
  // A datagram names its receiver as it is sent, where nothing can check it.
  const unix = (action: number) =>
    [SOCK.STREAM, SOCK.SEQPACKET].map((kind): Case => [action, is(0, AF.UNIX), type(kind)])
  const internet = (family: number): Case[] =>
    openNetwork
      ? [[made, is(0, family)]]
      : [
          ...[0, 6].map((tcp): Case => [made, is(0, family), type(SOCK.STREAM), is(2, tcp)]),
          ...[0, 17].map((udp): Case => [ASK, is(0, family), type(SOCK.DGRAM), is(2, udp)]),
          [refuse(E.EPROTONOSUPPORT), is(0, family)],
        ]
  const open = (flags: number): Case[] => [
    forControlOnly(flags),
    [ALLOW, has(flags, O.O_PATH)],
    [ALLOW, is(flags, 0, O.O_WRONLY | O.O_RDWR | O.O_CREAT | O.O_DIRECTORY)],
    [ASK],
  ]
  // MSG_FASTOPEN connects without connect().
  const send = (flags: number): Case[] => (openNetwork ? [] : [[refuse(E.EOPNOTSUPP), has(flags, 0x20000000)]])
  return {
    ...common(ASK, guardsSignals),
    ...each([...ATTRIBUTES, ...ENTRIES, ...SYSTEM_V, 'bind', 'listen', 'connect'], [ASK]),
    open: open(1),
    openat: open(2),
    socket: [
      ...unix(made),
      ...internet(AF.INET),
      ...internet(AF.INET6),
      [ALLOW, is(0, AF.NETLINK), is(2, 0)],
      [refuse(E.EAFNOSUPPORT)],
    ],
    socketpair: [...unix(ALLOW), [refuse(E.EAFNOSUPPORT)]],
    rt_sigaction: [
      [ALLOW, ...isNull(1)],
      [ASK, is(0, SIGCHLD)],
    ],
    sendto: send(3),
    sendmsg: send(2),
    sendmmsg: send(3),
    // The supervisor could not read the calls of a process that is not dumpable, so this succeeds and does nothing.
    prctl: [[refuse(0), is(0, PR.SET_DUMPABLE), is(1, 0)]],
  }
}

type Instruction = [code: number, value: number, ifTrue?: number, ifFalse?: number]
const [LOAD, AND, EQUAL, AT_LEAST, RETURN] = [0x20, 0x54, 0x15, 0x35, 0x06]

function compileCase([action, ...tests]: Case): Instruction[] {
  return tests.reduceRight<Instruction[]>(
    (rest, { offset, value, mask }) => [[LOAD, offset], [AND, mask], [EQUAL, value, 0, rest.length], ...rest],
    [[RETURN, action]],
  )
}

function compile(policy: Policy): Instruction[] {
  const calls = Object.entries(policy).flatMap(([name, cases]): Instruction[] => {
    const number = numberOf(name as Syscall)
    const block = [...cases, [ALLOW] as Case].flatMap(compileCase)
    return number === undefined ? [] : [[EQUAL, number, 0, block.length], ...block]
  })
  const absent: Instruction = [RETURN, refuse(E.ENOSYS)]
  return [
    [LOAD, 4], [EQUAL, AUDIT_ARCH, 1, 0], absent,
    [LOAD, 0], [AT_LEAST, FIRST_UNKNOWN, 0, 1], absent,
    ...calls,
    [RETURN, ALLOW],
  ] // prettier-ignore
}

/** SECCOMP_FILTER_FLAG_NEW_LISTENER, and WAIT_KILLABLE_RECV so that no signal restarts a call that is being done. */
export const WITH_LISTENER = 8 | 32

/** Puts this thread, and all that it starts, under `policy`. Returns the listener, if `flags` ask for one. */
export function installFilter(policy: Policy, flags = 0): number {
  const instructions = compile(policy)
  // One buffer holds the header and the program that it points to, which keeps both alive during the call.
  const program = Buffer.alloc(16 + 8 * instructions.length)
  longs(instructions.length, koffi.address(program) + 16n).copy(program)
  instructions.forEach(([code, value, ifTrue = 0, ifFalse = 0], index) => {
    const at = 16 + 8 * index
    program.writeUInt16LE(code, at)
    program.writeUInt8(ifTrue, at + 2)
    program.writeUInt8(ifFalse, at + 3)
    program.writeUInt32LE(value >>> 0, at + 4)
  })
  must('prctl', PR.SET_NO_NEW_PRIVS, 1)
  return must('seccomp', 1, flags, program)
}
