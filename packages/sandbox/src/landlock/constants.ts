// Linux's numbers for errors, flags and system calls.
const fs = process.getBuiltinModule('node:fs')

export const { errno: E } = process.getBuiltinModule('node:os').constants

export const O = { ...fs.constants, O_PATH: 0o10000000, O_CLOEXEC: 0o2000000, O_TMPFILE: 0o20000000 }
export const AT = { FDCWD: -100, SYMLINK_NOFOLLOW: 0x100, REMOVEDIR: 0x200, SYMLINK_FOLLOW: 0x400, EMPTY_PATH: 0x1000 }
export const F = { GETFL: 3, SETFD: 2, SETFL: 4, SETOWN: 8, SETOWN_EX: 15, SETLEASE: 1024 }
export const AF = { UNSPEC: 0, UNIX: 1, INET: 2, INET6: 10, NETLINK: 16 }
export const SOCK = { STREAM: 1, DGRAM: 2, SEQPACKET: 5 }
export const PR = { SET_DUMPABLE: 4, SET_CHILD_SUBREAPER: 36, SET_NO_NEW_PRIVS: 38 }
export const RESOLVE = { NO_MAGICLINKS: 2, NO_SYMLINKS: 4 }
export const RENAME = { NOREPLACE: 1, EXCHANGE: 2 }
export const POLL = { IN: 1, HUP: 16 }

/** On x64 from asm/unistd_64.h, then on arm64 from asm-generic/unistd.h. */
const NUMBERS = {
  add_key: [248, 217], bind: [49, 200], bpf: [321, 280], capget: [125, 90], capset: [126, 91], chmod: [90],
  chown: [92], close: [3, 57], connect: [42, 203], creat: [85], fanotify_init: [300, 262], fchmod: [91, 52],
  fchmodat: [268, 53], fchmodat2: [452, 452], fchown: [93, 55], fchownat: [260, 54], fcntl: [72, 25],
  fremovexattr: [199, 16], fsetxattr: [190, 7], fsopen: [430, 430], futimesat: [261], getpeername: [52, 205],
  getsockname: [51, 204], getsockopt: [55, 209], io_uring_setup: [425, 425], ioctl: [16, 29], ioprio_set: [251, 30],
  keyctl: [250, 219], kill: [62, 129], landlock_add_rule: [445, 445], landlock_create_ruleset: [444, 444],
  landlock_restrict_self: [446, 446], lchown: [94], link: [86], linkat: [265, 37], listen: [50, 201],
  lremovexattr: [198, 15], lsetxattr: [189, 6], mkdir: [83], mkdirat: [258, 34], mknod: [133], mknodat: [259, 33],
  mq_open: [240, 180], mq_unlink: [241, 181], msgctl: [71, 187], msgget: [68, 186], msgrcv: [70, 188],
  msgsnd: [69, 189], open: [2], open_tree: [428, 428], openat: [257, 56], openat2: [437, 437],
  pidfd_getfd: [438, 438], pidfd_open: [434, 434], pidfd_send_signal: [424, 424], ppoll: [271, 73], prctl: [157, 167],
  prlimit64: [302, 261], process_vm_readv: [310, 270], process_vm_writev: [311, 271], read: [0, 63],
  readlinkat: [267, 78], removexattr: [197, 14], rt_sigaction: [13, 134],
  rename: [82], renameat: [264, 38], renameat2: [316, 276], request_key: [249, 218], rmdir: [84],
  rt_sigqueueinfo: [129, 138], rt_tgsigqueueinfo: [297, 240], sched_setaffinity: [203, 122],
  sched_setattr: [314, 274], sched_setparam: [142, 118], sched_setscheduler: [144, 119], seccomp: [317, 277],
  semctl: [66, 191], semget: [64, 190], semop: [65, 193], semtimedop: [220, 192], sendmmsg: [307, 269],
  sendmsg: [46, 211], sendto: [44, 206], setpriority: [141, 140], setrlimit: [160, 164], setsockopt: [54, 208],
  setxattr: [188, 5], shmat: [30, 196], shmctl: [31, 195], shmget: [29, 194], shutdown: [48, 210],
  socket: [41, 198],
  socketpair: [53, 199], statx: [332, 291], symlink: [88], symlinkat: [266, 36], syslog: [103, 116],
  tgkill: [234, 131], tkill: [200, 130], truncate: [76, 45], unlink: [87], unlinkat: [263, 35],
  userfaultfd: [323, 282], utime: [132], utimensat: [280, 88], utimes: [235], wait4: [61, 260], write: [1, 64],
} satisfies Record<string, [x64: number, arm64?: number]> // prettier-ignore

export type Syscall = keyof typeof NUMBERS

const column = process.arch === 'arm64' ? 1 : 0

/** Nothing, for an old call that this processor never had. */
export const numberOf = (name: Syscall): number | undefined => NUMBERS[name][column]

/** How seccomp names this processor's own calling convention. */
export const AUDIT_ARCH = column ? 0xc00000b7 : 0xc000003e

/** `setxattrat`. It and all later calls came with Linux 6.13 or after, so programs can do without them. */
export const FIRST_UNKNOWN = 463
